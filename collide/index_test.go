package collide_test

import (
	"fmt"
	"testing"

	"github.com/solarlune/resolv"

	"github.com/hibana-go/hibana/collide"
	"github.com/hibana-go/hibana/particles"
)

// counted is a shape that counts the times that any such is asked for its ID.
type counted struct {
	*resolv.Circle
	asked *int
}

func (c counted) ID() uint32 {
	*c.asked++
	return c.Circle.ID()
}

func TestShapeDoesNotWalkTheSpace(t *testing.T) {
	space, asked := resolv.NewSpace(4000, 16, 16, 16), 0
	var last counted
	for i := range 1000 {
		last = counted{resolv.NewCircle(float64(4*i), 8, 1), &asked}
		space.Add(last)
	}
	source, hit := collide.FromSpace(space), particles.Hit{Collider: int(last.ID())}
	source.Shape(hit)
	source.Colliders()
	if asked = 0; source.Shape(hit) != last || asked > 20 {
		t.Errorf("finding the last of 1,000 shapes asked for %d IDs", asked)
	}
}

func TestShapeSeesOneShapeReplaceAnother(t *testing.T) {
	for _, x := range []float64{8, -500} { // in the space's cells, and outside them
		old, replacement := resolv.NewCircle(x, 8, 1), resolv.NewRectangle(x, 8, 2, 2)
		space := resolv.NewSpace(64, 64, 16, 16)
		space.Add(old)
		source, hit := collide.FromSpace(space), particles.Hit{Collider: int(old.ID())}
		if source.Shape(hit) != old {
			t.Error("the shape was not found")
		}
		for _, other := range []particles.Hit{{Collider: hit.Collider, Tile: true}, {Collider: hit.Collider, Kind: particles.HitDeath}} {
			if source.Shape(other) != nil {
				t.Errorf("%+v has a shape", other)
			}
		}
		space.Remove(old)
		space.Add(replacement)
		if source.Shape(hit) != nil || source.Shape(particles.Hit{Collider: int(replacement.ID())}) != replacement {
			t.Errorf("at x = %v, the replacement was not seen", x)
		}
	}
}

func TestCollidersHaveTheirShapesTags(t *testing.T) {
	shape := resolv.NewCircle(0, 0, 1)
	shape.Tags().Set(1<<40 | 2)
	if got := collide.FromSpace(spaceOf(shape)).Colliders()[0].Tags; got != 1<<40|2 {
		t.Errorf("the tags are %b", got)
	}
}

func BenchmarkShape(b *testing.B) {
	for _, count := range []int{100, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			space := resolv.NewSpace(1600, 1600, 16, 16)
			var last resolv.IShape
			for i := range count {
				last = resolv.NewRectangleFromTopLeft(float64(i%100*16), float64(i/100*16), 16, 16)
				space.Add(last)
			}
			source, hit := collide.FromSpace(space), particles.Hit{Collider: int(last.ID())}
			for b.Loop() {
				source.Shape(hit)
			}
		})
	}
}
