package backend

import (
	"fmt"
	"runtime"

	"github.com/hibana-go/hibana/internal/effect"
)

// Loads, in plain particles, at which a GPU backend repays its fixed cost. They
// come from cmd/bench; see docs/performance.md.
const (
	// These are for all moving pools together, since they share one wait for the
	// GPU. With cores to spare, the CPU makes quads as fast as Ebitengine takes them.
	webGPULoad, webGPULoadOnFewCores = 30000, 12000
	// kageLoad is for one effect with turbulence, on one core.
	kageLoad = 8000
	// Pools go back to the CPU after this many seconds under four fifths of the load.
	lightSeconds = 2
)

// An Opener opens a backend. It blocks until the shaders are compiled, and may
// run on any goroutine.
type Opener func(Config) (Backend, error)

// Openers is the backends that a system can choose from.
type Openers struct{ CPU, Kage, WebGPU Opener }

// Balance is the part of the automatic choice that depends on the past.
type Balance struct {
	Heavy    bool    // pools are on WebGPU
	LightFor float64 // seconds for which the load has been low
}

// Selector opens a system's backends, and decides which one each pool is on.
// There is always the CPU, and at most one GPU backend beside it.
type Selector struct {
	// Kind is the GPU backend's, or CPU if there is none. Reason says why, in words.
	Kind   Kind
	Reason string
	Balance
	// OnScreen says that Ebitengine is running, which Kage needs.
	OnScreen bool
	// Notices are the changes of backend that the game has yet to be told of.
	Notices []error

	openers   Openers
	config    Config
	forced    bool
	heavyLoad int
	cpu, gpu  Backend
	opening   chan opened
	refused   map[*effect.Compiled]bool // by the GPU backend
}

type opened struct {
	gpu Backend
	err error
}

// NewSelector opens a forced backend, or with a kind of zero, starts on the
// automatic choice in the background.
func NewSelector(forced Kind, openers Openers, config Config) (_ *Selector, err error) {
	s := &Selector{
		Kind: forced, Reason: "asked for", openers: openers, config: config, forced: forced != 0,
		heavyLoad: webGPULoad, refused: map[*effect.Compiled]bool{},
	}
	if runtime.GOMAXPROCS(0) < 4 {
		s.heavyLoad = webGPULoadOnFewCores
	}
	if s.cpu, err = openers.CPU(config); err != nil {
		return nil, err
	}
	switch forced {
	case CPU:
	case WebGPU, Kage:
		open := openers.WebGPU
		if forced == Kage {
			open = openers.Kage
		}
		if s.gpu, err = open(config); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
		s.Reason += ": " + s.gpu.Name()
	default:
		s.Kind, s.Reason, s.opening = CPU, "WebGPU is still starting", make(chan opened, 1)
		config.NeedHardware = true
		go func(result chan<- opened) {
			gpu, err := openers.WebGPU(config)
			result <- opened{gpu, err}
		}(s.opening)
	}
	return s, nil
}

// CPU is the backend that every system has.
func (s *Selector) CPU() Backend { return s.cpu }

// GPU is the other backend, or nil.
func (s *Selector) GPU() Backend { return s.gpu }

// Forced says that the game named the backend, so that every pool is on it.
func (s *Selector) Forced() bool { return s.forced }

// Settle takes the result of opening WebGPU, if it has come or is waited for.
func (s *Selector) Settle(wait bool) {
	if s.opening == nil || (!wait && len(s.opening) == 0) {
		return
	}
	result := <-s.opening
	s.opening = nil
	if result.err != nil {
		s.fallBack(WebGPU, result.err)
		return
	}
	s.gpu, s.Kind, s.Reason = result.gpu, WebGPU, "a hardware adapter: "+result.gpu.Name()
}

// Abandon closes a GPU backend that has failed, and opens the next.
func (s *Selector) Abandon(cause error) {
	s.gpu.Close()
	s.fallBack(s.Kind, cause)
}

// fallBack takes the next backend after one that cannot be used.
func (s *Selector) fallBack(from Kind, cause error) {
	s.gpu, s.Kind, s.Reason, s.forced = nil, CPU, cause.Error(), false
	clear(s.refused)
	if from == WebGPU {
		if gpu, err := s.openers.Kage(s.config); err == nil {
			s.gpu, s.Kind = gpu, Kage
		}
	}
	s.Notices = append(s.Notices, fmt.Errorf("%w: %w", ErrFellBack, cause))
}

// Observe takes the load of all the effects that move in a tick of dt seconds.
func (s *Selector) Observe(load int, dt float64) {
	s.Settle(false)
	if s.LightFor += dt; load >= s.heavyLoad*4/5 {
		s.LightFor = 0
	}
	s.Heavy = load >= s.heavyLoad || (s.Heavy && s.LightFor < lightSeconds)
}

// For returns the backend that an effect's pools should be on now. The answer
// depends only on the simulation, never on a camera or a clock.
func (s *Selector) For(e *effect.Compiled) Backend {
	wanted := s.forced
	if s.Kind == WebGPU {
		wanted = wanted || s.Heavy || e.Load >= s.heavyLoad
	} else if e.Turbulent && e.Load >= kageLoad && !wanted {
		wanted = s.OnScreen && runtime.GOMAXPROCS(0) == 1 && !e.HasSwarm
	}
	if !wanted || s.gpu == nil || (len(s.refused) > 0 && s.refused[e]) {
		return s.cpu
	}
	return s.gpu
}

// KeepOnCPU notes that the GPU backend cannot take an effect.
func (s *Selector) KeepOnCPU(e *effect.Compiled) { s.refused[e] = true }

// Forget drops what is noted of an effect that is no longer played.
func (s *Selector) Forget(e *effect.Compiled) { delete(s.refused, e) }

// Stats adds up both backends'.
func (s *Selector) Stats() (stats Stats) {
	if s.gpu != nil {
		stats = s.gpu.Stats()
	}
	host := s.cpu.Stats()
	stats.Objects += host.Objects
	stats.Bytes += host.Bytes
	return stats
}

// Close closes every backend, and WebGPU later if it is still opening.
func (s *Selector) Close() {
	if s.opening != nil {
		go func(opening <-chan opened) {
			if result := <-opening; result.err == nil {
				result.gpu.Close()
			}
		}(s.opening)
	}
	if s.gpu != nil {
		s.gpu.Close()
	}
	s.cpu.Close()
	s.gpu, s.opening = nil, nil
}
