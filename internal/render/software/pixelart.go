package software

import (
	"encoding/binary"
	"image"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/render"
)

// pixelArt is the images of the grid's and the palette's passes.
type pixelArt struct {
	// underGrid is the real target, while ink is gathering in drawn.
	underGrid *image.RGBA
	drawn     image.RGBA
	// before has a copy of the target for each palette that is open: the system's, and
	// within that an effect's.
	before       [2]image.RGBA
	openPalettes int
	quantiser    quantiser
}

// doArt takes a step of pixel art.
func (c *Canvas) doArt(plan *render.Plan, step render.Step) error {
	pass := &plan.ArtPasses[step.From]
	switch step.Kind {
	case render.BeginGrid:
		blank(&c.drawn, plan.Size)
		c.underGrid, c.Target = c.Target, &c.drawn
	case render.EndGrid:
		c.Target, c.underGrid = c.underGrid, nil
		c.pixels = c.pixels[:0]
		for y := pass.Area.Min.Y; y < pass.Area.Max.Y; y++ {
			for x := pass.Area.Min.X; x < pass.Area.Max.X; x++ {
				c.pixels = append(c.pixels, pixelAt(&c.drawn, kernel.ArtSample(centreOf(x, y), pass.Grid, pass.Bounds()))...)
			}
		}
		c.composite(pass.Operator, pass.Area, c.pixels, 4*pass.Area.Dx())
	case render.BeginPalette:
		c.BeginPalette(pass)
	default:
		return c.EndPalette(pass)
	}
	return nil
}

func centreOf(x, y int) kernel.Vec2 { return kernel.Vec2{X: float32(x) + 0.5, Y: float32(y) + 0.5} }

func pixelAt(img *image.RGBA, at kernel.Vec2) []byte {
	return img.Pix[img.PixOffset(int(at.X), int(at.Y)):][:4]
}

// BeginPalette does as the step of that name does.
func (c *Canvas) BeginPalette(pass *render.ArtPass) {
	c.copyTarget(&c.before[c.openPalettes], pass.Area)
	c.openPalettes++
}

// EndPalette does as the step of that name does.
func (c *Canvas) EndPalette(pass *render.ArtPass) error {
	c.openPalettes--
	c.copyTarget(&c.drawn, pass.Area)
	c.quantiser = quantiser{c, pass, kernel.Memory{Palette: pass.Palette.Colors}}
	c.Sources.Workers.Run(&c.quantiser, (pass.Area.Dy()+bandHeight-1)/bandHeight)
	c.quantiser = quantiser{}
	return nil
}

// copyTarget makes an image a copy of an area of the target, with that area as its bounds.
func (c *Canvas) copyTarget(to *image.RGBA, area image.Rectangle) {
	*to = image.RGBA{Pix: to.Pix[:0], Stride: 4 * area.Dx(), Rect: area}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		to.Pix = append(to.Pix, c.row(area, y)...)
	}
}

// quantiser puts an area into a palette, in bands of rows on several cores.
type quantiser struct {
	canvas *Canvas
	pass   *render.ArtPass
	memory kernel.Memory
}

// Do quantises one band.
func (q *quantiser) Do(_, band int) {
	c, area, grid, palette := q.canvas, q.pass.Area, q.pass.Grid, q.pass.Palette
	before, bounds := &c.before[c.openPalettes], q.pass.Bounds()
	colorAt := func(img *image.RGBA, at kernel.Vec2) kernel.Vec4 {
		return kernel.UnpackColor(int32(binary.LittleEndian.Uint32(pixelAt(img, at))))
	}
	for y := area.Min.Y + band*bandHeight; y < min(area.Min.Y+(band+1)*bandHeight, area.Max.Y); y++ {
		row, decided, index := c.row(area, y), kernel.Vec2{X: -1}, int32(-1)
		for x := area.Min.X; x < area.Max.X; x, row = x+1, row[4:] {
			at := centreOf(x, y)
			// The pixels of one art pixel share a choice, except where the area's edge cuts it.
			if middle := kernel.ArtSample(at, grid, bounds); middle != decided || middle.X < bounds.X+1 || middle.X > bounds.Z-1 {
				decided = middle
				index = kernel.Quantise(&q.memory, colorAt(before, middle), colorAt(&c.drawn, middle), int32(len(palette.Colors)), palette.Dither, kernel.DitherThreshold(at, grid))
			}
			if index < 0 {
				copy(row, pixelAt(before, at))
			} else {
				appendColor(row[:0], palette.Colors[index])
			}
		}
	}
}
