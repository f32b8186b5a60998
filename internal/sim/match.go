package sim

import (
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/particles"
)

// matchLayers pairs layers by name, and then by index, where their particles
// mean the same thing. It returns each new layer's old index, or -1.
func matchLayers(old, changed *effect.Compiled) []int {
	oldIndex, taken := make([]int, len(changed.Layers)), make([]bool, len(old.Layers))
	for _, i := range changed.StepOrder {
		l := changed.Layers[i]
		fits := func(j int) bool {
			o := old.Layers[j]
			family := (l.Parent == nil && o.Parent == nil) || (l.Parent != nil && o.Parent != nil && oldIndex[l.ParentIndex] == o.ParentIndex)
			return !taken[j] && family && l.Space == o.Space && (l.Swarm == nil) == (o.Swarm == nil) && (l.Gas == nil) == (o.Gas == nil)
		}
		oldIndex[i] = -1
		if i < len(old.Layers) && fits(i) && (old.Layers[i].Name == l.Name || !named(changed, old.Layers[i].Name)) {
			oldIndex[i] = i
		}
		for j, o := range old.Layers {
			if l.Name != "" && o.Name == l.Name && fits(j) && (oldIndex[i] < 0 || old.Layers[oldIndex[i]].Name != l.Name) {
				oldIndex[i] = j
			}
		}
		if oldIndex[i] >= 0 {
			taken[oldIndex[i]] = true
		}
	}
	return oldIndex
}

func named(effect *effect.Compiled, name string) bool {
	for _, l := range effect.Layers {
		if name != "" && l.Name == name {
			return true
		}
	}
	return false
}

// sameLayout says that every particle is where a changed effect expects it, and
// has the same bits.
func sameLayout(old, changed *effect.Compiled, oldIndex []int) bool {
	if len(old.Layers) != len(changed.Layers) {
		return false
	}
	for i, l := range changed.Layers {
		o := old.Layers[i]
		if oldIndex[i] != i || l.Capacity != o.Capacity || l.Slots() != o.Slots() || l.Ribbon != o.Ribbon || l.Rules.FrameMask != o.Rules.FrameMask || renumbered(o, l) {
			return false
		}
		// Only a swarm's particles can tell where other walls will leave them, and some
		// may be of a species that has gone.
		if l.Swarm != nil && (l.Swarm.Size != o.Swarm.Size || l.Swarm.Walls != o.Swarm.Walls || l.Rules.Species < o.Rules.Species) {
			return false
		}
	}
	return true
}

// renumbered says that a sub-emitter would give its live particles other slots
// among their parents'.
func renumbered(old, changed *effect.Layer) bool {
	return changed.Parent != nil && (changed.Rules.ChildrenPerParent != old.Rules.ChildrenPerParent ||
		changed.Parent.On != old.Parent.On || changed.Rate != old.Rate)
}

// sameMotion says that two effects with the same layout differ only in what does
// not move a live particle. A field that is not named here counts as motion.
func sameMotion(old, changed *effect.Compiled) bool {
	motion := func(l particles.Layer) clone.Fingerprint {
		var none particles.Layer
		l.Name, l.Rate, l.RateOverTime, l.RatePerPixel, l.Bursts, l.Delay, l.Duration, l.Loop = "", 0, nil, 0, nil, 0, 0, false
		l.MinLive, l.MaxLive, l.ClampSize, l.ClampJitter = 0, 0, false, false
		l.Sprite, l.Filter, l.Flipbook, l.Aspect, l.AspectOverLife = nil, none.Filter, none.Flipbook, 0, nil
		l.Size, l.SizeTo, l.SizeOverLife, l.Rotation, l.RotationTo, l.Spin = none.Size, nil, nil, none.Rotation, nil, none.Spin
		l.Color, l.AltColor, l.StartJitter, l.EndJitter, l.AlphaOverLife = nil, nil, none.StartJitter, none.EndJitter, nil
		l.Blend, l.AdditiveOverLife, l.Distortion, l.Softness, l.Order, l.Stretch = none.Blend, nil, 0, 0, none.Order, 0
		l.ZLift = 0
		return clone.FingerprintOf(&l)
	}
	for i, l := range changed.Source.Layers {
		if motion(l) != motion(old.Source.Layers[i]) {
			return false
		}
	}
	return true
}
