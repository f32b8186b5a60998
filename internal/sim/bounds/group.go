package bounds

import (
	"math"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// Contact is the worst case for bounds among the surfaces that particles may have hit.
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

func (f *Forces) include(o *Forces) {
	f.Air, f.Pull, f.Step, f.Contact = f.Air.Union(o.Air), max(f.Pull, o.Pull), max(f.Step, o.Step), max(f.Contact, o.Contact)
}

// start is the extremes of some particles at birth.
type start struct {
	position, velocity geom.Box
	// In the plane, every position is within away of a point in source, and no
	// velocity is longer than speed. For particles that can be turned, these
	// radii are tighter than the corners of the boxes.
	source      geom.Box
	away, speed float64
	life, scale float64
	// stretch is the most that the emitter's axes lengthen any vector.
	stretch float64
	// anyLife says that the particles' lives need not be in the layer's range.
	anyLife bool
}

func (o *start) include(other *start) {
	o.position, o.velocity = o.position.Union(other.position), o.velocity.Union(other.velocity)
	o.source, o.away, o.speed = o.source.Union(other.source), max(o.away, other.away), max(o.speed, other.speed)
	o.life, o.scale, o.stretch = max(o.life, other.life), max(o.scale, other.scale), max(o.stretch, other.stretch)
	o.anyLife = o.anyLife || other.anyLife
}

// group is particles born at about the same time.
type group struct {
	start
	Forces
	first, last float64 // times of birth
	travel      float64 // pixels that the centre of orbit has moved since
	shifts      float64 // pixels that the pool's origin has moved since
}

// dampingFactors is how far a unit of velocity, and a unit of acceleration, carry a
// particle in some seconds.
func (m *Model) dampingFactors(seconds float64) (coasted, pushed float64) {
	if m.damping*seconds < 1e-6 {
		return seconds, seconds * seconds / 2
	}
	coasted = -math.Expm1(-m.damping*seconds) / m.damping
	return coasted, (seconds - coasted) / m.damping
}

// flight is the span of ages that a group has, with dampingFactors' results at each end.
type flight struct{ from, to, fromCoasted, fromPushed, toCoasted, toPushed float64 }

// farthest is the greatest displacement along an axis at any age of a flight.
func (m *Model) farthest(f *flight, velocity, accel float64) float64 {
	displacement := max(velocity*f.fromCoasted+accel*f.fromPushed, velocity*f.toCoasted+accel*f.toPushed)
	if velocity <= 0 || accel >= 0 {
		return displacement
	}
	turning := -velocity / accel
	if m.damping > 0 {
		turning = math.Log1p(m.damping*turning) / m.damping
	}
	if turning > f.from && turning < f.to {
		coasted, pushed := m.dampingFactors(turning)
		displacement = velocity*coasted + accel*pushed
	}
	return displacement
}

func (m *Model) free(f *flight, velocity, accel geom.Span) geom.Span {
	return geom.Span{Low: -m.farthest(f, -velocity.Low, -accel.Low), High: m.farthest(f, velocity.High, accel.High)}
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
	position geom.Box
	// storedSpeed is the greatest that a particle holds, and visibleSpeed the fastest
	// that it is seen to move, kinematics included. Both are in px/s.
	storedSpeed, visibleSpeed float64
}

// extremes is where a group's particles can be between two ages.
func (m *Model) extremes(g *group, from, to float64, centre geom.Box) outcome {
	l := m.layer
	if m.headStart > 0 {
		longer := *g
		longer.Step += m.headStart
		g = &longer
	}
	contact := NoSurface
	if l.Collision.Response == particles.ResponseBounce || l.Collision.Response == particles.ResponseStick {
		contact = g.Contact
	}
	if contact == MovingColliders || (l.Ride != nil && l.MaxSpeed == 0) {
		return outcome{geom.Everywhere, geom.Far, geom.Far}
	}
	f := flight{from: from, to: to}
	f.fromCoasted, f.fromPushed = m.dampingFactors(from)
	f.toCoasted, f.toPushed = m.dampingFactors(to)
	accel := bound{m.accel, m.accelLength}
	if l.Wind != 0 || l.Attraction != 0 {
		accel = accel.plus(g.Air.Scaled(l.Wind), g.Air.Radius()*l.Wind).plusDisc(g.Pull * math.Abs(l.Attraction))
	}
	initialSpeed := bound{g.velocity, g.speed}.length() + m.approach*g.stretch + m.weatherSpeed(g)
	velocity := initialSpeed + accel.length()*f.toCoasted
	if l.MaxSpeed > 0 {
		velocity = min(velocity, max(l.MaxSpeed, initialSpeed))
	}

	displacement, visibleSpeed := m.ballistic(g, &f, accel, contact), velocity*m.gain.values.Magnitude()
	if l.Turbulence.Strength != 0 || l.Drift.X != (particles.Range{}) || l.Drift.Y != (particles.Range{}) {
		drift := m.drifting(g, to, contact)
		displacement = displacement.plus(drift, drift.Radius()).plusDisc(l.Turbulence.Strength * m.turbulence.total(to, g.life, g.Step))
		visibleSpeed += l.Turbulence.Strength*m.turbulence.values.Magnitude() +
			geom.Length(span(l.Drift.X).Magnitude()*m.driftX.values.Magnitude(), span(l.Drift.Y).Magnitude()*m.driftY.values.Magnitude())
	}
	if contact != NoSurface {
		// A contact is placed on a step's chord but timed on its arc, which can
		// gain a little at each. Only among colliders do the gains add up.
		gained := visibleSpeed * g.Step
		if contact == StillColliders {
			gained += 0.1 * displacement.length()
		}
		displacement = displacement.plus(geom.Ball(gained), gained)
	}
	if l.Collision.Response != particles.ResponseNone && g.Contact >= StillColliders {
		displacement = displacement.plusDisc(float64(kernel.MaxEscape))
	}
	position := g.position.Plus(displacement.Box)
	if orbit := span(l.Orbit).Magnitude(); orbit != 0 {
		radius := g.source.Plus(centre.Scaled(-1)).Radius() + g.away + displacement.radius + 2*g.travel
		if contact == StillColliders {
			// A surface turns the swing too, and so can lead it outward.
			radius *= math.Exp(min(orbit*to/2, 50))
		}
		disc := centre.Plus(geom.Disc(radius))
		position.X, position.Y = disc.X, disc.Y
		visibleSpeed += orbit * radius
	}
	return outcome{position, velocity, visibleSpeed}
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

// ballistic is how far velocity and acceleration alone can carry a group.
func (m *Model) ballistic(g *group, f *flight, accel bound, contact Contact) bound {
	l := m.layer
	gain := m.gain.values.Magnitude()
	coasted, pushed := min(gain*f.toCoasted, m.gain.total(f.to, g.life, g.Step)), gain*f.toPushed
	displacement := bound{radius: g.speed*coasted + accel.radius*pushed}
	turned := contact == StillColliders || l.DirectionTo != nil || l.Orbit != (particles.Range{}) || m.gain.values.Low < 0
	if !turned && contact == NoSurface && len(l.SpeedOverLife) == 0 && l.MaxSpeed == 0 {
		displacement.Box = geom.Box{X: m.free(f, g.velocity.X, accel.X), Y: m.free(f, g.velocity.Y, accel.Y), Z: m.free(f, g.velocity.Z, accel.Z)}
		return displacement
	}
	// Something can hold the particles back, so each cause counts only where it
	// carries them farther.
	displacement.Box = g.velocity.Union(geom.Box{}).Scaled(coasted).Plus(accel.Union(geom.Box{}).Scaled(pushed))
	if contact != NoSurface {
		displacement.Z = geom.Around(displacement.Z.Magnitude())
	}
	limit := geom.Far
	if l.MaxSpeed > 0 {
		limit = l.MaxSpeed * gain * f.to
	}
	if displacement.radius = min(displacement.radius, limit); contact == StillColliders {
		const skins = 1 // pixels that surfaces can lift a particle by
		displacement.radius += skins
	}
	if turned {
		displacement.X, displacement.Y = geom.Around(displacement.radius), geom.Around(displacement.radius)
	}
	displacement.Box = geom.Box{X: displacement.X.Within(displacement.radius), Y: displacement.Y.Within(displacement.radius), Z: displacement.Z.Within(limit)}
	return displacement
}
