package conformance_test

import (
	"image"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// Each parent leaves to the right at 100 px/s, and lives for half a second.
func TestAChildInheritsTheVelocityThatItsParentIsSeenToHave(t *testing.T) {
	up := &particles.Tween{To: particles.Fixed(-math.Pi / 2)}
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.build(slab(20, 500, 40, 700))
		for name, c := range map[string]struct {
			parent particles.Layer
			y      float64
			vx, vy float64
		}{
			"steered": {parent: particles.Layer{DirectionTo: up}, vy: -100},
			"slowed":  {parent: particles.Layer{SpeedOverLife: particles.Ramp(1, 0.25)}, vx: 25},
			"drifted": {parent: particles.Layer{Drift: particles.Drift{Y: particles.Fixed(30)}}, vx: 100, vy: 30},
			// After a quarter turn it is 50 px below the emitter.
			"orbiting": {parent: particles.Layer{Orbit: particles.Fixed(math.Pi)}, vx: -50 * math.Pi, vy: 100},
			// It has gone 100 t - 100 t² = 19.98 px at t = 0.2759, where it has slowed to 44.8 px/s.
			"killed early": {parent: particles.Layer{SpeedOverLife: particles.Ramp(1, 0), Collision: particles.Collision{Response: particles.ResponseDie}}, y: 600, vx: 44.8},
		} {
			c.parent.Name, c.parent.Bursts, c.parent.Life, c.parent.Speed = "parent", burstOf(1), particles.Fixed(0.5), particles.Fixed(100)
			e := s.add(0, c.y, c.parent, particles.Layer{Parent: &particles.Parent{Layer: "parent"}, Life: particles.Fixed(1), InheritVelocity: 1})
			s.run(0.6, 30)
			s.nearXY("the velocity from a parent that is "+name, s.onlyIn(e, 1).Velocity, c.vx, c.vy, 0.5)
			e.Remove()
		}
	})
}

func TestAChildInheritsItsParentsOwnTurbulence(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		stirred := particles.Layer{Name: "parent", Bursts: burstOf(1), Life: particles.Fixed(0.1), Turbulence: particles.Turbulence{Strength: 100, Scale: 300}}
		e := s.add(5000, 300, stirred, particles.Layer{Parent: &particles.Parent{Layer: "parent"}, Life: particles.Fixed(1), InheritVelocity: 1})
		s.steps(8, 0.01)
		before := s.only(e).Position
		s.steps(1, 0.01)
		after := s.only(e).Position
		s.steps(2, 0.01)
		vx, vy := 100*(after.X-before.X), 100*(after.Y-before.Y)
		if math.Hypot(vx, vy) < 10 {
			t.Fatalf("the field is only (%v, %v) here", vx, vy)
		}
		s.nearXY("the child's velocity", s.onlyIn(e, 1).Velocity, vx, vy, 2)
	})
}

func TestAHitReportsTheVelocityOfAnOrbit(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.build(slab(-100, 0, -10, 100))
		s.release(particles.Layer{Orbit: particles.Fixed(-2), Collision: particles.Collision{Response: particles.ResponseDie, Report: true}}, thrown(-40, -30, 0, 0))
		hits := s.hitsDuring(0.5, 60)
		if len(hits) != 1 {
			t.Fatalf("got %d hits, want 1", len(hits))
		}
		s.nearXY("the hit's velocity", hits[0].Velocity, 0, 100, 0.5)
	})
}

// The arrow is 20 px long and 4 wide, and flies down from (16, 0) to rest at y = 30.
func TestAnArrowAtRestPointsTheWayItFlew(t *testing.T) {
	down := particles.Fixed(math.Pi / 2)
	stick := particles.Collision{Response: particles.ResponseStick}
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.build(slab(-100, 30, 100, 60))
		for name, l := range map[string]particles.Layer{
			"stuck":              {Speed: particles.Fixed(300), Direction: down, Collision: stick},
			"stuck as it fell":   {Gravity: particles.Vec3{Y: 900}, Collision: stick},
			"stuck as it drifts": {Drift: particles.Drift{Y: particles.Fixed(300)}, Collision: stick},
			"lying":              bouncy(900, 0, 0.5),
			"dragged":            {Speed: particles.Fixed(30 * 300), Direction: down, Drag: 300},
			"slowed by a curve":  {Speed: particles.Fixed(120), Direction: down, SpeedOverLife: particles.Curve{{Value: 1}, {At: 0.25}}},
			"out of drift":       {Drift: particles.Drift{Y: particles.Fixed(120), YOverLife: particles.Curve{{Value: 1}, {At: 0.25}}}},
		} {
			l.Bursts, l.Life, l.Align = burstOf(1), particles.Fixed(2), particles.AlignVelocity
			l.Sprite, l.Size, l.Aspect = whiteSquare, particles.Fixed(20), 0.2
			e := s.add(16, 0, l)
			s.run(1, 16)
			s.covers("an arrow that is "+name, s.picture(32, 48, nil), image.Rect(0, 0, 32, 48), image.Rect(14, 20, 18, 40))
			e.Remove()
		}
	})
}

// Its stored velocity is zero, as that of a particle lying on a surface is.
func TestADriftingParticleThatCanCollideIsSeenToMove(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, response := range []particles.Response{particles.ResponseBounce, particles.ResponseStick, particles.ResponseDie} {
			l := blocks(4)
			l.Drift.X, l.Stretch, l.Collision.Response = particles.Fixed(100), 0.1, response
			e := s.release(l, thrown(0, 8, 0, 0))
			s.run(0.2, 20)
			s.covers("the streak of a particle that would "+response.String(), s.picture(32, 16, nil), image.Rect(0, 0, 32, 16), image.Rect(8, 6, 22, 10))
			e.Remove()
		}
	})
}

// It falls at 600 px/s, and the tick ends 4 px after it has left the floor at y = 30.
// The sprite is 4 px, so that what is drawn reaches 2 px past each end.
func TestDrawingLooksBackOnlyAsFarAsTheSurface(t *testing.T) {
	whole := image.Rect(0, 0, 16, 64)
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.build(slab(-100, 30+surfaceSkin, 100, 60))
		for name, c := range map[string]struct {
			stretch, lag float64
			ticks        int
			top, bottom  int
		}{
			"a streak":               {1.0 / 30, 0, 3, 24, 32},
			"a streak a tick later":  {1.0 / 30, 0, 4, 14, 32},
			"a streak that is clear": {1.0 / 30, 0, 5, 4, 28},
			"a lagged sprite":        {0, 1, 3, 28, 32},
			"a sprite lagged less":   {0, 0.2, 3, 26, 30},
			"a lagged streak":        {1.0 / 30, 0.2, 3, 26, 32},
		} {
			l := bouncy(0, 1, 0)
			l.Sprite, l.Size, l.Stretch = whiteSquare, particles.Fixed(4), c.stretch
			e := s.release(l, thrown(8, 4, 0, 600))
			s.steps(c.ticks, tick)
			s.covers(name, s.picture(16, 64, &emitters.DrawOptions{Lag: c.lag}), whole, image.Rect(6, c.top, 10, c.bottom))
			e.Remove()
		}
	})
}

func TestLagStopsAtTheGroundAndAtASwarmsWalls(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.must(s.SetGround(0))
		ball := s.release(bouncy(0, 1, 0), particles.Particle{Position: particles.Vec3{Z: 16}, Velocity: particles.Vec3{Z: -600}})
		swarm := s.release(particles.Layer{Space: particles.SpaceLocal, Size: particles.Fixed(2), Swarm: &particles.Swarm{
			Colors: []particles.Color{{R: 1, A: 1}}, Attraction: [][]float64{{0}}, MinRadius: [][]float64{{1}}, MaxRadius: [][]float64{{2}},
			Size: particles.Vec3{X: 40, Y: 40}, Walls: particles.WallsBounce, Friction: 0.001,
		}}, thrown(5, 0, 600, 0))
		s.steps(2, tick)
		lowest, rightmost := math.Inf(1), math.Inf(-1)
		eachCorner(s, ball, 0, 1, func(at particles.Vec3) { lowest = min(lowest, at.Z) })
		eachCorner(s, swarm, 0, 1, func(at particles.Vec3) { rightmost = max(rightmost, at.X) })
		near(t, "the lagged z", lowest, 0, 0.001)
		near(t, "the lagged sprite's right side", rightmost, 21, 0.001)
	})
}
