package sim

import "github.com/hibana-go/hibana/internal/kernel"

// followView readies the step of a layer of weather, and says whether there is a view
// for it to follow. Positions are then kept from near the view, and not the emitter.
func (in *Instance) followView(layer int, s *kernel.Step) bool {
	w, own := in.engine.World, &in.layers[layer]
	if !in.Effect.Layers[layer].Weather || w.Table.ViewSize.X == 0 {
		return false
	}
	s.Shift = own.pool.Recentre(float64(w.Table.ViewX), float64(w.Table.ViewY))
	// Only the first of a tick's steps sees the view change size.
	if s.LastViewSize = w.Table.ViewSize; own.viewClock != w.Clock {
		s.LastViewSize, own.viewClock = w.SizeBefore, w.Clock
	}
	return true
}
