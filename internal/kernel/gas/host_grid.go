package gas

import (
	"fmt"
	"math"
)

// Check returns an error that names the limit which a grid is past, if any.
func (g Grid) Check() error {
	switch {
	case min(g.Columns, g.Rows) < MinSide || max(g.Columns, g.Rows) > MaxSide:
		return fmt.Errorf("a gas has %d×%d cells, and each side must be from %d to %d", g.Columns, g.Rows, MinSide, MaxSide)
	case g.Detail < 1 || g.Detail > MaxDetail:
		return fmt.Errorf("a gas's detail is %d, and must be from 1 to %d", g.Detail, MaxDetail)
	case max(g.Columns, g.Rows)*g.Detail > MaxFineSide:
		return fmt.Errorf("a gas has %d×%d cells of smoke, and the limit is %d a side", g.Columns*g.Detail, g.Rows*g.Detail, MaxFineSide)
	}
	return nil
}

// levels lists a grid's multigrid hierarchy, finest first. In the table of Solids the
// coarser ones lie side by side below the finest.
func (g Grid) levels() []Level {
	levels := []Level{{Columns: g.Columns, Rows: g.Rows}}
	for x, last := int32(0), levels[0]; x == 0 || (min(last.Columns, last.Rows) > 2 && !last.isDirect()); x += last.Columns {
		last = Level{Columns: (last.Columns + 1) / 2, Rows: (last.Rows + 1) / 2, X: x, Y: g.Rows}
		levels = append(levels, last)
	}
	return levels
}

// TableSize is the width and height of the table of Solids, in words.
func (g Grid) TableSize() (width, height int32) {
	levels := g.levels()
	last := levels[len(levels)-1]
	return max(g.Columns, last.X+last.Columns, maxDirect), g.Rows + levels[1].Rows + maxDirect
}

// longestStep is a little over a sixtieth of a second, so that rounding does not split
// such a tick. At MaxSpeed the gas goes six cells in it.
const longestStep = 1.0 / 58

// Substeps is how many equal steps a tick of some seconds must be split into.
func Substeps(seconds float64) int { return max(int(math.Ceil(seconds/longestStep)), 1) }

// State is all that a field keeps between steps, in rows from the top left. Reading
// or writing one leaves out any part that is nil.
type State struct {
	// Velocity has a row and a column more than the grid, and for each cell the speed
	// through its left face and then through its top face.
	Velocity []float32
	// Pressure is the last step's, which the next starts from.
	Pressure []float32
	// Amounts has the fuel, heat and smoke of each fine cell.
	Amounts []float32
}

// NewState is clear, still air.
func NewState(g Grid) *State {
	shapes := g.Shapes()
	return &State{
		Velocity: make([]float32, shapes[Velocity].Numbers()),
		Pressure: make([]float32, shapes[Pressure].Numbers()),
		Amounts:  make([]float32, shapes[Amounts].Numbers()),
	}
}

// Planes has a state's parts, indexed by Plane.
func (s *State) Planes() [StatePlanes][]float32 {
	return [...][]float32{Amounts: s.Amounts, Velocity: s.Velocity, Pressure: s.Pressure}
}

// Check returns an error if a state is not one that a field of a grid can be in.
func (s *State) Check(g Grid) error {
	names := [...]string{Amounts: "fuel, heat and smoke", Velocity: "velocity", Pressure: "pressure"}
	least := [...]float32{Amounts: 0, Velocity: -MaxSpeed, Pressure: -math.MaxFloat32}
	// Interpolation can round an amount a little past its limit.
	most := [...]float32{Amounts: 1.001 * MaxAmount, Velocity: MaxSpeed, Pressure: math.MaxFloat32}
	shapes := g.Shapes()
	for plane, values := range s.Planes() {
		if want := shapes[plane].Numbers(); values != nil && len(values) != want {
			return fmt.Errorf("a gas has %d numbers of %s, and its grid needs %d", len(values), names[plane], want)
		}
		for _, value := range values {
			if !(value >= least[plane] && value <= most[plane]) {
				return fmt.Errorf("a gas has %g in its %s, which is out of range", value, names[plane])
			}
		}
	}
	return nil
}
