package sim

import (
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// targetPull is the most that the instance's target accelerates anything, in px/s².
func (in *Instance) targetPull() float64 {
	if in.Target == (particles.Attractor{}) {
		return 0
	}
	return geom.Length(in.Target.Strength, in.Target.Swirl)
}

// personalise gives a layer's step what sets the instance apart from others of its
// effect: its variation and its target, and which deaths it is owed. The pool's origin must be that of the step.
func (in *Instance) personalise(layer int, s *kernel.Step) {
	l, p, t := in.Effect.Layers[layer], in.layers[layer].pool, &in.Target
	if l.Swarm == nil {
		s.SpeedScale, s.LifeScale = float32(in.Variation.Speed), float32(in.Variation.Life)
	}
	if l.ReportDeath {
		root := in.layers[in.rootOf(layer)].pool
		s.Overdue = int32(root.Overdue() * (p.Capacity / root.Capacity))
	}
	if l.Attraction != 0 && l.AttractorGroup == t.Group && *t != (particles.Attractor{}) {
		s.Target = kernel.Vec2{X: float32(t.Position.X - p.OriginX), Y: float32(t.Position.Y - p.OriginY)}
		s.TargetPush = kernel.Vec2{X: float32(t.Strength), Y: float32(t.Swirl)}
		s.TargetRadius, s.TargetAbsorb = float32(t.Radius), float32(t.Absorb)
	}
}
