package gas

// The pressure is what must be taken from the velocity, as a difference across each open
// face, to leave no divergence. It is 0 in the air beyond the grid. A multigrid cycle
// finds it: the residual is summed onto ever coarser levels, and on the way back each
// level starts from its parents' answer and smooths that. Solids chooses the parents,
// so that a thin wall parts the cells of every level.

const (
	// nearEdge is the conductance to the air from the first column or row, half a cell away.
	nearEdge float32 = 2
	// overRelaxation is the factor that converged fastest among obstacles.
	overRelaxation float32 = 1.25
	// maxExpansion is in 1/s.
	maxExpansion float32 = 120
	// Less than these is 0, or a gas that is coming to rest would slow a CPU with denormals.
	leastSpeed    float32 = 1e-9
	leastPressure float32 = 1e-15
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

// conductance is that of one face, numbered as its bit is: 1 in the open, 0 at a wall,
// and between them where a coarse face is partly blocked.
func conductance(word, face int32) float32 {
	return float32((word>>face)&1) * (1 + conductanceUnit*float32((word<<(19-5*face))>>27))
}

func leakOf(word int32) float32 {
	return leakUnit * float32((word>>28)&15)
}

// conductances are those of a cell's left, right, top and bottom faces. Those to the air
// are greater, because it is nearer.
func conductances(p *Pass, x, y, word int32) Vec4 {
	faces := vec4(conductance(word, 0), conductance(word, 1), conductance(word, 2), conductance(word, 3))
	if x == 0 {
		faces.X *= nearEdge
	}
	if x == p.Fine.Columns-1 {
		faces.X *= p.LastLink.X
		faces.Y *= p.FineEdge.X
	}
	if x == p.Fine.Columns-2 {
		faces.Y *= p.LastLink.X
	}
	if y == 0 {
		faces.Z *= nearEdge
	}
	if y == p.Fine.Rows-1 {
		faces.Z *= p.LastLink.Y
		faces.W *= p.FineEdge.Y
	}
	if y == p.Fine.Rows-2 {
		faces.W *= p.LastLink.Y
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

// isPlain says that all four of a cell's conductances are 1, as nearly every cell's are.
func isPlain(p *Pass, x, y, word int32) bool {
	return word&(-1-irregularBit) == openAll && x > 0 && y > 0 && x < p.Fine.Columns-2 && y < p.Fine.Rows-2
}

// balanced moves a cell's pressure past the one that leaves it no divergence, given its
// neighbours' to the left, right, top and bottom.
func balanced(p *Pass, x, y, word int32, around Vec4, own, divergence float32) float32 {
	faces := conductances(p, x, y, word)
	total := faces.X + faces.Y + faces.Z + faces.W + leakOf(word)
	return mix(own, (faces.X*around.X+faces.Y*around.Y+faces.Z*around.Z+faces.W*around.W-divergence)/total, overRelaxation)
}

func pressuresAround(m *Memory, p *Pass, x, y int32) Vec4 {
	return vec4(pressureAt(m, p, x-1, y), pressureAt(m, p, x+1, y), pressureAt(m, p, x, y-1), pressureAt(m, p, x, y+1))
}

// Relax is a cell's balanced pressure. It is 0 in a solid, and beyond the level.
func Relax(m *Memory, p *Pass, x, y int32) float32 {
	if !inLevel(p, x, y) {
		return 0
	}
	word := m.wordAt(p.Fine.X+x, p.Fine.Y+y)
	if word&openAll == 0 {
		return 0
	}
	if p.Keep == 0 {
		return balanced(p, x, y, word, vec4(0, 0, 0, 0), 0, m.divergenceAt(x, y))
	}
	if isPlain(p, x, y, word) {
		around := m.scalarAt(x-1, y) + m.scalarAt(x+1, y) + m.scalarAt(x, y-1) + m.scalarAt(x, y+1)
		return mix(m.scalarAt(x, y), 0.25*(around-m.divergenceAt(x, y)), overRelaxation)
	}
	return balanced(p, x, y, word, pressuresAround(m, p, x, y), m.scalarAt(x, y), m.divergenceAt(x, y))
}

// Smooth is a whole sweep of red-black Gauss-Seidel. A pass cannot read what it writes,
// so a black cell works out its four red neighbours again. Keep is 0 or 1.
func Smooth(m *Memory, p *Pass, x, y int32) float32 {
	word := m.wordAt(p.Fine.X+x, p.Fine.Y+y)
	if word&openAll == 0 {
		return 0
	}
	// A red cell takes the place of its own first neighbour, so that a GPU runs both
	// colours through the same code.
	black := (x + y) & 1
	first := Relax(m, p, x-black, y)
	if black == 0 {
		return first
	}
	own := float32(0)
	if p.Keep != 0 {
		own = m.scalarAt(x, y)
	}
	around := vec4(first, Relax(m, p, x+1, y), Relax(m, p, x, y-1), Relax(m, p, x, y+1))
	return balanced(p, x, y, word, around, own, m.divergenceAt(x, y))
}

// residual is the divergence that the pressure so far would leave in a cell. Only
// the finest level, which has no leaks, has a pressure on the way down.
func residual(m *Memory, p *Pass, x, y int32) float32 {
	if p.Keep == 0 {
		return m.divergenceAt(x, y)
	}
	word := m.wordAt(p.Fine.X+x, p.Fine.Y+y)
	own := m.scalarAt(x, y)
	if isPlain(p, x, y, word) {
		return m.divergenceAt(x, y) - p.Keep*((m.scalarAt(x-1, y)-own)+(m.scalarAt(x+1, y)-own)+(m.scalarAt(x, y-1)-own)+(m.scalarAt(x, y+1)-own))
	}
	inflow := conductances(p, x, y, word).Mul(pressuresAround(m, p, x, y).Add(vec4(-own, -own, -own, -own)))
	return m.divergenceAt(x, y) - p.Keep*(inflow.X+inflow.Y+inflow.Z+inflow.W)
}

// parentOf is the column or row of a cell's parent, given the cell's own and its bit
// parentAcross or parentDown.
func parentOf(index, adopted int32) int32 {
	if adopted == 0 {
		return index >> 1
	}
	return index>>1 + 2*(index&1) - 1
}

// Restrict is a coarse cell's divergence: the sum of its children's residuals.
func Restrict(m *Memory, p *Pass, x, y int32) float32 {
	word := m.wordAt(p.Coarse.X+x, p.Coarse.Y+y)
	if word&openAll == 0 {
		return 0
	}
	if word&irregularBit == 0 {
		return residual(m, p, 2*x, 2*y) + residual(m, p, 2*x+1, 2*y) + residual(m, p, 2*x, 2*y+1) + residual(m, p, 2*x+1, 2*y+1)
	}
	sum := float32(0)
	for i := int32(0); i < 16; i++ {
		childX := 2*x - 1 + (i & 3)
		childY := 2*y - 1 + (i >> 2)
		if inLevel(p, childX, childY) {
			child := m.wordAt(p.Fine.X+childX, p.Fine.Y+childY)
			if child&parentNone == 0 && parentOf(childX, child&parentAcross) == x && parentOf(childY, child&parentDown) == y {
				sum += residual(m, p, childX, childY)
			}
		}
	}
	return sum
}

// Solve is a cell's exact pressure on the coarsest level.
func Solve(m *Memory, p *Pass, x, y int32) float32 {
	row := p.Coarse.Y + y*p.Fine.Columns + x
	sum := float32(0)
	for j := int32(0); j < p.Fine.Rows; j++ {
		for i := int32(0); i < p.Fine.Columns; i++ {
			sum -= float32(m.wordAt(j*p.Fine.Columns+i, row)) * m.divergenceAt(i, j)
		}
	}
	return sum * inverseUnit
}

// rise is the change in the coarse pressure from a cell to the next along an axis, in
// the direction side, which is 1 or -1. It is 0 through a wall.
func rise(m *Memory, p *Pass, x, y, axis, side, word int32, own float32) float32 {
	open := minf(conductance(word, 2*axis+(side+1)>>1), 1)
	if open == 0 {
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
	return open * (m.coarseAt(nextX, nextY) - own)
}

// correction interpolates the coarser level's pressure at a cell.
func correction(m *Memory, p *Pass, x, y int32) float32 {
	word := m.wordAt(p.Fine.X+x, p.Fine.Y+y)
	if word&parentNone != 0 {
		return 0
	}
	sideX := 2*(x&1) - 1
	sideY := 2*(y&1) - 1
	parentX := parentOf(x, word&parentAcross)
	parentY := parentOf(y, word&parentDown)
	parent := m.coarseAt(parentX, parentY)
	if word&(parentAcross|parentDown) != 0 {
		return parent
	}
	parentWord := m.wordAt(p.Coarse.X+parentX, p.Coarse.Y+parentY)
	return parent + 0.25*(rise(m, p, parentX, parentY, 0, sideX, parentWord, parent)+rise(m, p, parentX, parentY, 1, sideY, parentWord, parent))
}

// Prolong adds the coarser level's pressure to a cell's.
func Prolong(m *Memory, p *Pass, x, y int32) float32 {
	pressure := float32(0)
	if p.Keep != 0 {
		pressure = p.Keep * m.scalarAt(x, y)
	}
	pressure += correction(m, p, x, y)
	if abs(pressure) < leastPressure {
		return 0
	}
	return clamp(pressure, -MaxPressure, MaxPressure)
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
		return clamp(speed, -MaxSpeed, MaxSpeed)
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
