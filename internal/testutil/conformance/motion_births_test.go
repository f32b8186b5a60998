package conformance_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

func TestAnIdleEmitterKnowsHowItIsMoving(t *testing.T) {
	stopped := &emitters.EmitterOptions{Stopped: true}
	layer := particles.Layer{Life: particles.Fixed(0.1), InheritVelocity: 1, Bursts: burstOf(1)}
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, c := range []struct {
			name             string
			options          *emitters.EmitterOptions
			ticks, timeScale int
			wake             func(emitters.Emitter)
			want             float64
		}{
			{"a first burst", stopped, 10, 1, func(e emitters.Emitter) { s.must(e.Burst(1)) }, 300},
			{"a burst in the second tick", stopped, 1, 1, func(e emitters.Emitter) { s.must(e.Burst(1)) }, 300},
			{"a burst after finishing", nil, 20, 1, func(e emitters.Emitter) { s.must(e.Burst(1)) }, 300},
			{"a burst in fast time", stopped, 10, 5, func(e emitters.Emitter) { s.must(e.Burst(1)) }, 60},
			{"a restart", stopped, 10, 1, emitters.Emitter.Restart, 300},
			{"a burst after a teleport", stopped, 10, 1, func(e emitters.Emitter) { s.must(e.Teleport(1, 0)); s.must(e.Burst(1)) }, 0},
			{"a burst somewhere else", stopped, 10, 1, func(e emitters.Emitter) { s.must(e.SetPosition(200, 0)); s.must(e.Burst(1)) }, 0},
			{"a restart somewhere else", stopped, 10, 1, func(e emitters.Emitter) { s.must(e.SetPosition(10, 0)); e.Restart() }, 0},
		} {
			ship := s.group(s.Root(), 0, 0)
			e := s.addIn(ship, 0, 0, effectOf(layer), c.options)
			s.must(e.SetTimeScale(float64(c.timeScale)))
			for i := range c.ticks + 1 {
				if s.must(ship.SetPosition(5*float64(i), 0)); i == c.ticks {
					c.wake(e)
				}
				s.steps(1, tick)
			}
			born := s.only(e)
			s.nearXY("the velocity after "+c.name, born.Velocity, c.want, 0, 0.01)
			if !holds(e.Bounds(), born.Position.X+8, 0) {
				t.Errorf("after %s, %v is outside the bounds %v", c.name, born.Position, e.Bounds())
			}
			ship.Remove()
		}
	})
}

func TestScaledBurstsAddUp(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		listed := make([]particles.Burst, 100)
		for i := range listed {
			listed[i] = particles.Burst{Time: float64(i) / 100, Count: 1}
		}
		for _, intensity := range []float64{0.4, 0.5, 1.3} {
			all := map[string]emitters.Emitter{
				"listed":    s.add(0, 0, particles.Layer{Bursts: listed}),
				"looped":    s.add(0, 0, particles.Layer{Bursts: burstOf(1), Duration: 0.01, Loop: true}),
				"restarted": s.add(0, 0, particles.Layer{Bursts: burstOf(1)}),
				"of a rate": s.add(0, 0, particles.Layer{Rate: 100, Duration: 0.01}),
			}
			for _, e := range all {
				s.must(e.SetIntensity(intensity))
			}
			for range 100 {
				all["restarted"].Restart()
				all["of a rate"].Restart()
				s.steps(1, 0.01)
			}
			for name, e := range all {
				near(t, fmt.Sprint("births ", name, " at intensity ", intensity), s.counts(e).Emitted, int64(math.Round(100*intensity)), 0)
				e.Remove()
			}
		}
	})
}

// The emitter goes right at 2 px a tick, and has no births from x = 40 to 100.
func TestARibbonHasAGapWhereItsBirthsWereOff(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		ribbon := blocks(4)
		ribbon.Ribbon, ribbon.Life = true, particles.Fixed(5)
		byTime, byDistance, byBursts, byCurve, unbroken := ribbon, ribbon, ribbon, ribbon, ribbon
		byTime.Rate, byDistance.RatePerPixel, unbroken.Rate = 60, 0.5, 10
		byBursts.Bursts, byBursts.Duration, byBursts.Loop = burstOf(1), 2*tick, true
		byCurve.Rate, byCurve.Duration = 60, 70*tick
		byCurve.RateOverTime = particles.Curve{{At: 19.9 / 70, Value: 1}, {At: 20.0 / 70}, {At: 50.0 / 70}, {At: 50.1 / 70, Value: 1}}
		unbroken.Shape.Offset.Y = 8
		all := []emitters.Emitter{s.add(0, 0, byTime), s.add(0, 0, byDistance), s.add(0, 0, byBursts), s.add(0, 0, byCurve, unbroken)}
		for step := range 70 {
			for i, e := range all {
				s.must(e.SetPosition(2*float64(step+1), 4+8*float64(i)))
				if i < 3 && (step == 20 || step == 50) {
					s.must(e.SetIntensity(float64(step / 50)))
				}
			}
			s.steps(1, tick)
		}
		picture := s.picture(140, 40, nil)
		for i, name := range []string{"by time", "by distance", "by bursts", "by a curve", "beside that"} {
			for x, want := range map[int]bool{24: true, 70: i == 4, 120: true} {
				if got := picture.RGBAAt(x, 4+8*i).A > 128; got != want {
					t.Errorf("the ribbon %s is drawn at x = %d: %v, want %v", name, x, got, want)
				}
			}
		}
	})
}

// A float32 age, summed step by step, falls short of these lives by a little.
func TestNothingIsAliveWhenAnEmitterFinishes(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		finished, now := 0, 0
		for _, life := range []float64{0.1, 0.5, 1, 1.5, 2} {
			parent := particles.Layer{Name: "parent", Bursts: burstOf(1), Life: particles.Fixed(life / 2)}
			child := particles.Layer{Parent: &particles.Parent{Layer: "parent"}, Life: particles.Fixed(life / 2)}
			for _, layers := range [][]particles.Layer{{{Bursts: burstOf(1), Life: particles.Fixed(life)}}, {parent, child}} {
				s.add(0, 0, layers...).OnFinished(func(e emitters.Emitter) {
					finished++
					near(t, fmt.Sprint("the tick that ends a life of ", life), now, int(math.Round(60*life)), 0)
					near(t, fmt.Sprint("alive at the end of a life of ", life), len(s.read(e, len(layers)-1)), 0, 0)
				})
			}
		}
		for now = 1; now <= 122; now++ {
			s.steps(1, tick)
		}
		near(t, "emitters that have finished", finished, 10, 0)
	})
}
