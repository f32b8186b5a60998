package conformance_test

import (
	"image"
	"math"
	"testing"

	"github.com/hibana-go/hibana/particles"
)

func TestLiftDrawsAnArcThatLands(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		s.must(s.SetGround(0))
		drop := blocks(4)
		drop.ZLift, drop.Gravity.Z, drop.Collision.Response = 0.5, -800, particles.ResponseStick
		s.release(drop, particles.Particle{Position: particles.Vec3{X: 10, Y: 50}, Velocity: particles.Vec3{X: 40, Z: 200}})
		whole := image.Rect(0, 0, 64, 64)
		centre := func(angle float64) particles.Vec3 {
			camera := lookingAt(20, 50, 1)
			camera.GeoM.Rotate(angle)
			camera.GeoM.Translate(20, 50)
			_, at := redIn(s.picture(64, 64, camera), whole)
			return at
		}
		s.run(0.25, 60)
		s.nearXY("the top, at half of v²/2g", centre(0), 20, 37.5, 0.1)
		s.nearXY("the top through a turned camera", centre(2), 20, 37.5, 0.1)
		s.run(0.5, 60)
		s.nearXY("where it has landed", centre(0), 30, 50, 0.1)
	})
}

func TestALiftedStreakFollowsTheRise(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		streak := blocks(2)
		streak.ZLift, streak.Stretch = 1, 0.1
		s.release(streak, particles.Particle{Position: particles.Vec3{X: 10, Y: 60}, Velocity: particles.Vec3{Z: 200}})
		s.run(0.2, 60)
		s.covers("the streak", s.picture(20, 64, nil), image.Rect(0, 0, 20, 64), image.Rect(9, 19, 11, 41))
	})
}

func TestOrderYPutsTheNearestOnTopHoweverHigh(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		layer := blocks(8)
		layer.ZLift, layer.Order = 1, particles.OrderY
		// At the left, the nearer is older and drawn higher. At the right, the two are level.
		s.show(layer, placed(8, 30, 16, pureRed), placed(8, 16, 0, pureGreen), placed(24, 20, 6, pureRed), placed(24, 20, 4, pureGreen))
		picture := s.picture(32, 32, nil)
		s.pixelIs("the nearer", picture, 8, 15, pureRed, 2)
		s.pixelIs("the newer of two that are level", picture, 24, 15, pureGreen, 2)
		camera := lookingAt(8, 24, 1)
		camera.GeoM.Rotate(math.Pi)
		camera.GeoM.Translate(8, 16)
		s.show(layer, placed(8, 23, 0, pureBlue), placed(8, 25, 0, pureWhite))
		s.pixelIs("the nearer, from the other side", s.picture(32, 32, camera), 8, 16, pureBlue, 2)
	})
}
