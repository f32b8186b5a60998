package conformance_test

import (
	"math"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// surfaceSkin is how far particles keep from a surface in a small level, in pixels.
const surfaceSkin = 0.02

// scenery is a source of colliders that a test changes between ticks.
type scenery struct{ shapes []particles.Collider }

func (s *scenery) Colliders() []particles.Collider { return s.shapes }

// build gives the system some shapes, with IDs from 1.
func (s *stage) build(shapes ...particles.Collider) *scenery {
	level := &scenery{}
	level.set(shapes...)
	s.SetColliders(level)
	return level
}

func (s *scenery) set(shapes ...particles.Collider) {
	for i := range shapes {
		shapes[i].ID = i + 1
	}
	s.shapes = shapes
}

// outline is a line or a polygon through pairs of x and y.
func outline(xy ...float64) (shape particles.Collider) {
	for i := 0; i < len(xy); i += 2 {
		shape.Points = append(shape.Points, particles.Vec2{X: xy[i], Y: xy[i+1]})
	}
	return shape
}

func slab(left, top, right, bottom float64) particles.Collider {
	return outline(left, top, right, top, right, bottom, left, bottom)
}

func ball(x, y, radius float64) particles.Collider {
	return particles.Collider{Points: []particles.Vec2{{X: x, Y: y}}, Radius: radius}
}

// posed is a shape turned clockwise about the origin, then moved.
func posed(shape particles.Collider, angle, x, y float64) particles.Collider {
	sin, cos := math.Sincos(angle)
	points := make([]particles.Vec2, len(shape.Points))
	for i, p := range shape.Points {
		points[i] = particles.Vec2{X: x + p.X*cos - p.Y*sin, Y: y + p.X*sin + p.Y*cos}
	}
	shape.Points = points
	return shape
}

// depthIn is how far a point is inside a circle or a convex polygon that runs
// clockwise. It is below zero outside.
func depthIn(shape particles.Collider, at particles.Vec3) float64 {
	if len(shape.Points) == 1 {
		return shape.Radius - math.Hypot(at.X-shape.Points[0].X, at.Y-shape.Points[0].Y)
	}
	depth := math.Inf(1)
	for i, a := range shape.Points {
		b := shape.Points[(i+1)%len(shape.Points)]
		depth = min(depth, ((b.X-a.X)*(at.Y-a.Y)-(b.Y-a.Y)*(at.X-a.X))/math.Hypot(b.X-a.X, b.Y-a.Y))
	}
	return depth
}

// bouncy is a layer that falls at some px/s², and bounces.
func bouncy(gravity, restitution, friction float64) particles.Layer {
	return particles.Layer{
		Gravity:   particles.Vec3{Y: gravity},
		Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: restitution, Friction: friction},
	}
}

// thrown is a particle at a position with a velocity.
func thrown(x, y, vx, vy float64) particles.Particle {
	return particles.Particle{Position: particles.Vec3{X: x, Y: y}, Velocity: particles.Vec3{X: vx, Y: vy}}
}

// release adds an emitter at the origin, and emits particles into its one layer.
// Unless the layer says otherwise, they outlive any test.
func (s *stage) release(layer particles.Layer, all ...particles.Particle) emitters.Emitter {
	s.t.Helper()
	if layer.Life == (particles.Range{}) {
		layer.Life = particles.Fixed(100)
	}
	layer.Capacity = len(all)
	e := s.add(0, 0, layer)
	s.emitInto(e, all...)
	return e
}

func (s *stage) emitInto(e emitters.Emitter, all ...particles.Particle) {
	s.t.Helper()
	for _, p := range all {
		s.must(e.Pool(0).Emit(p))
	}
}

// hitsDuring runs for some seconds, and returns the hits that they made.
func (s *stage) hitsDuring(seconds, hz float64) (hits []emitters.Hit) {
	s.t.Helper()
	for range int(math.Round(seconds * hz)) {
		s.steps(1, 1/hz)
		hits = append(hits, s.Hits()...)
	}
	s.steps(1, 0)
	return append(hits, s.Hits()...)
}

// nearXY fails the test unless a vector is within a distance of (x, y).
func (s *stage) nearXY(what string, got particles.Vec3, x, y, tolerance float64) {
	s.t.Helper()
	if !(math.Hypot(got.X-x, got.Y-y) <= tolerance) {
		s.t.Errorf("%s is (%.4f, %.4f), want (%.4f, %.4f) ± %v", what, got.X, got.Y, x, y, tolerance)
	}
}
