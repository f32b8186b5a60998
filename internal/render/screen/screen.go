// Package screen puts particles on an Ebitengine image: as batched quads, or as
// a finished layer from WebGPU.
package screen

import (
	"cmp"
	_ "embed"
	"fmt"
	"image"
	"image/color"
	"sync"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/generated"
	"github.com/hibana-go/hibana/internal/render/mesh"
)

var (
	//go:embed sample.kage
	sampleSource string
	//go:embed plain.kage
	plainSource string
	//go:embed full.kage
	fullSource string
	//go:embed haze.kage
	hazeSource string

	plainShader, fullShader, hazeShader = compile(plainSource), compile(fullSource), compile(hazeSource)
)

func compile(source string) func() (*ebiten.Shader, error) {
	return sync.OnceValues(func() (*ebiten.Shader, error) {
		shader, err := ebiten.NewShader(generated.Kage(generated.Painting, sampleSource, source))
		if err != nil {
			return nil, fmt.Errorf("compiling a drawing shader: %w", err)
		}
		return shader, nil
	})
}

// Canvas draws on an image, in coordinates whose zero is the image's corner.
// The zero value is ready.
type Canvas struct {
	Target *ebiten.Image

	atlases     map[*atlas.Atlas]*ebiten.Image
	depth       *ebiten.Image
	depthPixels *image.RGBA
	indices     []uint32
	options     ebiten.DrawTrianglesShaderOptions
	uniforms    uniforms
	haze
	layers
}

// uniforms is seen through slices that stay in the options' map, so that
// setting one allocates nothing.
type uniforms struct {
	cell, depthOffset kernel.Vec2
	book, depthAxes   kernel.Vec4
	surface           kernel.Vec3
	flags, softness   float32
}

func floats[T any](value *T) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(value)), unsafe.Sizeof(*value)/4)
}

// These fail to compile unless the two kinds of vertex have one size.
const (
	_ = unsafe.Sizeof(ebiten.Vertex{}) - unsafe.Sizeof(mesh.Vertex{})
	_ = unsafe.Sizeof(mesh.Vertex{}) - unsafe.Sizeof(ebiten.Vertex{})
)

// newImage is unmanaged, so that its origin is zero and it never moves in an atlas.
func newImage(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

func upload(pixels *image.RGBA) *ebiten.Image {
	img := newImage(pixels.Rect.Size())
	img.WritePixels(pixels.Pix)
	return img
}

// uploadInGame is upload for before a drawing. Ebitengine panics once its game
// has ended, as it does at once when there is no display.
func uploadInGame(pixels *image.RGBA) (img *ebiten.Image, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", atlas.ErrNoGame, cause)
		}
	}()
	return upload(pixels), nil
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

// Offset is what quads must be moved by.
func (c *Canvas) Offset() kernel.Vec2 {
	corner := c.Target.Bounds().Min
	return kernel.Vec2{X: float32(corner.X), Y: float32(corner.Y)}
}

// Preload does ahead of time what drawing a layer first needs. It draws one clear
// pixel, because a driver finishes a shader only when it is first used.
func (c *Canvas) Preload(l *effect.Layer) error {
	if _, _, err := c.brush(l); err != nil {
		return err
	}
	pixel := image.Rect(0, 0, 1, 1)
	target, err := uploadInGame(image.NewRGBA(pixel))
	if err != nil {
		return err
	}
	c.Target = target
	defer func() {
		c.Target = nil
		target.Deallocate()
	}()
	if l.Distortion > 0 {
		c.BeginHaze(pixel)
	}
	quad := mesh.Quad{1: {At: kernel.Vec2{X: 1}}, 2: {At: kernel.Vec2{Y: 1}}, 3: {At: kernel.Vec2{X: 1, Y: 1}}}
	err = c.Quads(&backend.Scene{Depth: c.depthPixels}, []mesh.Strip{{Item: &backend.Item{Layer: l}, Quads: []mesh.Quad{quad}}})
	if l.Distortion > 0 {
		err = cmp.Or(err, c.EndHaze(pixel, 1))
	}
	return err
}

// brush is what a layer's quads are drawn with.
func (c *Canvas) brush(l *effect.Layer) (shader *ebiten.Shader, texture *ebiten.Image, err error) {
	if c.atlases == nil {
		u := &c.uniforms
		c.atlases, c.options.Uniforms = map[*atlas.Atlas]*ebiten.Image{}, map[string]any{
			"Cell": floats(&u.cell), "Book": floats(&u.book), "Flags": floats(&u.flags), "Softness": floats(&u.softness),
			"Surface": floats(&u.surface), "DepthAxes": floats(&u.depthAxes), "DepthOffset": floats(&u.depthOffset),
		}
	}
	if texture = c.atlases[l.Atlas]; texture == nil {
		pixels, err := l.Atlas.Pixels()
		if err != nil {
			return nil, nil, err
		}
		if texture, err = uploadInGame(pixels); err != nil {
			return nil, nil, err
		}
		c.atlases[l.Atlas] = texture
	}
	if l.Plain() {
		shader, err = plainShader()
	} else {
		shader, err = fullShader()
	}
	return shader, texture, err
}

// mostQuads is drawn in one call. Ebitengine joins the calls again; short ones
// keep its copies in the cache, and the index list small.
const mostQuads = 2048

// Quads draws strips.
func (c *Canvas) Quads(scene *backend.Scene, strips []mesh.Strip) error {
	for quad := uint32(len(c.indices) / 6); quad < mostQuads; quad++ {
		c.indices = append(c.indices, 4*quad, 4*quad+1, 4*quad+2, 4*quad+2, 4*quad+1, 4*quad+3)
	}
	for _, strip := range strips {
		p, view := &strip.Item.Layer.Rules, &strip.Item.View
		shader, texture, err := c.brush(strip.Item.Layer)
		if err != nil {
			return err
		}
		c.uniforms = uniforms{p.Cell, view.DepthOffset, p.Book, view.DepthAxes, view.Surface, float32(p.Flags), p.Softness}
		c.options.Images[0], c.options.Images[1] = texture, nil
		if p.Softness > 0 {
			c.options.Images[1] = c.depthImage(scene.Depth)
		}
		for quads := strip.Quads; len(quads) > 0; {
			count := min(len(quads), mostQuads)
			vertices := unsafe.Slice((*ebiten.Vertex)(unsafe.Pointer(&quads[0])), 4*count)
			c.Target.DrawTrianglesShader32(vertices, c.indices[:6*count], shader, &c.options)
			quads = quads[count:]
		}
	}
	return nil
}

func (c *Canvas) depthImage(pixels *image.RGBA) *ebiten.Image {
	if pixels != c.depthPixels {
		deallocate(c.depth)
		if c.depth, c.depthPixels = nil, pixels; pixels != nil {
			c.depth = upload(pixels)
		}
	}
	return c.depth
}

// Frame draws the outline of an area.
func (c *Canvas) Frame(area image.Rectangle, rgba [4]byte) {
	for _, side := range backend.Sides(area) {
		part := c.Target.RecyclableSubImage(side.Add(c.Target.Bounds().Min))
		part.Fill(color.RGBA{rgba[0], rgba[1], rgba[2], rgba[3]})
		part.Recycle()
	}
}

// Forget frees a sheet's texture.
func (c *Canvas) Forget(s *atlas.Atlas) {
	deallocate(c.atlases[s])
	delete(c.atlases, s)
}

// Images is how many the canvas holds.
func (c *Canvas) Images() (count int) {
	c.eachImage(func(*ebiten.Image) { count++ })
	return count
}

// Close frees every image.
func (c *Canvas) Close() {
	c.eachImage(deallocate)
	*c = Canvas{}
}

func (c *Canvas) eachImage(visit func(*ebiten.Image)) {
	images := []*ebiten.Image{c.depth, c.shifts, c.copied}
	for _, img := range c.atlases {
		images = append(images, img)
	}
	for i := range c.kept {
		images = append(images, c.kept[i].image)
	}
	for _, img := range images {
		if img != nil {
			visit(img)
		}
	}
}

func deallocate(img *ebiten.Image) {
	if img != nil {
		img.Deallocate()
	}
}
