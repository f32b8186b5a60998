package conformance_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/hibana-go/hibana/particles"
)

func TestAttractorsPullRepelAndSwirlTheirOwnGroup(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		centre := particles.Vec2{X: 300, Y: 400}
		s.must(s.SetAttractors(
			particles.Attractor{Position: centre, Strength: 400},
			particles.Attractor{Position: centre, Strength: -400, Group: 1},
			particles.Attractor{Position: particles.Vec2{X: 1e6}, Swirl: 400, Group: 2},
			particles.Attractor{Position: particles.Vec2{X: 50}, Strength: 400, Radius: 100, Group: 3},
		))
		still := thrown(0, 0, 0, 0)
		layer := func(attraction float64, group int) particles.Layer {
			return particles.Layer{Attraction: attraction, AttractorGroup: group}
		}
		pulled, halved, deaf := s.release(layer(1, 0), still), s.release(layer(0.5, 0), still), s.release(layer(0, 0), still)
		pushed, swirled := s.release(layer(1, 1), still), s.release(layer(1, 2), still)
		fading := s.release(layer(1, 3), still, thrown(-51, 0, 0, 0))
		s.run(0.5, hz)
		s.nearXY("the pulled, at at²/2", s.only(pulled).Position, 30, 40, 0.01)
		s.nearXY("the half pulled", s.only(halved).Position, 15, 20, 0.01)
		s.nearXY("one with no attraction", s.only(deaf).Position, 0, 0, 0)
		s.nearXY("the repelled", s.only(pushed).Position, -30, -40, 0.01)
		s.nearXY("the swirled, on the left of a clockwise vortex", s.only(swirled).Position, 0, -50, 0.01)
		// x'' = 4(x + 50), so x = 50(cosh 2t - 1).
		near(t, "the way up a fading pull", s.read(fading, 0)[0].Position.X, 50*(math.Cosh(1)-1), 0.02)
		near(t, "one beyond its radius", s.read(fading, 0)[1].Position.X, -51, 0)
	})
}

func TestAnOrbitRoundAnAttractorDoesNotSpiralOut(t *testing.T) {
	atAllRates(t, func(_ *testing.T, s *stage, hz float64) {
		s.must(s.SetAttractors(particles.Attractor{Strength: 900}))
		e := s.release(particles.Layer{Attraction: 1}, thrown(100, 0, 0, 300)) // v²/r = 900
		s.run(1, hz)
		s.nearXY("the position after 3 radians", s.only(e).Position, 100*math.Cos(3), 100*math.Sin(3), 0.5)
	})
}

func TestAnAttractorAbsorbsWhatReachesItAtAnySpeed(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		s.must(s.SetAttractors(particles.Attractor{Position: particles.Vec2{X: 510}, Absorb: 4}))
		coins := particles.Layer{Name: "coin", Attraction: 1, Life: particles.Fixed(5), Capacity: 2}
		glint := particles.Layer{Parent: &particles.Parent{Layer: "coin"}, Life: particles.Fixed(5)}
		e := s.add(0, 0, coins, glint)
		s.emitInto(e, thrown(0, 3, 6000, 0), thrown(0, 5, 6000, 0))
		other := s.release(particles.Layer{Attraction: 1, AttractorGroup: 1}, thrown(0, 0, 6000, 0))
		s.run(1.0/6, hz)
		s.nearXY("the one that passed by", s.only(e).Position, 1000, 5, 0.01)
		s.nearXY("one of another group", s.only(other).Position, 1000, 0, 0.01)
		glints := s.read(e, 1)
		if len(glints) != 1 {
			t.Fatalf("%d deaths, want 1", len(glints))
		}
		s.nearXY("where it died", glints[0].Position, 510, 3, 2.7)
		near(t, "how long ago", glints[0].Age, 1.0/6-510.0/6000, 2.7/6000)
	})
}

func TestParticlesAtAnAttractorsCentreStayFiniteAndDrawn(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.must(s.SetAttractors(particles.Attractor{Position: particles.Vec2{X: 16, Y: 16}, Strength: 500, Swirl: 300, Radius: 50}))
		e := s.add(16, 16, particles.Layer{
			Bursts: burstOf(100), Life: particles.Fixed(11), Attraction: 1, Drag: 1, Radial: particles.Fixed(50), Tangential: particles.Fixed(50),
			Align: particles.AlignVelocity, Sprite: whiteSquare, Size: particles.Fixed(8),
			Blend: particles.BlendAdditive, Color: particles.Fade(particles.Color{R: 2.0 / 255, A: 1}),
		})
		s.steps(600, tick)
		live := s.read(e, 0)
		near(t, "the count", len(live), 100, 0)
		for _, p := range live {
			s.nearXY("a position", p.Position, 16, 16, 0)
			s.nearXY("a velocity", p.Velocity, 0, 0, 0)
		}
		near(t, "the light of all of them", int(s.picture(32, 32, nil).RGBAAt(16, 16).R), 200, 1)
		if bounds := e.UpdateBounds(); bounds.Empty() || bounds.Unbounded() {
			t.Errorf("the bounds are %+v", bounds)
		}
	})
}

func TestMotionRulesFollowTheirClosedForms(t *testing.T) {
	// Each particle starts 100 px to the right of its emitter, lives 1 s, and is seen at 0.5 s.
	fixed, down := particles.Fixed, particles.Fixed(math.Pi/2)
	inner, outer := fixed(20), fixed(300)
	rules := []struct {
		name         string
		layer        particles.Layer
		x, y, within float64
	}{
		{"radial", particles.Layer{Radial: fixed(400)}, 150, 0, 0.01},
		{"radial, holding a circle", particles.Layer{Radial: fixed(-400), Speed: fixed(200), Direction: down}, 100 * math.Cos(1), 100 * math.Sin(1), 0.05},
		// The angle is t²/2 + t⁶/120 and the radius 100(1 + t⁴/12), to this order.
		{"tangential", particles.Layer{Tangential: fixed(100)}, 100.5208 * math.Cos(0.1244), 100.5208 * math.Sin(0.1244), 0.03},
		{"orbit", particles.Layer{Orbit: fixed(math.Pi)}, 0, 100, 0.01},
		{"end radius, inward", particles.Layer{EndRadius: &inner}, 60, 0, 0.01},
		{"end radius, in a spiral", particles.Layer{EndRadius: &outer, Orbit: fixed(-math.Pi)}, 0, -200, 0.02},
		{"speed over life", particles.Layer{Speed: fixed(200), SpeedOverLife: particles.Ramp(1, 0)}, 175, 0, 0.01},
		{"direction to", particles.Layer{Speed: fixed(100), DirectionTo: &particles.Tween{To: fixed(math.Pi)}}, 100 + 100/math.Pi, 100 / math.Pi, 0.03},
		{"drift, which no drag slows", particles.Layer{Drag: 9, Drift: particles.Drift{X: fixed(40), Y: fixed(80), YOverLife: particles.Ramp(0, 1)}}, 120, 10, 0.01},
		{"a speed limit from birth", particles.Layer{Speed: fixed(500), Direction: down, MaxSpeed: 60}, 100, 30, 0.01},
		{"a speed limit, reached at 1/6 s", particles.Layer{Gravity: particles.Vec3{Y: 600}, MaxSpeed: 100}, 100, 100.0/12 + 100.0/3, 0.01},
	}
	atAllRates(t, func(_ *testing.T, s *stage, hz float64) {
		var layers []particles.Layer
		for _, rule := range rules {
			rule.layer.Bursts, rule.layer.Life, rule.layer.Shape.Offset.X = burstOf(1), fixed(1), 100
			layers = append(layers, rule.layer)
		}
		e := s.add(-700, 900, layers...)
		s.run(0.5, hz)
		for i, rule := range rules {
			s.nearXY(fmt.Sprint("the position under ", rule.name), s.read(e, i)[0].Position, rule.x-700, rule.y+900, rule.within)
		}
	})
}
