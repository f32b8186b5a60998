package rules

// A contact is a Vec4: how far along the way it is, from 0 to 1 or missed; the
// normal's x and y; and how far the particle must be lifted to the skin.
const missed float32 = 2

// A particle meets a surface when it sinks this far into the skin, and can
// still meet it from this far behind. Both are shares of the skin. The second
// is the smaller, so that the far side of a line is never met.
const (
	skinTouch  float32 = 0.9
	skinBehind float32 = 0.5
)

func liftTo(skin, height float32) float32 {
	if height < skin*skinTouch {
		return skin - height
	}
	return 0
}

// meetSide sweeps a way against a side, whose ends go from a0 and b0 to a1 and
// b1 meanwhile. It also returns where along the side they meet, from 0 to 1.
func meetSide(start, way, a0, b0, a1, b1 Vec2, skin float32) (contact Vec4, along float32) {
	normal0 := clockwise(unitOf(a0.Sub(b0)))
	normal1 := clockwise(unitOf(a1.Sub(b1)))
	before := start.Sub(a0)
	after := start.Sub(a1).Add(way)
	height0 := before.Dot(normal0)
	height1 := after.Dot(normal1)
	if height0 < -skin*skinBehind || height1 >= skin*skinTouch || height1 >= height0 {
		return Vec4{missed, 0, 0, 0}, 0
	}
	// A shallow way can enter the skin beyond the side's end and leave it within.
	enters := clamp((height0-skin)/(height0-height1), 0, 1)
	leaves := clamp(height0/(height0-height1), 0, 1)
	side := b0.Sub(a0).Mix(b1.Sub(a1), enters)
	length := maxf(side.Length(), tiny)
	first := before.Mix(after, enters).Dot(side) / length
	last := before.Mix(after, leaves).Dot(side) / length
	if maxf(first, last) < -skin || minf(first, last) > length+skin {
		return Vec4{missed, 0, 0, 0}, 0
	}
	normal := unitOf(normal0.Mix(normal1, enters))
	return Vec4{enters, normal.X, normal.Y, liftTo(skin, minf(height0, skin))}, clamp(first/length, 0, 1)
}

// meetCircle sweeps a way that starts at an offset from a circle's centre.
func meetCircle(offset, way Vec2, radius, skin float32) Vec4 {
	closing := -offset.Dot(way)
	square := maxf(way.Dot(way), tiny*tiny)
	nearest := offset.Add(way.Scale(minf(closing/square, 1))).Length()
	if closing <= 0 || offset.Length() < radius-skin*skinBehind || nearest >= radius+skin*skinTouch {
		return Vec4{missed, 0, 0, 0}
	}
	miss := offset.Add(way.Scale(closing / square)).Length()
	halfChord := sqrt(maxf((radius+skin-miss)*(radius+skin+miss), 0) / square)
	enters := clamp(closing/square-halfChord, 0, 1)
	touch := offset.Add(way.Scale(enters))
	normal := unitOf(touch)
	return Vec4{enters, normal.X, normal.Y, liftTo(skin, touch.Length()-radius)}
}

func gridCorner(pool *Window, w *World) Vec2 {
	return Vec2{float32(w.GridX - pool.OriginX), float32(w.GridY - pool.OriginY)}
}

func cellIndex(position float32, cells int32) int32 {
	// The integer limits hold even for NaN, which would otherwise set a loop's end.
	return min(max(int32(clamp(position, 0, 1e6)), 0), cells-1)
}

// sweep finds the first collider on a way, which takes the part of the tick in
// span. It also returns how far the surface moves in a whole tick.
func sweep(pool *Window, w *World, start, way, span Vec2) (first Vec4, surface Vec2, collider int32) {
	first = Vec4{missed, 0, 0, 0}
	corner := gridCorner(pool, w)
	begin := start.Sub(corner).Scale(w.CellsPerPixel)
	end := begin.Add(way.Scale(w.CellsPerPixel))
	low := Vec2{minf(begin.X, end.X), minf(begin.Y, end.Y)}
	high := Vec2{maxf(begin.X, end.X), maxf(begin.Y, end.Y)}
	if w.Columns == 0 || high.X < 0 || high.Y < 0 || low.X >= float32(w.Columns) || low.Y >= float32(w.Rows) {
		return first, surface, collider
	}
	left := cellIndex(low.X, w.Columns)
	right := cellIndex(high.X, w.Columns) + 1
	bottom := cellIndex(high.Y, w.Rows) + 1
	for row := cellIndex(low.Y, w.Rows); row < bottom; row++ {
		last := w.gridWord(row*w.Columns + right)
		for entry := w.gridWord(row*w.Columns + left); entry < last; entry++ {
			edge := w.edgeAt(w.gridWord(entry))
			a0 := edge.FromA.Mix(edge.ToA, span.X).Add(corner)
			a1 := edge.FromA.Mix(edge.ToA, span.Y).Add(corner)
			contact := Vec4{missed, 0, 0, 0}
			along := float32(0)
			if edge.Radius > 0 {
				contact = meetCircle(start.Sub(a0), way.Sub(a1.Sub(a0)), edge.Radius, w.Skin)
			} else {
				b0 := edge.FromB.Mix(edge.ToB, span.X).Add(corner)
				b1 := edge.FromB.Mix(edge.ToB, span.Y).Add(corner)
				contact, along = meetSide(start, way, a0, b0, a1, b1, w.Skin)
			}
			if contact.X < first.X {
				first = contact
				surface = edge.ToA.Sub(edge.FromA).Mix(edge.ToB.Sub(edge.FromB), along)
				collider = edge.Collider + 1
			}
		}
	}
	return first, surface, collider
}

// ride finds a surface that a particle lay on as the tick began. It returns
// the way that keeps the particle there, and whether there is one.
func ride(pool *Window, w *World, at Vec2) (way Vec2, held bool) {
	if w.Columns == 0 {
		return way, held
	}
	inGrid := at.Sub(gridCorner(pool, w))
	cell := cellIndex(inGrid.Y*w.CellsPerPixel, w.Rows)*w.Columns + cellIndex(inGrid.X*w.CellsPerPixel, w.Columns)
	last := w.gridWord(cell + 1)
	for entry := w.gridWord(cell); entry < last; entry++ {
		edge := w.edgeAt(w.gridWord(entry))
		side := edge.FromB.Sub(edge.FromA)
		offset := inGrid.Sub(edge.FromA)
		square := maxf(side.Dot(side), tiny)
		along := clamp(offset.Dot(side)/square, 0, 1)
		gap := offset.Sub(side.Scale(along))
		if !held && abs(gap.Length()-edge.Radius) < 2*w.Skin {
			held = true
			way = edge.ToA.Sub(edge.FromA).Mix(edge.ToB.Sub(edge.FromB), along)
			if edge.Radius == 0 {
				swing := rotate(unitOf(edge.ToB.Sub(edge.ToA)), unitOf(Vec2{side.X, -side.Y}))
				way = way.Add(rotate(gap, swing).Sub(gap))
			}
		}
	}
	return way, held
}

// contactTime is when a particle reaches a surface that its chord meets a share
// of the way along. Fitting a parabola makes rebounds the same at any tick
// rate. sinking is its speed into the surface, and sunk its whole way into it.
func contactTime(share, sinking, sunk, seconds float32) float32 {
	gap := share * sunk
	bend := (sunk - sinking*seconds) / (seconds * seconds)
	root := sqrt(maxf(sinking*sinking+4*bend*gap, 0))
	if sinking < 0 && bend > 0 {
		return clamp((root-sinking)/(2*bend), 0, seconds)
	}
	return clamp(2*gap/maxf(sinking+root, tiny), 0, seconds)
}

// rub takes a speed off a sliding velocity, and never reverses it.
func rub(sliding Vec3, loss float32) Vec3 {
	return sliding.Scale(maxf(1-loss/maxf(sliding.Length(), tiny), 0))
}

// A particle that meets more surfaces than this in a step waits for the next.
const maxContacts int32 = 4

// restSeconds of the push into a surface is the least speed that rebounds.
const restSeconds float32 = 0.02

// collide flies a particle among the colliders. It starts with remaining
// seconds of the step to go, and lives for the first lasts of them. It returns
// where the particle ends, with the seconds it lived, its velocity, and its
// last impact as an event record.
func collide(s *Step, p *Program, w *World, at, velocity, push Vec3, gain, drift Vec2, orbit, remaining, lasts float32) (end Vec4, after Vec3, waypoint, impact Vec4) {
	pool := &s.Window
	waypoint = withW(at, remaining)
	left := lasts
	if p.Response == Stick && velocity.Dot(velocity) == 0 {
		carried, held := ride(pool, w, at.XY())
		if held || at.Z == w.Ground {
			return withW(at.Add(withZ(carried, 0)), lasts), velocity, waypoint, impact
		}
	}
	for i := int32(0); i < maxContacts; i++ {
		if left < tiny {
			break
		}
		way, flown := travel(p, at.XY().Sub(pool.Centre), velocity, push, gain, drift, orbit, left)
		begun := 1 - (remaining-lasts+left)/s.Dt
		contact, surface, collider := sweep(pool, w, at.XY(), way.XY(), Vec2{begun, begun + left/s.Dt})
		normal := Vec3{contact.Y, contact.Z, 0}
		if at.Z >= w.Ground && at.Z+way.Z < w.Ground && (w.Ground-at.Z)/way.Z < contact.X {
			contact = Vec4{(w.Ground - at.Z) / way.Z, 0, 0, 0}
			normal = Vec3{0, 0, 1}
			surface = Vec2{0, 0}
			collider = 0
		}
		if contact.X > 1 {
			at = at.Add(way)
			velocity = flown
			break
		}

		moving := withZ(surface.Scale(1/s.Dt), 0)
		spent := contactTime(contact.X, moving.Sub(velocity).Dot(normal), moving.Scale(left).Sub(way).Dot(normal), left)
		at = at.Add(way.Scale(contact.X)).Add(normal.Scale(contact.W + moving.Dot(normal)*(spent-contact.X*left)))
		if collider == 0 {
			at.Z = w.Ground
		}
		velocity = velocity.Add(flown.Sub(velocity).Scale(spent / left))
		left -= spent

		relative := velocity.Sub(moving)
		sinking := maxf(-relative.Dot(normal), 0)
		pressing := maxf(-push.Dot(normal), 0)
		resting := pressing*restSeconds + 0.5
		if sinking > resting || p.Response != Bounce {
			waypoint = withW(at, remaining-lasts+left)
			impact = Vec4{velocity.X, velocity.Y, angleOf(normal.XY()), float32(EventImpact + EventCollider*collider)}
			if collider == 0 {
				impact.Z = velocity.Z
			}
		}
		if p.Response == Die {
			return withW(at, lasts-left), velocity, waypoint, impact
		}
		if p.Response == Stick {
			return withW(at.Add(moving.Scale(left)), lasts), Vec3{0, 0, 0}, waypoint, impact
		}

		sliding := relative.Sub(normal.Scale(relative.Dot(normal)))
		sliding = rub(sliding, p.Friction*(1+p.Restitution)*sinking)
		rebound := sinking * p.Restitution
		if rebound <= resting {
			// It slides for the rest of the step, with the push spent at once.
			rebound = maxf(relative.Dot(normal), 0)
			sliding = rub(sliding.Add(push.Add(normal.Scale(pressing)).Scale(left)), p.Friction*pressing*left)
			push = Vec3{0, 0, 0}
			drift = Vec2{0, 0}
			orbit = 0
		}
		velocity = moving.Add(sliding).Add(normal.Scale(rebound))
	}
	return withW(at, lasts), velocity, waypoint, impact
}
