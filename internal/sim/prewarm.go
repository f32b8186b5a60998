package sim

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/generated"
	"github.com/hibana-go/hibana/particles"
)

// prewarmStep is coarse, to save work, and fine enough for turbulence. In seconds.
const prewarmStep = 1.0 / 30

// A prewarm's work is counted in steps of one plain particle, which take a core
// about 30 ns each.
const (
	// maxPrewarmWork is the most that is done in steps of prewarmStep.
	maxPrewarmWork = 8e7
	// longStepsWork is what a prewarm that needs more is cut down to, though never
	// to fewer steps than minLongSteps.
	longStepsWork = 1e7
	minLongSteps  = 6
	// gpuPrewarm is the seconds that a GPU is given in steps of prewarmStep, however
	// many the particles. It is what a GPU plays in as many seconds anyway.
	gpuPrewarm = 10
	// What a layer's step costs before its first particle.
	cpuStepWork, gpuStepWork = 20, 4000
)

// prewarm runs the instances that start part-way through their effects. They go
// side by side, so that each step of them all is one batch.
func (e *Engine) prewarm() {
	more := false
	for i := range e.moves {
		if m := &e.moves[i]; m.instance.Prewarm > 0 && m.dt > 0 {
			m.instance.skipForgotten()
			m.warmFraction, more = m.instance.warmFraction(), true
		}
	}
	for more {
		more = false
		for _, m := range e.moves {
			in := m.instance
			if in.Prewarm <= 0 || m.dt <= 0 {
				continue
			}
			dt := min(in.Prewarm, max(prewarmStep, in.Prewarm*m.warmFraction))
			if in.Prewarm -= dt; dt > timeSlack {
				in.Continuous, more = in.Continuous && in.Transform == m.to, true
				in.step(m.to, dt, e.World.Clock-m.dt-in.Prewarm, warmingStep)
			}
		}
		e.flush(false)
	}
}

// skipForgotten skips the part of a prewarm that no live particle would remember.
func (in *Instance) skipForgotten() {
	if remembered := min(in.memory(), particles.MaxLife); in.Prewarm > remembered {
		in.Clock, in.Prewarm = in.Clock+in.Prewarm-remembered, remembered
	}
}

// memory is the most seconds for which a birth leaves any trace.
func (in *Instance) memory() (seconds float64) {
	for i := range in.layers {
		seconds = max(seconds, in.layer(i).Held())
	}
	return seconds
}

// warmFraction is the part of what is left of the prewarm that each step takes, or
// 0 if all can be of prewarmStep. Steps that shrink toward the present give young
// particles, and layers with short lives, as many as old ones. A steady rate,
// gravity, drag and steady wind are exact in a step of any length.
func (in *Instance) warmFraction() float64 {
	onCPU := in.engine.Backends.For(in.Effect) == in.engine.Backends.CPU()
	steps := in.Prewarm / prewarmStep
	if steps <= minLongSteps || (!onCPU && in.Prewarm <= gpuPrewarm) {
		return 0
	}
	overhead := float64(gpuStepWork)
	if onCPU {
		overhead = cpuStepWork
	}
	workAt := func(seconds float64) (work float64) {
		for i := range in.layers {
			l := in.layer(i)
			work += overhead + stepWork(l, in.population(l, seconds))
		}
		return work
	}
	if steps*workAt(in.Prewarm/2) <= maxPrewarmWork {
		return 0
	}
	// n steps that each take a fraction f, down to prewarmStep, are about
	// (1 + ln(f × steps)) / f. The iteration converges from above.
	n := float64(minLongSteps)
	if slices.ContainsFunc(in.Effect.Layers, gainsFromShortSteps) {
		n = max(longStepsWork/workAt(in.Prewarm), n)
	}
	fraction := 1.0
	for range 4 {
		fraction = (1 + math.Log(max(fraction*steps, 1))) / n
	}
	return -math.Expm1(-fraction)
}

// gainsFromShortSteps says that a layer is not exact in a long step.
func gainsFromShortSteps(l *effect.Layer) bool {
	return generated.Needed(&l.Rules) != 0 || l.MaxSpeed > 0 || l.Swarm != nil || len(l.Bursts) > 0 || len(l.RateOverTime) > 0 ||
		len(l.LifeOverTime) > 0 || l.MinLive > 0 || l.MaxLive > 0
}

// population estimates the slots that a layer has in use after some seconds of play.
func (in *Instance) population(l *effect.Layer, seconds float64) float64 {
	if l.Parent != nil {
		return in.population(in.layer(l.ParentIndex), seconds) * float64(l.Rules.ChildrenPerParent)
	}
	seconds, cycles := min(seconds, l.Held()), 1.0
	if l.Loop {
		cycles = math.Ceil(seconds / l.Duration)
	} else if l.Duration > 0 {
		seconds = min(seconds, l.Duration)
	}
	count := l.Rate * seconds
	if len(l.RateOverTime) > 0 {
		count *= area(l.RateOverTime, 1)
	}
	for _, burst := range l.Bursts {
		count += float64(burst.Count) * cycles
	}
	if l.MinLive > 0 {
		count = float64(l.Capacity)
	}
	// A derived capacity grows with the intensity.
	return min(count*in.Intensity, float64(l.Capacity)*max(in.Intensity, 1))
}

// stepWork estimates the work of one step of a layer with count slots in use.
func stepWork(l *effect.Layer, count float64) float64 {
	each := 1.0
	if l.Rules.Flags&(kernel.FlagForces|kernel.FlagKinematics) != 0 {
		each++
	}
	if l.Rules.EddyStrength != 0 {
		each++
	}
	if l.Rules.Response != kernel.PassThrough {
		each += 2
	}
	if l.Swarm != nil {
		// It looks at those in the cells round it, at a fifth of a step each.
		x, y, z := l.Cells(int(count))
		each += count / 5 * float64(min(x, 3)*min(y, 3)*min(z, 3)) / float64(x*y*z)
	}
	cycles := 1.0
	if l.Loop {
		cycles = 2 + prewarmStep/l.Duration
	}
	return count*each + (float64(len(l.Bursts))*cycles+float64(2*len(l.RateOverTime)))/10
}
