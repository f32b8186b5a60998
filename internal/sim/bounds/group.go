package bounds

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

// Forces is the extremes of what has acted on some particles.
type Forces struct {
	Air     geom.Box
	Pull    float64 // of all attractors, in px/s²
	Step    float64 // the longest, in seconds
	Contact Contact
}

func (w *Forces) include(o *Forces) {
	w.Air, w.Pull, w.Step, w.Contact = w.Air.Union(o.Air), max(w.Pull, o.Pull), max(w.Step, o.Step), max(w.Contact, o.Contact)
}

// origin is how some particles began.
type origin struct {
	place, velocity geom.Box
	// Every place is within away of some source, and every velocity is within
	// speed, in the plane. Under a turning force these beat a box's corner.
	source      geom.Box
	away, speed float64
	life, scale float64
	// stretch multiplies the model's approach.
	stretch float64
	// placed says that the particles need not have the layer's lives.
	placed bool
}

func (o *origin) include(other *origin) {
	o.place, o.velocity = o.place.Union(other.place), o.velocity.Union(other.velocity)
	o.source, o.away, o.speed = o.source.Union(other.source), max(o.away, other.away), max(o.speed, other.speed)
	o.life, o.scale, o.stretch = max(o.life, other.life), max(o.scale, other.scale), max(o.stretch, other.stretch)
	o.placed = o.placed || other.placed
}

// group is particles born at about the same time.
type group struct {
	origin
	Forces
	first, last float64 // times of birth
	travel      float64 // pixels that the centre of orbit has moved since
	shifts      float64 // pixels that the pool's origin has moved since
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

// bound is a box, and a radius in the plane that may be tighter than its corners.
type bound struct {
	geom.Box
	radius float64
}

func (b bound) plus(box geom.Box, radius float64) bound {
	return bound{b.Plus(box), b.radius + radius}
}

func (b bound) plusDisc(radius float64) bound { return b.plus(geom.Disc(radius), radius) }

func (b bound) length() float64 { return geom.Length(b.radius, b.Z.Magnitude()) }

// outcome is the extremes of a group between two ages.
type outcome struct {
	place geom.Box
	// velocity is the greatest that a particle holds, and pace the fastest that
	// it moves, all causes included. Both are in px/s.
	velocity, pace float64
}

// reach is where a group's particles can be between two ages.
func (m *Model) reach(g *group, from, to float64, centre geom.Box) outcome {
	l := m.layer
	contact := NoSurface
	if l.Collision.Response == particles.ResponseBounce || l.Collision.Response == particles.ResponseStick {
		contact = g.Contact
	}
	if contact == MovingColliders {
		return outcome{geom.Everywhere, geom.Far, geom.Far}
	}
	f := flight{from: from, to: to}
	f.fromCarried, f.fromPushed = m.coast(from)
	f.toCarried, f.toPushed = m.coast(to)
	push := bound{m.push, m.pushLength}
	if l.Wind != 0 || l.Attraction != 0 {
		push = push.plus(g.Air.Scaled(l.Wind), g.Air.Radius()*l.Wind).plusDisc(g.Pull * math.Abs(l.Attraction))
	}
	launch := bound{g.velocity, g.speed}.length() + m.approach*g.stretch
	velocity := launch + push.length()*f.toCarried
	if l.MaxSpeed > 0 {
		velocity = min(velocity, max(l.MaxSpeed, launch))
	}

	way, pace := m.coasting(g, &f, push, contact), velocity*m.gain.values.Magnitude()
	if l.Turbulence.Strength != 0 || l.Drift.X != (particles.Range{}) || l.Drift.Y != (particles.Range{}) {
		drift := m.drifting(g, to, contact)
		way = way.plus(drift, drift.Radius()).plusDisc(l.Turbulence.Strength * m.eddy.total(to, g.life, g.Step))
		pace += l.Turbulence.Strength*m.eddy.values.Magnitude() +
			geom.Length(span(l.Drift.X).Magnitude()*m.driftX.values.Magnitude(), span(l.Drift.Y).Magnitude()*m.driftY.values.Magnitude())
	}
	if contact != NoSurface {
		// A contact is placed on a step's chord but timed on its arc, which can
		// gain a little at each. Only among colliders do the gains add up.
		gained := pace * g.Step
		if contact == StillColliders {
			gained += 0.1 * way.length()
		}
		way = way.plus(geom.Ball(gained), gained)
	}
	place := g.place.Plus(way.Box)
	if orbit := span(l.Orbit).Magnitude(); orbit != 0 {
		radius := g.source.Plus(centre.Scaled(-1)).Radius() + g.away + way.radius + 2*g.travel
		if contact == StillColliders {
			// A surface turns the swing too, and so can lead it outward.
			radius *= math.Exp(min(orbit*to/2, 50))
		}
		disc := centre.Plus(geom.Disc(radius))
		place.X, place.Y = disc.X, disc.Y
		pace += orbit * radius
	}
	return outcome{place, velocity, pace}
}

// drifting is how far Drift alone can carry a group in some seconds.
func (m *Model) drifting(g *group, seconds float64, contact Contact) geom.Box {
	along := func(velocity particles.Range, e envelope) geom.Span {
		total := e.total(seconds, g.life, g.Step)
		if e.values.Low < 0 {
			return geom.Around(span(velocity).Magnitude() * total)
		}
		return span(velocity).Union(geom.Span{}).Scaled(total)
	}
	drift := geom.Box{X: along(m.layer.Drift.X, m.driftX), Y: along(m.layer.Drift.Y, m.driftY)}
	if contact == StillColliders {
		return geom.Disc(drift.Radius())
	}
	return drift
}

// coasting is how far velocity and acceleration alone can carry a group.
func (m *Model) coasting(g *group, f *flight, push bound, contact Contact) bound {
	l := m.layer
	gain := m.gain.values.Magnitude()
	carried, pushed := min(gain*f.toCarried, m.gain.total(f.to, g.life, g.Step)), gain*f.toPushed
	way := bound{radius: g.speed*carried + push.radius*pushed}
	turned := contact == StillColliders || l.DirectionTo != nil || l.Orbit != (particles.Range{}) || m.gain.values.Low < 0
	if !turned && contact == NoSurface && len(l.SpeedOverLife) == 0 && l.MaxSpeed == 0 {
		way.Box = geom.Box{X: m.free(f, g.velocity.X, push.X), Y: m.free(f, g.velocity.Y, push.Y), Z: m.free(f, g.velocity.Z, push.Z)}
		return way
	}
	// Something can hold the particles back, so each cause counts only where it
	// carries them farther.
	way.Box = g.velocity.Union(geom.Box{}).Scaled(carried).Plus(push.Union(geom.Box{}).Scaled(pushed))
	if contact != NoSurface {
		way.Z = geom.Around(way.Z.Magnitude())
	}
	limit := geom.Far
	if l.MaxSpeed > 0 {
		limit = l.MaxSpeed * gain * f.to
	}
	if way.radius = min(way.radius, limit); contact == StillColliders {
		const skins = 1 // pixels that surfaces can lift a particle by
		way.radius += skins
	}
	if turned {
		way.X, way.Y = geom.Around(way.radius), geom.Around(way.radius)
	}
	way.Box = geom.Box{X: way.X.Within(way.radius), Y: way.Y.Within(way.radius), Z: way.Z.Within(limit)}
	return way
}
