package render

import (
	"image"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
)

// The steps of pixel art. Each takes the number of one of Plan.ArtPasses in From.
const (
	// BeginGrid sends the steps up to EndGrid to a clear picture, where their ink gathers.
	// EndGrid takes one pixel of that for each art pixel, and lays it on the target.
	BeginGrid StepKind = 32 + iota
	EndGrid
	// BeginPalette keeps a copy of the target. EndPalette gives each art pixel that has
	// changed since then a colour of the palette, or its old one.
	BeginPalette
	EndPalette
)

// Art is how an entry is drawn as pixel art. It is zero for a smooth one.
type Art struct {
	// Grid is the corner of an art pixel on the target, and then its side. The pattern
	// of dithering starts there.
	Grid kernel.Vec3
	// Palette is nil if any colour is allowed.
	Palette *effect.Palette
}

// ArtPass is an area of the target that is put on a grid, or into a palette.
type ArtPass struct {
	Art
	Area image.Rectangle
	// Operator is that of all the pools in a grid's pass.
	Operator effect.Operator
}

// Bounds is the pass's area, as kernel.ArtSample takes it.
func (a *ArtPass) Bounds() kernel.Vec4 {
	return kernel.Vec4{X: float32(a.Area.Min.X), Y: float32(a.Area.Min.Y), Z: float32(a.Area.Max.X), W: float32(a.Area.Max.Y)}
}

// Gathering is how the ink of an operator gathers on a clear picture, so that laying
// the picture on the target with that operator gives the same as drawing there.
func Gathering(operator effect.Operator) effect.Operator {
	if operator.Screened() {
		return effect.Screen
	}
	return effect.Over
}

// addInPalettes is addPools, with a pass round each run of pools that share a palette.
func (p *Plan) addInPalettes(order []ordered) {
	for len(order) > 0 {
		art, count := p.entries[order[0].index()].Art, 1
		for ; count < len(order); count++ {
			if next := &p.entries[order[count].index()].Art; !next.Palette.Equal(art.Palette) || (art.Palette != nil && next.Grid != art.Grid) {
				break
			}
		}
		if art.Palette == nil {
			p.addPools(order[:count])
		} else {
			pass := p.beginArtPass(BeginPalette, order[:count])
			p.addPools(order[:count])
			p.Steps = append(p.Steps, Step{EndPalette, pass})
		}
		order = order[count:]
	}
}

// addOnGrids is addRun, with a pass round each run of pools whose art pixels are
// larger than the target's.
func (p *Plan) addOnGrids(order []ordered) {
	side := func(o ordered) float32 { return max(p.entries[o.index()].Art.Grid.Z, 1) }
	for len(order) > 0 {
		count := 1
		for count < len(order) && side(order[count]) == side(order[0]) {
			count++
		}
		if side(order[0]) == 1 {
			p.addRun(order[:count])
		} else {
			pass := p.beginArtPass(BeginGrid, order[:count])
			p.addRun(order[:count])
			p.Steps = append(p.Steps, Step{EndGrid, pass})
		}
		order = order[count:]
	}
}

func (p *Plan) beginArtPass(kind StepKind, order []ordered) backend.Range {
	first := &p.entries[order[0].index()]
	pass := ArtPass{Art: first.Art, Operator: first.Layer.Operator()}
	for _, o := range order {
		pass.Area = pass.Area.Union(p.Drawn(p.entries[o.index()].Area))
	}
	number := backend.Range{From: len(p.ArtPasses)}
	p.ArtPasses, p.Steps = append(p.ArtPasses, pass), append(p.Steps, Step{kind, number})
	return number
}
