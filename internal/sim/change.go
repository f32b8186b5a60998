package sim

import (
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/pool"
	"github.com/hibana-go/hibana/particles"
)

// SetEffect changes the effect, and keeps the clock and the particles of every
// layer that has a counterpart. It returns each new layer's old index, or -1.
// If it fails, nothing has changed.
func (in *Instance) SetEffect(effect *particles.Effect) ([]int, error) {
	return in.changeEffect(effect, -1)
}

// changeEffect is SetEffect that drops the particles of one of the old layers.
func (in *Instance) changeEffect(effect *particles.Effect, emptied int) ([]int, error) {
	e := in.engine
	n, err := e.groupFor(effect)
	if err != nil {
		return nil, err
	}
	was := matchLayers(in.Effect, n.effect)
	if n == in.group {
		return was, nil
	}
	old, err := in.saveExcept(emptied)
	if err != nil {
		return nil, err
	}
	to, region, err := e.findStorage(n.effect)
	if err != nil {
		return nil, err
	}

	state, pools := State{in.Playhead, make([]PoolState, len(was))}, make([]*pool.Pool, len(was))
	for _, i := range n.effect.StepOrder {
		l, kept := n.effect.Layers[i], &state.Pools[i]
		if was[i] >= 0 {
			*kept, pools[i], in.layers[was[i]].pool = old.Pools[was[i]], in.layers[was[i]].pool, nil
		}
		count := min(len(kept.Slots), l.Capacity)
		if l.Parent != nil {
			parent := &state.Pools[l.ParentIndex]
			count, kept.OriginX, kept.OriginY = len(parent.Slots)*int(l.Rules.ChildrenPerParent), parent.OriginX, parent.OriginY
		}
		kept.keepNewest(count, l.Parent == nil)
	}
	for _, l := range in.layers {
		if p := l.pool; p != nil {
			e.Retired.Emitted, e.Retired.Dropped, e.Retired.Overwritten = e.Retired.Emitted+p.Emitted, e.Retired.Dropped+p.Dropped, e.Retired.Overwritten+p.Overwritten
			release(p)
		}
	}
	in.free()
	in.group.users--
	n.users++
	in.adopt(n, pools)
	in.backend, in.region, in.failure = to, region, nil
	return was, in.Restore(&state)
}

// keepNewest cuts a window to a count, or fills an empty one with dead slots.
func (p *PoolState) keepNewest(count int, hasRing bool) {
	if len(p.Slots) < count {
		p.Slots, p.Traits = make([]kernel.Slot, count), make([]kernel.Traits, count)
	}
	if hasRing && len(p.Slots) > count {
		ring := pool.Ring{Capacity: len(p.Slots), Count: len(p.Slots), Birth: p.Birth, Clock: p.Clock, Overwritten: p.Overwritten}
		ring.SetCohorts(p.Cohorts)
		ring.Shrink(count)
		p.Birth, p.Cohorts, p.Overwritten = ring.Birth, ring.Cohorts(), ring.Overwritten
	}
	p.Slots, p.Traits = p.Slots[len(p.Slots)-count:], p.Traits[len(p.Traits)-count:]
}

// matchLayers pairs layers by name, and then by index, where their particles
// mean the same thing.
func matchLayers(old, changed *effect.Compiled) []int {
	was, taken := make([]int, len(changed.Layers)), make([]bool, len(old.Layers))
	for _, i := range changed.StepOrder {
		l := changed.Layers[i]
		fits := func(j int) bool {
			o := old.Layers[j]
			family := (l.Parent == nil && o.Parent == nil) ||
				(l.Parent != nil && o.Parent != nil && was[l.ParentIndex] == o.ParentIndex && l.Rules.ChildrenPerParent == o.Rules.ChildrenPerParent)
			return !taken[j] && family && l.Space == o.Space && l.Ribbon == o.Ribbon && (l.Swarm == nil) == (o.Swarm == nil)
		}
		was[i] = -1
		if i < len(old.Layers) && fits(i) && (old.Layers[i].Name == l.Name || !named(changed, old.Layers[i].Name)) {
			was[i] = i
		}
		for j, o := range old.Layers {
			if l.Name != "" && o.Name == l.Name && fits(j) && (was[i] < 0 || old.Layers[was[i]].Name != l.Name) {
				was[i] = j
			}
		}
		if was[i] >= 0 {
			taken[was[i]] = true
		}
	}
	return was
}

func named(effect *effect.Compiled, name string) bool {
	for _, l := range effect.Layers {
		if name != "" && l.Name == name {
			return true
		}
	}
	return false
}
