package gas

import (
	"bytes"
	"image"
	"math"
	"unsafe"
)

// Solids says which cells of a grid the gas cannot enter, and how fast they move. It
// keeps a table of words, for the cells of every multigrid level, that the rules read.
type Solids struct {
	// Cells is in rows from the top left. Each is 0 if it is open, and otherwise from
	// Solid. A wall must be joined by its cells' sides, not only by their corners. Call
	// Commit after changing them.
	Cells []int32

	grid      Grid
	levels    []Level
	committed []int32
	words     []int32
	width     int32
	matrix    banded
	version   int
	changed   [2]Rows // by the latest version: in the finest level, and in the others
}

// Rows is some rows of the table, from From up to To.
type Rows struct{ From, To int32 }

// NewSolids takes a grid that has been checked. Every cell is open.
func NewSolids(g Grid) *Solids {
	width, height := g.TableSize()
	s := &Solids{
		Cells: make([]int32, g.Columns*g.Rows), committed: make([]int32, g.Columns*g.Rows),
		grid: g, levels: g.levels(), words: make([]int32, width*height), width: width,
	}
	s.rebuild(s.levels[0].bounds())
	return s
}

// Solid is a cell that moves at some cells a second.
func Solid(velocity Vec2) int32 {
	velocity = boundedVector(velocity, MaxSpeed)
	return solidBit | floorInt(velocity.X/solidSpeedUnit+0.5)&0xfff<<8 | floorInt(velocity.Y/solidSpeedUnit+0.5)<<20
}

// Line makes every cell that a segment touches solid, so that no gas gets through it.
// Its velocity varies from one end's to the other's.
func (s *Solids) Line(a, b, velocityA, velocityB Vec2) {
	ax, ay, dx, dy := float64(a.X), float64(a.Y), float64(b.X)-float64(a.X), float64(b.Y)-float64(a.Y)
	if sum := ax + ay + dx + dy; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return
	}
	top, bottom := span(min(ay, ay+dy), max(ay, ay+dy), s.grid.Rows)
	for y := top; y <= bottom; y++ {
		// Rows share the point where the segment goes from one to the next.
		enter, leave := 0.0, 1.0
		if dy != 0 {
			enter, leave = min(max((float64(y)-ay)/dy, 0), 1), min(max((float64(y+1)-ay)/dy, 0), 1)
		}
		left, right := span(min(ax+enter*dx, ax+leave*dx), max(ax+enter*dx, ax+leave*dx), s.grid.Columns)
		for x := left; x <= right; x++ {
			nearest := ((float64(x)+0.5-ax)*dx + (float64(y)+0.5-ay)*dy) / max(dx*dx+dy*dy, 1e-12)
			s.Cells[y*s.grid.Columns+x] = Solid(velocityA.Mix(velocityB, clamp(float32(nearest), 0, 1)))
		}
	}
}

// Disc makes solid the cell that holds a circle's centre, and those whose centres it holds.
func (s *Solids) Disc(centre Vec2, radius float32, velocity Vec2) {
	s.Line(centre, centre, velocity, velocity)
	cx, cy, r := float64(centre.X), float64(centre.Y), float64(radius)
	if sum := cx + cy + r; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return
	}
	solid := Solid(velocity)
	top, bottom := span(cy-r+0.5, cy+r-0.5, s.grid.Rows)
	for y := top; y <= bottom; y++ {
		down := float64(y) + 0.5 - cy
		half := math.Sqrt(max(r*r-down*down, 0))
		left, right := span(cx-half+0.5, cx+half-0.5, s.grid.Columns)
		for x := left; x <= right; x++ {
			s.Cells[y*s.grid.Columns+x] = solid
		}
	}
}

// span is the first and last of some cells that an interval touches. If there are none,
// the last is before the first.
func span(low, high float64, cells int32) (first, last int32) {
	return int32(min(max(math.Floor(low), 0), float64(cells))), int32(min(max(math.Floor(high), -1), float64(cells-1)))
}

// Commit makes changes to Cells take effect. Its cost follows the box round them.
func (s *Solids) Commit() {
	var box image.Rectangle
	columns := int(s.grid.Columns)
	for y := range int(s.grid.Rows) {
		now, was := s.Cells[y*columns:][:columns], s.committed[y*columns:][:columns]
		if bytes.Equal(bytesOf(now), bytesOf(was)) {
			continue
		}
		left, right := 0, columns
		for now[left] == was[left] {
			left++
		}
		for now[right-1] == was[right-1] {
			right--
		}
		box = box.Union(image.Rect(left, y, right, y+1))
		copy(was, now)
	}
	if !box.Empty() {
		s.rebuild(box)
	}
}

// bytesOf lets words be compared many at a time.
func bytesOf(words []int32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 4*len(words))
}

// Table is the words that the rules read, and the number in a row.
func (s *Solids) Table() (words []int32, width int32) { return s.words, s.width }

// Copy says which table a field's copy is of. The zero value is of none.
type Copy struct {
	of      *Solids
	version int
	open    *Solids
}

// Update notes that a field of a grid is to have some solids, which may be nil. It
// returns their table, and the rows of it that the field does not have yet.
func (c *Copy) Update(g Grid, s *Solids) (table *Solids, stale [2]Rows) {
	if s == nil {
		if c.open == nil {
			c.open = NewSolids(g)
		}
		s = c.open
	}
	switch {
	case c.of != s || s.version > c.version+1:
		stale[0].To = int32(len(s.words)) / s.width
	case s.version != c.version:
		stale = s.changed
	}
	c.of, c.version = s, s.version
	return s, stale
}
