// Package backend is the contract between a system and whatever holds, steps
// and draws its particles.
package backend

import (
	"image"
	"time"
	"unsafe"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/parallel"
)

// Kind names a backend.
type Kind int

// The values match the public ones, where zero is the automatic choice.
const (
	WebGPU Kind = iota + 1
	Kage
	CPU
)

// Config is what a backend is opened with.
type Config struct {
	Programs *effect.Table
	Workers  *parallel.Workers
	// NeedHardware refuses a software adapter.
	NeedHardware bool
}

// Region is a row of slots in one page of a backend's storage.
type Region struct{ Page, Base, Slots int }

// Job is what the host knows of a step besides its record.
type Job struct {
	Page          int
	Layer, Parent *effect.Layer
}

// Batch is one step of every moving pool. Steps and Jobs go in pairs, and a
// parent comes before its sub-emitters.
type Batch struct {
	Steps  []kernel.Step
	Jobs   []Job
	Staged []kernel.Staged
	World  *kernel.World
	// GridVersion changes whenever the world's Grid or Edges do.
	GridVersion int
	// MostImpacts is how many impacts to gather from the layers that report
	// them. If it is above zero, the batch yields one result from Impacts.
	MostImpacts int
}

// Impact is the event record of a particle that met a surface.
type Impact struct {
	Event kernel.Slot
	Job   int32
}

// Span is a pool's window in a page.
type Span struct {
	Page   int
	Window kernel.Window
}

// Stats counts what a backend holds and has done.
type Stats struct {
	Objects              int // buffers, textures and images
	Bytes                int64
	Compiles             int
	Submissions, Layers  int
	ReadBacks, ReadBytes int
	Waited               time.Duration // for layers
	GPUTime              time.Duration // of the latest step that has been timed
}

// Backend stores and steps particles. It is also a Painter or a Locator. After
// any method but Admit and Alloc has failed with anything but atlas.ErrNoGame or
// ErrTooLarge, only Close is called.
type Backend interface {
	// Name describes the device.
	Name() string
	// Admit returns ErrTooLarge if an effect cannot run here.
	Admit(effect *effect.Compiled) error
	// Alloc returns slots that may hold anything.
	Alloc(slots int) (Region, error)
	Free(region Region)

	Step(batch *Batch) error
	// Impacts appends the oldest batch's impacts, in order of job and then of
	// birth, and returns how many there were before the limit. Unless told to
	// wait, it may say that they have not arrived.
	Impacts(dst []Impact, wait bool) (impacts []Impact, total int, arrived bool, err error)

	// Read and Write copy consecutive slots of a page, after all earlier steps.
	Read(page, first int, slots []kernel.Slot, traits []kernel.Traits) error
	Write(page, first int, slots []kernel.Slot, traits []kernel.Traits) error
	// Live counts the live particles. Unless told to wait, it may return an
	// earlier call's count.
	Live(spans []Span, wait bool) (int, error)

	// Forget drops whatever is kept for a sheet.
	Forget(s *atlas.Atlas)
	Stats() Stats
	Close()
}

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

// PaintedAs says that two items' pixels need the same texture and settings.
func (i *Item) PaintedAs(other *Item) bool {
	a, b := i.Layer, other.Layer
	return a == b || (a.Atlas == b.Atlas && a.Plain() && b.Plain())
}

// Scene is items to draw in order, on a target whose corner is at zero.
type Scene struct {
	Items []Item
	Size  image.Point
	// Crop is the part of the target that the items can touch.
	Crop  image.Rectangle
	Depth *image.RGBA // or nil
}

// Painter is a backend that draws its own particles.
type Painter interface {
	// Paint starts to draw a scene's crop into one of PaintSlots layers.
	Paint(scene *Scene, slot int) error
	// Pixels returns that layer, premultiplied and valid until the slot is next
	// painted. Unless told to wait, it returns nil while they have not arrived.
	Pixels(slot int, wait bool) ([]byte, error)
	// Preload does ahead of time what drawing a sheet first needs.
	Preload(s *atlas.Atlas) error
}

// PaintSlots is how many layers can be on their way at once.
const PaintSlots = 32

// Sprite is a particle as kernel.Locate places it.
type Sprite struct {
	Spot, Form kernel.Vec4
	kernel.Traits
}

// Locator is a backend that says where its particles are, for others to draw.
type Locator interface {
	// Locate starts on all the items of one drawing.
	Locate(items []Item, size image.Point) error
	// Sprites fills dst from a window index of one of those items on. It may be
	// called from several goroutines at once.
	Sprites(item, first int, dst []Sprite)
}

// Bytes views records that hold no pointers as the bytes that a GPU reads.
func Bytes[T any](records []T) []byte {
	var record T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*int(unsafe.Sizeof(record)))
}

// WorldHeader is the fixed part of the world's table. Its Grid follows, and
// then its Edges.
func WorldHeader(w *kernel.World) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(w)), 4*kernel.WorldWords)
}

// Stretches splits a window into the one or two rows of slots that it takes.
// Each is a first slot, and the window indices from and to.
func Stretches(w *kernel.Window) [2]struct{ Slot, From, To int } {
	unwrapped := int(min(w.Count, w.Capacity-w.First))
	return [2]struct{ Slot, From, To int }{{int(w.Base + w.First), 0, unwrapped}, {int(w.Base), unwrapped, int(w.Count)}}
}

// Sides is the four one-pixel edges of an area.
func Sides(area image.Rectangle) [4]image.Rectangle {
	sides := [4]image.Rectangle{area, area, area, area}
	sides[0].Max.X, sides[1].Min.X = area.Min.X+1, area.Max.X-1
	sides[2].Max.Y, sides[3].Min.Y = area.Min.Y+1, area.Max.Y-1
	return sides
}
