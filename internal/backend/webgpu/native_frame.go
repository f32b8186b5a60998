//go:build !hibana_nowebgpu && cgo && ((linux && amd64 && !android) || (darwin && !ios && (amd64 || arm64)) || (windows && amd64))

package webgpu

// #include "native_frame.h"
import "C"

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
)

type ref = C.Ref

// frame calls the native library directly. The binding allocates on every
// call, and its MapAsync gives C a Go pointer that nothing keeps alive.
type frame struct {
	deviceRef, queueRef ref
	encoder, pass       ref
	rendering           bool

	slot  *C.ErrorSlot // C memory
	label *[maxLabel + 1]byte
	err   error

	spin, timeout time.Duration
	// hung is set by a wait that timed out. Nothing is released after it.
	hung bool
}

const (
	// hardwareSpin is how long a wait polls without sleeping. A software
	// adapter needs the core more than the wait does.
	hardwareSpin = 2 * time.Millisecond
	pollInterval = 50 * time.Microsecond
)

func (f *frame) attach(device, queue ref, hardware bool) {
	f.deviceRef, f.queueRef, f.timeout = device, queue, softwareTimeout
	if hardware {
		f.spin, f.timeout = hardwareSpin, Timeout
	}
	f.label = new([maxLabel + 1]byte)
	f.slot = (*C.ErrorSlot)(C.malloc(C.sizeof_ErrorSlot))
	f.slot.kind = C.ErrorNone
	C.captureErrors(device, f.slot)
}

func (f *frame) detach() {
	C.free(unsafe.Pointer(f.slot))
	f.slot = nil
}

// takeError returns and forgets what the library reported to the callback.
func (f *frame) takeError() error {
	kind := f.slot.kind
	f.slot.kind = C.ErrorNone
	switch kind {
	case C.ErrorNone:
		return nil
	case C.ErrorOutOfMemory:
		return backend.ErrOutOfMemory
	default:
		return errors.New(strings.Join(strings.Fields(C.GoString(&f.slot.message[0])), " "))
	}
}

func (f *frame) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

func (f *frame) failure() error {
	f.fail(f.takeError())
	return f.err
}

// cLabel is valid until the next call. The library copies it.
func (f *frame) cLabel(label string) *C.char {
	f.label[copy(f.label[:maxLabel], label)] = 0
	return (*C.char)(unsafe.Pointer(f.label))
}

func (f *frame) writeBuffer(buffer *raw, offset int, data []byte) {
	C.wgpuQueueWriteBuffer(f.queueRef, buffer.ref, C.uint64_t(offset), (*C.uint8_t)(&data[0]), C.size_t(len(data)))
}

func (f *frame) beginCommands() {
	f.encoder = C.wgpuDeviceCreateCommandEncoder(f.deviceRef, nil)
}

func (f *frame) beginCompute(label string) {
	f.pass, f.rendering = C.beginCompute(f.encoder, f.cLabel(label)), false
}

func (f *frame) beginRender(label string, target, indices *raw, width, height int, erase bool) {
	f.pass = C.beginRender(f.encoder, f.cLabel(label), target.ref, indices.ref, C.uint32_t(width), C.uint32_t(height), C.bool(erase))
	f.rendering = true
}

func (f *frame) endPass() {
	if f.rendering {
		C.wgpuRenderPassEncoderEnd(f.pass)
	} else {
		C.wgpuComputePassEncoderEnd(f.pass)
	}
	f.releasePass()
}

func (f *frame) releasePass() {
	if f.rendering {
		C.wgpuRenderPassEncoderRelease(f.pass)
	} else {
		C.wgpuComputePassEncoderRelease(f.pass)
	}
	f.pass = 0
}

func (f *frame) setPipeline(pipeline *raw) {
	if f.rendering {
		C.wgpuRenderPassEncoderSetPipeline(f.pass, pipeline.ref)
	} else {
		C.wgpuComputePassEncoderSetPipeline(f.pass, pipeline.ref)
	}
}

func (f *frame) setGroup(index int, group *raw, offset int) {
	C.setGroup(f.pass, C.bool(f.rendering), C.uint32_t(index), group.ref, C.int64_t(offset))
}

func (f *frame) dispatch(x, y int) {
	C.wgpuComputePassEncoderDispatchWorkgroups(f.pass, C.uint32_t(x), C.uint32_t(y), 1)
}

func (f *frame) draw(firstVertex, vertices int) {
	C.wgpuRenderPassEncoderDraw(f.pass, C.uint32_t(vertices), 1, C.uint32_t(firstVertex), 0)
}

func (f *frame) drawIndexed(indices, instance int) {
	C.wgpuRenderPassEncoderDrawIndexed(f.pass, C.uint32_t(indices), 1, 0, 0, C.uint32_t(instance))
}

func (f *frame) copyBuffer(dst *raw, dstOffset int, src *raw, srcOffset, size int) {
	C.wgpuCommandEncoderCopyBufferToBuffer(f.encoder, src.ref, C.uint64_t(srcOffset), dst.ref, C.uint64_t(dstOffset), C.uint64_t(size))
}

func (f *frame) clearBuffer(buffer *raw, offset, size int) {
	C.wgpuCommandEncoderClearBuffer(f.encoder, buffer.ref, C.uint64_t(offset), C.uint64_t(size))
}

func (f *frame) timestamp(timer *raw, query int) {
	C.wgpuCommandEncoderWriteTimestamp(f.encoder, timer.ref, C.uint32_t(query))
}

func (f *frame) resolveTimer(timer, dst *raw) {
	C.wgpuCommandEncoderResolveQuerySet(f.encoder, timer.ref, 0, 2, dst.ref, 0)
}

func (f *frame) submit() {
	C.submitIfValid(f.queueRef, f.encoder, f.slot)
	f.discard()
}

func (f *frame) discard() {
	if f.pass != 0 {
		f.releasePass()
	}
	C.wgpuCommandEncoderRelease(f.encoder)
	f.encoder = 0
}

// poll runs the callbacks of finished work, and reports whether none is left.
func (f *frame) poll() bool {
	return bool(C.wgpuDevicePoll(f.deviceRef, false, nil))
}

func (f *frame) reclaim() {
	if !f.hung {
		f.poll()
	}
}

// await reports whether done came true in time. It does not use the library's
// blocking poll, which has a time limit of its own and does not say when it passed.
func (f *frame) await(done func() bool) bool {
	for start := time.Now(); !f.hung && !done(); {
		switch waited := time.Since(start); {
		case waited > f.timeout:
			f.hung = true
			f.fail(timedOut(f.timeout))
		case waited < f.spin:
			runtime.Gosched()
		case runtime.GOOS == "windows":
			time.Sleep(pollInterval)
		default:
			// Here time.Sleep would round up to a millisecond.
			C.sleepNanoseconds(C.long(pollInterval))
		}
	}
	return !f.hung
}

// mapStatus lives in C memory, where the library's callback writes it.
type mapStatus C.MapStatus

func newMapStatus() *mapStatus { return (*mapStatus)(C.malloc(C.sizeof_MapStatus)) }

func (s *mapStatus) free() { C.free(unsafe.Pointer(s)) }

func (f *frame) startMap(buffer *raw, size int) {
	C.startMap(buffer.ref, C.size_t(size), (*C.MapStatus)(buffer.mapStatus))
}

// settled reports whether the buffer's mapping has succeeded or failed.
func (f *frame) settled(buffer *raw, wait bool) bool {
	check := func() bool {
		if buffer.mapStatus.code == C.MapPending {
			f.poll()
		}
		return buffer.mapStatus.code != C.MapPending
	}
	if wait {
		return f.await(check)
	}
	return check()
}

func (f *frame) mapped(buffer *raw, size int, wait bool) ([]byte, error) {
	if !f.settled(buffer, wait) {
		return nil, f.err
	}
	if code := buffer.mapStatus.code; code != C.MapSuccess {
		return nil, fmt.Errorf("mapping failed with status %d", code)
	}
	return unsafe.Slice((*byte)(C.wgpuBufferGetMappedRange(buffer.ref, 0, C.size_t(size))), size), nil
}

// unmap lets a pending mapping finish first, so that the library never holds a
// cancelled request, which could complete the buffer's next mapping early.
func (f *frame) unmap(buffer *raw) {
	if f.settled(buffer, true) && buffer.mapStatus.code == C.MapSuccess {
		C.wgpuBufferUnmap(buffer.ref)
	}
}
