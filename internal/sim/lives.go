package sim

import (
	"math"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/pool"
)

// MinLive and MaxLive need the number of live particles at each step, and reading
// it from a GPU would wait. But a life is a hash of the birth's number, so the host
// works out each one as the kernel does, and keeps it as that birth's expiry in the
// ring. Counting is then a pass over the ring's cohorts, which snapshots hold anyway.

// lateDeath is the seconds by which a float32 age may reach its life later than the
// host's clock does. MaxLive waits that long, so that it is not exceeded.
const lateDeath = 1e-3

// holdBack leaves out the births that would make more than MaxLive alive at the end
// of the step. What is left of a run is spread over the same time.
func (p *births) holdBack(l *effect.Layer, ring *pool.Pool) {
	if p.count == 0 {
		return
	}
	room := l.MaxLive - ring.Outlasting(l.Descent-lateDeath) - len(ring.Staged)
	for i := range p.runs[:p.count] {
		r := &p.runs[i]
		if room <= 0 {
			p.count = i
			return
		}
		if r.count > room {
			r.spacing, r.count = min(r.spacing*float64(r.count)/float64(room), r.age, max(r.spacing, 1)), room
		}
		room -= r.count
	}
}

// topUp plans the births that make MinLive alive at the end of a step, which starts
// at begin on the layer's clock.
func (p *births) topUp(l *effect.Layer, ring *pool.Pool, intensity, begin, dt float64) {
	end := begin + dt
	from, to := max(begin, 0), end
	if l.Duration > 0 && !l.Loop {
		to = min(to, l.Duration)
	}
	if to-from <= timeSlack {
		return
	}
	wanted := math.Round(float64(l.MinLive) * intensity)
	missing := wanted - float64(ring.Outlasting(l.Descent+lateDeath)+len(ring.Staged)+p.total())
	// The deaths were at any time in the step, so the births are in the middle of it.
	// A life of whole steps then also ends well clear of a step's end.
	age := end - (from+to)/2
	if p.count > 0 { // births stay in order of age
		last := p.runs[p.count-1]
		age = min(age, max(last.age-last.spacing*float64(last.count-1), 0))
	}
	if p.count < len(p.runs) {
		p.add(missing, age, 0, true)
	} else if last := &p.runs[p.count-1]; missing > 0 {
		count := int(min(float64(last.count)+missing, maxBirths))
		last.spacing, last.count = last.spacing*float64(last.count-1)/float64(count), count
	}
}

// lifeScale is LifeOverTime at the middle of a run, in a step that ends at a time on
// the layer's clock.
func lifeScale(l *effect.Layer, r run, end float64) float64 {
	if len(l.LifeOverTime) == 0 {
		return 1
	}
	// The slack keeps a burst at the start of a cycle out of the one before.
	progress := max(end-r.age+r.spacing*float64(r.count-1)/2+100*timeSlack, 0) / l.Duration
	if l.Loop {
		progress -= math.Floor(progress)
	}
	return l.LifeOverTime.At(progress)
}

// takeSlots adds a run of births to a root layer's ring.
func takeSlots(l *effect.Layer, ring *pool.Pool, r run, scale float64) {
	counted := l.MinLive > 0 || l.MaxLive > 0
	if !counted || (l.Life.Min == l.Life.Max && l.StartAge.Min == l.StartAge.Max) {
		longest := max(l.Life.Max*scale-max(l.StartAge.Min, 0), 0)
		ring.Add(r.count, longest+l.Descent-r.age, r.spacing)
		return
	}
	ring.ReserveCohorts()
	// Births past the capacity are overwritten at once, so their lives do not matter.
	overwritten := max(r.count-ring.Capacity, 0)
	if overwritten > 0 {
		ring.Add(overwritten, l.Held()-r.age, r.spacing)
	}
	for i := overwritten; i < r.count; i++ {
		key := kernel.Key(&kernel.Window{Birth: int32(ring.Birth), Seed: ring.Seed}, int32(ring.Count))
		life := max(kernel.LifeOf(&l.Rules, key, float32(scale))-kernel.AgeAtBirth(&l.Rules, key), 0)
		ring.Add(1, float64(life)+l.Descent-(r.age-r.spacing*float64(i)), 0)
	}
}
