package main

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// stripFrames is how many moments of a preset a strip shows.
const stripFrames = 8

// artPixel is the side of a pixel of pixel art, in world pixels. It makes the view
// that presets are sized for 180 pixels high.
const artPixel = 3

// pixelArt has a ramp or two for each hue.
func pixelArt() *particles.PixelArt {
	art := &particles.PixelArt{Size: artPixel, Dither: 0.5}
	for _, rgb := range []uint32{
		0x12162a, 0x2c3048, 0x565a6e, 0x8c8e9a, 0xc8d2dc, 0xffffff, 0x4a3228, 0x8a6c4c, 0xc8b08c, 0x701c28, 0xc83028, 0xf06420, 0xffa028, 0xffe060,
		0x1c5038, 0x28a050, 0x70e878, 0x8c9c28, 0x203c90, 0x3070e0, 0x58b0ff, 0xb0e8ff, 0x502890, 0xa050f0, 0xff3c64, 0xff90b8,
	} {
		art.Palette = append(art.Palette, particles.Hex(rgb, 1))
	}
	return art
}

var dark, light = particles.Hex(0x12162a, 1), particles.Hex(0xc8d2dc, 1)

// styles are the rows of a strip.
var styles = []struct {
	backdrop particles.Color
	pixels   bool
	lighting *emitters.Lighting
}{
	{backdrop: dark}, {backdrop: light}, {backdrop: dark, pixels: true}, {backdrop: light, pixels: true},
	{backdrop: particles.Hex(0x908478, 1), lighting: &emitters.Lighting{Ambient: particles.Hex(0x303848, 1)}},
}

// encodeStrip shows a preset at moments some ticks apart: on a dark and a light
// backdrop, smooth and then as pixel art, and last as the only light on a dim wall.
func encodeStrip(w io.Writer, name string, every int) error {
	p, posed := poses[name]
	if !posed {
		return fmt.Errorf("there is no preset %q", name)
	}
	sheet := image.NewRGBA(image.Rect(0, 0, stripFrames*tileWidth, len(styles)*floorY))
	for row, style := range styles {
		for frame := range stripFrames {
			p.ticks = 1 + frame*every
			fx, err := p.play(name)
			if err != nil {
				return err
			}
			if style.pixels {
				err = fx.SetPixelArt(pixelArt())
			}
			tile := image.NewRGBA(image.Rect(0, 0, tileWidth, floorY))
			camera := p.camera()
			camera.Lighting = style.lighting
			draw.Draw(tile, tile.Rect, image.NewUniform(style.backdrop), image.Point{}, draw.Src)
			if err = cmp.Or(err, fx.Render(tile, camera), fx.Close()); err != nil {
				return err
			}
			draw.Draw(sheet, tile.Rect.Add(image.Pt(frame*tileWidth, row*floorY)), tile, image.Point{}, draw.Src)
		}
	}
	return png.Encode(w, sheet)
}
