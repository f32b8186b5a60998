package demo

import (
	"image"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/draw"

	"github.com/hibana-go/hibana/particles"
)

// Sketch makes an image from rows of letters, which are parted by spaces or lines.
// A letter that has no ink is clear.
func Sketch(letters string, inks map[byte]particles.Color) *image.RGBA {
	rows := strings.Fields(letters)
	return Paint(len(rows[0]), len(rows), func(x, y float64) particles.Color { return inks[rows[int(y)][int(x)]] })
}

// Mirrored is an image flipped from left to right.
func Mirrored(img *image.RGBA) *image.RGBA {
	flipped := image.NewRGBA(img.Rect)
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			flipped.SetRGBA(img.Rect.Dx()-1-x, y, img.RGBAAt(x, y))
		}
	}
	return flipped
}

// The cell of a digit, with a clear pixel to its right and below.
const (
	DigitWidth  = 4
	DigitHeight = 6
)

// Digits is the white digits from 0 to 9, in a row.
func Digits() *image.RGBA {
	return Sketch(`
		###..#..###.###.#.#.###.###.###.###.###.
		#.#.##....#...#.#.#.#...#.....#.#.#.#.#.
		#.#..#..###..##.###.###.###...#.###.###.
		#.#..#..#.....#...#...#.#.#..#..#.#...#.
		###.###.###.###...#.###.###..#..###.###.
		........................................`, map[byte]particles.Color{'#': particles.Hex(0xffffff, 1)})
}

// Counter returns a function that writes a number that is not negative, with its top
// left corner at a place. Each pixel of a digit is a square of a side.
func Counter(ink particles.Color, side int) func(c *Canvas, number, x, y int) {
	var digits [10]*image.RGBA
	sheet := Digits()
	for i := range digits {
		digits[i] = Paint(DigitWidth*side, DigitHeight*side, func(x, y float64) particles.Color {
			return Over(particles.Color{}, ink, float64(sheet.RGBAAt(i*DigitWidth+int(x)/side, int(y)/side).A/255))
		})
	}
	return func(c *Canvas, number, x, y int) {
		for i, digit := range strconv.Itoa(number) {
			c.Image(digits[digit-'0'], Place(float64(x+i*DigitWidth*side), float64(y), 1))
		}
	}
}

// smaller returns a canvas of the same kind whose sides are a whole number of times shorter.
func (c *Canvas) smaller(times int) *Canvas {
	if c.small == nil {
		c.small = &Canvas{}
		if size := image.Rect(0, 0, Width/times, Height/times); c.screen != nil {
			c.small.screen = ebiten.NewImageWithOptions(size, &ebiten.NewImageOptions{Unmanaged: true})
		} else {
			c.small.picture = image.NewRGBA(size)
		}
	}
	return c.small
}

// enlarge draws the smaller canvas on this one, with hard pixels.
func (c *Canvas) enlarge(times int) {
	if c.screen != nil {
		c.screen.DrawImage(c.small.screen, &ebiten.DrawImageOptions{GeoM: Place(0, 0, float64(times)), Blend: ebiten.BlendCopy})
		return
	}
	draw.NearestNeighbor.Scale(c.picture, c.picture.Rect, c.small.picture, c.small.picture.Rect, draw.Src, nil)
}
