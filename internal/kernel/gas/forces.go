package gas

// Curl is the vorticity at a cell's centre. Its differences are two cells wide, so it
// does not see a checkerboard, which confinement would otherwise feed.
func Curl(m *Memory, s *Step, x, y int32) float32 {
	left := max(x-1, 0)
	right := min(x+1, s.Columns-1)
	above := max(y-1, 0)
	below := min(y+1, s.Rows-1)
	acrossY := m.velocityAt(right, y, 1) + m.velocityAt(right, y+1, 1) - m.velocityAt(left, y, 1) - m.velocityAt(left, y+1, 1)
	downX := m.velocityAt(x, below, 0) + m.velocityAt(x+1, below, 0) - m.velocityAt(x, above, 0) - m.velocityAt(x+1, above, 0)
	return 0.25 * (acrossY - downX)
}

func curlAt(m *Memory, s *Step, x, y int32) float32 {
	return m.scalarAt(within(x, s.Columns), within(y, s.Rows))
}

// confinement is the acceleration through a face that spins up the nearest vortex, for
// a Vorticity of 1. It puts back the small swirls that the grid smooths away.
func confinement(m *Memory, s *Step, x, y, axis int32) float32 {
	backX := x - 1 + axis
	backY := y - axis
	front := curlAt(m, s, x, y)
	back := curlAt(m, s, backX, backY)
	sideways := abs(curlAt(m, s, x+axis, y+1-axis)) + abs(curlAt(m, s, backX+axis, backY+1-axis)) -
		abs(curlAt(m, s, x-axis, y-1+axis)) - abs(curlAt(m, s, backX-axis, backY-1+axis))
	slope := vec2(abs(front)-abs(back), 0.25*sideways)
	curl := 0.5 * (front + back)
	// Where the vorticity is nearly level, rounding would choose the direction.
	return float32(1-2*axis) * curl * slope.Y / (slope.Length() + 0.05*abs(curl) + 1e-4)
}

// beside is the velocity of a neighbouring face, for viscosity. Within a solid it is
// mirrored, so that the gas has the solid's velocity at its surface.
func beside(m *Memory, s *Step, x, y, axis int32, own float32) float32 {
	speed := m.velocityAt(within(x, s.Columns+1-axis), within(y, s.Rows+axis), axis)
	if m.solidAt(x, y) && m.solidAt(x-1+axis, y-axis) {
		return 2*solidSpeed(m.wordAt(within(x, s.Columns), within(y, s.Rows)), axis) - own
	}
	return speed
}

// heatAndSmoke is their mean over the four fine cells nearest to a position.
func heatAndSmoke(m *Memory, s *Step, at Vec2) Vec2 {
	left := floorInt(at.X*float32(s.Detail) - 0.25)
	top := floorInt(at.Y*float32(s.Detail) - 0.25)
	right := floorInt(at.X*float32(s.Detail) + 0.25)
	bottom := floorInt(at.Y*float32(s.Detail) + 0.25)
	return vec2(m.heatAt(left, top)+m.heatAt(right, top)+m.heatAt(left, bottom)+m.heatAt(right, bottom),
		m.smokeAt(left, top)+m.smokeAt(right, top)+m.smokeAt(left, bottom)+m.smokeAt(right, bottom)).Scale(0.25)
}

// Accelerate applies every force but pressure to a face.
func Accelerate(m *Memory, s *Step, x, y, axis int32) float32 {
	front := m.wordAt(within(x, s.Columns), within(y, s.Rows))
	back := m.wordAt(within(x-1+axis, s.Columns), within(y-axis, s.Rows))
	if front&solidBit != 0 {
		return solidSpeed(front, axis)
	}
	if back&solidBit != 0 {
		return solidSpeed(back, axis)
	}

	at := faceCentre(x, y, axis)
	speed := m.velocityAt(x, y, axis)
	held := heatAndSmoke(m, s, at)
	push := held.X*along(s.Lift, axis) + held.Y*along(s.Weight, axis)
	if s.Vorticity > 0 {
		push += s.Vorticity * confinement(m, s, x, y, axis)
	}
	if s.Turbulence > 0 && held.X+held.Y > 0 {
		// Wrapping the corner keeps the position exact, at the cost of a jump every 65,536 cells.
		place := at.Add(vec2(float32((s.OriginX<<16)>>16), float32((s.OriginY<<16)>>16))).Scale(2 / s.TurbulenceSize)
		push += s.Turbulence * minf(held.X+held.Y, 1) * noise(s.Seed+axis*0x3c6ef372, vec3(place.X, place.Y, s.Clock))
	}
	if s.Viscosity > 0 {
		push += s.Viscosity * (beside(m, s, x-1, y, axis, speed) + beside(m, s, x+1, y, axis, speed) +
			beside(m, s, x, y-1, axis, speed) + beside(m, s, x, y+1, axis, speed) - 4*speed)
	}
	speed = mix(speed+push*s.Dt, along(s.Wind, axis), s.dragged)

	count := sourcesNear(s, s.gripping, at)
	for i := int32(0); i < count; i++ {
		source := &s.Sources[i]
		if source.Grip > 0 && at.Sub(source.From).Dot(at.Sub(source.From)) < source.reach {
			speed = mix(along(source.Velocity, axis), speed, exp(-source.Grip*weightOf(m, source, at, 1)))
		}
	}
	return clamp(speed, -MaxSpeed, MaxSpeed)
}
