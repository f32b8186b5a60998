package conformance_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// varied adds an emitter at the origin, with a seed that is always the same.
func (s *stage) varied(effect *particles.Effect, variation particles.Variation) emitters.Emitter {
	s.t.Helper()
	e := s.addIn(s.Root(), 0, 0, effect, &emitters.EmitterOptions{Seed: 7})
	s.must(e.SetVariation(variation))
	return e
}

func TestAVariationMultipliesCountSpeedAndLife(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		shot := salvo(10, 0.2, 100)
		shot.Name, shot.ZSpeed, shot.StartAge = "shot", particles.Fixed(10), particles.Fixed(0.05)
		child := particles.Layer{Parent: &particles.Parent{Layer: "shot", Count: 2}, Life: particles.Fixed(0.25), Speed: particles.Fixed(40)}
		e := s.varied(effectOf(shot, child, salvo(1, 1, 0), steady(100, 1)), particles.Variation{Count: 0.3, Speed: 3, Life: 2})
		s.run(0.2, 60)
		shots := s.read(e, 0)
		near(t, "the shots", len(shots), 3, 0)
		near(t, "a burst of one", len(s.read(e, 2)), 1, 0)
		near(t, "the rate's births", len(s.read(e, 3)), 6, 0)
		for _, p := range shots {
			near(t, "life", p.Life, 0.4, 1e-6)
			near(t, "x, after 0.2 s and an age of 0.1", p.Position.X, 90, 0.01)
			near(t, "z", p.Position.Z, 9, 0.01)
		}
		// The shots die at 0.3 s, and their children at 0.8.
		s.run(0.55, 60)
		children := s.read(e, 1)
		near(t, "the children", len(children), 6, 0)
		for _, p := range children {
			near(t, "a child's x", p.Position.X, 120+120*0.45, 0.02)
		}
	})
}

func TestAVariationSizesSpritesAndMovesNothing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		l := salvo(1, 1, 1200)
		l.Sprite, l.Size, l.Shape.Offset.Y = whiteSquare, particles.Fixed(4), 20
		s.varied(effectOf(l), particles.Variation{Size: 3})
		s.steps(1, tick)
		if _, box := lit(s.picture(64, 64, nil)); box.Min.X != 14 || box.Max.X != 26 || box.Min.Y != 14 || box.Max.Y != 26 {
			t.Errorf("the sprite covers %v, want 12 pixels round (20, 20)", box)
		}
	})
}

func TestAScaledEffectFollowsTheSameArcs(t *testing.T) {
	stirred := particles.Layer{
		Name: "stirred", Bursts: burstOf(20), Life: particles.Fixed(0.4), Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 30},
		Speed: particles.Between(100, 400), Direction: particles.Between(0, 6), ZSpeed: particles.Fixed(50), MaxSpeed: 300,
		Gravity: particles.Vec3{Y: 300, Z: -90}, Radial: particles.Fixed(200), Tangential: particles.Fixed(100), Orbit: particles.Fixed(1),
		Drift: particles.Drift{X: particles.Between(-50, 50)}, Turbulence: particles.Turbulence{Strength: 120, Scale: 60},
	}
	child := particles.Layer{Parent: &particles.Parent{Layer: "stirred"}, Life: particles.Fixed(1), Speed: particles.Fixed(80), Gravity: particles.Vec3{Y: 300}}
	local := salvo(3, 1, 100)
	local.Space, local.Gravity.Y = particles.SpaceLocal, 200
	onEachBackend(t, func(t *testing.T, s *stage) {
		for name, effect := range map[string]*particles.Effect{"sparks": presets.Sparks(), "every force": effectOf(stirred, child, local)} {
			whole, quarter := s.varied(effect, particles.Variation{}), s.varied(effect, particles.Variation{Scale: 0.25})
			s.run(0.6, 60)
			compared := 0
			for layer := range effect.Layers {
				want, got := s.read(whole, layer), s.read(quarter, layer)
				near(t, name+": the count", len(got), len(want), 0)
				for i := 0; i < len(want) && !t.Failed(); i, compared = i+1, compared+1 {
					what := fmt.Sprintf("%s: particle %d of layer %d", name, i, layer)
					s.nearXY(what, got[i].Position, want[i].Position.X/4, want[i].Position.Y/4, 0.01)
					near(t, what+": z", got[i].Position.Z, want[i].Position.Z/4, 0.01)
					near(t, what+": scale", got[i].Scale, 0.25, 1e-3)
				}
			}
			if compared < 23 {
				t.Errorf("%s has only %d particles", name, compared)
			}
		}
	})
}

func TestALongerLifeKeepsATrailWhole(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		head := salvo(1, 1, 100)
		head.Name = "head"
		trail := particles.Layer{Parent: &particles.Parent{Layer: "head", On: particles.TriggerTrail}, Rate: 40, Life: particles.Fixed(0.25)}
		e := s.varied(effectOf(head, trail), particles.Variation{Life: 4})
		s.run(1.55, 60)
		// One is born every 0.1 s and lives for 1 s, so they are from 0.6 s to 1.5 s.
		left := math.Inf(1)
		live := s.read(e, 1)
		for _, p := range live {
			left = min(left, p.Position.X)
		}
		near(t, "the trail's particles", len(live), 10, 0)
		near(t, "its end", left, 60, 0.01)
	})
}
