package wgsl

import (
	"image"
	"syscall/js"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
)

// CanvasFault says why Present and PresentPixels must not be called, or is nil.
func (b *device) CanvasFault() error { return b.gpu.(webgpu.Presenter).CanvasFault() }

// Present draws a frame's image of tiles at the top left of a canvas, which must be read
// before the goroutine blocks.
func (b *device) Present(frame *backend.Frame) (canvas js.Value, err error) {
	if err := b.recordFrame(frame); err != nil {
		return js.Undefined(), err
	}
	return b.present(frame.TileGrid().Mul(backend.TileSide))
}

// PresentPixels is Present for a known picture.
func (b *device) PresentPixels(pixels *image.RGBA) (canvas js.Value, err error) {
	if b.reserve(&b.pixels, "pixels", len(pixels.Pix), webgpu.Storage); b.failure != nil {
		return js.Undefined(), b.failure
	}
	b.gpu.WriteBuffer(b.pixels.handle, 0, pixels.Pix)
	return b.present(pixels.Rect.Size())
}

func (b *device) present(size image.Point) (js.Value, error) {
	canvas := b.gpu.(webgpu.Presenter).Present(b.pixels.handle, size.X, size.Y)
	return canvas, b.submit()
}
