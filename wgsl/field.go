package wgsl

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/kernel/gas"
)

// field is a gas whose planes share one buffer. A pass is one dispatch, and a step one
// submission.
type field struct {
	device *device
	plan   *gas.Planner
	starts []int32 // of each plane, in numbers, and then the end
	solids gas.Copy

	record, table, planes, arguments buffer
	tableWidth                       int32
	settings                         []fieldArguments
	ride                             gas.Ride
	fieldPicture
}

// fieldArguments is the struct Arguments of field.wgsl.
type fieldArguments struct {
	starts, widths     [4]int32
	height, tableWidth int32
	firstSlot, slots   int32
	pass               gas.Pass
	_                  [webgpu.ArgumentSize - 48 - unsafe.Sizeof(gas.Pass{})]byte
}

// NewField makes a gas. The first compiles the pipelines.
func (b *device) NewField(grid gas.Grid) (backend.Field, error) {
	if err := backend.CheckGrid(grid); err != nil {
		return nil, err
	}
	f := &field{device: b, plan: gas.NewPlanner(grid), starts: []int32{0}, settings: make([]fieldArguments, 0, gas.MaxCommands)}
	for i, shape := range f.plan.Shapes {
		f.starts = append(f.starts, f.starts[i]+int32(shape.Numbers()))
	}
	size := 4 * int(f.starts[len(f.plan.Shapes)])
	if limit := b.gpu.Info().MaxBinding; size > limit {
		return nil, fmt.Errorf("%w: a gas needs %d bytes, and this GPU's limit is %d", backend.ErrTooLarge, size, limit)
	}
	width, height := grid.TableSize()
	f.tableWidth = width
	err := b.compileFields()
	allocate := func(buf *buffer, label string, size int, usage webgpu.Usage) {
		if err == nil {
			err = b.replace(buf, label, size, usage)
		}
	}
	allocate(&f.planes, "gas", size, webgpu.Storage)
	allocate(&f.table, "solids", 4*int(width*height), webgpu.Storage)
	allocate(&f.record, "gas record", 4*max(gas.StepWords, gas.LookWords, gas.RideWords), webgpu.Storage)
	allocate(&f.arguments, "gas arguments", gas.MaxCommands*webgpu.ArgumentSize, webgpu.Uniform)
	if err != nil {
		f.Free()
		return nil, err
	}
	return f, nil
}

// replace gives a buffer a new size. Unlike reserve, its failure does not end the backend.
func (b *device) replace(buf *buffer, label string, size int, usage webgpu.Usage) (err error) {
	b.release(buf)
	if buf.handle, err = b.gpu.NewBuffer(label, size, usage); err == nil {
		buf.size = size
	}
	return err
}

func (f *field) Free() {
	if f.device == nil {
		return
	}
	for _, buf := range [...]*buffer{&f.record, &f.table, &f.planes, &f.arguments, &f.pixels} {
		f.device.release(buf)
	}
	for i := range f.readbacks {
		f.device.release(&f.readbacks[i].buffer)
	}
	_ = f.device.gpu.Submit() // gives the memory back; the next step meets any error
	*f = field{}
}

func (f *field) Clear() error {
	f.device.gpu.Clear(f.planes.handle, 0, 4*int(f.starts[gas.StatePlanes]))
	return f.device.submit()
}

// transferNumbers are copied at a time, which bounds the memory that a copy stages.
const transferNumbers = 1 << 21

func (f *field) Read(state *gas.State) error {
	b := f.device
	for plane, values := range state.Planes() {
		for done := 0; done < len(values); done += transferNumbers {
			part := backend.Bytes(values[done:min(done+transferNumbers, len(values))])
			if b.reserve(&b.transfer, "transfer", len(part), webgpu.Readback); b.failure != nil {
				return b.failure
			}
			b.gpu.Copy(b.transfer.handle, 0, f.planes.handle, 4*(int(f.starts[plane])+done), len(part))
			if err := b.submitAndMap(b.transfer.handle, len(part)); err != nil {
				return err
			}
			mapped, err := b.gpu.Mapped(b.transfer.handle, true)
			if err != nil {
				return err
			}
			copy(part, mapped)
			b.gpu.Unmap(b.transfer.handle)
		}
	}
	return nil
}

func (f *field) Write(state *gas.State) error {
	if err := state.Check(f.plan.Grid); err != nil {
		return err
	}
	for plane, values := range state.Planes() {
		f.device.gpu.WriteBuffer(f.planes.handle, 4*int(f.starts[plane]), backend.Bytes(values))
	}
	return f.device.gpu.Submit()
}

func (f *field) Step(step *gas.Step, solids *gas.Solids) error {
	solids, stale := f.solids.Update(f.plan.Grid, solids)
	words, width := solids.Table()
	for _, rows := range stale {
		f.device.gpu.WriteBuffer(f.table.handle, 4*int(rows.From*width), backend.Bytes(words[rows.From*width:rows.To*width]))
	}
	commands := f.plan.PlanStep(step)
	if err := f.run("step gas", commands, bytesOf(&f.plan.Step)[:4*gas.StepWords]); err != nil {
		return err
	}
	return f.device.submit()
}

func bytesOf[T any](record *T) []byte { return backend.Bytes(unsafe.Slice(record, 1)) }

// begin uploads a record and the settings, and opens a pass. It returns group 0.
func (f *field) begin(label string, record []byte) webgpu.Group {
	b := f.device
	b.gpu.WriteBuffer(f.record.handle, 0, record)
	b.gpu.WriteBuffer(f.arguments.handle, 0, backend.Bytes(f.settings))
	resources := buffers(f.record.handle, f.table.handle, f.planes.handle)
	resources[3].Buffer = f.arguments.handle
	b.gpu.BeginCompute(label)
	return b.group(b.fieldPipelines.layout, 4, resources)
}

// run records some commands.
func (f *field) run(label string, commands []gas.Command, record []byte) error {
	f.settings = f.settings[:0]
	for i := range commands {
		c := &commands[i]
		a := fieldArguments{tableWidth: f.tableWidth, pass: c.Pass}
		a.widths[3], a.height = f.plan.Look.Width, f.plan.Look.Height
		for slot, plane := range [4]gas.Plane{c.In[0], c.In[1], c.In[2], c.Out} {
			if plane != gas.Unused && plane != gas.Picture {
				a.starts[slot], a.widths[slot] = f.starts[plane], f.plan.Shapes[plane].Width
			}
		}
		if c.Out != gas.Picture {
			a.height = f.plan.Shapes[c.Out].Height
		}
		f.settings = append(f.settings, a)
	}

	b := f.device
	group := f.begin(label, record)
	for i := 0; i < len(commands) && b.failure == nil; i++ {
		if i == 0 || commands[i].Rule != commands[i-1].Rule {
			b.gpu.SetPipeline(b.fieldPipelines.rules[commands[i].Rule])
		}
		b.gpu.SetGroup(0, group, i*webgpu.ArgumentSize)
		if commands[i].Out == gas.Picture {
			b.gpu.SetGroup(1, b.group(b.layouts.buffer, 1, buffers(f.pixels.handle, 0, 0)), 0)
		}
		size := image.Pt(int(f.settings[i].widths[3]), int(f.settings[i].height))
		b.gpu.Dispatch((size.X+fieldGroupWidth-1)/fieldGroupWidth, (size.Y+fieldGroupHeight-1)/fieldGroupHeight)
	}
	b.gpu.EndPass()
	return b.failure
}

func (f *field) Carry(page int, ride *gas.Ride) error {
	if ride.Window.Count == 0 {
		return nil
	}
	f.ride, f.settings = *ride, f.settings[:0]
	f.ride.Grid = f.plan.Grid
	for _, s := range backend.Stretches(&ride.Window) {
		a := fieldArguments{firstSlot: int32(s.Slot), slots: int32(s.To - s.From)}
		a.starts[2], a.widths[2] = f.starts[gas.Velocity], f.plan.Shapes[gas.Velocity].Width
		f.settings = append(f.settings, a)
	}
	b := f.device
	group, slots := f.begin("carry particles", bytesOf(&f.ride)), b.group(b.layouts.buffer, 1, buffers(b.pages[page].slots.handle, 0, 0))
	for i := 0; i < len(f.settings) && b.failure == nil; i++ {
		groups := groupsFor(int(f.settings[i].slots))
		b.gpu.SetPipeline(b.fieldPipelines.carry)
		b.gpu.SetGroup(0, group, i*webgpu.ArgumentSize)
		b.gpu.SetGroup(1, slots, 0)
		b.gpu.Dispatch(min(groups, groupsRow), (groups+groupsRow-1)/groupsRow)
	}
	if b.gpu.EndPass(); b.failure != nil {
		return b.failure
	}
	return b.submit()
}
