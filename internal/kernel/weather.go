package kernel

// Weather fills a region: the view, and a margin that hides its sprites. A particle that
// leaves by one side comes in by the other, so the region stays evenly full however it
// moves, and nothing that is in view moves with it.
//
// That needs the particles that a roof has stopped, or that are under one. They go
// on unseen until they next come in. Such a hidden particle has its life negated, which
// makes it dead to every other rule.

const (
	randomRegionX int32 = 110
	randomRegionY int32 = 111
)

// A particle is sheltered by what lies within shelterPieces pieces of its way back,
// each of shelterPiece pixels. Short pieces keep to the grid's cells along a slanting way.
const (
	shelterPiece  float32 = 256
	shelterPieces int32   = 8
)

// followsView says that the layer is weather, and that the game has given a view.
func followsView(p *Program, w *World) bool {
	return p.Flags&FlagWeather != 0 && w.ViewSize.X > 0
}

// windAtBirth is the velocity that the wind would have given a particle that had come from far away.
func windAtBirth(p *Program, w *World) Vec3 {
	return withZ(w.Wind.Scale(p.Wind/maxf(p.Damping, tiny)), 0)
}

// fallVelocity is the steady part of a particle's motion, without its sway.
func fallVelocity(pool *Window, p *Program, key int32, velocity Vec2) Vec2 {
	return Vec2{velocity.X, velocity.Y + pick(p.DriftY, key, randomDriftY)*orOne(pool.Scale)}
}

// sheltered says whether a particle is inside something, or has had to pass through
// something to come where it is. Each piece of the way is swept forward, since a
// shape is met only from outside.
func sheltered(pool *Window, p *Program, w *World, at Vec3, velocity Vec2) bool {
	piece := unitOf(velocity).Scale(shelterPiece)
	covered := at.Z < w.Ground || tileAhead(pool, w, at.XY(), piece.Scale(-float32(shelterPieces)), p.Mask) <= 1
	if w.TileTags&p.Mask != 0 {
		covered = covered || tileSolid(w, tileColumn(pool, w, at.X), tileRow(pool, w, at.Y))
	}
	for i := int32(0); i < shelterPieces*min(w.Grids, 1); i++ {
		if covered {
			break
		}
		// The pieces overlap, so that no surface lies between two.
		fraction, _, _ := sweep(w, gridCorner(pool, w), at.XY().Sub(piece.Scale(float32(i)+1.01)), piece.Scale(1.01), Vec2{1, 1}, 0, p.Mask)
		covered = fraction <= 1
	}
	return covered
}

// wrapAxis brings an offset from the region's centre into the region, whose size has
// gone from before to size. When that grows, or shrinks, just enough particles go to a
// random place in it to keep it even. chance is from 0 to 1.
func wrapAxis(offset, before, size, chance float32) float32 {
	if abs(offset) > 0.5*before {
		offset -= before * floor(offset/before+0.5)
	}
	anywhere := (chance - 0.5) * size
	if abs(offset) > 0.5*size || abs(anywhere) > 0.5*before {
		return anywhere
	}
	return offset
}

// keepInView ends the step of a particle of weather. life is what it had, hidden or
// not, before the step's remaining seconds. It also returns how far it has been moved.
func keepInView(s *Step, p *Program, w *World, key, pose int32, positionAge, velocityLife Vec4, life, remaining float32, struck bool) (newPositionAge, newVelocityLife Vec4, moved Vec2) {
	pool := &s.Window
	at := positionAge.XY()
	age := positionAge.W
	velocity := velocityLife.XYZ()
	hidden := velocityLife.W < abs(life)
	newborn := life < 0 && age == 0
	if life < 0 {
		at = at.Add(fallVelocity(pool, p, key, velocity.XY()).Scale(remaining))
		age += maxf(remaining, tiny)
	}
	if age >= abs(life) {
		return withW(withZ(at, positionAge.Z), age), velocityLife, moved
	}

	margins := Vec2{2 * p.ViewMargin, 2 * p.ViewMargin}
	size := w.ViewSize.Add(margins)
	before := s.LastViewSize.Add(margins)
	centre := Vec2{float32(w.ViewX - pool.OriginX), float32(w.ViewY - pool.OriginY)}
	offset := at.Sub(centre)
	salted := Scramble(key + int32(age*4096))
	chance := Vec2{random(salted, randomRegionX), random(salted, randomRegionY)}
	inside := Vec2{wrapAxis(offset.X, before.X, size.X, chance.X), wrapAxis(offset.Y, before.Y, size.Y, chance.Y)}
	// One that has just struck waits a step, since its children are born where it is.
	if (newborn || inside.X != offset.X || inside.Y != offset.Y) && !struck {
		hidden = false
		// In regions, how far it was outside.
		beyond := maxf(abs(offset.X)/size.X, abs(offset.Y)/size.Y) - 0.5
		anew := newborn || beyond > 1
		if (p.Response == Bounce || p.Response == Stick) && !newborn {
			// Those that have settled lie in rows, which must not come in together. Unless
			// the view has jumped, they rejoin the fall unseen.
			thrown := heading(pick(p.Direction, key, randomDirection)).Scale(pick(p.Speed, key, randomSpeed) * orOne(s.SpeedScale) * PoseScale(pose))
			if isHeld(velocity) || velocity.XY().Dot(thrown) < 0.25*thrown.Dot(thrown) {
				velocity = withZ(thrown, velocity.Z).Add(windAtBirth(p, w))
				hidden = beyond < 0.125
				anew = true
			}
		}
		if anew {
			inside = chance.Sub(Vec2{0.5, 0.5}).Mul(size)
		}
		moved = inside.Sub(offset)
		at = centre.Add(inside)
		if p.Response != PassThrough && !hidden {
			hidden = sheltered(pool, p, w, withZ(at, positionAge.Z), fallVelocity(pool, p, key, velocity.XY()))
		}
	}
	life = abs(life)
	if hidden {
		life = -life
	}
	return withW(withZ(at, positionAge.Z), age), withW(velocity, life), moved
}
