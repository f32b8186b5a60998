package gas

// The pressure is what must be taken from the velocity, as a difference across each open
// face, to leave no divergence. It is 0 in the air beyond the grid. A multigrid cycle
// finds it: the residual is summed onto ever coarser levels, and on the way back each
// level starts from its parents' answer and smooths that. Solids chooses the parents,
// so that a thin wall parts the cells of every level.

const (
	// nearEdge is the conductance to the air from the first column or row, half a cell away.
	nearEdge float32 = 2
	// maxExpansion is in 1/s.
	maxExpansion float32 = 120
	maxPressure  float32 = 1e7
	// leastSpeed keeps a gas that is coming to rest from slowing a CPU with denormals.
	leastSpeed float32 = 1e-9
)

// Divergence is what flows out of a cell, less what its burning fuel makes room for.
func Divergence(m *Memory, s *Step, x, y int32) float32 {
	if m.wordAt(x, y)&openAll == 0 {
		return 0
	}
	outflow := m.velocityAt(x+1, y, 0) - m.velocityAt(x, y, 0) + m.velocityAt(x, y+1, 1) - m.velocityAt(x, y, 1)
	if s.Expansion == 0 {
		return outflow
	}
	left := x*s.Detail + (s.Detail-1)>>1
	top := y*s.Detail + (s.Detail-1)>>1
	right := x*s.Detail + s.Detail>>1
	bottom := y*s.Detail + s.Detail>>1
	burnt := burning(s, m.fuelAt(left, top), m.heatAt(left, top)) + burning(s, m.fuelAt(right, top), m.heatAt(right, top)) +
		burning(s, m.fuelAt(left, bottom), m.heatAt(left, bottom)) + burning(s, m.fuelAt(right, bottom), m.heatAt(right, bottom))
	return outflow - minf(0.25*burnt*s.Expansion/s.Dt, maxExpansion)
}

// conductances are those of a cell's left, right, top and bottom faces: 1 to an open
// cell, 0 to a solid, and more to the air, which is nearer.
func conductances(m *Memory, p *Pass, x, y int32) Vec4 {
	word := m.wordAt(p.Fine.X+x, p.Fine.Y+y)
	faces := vec4(float32(word&1), float32((word>>1)&1), float32((word>>2)&1), float32((word>>3)&1))
	if x == 0 {
		faces.X *= nearEdge
	}
	if x == p.Fine.Columns-1 {
		faces.Y *= p.FineEdge.X
	}
	if y == 0 {
		faces.Z *= nearEdge
	}
	if y == p.Fine.Rows-1 {
		faces.W *= p.FineEdge.Y
	}
	return faces
}

func inLevel(p *Pass, x, y int32) bool {
	return x >= 0 && y >= 0 && x < p.Fine.Columns && y < p.Fine.Rows
}

func pressureAt(m *Memory, p *Pass, x, y int32) float32 {
	if inLevel(p, x, y) {
		return m.scalarAt(x, y)
	}
	return 0
}

// balanced is the pressure that leaves a cell no divergence, given its neighbours'.
func balanced(faces Vec4, left, right, above, below, divergence float32) float32 {
	total := faces.X + faces.Y + faces.Z + faces.W
	if total == 0 {
		return 0
	}
	return (faces.X*left + faces.Y*right + faces.Z*above + faces.W*below - divergence) / total
}

// relaxed is a cell's balanced pressure, and 0 beyond the level.
func relaxed(m *Memory, p *Pass, x, y int32) float32 {
	if !inLevel(p, x, y) {
		return 0
	}
	faces := conductances(m, p, x, y)
	if p.Keep == 0 {
		return balanced(faces, 0, 0, 0, 0, m.divergenceAt(x, y))
	}
	return balanced(faces, pressureAt(m, p, x-1, y), pressureAt(m, p, x+1, y), pressureAt(m, p, x, y-1), pressureAt(m, p, x, y+1), m.divergenceAt(x, y))
}

// Smooth is a whole sweep of red-black Gauss-Seidel. A pass cannot read what it writes,
// so a black cell works out its four red neighbours again. Keep is 0 or 1.
func Smooth(m *Memory, p *Pass, x, y int32) float32 {
	if (x+y)&1 == 0 {
		return relaxed(m, p, x, y)
	}
	return balanced(conductances(m, p, x, y), relaxed(m, p, x-1, y), relaxed(m, p, x+1, y), relaxed(m, p, x, y-1), relaxed(m, p, x, y+1), m.divergenceAt(x, y))
}

// residual is the divergence that the pressure so far would leave in a cell.
func residual(m *Memory, p *Pass, x, y int32) float32 {
	if p.Keep == 0 {
		return m.divergenceAt(x, y)
	}
	faces := conductances(m, p, x, y)
	own := m.scalarAt(x, y)
	return m.divergenceAt(x, y) - p.Keep*(faces.X*(pressureAt(m, p, x-1, y)-own)+faces.Y*(pressureAt(m, p, x+1, y)-own)+
		faces.Z*(pressureAt(m, p, x, y-1)-own)+faces.W*(pressureAt(m, p, x, y+1)-own))
}

// Restrict is a coarse cell's divergence: the sum of its children's residuals.
func Restrict(m *Memory, p *Pass, x, y int32) float32 {
	children := m.wordAt(p.Coarse.X+x, p.Coarse.Y+y) >> childShift
	if children == ownChildren {
		return residual(m, p, 2*x, 2*y) + residual(m, p, 2*x+1, 2*y) + residual(m, p, 2*x, 2*y+1) + residual(m, p, 2*x+1, 2*y+1)
	}
	sum := float32(0)
	for i := int32(0); i < 16; i++ {
		if (children>>i)&1 != 0 {
			sum += residual(m, p, 2*x-1+(i&3), 2*y-1+(i>>2))
		}
	}
	return sum
}

// rise is the change in the coarse pressure from a cell to the next along an axis, in
// the direction side, which is 1 or -1. It is 0 through a wall.
func rise(m *Memory, p *Pass, x, y, axis, side, word int32, own float32) float32 {
	if (word>>(2*axis+(side+1)>>1))&1 == 0 {
		return 0
	}
	nextX := x + side*(1-axis)
	nextY := y + side*axis
	if nextX < 0 || nextY < 0 {
		return -own * nearEdge
	}
	if nextX >= p.Coarse.Columns || nextY >= p.Coarse.Rows {
		return -own * along(p.CoarseEdge, axis)
	}
	return m.coarseAt(nextX, nextY) - own
}

// Prolong adds the coarser level's pressure to a cell's.
func Prolong(m *Memory, p *Pass, x, y int32) float32 {
	pressure := float32(0)
	if p.Keep != 0 {
		pressure = p.Keep * clamp(m.scalarAt(x, y), -maxPressure, maxPressure)
	}
	word := m.wordAt(p.Fine.X+x, p.Fine.Y+y)
	if word&parentNone != 0 {
		return pressure
	}
	sideX := 2*(x&1) - 1
	sideY := 2*(y&1) - 1
	parentX := x>>1 + sideX*((word>>4)&1)
	parentY := y>>1 + sideY*((word>>5)&1)
	parent := m.coarseAt(parentX, parentY)
	if word&(parentAcross|parentDown) != 0 {
		return pressure + parent
	}
	parentWord := m.wordAt(p.Coarse.X+parentX, p.Coarse.Y+parentY)
	return pressure + parent + 0.25*(rise(m, p, parentX, parentY, 0, sideX, parentWord, parent)+rise(m, p, parentX, parentY, 1, sideY, parentWord, parent))
}

// ShiftPressure moves a cell with the grid.
func ShiftPressure(m *Memory, p *Pass, x, y int32) float32 {
	return pressureAt(m, p, x+p.ShiftX, y+p.ShiftY)
}

// Project takes the pressure's difference from an open face.
func Project(m *Memory, p *Pass, x, y, axis int32) float32 {
	backX := x - 1 + axis
	backY := y - axis
	speed := m.velocityAt(x, y, axis)
	if m.solidAt(x, y) || m.solidAt(backX, backY) {
		return speed
	}
	drop := pressureAt(m, p, backX, backY) - pressureAt(m, p, x, y)
	if !inLevel(p, x, y) || !inLevel(p, backX, backY) {
		drop *= nearEdge
	}
	speed = clamp(speed+drop, -MaxSpeed, MaxSpeed)
	if abs(speed) < leastSpeed {
		return 0
	}
	return speed
}
