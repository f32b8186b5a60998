package sim

import (
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
)

// An immediate effect has its bursts born at the end of a step. If its time stands
// still, it takes a frozen step, which has only the newborn in its windows.

// instant is the seconds that a frozen step passes on the host. It is just enough to
// take the clock past the opening bursts.
const instant = 10 * timeSlack

// frozenDt is the kernel's length for a frozen step, in seconds. No particle goes
// through it, but the speed of a moving collider is measured by it.
const frozenDt = 1.0 / 60

// QueueFrozen is Queue for an instance whose time stands still. It says whether the
// instance will have births all the same.
func (e *Engine) QueueFrozen(in *Instance, to geom.Affine) bool {
	if !in.Effect.Source.Immediate || !in.birthsWait() {
		e.Queue(in, to, 0)
		return false
	}
	in.Continuous = in.Continuous && in.Transform == to
	e.moves = append(e.moves, move{instance: in, serial: in.serial, to: to, dt: instant, frozen: true})
	return true
}

// birthsWait says that the effect has yet to open, or that the game has asked for births.
func (in *Instance) birthsWait() bool {
	for i := range in.layers {
		if len(in.layers[i].pool.Staged) > 0 {
			return true
		}
	}
	return in.asked() || (in.Emitting && in.Clock == 0)
}

// last is the phase of a move's last step.
func (m *move) last() phase {
	if m.frozen {
		return frozenStep
	}
	return finalStep
}

// burstAge is the age at the end of a step of dt seconds, for a burst that would
// otherwise be of some age.
func burstAge(l *effect.Layer, age, dt float64) float64 {
	if l.Immediate() && !isLong(dt) {
		return effect.ImmediateAge
	}
	return age
}

// narrowToNewborn makes frozen steps of those that the instance has just added.
func (in *Instance) narrowToNewborn() {
	for _, i := range in.Effect.StepOrder {
		l, step := in.Effect.Layers[i], in.layers[i].step
		if step < 0 || l.Swarm != nil { // a swarm moves as one, so it takes the instant
			continue
		}
		steps := in.engine.batchFor(in.backend).Steps
		s := &steps[step]
		w, older := &s.Window, max(s.Newborn, 0)
		w.First, w.Count, w.Birth = (w.First+older)%w.Capacity, w.Count-older, w.Birth+older
		s.Newborn, s.Dt, s.Expired, s.Overdue = s.Newborn-older, frozenDt, 0, 0
		if l.Parent != nil {
			s.Parent = steps[in.layers[l.ParentIndex].step].Window
		}
		for j := range s.Runs[:s.RunCount] {
			r := &s.Runs[j]
			if r.Age, r.Spacing = effect.ImmediateAge, 0; r.Staged == kernel.AlongPath {
				r.Staged = kernel.AtPathEnd
			}
		}
	}
}
