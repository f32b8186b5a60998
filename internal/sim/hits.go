package sim

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/rules"
	"github.com/hibana-go/hibana/particles"
)

// Hit is an impact, with the owner of its instance, or nil if that is gone.
type Hit struct {
	particles.Hit
	Owner Owner
}

// Hits carries impacts from the backends to the game.
type Hits struct {
	// Arrived waits to be taken by the game.
	Arrived []Hit
	// Lost counts the impacts past the limit for a tick.
	Lost int64

	most    int
	flights []flight // oldest first; those past the length keep their memory
}

// mostFlights is how many ticks late a hit can be. Past it, the engine waits.
const mostFlights = 8

// reporter is a job whose impacts the game wants.
type reporter struct {
	job      int
	instance *Instance
	owner    Owner
	layer    int
	serial   uint64
}

// flight is what is needed to read a batch's impacts when they arrive.
type flight struct {
	home      backend.Backend
	reporters []reporter
	origins   []particles.Vec2
	ids       []int

	arrived bool
	impacts []backend.Impact
	total   int // before the limit
}

func (f *flight) ask(wait bool) (err error) {
	if !f.arrived {
		f.impacts, f.total, f.arrived, err = f.home.Impacts(f.impacts[:0], wait)
	}
	return err
}

func (e *Engine) expect(home backend.Backend, b *batch) {
	e.flights = slices.Grow(e.flights, 1)[:len(e.flights)+1]
	f := &e.flights[len(e.flights)-1]
	f.home, f.reporters = home, append(f.reporters[:0], b.reporters...)
	f.ids, f.origins = e.World.AppendIDs(f.ids[:0]), f.origins[:0]
	for _, r := range f.reporters {
		p := r.instance.layers[r.layer].pool
		f.origins = append(f.origins, particles.Vec2{X: p.OriginX, Y: p.OriginY})
	}
	if f.arrived = false; home == backend.Backend(e.cpu) {
		_ = f.ask(true) // it never fails, but keeps only its latest, which may wait behind the GPU's
	}
}

// Collect adds to Arrived the impacts that have come, or all if told to wait.
func (e *Engine) Collect(wait bool) {
	for len(e.flights) > 0 {
		f := e.flights[0]
		err := f.ask(wait || len(e.flights) >= mostFlights-1)
		if err == nil && !f.arrived {
			return
		}
		last := copy(e.flights, e.flights[1:])
		e.flights[last], e.flights = f, e.flights[:last]
		if e.Check(f.home, err) == nil {
			e.Lost += int64(f.total - len(f.impacts))
			e.deliver(&f)
		}
		clear(f.reporters)
	}
}

func (e *Engine) deliver(f *flight) {
	next := 0
	for _, impact := range f.impacts {
		for next < len(f.reporters)-1 && f.reporters[next].job < int(impact.Job) {
			next++
		}
		r, origin := f.reporters[next], f.origins[next]
		place, event := impact.Event.Place, impact.Event.Motion
		hit := Hit{Hit: particles.Hit{
			Position: particles.Vec3{X: origin.X + float64(place.X), Y: origin.Y + float64(place.Y), Z: float64(place.Z)},
			Velocity: particles.Vec3{X: float64(event.X), Y: float64(event.Y)},
			Layer:    r.layer,
		}}
		if collider := int(int32(event.W) / rules.EventCollider); collider > 0 && collider <= len(f.ids) {
			hit.Normal.Y, hit.Normal.X = math.Sincos(float64(event.Z))
			hit.Collider = f.ids[collider-1]
		} else {
			hit.Ground, hit.Normal.Z, hit.Velocity.Z = true, 1, float64(event.Z)
		}
		if r.instance.serial == r.serial {
			hit.Owner = r.owner
		}
		e.Arrived = append(e.Arrived, hit)
	}
}

// forgetHits drops the impacts that a backend has yet to deliver.
func (e *Engine) forgetHits(home backend.Backend) {
	e.flights = slices.DeleteFunc(e.flights, func(f flight) bool { return f.home == home })
}
