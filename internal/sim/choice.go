package sim

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/hibana-go/hibana/internal/backend"
)

// Errors about backends.
var (
	ErrUnavailable = errors.New("the backend is unavailable")
	ErrFellBack    = errors.New("using the next backend")
	ErrPoolFailed  = errors.New("an emitter has stopped")
)

// Loads at which a GPU backend repays its fixed cost. They come from cmd/bench;
// see docs/performance.md.
const (
	// These are for all moving pools together, since they share one layer. With
	// cores to spare, the CPU makes quads as fast as Ebitengine takes them.
	webGPULoad, webGPULoadOnFewCores = 30000, 12000
	// kageLoad is for one effect with a costly step, on one core.
	kageLoad = 8000
	// A system goes back to the CPU after this many seconds under four fifths of the load.
	lightSeconds = 2
)

// Rig changes the choice for tests and benchmarks.
type Rig struct {
	backend.Faults
	// AcceptSoftware lets the automatic choice take a software adapter.
	AcceptSoftware bool
}

// Balance is the part of the automatic choice that depends on the past.
type Balance struct {
	Heavy    bool    // pools are on WebGPU
	LightFor float64 // seconds
}

// Choice is which backend runs the pools.
type Choice struct {
	Kind   backend.Kind
	Reason string
	Balance
	// OnScreen says that Ebitengine is running, which Kage needs.
	OnScreen bool

	forced    bool
	heavyLoad int
	config    backend.Config
	gpu       backend.Backend // nil while all is on the CPU
	opening   chan opened
}

type opened struct {
	gpu backend.Backend
	err error
}

func (e *Engine) choose(forced backend.Kind, rig Rig) (err error) {
	e.config = backend.Config{Programs: &e.programs, Team: &e.Team, Faults: rig.Faults}
	if e.heavyLoad = webGPULoad; runtime.GOMAXPROCS(0) < 4 {
		e.heavyLoad = webGPULoadOnFewCores
	}
	e.Kind, e.forced, e.Reason = forced, forced != 0, "asked for"
	switch forced {
	case backend.CPU:
	case backend.WebGPU, backend.Kage:
		if e.gpu, err = backend.Openers[forced](e.config); err != nil {
			return fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
		e.Reason += ": " + e.gpu.Name()
	default:
		e.Kind, e.Reason, e.opening = backend.CPU, "WebGPU is still starting", make(chan opened, 1)
		config := e.config
		config.NeedHardware = !rig.AcceptSoftware
		go func(result chan<- opened) {
			gpu, err := backend.Openers[backend.WebGPU](config)
			result <- opened{gpu, err}
		}(e.opening)
	}
	return nil
}

// Settle takes the result of opening WebGPU, if it has come or is waited for.
func (e *Engine) Settle(wait bool) {
	if e.opening == nil || (!wait && len(e.opening) == 0) {
		return
	}
	result := <-e.opening
	e.opening = nil
	if result.err != nil {
		e.fallBack(backend.WebGPU, result.err)
		return
	}
	e.gpu, e.Kind, e.Reason = result.gpu, backend.WebGPU, "a hardware adapter: "+result.gpu.Name()
}

// fallBack takes the next backend after one that cannot be used.
func (e *Engine) fallBack(from backend.Kind, cause error) {
	e.gpu, e.Kind, e.Reason, e.forced = nil, backend.CPU, cause.Error(), false
	if from == backend.WebGPU {
		e.config.Faults = backend.Faults{}
		if gpu, err := backend.Openers[backend.Kage](e.config); err == nil {
			e.gpu, e.Kind = gpu, backend.Kage
		}
	}
	e.Notify(fmt.Errorf("%w: %w", ErrFellBack, cause))
}

// abandon gives up a broken GPU backend. Its particles are lost, and their
// emitters go on elsewhere.
func (e *Engine) abandon(cause error) {
	lose := func(in *Instance) {
		if in.home == e.gpu {
			in.home = nil
			in.loseParticles()
		}
	}
	e.eachInstance(lose)
	e.forgetHits(e.gpu)
	b := &e.batches[1]
	b.Steps, b.Jobs, b.reporters = b.Steps[:0], b.Jobs[:0], b.reporters[:0]
	e.gpu.Close()
	e.fallBack(e.Kind, cause)
}

// GPU is the backend other than the CPU, or nil.
func (e *Engine) GPU() backend.Backend { return e.gpu }

func (e *Engine) closeGPU() {
	if e.opening != nil {
		go func(opening <-chan opened) {
			if result := <-opening; result.err == nil {
				result.gpu.Close()
			}
		}(e.opening)
	}
	if e.gpu != nil {
		e.gpu.Close()
	}
	e.gpu, e.opening = nil, nil
}

// homeFor is the backend that an instance should be on now.
func (e *Engine) homeFor(in *Instance) backend.Backend {
	wanted := e.forced
	if e.Kind == backend.WebGPU {
		wanted = wanted || e.Heavy || in.entry.load >= e.heavyLoad
	} else if in.entry.costly && in.entry.load >= kageLoad && !wanted {
		wanted = e.OnScreen && runtime.GOMAXPROCS(0) == 1 && e.gpu != nil && !in.entry.swarm
	}
	if !wanted || e.gpu == nil || in.Pin || in.entry.refusedBy == e.gpu {
		return e.cpu
	}
	return e.gpu
}

// rebalance moves the queued instances to the backend that serves them best.
func (e *Engine) rebalance(dt float64) {
	e.Settle(false)
	load := 0
	for _, m := range e.moves {
		load += m.instance.entry.load
	}
	if e.LightFor += dt; load >= e.heavyLoad*4/5 {
		e.LightFor = 0
	}
	e.Heavy = load >= e.heavyLoad || (e.Heavy && e.LightFor < lightSeconds)
	for _, m := range e.moves {
		if in := m.instance; in.home != nil && in.home != e.homeFor(in) {
			in.migrate()
		}
	}
}
