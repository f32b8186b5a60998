package atlas

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/hibana-go/hibana/internal/effect/fields"
)

// Causes of a failure to read an image.
var (
	// ErrNoGame means that pixels were wanted from Ebitengine while its game was
	// not running. A later try may work.
	ErrNoGame = errors.New("the pixels of an Ebitengine image cannot be read now")
	// ErrUnreadable means that an image is disposed or broken. It is the fault of
	// the layers that use the image, and not of a backend.
	ErrUnreadable = errors.New("the image is disposed, or cannot be read")
)

// onGPU is an *ebiten.Image, which only a running game can read.
type onGPU interface{ ReadPixels([]byte) }

// Image is one of the game's images as it was first read. Its pixels never change.
type Image struct {
	size   image.Point
	unread image.Image // the game's, until it has been read
	pixels *image.RGBA
	// loaded is the image of a snapshot that stands for all with these pixels.
	loaded *image.RGBA
}

// Bounds implements image.Image.
func (m *Image) Bounds() image.Rectangle { return image.Rectangle{Max: m.size} }

// ColorModel implements image.Image.
func (m *Image) ColorModel() color.Model { return color.RGBAModel }

// At implements image.Image. An image that cannot be read is clear.
func (m *Image) At(x, y int) color.Color {
	pixels, err := m.read()
	if err != nil {
		return color.RGBA{}
	}
	return pixels.At(x, y)
}

func (m *Image) read() (_ *image.RGBA, err error) {
	if m.pixels == nil {
		if m.pixels, err = Read(m.unread); err != nil {
			return nil, err
		}
		m.unread = nil
	}
	return m.pixels, nil
}

// Read returns any image as premultiplied pixels whose corner is at zero. They
// are a copy, except that an *Image gives its own, which must not be changed.
func Read(img image.Image) (pixels *image.RGBA, err error) {
	if own, ok := img.(*Image); ok {
		return own.read()
	}
	// Ebitengine panics in Bounds if the image is disposed, and in ReadPixels if
	// its game is not running.
	cause := ErrUnreadable
	defer func() {
		if message := recover(); message != nil {
			pixels, err = nil, fmt.Errorf("%w: %v", cause, message)
		}
	}()
	bounds := fields.BoundsOf(img)
	pixels = image.NewRGBA(image.Rectangle{Max: bounds.Size()})
	if gpu, ok := img.(onGPU); ok {
		cause = ErrNoGame
		gpu.ReadPixels(pixels.Pix)
	} else {
		draw.Draw(pixels, pixels.Rect, img, bounds.Min, draw.Src)
	}
	return pixels, nil
}
