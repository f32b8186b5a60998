package sim

import (
	"fmt"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/pool"
	"github.com/hibana-go/hibana/particles"
)

// State is all of an instance but its effect.
type State struct {
	Playhead
	Path   []particles.Vec2
	Pools  []PoolState
	Bursts []Burst
}

// PoolState is one layer's pool. Slots and Traits are its window, oldest first.
// A sub-emitter's ring follows from its parent's, so its Birth, Clock,
// LastExpiry and Cohorts are unused.
type PoolState struct {
	// Capacity of a sub-emitter is a multiple of its parent's.
	Capacity                      int
	Birth                         uint32
	Clock, LastExpiry             float64
	Cohorts                       []pool.Cohort
	Emitted, Dropped, Overwritten int64
	OriginX, OriginY              float64
	Fraction                      float64
	Carry
	// Staging is the size of the staging array, or 0 if the game never took the pool.
	Staging int
	Staged  []kernel.Staged
	Slots   []kernel.Slot
	Traits  []kernel.Traits
	// Tags are by index in the window and the staging together. Strand is as in pool.Pool.
	UserData pool.UserData
	Strand   int32
	// Bounds may be nil or wrong, and are then found again from the particles.
	Bounds []float64
	// Gas is the one that the layer owns, or nil. GasLeft is the seconds until its latest puff clears.
	Gas     *GasState
	GasLeft float64
}

// Save reads the instance back, and does not disturb it.
func (in *Instance) Save() (state State, err error) {
	state = State{Playhead: in.Playhead, Pools: make([]PoolState, len(in.layers)), Bursts: append([]Burst(nil), in.bursts...)}
	state.Path = append(state.Path, in.Path()...)
	for i := range in.layers {
		l, p, saved := &in.layers[i], in.layers[i].pool, &state.Pools[i]
		*saved = PoolState{
			Capacity: p.Capacity, Birth: p.Birth, Clock: p.Clock, LastExpiry: p.LastExpiry, Cohorts: append([]pool.Cohort(nil), p.Cohorts()...),
			Emitted: p.Emitted, Dropped: p.Dropped, Overwritten: p.Overwritten, OriginX: p.OriginX, OriginY: p.OriginY, Fraction: l.fraction, Carry: l.Carry,
			Staging: cap(p.Staged), Staged: append([]kernel.Staged(nil), p.Staged...), UserData: p.SavedUserData(), Strand: p.Strand,
		}
		if saved.Slots, saved.Traits, err = in.Read(p); err != nil {
			return State{}, err
		}
		if err := in.saveGas(i, saved); err != nil {
			return State{}, err
		}
		// Before the first step, a track holds only what an earlier playing left.
		if in.Strand != 0 {
			saved.Bounds = l.track.Words()
		}
	}
	return state, nil
}

// check holds the counts that memory safety depends on. The numbers in a state
// must already be finite.
func (s *State) check(effect *effect.Compiled) error {
	for i, p := range s.Pools {
		l, expected := effect.Layers[i], 0
		for _, cohort := range p.Cohorts {
			if cohort.Count < 1 || cohort.Count > l.Capacity || cohort.Spacing < 0 {
				return fmt.Errorf("pool %d has a cohort of %d births, %g s apart", i, cohort.Count, cohort.Spacing)
			}
			expected += cohort.Count
		}
		if l.Parent != nil {
			expected = len(s.Pools[l.ParentIndex].Slots) * int(l.Rules.ChildrenPerParent)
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

// Restore returns a new instance in a saved state, whose capacities are valid for
// the effect.
func (e *Engine) Restore(source *particles.Effect, state *State) (*Instance, error) {
	g, err := e.groupFor(source)
	if err != nil {
		return nil, err
	}
	if len(state.Pools) != len(g.effect.Layers) {
		return nil, fmt.Errorf("there are %d pools for %d layers", len(state.Pools), len(g.effect.Layers))
	}
	var capacities effect.Capacities
	for i := range state.Pools {
		capacities[i] = int32(state.Pools[i].Capacity)
	}
	in, err := e.play(g, e.resized(g, capacities), state.Seed)
	if err != nil {
		return nil, err
	}
	in.Arriving = true
	if err := in.restore(state); err != nil {
		e.Release(in)
		return nil, err
	}
	return in, nil
}

func (in *Instance) restore(state *State) error {
	if err := state.check(in.Effect); err != nil {
		return err
	}
	if in.backend != nil && in.backend != in.engine.Backends.For(in.Effect) {
		in.free()
	}
	in.SetVariation(state.Variation)
	in.Playhead, in.bursts = state.Playhead, append(in.bursts[:0], state.Bursts...)
	in.SetPath(state.Path)
	in.seedPools()
	all, occupied, empty := make([]contents, len(in.layers)), make([]geom.Box, len(in.layers)), true
	for _, i := range in.Effect.StepOrder {
		l, saved, p := in.Effect.Layers[i], &state.Pools[i], in.layers[i].pool
		p.Count, p.Birth, p.Clock, p.LastExpiry = len(saved.Slots), saved.Birth, saved.Clock, saved.LastExpiry
		p.Emitted, p.Dropped, p.Overwritten = saved.Emitted, saved.Dropped, saved.Overwritten
		p.OriginX, p.OriginY = saved.OriginX, saved.OriginY
		in.layers[i].fraction, in.layers[i].Carry = saved.Fraction, saved.Carry
		if l.Parent == nil {
			p.SetCohorts(saved.Cohorts)
		} else {
			p.Follow(&in.layers[l.ParentIndex].pool.Ring, int(l.Rules.ChildrenPerParent))
		}
		if saved.Staging > 0 {
			in.exposed, p.Staged = true, p.Staged[:0]
			p.ReserveStaging(saved.Staging)
			p.Staged = append(p.Staged, saved.Staged...)
		}
		p.RestoreUserData(saved.UserData)
		p.Strand, p.Tinted = saved.Strand, anyTinted(saved.Traits)
		all[i], empty = contents{saved.Slots, saved.Traits}, empty && p.Count == 0
		occupied[i] = in.retrack(i, all[i])
		// Opening WebGPU for a gas must not hurry the pools there.
		balance := in.engine.Backends.Balance
		err := in.restoreGas(i, saved)
		if in.engine.Backends.Balance = balance; err != nil {
			return err
		}
	}
	in.adoptBounds(state.Pools, occupied)
	if in.touch(); empty {
		return nil
	}
	if in.backend == nil {
		if err := in.allocate(); err != nil {
			in.Clear()
			return err
		}
	}
	return in.writeAll(all)
}

// ShareWorld follows a load. A drawing cuts streaks and lag short at walls, so the backends
// need those before the next step, which in a paused game may be long in coming.
func (e *Engine) ShareWorld() {
	if !slices.ContainsFunc(e.playing, func(in *Instance) bool { return in.Effect.Collides && in.hasWindow() }) {
		return
	}
	e.World.BuildTable()
	for i, to := range e.both() {
		if b := &e.batches[i]; to != nil {
			e.ready(b)
			if err := to.Step(&b.Batch); err != nil {
				e.givesUp(to, err) // otherwise the next step meets the same error, and tells the game
			}
		}
	}
}
