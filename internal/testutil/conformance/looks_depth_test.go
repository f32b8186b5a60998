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

// whiteAt is white at some opacity.
func whiteAt(opacity float64) color.RGBA {
	level := uint8(255*opacity + 0.5)
	return color.RGBA{level, level, level, level}
}

// onEachTarget draws the system on copies of a backdrop: on all of one, and on a
// part of the others, with Draw and with Render.
func (s *stage) onEachTarget(backdrop *image.RGBA, part image.Rectangle, options *emitters.DrawOptions) map[string]*image.RGBA {
	s.t.Helper()
	testutil.NeedGame(s.t)
	fresh := func() *image.RGBA { return painted(backdrop.Rect.Dx(), backdrop.Rect.Dy(), backdrop.RGBAAt) }
	target, drawn, rendered := ebiten.NewImageFromImage(backdrop), fresh(), fresh()
	defer target.Deallocate()
	s.Draw(target.SubImage(part).(*ebiten.Image), options)
	target.ReadPixels(drawn.Pix)
	s.must(s.Render(rendered.SubImage(part).(*image.RGBA), options))
	return map[string]*image.RGBA{"a whole target": testutil.Picture(s.t, s.System, fresh(), options), "a sub-image": drawn, "a rendered sub-image": rendered}
}

func TestParticlesFadeIntoTheGround(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		layer := blocks(8)
		layer.Softness = 20
		s.show(layer, placed(4, 4, 5, pureWhite), placed(12, 4, 15, pureWhite), placed(20, 4, 25, pureWhite), placed(28, 4, 40, pureWhite))
		s.show(blocks(8), placed(36, 4, 5, pureWhite))
		s.pixelIs("with no ground", s.picture(40, 8, nil), 4, 4, pureWhite, 0)
		s.must(s.SetGround(10))
		img := s.picture(40, 8, nil)
		for i, opacity := range []float64{0, 0.25, 0.75, 1, 1} {
			s.pixelIs(fmt.Sprint("particle ", i), img, 8*i+4, 4, whiteAt(opacity), 1)
		}
	})
}

func TestParticlesFadeIntoADepthImageAndPassBehindIt(t *testing.T) {
	// Columns of scenery at z = -50, 10, 30 and 50, and one with no surface.
	levels := []color.RGBA{{0, 0, 0, 255}, {153, 0, 0, 255}, {204, 0, 0, 255}, {255, 0, 0, 255}, {}}
	depth := emitters.Depth{Image: painted(5, 1, func(x, _ int) color.RGBA { return levels[x] }), Low: -50, High: 50}
	depth.GeoM.Scale(4, 8)
	depth.GeoM.Translate(1004, 2004)
	onEachBackend(t, func(_ *testing.T, s *stage) {
		s.must(s.SetDepth(&depth))
		s.must(s.SetGround(-10))
		for blend := range particles.BlendAdditive + 1 {
			layer := blocks(60)
			layer.Softness, layer.Blend = 50, blend
			e := s.show(layer, placed(1016, 2008, 35, pureWhite))
			// The camera doubles sizes, so column n starts at x = 8 + 8n, and y is from 8 to 24.
			for name, img := range s.onEachTarget(testutil.Blank(64, 32, pureBlack), image.Rect(5, 3, 60, 30), lookingAt(1000, 2000, 2)) {
				grey := func(level float64) color.RGBA { c := whiteAt(level); c.A = 255; return c }
				for i, opacity := range []float64{0.9, 0.5, 0.1, 0, 0.9, 0.9} { // the ground is 45 px behind
					s.pixelIs(fmt.Sprintf("column %d of %s", i, name), img, 8+8*i, 8, grey(opacity), 1)
					s.pixelIs("its far corner", img, 15+8*i, 23, grey(opacity), 1)
					s.pixelIs("below the depth image", img, 8+8*i, 24, grey(0.9), 1)
				}
			}
			e.Remove()
		}
	})
}

func TestPerspectiveScalesAboutTheTargetsCentre(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		s.show(blocks(8), placed(44, 22, 50, pureWhite), placed(8, 56, -100, pureWhite), placed(12, 12, 0, pureWhite), placed(32, 32, 95, pureWhite))
		img := s.picture(80, 64, &emitters.DrawOptions{Perspective: 100})
		s.covers("one halfway to the camera", img, image.Rect(32, 0, 80, 64), image.Rect(40, 4, 56, 20))
		s.covers("one twice as far", img, image.Rect(0, 24, 32, 64), image.Rect(22, 42, 26, 46))
		s.covers("one at z = 0", img, image.Rect(0, 0, 32, 24), image.Rect(8, 8, 16, 16))
	})
}

func TestHeatHazeShiftsWhatIsBehindItAndNothingElse(t *testing.T) {
	ramp := painted(64, 64, func(x, y int) color.RGBA {
		return color.RGBA{uint8(4 * x), uint8(4 * y), uint8(255 * ((x + y) % 2)), 255}
	})
	onEachBackend(t, func(t *testing.T, s *stage) {
		// All of the shift is to the right and half of it up; the second particle is half as strong.
		haze := particles.Layer{Sprite: testutil.Blank(8, 8, color.RGBA{255, 128 - 64, 0, 255}), Size: particles.Fixed(16), Distortion: 8}
		faint := placed(44, 44, 0, pureWhite)
		faint.Tint.A = 0.5
		s.show(haze, placed(20, 20, 0, pureWhite), faint)
		s.show(blocks(2), placed(21, 21, 0, pureRed))
		for name, img := range s.onEachTarget(ramp, image.Rect(3, 5, 60, 62), nil) {
			for i := 0; i < 64*64 && !t.Failed(); i++ {
				at := image.Pt(i%64, i/64)
				want, tolerance := ramp.RGBAAt(at.X, at.Y), 0
				switch {
				case at.In(image.Rect(20, 20, 22, 22)):
					want = pureRed // drawn after the haze
				case at.In(image.Rect(12, 12, 28, 28)):
					want, tolerance = ramp.RGBAAt(at.X-8, at.Y+4), 1
				case at.In(image.Rect(36, 36, 52, 52)):
					want, tolerance = ramp.RGBAAt(at.X-4, at.Y+2), 1
				}
				if tolerance > 0 {
					want.B = img.RGBAAt(at.X, at.Y).B // the chequer is there to show any blur outside
				}
				s.pixelIs(name, img, at.X, at.Y, want, tolerance)
			}
		}
	})
}

func TestEachBackendDrawsWhatTheGoRasteriserDoes(t *testing.T) {
	base := particles.Layer{
		Rate: 120, Life: particles.Between(0.3, 0.6), Speed: particles.Between(30, 150), Direction: particles.Between(0, 2*math.Pi),
		Size: particles.Between(6, 30), Rotation: particles.Between(0, 6), Spin: particles.Around(0, 3), Z: particles.Around(0, 30),
		Color: particles.Fade(particles.Hex(0xffd080, 0.9), particles.Hex(0x4060ff, 0.2)), StartJitter: particles.Color{G: 0.3},
	}
	swirl := painted(32, 16, func(x, y int) color.RGBA { return color.RGBA{uint8(x % 8 * 32), uint8(y % 8 * 32), 0, 255} })
	features := map[string]func(l *particles.Layer){
		"alpha": func(*particles.Layer) {},
		"specks": func(l *particles.Layer) {
			l.Rate, l.Size, l.Blend = 6000, particles.Between(0.5, 4), particles.BlendAdditive
		},
		"streaks": func(l *particles.Layer) {
			l.Size, l.Stretch, l.AdditiveOverLife = particles.Fixed(5), 0.2, particles.Ramp(1, 0)
		},
		"warped": func(l *particles.Layer) {
			l.Sprite, l.Flipbook = swirl, particles.Flipbook{Columns: 4, Rows: 2, Motion: swirl}
		},
		"nearest": func(l *particles.Layer) {
			l.Sprite, l.Filter, l.Order = swirl, particles.FilterNearest, particles.OrderNewestFirst
		},
		"soft": func(l *particles.Layer) { l.Softness, l.Order = 15, particles.OrderDepth },
		"ribbon": func(l *particles.Layer) {
			l.Ribbon, l.Rate, l.Life, l.Speed, l.Direction = true, 30, particles.Fixed(0.5), particles.Fixed(100), particles.Around(0.5, 0.2)
		},
		"haze": func(l *particles.Layer) { l.Distortion = 6 },
	}
	backdrop := func() *image.RGBA {
		return painted(96, 96, func(x, y int) color.RGBA {
			return color.RGBA{uint8(x), uint8(x / 6 % 2 * 90), uint8(y / 6 % 2 * 90), 255}
		})
	}
	options := &emitters.DrawOptions{Perspective: 200, Lag: 0.5}
	options.GeoM.Rotate(0.4)
	options.GeoM.Translate(48, 48)
	stageFeature := func(s *stage, name string) emitters.Emitter {
		layer := base
		features[name](&layer)
		s.must(s.SetDepth(&emitters.Depth{Image: swirl, Low: -30, High: 30}))
		e := s.addIn(s.Root(), 0, 0, effectOf(layer), &emitters.EmitterOptions{Seed: 9})
		s.run(0.5, 20)
		return e
	}
	oracle, want := newStage(t, emitters.Options{Backend: emitters.BackendCPU}), map[string]*image.RGBA{}
	for name := range features {
		e := stageFeature(oracle, name)
		want[name] = backdrop()
		oracle.must(oracle.Render(want[name], options))
		e.Remove()
	}
	onEachBackend(t, func(t *testing.T, s *stage) {
		for name := range features {
			e := stageFeature(s, name)
			drawn, _ := testutil.Difference(want[name], backdrop())
			mean, _ := testutil.Difference(testutil.Picture(t, s.System, backdrop(), options), want[name])
			if mean > min(2, drawn/10) {
				t.Errorf("%s: the mean difference is %.3f, in a picture whose particles change it by %.3f", name, mean, drawn)
			}
			e.Remove()
		}
	})
}
