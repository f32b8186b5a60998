package conformance_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

// countingBook is a layer of 8 frames of 8 px, in which frame n has 30n of red.
// Frame 0 alone has green.
func countingBook(book particles.Flipbook) particles.Layer {
	book.Columns, book.Rows = 4, 2
	sheet := painted(32, 16, func(x, y int) color.RGBA {
		if frame := y/8*4 + x/8; frame > 0 {
			return color.RGBA{R: uint8(30 * frame), A: 255}
		}
		return pureGreen
	})
	return particles.Layer{Sprite: sheet, Flipbook: book, Size: particles.Fixed(8), Life: particles.Fixed(1)}
}

// agedRow is particles of some ages, 8 px apart.
func agedRow(ages ...float64) (all []particles.Particle) {
	for i, age := range ages {
		all = append(all, particles.Particle{Position: particles.Vec3{X: 4 + 8*float64(i), Y: 4}, Age: age})
	}
	return all
}

func TestAFlipbookShowsTheFrameForEachAge(t *testing.T) {
	frame := func(n float64) color.RGBA { return color.RGBA{R: uint8(30*n + 0.5), A: 255} }
	books := []struct {
		name string
		book particles.Flipbook
		ages []float64
		want []color.RGBA
	}{
		{"once", particles.Flipbook{}, []float64{0, 0.13, 0.88, 0.99999, 1}, []color.RGBA{pureGreen, frame(1), frame(7), frame(7), {}}},
		{"cross-faded", particles.Flipbook{CrossFade: true}, []float64{0, 0.5 / 8, 3.25 / 8, 0.88, 0.99999, 1},
			[]color.RGBA{pureGreen, {15, 128, 0, 255}, frame(3.25), frame(7), frame(7), {}}},
		{"five frames", particles.Flipbook{Frames: 5}, []float64{0.21, 0.99999}, []color.RGBA{frame(1), frame(4)}},
		{"looped", particles.Flipbook{FPS: 20}, []float64{0.16, 0.39, 0.41, 0.91}, []color.RGBA{frame(3), frame(7), pureGreen, frame(2)}},
		{"looped and cross-faded", particles.Flipbook{FPS: 20, CrossFade: true}, []float64{7.5 / 20}, []color.RGBA{{105, 128, 0, 255}}},
		{"held", particles.Flipbook{Hold: true, CrossFade: true}, []float64{0.7}, []color.RGBA{pureGreen}},
	}
	onEachBackend(t, func(_ *testing.T, s *stage) {
		for _, c := range books {
			e := s.show(countingBook(c.book), agedRow(c.ages...)...)
			img := s.picture(64, 8, nil)
			for i, want := range c.want {
				s.pixelIs(fmt.Sprintf("%s, at age %v", c.name, c.ages[i]), img, 8*i+4, 4, want, 1)
			}
			e.Remove()
		}
	})
}

func TestARandomStartUsesEveryFrameAndWrapsRound(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		const count = 96
		s.show(countingBook(particles.Flipbook{RandomStart: true}), agedRow(make([]float64, count)...)...)
		first := s.picture(8*count, 8, nil)
		s.steps(6, 0.065) // a little over three frames
		later, starts := s.picture(8*count, 8, nil), map[int]bool{}
		for x := 4; x < 8*count; x += 8 {
			start := int(first.RGBAAt(x, 4).R) / 30
			starts[start] = true
			near(t, "the later frame", int(later.RGBAAt(x, 4).R)/30, (start+3)%8, 0)
		}
		near(t, "the frames that particles start on", len(starts), 8, 0)
	})
}

func TestMotionVectorsFindTheFrameInBetween(t *testing.T) {
	const side, shiftX, shiftY = 48, 12, -6 // the blob's way from one frame to the next
	blob := func(x, y int, progress float64) color.RGBA {
		distance := math.Hypot(float64(x)-17.5-shiftX*progress, float64(y)-26.5-shiftY*progress)
		level := uint8(255*math.Exp(-distance*distance/32) + 0.5)
		return color.RGBA{level, level, level, level}
	}
	sheet := painted(2*side, side, func(x, y int) color.RGBA { return blob(x%side, y, float64(x/side)) })
	// The default scale is a quarter of a frame, which is 12 px. The sheet may be coarse.
	motion := testutil.Blank(24, 12, color.RGBA{128 + 127, 128 - 63, 0, 255})
	onEachBackend(t, func(t *testing.T, s *stage) {
		errorOf := func(book particles.Flipbook, progress float64) float64 {
			book.Columns = 2
			layer := particles.Layer{Sprite: sheet, Flipbook: book, Size: particles.Fixed(side), Life: particles.Fixed(2)}
			defer s.show(layer, particles.Particle{Position: particles.Vec3{X: side / 2, Y: side / 2}, Age: progress}).Remove()
			mean, _ := testutil.Difference(s.picture(side, side, nil), painted(side, side, func(x, y int) color.RGBA { return blob(x, y, progress) }))
			return mean
		}
		for _, progress := range []float64{0.3, 0.5} {
			faded, warped := errorOf(particles.Flipbook{CrossFade: true}, progress), errorOf(particles.Flipbook{Motion: motion}, progress)
			if faded < 5 || warped > faded/20 {
				t.Errorf("at %v the cross-fade is off by %.2f and the warp by %.2f, which should be 20 times less", progress, faded, warped)
			}
		}
	})
}
