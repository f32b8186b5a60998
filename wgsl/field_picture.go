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
}

type pictureReadback struct {
	buffer
	picture image.Point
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
	readback.picture = size
	f.pending++
	return nil
}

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
		f.arrived = image.RGBA{Pix: append(f.arrived.Pix[:0], mapped...), Stride: 4 * oldest.picture.X, Rect: image.Rectangle{Max: oldest.picture}}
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
