package wgsl

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// The test card is a grid of cells. In each is a stack of square sprites, whose
// left half is white and whose right half is green, so that the right colour of
// each half and of the gap beside it can be worked out without a rasteriser.
const (
	cardColumns, cardRows = 6, 4
	cardCells             = cardColumns * cardRows
	cardCellSide          = 16 // pixels
	cardSpriteSide        = 12
	cardStack             = 3 // sprites in a cell
	// The sprites are spread through cardSlots, which is more than one block of
	// the sort. The other slots are dead.
	cardSlots = 2 * sortBlock
)

var cardSize = image.Pt(cardColumns*cardCellSide, cardRows*cardCellSide)

// cardLayers returns an additive layer for each way of sampling, and a blended
// layer for each, of which the second is sorted by depth.
func cardLayers() []particles.Layer {
	sprite := image.NewRGBA(image.Rect(0, 0, cardSpriteSide, cardSpriteSide))
	draw.Draw(sprite, sprite.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(sprite, sprite.Rect.Add(image.Pt(cardSpriteSide/2, 0)), image.NewUniform(color.RGBA{G: 255, A: 255}), image.Point{}, draw.Src)
	layers := slices.Repeat([]particles.Layer{{Capacity: fewestTiled, Sprite: sprite, Size: particles.Fixed(cardSpriteSide)}}, 4)
	layers[0].Blend = particles.BlendAdditive
	layers[1].Blend, layers[1].Filter = particles.BlendAdditive, particles.FilterNearest
	layers[3].Order, layers[3].Filter = particles.OrderDepth, particles.FilterNearest
	return layers
}

func cardCentre(cell int) image.Point {
	return image.Pt(cell%cardColumns, cell/cardColumns).Mul(cardCellSide).Add(image.Pt(cardCellSide/2, cardCellSide/2))
}

// cardTint is the straight colour of a cell's sprite. Level 0 is born first.
func cardTint(cell, level int) kernel.Vec4 {
	channels := [cardStack]float32{0, 0, 0}
	channels[(cell+level)%3] = 1
	return kernel.Vec4{X: channels[0], Y: channels[1], Z: channels[2], W: float32(60+5*cell+30*level) / 255}
}

// cardColor is the premultiplied colour, out of 1, of a cell's white half.
func cardColor(l *effect.Layer, cell int) (sum kernel.Vec4) {
	for turn := range cardStack {
		level := turn
		if l.Sorted() {
			level = cardStack - 1 - turn // the first born is the nearest
		}
		tint := cardTint(cell, level)
		ink := kernel.Vec4{X: tint.X * tint.W, Y: tint.Y * tint.W, Z: tint.Z * tint.W, W: tint.W}
		if l.Additive() {
			ink.W = 0
		}
		sum = ink.Add(sum.Scale(1 - ink.W))
	}
	return sum
}

// checkRasterisers draws the test card with each rasteriser.
func (b *device) checkRasterisers() error {
	t, err := b.startTrial(cardLayers()...)
	if err != nil {
		return err
	}
	defer b.endTrial(t)

	slots, traits := make([]kernel.Slot, fewestTiled), make([]kernel.Traits, fewestTiled)
	const sprites = cardCells * cardStack
	for sprite := range sprites {
		cell, level, i := sprite%cardCells, sprite/cardCells, sprite*(cardSlots/sprites)
		centre := cardCentre(cell)
		slots[i].PositionAge = kernel.Vec4{X: float32(centre.X), Y: float32(centre.Y), Z: float32(-level)}
		slots[i].VelocityLife.W, traits[i].Tint = 1, kernel.PackColor(cardTint(cell, level))
	}
	for _, l := range t.Layers {
		if err := b.Write(t.region.Page, t.region.Base+l.Base, slots, traits); err != nil {
			return err
		}
	}

	defer func() { b.tiled, b.blends = false, false }()
	if err := b.checkCard("the render pass", t, t.Layers); err != nil {
		return err
	}
	if b.tiled = b.pipelines.sumPlainTiles != 0; b.tiled {
		if b.canTile, err = b.passed(b.checkCard("the tile rasteriser", t, t.Layers[:2])); err != nil {
			return err
		}
	}
	b.tiled, b.blends = false, true
	// The card has no ribbon, so each of the two pipelines takes the other's place in turn.
	p := &b.pipelines
	for range 2 {
		p.blendTiles, p.blendRibbonTiles = p.blendRibbonTiles, p.blendTiles
		if err == nil {
			err = b.checkCard("the blending rasteriser", t, t.Layers[2:])
		}
	}
	b.canBlend, err = b.passed(err)
	return err
}

// checkCard draws some layers of the test card, one at a time.
func (b *device) checkCard(rasteriser string, t trial, layers []*effect.Layer) error {
	// Out of 255. Sound rasterisers round in different places, and differ by 1.
	const tolerance = 4
	for _, l := range layers {
		// Each compute rasteriser takes only a pool that seems worth its while: one
		// with many slots, or with large sprites.
		item := t.item(l)
		if !b.tiled {
			item.View.Window.Count, item.Largest = cardSlots, float32(cardSize.X)
		}
		pixels, err := b.paintPool(item, cardSize)
		if err != nil {
			return err
		}
		for cell := range cardCells {
			white := cardColor(l, cell)
			for _, probe := range []struct {
				offset image.Point
				want   kernel.Vec4
			}{
				{image.Pt(-4, -4), white},
				{image.Pt(3, 3), kernel.Vec4{Y: white.Y, W: white.W}},
				{image.Pt(-cardCellSide/2, 0), kernel.Vec4{}},
				{image.Pt(0, -cardCellSide/2), kernel.Vec4{}},
			} {
				at := cardCentre(cell).Add(probe.offset)
				got, want := pixels[4*(at.Y*cardSize.X+at.X):][:4], probe.want.Scale(255)
				for channel, value := range [4]float32{want.X, want.Y, want.Z, want.W} {
					if math.Abs(float64(got[channel])-float64(value)) > tolerance {
						return b.wrong(rasteriser, "the pixel at %v is %v, and should be %.0f", at, got, want)
					}
				}
			}
		}
	}
	return nil
}
