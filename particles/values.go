package particles

import "math"

// Vec2 is a point or a vector in the plane.
type Vec2 struct {
	// X points right.
	X float64 `json:"x,omitzero"`
	// Y points down.
	Y float64 `json:"y,omitzero"`
}

// Vec3 is a point or a vector with depth.
type Vec3 struct {
	// X points right.
	X float64 `json:"x,omitzero"`
	// Y points down.
	Y float64 `json:"y,omitzero"`
	// Z points at the viewer.
	Z float64 `json:"z,omitzero"`
}

// A Range is a span that each particle draws one value from, evenly, at birth.
type Range struct {
	// Min is the least value. A field's limits are on Max, so the least life or
	// size may be below zero.
	Min float64 `json:"min" min:"-1e9" max:"1e9"`
	// Max is the greatest value, and no less than Min.
	Max float64 `json:"max"`
}

// Fixed returns the range that holds only v.
func Fixed(v float64) Range { return Range{v, v} }

// Between returns the range from a to b, given in either order.
func Between(a, b float64) Range { return Range{min(a, b), max(a, b)} }

// Around returns the range that reaches spread to either side of centre.
func Around(centre, spread float64) Range { return Between(centre-spread, centre+spread) }

// A Tween takes a value that a particle drew at birth to a second one.
type Tween struct {
	// To is drawn independently of the first value, in the same unit.
	To Range `json:"to"`
	// Ease is progress over life: 0 is the first value and 1 is To. Empty goes
	// evenly from birth to death.
	Ease Curve `json:"ease,omitzero" unit:""`
}

// A Curve is a value that changes over a life or a duration, in straight lines
// between keys, and level outside them. It has up to [MaxKeys] keys, in order
// of At. An empty curve is 1 throughout. Particles see it at 129 even steps,
// and a jump at the nearest of those.
type Curve []Key

// A Key is one point of a [Curve].
type Key struct {
	// At is from 0, the start, to 1, the end. Two keys at one place make a jump.
	At float64 `json:"at" min:"0" max:"1"`
	// Value is the curve's value there.
	Value float64 `json:"value"`
}

// Ramp returns a curve through evenly spaced values.
func Ramp(values ...float64) Curve {
	curve := make(Curve, len(values))
	for i, v := range values {
		curve[i] = Key{evenly(i, len(values)), v}
	}
	return curve
}

// Steps returns a curve that holds each value for an equal time, and jumps between them.
func Steps(values ...float64) Curve {
	curve := make(Curve, 0, 2*len(values))
	for i, v := range values {
		curve = append(curve, Key{evenly(i, len(values)+1), v}, Key{evenly(i+1, len(values)+1), v})
	}
	return curve
}

// At returns the curve's value at t, from 0 to 1.
func (c Curve) At(t float64) float64 {
	if len(c) == 0 {
		return 1
	}
	a, b, fraction := bracket(len(c), t, func(i int) float64 { return c[i].At })
	return mix(c[a].Value, c[b].Value, fraction)
}

// A Color is not premultiplied. Channels run from 0 to 1; red, green and blue
// may go higher, to make a sprite's faint parts brighter.
type Color struct {
	// R is red.
	R float64 `json:"r"`
	// G is green.
	G float64 `json:"g"`
	// B is blue.
	B float64 `json:"b"`
	// A is opacity.
	A float64 `json:"a"`
}

// Hex returns the colour written as 0xRRGGBB, which has no alpha, with the given opacity.
func Hex(rgb uint32, alpha float64) Color {
	return Color{float64(rgb>>16&255) / 255, float64(rgb>>8&255) / 255, float64(rgb&255) / 255, alpha}
}

// RGBA implements [image/color.Color].
func (c Color) RGBA() (r, g, b, a uint32) {
	alpha := min(max(c.A, 0), 1)
	channel := func(v float64) uint32 { return uint32(math.Round(min(max(v, 0), 1) * alpha * 0xffff)) }
	return channel(c.R), channel(c.G), channel(c.B), channel(1)
}

// A Gradient is a colour that changes over life, as a [Curve] does. An empty
// gradient is opaque white.
type Gradient []ColorKey

// A ColorKey is one point of a [Gradient].
type ColorKey struct {
	// At is from 0, birth, to 1, death.
	At float64 `json:"at" min:"0" max:"1"`
	// Color is the gradient's colour there.
	Color Color `json:"color"`
}

// Fade returns a gradient through evenly spaced colours.
func Fade(colors ...Color) Gradient {
	gradient := make(Gradient, len(colors))
	for i, c := range colors {
		gradient[i] = ColorKey{evenly(i, len(colors)), c}
	}
	return gradient
}

// Bands returns a gradient that holds each colour for an equal time, with none in between.
func Bands(colors ...Color) Gradient {
	gradient := make(Gradient, 0, 2*len(colors))
	for i, c := range colors {
		gradient = append(gradient, ColorKey{evenly(i, len(colors)+1), c}, ColorKey{evenly(i+1, len(colors)+1), c})
	}
	return gradient
}

// At returns the gradient's colour at t, from 0 to 1.
func (g Gradient) At(t float64) Color {
	if len(g) == 0 {
		return Color{1, 1, 1, 1}
	}
	i, j, fraction := bracket(len(g), t, func(i int) float64 { return g[i].At })
	a, b := g[i].Color, g[j].Color
	return Color{mix(a.R, b.R, fraction), mix(a.G, b.G, fraction), mix(a.B, b.B, fraction), mix(a.A, b.A, fraction)}
}

// bracket finds the two of n keys that t lies between, and how far along it is.
func bracket(n int, t float64, at func(int) float64) (before, after int, fraction float64) {
	for after < n && at(after) <= t {
		after++
	}
	if after == 0 || after == n {
		end := min(after, n-1)
		return end, end, 0
	}
	before = after - 1
	return before, after, (t - at(before)) / (at(after) - at(before))
}

func evenly(i, n int) float64 { return float64(i) / float64(max(n-1, 1)) }

func mix(a, b, fraction float64) float64 { return a + (b-a)*fraction }
