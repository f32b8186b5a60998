package conformance_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hibana-go/hibana/particles"
)

// animate runs for some seconds, with the shapes that each tick's end has. The
// first tick shows the shapes as they start, and passes next to no time.
func (s *stage) animate(seconds, hz float64, shapes func(time float64) []particles.Collider, afterTick func(now []particles.Collider)) {
	s.t.Helper()
	s.steps(1, 0) // forgets the shapes of an earlier test
	level := s.build(shapes(0)...)
	s.steps(1, 1e-5)
	for i := 1.0; i <= math.Round(seconds*hz); i++ {
		level.set(shapes(i / hz)...)
		s.steps(1, 1/hz)
		if afterTick != nil {
			afterTick(level.shapes)
		}
	}
}

func TestAMovingShapeStrikesWithItsOwnVelocity(t *testing.T) {
	atAllRates(t, func(_ *testing.T, s *stage, hz float64) {
		struck := s.release(bouncy(0, 1, 0), thrown(100, 0, 0, 0), thrown(100, 100, 0, 0), thrown(110, 1000, 0, 0))
		dragged := bouncy(0, 0, 0)
		dragged.Drag, dragged.MaxSpeed = 20, 50
		pushed := s.release(dragged, thrown(100, 0, 0, 0))
		s.animate(0.5, hz, func(time float64) []particles.Collider {
			return []particles.Collider{outline(900*time, -20, 900*time, 20), ball(900*time-10, 100, 10), ball(0, 1000, 10+900*time)}
		}, nil)
		// Each is met at 1/9 s, and leaves at twice the shape's 900 px/s.
		for i, p := range s.read(struck, 0) {
			near(s.t, fmt.Sprint("the speed of particle ", i), p.Velocity.X, 1800, 0.5)
		}
		s.nearXY("what a line struck", s.read(struck, 0)[0].Position, 800, 0, 0.3)
		s.nearXY("what a circle struck", s.read(struck, 0)[1].Position, 800, 100, 0.3)
		s.nearXY("one too slow to get away", s.only(pushed).Position, 450+surfaceSkin, 0, 0.01)
	})
}

func TestFrictionCarriesWhatLiesOnAPlatform(t *testing.T) {
	atAllRates(t, func(_ *testing.T, s *stage, hz float64) {
		e := s.release(bouncy(1000, 0, 0.5), thrown(0, -surfaceSkin, 0, -60))
		s.animate(0.5, hz, func(time float64) []particles.Collider {
			return []particles.Collider{posed(slab(-50, 0, 50, 10), 0, 100*time, -60*time)}
		}, nil)
		// It slips back by v²/2μg while it gathers speed.
		s.nearXY("the position", s.only(e).Position, 50-10, -30-surfaceSkin, 0.15)
		s.nearXY("the velocity", s.only(e).Velocity, 100, -60, 0.05)
	})
}

func TestStuckParticlesRideTheirShapeAndFallWhenItGoes(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		layer := particles.Layer{Gravity: particles.Vec3{Y: 1000}, Collision: particles.Collision{Response: particles.ResponseStick}}
		e := s.release(layer, thrown(30, -12, 0, 300), thrown(230, -2, 0, 300), thrown(400, -22, 0, 300), thrown(600, -2, 0, 300))
		// The shapes wait 1/6 s, then go 60 px right; the first two also turn over.
		s.animate(2.0/3, hz, func(time float64) []particles.Collider {
			done := max(time-1.0/6, 0) * 2
			return []particles.Collider{
				posed(slab(-40, -10, 40, 10), math.Pi*done, 60*done, 0), posed(outline(-40, 0, 40, 0), math.Pi*done, 200+60*done, 0),
				ball(400+60*done, 0, 20+10*done), slab(590, 0, 610, 10),
			}
		}, nil)
		want := []particles.Vec2{{X: 30, Y: 10 + surfaceSkin}, {X: 230, Y: surfaceSkin}, {X: 460, Y: -30 - surfaceSkin}, {X: 600, Y: -surfaceSkin}}
		for i, p := range s.read(e, 0) {
			s.nearXY(fmt.Sprint("the rider of shape ", i), p.Position, want[i].X, want[i].Y, 0.01)
		}
		s.SetColliders(nil)
		s.run(1.0/6, hz)
		for i, p := range s.read(e, 0) {
			near(t, "the fall without it", p.Position.Y-want[i].Y, 500.0/36, 0.02)
		}
	})
}

func TestAShapeThatJumpsOrIsMirroredFlingsNothing(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		born := []particles.Particle{thrown(150, 0, 0, 0), thrown(10, 200, 0, 0), thrown(0, 410, 0, 0)}
		e := s.release(bouncy(0, 1, 0), born...)
		level := s.build(slab(0, -10, 10, 10), outline(20, 190, 40, 190, 20, 210), outline(-30, 400, 30, 400))
		s.steps(1, tick)
		level.set(slab(300, -10, 310, 10), outline(-20, 190, -40, 190, -20, 210), outline(30, 420, -30, 420))
		s.steps(2, tick)
		for i, p := range s.read(e, 0) {
			s.nearXY(fmt.Sprint("particle ", i), p.Position, born[i].Position.X, born[i].Position.Y, 0)
		}
	})
}

// keepOut fails the test if any particle is inside a circle or a polygon.
func keepOut(t *testing.T, live []particles.Particle, shapes []particles.Collider) {
	t.Helper()
	for _, p := range live {
		for _, shape := range shapes {
			if depth := depthIn(shape, p.Position); len(shape.Points) != 2 && depth > surfaceSkin {
				t.Fatalf("particle %d is at %.3f, which is %.3f px inside %.2f", p.Birth, p.Position, depth, shape.Points)
			}
		}
	}
}

// contactVariants are layers that between them take every path through a contact.
func contactVariants() []particles.Layer {
	layers := []particles.Layer{bouncy(900, 1, 0), bouncy(900, 0.4, 0.3), bouncy(900, 0, 0), bouncy(900, 0.5, 0.1), bouncy(900, 0, 0)}
	layers[2].Drag = 3
	layers[3].Turbulence, layers[3].SpeedOverLife = particles.Turbulence{Strength: 200, Scale: 50}, particles.Ramp(1.5, 0.2)
	layers[4].Collision.Response = particles.ResponseStick
	return layers
}

func TestMovingAndTurningShapesLetNothingIn(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		layers := contactVariants()
		for i := range layers {
			layers[i].Bursts, layers[i].Life = burstOf(200), particles.Fixed(2)
			layers[i].Shape = particles.Shape{Kind: particles.ShapeRectangle, Width: 900, Height: 100}
			layers[i].Speed, layers[i].Direction = particles.Between(0, 1200), particles.Around(math.Pi/2, 0.5)
		}
		e, ticks := s.add(0, -160, layers...), 0
		s.animate(2.0/3, hz, func(time float64) []particles.Collider {
			return []particles.Collider{
				posed(slab(-90, -6, 90, 6), 6*time, -330, 0), posed(outline(-60, 40, 0, -70, 60, 40), -4*time, -110, 0),
				ball(100+30*math.Sin(20*time), 60-150*time, 50+20*math.Sin(15*time)), posed(slab(-70, -15, 70, 15), 0.3*math.Sin(9*time), 330, 150-600*time),
			}
		}, func(now []particles.Collider) {
			if ticks++; ticks%int(hz/6) == 0 {
				for i := range layers {
					keepOut(t, s.read(e, i), now)
				}
			}
		})
	})
}

func TestATumblingBoxOfLinesLetsNothingOut(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		layers := contactVariants()
		for i := range layers {
			layers[i].Bursts, layers[i].Life = burstOf(200), particles.Fixed(2)
			layers[i].Speed, layers[i].Direction = particles.Between(0, 1500), particles.Around(0, math.Pi)
		}
		e := s.add(0, 0, layers...)
		drum := func(time float64) particles.Collider {
			return posed(outline(-90, 50, 0, -100, 90, 50), 3*time, 200*time, 40*math.Sin(6*time))
		}
		s.animate(1, hz, func(time float64) (walls []particles.Collider) {
			corners := drum(time).Points
			for i, a := range corners {
				walls = append(walls, particles.Collider{Points: []particles.Vec2{a, corners[(i+1)%3]}})
			}
			return walls
		}, nil)
		for i := range layers {
			out := 0
			for _, p := range s.read(e, i) {
				if depthIn(drum(1), p.Position) < 0 {
					out++
				}
			}
			near(t, fmt.Sprint("the escapes from layer ", i), out, 0, 0)
		}
	})
}

func TestNoFastDropGetsIntoADenseLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 23))
	var shapes []particles.Collider
	for range 150 {
		size := 4 + 25*random.Float64()
		kinds := []particles.Collider{ball(0, 0, size), slab(-size, -1, size, 1), slab(-size, -size, size, size), outline(-size, 3, 0, -size, size, 3), outline(-size, 0, size, 0)}
		shapes = append(shapes, posed(kinds[random.IntN(len(kinds))], 7*random.Float64(), 800*random.Float64(), 100+400*random.Float64()))
	}
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		s.build(shapes...)
		layers := contactVariants()
		for i := range layers {
			layers[i].Rate, layers[i].Duration, layers[i].Life = 1200, 1.0/3, particles.Fixed(2)
			layers[i].Shape = particles.Shape{Kind: particles.ShapeLine, Width: 800}
			layers[i].Speed, layers[i].Direction = particles.Between(300, 4000), particles.Around(math.Pi/2, 0.6)
		}
		e := s.add(400, 0, layers...)
		for range 4 {
			s.run(1.0/6, hz)
			for i := range layers {
				keepOut(t, s.read(e, i), shapes)
			}
		}
		stuck := 0
		for _, p := range s.read(e, len(layers)-1) {
			if p.Velocity == (particles.Vec3{}) {
				stuck++
			}
		}
		if stuck < 300 {
			t.Errorf("only %d of 400 sticky drops met the level", stuck)
		}
	})
}
