//go:build !hibana_nowebgpu

package webgpu

import (
	"cmp"
	"image"
	"slices"
	"syscall/js"
	"time"
)

// uploadSize is the most bytes written to a buffer in one call.
const uploadSize = 1 << 20

func (w *web) writeBuffer(buffer *raw, offset int, data []byte) {
	for chunk := range slices.Chunk(data, uploadSize) {
		js.CopyBytesToJS(w.upload, chunk)
		w.queue.Call("writeBuffer", buffer.value, offset, w.upload, 0, len(chunk))
		offset += len(chunk)
	}
}

func (w *web) writeTexture(texture *raw, area image.Rectangle, pixels []byte) {
	width, height := area.Dx(), area.Dy()
	data := js.Global().Get("Uint8Array").New(len(pixels))
	js.CopyBytesToJS(data, pixels)
	w.queue.Call("writeTexture", fields{"texture": texture.owner, "origin": fields{"x": area.Min.X, "y": area.Min.Y}}, data, fields{"bytesPerRow": len(pixels) / height}, []any{width, height})
}

func (w *web) beginCommands() { w.encoder = w.device.Call("createCommandEncoder") }

func (w *web) beginCompute(label string) {
	w.pass = w.encoder.Call("beginComputePass", fields{"label": label})
}

func (w *web) beginRender(label string, target, indices *raw, width, height int, erase bool) {
	color := fields{"view": target.value, "loadOp": "load", "storeOp": "store"}
	if erase {
		color["loadOp"] = "clear"
	}
	w.pass = w.encoder.Call("beginRenderPass", fields{"label": label, "colorAttachments": []any{color}})
	w.pass.Call("setViewport", 0, 0, width, height, 0, 1)
	w.pass.Call("setScissorRect", 0, 0, width, height)
	w.pass.Call("setIndexBuffer", indices.value, "uint32")
}

func (w *web) endPass() {
	w.pass.Call("end")
	w.pass = js.Undefined()
}

func (w *web) setPipeline(pipeline *raw) { w.pass.Call("setPipeline", pipeline.value) }

func (w *web) setGroup(index int, group *raw, offset int) {
	if offset == noOffset {
		w.pass.Call("setBindGroup", index, group.value)
		return
	}
	w.offset.SetIndex(0, offset)
	w.pass.Call("setBindGroup", index, group.value, w.offset, 0, 1)
}

func (w *web) dispatch(x, y int) { w.pass.Call("dispatchWorkgroups", x, y) }

func (w *web) draw(firstVertex, vertices int) { w.pass.Call("draw", vertices, 1, firstVertex) }

func (w *web) drawIndexed(indices, instance int) {
	w.pass.Call("drawIndexed", indices, 1, 0, 0, instance)
}

func (w *web) copyBuffer(dst *raw, dstOffset int, src *raw, srcOffset, size int) {
	w.encoder.Call("copyBufferToBuffer", src.value, srcOffset, dst.value, dstOffset, size)
}

func (w *web) clearBuffer(buffer *raw, offset, size int) {
	w.encoder.Call("clearBuffer", buffer.value, offset, size)
}

// timestamp records an empty pass: browsers write timestamps only at a pass's ends.
func (w *web) timestamp(timer *raw, query int) {
	writes := fields{"querySet": timer.value, "beginningOfPassWriteIndex": query}
	w.encoder.Call("beginComputePass", fields{"timestampWrites": writes}).Call("end")
}

func (w *web) resolveTimer(timer, dst *raw) {
	w.encoder.Call("resolveQuerySet", timer.value, 0, 2, dst.value, 0)
}

func (w *web) submit() {
	w.queue.Call("submit", []any{w.encoder.Call("finish")})
	w.discard()
}

func (w *web) discard() { w.encoder, w.pass = js.Undefined(), js.Undefined() }

// reclaim has nothing to do: the browser watches the queue by itself.
func (w *web) reclaim() {}

func (w *web) startMap(buffer *raw, size int) {
	const modeRead = 1
	buffer.mapping = watch(buffer.value.Call("mapAsync", modeRead, 0, size))
}

// awaitMapping makes empty submissions while it waits. Firefox looks for finished
// work at each submission, and otherwise only every 100 ms.
func (w *web) awaitMapping(mapping outcome) error {
	const interval = 4 * time.Millisecond // the shortest that browsers keep to
	for start := time.Now(); !mapping.wait(interval); w.queue.Call("submit", []any{}) {
		if time.Since(start) > w.timeout {
			w.err = cmp.Or(w.err, timedOut(w.timeout))
			return w.err
		}
	}
	_, err := mapping.result()
	return err
}

func (w *web) mapped(buffer *raw, size int, wait bool) ([]byte, error) {
	if !wait && buffer.mapping.pending() {
		return nil, nil
	}
	if err := w.awaitMapping(buffer.mapping); err != nil {
		return nil, err
	}
	buffer.bytes = slices.Grow(buffer.bytes[:0], size)[:size]
	// Losing the device unmaps its buffers, and then this throws.
	return buffer.bytes, try(func() error {
		js.CopyBytesToGo(buffer.bytes, js.Global().Get("Uint8Array").New(buffer.value.Call("getMappedRange", 0, size)))
		return nil
	})
}

func (w *web) unmap(buffer *raw) {
	buffer.value.Call("unmap")
	buffer.mapping = outcome{}
}
