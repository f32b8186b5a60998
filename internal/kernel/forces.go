package kernel

// A gust is 512 pixels across.
const (
	gustShift int32   = 9
	gustMask  int32   = 511
	gustSize  float32 = 512
)

// toSpot goes from a position to a spot. Whole pixels are subtracted as
// integers, so that it is exact far from the world's origin.
func toSpot(pool *Window, spot *Spot, at Vec2) Vec2 {
	return Vec2{float32(spot.X - pool.OriginX), float32(spot.Y - pool.OriginY)}.Add(spot.Remainder).Sub(at)
}

// Air is the wind at a position, in px/s.
func Air(pool *Window, w *World, at Vec2) Vec2 {
	air := w.Wind
	for i := int32(0); i < w.ZoneCount; i++ {
		zone := &w.Zones[i]
		inside := clamp(2-2*toSpot(pool, zone, at).Length()/zone.Radius, 0, 1)
		air = air.Add(zone.Push.Scale(smooth(inside)))
	}
	if w.Gust == 0 {
		return air
	}
	offset := at.Add(Vec2{float32(pool.OriginX & gustMask), float32(pool.OriginY & gustMask)}).Scale(1 / gustSize)
	gust := noise(pool.OriginX>>gustShift, pool.OriginY>>gustShift, w.GustCell, withZ(offset, w.GustPhase))
	return air.Scale(1 + w.Gust*gust)
}

func attraction(pool *Window, p *Program, w *World, at Vec2) Vec2 {
	sum := Vec2{0, 0}
	for i := int32(0); i < w.AttractorCount; i++ {
		attractor := &w.Attractors[i]
		if attractor.Group != p.AttractorGroup {
			continue
		}
		toward := toSpot(pool, attractor, at)
		share := float32(1)
		if attractor.Radius > 0 {
			share = maxf(1-toward.Length()/attractor.Radius, 0)
		}
		sum = sum.Add(rotate(unitOf(toward), Vec2{attractor.Push.X, -attractor.Push.Y}).Scale(share))
	}
	return sum.Scale(p.Attraction)
}

// absorption is how far along its way an attractor takes a particle, from 0 to
// 1, or 2 if none does.
func absorption(pool *Window, p *Program, w *World, start, way Vec2) float32 {
	first := float32(2)
	for i := int32(0); i < w.AttractorCount; i++ {
		attractor := &w.Attractors[i]
		toward := toSpot(pool, attractor, start)
		nearest := clamp(toward.Dot(way)/maxf(way.Dot(way), tiny), 0, 1)
		if attractor.Group == p.AttractorGroup && toward.Sub(way.Scale(nearest)).Length() < attractor.Absorb {
			first = minf(first, nearest)
		}
	}
	return first
}

// acceleration is every force on a particle but damping, in px/s². It is held
// for the step. Add a new force here, and its greatest size to package reach.
func acceleration(pool *Window, p *Program, w *World, key int32, at Vec2) Vec3 {
	outward := unitOf(at.Sub(pool.Centre))
	sum := rotate(outward, Vec2{pick(p.Radial, key, drawRadial), pick(p.Tangential, key, drawTangential)})
	if p.Wind != 0 {
		sum = sum.Add(Air(pool, w, at).Scale(p.Wind))
	}
	if p.Attraction != 0 {
		sum = sum.Add(attraction(pool, p, w, at))
	}
	return p.Gravity.Add(withZ(sum, 0))
}

// coast solves dv/dt = a - damping × v over some seconds. Velocity becomes
// v×X + a×Y, and position gains v×Y + a×Z.
func coast(damping, seconds float32) Vec3 {
	x := damping * seconds
	if x < 0.25 {
		// The closed form cancels to nothing here, so use its series.
		pushed := seconds * seconds * (0.5 - x*(1.0/6-x*(1.0/24-x*(1.0/120-x*(1.0/720)))))
		carried := seconds - damping*pushed
		return Vec3{1 - damping*carried, carried, pushed}
	}
	kept := exp(-x)
	spent := (1 - kept) / damping
	return Vec3{kept, spent, (seconds - spent) / damping}
}

func limited(v Vec3, longest float32) Vec3 {
	return v.Scale(minf(longest/maxf(v.Length(), tiny), 1))
}

// travel flies a particle freely. It returns the way it goes, and its new velocity.
func travel(p *Program, fromCentre Vec2, velocity, push Vec3, gain, drift Vec2, orbit, seconds float32) (way, after Vec3) {
	factors := coast(p.Damping, seconds)
	way = velocity.Scale(factors.Y).Add(push.Scale(factors.Z))
	after = velocity.Scale(factors.X).Add(push.Scale(factors.Y))
	if p.MaxSpeed > 0 {
		way = limited(way, p.MaxSpeed*seconds)
		after = limited(after, p.MaxSpeed)
	}
	if p.Flags&FlagCarried == 0 {
		return way, after
	}
	way = steer(way, gain).Add(withZ(drift.Scale(seconds), 0))
	if orbit != 0 {
		swing := heading(orbit * seconds)
		way = withZ(rotate(fromCentre.Add(way.XY()), swing).Sub(fromCentre), way.Z)
		after = withZ(rotate(after.XY(), swing), after.Z)
	}
	return way, after
}
