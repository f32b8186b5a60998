// Package software draws particles in plain Go. It serves where there is no
// display, and is the oracle that the GPUs' pixels are tested against.
package software

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/parallel"
	"github.com/hibana-go/hibana/internal/render/mesh"
)

// Canvas draws on an image, in coordinates whose zero is the image's corner.
type Canvas struct {
	Workers *parallel.Workers
	Target  *image.RGBA

	behind  *image.RGBA // the real target, while a haze is being drawn
	scene   *backend.Scene
	strips  []mesh.Strip
	atlases []*image.RGBA
	layer   []kernel.Vec4
	pixels  []byte
}

// bandHeight is the rows in one worker's piece.
const bandHeight = 32

// Quads sums strips in float32, then lays them over the target.
func (c *Canvas) Quads(scene *backend.Scene, strips []mesh.Strip) error {
	c.scene, c.strips, c.atlases = scene, strips, c.atlases[:0]
	for _, strip := range strips {
		pixels, err := strip.Item.Layer.Atlas.Pixels()
		if err != nil {
			return err
		}
		c.atlases = append(c.atlases, pixels)
	}
	area := scene.Crop.Dx() * scene.Crop.Dy()
	c.layer, c.pixels = slices.Grow(c.layer[:0], area)[:area], c.pixels[:0]
	clear(c.layer)
	c.Workers.Run(c, (scene.Crop.Dy()+bandHeight-1)/bandHeight)
	for _, sum := range c.layer {
		c.pixels = appendColor(c.pixels, sum)
	}
	c.over(scene.Crop, c.pixels)
	return nil
}

func appendColor(pixels []byte, color kernel.Vec4) []byte {
	bits := kernel.PackColor(color)
	return append(pixels, byte(bits), byte(bits>>8), byte(bits>>16), byte(bits>>24))
}

// Layer has a painter draw a scene, and lays it over the target.
func (c *Canvas) Layer(painter backend.Painter, scene *backend.Scene) error {
	const slot = backend.PaintSlots - 1
	if err := painter.Paint(scene, slot); err != nil {
		return err
	}
	pixels, err := painter.Pixels(slot, true)
	if err == nil {
		c.over(scene.Crop, pixels)
	}
	return err
}

// row is the target's pixels in one row of an area.
func (c *Canvas) row(area image.Rectangle, y int) []byte {
	corner := c.Target.Rect.Min
	return c.Target.Pix[c.Target.PixOffset(corner.X+area.Min.X, corner.Y+y):][:4*area.Dx()]
}

// over is source-over that saturates. That of image/draw overflows on light
// with no alpha.
func (c *Canvas) over(area image.Rectangle, pixels []byte) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.row(area, y)
		for i := range row {
			row[i] = byte(min(int(pixels[i])+(int(row[i])*(255-int(pixels[i|3]))+127)/255, 255))
		}
		pixels = pixels[len(row):]
	}
}

// BeginHaze sends drawing to a clear image until EndHaze.
func (c *Canvas) BeginHaze(image.Rectangle) {
	c.behind, c.Target = c.Target, image.NewRGBA(image.Rectangle{Max: c.Target.Rect.Size()})
}

// EndHaze shifts the target's pixels in an area by what was drawn since BeginHaze.
func (c *Canvas) EndHaze(area image.Rectangle, strength float32) error {
	haze := c.Target
	c.Target, c.behind = c.behind, nil
	margin := int(math.Ceil(float64(strength))) + 2
	source := area.Inset(-margin).Intersect(haze.Rect)
	memory := kernel.Memory{Atlas: image.NewRGBA(image.Rectangle{Max: source.Size()})}
	draw.Draw(memory.Atlas, memory.Atlas.Rect, c.Target, c.Target.Rect.Min.Add(source.Min), draw.Src)
	size := kernel.Vec2{X: float32(source.Dx()), Y: float32(source.Dy())}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.row(area, y)[:0]
		for x := area.Min.X; x < area.Max.X; x++ {
			p := haze.RGBAAt(x, y)
			shift := kernel.Vec4{X: float32(p.R), Y: float32(p.G), W: float32(p.A)}.Scale(1.0 / 255)
			at := kernel.Vec2{X: float32(x-source.Min.X) + 0.5, Y: float32(y-source.Min.Y) + 0.5}
			row = appendColor(row, kernel.Refract(&memory, at, size, shift, strength))
		}
	}
	return nil
}

// Frame draws the outline of an area.
func (c *Canvas) Frame(area image.Rectangle, color [4]byte) {
	for _, side := range backend.Sides(area) {
		side = side.Intersect(image.Rectangle{Max: c.Target.Rect.Size()})
		for y := side.Min.Y; y < side.Max.Y; y++ {
			for row := c.row(side, y); len(row) > 0; row = row[4:] {
				copy(row, color[:])
			}
		}
	}
}
