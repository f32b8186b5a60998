package render

import (
	"math"
	"time"
)

// Gauge finds the cost of one unit of some work from timed trials, apart from what
// any trial costs. The zero value is ready, and it is ready again after each result.
type Gauge struct {
	amount      int // of the longer trials
	trials      int // at that amount, those of 1 included
	least, base time.Duration
}

const (
	// gaugeRounds is how often each amount is tried. The quickest counts, since the
	// first may compile or allocate, and any may be interrupted.
	gaugeRounds = 3
	// clearDifference is more than the 1.2 ms that NVIDIA's driver adds to some waits when
	// Ebitengine and WebGPU both use the GPU. Four times as long still fits in a frame.
	clearDifference = 2 * time.Millisecond
)

// Amount is how many units the next trial is to do. Trials of one unit alternate
// with longer ones, which start at first.
func (g *Gauge) Amount(first int) int {
	if g.amount == 0 {
		*g = Gauge{amount: first, least: math.MaxInt64, base: math.MaxInt64}
	}
	if g.trials%2 == 1 {
		return 1
	}
	return g.amount
}

// Record takes the time of that trial. It lengthens the trials, up to an amount,
// until the difference is clear, and then returns the nanoseconds of one unit.
func (g *Gauge) Record(took time.Duration, most int) (each float64, known bool) {
	if g.trials%2 == 1 {
		g.base = min(g.base, took)
	} else {
		g.least = min(g.least, took)
	}
	g.trials++
	switch difference := g.least - g.base; {
	case g.trials%2 == 1:
	case difference < clearDifference && g.amount < most:
		g.amount, g.trials, g.least = min(4*g.amount, most), 0, math.MaxInt64
	case g.trials == 2*gaugeRounds:
		each, g.amount = float64(max(difference, 0))/float64(g.amount-1), 0
		return each, true
	}
	return 0, false
}
