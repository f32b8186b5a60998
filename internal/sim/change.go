package sim

import (
	"github.com/hibana-go/hibana/internal/pool"
	"github.com/hibana-go/hibana/internal/program"
	"github.com/hibana-go/hibana/internal/rules"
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
	n, err := e.entryFor(effect)
	if err != nil {
		return nil, err
	}
	was := matchLayers(in.Effect, n.effect)
	if n == in.entry {
		return was, nil
	}
	old, err := in.saveExcept(emptied)
	if err != nil {
		return nil, err
	}
	trial := Instance{engine: e, entry: n, Pin: in.Pin}
	home, region, err := trial.storage(n.effect)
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
			count, kept.OriginX, kept.OriginY = len(parent.Slots)*int(l.Rules.Brood), parent.OriginX, parent.OriginY
		}
		kept.keepNewest(count, l.Parent == nil)
	}
	for _, l := range in.layers {
		if p := l.pool; p != nil {
			e.retired.Emitted, e.retired.Dropped, e.retired.Overwritten = e.retired.Emitted+p.Emitted, e.retired.Dropped+p.Dropped, e.retired.Overwritten+p.Overwritten
			release(p)
		}
	}
	in.vacate()
	in.entry.users--
	n.users++
	in.adopt(n, pools)
	in.home, in.region, in.failure = home, region, nil
	return was, in.Restore(&state)
}

// keepNewest cuts a window to a count, or fills an empty one with dead slots.
func (p *PoolState) keepNewest(count int, hasRing bool) {
	if len(p.Slots) < count {
		p.Slots, p.Traits = make([]rules.Slot, count), make([]rules.Traits, count)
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
func matchLayers(old, changed *program.Effect) []int {
	was, taken := make([]int, len(changed.Layers)), make([]bool, len(old.Layers))
	for _, i := range changed.StepOrder {
		l := changed.Layers[i]
		fits := func(j int) bool {
			o := old.Layers[j]
			family := (l.Parent == nil && o.Parent == nil) ||
				(l.Parent != nil && o.Parent != nil && was[l.ParentIndex] == o.ParentIndex && l.Rules.Brood == o.Rules.Brood)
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

func named(effect *program.Effect, name string) bool {
	for _, l := range effect.Layers {
		if name != "" && l.Name == name {
			return true
		}
	}
	return false
}
