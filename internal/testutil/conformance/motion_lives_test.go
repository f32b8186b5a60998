package conformance_test

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

func TestMaxLiveFillsAtTheFullRateAndThenWaits(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		e := s.add(0, 0, particles.Layer{Rate: 200, MaxLive: 30, Life: particles.Fixed(1)})
		s.run(0.1, 20)
		near(t, "the live at 0.1 s", len(s.read(e, 0)), 20, 0)
		s.must(e.Burst(100))
		s.run(0.8, 20)
		near(t, "the births by 0.9 s", s.counts(e).Emitted, 30, 0)
		s.run(0.4, 20)
		near(t, "the births by 1.3 s", s.counts(e).Emitted, 60, 0)
		near(t, "the live at 1.3 s", len(s.read(e, 0)), 30, 0)
		near(t, "the overwritten", s.counts(e).Overwritten, 0, 0)
	})
}

// The host counts the live without looking at them, so it must draw the same lives
// as every backend does.
func TestLimitsHoldWhateverLivesAreDrawn(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		l := particles.Layer{Name: "parent", Life: particles.Between(0.3, 0.9), StartAge: particles.Between(0, 0.1), Duration: 0.5, Loop: true, LifeOverTime: particles.Ramp(1, 0.6)}
		most, least := l, l
		most.Rate, most.MaxLive, least.MinLive = 5000, 50, 50
		child := particles.Layer{Parent: &particles.Parent{Layer: "parent"}, Life: particles.Fixed(0.3)}
		capped, topped := s.add(0, 0, most, child), s.add(0, 0, least, child)
		for range 24 {
			s.steps(1, 0.05)
			// Each errs to its own side for a death within a millisecond of the step's end.
			near(t, "the live under MaxLive", len(s.read(capped, 0)), 49, 1)
			near(t, "the live over MinLive", len(s.read(topped, 0)), 51, 1)
		}
	})
}

func TestMinLiveTopsUpOnlyWhileTheLayerEmits(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		e := s.add(0, 0, particles.Layer{MinLive: 8, MaxLive: 8, Life: particles.Fixed(0.2), Delay: 0.1, Duration: 0.5})
		s.must(e.SetIntensity(0.5))
		for step, want := range []int{0, 0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 0, 0} { // born at 0.125, 0.325 and 0.525 s
			s.steps(1, 0.05)
			near(t, fmt.Sprint("the live after step ", step), len(s.read(e, 0)), want, 0)
		}
	})
}

func TestALimitedLayerResumesExactly(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		e := s.add(0, 0, particles.Layer{Rate: 300, MinLive: 10, MaxLive: 20, Life: particles.Between(-0.1, 0.5), Speed: particles.Fixed(9), Shape: particles.Shape{Kind: particles.ShapeLine, Width: 70, Divisions: 7}})
		e.SetName("limited")
		s.run(0.4, 20)
		scene, err := s.Save()
		s.must(err)
		var file bytes.Buffer
		s.must(snapshot.Write(&file, scene))
		state, err := snapshot.Read(&file)
		s.must(err)
		loaded := newStage(t, emitters.Options{Backend: s.backend})
		s.must(loaded.Load(state))
		s.run(0.4, 20)
		loaded.run(0.4, 20)
		twin, _ := loaded.Emitter("limited")
		if got, want := loaded.read(twin, 0), s.read(e, 0); len(want) < 10 || !reflect.DeepEqual(got, want) {
			t.Errorf("the loaded scene has\n%v, want\n%v", got, want)
		}
	})
}

func TestLifeOverTimeGoesByTheMomentOfBirth(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		e := s.add(0, 0, particles.Layer{
			Bursts: []particles.Burst{{Count: 1}, {Time: 0.1, Count: 1}}, Duration: 0.21, Loop: true,
			Life: particles.Fixed(4), LifeOverTime: particles.Ramp(1, 0.16),
		})
		s.run(0.35, 20)
		live := s.read(e, 0)
		near(t, "the live", len(live), 4, 0)
		for i, p := range live {
			near(t, fmt.Sprint("life ", i), p.Life, []float64{4, 2.4}[i%2], 1e-4)
		}
	})
}

func TestAParticleBornWithAnAgeHasAlreadyMoved(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		e := s.add(0, 0, particles.Layer{Bursts: burstOf(1), Life: particles.Fixed(1), StartAge: particles.Fixed(0.75), Speed: particles.Fixed(100), Gravity: particles.Vec3{Y: 50}})
		s.steps(1, 0.05)
		p := s.onlyIn(e, 0)
		near(t, "the age", p.Age, 0.8, 1e-6)
		s.nearXY("the position", p.Position, 80, 16, 0.001)
		s.steps(5, 0.05)
		near(t, "the live after 0.3 s", len(s.read(e, 0)), 0, 0)
	})
}

func TestScatterIsAddedToAnyShape(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		// An upright line of 40, which the scatter does not turn with.
		e := s.add(0, 0, particles.Layer{Bursts: burstOf(4000), Life: particles.Fixed(1), Shape: particles.Shape{
			Kind: particles.ShapeLine, Width: 40, Rotation: math.Pi / 2, Scatter: particles.Vec2{X: 30, Y: 15},
		}})
		s.steps(1, tick)
		var xx, yy, widest float64
		for _, p := range s.read(e, 0) {
			xx, yy, widest = xx+p.Position.X*p.Position.X/4000, yy+p.Position.Y*p.Position.Y/4000, max(widest, math.Abs(p.Position.X))
		}
		near(t, "the variance in x", xx, 30*30/3, 15)
		near(t, "the variance in y", yy, (20*20+15*15)/3.0, 15)
		near(t, "the farthest in x", widest, 30, 0.1)
	})
}

func TestDivisionsSpaceBirthsEvenly(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		star := particles.Layer{Life: particles.Fixed(1), Speed: particles.Fixed(100), Shape: particles.Shape{Kind: particles.ShapeRing, Outward: true, Divisions: 4}}
		burst, child := star, star
		burst.Bursts, child.Parent = burstOf(4), &particles.Parent{Layer: "shell", Count: 4}
		e := s.add(0, 0, burst, child, particles.Layer{Name: "shell", Bursts: burstOf(1), Life: particles.Fixed(0.01)},
			particles.Layer{Bursts: burstOf(4), Life: particles.Fixed(1), Shape: particles.Shape{Kind: particles.ShapeLine, Width: 80, Divisions: 4}})
		s.steps(1, 0.05)
		const v = 100 / math.Sqrt2
		for i, want := range [][2]float64{{-v, -v}, {v, -v}, {v, v}, {-v, v}} {
			s.nearXY(fmt.Sprint("the velocity of birth ", i), s.read(e, 0)[i].Velocity, want[0], want[1], 0.01)
			s.nearXY(fmt.Sprint("the velocity of child ", i), s.read(e, 1)[i].Velocity, want[0], want[1], 0.01)
			s.nearXY(fmt.Sprint("place ", i, " on the line"), s.read(e, 3)[i].Position, -30+20*float64(i), 0, 0.01)
		}
	})
}

func TestClampSizeShrinksUntilDeath(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for clamped, side := range map[bool]int{false: 8, true: 12} { // half-way from 24 to -8, or to 0
			l := blocks(24)
			l.Bursts, l.Life, l.SizeTo, l.ClampSize = burstOf(1), particles.Fixed(0.2), &particles.Tween{To: particles.Fixed(-8)}, clamped
			e := s.add(16, 16, l)
			s.run(0.1, 20)
			sum := 0
			for i, pixels := 3, s.picture(32, 32, nil).Pix; i < len(pixels); i += 4 {
				sum += int(pixels[i])
			}
			near(t, fmt.Sprint("the area, clamped: ", clamped), sum/255, side*side, 2)
			e.Remove()
		}
	})
}

// A jitter this large takes nearly every channel to 0 or to 1. Half-way to black,
// that is 0 or a half.
func TestClampJitterStopsAChannelAtBirth(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		l := blocks(4)
		l.Bursts, l.Life, l.Shape = burstOf(16), particles.Fixed(0.2), particles.Shape{Kind: particles.ShapeLine, Width: 128, Divisions: 16}
		l.Color, l.StartJitter, l.ClampJitter = particles.Fade(particles.Hex(0x330000, 1), particles.Hex(0, 1)), particles.Color{R: 1000}, true
		s.add(64, 4, l)
		s.run(0.1, 20)
		picture, bright := s.picture(128, 8, nil), 0
		for i := range 16 {
			if red := int(picture.RGBAAt(8*i+4, 4).R); red > 1 {
				near(t, "a red that is not 0", red, 128, 2)
				bright++
			}
		}
		near(t, "the bright particles", bright, 8, 6)
	})
}

func TestCountingTheLiveAllocatesNothing(t *testing.T) {
	s := newStage(t, emitters.Options{Backend: emitters.BackendCPU})
	s.add(0, 0, particles.Layer{Rate: 900, MinLive: 20, MaxLive: 100, Life: particles.Between(-0.2, 0.6)})
	s.run(2, 60)
	near(t, "the allocations in 10 s", anyonesAllocations(1, func() {
		for range 600 {
			_ = s.Advance(tick) // the steps before have shown that it cannot fail
		}
	}), 0, 0)
}
