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
	if matchBirths(layer); layer.Loop && layer.Bursts != nil {
		e.warn(WarnApproximate, emission.at, "makes up for a lull with a burst that differs in each cycle; the average is used")
	}

	count := e.root.Need("Count")
	most := max(count.Need("max").Int(), 0)
	least := min(max(count.Need("min").Int(), 0), most)
	switch {
	case !layer.Loop:
		emitInWholeFrames(layer)
	case layer.Delay == 0 && layer.RateOverTime == nil && layer.LifeOverTime == nil:
		layer.Loop, layer.Duration = false, 0
	default:
		if lengthenCycle(layer); least > 0 && layer.Delay > 0 {
			e.warn(WarnApproximate, count.Get("min"), "is now kept up during the delay between cycles too")
		}
	}
	// An emitter starts with one particle, which a loop cannot have as a burst. Among
	// others of its age it is not missed, so it is kept only where it is born alone.
	const few, some = 7, 30 // one more than few is a 15% difference
	switch company := birthsWithin(layer, 0, middle(layer.Life)/3); {
	case !layer.Loop:
		layer.Bursts = slices.Insert(layer.Bursts, 0, particles.Burst{Count: 1})
	case least > 0:
	case company < some && neverEmpties(layer):
		least = min(1, most)
	case company < few:
		e.warn(WarnApproximate, e.options.Get("continuous"), "starts with one extra particle, which is left out")
	}
	e.limitPopulation(count, e.root.Get("Life"), layer, least, most)
}

// birthsWithin is about how many a layer's rate gives in some seconds from a time.
func birthsWithin(layer *particles.Layer, from, seconds float64) float64 {
	const samples = 16
	rate := 0.0
	for i := 0.5; i < samples; i++ {
		rate += layer.RateOverTime.At(math.Mod((from+i/samples*seconds)/max(layer.Duration, millisecond), 1)) / samples
	}
	return layer.Rate * rate * seconds
}

// neverEmpties says that a loop always has a live particle, once it has had one.
func neverEmpties(layer *particles.Layer) bool {
	const samples, enough = 16, 2
	for i := 0.0; i < samples; i++ {
		life := layer.Life.Min*layer.LifeOverTime.At(i/samples) - layer.StartAge.Max
		if birthsWithin(layer, i/samples*layer.Duration, life) < enough {
			return false
		}
	}
	return true
}

// waves needs the layer's Age. At a limit of the count, each death makes room for a birth,
// so births come in waves, a life apart. libGDX keeps a dead particle's place until the
// next frame, and without that the waves would come earlier and earlier.
func (e *gdxEmitter) waves() {
	layer := &e.layer
	atMost := layer.MaxLive > 0 && layer.Rate*average(layer.RateOverTime)*middle(layer.Life) > float64(layer.MaxLive)
	if layer.Life.Max <= 0 || layer.Life.Max > particles.MaxLife-2*toolFrame || (!atMost && layer.MinLive <= 1) {
		return
	}
	if layer.Duration > 0 && !layer.Loop && layer.Duration < (layer.Life.Min-layer.StartAge.Max)/2 {
		return // there is only one wave
	}
	// Here a frame's difference in one wave can become many in the next.
	lulls := slices.ContainsFunc(layer.Bursts, func(b particles.Burst) bool { return b.Time > 0 })
	if layer.LifeOverTime != nil || lulls || (atMost && layer.RateOverTime != nil) {
		e.warn(WarnApproximate, e.root.Get("Count"), "makes births come in waves, whose timing in libGDX depends on the frame rate; later ones may differ")
	}
	early := 0.0 // what lifeOffset has added to the age
	if layer.StartAge.Max > 0 {
		early = toolFrame / 2
	}
	if varies(layer.Life) || varies(layer.StartAge) || layer.LifeOverTime != nil {
		layer.Life = sum(layer.Life, particles.Fixed(early+toolFrame/2))
	} else {
		layer.Life = particles.Fixed(layer.StartAge.Max + wholeFrames(layer.Life.Max-layer.StartAge.Max+early))
	}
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
	// libGDX ages a newborn by all of its first frame, where ours have half of one on
	// average. That shows when an offset leaves little life.
	age = sum(age, particles.Fixed(toolFrame/2))
	layer.StartAge = particles.Range{Min: min(age.Min, particles.MaxLife), Max: min(age.Max, particles.MaxLife)}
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
	for i := range layer.Bursts {
		layer.Bursts[i].Time = min(layer.Bursts[i].Time, layer.Duration)
	}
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

// matchBirths gives a changing rate the births that libGDX has. That carries over the
// time since the last birth, not a fraction of one. So a falling rate loses births, and
// when a low rate rises, all of that time is spent at the high one, in a burst. This
// plays its frames to find how many.
func matchBirths(layer *particles.Layer) {
	if layer.RateOverTime == nil || layer.Duration > particles.MaxMagnitude { // which is refused later
		return
	}
	const mostFrames = 1000 // in a cycle; those of a longer one are stretched
	duration := layer.Duration / millisecond
	step := max(toolFrame/millisecond, duration/mostFrames)
	frames := int(math.Ceil(duration/step - 1e-4))
	// excess is by frame of the cycle. The last is the frame that starts the next.
	excess, cycles := make([]float64, frames+1), 1
	if layer.Loop {
		cycles = min(4*mostFrames/len(excess), 32)
	}
	var played, owed float64 // whole milliseconds
	for frame, cycle := 0.0, 0; cycle < cycles; frame++ {
		passed, index := math.Floor((frame+1)*step+1e-6)-math.Floor(frame*step+1e-6), min(int(math.Round(played/step)), frames-1)
		if played < duration {
			played += passed
		} else if played, index, cycle = played-duration, frames, cycle+1; !layer.Loop {
			break
		}
		owed += passed
		if rate := layer.Rate * layer.RateOverTime.At(played/duration) * millisecond; rate > 0 {
			excess[index] += (math.Floor(owed*rate) - passed*rate) / float64(cycles)
			owed = math.Floor(math.Mod(owed, 1/rate))
		}
	}
	ahead, lost := 0.0, 0.0
	for index, births := range excess {
		// Rounding also loses libGDX a few births, which must not hide a later burst.
		lost += max(-0.5-ahead-births, 0)
		if ahead = max(ahead+births, -0.5); ahead >= 1 {
			time := min(float64(index)*step*millisecond, layer.Duration)
			if index == frames {
				time = layer.Duration + toolFrame
			}
			count := min(math.Round(ahead), particles.MaxCapacity)
			layer.Bursts, ahead = append(layer.Bursts, particles.Burst{Time: time, Count: int(count)}), ahead-count
		}
	}
	// A smaller loss is not seen, and the rate stays as it was written.
	const seen, most = 0.05, 0.5
	if fraction := lost / birthsWithin(layer, 0, layer.Duration); fraction > seen {
		layer.Rate *= 1 - min(fraction, most)
	}
}

// lengthenCycle adds to a loop the frame that libGDX takes to start it again, and
// then the delay, which it waits before every cycle.
func lengthenCycle(layer *particles.Layer) {
	cycle := layer.Duration + toolFrame
	if layer.Delay > 0 {
		cycle += wholeFrames(layer.Delay)
	}
	end, restart := layer.Duration/cycle, (layer.Duration+toolFrame)/cycle
	squeezed := func(c particles.Curve, waiting float64) (keys particles.Curve) {
		for _, key := range c[:min(len(c), particles.MaxKeys-2)] {
			keys = append(keys, particles.Key{At: key.At * end, Value: key.Value})
		}
		if layer.Delay == 0 {
			return keys
		}
		return append(keys, particles.Key{At: restart, Value: c.At(1)}, particles.Key{At: restart, Value: waiting})
	}
	if layer.RateOverTime = squeezed(layer.RateOverTime, 0); layer.LifeOverTime != nil {
		layer.LifeOverTime = squeezed(layer.LifeOverTime, layer.LifeOverTime.At(0))
	}
	layer.Duration = cycle
}
