package backend

import (
	"image"
	"math/bits"
	"time"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/kernel"
)

// Item is one pool to draw.
type Item struct {
	View  kernel.View
	Page  int
	Layer *effect.Layer
	// Wide says that particles may have tints or species of their own.
	Wide bool
	// Largest is the longest diagonal of any sprite, in pixels of the target.
	Largest float32
	// Revision changes whenever the pool's particles do.
	Revision uint64
}

// Count is the size of the pool's window.
func (i *Item) Count() int { return int(i.View.Window.Count) }

// Sprite is a particle as kernel.Locate places it.
type Sprite struct {
	Spot, Form kernel.Vec4
	kernel.Traits
}

// SpriteSource gives the sprites of some numbered items.
type SpriteSource interface {
	// Sprites fills dst from a window index of an item on. It may be called from
	// several goroutines at once.
	Sprites(item, first int, dst []Sprite)
}

// Locator is a backend that says where its particles are, for others to draw.
type Locator interface {
	// Locate starts on all the items of one drawing, which Sprites then numbers from 0.
	Locate(items []Item, size image.Point) error
	SpriteSource
}

// HostSprites is the SpriteSource of particles that are in the host's memory.
type HostSprites struct{ pools []hostPool }

type hostPool struct {
	item   *Item
	memory *kernel.Memory
}

// Reset forgets every item.
func (h *HostSprites) Reset() {
	clear(h.pools)
	h.pools = h.pools[:0]
}

// Add numbers an item, whose window is in a memory.
func (h *HostSprites) Add(item *Item, memory *kernel.Memory) (number int) {
	h.pools = append(h.pools, hostPool{item, memory})
	return len(h.pools) - 1
}

// Sprites implements SpriteSource.
func (h *HostSprites) Sprites(number, first int, dst []Sprite) {
	item, memory := h.pools[number].item, h.pools[number].memory
	for i := range dst {
		index := int32(first + i)
		dst[i].Spot, dst[i].Form = kernel.Locate(memory, &item.View, &item.Layer.Rules, index)
		dst[i].Traits = memory.Traits[kernel.SlotOf(&item.View.Window, index)]
	}
}

// Painter is a backend that rasterises its own particles.
type Painter interface {
	// Paint submits a whole frame, whose result will be in one of PaintSlots slots.
	Paint(frame *Frame, slot int) error
	// Result fills in a slot's result, whose slices are valid until the slot is next
	// painted. Unless told to wait, it may say that it has not arrived.
	Result(slot int, wait bool, result *Painted) (arrived bool, err error)
	// Preload does ahead of time what drawing an atlas first needs.
	Preload(a *atlas.Atlas) error
	// Time rasterises a trial, and returns how long that took, the wait included.
	Time(trial *Trial) (time.Duration, error)
}

// PaintSlots is how many frames can be on their way at once.
const PaintSlots = 32

// Painted pixels reach the host in square tiles, which a Strip names in rows.
const (
	TileSide   = 16 // pixels
	StripTiles = 16
	TileBytes  = 4 * TileSide * TileSide
)

// Strip is some of the StripTiles tiles that start at a pixel of the target.
type Strip struct {
	X, Y int32
	// Tiles has a bit for each, the lowest for the leftmost.
	Tiles uint32
}

// Range is the indices of a slice from From up to To.
type Range struct{ From, To int }

// Surface is items that are blended in order on a clear picture of the target's
// size, and the strips of that picture that are wanted. Each item gathers as its
// effect.Operator says, so those with different operators must not share a tile.
type Surface struct {
	Items, Strips Range
	// Crop is the box round the strips' tiles, within the target.
	Crop image.Rectangle
}

// Frame is all that one drawing asks of a painter, for one wait. The target's
// corner is at zero.
type Frame struct {
	Size     image.Point
	Depth    *image.RGBA // or nil
	Surfaces []Surface
	Items    []Item
	Strips   []Strip
	// KeepClear keeps the tiles in which nothing was drawn, so that the host can
	// know where each tile is without asking.
	KeepClear bool
	// Spans are pools whose particles the host wants, to draw them itself.
	Spans []Span
}

// TileGrid is the columns and rows of an image that has room for all the frame's
// tiles. The columns are a power of two.
func (f *Frame) TileGrid() image.Point {
	tiles := 0
	for _, strip := range f.Strips {
		tiles += bits.OnesCount32(strip.Tiles)
	}
	columns := 1 << ((bits.Len(uint(max(tiles, 1)-1)) + 1) / 2)
	return image.Pt(columns, (tiles+columns-1)/columns)
}

// AppendPlacements appends where each strip's tiles are under KeepClear.
func (f *Frame) AppendPlacements(placements []Placement) []Placement {
	first := uint32(0)
	for _, strip := range f.Strips {
		placements, first = append(placements, Placement{first, strip.Tiles}), first+uint32(bits.OnesCount32(strip.Tiles))
	}
	return placements
}

// Placement says where a strip's tiles are in the image of tiles.
type Placement struct {
	// First numbers the leftmost, counting along rows. The others follow it.
	First uint32
	// Tiles is the strip's, less those that are clear.
	Tiles uint32
}

// Painted is the result of a Frame.
type Painted struct {
	// Placements has one for each strip.
	Placements []Placement
	// Pixels are the rows in use of an image of the frame's TileGrid, premultiplied.
	Pixels []byte
	// Slots and Traits hold the windows of the frame's spans, end to end.
	Slots  []kernel.Slot
	Traits []kernel.Traits
}
