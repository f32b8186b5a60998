package kernel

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

// noiseCell is the lattice cell at an offset from a lattice point: the values at
// its top left, top right, bottom left and bottom right, and the position in it.
func noiseCell(cellX, cellY, cellT int32, offset Vec3) (corners Vec4, part Vec2) {
	whole := Vec3{floor(offset.X), floor(offset.Y), floor(offset.Z)}
	x := cellX + int32(whole.X)
	y := cellY + int32(whole.Y)
	t := cellT + int32(whole.Z)
	progress := smooth(offset.Z - whole.Z)
	corners = Vec4{latticeValue(x, y, t, progress), latticeValue(x+1, y, t, progress), latticeValue(x, y+1, t, progress), latticeValue(x+1, y+1, t, progress)}
	return corners, offset.Sub(whole).XY()
}

// noise is a smooth value from -1 to 1.
func noise(cellX, cellY, cellT int32, offset Vec3) float32 {
	corners, part := noiseCell(cellX, cellY, cellT, offset)
	row := corners.XY().Mix(corners.ZW(), smooth(part.Y))
	return mix(row.X, row.Y, smooth(part.X))
}

// noiseSlope is noise's slopes in x and y, and its second derivatives: in x
// twice, in x and y, and in y twice.
func noiseSlope(cellX, cellY, cellT int32, offset Vec3) (slope Vec2, bend Vec3) {
	corners, part := noiseCell(cellX, cellY, cellT, offset)
	twist := corners.W - corners.Z - corners.Y + corners.X
	rise := Vec2{corners.Y - corners.X + twist*smooth(part.Y), corners.Z - corners.X + twist*smooth(part.X)}
	steepness := Vec2{6 * part.X * (1 - part.X), 6 * part.Y * (1 - part.Y)}
	return rise.Mul(steepness), Vec3{rise.X * (6 - 12*part.X), twist * steepness.X * steepness.Y, rise.Y * (6 - 12*part.Y)}
}

// slopeChange is how much a slope changes over a displacement, given the second derivatives.
func slopeChange(bend Vec3, displacement Vec2) Vec2 {
	return Vec2{bend.X*displacement.X + bend.Y*displacement.Y, bend.Y*displacement.X + bend.Z*displacement.Y}
}

// The turbulence's slope at full speed. Steeper ones are cut, so that bounds can
// stay tight. They must be rare, because a cut field gathers particles.
const fullSlope float32 = 2.2

// turbulenceAt is the turbulence, no longer than 1, where a particle will be when
// the field has carried it on from a position; at full speed that would be distance
// pixels. Looking ahead keeps the eddies from flinging particles outward.
//
// The field is the curl of two octaves of noise. The second lattice is the first
// times the complex number 2+i, which hides the grid and still maps whole cells
// to whole cells.
func turbulenceAt(pool *Window, p *Program, at Vec2, distance float32) Vec2 {
	offset := at.Scale(p.EddiesPerPixel).Add(pool.EddyPhase.XY())
	coarse, coarseBend := noiseSlope(pool.EddyX, pool.EddyY, pool.EddyT, withZ(offset, pool.EddyPhase.Z))
	turned := rotate(offset, Vec2{2, 1}).Add(Vec2{0.37, 0.61})
	fine, fineBend := noiseSlope(2*pool.EddyX-pool.EddyY+7919, pool.EddyX+2*pool.EddyY, 2*pool.EddyT, withZ(turned, 2*pool.EddyPhase.Z+0.5))
	fineWeight := Vec2{0.6, -0.3}
	slope := coarse.Add(rotate(fine, fineWeight))
	// Second derivatives say little of what is more than a small part of a cell away.
	displacement := clockwise(slope).Scale(clamp(distance*p.EddiesPerPixel, -0.1, 0.1) / maxf(slope.Length(), fullSlope))
	slope = slope.Add(slopeChange(coarseBend, displacement)).Add(rotate(slopeChange(fineBend, rotate(displacement, Vec2{2, 1})), fineWeight))
	return clockwise(slope).Scale(1 / maxf(slope.Length(), fullSlope))
}

// kinematics is the motion that a layer prescribes, which forces do not act on.
// gain is a complex number that scales and steers the stored velocity; drift is in
// px/s, and orbit in rad/s.
// The turbulence is that which the particle will feel some seconds ahead.
func kinematics(pool *Window, p *Program, key, pose int32, at, velocity Vec2, t, ahead float32) (gain, drift Vec2, orbit float32) {
	gain = Vec2{curveAt(p, p.SpeedCurve, t), 0}
	if p.DirectionEase != NoCurve {
		steering := pick(p.DirectionTo, key, randomDirectionTo) - pick(p.Direction, key, randomDirection)
		gain = heading(handedness(pose) * steering * curveAt(p, p.DirectionEase, t)).Scale(gain.X)
	}
	drift = Vec2{
		pick(p.DriftX, key, randomDriftX) * curveAt(p, p.DriftXCurve, t),
		pick(p.DriftY, key, randomDriftY) * curveAt(p, p.DriftYCurve, t),
	}
	if p.EddyStrength != 0 {
		strength := p.EddyStrength * curveAt(p, p.EddyCurve, t)
		// The field is that of the layer at its own scale.
		unscaled := 1 / orOne(pool.Scale)
		drift = drift.Add(turbulenceAt(pool, p, at.Scale(unscaled).Add(rotate(velocity.Scale(unscaled), gain).Add(drift).Scale(ahead)), strength*ahead).Scale(strength))
	}
	return gain, drift.Scale(orOne(pool.Scale)), handedness(pose) * pick(p.Orbit, key, randomOrbit)
}

// steer applies the gain from kinematics. z is scaled, and not turned.
func steer(v Vec3, gain Vec2) Vec3 {
	return withZ(rotate(v.XY(), gain), v.Z*gain.Length())
}

// visibleVelocity is how a particle is seen to move, in px/s: its stored velocity
// with its layer's kinematics. t is its fraction of life.
func visibleVelocity(pool *Window, p *Program, key, pose int32, at Vec2, velocity Vec3, t float32) Vec3 {
	if p.Flags&FlagKinematics == 0 || ((p.Response == Bounce || p.Response == Stick) && isHeld(velocity)) {
		return velocity
	}
	gain, drift, orbit := kinematics(pool, p, key, pose, at, velocity.XY(), t, 0)
	swing := clockwise(at.Sub(pool.Centre)).Scale(orbit)
	return steer(velocity, gain).Add(withZ(drift.Add(swing), 0))
}
