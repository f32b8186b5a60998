package sim

import (
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/pool"
	"github.com/hibana-go/hibana/particles"
)

// SetEffect changes the effect, and keeps the clock and the particles of every
// layer that has a counterpart. It returns each new layer's old index, or -1.
// If that list is nil, it has failed and nothing has changed.
func (in *Instance) SetEffect(effect *particles.Effect) ([]int, error) {
	return in.changeEffect(effect, -1)
}

// changeEffect is SetEffect that need not keep the particles of one of the old layers.
func (in *Instance) changeEffect(source *particles.Effect, emptied int) ([]int, error) {
	e, old, from := in.engine, in.Effect, in.group
	g, err := e.playableGroupFor(source)
	if err != nil {
		return nil, err
	}
	oldIndex := matchLayers(old, g.effect)
	if g == from {
		return oldIndex, nil
	}
	compiled := e.resized(g, in.capacitiesFor(g, oldIndex))
	if in.failure == nil && sameLayout(old, compiled, oldIndex) && (in.backend == nil || in.backend.Admit(compiled) == nil) {
		in.dropChangedGases(compiled, oldIndex)
		in.swapEffect(g, compiled)
	} else if err = in.rearrange(g, compiled, oldIndex, emptied); in.group != g {
		e.supersede(g)
		return nil, err
	}
	for i, before := range oldIndex {
		if p := in.layers[i].pool; before >= 0 && p.Count > 0 {
			p.Tinted = p.Tinted || old.Layers[before].Tinted // live particles keep their tints
		}
	}
	in.HoldForDescendants(old, oldIndex)
	in.renumberGases()
	g.users++
	e.leave(from)
	e.supersede(from)
	return oldIndex, err
}

// capacitiesFor chooses the capacities for a changed effect. A derived one holds
// the layer's window, and stays as it is if it can, so that moving a slider seldom
// moves a particle.
func (in *Instance) capacitiesFor(g *group, oldIndex []int) (capacities effect.Capacities) {
	const mostSpare = 16 // times what is needed
	keepOrFit := func(current, needed int) int {
		switch {
		case needed > current:
			return max(needed, current+current/2)
		case current/mostSpare > needed:
			return needed
		}
		return current
	}
	// The first try leaves room to spare, and the second only what live particles need.
	for _, fit := range []func(current, needed int) int{keepOrFit, func(_, needed int) int { return needed }} {
		slots := 0.0
		for _, i := range g.effect.StepOrder {
			l := g.effect.Layers[i]
			capacity, children := l.Capacity, int(l.Rules.ChildrenPerParent)
			if before := oldIndex[i]; before >= 0 && in.hasWindow() {
				p := in.layers[before].pool
				if l.Parent == nil && g.effect.Source.Layers[i].Capacity == 0 {
					capacity = fit(p.Capacity, max(capacity, p.Count))
				} else if l.Parent != nil && l.Parent.On == particles.TriggerTrail {
					// A trail works with any number of slots to spare. Other triggers fill them all.
					current := int(in.Effect.Layers[before].Rules.ChildrenPerParent)
					children = fit(current, max(children, current))
				}
			}
			size := float64(capacity)
			if l.Parent != nil {
				size = float64(capacities[l.ParentIndex]) * float64(children)
			}
			slots += size * float64(l.Slots()/l.Capacity)
			capacities[i] = int32(min(size, particles.MaxCapacity))
		}
		if slots <= float64(min(max(g.mostSlots, in.Effect.Slots), particles.MaxCapacity)) {
			return capacities
		}
	}
	return g.effect.Capacities()
}

// swapEffect changes to an effect with the same layout, and touches no particle.
func (in *Instance) swapEffect(g *group, compiled *effect.Compiled) {
	moves := !sameMotion(in.Effect, compiled)
	if moves {
		in.Extent(0) // derives the sub-emitters' groups under the old models
	}
	in.group, in.Effect = g, compiled
	for i, model := range g.modelsFor(compiled) {
		model = in.vary(i, model)
		if l := &in.layers[i]; moves {
			l.track.Remodel(model, geom.Point(l.pool.OriginX, l.pool.OriginY, 0))
		} else {
			l.track.Restyle(model)
		}
	}
	in.touch()
}

// rearrange changes to an effect with another layout, by reading the particles back
// and writing them again. Unless the group has changed, nothing has.
func (in *Instance) rearrange(g *group, compiled *effect.Compiled, oldIndex []int, emptied int) error {
	to, err := in.reserve(compiled)
	if err != nil {
		return err
	}
	all := make([]contents, len(oldIndex))
	for i, before := range oldIndex {
		if before < 0 || before == emptied {
			continue
		}
		if all[i].slots, all[i].traits, err = in.Read(in.layers[before].pool); err != nil {
			in.cancel(to)
			return err
		}
	}

	in.dropChangedGases(compiled, oldIndex)
	old, oldLayers := in.Effect, in.layers
	pools := make([]*pool.Pool, len(oldIndex))
	for before, l := range oldLayers {
		if i := slices.Index(oldIndex, before); i >= 0 {
			if pools[i] = l.pool; before == emptied {
				l.pool.Clear()
			} else if compiled.Layers[i].Parent == nil {
				l.pool.Shrink(compiled.Layers[i].Capacity)
			}
			continue
		}
		retired := &in.engine.Retired
		retired.Emitted, retired.Dropped, retired.Overwritten = retired.Emitted+l.pool.Emitted, retired.Dropped+l.pool.Dropped, retired.Overwritten+l.pool.Overwritten
		release(l.pool)
	}
	in.occupy(to)
	in.adopt(g, compiled, pools)
	in.seedPools()
	in.failure = nil

	sources := make([]sourceMap, len(oldIndex))
	for _, i := range compiled.StepOrder {
		l, p, before := compiled.Layers[i], in.layers[i].pool, oldIndex[i]
		if before >= 0 {
			oldLayers[before].track = in.layers[i].track
			in.layers[i] = oldLayers[before]
		}
		if p.First = 0; l.Parent == nil {
			sources[i] = newest(len(all[i].slots), p.Count)
		} else {
			parent := in.layers[l.ParentIndex].pool
			p.OriginX, p.OriginY = parent.OriginX, parent.OriginY
			if in.follow(i); before < 0 {
				sources[i] = unborn(p.Count)
			} else {
				sources[i] = sources[l.ParentIndex].ofChildren(all[l.ParentIndex].slots, all[i].slots, old.Layers[before], l)
			}
		}
		all[i] = sources[i].gather(all[i])
		if before >= 0 && old.Layers[before].Ribbon != l.Ribbon {
			all[i].clearLabels(p.Staged)
		} else if before >= 0 && old.Layers[before].Rules.FrameMask != l.Rules.FrameMask {
			all[i].moveFrames(p.Staged, old.Layers[before].Rules.FrameMask, l.Rules.FrameMask)
		}
		if l.Swarm != nil {
			all[i].limitSpecies(p.Staged, l.Rules.Species)
		}
		in.retrack(i, all[i])
	}
	return in.writeAll(all)
}

// clearLabels is for a layer that becomes a ribbon or stops being one, since a pose
// keeps either an angle or a strand in the same bits.
func (c contents) clearLabels(staged []kernel.Staged) {
	for i := range c.traits {
		c.traits[i].Pose &^= kernel.PoseLabel
	}
	for i := range staged {
		staged[i].Pose &^= kernel.PoseLabel
	}
}

// limitSpecies makes the particles of a species that has gone the last of those that are left.
func (c contents) limitSpecies(staged []kernel.Staged, species int32) {
	limit := func(pose *int32) { *pose = *pose&^kernel.PoseLabel | min(*pose&kernel.PoseLabel, species-1) }
	for i := range c.traits {
		limit(&c.traits[i].Pose)
	}
	for i := range staged {
		limit(&staged[i].Pose)
	}
}
