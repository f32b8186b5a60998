package sim

import (
	"errors"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/clone"
	"github.com/hibana-go/hibana/internal/pool"
	"github.com/hibana-go/hibana/internal/program"
	"github.com/hibana-go/hibana/internal/reach"
	"github.com/hibana-go/hibana/internal/sheet"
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
	// What goes unused for sweepTicks is freed, or sooner if sweepEntries
	// effects have been compiled meanwhile.
	sweepTicks   = 3600
	sweepEntries = 64
)

// library keeps compiled effects, and finished instances to use again.
type library struct {
	entries  entries
	sheets   program.Sheets
	programs program.Table
	doomed   []*Instance // freed at the next tick, since a drawing may still use them
	ticks    int
	compiled int
}

type entries map[clone.Fingerprint]*entry

type entry struct {
	effect *program.Effect
	models []*reach.Model
	// load is the effect's cost, in plain particles.
	load                    int
	collides, costly, swarm bool
	refusedBy               backend.Backend

	users    int
	spares   []*Instance
	unneeded int // the fewest spares since the last sweep
	used     bool
	prepared bool
}

func (e *Engine) entryFor(effect *particles.Effect) (*entry, error) {
	key := clone.FingerprintOf(effect)
	if known := e.entries[key]; known != nil {
		known.used = true
		return known, nil
	}
	compiled, err := program.Compile(effect, e.sheets)
	if err != nil {
		return nil, err
	}
	n := &entry{effect: compiled, load: max(compiled.Load, compiled.Slots/16), used: true}
	for _, l := range compiled.Layers {
		n.models = append(n.models, reach.NewModel(l))
		n.collides = n.collides || l.Collision.Response != particles.ResponseNone
		n.costly = n.costly || l.Turbulence.Strength > 0
		if l.Swarm != nil {
			const neighbourCost = 20
			n.swarm, n.load = true, n.load+neighbourCost*l.Capacity
		}
	}
	e.entries[key] = n
	e.compiled++
	e.programs.Add(compiled)
	return n, nil
}

// Play returns a new instance of an effect.
func (e *Engine) Play(effect *particles.Effect, seed uint64, owner Owner) (*Instance, error) {
	n, err := e.entryFor(effect)
	if err != nil {
		return nil, err
	}
	var in *Instance
	if last := len(n.spares) - 1; last >= 0 {
		in, n.spares[last], n.spares = n.spares[last], nil, n.spares[:last]
		n.unneeded = min(n.unneeded, last)
	} else if in, err = e.newInstance(n); err != nil {
		return nil, err
	}
	n.users++
	in.Owner, in.index = owner, len(e.instances)
	in.start(seed)
	e.instances, in.serial = append(e.instances, in), in.revision
	return in, nil
}

func (e *Engine) newInstance(n *entry) (*Instance, error) {
	in := &Instance{engine: e}
	in.adopt(n, nil)
	if n.effect.Slots > hugeSlots {
		e.Settle(true)
	}
	if n.effect.Slots > largeSlots || n.swarm {
		if err := in.place(); err != nil {
			return nil, err
		}
	}
	return in, nil
}

// adopt gives the instance an effect's layers. pools may hold a pool to keep for each.
func (in *Instance) adopt(n *entry, pools []*pool.Pool) {
	in.entry, in.Effect, in.layers = n, n.effect, make([]layer, len(n.models))
	for i, l := range n.effect.Layers {
		p := &pool.Pool{}
		if i < len(pools) && pools[i] != nil {
			p = pools[i]
		}
		p.Capacity, p.Anchored, p.Host, p.Refusal = l.Capacity, l.Space == particles.SpaceLocal, in, nil
		if l.Parent != nil {
			p.Refusal = ErrSubEmitter
		}
		in.layers[i] = layer{pool: p, track: reach.Track{Model: n.models[i]}}
	}
}

// UsePool puts a pool of the game's in place of a new instance's only one.
func (in *Instance) UsePool(p *pool.Pool) {
	in.adopt(in.entry, []*pool.Pool{p})
	in.seedPools()
	in.exposed = true
}

// Release ends an instance.
func (e *Engine) Release(in *Instance) {
	in.AddCounts(&e.retired)
	// Hits can arrive early, and the owner may be used again before they are taken.
	for i := range e.Arrived {
		if e.Arrived[i].Owner == in.Owner {
			e.Arrived[i].Owner = nil
		}
	}
	last := len(e.instances) - 1
	moved := e.instances[last]
	e.instances[in.index], moved.index = moved, in.index
	e.instances[last], e.instances, in.serial = nil, e.instances[:last], 0
	in.Clear()
	in.Owner, in.index, in.entry.used = nil, -1, true
	in.entry.users--
	if !in.exposed && in.failure == nil && in.Effect.Slots <= largeSlots {
		in.entry.spares = append(in.entry.spares, in)
		return
	}
	for i := range in.layers {
		release(in.layers[i].pool)
	}
	e.doomed = append(e.doomed, in)
}

func release(p *pool.Pool) {
	p.Clear()
	p.Host, p.Refusal, p.Staged = nil, particles.ErrReleased, nil
}

// Prepare does ahead of time what first playing an effect would, and keeps the
// result. It returns the effect's layers.
func (e *Engine) Prepare(effect *particles.Effect) ([]*program.Layer, error) {
	in, err := e.Play(effect, 0, nil)
	if err != nil {
		return nil, err
	}
	defer e.Release(in)
	in.entry.prepared = true
	if in.home == nil {
		if err := in.place(); err != nil {
			return nil, err
		}
	}
	for _, l := range in.Effect.Layers {
		_, err := l.Sheet.Pixels()
		if painter, paints := e.gpu.(backend.Painter); paints && err == nil {
			err = e.Check(e.gpu, painter.Preload(l.Sheet))
		}
		if err != nil && !errors.Is(err, sheet.ErrNoGame) {
			return nil, err
		}
	}
	return in.Effect.Layers, nil
}

// eachInstance visits those playing, those spare and those about to be freed.
func (e *Engine) eachInstance(visit func(*Instance)) {
	for _, in := range slices.Concat(e.instances, e.doomed) {
		visit(in)
	}
	for _, n := range e.entries {
		for _, in := range n.spares {
			visit(in)
		}
	}
}

// tidy frees what is no longer needed.
func (e *Engine) tidy() {
	for _, in := range e.doomed {
		in.vacate()
	}
	clear(e.doomed)
	e.doomed = e.doomed[:0]
	if e.ticks++; e.ticks >= sweepTicks || e.compiled >= sweepEntries {
		e.sweep()
	}
}

func (e *Engine) sweep() {
	e.ticks, e.compiled = 0, 0
	known := len(e.entries)
	for key, n := range e.entries {
		if n.prepared {
			n.unneeded = min(n.unneeded, max(len(n.spares)-1, 0))
		}
		for _, in := range n.spares[:n.unneeded] {
			in.vacate()
		}
		n.spares = slices.Delete(n.spares, 0, n.unneeded)
		if n.users == 0 && len(n.spares) == 0 && !n.used && !n.prepared {
			delete(e.entries, key)
		}
		n.unneeded, n.used = len(n.spares), false
	}
	if len(e.entries) == known {
		return
	}
	e.programs.Reset()
	drawn := map[*sheet.Sheet]bool{}
	for _, n := range e.entries {
		e.programs.Add(n.effect)
		for _, l := range n.effect.Layers {
			drawn[l.Sheet] = true
		}
	}
	for key, s := range e.sheets {
		if drawn[s] {
			continue
		}
		delete(e.sheets, key)
		e.Forget(s)
		if e.gpu != nil {
			e.gpu.Forget(s)
		}
	}
}
