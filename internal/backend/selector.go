package backend

import (
	"errors"
	"fmt"
	"runtime"
	"time"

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
	// openingSeconds of simulated time are left for WebGPU to open in, where the tick at
	// which pools move must not depend on a clock.
	openingSeconds = 4
)

// CPUBudget is about how many small particles Ebitengine takes as quads at 60
// frames a second, on a modest machine.
const CPUBudget = 30_000

// An Opener opens a backend. It blocks until the shaders are compiled, and may
// run on any goroutine.
type Opener func(Config) (Backend, error)

// Openers is the backends that a system can choose from.
type Openers struct {
	CPU, Kage, WebGPU Opener
	// GameRuns says whether Kage's shaders can run yet. Nil means never.
	GameRuns func() bool
	// Patience is the longest that calls wait for WebGPU to open. Zero means the default.
	Patience time.Duration
}

// Tested is a backend that checked and timed its device as it opened.
type Tested interface {
	// Budget is about how many small particles it keeps at 60 frames a second.
	Budget() int
	// Faults are the parts that gave wrong answers, and that it does without.
	Faults() []error
}

// Rasterisers says which compute rasterisers draw in place of the render pass.
// A device chooses by timing, and each rounds in its own way, so a snapshot
// keeps the choice.
type Rasterisers struct {
	// Device is the Name of the backend that made the choice.
	Device         string
	Tiled, Blended bool
}

// rasterising is a backend that has compute rasterisers.
type rasterising interface {
	Tiled() bool
	SetTiled(tiled bool)
	Blended() bool
	SetBlended(blended bool)
}

// Balance is the part of the automatic choice that depends on the past.
type Balance struct {
	Heavy    bool    // the load calls for WebGPU
	LightFor float64 // seconds for which the load has been low
	Called   bool    // some load has called for a GPU backend, and Delay has not yet run out
	// Delay is the seconds of simulated time before pools may move to the GPU backend.
	// It runs down once Called is set.
	Delay float64
}

// Selector opens a system's backends, and decides which one each pool is on.
// There is always the CPU, and at most one GPU backend beside it.
//
// Under the automatic choice, WebGPU stays closed until a load calls for it or
// Choose is called. Opening it can wake a laptop's discrete GPU, takes seconds,
// and exposes the process to the native library's abort on a driver reset.
type Selector struct {
	// Kind is the GPU backend's, or CPU if there is none. Reason says, in words,
	// where particles run and why.
	Kind   Kind
	Reason string
	Balance
	// OnScreen says that Ebitengine is running, which Kage needs.
	OnScreen bool
	// Loading says that the game is in a call that may be slow, so that a pool which
	// calls for WebGPU waits for it, with no Delay.
	Loading bool
	// Notices are the changes of backend that the game has yet to be told of.
	Notices []error

	openers   Openers
	config    Config
	forced    bool
	heavyLoad int
	cpu, gpu  Backend
	refused   map[*effect.Compiled]bool // by the GPU backend

	untried bool     // the choice is automatic, and nothing has called for WebGPU yet
	opening *opening // or nil
	// exact says that pools move when the Delay ends, and not when WebGPU has opened.
	// If it has not opened by then, they wait for it.
	exact bool
	// rasterisers is a snapshot's choice, kept until WebGPU opens.
	rasterisers *Rasterisers
	gasChoice
}

// NewSelector opens a forced backend. A kind of zero is the automatic choice,
// which starts with only the CPU.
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
	var gpu Backend
	switch forced {
	case CPU:
		s.Delay = openingSeconds
		return s, nil
	case Kage:
		gpu, err = openers.Kage(config)
	case WebGPU:
		gpu, err = openForced(openers, config)
	default:
		s.Kind, s.Reason, s.untried = CPU, "particles run on the CPU, since nothing has called for WebGPU", true
		s.Delay = openingSeconds
		return s, nil
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	s.use(forced, gpu, "asked for: "+gpu.Name())
	return s, nil
}

// CPU is the backend that every system has.
func (s *Selector) CPU() Backend { return s.cpu }

// GPU is the other backend, or nil.
func (s *Selector) GPU() Backend { return s.gpu }

// Forced says that the game named the backend, so that every pool is on it.
func (s *Selector) Forced() bool { return s.forced }

// Choose makes the automatic choice now, whatever the load, and waits for it.
func (s *Selector) Choose() {
	s.Delay = 0
	s.start()
	s.Settle(true)
}

// Resume takes the balance of a snapshot. If the saved game had called for WebGPU, it
// starts to open.
func (s *Selector) Resume(balance Balance) {
	if s.Balance = balance; s.Called || s.Delay == 0 {
		s.start()
	}
}

// MakeExact makes every later placing of a pool independent of the clock.
func (s *Selector) MakeExact() { s.exact = true }

// Settle takes the result of opening WebGPU, if it has come. It never starts
// the opening. With wait, it waits for one that is under way, and does as MakeExact does.
func (s *Selector) Settle(wait bool) {
	s.exact = s.exact || wait
	if s.opening == nil {
		return
	}
	if wait && !s.opening.overdue && !s.opening.wait() {
		s.Notices = append(s.Notices, fellBack{s.Reason + ", after " + s.opening.patience.String(), nil})
	}
	if !s.opening.finished() {
		return
	}
	if !s.exact {
		s.Delay = 0
	}
	gpu, err := s.opening.gpu, s.opening.err
	if s.opening = nil; err != nil {
		s.fallBack(WebGPU, err)
		return
	}
	s.use(WebGPU, gpu, "heavy loads run on a hardware adapter, "+gpu.Name()+", and light ones on the CPU")
}

// start begins to open WebGPU in the background, if that has not been tried.
func (s *Selector) start() {
	if !s.untried {
		return
	}
	config := s.config
	config.NeedHardware = true
	s.untried, s.Reason = false, "particles run on the CPU while WebGPU is still starting"
	s.opening = startOpening(s.openers, config, automaticPatience)
}

// use takes a GPU backend that has just opened.
func (s *Selector) use(kind Kind, gpu Backend, reason string) {
	s.gpu, s.Kind, s.Reason = gpu, kind, reason
	if tested, ok := gpu.(Tested); ok {
		s.Notices = append(s.Notices, tested.Faults()...)
	}
	if saved := s.rasterisers; saved != nil {
		s.rasterisers = nil
		s.SetRasterisers(*saved)
	}
}

// Abandon closes a GPU backend that has failed, and opens the next.
func (s *Selector) Abandon(cause error) {
	s.gpu.Close()
	s.fallBack(s.Kind, cause)
}

// fallBack takes the next backend after one that cannot be used.
func (s *Selector) fallBack(from Kind, cause error) {
	s.gpu, s.Kind, s.forced, s.rasterisers = nil, CPU, false, nil
	clear(s.refused)
	where := "particles run on the CPU"
	if from == WebGPU {
		if gpu, err := s.openers.Kage(s.config); err == nil {
			s.gpu, s.Kind = gpu, Kage
		}
	}
	if s.Kind == Kage && runtime.GOMAXPROCS(0) == 1 {
		where += ", or in Kage for a large effect with turbulence"
	}
	if errors.Is(cause, ErrNoWebGPU) {
		s.Reason = fmt.Sprintf("%s, as is usual with %v", where, cause)
	} else {
		s.Reason = fmt.Sprintf("%s, after a fault: %v", where, cause)
	}
	s.Notices = append(s.Notices, fellBack{s.Reason, cause})
}

// Budget is about how many small particles the backends that are open keep at
// 60 frames a second.
func (s *Selector) Budget() int {
	if tested, ok := s.gpu.(Tested); ok {
		return tested.Budget()
	}
	return CPUBudget
}

// Rasterisers returns WebGPU's choice, or the one that it will be given when it
// opens. known is false if there is neither.
func (s *Selector) Rasterisers() (choice Rasterisers, known bool) {
	if gpu, ok := s.gpu.(rasterising); ok {
		return Rasterisers{s.gpu.Name(), gpu.Tiled(), gpu.Blended()}, true
	}
	if s.rasterisers != nil {
		return *s.rasterisers, true
	}
	return Rasterisers{}, false
}

// SetRasterisers overrides WebGPU's choice, now or when it opens. Another
// device's choice is ignored, since it may be slow here and would not round alike
// anyway. A rasteriser that gave wrong answers stays off.
func (s *Selector) SetRasterisers(choice Rasterisers) {
	if gpu, ok := s.gpu.(rasterising); ok && choice.Device == s.gpu.Name() {
		gpu.SetTiled(choice.Tiled)
		gpu.SetBlended(choice.Blended)
	} else if s.untried || s.opening != nil {
		s.rasterisers = &choice
	}
}

// Observe takes the load of all the effects that move in a tick of dt seconds.
func (s *Selector) Observe(load int, dt float64) {
	s.Settle(false)
	if s.LightFor += dt; load >= s.heavyLoad*4/5 {
		s.LightFor = 0
	}
	s.Heavy = load >= s.heavyLoad || (s.Heavy && s.LightFor < lightSeconds)
	if s.Heavy || s.Called {
		s.Delay = max(s.Delay-dt, 0)
		s.Called = s.Delay > 0
		s.start()
	}
}

// For returns the backend that an effect's pools should be on now, and starts to
// open WebGPU if they call for it. The answer depends only on the simulation,
// never on a camera. It depends on a clock only while WebGPU is opening, and
// then only before MakeExact.
func (s *Selector) For(e *effect.Compiled) Backend {
	suitsWebGPU := s.Heavy || e.Load >= s.heavyLoad
	suitsKage := e.Turbulent && e.Load >= kageLoad && !e.HasSwarm && s.OnScreen && runtime.GOMAXPROCS(0) == 1
	// Kage is taken only once WebGPU is known to be missing.
	if suitsWebGPU || suitsKage {
		if s.start(); s.Loading {
			s.Delay = 0
		}
		s.Called = s.Delay > 0
		if s.exact && s.Delay == 0 {
			s.Settle(true)
		}
	}
	wanted := s.forced || (s.Delay == 0 && ((s.Kind == WebGPU && suitsWebGPU) || (s.Kind == Kage && suitsKage)))
	if !wanted || s.gpu == nil || (s.Kind == WebGPU && shadedOnCPU(e)) || (len(s.refused) > 0 && s.refused[e]) {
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
		s.opening.cancel()
	}
	if s.gpu != nil {
		s.gpu.Close()
	}
	s.CloseGasKage()
	s.cpu.Close()
	s.gpu, s.opening, s.untried = nil, nil, false
}
