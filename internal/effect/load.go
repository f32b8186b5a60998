package effect

import (
	"math"

	"github.com/hibana-go/hibana/particles"
)

// neighbourCost is how many plain particles cost as much to step as one of a swarm.
const neighbourCost = 20

const (
	// pixelsPerParticle is about how many pixels of quads cost Ebitengine as much
	// as one more particle does, on a GPU with little raster hardware.
	pixelsPerParticle = 1000
	// screenPixels is the most that one particle is taken to cover.
	screenPixels = 1 << 21
)

// TypicalArea is the square pixels of a middling particle halfway through its life.
func (l *Layer) TypicalArea() float64 {
	width := (l.Size.Min + l.Size.Max) / 2
	if l.SizeTo != nil {
		width = (width + (l.SizeTo.To.Min+l.SizeTo.To.Max)/2) / 2
	}
	width *= l.SizeOverLife.At(0.5)
	return width * width * math.Abs(l.Aspect*l.AspectOverLife.At(0.5))
}

// estimateLoad fills in what the choice of backend needs to know of an effect.
func (e *Compiled) estimateLoad() {
	load := 0.0
	for i, l := range e.Layers {
		load += float64(e.window(i)) * (1 + min(l.TypicalArea(), screenPixels)/pixelsPerParticle)
	}
	// A large capacity says that the game means to fill it.
	e.Load = max(int(min(load, particles.MaxCapacity)), e.Slots/16)
	for _, l := range e.Layers {
		e.Collides = e.Collides || l.Collision.Response != particles.ResponseNone
		e.HasGas, e.HasRiders = e.HasGas || l.Gas != nil, e.HasRiders || l.Ride != nil
		e.Collides = e.Collides || l.Gas != nil
		e.Turbulent = e.Turbulent || l.Turbulence.Strength > 0
		if l.Swarm != nil {
			e.HasSwarm, e.Load = true, e.Load+neighbourCost*l.Capacity
		}
	}
}

// window estimates how many of a layer's slots are in use at once.
func (e *Compiled) window(layer int) int {
	l := e.Layers[layer]
	if l.Gas != nil {
		return 0
	}
	if l.ParentIndex >= 0 {
		return e.window(l.ParentIndex) * int(l.Rules.ChildrenPerParent)
	}
	if !l.Emits() || l.RatePerPixel > 0 || l.MinLive > 0 {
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
