package emitters

import (
	"cmp"
	"math"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/render"
	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// StirGas gives every gas within a circle a velocity, once, as a sword's swing
// would. It is firmest at the centre. For a steady draught, use a zone of the wind.
func (s *System) StirGas(zone particles.Zone) error {
	err := cmp.Or(s.usable(), world.Numbers("zone.center", zone.Center.X, zone.Center.Y),
		world.Number("zone.radius", zone.Radius, 1e-6), world.Numbers("zone.velocity", zone.Velocity.X, zone.Velocity.Y))
	if err == nil {
		s.engine.StirGas(zone)
	}
	return err
}

// passGasesOn follows the release of an emitter that may have left a shared gas to
// another, which must draw it at once.
func (s *System) passGasesOn() {
	for in := s.engine.NextWoken(); in != nil; in = s.engine.NextWoken() {
		s.ownerOf(in).wake()
		s.ownerOf(in).particlesChanged()
	}
}

// listGas is listPool for a gas layer.
func (s *System) listGas(list *drawList, n *node, layer int, grid artGrid, tint kernel.Vec4) {
	view, ok := n.instance.GasView(layer)
	if !ok {
		return
	}
	l, camera := n.instance.Effect.Layers[layer], grid.camera(s.camera)
	toTarget, area := view.ToWorld.Then(camera), s.area(n.layerBox(layer).Mapped(camera), grid.margin()).Intersect(s.target)
	if (area.Empty() && !list.unseen) || !toTarget.Inverse().Within(largestScale, math.MaxFloat32) {
		return
	}
	// The plan takes it for an empty pool on the CPU until it makes the step.
	e := render.Entry{Backend: s.engine.Backends.CPU(), Area: area, Gas: render.GasItem{Picture: view.Picture, ToTarget: toTarget, Parts: kernel.WholeGas}}
	e.Layer, e.View.Tint, e.View.Recolor = l, tint, kernel.UnpackColor(list.recolor)
	if e.View.Tint.W *= float32(view.Opacity); grid.side != 0 {
		e.Art = grid.art(n.instance.Effect.Palette)
	}
	switch {
	case list.only.set:
		e.Gas.Parts = kernel.GasFlameLight
		list.share(n.instance.Effect)
	case l.Lit && s.options.Lighting != nil:
		// The smoke takes the light, and the flame shines by itself.
		e.Lit, e.Gas.Parts = true, kernel.GasSmoke
		list.entries = append(list.entries, e)
		e.Lit, e.Gas.Parts = false, kernel.GasFlame
	}
	list.entries = append(list.entries, e)
}

// shadeGases starts on the pictures of all of a plan's gases, so that one wait serves them.
func (s *System) shadeGases() (failure error) {
	for _, e := range s.plan.Gases {
		if p := e.Gas.Picture; s.engine.Serves(p.Backend) {
			failure = cmp.Or(failure, s.engine.CheckGas(p.Backend, p.Start()))
		}
	}
	return failure
}

// drawGas takes a step of the plan that draws a gas, unless its backend has since failed.
func (s *System) drawGas(target canvas, step int) error {
	p := s.plan.Gases[s.plan.Steps[step].From].Gas.Picture
	if !s.engine.Serves(p.Backend) {
		return nil
	}
	return s.engine.CheckGas(p.Backend, target.Do(&s.plan, step, nil))
}
