package sim

import (
	"fmt"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/pool"
	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// Hit is an impact, and the instance that it came from.
type Hit struct {
	particles.Hit
	instance *Instance
	serial   uint64
}

// NewHit ties an impact to an instance that is playing, or to nil.
func NewHit(hit particles.Hit, in *Instance) Hit {
	if in == nil {
		return Hit{Hit: hit}
	}
	return Hit{hit, in, in.serial}
}

// Instance is the one that the particle belonged to, or nil if that has been released.
func (h *Hit) Instance() *Instance {
	if h.instance == nil || h.instance.serial != h.serial {
		return nil
	}
	return h.instance
}

// Hits carries impacts from the backends to the game.
type Hits struct {
	// Arrived waits to be taken by the game.
	Arrived []Hit
	// Lost counts the impacts past the limit for a tick.
	Lost int64

	limit   int       // impacts a tick
	pending []request // oldest first; those past the length keep their memory
}

// maxPending is how many ticks late a hit can be. Past it, the engine waits.
const maxPending = 8

// reporter is a job of a batch whose impacts the game wants.
type reporter struct {
	job      int
	instance *Instance
	layer    int
	serial   uint64

	// These are as they were at that step.
	reported int32
	origin   particles.Vec2
	// A particle has the user data of its first ancestor, whose window started at firstBirth
	// and had one slot for every so many descendants.
	firstBirth  uint32
	descendants uint32
	userData    backend.Range // in the request's
}

// request is what is needed to read one batch's impacts when they arrive.
type request struct {
	backend   backend.Backend
	reporters []reporter
	userData  pool.UserData // a copy, since the pools may be gone when the impacts arrive
	surfaces

	arrived bool
	impacts []backend.Impact
	total   int // before the limit
}

func (r *request) poll(wait bool) (err error) {
	if !r.arrived {
		r.impacts, r.total, r.arrived, err = r.backend.Impacts(r.impacts[:0], wait)
	}
	return err
}

// expect notes a batch that a backend has just stepped. The CPU keeps only its
// latest impacts, which may have to queue behind the GPU's, so they are taken now.
func (h *Hits) expect(from backend.Backend, b *batch, w *world.World, takeNow bool) {
	h.pending = slices.Grow(h.pending, 1)[:len(h.pending)+1]
	r := &h.pending[len(h.pending)-1]
	r.backend, r.reporters = from, append(r.reporters[:0], b.reporters...)
	r.userData = r.userData[:0]
	r.remember(w)
	for i := range r.reporters {
		from := &r.reporters[i]
		in := from.instance
		p, root := in.layers[from.layer].pool, &in.layers[in.rootOf(from.layer)]
		from.reported, from.origin = in.Effect.Layers[from.layer].Reported(), particles.Vec2{X: p.OriginX, Y: p.OriginY}
		from.firstBirth, from.descendants = uint32(b.Steps[root.step].Window.Birth), uint32(p.Capacity/root.pool.Capacity)
		from.userData = backend.Range{From: len(r.userData), To: len(r.userData) + len(root.pool.UserData())}
		r.userData = append(r.userData, root.pool.UserData()...)
	}
	if r.arrived = false; takeNow {
		_ = r.poll(true) // the CPU never fails
	}
}

// CollectHits adds to Hits.Arrived the impacts that have come, or all if told to wait.
func (e *Engine) CollectHits(wait bool) {
	for h := &e.Hits; len(h.pending) > 0; {
		r := h.pending[0]
		err := r.poll(wait || len(h.pending) >= maxPending-1)
		if err == nil && !r.arrived {
			return
		}
		last := copy(h.pending, h.pending[1:])
		h.pending[last], h.pending = r, h.pending[:last]
		if err == nil {
			h.deliver(&r)
		} else if !e.givesUp(r.backend, err) {
			e.Notices = append(e.Notices, fmt.Errorf("%w: %w", backend.ErrImpactsLost, err))
		}
		clear(r.reporters)
	}
}

// deliver turns event records into hits. One record can hold both an impact and the
// end of a life, so the limit is applied again.
func (h *Hits) deliver(r *request) {
	first, next := len(h.Arrived), 0
	for i := range r.impacts {
		impact := &r.impacts[i]
		for next < len(r.reporters)-1 && r.reporters[next].job < int(impact.Job) {
			next++
		}
		from := &r.reporters[next]
		value := r.userData[from.userData.From:from.userData.To].Of(from.firstBirth + uint32(impact.Index)/from.descendants)
		code := int32(impact.Event.VelocityLife.W) & from.reported
		if code&kernel.EventImpact != 0 {
			hit := from.hit(&impact.Event, value)
			r.surface(&hit.Hit, impact.Event.VelocityLife)
			h.Arrived = append(h.Arrived, hit)
		}
		if code&(kernel.EventDied|kernel.EventAbsorbed) != 0 {
			hit := from.hit(&impact.Particle, value)
			if hit.Kind, hit.Velocity.Z = particles.HitDeath, float64(impact.Particle.VelocityLife.Z); code&kernel.EventAbsorbed != 0 {
				hit.Kind = particles.HitAbsorption
			}
			h.Arrived = append(h.Arrived, hit)
		}
	}
	kept := min(len(h.Arrived), first+h.limit)
	h.Lost += int64(r.total - len(r.impacts) + len(h.Arrived) - kept)
	h.Arrived = h.Arrived[:kept]
}

// hit is at a record's position, and has its velocity in the plane.
func (from *reporter) hit(record *kernel.Slot, value int) Hit {
	at, velocity := record.PositionAge, record.VelocityLife
	return Hit{instance: from.instance, serial: from.serial, Hit: particles.Hit{
		Position: particles.Vec3{X: from.origin.X + float64(at.X), Y: from.origin.Y + float64(at.Y), Z: float64(at.Z)},
		Velocity: particles.Vec3{X: float64(velocity.X), Y: float64(velocity.Y)},
		Layer:    from.layer, UserData: value,
	}}
}

// rootOf is a sub-emitter's first ancestor, or else the layer itself.
func (in *Instance) rootOf(layer int) int {
	for in.Effect.Layers[layer].ParentIndex >= 0 {
		layer = in.Effect.Layers[layer].ParentIndex
	}
	return layer
}

// Root implements pool.Host.
func (in *Instance) Root(p *pool.Pool) *pool.Pool { return in.layers[in.rootOf(in.layerOf(p))].pool }

// forget drops the impacts that a backend has yet to deliver.
func (h *Hits) forget(from backend.Backend) {
	h.pending = slices.DeleteFunc(h.pending, func(r request) bool { return r.backend == from })
}
