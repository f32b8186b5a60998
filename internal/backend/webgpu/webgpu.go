// Package webgpu is the seam between Hibana and WebGPU: the few calls that the
// wgsl backend needs, served by go-webgpu on desktop, by navigator.gpu in
// browsers, and by nothing elsewhere.
//
// A Device is used by one goroutine at a time. No misuse reaches the native
// library, which would abort the process: it becomes the device's error. Once
// a device has an error, recording and submitting do nothing. A browser reports
// what only WebGPU's validation finds a little after the Submit.
//
// One fault is beyond this package: when a desktop driver itself fails a submit
// or a poll, as after a GPU reset, the native library aborts the process.
package webgpu

import (
	"fmt"
	"image"
	"time"

	"github.com/hibana-go/hibana/internal/backend"
)

// ErrUnavailable means that there is no WebGPU here. The other errors that
// callers tell apart are those of package backend.
var ErrUnavailable = backend.ErrNoWebGPU

// Request says which device to open. Each build defines its Open method, whose
// errors wrap ErrUnavailable.
type Request struct {
	// LowPower prefers an integrated GPU to a discrete one.
	LowPower bool
	// NeedHardware refuses a software adapter.
	NeedHardware bool
	// Canvas has a browser find out first whether a Presenter can present.
	Canvas bool
}

// Open opens a device on the fastest adapter of any kind.
func Open() (Device, error) { return Request{}.Open() }

// check refuses an adapter that does not meet the request.
func (r Request) check(adapter Info) error {
	if r.NeedHardware && !adapter.Hardware {
		return fmt.Errorf("the only adapter, %s, is software", adapter.Name)
	}
	return nil
}

// Timeout bounds every wait on a hardware device, except that a browser has six
// times as long to compile a pipeline. A wait that passes its bound loses the device.
const Timeout = 20 * time.Second

// softwareTimeout takes its place on a software adapter, which compiles a shader
// during the first work that uses it, on cores that may be busy.
const softwareTimeout = 10 * time.Minute

// Info describes an open device.
type Info struct {
	Name     string
	Hardware bool
	// Timestamps is false where the GPU has none, or their unit is unknown.
	Timestamps bool
	// SlowZeroing says that a kernel with a large workgroup array can take tens of
	// seconds to compile. For Direct3D 12, the native library zeroes an array in
	// one assignment, which Microsoft's compiler, FXC, is that slow to optimise.
	SlowZeroing bool
	// MaxBinding is the most bytes in one storage binding.
	MaxBinding int
	// MaxTextureSide is in pixels.
	MaxTextureSide int
}

// Handles to a device's objects. Zero is none.
type (
	Buffer   int32
	Texture  int32
	Layout   int32
	Group    int32
	Pipeline int32
)

// Usage is what a buffer is for.
type Usage int

// Buffer usages. All can be copied to; Storage can be copied from and can hold
// dispatch arguments.
const (
	Storage Usage = iota
	Uniform
	Readback
)

// Format is a texture's format and purpose.
type Format int

const (
	// Image is rgba8unorm, written from the host and sampled.
	Image Format = iota
	// Target is rgba16float, rendered to and loaded from.
	Target
)

// Binding is the kind of one entry in a layout. Entries are numbered from 0.
type Binding int

const (
	// ReadStorage is visible to every stage.
	ReadStorage Binding = iota
	// WriteStorage is visible to compute shaders.
	WriteStorage
	// Arguments is ArgumentSize bytes of a Uniform buffer, at a dynamic offset.
	// A layout has at most one.
	Arguments
	// Sampled is a filterable 2D texture, visible to every stage.
	Sampled
	// LinearSampler clamps to the edge. Its Resource is left empty.
	LinearSampler
)

// ArgumentSize is both the size and the alignment of an Arguments binding, in bytes.
const ArgumentSize = 256

// Resource fills one entry of a group with a whole buffer or a texture.
type Resource struct {
	Buffer  Buffer
	Texture Texture
}

// Shader describes a pipeline. With Compute empty it is a render pipeline: no
// vertex buffers, triangle lists, no culling, premultiplied source-over into a
// Target.
type Shader struct {
	Label, Source             string
	Compute, Vertex, Fragment string // entry points
	Layouts                   []Layout
	// Screen scales each channel of the target's colour by one minus that of the
	// fragment. Otherwise fragments are blended source-over.
	Screen bool
}

// Stats counts what a device holds.
type Stats struct {
	Buffers, Textures, Groups, Pipelines int
	Bytes                                int64
}

// Resources makes and frees a device's objects. Freeing zero, or something
// already freed, does nothing. Freeing what recorded or submitted work uses is
// safe: the work still runs. backend.ErrOutOfMemory and backend.ErrShader leave the device usable.
type Resources interface {
	NewBuffer(label string, size int, usage Usage) (Buffer, error)
	NewTexture(label string, width, height int, format Format) (Texture, error)
	// NewLayout gives equal layouts the same handle.
	NewLayout(bindings ...Binding) (Layout, error)
	NewGroup(layout Layout, resources ...Resource) (Group, error)
	// NewPipeline compiles each distinct Source once.
	NewPipeline(shader Shader) (Pipeline, error)
	FreeBuffer(Buffer)
	FreeTexture(Texture)
	FreeGroup(Group)
	Stats() Stats

	// WriteBuffer takes effect before the next Submit's commands. Offsets and
	// sizes here and below are in bytes, and multiples of 4.
	WriteBuffer(buffer Buffer, offset int, data []byte)
	// WriteTexture fills an area of an Image.
	WriteTexture(texture Texture, area image.Rectangle, pixels []byte)
}

// Recorder collects commands until Submit. On desktop it allocates nothing.
type Recorder interface {
	BeginCompute(label string)
	// BeginRender draws into the top left width×height pixels of a Target,
	// which are its viewport and scissor.
	BeginRender(label string, target Texture, width, height int, erase bool)
	EndPass()
	SetPipeline(Pipeline)
	// SetGroup ignores offset unless the group's layout has Arguments.
	SetGroup(index int, group Group, offset int)
	Dispatch(x, y int)
	// Draw draws one instance.
	Draw(firstVertex, vertices int)
	// DrawQuads draws one instance, indexed: quad q has the vertex indices 4q
	// to 4q+3, as the triangles (0,1,2) and (2,1,3), for q from 0 to quads-1.
	// It takes at most MaxQuads, and passes instance as the instance index.
	DrawQuads(quads, instance int)
	Copy(dst Buffer, dstOffset int, src Buffer, srcOffset, size int)
	Clear(buffer Buffer, offset, size int)
	// StartTimer and StopTimer go round passes, at most once a submission.
	// StopTimer puts two uint64 counts of nanoseconds at the offset in dst. Both
	// do nothing on a device without Timestamps.
	StartTimer()
	StopTimer(dst Buffer, offset int)
	// Submit runs what was recorded, and returns the device's error. With nothing
	// recorded it costs no GPU work, and gives back freed memory that is now idle.
	Submit() error
}

// MaxQuads is the most quads in one DrawQuads.
const MaxQuads = 1 << 16

// Device is one WebGPU device and its queue.
type Device interface {
	Resources
	Recorder
	Info() Info

	// Map asks for the first size bytes of a Readback buffer, once submitted
	// work is done with it.
	Map(buffer Buffer, size int)
	// Mapped returns those bytes, which are valid until Unmap. Unless told to
	// wait, it returns nil while they have not arrived.
	Mapped(buffer Buffer, wait bool) ([]byte, error)
	// Unmap ends a mapping, or cancels one that is pending. On desktop,
	// cancelling waits for the submitted work that uses the buffer.
	Unmap(buffer Buffer)

	// Err returns the error that stopped the device, which wraps backend.ErrLost.
	Err() error
	// Lose stops the device as a driver reset would.
	Lose(cause error)
	// Close frees everything. Closing twice is harmless.
	Close()
}
