package screen

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/render"
)

// haze is the images of the heat-haze pass. Only a pass's own areas of them mean anything.
type haze struct {
	behind         *ebiten.Image // the real target, while a haze is being drawn
	shifts, copied *ebiten.Image
}

// beginHaze sends drawing to an image that is clear in some areas, until endHaze.
func (c *Canvas) beginHaze(size image.Point, hazes []render.Haze) {
	c.shifts, c.copied = atLeast(c.shifts, size), atLeast(c.copied, size)
	c.rectangles.reset()
	for _, h := range hazes {
		c.rectangles.add(h.Area, h.Area.Min)
	}
	c.drawRectangles(c.shifts, c.copied, ebiten.BlendClear)
	c.behind, c.Target = c.Target, c.shifts
}

// endHaze shifts the target's pixels by what was drawn since beginHaze.
func (c *Canvas) endHaze(size image.Point, hazes []render.Haze) error {
	c.Target, c.behind = c.behind, nil
	shader, err := hazeShader()
	if err != nil || len(hazes) == 0 {
		return err
	}
	corner, r := c.Target.Bounds().Min, &c.rectangles
	r.reset()
	for _, h := range hazes {
		r.add(h.Area, h.Area.Min.Add(corner))
	}
	c.drawRectangles(c.copied, c.Target, ebiten.BlendCopy)

	r.reset()
	for _, h := range hazes {
		vertices := r.add(h.Area.Add(corner), h.Area.Min)
		for i := range vertices {
			vertices[i].Custom0, vertices[i].Custom1, vertices[i].Custom2 = float32(size.X), float32(size.Y), h.Strength
			vertices[i].Custom3 = h.Pixel
		}
	}
	options := ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy, Images: [4]*ebiten.Image{c.copied, c.shifts}}
	c.Target.DrawTrianglesShader32(r.vertices, r.indices, shader, &options)
	c.Stats.DrawCalls++
	return nil
}
