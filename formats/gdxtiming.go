package formats

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/particles"
)

// This file is when a libGDX emitter's particles are born, and how long they live.

func (e *gdxEmitter) timing() {
	layer := &e.layer
	seconds := func(name string) float64 {
		section := e.root.Need(name)
		return max(e.once(section, gdxLow(section, millisecond)), 0)
	}
	layer.Delay, layer.Duration = seconds("Delay"), max(seconds("Duration"), millisecond)
	layer.Loop = e.options.Get("continuous").Bool()
	e.life()

	emission := e.value("Emission", 1)
	e.once(emission.at, emission.span(average(emission.curve)))
	layer.Rate, layer.RateOverTime = normalise(mapCurve(emission.curve, func(c float64) float64 {
		return max(middle(emission.span(c)), 0)
	}))
	if !layer.Loop || layer.Delay > 0 {
		emitInWholeFrames(layer)
	}
	layer.Bursts = burstsAfterPauses(layer)

	count := e.root.Need("Count")
	most := max(count.Need("max").Int(), 0)
	least := min(max(count.Need("min").Int(), 0), most)
	if layer.Loop && layer.Delay > 0 {
		if delayEachCycle(layer); least > 0 {
			e.warn(WarnApproximate, count.Get("min"), "is now kept up during the delay between cycles too")
		}
	} else if layer.Loop && layer.RateOverTime == nil && layer.LifeOverTime == nil {
		layer.Loop, layer.Duration = false, 0
	}
	// An emitter starts with one particle, which a loop cannot have only once.
	const few = 7 // one more is a 15% difference
	if !layer.Loop {
		layer.Bursts = slices.Insert(layer.Bursts, 0, particles.Burst{Count: 1})
	} else if least == 0 && layer.Rate*average(layer.RateOverTime)*middle(layer.Life) < few {
		e.warn(WarnApproximate, e.options.Get("continuous"), "starts with one extra particle, which is left out")
	}
	e.limitPopulation(count, e.root.Get("Life"), layer, least, most)
}

func (e *gdxEmitter) life() {
	life := e.value("Life", millisecond)
	drawn, multiplier := e.factor(life)
	if e.layer.Life = orNever(drawn); drawn.Max > 0 {
		e.layer.LifeOverTime = mapCurve(multiplier, func(v float64) float64 { return clamp(v, 0, 1) })
	}
	e.sharedInCycle(life)
}

// sharedInCycle warns of a value that all the particles of a cycle draw together.
func (e *gdxEmitter) sharedInCycle(v gdxValue) {
	if !v.at.Get("independent").Bool() && varies(v.span(average(v.curve))) {
		e.warn(WarnApproximate, v.at, "is drawn once for each cycle; each particle now draws its own")
	}
}

// lifeOffset needs the layer's motion.
func (e *gdxEmitter) lifeOffset() {
	layer, offset := &e.layer, e.value("Life Offset", millisecond)
	e.sharedInCycle(offset)
	age := e.steady(offset)
	if age.Max <= 0 {
		return
	}
	layer.Age = particles.Range{Min: min(age.Min, particles.MaxLife), Max: min(age.Max, particles.MaxLife)}
	if layer.SpeedOverLife != nil || layer.DirectionTo != nil || layer.Drift.XOverLife != nil || layer.Drift.YOverLife != nil {
		e.warn(WarnApproximate, offset.at, "moves a particle on at the velocity that it ends with; that of half-way is used")
	}
}

// emitInWholeFrames makes the duration a whole number of frames. libGDX reads its
// curves at the end of each, which matters only if they are few.
func emitInWholeFrames(layer *particles.Layer) {
	const few = 30
	frames, written := framesIn(layer.Duration), layer.Duration
	layer.Duration = wholeFrames(written)
	stepped := func(c particles.Curve) (steps particles.Curve) {
		if c == nil || frames > few {
			return c
		}
		for i := 0.0; i < frames; i++ {
			value := c.At((i + 1) * toolFrame / written)
			steps = append(steps, particles.Key{At: i / frames, Value: value}, particles.Key{At: (i + 1) / frames, Value: value})
		}
		return steps
	}
	layer.RateOverTime, layer.LifeOverTime = stepped(layer.RateOverTime), stepped(layer.LifeOverTime)
}

// burstsAfterPauses returns the births that libGDX makes up. While its rate is 0
// it goes on counting time, and spends all of that at the next rate that is not.
func burstsAfterPauses(layer *particles.Layer) (bursts []particles.Burst) {
	rates := layer.RateOverTime
	add := func(time, paused, progress float64) {
		if count := min(paused*layer.Duration*layer.Rate*rates.At(progress), particles.MaxCapacity); count >= 1 {
			bursts = append(bursts, particles.Burst{Time: time, Count: int(count)})
		}
	}
	// A pause is noticed to have ended half a frame late, on average.
	late := toolFrame / 2 / layer.Duration
	pausedSince := 0.0
	for i, key := range rates {
		if key.Value > 0 {
			pausedSince = math.NaN()
			continue
		}
		if math.IsNaN(pausedSince) {
			pausedSince = key.At
		}
		if i+1 < len(rates) && rates[i+1].Value > 0 {
			add(key.At*layer.Duration, key.At-pausedSince, key.At+late)
		}
	}
	if layer.Loop && len(rates) > 0 && !math.IsNaN(pausedSince) {
		add(layer.Duration, 1-pausedSince, late)
	}
	return bursts
}

// delayEachCycle adds the delay to the end of the loop, since libGDX waits before
// every cycle.
func delayEachCycle(layer *particles.Layer) {
	// The frame that starts a cycle emits before the wait begins.
	cycle := layer.Duration + toolFrame + wholeFrames(layer.Delay)
	end, rest := layer.Duration/cycle, (layer.Duration+toolFrame)/cycle
	squeezed := func(c particles.Curve) (keys particles.Curve) {
		for _, key := range c[:min(len(c), particles.MaxKeys-4)] {
			keys = append(keys, particles.Key{At: key.At * end, Value: key.Value})
		}
		return append(keys, particles.Key{At: end, Value: c.At(1)}, particles.Key{At: end, Value: c.At(0)})
	}
	layer.RateOverTime = append(squeezed(layer.RateOverTime), particles.Key{At: rest, Value: layer.RateOverTime.At(0)}, particles.Key{At: rest})
	if layer.LifeOverTime != nil {
		layer.LifeOverTime = squeezed(layer.LifeOverTime)
	}
	layer.Duration = cycle
}
