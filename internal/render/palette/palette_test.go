package palette

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"
)

func TestQuantiseKeepsAGlowSmooth(t *testing.T) {
	r, img := rand.New(rand.NewPCG(1, 2)), image.NewRGBA(image.Rect(0, 0, 256, 32))
	for y := range 32 {
		for x := range 256 {
			img.SetRGBA(x, y, color.RGBA{uint8(x), uint8(x*x/300 + r.IntN(8)), uint8(r.IntN(8)), 255})
		}
	}
	reduced := Quantise(img)
	for i, entry := range reduced.Pix {
		got := reduced.Palette[entry].(color.RGBA)
		for c, value := range []uint8{got.R, got.G, got.B} {
			if want := img.Pix[4*i+c]; max(value, want)-min(value, want) > 6 {
				t.Fatalf("%v became %v", img.Pix[4*i:4*i+3], got)
			}
		}
	}
}
