package snapfile

import (
	"fmt"
	"math"

	"github.com/hibana-go/hibana/internal/kernel"
)

// finite tests the eight exponents at once: one that is all ones carries into the sign.
func finite(slot *kernel.Slot) bool {
	carried := func(value float32) uint32 { return math.Float32bits(value)&0x7f800000 + 0x00800000 }
	at, v := &slot.PositionAge, &slot.VelocityLife
	return (carried(at.X)|carried(at.Y)|carried(at.Z)|carried(at.W)|carried(v.X)|carried(v.Y)|carried(v.Z)|carried(v.W))>>31 == 0
}

// checkRecords holds what the particles must obey. The header has passed Check.
func (s *Scene) checkRecords() (err error) {
	s.eachFault(func(pool, index int, slot *kernel.Slot, traits *kernel.Traits, species int32) bool {
		if finite(slot) {
			err = fmt.Errorf("%w: pools[%d]: particle %d is of species %d, and there are %d", ErrSpecies, pool, index, traits.Pose&kernel.PoseLabel, species)
		} else {
			err = fmt.Errorf("%w: pools[%d]: particle %d is %v", ErrNotFinite, pool, index, *slot)
		}
		return false
	})
	return err
}

// MendRecords makes a running scene's particles pass checkRecords, and look the
// same. One that has overflowed is not drawn, and the kernel takes a species that
// a changed effect no longer has for its last.
func (s *Scene) MendRecords() {
	s.eachFault(func(_, _ int, slot *kernel.Slot, traits *kernel.Traits, species int32) bool {
		if !finite(slot) {
			*slot = kernel.Slot{}
		}
		traits.Pose = traits.Pose&^kernel.PoseLabel | min(traits.Pose&kernel.PoseLabel, species-1)
		return true
	})
}

// eachFault visits the particles that are not finite, or whose label is not
// below species, until visit returns false.
func (s *Scene) eachFault(visit func(pool, index int, slot *kernel.Slot, traits *kernel.Traits, species int32) bool) {
	pool := 0
	for i := range s.Nodes {
		if s.Nodes[i].Emitter == nil {
			continue
		}
		layers := s.Effects[s.Nodes[i].Emitter.Effect].Layers
		for j := range layers {
			p, species := &s.Pools[pool], kernel.PoseLabel+1
			if swarm := layers[j].Swarm; swarm != nil {
				species = int32(len(swarm.Colors))
			}
			slots, traits := p.Slots, p.Traits[:len(p.Slots)]
			for k := range slots {
				if (!finite(&slots[k]) || traits[k].Pose&kernel.PoseLabel >= species) && !visit(pool, k, &slots[k], &traits[k], species) {
					return
				}
			}
			for k := range p.Staged {
				staged := &p.Staged[k]
				if (!finite(&staged.Slot) || staged.Pose&kernel.PoseLabel >= species) && !visit(pool, len(slots)+k, &staged.Slot, &staged.Traits, species) {
					return
				}
			}
			pool++
		}
	}
}
