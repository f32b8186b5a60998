package render

import (
	"image"
	"slices"
)

// A drawing goes in rounds of five phases. Each entry is put in the earliest round
// that leaves it on top of every earlier entry that it overlaps. Entries that do
// not overlap can be drawn in any order, so the picture is that of the list.
type phase int32

const (
	hazePhase phase = iota
	litPhase
	particlePhase
	litOverPhase
	spritePhase
	phases
)

func phaseOf(e *Entry) phase {
	switch {
	case e.Backend == nil:
		return spritePhase
	case e.Haze > 0:
		return hazePhase
	case e.rises:
		return litOverPhase
	case e.Lit:
		return litPhase
	}
	return particlePhase
}

// cellSide is the size of the squares by which overlap is judged, in pixels.
const cellSide = 32

// scheduler keeps its memory from one drawing to the next.
type scheduler struct {
	// top has, for each cell, the latest turn that has touched it, or -1. A turn is
	// phases times a round, plus a phase.
	top     []int32
	columns int
}

// ordered is an entry's turn in the high half, and its index in the low half.
type ordered uint64

func (o ordered) turn() int32 { return int32(o >> 32) }
func (o ordered) index() int  { return int(uint32(o)) }

// sort appends the entries to order, as they are to be drawn.
func (s *scheduler) sort(order []ordered, entries []Entry, target *Target) []ordered {
	placeLit(entries)
	oneRound := true
	for i := range entries {
		e := &entries[i]
		oneRound = oneRound && e.Backend != nil && (e.Haze == 0 || e.Leading) && (!e.Lit || e.sinks || e.rises)
	}
	if !oneRound {
		s.columns = (target.Size.X + cellSide - 1) / cellSide
		s.top = resized(s.top, s.columns*((target.Size.Y+cellSide-1)/cellSide))
		for i := range s.top {
			s.top[i] = -1
		}
	}
	lastSprite := int32(0)
	for i := range entries {
		e := &entries[i]
		turn := int32(phaseOf(e))
		if !oneRound {
			cells := cellsOf(target.touched(e), cellSide)
			turn = turnAbove(e, s.highest(cells))
			if e.Backend == nil {
				// Sprites run the game's code, so they keep their order among themselves.
				turn = max(turn, lastSprite)
				lastSprite = turn
			}
			s.raise(cells, turn)
		}
		order = append(order, ordered(turn)<<32|ordered(i))
	}
	slices.Sort(order)
	return order
}

// turnAbove is the earliest turn for an entry that overlaps what was drawn in
// another, or in -1 if it overlaps nothing. One turn keeps its entries in order.
func turnAbove(e *Entry, below int32) int32 {
	own := int32(phaseOf(e))
	switch {
	case e.Haze > 0 && e.Leading:
		// It may go under its neighbours' particles, and so share a pass with their hazes.
		below -= int32(litOverPhase)
	case e.Haze > 0:
		below++
	case e.sinks || own == int32(particlePhase):
		below -= int32(litOverPhase) - own
	}
	rounds := (max(below-own, 0) + int32(phases) - 1) / int32(phases)
	return rounds*int32(phases) + own
}

// cellsOf is the columns and rows of the squares of a side that an area touches.
func cellsOf(area image.Rectangle, side int) image.Rectangle {
	if area.Empty() {
		return image.Rectangle{}
	}
	return image.Rectangle{area.Min.Div(side), area.Max.Add(image.Pt(side-1, side-1)).Div(side)}
}

func (s *scheduler) row(cells image.Rectangle, y int) []int32 {
	return s.top[y*s.columns+cells.Min.X : y*s.columns+cells.Max.X]
}

func (s *scheduler) highest(cells image.Rectangle) int32 {
	highest := int32(-1)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for _, turn := range s.row(cells, y) {
			highest = max(highest, turn)
		}
	}
	return highest
}

func (s *scheduler) raise(cells image.Rectangle, turn int32) {
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		row := s.row(cells, y)
		for x := range row {
			row[x] = max(row[x], turn)
		}
	}
}
