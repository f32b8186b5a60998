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
		if want := drops[1][i].Position; distance(drop.Position, want) > 0.1 {
			t.Errorf("drop %d is at %v, want %v", i, drop.Position, want)
		}
	}
}

func flock(count int) particles.Layer {
	return particles.Layer{Space: particles.SpaceLocal, Bursts: []particles.Burst{{Count: count}}, Size: particles.Fixed(4), Swarm: &particles.Swarm{
		Colors:     []particles.Color{particles.Hex(0xff0000, 1), particles.Hex(0x00ff00, 1)},
		Attraction: [][]float64{{0.5, -0.3}, {0.2, 0.4}},
		MinRadius:  [][]float64{{8, 8}, {8, 8}}, MaxRadius: [][]float64{{30, 30}, {30, 30}},
		Size: particles.Vec3{X: 120, Y: 100, Z: 80}, Walls: particles.WallsWrap,
	}}
}

func TestSwarmsMatchTheCPUsGrid(t *testing.T) {
	var swarms [2][]particles.Particle
	for i, kind := range []emitters.Backend{emitters.BackendKage, emitters.BackendCPU} {
		fx := newSystem(t, kind)
		both := []emitters.Emitter{play(t, fx, 0, 0, flock(300)), play(t, fx, 0, 0, flock(50))}
		run(t, fx, 4)
		for _, e := range both {
			var err error
			swarms[i], err = e.Pool(0).Read(swarms[i])
			must(t, err)
		}
	}
	if len(swarms[0]) != 350 || len(swarms[1]) != 350 {
		t.Fatalf("read %d and %d particles, want 350", len(swarms[0]), len(swarms[1]))
	}
	for i, p := range swarms[0] {
		if want := swarms[1][i]; distance(p.Position, want.Position) > 0.001 || distance(p.Velocity, want.Velocity) > 0.01 {
			t.Fatalf("particle %d is %+v, want %+v", i, p, want)
		}
	}
}

func distance(a, b particles.Vec3) float64 { return math.Hypot(math.Hypot(a.X-b.X, a.Y-b.Y), a.Z-b.Z) }
