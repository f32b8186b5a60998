package software

import (
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/render"
)

// gasPainter colours a gas's picture on all cores, a row of the target at a time.
type gasPainter struct {
	entry     *render.Entry
	memory    kernel.Memory
	area      image.Rectangle
	toPicture geom.Affine
	pixels    []byte
}

func (c *Canvas) drawGas(e *render.Entry) error {
	picture, err := e.Gas.Picture.Image(true)
	if err != nil || picture == nil {
		return err
	}
	cells, onHost := picture.(*image.RGBA)
	if !onHost {
		if cells, err = atlas.Read(picture); err != nil {
			return fmt.Errorf("reading a gas: %w", err)
		}
	}
	p, area := &c.gas, e.Gas.Covered(c.Target.Rect.Size())
	if area.Empty() {
		return nil
	}
	length := 4 * area.Dx() * area.Dy()
	*p = gasPainter{
		entry: e, memory: kernel.Memory{Atlas: cells, Gas: &e.Layer.GasRules.Colors}, area: area,
		toPicture: e.Gas.ToTarget.Inverse(), pixels: slices.Grow(c.pixels[:0], length)[:length],
	}
	clear(p.pixels)
	c.Sources.Workers.Run(p, area.Dy())
	c.composite(effect.Over, area, p.pixels, 4*area.Dx())
	c.pixels, *p = p.pixels, gasPainter{}
	return nil
}

// Do implements parallel.Task.
func (p *gasPainter) Do(_, row int) {
	t := p.entry.View.Tint
	tint := kernel.Vec4{X: t.X * t.W, Y: t.Y * t.W, Z: t.Z * t.W, W: min(t.W, 1)}
	for column := range p.area.Dx() {
		x, y := p.toPicture.Apply(float64(p.area.Min.X+column)+0.5, float64(p.area.Min.Y+row)+0.5)
		if !clearAround(p.memory.Atlas, x, y) {
			ink := kernel.GasInk(&p.memory, kernel.GasAt(&p.memory, kernel.Vec2{X: float32(x), Y: float32(y)}), p.entry.Gas.Parts)
			appendColor(p.pixels[4*(row*p.area.Dx()+column):][:0], kernel.RecoloredInk(ink, tint, p.entry.View.Recolor))
		}
	}
}

// clearAround says that the cells which are filtered for a position have no flame, smoke or
// firelight, as most do not. The outermost cells never have any.
func clearAround(cells *image.RGBA, x, y float64) bool {
	const allButDaylight = 0xff00ffff_ff00ffff
	size := cells.Rect.Max
	if !(x >= 0 && y >= 0 && x < float64(size.X) && y < float64(size.Y)) {
		return true
	}
	left, top := min(max(int(x+0.5)-2, 0), size.X-4), min(max(int(y+0.5)-2, 0), size.Y-4)
	for row := top; row < top+4; row++ {
		if four := (*[16]byte)(cells.Pix[row*cells.Stride+4*left:]); (binary.LittleEndian.Uint64(four[:])|binary.LittleEndian.Uint64(four[8:]))&allButDaylight != 0 {
			return false
		}
	}
	return true
}
