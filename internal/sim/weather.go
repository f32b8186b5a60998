package sim

import (
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/pool"
)

// followView readies the step of a layer of weather, and says whether there is a view
// for it to follow.
func (in *Instance) followView(layer int, s *kernel.Step) bool {
	w, own := in.engine.World, &in.layers[layer]
	if !in.Effect.Layers[layer].Weather || w.Table.ViewSize.X == 0 {
		return false
	}
	// Only the first of a tick's steps sees the view change size.
	if s.LastViewSize = w.Table.ViewSize; own.viewTick != in.engine.advances {
		s.LastViewSize, own.viewTick = w.SizeBefore, in.engine.advances
	}
	return true
}

// recentreOnView keeps a pool's origin near the view, wherever its emitter is, and
// returns the step's shift.
func (in *Instance) recentreOnView(p *pool.Pool) kernel.Vec2 {
	t := &in.engine.World.Table
	return p.Recentre(float64(t.ViewX), float64(t.ViewY))
}
