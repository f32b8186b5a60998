// Package screen carries out a drawing's plan on an Ebitengine image.
package screen

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/render"
)

// Canvas draws on an image, in coordinates whose zero is the image's corner.
// The zero value is ready once it has Sources.
type Canvas struct {
	Target  *ebiten.Image
	Sources *render.Sources
	// Stats adds up until its owner resets it.
	Stats render.Stats

	quads
	haze
	pixelArt
	lights
	userShaders
	overlays
	gases
	rectangles rectangles
	copies     []render.Copy
	result     backend.Painted
}

// Do takes a step of a plan, other than a sprite, between Begin and End. painter
// is the GPU backend, if that paints.
func (c *Canvas) Do(plan *render.Plan, number int, painter backend.Painter) error {
	switch step := plan.Steps[number]; step.Kind {
	case render.DrawQuads:
		return c.drawQuads(plan, number)
	case render.DrawOverlay:
		if painter != nil {
			return c.drawOverlay(plan, step.From, painter)
		}
	case render.DrawGas:
		return c.drawGas(plan.Gases[step.From])
	case render.BeginHaze:
		c.beginHaze(plan.Size, render.Part(plan.Hazes, step.Range))
	case render.EndHaze:
		return c.endHaze(plan.Size, render.Part(plan.Hazes, step.Range))
	case render.BeginGrid, render.EndGrid, render.BeginPalette, render.EndPalette:
		return c.doArt(plan, step)
	case render.DrawSprite:
	default:
		return c.doLight(plan, step)
	}
	return nil
}

// End follows a drawing, however that ended.
func (c *Canvas) End() {
	c.builder.Finish()
	c.behind, c.outer, c.inSource = nil, nil, false
	c.underGrid, c.openPalettes = nil, 0
}

// Outline draws the edges of an area.
func (c *Canvas) Outline(area image.Rectangle, rgba [4]byte) {
	for _, side := range render.Sides(area) {
		part := c.Target.RecyclableSubImage(side.Add(c.Target.Bounds().Min))
		part.Fill(color.RGBA{rgba[0], rgba[1], rgba[2], rgba[3]})
		part.Recycle()
	}
}

// Forget frees what is kept for an atlas.
func (c *Canvas) Forget(a *atlas.Atlas) {
	c.pages.Forget(textures{}, a)
	delete(c.hulls, a)
}

// Images is how many the canvas holds, and their size in bytes.
func (c *Canvas) Images() (count, bytes int) {
	count, bytes = c.pages.Count(), c.pages.Bytes()
	c.eachImage(func(img *ebiten.Image) { count, bytes = count+1, bytes+4*img.Bounds().Dx()*img.Bounds().Dy() })
	return count, bytes
}

// Close frees every image.
func (c *Canvas) Close() {
	c.End()
	c.pages.Close(textures{})
	c.eachImage(deallocate)
	c.forgetPrograms(math.MaxInt)
	*c = Canvas{}
}

// eachImage visits all but the pages of atlases.
func (c *Canvas) eachImage(visit func(*ebiten.Image)) {
	for _, img := range append(c.appendLightImages(c.overlayImages()), c.depth, c.shifts, c.copied, c.drawn, c.before[0], c.before[1]) {
		if img != nil {
			visit(img)
		}
	}
	for _, upload := range c.uploads {
		visit(upload.image)
	}
}
