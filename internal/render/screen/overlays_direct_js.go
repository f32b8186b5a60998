package screen

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/render"
)

// errNoDirectTransport means that the browser, or this version of Ebitengine, does
// not do what the direct transport relies on. The painter is unharmed.
var errNoDirectTransport = errors.New("a WebGPU canvas cannot be copied to Ebitengine")

// presenter is a painter that can draw at the top left of a canvas, which must
// be read before the goroutine blocks.
type presenter interface {
	// CanvasFault says why the other methods must not be called, or is nil.
	CanvasFault() error
	Present(frame *backend.Frame) (canvas js.Value, err error)
	PresentPixels(pixels *image.RGBA) (canvas js.Value, err error)
}

// maxDirect is how many different requests a frame can have before it stalls to
// use their images again.
const maxDirect = 32

// directPicture is a picture whose texture is written behind Ebitengine's back. The
// writing is immediate, while Ebitengine queues its drawing, so it must not
// happen while a queued command has yet to read the texture.
type directPicture struct {
	texture js.Value
	// queue is the number of the latest of Ebitengine's queues to read the texture.
	queue int
}

func (c *Canvas) fetchDirect(source presenter, plan *render.Plan, batch int) error {
	if gl.lost() {
		return nil // Ebitengine is about to reload the page
	}
	p := c.idlePicture()
	plan.Request(batch, &p.request)
	// Which tiles are lit could only be known by waiting, and none passes through the host.
	p.request.KeepClear = true
	grid := p.request.TileGrid()
	p.placements, p.columns = p.request.AppendPlacements(p.placements[:0]), grid.X
	if err := p.fill(grid.Mul(backend.TileSide), func() (js.Value, error) { return source.Present(&p.request.Frame) }); err != nil {
		p.request.Reset()
		return err
	}
	c.current = p
	c.Stats.ReadbackPixels += grid.X * grid.Y * backend.TileBytes / 4
	return nil
}

// idlePicture returns one that no queued command reads.
func (c *Canvas) idlePicture() *keptPicture {
	queue := gl.currentQueue()
	if i := slices.IndexFunc(c.kept, func(p *keptPicture) bool { return p.queue != queue }); i >= 0 {
		return c.kept[i]
	}
	if len(c.kept) < maxDirect {
		c.kept = append(c.kept, &keptPicture{})
		return c.kept[len(c.kept)-1]
	}
	gl.flush(c.kept[0].image)
	return c.kept[0]
}

// fill copies the top left of the canvas that present returns to the picture.
func (p *keptPicture) fill(size image.Point, present func() (js.Value, error)) error {
	if grown := atLeast(p.image, size); grown != p.image {
		p.image, p.texture = grown, gl.textureOf(grown)
	}
	canvas, err := present()
	if err != nil {
		return err
	}
	return gl.upload(p.texture, canvas, size)
}

// testPictures have colour above alpha, as additive particles do, which a
// browser is free to clamp. The second shows that a canvas can be used twice in
// one frame, and in part.
var testPictures = []*image.RGBA{
	{Rect: image.Rect(0, 0, 3, 2), Stride: 12, Pix: []byte{
		255, 0, 0, 255, 10, 120, 250, 255, 48, 32, 16, 128,
		192, 64, 1, 0, 64, 128, 255, 32, 0, 0, 0, 0,
	}},
	{Rect: image.Rect(0, 0, 1, 2), Stride: 4, Pix: []byte{3, 200, 90, 0, 7, 5, 3, 9}},
}

// testDirectTransport sends known pixels the whole way.
func testDirectTransport(source presenter) error {
	if err := source.CanvasFault(); err != nil {
		return fmt.Errorf("%w: %w", errNoDirectTransport, err)
	}
	if err := gl.find(); err != nil {
		return err
	}
	var p keptPicture
	defer func() { deallocate(p.image) }()
	for _, want := range testPictures {
		if err := p.fill(want.Rect.Size(), func() (js.Value, error) { return source.PresentPixels(want) }); err != nil {
			return err
		}
		target := newImage(want.Rect.Size())
		target.DrawImage(p.image, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
		got, err := atlas.Read(target)
		target.Deallocate()
		if err != nil {
			return err
		}
		if !bytes.Equal(got.Pix, want.Pix) {
			return fmt.Errorf("%w: the pixels %v arrived as %v", errNoDirectTransport, want.Pix, got.Pix)
		}
	}
	return nil
}
