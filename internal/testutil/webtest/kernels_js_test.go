package webtest

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

var (
	allRound = particles.Between(0, 2*math.Pi)
	warm     = particles.Fade(particles.Hex(0xffc040, 1), particles.Hex(0xff2080, 0.6))
	cool     = particles.Fade(particles.Hex(0x2060ff, 1))
)

// testKernels runs the backend's kernels against the CPU.
func testKernels(s *stage) {
	s.run("collisions", collisions)
	s.run("pickups", pickups)
	s.run("sub-emitters", subEmitters)
	s.run("sort", sortByDepth)
	s.run("ribbon", ribbon)
	s.run("swarm", swarm)
	s.run("compute rasteriser", computeRasteriser)
	s.run("compute blending", computeBlending)
	s.run("scatter and gather", scatterAndGather)
}

func everyPipelineHasRun(s *stage) {
	unused := script(`return [...spy.unused].map(pipeline => pipeline.label).join(", ")`).String()
	if made := script(`return spy.made`).Int(); made == 0 || unused != "" {
		s.t.Errorf("of %d pipelines, these never ran: %s", made, unused)
	}
}

type colliders []particles.Collider

func (c colliders) Colliders() []particles.Collider { return c }

func collisions(s *stage) {
	const count, floor = 100, 7
	for _, fx := range s.systems() {
		fx.SetColliders(colliders{{ID: floor, Points: []particles.Vec2{{X: -100, Y: 70}, {X: 300, Y: 90}}}})
		defer fx.SetColliders(nil)
	}
	drops := s.play(effectOf(particles.Layer{
		Bursts: burstOf(count), Life: particles.Fixed(100), Speed: particles.Between(150, 250), Direction: particles.Around(math.Pi/2, 0.5),
		Size: particles.Fixed(5), Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.1, Report: true},
	}), width/2, 40)
	var hits [2][]emitters.Hit
	framesUntil(s.t, "every drop's hit", func() bool {
		s.advance(1)
		for i, fx := range s.systems() {
			hits[i] = append(hits[i], fx.Hits()...)
		}
		return len(hits[0]) >= count
	})
	if len(hits[0]) != count || len(hits[1]) != count {
		s.t.Fatalf("there are %d hits, and %d on the CPU, want %d", len(hits[0]), len(hits[1]), count)
	}
	for i, want := range hits[1] {
		got := hits[0][i]
		if got.Collider != floor || got.Emitter != drops[0] || math.Hypot(got.Position.X-want.Position.X, got.Position.Y-want.Position.Y) > 0.05 {
			s.t.Fatalf("hit %d is %+v, want %+v", i, got.Hit, want.Hit)
		}
	}
	s.expectParticles(drops, 0)
	framesUntil(s.t, "the live count", func() bool { return s.fx.Stats().Live == count })
}

func subEmitters(s *stage) {
	shells := s.play(effectOf(
		particles.Layer{Name: "shell", Bursts: burstOf(12), Life: particles.Between(0.1, 0.2), Speed: particles.Fixed(200), Direction: allRound},
		particles.Layer{Parent: &particles.Parent{Layer: "shell", Count: 10}, Size: particles.Fixed(5), Color: warm, Blend: particles.BlendAdditive},
	), width/2, height/2)
	s.advance(24)
	s.expectParticles(shells, 1)
	s.expectPicture(nil)
}

// sortByDepth has enough particles for sorted blocks to be merged.
func sortByDepth(s *stage) {
	s.play(effectOf(particles.Layer{
		Bursts: burstOf(2500), Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 40}, Z: particles.Between(-50, 50),
		Size: particles.Fixed(8), Color: warm, AltColor: cool, Order: particles.OrderDepth,
	}), width/2, height/2)
	s.advance(2)
	s.expectPicture(nil)
}

func ribbon(s *stage) {
	trail := s.play(effectOf(particles.Layer{Rate: 120, Life: particles.Fixed(1), Ribbon: true, Size: particles.Fixed(14), Color: warm}), 20, height/2)
	for step := range 30 {
		for _, e := range trail {
			s.must(e.SetPosition(20+4*float64(step), height/2+30*math.Sin(float64(step)/5)))
		}
		s.advance(1)
	}
	s.expectPicture(nil)
}

func swarm(s *stage) {
	all := func(v float64) [][]float64 { return [][]float64{{v, v}, {v, v}} }
	cells := s.play(effectOf(particles.Layer{Bursts: burstOf(300), Size: particles.Fixed(5), Space: particles.SpaceLocal, Swarm: &particles.Swarm{
		Colors:     []particles.Color{particles.Hex(0xff4040, 1), particles.Hex(0x40ff40, 1)},
		Attraction: [][]float64{{0.5, -0.4}, {0.3, 0.2}}, MinRadius: all(6), MaxRadius: all(20),
		Size: particles.Vec3{X: 140, Y: 100}, Walls: particles.WallsWrap,
	}}), width/2, height/2)
	s.advance(5)
	s.expectParticles(cells, 0)
	s.expectPicture(nil)
}

// computeRasteriser has a plain pool and one that is not, under a few
// particles that only the render pass can draw.
func computeRasteriser(s *stage) {
	painter := probe.Inspect(s.fx).Engine.Backends.GPU().(interface{ SetTiled(bool) })
	painter.SetTiled(true)
	defer painter.SetTiled(false)
	plain := particles.Layer{
		Bursts: burstOf(17_000), Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 45}, Size: particles.Fixed(3),
		Color: particles.Fade(particles.Hex(0xff8020, 0.1)), Blend: particles.BlendAdditive,
	}
	full := plain
	full.Filter, full.Color = particles.FilterNearest, particles.Fade(particles.Hex(0x2080ff, 0.1))
	s.play(effectOf(plain), 55, height/2)
	s.play(effectOf(full, particles.Layer{Bursts: burstOf(10), Color: cool}), 105, height/2)
	s.advance(2)
	s.expectPicture(nil)
}

// computeBlending has enough overdraw for the ordered compute rasteriser.
func computeBlending(s *stage) {
	painter := probe.Inspect(s.fx).Engine.Backends.GPU().(interface{ SetBlended(bool) })
	painter.SetBlended(true)
	defer painter.SetBlended(false)
	s.play(effectOf(particles.Layer{
		Bursts: burstOf(3000), Shape: particles.Shape{Kind: particles.ShapeRing, Radius: 45}, Size: particles.Fixed(36), Color: warm, AltColor: cool,
	}), width/2, height/2)
	s.advance(2)
	s.expectPicture(nil)
}

// scatterAndGather moves particles as a pool that changes backend does, into a window
// that wraps round its ring.
func scatterAndGather(s *stage) {
	const capacity, first, count = 100, 90, 30
	gpu := probe.Inspect(s.fx).Engine.Backends.GPU()
	region, err := gpu.Alloc(capacity)
	s.must(err)
	defer gpu.Free(region)
	slots, traits := make([]kernel.Slot, count), make([]kernel.Traits, count)
	for i := range slots {
		slots[i].PositionAge.X, traits[i].Tint = float32(i+1), int32(i+1)
	}
	spans := []backend.Span{{Page: region.Page, Window: kernel.Window{Base: int32(region.Base), Capacity: capacity, First: first, Count: count}}}
	s.must(gpu.Scatter(spans, slots, traits))

	gotSlots, gotTraits := make([]kernel.Slot, count), make([]kernel.Traits, count)
	s.must(gpu.Read(region.Page, region.Base, gotSlots[:1], gotTraits[:1]))
	if gotSlots[0] != slots[capacity-first] {
		s.t.Errorf("the ring starts with %v", gotSlots[0])
	}
	if s.must(gpu.Gather(spans, gotSlots, gotTraits)); !slices.Equal(gotSlots, slots) || !slices.Equal(gotTraits, traits) {
		s.t.Errorf("the particles came back as %v and %v", gotSlots, gotTraits)
	}
}
