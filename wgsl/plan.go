package wgsl

import (
	"image"
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/gpu"
	"github.com/hibana-go/hibana/internal/program"
	"github.com/hibana-go/hibana/internal/rules"
)

const (
	groupSize = 256     // threads in a workgroup
	groupsRow = 1 << 15 // workgroups across a dispatch
)

func groupsFor(threads int) int { return (threads + groupSize - 1) / groupSize }

// arguments is the struct Arguments of tables.wgsl.
type arguments struct {
	tasks, crop, bins       [4]int32
	book                    rules.Vec4
	cell                    rules.Vec2
	flags                   int32
	softness                float32
	depthAxes               rules.Vec4
	depthOffset, targetSize rules.Vec2
	surface                 rules.Vec3
	_                       float32
	sheetPixel              rules.Vec2
	_                       [gpu.ArgumentSize - 136]byte
}

// tables is the buffers of bind group 0.
type tables struct {
	programs, frames, world, arguments buffer

	programTable                *program.Table
	programVersion, gridVersion int
}

func (t *tables) usePrograms(table *program.Table) { t.programTable, t.programVersion = table, -1 }

// plan is one submission. It is listed before it is recorded, because its
// buffers must have their final sizes before anything is bound.
type plan struct {
	frame    []int32
	settings []arguments
	commands []command
	// failure is the first error in making a buffer or a group. It ends the backend.
	failure error
}

// command is a dispatch, a draw, or the clearing of a buffer.
type command struct {
	kind      commandKind
	pipeline  gpu.Pipeline
	bind      [3]binding // groups 1 to 3
	arguments int
	count     int // workgroups, quads or bytes
	buffer    *buffer
}

type commandKind int

const (
	dispatch commandKind = iota
	drawQuads
	drawTriangle
	erase
)

// binding names a bind group whose buffers may yet grow.
type binding struct {
	layout   gpu.Layout
	buffers  [3]*buffer
	page     int
	textures [2]gpu.Texture
}

func (p *plan) begin() { p.frame, p.settings, p.commands = p.frame[:0], p.settings[:0], p.commands[:0] }

// put appends records to the frame table, and returns their word offset.
func put[T any](p *plan, records []T) int32 {
	start, bytes := len(p.frame), backend.Bytes(records)
	p.frame = append(p.frame, unsafe.Slice((*int32)(unsafe.Pointer(unsafe.SliceData(bytes))), len(bytes)/4)...)
	return int32(start)
}

// taskList is the pools of one dispatch or draw. Nothing else may be put in the
// frame table while one is being filled.
type taskList struct {
	start, count int32
	total        int // threads or quads
}

func (p *plan) newTasks() taskList { return taskList{start: int32(len(p.frame))} }

func (p *plan) addTask(list *taskList, record int32, size int, extra int32) {
	p.frame = append(p.frame, int32(list.total), record, extra)
	list.count++
	list.total += size
}

// with is the arguments for a task list and a kernel's own two numbers.
func (l taskList) with(z, w int) arguments {
	return arguments{tasks: [4]int32{l.start, l.count, int32(z), int32(w)}}
}

func (p *plan) set(a arguments) int {
	p.settings = append(p.settings, a)
	return len(p.settings) - 1
}

func (p *plan) add(kind commandKind, pipeline gpu.Pipeline, count, arguments int, bind [3]binding) {
	p.commands = append(p.commands, command{kind: kind, pipeline: pipeline, bind: bind, arguments: arguments, count: count})
}

func (p *plan) erase(buf *buffer, size int) {
	p.commands = append(p.commands, command{kind: erase, buffer: buf, count: size})
}

func (b *device) resolve(bind *binding) gpu.Group {
	switch {
	case bind.layout == b.layouts.images:
		return b.group(bind.layout, 3, [4]gpu.Resource{{Texture: bind.textures[0]}, {Texture: bind.textures[1]}})
	case bind.layout == b.layouts.output:
		return b.group(bind.layout, 2, [4]gpu.Resource{{Buffer: bind.buffers[0].handle}, {Texture: bind.textures[0]}})
	case bind.buffers[0] == nil:
		return b.pageGroup(bind.page, bind.layout)
	}
	var resources [4]gpu.Resource
	count := 0
	for ; count < len(bind.buffers) && bind.buffers[count] != nil; count++ {
		b.reserve(bind.buffers[count], "scratch", 0, gpu.Storage) // it may be bound without being used
		resources[count].Buffer = bind.buffers[count].handle
	}
	return b.group(bind.layout, count, resources)
}

// upload writes the tables that the plan reads, and returns their group.
func (b *device) upload() gpu.Group {
	write := func(buf *buffer, label string, data []byte, usage gpu.Usage) {
		if b.reserve(buf, label, len(data), usage); b.failure == nil && len(data) > 0 {
			b.gpu.WriteBuffer(buf.handle, 0, data)
		}
	}
	if b.programVersion != b.programTable.Version {
		b.programVersion = b.programTable.Version
		write(&b.programs, "programs", backend.Bytes(b.programTable.Words), gpu.Storage)
	}
	write(&b.frames, "frame", backend.Bytes(b.frame), gpu.Storage)
	write(&b.arguments, "arguments", backend.Bytes(b.settings), gpu.Uniform)
	b.reserve(&b.world, "world", 4*rules.WorldWords, gpu.Storage)
	resources := buffers(b.programs.handle, b.frames.handle, b.world.handle)
	resources[3].Buffer = b.arguments.handle
	return b.group(b.layouts.tables, 4, resources)
}

func (b *device) uploadWorld(batch *backend.Batch) {
	header, grid, edges := backend.WorldHeader(batch.World), backend.Bytes(batch.World.Grid), backend.Bytes(batch.World.Edges)
	grown := b.reserve(&b.world, "world", len(header)+len(grid)+len(edges), gpu.Storage)
	if b.failure != nil {
		return
	}
	b.gpu.WriteBuffer(b.world.handle, 0, header)
	if (grown || b.gridVersion != batch.GridVersion) && len(edges) > 0 {
		b.gpu.WriteBuffer(b.world.handle, len(header), grid)
		b.gpu.WriteBuffer(b.world.handle, len(header)+len(grid), edges)
	}
	b.gridVersion = batch.GridVersion
}

// record turns the plan into passes. Draws go to the top left of the target,
// which the first of them clears.
func (b *device) record(label string, target image.Point) error {
	tables, fresh := b.upload(), true
	const outside, inCompute, inRender = 0, 1, 2
	pass := outside
	for i := 0; i < len(b.commands) && b.failure == nil; i++ {
		c := &b.commands[i]
		wanted := [...]int{dispatch: inCompute, drawQuads: inRender, drawTriangle: inRender, erase: outside}[c.kind]
		if pass != wanted {
			if pass != outside {
				b.gpu.EndPass()
			}
			switch pass = wanted; pass {
			case inCompute:
				b.gpu.BeginCompute(label)
			case inRender:
				b.gpu.BeginRender(label, b.target, target.X, target.Y, fresh)
				fresh = false
			}
		}
		if c.kind == erase {
			b.gpu.Clear(c.buffer.handle, 0, c.count)
		} else {
			b.issue(c, tables)
		}
	}
	if pass != outside {
		b.gpu.EndPass()
	}
	return b.failure
}

func (b *device) issue(c *command, tables gpu.Group) {
	b.gpu.SetPipeline(c.pipeline)
	b.gpu.SetGroup(0, tables, c.arguments*gpu.ArgumentSize)
	for i := 0; i < len(c.bind) && c.bind[i].layout != 0; i++ {
		if group := b.resolve(&c.bind[i]); b.failure == nil {
			b.gpu.SetGroup(i+1, group, 0)
		}
	}
	switch {
	case b.failure != nil:
	case c.kind == dispatch:
		b.gpu.Dispatch(min(c.count, groupsRow), (c.count+groupsRow-1)/groupsRow)
	case c.kind == drawTriangle:
		b.gpu.Draw(0, 3)
	default:
		for first := 0; first < c.count; first += gpu.MaxQuads {
			b.gpu.DrawQuads(min(c.count-first, gpu.MaxQuads), first/gpu.MaxQuads)
		}
	}
}
