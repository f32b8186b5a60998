package sim

import (
	"errors"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/internal/sim/pool"
	"github.com/hibana-go/hibana/particles"
)

// ErrSubEmitter means that a pool's births come only from its parent's particles.
var ErrSubEmitter = errors.New("a sub-emitter's pool takes no particles from the game")

const (
	// An instance with more slots gets its storage at once, so that a refusal
	// reaches the caller, and gives it back when released.
	largeSlots = 1 << 17
	// One with more than this waits for WebGPU to open, rather than start on the CPU.
	hugeSlots = 1 << 20
	// What goes unused for sweepTicks is freed, or sooner if sweepEffects
	// effects have been compiled meanwhile.
	sweepTicks   = 3600
	sweepEffects = 64
)

// instances keeps those that are playing, and finished ones to use again.
type instances struct {
	// Retired is the counts of instances that are gone.
	Retired particles.Counts

	playing  []*Instance
	groups   map[*effect.Compiled]*group
	released []*Instance // freed at the next tick, since a drawing may still use them
	freeIDs  []int
	revision uint64 // counts every change to any instance's particles
	// Since the last sweep:
	ticks, compiled int
}

// group is what the instances of one effect fraction.
type group struct {
	effect *effect.Compiled
	models []*bounds.Model // for each layer

	users    int         // instances that are playing
	spares   []*Instance // finished, with their storage
	unneeded int         // the fewest spares since the last sweep
	used     bool        // since the last sweep
	prepared bool
}

func (e *Engine) groupFor(source *particles.Effect) (*group, error) {
	compiled, fresh, err := e.effects.Get(source)
	if err != nil {
		return nil, err
	}
	if fresh {
		g := &group{effect: compiled}
		for _, l := range compiled.Layers {
			g.models = append(g.models, bounds.NewModel(l))
		}
		e.groups[compiled] = g
		e.compiled++
	}
	g := e.groups[compiled]
	g.used = true
	return g, nil
}

// Play returns a new instance of an effect.
func (e *Engine) Play(source *particles.Effect, seed uint64) (*Instance, error) {
	g, err := e.groupFor(source)
	if err != nil {
		return nil, err
	}
	var in *Instance
	if last := len(g.spares) - 1; last >= 0 {
		in, g.spares[last], g.spares = g.spares[last], nil, g.spares[:last]
		g.unneeded = min(g.unneeded, last)
	} else if in, err = e.newInstance(g); err != nil {
		return nil, err
	}
	g.users++
	in.index, in.ID = len(e.playing), len(e.playing)
	if last := len(e.freeIDs) - 1; last >= 0 {
		in.ID, e.freeIDs = e.freeIDs[last], e.freeIDs[:last]
	}
	in.start(seed)
	e.playing, in.serial = append(e.playing, in), in.revision
	return in, nil
}

func (e *Engine) newInstance(g *group) (*Instance, error) {
	in := &Instance{engine: e}
	in.adopt(g, nil)
	if g.effect.Slots > hugeSlots {
		e.Backends.Settle(true)
	}
	if g.effect.Slots > largeSlots || g.effect.HasSwarm {
		if err := in.allocate(); err != nil {
			return nil, err
		}
	}
	return in, nil
}

// adopt gives the instance an effect's layers. pools may hold a pool to keep for each.
func (in *Instance) adopt(g *group, pools []*pool.Pool) {
	in.group, in.Effect, in.layers = g, g.effect, make([]layer, len(g.models))
	for i, l := range g.effect.Layers {
		p := &pool.Pool{}
		if i < len(pools) && pools[i] != nil {
			p = pools[i]
		}
		p.Capacity, p.Anchored, p.Host, p.Refusal = l.Capacity, l.Space == particles.SpaceLocal, in, nil
		if l.Parent != nil {
			p.Refusal = ErrSubEmitter
		}
		in.layers[i] = layer{pool: p, track: bounds.Track{Model: g.models[i]}}
	}
}

// UsePool puts a pool of the game's in place of a new instance's only one.
func (in *Instance) UsePool(p *pool.Pool) {
	in.adopt(in.group, []*pool.Pool{p})
	in.seedPools()
	in.exposed = true
}

// Hosts says whether a pool belongs to one of this engine's instances.
func (e *Engine) Hosts(p *pool.Pool) bool {
	return slices.ContainsFunc(e.playing, func(in *Instance) bool { return in.layerOf(p) >= 0 })
}

// Release ends an instance.
func (e *Engine) Release(in *Instance) {
	in.AddCounts(&e.Retired)
	last := len(e.playing) - 1
	moved := e.playing[last]
	e.playing[in.index], moved.index = moved, in.index
	e.playing[last], e.playing, e.freeIDs = nil, e.playing[:last], append(e.freeIDs, in.ID)
	in.Clear()
	in.serial, in.index, in.woken, in.group.used = 0, -1, false, true
	in.group.users--
	if !in.exposed && in.failure == nil && in.Effect.Slots <= largeSlots {
		in.group.spares = append(in.group.spares, in)
		return
	}
	for i := range in.layers {
		release(in.layers[i].pool)
	}
	e.released = append(e.released, in)
}

func release(p *pool.Pool) {
	p.Clear()
	p.Host, p.Refusal, p.Staged = nil, particles.ErrReleased, nil
}

// Prepare does ahead of time what first playing an effect would, and keeps the
// result. It returns the effect's layers.
func (e *Engine) Prepare(source *particles.Effect) ([]*effect.Layer, error) {
	in, err := e.Play(source, 0)
	if err != nil {
		return nil, err
	}
	defer e.Release(in)
	in.group.prepared = true
	if in.backend == nil {
		if err := in.allocate(); err != nil {
			return nil, err
		}
	}
	for _, l := range in.Effect.Layers {
		_, err := l.Atlas.Pixels()
		if painter, paints := e.Backends.GPU().(backend.Painter); paints && err == nil {
			err = e.Check(e.Backends.GPU(), painter.Preload(l.Atlas))
		}
		if err != nil && !errors.Is(err, atlas.ErrNoGame) {
			return nil, err
		}
	}
	return in.Effect.Layers, nil
}

// eachInstance visits those playing, those spare and those about to be freed.
func (e *Engine) eachInstance(visit func(*Instance)) {
	for _, in := range slices.Concat(e.playing, e.released) {
		visit(in)
	}
	for _, g := range e.groups {
		for _, in := range g.spares {
			visit(in)
		}
	}
}

// collectGarbage frees the storage and the effects that are no longer needed.
func (e *Engine) collectGarbage() {
	for _, in := range e.released {
		in.free()
	}
	clear(e.released)
	e.released = e.released[:0]
	if e.ticks++; e.ticks >= sweepTicks || e.compiled >= sweepEffects {
		e.sweep()
	}
}

func (e *Engine) sweep() {
	e.ticks, e.compiled = 0, 0
	known := len(e.groups)
	for compiled, g := range e.groups {
		if g.prepared {
			g.unneeded = min(g.unneeded, max(len(g.spares)-1, 0))
		}
		for _, in := range g.spares[:g.unneeded] {
			in.free()
		}
		g.spares = slices.Delete(g.spares, 0, g.unneeded)
		if g.users == 0 && len(g.spares) == 0 && !g.used && !g.prepared {
			delete(e.groups, compiled)
			e.Backends.Forget(compiled)
		}
		g.unneeded, g.used = len(g.spares), false
	}
	if len(e.groups) == known {
		return
	}
	for _, a := range e.effects.Sweep(func(compiled *effect.Compiled) bool { return e.groups[compiled] != nil }) {
		e.Evicted = append(e.Evicted, a)
		if gpu := e.Backends.GPU(); gpu != nil {
			gpu.Forget(a)
		}
	}
}
