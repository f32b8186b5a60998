package kernel

// A gust is 512 pixels across.
const (
	gustShift int32   = 9
	gustMask  int32   = 511
	gustSize  float32 = 512
)

// toCentre goes from a position to a field's centre. Whole pixels are subtracted as
// integers, so that it is exact far from the world's origin.
func toCentre(pool *Window, field *ForceField, at Vec2) Vec2 {
	return Vec2{float32(field.X - pool.OriginX), float32(field.Y - pool.OriginY)}.Add(field.Remainder).Sub(at)
}

// Air is the wind at a position, in px/s.
func Air(pool *Window, w *World, at Vec2) Vec2 {
	air := w.Wind
	for i := int32(0); i < w.ZoneCount; i++ {
		zone := &w.Zones[i]
		inside := clamp(2-2*toCentre(pool, zone, at).Length()/zone.Radius, 0, 1)
		air = air.Add(zone.Push.Scale(smooth(inside)))
	}
	if w.Gust == 0 {
		return air
	}
	offset := at.Add(Vec2{float32(pool.OriginX & gustMask), float32(pool.OriginY & gustMask)}).Scale(1 / gustSize)
	gust := noise(pool.OriginX>>gustShift, pool.OriginY>>gustShift, w.GustCell, withZ(offset, w.GustPhase))
	return air.Scale(1 + w.Gust*gust)
}

// pullToward is an attractor's acceleration. push is its strength and swirl.
func pullToward(toward, push Vec2, radius float32) Vec2 {
	fraction := float32(1)
	if radius > 0 {
		fraction = maxf(1-toward.Length()/radius, 0)
	}
	return rotate(unitOf(toward), Vec2{push.X, -push.Y}).Scale(fraction)
}

func attraction(pool *Window, p *Program, w *World, at Vec2) Vec2 {
	sum := Vec2{0, 0}
	for i := int32(0); i < w.AttractorCount; i++ {
		attractor := &w.Attractors[i]
		if attractor.Group != p.AttractorGroup {
			continue
		}
		sum = sum.Add(pullToward(toCentre(pool, attractor, at), attractor.Push, attractor.Radius))
	}
	return sum.Scale(p.Attraction)
}

// absorbedAt is how far along its displacement a particle is nearest an attractor, from
// 0 to 1, or 2 if it is not then within a radius.
func absorbedAt(toward, displacement Vec2, radius float32) float32 {
	nearest := clamp(toward.Dot(displacement)/maxf(displacement.Dot(displacement), tiny), 0, 1)
	if toward.Sub(displacement.Scale(nearest)).Length() < radius {
		return nearest
	}
	return 2
}

// absorption is the least absorbedAt of all the attractors, and the emitter's target.
func absorption(s *Step, p *Program, w *World, start, displacement Vec2) float32 {
	first := float32(2)
	if s.OwnAbsorb > 0 {
		first = absorbedAt(s.OwnAttractor.Sub(start), displacement, s.OwnAbsorb)
	}
	for i := int32(0); i < w.AttractorCount; i++ {
		attractor := &w.Attractors[i]
		if attractor.Group == p.AttractorGroup {
			first = minf(first, absorbedAt(toCentre(&s.Window, attractor, start), displacement, attractor.Absorb))
		}
	}
	return first
}

// acceleration is every force on a particle but damping, in px/s². It is held
// for the step. Add a new force here, and its greatest size to package bounds.
func acceleration(s *Step, p *Program, w *World, key, pose int32, at Vec2) Vec3 {
	pool := &s.Window
	outward := unitOf(at.Sub(pool.Centre)).Scale(orOne(pool.Scale))
	sum := rotate(outward, Vec2{pick(p.Radial, key, randomRadial), handedness(pose) * pick(p.Tangential, key, randomTangential)})
	if p.Wind != 0 {
		sum = sum.Add(Air(pool, w, at).Scale(p.Wind))
	}
	if p.Attraction != 0 {
		sum = sum.Add(attraction(pool, p, w, at))
		if taxicab(s.OwnPush) > 0 {
			sum = sum.Add(pullToward(s.OwnAttractor.Sub(at), s.OwnPush, s.OwnRadius).Scale(p.Attraction))
		}
	}
	return p.Gravity.Scale(orOne(pool.Scale)).Add(withZ(sum, 0))
}

// dampingFactors solves dv/dt = a - damping × v over some seconds. Velocity becomes
// v×X + a×Y, and position gains v×Y + a×Z.
func dampingFactors(damping, seconds float32) Vec3 {
	x := damping * seconds
	if x < 0.25 {
		// The closed form cancels to nothing here, so use its series.
		pushed := seconds * seconds * (0.5 - x*(1.0/6-x*(1.0/24-x*(1.0/120-x*(1.0/720)))))
		coasted := seconds - damping*pushed
		return Vec3{1 - damping*coasted, coasted, pushed}
	}
	kept := exp(-x)
	spent := (1 - kept) / damping
	return Vec3{kept, spent, (seconds - spent) / damping}
}

func limited(v Vec3, longest float32) Vec3 {
	return v.Scale(minf(longest/maxf(v.Length(), tiny), 1))
}

// fly moves a particle that meets nothing. It returns its displacement, and its new
// velocity. scale is its Window's.
func fly(p *Program, scale float32, fromCentre Vec2, velocity, accel Vec3, gain, drift Vec2, orbit, seconds float32) (displacement, after Vec3) {
	factors := dampingFactors(p.Damping, seconds)
	displacement = velocity.Scale(factors.Y).Add(accel.Scale(factors.Z))
	after = velocity.Scale(factors.X).Add(accel.Scale(factors.Y))
	if p.MaxSpeed > 0 {
		fastest := p.MaxSpeed * orOne(scale)
		displacement = limited(displacement, fastest*seconds)
		after = limited(after, fastest)
	}
	if p.Flags&FlagKinematics == 0 {
		return displacement, after
	}
	displacement = steer(displacement, gain).Add(withZ(drift.Scale(seconds), 0))
	if orbit != 0 {
		swing := heading(orbit * seconds)
		displacement = withZ(rotate(fromCentre.Add(displacement.XY()), swing).Sub(fromCentre), displacement.Z)
		after = withZ(rotate(after.XY(), swing), after.Z)
	}
	return displacement, after
}
