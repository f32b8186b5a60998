package formats

import (
	"math"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/particles"
)

// A gdxValue is low + (high − low) × curve, or low + high × curve if it is
// relative. Low and high are drawn independently.
type gdxValue struct {
	at        *document.Node
	active    bool
	low, high particles.Range
	relative  bool
	curve     particles.Curve
}

// gdxActive reports whether a section is switched on. Those that always are do
// not say so.
func gdxActive(section *document.Node) bool {
	active := section.Get("active")
	if !section.Present() || active.Present() && !active.Bool() {
		section.Skip()
		return false
	}
	return true
}

func gdxRange(section *document.Node, name string) particles.Range {
	return particles.Between(section.Need(name+"Min").Number(), section.Need(name+"Max").Number())
}

// gdxLow reads a section of which libGDX uses only the low range.
func gdxLow(section *document.Node, unit float64) particles.Range {
	if !gdxActive(section) {
		return particles.Range{}
	}
	defer section.Skip()
	return scale(gdxRange(section, "low"), unit)
}

// readGDXValue reads a section, and multiplies it by unit.
func readGDXValue(section *document.Node, unit float64) gdxValue {
	v := gdxValue{at: section, active: gdxActive(section), curve: particles.Ramp(1)}
	if !v.active {
		return v
	}
	v.low, v.high = scale(gdxRange(section, "low"), unit), scale(gdxRange(section, "high"), unit)
	v.relative = section.Get("relative").Bool()
	moments, values := gdxTimeline(section, "scaling", 1)
	v.curve = make(particles.Curve, len(moments))
	for i := range v.curve {
		v.curve[i] = particles.Key{At: moments[i], Value: values[i]}
	}
	return v
}

func (v gdxValue) lowWeight(c float64) float64 {
	if v.relative {
		return 1
	}
	return 1 - c
}

// span is every value possible where the curve is c.
func (v gdxValue) span(c float64) particles.Range {
	return sum(scale(v.low, v.lowWeight(c)), scale(v.high, c))
}

func (v gdxValue) mean(t float64) float64 { return middle(v.span(v.curve.At(t))) }

// factor splits the value into one draw and a curve that multiplies it. That
// is exact unless the spread changes otherwise than the size.
func (v gdxValue) factor() (drawn particles.Range, multiplier particles.Curve, exact bool) {
	if isLevel(v.curve) {
		return v.span(v.curve[0].Value), nil, true
	}
	// ends are the values of the particles that draw both minima, and both maxima.
	ends := func(c float64) (float64, float64) {
		return v.low.Min*v.lowWeight(c) + v.high.Min*c, v.low.Max*v.lowWeight(c) + v.high.Max*c
	}
	var first, second float64
	for _, key := range v.curve {
		if a, b := ends(key.Value); math.Hypot(a, b) > math.Hypot(first, second) {
			first, second = a, b
		}
	}
	size := first*first + second*second
	if size == 0 {
		return particles.Range{}, nil, true
	}
	exact = !varies(v.low) || !varies(v.high)
	multiplier = mapCurve(v.curve, func(c float64) float64 {
		a, b := ends(c)
		exact = exact && math.Abs(a*second-b*first) <= 1e-6*size
		return (a*first + b*second) / size
	})
	if isLevel(multiplier) {
		multiplier = nil
	}
	return particles.Between(first, second), multiplier, exact
}

// tween splits the value into a first draw and a tween, which is nil if the
// value never changes.
func (v gdxValue) tween() (particles.Range, *particles.Tween) {
	switch {
	case isLevel(v.curve):
		return v.span(v.curve[0].Value), nil
	case !v.relative:
		return v.low, &particles.Tween{To: v.high, Ease: v.curve}
	case v.high == particles.Range{}:
		return v.low, nil
	}
	// A tween's target does not know the first draw, but a relative value's
	// does. Going a small fraction of the way to a target that many times as far
	// makes the first draw matter that many times less.
	overshoot := 1.0
	if varies(v.low) {
		overshoot = 100
	}
	return v.low, &particles.Tween{
		To:   sum(particles.Fixed(middle(v.low)), scale(v.high, overshoot)),
		Ease: mapCurve(v.curve, func(c float64) float64 { return c / overshoot }),
	}
}
