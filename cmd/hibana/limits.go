package main

import (
	"flag"
	"fmt"
	"slices"

	"github.com/hibana-go/hibana/particles"
)

// A few bytes of JSON can ask for as many particles as a large GPU holds. On
// the CPU that is gigabytes, or minutes before the first frame, so check and
// render have a lower limit than the library's.

const (
	// usualMaxParticles take about 200 MB, and well under a second to be born.
	usualMaxParticles = 1 << 22
	// pairsPerParticle is how many pairs of a swarm's neighbours are allowed in
	// the first update, for each particle of the limit.
	pairsPerParticle = 64
	// prewarmSteps is the fewest that a costly prewarm is taken in.
	prewarmSteps = 6
)

func limitFlag(flags *flag.FlagSet) *uint {
	return flags.Uint("max-particles", usualMaxParticles, "refuse an effect with room for more than this `number`, or with a swarm that costs as much")
}

// checkCost refuses a valid effect that would be slow to start. It makes nothing.
func checkCost(effect *particles.Effect, limit uint) error {
	var slots, pairs float64
	for i, l := range effect.Layers {
		capacity := float64(effect.Capacity(i))
		if slots += capacity; l.Swarm != nil {
			pairs += swarmPairs(l, capacity)
		}
	}
	if effect.Prewarm > 0 {
		pairs *= prewarmSteps
	}
	switch most := float64(limit); {
	case slots > most:
		return fmt.Errorf("layers: have room for %.0f particles, but the limit is %d; -max-particles raises it", slots, limit)
	case pairs > most*pairsPerParticle:
		return fmt.Errorf("layers: swarms try about %.0f pairs of neighbours to start, but the limit is %.0f; "+
			"a larger size or a smaller maxRadius means fewer, and -max-particles raises the limit", pairs, most*pairsPerParticle)
	}
	return nil
}

// swarmPairs is for particles spread evenly, each of which tries all those in
// the three grid cells round it along each axis.
func swarmPairs(l particles.Layer, capacity float64) float64 {
	count := capacity
	if l.Rate == 0 && l.RatePerPixel == 0 && !l.Loop {
		count = 0
		for _, burst := range l.Bursts {
			count = min(count+float64(burst.Count), capacity)
		}
	}
	cell := max(slices.Max(slices.Concat(l.Swarm.MaxRadius...)), slices.Max(slices.Concat(l.Swarm.MinRadius...)))
	pairs := count * count
	for _, side := range []float64{l.Swarm.Size.X, l.Swarm.Size.Y, l.Swarm.Size.Z} {
		if side > 3*cell {
			pairs *= 3 * cell / side
		}
	}
	return pairs
}
