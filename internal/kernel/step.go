package kernel

// heldVelocity is what to store for a particle at rest on a surface. It points the
// way that the particle was last seen to move. before is from the step's start.
func heldVelocity(before Vec3, gain, drift Vec2, impact Vec4) Vec3 {
	if isHeld(before) {
		return before
	}
	visible := rotate(before.XY(), gain).Add(drift)
	if impact.W != 0 {
		visible = impact.XY()
	}
	return withZ(visible.Scale(heldSpeed/maxf(taxicab(visible), noSpeed)), 0)
}

// freeVelocity is keepDirection for a particle that must not be taken for a held
// one, since kinematics may move it though it has no velocity of its own.
func freeVelocity(before, after Vec3) Vec3 {
	kept := keepDirection(before, after)
	if isHeld(kept) {
		return Vec3{0, 0, LeastSpeed}
	}
	return kept
}

// advance moves a live particle through the remaining seconds of a step. It
// also returns the particle's event record.
func advance(s *Step, p *Program, w *World, key, pose int32, positionAge, velocityLife Vec4, remaining float32) (newPositionAge, newVelocityLife, waypoint, event Vec4) {
	pool := &s.Window
	at := positionAge.XYZ()
	life := velocityLife.W
	if p.Response != PassThrough && w.TileTags&p.Mask != 0 {
		moved, buried := escapeTiles(pool, w, at.XY(), positionAge.W == 0)
		at = withZ(moved, at.Z)
		if buried {
			life = minf(life, positionAge.W+0.5*tiny)
		}
	}
	lived := minf(remaining, life-positionAge.W)
	// Fields are felt halfway through the step, which keeps orbits from spiralling out.
	ahead := velocityLife.XY().Scale(lived * 0.5)
	gain := Vec2{1, 0}
	drift := Vec2{0, 0}
	orbit := float32(0)
	if p.Flags&FlagKinematics != 0 {
		gain, drift, orbit = kinematics(pool, p, key, pose, at.XY(), velocityLife.XY(), (positionAge.W+lived*0.5)/life, lived*0.5)
		ahead = rotate(ahead, gain)
	}
	accel := p.Gravity.Scale(orOne(pool.Scale))
	if p.Flags&FlagForces != 0 {
		accel = acceleration(s, p, w, key, pose, at.XY().Add(ahead))
	}

	end := Vec4{0, 0, 0, 0}
	velocity := velocityLife.XYZ()
	if p.Response == PassThrough {
		displacement, after := fly(p, pool.Scale, at.XY().Sub(pool.Centre), velocity, accel, gain, drift, orbit, lived)
		end = withW(at.Add(displacement), lived)
		velocity = after
		waypoint = withW(at, remaining)
		if p.Flags&FlagAlignVelocity != 0 {
			velocity = keepDirection(velocityLife.XYZ(), velocity)
		}
	} else {
		// Surfaces must turn the velocity as it is steered, not as it is stored.
		steering := Vec2{1, 0}
		if gain.Length() > tiny {
			steering = unitOf(gain)
		}
		touched := false
		end, velocity, waypoint, event, touched = collide(s, p, w, at, steer(velocity, steering), steer(accel, steering), gain.Length(), drift, orbit, radiusOf(p, pose), remaining, lived)
		velocity = steer(velocity, Vec2{steering.X, -steering.Y})
		if p.Flags&(FlagAlignVelocity|FlagKinematics) != 0 {
			// Rounding leaves a little of the acceleration that a surface has cancelled.
			stopped := taxicab(velocity.XY())+abs(velocity.Z) <= maxHeldSpeed+1e-4*accel.Length()*lived
			if touched && stopped && p.Response != Die {
				velocity = heldVelocity(velocityLife.XYZ(), gain, drift, event)
			} else {
				velocity = freeVelocity(velocityLife.XYZ(), velocity)
			}
		}
		if p.Response == Die && event.W != 0 {
			life = positionAge.W + end.W
		}
	}
	ending := EventDied
	if p.Attraction != 0 {
		taken := absorption(s, p, w, waypoint.XY(), end.XY().Sub(waypoint.XY()))
		if taken <= 1 {
			ending += EventAbsorbed
			end = waypoint.Mix(end, taken)
			life = minf(life, positionAge.W+mix(remaining-waypoint.W, lived, taken))
		}
	}

	age := maxf(positionAge.W+remaining, life*s.Expired)
	event.W += float32(EventLived)
	if age >= life {
		event.W += float32(ending)
	}
	return withW(end.XYZ(), age), withW(velocity, life), waypoint, event
}

// StepParticle gives birth to, or advances, the particle at a window index.
// The traits are new only if born is true. A step of no time only gives birth.
func StepParticle(m *Memory, s *Step, p *Program, w *World, index int32) (positionAge, velocityLife, waypoint, event Vec4, tint, pose int32, born bool) {
	key := Key(&s.Window, index)
	shift := Vec4{s.Shift.X, s.Shift.Y, 0, 0}
	remaining := s.Dt
	born = index >= s.Newborn
	if !born {
		slot := SlotOf(&s.Window, index)
		positionAge = m.positionAgeAt(slot).Add(shift)
		velocityLife = m.velocityLifeAt(slot)
		if (p.Flags&(FlagForces|FlagKinematics) != 0 && p.Flags&FlagHanded != 0) || (p.Response != PassThrough && (p.Radius > 0 || p.Flags&FlagWeather != 0)) {
			pose = m.poseAt(slot)
		}
	}

	if born || p.Trigger != FromEmitter {
		spawns := false
		lifeScale := float32(1)
		source := Vec3{0, 0, 0}
		axes := Vec4{1, 0, 0, 1}
		sourceVelocity := withZ(s.Velocity, 0)
		color := Vec4{1, 1, 1, 1}
		// It is the nth of a burst of count, or count is 0.
		nth := int32(0)
		count := int32(0)
		if p.Trigger == FromEmitter {
			number, within := runOf(s, index-s.Newborn)
			run := &s.Runs[number]
			if run.Staged >= 0 {
				staged := m.stagedAt(run.Staged + within)
				positionAge = staged.PositionAge.Add(shift)
				velocityLife = staged.VelocityLife
				tint = staged.Tint
				pose = staged.Pose
				if run.Age > 0 {
					remaining = run.Age
				}
				remaining -= minf(positionAge.W, 0)
				positionAge.W = maxf(positionAge.W, 0)
			} else {
				spawns = true
				if run.Spacing == 0 {
					nth = within
					count = run.End - (index - s.Newborn - within)
				}
				remaining = maxf(run.Age-run.Spacing*float32(within), 0)
				source, axes = emitterAt(s, run, remaining)
				lifeScale = run.LifeScale
				remaining += AgeAtBirth(p, key) * orOne(s.LifeScale)
			}
		} else {
			age := float32(-1)
			if positionAge.W < velocityLife.W {
				age = positionAge.W
			}
			if p.Flags&FlagEven != 0 && p.Trigger != OnTrail {
				nth = index % p.ChildrenPerParent
				count = p.ChildrenPerParent
			}
			left := float32(0)
			left, source, axes, sourceVelocity, color = parentBirth(m, s, p, index, age)
			if left >= 0 {
				spawns = true
				remaining = left
			}
		}
		if spawns {
			born = true
			inShape, outward, pixel := shapePoint(m, s, p, key, s.Window.Birth+index, nth, count)
			tint = pixel
			positionAge, velocityLife, pose = spawn(p, key, inShape, outward, LifeOf(p, key, lifeScale)*orOne(s.LifeScale), orOne(s.SpeedScale), source, axes, sourceVelocity)
			if p.Flags&FlagWeather != 0 && followsView(p, w) {
				// It is hidden until keepInView has placed it.
				velocityLife = withW(velocityLife.XYZ().Add(windAtBirth(p, w)), -velocityLife.W)
			}
			if p.Flags&FlagInheritColor != 0 {
				tint = PackColor(UnpackColor(tint).Mul(color))
			}
			if p.Flags&FlagRibbon != 0 {
				pose = pose&(-1-PoseLabel) | strandOf(s, p, s.Window.Birth+index, nth, count)
				if pose < 0 && axes.X < 0 {
					pose |= poseHalfTurn
				}
			}
			if p.Flags&FlagSwarm != 0 {
				pose = int32(random(key, randomSpecies) * float32(p.Species))
			}
		}
	}

	life := velocityLife.W
	if positionAge.W < velocityLife.W && p.Flags&FlagSwarm == 0 && s.Dt > 0 {
		if index < s.Overdue {
			positionAge.W = maxf(positionAge.W, velocityLife.W-0.5*remaining)
		}
		positionAge, velocityLife, waypoint, event = advance(s, p, w, key, pose, positionAge, velocityLife, remaining)
	}
	if p.Flags&FlagWeather != 0 && followsView(p, w) {
		keptPosition, keptVelocity, moved := keepInView(s, p, w, key, pose, positionAge, velocityLife, life, remaining, int32(event.W)&(EventImpact|EventDied) != 0)
		positionAge = keptPosition
		velocityLife = keptVelocity
		waypoint = waypoint.Add(Vec4{moved.X, moved.Y, 0, 0})
	} else {
		// Hidden weather that no longer follows a view stops ageing, so it must not come back.
		velocityLife.W = maxf(velocityLife.W, 0)
	}
	return positionAge, velocityLife, waypoint, event, tint, pose, born
}
