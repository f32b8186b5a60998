package conformance_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

func TestASoftSpriteHasNoDarkFringe(t *testing.T) {
	// Its clear pixels are black, as image editors save them.
	disc := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	for i := range 64 {
		if inside := 3.5 - math.Hypot(float64(i%8)-3.5, float64(i/8)-3.5); inside > 0 {
			disc.SetNRGBA(i%8, i/8, color.NRGBA{255, 255, 255, uint8(min(inside*100, 255))})
		}
	}
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := particles.Layer{Sprite: disc, Size: particles.Fixed(64)}
		e := s.show(layer, placed(36.3, 35.6, 0, pureWhite))
		s.pixelIs("the middle, over black", s.over(pureBlack, 72, 72, nil), 36, 35, pureWhite, 1)
		_, greatest := testutil.Difference(s.over(pureWhite, 72, 72, nil), testutil.Blank(72, 72, pureWhite))
		near(t, "the darkening of white", greatest, 0, 1)

		e.Remove()
		layer.Color = particles.Fade(particles.Color{R: 1, G: 1, B: 1})
		s.show(layer, placed(36, 36, 0, pureWhite))
		backdrop := color.RGBA{10, 90, 170, 200}
		samePixels(t, "with no alpha", s.over(backdrop, 72, 72, nil), testutil.Blank(72, 72, backdrop))
	})
}

// redAmongGreen is an atlas of 16 px cells, with one red among the green.
func redAmongGreen(side int, red image.Point) *image.RGBA {
	return painted(side, side, func(x, y int) color.RGBA {
		if image.Pt(x/16*16, y/16*16) == red {
			return pureRed
		}
		return pureGreen
	})
}

func TestACellNeverShowsItsNeighbours(t *testing.T) {
	atlas := redAmongGreen(48, image.Pt(16, 16))
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, filter := range []particles.Filter{particles.FilterLinear, particles.FilterNearest} {
			for _, scale := range []float64{0.25, 1, 7.3} {
				// The sprites add up, so that none can hide another's green.
				layer := particles.Layer{
					Sprite: atlas, Flipbook: particles.Flipbook{Columns: 3, Rows: 3}, Life: particles.Fixed(9),
					Size: particles.Fixed(16 * scale), Filter: filter, Blend: particles.BlendAdditive,
				}
				var all []particles.Particle
				for degrees := range 360 {
					p := placed(88+float64(degrees%7)/7, 88+float64(degrees%11)/11, 0, pureWhite)
					p.Age, p.Rotation = 4.5, float64(degrees)*math.Pi/180
					all = append(all, p)
				}
				e := s.show(layer, all...)
				img, green := s.over(pureBlack, 176, 176, nil), 0
				for i := 1; i < len(img.Pix); i += 4 {
					green += int(img.Pix[i])
				}
				what := fmt.Sprintf("%v at scale %v", filter, scale)
				near(t, "the green under "+what, green, 0, 0)
				s.pixelIs(what, img, 88, 88, pureRed, 0)
				e.Remove()
			}
		}
	})
}

func TestASubImageDrawsItsOwnPixelsCentred(t *testing.T) {
	testutil.NeedGame(t)
	atlas, cell := redAmongGreen(64, image.Pt(32, 32)), image.Rect(32, 32, 48, 48)
	onGPU := ebiten.NewImageFromImage(atlas)
	defer onGPU.Deallocate()
	want := redAmongGreen(48, image.Pt(16, 16))
	for i := 1; i < len(want.Pix); i += 4 {
		want.Pix[i] = 0
	}
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, sprite := range []image.Image{atlas.SubImage(cell), onGPU.SubImage(cell)} {
			e := s.show(particles.Layer{Sprite: sprite}, placed(24, 24, 0, pureWhite))
			samePixels(t, fmt.Sprintf("%T", sprite), s.over(pureBlack, 48, 48, nil), want)
			e.Remove()
		}
	})
}

func TestFaintLightAddsUpBelowEightBitsOnWebGPU(t *testing.T) {
	s := newStage(t, emitters.Options{Backend: emitters.BackendWebGPU})
	// Each adds 0.4 of a level of red, which an 8-bit target would round to nothing.
	layer := blocks(4)
	layer.Bursts, layer.Life, layer.Blend = burstOf(150), particles.Fixed(1), particles.BlendAdditive
	layer.Color = particles.Fade(particles.Color{R: 1, G: 0.5, A: 0.4 / 255})
	s.add(8, 8, layer)
	s.steps(1, tick)
	s.pixelIs("150 faint sprites", s.picture(16, 16, nil), 8, 8, color.RGBA{R: 60, G: 30}, 2)
}

func TestLightTurnsToSootOverLife(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		layer := blocks(8)
		layer.Life, layer.AdditiveOverLife = particles.Fixed(1), particles.Ramp(1, 0)
		layer.Color = particles.Fade(particles.Color{R: 0.5, A: 0.8})
		ages := []float64{0, 0.5, 0.9999}
		s.show(layer, agedRow(ages...)...)
		img := s.over(color.RGBA{100, 200, 0, 255}, 32, 8, nil)
		for i, age := range ages {
			kept := 1 - 0.8*age // of the backdrop
			s.pixelIs(fmt.Sprint("age ", age), img, 8*i+4, 4, color.RGBA{uint8(102.5 + 100*kept), uint8(0.5 + 200*kept), 0, 255}, 1)
		}
	})
}

func TestSpecksKeepTheirLightAndPlaceAsTheyMove(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		// Each speck is a step farther across its pixel than the last.
		sizes := []float64{0.5, 0.8, 1, 1.5}
		for row, size := range sizes {
			for blend := range particles.BlendAdditive + 1 {
				var all []particles.Particle
				for i := range 16 {
					all = append(all, placed(4+8.0625*float64(i), float64(16*row+8*int(blend))+4+0.11*float64(i), 0, pureWhite))
				}
				layer := blocks(size)
				layer.Blend = blend
				s.release(layer, all...)
			}
		}
		s.steps(1, instant)
		img := s.picture(128, 16*len(sizes), nil)
		for row := range 2 * len(sizes) {
			for i := range 16 {
				size := sizes[row/2]
				light, centre := redIn(img, image.Rect(8*i, 8*row, 8*i+8, 8*row+8))
				near(t, fmt.Sprintf("the light of speck %d of %v px", i, size), light, size*size, 0.02)
				// Whole pixels put the centre of a 1.5 px square up to 1/12 px off, each way.
				s.nearXY("its centre", centre, 4+8.0625*float64(i), float64(8*row)+4+0.11*float64(i), 0.125)
			}
		}
	})
}

func TestASmallSpriteAveragesItsDetail(t *testing.T) {
	stripes := painted(64, 64, func(x, y int) color.RGBA {
		return color.RGBA{uint8(255 * (x % 2)), uint8(255 * (y / 2 % 2)), uint8(255 * ((x + y) % 2)), 255}
	})
	onEachBackend(t, func(_ *testing.T, s *stage) {
		var all []particles.Particle
		for i := range 8 {
			p := placed(12+24.13*float64(i), 12, 0, pureWhite)
			p.Scale, p.Rotation = 5+1.5*float64(i), 0.3*float64(i%3)
			all = append(all, p)
		}
		s.release(particles.Layer{Sprite: stripes, Size: particles.Fixed(1)}, all...)
		s.steps(1, instant)
		img := s.picture(192, 24, nil)
		for i := range 8 * 9 {
			s.pixelIs("stripes too fine to see", img, 11+24*(i/9)+i%3+i/9/4, 11+i/3%3, color.RGBA{128, 128, 128, 255}, 2)
		}
	})
}

func TestAlignChoosesWhatASpriteFollows(t *testing.T) {
	arrow := painted(16, 4, func(x, _ int) color.RGBA { return []color.RGBA{pureBlue, pureRed}[x/8] })
	onEachBackend(t, func(_ *testing.T, s *stage) {
		// The emitter faces left and fires down; gravity and drag then take the particle right.
		for align := range particles.AlignVelocity + 1 {
			e := s.add(6+32*float64(align), 10, particles.Layer{
				Bursts: burstOf(1), Life: particles.Fixed(1), Speed: particles.Fixed(600), Direction: particles.Fixed(-math.Pi / 2),
				Drag: 100, Gravity: particles.Vec3{X: 100 * 10 / 0.19}, Sprite: arrow, Align: align,
			})
			s.must(e.SetRotation(math.Pi))
		}
		s.run(0.2, 60)
		img := s.picture(96, 32, nil)
		s.covers("one aligned to its emitter", img, image.Rect(0, 0, 32, 32), image.Rect(8, 14, 24, 18))
		s.pixelIs("its head", img, 10, 16, pureRed, 0)
		s.covers("one aligned to its direction", img, image.Rect(32, 0, 64, 32), image.Rect(46, 8, 50, 24))
		s.pixelIs("its head", img, 48, 21, pureRed, 0)
		s.covers("one aligned to its velocity", img, image.Rect(64, 0, 96, 32), image.Rect(72, 14, 88, 18))
		s.pixelIs("its head", img, 85, 16, pureRed, 0)
	})
}

func TestAStreakReachesBackOverItsTravelAndNoFarther(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		layer := blocks(4)
		layer.Stretch, layer.Rotation = 2*tick, particles.Fixed(1)
		s.release(layer, thrown(10, 4, 1200, 0), thrown(4, 20, 0, 600), thrown(60, 40, 0, 0))
		s.steps(1, tick)
		s.covers("a streak of one tick's age", s.picture(96, 64, nil), image.Rect(0, 0, 96, 12), image.Rect(8, 2, 32, 6))
		s.steps(2, tick)
		img := s.picture(96, 64, nil)
		s.covers("a streak going right", img, image.Rect(0, 0, 96, 12), image.Rect(28, 2, 72, 6))
		s.covers("a streak going down", img, image.Rect(0, 12, 32, 64), image.Rect(2, 28, 6, 52))
		s.covers("a still one", img, image.Rect(32, 12, 96, 64), image.Rect(58, 38, 62, 42))
	})
}

func TestAUniformImageIsASolidSquare(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.show(particles.Layer{Sprite: image.White, Size: particles.Fixed(4), Life: particles.Fixed(9)}, placed(4, 4, 0, pureWhite))
		saved, err := s.Save()
		s.must(err)
		s.must(s.Load(saved))
		s.drawsExactly("the sprite", 8, 8, nil, whiteIn(squareAt(2, 2, 4)))
	})
}
