package sim

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

const (
	// What goes unused for sweepTicks is freed, or sooner if sweepEffects
	// effects have been compiled meanwhile.
	sweepTicks   = 3600
	sweepEffects = 64
	// idleBytes bounds the effects that are neither playing nor prepared, with their
	// images, atlases and spare storage. The latest is kept, whatever its size.
	idleBytes = 64 << 20
	slotBytes = int(unsafe.Sizeof(kernel.Staged{}))
)

// retention is what decides how long a group is kept.
type retention struct {
	bytes    int    // of the effect, as if it shared nothing
	lastUse  uint64 // on the engine's count of uses
	unneeded int    // the fewest spares since the last sweep
	used     bool   // since the last sweep
	prepared bool
	played   bool // not only reached by changing another effect
	// discarded has the group freed as soon as nothing plays it.
	discarded bool
}

// eviction is the engine's account of what its caches have gained.
type eviction struct {
	ticks, compiled int // since the last sweep
	uses            uint64
	// Since the last trim: the bytes of groups that are new or have become idle, and
	// the groups that were only passed through.
	uncounted, superseded int

	counter effect.MemoryCounter
	idle    []*group // scratch
}

func (e *Engine) added(g *group) {
	e.counter.Reset()
	g.bytes = e.counter.Add(g.effect)
	e.compiled++
	e.uncounted += g.bytes
}

func (e *Engine) use(g *group) {
	e.uses++
	g.used, g.discarded, g.lastUse = true, false, e.uses
}

// leave notes that an instance no longer plays a group's effect.
func (e *Engine) leave(g *group) {
	e.uses++
	g.used, g.lastUse = true, e.uses
	if g.users--; g.users > 0 || g.prepared {
		return
	}
	if e.uncounted += g.bytes + g.spareBytes(); g.discarded {
		e.uncounted += idleBytes
	}
}

// supersede discards an effect that an instance has changed from, or failed to change
// to, unless it was ever played. An editor passes through one at each move of a slider.
func (e *Engine) supersede(g *group) {
	if g.users == 0 && !g.played {
		g.discarded = true
		e.superseded++
	}
}

func (g *group) spareBytes() (bytes int) {
	for _, in := range g.spares {
		if in.backend != nil {
			bytes += in.region.Slots * slotBytes
		}
	}
	return bytes
}

// Discard frees effects as soon as nothing plays them, prepared or not, and has
// their images read again at their next use. It must not be called during a drawing.
func (e *Engine) Discard(sources []*particles.Effect) {
	for _, source := range sources {
		if g := e.groups[e.effects.Find(source)]; g != nil {
			g.prepared, g.discarded = false, true
		}
	}
	e.trim()
	for _, source := range sources {
		e.effects.ForgetImages(source)
	}
	for _, g := range e.groups {
		if g.effect.Stale() {
			g.prepared, g.discarded = false, true
		}
	}
	e.trim()
	e.sweepCache(nil) // drops the forgotten images, even if no effect has gone
}

// Untrimmed says that the caches have gained enough to be worth a Trim. Waiting for
// a fraction of their size keeps the cost of trimming in proportion to the gain.
func (e *Engine) Untrimmed() bool {
	return e.uncounted > idleBytes/8 || 8*e.superseded > len(e.groups)
}

// Trim frees the storage of released instances, and the effects that are discarded
// or past idleBytes. It must not be called during a drawing.
func (e *Engine) Trim() {
	if e.freeReleased(); e.Untrimmed() {
		e.trim()
	}
}

func (e *Engine) freeReleased() {
	for _, in := range e.released {
		in.free()
	}
	clear(e.released)
	e.released = e.released[:0]
}

// collectGarbage starts a tick, by freeing the storage and the effects that are no
// longer needed.
func (e *Engine) collectGarbage() {
	e.Trim()
	if e.ticks++; e.ticks >= sweepTicks || e.compiled >= sweepEffects {
		e.sweep()
	}
}

func (e *Engine) trim() {
	e.freeReleased()
	e.uncounted, e.superseded = 0, 0
	e.counter.Reset()
	known := len(e.groups)
	for _, g := range e.groups {
		switch {
		case g.users > 0 || g.prepared:
			e.counter.Add(g.effect) // so that what it shares counts against no other
		case g.discarded:
			e.evict(g)
		default:
			e.idle = append(e.idle, g)
		}
	}
	slices.SortFunc(e.idle, func(a, b *group) int { return cmp.Compare(b.lastUse, a.lastUse) })
	bytes := 0
	for i, g := range e.idle {
		if bytes += e.counter.Add(g.effect) + g.spareBytes(); bytes > idleBytes && i > 0 {
			e.evict(g)
		}
	}
	clear(e.idle)
	e.idle = e.idle[:0]
	if e.counter.Reset(); len(e.groups) < known {
		e.sweepCache(nil)
	}
}

func (e *Engine) evict(g *group) {
	for _, in := range g.spares {
		in.free()
	}
	delete(e.groups, g.effect)
}

// sweep frees what has gone unused since the last sweep.
func (e *Engine) sweep() {
	e.ticks, e.compiled = 0, 0
	for _, g := range e.groups {
		if g.prepared {
			g.unneeded = min(g.unneeded, max(len(g.spares)-1, 0))
		}
		for _, in := range g.spares[:g.unneeded] {
			in.free()
		}
		g.spares = slices.Delete(g.spares, 0, g.unneeded)
		if g.users == 0 && len(g.spares) == 0 && !g.used && !g.prepared {
			e.evict(g)
		}
		g.unneeded, g.used = len(g.spares), false
	}
	if e.effects.Len() == len(e.groups) {
		return
	}
	playing := map[*effect.Compiled]bool{}
	for _, in := range e.playing {
		playing[in.Effect] = true
	}
	e.sweepCache(playing)
}

// sweepCache drops the compiled effects that have no group. Unless playing is nil,
// it also drops the resized ones that are not in it.
func (e *Engine) sweepCache(playing map[*effect.Compiled]bool) {
	dropped := e.effects.Sweep(func(compiled *effect.Compiled) bool {
		inUse := e.groups[compiled.Original] != nil && (compiled == compiled.Original || playing == nil || playing[compiled])
		if !inUse {
			e.Backends.Forget(compiled)
		}
		return inUse
	})
	for _, a := range dropped {
		e.Evicted = append(e.Evicted, a)
		if gpu := e.Backends.GPU(); gpu != nil {
			gpu.Forget(a)
		}
	}
}
