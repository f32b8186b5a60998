package kernel

// advance moves a live particle through the remaining seconds of a step. It
// also returns the particle's event record.
func advance(s *Step, p *Program, w *World, key int32, place, motion Vec4, remaining float32) (newPlace, newMotion, waypoint, event Vec4) {
	pool := &s.Window
	at := place.XYZ()
	life := motion.W
	lasts := minf(remaining, life-place.W)
	// Fields are felt halfway through the step, which keeps orbits from spiralling out.
	ahead := motion.XY().Scale(lasts * 0.5)
	gain := Vec2{1, 0}
	drift := Vec2{0, 0}
	orbit := float32(0)
	if p.Flags&FlagCarried != 0 {
		gain, drift, orbit = carry(pool, p, key, at.XY(), motion.XY(), (place.W+lasts*0.5)/life, lasts*0.5)
		ahead = rotate(ahead, gain)
	}
	push := p.Gravity
	if p.Flags&FlagForces != 0 {
		push = acceleration(pool, p, w, key, at.XY().Add(ahead))
	}

	end := Vec4{0, 0, 0, 0}
	velocity := motion.XYZ()
	if p.Response == Pass {
		way, after := travel(p, at.XY().Sub(pool.Centre), velocity, push, gain, drift, orbit, lasts)
		end = withW(at.Add(way), lasts)
		velocity = after
		waypoint = withW(at, remaining)
	} else {
		// Surfaces must turn the velocity as it is steered, not as it is stored.
		steering := Vec2{1, 0}
		if gain.Length() > tiny {
			steering = unitOf(gain)
		}
		end, velocity, waypoint, event = collide(s, p, w, at, steer(velocity, steering), steer(push, steering), gain.Length(), drift, orbit, remaining, lasts)
		velocity = steer(velocity, Vec2{steering.X, -steering.Y})
		if p.Response == Die && event.W != 0 {
			life = place.W + end.W
		}
	}
	if p.Attraction != 0 {
		taken := absorption(pool, p, w, waypoint.XY(), end.XY().Sub(waypoint.XY()))
		if taken <= 1 {
			end = waypoint.Mix(end, taken)
			life = minf(life, place.W+mix(remaining-waypoint.W, lasts, taken))
		}
	}

	age := place.W + remaining
	event.W += float32(EventLived)
	if age >= life {
		event.W += float32(EventDied)
	}
	return withW(end.XYZ(), age), withW(velocity, life), waypoint, event
}

// StepParticle gives birth to, or advances, the particle at a window index.
// The traits are new only if born is true.
func StepParticle(m *Memory, s *Step, p *Program, w *World, index int32) (place, motion, waypoint, event Vec4, tint, pose int32, born bool) {
	key := Key(&s.Window, index)
	shift := Vec4{s.Shift.X, s.Shift.Y, 0, 0}
	remaining := s.Dt
	born = index >= s.Newborn
	if !born {
		slot := SlotOf(&s.Window, index)
		place = m.positionAgeAt(slot).Add(shift)
		motion = m.velocityLifeAt(slot)
	}

	if born || p.Trigger != FromEmitter {
		launched := false
		source := Vec3{0, 0, 0}
		axes := Vec4{1, 0, 0, 1}
		carried := withZ(s.Velocity, 0)
		color := Vec4{1, 1, 1, 1}
		if p.Trigger == FromEmitter {
			number, within := runOf(s, index-s.Newborn)
			run := &s.Runs[number]
			if run.Staged >= 0 {
				staged := m.stagedAt(run.Staged + within)
				place = staged.PositionAge.Add(shift)
				motion = staged.VelocityLife
				tint = staged.Tint
				pose = staged.Pose
			} else {
				launched = true
				remaining = maxf(run.Age-run.Spacing*float32(within), 0)
				source, axes = emitterAt(s, run, remaining)
			}
		} else {
			age := float32(-1)
			if place.W < motion.W {
				age = place.W
			}
			left := float32(0)
			left, source, axes, carried, color = parentBirth(m, s, p, index, age)
			if left >= 0 {
				launched = true
				remaining = left
			}
		}
		if launched {
			born = true
			place, motion, tint, pose = launch(p, key, source, axes, carried)
			if p.Flags&FlagInheritColor != 0 {
				tint = PackColor(UnpackColor(tint).Mul(color))
			}
			if p.Flags&FlagRibbon != 0 {
				pose = pose&(-1-PoseLabel) | s.Strand&PoseLabel
			}
			if p.Flags&FlagSwarm != 0 {
				pose = int32(random(key, drawSpecies) * float32(p.Species))
			}
		}
	}

	if place.W < motion.W && p.Flags&FlagSwarm == 0 {
		place, motion, waypoint, event = advance(s, p, w, key, place, motion, remaining)
	}
	return place, motion, waypoint, event, tint, pose, born
}
