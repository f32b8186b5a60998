package bounds

import (
	"cmp"
	"math"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/particles"
)

// Layer is the layer that the model is of.
func (m *Model) Layer() *effect.Layer { return m.layer }

// Varied is room for a copy of a model and of its layer, as a variation changes them.
type Varied struct {
	Model
	layer  effect.Layer
	bursts []particles.Burst
}

// Set makes the copy, and samples no curve. The copy is for the host's account of
// births and bounds: a backend gets the layer as it was compiled, and the multipliers.
// Shapes, speeds and sizes take the variation's Scale from the axes of their births.
func (v *Varied) Set(base *Model, by particles.Variation) *Model {
	count, speed, life, scale := cmp.Or(by.Count, 1), cmp.Or(by.Speed, 1), cmp.Or(by.Life, 1), cmp.Or(by.Scale, 1)
	v.Model, v.layer = *base, *base.layer
	m, l := &v.Model, &v.layer
	m.layer = l
	m.diagonal *= cmp.Or(by.Size, 1)

	whole := func(n int) int {
		return int(min(max(math.Round(float64(n)*count), float64(min(n, 1))), particles.MaxCapacity))
	}
	v.bursts = append(v.bursts[:0], l.Bursts...)
	for i := range v.bursts {
		v.bursts[i].Count = whole(v.bursts[i].Count)
	}
	l.Bursts, l.MinLive, l.MaxLive = v.bursts, whole(l.MinLive), whole(l.MaxLive)
	l.Rate, l.RatePerPixel = l.Rate*count, l.RatePerPixel*count/scale
	if l.Swarm != nil {
		return m
	}

	multiply(life, &l.Life, &l.StartAge)
	l.Rules.Life, l.Rules.Age = l.Rules.Life.Scale(float32(life)), l.Rules.Age.Scale(float32(life))
	l.Descent *= life
	m.measureLives()

	multiply(speed, &l.Speed, &l.ZSpeed)
	multiply(scale, &l.Drift.X, &l.Drift.Y)
	l.MaxSpeed, l.Turbulence.Strength = l.MaxSpeed*scale, l.Turbulence.Strength*scale
	m.accel, m.accelLength = m.accel.Scaled(scale), m.accelLength*scale
	if speed != 1 || life != 1 {
		m.measureBirths()
	}
	return m
}

func multiply(by float64, ranges ...*particles.Range) {
	for _, r := range ranges {
		r.Min, r.Max = r.Min*by, r.Max*by
	}
}

// measureLives sets shortestLife and headStart.
func (m *Model) measureLives() {
	l := m.layer
	m.shortestLife, m.headStart = l.Life.Min, max(l.StartAge.Max, 0)
	for _, key := range l.LifeOverTime {
		m.shortestLife = min(m.shortestLife, l.Life.Min*key.Value)
	}
	if l.Immediate() {
		m.headStart += effect.ImmediateAge // a frozen step passes no time, yet its births are that old
	}
}
