package kage_test

import (
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

type colliders []particles.Collider

func (c colliders) Colliders() []particles.Collider { return c }

// Neighbouring fragments leave the contact loops at different times, which is
// where shader compilers go wrong.
func TestRainAmongCollidersMatchesTheCPU(t *testing.T) {
	var drops [2][]particles.Particle
	var hits [2]int
	for i, kind := range []emitters.Backend{emitters.BackendKage, emitters.BackendCPU} {
		fx := newSystem(t, kind)
		fx.SetColliders(colliders{
			{ID: 1, Points: []particles.Vec2{{X: -40, Y: 60}}, Radius: 30},
			{ID: 2, Points: []particles.Vec2{{X: 0, Y: 100}, {X: 100, Y: 60}}},
			{ID: 3, Points: []particles.Vec2{{X: -200, Y: 120}, {X: 200, Y: 120}, {X: 200, Y: 150}, {X: -200, Y: 150}}},
		})
		e := play(t, fx, 0, 0, particles.Layer{
			Rate: 200, Life: particles.Fixed(3), Shape: particles.Shape{Kind: particles.ShapeLine, Width: 150}, Gravity: particles.Vec3{Y: 800},
			Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.4, Friction: 0.2, Report: true},
		})
		for range 60 {
			run(t, fx, 1)
			hits[i] += len(fx.Hits())
		}
		var err error
		drops[i], err = e.Pool(0).Read(nil)
		must(t, err)
	}
	if hits[0] != hits[1] || hits[0] < 100 || len(drops[0]) != len(drops[1]) {
		t.Errorf("Kage has %d hits and %d drops, and the CPU %d and %d", hits[0], len(drops[0]), hits[1], len(drops[1]))
	}
	for i, drop := range drops[0] {
		if want := drops[1][i].Position; math.Hypot(drop.Position.X-want.X, drop.Position.Y-want.Y) > 0.1 {
			t.Errorf("drop %d is at %v, want %v", i, drop.Position, want)
		}
	}
}
