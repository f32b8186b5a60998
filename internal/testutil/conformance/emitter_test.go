package conformance_test

import (
	"errors"
	"image"
	"math"
	"reflect"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

func TestJumpsLeaveNoStrays(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := steady(600, 0.1)
		layer.Duration, layer.InheritVelocity = 0.1, 1
		e := s.add(0, 0, layer)
		s.must(e.SetPosition(-1000, 0))
		s.steps(2, tick)
		s.allAt("a first play", e, -1000, 0)

		s.run(0.25, 60)
		s.must(e.SetPosition(1000, 0))
		e.Restart()
		s.steps(2, tick)
		s.allAt("a replay", e, 1000, 0)

		e.Clear()
		s.must(e.Teleport(0, 500))
		s.steps(1, tick)
		s.allAt("a teleport", e, 0, 500)

		e.Clear()
		e.Detach()
		s.must(s.group(s.Root(), 300, 0).Add(e))
		s.steps(1, tick)
		s.allAt("a change of parent", e, 300, 500)
	})
}

// Half a birth a pixel over 100 px is 50 births, 2 px apart, which take half of 600 px/s.
func TestEmissionByDistanceAndInheritedVelocity(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		e := s.add(0, 0, particles.Layer{RatePerPixel: 0.5, Life: particles.Fixed(1), InheritVelocity: 0.5})
		s.steps(3, 1/hz)
		near(t, "births at rest", s.counts(e).Emitted, 0, 0)
		for i := 1.0; i <= hz/6; i++ {
			s.must(e.SetPosition(600*i/hz, 0))
			s.steps(1, 1/hz)
		}
		live := s.read(e, 0)
		near(t, "births", len(live), 50, 0)
		for i, p := range live {
			near(t, "velocity", p.Velocity.X, 300, 0.01)
			near(t, "place of birth", p.Position.X-300*p.Age, 2*float64(i+1), 0.01)
		}
	})
}

func TestRetriggeringAddsToLiveParticles(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		restarted := s.add(0, 0, salvo(50, 2, 0))
		burst := s.addIn(s.Root(), 0, 0, effectOf(salvo(50, 2, 0)), &emitters.EmitterOptions{Stopped: true})
		s.must(burst.Burst(50))
		s.run(0.5, 20)
		restarted.Restart()
		s.must(burst.Burst(50))
		for _, moment := range []struct {
			after float64
			alive int
		}{{0.5, 100}, {1.25, 50}, {0.35, 0}} {
			s.run(moment.after, 20)
			near(t, "alive after a restart", s.counts(restarted).Live, moment.alive, 0)
			near(t, "alive after a burst", s.counts(burst).Live, moment.alive, 0)
		}
		s.must(errors.Join(burst.Burst(50), burst.Burst(50)))
		s.steps(1, tick)
		near(t, "alive after two bursts in a tick", s.counts(burst).Live, 100, 0)
	})
}

func TestStopLetsParticlesFinishAndClearDoesNot(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		stopped, cleared := s.play(0, 0, steady(60, 1)), s.add(0, 0, steady(60, 1))
		s.run(0.5, 30)
		stopped.Stop()
		cleared.Clear()
		near(t, "alive at once after Clear", s.counts(cleared).Live, 0, 0)
		s.run(0.4, 30)
		near(t, "alive after Stop", s.counts(stopped).Live, 30, 0)
		near(t, "alive after Clear", s.counts(cleared).Live, 24, 0)
		s.steps(17, 1.0/30)
		if stopped.Finished() {
			t.Error("it finished before its last particle died")
		}
		s.steps(2, 1.0/30)
		if stopped.Valid() || cleared.Finished() {
			t.Errorf("the stopped one-shot is there: %v; the cleared emitter has finished: %v", stopped.Valid(), cleared.Finished())
		}
	})
}

func TestAnUnseenOneShotPlaysOnTime(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := particles.Layer{Bursts: burstOf(100), Size: particles.Fixed(4)}
		options := &emitters.EmitterOptions{Seed: 2}
		there := lookingAt(5000-32, -32, 1)
		halfway := func(camera *emitters.DrawOptions) (emitters.Emitter, *image.RGBA) {
			e := s.addIn(s.Root(), 5000, 0, effectOf(layer), options)
			for range 10 {
				s.steps(1, 0.05)
				s.picture(64, 64, camera)
			}
			return e, s.picture(64, 64, there)
		}
		watched, want := halfway(there)
		watched.Remove()
		unseen, got := halfway(nil)
		if count, _ := lit(want); count < 200 {
			t.Fatalf("only %d pixels are lit", count)
		}
		samePixels(t, "on arriving half way", got, want)

		now, finished := 0.5, 0.0
		unseen.OnFinished(func(emitters.Emitter) { finished = now })
		for range 50 {
			now += 0.05
			s.steps(1, 0.05)
		}
		near(t, "the time of finishing", finished, 1.025, 0.0251)
		count, _ := lit(s.picture(64, 64, there))
		near(t, "pixels lit on arriving late", count, 0, 0)
	})
}

func TestChangingTheRateKeepsLiveParticles(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := particles.Layer{Capacity: 1000, Rate: 100, Life: particles.Fixed(2), Speed: particles.Between(10, 90), Direction: particles.Between(0, 6)}
		raised, changed := s.add(0, 0, layer), s.add(0, 0, layer)
		s.run(3, 15)
		before := [2][]particles.Particle{s.read(raised, 0), s.read(changed, 0)}
		layer.Rate = 200
		s.must(errors.Join(raised.SetIntensity(2), changed.SetEffect(effectOf(layer))))
		if !reflect.DeepEqual(before, [2][]particles.Particle{s.read(raised, 0), s.read(changed, 0)}) {
			t.Error("live particles changed")
		}
		s.run(1, 15)
		near(t, "alive half way", s.counts(changed).Live, 300, 1)
		s.run(1, 15)
		near(t, "alive at twice the intensity", s.counts(raised).Live, 400, 1)
		near(t, "alive at twice the rate", s.counts(changed).Live, 400, 1)
	})
}

func TestSetEffectMatchesLayersByName(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		smoke, sparks, gone := salvo(8, 5, 10), salvo(20, 5, 100), salvo(3, 5, 0)
		smoke.Name, sparks.Name, gone.Name = "smoke", "sparks", "gone"
		e := s.add(0, 0, smoke, sparks, gone)
		smokePool, gonePool := e.Pool(0), e.Pool(2)
		s.run(1, 15)

		if err := e.SetEffect(effectOf(particles.Layer{Rate: -1})); !errors.Is(err, particles.ErrInvalid) || len(e.Effect().Layers) != 3 {
			t.Errorf("a bad effect gave %v, and left %d layers", err, len(e.Effect().Layers))
		}
		sparks.Capacity, smoke.Gravity.Y = 5, 100
		s.must(e.SetEffect(effectOf(sparks, smoke)))
		if e.Pool(1) != smokePool || !errors.Is(gonePool.Emit(particles.Particle{}), particles.ErrReleased) {
			t.Error("the pools did not follow their layers")
		}
		s.run(1, 15)
		if got, want := s.counts(e), (particles.Counts{Live: 5, Emitted: 20, Overwritten: 15}); got != want {
			t.Errorf("the shrunken pool counts %+v, want %+v", got, want)
		}
		near(t, "the oldest spark kept", int(s.read(e, 0)[0].Birth), 15, 0)
		puff := s.read(e, 1)[7].Position
		near(t, "the smoke's x", puff.X, 20, 0.01)
		near(t, "the smoke's y, under a second of the new gravity", puff.Y, 50, 0.01)
		near(t, "all births", s.Stats().Emitted, 31, 0)
	})
}

func TestASubEmitterAddedToLiveParticlesPlaysToItsEnd(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		rockets := salvo(3, 1, 0)
		rockets.Name = "rockets"
		e := s.add(0, 0, rockets)
		s.run(0.5, 20)
		s.must(e.SetEffect(effectOf(rockets, particles.Layer{Parent: &particles.Parent{Layer: "rockets", Count: 2}, Life: particles.Fixed(1)})))
		s.run(1.4, 20)
		near(t, "children alive at 1.9 s", len(s.read(e, 1)), 6, 0)
	})
}

// A quarter turn takes (100, 0) to (0, 100), and the move adds (50, 0).
func TestOnlyLocalParticlesFollowTheEmitter(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for space, want := range map[particles.Space]particles.Vec2{particles.SpaceWorld: {X: 100}, particles.SpaceLocal: {X: 50, Y: 100}} {
			layer := salvo(1, 1, 0)
			layer.Space, layer.Shape.Offset.X, layer.Sprite, layer.Size = space, 100, whiteSquare, particles.Fixed(0.008)
			e := s.add(0, 0, layer)
			s.steps(1, tick)
			s.must(errors.Join(e.SetRotation(math.Pi/2), e.SetPosition(50, 0)))
			s.steps(1, tick)
			// At this zoom a pixel is 0.001 of the world's.
			x, y := centreOfLight(s.picture(32, 32, lookingAt(want.X-0.016, want.Y-0.016, 1000)))
			near(t, space.String()+" space: pixels from the expected place", math.Hypot(x-16, y-16), 0, 1)
			e.Remove()
		}
	})
}

// centreOfLight is the mean position of a picture's opacity, or NaN if it has none.
func centreOfLight(img *image.RGBA) (x, y float64) {
	total := 0.0
	for i := range len(img.Pix) / 4 {
		alpha := float64(img.Pix[4*i+3])
		x, y, total = x+alpha*(float64(i%img.Rect.Dx())+0.5), y+alpha*(float64(i/img.Rect.Dx())+0.5), total+alpha
	}
	return x / total, y / total
}

func correlation(a, b []float64) float64 {
	var sumA, sumB, sumAA, sumBB, sumAB float64
	for i := range a {
		sumA, sumB, sumAA, sumBB, sumAB = sumA+a[i], sumB+b[i], sumAA+a[i]*a[i], sumBB+b[i]*b[i], sumAB+a[i]*b[i]
	}
	n := float64(len(a))
	return (n*sumAB - sumA*sumB) / math.Sqrt((n*sumAA-sumA*sumA)*(n*sumBB-sumB*sumB))
}

// Between independent samples of 10,000, correlation has a deviation of 0.01.
func TestSeedsAndAttributesAreIndependent(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		effect := effectOf(particles.Layer{Bursts: burstOf(10000), Life: particles.Between(1, 2), Speed: particles.Between(10, 20), Direction: particles.Between(-3, 3)})
		draws := func(seed uint64) [][]float64 {
			e := s.addIn(s.Root(), 0, 0, effect, &emitters.EmitterOptions{Seed: seed})
			defer e.Remove()
			s.steps(1, tick)
			var angles, speeds, lives []float64
			for _, p := range s.read(e, 0) {
				v := p.Velocity
				angles, speeds, lives = append(angles, math.Atan2(v.Y, v.X)), append(speeds, math.Hypot(v.X, v.Y)), append(lives, p.Life)
			}
			near(t, "births", len(lives), 10000, 0)
			return [][]float64{angles, speeds, lives}
		}
		var samples [][]float64
		for _, seed := range []uint64{0, 0, 7, 8} {
			samples = append(samples, draws(seed)...)
		}
		for i, a := range samples {
			for _, b := range samples[:i] {
				near(t, "a correlation", correlation(a, b), 0, 0.05)
			}
		}
		if !reflect.DeepEqual(draws(7), samples[6:9]) {
			t.Error("a seed did not repeat")
		}
	})
}

func TestMovingSaysWhenToRedraw(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		expect := func(when string, want bool) {
			t.Helper()
			if s.Moving() != want {
				t.Errorf("%s, Moving is %v", when, !want)
			}
		}
		e := s.add(0, 0, particles.Layer{})
		s.steps(2, tick)
		expect("with an empty pool", false)
		s.must(e.Pool(0).Emit(particles.Particle{Life: 0.1}))
		expect("after emitting into an idle system", true)
		s.steps(6, tick)
		expect("as the particle dies", true)
		s.steps(8, tick)
		expect("after it has died", false)

		for name, end := range map[string]func(emitters.Emitter){"Clear": emitters.Emitter.Clear, "Remove": emitters.Emitter.Remove} {
			e := s.add(0, 0, salvo(1, 9, 0))
			s.steps(3, tick)
			end(e)
			s.steps(1, tick)
			expect("in the frame of "+name, true)
			s.steps(1, tick)
			expect("a frame after "+name, false)
		}
	})
}
