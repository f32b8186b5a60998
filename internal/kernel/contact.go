package kernel

// edgeAtTime is an edge's A, and its side from A to B, at some fraction of the tick.
func edgeAtTime(edge *Edge, corner Vec2, moment float32) (a, side Vec2) {
	return edge.FromA.Mix(edge.ToA, moment).Add(corner), edge.FromB.Sub(edge.FromA).Mix(edge.ToB.Sub(edge.ToA), moment)
}

// tileSurface is the number of a surface that is a tile's face, and no edge.
const tileSurface int32 = -1

// surfaceNear is a surface's normal where it is nearest a point, at some fraction of the
// tick, and the point's height above it, which is the world's skin where a particle rests.
// For an edge, plane.Z is the particle's reach. For a tile, plane is from sweepTiles.
func surfaceNear(w *World, number int32, plane Vec3, corner, at Vec2, moment float32) (normal Vec2, height float32) {
	if number == tileSurface {
		return plane.XY(), at.Dot(plane.XY()) - plane.Z + w.Skin
	}
	edge := w.edgeAt(number)
	a, side := edgeAtTime(edge, corner, moment)
	offset := at.Sub(a)
	if edge.Radius > 0 {
		return unitOf(offset), offset.Length() - side.X - plane.Z
	}
	axis := unitOf(side)
	local := inSideFrame(offset, axis)
	if plane.Z > 0 && (local.X < 0 || local.X > side.Length() || local.Y < 0) {
		// The particle rolls round a corner.
		offset = fromSide(offset, side)
		return unitOf(offset), offset.Length() - plane.Z
	}
	return Vec2{axis.Y, -axis.X}, local.Y - plane.Z
}

// contactPoint is where a displacement that sweep has stopped meets its edge, and
// how far the surface there goes in a whole tick.
func contactPoint(edge *Edge, corner, start, displacement, span Vec2, fraction float32) (at, surface Vec2) {
	at = start.Add(displacement.Scale(fraction))
	surface = edge.ToA.Sub(edge.FromA)
	change := edge.ToB.Sub(edge.FromB).Sub(surface)
	if change.Dot(change) == 0 {
		return at, surface
	}
	a, side := edgeAtTime(edge, corner, mix(span.X, span.Y, fraction))
	if edge.Radius > 0 {
		return at, surface.Add(unitOf(at.Sub(a)).Scale(change.X))
	}
	// The path is straight in the side's frame, as hitSide took it. The straight
	// path in the world may have gone through the side next to it.
	a0, side0 := edgeAtTime(edge, corner, span.X)
	a1, side1 := edgeAtTime(edge, corner, span.Y)
	local := inSideFrame(start.Sub(a0), unitOf(side0)).Mix(inSideFrame(start.Add(displacement).Sub(a1), unitOf(side1)), fraction)
	along := local.X / maxf(mix(side0.Length(), side1.Length(), fraction), tiny)
	at = a.Add(side.Scale(along)).Sub(clockwise(unitOf(side)).Scale(local.Y))
	return at, surface.Add(change.Scale(along))
}

// rideEdge is how far a particle was from resting on an edge as the tick began, and the
// displacement that would keep it there.
func rideEdge(edge *Edge, inGrid Vec2, radius, skin float32) (gap float32, displacement Vec2) {
	before := edge.FromB.Sub(edge.FromA)
	after := edge.ToB.Sub(edge.ToA)
	offset := inGrid.Sub(edge.FromA)
	reach := reachOf(offset, before, edge.Radius, radius, skin)
	// The height is set afresh, so that rounding cannot add up and sink it.
	gap = offset.Length() - before.X
	kept := unitOf(offset).Scale(after.X + reach + skin)
	if edge.Radius <= 0 {
		along := clamp(offset.Dot(before)/maxf(before.Dot(before), tiny), 0, 1)
		away := offset.Sub(before.Scale(along))
		gap = away.Length()
		outward := clockwise(unitOf(after)).Scale(-1)
		if reach > 0 {
			local := inSideFrame(unitOf(away), unitOf(before))
			outward = unitOf(after).Scale(local.X).Add(outward.Scale(local.Y))
		}
		if reach == 0 && edge.Radius == ThinSide && inSideFrame(offset, before).Y < 0 {
			outward = outward.Scale(-1)
		}
		kept = after.Scale(along).Add(outward.Scale(reach + skin))
	}
	if edge.ToA.Sub(edge.FromA).Length()+after.Sub(before).Length() > 0 {
		displacement = edge.ToA.Sub(inGrid).Add(kept)
	}
	return abs(gap - reach), displacement
}

// rideSurface finds a shape that a particle lay on as the tick began. It returns
// the displacement that keeps the particle there, and whether there is one.
func rideSurface(w *World, inGrid Vec2, radius float32, mask int32) (displacement Vec2, held bool) {
	nearest := 2 * w.Skin
	number := int32(0)
	for grid := int32(0); grid < w.Grids; grid++ {
		cell, stride, columns, rows := cellsUnder(w, grid, inGrid.Sub(Vec2{radius, radius}), inGrid.Add(Vec2{radius, radius}))
		for row := int32(0); row < rows; row++ {
			last := w.gridWord(cell + row*stride + columns)
			for entry := w.gridWord(cell + row*stride); entry < last; entry++ {
				candidate := w.gridWord(entry)
				edge := w.edgeAt(candidate)
				gap, carried := rideEdge(edge, inGrid, radius, w.Skin)
				if gap > nearest || edge.Tags&mask == 0 {
					continue
				}
				if gap < nearest || (held && precedes(w, candidate, number)) {
					nearest = gap
					number = candidate
					displacement = carried
					held = true
				}
			}
		}
	}
	return displacement, held
}

// contactTime is when a particle reaches a surface that its chord meets at a
// fraction of its length. Fitting a parabola makes rebounds the same at any tick
// rate. sinking is its speed into the surface, and sunk its whole displacement into it.
func contactTime(fraction, sinking, sunk, seconds float32) float32 {
	gap := fraction * sunk
	bend := (sunk - sinking*seconds) / (seconds * seconds)
	root := sqrt(maxf(sinking*sinking+4*bend*gap, 0))
	if sinking < 0 && bend > 0 {
		return clamp((root-sinking)/(2*bend), 0, seconds)
	}
	return clamp(2*gap/maxf(sinking+root, tiny), 0, seconds)
}

// deflect turns a velocity, or a displacement, off a surface. moving is the
// surface's own.
// Friction takes from the sliding part in proportion to what the surface takes
// from the sinking part, and never reverses it.
func deflect(v, moving, normal Vec3, restitution, friction float32) Vec3 {
	relative := v.Sub(moving)
	rising := relative.Dot(normal)
	impulse := maxf(-rising, 0) * (1 + restitution)
	sliding := relative.Sub(normal.Scale(rising))
	kept := maxf(1-friction*impulse/maxf(sliding.Length(), tiny), 0)
	return moving.Add(sliding.Scale(kept)).Add(normal.Scale(rising + impulse))
}

// leastCrease is the sine of the least angle between two surfaces that makes a corner.
const leastCrease float32 = 0.02

// A particle that meets more surfaces than this in a step waits for the next.
const maxContacts int32 = 6

// The least speed that rebounds is restSpeed, in px/s, plus restSeconds of the
// acceleration into the surface.
const (
	restSpeed   float32 = 0.5
	restSeconds float32 = 0.02
)

// collide moves a particle of some radius among the shapes and tiles. It starts with remaining
// seconds of the step to go, and is alive for the first lived of them. It returns
// where the particle ends, with the seconds it lived, its velocity, its last
// impact as an event record, and whether it touched any surface. gain only scales
// the velocity.
//
// Once a particle fails to rebound it slides: its forces for the step are spent,
// and surfaces turn what is left of its displacement and its final velocity.
func collide(s *Step, p *Program, w *World, at, velocity, accel Vec3, gain float32, drift Vec2, orbit, radius, remaining, lived float32) (end Vec4, after Vec3, waypoint, impact Vec4, touched bool) {
	pool := &s.Window
	corner := gridCorner(pool, w)
	waypoint = withW(at, remaining)
	if p.Response == Stick && isHeld(velocity) {
		displacement, held := rideSurface(w, at.XY().Sub(corner), radius, p.Mask)
		if !held && w.TileTags&p.Mask != 0 {
			held = touchesTiles(pool, w, at.XY(), radius+2*tileSkin(w, at.XY()))
		}
		if held || at.Z == w.Ground {
			return withW(at.Add(withZ(displacement, 0)), lived), velocity, waypoint, impact, true
		}
	}
	// Where shapes were before the step is not known, so for a particle with an age at birth,
	// the step's motion is spread over all of its time.
	tick := maxf(s.Dt, remaining)
	left := lived
	slides := false
	displacement := Vec3{0, 0, 0}
	// The surface that it last slid on, if it has, apart from the ground.
	walled := false
	wall := int32(0)
	wallPlane := Vec3{0, 0, 0}
	wallMoving := Vec2{0, 0}
	for i := int32(0); i < maxContacts; i++ {
		if left < tiny {
			break
		}
		flown := velocity
		if !slides {
			displacement, flown = fly(p, pool.Scale, at.XY().Sub(pool.Centre), velocity, accel, Vec2{gain, 0}, drift, orbit, left)
		}
		ends := 1 - (remaining-lived)/tick
		begins := ends - left/tick
		fraction, number, reach := sweep(w, corner, at.XY(), displacement.XY(), Vec2{begins, ends}, radius, p.Mask)
		tileFraction, tile, plane := sweepTiles(pool, w, at.XY(), displacement.XY(), radius, p.Mask)
		if tileFraction <= fraction {
			fraction = tileFraction
			number = tileSurface
		} else {
			plane = Vec3{0, 0, reach}
		}
		grounded := at.Z >= w.Ground && at.Z+displacement.Z < w.Ground && (w.Ground-at.Z)/displacement.Z < fraction
		if !grounded && fraction > 1 {
			at = at.Add(displacement)
			velocity = flown
			break
		}

		touched = true
		normal := Vec3{0, 0, 1}
		moving := Vec3{0, 0, 0}
		collider := int32(0)
		if grounded {
			fraction = clamp((w.Ground-at.Z)/displacement.Z, 0, 1)
			at = withZ(at.XY().Add(displacement.XY().Scale(fraction)), w.Ground)
		} else {
			contact := at.XY().Add(displacement.XY().Scale(fraction))
			surface := Vec2{0, 0}
			collider = FirstTileFace + tileFace(plane.XY())
			if number != tileSurface {
				edge := w.edgeAt(number)
				contact, surface = contactPoint(edge, corner, at.XY(), displacement.XY(), Vec2{begins, ends}, fraction)
				collider = edge.Collider + 1
			}
			outward, height := surfaceNear(w, number, plane, corner, contact, mix(begins, ends, fraction))
			at = withZ(contact, at.Z+displacement.Z*fraction)
			normal = withZ(outward, 0)
			moving = withZ(surface.Scale(1/tick), 0)
			if abs(w.Skin-height) > maxf(w.Skin, leastSkin)*skinSlack {
				at = at.Add(normal.Scale(w.Skin - height))
			}
		}
		still := moving.Dot(moving) == 0
		spent := fraction * left
		if still && !slides {
			spent = contactTime(fraction, -velocity.Scale(gain).Add(withZ(drift, 0)).Dot(normal), -displacement.Dot(normal), left)
		}
		velocity = velocity.Add(flown.Sub(velocity).Scale(spent / left))
		left -= spent

		sinking := moving.Sub(velocity).Dot(normal)
		resting := restSpeed + maxf(-accel.Dot(normal), 0)*restSeconds
		if slides {
			resting += accel.Length() * s.Dt
		}
		if sinking > resting || p.Response != Bounce {
			visible := velocity.Scale(gain).Add(withZ(drift.Add(clockwise(at.XY().Sub(pool.Centre)).Scale(orbit)), 0))
			waypoint = withW(at, remaining-lived+left)
			impact = Vec4{visible.X, visible.Y, angleOf(normal.XY()), float32(EventImpact + EventCollider*collider)}
			if grounded {
				impact.Z = visible.Z
			}
			if collider >= FirstTileFace {
				impact.Z = float32(tile)
			}
		}
		if p.Response == Die {
			return withW(at, lived-left), velocity, waypoint, impact, true
		}
		restitution := p.Restitution
		if sinking*restitution <= resting {
			restitution = 0
		}
		if p.Response == Bounce && restitution > 0 && !slides {
			velocity = deflect(velocity, moving, normal, restitution, p.Friction)
			continue
		}

		velocity = deflect(flown, moving, normal, restitution, p.Friction)
		displacement = deflect(displacement.Scale(1-fraction), moving.Scale(left), normal, restitution, p.Friction)
		if p.Response == Stick {
			displacement = moving.Scale(left)
		}
		if !still {
			// A surface that turns is not where its velocity alone would put it.
			outward, height := surfaceNear(w, number, plane, corner, at.Add(displacement).XY(), ends)
			normal = withZ(outward, 0)
			if height < w.Skin || p.Response == Stick {
				displacement = displacement.Add(normal.Scale(w.Skin - height))
			}
		}
		if p.Response == Stick {
			return withW(at.Add(displacement), lived), Vec3{0, 0, 0}, waypoint, impact, true
		}
		slides = true
		if grounded {
			continue
		}
		if walled && restitution == 0 {
			// It stays in a corner that turns it back, or that it is too slow to climb out of.
			outward, height := surfaceNear(w, wall, wallPlane, corner, at.Add(displacement).XY(), ends)
			along := clockwise(normal.XY())
			spread := along.Dot(outward)
			slip := velocity.Sub(moving).XY()
			slow := slip.Dot(accel.XY()) < 0 && slip.Length() < accel.Length()*s.Dt
			if abs(spread) > leastCrease && (height < w.Skin || slow) {
				displacement = displacement.Add(withZ(along.Scale((w.Skin-height)/spread), 0))
				velocity = withZ(moving.XY().Add(along.Scale(wallMoving.Sub(moving.XY()).Dot(outward)/spread)), velocity.Z)
			}
		}
		walled = true
		wall = number
		wallPlane = plane
		wallMoving = moving.XY()
	}
	return withW(at, lived), velocity, waypoint, impact, touched
}
