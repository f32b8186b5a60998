package conformance_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/particles"
)

// childOf is a layer of still particles that are born from another's.
func childOf(parent string, on particles.Trigger, count int, life float64) particles.Layer {
	return particles.Layer{Parent: &particles.Parent{Layer: parent, On: on, Count: count}, Life: particles.Fixed(life)}
}

// rocket is one particle that goes right at 200 px/s.
func rocket(life float64) particles.Layer {
	return particles.Layer{Name: "rocket", Bursts: burstOf(1), Life: particles.Fixed(life), Speed: particles.Fixed(200)}
}

// brood returns a layer's particles from the oldest, and needs a count of them.
func (s *stage) brood(pool *particles.Pool, count int) []particles.Particle {
	s.t.Helper()
	live, err := pool.Read(nil)
	s.must(err)
	if len(live) != count {
		s.t.Fatalf("%d children are alive, want %d", len(live), count)
	}
	slices.SortStableFunc(live, func(a, b particles.Particle) int { return cmp.Compare(b.Age, a.Age) })
	return live
}

func TestChildrenAreBornWhereAndWhenTheirParentDies(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		parent, heirs := rocket(0.31), childOf("rocket", particles.TriggerDeath, 7, 1)
		parent.Color = particles.Fade(particles.Color{R: 1, A: 1}, particles.Color{R: 0.2, G: 0.4, B: 1, A: 0})
		heirs.InheritVelocity, heirs.Parent.InheritColor = 0.5, true
		heirs.Speed, heirs.Direction = particles.Fixed(100), particles.Fixed(math.Pi/2)
		e := s.add(1000, 50, parent, heirs, childOf("rocket", particles.TriggerDeath, 0, 1))
		s.run(1.0/6, hz)
		s.brood(e.Pool(1), 0)
		s.run(1.0/3, hz)
		for _, p := range s.brood(e.Pool(1), 7) {
			near(t, "an heir's age", p.Age, 0.19, 1e-4)
			s.nearXY("its position", p.Position, 1062+19, 50+19, 0.01)
			s.nearXY("its red and green", particles.Vec3{X: p.Tint.R, Y: p.Tint.G}, 0.2, 0.4, 0.005)
			near(t, "its opacity", p.Tint.A, 1, 0)
		}
		plain := s.brood(e.Pool(2), 1)[0]
		s.nearXY("a child that inherits nothing", plain.Position, 1062, 50, 0.01)
		near(t, "its red", plain.Tint.R, 1, 0)
	})
}

func TestEveryDeathInAStreamHasItsWholeBrood(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		// The ring of 40 goes round twice, and some lives are shorter than a step.
		parent := particles.Layer{Name: "stream", Rate: 90, Life: particles.Fixed(0.005), Capacity: 40}
		e := s.add(0, 0, parent, childOf("stream", particles.TriggerDeath, 3, 0.2))
		s.run(1, hz)
		children := s.brood(e.Pool(1), 3*18)
		for i, p := range children {
			near(t, fmt.Sprint("the age of child ", i), children[0].Age-p.Age, float64(i/3)/90, 1e-4)
		}
	})
}

func TestChildrenOfACollisionLeaveAlongTheNormal(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		s.build(outline(30, 20, 70, -20))
		for _, response := range []particles.Response{particles.ResponseBounce, particles.ResponseStick, particles.ResponseDie} {
			parent, splash := rocket(2), childOf("rocket", particles.TriggerCollision, 5, 1)
			parent.Collision = particles.Collision{Response: response, Restitution: 1}
			splash.Speed = particles.Fixed(100 * math.Sqrt2)
			e := s.add(0, 0, parent, splash)
			s.run(0.5, hz)
			for _, p := range s.brood(e.Pool(1), 5) {
				near(t, fmt.Sprint("the age of a splash on ", response), p.Age, 0.25, 3e-4)
				s.nearXY("its position", p.Position, 50-25, -25, 0.05)
			}
		}
	})
}

func TestAParentSplashesAgainOnceItsChildrenAreGone(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		s.build(outline(20, -9, 20, 9), outline(-20, -9, -20, 9))
		parent := rocket(2)
		parent.Collision = particles.Collision{Response: particles.ResponseBounce, Restitution: 1}
		e := s.add(0, 0, parent, childOf("rocket", particles.TriggerCollision, 2, 0.1), childOf("rocket", particles.TriggerCollision, 2, 1))
		s.run(1.0/3, hz) // impacts at 0.1 s and 0.3 s
		near(t, "where the brief splash is", s.brood(e.Pool(1), 2)[0].Position.X, -20, 0.03)
		near(t, "where the lasting splash is", s.brood(e.Pool(2), 2)[0].Position.X, 20, 0.03)
	})
}

func TestATrailIsEvenlySpacedAndStopsWithItsParent(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		lasting, brief := childOf("rocket", particles.TriggerTrail, 0, 2), childOf("rocket", particles.TriggerTrail, 0, 0.11)
		lasting.Rate, brief.Rate = 200, 60 // every birth of the second is on the edge of a 60 Hz step
		e := s.add(0, 0, rocket(0.6025), lasting, brief)
		s.run(0.5, hz)
		s.steps(1, 0.004)
		for i, p := range s.brood(e.Pool(2), 7) {
			near(t, "the place of a brief child", p.Position.X, float64(24+i)*200/60, 0.01)
		}
		s.run(1.0/3, hz)
		for i, p := range s.brood(e.Pool(1), 121) {
			near(t, "the place of a lasting child", p.Position.X, float64(i), 0.01)
			near(t, "its age", p.Age, 0.504+1.0/3-float64(i)/200, 1e-4)
		}
		s.brood(e.Pool(2), 0)
	})
}

func TestGrandchildrenDescendFromEachChild(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		parent, stars := rocket(0.1), childOf("rocket", particles.TriggerDeath, 4, 0.205)
		parent.Bursts, parent.Color = burstOf(3), particles.Fade(particles.Color{R: 1, G: 0.5, A: 1})
		stars.Name, stars.Speed, stars.Direction = "star", particles.Fixed(100), particles.Between(0, 2*math.Pi)
		crackle, tail := childOf("star", particles.TriggerDeath, 2, 0.5), childOf("star", particles.TriggerTrail, 0, 0.5)
		stars.Parent.InheritColor, crackle.Parent.InheritColor, tail.Rate = true, true, 50
		e := s.add(0, 0, crackle, parent, tail, stars)
		s.run(0.5, hz)
		places := map[particles.Vec3]int{}
		for _, p := range s.brood(e.Pool(0), 3*4*2) {
			near(t, "a grandchild's distance from the burst", math.Hypot(p.Position.X-20, p.Position.Y), 20.5, 0.01)
			near(t, "its age", p.Age, 0.195, 1e-4)
			near(t, "its green", p.Tint.G, 0.5, 0.005)
			places[p.Position]++
		}
		near(t, "the places that they are in", len(places), 3*4, 0)
		s.brood(e.Pool(2), 3*4*11)
		if e.Finished() {
			t.Error("the emitter finished before its grandchildren")
		}
		s.run(0.5, hz)
		if !e.Finished() {
			t.Error("the emitter did not finish after its grandchildren")
		}
	})
}
