package wgsl

import (
	"image"
	"time"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/kernel/gas"
)

// fieldPicture carries a field's picture to the host. In a browser, pictures arrive a few
// frames late, so several may be on their way.
type fieldPicture struct {
	pixels    buffer
	readbacks [4]pictureReadback
	pending   int // the first of those are on their way, oldest first
	arrived   image.RGBA
	painted   gas.Look
}

type pictureReadback struct {
	buffer
	look gas.Look
}

func (f *field) Shade(look *gas.Look, size image.Point) error {
	if err := backend.CheckPicture(size); err != nil {
		return err
	}
	b, bytes := f.device, 4*size.X*size.Y
	if f.pending == len(f.readbacks) {
		if _, err := f.Picture(backend.CanWait); err != nil {
			return err
		}
	}
	if f.pending == len(f.readbacks) {
		// The newest makes way, since it is the furthest from arriving.
		f.pending--
		b.gpu.Unmap(f.readbacks[f.pending].handle)
	}
	readback := &f.readbacks[f.pending]
	b.reserve(&f.pixels, "gas picture", bytes, webgpu.Storage)
	if b.reserve(&readback.buffer, "gas picture on its way", bytes, webgpu.Readback); b.failure != nil {
		return b.failure
	}
	commands := f.plan.PlanShade(look, size)
	if err := f.run("shade gas", commands, bytesOf(&f.plan.Look)); err != nil {
		return err
	}
	b.gpu.Copy(readback.handle, 0, f.pixels.handle, 0, bytes)
	if err := b.submitAndMap(readback.handle, bytes); err != nil {
		return err
	}
	readback.look = f.plan.Look
	f.pending++
	return nil
}

func (f *field) Painted() *gas.Look { return &f.painted }

func (f *field) Picture(wait bool) (image.Image, error) {
	b, start := f.device, time.Now()
	for f.pending > 0 {
		oldest := f.readbacks[0]
		mapped, err := b.gpu.Mapped(oldest.handle, wait)
		if err != nil {
			return nil, err
		}
		if mapped == nil {
			break
		}
		size := image.Pt(int(oldest.look.Width), int(oldest.look.Height))
		f.painted = oldest.look
		f.arrived = image.RGBA{Pix: append(f.arrived.Pix[:0], mapped...), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
		b.gpu.Unmap(oldest.handle)
		f.pending--
		copy(f.readbacks[:], f.readbacks[1:f.pending+1])
		f.readbacks[f.pending] = oldest
	}
	if wait {
		b.stats.Waited += time.Since(start)
	}
	if f.arrived.Pix == nil {
		return nil, nil
	}
	return &f.arrived, nil
}
