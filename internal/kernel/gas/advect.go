package gas

// Advection is MacCormack's: predict by looking back along the flow, see what error
// a look forward from that would leave, and take away half of it. The result is
// limited to the values that it was predicted from, so it makes no new extremes.

// travel is where a displacement leads from an open position, stopping short of any
// solid. It looks once in each cell, so it cannot cross a wall.
func travel(m *Memory, start, displacement Vec2) Vec2 {
	steps := int32(maxf(abs(displacement.X), abs(displacement.Y))) + 1
	stride := displacement.Scale(1 / float32(steps))
	at := start
	for i := int32(0); i < steps; i++ {
		next := at.Add(stride)
		if m.solidAt(floorInt(next.X), floorInt(next.Y)) {
			break
		}
		at = next
	}
	return at
}

func fineCentre(s *Step, x, y int32) Vec2 {
	return vec2(float32(x)+0.5, float32(y)+0.5).Scale(1 / float32(s.Detail))
}

// fineCorner is faceCorner for fine cells.
func fineCorner(s *Step, at Vec2) (x, y int32, across, down float32) {
	lastX := s.Columns*s.Detail - 1
	lastY := s.Rows*s.Detail - 1
	across = clamp(at.X*float32(s.Detail)-0.5, 0, float32(lastX))
	down = clamp(at.Y*float32(s.Detail)-0.5, 0, float32(lastY))
	x = min(int32(across), lastX-1)
	y = min(int32(down), lastY-1)
	return x, y, across - float32(x), down - float32(y)
}

func unlessSolid(amounts Vec3, weight float32) float32 {
	if amounts.X < 0 {
		return 0
	}
	return weight
}

// blend interpolates between those of four cells that are open, so that a wall neither
// soaks gas up nor passes it on.
func blend(topLeft, topRight, bottomLeft, bottomRight Vec3, across, down float32) Vec3 {
	a := unlessSolid(topLeft, (1-across)*(1-down))
	b := unlessSolid(topRight, across*(1-down))
	c := unlessSolid(bottomLeft, (1-across)*down)
	d := unlessSolid(bottomRight, across*down)
	return topLeft.Scale(a).Add(topRight.Scale(b)).Add(bottomLeft.Scale(c)).Add(bottomRight.Scale(d)).Scale(1 / maxf(a+b+c+d, 1e-6))
}

// PredictAmounts is the first half of advecting a fine cell.
func PredictAmounts(m *Memory, s *Step, x, y int32) Vec3 {
	own := m.carriedAt(x, y)
	if own.X < 0 {
		return own
	}
	at := fineCentre(s, x, y)
	left, top, across, down := fineCorner(s, travel(m, at, flowAt(m, s.Columns, s.Rows, at).Scale(-s.Dt)))
	return blend(m.carriedAt(left, top), m.carriedAt(left+1, top), m.carriedAt(left, top+1), m.carriedAt(left+1, top+1), across, down)
}

// limited keeps a value within the range of four others.
func limited(value, a, b, c, d float32) float32 {
	return clamp(value, minf(minf(a, b), minf(c, d)), maxf(maxf(a, b), maxf(c, d)))
}

func openOr(amounts, otherwise Vec3) Vec3 {
	if amounts.X < 0 {
		return otherwise
	}
	return amounts
}

// CorrectAmounts is the second half.
func CorrectAmounts(m *Memory, s *Step, x, y int32) Vec3 {
	predicted := m.predictedAt(x, y)
	if predicted.X+predicted.Y+predicted.Z <= 0 {
		return vec3(0, 0, 0)
	}
	at := fineCentre(s, x, y)
	displacement := flowAt(m, s.Columns, s.Rows, at).Scale(s.Dt)
	aheadX, aheadY, across, down := fineCorner(s, travel(m, at, displacement))
	returned := blend(m.predictedAt(aheadX, aheadY), m.predictedAt(aheadX+1, aheadY), m.predictedAt(aheadX, aheadY+1), m.predictedAt(aheadX+1, aheadY+1), across, down)
	corrected := predicted.Add(m.carriedAt(x, y).Sub(returned).Scale(0.5))

	left, top, _, _ := fineCorner(s, travel(m, at, displacement.Scale(-1)))
	a := openOr(m.carriedAt(left, top), predicted)
	b := openOr(m.carriedAt(left+1, top), predicted)
	c := openOr(m.carriedAt(left, top+1), predicted)
	d := openOr(m.carriedAt(left+1, top+1), predicted)
	return vec3(limited(corrected.X, a.X, b.X, c.X, d.X), limited(corrected.Y, a.Y, b.Y, c.Y, d.Y), limited(corrected.Z, a.Z, b.Z, c.Z, d.Z))
}

// outside is how many cells a position is beyond the grid, and 0 or less within it.
func outside(columns, rows int32, at Vec2) float32 {
	return maxf(maxf(-at.X, at.X-float32(columns)), maxf(-at.Y, at.Y-float32(rows)))
}

// PredictVelocity is the first half of advecting a face.
func PredictVelocity(m *Memory, s *Step, x, y, axis int32) float32 {
	at := faceCentre(x, y, axis)
	origin := travel(m, at, flowAt(m, s.Columns, s.Rows, at).Scale(-s.Dt))
	return mix(speedAlong(m, s.Columns, s.Rows, origin, axis), along(s.Wind, axis), clamp(outside(s.Columns, s.Rows, origin), 0, 1))
}

// CorrectVelocity is the second half.
func CorrectVelocity(m *Memory, s *Step, x, y, axis int32) float32 {
	predicted := m.predictedVelocityAt(x, y, axis)
	at := faceCentre(x, y, axis)
	// Beside an open edge one look or the other leaves the grid.
	if outside(s.Columns, s.Rows, at) > -1 {
		return predicted
	}
	displacement := flowAt(m, s.Columns, s.Rows, at).Scale(s.Dt)
	aheadX, aheadY, across, down := faceCorner(s.Columns, s.Rows, travel(m, at, displacement), axis)
	returned := bilinear(m.predictedVelocityAt(aheadX, aheadY, axis), m.predictedVelocityAt(aheadX+1, aheadY, axis),
		m.predictedVelocityAt(aheadX, aheadY+1, axis), m.predictedVelocityAt(aheadX+1, aheadY+1, axis), across, down)
	corrected := predicted + 0.5*(m.velocityAt(x, y, axis)-returned)
	left, top, _, _ := faceCorner(s.Columns, s.Rows, travel(m, at, displacement.Scale(-1)), axis)
	return limited(corrected, m.velocityAt(left, top, axis), m.velocityAt(left+1, top, axis), m.velocityAt(left, top+1, axis), m.velocityAt(left+1, top+1, axis))
}

// ShiftVelocity moves a face with the grid.
func ShiftVelocity(m *Memory, s *Step, x, y, axis int32) float32 {
	fromX := x + s.ShiftX
	fromY := y + s.ShiftY
	if fromX < 0 || fromY < 0 || fromX > s.Columns-axis || fromY > s.Rows-1+axis {
		return along(s.Wind, axis)
	}
	return m.velocityAt(fromX, fromY, axis)
}
