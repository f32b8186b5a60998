package sim

import (
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/particles"
)

// Ticking says that a tick has been queued and has not ended. The game's own code
// runs then only as the source of colliders.
func (e *Engine) Ticking() bool { return len(e.moves) > 0 }

// Seek plays an instance from its start for some seconds, in steps of tick seconds,
// with its emitter at rest. It reports no impacts, and the world's clock does not move.
func (e *Engine) Seek(in *Instance, at geom.Affine, seconds, tick float64) {
	e.moves = append(e.moves, move{instance: in, serial: in.serial, to: at, dt: tick})
	w := e.World
	clock, gustTime, view := w.Clock, w.GustTime, w.Viewpoint
	defer func() {
		clear(e.moves)
		e.moves = e.moves[:0]
		w.Clock, w.GustTime, w.Viewpoint = clock, gustTime, view
		w.Advance(0)
	}()
	if e.holdWorldStill(in); len(e.moves) == 0 {
		return // the source of colliders has removed the emitter
	}
	if in.rewind(); in.backend != nil && in.backend != e.Backends.For(in.Effect) {
		in.free() // it was idle when the load changed, and backends round differently
	}
	// Turbulence and gusts depend on the world's clock, so that goes back too.
	w.Advance(in.Began - clock)
	w.Clock = in.Began

	if seconds <= timeSlack {
		// A prewarm belongs to the first step, which a seek to the very start does not take.
		e.advanceWorld(tick)
		e.prewarm()
		w.Clock = in.Began
	}

	// Births before this are over by the end, so they need numbers but no particles.
	forgotten := seconds - in.memory() - 4*particles.MaxStep
	dt := 0.0
	for done := 0.0; seconds-done > timeSlack; {
		if dt = tick; seconds-done < tick-timeSlack {
			dt = seconds - done
		}
		done += dt
		e.advanceWorld(dt)
		e.moves[0].dt = dt
		e.prewarm()
		in.step(at, dt, w.Clock, finalStep)
		if done < forgotten {
			e.batches[0].reset()
			e.batches[1].reset()
		}
		e.flush(false)
		if busy, _ := in.Status(); !busy {
			break
		}
	}
	in.LastStep, in.TimeShift = dt, w.Clock-clock
}

// holdWorldStill is boundForces for many steps of the one instance that is queued.
func (e *Engine) holdWorldStill(in *Instance) {
	if !in.Effect.Collides {
		e.forces = bounds.Forces{Air: e.World.Air, Pull: e.World.Pull()}
		return
	}
	// The first reading finds how the shapes have moved, and the second that they have stopped.
	e.boundForces()
	e.boundForces()
}

// rewind puts the instance as it was before its first step, and keeps what the game
// has set.
func (in *Instance) rewind() {
	in.Clear()
	for i := range in.layers {
		l := &in.layers[i]
		l.pool.Birth, l.pool.Emitted, l.pool.Dropped, l.pool.Overwritten = 0, 0, 0, 0
		l.fraction, l.Carry = 0, Carry{}
	}
	in.Continuous, in.Strand, in.LastStep, in.TimeShift = false, 0, 0, 0
	in.VelocityX, in.VelocityY = 0, 0
	in.Restart()
}
