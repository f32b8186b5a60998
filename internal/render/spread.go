package render

import (
	"image"
	"math"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/geom"
)

// Glow and light are made in one way. The layers that give them off are summed on a
// small picture, the source, whose pixels are called cells. That is halved a few times,
// with a blur each time. The levels are then weighed, and summed on the way back up,
// into a map of the source's size. A cell is a fixed part of the radius, so the work
// does not grow with the radius, and the result follows a camera's zoom exactly.
const (
	// MaxLevels is how often a source is halved. A tile of cells is one pixel of the last level.
	MaxLevels = 4
	// radiusCells is where the widest level has fallen below half a percent of its peak.
	radiusCells = 3 << MaxLevels
	// supportCells is where it is exactly zero.
	supportCells = 5 << MaxLevels

	// Cells are made larger, and the finest levels dropped, where a source would
	// otherwise have more than this many cells within the target, or along its side.
	maxCells, maxCellsAcross = 1 << 18, 1 << 11
)

// BlurTaps are the weights along each axis by which a level is halved. Twice these
// enlarge it again. Fewer would make a moving spark's halo pulse.
var BlurTaps = [6]float32{1.0 / 32, 5.0 / 32, 10.0 / 32, 10.0 / 32, 5.0 / 32, 1.0 / 32}

// A source has 8 bits a channel, which cannot serve both a faint flame and a spark that
// is a hundred times as strong. So there is one for each of two grades of layer.
const (
	faint = iota
	strong
	Grades
)

// profiles says how each emission spreads.
var profiles = [effect.Emissions]struct {
	weights [MaxLevels]float32 // finest first
	ranges  [Grades]float32
	// extent is how many cells round a pool are worked out. Light is magnified too much
	// for its faint rim to be cut off.
	extent int
}{
	effect.Light: {[...]float32{1, 2, 5, 8}, [...]float32{4, 32}, supportCells},
	effect.Glow:  {[...]float32{0.25, 0.25, 0.25, 0.25}, [...]float32{2, 16}, radiusCells},
}

// Spread is one emission's part of a plan.
type Spread struct {
	// Size is that of the source and the map, in cells: whole tiles. It is zero if
	// there is nothing to do.
	Size image.Point
	// Cell is a cell's side in pixels of the target.
	Cell float64
	// FromTarget maps the target to the source. Their centres coincide, so that
	// perspective is the same in both.
	FromTarget geom.Affine
	// Levels is how often the source is halved, and Weights what each result counts for.
	Levels  int
	Weights [MaxLevels]float32
	// Ranges is what a full channel of each grade's source stands for, or 0 if that is not drawn.
	Ranges [Grades]float32
	// Areas are the whole tiles of cells that are worked out. All else is zero. They keep
	// a tile from the edge, so no filter reads past it.
	Areas []image.Rectangle
	// Box holds the areas and a tile round them: all that filters read.
	Box image.Rectangle
	// Kept says that the map which the canvas made last is to be used again.
	Kept bool

	kind    effect.Emission
	entries [Grades][]Entry
}

// Reset leaves nothing to do.
func (s *Spread) Reset() { *s = Spread{Areas: s.Areas[:0]} }

// LayOut starts on an emission that reaches a radius, in pixels of a target with a size.
func (s *Spread) LayOut(kind effect.Emission, target image.Point, radius float64) {
	s.Reset()
	s.kind, s.Levels, s.Weights = kind, MaxLevels, profiles[kind].weights
	least := max(1, math.Sqrt(float64(target.X)*float64(target.Y)/maxCells), float64(max(target.X, target.Y))/maxCellsAcross)
	for s.Cell = radius / radiusCells; s.Cell < least && s.Levels > 1; s.Levels-- {
		s.Cell, s.Weights = 2*s.Cell, [...]float32{s.Weights[0] + s.Weights[1], s.Weights[2], s.Weights[3], 0}
	}
	if s.Cell = max(s.Cell, least); s.Levels > 1 {
		// The finest level fades into the next before it is dropped, so a zoom makes no jump.
		moved := s.Weights[0] * float32(max(1-4*(s.Cell/least-1), 0))
		s.Weights[0], s.Weights[1] = s.Weights[0]-moved, s.Weights[1]+moved
	}
	margin := radiusCells>>(MaxLevels-s.Levels) + tileSide
	cells := func(pixels int) int {
		return (int(math.Ceil(float64(pixels)/s.Cell)) + 2*margin + tileSide - 1) / tileSide * tileSide
	}
	s.Size = image.Pt(cells(target.X), cells(target.Y))
	s.FromTarget = geom.Affine{
		A: 1 / s.Cell, X: (float64(s.Size.X) - float64(target.X)/s.Cell) / 2,
		D: 1 / s.Cell, Y: (float64(s.Size.Y) - float64(target.Y)/s.Cell) / 2,
	}
}

// Take makes the sources from the pools that give off the emission, as listed on a
// target of the spread's Size. It changes the list, and keeps it.
func (s *Spread) Take(entries []Entry) {
	faintOnes := 0
	for i := range entries {
		e, grade := &entries[i], faint
		amount := e.Layer.Amount(s.kind)
		if amount > 1 {
			grade = strong
		}
		s.Ranges[grade] = profiles[s.kind].ranges[grade]
		e.emit(s.kind, float32(amount)/s.Ranges[grade])
		if grade == faint {
			if faintOnes != i {
				entries[faintOnes], entries[i] = entries[i], entries[faintOnes]
			}
			faintOnes++
		}
	}
	s.entries = [...][]Entry{entries[:faintOnes], entries[faintOnes:]}
}

// emit makes the entry draw what it gives off, times a gain.
func (e *Entry) emit(kind effect.Emission, gain float32) {
	e.Layer, e.Lit = e.Layer.Twins[kind], false
	e.View.Window.Program = e.Layer.Address
	tint := &e.View.Tint
	tint.X, tint.Y, tint.Z = tint.X*gain, tint.Y*gain, tint.Z*gain
}

// OnTarget is the pixels whose centres are in some cells, within a target of a size.
func (s *Spread) OnTarget(cells image.Rectangle, target image.Point) image.Rectangle {
	pixel := func(cell int, offset float64, size int) int {
		return int(min(max(math.Ceil((float64(cell)-offset)*s.Cell-0.5), 0), float64(size)))
	}
	x, y := s.FromTarget.X, s.FromTarget.Y
	return image.Rect(pixel(cells.Min.X, x, target.X), pixel(cells.Min.Y, y, target.Y), pixel(cells.Max.X, x, target.X), pixel(cells.Max.Y, y, target.Y))
}

// AtLevel is some whole tiles of cells, in the pixels of a level.
func AtLevel(cells image.Rectangle, level int) image.Rectangle {
	return image.Rectangle{cells.Min.Div(1 << level), cells.Max.Div(1 << level)}
}

// addSources adds the steps that draw a spread's sources.
func (p *Plan) addSources(s *Spread) {
	target := p.Target
	p.Size, p.Unculled, p.inSource = s.Size, false, true
	for grade, entries := range s.entries {
		if len(entries) > 0 {
			p.Steps = append(p.Steps, Step{BeginSource, backend.Range{From: int(s.kind), To: grade}})
			p.add(entries)
			p.Steps = append(p.Steps, Step{Kind: EndSource})
		}
	}
	p.Target, p.inSource = target, false
}

// addSpread adds the steps that make a spread's map.
func (p *Plan) addSpread(s *Spread) {
	if s.Size == (image.Point{}) || s.Kept {
		return
	}
	p.addSources(s)
	p.tiles.reset(s.Size)
	extent, inner := profiles[s.kind].extent>>(MaxLevels-s.Levels), image.Rectangle{Max: s.Size}.Inset(tileSide)
	for _, entries := range s.entries {
		for i := range entries {
			p.tiles.addArea(entries[i].Area.Inset(-extent).Intersect(inner))
		}
	}
	s.Areas = p.appendSpans(s.Areas[:0], s.Size)
	for _, area := range s.Areas {
		s.Box = s.Box.Union(area.Inset(-tileSide))
	}
	if s.kind == effect.Light && len(s.Areas) > 0 {
		s.Box = image.Rectangle{Max: s.Size} // the whole target reads its map
	}
	p.Steps = append(p.Steps, Step{Blur, backend.Range{From: int(s.kind)}})
}

// appendSpans appends the rows of adjacent tiles in p.tiles, within a size.
func (p *Plan) appendSpans(areas []image.Rectangle, size image.Point) []image.Rectangle {
	first := len(areas)
	p.spanStrips = p.tiles.appendStrips(p.spanStrips[:0])
	for _, strip := range p.spanStrips {
		for strip.Tiles != 0 {
			span := NextSpan(&strip, backend.StripTiles).Intersect(image.Rectangle{Max: size})
			if last := len(areas) - 1; last >= first && areas[last].Min.Y == span.Min.Y && areas[last].Max.X == span.Min.X {
				areas[last].Max.X = span.Max.X
			} else {
				areas = append(areas, span)
			}
		}
	}
	return areas
}
