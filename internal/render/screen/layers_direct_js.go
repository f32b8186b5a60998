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
)

// errNoDirectRoute means that the browser, or this version of Ebitengine, does
// not do what the direct route relies on. The painter is unharmed.
var errNoDirectRoute = errors.New("a WebGPU canvas cannot be copied to Ebitengine")

// presenter is a painter that can draw at the top left of a canvas, which must
// be read before the goroutine blocks.
type presenter interface {
	// CanvasFault says why the other methods must not be called, or is nil.
	CanvasFault() error
	Present(scene *backend.Scene) (canvas js.Value, err error)
	PresentPixels(pixels *image.RGBA) (canvas js.Value, err error)
}

// mostDirect is how many different layers a frame can have before it stalls to
// use their images again.
const mostDirect = 32

// directLayer is a layer whose texture is written behind Ebitengine's back. The
// writing is immediate, while Ebitengine queues its drawing, so it must not
// happen while a queued command has yet to read the texture.
type directLayer struct {
	texture js.Value
	// queue is the number of the latest of Ebitengine's queues to read the texture.
	queue int
}

func (c *Canvas) drawDirect(source presenter, scene *backend.Scene) error {
	if gl.lost() {
		return nil // Ebitengine is about to reload the page
	}
	var l *layer
	if i := slices.IndexFunc(c.kept, func(l *layer) bool { return l.shows(scene) }); i >= 0 {
		l = c.kept[i]
	} else {
		l = c.idleLayer()
		l.scene.Items = l.scene.Items[:0]
		if err := l.fill(scene.Crop.Size(), func() (js.Value, error) { return source.Present(scene) }); err != nil {
			return err
		}
		copyScene(&l.scene, scene)
	}
	c.composite(&l.picture)
	l.queue = gl.currentQueue()
	return nil
}

// idleLayer returns one that no queued command reads.
func (c *Canvas) idleLayer() *layer {
	queue := gl.currentQueue()
	if i := slices.IndexFunc(c.kept, func(l *layer) bool { return l.queue != queue }); i >= 0 {
		return c.kept[i]
	}
	if len(c.kept) < mostDirect {
		c.kept = append(c.kept, &layer{})
		return c.kept[len(c.kept)-1]
	}
	gl.flush(c.kept[0].image)
	return c.kept[0]
}

// fill copies the top left of the canvas that present returns to the layer.
func (l *layer) fill(size image.Point, present func() (js.Value, error)) error {
	if grown := atLeast(l.image, size); grown != l.image {
		l.image, l.texture = grown, gl.textureOf(grown)
	}
	canvas, err := present()
	if err != nil {
		return err
	}
	return gl.upload(l.texture, canvas, size)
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

// testDirectRoute sends known pixels the whole way.
func testDirectRoute(source presenter) error {
	if err := source.CanvasFault(); err != nil {
		return fmt.Errorf("%w: %w", errNoDirectRoute, err)
	}
	if err := gl.find(); err != nil {
		return err
	}
	var l layer
	defer func() { deallocate(l.image) }()
	for _, want := range testPictures {
		if err := l.fill(want.Rect.Size(), func() (js.Value, error) { return source.PresentPixels(want) }); err != nil {
			return err
		}
		target := newImage(want.Rect.Size())
		target.DrawImage(l.image, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
		got, err := atlas.Read(target)
		target.Deallocate()
		if err != nil {
			return err
		}
		if !bytes.Equal(got.Pix, want.Pix) {
			return fmt.Errorf("%w: the pixels %v arrived as %v", errNoDirectRoute, want.Pix, got.Pix)
		}
	}
	return nil
}
