package conformance_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

func TestBirthsDoNotDependOnTheFrameRate(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	clocks := map[string]func() float64{"1 to 50 ms": func() float64 { return 0.001 + 0.049*random.Float64() }}
	for _, hz := range []float64{30, 60, 144, 1000} {
		clocks[fmt.Sprint(hz, " Hz")] = func() float64 { return 1 / hz }
	}
	onEachBackend(t, func(t *testing.T, s *stage) {
		for name, next := range clocks {
			fast, slow := s.add(0, 0, steady(90, 0.01)), s.add(0, 0, steady(0.5, 0.01))
			for left := 10.0; left > 0; {
				dt := min(next(), left)
				s.steps(1, dt)
				left -= dt
			}
			near(t, "90/s for 10 s at "+name, s.counts(fast).Emitted, 900, 1)
			near(t, "0.5/s for 10 s at "+name, s.counts(slow).Emitted, 5, 1)
			removeAll(s.System)
		}
	})
}

// v = 300 e^-2t, and x = 150 (1 - e^-2t).
func TestDragDoesNotDependOnTheFrameRate(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		layer := salvo(1, 2, 300)
		layer.Drag = 2
		e := s.add(0, 0, layer)
		s.run(1, hz)
		near(t, "speed", s.only(e).Velocity.X, 40.60, 0.05)
		near(t, "distance", s.only(e).Position.X, 129.70, 0.05)
	})
}

// y = 400 t²/2, whatever the step.
func TestGravityDoesNotDependOnTheFrameRate(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		layer := salvo(1, 2, 0)
		layer.Gravity.Y = 400
		e := s.add(0, 0, layer)
		s.run(1, hz)
		near(t, "fall", s.only(e).Position.Y, 200, 0.01)
	})
}

func TestTimeAtRateZeroIsNotBanked(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		dimmed, changed := s.add(0, 0, steady(100, 2)), s.add(0, 0, steady(0, 2))
		s.must(dimmed.SetIntensity(0))
		s.run(60, 15)
		s.must(dimmed.SetIntensity(1))
		s.must(changed.SetEffect(effectOf(steady(100, 2))))
		s.steps(1, tick)
		for _, e := range []emitters.Emitter{dimmed, changed} {
			near(t, "births in the first step", s.counts(e).Emitted, 1, 1)
		}
		s.steps(59, tick)
		for _, e := range []emitters.Emitter{dimmed, changed} {
			near(t, "births in the first second", s.counts(e).Live, 100, 1)
		}
	})
}

// 1200 px/s over 600 births a second is 2 px a birth.
func TestBirthsAreSpreadInPlaceAndInAge(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		gun := steady(600, 1)
		gun.Speed = particles.Fixed(1200)
		moving, firing := s.add(0, 0, steady(600, 1)), s.add(0, 0, gun)
		s.steps(1, 1/hz)
		moving.Clear()
		for i := 1.0; i <= hz/2; i++ {
			s.must(moving.SetPosition(1200*i/hz, 0))
			s.steps(1, 1/hz)
		}
		for _, e := range []emitters.Emitter{moving, firing} {
			live := s.read(e, 0)
			near(t, "alive", len(live), 310, 11)
			for i := 1; i < len(live) && !t.Failed(); i++ {
				near(t, "the gap", math.Abs(live[i].Position.X-live[i-1].Position.X), 2, 0.01)
				near(t, "the gap in age", live[i-1].Age-live[i].Age, 1.0/600, 1e-5)
			}
		}
	})
}

func TestPrewarmWaitsForTheWorldTransform(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		parent := s.group(s.Root(), 0, 0)
		e := s.addIn(parent, 0, 0, &particles.Effect{Prewarm: 5, Layers: []particles.Layer{steady(100, 2)}}, nil)
		s.must(parent.SetPosition(500, 300))
		s.steps(1, tick)
		live := s.read(e, 0)
		near(t, "alive", len(live), 200, 1)
		for i := 0; i < len(live) && !t.Failed(); i++ {
			near(t, "the distance from the parent", math.Hypot(live[i].Position.X-500, live[i].Position.Y-300), 0, 0.001)
			near(t, "age", live[i].Age, 2-float64(i)/100, 0.0101)
		}
	})
}

func TestALongPrewarmCostsOneLife(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := steady(100, 2)
		layer.Capacity = 256
		e := s.addIn(s.Root(), 0, 0, &particles.Effect{Prewarm: 3600, Layers: []particles.Layer{layer}}, nil)
		s.steps(1, tick)
		steps := probe.Instance(e).Backend().Stats().Submissions
		counts := s.counts(e)
		near(t, "alive", counts.Live, 200, 1)
		near(t, "lost", counts.Dropped+counts.Overwritten, 0, 0)
		near(t, "steps: one life at 30 a second, and the tick", steps, 2*30+1, 0)
	})
}

func TestPrewarmLeavesAloneWhatTheGameAsksFor(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		child := particles.Layer{Parent: &particles.Parent{Layer: "parent"}}
		parent := steady(7.3, 1)
		parent.Name = "parent"
		e := s.addIn(s.Root(), 0, 0, &particles.Effect{Prewarm: 2, Layers: []particles.Layer{child, parent}}, nil)
		s.must(e.Pool(1).Emit(particles.Particle{Position: particles.Vec3{X: 7}, Life: 0.5}))
		s.must(e.Burst(3))
		s.steps(1, tick)
		young := 0
		for _, p := range s.read(e, 1) {
			if math.Abs(p.Age-tick) < 1e-6 {
				young++
			}
		}
		near(t, "particles born at the start of the update", young, 4, 0)

		before := s.Stats().Emitted
		e.Restart()
		s.steps(1, tick)
		near(t, "births on a restart among live particles", s.Stats().Emitted-before, 0, 0)
	})
}

func TestMotionStaysSmoothAfterDays(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, start := range []float64{0, 3600, 86400, 30 * 86400} {
			layer := steady(90, 1)
			layer.Speed = particles.Fixed(100)
			e := s.add(0, 0, layer)
			s.steps(1, tick)
			in := probe.Instance(e)
			in.Clock, probe.Inspect(s.System).Engine.World.Clock = start, start
			before, born := s.read(e, 0)[0], s.counts(e).Emitted
			s.steps(1, tick)
			near(t, "a step's way", s.read(e, 0)[0].Position.X-before.Position.X, 1.667, 0.01)
			s.run(10-tick, 15)
			near(t, "births in 10 s", s.counts(e).Emitted-born, 901, 1)
			e.Remove()
		}
	})
}

// A gust changes by at most 3 × Gust × Velocity a renewal, which is 2.5 px/s
// a tick here, and as much across the 512 px of a gust, which is 2 px/s more.
func TestGustsDoNotJumpWhenTheClockWraps(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.must(s.SetWind(particles.Wind{Velocity: particles.Vec2{X: 100}, Gust: 1}))
		for _, wrap := range []float64{1 << 24, 1 << 31, 1 << 32} {
			layer := salvo(1, 2, 0)
			layer.Wind = 1000 // so that its velocity is the air's
			e := s.add(0, 0, layer)
			probe.Inspect(s.System).Engine.World.GustTime = wrap - 0.1
			s.steps(2, tick)
			first := s.only(e).Velocity.X
			before := first
			for range 24 {
				s.steps(1, tick)
				now := s.only(e).Velocity.X
				near(t, "a tick's change of wind", now-before, 0, 4.5)
				before = now
			}
			if before == first {
				t.Errorf("the wind stands still near %g", wrap)
			}
			e.Remove()
		}
	})
}

func TestOrderSurvivesTheBirthCounterWrapping(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, wrap := range []uint32{1 << 24, 1 << 31, 0} {
			e := s.add(0, 0, particles.Layer{Capacity: 4, Life: particles.Fixed(1), Sprite: whiteSquare, Size: particles.Fixed(8)})
			probe.Instance(e).Expose(0).Birth = wrap - 3
			for i := range 6 {
				s.must(e.Pool(0).Emit(particles.Particle{Position: particles.Vec3{X: 4, Y: 4}, Tint: particles.Hex(uint32(40*i), 1)}))
				s.steps(1, tick)
				near(t, "blue of the top particle", int(s.picture(8, 8, nil).RGBAAt(4, 4).B), 40*i, 1)
			}
			for i, p := range s.read(e, 0) {
				near(t, "birth number", int64(p.Birth), int64(wrap-1+uint32(i)), 0)
			}
			e.Remove()
		}
	})
}

func TestNothingCreepsAtTimeScaleZero(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.must(s.SetWind(particles.Wind{Velocity: particles.Vec2{X: 30}, Gust: 1, GustFrequency: 3}))
		s.must(s.SetGround(-1))
		sheet := testutil.Blank(16, 8, particles.Hex(0xff0000, 1))
		copy(sheet.Pix, whiteSquare.Pix)
		e := s.add(24, 24, particles.Layer{
			Rate: 100, Gravity: particles.Vec3{Y: 40, Z: -50}, Wind: 1, Turbulence: particles.Turbulence{Strength: 50, Scale: 10},
			Sprite: sheet, Flipbook: particles.Flipbook{Columns: 2, FPS: 7}, Size: particles.Fixed(6),
			Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 1, Report: true},
		})
		finishing := s.add(0, 0, salvo(1, 0.6, 0))
		finishing.OnFinished(func(emitters.Emitter) { t.Error("an emitter finished while time stood still") })
		s.run(0.5, 60)
		freezes := map[string]func(frozen bool){
			"the root's time scale": func(frozen bool) { s.must(s.Root().SetTimeScale(map[bool]float64{false: 1}[frozen])) },
			"pausing":               func(frozen bool) { e.SetPaused(frozen); finishing.SetPaused(frozen) },
		}
		for name, freeze := range freezes {
			freeze(true)
			s.steps(1, tick) // takes the last tick's hits
			state, pixels, counts := s.read(e, 0), s.picture(64, 64, nil), s.counts(e)
			for range 600 {
				s.steps(1, tick)
				if len(s.Hits()) > 0 || s.Moving() {
					t.Fatalf("%s: there are %d hits, and Moving is %v", name, len(s.Hits()), s.Moving())
				}
			}
			if len(state) != 50 || !reflect.DeepEqual(s.read(e, 0), state) || s.counts(e) != counts {
				t.Errorf("%s: the %d particles changed", name, len(state))
			}
			samePixels(t, name, s.picture(64, 64, &emitters.DrawOptions{Lag: 0.5}), pixels)
			freeze(false)
		}
	})
}

func TestALongUpdateIsClampedAndNotBanked(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		e := s.add(0, 0, steady(100, 2))
		s.run(3, 30)
		s.steps(1, 60)
		near(t, "births after 3 s and 1/15 s", s.counts(e).Emitted, 306, 0)
		near(t, "alive", s.counts(e).Live, 200, 1)
		s.run(1, 30)
		near(t, "births a second later", s.counts(e).Emitted, 406, 0)
	})
}

func TestUpdateFollowsTheEnginesTickRate(t *testing.T) {
	defer ebiten.SetTPS(ebiten.TPS())
	onEachBackend(t, func(t *testing.T, s *stage) {
		for tps, want := range map[int]int{ebiten.SyncWithFPS: 120, 120: 60, 30: 240} {
			ebiten.SetTPS(tps)
			e := s.add(0, 0, steady(60, 5))
			for range 120 {
				s.must(s.Update())
			}
			near(t, fmt.Sprint("births in 120 updates at a TPS of ", tps), s.counts(e).Live, want, 1)
			e.Remove()
		}
	})
}

// Scales multiply down the tree. At 12, a tick is 0.2 s: three steps of the longest kind.
func TestFastTimeIsSplitIntoSteps(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		parent := s.group(s.Root(), 0, 0)
		trail := s.addIn(parent, 0, 0, effectOf(steady(100, 5)), nil)
		s.must(parent.SetTimeScale(3))
		s.must(trail.SetTimeScale(4))
		s.steps(1, tick)
		trail.Clear()
		s.must(trail.SetPosition(60, 0))
		s.steps(1, tick)
		live := s.read(trail, 0)
		near(t, "births in a tick", len(live), 20, 0)
		for i, p := range live {
			near(t, "x", p.Position.X, 3*float64(i+1), 0.01)
			near(t, "age", p.Age, 0.19-0.01*float64(i), 1e-5)
		}

		trail.Stop()
		trail.Clear()
		s.must(trail.SetPosition(120, 0))
		s.must(trail.Burst(1))
		s.steps(1, tick)
		near(t, "x of a burst after a move", s.only(trail).Position.X, 120, 0.001)
	})
}

func TestDelayDurationAndLooping(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		life := particles.Fixed(9)
		once := s.add(0, 0, particles.Layer{Life: life, Rate: 100, Delay: 0.25, Duration: 0.5})
		looped := s.add(0, 0, particles.Layer{Life: life, Bursts: []particles.Burst{{Count: 3}, {Time: 0.2, Count: 4}}, Duration: 0.4, Loop: true})
		ramped := s.add(0, 0, particles.Layer{Life: life, Rate: 100, Duration: 1, RateOverTime: particles.Ramp(0, 2)})
		s.run(0.5, hz)
		near(t, "a delayed rate", s.counts(once).Live, 25, 0)
		near(t, "a rising rate, whose births go as 100 t²", s.counts(ramped).Live, 25, 0)
		s.run(1, hz)
		near(t, "a rate with an end", s.counts(once).Live, 50, 0)
		near(t, "the age of its first birth", s.read(once, 0)[0].Age, 1.5-0.26, 1e-4)
		near(t, "four loops", s.counts(looped).Live, 28, 0)
		near(t, "the age of the last burst", s.read(looped, 0)[27].Age, 0.1, 1e-4)
		near(t, "all of the rising rate", s.counts(ramped).Live, 100, 0)
	})
}
