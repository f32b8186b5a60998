// Package software carries out a drawing's plan in plain Go. It serves where there
// is no display, and is the oracle that the GPUs' pixels are tested against.
package software

import (
	"image"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/render"
	"github.com/hibana-go/hibana/internal/render/mesh"
)

// Canvas draws on an image, in coordinates whose zero is the image's corner.
// The zero value is ready once it has Sources.
type Canvas struct {
	Target  *image.RGBA
	Sources *render.Sources

	// The latest batch of overlays, and its tiles.
	request render.Request
	result  backend.Painted
	copies  []render.Copy

	pools   []mesh.Pool
	builder mesh.Builder
	filler  filler
	pixels  []byte
	gas     gasPainter

	behind         *image.RGBA // the real target, while a haze is being drawn
	shifts, copied image.RGBA
	pixelArt
	lights
}

// Holds says whether a plan's overlays can be drawn with no Fetch.
func (c *Canvas) Holds(plan *render.Plan, _ backend.Painter) bool { return plan.Overlays() == 0 }

// Fetch gets all that a plan needs from a painter, in one wait.
func (c *Canvas) Fetch(plan *render.Plan, painter backend.Painter) error {
	return c.fetch(plan, 0, painter)
}

func (c *Canvas) fetch(plan *render.Plan, batch int, painter backend.Painter) error {
	return c.Sources.Paint(plan, batch, painter, backend.PaintSlots-1, &c.request, &c.result)
}

// Begin starts on a plan. pools has one for each of its Quads.
func (c *Canvas) Begin(_ *render.Plan, pools []mesh.Pool) error {
	c.pools, c.builder.Workers = pools, c.Sources.Workers
	return nil
}

// End follows a drawing, however that ended.
func (c *Canvas) End() {
	c.pools, c.behind, c.result = nil, nil, backend.Painted{Placements: c.result.Placements}
	c.request.Reset()
	c.outer, c.underGrid, c.openPalettes = nil, nil, 0
}

// Do takes a step of a plan, other than a sprite. painter is the GPU backend, if that paints.
func (c *Canvas) Do(plan *render.Plan, number int, painter backend.Painter) error {
	switch step := plan.Steps[number]; step.Kind {
	case render.DrawQuads:
		return c.drawQuads(plan, step.Range)
	case render.DrawOverlay:
		if painter != nil {
			return c.drawOverlay(plan, step.From, painter)
		}
	case render.DrawGas:
		return c.drawGas(plan.Gases[step.From])
	case render.BeginHaze:
		blank(&c.shifts, plan.Size)
		c.behind, c.Target = c.Target, &c.shifts
	case render.EndHaze:
		c.Target, c.behind = c.behind, nil
		c.refract(plan.Size, render.Part(plan.Hazes, step.Range))
	case render.BeginGrid, render.EndGrid, render.BeginPalette, render.EndPalette:
		return c.doArt(plan, step)
	case render.DrawSprite:
	default:
		c.doLight(plan, step)
	}
	return nil
}

// drawQuads draws some pools in the groups that a haze or a sprite parts in the list.
// Light that has passed full brightness is cut off after each group, so merging them
// would change colours.
func (c *Canvas) drawQuads(plan *render.Plan, quads backend.Range) error {
	for from, to := quads.From, quads.From; from < quads.To; from = to {
		for to++; to < quads.To && plan.Quads[to].Follows; {
			to++
		}
		if err := c.drawGroup(plan, backend.Range{From: from, To: to}); err != nil {
			return err
		}
	}
	return nil
}

// drawGroup sums some pools in float32, and then lays them on the target.
func (c *Canvas) drawGroup(plan *render.Plan, quads backend.Range) error {
	var crop image.Rectangle
	c.builder.Reset(c.Target.Rect.Size())
	for i := quads.From; i < quads.To; i++ {
		c.builder.Add(&c.pools[i])
		c.builder.Cut()
		crop = crop.Union(c.cropOf(plan, plan.Quads[i].Area))
	}
	c.builder.Start()
	c.builder.Finish()
	sums, err := c.filler.fill(&c.builder, crop, plan.Depth)
	if err != nil {
		return err
	}
	c.pixels = c.pixels[:0]
	for _, sum := range sums {
		c.pixels = appendColor(c.pixels, sum)
	}
	c.composite(plan.Operator(quads), crop, c.pixels, 4*crop.Dx())
	return nil
}

func appendColor(pixels []byte, color kernel.Vec4) []byte {
	bits := kernel.PackColor(color)
	return append(pixels, byte(bits), byte(bits>>8), byte(bits>>16), byte(bits>>24))
}

func (c *Canvas) drawOverlay(plan *render.Plan, number int, painter backend.Painter) error {
	o, found := c.request.Find(plan, number)
	if !found && plan.Batch(number) > 0 {
		if err := c.fetch(plan, plan.Batch(number), painter); err != nil {
			return err
		}
		o, found = c.request.Find(plan, number)
	}
	if !found {
		return nil
	}
	columns := c.request.TileGrid().X
	c.copies = render.AppendCopies(c.copies[:0], render.Part(c.request.Strips, o.Strips), render.Part(c.result.Placements, o.Strips), columns, c.Target.Rect.Size())
	stride := 4 * columns * backend.TileSide
	for _, part := range c.copies {
		c.composite(c.request.Operator(o), part.To, c.result.Pixels[part.From.Y*stride+4*part.From.X:], stride)
	}
	return nil
}

// row is the target's pixels in one row of an area.
func (c *Canvas) row(area image.Rectangle, y int) []byte {
	corner := c.Target.Rect.Min
	return c.Target.Pix[c.Target.PixOffset(corner.X+area.Min.X, corner.Y+y):][:4*area.Dx()]
}

// blank makes an image a clear one of a size.
func blank(img *image.RGBA, size image.Point) {
	length := 4 * size.X * size.Y
	*img = image.RGBA{Pix: slices.Grow(img.Pix[:0], length)[:length], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	clear(img.Pix)
}

// refract shifts some areas of the target by what has been drawn in c.shifts.
func (c *Canvas) refract(size image.Point, hazes []render.Haze) {
	blank(&c.copied, size)
	for _, h := range hazes {
		for y := h.Area.Min.Y; y < h.Area.Max.Y; y++ {
			copy(c.copied.Pix[c.copied.PixOffset(h.Area.Min.X, y):], c.row(h.Area, y))
		}
	}
	memory, limit := kernel.Memory{Atlas: &c.copied}, kernel.Vec2{X: float32(size.X), Y: float32(size.Y)}
	for _, h := range hazes {
		for y := h.Area.Min.Y; y < h.Area.Max.Y; y++ {
			row := c.row(h.Area, y)
			for x := h.Area.Min.X; x < h.Area.Max.X; x++ {
				if p := c.shifts.RGBAAt(x, y); p.A != 0 {
					shift := kernel.Vec4{X: float32(p.R), Y: float32(p.G), W: float32(p.A)}.Scale(1.0 / 255)
					at := kernel.Vec2{X: float32(x) + 0.5, Y: float32(y) + 0.5}
					appendColor(row[4*(x-h.Area.Min.X):][:0], kernel.Refract(&memory, at, limit, shift, h.Strength, h.Pixel))
				}
			}
		}
	}
}

// Outline draws the edges of an area.
func (c *Canvas) Outline(area image.Rectangle, color [4]byte) {
	for _, side := range render.Sides(area) {
		side = side.Intersect(image.Rectangle{Max: c.Target.Rect.Size()})
		for y := side.Min.Y; y < side.Max.Y; y++ {
			for row := c.row(side, y); len(row) > 0; row = row[4:] {
				copy(row, color[:])
			}
		}
	}
}
