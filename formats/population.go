package formats

import (
	"math"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/particles"
)

// toolFrame is the step, in seconds, that other tools are taken to run at.
const toolFrame = 1.0 / 60

// framesIn is how many frames a tool emits in, for a duration. It emits for all of
// any frame that it emits in at all.
func framesIn(seconds float64) float64 { return max(math.Ceil(seconds/toolFrame-1e-4), 1) }

// wholeFrames is the seconds that a tool emits for, for a duration. It is rounded
// up to a microsecond, so that tidying it loses no birth.
func wholeFrames(seconds float64) float64 {
	return math.Ceil(framesIn(seconds)*toolFrame*1e6-1e-3) / 1e6
}

// limitPopulation keeps from least to most of the layer's particles alive. It sets
// no limit that could never be reached, because counting the live has a cost.
func (l *loader) limitPopulation(count, life *document.Node, layer *particles.Layer, least, most int) {
	switch {
	case most <= 0:
		layer.Rate, layer.RateOverTime, layer.Bursts = 0, nil, []particles.Burst{{}} // with no burst it would never finish
		l.warn(WarnSuspect, count, "allows no particle, so nothing is emitted")
		return
	case layer.Life.Max <= 0:
		l.warn(WarnSuspect, life, "is never above 0, so no particle is seen")
		return
	}
	emitting, cycles := layer.Life.Max, 1.0
	if layer.Loop {
		cycles = math.Ceil(emitting / layer.Duration)
	} else if layer.Duration > 0 {
		emitting = min(emitting, layer.Duration)
	}
	peak := float64(least) + layer.Rate*emitting // RateOverTime is at most 1
	for _, burst := range layer.Bursts {
		peak += float64(burst.Count) * cycles
	}
	if layer.MinLive = least; peak > float64(most)*(1+1e-6) {
		layer.MaxLive = min(most, particles.MaxCapacity)
	}
}
