// Package bounds bounds where particles can be, from how they were born and the
// forces they can have felt. It never looks at a running pool's particles.
package bounds

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// Model is the extremes of one layer, in the emitter's own axes.
type Model struct {
	layer *effect.Layer

	shape     geom.Box
	away      float64 // the farthest that a birth is from the emitter, in the plane
	speed     geom.Span
	direction geom.Affine // turns x to the middle of the directions
	// The cosine and sine of the angle to either side of that.
	spreadCos, spreadSin float64
	// approach is the top speed of particles that an EndRadius keeps inside shape.
	approach float64
	// shortestLife is in seconds. headStart is the greatest age at birth, by which a
	// particle is older than its birth says, and its first step longer.
	shortestLife, headStart float64

	gain, turbulence, driftX, driftY envelope
	accel                            geom.Box // gravity, radial and tangential
	accelLength                      float64  // in the plane
	damping                          float64
	// diagonal is the longest diagonal of any sprite, at a scale of 1 and without stretch.
	diagonal float64
	// swarmSpeed is where friction matches the pull of every other particle.
	swarmSpeed float64
}

// envelope is the extremes of a curve over life.
type envelope struct {
	values geom.Span
	mean   float64 // of its size
	swing  float64 // the sum of all its rises and falls
}

func envelopeOf(c particles.Curve) envelope {
	previous := c.At(0)
	e := envelope{values: geom.At(previous)}
	for i := range kernel.CurveSteps {
		value := c.At(float64(i+1) / float64(kernel.CurveSteps))
		e.values = e.values.Union(geom.At(value))
		e.mean += (math.Abs(value) + math.Abs(previous)) / 2 / float64(kernel.CurveSteps)
		e.swing += math.Abs(value - previous)
		previous = value
	}
	return e
}

// total is the most that steps can make of the curve's integral, over some
// seconds of a life.
func (e envelope) total(seconds, life, step float64) float64 {
	return min(e.values.Magnitude()*seconds, e.mean*life+e.swing*step/2)
}

func span(r particles.Range) geom.Span { return geom.Span{Low: r.Min, High: r.Max} }

func notNegative(s geom.Span) geom.Span { return geom.Span{Low: max(s.Low, 0), High: max(s.High, 0)} }

// oldest is the greatest age in a group.
func (m *Model) oldest(clock float64, g *group) float64 {
	return min(clock-g.first+m.headStart, g.life)
}

// NewModel works out the extremes of a layer.
func NewModel(l *effect.Layer) *Model {
	m := &Model{
		layer: l, damping: l.Drag + l.Wind,
		gain: envelopeOf(l.SpeedOverLife), turbulence: envelopeOf(l.Turbulence.OverLife),
		driftX: envelopeOf(l.Drift.XOverLife), driftY: envelopeOf(l.Drift.YOverLife),
	}
	m.measureLives()
	central := geom.Length(span(l.Radial).Magnitude(), span(l.Tangential).Magnitude())
	m.accel = geom.Point(l.Gravity.X, l.Gravity.Y, l.Gravity.Z).Plus(geom.Disc(central))
	m.accelLength = geom.Length(l.Gravity.X, l.Gravity.Y) + central
	if l.Ride != nil {
		// A gas can give any velocity at any moment, so only MaxSpeed bounds its riders.
		const sudden = 1e12 // px/s²
		m.accel, m.accelLength = m.accel.Plus(geom.Disc(sudden)), m.accelLength+sudden
	}
	m.measureBirths()
	if s := l.Swarm; s != nil {
		strongest := math.Abs(s.Repel)
		for _, row := range s.Attraction {
			strongest = max(strongest, slices.Max(row), -slices.Min(row))
		}
		m.swarmSpeed = min(math.Abs(s.Force)*strongest*float64(l.Capacity)/-math.Log1p(-s.Friction), geom.Far)
	}
	for i := range kernel.CurveSteps {
		// Each factor is straight between two samples, so its ends bound it.
		over := func(c particles.Curve) geom.Span {
			return geom.At(c.At(float64(i) / float64(kernel.CurveSteps))).Union(geom.At(c.At(float64(i+1) / float64(kernel.CurveSteps))))
		}
		size := span(l.Size)
		if l.SizeTo != nil {
			ease, first, last := over(effect.Ease(l.SizeTo)), size, span(l.SizeTo.To)
			if l.ClampSize {
				first, last = notNegative(first), notNegative(last)
			}
			eased := func(t float64) geom.Span { return first.Scaled(1 - t).Plus(last.Scaled(t)) }
			size = eased(ease.Low).Union(eased(ease.High))
		}
		width := size.Times(over(l.SizeOverLife)).High
		m.diagonal = max(m.diagonal, width*geom.Length(1, l.Aspect*max(over(l.AspectOverLife).High, 0)))
		if l.Ribbon {
			// Under uneven axes a ribbon can be this much wider than the narrower one makes it.
			m.diagonal = max(m.diagonal, width*math.Sqrt2)
		}
	}
	return m
}

func (m *Model) measureBirths() {
	l := m.layer
	shape := l.Shape
	var outline geom.Box
	round := shape.Kind == particles.ShapeDisc || shape.Kind == particles.ShapeRing || shape.Kind == particles.ShapeCone
	switch {
	case round:
		m.spreadSin, m.spreadCos = math.Sincos(min(shape.Arc/2, math.Pi))
		radius := geom.Span{High: shape.Radius}
		outline = geom.Box{X: m.along(1, 0).Times(radius), Y: m.along(0, 1).Times(radius).Scaled(shape.Aspect)}
	case shape.Kind == particles.ShapeLine:
		outline.X = geom.Around(shape.Width / 2)
	case shape.Kind != particles.ShapePoint:
		outline = geom.Box{X: geom.Around(shape.Width / 2), Y: geom.Around(shape.Height / 2)}
	}
	m.shape = outline.Mapped(geom.Rotation(shape.Rotation)).Plus(geom.Point(shape.Offset.X, shape.Offset.Y, 0))
	m.shape = m.shape.Plus(geom.Box{X: geom.Around(shape.Scatter.X), Y: geom.Around(shape.Scatter.Y)})
	m.shape.Z, m.away = span(l.Z), outline.Radius()
	if round {
		m.away = shape.Radius * max(shape.Aspect, 1)
	}
	m.away = min(m.away+geom.Length(shape.Offset.X, shape.Offset.Y)+geom.Length(shape.Scatter.X, shape.Scatter.Y), m.shape.Radius())
	if shape.Kind == particles.ShapePath {
		m.measurePath(StraightPath(shape.Width))
	}

	middle, spread := (l.Direction.Min+l.Direction.Max)/2, (l.Direction.Max-l.Direction.Min)/2
	// float32 rounds an angle of many turns. A group's rounding allows for the first 1e-4 rad.
	spread += max(1e-6*span(l.Direction).Magnitude()-1e-4, 0)
	m.speed = span(l.Speed)
	if shape.Outward && round {
		middle, spread = middle+shape.Rotation, spread+shape.Arc/2
	} else if shape.Outward {
		spread = math.Pi
	}
	if l.EndRadius != nil {
		from, to := m.away, span(*l.EndRadius).Magnitude()
		top := (from + to) / max(m.shortestLife, float64(kernel.ShortestApproach))
		spread, m.speed = math.Pi, geom.At(top)
		if len(l.SpeedOverLife) == 0 && l.DirectionTo == nil && l.MaxSpeed == 0 && l.Collision.Response == particles.ResponseNone && m.accel == (geom.Box{}) {
			m.away, m.speed, m.approach = max(from, to), geom.Span{}, top
			m.shape = m.shape.Union(geom.Disc(m.away))
		}
	}
	m.direction = geom.Rotation(middle)
	m.spreadSin, m.spreadCos = math.Sincos(min(spread, math.Pi))
}

// along is the span of the dot product of a vector with the unit vectors that
// are within the spread of the x axis.
func (m *Model) along(x, y float64) geom.Span {
	length, side := geom.Length(x, y), math.Abs(y)*m.spreadSin
	products := geom.Span{Low: x*m.spreadCos - side, High: x*m.spreadCos + side}
	if x >= length*m.spreadCos {
		products.High = length
	}
	if -x >= length*m.spreadCos {
		products.Low = -length
	}
	return products
}

// scaleOf is what float32 can make of some axes' scale. When they are nearly in
// line, its rounding is most of their area.
func scaleOf(axes geom.Affine) geom.Span {
	area, doubt := math.Abs(axes.Area()), 1e-6*(math.Abs(axes.A*axes.D)+math.Abs(axes.B*axes.C))
	return geom.Span{Low: math.Sqrt(max(area-doubt, 0)), High: math.Sqrt(area + doubt)}
}

// births is the offsets and velocities of births from a source with some axes.
func (m *Model) births(axes geom.Affine) (offset, velocity geom.Box) {
	offset, scale := m.shape.Mapped(axes), scaleOf(axes)
	offset.Z = offset.Z.Times(scale)
	aimed := m.direction.Then(axes)
	return offset, geom.Box{X: m.along(aimed.A, aimed.B).Times(m.speed), Y: m.along(aimed.C, aimed.D).Times(m.speed), Z: span(m.layer.ZSpeed).Times(scale)}
}
