package gas

import (
	"image"
	"unsafe"
)

// Plane is one of a field's arrays. The first StatePlanes last from step to step.
type Plane int32

// The planes. Each level of the multigrid adds more.
const (
	Amounts Plane = iota
	Velocity
	Pressure
	reacted
	predicted
	velocityA
	velocityB
	// scalar holds the curl during a step, and the shadow during shading.
	scalar
	firstLevelPlane

	StatePlanes = 3
	// Picture stands for the output of Shade, and Unused for an input that is not read.
	Picture Plane = -1
	Unused  Plane = -2
)

// The planes of a level: its divergence, and two pressures that passes alternate between.
func divergenceOf(level int) Plane { return firstLevelPlane + Plane(3*level) }
func spareOf(level int) Plane      { return divergenceOf(level) + 1 }

func pressureOf(level int) Plane {
	if level == 0 {
		return Pressure
	}
	return divergenceOf(level) - 1
}

// Shape is a plane's size in cells, and the numbers in each.
type Shape struct{ Width, Height, Lanes int32 }

// Numbers is how many the plane holds.
func (s Shape) Numbers() int { return int(s.Width) * int(s.Height) * int(s.Lanes) }

// Shapes has every plane's, indexed by Plane.
func (g Grid) Shapes() []Shape {
	fine, faces, cells := Shape{g.Columns * g.Detail, g.Rows * g.Detail, 3}, Shape{g.Columns + 1, g.Rows + 1, 2}, Shape{g.Columns, g.Rows, 1}
	shapes := []Shape{Amounts: fine, Velocity: faces, Pressure: cells, reacted: fine, predicted: fine, velocityA: faces, velocityB: faces, scalar: cells}
	shapes = append(shapes, cells, cells)
	for _, level := range g.levels()[1:] {
		shape := Shape{level.Columns, level.Rows, 1}
		shapes = append(shapes, shape, shape, shape)
	}
	return shapes
}

// Rule is one of the functions that a pass can run.
type Rule int

// The rules, each named for its function.
const (
	RuleReact Rule = iota
	RulePredictAmounts
	RuleCorrectAmounts
	RuleShiftVelocity
	RulePredictVelocity
	RuleCorrectVelocity
	RuleAccelerate
	RuleCurl
	RuleDivergence
	RuleShiftPressure
	RuleRestrict
	RuleSolve
	RuleProlong
	RuleSmooth
	RuleProject
	RuleShadow
	RuleShade
	RuleCount
)

// Signature says how a backend calls a rule.
type Signature struct {
	Name string
	// Lanes is 1 for a rule that returns a cell's number, 2 for one that takes an axis,
	// 3 for one that returns three amounts, and 4 for one that returns a pixel.
	Lanes int
	// Words is how much of the Step or the Look it reads.
	Words int
}

// Sizes of records, in 32-bit words.
const (
	StepWords   = int(unsafe.Sizeof(Step{}) / 4)
	HeaderWords = int(unsafe.Offsetof(Step{}.Sources) / 4)
	LookWords   = int(unsafe.Sizeof(Look{}) / 4)
	RideWords   = int(unsafe.Sizeof(Ride{}) / 4)
	PassWords   = int(unsafe.Sizeof(Pass{}) / 4)
)

// Signatures is indexed by Rule.
var Signatures = [RuleCount]Signature{
	RuleReact:           {"React", 3, StepWords},
	RulePredictAmounts:  {"PredictAmounts", 3, HeaderWords},
	RuleCorrectAmounts:  {"CorrectAmounts", 3, HeaderWords},
	RuleShiftVelocity:   {"ShiftVelocity", 2, HeaderWords},
	RulePredictVelocity: {"PredictVelocity", 2, HeaderWords},
	RuleCorrectVelocity: {"CorrectVelocity", 2, HeaderWords},
	RuleAccelerate:      {"Accelerate", 2, StepWords},
	RuleCurl:            {"Curl", 1, HeaderWords},
	RuleDivergence:      {"Divergence", 1, HeaderWords},
	RuleShiftPressure:   {"ShiftPressure", 1, HeaderWords},
	RuleRestrict:        {"Restrict", 1, HeaderWords},
	RuleSolve:           {"Solve", 1, HeaderWords},
	RuleProlong:         {"Prolong", 1, HeaderWords},
	RuleSmooth:          {"Smooth", 1, HeaderWords},
	RuleProject:         {"Project", 2, HeaderWords},
	RuleShadow:          {"Shadow", 1, LookWords},
	RuleShade:           {"Shade", 4, LookWords},
}

// MaxCommands is more than any plan has.
const MaxCommands = 160

// Command runs a rule at every cell of a plane.
type Command struct {
	Rule Rule
	Out  Plane
	In   [3]Plane
	Pass Pass
}

// Planner lists the commands of one field, which are the same on every backend.
// Planning allocates nothing.
type Planner struct {
	Grid   Grid
	Shapes []Shape
	// Step and Look are the records that the latest commands read.
	Step     Step
	Look     Look
	levels   []Level
	commands []Command
}

// NewPlanner takes a grid that has been checked.
func NewPlanner(g Grid) *Planner {
	return &Planner{Grid: g, Shapes: g.Shapes(), levels: g.levels(), commands: make([]Command, 0, MaxCommands)}
}

func (p *Planner) add(rule Rule, out Plane, pass Pass, first, second, third Plane) {
	p.commands = append(p.commands, Command{rule, out, [3]Plane{first, second, third}, pass})
}

// PlanStep returns commands that are valid until the next plan.
func (p *Planner) PlanStep(step *Step) []Command {
	p.commands = p.commands[:0]
	if !(step.Dt > 0) && step.ShiftX == 0 && step.ShiftY == 0 && step.SourceCount == 0 {
		return nil
	}
	s := &p.Step
	*s = *step
	s.Grid = p.Grid
	s.resolve()

	before, after := Velocity, velocityB
	if s.ShiftX != 0 || s.ShiftY != 0 {
		before, after = after, before
		p.add(RuleShiftVelocity, before, Pass{}, Unused, Unused, Velocity)
		shift := p.pass(0, 1)
		shift.ShiftX, shift.ShiftY = s.ShiftX, s.ShiftY
		p.add(RuleShiftPressure, spareOf(0), shift, Unused, Pressure, Unused)
		p.add(RuleShiftPressure, Pressure, p.pass(0, 1), Unused, spareOf(0), Unused)
	}
	p.add(RuleReact, reacted, Pass{}, Amounts, Unused, Unused)
	p.add(RulePredictAmounts, predicted, Pass{}, reacted, Unused, before)
	p.add(RuleCorrectAmounts, Amounts, Pass{}, reacted, predicted, before)
	p.add(RulePredictVelocity, velocityA, Pass{}, Unused, Unused, before)
	p.add(RuleCorrectVelocity, after, Pass{}, Unused, velocityA, before)
	if s.Vorticity > 0 {
		p.add(RuleCurl, scalar, Pass{}, Unused, Unused, after)
	}
	p.add(RuleAccelerate, velocityA, Pass{}, Amounts, scalar, after)
	p.add(RuleDivergence, divergenceOf(0), Pass{}, Amounts, Unused, velocityA)
	pressure, keep := Pressure, float32(warmStart)
	for _, sweeps := range fineSweeps {
		pressure, keep = p.cycle(pressure, keep, sweeps), 1
	}
	p.add(RuleProject, Velocity, p.pass(0, 1), Unused, pressure, velocityA)
	return p.commands
}

// warmStart is how much of the last step's pressure a step starts from. Below 1, it
// bounds the pressure in a sealed room, where expansion has no solution.
const warmStart = 0.9

// fineSweeps has the sweeps of the finest level for each cycle of a step. Each sweep and
// each cycle changes planes, so together they must be even in number.
var fineSweeps = [...]int{2, 1, 2}

const coarseSweeps = 2

// cycle plans one multigrid cycle, from a pressure in one of the finest level's two
// planes. It returns the plane that has the result.
func (p *Planner) cycle(from Plane, keep float32, sweeps int) Plane {
	coarsest := len(p.levels) - 1
	p.add(RuleRestrict, divergenceOf(1), p.pass(0, keep), divergenceOf(0), from, Unused)
	for level := 1; level < coarsest; level++ {
		p.add(RuleRestrict, divergenceOf(level+1), p.pass(level, 0), divergenceOf(level), Unused, Unused)
	}
	coarse := pressureOf(coarsest)
	if p.levels[coarsest].isDirect() {
		p.add(RuleSolve, coarse, p.pass(coarsest, 0), divergenceOf(coarsest), Unused, Unused)
	} else {
		// The level is long and thin, so the air on either side is all that matters.
		p.add(RuleSmooth, coarse, p.pass(coarsest, 0), divergenceOf(coarsest), Unused, Unused)
		coarse = p.smooth(coarsest, coarse, 1)
	}
	for level := coarsest - 1; level > 0; level-- {
		p.add(RuleProlong, pressureOf(level), p.pass(level, 0), Unused, Unused, coarse)
		coarse = p.smooth(level, pressureOf(level), coarseSweeps)
	}
	p.add(RuleProlong, otherOf(0, from), p.pass(0, keep), Unused, from, coarse)
	return p.smooth(0, otherOf(0, from), sweeps)
}

// smooth plans some sweeps of a level, and returns the plane that has the result.
func (p *Planner) smooth(level int, from Plane, sweeps int) Plane {
	for range sweeps {
		p.add(RuleSmooth, otherOf(level, from), p.pass(level, 1), divergenceOf(level), from, Unused)
		from = otherOf(level, from)
	}
	return from
}

// otherOf is a level's other plane of pressure.
func otherOf(level int, plane Plane) Plane { return pressureOf(level) + spareOf(level) - plane }

func (p *Planner) pass(level int, keep float32) Pass { return passOf(p.levels, level, keep) }

func passOf(levels []Level, level int, keep float32) Pass {
	pass := Pass{Fine: levels[level], FineEdge: edgeOf(levels, level), Keep: keep}
	pass.LastLink = vec2(2*pass.FineEdge.X/(pass.FineEdge.X+2), 2*pass.FineEdge.Y/(pass.FineEdge.Y+2))
	if pass.Coarse.Y = levels[0].Rows + levels[1].Rows; level+1 < len(levels) {
		pass.Coarse, pass.CoarseEdge = levels[level+1], edgeOf(levels, level+1)
	}
	return pass
}

// edgeOf is a level's conductances to the right and bottom edges. Where a side does not
// halve evenly, the last cell is thin, so its centre is nearer to both its neighbours.
func edgeOf(levels []Level, level int) Vec2 {
	toEdge := func(finest, cells int32) float32 {
		return 2 / (float32(finest)/float32(int32(1)<<level) - float32(cells-1))
	}
	return vec2(toEdge(levels[0].Columns, levels[level].Columns), toEdge(levels[0].Rows, levels[level].Rows))
}

// PlanShade returns the commands that paint a picture of some size.
func (p *Planner) PlanShade(look *Look, size image.Point) []Command {
	p.commands, p.Look = p.commands[:0], *look
	p.Look.Grid, p.Look.Width, p.Look.Height = p.Grid, int32(size.X), int32(size.Y)
	p.add(RuleShadow, scalar, Pass{}, Amounts, Unused, Velocity)
	p.add(RuleShade, Picture, Pass{}, Amounts, scalar, Velocity)
	return p.commands
}
