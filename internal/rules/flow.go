package rules

// latticeValue is from -1 to 1, and changes smoothly from one whole time to the next.
func latticeValue(x, y, t int32, progress float32) float32 {
	corner := x*0x1b873593 + y*0x2c1b3c6d
	now := Scramble(corner+t*0x297a2d39) >> 16
	next := Scramble(corner+(t+1)*0x297a2d39) >> 16
	return mix(float32(now), float32(next), progress) * (1.0 / 32768)
}

func smooth(t float32) float32 {
	return t * t * (3 - 2*t)
}

// noise is a value from -1 to 1 and its slopes in x and y, at an offset from a
// lattice point.
func noise(cellX, cellY, cellT int32, offset Vec3) Vec3 {
	whole := Vec3{floor(offset.X), floor(offset.Y), floor(offset.Z)}
	part := offset.Sub(whole)
	x := cellX + int32(whole.X)
	y := cellY + int32(whole.Y)
	t := cellT + int32(whole.Z)
	progress := smooth(part.Z)
	topLeft := latticeValue(x, y, t, progress)
	topRight := latticeValue(x+1, y, t, progress)
	bottomLeft := latticeValue(x, y+1, t, progress)
	bottomRight := latticeValue(x+1, y+1, t, progress)
	across := smooth(part.X)
	down := smooth(part.Y)
	top := mix(topLeft, topRight, across)
	bottom := mix(bottomLeft, bottomRight, across)
	slopeX := mix(topRight-topLeft, bottomRight-bottomLeft, down) * 6 * part.X * (1 - part.X)
	slopeY := (bottom - top) * 6 * part.Y * (1 - part.Y)
	return Vec3{mix(top, bottom, down), slopeX, slopeY}
}

// Eddy is the turbulence at a position, no longer than 1: the curl of two
// octaves of noise. The second lattice is the first times the complex number
// 2+i, which hides the grid and still maps whole cells to whole cells.
func Eddy(pool *Window, p *Program, at Vec2) Vec2 {
	offset := at.Scale(p.EddiesPerPixel).Add(pool.EddyPhase.XY())
	coarse := noise(pool.EddyX, pool.EddyY, pool.EddyT, withZ(offset, pool.EddyPhase.Z))
	turned := rotate(offset, Vec2{2, 1}).Add(Vec2{0.37, 0.61})
	fine := noise(2*pool.EddyX-pool.EddyY+7919, pool.EddyX+2*pool.EddyY, 2*pool.EddyT, withZ(turned, 2*pool.EddyPhase.Z+0.5))
	slope := Vec2{coarse.Y, coarse.Z}.Add(rotate(Vec2{fine.Y, fine.Z}, Vec2{2, -1}).Scale(0.3))
	// The rare peaks are cut, so that bounds can stay tight.
	return clockwise(slope).Scale(1 / maxf(slope.Length(), 1.6))
}

// carry is a particle's motion apart from its velocity's own. gain is a complex
// number that scales and steers the velocity; drift is in px/s, and orbit in rad/s.
func carry(pool *Window, p *Program, key int32, at Vec2, t float32) (gain, drift Vec2, orbit float32) {
	gain = Vec2{curveAt(p, p.SpeedCurve, t), 0}
	if p.DirectionEase != NoCurve {
		steering := pick(p.DirectionTo, key, drawDirectionTo) - pick(p.Direction, key, drawDirection)
		gain = heading(steering * curveAt(p, p.DirectionEase, t)).Scale(gain.X)
	}
	drift = Vec2{
		pick(p.DriftX, key, drawDriftX) * curveAt(p, p.DriftXCurve, t),
		pick(p.DriftY, key, drawDriftY) * curveAt(p, p.DriftYCurve, t),
	}
	if p.EddyStrength != 0 {
		drift = drift.Add(Eddy(pool, p, at).Scale(p.EddyStrength * curveAt(p, p.EddyCurve, t)))
	}
	return gain, drift, pick(p.Orbit, key, drawOrbit)
}

// steer applies carry's gain. z is scaled, and not turned.
func steer(v Vec3, gain Vec2) Vec3 {
	return withZ(rotate(v.XY(), gain), v.Z*gain.Length())
}
