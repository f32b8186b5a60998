package conformance_test

import (
	"image"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/render"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// addBallast makes the automatic choice move every pool to WebGPU, and is never seen.
func (s *stage) addBallast() emitters.Emitter {
	s.t.Helper()
	e := s.add(-9000, 0, salvo(crowd/3, 99, 0))
	e.SetVisible(false)
	return e
}

// setCosts stands in for measuring them. It follows a tick on WebGPU, which drops any others.
func (s *stage) setCosts(costs render.Costs) {
	own, measured := probe.Costs(s.System)
	*own, *measured = costs, true
}

func TestTheAutomaticChoiceOfRoute(t *testing.T) {
	testutil.NeedGame(t)
	s := automatic(t, 0)
	s.subtest("its costs are measured once", costsAreMeasured)
	s.subtest("either route gives the picture", routesLookAlike)
	s.subtest("no allocations", func(t *testing.T, s *stage) {
		s.addBallast()
		s.steps(1, tick)
		s.setCosts(mixingCosts)
		streetAllocatesNothing(t, s)
	})
}

// mixingCosts let a street's puffs repay an overlay, but not the one particle of a haze.
var mixingCosts = render.Costs{Quad: 2000}

func routesLookAlike(t *testing.T, s *stage) {
	s.addBallast()
	s.steps(1, tick)
	// frames returns the last, drawn together with sprites and then one by one.
	frames := func(costs render.Costs) (pictures [2]*image.RGBA, carried int) {
		s.setCosts(costs)
		for way := range pictures {
			removeAll(s.System)
			s.addBallast()
			st := newStreet(s, [...]*tile{greenGlass(), nil}[way], 0)
			for range 4 {
				pictures[way] = st.frame(1, [...]func(){st.drawTogether, st.drawEach(0)}[way])
				s.waitedOnce()
			}
			near(t, "pools on the CPU", s.Stats().CPUPools, 0, 0)
			carried += s.Stats().ReadbackPixels
		}
		return pictures, carried
	}
	overlays, carriedForOverlays := frames(render.Costs{Quad: 1e9})
	quads, carriedForQuads := frames(render.Costs{Carry: 1e9})
	mixed, carriedForMixed := frames(mixingCosts)
	if carriedForQuads != 0 || carriedForMixed == 0 || carriedForMixed >= carriedForOverlays {
		t.Errorf("%d pixels are carried for quads, %d for a mix and %d for overlays", carriedForQuads, carriedForMixed, carriedForOverlays)
	}
	st := newStreet(s, nil, 0)
	for way := range overlays {
		st.sameWithinRounding("as quads", quads[way], overlays[way])
		st.sameWithinRounding("by both routes", mixed[way], overlays[way])
	}
}

func costsAreMeasured(t *testing.T, s *stage) {
	s.addBallast()
	s.add(4, 4, solid(0xff0000, 8))
	costs, measured := probe.Costs(s.System)
	for ticks := 0; !*measured; ticks++ {
		if ticks > 100 {
			t.Fatal("the costs are still not known")
		}
		s.steps(1, tick)
		colorIs(t, "the particle, between trials", s.picture(8, 8, nil).RGBAAt(4, 4), 0xff0000)
		s.waitedOnce()
	}
	for _, cost := range []float64{costs.Quad, costs.QuadFill, costs.OverlayFill, costs.Carry} {
		if !(cost > 0) || math.IsInf(cost, 0) {
			t.Errorf("the costs are %+v", *costs)
		}
	}
	if *costs == render.TypicalCosts {
		t.Error("a trial failed, so the typical costs stand in")
	}
	first := *costs
	if s.steps(5, tick); *costs != first {
		t.Errorf("the costs went from %+v to %+v", first, *costs)
	}
}

func TestManyPoolsMoveBetweenBackendsTogether(t *testing.T) {
	// The pools are full, so their windows wrap round.
	layer := particles.Layer{Rate: 90, Capacity: 10, Life: particles.Fixed(0.3), Speed: particles.Between(10, 90), Direction: particles.Between(0, 6)}
	effect, s, reference := effectOf(layer, salvo(3, 99, 5)), automatic(t, 0), onCPU(t)
	var all, twins []emitters.Emitter
	for i := range 50 {
		options := &emitters.EmitterOptions{Seed: uint64(1 + i)}
		all, twins = append(all, s.addIn(s.Root(), float64(i), 0, effect, options)), append(twins, reference.addIn(reference.Root(), float64(i), 0, effect, options))
	}
	after := func(when string, steps, onCPU, readBacks int) {
		t.Helper()
		before := s.stats()
		s.steps(steps, 0.043)
		reference.steps(steps, 0.043)
		if submissions := s.stats().Submissions - before.Submissions; submissions > steps+2 {
			t.Errorf("%s: %d steps took %d submissions", when, steps, submissions)
		}
		near(t, when+": read-backs", s.stats().ReadBacks-before.ReadBacks, readBacks, 0)
		near(t, when+": pools on the CPU", s.Stats().CPUPools, onCPU, 0)
		for i := range 2 * len(all) {
			got, want := s.read(all[i/2], i%2), reference.read(twins[i/2], i%2)
			if len(got) != len(want) || len(want) < 3 {
				t.Fatalf("%s: pool %d has %d particles, want %d", when, i, len(got), len(want))
			}
			for n := range want {
				if got[n].Birth != want[n].Birth || math.Hypot(got[n].Position.X-want[n].Position.X, got[n].Position.Y-want[n].Position.Y) > 0.01 {
					t.Fatalf("%s: pool %d has %+v, want %+v", when, i, got[n], want[n])
				}
			}
		}
	}
	after("at first", 7, 100, 0)
	ballast := s.addBallast()
	after("on WebGPU", 1, 0, 0)
	ballast.Remove()
	after("back on the CPU", 50, 100, 1)
}
