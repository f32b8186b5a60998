package formats

import (
	"math"
	"slices"
	"strconv"

	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
)

// This file is the arithmetic that the importers share.

const (
	degree = math.Pi / 180
	// leastRadius, in pixels, gives a particle an angle from its shape's centre.
	leastRadius = 0.01
	// leastArc, in radians, stands for none, since an Arc of 0 is a full turn.
	leastArc = 1e-6
)

// never is a life or a size that shows nothing. Zero would mean the default.
var never = particles.Range{Min: -1}

func orNever(r particles.Range) particles.Range {
	if r.Max <= 0 {
		return never
	}
	return r
}

func scale(r particles.Range, by float64) particles.Range {
	return particles.Between(r.Min*by, r.Max*by)
}

func sum(a, b particles.Range) particles.Range {
	return particles.Range{Min: a.Min + b.Min, Max: a.Max + b.Max}
}

func middle(r particles.Range) float64 { return (r.Min + r.Max) / 2 }

func varies(r particles.Range) bool { return r.Min != r.Max }

func clamp(v, low, high float64) float64 { return min(max(v, low), high) }

func isLevel(c particles.Curve) bool {
	return !slices.ContainsFunc(c, func(key particles.Key) bool { return key.Value != c[0].Value })
}

// mapCurve returns a curve with the same keys and other values.
func mapCurve(c particles.Curve, f func(value float64) float64) particles.Curve {
	mapped := slices.Clone(c)
	for i := range mapped {
		mapped[i].Value = f(mapped[i].Value)
	}
	return mapped
}

// normalise splits a curve into its greatest value and a multiplier of that,
// which is nil if the curve is level.
func normalise(c particles.Curve) (peak float64, multiplier particles.Curve) {
	for _, key := range c {
		if math.Abs(key.Value) > math.Abs(peak) {
			peak = key.Value
		}
	}
	if isLevel(c) {
		return peak, nil
	}
	return peak, mapCurve(c, func(v float64) float64 { return v / peak })
}

// smoothSteps is how many straight pieces stand for a smooth curve.
const smoothSteps = 32

func sample(f func(t float64) float64) particles.Curve {
	values := make([]float64, smoothSteps+1)
	for i := range values {
		values[i] = f(float64(i) / smoothSteps)
	}
	return particles.Ramp(values...)
}

func average(c particles.Curve) float64 {
	total, last := 0.0, particles.Key{Value: c.At(0)}
	for _, key := range slices.Concat(c, particles.Curve{{At: 1, Value: c.At(1)}}) {
		total += (key.At - last.At) * (key.Value + last.Value) / 2
		last = key
	}
	return total
}

// tidy rounds an imported effect to the seven digits that other tools keep, so
// that it reads well once saved.
func tidy(effect *particles.Effect) {
	for number := range fields.Values(effect, fields.Number) {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number.Value.Float(), 'g', 7, 64), 64)
		if math.Abs(rounded) < 1e-9 { // minus zero, or the cosine of a right angle
			rounded = 0
		}
		number.Value.SetFloat(rounded)
	}
}
