package sim

import (
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// attractorPull is the most that the instance's own attractor accelerates anything, in px/s².
func (in *Instance) attractorPull() float64 {
	if in.Attractor == (particles.Attractor{}) {
		return 0
	}
	return geom.Length(in.Attractor.Strength, in.Attractor.Swirl)
}

// personalise gives a layer's step what sets the instance apart from others of its
// effect: its variation and its attractor, and which deaths it is owed. The pool's origin must be that of the step.
func (in *Instance) personalise(layer int, s *kernel.Step) {
	l, p, t := in.Effect.Layers[layer], in.layers[layer].pool, &in.Attractor
	if l.Swarm == nil {
		s.SpeedScale, s.LifeScale = float32(in.Variation.Speed), float32(in.Variation.Life)
	}
	if l.Report.Death {
		root := in.layers[in.rootOf(layer)].pool
		s.Overdue = int32(root.Overdue() * (p.Capacity / root.Capacity))
	}
	if l.Attraction != 0 && l.AttractorGroup == t.Group && *t != (particles.Attractor{}) {
		s.OwnAttractor = kernel.Vec2{X: float32(t.Position.X - p.OriginX), Y: float32(t.Position.Y - p.OriginY)}
		s.OwnPush = kernel.Vec2{X: float32(t.Strength), Y: float32(t.Swirl)}
		s.OwnRadius, s.OwnAbsorb = float32(t.Radius), float32(t.Absorb)
	}
}
