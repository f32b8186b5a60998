package sim

import (
	"fmt"
	"math"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/pool"
	"github.com/hibana-go/hibana/internal/program"
	"github.com/hibana-go/hibana/internal/rules"
	"github.com/hibana-go/hibana/particles"
)

// State is all of an instance but its effect.
type State struct {
	Playhead
	Pools []PoolState
}

// PoolState is one layer's pool. Slots and Traits are its window, oldest first.
// A sub-emitter's ring follows from its parent's, so its Birth, Clock,
// LastExpiry and Cohorts are unused.
type PoolState struct {
	Birth                         uint32
	Clock, LastExpiry             float64
	Cohorts                       []pool.Cohort
	Emitted, Dropped, Overwritten int64
	OriginX, OriginY              float64
	Fraction                      float64
	// Staging is the size of the staging array, or 0 if the game never took the pool.
	Staging int
	Staged  []rules.Staged
	Slots   []rules.Slot
	Traits  []rules.Traits
	// Bounds may be nil or wrong, and are then found again from the particles.
	Bounds []float64
}

// Save reads the instance back, and does not disturb it.
func (in *Instance) Save() (State, error) {
	state, err := in.saveExcept(-1)
	// Before the first step, a track holds only what an earlier playing left.
	for i := 0; i < len(state.Pools) && in.Strand != 0; i++ {
		state.Pools[i].Bounds = tracks().Words(&in.layers[i].track)
	}
	return state, err
}

// saveExcept has no bounds, and leaves one layer's pool empty, with its counts as they are.
func (in *Instance) saveExcept(emptied int) (state State, err error) {
	state = State{Playhead: in.Playhead, Pools: make([]PoolState, len(in.layers))}
	for i := range in.layers {
		p, saved := in.layers[i].pool, &state.Pools[i]
		*saved = PoolState{Emitted: p.Emitted, Dropped: p.Dropped, Overwritten: p.Overwritten, Staging: cap(p.Staged)}
		if i == emptied {
			continue
		}
		saved.Birth, saved.Clock, saved.LastExpiry = p.Birth, p.Clock, p.LastExpiry
		saved.OriginX, saved.OriginY, saved.Fraction = p.OriginX, p.OriginY, in.layers[i].fraction
		saved.Cohorts, saved.Staged = append([]pool.Cohort(nil), p.Cohorts()...), append([]rules.Staged(nil), p.Staged...)
		if saved.Slots, saved.Traits, err = in.Read(p); err != nil {
			return State{}, err
		}
	}
	return state, nil
}

// check holds the counts that memory safety depends on. The numbers in a state
// must already be finite.
func (s *State) check(effect *program.Effect) error {
	if len(s.Pools) != len(effect.Layers) {
		return fmt.Errorf("there are %d pools for %d layers", len(s.Pools), len(effect.Layers))
	}
	for i, p := range s.Pools {
		l, expected := effect.Layers[i], 0
		for _, cohort := range p.Cohorts {
			if cohort.Count < 1 || cohort.Count > l.Capacity || cohort.Spacing < 0 {
				return fmt.Errorf("pool %d has a cohort of %d births, %g s apart", i, cohort.Count, cohort.Spacing)
			}
			expected += cohort.Count
		}
		if l.Parent != nil {
			expected = len(s.Pools[l.ParentIndex].Slots) * int(l.Rules.Brood)
		}
		switch {
		case len(p.Slots) != expected || len(p.Traits) != expected || expected > l.Capacity:
			return fmt.Errorf("pool %d has %d particles, but its ring says %d and its capacity is %d", i, len(p.Slots), expected, l.Capacity)
		case len(p.Staged) > p.Staging || p.Staging > particles.MaxCapacity || (l.Parent != nil && p.Staging > 0):
			return fmt.Errorf("pool %d has %d particles in a staging of %d", i, len(p.Staged), p.Staging)
		case p.OriginX != math.Round(p.OriginX) || p.OriginY != math.Round(p.OriginY):
			return fmt.Errorf("pool %d has an origin that is not a whole pixel", i)
		}
	}
	return nil
}

// Restore gives a new instance a saved state. If it fails, release the instance.
func (in *Instance) Restore(state *State) error {
	if err := state.check(in.Effect); err != nil {
		return err
	}
	if in.home != nil && in.home != in.engine.homeFor(in) {
		in.vacate()
	}
	in.Playhead = state.Playhead
	in.seedPools()
	all, occupied, empty := make([]contents, len(in.layers)), make([]geom.Box, len(in.layers)), true
	for _, i := range in.Effect.StepOrder {
		l, saved, p := in.Effect.Layers[i], &state.Pools[i], in.layers[i].pool
		p.Count, p.Birth, p.Clock, p.LastExpiry = len(saved.Slots), saved.Birth, saved.Clock, saved.LastExpiry
		p.Emitted, p.Dropped, p.Overwritten = saved.Emitted, saved.Dropped, saved.Overwritten
		p.OriginX, p.OriginY, in.layers[i].fraction = saved.OriginX, saved.OriginY, saved.Fraction
		if l.Parent == nil {
			p.SetCohorts(saved.Cohorts)
		} else {
			p.Follow(&in.layers[l.ParentIndex].pool.Ring, int(l.Rules.Brood))
		}
		if saved.Staging > 0 {
			in.exposed, p.Staged = true, p.Staged[:0]
			p.ReserveStaging(saved.Staging)
			p.Staged = append(p.Staged, saved.Staged...)
		}
		all[i], empty = contents{saved.Slots, saved.Traits}, empty && p.Count == 0
		occupied[i] = in.retrack(i, all[i])
	}
	in.adoptBounds(state.Pools, occupied)
	if in.touch(); empty {
		return nil
	}
	if in.home == nil {
		if err := in.place(); err != nil {
			in.Clear()
			return err
		}
	}
	return in.writeAll(all)
}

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
