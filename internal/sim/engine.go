package sim

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/cpu"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/program"
	"github.com/hibana-go/hibana/internal/reach"
	"github.com/hibana-go/hibana/internal/sheet"
	"github.com/hibana-go/hibana/internal/team"
	"github.com/hibana-go/hibana/internal/world"
	"github.com/hibana-go/hibana/particles"
)

// Engine steps all of one system's instances.
type Engine struct {
	Choice
	Hits
	World *world.World
	Team  team.Team
	// Notify is told of failures that the engine goes on from.
	Notify func(error)
	// Forget is told of a sheet that is no longer drawn.
	Forget func(*sheet.Sheet)
	// Stepped says that the latest tick moved some pool.
	Stepped bool
	// Work counts the seconds that pools have been stepped for.
	Work float64

	library
	cpu       *cpu.Backend
	instances []*Instance
	retired   particles.Counts // of instances that are gone
	revision  uint64
	moves     []move
	batches   [2]batch // for the CPU, and for the GPU
	weather   reach.Weather
	spans     []backend.Span

	collidersRefused bool
}

type move struct {
	instance *Instance
	serial   uint64
	to       geom.Affine
	dt       float64 // seconds still to run
	whole    float64 // seconds asked for
}

type batch struct {
	backend.Batch
	reporters []reporter
}

// Config is what an engine is made with.
type Config struct {
	// Forced is the backend to use, or zero for the automatic choice.
	Forced   backend.Kind
	MostHits int
	Notify   func(error)
	Forget   func(*sheet.Sheet)
	Rig      Rig
}

// New returns an engine with nothing playing.
func New(config Config) (*Engine, error) {
	e := &Engine{World: world.New(), Notify: config.Notify, Forget: config.Forget}
	e.most, e.cpu = config.MostHits, cpu.New(&e.Team)
	e.entries, e.sheets = entries{}, program.Sheets{}
	return e, e.choose(config.Forced, config.Rig)
}

// Close releases every instance and backend.
func (e *Engine) Close() {
	for len(e.instances) > 0 {
		e.Release(e.instances[0])
	}
	e.closeGPU()
	e.cpu.Close()
	e.Team.Close()
	e.library = library{}
}

// Queue asks for an instance to be at a transform dt seconds on, in the next Tick.
func (e *Engine) Queue(in *Instance, to geom.Affine, dt float64) {
	e.moves = append(e.moves, move{in, in.serial, to, dt, dt})
}

// longestLag is the most seconds that a drawing goes back along velocities.
const longestLag = 1

// Tick passes dt seconds in the world, and steps what has been queued.
func (e *Engine) Tick(dt float64) {
	e.Stepped = false
	e.tidy()
	e.rebalance(dt)
	e.World.Advance(dt)
	e.forecast()
	e.prewarm()
	e.hurry()
	for _, m := range e.moves {
		if m.dt > 0 {
			m.instance.step(m.to, m.dt, e.World.Clock, finalStep)
		} else {
			m.instance.Continuous = m.instance.Continuous && m.instance.Transform == m.to
		}
		m.instance.LastStep = min(m.whole, longestLag)
	}
	e.flush(true)
	clear(e.moves)
	e.moves = e.moves[:0]
}

// forecast reads the colliders, if anything can meet them, and notes the
// extremes of the world for the bounds.
func (e *Engine) forecast() {
	w, collides := e.World, false
	for _, m := range e.moves {
		collides = collides || (m.dt > 0 && m.instance.entry.collides)
	}
	if collides {
		err := w.UpdateColliders()
		if err != nil && !e.collidersRefused {
			e.Notify(fmt.Errorf("colliders are ignored: %w", err))
		}
		e.collidersRefused = err != nil
		// The source is the game's own code, and may have removed emitters.
		e.moves = slices.DeleteFunc(e.moves, func(m move) bool { return m.instance.serial != m.serial })
	} else {
		w.SkipColliders()
	}
	e.weather = reach.Weather{Air: w.Air, Pull: w.Pull()}
	switch {
	case !collides:
	case w.Moved:
		e.weather.Contact = reach.MovingColliders
	case len(w.Table.Edges) > 0:
		e.weather.Contact = reach.StillColliders
	case w.Ground >= -particles.MaxMagnitude:
		e.weather.Contact = reach.GroundOnly
	}
}

// prewarm runs the instances that start part-way, side by side.
func (e *Engine) prewarm() {
	for more := true; more; {
		more = false
		for _, m := range e.moves {
			in := m.instance
			if in.Prewarm <= 0 || m.dt <= 0 {
				continue
			}
			in.beginPrewarm()
			dt := min(in.Prewarm, prewarmStep)
			if in.Prewarm -= dt; dt > timeSlack {
				in.Continuous, more = in.Continuous && in.Transform == m.to, true
				in.step(m.to, dt, e.World.Clock-m.dt-in.Prewarm, warmingStep)
			}
		}
		e.flush(false)
	}
}

// hurry takes the extra steps of instances whose time runs too fast for one.
func (e *Engine) hurry() {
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
				partway = motionBetween(in.Transform, m.to).before(1 - 1/steps)
			}
			dt := m.dt / steps
			m.dt, more = m.dt-dt, true
			in.step(partway, dt, e.World.Clock-m.dt, earlyStep)
		}
		if more {
			e.flush(true)
			e.Collect(true)
		}
	}
}

func (e *Engine) batchOf(home backend.Backend) *batch {
	if home == backend.Backend(e.cpu) {
		return &e.batches[0]
	}
	return &e.batches[1]
}

func (e *Engine) flush(report bool) {
	for i, home := range [2]backend.Backend{e.cpu, e.gpu} {
		b := &e.batches[i]
		if len(b.Steps) > 0 && home != nil {
			e.Work += float64(b.Steps[0].Dt)
			b.World, b.GridVersion, b.MostImpacts = &e.World.Table, e.World.GridVersion, 0
			if report && len(b.reporters) > 0 {
				b.MostImpacts = e.most
			}
			if e.Check(home, home.Step(&b.Batch)) == nil && b.MostImpacts > 0 {
				e.expect(home, b)
			}
		}
		clear(b.reporters)
		b.Steps, b.Jobs, b.Staged, b.reporters = b.Steps[:0], b.Jobs[:0], b.Staged[:0], b.reporters[:0]
	}
}

// ready reads a layer's image shape, which could not be read when it was played.
func (e *Engine) ready(in *Instance, l *program.Layer) {
	if in.failure != nil {
		return
	}
	if err := l.Ready(); err != nil {
		in.fail(&particles.FieldError{Field: "shape.image", Reason: err.Error()})
		return
	}
	// Steps already in the batch hold addresses, so the table only grows here.
	e.programs.Add(in.Effect)
}

// Check returns a backend's error, having given the backend up if it is broken.
func (e *Engine) Check(home backend.Backend, err error) error {
	if err != nil && home == e.gpu && !errors.Is(err, sheet.ErrNoGame) && !errors.Is(err, backend.ErrTooLarge) {
		e.abandon(err)
	}
	return err
}

// Counts is the counts of every instance so far. In a browser, the GPU's share
// of the live count is from an earlier call.
func (e *Engine) Counts() (counts particles.Counts, pools, onCPU int) {
	counts = e.retired
	for _, in := range e.instances {
		in.AddCounts(&counts)
	}
	for _, home := range [2]backend.Backend{e.cpu, e.gpu} {
		e.spans = e.spans[:0]
		for _, in := range e.instances {
			for i := 0; in.home == home && i < len(in.layers); i++ {
				if in.layers[i].pool.Count > 0 {
					e.spans = append(e.spans, backend.Span{Page: in.region.Page})
					in.ringWindow(i, &e.spans[len(e.spans)-1].Window)
				}
			}
		}
		if len(e.spans) > 0 {
			live, err := home.Live(e.spans, false)
			if e.Check(home, err) == nil {
				counts.Live += live
			}
		}
		if pools += len(e.spans); home == backend.Backend(e.cpu) {
			onCPU = pools
		}
	}
	return counts, pools, onCPU
}

// Retired is the counts of instances that are gone.
func (e *Engine) Retired() *particles.Counts { return &e.retired }

// Census adds up both backends'.
func (e *Engine) Census() backend.Census {
	var census backend.Census
	if e.gpu != nil {
		census = e.gpu.Census()
	}
	host := e.cpu.Census()
	census.Objects += host.Objects
	census.Bytes += host.Bytes
	return census
}
