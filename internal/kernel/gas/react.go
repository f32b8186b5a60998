package gas

// While amounts are being advected, a solid cell holds inSolid for each. A sample
// then knows to leave it out with no further read.
const inSolid float32 = -1

// sightSteps is the most cells that are looked at between a source and the gas that it
// acts on. Past that distance a thin wall can be missed.
const sightSteps int32 = 64

// inSight says that no wall parts an open position from a source's centre. A source
// that is itself in a solid, as on a floor, is in sight until the solid ends.
func inSight(m *Memory, at, toCentre Vec2) bool {
	steps := min(int32(maxf(abs(toCentre.X), abs(toCentre.Y)))+1, sightSteps)
	metSolid := false
	for i := int32(0); i < steps; i++ {
		spot := at.Add(toCentre.Scale(float32(i+1) / float32(steps)))
		solid := m.solidAt(floorInt(spot.X), floorInt(spot.Y))
		if metSolid && !solid {
			return false
		}
		metSolid = solid
	}
	return true
}

// weightOf is a source's weight at an open position. Its radius counts as at least
// leastRadius, so that it cannot fall between cells.
func weightOf(m *Memory, source *Source, at Vec2, leastRadius float32) float32 {
	radius := maxf(source.Radius, leastRadius)
	toStart := source.From.Sub(at)
	segment := source.To.Sub(source.From)
	toCentre := toStart.Add(segment.Scale(clamp(-toStart.Dot(segment)/maxf(segment.Dot(segment), 1e-6), 0, 1)))
	inside := 1 - toCentre.Dot(toCentre)/(radius*radius)
	if inside <= 0 {
		return 0
	}
	if !inSight(m, at, toCentre) {
		return 0
	}
	return inside * inside
}

// sourcesNear is how many sources to look at from a position: all within a box, or none.
func sourcesNear(s *Step, box Vec4, at Vec2) int32 {
	if at.X < box.X || at.Y < box.Y || at.X > box.Z || at.Y > box.W {
		return 0
	}
	return s.SourceCount
}

// burning is the fuel that burns in a step.
func burning(s *Step, fuel, heat float32) float32 {
	if heat < s.Ignition {
		return 0
	}
	return fuel * s.burnt
}

func settled(amount float32) float32 {
	if amount < Trace {
		return 0
	}
	return minf(amount, MaxAmount)
}

// React burns, fades and adds to the fuel, heat and smoke of a fine cell.
func React(m *Memory, s *Step, x, y int32) Vec3 {
	fine := 1 / float32(s.Detail)
	at := vec2(float32(x)+0.5, float32(y)+0.5).Scale(fine)
	if m.solidAt(int32(at.X), int32(at.Y)) {
		return vec3(inSolid, inSolid, inSolid)
	}
	// The outermost cells stand for the clear air beyond, which is what flows in.
	lastX := s.Columns*s.Detail - 1
	lastY := s.Rows*s.Detail - 1
	amounts := vec3(0, 0, 0)
	if x == 0 || y == 0 || x == lastX || y == lastY {
		return amounts
	}
	fromX := x + s.ShiftX*s.Detail
	fromY := y + s.ShiftY*s.Detail
	if fromX >= 0 && fromY >= 0 && fromX <= lastX && fromY <= lastY {
		amounts = m.amountsAt(fromX, fromY)
	}

	burnt := burning(s, amounts.X, amounts.Y)
	// Advection keeps an amount the same as its gas expands. Fuel must thin out, or
	// burning would make more of it.
	fuel := (amounts.X - burnt) / (1 + s.Expansion*burnt)
	amounts = vec3(fuel*s.kept.X, (amounts.Y+burnt*s.BurnHeat)*s.kept.Y, (amounts.Z+burnt*s.BurnSmoke)*s.kept.Z)

	count := sourcesNear(s, s.adding, at)
	for i := int32(0); i < count; i++ {
		source := &s.Sources[i]
		if at.Sub(source.From).Dot(at.Sub(source.From)) < source.reach {
			amounts = amounts.Add(source.Amount.Scale(weightOf(m, source, at, fine)))
		}
	}
	return vec3(settled(amounts.X), settled(amounts.Y), settled(amounts.Z))
}
