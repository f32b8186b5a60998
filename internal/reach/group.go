package reach

import (
	"math"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/particles"
)

// Contact is the liveliest kind of surface that particles can have met.
type Contact int

const (
	NoSurface Contact = iota
	GroundOnly
	StillColliders
	MovingColliders
)

// Weather is the extremes of what has acted on some particles.
type Weather struct {
	Air     geom.Box
	Pull    float64 // of all attractors, in px/s²
	Step    float64 // the longest, in seconds
	Contact Contact
}

func (w *Weather) include(o *Weather) {
	w.Air, w.Pull, w.Step, w.Contact = w.Air.Union(o.Air), max(w.Pull, o.Pull), max(w.Step, o.Step), max(w.Contact, o.Contact)
}

// origin is how some particles began.
type origin struct {
	place, velocity geom.Box
	life, scale     float64
	// stretch multiplies the model's approach.
	stretch float64
	// placed says that the particles need not have the layer's lives.
	placed bool
}

func (o *origin) include(other *origin) {
	o.place, o.velocity = o.place.Union(other.place), o.velocity.Union(other.velocity)
	o.life, o.scale, o.stretch = max(o.life, other.life), max(o.scale, other.scale), max(o.stretch, other.stretch)
	o.placed = o.placed || other.placed
}

// group is particles born at about the same time.
type group struct {
	origin
	Weather
	first, last float64 // times of birth
	travel      float64 // pixels that the centre of orbit has moved since
}

// coast is how far a unit of velocity, and a unit of acceleration, carry a
// particle in some seconds.
func (m *Model) coast(seconds float64) (carried, pushed float64) {
	if m.damping*seconds < 1e-6 {
		return seconds, seconds * seconds / 2
	}
	carried = -math.Expm1(-m.damping*seconds) / m.damping
	return carried, (seconds - carried) / m.damping
}

// flight is the span of ages that a group has, with coast's results at each end.
type flight struct{ from, to, fromCarried, fromPushed, toCarried, toPushed float64 }

// farthest is the greatest way along an axis at any age of a flight.
func (m *Model) farthest(f *flight, velocity, push float64) float64 {
	way := max(velocity*f.fromCarried+push*f.fromPushed, velocity*f.toCarried+push*f.toPushed)
	if velocity <= 0 || push >= 0 {
		return way
	}
	turning := -velocity / push
	if m.damping > 0 {
		turning = math.Log1p(m.damping*turning) / m.damping
	}
	if turning > f.from && turning < f.to {
		carried, pushed := m.coast(turning)
		way = velocity*carried + push*pushed
	}
	return way
}

func (m *Model) free(f *flight, velocity, push geom.Span) geom.Span {
	return geom.Span{Low: -m.farthest(f, -velocity.Low, -push.Low), High: m.farthest(f, velocity.High, push.High)}
}

// reach is where a group's particles can be between two ages, and their top speed.
func (m *Model) reach(g *group, from, to float64, centre geom.Box) (place geom.Box, speed float64) {
	l := m.layer
	f := flight{from: from, to: to}
	f.fromCarried, f.fromPushed = m.coast(from)
	f.toCarried, f.toPushed = m.coast(to)
	push := m.push
	if l.Wind != 0 || l.Attraction != 0 {
		push = push.Plus(g.Air.Scaled(l.Wind)).Plus(geom.Disc(g.Pull * math.Abs(l.Attraction)))
	}
	contact := NoSurface
	if l.Collision.Response == particles.ResponseBounce || l.Collision.Response == particles.ResponseStick {
		contact = g.Contact
	}
	if contact == MovingColliders {
		return geom.Everywhere, geom.Far
	}
	if contact != NoSurface {
		// A sliding particle takes each step's push at once.
		f.toPushed += f.toCarried * g.Step
	}
	speed = g.velocity.Radius3() + m.approach*g.stretch + push.Radius3()*f.toCarried
	if l.MaxSpeed > 0 {
		speed = min(speed, max(l.MaxSpeed, g.velocity.Radius3()))
	}
	speed *= m.gain.values.Magnitude()

	way := m.coasting(g, &f, push, contact)
	if l.Turbulence.Strength != 0 || l.Drift.X != (particles.Range{}) || l.Drift.Y != (particles.Range{}) {
		drifted := func(velocity geom.Span, e envelope) geom.Span {
			total := e.total(to, g.life, g.Step)
			if e.values.Low < 0 || contact == StillColliders {
				return geom.Around(velocity.Magnitude() * total)
			}
			return velocity.Union(geom.Span{}).Scaled(total)
		}
		drift := geom.Box{X: drifted(span(l.Drift.X), m.driftX), Y: drifted(span(l.Drift.Y), m.driftY)}
		way = way.Plus(drift).Plus(geom.Disc(l.Turbulence.Strength * m.eddy.total(to, g.life, g.Step)))
		speed += l.Turbulence.Strength*m.eddy.values.Magnitude() +
			geom.Length(span(l.Drift.X).Magnitude()*m.driftX.values.Magnitude(), span(l.Drift.Y).Magnitude()*m.driftY.values.Magnitude())
	}
	place = g.place.Plus(way)
	if orbit := span(l.Orbit).Magnitude(); orbit != 0 {
		radius := g.place.Plus(centre.Scaled(-1)).Radius() + way.Radius() + 2*g.travel
		disc := centre.Plus(geom.Disc(radius))
		place.X, place.Y = disc.X, disc.Y
		speed += orbit * radius
	}
	return place, speed
}

// coasting is how far velocity and acceleration alone can carry a group.
func (m *Model) coasting(g *group, f *flight, push geom.Box, contact Contact) geom.Box {
	l := m.layer
	turned := contact == StillColliders || l.DirectionTo != nil || l.Orbit != (particles.Range{}) || m.gain.values.Low < 0
	if !turned && contact == NoSurface && len(l.SpeedOverLife) == 0 && l.MaxSpeed == 0 {
		return geom.Box{X: m.free(f, g.velocity.X, push.X), Y: m.free(f, g.velocity.Y, push.Y), Z: m.free(f, g.velocity.Z, push.Z)}
	}
	// Something can hold the particles back, so each cause counts only where it
	// carries them farther.
	gain := m.gain.values.Magnitude()
	carried, pushed := min(gain*f.toCarried, m.gain.total(f.to, g.life, g.Step)), gain*f.toPushed
	velocity, push := g.velocity.Union(geom.Box{}), push.Union(geom.Box{})
	way := velocity.Scaled(carried).Plus(push.Scaled(pushed))
	if turned {
		skins := 0.0
		if contact == StillColliders {
			skins = 1
		}
		disc := geom.Disc(velocity.Radius()*carried + push.Radius()*pushed + skins)
		way.X, way.Y = disc.X, disc.Y
	}
	if contact != NoSurface {
		way.Z = geom.Around(velocity.Z.Magnitude()*carried + push.Z.Magnitude()*pushed)
	}
	if limit := l.MaxSpeed * gain * f.to; l.MaxSpeed > 0 && contact == NoSurface {
		within := func(s geom.Span) geom.Span { return geom.Span{Low: max(s.Low, -limit), High: min(s.High, limit)} }
		way = geom.Box{X: within(way.X), Y: within(way.Y), Z: within(way.Z)}
	}
	return way
}
