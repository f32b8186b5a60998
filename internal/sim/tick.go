package sim

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/particles"
)

// scheduler is the state of a tick: what has been queued, and the steps that
// are being gathered for each backend.
type scheduler struct {
	// Stepped says that the latest tick moved some pool.
	Stepped bool

	// advances counts the world's ticks, a seek's included. Unlike the world's clock, it never goes back.
	advances uint64
	moves    []move
	batches  [2]batch      // for the CPU, and for the GPU
	forces   bounds.Forces // the extremes of the world in this tick
	planned  []births      // scratch, for one instance's step

	collidersRefused bool // the game has been told so
}

// move is one instance's part in a tick.
type move struct {
	instance *Instance
	serial   uint64
	to       geom.Affine
	dt       float64 // seconds still to run
	whole    float64 // seconds asked for
	frozen   bool    // it has only births; see QueueFrozen

	warmFraction float64 // see Instance.warmFraction
}

// batch is one backend's steps, and those of them whose impacts the game wants.
type batch struct {
	backend.Batch
	pools     []steppedPool // for each step
	reporters []reporter
}

// steppedPool is whose a step is, and how many births it has added to its ring.
type steppedPool struct {
	instance    *Instance
	layer, born int
}

func (b *batch) reset() {
	clear(b.reporters)
	clear(b.pools)
	b.pools = b.pools[:0]
	b.Steps, b.Jobs, b.Staged, b.reporters = b.Steps[:0], b.Jobs[:0], b.Staged[:0], b.reporters[:0]
}

// Queue asks for an instance to be at a transform dt seconds on, in the next Tick.
func (e *Engine) Queue(in *Instance, to geom.Affine, dt float64) {
	e.moves = append(e.moves, move{instance: in, serial: in.serial, to: to, dt: dt, whole: dt})
	in.detectJump(to, dt)
}

// longestLag is the most seconds that a drawing goes back along velocities.
const longestLag = 1

// Tick passes dt seconds in the world, and steps what has been queued.
func (e *Engine) Tick(dt float64) {
	e.Stepped = false
	e.collectGarbage()
	e.ageSpareGrids()
	e.rebalance(dt)
	e.advanceWorld(dt)
	e.boundForces()
	e.prewarm()
	e.substep()
	for _, m := range e.moves {
		if m.dt > 0 {
			m.instance.step(m.to, m.dt, e.World.Clock, m.last())
		} else {
			m.instance.Continuous = m.instance.Continuous && m.instance.Transform == m.to
		}
		if lag := min(m.whole, longestLag); lag != m.instance.LastStep {
			m.instance.LastStep, m.instance.measured = lag, 0 // extents allow for it
		}
	}
	e.flush(true)
	clear(e.moves)
	e.moves = e.moves[:0]
}

func (e *Engine) advanceWorld(dt float64) {
	e.World.Advance(dt)
	e.advances++
}

// boundForces reads the colliders, if anything can meet them, and notes the
// extremes of the world's forces, from which particles' bounds are derived.
func (e *Engine) boundForces() {
	w, collides := e.World, false
	for _, m := range e.moves {
		collides = collides || (m.dt > 0 && m.instance.Effect.Collides)
	}
	if collides {
		err := w.UpdateColliders()
		if err != nil && !e.collidersRefused {
			e.Notices = append(e.Notices, fmt.Errorf("colliders stay as they were: %w", err))
		}
		e.collidersRefused = err != nil
		// The source is the game's own code, and may have removed emitters.
		e.moves = slices.DeleteFunc(e.moves, func(m move) bool { return m.instance.serial != m.serial })
	} else {
		w.SkipColliders()
	}
	e.forces = bounds.Forces{Air: w.Air, Pull: w.Pull()}
	switch {
	case !collides:
	case w.Moved:
		e.forces.Contact = bounds.MovingColliders
	case w.AnySolid():
		e.forces.Contact = bounds.StillColliders
	case w.Ground >= -particles.MaxMagnitude:
		e.forces.Contact = bounds.GroundOnly
	}
}

// substep takes all but the last step of instances whose time runs too fast for
// one step of at most particles.MaxStep.
func (e *Engine) substep() {
	for more := true; more; {
		more = false
		for i := range e.moves {
			m := &e.moves[i]
			steps := math.Ceil(m.dt/particles.MaxStep - timeSlack)
			if steps < 2 {
				continue
			}
			in, partway := m.instance, m.to
			if in.Continuous {
				whole := pathBetween(in.Transform, m.to)
				partway = whole.before(1 - 1/steps)
			}
			dt := m.dt / steps
			m.dt, more = m.dt-dt, true
			in.step(partway, dt, e.World.Clock-m.dt, earlyStep)
		}
		if more {
			e.flush(true)
			e.CollectHits(true)
		}
	}
}

func (e *Engine) batchFor(b backend.Backend) *batch {
	if b == e.Backends.CPU() {
		return &e.batches[0]
	}
	return &e.batches[1]
}

// flush has each backend take the steps gathered for it. report says whether the
// game is to hear of their impacts.
func (e *Engine) flush(report bool) {
	e.stepGases()
	for i, to := range e.both() {
		b := &e.batches[i]
		if len(b.Steps) > 0 && to != nil {
			if e.ready(b); report && len(b.reporters) > 0 {
				b.MostImpacts = e.Hits.limit
			}
			if err := to.Step(&b.Batch); err != nil {
				e.stepFailed(to, b, err)
			} else if b.MostImpacts > 0 {
				e.Hits.expect(to, b, e.World, i == 0)
			}
			e.carryRiders(b)
		}
		b.reset()
	}
}

// ready gives a batch the world, and asks for no impacts.
func (e *Engine) ready(b *batch) {
	b.World, b.GridVersion, b.Patches, b.MostImpacts = &e.World.Table, e.World.Patched.Count, e.World.Patched.Latest, 0
}

// stepFailed tells the game of a backend's error, and keeps the pools true to what
// the backend holds.
func (e *Engine) stepFailed(from backend.Backend, b *batch, err error) {
	switch {
	case e.givesUp(from, err):
	case errors.Is(err, backend.ErrImpactsLost):
		e.Notices = append(e.Notices, err)
	default:
		e.Notices = append(e.Notices, fmt.Errorf("a step failed, so particles stood still and its births were dropped: %w", err))
		for i, p := range b.pools {
			p.instance.undoStep(p.layer, p.born, &b.Steps[i])
		}
	}
}

// givesUp is Check for an error that is not nil. It says whether the backend has
// been given up, which has a notice of its own.
func (e *Engine) givesUp(from backend.Backend, err error) bool {
	_ = e.Check(from, err)
	return from != e.Backends.CPU() && from != e.Backends.GPU()
}

// readShape reads a layer's image shape, which could not be read when it was played.
func (e *Engine) readShape(in *Instance, l *effect.Layer) {
	if in.failure != nil {
		return
	}
	if err := l.Ready(); err != nil {
		in.fail(&particles.FieldError{Field: "shape.image", Reason: err.Error()})
		return
	}
	// Steps already in the batch hold addresses, so the table only grows here.
	e.effects.Programs.Add(in.Effect)
}
