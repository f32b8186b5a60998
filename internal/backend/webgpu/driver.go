package webgpu

import (
	"fmt"
	"image"
	"time"
)

// A driver passes calls to one WebGPU implementation. The device has checked
// every argument and the order of the calls, so a driver checks nothing. Each
// build defines raw, its reference to one of the implementation's objects.
type driver interface {
	// Errors from these wrap backend.ErrOutOfMemory when that is the cause.
	newBuffer(label string, size int, usage usageFlags) (*raw, error)
	newTexture(label string, width, height int, format Format) (*raw, error)
	newLayout(bindings []Binding) (*raw, error)
	newGroup(layout *raw, entries []entry) (*raw, error)
	newModule(label, source string) (*raw, error)
	newPipeline(shader Shader, module *raw, layouts []*raw) (*raw, error)
	// newTimer makes a set of two timestamp queries.
	newTimer() (*raw, error)
	// release gives the object's memory back once submitted work is done with it.
	release(object *raw)

	writeBuffer(buffer *raw, offset int, data []byte)
	writeTexture(texture *raw, area image.Rectangle, pixels []byte)

	beginCommands()
	beginCompute(label string)
	beginRender(label string, target, indices *raw, width, height int, erase bool)
	endPass()
	setPipeline(pipeline *raw)
	// setGroup takes noOffset for a group without Arguments.
	setGroup(index int, group *raw, offset int)
	dispatch(x, y int)
	draw(firstVertex, vertices int)
	drawIndexed(indices, instance int)
	copyBuffer(dst *raw, dstOffset int, src *raw, srcOffset, size int)
	clearBuffer(buffer *raw, offset, size int)
	timestamp(timer *raw, query int)
	resolveTimer(timer, dst *raw)
	// submit ends the commands, and runs them unless they are invalid.
	submit()
	// discard drops the commands, and any open pass.
	discard()
	// reclaim frees the released objects that finished work was holding.
	reclaim()

	startMap(buffer *raw, size int)
	// mapped returns nil while the bytes have not arrived.
	mapped(buffer *raw, size int, wait bool) ([]byte, error)
	unmap(buffer *raw)

	// failure returns the first error that no call returned.
	failure() error
	// close releases the objects, in order, and then the device.
	close(objects []*raw)
}

const noOffset = -1

// entry is one checked Resource. A LinearSampler has no object.
type entry struct {
	binding Binding
	object  *raw
	size    int // bytes of a buffer
}

// usageFlags are WebGPU's GPUBufferUsage bits, the same in C and JavaScript.
type usageFlags uint32

const (
	usageMapRead      usageFlags = 0x001
	usageCopySrc      usageFlags = 0x004
	usageCopyDst      usageFlags = 0x008
	usageIndex        usageFlags = 0x010
	usageUniform      usageFlags = 0x040
	usageStorage      usageFlags = 0x080
	usageIndirect     usageFlags = 0x100
	usageQueryResolve usageFlags = 0x200
)

var flagsOfUsage = map[Usage]usageFlags{
	Storage:  usageCopyDst | usageStorage | usageCopySrc | usageIndirect,
	Uniform:  usageCopyDst | usageUniform,
	Readback: usageCopyDst | usageMapRead,
}

// visibility returns WebGPU's GPUShaderStage bits.
func (b Binding) visibility() uint32 {
	const vertex, fragment, compute = 1, 2, 4
	if b == WriteStorage {
		return compute
	}
	return vertex | fragment | compute
}

// usage returns WebGPU's GPUTextureUsage bits.
func (f Format) usage() uint32 {
	const copyDst, sampled, attachment = 0x02, 0x04, 0x10
	if f == Target {
		return sampled | attachment
	}
	return sampled | copyDst
}

func (f Format) bytesPerPixel() int {
	if f == Target {
		return 8
	}
	return 4
}

// largestBuffer caps the limits asked of an adapter, in bytes. NVIDIA reports
// more, but asking for it makes the native library refuse far smaller buffers.
const largestBuffer = 2<<30 - 256

// timedOut is the cause given when a wait passes its limit.
func timedOut(limit time.Duration) error {
	return fmt.Errorf("no answer from the GPU in %v", limit)
}
