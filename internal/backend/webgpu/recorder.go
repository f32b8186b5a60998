package webgpu

import (
	"math"
	"slices"
)

type passKind int

const (
	noPass passKind = iota
	computePass
	renderPass
)

func (k passKind) String() string {
	return [...]string{"outside a pass", "in a compute pass", "in a render pass"}[k]
}

type timerState int

const (
	timerUnused timerState = iota
	timerRunning
	timerStopped
)

const timerSize = 16 // bytes: two uint64

// commands is what has happened since the last Submit.
type commands struct {
	recording bool // the driver has an encoder open
	written   bool // the queue holds writes
	timer     timerState
	pass      passKind
	pipeline  *pipeline
	slots     [maxGroups]slot
	readbacks []*buffer // written to, so they must not be mapped at Submit
	retired   []*raw    // freed, and released after Submit
}

// slot is a group index of the open pass.
type slot struct {
	group  *group
	offset int
	bound  bool // the driver has it
}

func (c *commands) writesTo(b *buffer) {
	if b.usage == Readback && !slices.Contains(c.readbacks, b) {
		c.readbacks = append(c.readbacks, b)
	}
}

// record reports whether a call that belongs in the given pass may go ahead.
func (d *device) record(call string, pass passKind) bool {
	if d.stopped() {
		return false
	}
	if d.commands.pass != pass {
		d.refuse(call, "called %v, but belongs %v", d.commands.pass, pass)
		return false
	}
	if !d.commands.recording {
		d.commands.recording = true
		d.driver.beginCommands()
	}
	return !d.stopped()
}

// inPass reports whether a call that belongs in either kind of pass may go ahead.
func (d *device) inPass(call string) bool {
	if !d.stopped() && d.commands.pass == noPass {
		d.refuse(call, "called %v", noPass)
	}
	return d.err == nil
}

// canRun reports whether the pass has a pipeline, and the groups that it needs.
func (d *device) canRun(call string, pass passKind) bool {
	if !d.record(call, pass) {
		return false
	}
	p := d.commands.pipeline
	if p == nil {
		d.refuse(call, "no pipeline is set")
		return false
	}
	for i, needed := range p.layouts {
		if g := d.commands.slots[i].group; g == nil || g.layout != needed {
			d.refuse(call, "group %d is missing, or has the wrong layout for %q", i, p.label)
			return false
		}
	}
	return true
}

// bindGroups hands groups to the driver only when work is about to use them.
// The native library zeroes the buffers of a group that is bound but never
// dispatched without counting them as in use, so freeing one would crash.
func (d *device) bindGroups() {
	for i := range d.commands.pipeline.layouts {
		if s := &d.commands.slots[i]; !s.bound {
			s.bound = true
			d.driver.setGroup(i, s.group.raw, s.offset)
		}
	}
}

func (d *device) BeginCompute(label string) {
	if d.record("BeginCompute", noPass) {
		d.commands.pass = computePass
		d.driver.beginCompute(safeLabel(label))
	}
}

func (d *device) BeginRender(label string, target Texture, width, height int, erase bool) {
	switch t := find(d, "BeginRender", d.textures, target); {
	case t == nil:
	case t.format != Target:
		d.refuse("BeginRender", "the texture is not a Target")
	case width <= 0 || height <= 0 || width > t.width || height > t.height:
		d.refuse("BeginRender", "%d×%d is empty or outside the %d×%d target", width, height, t.width, t.height)
	case d.record("BeginRender", noPass):
		d.commands.pass = renderPass
		d.driver.beginRender(safeLabel(label), t.raw, d.quadIndices, width, height, erase)
	}
}

func (d *device) EndPass() {
	if d.inPass("EndPass") {
		d.commands.pass, d.commands.pipeline, d.commands.slots = noPass, nil, [maxGroups]slot{}
		d.driver.endPass()
	}
}

func (d *device) SetPipeline(handle Pipeline) {
	if p := find(d, "SetPipeline", d.pipelines, handle); p != nil && d.record("SetPipeline", p.pass) {
		d.commands.pipeline = p
		d.driver.setPipeline(p.raw)
	}
}

func (d *device) SetGroup(index int, handle Group, offset int) {
	switch g := find(d, "SetGroup", d.groups, handle); {
	case g == nil || !d.inPass("SetGroup"):
	case index < 0 || index >= maxGroups:
		d.refuse("SetGroup", "index %d is not below %d", index, maxGroups)
	case !d.allAlive(g.resources):
		d.refuse("SetGroup", "the group holds a freed buffer or texture")
	case g.argumentBytes != 0 && (offset < 0 || offset > g.argumentBytes-ArgumentSize || offset%ArgumentSize != 0):
		d.refuse("SetGroup", "offset %d is unaligned or outside %d bytes of arguments", offset, g.argumentBytes)
	default:
		if g.argumentBytes == 0 {
			offset = noOffset
		}
		d.commands.slots[index] = slot{group: g, offset: offset}
	}
}

func (d *device) allAlive(resources []Resource) bool {
	for _, r := range resources {
		if (r.Buffer != 0 && d.buffers[r.Buffer] == nil) || (r.Texture != 0 && d.textures[r.Texture] == nil) {
			return false
		}
	}
	return true
}

func (d *device) Dispatch(x, y int) {
	switch {
	case !d.canRun("Dispatch", computePass):
	case min(x, y) < 0 || max(x, y) > maxWorkgroups:
		d.refuse("Dispatch", "%d×%d workgroups is outside 0 to %d a side", x, y, maxWorkgroups)
	case x > 0 && y > 0:
		d.bindGroups()
		d.driver.dispatch(x, y)
	}
}

func (d *device) Draw(firstVertex, vertices int) {
	switch {
	case !d.canRun("Draw", renderPass):
	case firstVertex < 0 || vertices < 0 || vertices > math.MaxInt32-firstVertex:
		d.refuse("Draw", "%d vertices from %d is out of range", vertices, firstVertex)
	case vertices > 0:
		d.bindGroups()
		d.driver.draw(firstVertex, vertices)
	}
}

func (d *device) DrawQuads(quads, instance int) {
	switch {
	case !d.canRun("DrawQuads", renderPass):
	case quads < 0 || quads > MaxQuads || instance < 0 || instance >= math.MaxInt32:
		d.refuse("DrawQuads", "%d quads as instance %d is out of range", quads, instance)
	case quads > 0:
		d.bindGroups()
		d.driver.drawIndexed(quads*indicesPerQuad, instance)
	}
}

func (d *device) Copy(dst Buffer, dstOffset int, src Buffer, srcOffset, size int) {
	to, from := d.span("Copy", dst, dstOffset, size), d.span("Copy", src, srcOffset, size)
	switch {
	case to == nil || from == nil:
	case from.usage != Storage || from == to:
		d.refuse("Copy", "the source %q must be a Storage buffer other than the destination", from.label)
	case d.record("Copy", noPass) && size > 0:
		d.commands.writesTo(to)
		d.driver.copyBuffer(to.raw, dstOffset, from.raw, srcOffset, size)
	}
}

func (d *device) Clear(handle Buffer, offset, size int) {
	if b := d.span("Clear", handle, offset, size); b != nil && d.record("Clear", noPass) && size > 0 {
		d.commands.writesTo(b)
		d.driver.clearBuffer(b.raw, offset, size)
	}
}

func (d *device) StartTimer() {
	switch {
	case !d.info.Timestamps || !d.record("StartTimer", noPass):
	case d.commands.timer != timerUnused:
		d.refuse("StartTimer", "called twice in one submission")
	default:
		d.commands.timer = timerRunning
		d.driver.timestamp(d.timer, 0)
	}
}

func (d *device) StopTimer(dst Buffer, offset int) {
	if !d.info.Timestamps {
		return
	}
	switch b := d.span("StopTimer", dst, offset, timerSize); {
	case b == nil || !d.record("StopTimer", noPass):
	case d.commands.timer != timerRunning:
		d.refuse("StopTimer", "the timer is not running")
	default:
		d.commands.timer = timerStopped
		d.commands.writesTo(b)
		d.driver.timestamp(d.timer, 1)
		d.driver.resolveTimer(d.timer, d.timerResult)
		d.driver.copyBuffer(b.raw, offset, d.timerResult, 0, timerSize)
	}
}

func (d *device) Submit() error {
	c := &d.commands
	for _, b := range c.readbacks {
		if b.mapSize != 0 {
			d.refuse("Submit", "the commands write to %q, which is mapped", b.label)
			break
		}
	}
	if (c.recording || c.written) && d.record("Submit", noPass) {
		c.recording = false
		d.driver.submit()
	} else if len(c.retired) == 0 && d.err == nil {
		d.driver.reclaim()
	}
	d.endCommands()
	return d.Err()
}

// endCommands follows a submission or its discarding.
func (d *device) endCommands() {
	c := &d.commands
	for _, object := range c.retired {
		d.driver.release(object)
	}
	if len(c.retired) > 0 {
		d.driver.reclaim()
	}
	clear(c.retired)
	clear(c.readbacks)
	*c = commands{readbacks: c.readbacks[:0], retired: c.retired[:0]}
}
