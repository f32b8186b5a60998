package effect

import (
	"math"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/gas"
	"github.com/hibana-go/hibana/particles"
)

// gasDetail is how many cells of fire and smoke lie along a cell of velocity.
const gasDetail = 2

// GasRules is a gas layer, compiled. Lengths are in pixels at a scale of 1.
type GasRules struct {
	particles.Gas
	Grid gas.Grid
	// These are the layer's own, which its births do not feel.
	Gravity    particles.Vec3
	Drag, Wind float64
	Turbulence particles.Turbulence
	// Pushes says that a puff gives its velocity to the gas.
	Pushes bool
	Colors kernel.GasColors
}

// defaultFlame is roughly how soot glows as it heats.
func defaultFlame() particles.Gradient {
	return particles.Gradient{
		{At: 0.13, Color: particles.Hex(0xb01c00, 0)}, {At: 0.21, Color: particles.Hex(0xe03804, 0.4)}, {At: 0.34, Color: particles.Hex(0xfc6008, 0.75)},
		{At: 0.5, Color: particles.Hex(0xff9418, 0.95)}, {At: 0.72, Color: particles.Hex(0xffd048, 1)}, {At: 1, Color: particles.Hex(0xffffe0, 1)},
	}
}

// compileGas moves a gas layer's forces to its GasRules. What is left is a layer of
// particles that fly straight, whose births are the puffs.
func (l *Layer) compileGas() {
	if l.Gas == nil {
		return
	}
	var none particles.Range
	rules := &GasRules{
		Gas: *l.Gas, Gravity: l.Gravity, Drag: l.Drag, Wind: l.Wind, Turbulence: l.Turbulence,
		Pushes: l.Speed != none || l.InheritVelocity != 0 || l.EndRadius != nil,
	}
	columns, rows := kernel.GasCells(l.Gas.Width, l.Gas.CellSize), kernel.GasCells(l.Gas.Height, l.Gas.CellSize)
	rules.Grid = gas.Grid{Columns: int32(columns), Rows: int32(rows), Detail: gasDetail}
	if rules.Fuel == 0 && rules.Heat == 0 && rules.Smoke == 0 {
		rules.Fuel = 1
	}
	if len(rules.Flame) == 0 {
		rules.Flame = defaultFlame()
	}
	sample := func(table []kernel.Vec4, gradient particles.Gradient) {
		for i := range table {
			c := gradient.At(float64(i) / float64(len(table)-1))
			alpha := math.Min(max(c.A, 0), 1)
			table[i] = channels(particles.Color{R: max(c.R, 0) * alpha, G: max(c.G, 0) * alpha, B: max(c.B, 0) * alpha, A: alpha})
		}
	}
	sample(rules.Colors.Flame[:], rules.Flame)
	sample(rules.Colors.Smoke[:], l.Color)
	// Otherwise the grid itself would show.
	rules.Colors.Flame[0] = kernel.Vec4{}

	l.GasRules, l.Life = rules, particles.Fixed(max(l.Life.Max, particles.MaxStep))
	l.Gravity, l.Drag, l.Wind, l.Attraction, l.MaxSpeed = particles.Vec3{}, 0, 0, 0, 0
	l.Radial, l.Tangential, l.Orbit, l.SpeedOverLife, l.DirectionTo = none, none, none, nil, nil
	l.Turbulence.Strength, l.Drift, l.Collision.Response = 0, particles.Drift{}, particles.ResponseNone
}
