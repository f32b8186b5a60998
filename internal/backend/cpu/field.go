package cpu

import (
	"image"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/gas"
)

// field is a gas whose rules are called directly. Each cell is written by one call, so
// the result is the same for any number of workers.
type field struct {
	backend *Backend
	plan    *gas.Planner
	planes  []gas.Numbers
	solids  gas.Copy
	picture image.RGBA
	bytes   int64

	// Of the command that is running:
	memory   gas.Memory
	command  *gas.Command
	size     image.Point
	bandRows int
	colour   int32
	carrier  carrier
}

// NewField makes a gas.
func (b *Backend) NewField(grid gas.Grid) (backend.Field, error) {
	if err := backend.CheckGrid(grid); err != nil {
		return nil, err
	}
	f := &field{backend: b, plan: gas.NewPlanner(grid), memory: gas.Memory{Grid: grid}}
	for _, shape := range f.plan.Shapes {
		f.planes = append(f.planes, gas.Numbers{Values: make([]float32, shape.Numbers()), Width: shape.Width})
		f.bytes += 4 * int64(shape.Numbers())
	}
	b.stats.Objects++
	b.stats.Bytes += f.bytes
	return f, nil
}

func (f *field) Free() {
	if f.planes != nil && f.backend.workers != nil {
		f.backend.stats.Objects--
		f.backend.stats.Bytes -= f.bytes
	}
	*f = field{}
}

func (f *field) Clear() error {
	for _, plane := range f.planes[:gas.StatePlanes] {
		clear(plane.Values)
	}
	return nil
}

func (f *field) Read(state *gas.State) error {
	for plane, values := range state.Planes() {
		copy(values, f.planes[plane].Values)
	}
	return nil
}

func (f *field) Write(state *gas.State) error {
	if err := state.Check(f.plan.Grid); err != nil {
		return err
	}
	for plane, values := range state.Planes() {
		copy(f.planes[plane].Values, values)
	}
	return nil
}

func (f *field) useSolids(solids *gas.Solids) {
	solids, _ = f.solids.Update(f.plan.Grid, solids)
	f.memory.Words, f.memory.WordWidth = solids.Table()
}

func (f *field) Step(step *gas.Step, solids *gas.Solids) error {
	f.useSolids(solids)
	f.run(f.plan.PlanStep(step))
	return nil
}

func (f *field) Shade(look *gas.Look, size image.Point) error {
	if err := backend.CheckPicture(size); err != nil {
		return err
	}
	if f.memory.Words == nil {
		f.useSolids(nil)
	}
	f.picture = image.RGBA{Pix: resized(f.picture.Pix, 4*size.X*size.Y), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	f.run(f.plan.PlanShade(look, size))
	return nil
}

func (f *field) Picture(bool) (image.Image, error) {
	if f.picture.Pix == nil {
		return nil, nil
	}
	return &f.picture, nil
}

func (f *field) Painted() *gas.Look { return &f.plan.Look }

// bandCells is enough cells to repay waking another core.
const bandCells = 2048

func (f *field) run(commands []gas.Command) {
	for i := range commands {
		f.command, f.size = &commands[i], f.picture.Rect.Max
		if out := f.command.Out; out != gas.Picture {
			f.size = image.Pt(int(f.plan.Shapes[out].Width), int(f.plan.Shapes[out].Height))
		}
		for slot, plane := range f.command.In {
			if f.memory.In[slot] = (gas.Numbers{}); plane != gas.Unused {
				f.memory.In[slot] = f.planes[plane]
			}
		}
		f.bandRows = (bandCells + f.size.X - 1) / f.size.X
		bands := (f.size.Y + f.bandRows - 1) / f.bandRows
		f.colour = 0
		f.backend.workers.Run(f, bands)
		if f.inTwoColours() {
			f.colour, f.memory.In[1] = 1, f.planes[f.command.Out]
			f.backend.workers.Run(f, bands)
		}
	}
}

// inTwoColours says that the command is a sweep that takes the red cells and then the
// black. Here the black can read the red, which is a third of the work of gas.Smooth.
func (f *field) inTwoColours() bool {
	return f.command.Rule == gas.RuleSmooth && f.command.Pass.Keep != 0
}

// The rules of a step, by what they take and return.
var (
	amountRules = [gas.RuleCount]func(*gas.Memory, *gas.Step, int32, int32) gas.Vec3{
		gas.RuleReact: gas.React, gas.RulePredictAmounts: gas.PredictAmounts, gas.RuleCorrectAmounts: gas.CorrectAmounts,
	}
	faceRules = [gas.RuleCount]func(*gas.Memory, *gas.Step, int32, int32, int32) float32{
		gas.RuleShiftVelocity: gas.ShiftVelocity, gas.RulePredictVelocity: gas.PredictVelocity,
		gas.RuleCorrectVelocity: gas.CorrectVelocity, gas.RuleAccelerate: gas.Accelerate,
	}
	cellRules = [gas.RuleCount]func(*gas.Memory, *gas.Step, int32, int32) float32{
		gas.RuleCurl: gas.Curl, gas.RuleDivergence: gas.Divergence,
	}
	levelRules = [gas.RuleCount]func(*gas.Memory, *gas.Pass, int32, int32) float32{
		gas.RuleShiftPressure: gas.ShiftPressure, gas.RuleRestrict: gas.Restrict, gas.RuleSolve: gas.Solve,
		gas.RuleProlong: gas.Prolong, gas.RuleSmooth: gas.Smooth,
	}
)

// Do runs the command on one band of rows.
func (f *field) Do(_, band int) {
	for y := band * f.bandRows; y < min((band+1)*f.bandRows, f.size.Y); y++ {
		if f.command.Out == gas.Picture {
			f.shadeRow(y)
			continue
		}
		length := f.size.X * gas.Signatures[f.command.Rule].Lanes
		f.fillRow(f.planes[f.command.Out].Values[y*length:][:length], int32(y))
	}
}

func (f *field) fillRow(row []float32, y int32) {
	m, step, pass, width := &f.memory, &f.plan.Step, &f.command.Pass, int32(f.size.X)
	switch rule := f.command.Rule; {
	case f.inTwoColours():
		if f.colour == 0 {
			copy(row, m.In[1].Values[y*width:])
		}
		for x := (y + f.colour) & 1; x < width; x += 2 {
			row[x] = gas.Relax(m, pass, x, y)
		}
	case amountRules[rule] != nil:
		for x := range width {
			amounts := amountRules[rule](m, step, x, y)
			row[3*x], row[3*x+1], row[3*x+2] = amounts.X, amounts.Y, amounts.Z
		}
	case faceRules[rule] != nil:
		for i := range 2 * width {
			row[i] = faceRules[rule](m, step, i>>1, y, i&1)
		}
	case cellRules[rule] != nil:
		for x := range width {
			row[x] = cellRules[rule](m, step, x, y)
		}
	case levelRules[rule] != nil:
		for x := range width {
			row[x] = levelRules[rule](m, pass, x, y)
		}
	case rule == gas.RuleProject:
		for i := range 2 * width {
			row[i] = gas.Project(m, pass, i>>1, y, i&1)
		}
	case rule == gas.RuleShadow:
		for x := range width {
			row[x] = gas.Shadow(m, &f.plan.Look, x, y)
		}
	}
}

func (f *field) shadeRow(y int) {
	row := f.picture.Pix[y*f.picture.Stride:]
	for x := range f.size.X {
		color := kernel.PackColor(gas.Shade(&f.memory, &f.plan.Look, int32(x), int32(y)))
		row[4*x], row[4*x+1], row[4*x+2], row[4*x+3] = byte(color), byte(color>>8), byte(color>>16), byte(color>>24)
	}
}

// carrier drags the particles of one pool.
type carrier struct {
	memory gas.Memory
	ride   gas.Ride
	slots  []kernel.Slot
}

func (f *field) Carry(page int, ride *gas.Ride) error {
	c := &f.carrier
	c.ride, c.slots, c.memory.In[2] = *ride, f.backend.pages[page].Slots, f.planes[gas.Velocity]
	c.ride.Grid = f.plan.Grid
	f.backend.workers.Run(c, (int(ride.Window.Count)+bandCells-1)/bandCells)
	c.slots = nil
	return nil
}

func (c *carrier) Do(_, piece int) {
	for index := int32(piece * bandCells); index < min(int32(piece+1)*bandCells, c.ride.Window.Count); index++ {
		slot := &c.slots[kernel.SlotOf(&c.ride.Window, index)]
		velocity := gas.Carry(&c.memory, &c.ride, slot.PositionAge, slot.VelocityLife)
		slot.VelocityLife.X, slot.VelocityLife.Y = velocity.X, velocity.Y
	}
}
