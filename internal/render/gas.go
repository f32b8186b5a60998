package render

import (
	"image"
	"math"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
)

// DrawGas draws the entry of Plan.Gases with the number From.
const DrawGas StepKind = 24

// GasItem is the part of an Entry that only a gas has. Its colours are its layer's.
type GasItem struct {
	// Picture is nil unless the entry is a gas.
	Picture *backend.GasPicture
	// ToTarget maps the picture's pixels to the target's.
	ToTarget geom.Affine
	// Parts is as for kernel.GasInk.
	Parts kernel.Vec3
}

// addGas adds a step for an entry, if it is a gas.
func (p *Plan) addGas(e *Entry) (added bool) {
	if e.Gas.Picture != nil {
		p.Steps, p.Gases = append(p.Steps, Step{DrawGas, backend.Range{From: len(p.Gases)}}), append(p.Gases, e)
	}
	return e.Gas.Picture != nil
}

// Covered is the pixels, on a target of some size, that a gas's grid covers.
func (g *GasItem) Covered(size image.Point) image.Rectangle {
	box := geom.Box{X: geom.Span{High: float64(g.Picture.Size.X)}, Y: geom.Span{High: float64(g.Picture.Size.Y)}}.Mapped(g.ToTarget)
	within := func(v float64, most int) int { return int(min(max(v, 0), float64(most))) }
	return image.Rect(within(box.X.Low, size.X), within(box.Y.Low, size.Y), within(math.Ceil(box.X.High), size.X), within(math.Ceil(box.Y.High), size.Y))
}
