package main

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

const tick = 1.0 / 60 // seconds

// A stage plays one effect with no window, the same way each time.
type stage struct {
	fx      *emitters.System
	emitter emitters.Emitter
	travels bool
	now     float64 // seconds
}

func newStage(effect *particles.Effect, seed uint64) (*stage, error) {
	fx, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU, Seed: seed})
	if err != nil {
		return nil, err
	}
	emitter, err := fx.Root().NewEmitter(effect, nil)
	if err != nil {
		_ = fx.Close()
		return nil, err
	}
	return &stage{fx: fx, emitter: emitter, travels: needsTravel(effect)}, nil
}

// play visits the effect at each of the moments, which are in order. progress
// is told the fraction that is done.
func play(effect *particles.Effect, seed uint64, moments []float64, progress func(float64), visit func(s *stage, i int) error) error {
	s, err := newStage(effect, seed)
	if err != nil {
		return err
	}
	defer func() { _ = s.fx.Close() }()
	for i, moment := range moments {
		for moment-s.now > 1e-9 {
			if err := s.step(min(tick, moment-s.now)); err != nil {
				return err
			}
			progress((s.now/moments[len(moments)-1] + float64(i)/float64(len(moments))) / 2)
		}
		if err := visit(s, i); err != nil {
			return err
		}
	}
	return nil
}

func (s *stage) step(seconds float64) error {
	if s.now += seconds; s.travels {
		if err := s.emitter.SetPosition(tour(s.now)); err != nil {
			return err
		}
	}
	return s.fx.Advance(seconds)
}

// needsTravel reports whether the effect is a trail, which shows little or
// nothing unless its emitter moves.
func needsTravel(effect *particles.Effect) bool {
	return slices.ContainsFunc(effect.Layers, func(l particles.Layer) bool {
		return l.RatePerPixel > 0 || l.Ribbon && l.Parent == nil && l.Speed == particles.Range{}
	})
}

// usualLength is the seconds that an endless effect is filmed for.
const usualLength = 3.0

// tour is a figure of eight about the origin, once in usualLength.
func tour(seconds float64) (x, y float64) {
	turn := 2 * math.Pi * seconds / usualLength
	return 180 * math.Sin(turn), 70 * math.Sin(2*turn)
}

// A period is a stretch of an effect's time, in seconds.
type period struct {
	start, length float64
	once          bool // the effect ends, and this is all of it
}

// moments are evenly spaced, and the last is the period's end.
func (p period) moments(count int) []float64 {
	moments := make([]float64, count)
	for i := range moments {
		moments[i] = p.start + p.length*float64(i+1)/float64(count)
	}
	return moments
}

// bestPeriod is all of a one-shot, or a stretch of an endless effect once it
// has filled out.
func bestPeriod(effect *particles.Effect) period {
	const longest = 15.0 // seconds, of waiting and of filming
	var settled, end, cycle float64
	endless := false
	for _, l := range effect.Layers {
		if l.Parent != nil {
			continue
		}
		life, emitting := familyLife(effect, l), l.Duration
		for _, burst := range l.Bursts {
			emitting = max(emitting, burst.Time)
		}
		endless = endless || l.Loop || l.Swarm != nil || l.Duration == 0 && (l.Rate+l.RatePerPixel > 0 || l.MinLive > 0)
		settled, end = max(settled, l.Delay+life), max(end, l.Delay+emitting+life)
		if l.Loop {
			cycle = max(cycle, l.Duration)
		}
	}
	if !endless {
		return period{length: min(max(end-effect.Prewarm, tick), longest), once: true}
	}
	p := period{start: min(max(settled-effect.Prewarm, 0), longest), length: usualLength}
	if cycle > 0 {
		p.length = min(cycle*math.Ceil(usualLength/cycle), longest)
	}
	return p
}

// familyLife is the seconds from a birth to the last death that follows from it.
func familyLife(effect *particles.Effect, l particles.Layer) float64 {
	longest := 0.0
	for _, child := range effect.Layers {
		if child.Parent != nil && child.Parent.Layer == l.Name {
			longest = max(longest, familyLife(effect, child))
		}
	}
	if l.Life == (particles.Range{}) {
		return longest + 1
	}
	return longest + l.Life.Max
}
