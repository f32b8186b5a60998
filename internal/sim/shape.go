package sim

import (
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/particles"
)

// pathShape is where the game has told layers with a ShapePath to give birth.
type pathShape struct {
	points []particles.Vec2
	// segments are as kernel.Step describes them, and box holds them.
	segments []kernel.Staged
	box      geom.Box
}

// Path is what SetPath was given. It lasts until the next call.
func (in *Instance) Path() []particles.Vec2 { return in.pathShape.points }

// SetPath copies a path, whose numbers have been checked. An empty one is none.
func (in *Instance) SetPath(points []particles.Vec2) {
	p := &in.pathShape
	p.points, p.segments, p.box = append(p.points[:0], points...), p.segments[:0], geom.Empty
	total := 0.0
	for i, at := range points {
		if p.box = p.box.Union(geom.Point(at.X, at.Y, 0)); i > 0 {
			total += geom.Length(at.X-points[i-1].X, at.Y-points[i-1].Y)
		}
	}
	add := func(from particles.Vec2, fraction, alongX, alongY float64) {
		p.segments = append(p.segments, kernel.Staged{Slot: kernel.Slot{
			PositionAge:  kernel.Vec4{X: float32(from.X), Y: float32(from.Y), Z: float32(fraction), W: float32(total)},
			VelocityLife: kernel.Vec4{X: float32(alongX), Y: float32(alongY)},
		}})
	}
	done := 0.0
	for i := 1; i < len(points); i++ {
		x, y := points[i].X-points[i-1].X, points[i].Y-points[i-1].Y
		if length := geom.Length(x, y); length > 0 {
			add(points[i-1], done/total, x/length, y/length)
			done += length
		}
	}
	if len(points) > 0 && len(p.segments) == 0 {
		add(points[0], 0, 1, 0)
	}
}

// followPath gives a root layer's step the path, if its births need one. Call it
// before the births are tracked.
func (in *Instance) followPath(layer int, s *kernel.Step, b *batch) {
	l, own, p := in.Effect.Layers[layer], &in.layers[layer], &in.pathShape
	if l.Rules.Shape != kernel.ShapePath {
		return
	}
	// A variation scales the axes of births, but the game's points must stay where it put them.
	shrink := 1 / in.Scale(layer)
	box := p.box.Scaled(shrink)
	if len(p.segments) == 0 {
		box = bounds.StraightPath(l.Shape.Width)
	}
	s.Path, s.PathCount = int32(len(b.Staged)), int32(len(p.segments))
	for _, segment := range p.segments {
		start := &segment.PositionAge
		start.X, start.Y, start.W = start.X*float32(shrink), start.Y*float32(shrink), start.W*float32(shrink)
		b.Staged = append(b.Staged, segment)
	}
	if own.pathModel == nil {
		own.pathModel = new(bounds.Model)
	}
	own.track.FollowPath(own.pathModel, box)
}

// askedBirths is a root layer's births for the bursts that the game has asked for.
func (in *Instance) askedBirths(layer int) int {
	return int(min(float64(in.Burst)*float64(in.Effect.Layers[layer].BirthsPerCount()), maxBirths))
}

// readCountedShape reads a layer's image before its births are planned, if their
// number depends on it.
func (in *Instance) readCountedShape(layer int) {
	if l := in.layer(layer); !l.Shape.EachPixel || !l.Waiting() {
		return
	}
	if l := in.Effect.Layers[layer]; l.Waiting() {
		in.engine.readShape(in, l)
	}
	in.layers[layer].track.Restyle(in.vary(layer, in.group.models[layer])) // a varied copy has the old counts
}
