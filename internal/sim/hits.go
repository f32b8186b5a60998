package sim

import (
	"fmt"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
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
}

// request is what is needed to read one batch's impacts when they arrive.
type request struct {
	backend     backend.Backend
	reporters   []reporter
	origins     []particles.Vec2 // of each reporter's pool, at that step
	colliderIDs []int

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
func (h *Hits) expect(from backend.Backend, reporters []reporter, w *world.World, takeNow bool) {
	h.pending = slices.Grow(h.pending, 1)[:len(h.pending)+1]
	r := &h.pending[len(h.pending)-1]
	r.backend, r.reporters = from, append(r.reporters[:0], reporters...)
	r.colliderIDs, r.origins = w.AppendIDs(r.colliderIDs[:0]), r.origins[:0]
	for _, reporter := range reporters {
		p := reporter.instance.layers[reporter.layer].pool
		r.origins = append(r.origins, particles.Vec2{X: p.OriginX, Y: p.OriginY})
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

func (h *Hits) deliver(r *request) {
	h.Lost += int64(r.total - len(r.impacts))
	next := 0
	for _, impact := range r.impacts {
		for next < len(r.reporters)-1 && r.reporters[next].job < int(impact.Job) {
			next++
		}
		from, origin := r.reporters[next], r.origins[next]
		at, event := impact.Event.PositionAge, impact.Event.VelocityLife
		hit := Hit{instance: from.instance, serial: from.serial, Hit: particles.Hit{
			Position: particles.Vec3{X: origin.X + float64(at.X), Y: origin.Y + float64(at.Y), Z: float64(at.Z)},
			Velocity: particles.Vec3{X: float64(event.X), Y: float64(event.Y)},
			Layer:    from.layer,
		}}
		if collider := int(int32(event.W) / kernel.EventCollider); collider > 0 && collider <= len(r.colliderIDs) {
			hit.Normal.Y, hit.Normal.X = math.Sincos(float64(event.Z))
			hit.Collider = r.colliderIDs[collider-1]
		} else {
			hit.Ground, hit.Normal.Z, hit.Velocity.Z = true, 1, float64(event.Z)
		}
		h.Arrived = append(h.Arrived, hit)
	}
}

// forget drops the impacts that a backend has yet to deliver.
func (h *Hits) forget(from backend.Backend) {
	h.pending = slices.DeleteFunc(h.pending, func(r request) bool { return r.backend == from })
}
