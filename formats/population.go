package formats

import (
	"math"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/particles"
)

// Other tools hold births back while too many particles live, where a full
// pool would replace its oldest. The importers get the same numbers alive by
// changing the rate.

// timeAlive is the seconds that a particle lives on average, counting no
// further than the horizon.
func timeAlive(life particles.Range, horizon float64) float64 {
	if !varies(life) {
		return clamp(life.Max, 0, horizon)
	}
	integral := func(x float64) float64 {
		within := clamp(x, 0, horizon)
		return within * (max(x, 0) - within/2)
	}
	return (integral(life.Max) - integral(life.Min)) / (life.Max - life.Min)
}

// limitPopulation keeps from least to most of the layer's particles alive
// while it emits, and warns if that takes a change.
func (l *loader) limitPopulation(at *document.Node, layer *particles.Layer, least, most float64) {
	if layer.Life.Max <= 0 {
		return
	}
	const tolerance = 0.01
	if layer.Duration > 0 && !layer.Loop {
		if rates, change := limitedRates(layer, least, most); change > tolerance {
			layer.Rate, layer.RateOverTime = normalise(rates)
			l.warn(WarnApproximate, at, "limits the particles alive; the rate over time was changed to match")
		}
		return
	}
	fraction := average(layer.RateOverTime)
	life := timeAlive(layer.Life, math.Inf(1))
	alive := layer.Rate * fraction * life
	limited := clamp(alive, least, most)
	if math.Abs(limited-alive) <= tolerance*limited {
		return
	}
	before := layer.Rate * fraction
	if fraction == 0 {
		layer.RateOverTime, fraction = nil, 1
	}
	layer.Rate = limited / life / fraction
	l.warn(WarnApproximate, at, "keeps %g particles alive; the rate was changed from %.4g to %.4g a second to match", limited, before, limited/life)
}

// limitedRates plays a layer's one Duration as the other tool would, and
// returns the rates that result and the fraction of births that differ.
func limitedRates(layer *particles.Layer, least, most float64) (rates particles.Curve, change float64) {
	const steps = 64
	dt := layer.Duration / steps
	// surviving is the fraction of one step's births alive at the end of a later step.
	surviving := func(stepsLater int) float64 {
		age := float64(stepsLater) * dt
		return (timeAlive(layer.Life, age+dt) - timeAlive(layer.Life, age)) / dt
	}
	var births [steps]float64
	var total, changed float64
	for step := range births {
		alive := 0.0
		for _, burst := range layer.Bursts { // all at the start
			alive += float64(burst.Count) * surviving(step)
		}
		for earlier, born := range births[:step] {
			alive += born * surviving(step-earlier)
		}
		wanted := layer.Rate * layer.RateOverTime.At((float64(step)+0.5)/steps) * dt
		births[step] = max(0, clamp(wanted, (least-alive)/surviving(0), (most-alive)/surviving(0)))
		total, changed = total+births[step], changed+math.Abs(births[step]-wanted)

		rate, from, to := math.Round(births[step]/dt*1e3)/1e3, float64(step)/steps, float64(step+1)/steps
		if step > 0 && rates[len(rates)-1].Value == rate {
			rates[len(rates)-1].At = to
		} else {
			rates = append(rates, particles.Key{At: from, Value: rate}, particles.Key{At: to, Value: rate})
		}
	}
	if changed <= 1 { // no whole particle differs
		return rates, 0
	}
	return rates, changed / total
}
