package film

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// Tick is one step, in seconds.
const Tick = 1.0 / 60

// A Stage plays one effect with no window, the same way each time.
type Stage struct {
	System  *emitters.System
	Emitter emitters.Emitter
	travels bool
	now     float64 // seconds
}

// NewStage starts an effect on the CPU. The caller closes its System.
func NewStage(effect *particles.Effect, seed uint64) (*Stage, error) {
	fx, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU, Seed: seed})
	if err != nil {
		return nil, err
	}
	emitter, err := fx.Root().NewEmitter(effect, nil)
	if err != nil {
		_ = fx.Close()
		return nil, err
	}
	return &Stage{System: fx, Emitter: emitter, travels: NeedsTravel(effect)}, nil
}

// Play visits the effect at each of the moments, which are in order. progress
// is told the fraction that is done.
func Play(effect *particles.Effect, seed uint64, moments []float64, progress func(float64), visit func(s *Stage, i int) error) error {
	s, err := NewStage(effect, seed)
	if err != nil {
		return err
	}
	defer func() { _ = s.System.Close() }()
	for i, moment := range moments {
		for moment-s.now > 1e-9 {
			if err := s.step(min(Tick, moment-s.now)); err != nil {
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

func (s *Stage) step(seconds float64) error {
	if s.now += seconds; s.travels {
		if err := s.Emitter.SetPosition(Tour(s.now)); err != nil {
			return err
		}
	}
	return s.System.Advance(seconds)
}

// NeedsTravel reports whether the effect is a trail, which shows little or
// nothing unless its emitter moves.
func NeedsTravel(effect *particles.Effect) bool {
	return slices.ContainsFunc(effect.Layers, func(l particles.Layer) bool {
		return l.RatePerPixel > 0 || l.Ribbon && l.Parent == nil && l.Speed == particles.Range{}
	})
}

// HasGas reports whether the effect has a gas, which is too slow to play many times over.
func HasGas(effect *particles.Effect) bool {
	return slices.ContainsFunc(effect.Layers, func(l particles.Layer) bool { return l.Gas != nil })
}

// usualLength is the seconds that an endless effect is filmed for.
const usualLength = 3.0

// Tour is a figure of eight about the origin, once in usualLength.
func Tour(seconds float64) (x, y float64) {
	turn := 2 * math.Pi * seconds / usualLength
	return 180 * math.Sin(turn), 70 * math.Sin(2*turn)
}

// A Period is a stretch of an effect's time, in seconds.
type Period struct {
	Start, Length float64
	Once          bool // the effect ends, and this is all of it
}

// Moments are evenly spaced, and the last is the period's end.
func (p Period) Moments(count int) []float64 {
	moments := make([]float64, count)
	for i := range moments {
		moments[i] = p.Start + p.Length*float64(i+1)/float64(count)
	}
	return moments
}

// BestPeriod is all of a one-shot, or a stretch of an endless effect once it
// has filled out.
func BestPeriod(effect *particles.Effect) Period {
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
		return Period{Length: min(max(end-effect.Prewarm, Tick), longest), Once: true}
	}
	p := Period{Start: min(max(settled-effect.Prewarm, 0), longest), Length: usualLength}
	if cycle > 0 {
		p.Length = min(cycle*math.Ceil(usualLength/cycle), longest)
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
