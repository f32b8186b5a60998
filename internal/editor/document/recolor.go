package document

import (
	"image"
	"image/color"

	"github.com/hibana-go/hibana/particles"
)

// OfImage returns a document that has only one image.
func OfImage(img image.Image) (*Document, error) {
	return Of(&particles.Effect{Layers: []particles.Layer{{Sprite: img}}})
}

// SwapChannels returns an image whose red, green and blue are the source's channels
// at the given indices, each from 0 to 2. Done to a layer's colours too, it changes
// the layer's hue and keeps its shading exactly, which turning the hue would not.
func SwapChannels(source image.Image, order [3]int) image.Image {
	box := source.Bounds()
	img := image.NewNRGBA(box)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			c := color.NRGBAModel.Convert(source.At(x, y)).(color.NRGBA)
			rgb := [3]uint8{c.R, c.G, c.B}
			img.SetNRGBA(x, y, color.NRGBA{rgb[order[0]], rgb[order[1]], rgb[order[2]], c.A})
		}
	}
	return img
}

// Bleach returns a sprite in greys, and whether it was strongly coloured. A layer's
// colour multiplies its sprite, so an orange flame cannot be made blue, and this can.
func Bleach(sprite image.Image) (grey image.Image, coloured bool) {
	box := sprite.Bounds()
	img, chroma, light := image.NewRGBA(box), 0.0, 0.0
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			r, g, b, a := sprite.At(x, y).RGBA()
			level := uint8((max(r, g, b) + g) / 2 >> 8)
			img.SetRGBA(x, y, color.RGBA{level, level, level, uint8(a >> 8)})
			chroma, light = chroma+float64(max(r, g, b)-min(r, g, b)), light+float64(max(r, g, b))
		}
	}
	return img, chroma > light/4
}
