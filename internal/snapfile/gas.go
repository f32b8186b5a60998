package snapfile

import (
	"fmt"
	"math"

	"github.com/hibana-go/hibana/particles"
)

// Gas is a gas that a pool's layer owns. Times are in seconds on its own clock.
type Gas struct {
	// Now is where its owner's time has got to, Done where its own steps have, and Clears
	// when the last of its smoke is gone.
	Now    float64 `json:"now,omitzero"`
	Done   float64 `json:"done,omitzero"`
	Clears float64 `json:"clears,omitzero"`
	// Puffs are yet to enter it.
	Puffs []Puff `json:"puffs,omitempty"`

	// The rest is zero while the gas is clear. Each cell has Detail×Detail fine ones.
	Columns int `json:"columns,omitzero"`
	Rows    int `json:"rows,omitzero"`
	Detail  int `json:"detail,omitzero"`
	// Cell is a cell's side in pixels, and Scale that over the layer's.
	Cell  float64 `json:"cell,omitzero"`
	Scale float64 `json:"scale,omitzero"`
	// Corner is the grid's in the world, in whole cells.
	Corner particles.Vec2 `json:"corner,omitzero"`
	// OnWebGPU says that the automatic choice had put it there.
	OnWebGPU bool `json:"onWebGPU,omitzero"`

	// Velocity has the speeds through each cell's left and top faces, in cells a second, for
	// one more column and row than the grid has. Pressure has one number for each cell, and
	// Amounts the fuel, heat and smoke of each fine cell. All go row by row.
	Velocity []float32 `json:"-"`
	Pressure []float32 `json:"-"`
	Amounts  []float32 `json:"-"`
}

// Puff is its time, x, y, radius, grip, velocity in x and y, fuel, heat and smoke.
type Puff [10]float64

// Limits of the file, which hold those of the solver.
const (
	leastGasSide  = 8
	mostGasDetail = 2
	mostPuffs     = 4096
	// mostGasNumber is far above any speed, pressure or amount, and far below overflow.
	mostGasNumber = 1e9
)

// gasSection is a section of one of the arrays of each pool's gas.
func gasSection(tag string, array func(*Gas) (*[]float32, int)) poolSection {
	return sectionOf(tag, Floats, func(p *Pool) (*[]float32, int) {
		if p.Gas == nil || p.Gas.Columns == 0 {
			return new([]float32), 0
		}
		return array(p.Gas)
	})
}

var (
	gasVelocity = gasSection("gasVelocity", func(g *Gas) (*[]float32, int) { return &g.Velocity, 2 * (g.Columns + 1) * (g.Rows + 1) })
	gasPressure = gasSection("gasPressure", func(g *Gas) (*[]float32, int) { return &g.Pressure, g.Columns * g.Rows })
	gasAmounts  = gasSection("gasAmounts", func(g *Gas) (*[]float32, int) { return &g.Amounts, 3 * g.Columns * g.Rows * g.Detail * g.Detail })
)

// gas holds what a pool says of a gas to its layer.
func (c *checker) gas(l *Layer, p *Pool) {
	g := p.Gas
	c.between("gasLeft", 0, particles.MaxLife, p.GasLeft)
	switch {
	case l.Gas == nil && (g != nil || p.GasLeft != 0):
		c.fail(ErrHeader, "it has a gas, but its layer has none")
	case l.Gas != nil && p.Count != 0:
		c.fail(ErrCount, "it has %d particles, but its layer is a gas", p.Count)
	}
	if g == nil {
		return
	}
	c.between("a gas's time", 0, longestTime, g.Now, g.Done, g.Clears)
	c.between("the number of a gas's puffs", 0, mostPuffs, float64(len(g.Puffs)))
	for _, puff := range g.Puffs {
		c.between("a puff's time", -longestTime, longestTime, puff[0])
		c.between("a puff's position or velocity", -farthest, farthest, puff[1], puff[2], puff[5], puff[6])
		c.between("a puff's radius, grip or amount", 0, longestTime, puff[3], puff[4], puff[7], puff[8], puff[9])
	}
	if g.Columns == 0 {
		return
	}
	c.between("a gas's columns or rows", leastGasSide, particles.MaxGasSide, float64(g.Columns), float64(g.Rows))
	c.between("a gas's detail", 1, mostGasDetail, float64(g.Detail))
	c.between("a gas's scale", 1e-3, 1e3, g.Scale)
	c.between("a gas's cell", 1e-6, 1e7, g.Cell)
	c.between("a gas's corner", -1e18, 1e18, g.Corner.X, g.Corner.Y)
	if g.Corner.X != math.Round(g.Corner.X) || g.Corner.Y != math.Round(g.Corner.Y) {
		c.fail(ErrHeader, "its gas's corner is not a whole cell")
	}
}

// checkGases holds the numbers in the gases' cells.
func (s *Scene) checkGases() error {
	for i := range s.Pools {
		g := s.Pools[i].Gas
		if g == nil {
			continue
		}
		for _, array := range [][]float32{g.Velocity, g.Pressure, g.Amounts} {
			for _, value := range array {
				if !(value >= -mostGasNumber && value <= mostGasNumber) {
					return fmt.Errorf("%w: pools[%d]: its gas has a cell of %g", ErrNotFinite, i, value)
				}
			}
		}
	}
	return nil
}
