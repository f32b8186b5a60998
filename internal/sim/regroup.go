package sim

import (
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// A sourceMap says where each slot of a pool's new window was in its old one.
// Dead slots move too, since their descendants may be alive.
type sourceMap struct {
	// Unless moved is set, the new window is the old one without its first slots.
	skipped int
	// moved has an old index for each new one, or -1 for a slot that starts empty.
	moved []int32
}

// newest maps a window of some slots to its last ones.
func newest(slots, kept int) sourceMap { return sourceMap{skipped: slots - kept} }

// unborn maps a window whose slots all start empty.
func unborn(slots int) sourceMap {
	moved := make([]int32, slots)
	for i := range moved {
		moved[i] = -1
	}
	return sourceMap{moved: moved}
}

func (m sourceMap) at(index int) int {
	if m.moved == nil {
		return m.skipped + index
	}
	return int(m.moved[index])
}

// gather returns the new window.
func (m sourceMap) gather(old contents) contents {
	if m.moved == nil {
		return contents{old.slots[m.skipped:], old.traits[m.skipped:]}
	}
	gathered := contents{make([]kernel.Slot, len(m.moved)), make([]kernel.Traits, len(m.moved))}
	for i, from := range m.moved {
		if from >= 0 {
			gathered.slots[i], gathered.traits[i] = old.slots[from], old.traits[from]
		}
	}
	return gathered
}

// ofChildren returns a changed sub-emitter's map from that of its parent. parents
// is the parent's new window, and children the sub-emitter's old one. If a parent
// has fewer slots for children than before, live ones come first.
func (m sourceMap) ofChildren(parents, children []kernel.Slot, old, changed *effect.Layer) sourceMap {
	before, after := int(old.Rules.ChildrenPerParent), int(changed.Rules.ChildrenPerParent)
	if m.moved == nil && !renumbered(old, changed) {
		return sourceMap{skipped: m.skipped * before}
	}
	dead := func(index int32) int {
		if child := &children[index]; child.PositionAge.W < child.VelocityLife.W {
			return 0
		}
		return 1
	}
	moved, siblings := unborn(len(parents)*after).moved, make([]int32, before)
	for i := range parents {
		if m.at(i) < 0 {
			continue
		}
		for nth := range siblings {
			siblings[nth] = int32(m.at(i)*before + siblingSlot(old, &parents[i], nth))
		}
		if after < before {
			slices.SortStableFunc(siblings, func(a, b int32) int { return dead(a) - dead(b) })
		}
		for nth, from := range siblings[:min(before, after)] {
			moved[i*after+siblingSlot(changed, &parents[i], nth)] = from
		}
	}
	return sourceMap{moved: moved}
}

// siblingSlot is the slot, among a parent's, of its nth youngest child. A trail's
// children take the slots in turn: the one born at the parent's age k/rate has slot k
// modulo their number.
func siblingSlot(l *effect.Layer, parent *kernel.Slot, nth int) int {
	if l.Parent.On != particles.TriggerTrail {
		return nth
	}
	slots := int(l.Rules.ChildrenPerParent)
	latest := int(int32(min(parent.PositionAge.W, parent.VelocityLife.W) * l.Rules.TrailRate))
	return (latest%slots - nth + 2*slots) % slots
}
