package sim

import (
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
)

// migration is instances that move together from one backend to the other, with
// one read and one write for them all.
type migration struct {
	from, to  backend.Backend
	instances []*Instance
	regions   []backend.Region // on to
	spans     []backend.Span
	particles int
}

// maxMigration is the particles past which a migration is carried out, and another
// started. It bounds the memory that they take on the way.
const maxMigration = 1 << 18

// rebalance moves the queued instances to the backend that serves them best.
func (e *Engine) rebalance(dt float64) {
	load, onGPU := 0, false
	for _, m := range e.moves {
		load += m.instance.Effect.Load
		onGPU = onGPU || (!backend.CanWait && m.instance.backend == e.Backends.GPU() && m.instance.Moving())
	}
	if onGPU {
		// Reading them back would freeze several frames, so they stay until they are idle.
		e.Backends.LightFor = 0
	}
	e.Backends.Observe(load, dt)

	var m migration
	for _, move := range e.moves {
		in := move.instance
		if in.backend == nil || in.backend == e.Backends.For(in.Effect) {
			continue
		}
		if in.backend != m.from || m.particles >= maxMigration {
			e.migrate(&m)
		}
		e.join(&m, in)
	}
	e.migrate(&m)
}

// join adds an instance to a migration from its backend, if it has particles to move.
func (e *Engine) join(m *migration, in *Instance) {
	if !in.Moving() {
		in.free()
		return
	}
	to, region, err := e.findStorage(in.Effect)
	switch {
	case err != nil:
		// It stays where it is. A pool that the CPU refuses is never asked to leave the GPU.
		e.Backends.KeepOnCPU(in.Effect)
	case to == in.backend || in.backend == nil || (m.to != nil && to != m.to):
		// The GPU refused the effect, or has failed.
		to.Free(region)
	default:
		first := len(m.spans)
		m.from, m.to, m.spans = in.backend, to, in.appendSpans(m.spans)
		m.instances, m.regions = append(m.instances, in), append(m.regions, region)
		for _, span := range m.spans[first:] {
			m.particles += int(span.Window.Count)
		}
	}
}

// migrate carries a migration out, and empties it.
func (e *Engine) migrate(m *migration) {
	if len(m.instances) == 0 {
		return
	}
	defer func() { *m = migration{} }()
	if gpu := e.Backends.GPU(); m.from != gpu && m.to != gpu {
		m.cancel(e) // the GPU has been given up meanwhile
		return
	}
	slots, traits := make([]kernel.Slot, m.particles), make([]kernel.Traits, m.particles)
	if m.particles > 0 && e.Check(m.from, m.from.Gather(m.spans, slots, traits)) != nil {
		m.cancel(e) // either the GPU has been given up, or it can be read later
		return
	}
	m.spans = m.spans[:0]
	for i, in := range m.instances {
		in.free()
		in.backend, in.region = m.to, m.regions[i]
		in.touch()
		m.spans = in.appendSpans(m.spans)
	}
	_ = e.Check(m.to, m.to.Scatter(m.spans, slots, traits)) // a failure gives the backend up, and is reported there
}

// cancel gives back the room that was found, unless its backend is gone.
func (m *migration) cancel(e *Engine) {
	for i := 0; i < len(m.regions) && (m.to == e.Backends.CPU() || m.to == e.Backends.GPU()); i++ {
		m.to.Free(m.regions[i])
	}
}
