package kernel

// Neighbours nearer than this many pixels have no direction, and are skipped.
const swarmNearest float32 = 0.01

// wrapCell folds the grid round, so that a world without walls needs no more cells.
func wrapCell(cell, cells int32) int32 {
	return min(max(cell-cells*int32(floor((float32(cell)+0.5)/float32(cells))), 0), cells-1)
}

func swarmAxisCell(position, extent float32, cells int32) int32 {
	if cells == 1 {
		return 0
	}
	return wrapCell(int32(floor(clamp((position/extent+0.5)*float32(cells), -1e6, 1e6))), cells)
}

// SwarmCell is the grid cell that a position is in. No cell is narrower than
// the swarm's MaxRadius.
func SwarmCell(s *Step, p *Program, at Vec3) int32 {
	x := swarmAxisCell(at.X, p.Extent.X, s.CellsX)
	y := swarmAxisCell(at.Y, p.Extent.Y, s.CellsY)
	return (swarmAxisCell(at.Z, p.Extent.Z, s.CellsZ)*s.CellsY+y)*s.CellsX + x
}

// wrapped brings a coordinate to within half an extent of zero.
func wrapped(position, extent float32) float32 {
	return position - extent*floor(position/maxf(extent, tiny)+0.5)
}

// directWithin is the squared distance up to which no way round the world is
// shorter, which spares most pairs the wrapping.
func directWithin(p *Program) float32 {
	if p.Walls != WallsWrap {
		return Forever
	}
	side := minf(p.Extent.X, p.Extent.Y)
	if p.Extent.Z > 0 {
		side = minf(side, p.Extent.Z)
	}
	return 0.25 * side * side
}

// pull is what a particle feels toward a neighbour at a distance. entry is
// their species' offset in the matrix.
func pull(p *Program, entry int32, distance float32) float32 {
	near := p.word(entry + 1)
	far := p.word(entry + 2)
	if distance < near {
		return p.Repel * (distance/near - 1)
	}
	if distance >= far {
		return 0
	}
	return p.word(entry) * (1 - abs(2*distance-near-far)/(far-near))
}

// swarmPull sums the pulls on a particle. The sum is in fixed point, so that
// the order of neighbours within a cell does not matter.
func swarmPull(m *Memory, s *Step, p *Program, at Vec3, species int32) Vec3 {
	sumX := int32(0)
	sumY := int32(0)
	sumZ := int32(0)
	row := p.Matrix + 3*species*p.Species
	farthest := p.MaxRadius * p.MaxRadius
	direct := directWithin(p)
	extent := p.Extent
	units := p.PullUnits
	ownCell := SwarmCell(s, p, at)
	spanX := min(s.CellsX, 3)
	spanY := min(s.CellsY, 3)
	around := spanX * spanY * min(s.CellsZ, 3)
	for n := int32(0); n < around; n++ {
		x := wrapCell(ownCell%s.CellsX+n%spanX-1, s.CellsX)
		y := wrapCell(ownCell/s.CellsX%s.CellsY+n/spanX%spanY-1, s.CellsY)
		z := wrapCell(ownCell/(s.CellsX*s.CellsY)+n/(spanX*spanY)-1, s.CellsZ)
		cell := (z*s.CellsY+y)*s.CellsX + x
		last := m.cellStart(s, cell+1)
		for i := m.cellStart(s, cell); i < last; i++ {
			other := m.member(s, i)
			toward := other.XYZ().Sub(at)
			square := toward.Dot(toward)
			if square > direct {
				toward = Vec3{wrapped(toward.X, extent.X), wrapped(toward.Y, extent.Y), wrapped(toward.Z, extent.Z)}
				square = toward.Dot(toward)
			}
			if square < farthest && square > swarmNearest*swarmNearest {
				distance := sqrt(square)
				force := toward.Scale(pull(p, row+3*int32(other.W), distance) * units / distance)
				sumX += int32(force.X)
				sumY += int32(force.Y)
				sumZ += int32(force.Z)
			}
		}
	}
	return Vec3{float32(sumX), float32(sumY), float32(sumZ)}.Scale(1 / units)
}

// fromCorner rounds a coordinate to one that float32 also holds when measured
// from the world's corner, as Particle Life files do, so that they resume
// exactly. The maximum keeps a shader compiler from cancelling the halves.
func fromCorner(position, extent float32) float32 {
	return maxf(position+0.5*extent, -Forever) - 0.5*extent
}

// confine applies the walls along one axis, to a position and a speed.
func confine(p *Program, position, speed, extent float32) Vec2 {
	if extent == 0 {
		return Vec2{0, 0}
	}
	if p.Walls == WallsWrap {
		return Vec2{fromCorner(wrapped(position, extent), extent), speed}
	}
	inside := clamp(position, -0.5*extent, 0.5*extent)
	if p.Walls == WallsBounce && inside != position {
		return Vec2{inside, -speed}
	}
	return Vec2{fromCorner(position, extent), speed}
}

// StepSwarm advances one particle of a swarm.
func StepSwarm(m *Memory, s *Step, p *Program, positionAge, velocityLife Vec4, species int32) (newPositionAge, newVelocityLife Vec4) {
	ticks := s.Dt * 60
	kept := p.Keep
	if abs(ticks-1) > 1e-5 {
		kept = exp2(log2(maxf(kept, 1e-30)) * ticks)
	}
	velocity := velocityLife.XYZ().Add(swarmPull(m, s, p, positionAge.XYZ(), species).Scale(p.Force * ticks)).Scale(kept)
	if p.Flags&FlagAlignVelocity != 0 {
		velocity = keepDirection(velocityLife.XYZ(), velocity)
	}
	at := positionAge.XYZ().Add(velocity.Scale(s.Dt))
	x := confine(p, at.X, velocity.X, p.Extent.X)
	y := confine(p, at.Y, velocity.Y, p.Extent.Y)
	z := confine(p, at.Z, velocity.Z, p.Extent.Z)
	return Vec4{x.X, y.X, z.X, positionAge.W}, Vec4{x.Y, y.Y, z.Y, velocityLife.W}
}
