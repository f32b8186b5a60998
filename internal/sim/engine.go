// Package sim runs effects: it plans their births, keeps their pools on a
// backend, and steps them all in one batch. It knows nothing of the scene graph,
// and names no backend.
package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/effect/kagesource"
	"github.com/hibana-go/hibana/internal/parallel"
	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// Engine ties together the parts of one system's simulation.
type Engine struct {
	Backends *backend.Selector
	World    *world.World
	Hits     Hits
	Workers  parallel.Workers
	Outbox

	effects effect.Cache
	instances
	eviction
	scheduler
	gases
	spans []backend.Span // scratch, for counting
}

// Outbox is what the engine has to tell its owner, which empties the lists. The
// engine never calls its owner.
type Outbox struct {
	// Notices are failures that the engine has gone on from.
	Notices []error
	// Evicted are atlases that nothing will draw again.
	Evicted []*atlas.Atlas
	// woken have had particles staged or lost outside a step; see NextWoken.
	woken []*Instance
}

// Config is what an engine is made with.
type Config struct {
	Openers backend.Openers
	// Forced is the backend to use, or zero for the automatic choice.
	Forced backend.Kind
	// MaxHits is the most impacts gathered in a tick.
	MaxHits int
	// CompileShader refuses a layer's own shader that cannot be drawn. It may be nil.
	CompileShader func(*kagesource.Source) error
}

// New returns an engine with nothing playing.
func New(config Config) (_ *Engine, err error) {
	e := &Engine{World: world.New(), Hits: Hits{limit: config.MaxHits}}
	e.effects.CompileShader = config.CompileShader
	e.groups = map[*effect.Compiled]*group{}
	e.Backends, err = backend.NewSelector(config.Forced, config.Openers, backend.Config{Programs: &e.effects.Programs, Workers: &e.Workers})
	return e, err
}

// Close releases every instance and backend.
func (e *Engine) Close() {
	for len(e.playing) > 0 {
		e.Release(e.playing[0])
	}
	e.gases = gases{}
	e.Backends.Close()
	e.Workers.Close()
	e.effects, e.instances, e.eviction = effect.Cache{}, instances{}, eviction{}
}

// AnyWoken says that NextWoken may have something to give.
func (e *Engine) AnyWoken() bool { return len(e.woken) > 0 }

// NextWoken takes a playing instance whose particles have changed outside a
// step, so that it needs stepping again. It returns nil when none is left.
func (e *Engine) NextWoken() *Instance {
	for last := len(e.woken) - 1; last >= 0; last-- {
		in := e.woken[last]
		e.woken[last], e.woken = nil, e.woken[:last]
		wanted := in.woken
		if in.woken = false; wanted && in.serial != 0 {
			return in
		}
	}
	return nil
}

// Check returns a backend's error, having given the backend up if it is broken.
func (e *Engine) Check(from backend.Backend, err error) error {
	if err != nil && from == e.Backends.GPU() && !leavesBackendWhole(err) {
		e.abandonGPU(err)
	}
	return err
}

// leavesBackendWhole says that an error is the fault of one call, and not of the
// backend that gave it.
func leavesBackendWhole(err error) bool {
	return errors.Is(err, atlas.ErrNoGame) || errors.Is(err, atlas.ErrUnreadable) || errors.Is(err, backend.ErrTooLarge)
}

// report is Check for work that has no caller to return an error to. The game gets
// a notice that starts with what, unless giving the backend up has made one.
func (e *Engine) report(from backend.Backend, what string, err error) (succeeded bool) {
	if e.Check(from, err) != nil && (from == e.Backends.CPU() || from == e.Backends.GPU()) {
		notice := fmt.Errorf("%s: %w", what, err)
		// The game may not update, and so take its notices, for a long time.
		if !slices.ContainsFunc(e.Notices, func(waiting error) bool { return waiting.Error() == notice.Error() }) {
			e.Notices = append(e.Notices, notice)
		}
	}
	return err == nil
}

// abandonGPU gives up a broken GPU backend. Its particles are lost, and their
// emitters go on elsewhere.
func (e *Engine) abandonGPU(cause error) {
	gpu := e.Backends.GPU()
	e.eachInstance(func(in *Instance) {
		if in.backend == gpu {
			in.backend = nil
			in.loseParticles()
		}
	})
	e.loseGases(gpu)
	e.Hits.forget(gpu)
	e.batchFor(gpu).reset()
	e.Backends.Abandon(cause)
}

// Counts is the counts of every instance so far, the pools that are moving, and
// how many of those are on the CPU. In a browser, the GPU's part of the live
// count is from an earlier call.
func (e *Engine) Counts() (counts particles.Counts, pools, onCPU int) {
	counts = e.Retired
	for _, in := range e.playing {
		in.AddCounts(&counts)
	}
	for _, b := range e.both() {
		e.spans = e.spans[:0]
		for _, in := range e.playing {
			if in.backend == b {
				e.spans = in.appendSpans(e.spans)
			}
		}
		if len(e.spans) > 0 {
			live, err := b.Live(e.spans, false)
			if e.report(b, "live particles are not counted", err) {
				counts.Live += live
			}
		}
		if pools += len(e.spans); b == e.Backends.CPU() {
			onCPU = pools
		}
	}
	return counts, pools, onCPU
}

// both is the CPU backend, and then the GPU's or nil.
func (e *Engine) both() [2]backend.Backend {
	return [2]backend.Backend{e.Backends.CPU(), e.Backends.GPU()}
}
