package emitters

import (
	"cmp"
	"fmt"

	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/internal/sim/pool"
	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// An Emitter is a node that plays an effect.
type Emitter struct{ Node }

// EmitterOptions are the options of [Container.NewEmitter].
type EmitterOptions struct {
	// Seed makes the emitter repeat exactly. Zero derives a new one from the
	// system's.
	Seed uint64
	// Stopped makes the emitter wait for Restart or Burst.
	Stopped bool
}

// emitterState is the part of a node that only emitters use.
type emitterState struct {
	instance   *sim.Instance
	pools      []*particles.Pool // those given to the game, by layer
	onFinished func(Emitter)
	watch      *watch // what keeps its effect current, or nil
	yaw, pitch float64
	uniforms   []particles.Uniform // those that the game has set

	oneShot      bool // it removes itself when it finishes
	announced    bool // it has finished, and said so
	active       bool // it is in the system's active list
	stepped      bool // its time ran in the latest tick
	hasParticles bool
}

func (n *node) tilted() bool { return n.yaw != 0 || n.pitch != 0 }

// wake puts the emitter among those that are stepped.
func (n *node) wake() {
	s := n.system
	if !n.active {
		last := len(s.active) - 1
		s.unsorted = s.unsorted || (last >= 0 && s.active[last].serial > n.serial)
		n.active, s.active = true, append(s.active, n)
	}
	s.stir = true
}

// particlesChanged follows a step, or anything else that changes the pools.
func (n *node) particlesChanged() {
	n.markDirty()
	if moving := n.instance.Moving(); moving != n.hasParticles {
		n.hasParticles = moving
		n.reshow()
	}
}

// Play starts an effect at a position. The emitter removes itself when it
// finishes, and its pools are used again, so steady play allocates nothing.
func (c Container) Play(effect *particles.Effect, x, y float64) (Emitter, error) {
	if err := world.Numbers("position", x, y); err != nil {
		return Emitter{}, err
	}
	e, err := c.NewEmitter(effect, nil)
	if err != nil {
		return e, err
	}
	e.node.oneShot = true
	return e, e.SetPosition(x, y)
}

// NewEmitter adds an emitter that stays until it is removed. options may be nil.
func (c Container) NewEmitter(effect *particles.Effect, options *EmitterOptions) (Emitter, error) {
	parent, err := c.open()
	if err != nil {
		return Emitter{}, err
	}
	if options == nil {
		options = &EmitterOptions{}
	}
	s := c.system
	instance, err := s.engine.Play(effect, cmp.Or(options.Seed, sim.MixSeed(s.seed, s.serial)))
	if s.engine.Untrimmed() {
		s.trim()
	}
	if err != nil {
		return Emitter{}, err
	}
	n := s.newNode(emitterKind)
	s.own(n, instance)
	n.watch = s.watchOf(effect)
	n.attach(parent)
	if options.Stopped {
		instance.Emitting, instance.Prewarm, n.announced = false, 0, true
	} else {
		n.wake()
	}
	return Emitter{n.handle(s)}, nil
}

// NewPoolEmitter adds an emitter whose one layer is a pool from
// [particles.NewPool]. The emitter owns the pool, and releases it when removed.
func (c Container) NewPoolEmitter(p *particles.Pool) (Emitter, error) {
	if _, err := c.open(); err != nil {
		return Emitter{}, err
	}
	if p == nil || p.Capacity() == 0 {
		return Emitter{}, &particles.FieldError{Field: "pool", Reason: "was not made by NewPool"}
	}
	core, layer := (*pool.Handle[*particles.Layer])(p).Open()
	if core.Host != nil {
		if !c.system.engine.Hosts(core) {
			return Emitter{}, ErrOtherSystem
		}
		return Emitter{}, ErrAttached
	}
	if core.Refusal != nil {
		return Emitter{}, core.Refusal
	}
	e, err := c.NewEmitter(&particles.Effect{Layers: []particles.Layer{*layer}}, nil)
	if err == nil {
		e.node.instance.UsePool(core)
		e.node.pools = []*particles.Pool{p}
	}
	return e, err
}

// live is nil also for a handle that the game has built round another kind of node.
func (e Emitter) live() *node {
	if n := e.Node.live(); n != nil && n.instance != nil {
		return n
	}
	return nil
}

// Pool returns a layer's pool, to emit into or read. It is released when the
// emitter is removed. For a stale handle or a layer that is not there, Pool
// returns nil, which acts as a released pool.
func (e Emitter) Pool(layer int) *particles.Pool {
	n := e.live()
	if n == nil || layer < 0 || layer >= len(n.instance.Effect.Layers) {
		return nil
	}
	if n.pools == nil {
		n.pools = make([]*particles.Pool, len(n.instance.Effect.Layers))
	}
	if n.pools[layer] == nil {
		description := n.instance.Effect.Source.Layers[layer]
		n.pools[layer] = (*particles.Pool)(pool.NewHandle(n.instance.Expose(layer), &description))
	}
	return n.pools[layer]
}

// Effect returns a copy of the effect, or nil for a stale handle.
func (e Emitter) Effect() *particles.Effect {
	if n := e.live(); n != nil {
		return clone.Of(n.instance.Effect.Source)
	}
	return nil
}

// SetEffect changes the effect without losing the emitter's place in it. A
// layer keeps its particles and its pool if the new effect has one of the same
// name, or else the same index, in the same space and with the same parent. Live
// particles take on the new look and forces. If it fails, nothing changes.
//
// It is cheap enough for every frame while the pools stay as they are. It waits
// for the GPU and copies the particles only if layers come, go or change places,
// or a pool needs another capacity.
func (e Emitter) SetEffect(effect *particles.Effect) error {
	n := e.live()
	if n == nil {
		return effect.Validate()
	}
	if err := e.system.usable(); err != nil {
		return err
	}
	defer e.system.trim()
	oldIndex, err := n.instance.SetEffect(effect)
	if oldIndex == nil {
		return err
	}
	n.watch = e.system.watchOf(effect)
	if old := n.pools; old != nil {
		n.pools = make([]*particles.Pool, len(oldIndex))
		for i, before := range oldIndex {
			if before >= 0 && old[before] != nil {
				n.pools[i] = old[before]
				_, description := (*pool.Handle[*particles.Layer])(old[before]).Open()
				*description = n.instance.Effect.Source.Layers[i]
			}
		}
	}
	n.wake()
	n.particlesChanged()
	return err
}

// Intensity is 1 for a new emitter.
func (e Emitter) Intensity() float64 {
	if n := e.live(); n != nil {
		return n.instance.Intensity
	}
	return 0
}

// SetIntensity multiplies the effect's rates and bursts, and is not negative.
// A pool grows to match, unless its layer has a Capacity.
func (e Emitter) SetIntensity(intensity float64) error {
	n, err := e.live(), world.Number("intensity", intensity, 0)
	if n != nil && err == nil && intensity != n.instance.Intensity {
		n.instance.Intensity = intensity
		n.wake()
	}
	return err
}

// Teleport is SetPosition with no births along the way, no velocity to inherit,
// and a break in any ribbon.
func (e Emitter) Teleport(x, y float64) error {
	err := e.SetPosition(x, y)
	if n := e.live(); n != nil && err == nil {
		n.instance.Continuous = false
	}
	return err
}

// SetTilt turns the local-space layers about the emitter, in depth: first by
// yaw round the y axis, then by pitch round the x axis, in radians. It is how a
// camera orbits a 3D swarm.
func (e Emitter) SetTilt(yaw, pitch float64) error {
	n, err := e.live(), world.Numbers("tilt", yaw, pitch)
	if n != nil && err == nil {
		n.yaw, n.pitch = yaw, pitch
		n.markDirty()
	}
	return err
}

// Burst adds births at the next update, where the emitter then is, to each
// layer that is not a sub-emitter. It works on a stopped emitter too.
func (e Emitter) Burst(count int) error {
	if count < 0 || count > particles.MaxCapacity {
		return &particles.FieldError{Field: "count", Reason: fmt.Sprintf("is %d, but must be from 0 to %d", count, particles.MaxCapacity)}
	}
	if n := e.live(); n != nil && count > 0 {
		n.instance.Burst, n.announced = min(n.instance.Burst+count, 2*particles.MaxCapacity), false
		n.wake()
	}
	return nil
}

// Stop ends the effect's births at once, so a move since the last update gives none:
// for a trail to reach a wall, stop it a tick after it gets there. Live particles finish.
func (e Emitter) Stop() {
	if n := e.live(); n != nil && n.instance.Emitting {
		n.instance.Emitting, n.instance.Prewarm = false, 0
		n.wake()
	}
}

// Restart plays the effect again from its start, wherever the emitter then is.
// Live particles go on; the effect is prewarmed only if there are none.
func (e Emitter) Restart() {
	if n := e.live(); n != nil {
		n.instance.Restart()
		n.announced = false
		n.wake()
	}
}

// Clear ends every particle at once. Births go on.
func (e Emitter) Clear() {
	if n := e.live(); n != nil {
		n.instance.Clear()
		n.wake()
		n.particlesChanged()
	}
}

// Finished says that births are over, and that the longest life has passed
// since the last. It is true of a stale handle.
func (e Emitter) Finished() bool {
	n := e.live()
	if n == nil {
		return true
	}
	_, finished := n.instance.Status()
	return finished
}

// OnFinished sets a function that Update calls once each time the emitter
// finishes. It may do anything but update: a one-shot that it restarts stays.
func (e Emitter) OnFinished(handler func(Emitter)) {
	if n := e.live(); n != nil {
		n.onFinished = handler
	}
}
