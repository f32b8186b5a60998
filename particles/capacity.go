package particles

import (
	"fmt"
	"math"

	"github.com/hibana-go/hibana/internal/effect/fields"
)

// assumedTravel is the emitter speed, in px/s, that a derived capacity allows
// RatePerPixel.
const assumedTravel = 500

// Capacity returns how many particles the pool of the given layer starts with
// room for: the layer's own Capacity, or the one derived for it. It returns 0 if
// there is no such layer, or if the effect's parents or that capacity are not
// valid.
func (e *Effect) Capacity(layer int) int {
	if e == nil || layer < 0 || layer >= len(e.Layers) || len(e.Layers) > MaxLayers {
		return 0
	}
	// Validating it all would make asking for every layer take the square of the time.
	for i := range e.Layers {
		if e.checkParent(&e.Layers[i]) != nil {
			return 0
		}
	}
	l := &e.Layers[layer]
	if capacity := e.capacity(l); l.Capacity >= 0 && capacity >= 1 && capacity <= MaxCapacity {
		return int(capacity)
	}
	return 0
}

func (e *Effect) capacity(l *Layer) float64 {
	if parent := e.parentOf(l); parent != nil {
		return e.capacity(parent) * childrenPerParent(l, parent)
	}
	if l.Capacity > 0 {
		return float64(l.Capacity)
	}
	// A slot is held until the last descendant of its particle has died.
	held := e.familyLife(l) + 2*MaxStep
	peak := 1.0
	for _, key := range l.RateOverTime {
		peak = max(peak, key.Value)
	}
	emitting, cycles := held, 1.0
	if l.Loop {
		cycles = math.Ceil(held / l.Duration)
	} else if l.Duration > 0 {
		emitting = min(held, l.Duration)
	}
	need := math.Ceil((l.Rate*peak + l.RatePerPixel*assumedTravel) * emitting)
	for _, burst := range l.Bursts {
		need += float64(burst.Count) * cycles
	}
	need *= birthsPerCount(l)
	if l.MinLive > 0 || l.MaxLive > 0 {
		// A slot outlasts a short life, so each of the live needs several.
		const mostTurnover = 64 // the pool grows if that is too few
		turnover := min(math.Ceil(emitting/max(meanLife(l), 1.0/60))+1, mostTurnover)
		if need += float64(l.MinLive) * turnover; l.MaxLive > 0 {
			need = min(need, float64(l.MaxLive)*turnover)
		}
	}
	if need == 0 {
		return max(1024, birthsPerCount(l)) // only the game emits into it
	}
	// Small pools get room for retriggers and raised intensity.
	const spareSlots = 16384
	return need + math.Ceil(min(3*need+16, spareSlots/e.familySize(l)))
}

// childrenPerParent is the slots that a sub-emitter has for each slot of its parent.
func childrenPerParent(l, parent *Layer) float64 {
	if l.Parent.On == TriggerTrail {
		return math.Ceil(l.Rate*min(longestLife(l), longestLife(parent))) + 2
	}
	return float64(max(l.Parent.Count, 1))
}

func longestLife(l *Layer) float64 {
	if l.Life == (Range{}) {
		return fields.Of[Layer]().Member("life").Default
	}
	return l.Life.Max
}

// meanLife is roughly the seconds that a particle is seen for, on average.
func meanLife(l *Layer) float64 {
	life := longestLife(l)
	if l.Life != (Range{}) {
		life = (l.Life.Max + l.Life.Min) / 2
		if l.Life.Min < 0 && l.Life.Max > 0 {
			life = l.Life.Max * l.Life.Max / (2 * (l.Life.Max - l.Life.Min))
		}
	}
	if len(l.LifeOverTime) > 0 {
		life *= (l.LifeOverTime.At(0.25) + l.LifeOverTime.At(0.75)) / 2
	}
	return life - max(l.StartAge.Min+l.StartAge.Max, 0)/2
}

func (e *Effect) familyLife(l *Layer) float64 {
	longest := 0.0
	for i := range e.Layers {
		if child := &e.Layers[i]; e.parentOf(child) == l {
			longest = max(longest, e.familyLife(child))
		}
	}
	return longestLife(l) + longest
}

// familySize is the slots that one slot of l needs, its descendants' included.
func (e *Effect) familySize(l *Layer) float64 {
	size := 1.0
	for i := range e.Layers {
		if child := &e.Layers[i]; e.parentOf(child) == l {
			size += childrenPerParent(child, l) * e.familySize(child)
		}
	}
	return size
}

func (e *Effect) checkTotal() error {
	total := 0.0
	for i := range e.Layers {
		total += e.capacity(&e.Layers[i])
	}
	if total > MaxCapacity {
		return invalid("layers", fmt.Sprintf("have capacities that come to %.0f particles, but the limit is %d", total, MaxCapacity))
	}
	return nil
}

func (e *Effect) checkCapacity(l *Layer) error {
	if total := e.capacity(l) * e.familySize(l); l.Parent == nil && total > MaxCapacity {
		return invalid("capacity", fmt.Sprintf("comes to %.0f particles, but the limit is %d", total, MaxCapacity))
	}
	return nil
}
