package backend

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hibana-go/hibana/internal/effect"
)

// fake is a backend that can only be chosen and closed.
type fake struct {
	Backend
	closed, tiled, blended bool
}

func (*fake) Name() string              { return "fake" }
func (f *fake) Close()                  { f.closed = true }
func (*fake) Budget() int               { return 250_000 }
func (*fake) Faults() []error           { return nil }
func (f *fake) Tiled() bool             { return f.tiled }
func (f *fake) SetTiled(tiled bool)     { f.tiled = tiled }
func (f *fake) Blended() bool           { return f.blended }
func (f *fake) SetBlended(blended bool) { f.blended = blended }

// machine has a WebGPU that takes some time to open, or to fail.
type machine struct {
	delay time.Duration
	err   error
	gpu   fake
	opens int
}

func (m *machine) selector(forced Kind) (*Selector, error) {
	plain := func(Config) (Backend, error) { return struct{ Backend }{&fake{}}, nil }
	return NewSelector(forced, Openers{CPU: plain, Kage: plain, WebGPU: func(Config) (Backend, error) {
		m.opens++
		time.Sleep(m.delay)
		return &m.gpu, m.err
	}}, Config{})
}

// onMachine runs a test on a simulated clock.
func onMachine(t *testing.T, m *machine, test func(t *testing.T, s *Selector)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		s, err := m.selector(0)
		if err != nil {
			t.Fatal(err)
		}
		test(t, s)
		s.Close()
		time.Sleep(m.delay)
		if synctest.Wait(); m.opens > 1 || (m.opens == 1 && m.err == nil && !m.gpu.closed) {
			t.Errorf("WebGPU was opened %d times, and closed is %v", m.opens, m.gpu.closed)
		}
	})
}

var light, heavy = &effect.Compiled{Load: 100}, &effect.Compiled{Load: 100_000}

func TestALightLoadOpensNothing(t *testing.T) {
	m := &machine{}
	onMachine(t, m, func(t *testing.T, s *Selector) {
		s.Settle(true)
		s.Observe(light.Load, 1)
		on := s.For(light)
		if synctest.Wait(); on != s.CPU() || m.opens != 0 || s.Kind != CPU || len(s.Notices) > 0 {
			t.Errorf("WebGPU was opened %d times: %s", m.opens, s.Reason)
		}
	})
}

func TestAHeavyLoadOpensWebGPUInTheBackground(t *testing.T) {
	onMachine(t, &machine{delay: time.Second}, func(t *testing.T, s *Selector) {
		start := time.Now()
		if s.Observe(heavy.Load, 0); s.For(light) != s.CPU() || time.Since(start) > 0 {
			t.Fatal("the tick waited for WebGPU")
		}
		time.Sleep(2 * time.Second)
		if s.Observe(heavy.Load, 0); s.For(light) != s.GPU() || s.Kind != WebGPU || s.Budget() != 250_000 {
			t.Errorf("the budget is %d: %s", s.Budget(), s.Reason)
		}
	})
}

func TestOnceSettledPoolsMoveAtOneTickHoweverLongOpeningTakes(t *testing.T) {
	const tick = time.Second / 4
	for _, opening := range []time.Duration{0, time.Second, 3 * time.Second, 5 * time.Second} {
		onMachine(t, &machine{delay: opening}, func(t *testing.T, s *Selector) {
			s.Settle(true)
			start, ticks := time.Now(), 0
			for on := s.CPU(); on == s.CPU() && ticks < 100; ticks++ {
				time.Sleep(tick)
				s.Observe(heavy.Load, tick.Seconds())
				on = s.For(light)
			}
			if waited := time.Since(start) - time.Duration(ticks)*tick; ticks != 16 || waited != max(opening-15*tick, 0) {
				t.Errorf("opening in %v, pools moved at tick %d, and waited %v", opening, ticks, waited)
			}
		})
	}
}

func TestResumingOpensWebGPUOnlyIfTheSavedGameHadCalledForIt(t *testing.T) {
	for delay, opens := range map[float64]int{openingSeconds: 0, 1: 1, 0: 1} {
		m := &machine{}
		onMachine(t, m, func(t *testing.T, s *Selector) {
			s.Settle(true)
			s.Resume(Balance{Called: delay == 1, Delay: delay})
			if synctest.Wait(); m.opens != opens || (s.For(heavy) == s.CPU()) != (delay > 0) {
				t.Errorf("with a delay of %v s, WebGPU was opened %d times: %s", delay, m.opens, s.Reason)
			}
		})
	}
}

func TestWhileLoadingAPoolWaitsForTheWebGPUThatItCallsFor(t *testing.T) {
	onMachine(t, &machine{delay: time.Second}, func(t *testing.T, s *Selector) {
		s.Settle(true)
		s.Loading = true
		saved := Rasterisers{Device: "fake", Blended: true}
		s.SetRasterisers(saved)
		if got, known := s.Rasterisers(); got != saved || !known {
			t.Errorf("before WebGPU opens, the rasterisers are %+v", got)
		}
		if on := s.For(heavy); on != s.GPU() || !on.(*fake).blended {
			t.Errorf("the pool is on %+v: %s", on, s.Reason)
		}
		s.SetRasterisers(Rasterisers{Device: "another", Tiled: true})
		if got, _ := s.Rasterisers(); got != saved {
			t.Errorf("after another device's choice, the rasterisers are %+v", got)
		}
	})
}

func TestNoCallWaitsWithoutALimit(t *testing.T) {
	onMachine(t, &machine{delay: time.Hour}, func(t *testing.T, s *Selector) {
		start := time.Now()
		s.Choose()
		s.Choose()
		on := s.For(heavy)
		if waited := time.Since(start); waited != automaticPatience || on != s.CPU() || len(s.Notices) != 1 || !errors.Is(s.Notices[0], ErrFellBack) {
			t.Errorf("the calls took %v, with the notices %v", waited, s.Notices)
		}
		time.Sleep(time.Hour)
		if s.Settle(false); s.Kind != WebGPU {
			t.Errorf("a late WebGPU was not taken: %s", s.Reason)
		}
	})
	synctest.Test(t, func(t *testing.T) {
		m, start := &machine{delay: time.Hour}, time.Now()
		if _, err := m.selector(WebGPU); !errors.Is(err, ErrUnavailable) || time.Since(start) != forcedPatience {
			t.Errorf("forcing WebGPU gave %v after %v", err, time.Since(start))
		}
		time.Sleep(time.Hour)
		if synctest.Wait(); !m.gpu.closed {
			t.Error("the late backend was left open")
		}
	})
}

func TestClosingWhileWebGPUOpensClosesItLater(t *testing.T) {
	onMachine(t, &machine{delay: time.Second}, func(_ *testing.T, s *Selector) { s.Observe(heavy.Load, 0) })
}

func TestTheReasonSaysWhereParticlesRun(t *testing.T) {
	for cause, isFault := range map[error]bool{fmt.Errorf("%w: built without cgo", ErrNoWebGPU): false, ErrShader: true} {
		onMachine(t, &machine{err: cause}, func(t *testing.T, s *Selector) {
			s.Choose()
			if s.Kind != Kage || s.Budget() != CPUBudget || !strings.HasPrefix(s.Reason, "particles run on the CPU") || strings.Contains(s.Reason, "fault") != isFault {
				t.Errorf("the kind is %d and the budget %d: %s", s.Kind, s.Budget(), s.Reason)
			}
			if len(s.Notices) != 1 || s.Notices[0].Error() != s.Reason || !errors.Is(s.Notices[0], ErrFellBack) || !errors.Is(s.Notices[0], cause) {
				t.Errorf("the notices are %v", s.Notices)
			}
		})
	}
}
