package pool_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hibana-go/hibana/internal/sim/pool"
)

// The model is each birth's expiry, in a plain list.
func TestTheWindowIsTheNewestBirthsFromTheOldestThatMayLive(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 2))
		r := pool.Ring{Capacity: 1 + random.IntN(200)}
		var window []float64
		var now float64
		var emitted, overwritten int64
		for step := range 400 {
			dt := random.Float64() * pool.MaxStep
			r.Advance(dt)
			for len(window) > 0 && window[0] <= now-pool.MaxStep {
				window = window[1:]
			}
			now += dt
			if births := step/50%2 == 0; births && random.IntN(3) == 0 {
				count, life, spacing := 1+random.IntN(40), random.Float64(), random.Float64()*float64(random.IntN(2))/100
				r.Add(count, life, spacing)
				for i := range count {
					window = append(window, now+life+spacing*float64(i))
				}
				for emitted += int64(count); len(window) > r.Capacity; window = window[1:] {
					if window[0] > now {
						overwritten++
					}
				}
			}
			covered, lives := 0, false
			for _, cohort := range r.Cohorts() {
				covered += cohort.Count
			}
			for _, expiry := range window {
				lives = lives || expiry > now
			}
			if r.Count != len(window) || covered != r.Count || r.Emitted != emitted || r.Overwritten != overwritten ||
				int64(r.Birth)+int64(r.Count) != emitted || r.First >= r.Capacity || (lives && !r.Alive()) {
				t.Fatalf("seed %d, step %d: the ring is %+v, want %d of %d births, and %d overwritten", seed, step, r, len(window), emitted, overwritten)
			}
		}
	}
}

func TestASteadyRateIsOneCohortAndAllocatesNothing(t *testing.T) {
	r := pool.Ring{Capacity: 1000}
	step := func() {
		r.Advance(0.02)
		r.Add(4, 1, 0.005)
	}
	for range 5000 {
		step()
	}
	// 200 a second, held for their life and for two steps of at most MaxStep.
	if len(r.Cohorts()) != 1 || r.Count < 200 || r.Count > 227 || r.Overwritten != 0 {
		t.Errorf("the ring is %+v", r)
	}
	if allocations := testing.AllocsPerRun(100, step); allocations > 0 {
		t.Errorf("a step makes %v allocations", allocations)
	}
}

func TestBirthNumbersGoOnThroughClearingAndWrapping(t *testing.T) {
	r := pool.Ring{Capacity: 8, Birth: math.MaxUint32 - 2}
	r.Add(10, 1, 0)
	if r.Birth != math.MaxUint32 || r.First != 2 || r.Count != 8 || r.Overwritten != 2 {
		t.Errorf("after 10 births into 8 slots the ring is %+v", r)
	}
	r.Clear()
	if r.Birth != 7 || r.Count != 0 || r.Alive() || len(r.Cohorts()) != 0 {
		t.Errorf("once cleared the ring is %+v", r)
	}
}

func TestProlongingHoldsOnlyWhatStillLives(t *testing.T) {
	countAfter := func(before int) int {
		r := pool.Ring{Capacity: 8}
		r.Add(5, 0.5, 0)
		for step := range 25 {
			if step == before {
				r.Prolong(1)
			}
			r.Advance(0.05)
		}
		return r.Count
	}
	if early, late := countAfter(5), countAfter(11); early != 5 || late != 0 {
		t.Errorf("at 1.25 s, %d remain if prolonged in life, and %d if after it; want 5 and 0", early, late)
	}
}

func TestASubEmittersWindowIsItsParentsScaled(t *testing.T) {
	parent, child := pool.Ring{Capacity: 8}, pool.Ring{Capacity: 24}
	parent.Add(11, 1, 0)
	if child.Follow(&parent, 3); child.First != 9 || child.Count != 24 || child.Birth != 9 {
		t.Errorf("the child's ring is %+v", child)
	}
}
