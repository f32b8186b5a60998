package sim

import (
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/parallel"
	"github.com/hibana-go/hibana/internal/sim/bounds"
)

// Extent bounds a layer's particles, in their own space. It is worked out at
// most once a step, and only if asked for.
func (in *Instance) Extent(layer int) bounds.Extent {
	if in.measured != in.revision {
		in.measured = in.revision
		for _, i := range in.Effect.StepOrder {
			var parent *bounds.Track
			if p := in.Effect.Layers[i].ParentIndex; p >= 0 {
				parent = &in.layers[p].track
			}
			l := &in.layers[i]
			l.extent = l.track.Extent(parent, in.LastStep, geom.Point(l.pool.OriginX, l.pool.OriginY, 0))
			if l.pool.Count == 0 {
				l.extent = bounds.Extent{Box: l.gas.box()} // empty, unless it owns a gas
			}
		}
	}
	return in.layers[layer].extent
}

// Item fills in what the instance knows of drawing a layer. toTarget maps the
// layer's space to the target, and lag is the fraction of a step to draw behind.
func (in *Instance) Item(layer int, toTarget geom.Affine, lag float64, item *backend.Item) {
	l, p := in.Effect.Layers[layer], in.layers[layer].pool
	item.Page, item.Layer, item.Revision = in.region.Page, l, in.revision
	item.Wide = l.Tinted || l.Swarm != nil || p.Tinted || cap(p.Staged) > 0
	view := &item.View
	in.window(layer, &view.Window)
	// The origin meets the camera in float64, so only the small sum is rounded.
	x, y := toTarget.Apply(p.OriginX, p.OriginY)
	view.Axes, view.Offset = Axes(toTarget), kernel.Vec2{X: float32(x), Y: float32(y)}
	view.Lag, view.Size = float32(lag*in.LastStep), float32(in.Variation.Size)
}

// Count is the size of a layer's window.
func (in *Instance) Count(layer int) int { return in.layers[layer].pool.Count }

// minMeasured is the instances that repay waking another core to find their extents.
const minMeasured = 16

// Measurer finds the extents of many instances on all cores, ahead of a drawing that
// would ask for them one by one.
type Measurer struct{ stale []*Instance }

// Add queues an instance, unless its extents are known.
func (m *Measurer) Add(in *Instance) {
	if in.measured != in.revision {
		m.stale = append(m.stale, in)
	}
}

// Run empties the queue. A few instances are left for whoever asks.
func (m *Measurer) Run(workers *parallel.Workers) {
	if pieces := len(m.stale) / minMeasured; pieces > 1 {
		workers.Run(m, pieces)
	}
	clear(m.stale)
	m.stale = m.stale[:0]
}

// Do implements parallel.Task.
func (m *Measurer) Do(_, piece int) {
	for _, in := range m.stale[piece*minMeasured:][:minMeasured] {
		in.Extent(0)
	}
}
