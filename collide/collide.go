// Package collide lets particles meet the shapes of a resolv space:
//
//	fx.SetColliders(collide.FromSpace(space))
//
// The space is read once a tick, so shapes may be added, removed, moved, turned
// and scaled freely. resolv is never asked about a particle.
package collide

import (
	"math"

	"github.com/solarlune/resolv"

	"github.com/hibana-go/hibana/particles"
)

// A Source is a [particles.ColliderSource] that reads a resolv space. It belongs
// to the goroutine that changes the space and updates the system. The zero
// value has no shapes.
type Source struct {
	space *resolv.Space
	tags  resolv.Tags
	all   bool

	colliders []particles.Collider
	points    []particles.Vec2
	index
}

// FromSpace follows the circles, polygons and lines of a space. Given tags, it
// takes only the shapes that have at least one of them. A nil space is empty.
//
// Shapes count wherever they are, outside the space's cells too. A polygon that
// is not Closed is a chain of lines. A type of the game's own that embeds a
// polygon always counts as closed, and costs an allocation each tick.
func FromSpace(space *resolv.Space, tags ...resolv.Tags) *Source {
	s := &Source{space: space, all: len(tags) == 0}
	for _, tag := range tags {
		s.tags |= tag
	}
	return s
}

// Colliders returns the shapes as they are now, with resolv's IDs and tags. The result
// is valid until the next call, which allocates only if the space has grown.
func (s *Source) Colliders() []particles.Collider {
	if s == nil || s.space == nil {
		return nil
	}
	s.colliders, s.points, s.fresh = s.colliders[:0], s.points[:0], false
	s.space.ForEachShape(func(shape resolv.IShape, _, _ int) bool {
		if s.all || shape.Tags().Has(s.tags) {
			s.add(shape)
		}
		return true
	})
	return s.colliders
}

// A game's own shape may embed one of resolv's, so shapes are told apart by
// their methods.
type (
	circle  interface{ Radius() float64 }
	polygon interface {
		Transformed() []resolv.Vector
	}
)

func (s *Source) add(shape resolv.IShape) {
	collider, first := particles.Collider{ID: int(shape.ID()), Tags: uint64(*shape.Tags())}, len(s.points)
	switch shape := shape.(type) {
	case *resolv.ConvexPolygon:
		s.addPolygon(shape)
	case polygon:
		for _, p := range shape.Transformed() {
			s.points = append(s.points, particles.Vec2(p))
		}
	}
	if round, ok := shape.(circle); ok && len(s.points) == first {
		collider.Radius = math.Abs(round.Radius())
		s.points = append(s.points, particles.Vec2(shape.Position()))
	}
	collider.Points = s.points[first:len(s.points):len(s.points)]
	s.colliders = append(s.colliders, collider)
}

// addPolygon does what Transformed does, without allocating: it scales, turns by
// minus the rotation, then moves.
func (s *Source) addPolygon(p *resolv.ConvexPolygon) {
	at, scale, first := p.Position(), p.Scale(), len(s.points)
	sin, cos := math.Sincos(-p.Rotation())
	for _, point := range p.Points {
		x, y := point.X*scale.X, point.Y*scale.Y
		s.points = append(s.points, particles.Vec2{X: x*cos - y*sin + at.X, Y: x*sin + y*cos + at.Y})
	}
	if !p.Closed {
		// There and back again is a polygon with no inside.
		for i := len(s.points) - 2; i > first; i-- {
			s.points = append(s.points, s.points[i])
		}
	}
}
