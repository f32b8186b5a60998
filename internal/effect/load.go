package effect

import (
	"math"

	"github.com/hibana-go/hibana/particles"
)

// neighbourCost is how many plain particles cost as much to step as one of a swarm.
const neighbourCost = 20

// estimateLoad fills in what the choice of backend needs to know of an effect.
func (e *Compiled) estimateLoad() {
	for i := range e.Layers {
		e.Load += e.window(i)
	}
	// A large capacity says that the game means to fill it.
	e.Load = max(e.Load, e.Slots/16)
	for _, l := range e.Layers {
		e.Collides = e.Collides || l.Collision.Response != particles.ResponseNone
		e.Turbulent = e.Turbulent || l.Turbulence.Strength > 0
		if l.Swarm != nil {
			e.HasSwarm, e.Load = true, e.Load+neighbourCost*l.Capacity
		}
	}
}

// window estimates how many of a layer's slots are in use at once.
func (e *Compiled) window(layer int) int {
	l := e.Layers[layer]
	if l.ParentIndex >= 0 {
		return e.window(l.ParentIndex) * int(l.Rules.ChildrenPerParent)
	}
	if !l.Emits() || l.RatePerPixel > 0 {
		return l.Capacity
	}
	seconds, cycles := min(l.Held(), particles.MaxLife), 1.0
	if l.Loop {
		cycles = math.Ceil(seconds / l.Duration)
	} else if l.Duration > 0 {
		seconds = min(seconds, l.Duration)
	}
	slots := l.Rate * seconds
	for _, burst := range l.Bursts {
		slots += float64(burst.Count) * cycles
	}
	return int(min(slots, float64(l.Capacity)))
}
