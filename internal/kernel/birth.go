package kernel

// LifeOf is the life of the particle with a key, in seconds. scale is its run's.
func LifeOf(p *Program, key int32, scale float32) float32 {
	life := maxf(pick(p.Life, key, randomLife), 0)
	if p.Flags&FlagLifeOverTime != 0 {
		life *= scale
	}
	return life
}

// AgeAtBirth is the seconds of its life that the particle with a key skips.
func AgeAtBirth(p *Program, key int32) float32 {
	return maxf(pick(p.Age, key, randomAge), 0)
}

// spawn makes a new particle from what shapePoint gave. Its source, the emitter or a
// parent particle, has the given position, axes and velocity.
func spawn(p *Program, key int32, inShape, outward Vec2, life, speedScale float32, source Vec3, axes Vec4, sourceVelocity Vec3) (positionAge, velocityLife Vec4, pose int32) {
	offset := rotate(inShape, p.ShapeAxis).Add(p.ShapeOffset)
	if p.Flags&FlagScatter != 0 {
		offset = offset.Add(Vec2{2*random(key, randomScatterX) - 1, 2*random(key, randomScatterY) - 1}.Mul(p.Scatter))
	}
	speed := pick(p.Speed, key, randomSpeed) * speedScale
	direction := heading(pick(p.Direction, key, randomDirection))
	if p.Flags&FlagOutward != 0 {
		direction = rotate(direction, rotate(outward, p.ShapeAxis))
	}
	if p.Flags&FlagEndRadius != 0 {
		direction = rotate(outward, p.ShapeAxis)
		if offset.Dot(offset) > tiny {
			direction = unitOf(offset)
		}
		speed = (pick(p.EndRadius, key, randomEndRadius) - offset.Length()) / maxf(life, ShortestApproach)
	}
	direction = Transform(axes, direction)

	area := axes.X*axes.W - axes.Y*axes.Z
	scale := sqrt(abs(area))
	facing := axes.XY()
	if p.Flags&FlagAlignDirection != 0 {
		facing = direction
	}
	if facing.Y == 0 && facing.X > 0 {
		pose = PackPose(0, scale)
	} else {
		pose = PackPose(angleOf(facing), scale)
	}
	if area < 0 {
		pose |= PoseMirror
	}
	if p.FrameMask != 0 {
		pose = WithFrame(pose, p.FrameMask, 0)
	}
	at := source.Add(withZ(Transform(axes, offset), pick(p.Z, key, randomZ)*scale))
	velocity := withZ(direction.Scale(speed), pick(p.ZSpeed, key, randomZSpeed)*speedScale*scale).Add(sourceVelocity.Scale(p.Inherit))
	return withW(at, 0), withW(velocity, life), pose
}

// ShortestApproach is the least time, in seconds, allowed for reaching an end
// radius. It keeps the speed finite.
const ShortestApproach float32 = 0.01

// runOf finds the run that a step's nth birth is in, and its index in that run.
func runOf(s *Step, nth int32) (run, within int32) {
	within = nth
	for i := int32(1); i < s.RunCount; i++ {
		if nth >= s.Runs[i-1].End {
			run = i
			within = nth - s.Runs[i-1].End
		}
	}
	return run, within
}

// emitterAt is the emitter's position and axes with some seconds of the step left.
func emitterAt(s *Step, run *Run, remaining float32) (source Vec3, axes Vec4) {
	early := clamp(remaining/s.Dt, 0, 1)
	if run.Staged == AtPathEnd {
		early = 0
	}
	axes = s.ToAxes.Mix(s.FromAxes, early)
	if s.Turn != 0 {
		back := heading(-s.Turn * early)
		x := rotate(axes.XY(), back)
		y := rotate(axes.ZW(), back)
		axes = Vec4{x.X, x.Y, y.X, y.Y}
	}
	return withZ(s.Window.Centre.Mix(s.From, early), 0), axes
}

// trailRate is a trail's births a second. Its slots are fixed, so longer lives thin it.
func trailRate(s *Step, p *Program) float32 {
	if s.LifeScale > 1 {
		return p.TrailRate / s.LifeScale
	}
	return p.TrailRate
}

// trailBirth is when the child in one of a parent's slots is born, as the
// seconds of the step left, or -1 if it is not. The parent's nth child is born
// at its age n/rate, in slot n modulo ChildrenPerParent.
func trailBirth(p *Program, sibling int32, age, life, rate, dt float32) float32 {
	latest := int32(minf(age, life) * rate)
	if latest < sibling {
		return -1
	}
	remaining := age - float32(latest-(latest-sibling)%p.ChildrenPerParent)/rate
	// The margin covers rounding; a birth seen twice finds its slot taken.
	if remaining > dt*1.001+age*4e-7 {
		return -1
	}
	return clamp(remaining, 0, dt)
}

// parentBirth says whether a sub-emitter's particle is born in this step: the
// seconds left at its birth, or -1. It also returns the source, as spawn takes
// it, and the parent's colour. age is that of a live particle in the slot, or -1.
func parentBirth(m *Memory, s *Step, p *Program, index int32, age float32) (remaining float32, source Vec3, axes Vec4, sourceVelocity Vec3, color Vec4) {
	slot := s.Parent.Base + (SlotOf(&s.Window, index)-s.Window.Base)/p.ChildrenPerParent
	positionAge := m.positionAgeAt(slot)
	velocityLife := m.velocityLifeAt(slot)
	waypoint := m.positionAgeAt(slot + s.Parent.Capacity)
	impact := m.velocityLifeAt(slot + s.Parent.Capacity)
	code := int32(impact.W)
	parent := m.parentProgram(s.Parent.Program)
	pose := m.poseAt(slot)
	angle := PoseAngle(parent, pose)
	ended := maxf(positionAge.W-velocityLife.W, 0)

	remaining = -1
	source = positionAge.XYZ()
	sourceVelocity = velocityLife.XYZ()
	if p.Trigger == OnDeath && code&EventDied != 0 {
		remaining = minf(ended, s.Dt)
	}
	if p.Trigger == OnCollision && code&EventImpact != 0 && age < 0 {
		remaining = waypoint.W
		source = waypoint.XYZ()
		if code >= EventCollider {
			angle = impactAngle(impact)
		}
	}
	if p.Trigger == OnTrail && code&EventLived != 0 {
		remaining = trailBirth(p, index%p.ChildrenPerParent, positionAge.W, velocityLife.W, trailRate(s, p), s.Dt)
		back := clamp((remaining-ended)/maxf(waypoint.W-ended, tiny), 0, 1)
		source = source.Add(waypoint.XYZ().Sub(source).Scale(back))
		if age >= 0 && abs(age+s.Dt-remaining)*trailRate(s, p) < 0.5 {
			remaining = -1
		}
	}
	color = Vec4{1, 1, 1, 1}
	if remaining < 0 {
		return remaining, source, axes, sourceVelocity, color
	}
	key := Scramble((s.Parent.Birth + index/p.ChildrenPerParent) ^ s.Parent.Seed)
	parentAge := minf(positionAge.W-remaining, velocityLife.W)
	if p.Flags&FlagInheritColor != 0 {
		color = withW(colorAt(parent, key, parentAge/maxf(velocityLife.W, tiny), m.tintAt(slot)).XYZ(), 1)
	}
	if p.Flags&FlagInheritVelocity != 0 {
		life := velocityLife.W
		if code&EventDied != 0 && parent.Flags&FlagLifeOverTime == 0 && (parent.Attraction != 0 || (parent.Response == Die && code&EventImpact != 0)) {
			// Its life may have been cut short, and it was moving by the whole one. That
			// cannot be found again if it depended on when the parent was born.
			life = maxf(life, pick(parent.Life, key, randomLife)*orOne(s.LifeScale))
		}
		sourceVelocity = visibleVelocity(&s.Parent, parent, key, pose, source.XY(), sourceVelocity, parentAge/maxf(life, tiny))
	}
	x := heading(angle).Scale(PoseScale(pose))
	y := clockwise(x).Scale(handedness(pose))
	return remaining, source, Vec4{x.X, x.Y, y.X, y.Y}, sourceVelocity, color
}
