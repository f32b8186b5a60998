package main

import (
	"image"
	"image/color"
	"image/gif"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/render/palette"
)

const (
	// unchanged is the transparent index, which lets the frame before show through.
	unchanged = 255
	// tolerance is how far a pixel may drift before it is drawn again, out of 255.
	// Most of the file's size is saved here.
	tolerance = 8
	// ditherSpan is about the distance between neighbours in the palette.
	ditherSpan = 7
)

type rgb [3]int

func rgbAt(frame *image.RGBA, pixel int) rgb {
	p := frame.Pix[4*pixel:]
	return rgb{int(p[0]), int(p[1]), int(p[2])}
}

func (c rgb) distanceSquared(other rgb) int {
	r, g, b := c[0]-other[0], c[1]-other[1], c[2]-other[2]
	return r*r + g*g + b*b
}

// animate makes a looping GIF with one palette. Its dither is fixed to the
// picture, since diffused error would crawl from frame to frame.
func animate(frames []*image.RGBA, delay int) *gif.GIF {
	colors, bounds := choosePalette(frames), frames[0].Rect
	table := slices.Repeat(color.Palette{color.RGBA{}}, unchanged+1)
	for i, c := range colors {
		table[i] = color.RGBA{byte(c[0]), byte(c[1]), byte(c[2]), 255}
	}
	film := &gif.GIF{Config: image.Config{ColorModel: table, Width: bounds.Dx(), Height: bounds.Dy()}}
	drawn, shown := make([]rgb, bounds.Dx()*bounds.Dy()), make([]byte, bounds.Dx()*bounds.Dy())
	known := map[rgb]byte{}
	for n, frame := range frames {
		indexed := image.NewPaletted(bounds, table)
		for i := range indexed.Pix {
			indexed.Pix[i] = unchanged
			c := rgbAt(frame, i)
			if n > 0 && c.distanceSquared(drawn[i]) <= tolerance*tolerance {
				continue
			}
			drawn[i] = c
			nudge := dither(i%bounds.Dx(), i/bounds.Dx())
			c = rgb{c[0] + nudge, c[1] + nudge, c[2] + nudge}
			index, found := known[c]
			if !found {
				index = byte(nearest(colors, c))
				known[c] = index
			}
			if n == 0 || index != shown[i] {
				indexed.Pix[i], shown[i] = index, index
			}
		}
		film.Image, film.Delay, film.Disposal = append(film.Image, indexed), append(film.Delay, delay), append(film.Disposal, gif.DisposalNone)
	}
	return film
}

// dither is a 4 by 4 Bayer matrix, centred on zero.
func dither(x, y int) int {
	rank := [4][4]float64{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}[y%4][x%4]
	return int(math.Round((rank - 7.5) / 16 * ditherSpan))
}

func nearest(colors []rgb, c rgb) (best int) {
	least := math.MaxInt
	for i, candidate := range colors {
		if distance := c.distanceSquared(candidate); distance < least {
			best, least = i, distance
		}
	}
	return best
}

// choosePalette picks colours for a sample of the frames. Each colour counts
// once, or the backdrop would take the palette from the flames.
func choosePalette(frames []*image.RGBA) (colors []rgb) {
	const stride = 37 // pixels
	sample := map[palette.RGB]float64{}
	for n, frame := range frames {
		for i := n % stride; i < len(frame.Pix)/4; i += stride {
			sample[palette.RGB(frame.Pix[4*i:])] = 1
		}
	}
	chosen, _ := palette.Choose(sample, unchanged)
	for _, c := range chosen {
		c := c.(color.RGBA)
		colors = append(colors, rgb{int(c.R), int(c.G), int(c.B)})
	}
	return colors
}
