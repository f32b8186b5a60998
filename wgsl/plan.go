package wgsl

import (
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
)

const (
	groupSize = 256     // threads in a workgroup
	groupsRow = 1 << 15 // workgroups across a dispatch
)

func groupsFor(threads int) int { return (threads + groupSize - 1) / groupSize }

// arguments is the struct Arguments of tables.wgsl.
type arguments struct {
	tasks, crop, bins       [4]int32
	book                    kernel.Vec4
	cell                    kernel.Vec2
	flags                   int32
	softness                float32
	depthAxes               kernel.Vec4
	depthOffset, targetSize kernel.Vec2
	surface                 kernel.Vec3
	_                       float32
	atlasPixel              kernel.Vec2
	strips                  [2]int32
	recolor                 kernel.Vec4
	_                       [webgpu.ArgumentSize - 160]byte
}

// tables is the buffers of bind group 0.
type tables struct {
	programs, frames, world, arguments buffer

	programTable                *effect.Table
	programVersion, gridVersion int
}

func (t *tables) usePrograms(table *effect.Table) { t.programTable, t.programVersion = table, -1 }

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
	pipeline  webgpu.Pipeline
	bind      [3]binding // groups 1 to 3
	arguments int
	count     int // workgroups, quads or bytes
	buffer    *buffer
	// fresh says that a draw is its surface's first, and starts by clearing the target.
	fresh bool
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
	layout   webgpu.Layout
	buffers  [3]*buffer
	page     int
	textures [2]webgpu.Texture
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

func (p *plan) add(kind commandKind, pipeline webgpu.Pipeline, count, arguments int, bind [3]binding) {
	p.commands = append(p.commands, command{kind: kind, pipeline: pipeline, bind: bind, arguments: arguments, count: count})
}

func (p *plan) erase(buf *buffer, size int) {
	p.commands = append(p.commands, command{kind: erase, buffer: buf, count: size})
}
