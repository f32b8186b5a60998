package sim

import (
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/bounds"
)

// adoptBounds takes the saved bounds in place of those found from the
// particles, if they hold the boxes that the particles are in. Backends choose
// how to paint by the bounds, so others would change some pixels.
func (in *Instance) adoptBounds(pools []PoolState, occupied []geom.Box) {
	others := make([]bounds.Track, len(pools))
	for i := range pools {
		if others[i].Model = in.layers[i].track.Model; !others[i].SetWords(pools[i].Bounds) {
			return
		}
	}
	swap := func() {
		for i := range others {
			others[i], in.layers[i].track = in.layers[i].track, others[i]
		}
		in.touch()
	}
	swap()
	for i, box := range occupied {
		if extent := in.Extent(i); !(extent.Diagonal >= 0) || extent.Box.Union(box) != extent.Box {
			swap()
			return
		}
	}
}

// retrack starts a layer's bounds afresh from its particles, and returns the box
// that they are in.
func (in *Instance) retrack(layer int, c contents) geom.Box {
	var found bounds.Found
	box, p := include(&found, c), in.layers[layer].pool
	if in.startTrack(layer, &found); box.IsEmpty() {
		return box
	}
	return box.Plus(geom.Point(p.OriginX, p.OriginY, 0))
}

// include is Found.Include for many particles: it finds their extremes in
// float32, which is several times as fast, and includes those. It returns the
// box of their positions.
func include(found *bounds.Found, c contents) geom.Box {
	var low, high kernel.Slot
	seen, pose := false, int32(0)
	for i := range c.slots {
		s := &c.slots[i]
		if s.VelocityLife.W < 0 { // hidden weather, which will be seen again
			shown := *s
			shown.VelocityLife.W = -shown.VelocityLife.W
			s = &shown
		}
		if s.PositionAge.W >= s.VelocityLife.W {
			continue
		}
		if !seen || (c.traits[i].Pose^pose)&^kernel.PoseLabel != 0 {
			pose = c.traits[i].Pose
			found.Include(s, pose) // it has a scale of its own
		}
		if !seen {
			seen, low, high = true, *s, *s
		}
		widen(&low.PositionAge, &high.PositionAge, &s.PositionAge)
		widen(&low.VelocityLife, &high.VelocityLife, &s.VelocityLife)
		if s.VelocityLife.W > high.VelocityLife.W {
			high.VelocityLife.W = s.VelocityLife.W
		}
	}
	if !seen {
		return geom.Empty
	}
	found.Include(&low, pose)
	found.Include(&high, pose)
	point := func(v kernel.Vec4) geom.Box { return geom.Point(float64(v.X), float64(v.Y), float64(v.Z)) }
	return point(low.PositionAge).Union(point(high.PositionAge))
}

// widen makes low and high cover v's x, y and z.
func widen(low, high, v *kernel.Vec4) {
	if v.X < low.X {
		low.X = v.X
	} else if v.X > high.X {
		high.X = v.X
	}
	if v.Y < low.Y {
		low.Y = v.Y
	} else if v.Y > high.Y {
		high.Y = v.Y
	}
	if v.Z < low.Z {
		low.Z = v.Z
	} else if v.Z > high.Z {
		high.Z = v.Z
	}
}

func (in *Instance) startTrack(layer int, found *bounds.Found) {
	l, centre := &in.layers[layer], in.Transform
	if l.pool.Anchored {
		centre.X, centre.Y = 0, 0
	}
	l.track.Reset()
	l.track.Advance(&bounds.Forces{Air: in.engine.World.Air, Pull: in.engine.World.Pull(), Step: in.LastStep}, centre.X, centre.Y)
	l.track.Placed(found, l.pool.OriginX, l.pool.OriginY)
}
