package gas

import "github.com/hibana-go/hibana/internal/kernel"

// The records in this file are uploaded as they are. Lengths are in cells of the
// velocity grid, from its top left corner, and times are in seconds.

// Limits of a grid and of what it holds.
const (
	MinSide     int32 = 8
	MaxSide     int32 = 1024
	MaxDetail   int32 = 4
	MaxFineSide int32 = 2048
	MaxSources  int32 = 48
	// MaxSpeed is in cells a second, along each axis.
	MaxSpeed float32 = 360
	// MaxAmount is the most fuel, heat or smoke in a cell.
	MaxAmount float32 = 16
	// MaxPressure is in cells² a second. It would stop the fastest gas across the widest grid.
	MaxPressure float32 = 500000
	// Trace is the least amount. Less becomes none.
	Trace float32 = 1e-4
)

// Grid is the size of a field. Velocity is kept on the faces of its cells, and
// fuel, heat and smoke in Detail×Detail fine cells within each.
type Grid struct{ Columns, Rows, Detail int32 }

// Source is a soft capsule that adds gas, drives it, or both. At a distance d from
// its segment its weight is (1 - d²/Radius²)². It does not reach through a wall.
type Source struct {
	From, To Vec2
	Radius   float32
	// Grip moves the gas's velocity to Velocity by the fraction 1 - exp(-Grip × weight).
	Grip     float32
	Velocity Vec2
	// Amount is the fuel, heat and smoke that the step adds where the weight is 1.
	Amount Vec3
	// reach is the square of a distance from From past which it has no weight.
	reach float32
}

// Step advances one field.
type Step struct {
	Grid        // the field fills this in
	SourceCount int32
	// The grid moves by ShiftX and ShiftY before the step, which brings its corner
	// to OriginX and OriginY in the world. Only the turbulence needs the corner.
	ShiftX, ShiftY   int32
	OriginX, OriginY int32
	Seed             int32

	Dt float32
	// Clock counts changes of the turbulence's pattern. The pattern repeats after 256.
	Clock float32
	// Velocity tends to Wind at the rate Drag, and the air that comes in has it.
	Drag float32
	Wind Vec2
	// Lift and Weight are the accelerations for a unit of heat and of smoke.
	Lift, Weight Vec2
	// Vorticity is the strength of vorticity confinement, in 1/s.
	Vorticity float32
	// Turbulence is a random acceleration where there is heat or smoke, which varies
	// over TurbulenceSize.
	Turbulence, TurbulenceSize float32

	// Fuel burns at BurnRate where the heat is at least Ignition. Each unit gives
	// BurnHeat and BurnSmoke, and adds Expansion times the area that it was in.
	Ignition, BurnRate             float32
	BurnHeat, BurnSmoke, Expansion float32
	// These are rates of exponential decay.
	Cooling, SmokeDecay, FuelDecay float32
	// Viscosity, in cells² a second, also stops the gas slipping along solids. It is
	// for comparing the solver with known flows.
	Viscosity float32

	// What the rates come to in this step, as fractions.
	kept           Vec3
	burnt, dragged float32
	spare          float32 //nolint:unused // it keeps sources on vectors of four words
	// The left, top, right and bottom of the boxes round the sources that add, and round
	// those that grip. Looking at every source from every cell would cost more than advection.
	adding, gripping Vec4

	Sources [MaxSources]Source
}

// Level is one grid of the multigrid hierarchy.
type Level struct {
	Columns, Rows int32
	// X and Y are where its words start in the table of Solids.
	X, Y int32
}

// Pass is what a rule knows besides its Step.
type Pass struct {
	// For the coarsest level, Coarse says where its inverse is.
	Fine, Coarse Level
	// FineEdge and CoarseEdge are the conductances from a level's last column and row
	// to the open air: 1 over the distance, in its own cells.
	FineEdge, CoarseEdge Vec2
	// LastLink multiplies those between the fine level's last two columns and rows.
	LastLink       Vec2
	ShiftX, ShiftY int32
	// Keep multiplies the pressure that the pass starts from. At 0 that is not read.
	Keep float32
}

// Ride drags the particles of one pool along with the gas.
type Ride struct {
	Grid // the field fills this in
	// Grip is the fraction of the way from their velocity to the gas's.
	Grip float32
	// Corner is the grid's, in pixels from the pool's origin, and CellSize is in pixels.
	Corner   Vec2
	CellSize float32
	Dt       float32
	// MaxSpeed limits the result, in pixels a second, unless it is 0.
	MaxSpeed float32
	Window   kernel.Window
}

// The bits of a word in the table of Solids. The lowest four say which of a cell's
// faces are open.
const (
	openLeft   int32 = 1
	openRight  int32 = 2
	openTop    int32 = 4
	openBottom int32 = 8
	openAll    int32 = 15
	// A cell's parent on the next coarser level is the one that it lies in, unless these
	// say that it is the nearest one across, down or both, or that there is none.
	parentAcross int32 = 16
	parentDown   int32 = 32
	parentNone   int32 = 64
	// On the finest level, the top 24 bits of a solid's word are its velocity: x and
	// then y, as signed multiples of solidSpeedUnit.
	solidBit       int32   = 128
	solidSpeedUnit float32 = 0.25
	// On the others, the same bit says that a cell's children are not just the four that
	// lie in it. Five signed bits for each face follow: how far its conductance is from 1.
	// The top four are its leak: a conductance to zero pressure.
	irregularBit    int32   = 128
	conductanceUnit float32 = 1.0 / 16
	leakUnit        float32 = 1.0 / 8
	// Below the levels is the inverse of the coarsest one's matrix, in multiples of this.
	inverseUnit float32 = 1.0 / (1 << 20)
)
