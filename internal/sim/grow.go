package sim

import (
	"errors"
	"fmt"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/particles"
)

// growthLimit is the most slots that an instance's pools may grow to, so that one
// wild intensity or jump cannot take all of a game's memory.
func growthLimit(compiled *effect.Compiled) int {
	const leastSlots, factor = 1 << 20, 16
	return max(leastSlots, factor*min(compiled.Slots, particles.MaxCapacity/factor))
}

// makeRoom grows a layer's pool, if its capacity was derived and some births would
// overwrite other particles. Call it before any step of the instance is in a
// batch. It may change Effect to one with other capacities.
func (in *Instance) makeRoom(layer, births int) {
	p := in.layers[layer].pool
	need := p.Count + len(p.Staged) + births
	if in.Effect.Layers[layer].Swarm != nil {
		need = births // none of it dies, so it would otherwise grow for ever
	}
	if need <= p.Capacity || births == 0 || in.Effect.Source.Layers[layer].Capacity > 0 || in.failure != nil {
		return
	}
	g, capacity := in.group, p.Capacity
	most := capacity + max(g.mostSlots-in.Effect.Slots, 0)/(familySlots(in.Effect, layer)/capacity)
	for capacity < min(need, most) {
		capacity *= 2
	}
	if capacity = min(capacity, most); capacity == p.Capacity {
		return
	}
	capacities := in.Effect.Capacities()
	capacities[layer] = int32(capacity)
	for _, i := range in.Effect.StepOrder {
		if l := in.Effect.Layers[i]; l.Parent != nil {
			capacities[i] = capacities[l.ParentIndex] * l.Rules.ChildrenPerParent
		}
	}
	err := in.grow(in.engine.resized(g, capacities))
	if errors.Is(err, backend.ErrTooLarge) || errors.Is(err, backend.ErrOutOfMemory) {
		g.mostSlots = in.Effect.Slots // so as not to ask again at every step
		in.engine.Notices = append(in.engine.Notices, fmt.Errorf("a pool cannot grow, so it overwrites its oldest particles: %w", err))
	}
	// Any other error has given the backend up, or will fail the step too. Both have notices.
}

// familySlots is the storage of a layer and its descendants.
func familySlots(compiled *effect.Compiled, layer int) int {
	slots := compiled.Layers[layer].Slots()
	for i, l := range compiled.Layers {
		if l.ParentIndex == layer {
			slots += familySlots(compiled, i)
		}
	}
	return slots
}

// grow moves the particles into larger pools.
func (in *Instance) grow(compiled *effect.Compiled) error {
	to, err := in.reserve(compiled)
	if err != nil {
		return err
	}
	var all []contents
	for _, i := range in.Effect.StepOrder {
		// A sub-emitter's window is still that of its parent's last step.
		if in.Effect.Layers[i].Parent != nil {
			in.follow(i)
		}
	}
	if in.hasWindow() {
		if all, err = in.readAll(); err != nil {
			in.cancel(to)
			return err
		}
	}
	in.occupy(to)
	in.resize(compiled)
	return in.writeAll(all)
}

// follow makes a sub-emitter's ring match its parent's.
func (in *Instance) follow(layer int) {
	l := in.Effect.Layers[layer]
	in.layers[layer].pool.Follow(&in.layers[l.ParentIndex].pool.Ring, int(l.Rules.ChildrenPerParent))
}

func (in *Instance) hasWindow() bool {
	for i := range in.layers {
		if in.layers[i].pool.Count > 0 {
			return true
		}
	}
	return false
}
