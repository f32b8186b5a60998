package sim

import (
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/internal/sim/pool"
	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// Playhead is where an instance is in its effect.
type Playhead struct {
	Seed      uint64
	Clock     float64 // seconds since the start
	Emitting  bool
	Intensity float64
	Burst     int     // births asked for, at the start of the next step
	Prewarm   float64 // seconds to run before the next step
	// Variation is changed by SetVariation. Attractor is the instance's own.
	Variation particles.Variation
	Attractor particles.Attractor
	// Transform is the emitter's in the world at the last step. Births are
	// spread from it only if Continuous.
	Transform  geom.Affine
	Continuous bool
	// Resuming says that the next step's births are not spread from Transform, but
	// still take the velocity from there. See Rest.
	Resuming bool
	// The emitter's velocity as it came to Transform, in px/s.
	VelocityX, VelocityY float64

	Strand    int32   // counts the breaks in ribbons
	LastStep  float64 // seconds of the latest tick, which a drawing can lag by
	WorldTime float64 // the world's clock at the last step that moved it
	// Began is the world's clock when the instance was made. TimeShift is the seconds
	// that a seek has put the instance's turbulence ahead of that clock.
	Began, TimeShift float64
}

// Instance is an effect that one emitter plays. A finished one may be used again.
type Instance struct {
	Playhead
	Effect *effect.Compiled
	// ID is a small number that no other playing instance of the engine has.
	ID int
	// Arriving is set by Restore, and cleared by its caller once the old scene is gone.
	// No gas passes from one of the two scenes to the other.
	Arriving bool

	engine   *Engine
	group    *group
	index    int    // in engine.playing
	serial   uint64 // differs each time that the instance is used; 0 once released
	layers   []layer
	varied   [][2]bounds.Varied // room for each layer's model; see vary
	bursts   []Burst            // wait for the next step
	backend  backend.Backend    // nil until it has storage
	region   backend.Region
	failure  error
	exposed  bool // the game holds its pools, so it cannot be used again
	woken    bool // it is in the engine's list of those woken
	revision uint64
	measured uint64 // the revision that the layers' extents are from

	pathShape pathShape
}

type layer struct {
	pool     *pool.Pool
	track    bounds.Track
	extent   bounds.Extent
	fraction float64 // the part of a birth that its rate owes
	Carry
	step int // index in the current batch, or -1

	pathModel *bounds.Model // see followPath
	viewTick  uint64        // the engine's advances, when it last followed the view
	gas       *Gas          // the one that it owns, or nil
	gasLeft   float64       // seconds until its latest puff has cleared
}

// start makes the instance as new.
func (in *Instance) start(seed uint64) {
	in.Playhead = Playhead{Seed: seed, Intensity: 1, Transform: geom.Identity, Began: in.engine.World.Clock}
	for i := range in.layers {
		l := &in.layers[i]
		l.pool.Clear()
		l.pool.Birth, l.pool.Emitted, l.pool.Dropped, l.pool.Overwritten = 0, 0, 0, 0
		l.pool.OriginX, l.pool.OriginY = 0, 0 // rounding depends on it
		l.track.Reset()
		l.Carry, l.pool.Tinted = Carry{}, false
	}
	in.SetPath(nil)
	in.seedPools()
	in.Restart()
	in.touch()
}

func (in *Instance) seedPools() {
	for i := range in.layers {
		in.layers[i].pool.Seed = int32(MixSeed(in.Seed, uint64(i)))
	}
}

// MixSeed derives a seed from another and a number. It is SplitMix64.
func MixSeed(seed, number uint64) uint64 {
	for _, word := range [2]uint64{0, number} {
		seed += (word + 1) * 0x9e3779b97f4a7c15
		seed = (seed ^ seed>>30) * 0xbf58476d1ce4e5b9
		seed = (seed ^ seed>>27) * 0x94d049bb133111eb
		seed ^= seed >> 31
	}
	return seed
}

// touch notes that the particles have changed.
func (in *Instance) touch() {
	in.engine.revision++
	in.revision = in.engine.revision
}

// Restart plays the effect from its start, and leaves live particles alone.
func (in *Instance) Restart() {
	in.Rest()
	in.Clock, in.Emitting = 0, true
	in.Prewarm = in.Effect.Source.Prewarm
	for i := range in.layers {
		// What a scaled rate owes is carried, or short plays could never add up to a birth.
		if in.Intensity == 1 {
			in.layers[i].fraction = 0
		}
		if in.layers[i].pool.Alive() || in.layers[i].gas.busy() {
			in.Prewarm = 0
		}
	}
}

// HoldForDescendants keeps the slots of particles whose children now outlive them
// by more. Call it after SetEffect. oldIndex maps each layer to its index in the
// old effect, or -1.
func (in *Instance) HoldForDescendants(old *effect.Compiled, oldIndex []int) {
	for i, l := range in.Effect.Layers {
		if oldIndex[i] >= 0 {
			in.layers[i].pool.Prolong((l.Descent - old.Layers[oldIndex[i]].Descent) * in.lifeScale())
		}
	}
}

// Clear ends every particle, born or waiting.
func (in *Instance) Clear() {
	in.Burst, in.bursts = 0, in.bursts[:0]
	for i := range in.layers {
		l := &in.layers[i]
		l.pool.Clear()
		l.pool.Staged = l.pool.Staged[:0]
		l.track.Reset()
	}
	in.clearGases()
	in.touch()
}

// Moving says that some pool has a window, or births that wait.
func (in *Instance) Moving() bool {
	for i := range in.layers {
		if !in.layers[i].pool.Idle() || in.layers[i].gas.busy() {
			return true
		}
	}
	return in.asked()
}

// Status says whether the instance needs stepping, and whether it has finished:
// no particle lives, and none will be born unless the game asks.
func (in *Instance) Status() (busy, finished bool) {
	busy, smoking := in.gasStatus()
	alive, open, scheduled := in.asked() || smoking, false, false
	for i, l := range in.Effect.Layers {
		p := in.layers[i].pool
		busy = busy || !p.Idle()
		alive = alive || len(p.Staged) > 0 || (l.Parent == nil && p.Alive())
		scheduled = scheduled || l.Emits()
		if in.Emitting {
			layerOpen, timed := outlook(l, in.Clock)
			open = open || layerOpen
			busy = busy || timed || (layerOpen && in.Intensity > 0)
		}
	}
	// An effect with no births of its own waits for the game's until it is stopped.
	return busy || alive, !alive && !open && (scheduled || !in.Emitting)
}

// Expose returns a layer's pool for the game to keep.
func (in *Instance) Expose(layer int) *pool.Pool {
	in.exposed = true
	p := in.layers[layer].pool
	if p.Refusal == nil && cap(p.Staged) == 0 {
		p.ReserveStaging(0)
	}
	return p
}

// AddCounts adds all but the live count.
func (in *Instance) AddCounts(counts *particles.Counts) {
	for i := range in.layers {
		p := in.layers[i].pool
		counts.Emitted += p.Emitted
		counts.Dropped += p.Dropped
		counts.Overwritten += p.Overwritten
	}
}

// Wake implements pool.Host.
func (in *Instance) Wake() {
	if !in.woken {
		in.woken, in.engine.woken = true, append(in.engine.woken, in)
	}
}

func (in *Instance) layerOf(p *pool.Pool) int {
	for i := range in.layers {
		if in.layers[i].pool == p {
			return i
		}
	}
	return -1
}

// Read implements pool.Host.
func (in *Instance) Read(p *pool.Pool) ([]kernel.Slot, []kernel.Traits, error) {
	slots, traits := make([]kernel.Slot, p.Count), make([]kernel.Traits, p.Count)
	if p.Count == 0 {
		return nil, nil, nil
	}
	var window kernel.Window
	in.ringWindow(in.layerOf(p), &window)
	for _, s := range backend.Stretches(&window) {
		if s.To == s.From {
			continue
		}
		if err := in.backend.Read(in.region.Page, s.Slot, slots[s.From:s.To], traits[s.From:s.To]); err != nil {
			return nil, nil, in.engine.Check(in.backend, err)
		}
	}
	return slots, traits, nil
}

// Live implements pool.Host.
func (in *Instance) Live(p *pool.Pool) (int, error) {
	if p.Count == 0 {
		return 0, nil
	}
	spans := append(in.engine.spans[:0], backend.Span{Page: in.region.Page})
	in.engine.spans = spans
	in.ringWindow(in.layerOf(p), &spans[0].Window)
	live, err := in.backend.Live(spans, true)
	return live, in.engine.Check(in.backend, err)
}

// appendSpans appends where each layer that has particles stores them.
func (in *Instance) appendSpans(spans []backend.Span) []backend.Span {
	for i := range in.layers {
		if in.layers[i].pool.Count > 0 {
			spans = append(spans, backend.Span{Page: in.region.Page})
			in.ringWindow(i, &spans[len(spans)-1].Window)
		}
	}
	return spans
}

// ringWindow fills in where a layer's particles are stored.
func (in *Instance) ringWindow(layer int, w *kernel.Window) {
	l, p := in.Effect.Layers[layer], in.layers[layer].pool
	w.Program, w.Base, w.Capacity = l.Address, int32(in.region.Base+l.Base), int32(p.Capacity)
	w.First, w.Count, w.Birth, w.Seed = int32(p.First), int32(p.Count), int32(p.Birth), p.Seed
}

// window fills in all of a layer's window.
func (in *Instance) window(layer int, w *kernel.Window) {
	in.ringWindow(layer, w)
	l, p := in.Effect.Layers[layer], in.layers[layer].pool
	w.OriginX, w.OriginY = int32(int64(p.OriginX)), int32(int64(p.OriginY))
	if l.Space == particles.SpaceWorld {
		w.Centre = kernel.Vec2{X: float32(in.Transform.X - p.OriginX), Y: float32(in.Transform.Y - p.OriginY)}
	}
	w.Scale = float32(in.Scale(layer))
	if l.Rules.EddyStrength != 0 {
		// The kernel multiplies by this very float32, so every origin sees one field.
		perPixel := float64(l.Rules.EddiesPerPixel) * float64(1/w.Scale)
		w.EddyX, w.EddyPhase.X = world.Split(p.OriginX * perPixel)
		w.EddyY, w.EddyPhase.Y = world.Split(p.OriginY * perPixel)
		w.EddyT, w.EddyPhase.Z = world.Split(in.WorldTime * l.Turbulence.Frequency)
	}
}
