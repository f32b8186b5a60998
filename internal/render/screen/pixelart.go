package screen

import (
	_ "embed"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/generated"
	"github.com/hibana-go/hibana/internal/render"
)

var (
	//go:embed pixelart.kage
	pixelArtSource string

	pixelArtShader = compileWith(generated.Quantising, pixelArtSource)
)

// pixelArt is the images of the grid's and the palette's passes. Only a pass's own area
// of them means anything.
type pixelArt struct {
	// underGrid is the real target, while ink is gathering in drawn.
	underGrid *ebiten.Image
	drawn     *ebiten.Image
	// before has a copy of the target for each palette that is open: the system's, and
	// within that an effect's.
	before       [2]*ebiten.Image
	openPalettes int

	artOptions  ebiten.DrawTrianglesShaderOptions
	artUniforms struct {
		palette    [kernel.MaxPalette]kernel.Vec4
		quantising kernel.Vec2
		grid       kernel.Vec3
		area       kernel.Vec4
	}
}

// blend is how an operator's ink is drawn on the present target.
func (c *Canvas) blend(operator effect.Operator) ebiten.Blend {
	if c.underGrid != nil {
		return blends[render.Gathering(operator)]
	}
	return blends[operator]
}

// doArt takes a step of pixel art.
func (c *Canvas) doArt(plan *render.Plan, step render.Step) error {
	pass := &plan.ArtPasses[step.From]
	switch step.Kind {
	case render.BeginGrid:
		c.drawn = atLeast(c.drawn, plan.Size)
		if !pass.Area.Empty() {
			part := c.drawn.RecyclableSubImage(pass.Area)
			part.Clear()
			part.Recycle()
		}
		c.underGrid, c.Target = c.Target, c.drawn
	case render.EndGrid:
		c.Target, c.underGrid = c.underGrid, nil
		return c.drawArt(c.Target, pass, nil, nil, blends[pass.Operator])
	case render.BeginPalette:
		c.BeginPalette(pass)
	default:
		return c.EndPalette(pass)
	}
	return nil
}

// BeginPalette does as the step of that name does.
func (c *Canvas) BeginPalette(pass *render.ArtPass) {
	c.before[c.openPalettes] = c.copyTarget(c.before[c.openPalettes], pass.Area)
	c.openPalettes++
}

// EndPalette does as the step of that name does.
func (c *Canvas) EndPalette(pass *render.ArtPass) error {
	c.openPalettes--
	c.drawn = c.copyTarget(c.drawn, pass.Area)
	return c.drawArt(c.Target, pass, pass.Palette, c.before[c.openPalettes], ebiten.BlendCopy)
}

// copyTarget copies an area of the target to the same place in an image, which it
// replaces if that is too small.
func (c *Canvas) copyTarget(to *ebiten.Image, area image.Rectangle) *ebiten.Image {
	bounds := c.Target.Bounds()
	to = atLeast(to, bounds.Size())
	c.rectangles.reset()
	c.rectangles.add(area, area.Min.Add(bounds.Min))
	c.drawRectangles(to, c.Target, ebiten.BlendCopy)
	return to
}

// drawArt draws c.drawn on a pass's area. palette and before are nil for a grid's pass.
func (c *Canvas) drawArt(dst *ebiten.Image, pass *render.ArtPass, palette *effect.Palette, before *ebiten.Image, blend ebiten.Blend) error {
	shader, err := pixelArtShader()
	if err != nil || pass.Area.Empty() {
		return err
	}
	u, options := &c.artUniforms, &c.artOptions
	if options.Uniforms == nil {
		options.Uniforms = map[string]any{"Palette": floats(&u.palette), "Quantising": floats(&u.quantising), "Grid": floats(&u.grid), "Area": floats(&u.area)}
	}
	if u.quantising, u.grid, u.area = (kernel.Vec2{}), pass.Grid, pass.Bounds(); palette != nil {
		u.quantising = kernel.Vec2{X: float32(copy(u.palette[:], palette.Colors)), Y: palette.Dither}
	}
	options.Images[0], options.Images[1], options.Blend = c.drawn, before, blend
	c.rectangles.reset()
	c.rectangles.add(pass.Area.Add(dst.Bounds().Min), pass.Area.Min)
	dst.DrawTrianglesShader32(c.rectangles.vertices, c.rectangles.indices, shader, options)
	c.Stats.DrawCalls++
	return nil
}
