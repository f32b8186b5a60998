package snapfile

import (
	"fmt"
	"math"
	"slices"

	"github.com/hibana-go/hibana/particles"
)

// This file is the part of version 2 that its files do not spell out. It never
// changes, and takes no number from any other package.
//
// The body is each pool's slots, traits, staged births and bounds, in the records
// of records.go, and then each image's pixels. The bounds' words are in the order
// that package bounds keeps for a boundsLayout of 3865828051. The capacity of a
// pool is not stored, and follows from its effect by the formulas below.

const (
	v2MaxStep       = 1.0 / 15 // seconds
	v2DefaultLife   = 1        // seconds
	v2AssumedTravel = 500      // px/s, for ratePerPixel
	v2GameOnly      = 1024     // the capacity of a layer with no births of its own
	v2SpareSlots    = 16384
	v2Sections      = 4 // how many of poolSections a pool has
)

// v2Effect is the layers of a valid effect, and their parents' indices or -1.
type v2Effect struct {
	layers  []particles.Layer
	parents []int
}

func (e v2Effect) capacity(layer int) float64 {
	l := &e.layers[layer]
	if parent := e.parents[layer]; parent >= 0 {
		return e.capacity(parent) * e.childrenPerParent(layer)
	}
	if l.Capacity > 0 {
		return float64(l.Capacity)
	}
	held, peak := e.familyLife(layer)+2*v2MaxStep, 1.0
	for _, key := range l.RateOverTime {
		peak = max(peak, key.Value)
	}
	emitting, cycles := held, 1.0
	if l.Loop {
		cycles = math.Ceil(held / l.Duration)
	} else if l.Duration > 0 {
		emitting = min(held, l.Duration)
	}
	need := math.Ceil((l.Rate*peak + l.RatePerPixel*v2AssumedTravel) * emitting)
	for _, burst := range l.Bursts {
		need += float64(burst.Count) * cycles
	}
	if need == 0 {
		return v2GameOnly
	}
	return need + math.Ceil(min(3*need+16, v2SpareSlots/e.familySize(layer)))
}

func (e v2Effect) childrenPerParent(layer int) float64 {
	l := &e.layers[layer]
	if l.Parent.On == particles.TriggerTrail {
		return math.Ceil(l.Rate*min(e.longestLife(layer), e.longestLife(e.parents[layer]))) + 2
	}
	return float64(max(l.Parent.Count, 1))
}

func (e v2Effect) longestLife(layer int) float64 {
	if life := e.layers[layer].Life; life != (particles.Range{}) {
		return life.Max
	}
	return v2DefaultLife
}

// familyLife is the seconds from a birth to the death of its last descendant.
func (e v2Effect) familyLife(layer int) float64 {
	longest := 0.0
	for child, parent := range e.parents {
		if parent == layer {
			longest = max(longest, e.familyLife(child))
		}
	}
	return e.longestLife(layer) + longest
}

// familySize is the slots that one slot of a layer needs, its descendants' included.
func (e v2Effect) familySize(layer int) float64 {
	size := 1.0
	for child, parent := range e.parents {
		if parent == layer {
			size += e.childrenPerParent(child) * e.familySize(child)
		}
	}
	return size
}

func (e v2Effect) capacities() []int {
	capacities := make([]int, len(e.layers))
	for i := range capacities {
		// One that is out of range stays so, for Check to refuse.
		capacities[i] = int(min(max(e.capacity(i), 0), math.MaxInt32))
	}
	return capacities
}

// refuseLaterKeys refuses the keys that would contradict version 2's body and formulas.
func (s *Scene) refuseLaterKeys() error {
	if s.Sections != nil || slices.ContainsFunc(s.Pools, func(p Pool) bool { return p.Capacity != 0 || p.UserDataRuns != 0 }) {
		return fmt.Errorf(`%w: version 2 has no key "capacity" or "userDataRuns" in a pool, and no "sections"`, ErrHeader)
	}
	return nil
}

func (s *Scene) v2BodyBytes() int64 {
	size := s.imageBytes()
	for _, kind := range poolSections[:v2Sections] {
		size += kind.bytes(s)
	}
	return size
}

func (s *Scene) writeV2(out Writer) {
	for i := range s.Pools {
		for _, kind := range poolSections[:v2Sections] {
			kind.write(out, &s.Pools[i])
		}
	}
	for _, img := range s.Images {
		out.Put(img.Pixels.Pix)
	}
}

func (s *Scene) readV2(in Reader) error {
	for i := range s.Pools {
		for _, kind := range poolSections[:v2Sections] {
			if err := kind.read(in, &s.Pools[i]); err != nil {
				return err
			}
		}
	}
	for i := range s.Images {
		img := &s.Images[i]
		pixels, err := Bytes.Read(in, img.bytes())
		if err != nil {
			return err
		}
		img.setPixels(pixels)
	}
	return nil
}
