package render

import (
	"image"
	"math/bits"

	"github.com/hibana-go/hibana/internal/backend"
)

const (
	tileSide   = backend.TileSide
	tilePixels = tileSide * tileSide
	stripWidth = backend.StripTiles * tileSide // pixels
)

// tileSet is some of a target's tiles.
type tileSet struct {
	strips  []uint16 // a bit for each tile, row after row
	columns int      // of strips
	// used holds every strip that is not zero, in columns and rows of strips, so that
	// a small set costs little on a large target.
	used image.Rectangle
}

// reset empties the set, and fits it to a target's size.
func (t *tileSet) reset(size image.Point) {
	for y := t.used.Min.Y; y < t.used.Max.Y; y++ {
		clear(t.row(y))
	}
	t.used, t.columns = image.Rectangle{}, (size.X+stripWidth-1)/stripWidth
	if length := t.columns * ((size.Y + tileSide - 1) / tileSide); length > len(t.strips) {
		t.strips = make([]uint16, length)
	}
}

// row is the used strips of a row.
func (t *tileSet) row(y int) []uint16 {
	return t.strips[y*t.columns+t.used.Min.X : y*t.columns+t.used.Max.X]
}

// addArea adds the tiles that some pixels of the target touch.
func (t *tileSet) addArea(area image.Rectangle) {
	tiles := cellsOf(area, tileSide)
	if tiles.Empty() {
		return
	}
	const each = backend.StripTiles
	left, right := tiles.Min.X/each, (tiles.Max.X+each-1)/each
	t.used = t.used.Union(image.Rect(left, tiles.Min.Y, right, tiles.Max.Y))
	for x := left; x < right; x++ {
		from, to := max(tiles.Min.X-x*each, 0), min(tiles.Max.X-x*each, each)
		mask := uint16(1<<to - 1<<from)
		for at := tiles.Min.Y*t.columns + x; at < tiles.Max.Y*t.columns; at += t.columns {
			t.strips[at] |= mask
		}
	}
}

func (t *tileSet) at(s backend.Strip) *uint16 {
	return &t.strips[int(s.Y)/tileSide*t.columns+int(s.X)/stripWidth]
}

// addUnlessOverlapping adds some strips if none of their tiles is in the set, and
// says whether it did.
func (t *tileSet) addUnlessOverlapping(strips []backend.Strip) bool {
	for _, s := range strips {
		if *t.at(s)&uint16(s.Tiles) != 0 {
			return false
		}
	}
	for _, s := range strips {
		*t.at(s) |= uint16(s.Tiles)
		x, y := int(s.X)/stripWidth, int(s.Y)/tileSide
		t.used = t.used.Union(image.Rect(x, y, x+1, y+1))
	}
	return true
}

func (t *tileSet) count() (tiles int) {
	for y := t.used.Min.Y; y < t.used.Max.Y; y++ {
		for _, strip := range t.row(y) {
			tiles += bits.OnesCount16(strip)
		}
	}
	return tiles
}

// appendStrips appends those that hold any tile, row after row.
func (t *tileSet) appendStrips(strips []backend.Strip) []backend.Strip {
	for y := t.used.Min.Y; y < t.used.Max.Y; y++ {
		for x, tiles := range t.row(y) {
			if tiles != 0 {
				strips = append(strips, backend.Strip{X: int32((t.used.Min.X + x) * stripWidth), Y: int32(y * tileSide), Tiles: uint32(tiles)})
			}
		}
	}
	return strips
}

// NextSpan takes the leftmost row of adjacent tiles, up to a number of them, out
// of a strip that has some. It returns their pixels, which may pass the target's edge.
func NextSpan(strip *backend.Strip, most int) image.Rectangle {
	first := bits.TrailingZeros32(strip.Tiles)
	count := min(bits.TrailingZeros32(^(strip.Tiles >> first)), most)
	strip.Tiles &^= 1<<(first+count) - 1
	x, y := int(strip.X)+first*tileSide, int(strip.Y)
	return image.Rect(x, y, x+count*tileSide, y+tileSide)
}

// Copy is a rectangle of the target, and its corner in an image of tiles.
type Copy struct {
	To   image.Rectangle
	From image.Point
}

// AppendCopies appends what puts some strips' lit tiles on a target of a size,
// from an image that has a number of columns of tiles.
func AppendCopies(copies []Copy, strips []backend.Strip, placements []backend.Placement, columns int, size image.Point) []Copy {
	for i, strip := range strips {
		strip.Tiles = placements[i].Tiles
		for tile := int(placements[i].First); strip.Tiles != 0; {
			to := NextSpan(&strip, columns-tile%columns)
			copies = append(copies, Copy{to.Intersect(image.Rectangle{Max: size}), image.Pt(tile%columns, tile/columns).Mul(tileSide)})
			tile += to.Dx() / tileSide
		}
	}
	return copies
}
