// Package pool is the host's account of a particle pool: which slots may be
// alive, what waits to be born, and where its origin is. The particles
// themselves live in a backend.
package pool

import (
	"math"
	"slices"
)

// MaxStep is the longest step, in seconds.
const MaxStep = 1.0 / 15

// clockSlack absorbs rounding in sums of steps, in seconds.
const clockSlack = 1e-9

// Cohort is consecutive births that expire at even intervals. A birth expires
// when it, and all its descendants, must have died.
type Cohort struct {
	Count   int
	Expires float64 // the first one's, on the ring's clock
	Spacing float64 // seconds
}

// expiredBy is how many of the cohort have expired at a time.
func (c Cohort) expiredBy(time float64) int {
	switch {
	case time < c.Expires:
		return 0
	case time >= c.Expires+c.Spacing*float64(c.Count-1):
		return c.Count
	}
	return int((time-c.Expires)/c.Spacing) + 1
}

// Ring hands out a pool's slots in order of birth. Its window is the Count
// slots from First; no other slot is stepped or drawn, so none needs clearing.
type Ring struct {
	Capacity     int
	First, Count int
	Birth        uint32  // the number of the birth at First
	Clock        float64 // seconds since the ring was last idle
	LastExpiry   float64

	Emitted, Dropped, Overwritten int64

	cohorts []Cohort // those from oldest on cover the window
	oldest  int

	userData       UserData // those from oldestUserData on are in the window
	oldestUserData int
}

// Cohorts covers the window, oldest first.
func (r *Ring) Cohorts() []Cohort { return r.cohorts[r.oldest:] }

// SetCohorts restores what Cohorts returned.
func (r *Ring) SetCohorts(cohorts []Cohort) {
	r.cohorts, r.oldest = append(r.cohorts[:0], cohorts...), 0
}

// Alive says whether any particle may still be alive.
func (r *Ring) Alive() bool { return r.Count > 0 && r.Clock+clockSlack < r.LastExpiry }

// Outlasting counts the births that have more than some seconds left. It takes
// time in proportion to the cohorts.
func (r *Ring) Outlasting(seconds float64) int {
	count, time := r.Count, r.Clock+seconds
	for _, c := range r.Cohorts() {
		count -= c.expiredBy(time)
	}
	return count
}

// ReserveCohorts makes room for every slot to have a cohort of its own.
func (r *Ring) ReserveCohorts() {
	// Up to half of the list is cohorts that have been released.
	r.cohorts = slices.Grow(r.cohorts, max(2*r.Capacity+2-len(r.cohorts), 0))
}

// Advance passes time. Births stay in the window for one more step than they
// can live, so that their float32 ages get there first.
func (r *Ring) Advance(dt float64) {
	for r.Count > 0 {
		expired := r.cohorts[r.oldest].expiredBy(r.Clock - MaxStep)
		if expired == 0 {
			break
		}
		r.release(expired)
	}
	if r.Count == 0 {
		r.Clear()
	}
	r.Clock += dt
}

// Overdue counts the oldest births that the next Advance will release.
func (r *Ring) Overdue() (count int) {
	for _, c := range r.Cohorts() {
		expired := c.expiredBy(r.Clock - MaxStep)
		if count += expired; expired < c.Count {
			break
		}
	}
	return count
}

// Add takes slots for births. The first has life seconds left at the end of
// this step, and each later one has spacing more.
func (r *Ring) Add(count int, life, spacing float64) {
	added := Cohort{count, r.Clock + life, spacing}
	r.LastExpiry = max(r.LastExpiry, added.Expires+spacing*float64(count-1))
	if last := len(r.cohorts) - 1; r.Count > 0 && r.cohorts[last].continuesInto(added) {
		r.cohorts[last].Count += count
	} else {
		r.cohorts = append(r.cohorts, added)
	}
	r.Count += count
	r.Emitted += int64(count)
	r.Shrink(r.Capacity)
}

// Skip counts births that expire without ever being seen. The window must be empty.
func (r *Ring) Skip(count int) {
	r.Birth += uint32(count)
	r.Emitted += int64(count)
}

// Retract takes back a step of dt seconds, and counts its births as dropped. What
// those overwrote stays lost.
func (r *Ring) Retract(births int, dt float64) {
	r.Emitted, r.Dropped, r.Clock = r.Emitted-int64(births), r.Dropped+int64(births), r.Clock-dt
	for births = min(births, r.Count); births > 0; {
		newest := &r.cohorts[len(r.cohorts)-1]
		count := min(births, newest.Count)
		newest.Count, r.Count, births = newest.Count-count, r.Count-count, births-count
		if newest.Count == 0 {
			r.cohorts = r.cohorts[:len(r.cohorts)-1]
		}
	}
	r.retractUserData()
	r.Clock, r.LastExpiry = max(r.Clock, 0), 0
	for _, c := range r.Cohorts() {
		r.LastExpiry = max(r.LastExpiry, c.Expires+c.Spacing*float64(c.Count-1))
	}
}

// Prolong puts off every expiry, unless all have passed.
func (r *Ring) Prolong(seconds float64) {
	if seconds <= 0 || !r.Alive() {
		return
	}
	r.LastExpiry += seconds
	for i := r.oldest; i < len(r.cohorts); i++ {
		r.cohorts[i].Expires += seconds
	}
}

// Shrink overwrites the oldest births until at most count remain.
func (r *Ring) Shrink(count int) {
	for r.Count > count {
		oldest := r.cohorts[r.oldest]
		replaced := min(r.Count-count, oldest.Count)
		r.Overwritten += int64(max(replaced-oldest.expiredBy(r.Clock+clockSlack), 0))
		r.release(replaced)
	}
}

// continuesInto keeps a steady rate to one cohort, however long it runs.
func (c Cohort) continuesInto(next Cohort) bool {
	const tolerance = 1e-6 // seconds
	return math.Abs(c.Spacing-next.Spacing)*float64(next.Count) < tolerance &&
		math.Abs(c.Expires+c.Spacing*float64(c.Count)-next.Expires) < tolerance
}

// release frees the first count births of the oldest cohort.
func (r *Ring) release(count int) {
	oldest := &r.cohorts[r.oldest]
	oldest.Count -= count
	oldest.Expires += oldest.Spacing * float64(count)
	if oldest.Count == 0 {
		r.oldest++
	}
	if r.oldest > len(r.cohorts)/2 {
		r.SetCohorts(r.Cohorts())
	}
	r.Count -= count
	r.First = (r.First + count) % r.Capacity
	r.Birth += uint32(count)
	r.releaseUserData()
}

// Clear empties the window. Birth numbers go on.
func (r *Ring) Clear() {
	r.Birth += uint32(r.Count)
	r.First, r.Count, r.Clock, r.LastExpiry = 0, 0, 0, 0
	r.cohorts, r.oldest = r.cohorts[:0], 0
	r.userData, r.oldestUserData = r.userData[:0], 0
}

// Follow makes r the ring of a sub-emitter, which has some slots for each of its
// parent's.
func (r *Ring) Follow(parent *Ring, children int) {
	r.First, r.Count, r.Birth = parent.First*children, parent.Count*children, parent.Birth*uint32(children)
}
