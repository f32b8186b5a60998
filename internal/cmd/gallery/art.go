package main

import (
	"cmp"
	"image"
	"image/draw"
	"image/png"
	"io"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/render/palette"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// styledTile is a preset in one style, some ticks after it starts at a height in its tile.
type styledTile struct {
	effect  *particles.Effect
	y       float64
	ticks   int
	art     *particles.PixelArt
	recolor particles.Color
}

// encodeArtStyles makes the picture of docs/art-styles.md.
func encodeArtStyles(w io.Writer) error {
	const width, height = 240, 360
	var colors []particles.Color
	for _, rgb := range []uint32{0x14121e, 0x2a1e2a, 0x2e2e3a, 0x4a4a56, 0x7c7a84, 0x7a3024, 0xb8421e, 0xea7420, 0xffb030, 0xffe070, 0xfffbe0} {
		colors = append(colors, particles.Hex(rgb, 1))
	}
	tiles := []styledTile{
		{effect: presets.Campfire(), y: 310, ticks: 10},
		{effect: presets.Campfire(), y: 310, ticks: 10, art: &particles.PixelArt{Size: 4}},
		{effect: presets.Campfire(), y: 310, ticks: 10, art: &particles.PixelArt{Size: 4, Palette: colors}},
		{effect: presets.Campfire(), y: 310, ticks: 10, art: &particles.PixelArt{Size: 4, Palette: colors, Dither: 0.6}},
		{effect: presets.Explosion(), y: 190, ticks: 16, recolor: particles.Hex(0x0050ff, 1)},
	}
	sheet := image.NewRGBA(image.Rect(0, 0, len(tiles)*(width+gap)-gap, height))
	for i, t := range tiles {
		tile := sheet.SubImage(image.Rect(0, 0, width, height).Add(image.Pt(i*(width+gap), 0))).(*image.RGBA)
		draw.Draw(tile, tile.Rect, image.NewUniform(colors[0]), image.Point{}, draw.Src)
		if err := t.draw(tile); err != nil {
			return err
		}
	}
	return (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(w, palette.Quantise(sheet))
}

func (t styledTile) draw(tile *image.RGBA) error {
	fx, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU})
	if err != nil {
		return err
	}
	defer func() { _ = fx.Close() }()
	e, err := fx.Play(t.effect, float64(tile.Rect.Min.X+tile.Rect.Max.X)/2, t.y)
	err = cmp.Or(err, e.SetRecolor(t.recolor), fx.SetPixelArt(t.art))
	for range t.ticks {
		err = cmp.Or(err, fx.Advance(1.0/60))
	}
	return cmp.Or(err, fx.Render(tile, nil))
}
