package conformance_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/hibana-go/hibana/particles"
)

func TestAFastPointReboundsFromAThinWallOnTime(t *testing.T) {
	atAllRates(t, func(_ *testing.T, s *stage, hz float64) {
		s.build(slab(500, -100, 502, 100))
		e := s.release(bouncy(0, 1, 0), thrown(0, 0, 6000, 0))
		s.run(1.0/6, hz)
		s.nearXY("the position", s.only(e).Position, 0, 0, 0.1)
		s.nearXY("the velocity", s.only(e).Velocity, -6000, 0, 0.01)
	})
}

func TestNoneOfAStreamCrossesAThinWall(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		s.build(slab(500, -100, 502, 100))
		layer := bouncy(0, 1, 0)
		layer.Rate, layer.Duration, layer.Life, layer.Speed = 100_000, 0.1, particles.Fixed(1), particles.Fixed(6000)
		layer.Sprite, layer.Size = whiteSquare, particles.Fixed(2)
		e := s.add(0, 0, layer)
		s.run(1.0/6, hz)
		// The stream is at the wall now, and a sprite reaches a pixel past its centre.
		_, box := lit(s.picture(32, 8, lookingAt(484, -4, 1)))
		near(t, "the rightmost pixel drawn", box.Max.X+484, 501, 0)
		s.run(1.0/30, hz)
		live := s.read(e, 0)
		near(t, "the count", len(live), 10_000, 1)
		for _, p := range live {
			if want := 1000 - 6000*p.Age; math.Abs(p.Position.X-want) > 0.1 {
				t.Fatalf("at age %v a particle is at x = %v, want %v", p.Age, p.Position.X, want)
			}
		}
	})
}

func TestReboundHeightIsTheSameAtAllRates(t *testing.T) {
	const gravity, drop, restitution = 1000, 100, 0.8
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		s.build(slab(-50, drop, 50, drop+20))
		e := s.release(bouncy(gravity, restitution, 0), thrown(0, 0, 0, 0))
		// It lands at 0.447 s and 1.163 s, and each rebound keeps restitution² of the height.
		for bounces := 1.0; bounces <= 2; bounces++ {
			s.run(2.0/3, hz)
			p := s.only(e)
			height := drop - p.Position.Y + p.Velocity.Y*p.Velocity.Y/(2*gravity)
			near(t, "the top of the rebound", height, drop*math.Pow(restitution, 2*bounces), 0.03)
		}
	})
}

func TestFrictionActsInProportionToThePush(t *testing.T) {
	atAllRates(t, func(_ *testing.T, s *stage, hz float64) {
		const slope = math.Pi / 6
		s.build(slab(-50, 0, 300, 20), posed(slab(-50, 0, 300, 20), slope, 0, 200))
		sliding := s.release(bouncy(1000, 0.5, 0.5), thrown(0, -surfaceSkin, 200, 0))
		glancing := s.release(bouncy(0, 0.5, 0.2), thrown(0, -10, 300, 100))
		onSlope := thrown(surfaceSkin*math.Sin(slope), 200-surfaceSkin*math.Cos(slope), 0, 0)
		slipping, gripping := s.release(bouncy(1000, 0, 0.3), onSlope), s.release(bouncy(1000, 0, 0.6), onSlope)
		s.run(0.5, hz)

		s.nearXY("where a slide ends, at v²/2μg", s.only(sliding).Position, 40, -surfaceSkin, 0.1)
		s.nearXY("the velocity after it", s.only(sliding).Velocity, 0, 0, 0)
		s.nearXY("the velocity after a glancing bounce, less μ(1+e) of 100", s.only(glancing).Velocity, 270, -50, 0.01)
		slid := 1000 * (math.Sin(slope) - 0.3*math.Cos(slope)) * 0.5 * 0.5 / 2
		s.nearXY("the place on a slippery slope", s.only(slipping).Position, slid*math.Cos(slope), 200+slid*math.Sin(slope), 0.1)
		s.nearXY("the place on a slope that grips", s.only(gripping).Position, 0, 200, 0.03)
	})
}

func TestParticlesComeToRestWithoutJitter(t *testing.T) {
	// Each place is 200 px to the right of the one before. On a slope, rebounds go a little downhill.
	places := []struct {
		name     string
		shapes   []particles.Collider
		x        float64
		friction float64
		gravityX float64
		rest     particles.Vec2
		within   float64
	}{
		{"a floor", []particles.Collider{slab(-50, 0, 50, 10)}, 0, 0, 0, particles.Vec2{}, 0.03},
		{"a line", []particles.Collider{outline(-50, 0, 50, 0)}, 0, 0, 0, particles.Vec2{}, 0.03},
		{"a slope", []particles.Collider{outline(-50, -15, 50, 15)}, 0, 0.9, 0, particles.Vec2{}, 1.1},
		{"a circle", []particles.Collider{ball(0, 40, 40)}, 4, 0.9, 0, particles.Vec2{X: 4, Y: 0.2}, 0.5},
		{"a square corner", []particles.Collider{slab(-50, 0, 50, 10), slab(5, -50, 20, 5)}, 0, 0, 600, particles.Vec2{X: 5}, 0.05},
		{"a sharp funnel", []particles.Collider{outline(-8, -50, 0, 0), outline(0, 0, 8, -50)}, 1, 0, 0, particles.Vec2{}, 0.2},
		{"a wide valley", []particles.Collider{outline(-50, -30, 0, 0), outline(0, 0, 50, -25)}, 2, 0, 0, particles.Vec2{}, 0.05},
		{"the gap between two circles", []particles.Collider{ball(-40, 30, 50), ball(40, 30, 50)}, 2, 0, 0, particles.Vec2{}, 0.05},
	}
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		var shapes []particles.Collider
		var layers []particles.Layer
		for i, place := range places {
			for _, shape := range place.shapes {
				shapes = append(shapes, posed(shape, 0, 200*float64(i), 0))
			}
			layer := bouncy(1000, 0.3, place.friction)
			layer.Gravity.X, layer.Collision.Report = place.gravityX, true
			layer.Bursts, layer.Life = burstOf(1), particles.Fixed(100)
			layer.Shape.Offset = particles.Vec2{X: 200*float64(i) + place.x, Y: -10}
			layers = append(layers, layer)
		}
		s.build(shapes...)
		e := s.add(0, 0, layers...)
		s.hitsDuring(1, hz)
		var before []particles.Vec3
		for i, place := range places {
			before = append(before, s.read(e, i)[0].Position)
			s.nearXY("the rest on "+place.name, before[i], 200*float64(i)+place.rest.X, place.rest.Y, place.within)
		}
		for _, ticks := range []float64{1, 6} {
			near(t, "the hits made at rest", len(s.hitsDuring(ticks/hz, hz)), 0, 0)
			for i, place := range places {
				s.nearXY("the later place on "+place.name, s.read(e, i)[0].Position, before[i].X, before[i].Y, 0.002)
			}
		}
	})
}

func TestTheSeamsOfATiledFloorTripNothing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		var tiles []particles.Collider
		for x := 320.0; x >= 0; x -= 16 {
			tiles = append(tiles, slab(x, 0, x+16, 16))
		}
		s.build(tiles...)
		var sliders, drops []particles.Particle
		for i := range 200 {
			sliders = append(sliders, thrown(15+float64(i)/201, -surfaceSkin, 2+2*float64(i), 0))
			drops = append(drops, thrown(31.9+float64(i)/1000, -25, 0.1, 900))
		}
		sliding := s.release(bouncy(1000, 0.5, 0), sliders...)
		s.release(particles.Layer{Collision: particles.Collision{Response: particles.ResponseDie, Report: true}}, drops...)
		hits := s.hitsDuring(0.5, 60)
		for i, p := range s.read(sliding, 0) {
			s.nearXY(fmt.Sprint("slider ", i), p.Position, sliders[i].Position.X+sliders[i].Velocity.X/2, -surfaceSkin, 0.01)
		}
		near(t, "the drops that landed", len(hits), len(drops), 0)
		for _, hit := range hits {
			s.nearXY("a drop's normal", hit.Normal, 0, -1, 1e-4)
			near(t, "its height", hit.Position.Y, -surfaceSkin, 0.002)
		}
	})
}

func TestParticlesLeaveWhatTheyAreBornInOrOn(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		s.build(slab(-10, -10, 10, 10), ball(100, 0, 10), outline(190, 0, 210, 0), slab(290, 0, 310, 10))
		born := []particles.Particle{thrown(0, 0, 0, -120), thrown(100, 0, 0, -120), thrown(200, 0, 0, -120), thrown(200, 0, 0, 120), thrown(300, 0, 0, -120)}
		e := s.release(bouncy(0, 1, 0), born...)
		s.run(0.25, 60)
		for i, p := range s.read(e, 0) {
			s.nearXY(fmt.Sprint("particle ", i), p.Position, born[i].Position.X, born[i].Velocity.Y/4, 0.01)
		}
	})
}

func TestASteeredParticleReboundsAsItIsSeenToMove(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.build(slab(-50, 30, 50, 40))
		// Its velocity is to the right; it is steered straight down, at twice the pace.
		layer := bouncy(0, 1, 0)
		layer.Collision.Report, layer.SpeedOverLife = true, particles.Ramp(2)
		layer.DirectionTo = &particles.Tween{To: particles.Fixed(math.Pi / 2), Ease: particles.Ramp(1)}
		e := s.release(layer, thrown(0, 0, 100, 0))
		hits := s.hitsDuring(0.5, 60)
		s.nearXY("the position", s.only(e).Position, 0, -40, 0.1)
		if len(hits) != 1 {
			t.Fatalf("%d hits, want 1", len(hits))
		}
		s.nearXY("the hit's velocity", hits[0].Velocity, 0, 200, 0.01)
	})
}

func TestDyingParticlesEndAtTheSurface(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		s.build(ball(130, 40, 50))
		e := s.release(particles.Layer{Collision: particles.Collision{Response: particles.ResponseDie, Report: true}}, thrown(0, 0, 400, 0), thrown(0, -11, 400, 0))
		hits := s.hitsDuring(0.5, hz)
		s.nearXY("the one that missed", s.only(e).Position, 200, -11, 0.01)
		if len(hits) != 1 {
			t.Fatalf("%d hits, want 1", len(hits))
		}
		s.nearXY("the hit", hits[0].Position, 100, 0, 0.05)
		s.nearXY("its normal", hits[0].Normal, -0.6, -0.8, 0.001)
	})
}

func TestTheGroundStopsWhatFallsInDepth(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		s.must(s.SetGround(-20))
		layer := func(response particles.Response, restitution, friction float64) particles.Layer {
			return particles.Layer{
				Bursts: burstOf(1), Life: particles.Fixed(9), Speed: particles.Fixed(100), Z: particles.Fixed(60), Gravity: particles.Vec3{Z: -1000},
				Collision: particles.Collision{Response: response, Restitution: restitution, Friction: friction, Report: response == particles.ResponseDie},
			}
		}
		e := s.add(0, 0, layer(particles.ResponseBounce, 0.5, 0), layer(particles.ResponseBounce, 0, 0.2), layer(particles.ResponseStick, 0, 0),
			layer(particles.ResponseDie, 0, 0), layer(particles.ResponseNone, 0, 0))
		// Each lands at 0.4 s and x = 40, at 400 px/s.
		hits := s.hitsDuring(2.0/3, hz)
		const since = 2.0/3 - 0.4
		near(t, "the z of a rebound", s.read(e, 0)[0].Position.Z, -20+200*since-500*since*since, 0.01)
		skidded, stuck := s.read(e, 1)[0].Position, s.read(e, 2)[0].Position
		s.nearXY("the end of a skid from 20 px/s", skidded, 41, 0, 0.1)
		s.nearXY("where it stuck", stuck, 40, 0, 0.05)
		near(t, "the z after a skid", skidded.Z, -20, 0)
		near(t, "the z of the stuck", stuck.Z, -20, 0)
		near(t, "the count of those that die", len(s.read(e, 3)), 0, 0)
		near(t, "the z of one that ignores the ground", s.read(e, 4)[0].Position.Z, 60-500*4.0/9, 0.01)
		if len(hits) != 1 || !hits[0].Ground || hits[0].Normal != (particles.Vec3{Z: 1}) || hits[0].Layer != 3 {
			t.Fatalf("the hits are %+v, want one on the ground from layer 3", hits)
		}
		near(t, "the hit's speed in z", hits[0].Velocity.Z, -400, 0.1)
	})
}
