package emitters

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/render"
	"github.com/hibana-go/hibana/internal/render/screen"
)

// routes is what the two ways of drawing a pool that is on WebGPU cost on this
// machine. They are measured once, so that a scene's pixels then depend only on the scene.
type routes struct {
	costs    render.Costs
	measured bool
	meter    screen.Meter
}

// choosesRoutes says whether pools on the GPU are drawn as quads where that is cheaper. A game that
// forces WebGPU gets pixels that never depend on a timing.
func (s *System) choosesRoutes() bool {
	_, paints := s.engine.Backends.GPU().(backend.Painter)
	return paints && backend.CanWait && !s.engine.Backends.Forced()
}

func (s *System) routing() render.Routing {
	routing := render.Routing{NoQuads: !backend.CanWait && s.engine.Backends.Kind == backend.WebGPU}
	if s.choosesRoutes() && s.screen.Target != nil {
		if routing.Costs = &s.costs; !s.measured {
			routing.Costs = &render.TypicalCosts
		}
	}
	return routing
}

// measureCosts runs the next trial, or all that are left, once the game has drawn
// and has pools on the GPU.
func (s *System) measureCosts(all bool) {
	choice := s.engine.Backends
	for more := true; more && !s.measured && choice.OnScreen && choice.Heavy && s.choosesRoutes(); more = all {
		gpu := choice.GPU()
		costs, done, err := s.meter.Step(gpu.(backend.Painter), &s.sources)
		if err != nil {
			// A GPU that has failed will fail the next step too, which reports it.
			costs, done = render.TypicalCosts, true
		}
		if done {
			s.costs, s.measured = costs, true
			s.meter.Close()
		}
	}
}

// routeCosts returns the costs for a snapshot, or nil if there are none.
func (s *System) routeCosts() []float64 {
	s.followGPU()
	if s.measureCosts(true); !s.measured {
		return nil
	}
	return []float64{s.costs.Quad, s.costs.QuadFill, s.costs.OverlayFill, s.costs.Carry}
}

// adoptRouteCosts takes what routeCosts gave on this same device.
func (s *System) adoptRouteCosts(costs []float64) {
	s.followGPU()
	if len(costs) == 4 && !slices.ContainsFunc(costs, func(c float64) bool { return !(c >= 0 && c <= math.MaxInt32) }) {
		s.costs, s.measured = render.Costs{Quad: costs[0], QuadFill: costs[1], OverlayFill: costs[2], Carry: costs[3]}, true
		s.meter.Close()
	}
}
