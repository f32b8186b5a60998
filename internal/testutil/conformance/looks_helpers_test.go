package conformance_test

import (
	"image"
	"image/color"
	"math"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

var (
	pureRed   = color.RGBA{255, 0, 0, 255}
	pureGreen = color.RGBA{0, 255, 0, 255}
	pureBlue  = color.RGBA{0, 0, 255, 255}
	pureWhite = color.RGBA{255, 255, 255, 255}
	pureBlack = color.RGBA{0, 0, 0, 255}
)

// painted is an image with a colour for each pixel.
func painted(width, height int, colorAt func(x, y int) color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetRGBA(i%width, i/width, colorAt(i%width, i/width))
	}
	return img
}

// blocks is a layer of white squares with some pixels a side.
func blocks(size float64) particles.Layer {
	return particles.Layer{Sprite: whiteSquare, Size: particles.Fixed(size)}
}

// placed is a still particle.
func placed(x, y, z float64, tint color.RGBA) particles.Particle {
	return particles.Particle{
		Position: particles.Vec3{X: x, Y: y, Z: z},
		Tint:     particles.Color{R: float64(tint.R) / 255, G: float64(tint.G) / 255, B: float64(tint.B) / 255, A: 1},
	}
}

// instant is a step too short to move or age anything visibly, in seconds.
const instant = 1e-6

// show puts particles in the world just as they are given.
func (s *stage) show(layer particles.Layer, all ...particles.Particle) emitters.Emitter {
	s.t.Helper()
	e := s.release(layer, all...)
	s.steps(1, instant)
	return e
}

// over draws the system over one colour.
func (s *stage) over(backdrop color.Color, width, height int, options *emitters.DrawOptions) *image.RGBA {
	s.t.Helper()
	return testutil.Picture(s.t, s.System, testutil.Blank(width, height, backdrop), options)
}

// pixelIs fails the test unless each channel of a pixel is near that of a colour.
func (s *stage) pixelIs(what string, img *image.RGBA, x, y int, want color.RGBA, tolerance int) {
	s.t.Helper()
	got := img.RGBAAt(x, y)
	for _, pair := range [...][2]uint8{{got.R, want.R}, {got.G, want.G}, {got.B, want.B}, {got.A, want.A}} {
		if int(max(pair[0], pair[1])-min(pair[0], pair[1])) > tolerance {
			s.t.Errorf("%s: pixel (%d, %d) is %v, want %v ± %d", what, x, y, got, want, tolerance)
			return
		}
	}
}

// redIn is the red in an area, counted in full pixels, and its centre.
func redIn(img *image.RGBA, area image.Rectangle) (total float64, centre particles.Vec3) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			red := float64(img.RGBAAt(x, y).R) / 255
			total, centre.X, centre.Y = total+red, centre.X+red*(float64(x)+0.5), centre.Y+red*(float64(y)+0.5)
		}
	}
	return total, particles.Vec3{X: centre.X / total, Y: centre.Y / total}
}

// covers fails the test unless what is drawn in an area is just one box.
func (s *stage) covers(what string, img *image.RGBA, area, want image.Rectangle) {
	s.t.Helper()
	var solid image.Rectangle
	total := 0.0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			alpha := img.RGBAAt(x, y).A
			if total += float64(alpha) / 255; alpha >= 128 {
				solid = solid.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if pixels := float64(want.Dx() * want.Dy()); solid != want || math.Abs(total-pixels) > 0.03*pixels {
		s.t.Errorf("%s covers %.1f pixels in %v, want all of %v", what, total, solid, want)
	}
}
