// Package geom has the float64 transforms and boxes of the host side.
package geom

import "math"

// Affine maps (x, y) to (A×x + B×y + X, C×x + D×y + Y).
type Affine struct{ A, B, C, D, X, Y float64 }

// Identity changes nothing.
var Identity = Affine{A: 1, D: 1}

// Apply maps a point.
func (t Affine) Apply(x, y float64) (float64, float64) {
	return t.A*x + t.B*y + t.X, t.C*x + t.D*y + t.Y
}

// Then is t followed by outer.
func (t Affine) Then(outer Affine) Affine {
	x, y := outer.Apply(t.X, t.Y)
	return Affine{
		outer.A*t.A + outer.B*t.C, outer.A*t.B + outer.B*t.D,
		outer.C*t.A + outer.D*t.C, outer.C*t.B + outer.D*t.D, x, y,
	}
}

// Linear is t without its translation.
func (t Affine) Linear() Affine { return Affine{A: t.A, B: t.B, C: t.C, D: t.D} }

// Area is the signed factor by which t scales areas.
func (t Affine) Area() float64 { return t.A*t.D - t.B*t.C }

// Scale is the factor by which t scales sizes, on average.
func (t Affine) Scale() float64 { return math.Sqrt(math.Abs(t.Area())) }

// Stretch is the most that t lengthens any vector.
func (t Affine) Stretch() float64 {
	return (Length(t.A+t.D, t.C-t.B) + Length(t.A-t.D, t.C+t.B)) / 2
}

// Inverse undoes t, and is not finite if t flattens the plane.
func (t Affine) Inverse() Affine {
	area := t.Area()
	inverse := Affine{A: t.D / area, B: -t.B / area, C: -t.C / area, D: t.A / area}
	inverse.X, inverse.Y = inverse.Apply(-t.X, -t.Y)
	return inverse
}

// Within says whether t's scale and translation are finite and within limits.
func (t Affine) Within(scale, translation float64) bool {
	return math.Abs(t.A) <= scale && math.Abs(t.B) <= scale && math.Abs(t.C) <= scale && math.Abs(t.D) <= scale &&
		math.Abs(t.X) <= translation && math.Abs(t.Y) <= translation
}

// Rotation turns clockwise on screen.
func Rotation(angle float64) Affine {
	sin, cos := math.Sincos(angle)
	return Affine{A: cos, B: -sin, C: sin, D: cos}
}

// Length is math.Hypot without its care for overflow, and its cost.
func Length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

// Span is a closed interval.
type Span struct{ Low, High float64 }

// At is the span of one value.
func At(v float64) Span { return Span{v, v} }

// Around reaches a radius to either side of zero.
func Around(radius float64) Span { return Span{-radius, radius} }

// Union covers both spans.
func (s Span) Union(o Span) Span {
	if o.Low < s.Low {
		s.Low = o.Low
	}
	if o.High > s.High {
		s.High = o.High
	}
	return s
}

// Plus covers every sum of a value from each span.
func (s Span) Plus(o Span) Span { return Span{s.Low + o.Low, s.High + o.High} }

// Scaled multiplies every value.
func (s Span) Scaled(k float64) Span {
	if k < 0 {
		return Span{s.High * k, s.Low * k}
	}
	return Span{s.Low * k, s.High * k}
}

// Times covers every product of a value from each span.
func (s Span) Times(o Span) Span { return s.Scaled(o.Low).Union(s.Scaled(o.High)) }

// Within cuts the span to a radius of zero.
func (s Span) Within(radius float64) Span {
	return Span{min(max(s.Low, -radius), radius), max(min(s.High, radius), -radius)}
}

// Magnitude is the largest absolute value.
func (s Span) Magnitude() float64 { return max(-s.Low, s.High) }

// Box is a span in x, y and z.
type Box struct{ X, Y, Z Span }

// Far stands for infinity in a box, so that arithmetic on it stays finite.
const Far = 1e30

var (
	// Empty is the identity of Union.
	Empty = Box{Span{Far, -Far}, Span{Far, -Far}, Span{Far, -Far}}
	// Everywhere holds every point.
	Everywhere = Ball(Far)
)

// Point is the box of one point.
func Point(x, y, z float64) Box { return Box{At(x), At(y), At(z)} }

// Disc holds a flat circle round zero.
func Disc(radius float64) Box { return Box{X: Around(radius), Y: Around(radius)} }

// Ball holds a sphere round zero.
func Ball(radius float64) Box { return Box{Around(radius), Around(radius), Around(radius)} }

// IsEmpty says whether b holds no point.
func (b Box) IsEmpty() bool { return b.X.Low > b.X.High }

// IsUnbounded says whether b reaches too far to be of use, or is not a number.
func (b Box) IsUnbounded() bool {
	const useful = 1e20
	return !b.IsEmpty() && !(b.X.Low > -useful && b.X.High < useful && b.Y.Low > -useful && b.Y.High < useful)
}

// Union covers both boxes.
func (b Box) Union(o Box) Box { return Box{b.X.Union(o.X), b.Y.Union(o.Y), b.Z.Union(o.Z)} }

// Plus covers every sum of a point from each box. Neither may be empty.
func (b Box) Plus(o Box) Box { return Box{b.X.Plus(o.X), b.Y.Plus(o.Y), b.Z.Plus(o.Z)} }

// Scaled multiplies every point.
func (b Box) Scaled(k float64) Box { return Box{b.X.Scaled(k), b.Y.Scaled(k), b.Z.Scaled(k)} }

// Radius is the distance from zero to the farthest corner, ignoring z.
func (b Box) Radius() float64 { return Length(b.X.Magnitude(), b.Y.Magnitude()) }

// Radius3 is the distance from zero to the farthest corner.
func (b Box) Radius3() float64 { return Length(b.Radius(), b.Z.Magnitude()) }

// Mapped covers b after a transform, which leaves z alone.
func (b Box) Mapped(t Affine) Box {
	if b.IsEmpty() {
		return Empty
	}
	if b.IsUnbounded() {
		return Everywhere
	}
	return Box{
		b.X.Scaled(t.A).Plus(b.Y.Scaled(t.B)).Plus(At(t.X)),
		b.X.Scaled(t.C).Plus(b.Y.Scaled(t.D)).Plus(At(t.Y)), b.Z,
	}
}
