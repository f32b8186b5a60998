package kernel

// NearestView is the least distance from the camera that is drawn, as a fraction
// of the camera's z. It bounds how much perspective enlarges.
const NearestView float32 = 0.1

func tilt(v *View, at Vec3) Vec3 {
	if v.Tilted == 0 {
		return at
	}
	return Vec3{v.TiltX.Dot(at), v.TiltY.Dot(at), v.TiltZ.Dot(at)}
}

// lookBack cuts the seconds that a drawing goes back along a particle's velocity,
// first to lag and then for its streak, where that line meets a surface. Just
// after a bounce it leads into the one that the particle came off.
func lookBack(m *Memory, pool *Window, p *Program, pose int32, at, velocity Vec3, lag, streak float32) (newLag, newStreak float32) {
	w := m.worldRecord()
	if velocity.Z > 0 && at.Z >= w.Ground && at.Z-velocity.Z*lag < w.Ground {
		lag = (at.Z - w.Ground) / velocity.Z
	}
	seconds := lag + streak
	if seconds > 0 {
		back := velocity.XY().Scale(-seconds)
		radius := radiusOf(p, pose)
		fraction, _, _ := sweep(w, gridCorner(pool, w), at.XY(), back, Vec2{1, 1}, radius, p.Mask)
		// Against tiles, the corner of its square that leads the way back stands for it.
		leading := Vec2{clamp(back.X*1e6, -radius, radius), clamp(back.Y*1e6, -radius, radius)}
		fraction = minf(fraction, tileAhead(pool, w, at.XY().Add(leading), back, p.Mask))
		if fraction < 1 {
			return minf(lag, seconds*fraction), maxf(seconds*fraction-lag, 0)
		}
	}
	return lag, streak
}

// lookBackInWalls is lookBack's lag for a swarm, whose walls are its surfaces.
func lookBackInWalls(p *Program, at, velocity Vec3, lag float32) float32 {
	lag = lookBackOnAxis(at.X, velocity.X, p.Extent.X, lag)
	lag = lookBackOnAxis(at.Y, velocity.Y, p.Extent.Y, lag)
	return lookBackOnAxis(at.Z, velocity.Z, p.Extent.Z, lag)
}

func lookBackOnAxis(position, speed, extent, lag float32) float32 {
	beyond := abs(position-speed*lag) - 0.5*extent
	if beyond <= 0 {
		return lag
	}
	return maxf(lag-beyond/maxf(abs(speed), tiny), 0)
}

// lifted is how far in the plane some height, or some speed in z, is drawn: up the
// target, however the view turns or flips the pool.
func lifted(v *View, p *Program, z float32) Vec2 {
	if p.Lift == 0 {
		return Vec2{0, 0}
	}
	up := unitOf(Vec2{v.Axes.Z, -v.Axes.X})
	if v.Axes.X*v.Axes.W < v.Axes.Y*v.Axes.Z {
		up = up.Scale(-1)
	}
	return up.Scale(z * p.Lift)
}

// Locate places the particle at a window index. spot is its centre on the
// target, its z, and its fraction of life, which is below 0 if it is not drawn.
// In a layer that is sorted by y, the z is that y instead.
// form is its width, height and angle before the view's axes, and its age.
func Locate(m *Memory, v *View, p *Program, index int32) (spot, form Vec4) {
	pool := &v.Window
	slot := SlotOf(pool, index)
	positionAge := m.positionAgeAt(slot)
	velocityLife := m.velocityLifeAt(slot)
	lag := v.Lag
	if p.Flags&FlagImmediate != 0 {
		lag = minf(lag, positionAge.W)
	}
	age := positionAge.W - lag
	if p.Flags&FlagSwarm != 0 {
		age = 0
	}
	if positionAge.W >= velocityLife.W || age < 0 {
		return Vec4{0, 0, 0, -1}, form
	}
	key := Key(pool, index)
	pose := m.poseAt(slot)
	t := age / velocityLife.W

	width := pick(p.Size, key, randomSize)
	if p.SizeEase != NoCurve {
		last := pick(p.SizeTo, key, randomSizeTo)
		if p.Flags&FlagClampSize != 0 {
			width = maxf(width, 0)
			last = maxf(last, 0)
		}
		width = mix(width, last, curveAt(p, p.SizeEase, t))
	}
	width = maxf(width*curveAt(p, p.SizeCurve, t), 0) * PoseScale(pose) * orOne(v.Size)
	height := maxf(width*p.Aspect*curveAt(p, p.AspectCurve, t), 0)
	angle := pick(p.Rotation, key, randomRotation)
	if p.RotationEase != NoCurve {
		angle = mix(angle, pick(p.RotationTo, key, randomRotationTo), curveAt(p, p.RotationEase, t))
	}
	angle += pick(p.Spin, key, randomSpin) * age
	if pose < 0 {
		angle = -angle
		height = -height
	}

	at := tilt(v, positionAge.XYZ())
	trailing := Vec2{0, 0} // from the particle to the middle of its streak
	facing := PoseAngle(p, pose)
	if v.Lag != 0 || p.Flags&FlagAlignVelocity != 0 {
		velocity := visibleVelocity(pool, p, key, pose, positionAge.XY(), velocityLife.XYZ(), positionAge.W/velocityLife.W)
		streak := minf(p.Stretch, age)
		if p.Response == Bounce {
			lag, streak = lookBack(m, pool, p, pose, positionAge.XYZ(), velocity, lag, streak)
		}
		if p.Walls == WallsBounce {
			lag = lookBackInWalls(p, positionAge.XYZ(), velocity, lag)
		}
		moving := tilt(v, velocity)
		at = at.Sub(moving.Scale(lag))
		moving = moving.Add(withZ(lifted(v, p, moving.Z), 0))
		if p.Flags&FlagAlignVelocity != 0 && taxicab(moving.XY()) > noSpeed {
			facing = angleOf(moving.XY().Scale(1 / taxicab(moving.XY())))
		}
		if p.Stretch > 0 {
			trailing = moving.XY().Scale(-streak * 0.5)
			width += moving.XY().Length() * streak
			angle = 0
		}
	}

	fromOrigin := Transform(v.Axes, at.XY().Add(trailing).Add(lifted(v, p, at.Z)))
	centre := fromOrigin.Add(v.Offset)
	if v.Perspective != 0 {
		distance := 1 - at.Z*v.Perspective
		if distance < NearestView {
			return Vec4{0, 0, 0, -1}, form
		}
		centre = v.Focus.Mix(centre, 1/distance)
		width /= distance
		height /= distance
		fromOrigin = centre.Sub(v.Offset)
	}
	if v.Pixel != 0 && p.Flags&FlagRibbon == 0 {
		centre = onHalfPixel(v, fromOrigin).Add(v.Offset)
	}
	if p.SortByY != 0 {
		at.Z = Transform(v.Axes, at.XY()).Y
	}
	return Vec4{centre.X, centre.Y, at.Z, t}, Vec4{width, height, facing + angle, age}
}

// Outline turns a form into the sprite's sides on the target, their lengths,
// and its fraction of light. A side under a pixel is widened to one, and the
// light is cut to match, so that small particles do not shimmer.
func Outline(v *View, form Vec4) (across, down, size Vec2, light float32) {
	facing := Vec2{1, 0}
	if form.Z != 0 {
		facing = heading(form.Z)
	}
	across = Transform(v.Axes, facing).Scale(form.X)
	down = Transform(v.Axes, clockwise(facing)).Scale(form.Y)
	size = Vec2{across.Length(), down.Length()}
	if size.X >= 1 && size.Y >= 1 {
		return across, down, size, 1
	}
	light = minf(size.X, 1) * minf(size.Y, 1)
	if maxf(size.X, size.Y) <= 1 || light < 1e-12 {
		return Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}, light
	}
	widened := Vec2{maxf(size.X, 1), maxf(size.Y, 1)}
	return across.Scale(widened.X / size.X), down.Scale(widened.Y / size.Y), widened, light
}

// Corner is where a corner of a sprite falls, from 0 at the top left to 3 at
// the bottom right, and its position in the sprite. The quad reaches half a pixel
// past the sprite, where Paint fades to nothing.
func Corner(centre, across, down, size Vec2, corner int32) (at, uv Vec2) {
	u := (float32(corner&1) - 0.5) * (1 + 1/size.X)
	v := (float32(corner>>1) - 0.5) * (1 + 1/size.Y)
	return centre.Add(across.Scale(u)).Add(down.Scale(v)), Vec2{u + 0.5, v + 0.5}
}

// Shade is a particle's premultiplied colour. Additive light has no alpha.
func Shade(v *View, p *Program, key int32, t float32, tint, pose int32) Vec4 {
	color := colorAt(p, key, t, tint).Mul(v.Tint)
	if p.Flags&FlagSwarm != 0 {
		color = color.Mul(colorWord(p, p.Palette+4*SpeciesOf(p, pose)))
	}
	alpha := clamp(color.W, 0, 1)
	covering := 1 - clamp(p.Additive*curveAt(p, p.AdditiveCurve, t), 0, 1)
	return Vec4{maxf(color.X, 0), maxf(color.Y, 0), maxf(color.Z, 0), covering}.Scale(alpha)
}

// Frame is a particle's flipbook frame, with its progress toward the next.
func Frame(p *Program, key, pose int32, t, age float32) float32 {
	frames := p.Book.Z
	if frames == 1 {
		return 0
	}
	frame := t * frames
	if p.FPS > 0 {
		frame = age * p.FPS
	}
	if p.Flags&FlagHoldFrame != 0 {
		frame = 0
	}
	frame += float32(pose & p.FrameMask)
	if p.Flags&FlagRandomFrame != 0 {
		frame += floor(random(key, randomFrame) * frames)
	}
	if p.Flags&FlagLoopFrames != 0 {
		frame -= frames * floor(frame/frames)
	}
	if p.Flags&FlagCrossFade == 0 {
		// The middle of the frame survives being interpolated across a quad.
		return minf(floor(frame), frames-1) + 0.5
	}
	return frame
}

// Neighbour is the window index one birth later or earlier along a ribbon, or
// -1. A trail goes round its parent's own slots.
func Neighbour(pool *Window, p *Program, index, direction int32) int32 {
	if p.Trigger == OnTrail {
		return index - index%p.ChildrenPerParent + (index+p.ChildrenPerParent+direction)%p.ChildrenPerParent
	}
	if index+direction >= pool.Count {
		return -1
	}
	return index + direction
}

// Joined says whether a ribbon goes on from one located particle to a younger.
func Joined(olderSpot, olderForm Vec4, olderPose int32, spot, form Vec4, pose int32) bool {
	return olderSpot.W >= 0 && spot.W >= 0 && (olderPose^pose)&PoseStrand == 0 && form.W <= olderForm.W
}

// RibbonEdge is where a ribbon's edge passes a particle, given the centres
// before and after it; side is 0 or 1. It also returns the position in the sprite,
// the size that Paint is to assume, and the fraction of light.
func RibbonEdge(v *View, before, after Vec2, spot, form Vec4, side int32) (at, uv, size Vec2, light float32) {
	across := clockwise(unitOf(before.Sub(after)))
	// Under uneven axes this keeps the ribbon within the narrower one's bounds.
	area := v.Axes.X*v.Axes.W - v.Axes.Y*v.Axes.Z
	width := form.X * abs(area) / maxf(Vec2{v.Axes.XY().Length(), v.Axes.ZW().Length()}.Length()*0.70710678, tiny)
	size = Vec2{ribbonLength, maxf(width, 1)}
	at = spot.XY()
	outward := (float32(side) - 0.5) * (size.Y + 1)
	unit := float32(1) // the pixels of the target that 1 in size stands for
	if v.Pixel != 0 && width > 0 {
		// The nudge puts a line along the edge between two pixels on the later one, as a sprite is.
		at = at.Add(Vec2{0.015, 0.015})
		size.Y = pixelRibbon(v, across, width)
		if size.Y < 1.5*v.Pixel {
			unit = size.Y // as in Harden
			size.Y = 1
		}
		outward = (float32(side) - 0.5) * (size.Y + 1)
		width = 1
	}
	at = at.Add(across.Scale(outward * unit))
	// Mirroring, by the particle's pose or by the view, swaps the sprite's edges.
	if form.Y*area < 0 {
		outward = -outward
	}
	return at, Vec2{spot.W, 0.5 + outward/size.Y}, size, minf(width, 1)
}

// ribbonLength stands for a ribbon's length in pixels, which no one particle knows.
const ribbonLength float32 = 4096
