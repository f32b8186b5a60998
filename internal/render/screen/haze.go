package screen

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// haze is the images of the heat-haze pass.
type haze struct {
	behind         *ebiten.Image // the real target, while a haze is being drawn
	shifts, copied *ebiten.Image
	corners        [4]ebiten.Vertex
}

var quadIndices = []uint32{0, 1, 2, 2, 1, 3}

// BeginHaze sends drawing to an image that is clear in an area, until EndHaze.
func (c *Canvas) BeginHaze(area image.Rectangle) {
	c.shifts = atLeast(c.shifts, c.Target.Bounds().Size())
	part := c.shifts.RecyclableSubImage(area)
	part.Clear()
	part.Recycle()
	c.behind, c.Target = c.Target, c.shifts
}

// EndHaze shifts the target's pixels in an area by what was drawn since BeginHaze.
func (c *Canvas) EndHaze(area image.Rectangle, strength float32) error {
	c.Target, c.behind = c.behind, nil
	shader, err := hazeShader()
	if err != nil {
		return err
	}
	bounds := c.Target.Bounds()
	source := area.Inset(-int(math.Ceil(float64(strength))) - 2).Intersect(image.Rectangle{Max: bounds.Size()})
	c.copied = atLeast(c.copied, source.Size())
	part := c.Target.RecyclableSubImage(source.Add(bounds.Min))
	c.copied.DrawImage(part, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
	part.Recycle()

	for i := range c.corners {
		at := area.Min.Add(image.Pt(i&1*area.Dx(), i>>1*area.Dy()))
		c.corners[i] = ebiten.Vertex{
			DstX: float32(at.X + bounds.Min.X), DstY: float32(at.Y + bounds.Min.Y),
			SrcX: float32(at.X - source.Min.X), SrcY: float32(at.Y - source.Min.Y),
			ColorR: float32(source.Min.X), ColorG: float32(source.Min.Y),
			Custom0: float32(source.Dx()), Custom1: float32(source.Dy()), Custom2: strength,
		}
	}
	options := ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy, Images: [4]*ebiten.Image{c.copied, c.shifts}}
	c.Target.DrawTrianglesShader32(c.corners[:], quadIndices, shader, &options)
	return nil
}
