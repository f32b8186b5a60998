package screen

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/effect/atlas"
)

// newImage is unmanaged, so that its origin is zero and Ebitengine never moves it.
func newImage(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// atLeast returns an image no smaller than a size, which is img if that will do.
func atLeast(img *ebiten.Image, size image.Point) *ebiten.Image {
	const step = 128 // pixels; a slowly growing size does not reallocate every frame
	if img != nil {
		have := img.Bounds().Size()
		if have.X >= size.X && have.Y >= size.Y {
			return img
		}
		size = image.Pt(max(size.X, have.X), max(size.Y, have.Y))
		img.Deallocate()
	}
	return newImage(size.Add(image.Pt(step-1, step-1)).Div(step).Mul(step))
}

func deallocate(img *ebiten.Image) {
	if img != nil {
		img.Deallocate()
	}
}

// textures is the atlas.Device of Ebitengine.
type textures struct{}

// NewTexture fails once the game has ended, as it does at once when there is no display.
func (textures) NewTexture(size image.Point) (img *ebiten.Image, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", atlas.ErrNoGame, cause)
		}
	}()
	return newImage(size), nil
}

func (textures) WriteTexture(img *ebiten.Image, area image.Rectangle, pixels []byte) {
	part := img.RecyclableSubImage(area)
	part.WritePixels(pixels)
	part.Recycle()
}

func (textures) FreeTexture(img *ebiten.Image) { img.Deallocate() }

// rectangles is a list of upright quads to draw in one call.
type rectangles struct {
	vertices []ebiten.Vertex
	indices  []uint32
}

func (r *rectangles) reset() { r.vertices, r.indices = r.vertices[:0], r.indices[:0] }

// add adds an area of the destination, whose source has its corner at from. It
// returns the new vertices.
func (r *rectangles) add(to image.Rectangle, from image.Point) []ebiten.Vertex {
	n := uint32(len(r.vertices))
	for i := range 4 {
		x, y := i&1*to.Dx(), i>>1*to.Dy()
		r.vertices = append(r.vertices, ebiten.Vertex{
			DstX: float32(to.Min.X + x), DstY: float32(to.Min.Y + y), SrcX: float32(from.X + x), SrcY: float32(from.Y + y),
			ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1,
		})
	}
	r.indices = append(r.indices, n, n+1, n+2, n+2, n+1, n+3)
	return r.vertices[n:]
}

// drawRectangles draws those that have been added, pixel for pixel.
func (c *Canvas) drawRectangles(dst, src *ebiten.Image, blend ebiten.Blend) {
	if r := &c.rectangles; len(r.indices) > 0 {
		dst.DrawTriangles32(r.vertices, r.indices, src, &ebiten.DrawTrianglesOptions{Blend: blend, DisableMipmaps: true})
		c.Stats.DrawCalls++
	}
}
