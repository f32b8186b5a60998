package particles

import (
	"fmt"

	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/internal/kernel"
)

// Limits on gases.
const (
	// MaxGasSide is the most cells along a side of a [Gas].
	MaxGasSide = 1024
	// MaxGasCells is the most cells in all of an effect's gases together.
	MaxGasCells = 2 * MaxGasSide * MaxGasSide
)

// A Gas is fire and smoke that are simulated on a grid, and flow round the
// system's colliders.
//
// Each birth of its layer is a puff of gas, so the layer's emission, Shape,
// Speed, Direction, InheritVelocity and Size say when and where gas enters. The
// layer's Life is the seconds that smoke takes to clear, and Color is the
// smoke's, from thickest to thinnest. Gravity pulls on smoke, and Drag, Wind and
// Turbulence act on the gas. Its other forces and looks do not apply.
//
// Fuel, heat and smoke have no unit. A heat of 1 is a yellow flame, and a smoke
// of 1 is nearly opaque.
type Gas struct {
	// Width is that of the simulated area, in pixels. It is rounded up to a multiple of
	// 8 cells, and gas fades out as it nears an edge. Zero means 256.
	Width float64 `json:"width,omitzero" unit:"px" min:"0.001" default:"256"`
	// Height is that of the same area, in pixels. Zero means 256.
	Height float64 `json:"height,omitzero" unit:"px" min:"0.001" default:"256"`
	// Offset goes from the emitter to the grid's centre, in pixels. The grid stays
	// upright, and follows the emitter without carrying the gas along.
	Offset Vec2 `json:"offset,omitzero" unit:"px"`
	// FollowView has the grid follow the middle of the system's view, if it has one, in
	// place of the emitter.
	FollowView bool `json:"followView,omitzero"`
	// CellSize is the side of a cell of velocity, in pixels. Fire and smoke have
	// cells of half the size. Halving it takes four times the work. Zero means 4.
	CellSize float64 `json:"cellSize,omitzero" unit:"px" min:"0.01" max:"1024" default:"4"`
	// Shared makes one gas of all the shared layers in a system that have this
	// layer's Name. The first to play gives the grid, the physics and the look, and
	// draws it. The others only add their puffs.
	Shared bool `json:"shared,omitzero"`

	// Fuel is what a puff adds at its centre. It burns to as much heat. If Fuel,
	// Heat and Smoke are all zero, it is 1.
	Fuel float64 `json:"fuel,omitzero" min:"0" max:"16"`
	// Heat is what a puff adds at its centre.
	Heat float64 `json:"heat,omitzero" min:"0" max:"16"`
	// Smoke is what a puff adds at its centre.
	Smoke float64 `json:"smoke,omitzero" min:"0" max:"16"`

	// BurnRate is how fast fuel burns, in 1/s. Zero means 8.
	BurnRate float64 `json:"burnRate,omitzero" unit:"1/s" min:"0.01" max:"1000" default:"8"`
	// Soot is the smoke that a unit of fuel leaves.
	Soot float64 `json:"soot,omitzero" min:"0" max:"16"`
	// Expansion is the fraction by which gas swells for each unit of fuel that burns.
	// It makes a burst of fuel an explosion.
	Expansion float64 `json:"expansion,omitzero" min:"0" max:"16"`
	// Cooling is how fast heat is lost, in 1/s. Zero means 3.
	Cooling float64 `json:"cooling,omitzero" unit:"1/s" min:"0.01" max:"1000" default:"3"`
	// Buoyancy is the upward acceleration of a unit of heat, in px/s². A top-down
	// game leaves it zero.
	Buoyancy float64 `json:"buoyancy,omitzero" unit:"px/s²"`
	// Updraft is how fast the air round the gas rises, in px/s. On a flat grid a plume
	// cannot push past the air above it, and spreads like a mushroom; this draws flames
	// out into tongues. Like the wind, it acts at the rate of the layer's Drag plus Wind.
	Updraft float64 `json:"updraft,omitzero" unit:"px/s"`
	// Vorticity keeps small eddies spinning. About 3 is lazy, and 20 is boiling.
	Vorticity float64 `json:"vorticity,omitzero" min:"0" max:"50"`

	// Flame is the colour of the gas from cold to white hot: a heat of h is at
	// 1 − e^−h. Its alpha is how much of it shows.
	// Empty is clear, then red, orange, yellow and white.
	Flame Gradient `json:"flame,omitzero"`
	// Shadow is how dark smoke is in its own shade, from 0 to 1.
	Shadow float64 `json:"shadow,omitzero" min:"0" max:"1"`
	// LightAngle is where the light that casts that shadow comes from, in radians
	// clockwise from straight above (a Direction is from the right).
	LightAngle float64 `json:"lightAngle,omitzero" unit:"rad"`
}

// A Ride has particles carried along by a gas, wherever they are within its grid.
type Ride struct {
	// Gas is the Name of a layer with a [Gas]: one of the same effect, or else a
	// Shared one anywhere in the system.
	Gas string `json:"gas"`
	// Grip is how fast particles take on the gas's velocity, in 1/s. Zero means 10.
	Grip float64 `json:"grip,omitzero" unit:"1/s" min:"0" default:"10"`
}

// cells returns the columns and rows of the grid.
func (g *Gas) cells() (columns, rows int) {
	filled := fields.WithDefaults(*g)
	return kernel.GasCells(filled.Width, filled.CellSize), kernel.GasCells(filled.Height, filled.CellSize)
}

func (e *Effect) checkGas(l *Layer) error {
	if parent := e.parentOf(l); parent != nil && parent.Gas != nil {
		return invalid("parent.layer", "is a gas, which has no sub-emitters")
	}
	if l.Gas == nil {
		return nil
	}
	const reason = "is not for a gas"
	switch {
	case l.Space != SpaceWorld:
		return invalid("space", "must be world for a gas")
	case l.Parent != nil:
		return invalid("parent", reason)
	case l.Ride != nil:
		return invalid("ride", reason)
	case l.Ribbon:
		return invalid("ribbon", reason)
	case l.Distortion != 0:
		return invalid("distortion", reason)
	case l.MinLive != 0:
		return invalid("minLive", reason)
	case l.MaxLive != 0:
		return invalid("maxLive", reason)
	case l.StartAge != Range{}:
		return invalid("startAge", reason)
	case len(l.LifeOverTime) > 0:
		return invalid("lifeOverTime", reason)
	case l.ZLift != 0:
		return invalid("zLift", reason)
	case l.Collision.Radius != 0:
		return invalid("collision.radius", reason)
	case len(l.AdditiveOverLife) > 0:
		return invalid("additiveOverLife", reason)
	case l.Blend != BlendAlpha:
		return invalid("blend", "must be alpha for a gas")
	case l.Collision.Report:
		return invalid("collision.report", reason)
	case l.Shader.Source != "":
		return invalid("shader", reason)
	case l.Weather:
		return invalid("weather", reason)
	case l.Report.Death:
		return invalid("report.death", reason)
	case l.Report.Absorption:
		return invalid("report.absorption", reason)
	case l.Gas.Shared && l.Name == "":
		return invalid("name", "is needed by a shared gas")
	}
	return e.checkGasSize(l.Gas)
}

func (e *Effect) checkGasSize(g *Gas) error {
	tooLarge := func(field string) error {
		return invalid(field, fmt.Sprintf("comes to more than the limit of %d cells; make it smaller, or cellSize larger", MaxGasSide))
	}
	if columns, rows := g.cells(); columns > MaxGasSide {
		return tooLarge("gas.width")
	} else if rows > MaxGasSide {
		return tooLarge("gas.height")
	}
	total := 0
	for i := range e.Layers {
		if other := e.Layers[i].Gas; other != nil {
			columns, rows := other.cells()
			total += columns * rows
		}
		if e.Layers[i].Gas == g && total > MaxGasCells {
			return invalid("gas", fmt.Sprintf("brings the effect's gases to %d cells, but the limit is %d", total, MaxGasCells))
		}
	}
	return nil
}

func (e *Effect) checkRide(l *Layer) error {
	if l.Ride == nil {
		return nil
	}
	switch own := e.Layer(l.Ride.Gas); {
	case l.Space != SpaceWorld:
		return invalid("ride", "acts in the world, but the layer's space is local")
	case l.Ride.Gas == "":
		return invalid("ride.gas", "must name a layer with a gas")
	case own != nil && own.Gas == nil:
		return invalid("ride.gas", fmt.Sprintf("names %q, which is not a gas", l.Ride.Gas))
	}
	return nil
}
