package demo

import (
	"image"
	"image/color"
	"math"

	"github.com/hibana-go/hibana/particles"
)

// Paint makes an image from the colour at the centre of each pixel.
func Paint(width, height int, colorAt func(x, y float64) particles.Color) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			r, g, b, a := colorAt(float64(x)+0.5, float64(y)+0.5).RGBA()
			img.SetRGBA(x, y, color.RGBA{byte(r >> 8), byte(g >> 8), byte(b >> 8), byte(a >> 8)})
		}
	}
	return img
}

// Chance is a fixed random number from 0 to 1 for each whole cell of the plane.
func Chance(x, y float64) float64 { return hash(int32(math.Floor(x)), int32(math.Floor(y))) }

func hash(column, row int32) float64 {
	h := uint32(column)*0x9e3779b9 + uint32(row)*0x85ebca6b + 1
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return float64(h^h>>16) / (1 << 32)
}

// Grain is a mottling from 0 to 1, whose largest blotches are about 1 across.
func Grain(x, y float64) (grain float64) {
	for _, weight := range [...]float64{0.55, 0.3, 0.15} {
		column, row := int32(math.Floor(x)), int32(math.Floor(y))
		across, down := ease(x-float64(column)), ease(y-float64(row))
		above := hash(column, row)*(1-across) + hash(column+1, row)*across
		below := hash(column, row+1)*(1-across) + hash(column+1, row+1)*across
		grain += weight * (above*(1-down) + below*down)
		x, y = 2.3*x+17, 2.3*y+5
	}
	return grain
}

// Rise goes smoothly from 0 to 1 as v goes from one value to another.
func Rise(from, to, v float64) float64 { return ease(min(max((v-from)/(to-from), 0), 1)) }

func ease(t float64) float64 { return t * t * (3 - 2*t) }

// Lit is an opaque colour, written as 0xRRGGBB, times some light.
func Lit(rgb uint32, light float64) particles.Color {
	c := particles.Hex(rgb, 1)
	return particles.Color{R: c.R * light, G: c.G * light, B: c.B * light, A: 1}
}

// Over lays an opaque colour on a fraction of another.
func Over(under, top particles.Color, fraction float64) particles.Color {
	kept := under.A * (1 - fraction)
	alpha := kept + fraction
	if alpha == 0 {
		return particles.Color{}
	}
	mix := func(a, b float64) float64 { return (a*kept + b*fraction) / alpha }
	return particles.Color{R: mix(under.R, top.R), G: mix(under.G, top.G), B: mix(under.B, top.B), A: alpha}
}

// Masonry is the light on a wall of blocks of the given size, about 1 on their
// faces and less in the joints.
func Masonry(x, y, width, height float64) float64 {
	x, y = x+2*Grain(x/14, y/14), y+2*Grain(x/14+40, y/14)
	row := math.Floor(y / height)
	column := x/width + row/2
	across, down := (column-math.Floor(column))*width, y-row*height
	face := 0.5 + 0.3*Chance(column, row) + 0.45*Grain(x/9, y/6) + 0.2*Rise(5, 1, down) - 0.2*Rise(height-6, height, down)
	return 0.3 + (face-0.3)*Rise(0.4, 2.2, min(across, width-across, down, height-down))
}
