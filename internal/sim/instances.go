package sim

import (
	"errors"
	"image"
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
}

// group is what the instances of one effect share, whatever their capacities.
type group struct {
	effect *effect.Compiled // at the capacities that follow from its source
	models []*bounds.Model  // for each layer
	// mostSlots is how far an instance's pools may grow, all together.
	mostSlots int

	users  int         // instances that are playing
	spares []*Instance // finished, with their storage
	retention
}

func modelsOf(compiled *effect.Compiled) []*bounds.Model {
	models := make([]*bounds.Model, len(compiled.Layers))
	for i, l := range compiled.Layers {
		models[i] = bounds.NewModel(l)
	}
	return models
}

// modelsFor returns the models of the group's effect at some capacities. Only a
// swarm's depends on its capacity.
func (g *group) modelsFor(compiled *effect.Compiled) []*bounds.Model {
	if compiled.HasSwarm && compiled != g.effect {
		return modelsOf(compiled)
	}
	return g.models
}

func (e *Engine) groupFor(source *particles.Effect) (*group, error) {
	compiled, fresh, err := e.effects.Get(source)
	if err != nil {
		return nil, err
	}
	if fresh {
		e.groups[compiled] = &group{effect: compiled, models: modelsOf(compiled), mostSlots: growthLimit(compiled)}
		e.added(e.groups[compiled])
	}
	g := e.groups[compiled]
	e.use(g)
	return g, nil
}

// playableGroupFor is groupFor for an effect that does not come from a snapshot.
func (e *Engine) playableGroupFor(source *particles.Effect) (*group, error) {
	g, err := e.groupFor(source)
	if err == nil && g.effect.Excess != nil {
		e.supersede(g)
		return nil, g.effect.Excess
	}
	return g, err
}

// resized returns a group's effect with other capacities.
func (e *Engine) resized(g *group, capacities effect.Capacities) *effect.Compiled {
	compiled, fresh := e.effects.Resized(g.effect, capacities)
	if fresh {
		e.compiled++
	}
	return compiled
}

// Intern returns the same image for all the snapshots' that have the same pixels.
func (e *Engine) Intern(pixels *image.RGBA) *image.RGBA { return e.effects.Images.Intern(pixels) }

// Play returns a new instance of an effect.
func (e *Engine) Play(source *particles.Effect, seed uint64) (*Instance, error) {
	g, err := e.playableGroupFor(source)
	if err != nil {
		return nil, err
	}
	return e.play(g, g.effect, seed)
}

// play is Play at some capacities.
func (e *Engine) play(g *group, compiled *effect.Compiled, seed uint64) (in *Instance, err error) {
	if last := len(g.spares) - 1; last >= 0 && (compiled == g.effect || g.spares[last].region.Slots >= compiled.Slots) {
		in, g.spares[last], g.spares = g.spares[last], nil, g.spares[:last]
		g.unneeded = min(g.unneeded, last)
		in.resize(compiled)
	} else if in, err = e.newInstance(g, compiled); err != nil {
		return nil, err
	}
	g.users++
	g.played = true
	in.index, in.ID = len(e.playing), len(e.playing)
	if last := len(e.freeIDs) - 1; last >= 0 {
		in.ID, e.freeIDs = e.freeIDs[last], e.freeIDs[:last]
	}
	in.start(seed)
	e.playing, in.serial = append(e.playing, in), in.revision
	return in, nil
}

func (e *Engine) newInstance(g *group, compiled *effect.Compiled) (*Instance, error) {
	in := &Instance{engine: e}
	in.adopt(g, compiled, nil)
	if compiled.Slots > hugeSlots {
		e.Backends.Choose()
	}
	if compiled.Slots > largeSlots || compiled.HasSwarm {
		if err := in.allocate(); err != nil {
			return nil, err
		}
	}
	return in, nil
}

// adopt gives the instance an effect's layers. pools may hold a pool to keep for each.
func (in *Instance) adopt(g *group, compiled *effect.Compiled, pools []*pool.Pool) {
	in.group, in.Effect, in.layers = g, compiled, make([]layer, len(g.models))
	models := g.modelsFor(compiled)
	for i, l := range compiled.Layers {
		p := &pool.Pool{}
		if i < len(pools) && pools[i] != nil {
			p = pools[i]
		}
		p.Capacity, p.Anchored, p.Host, p.Refusal = l.Capacity, l.Space == particles.SpaceLocal, in, nil
		if l.Parent != nil {
			p.Refusal = ErrSubEmitter
		}
		in.layers[i] = layer{pool: p, track: bounds.Track{Model: in.vary(i, models[i])}}
	}
}

// resize changes to the same effect at other capacities. It moves no particles.
func (in *Instance) resize(compiled *effect.Compiled) {
	if compiled == in.Effect {
		return
	}
	in.Effect = compiled
	for i, model := range in.group.modelsFor(compiled) {
		in.layers[i].pool.Capacity, in.layers[i].track.Model = compiled.Layers[i].Capacity, in.vary(i, model)
	}
}

// UsePool puts a pool of the game's in place of a new instance's only one.
func (in *Instance) UsePool(p *pool.Pool) {
	in.adopt(in.group, in.Effect, []*pool.Pool{p})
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
	in.leaveGases()
	in.Clear()
	in.SetVariation(particles.Variation{})
	in.serial, in.index, in.woken, in.Arriving = 0, -1, false, false
	g := in.group
	e.leave(g)
	// A spare that has grown keeps its storage, so that growing again allocates nothing.
	fits := in.backend == nil || (in.region.Slots >= g.effect.Slots && in.region.Slots <= largeSlots)
	if !in.exposed && in.failure == nil && fits && g.effect.Slots <= largeSlots && !g.discarded {
		in.resize(g.effect)
		g.spares = append(g.spares, in)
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
	in.group.prepared, in.group.discarded = true, false
	if in.backend == nil {
		if err := in.allocate(); err != nil {
			return nil, err
		}
	}
	if err := e.prepareGases(in.Effect); err != nil {
		return nil, err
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
