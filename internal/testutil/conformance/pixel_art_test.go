package conformance_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
	"github.com/hibana-go/hibana/snapshot"
)

type namedTest struct {
	name string
	run  func(t *testing.T, s *stage)
}

// sharingEachBackend runs some tests on one system for each backend, since opening WebGPU
// in software takes seconds. Each starts with nothing playing, and no pixel art.
func sharingEachBackend(t *testing.T, tests []namedTest) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, test := range tests {
			t.Run(test.name, func(t *testing.T) {
				removeAll(s.System)
				s.must(s.SetPixelArt(nil))
				test.run(t, &stage{s.System, t, s.backend})
			})
		}
	})
}

func TestArtStyles(t *testing.T) {
	sharingEachBackend(t, []namedTest{
		{"nearest is hard at every size", nearestIsHardAtEverySize},
		{"a moving particle is always one pixel", aMovingParticleIsAlwaysOnePixel},
		{"pixel art keeps its place among sprites as the camera scrolls", pixelArtKeepsItsPlaceAmongSpritesAsTheCameraScrolls},
		{"streaks and ribbons are lines of single pixels", streaksAndRibbonsAreLinesOfSinglePixels},
		{"stepped effects draw only their steps", steppedEffectsDrawOnlyTheirSteps},
		{"an art grid keeps every blend and the backdrop", anArtGridKeepsEveryBlendAndTheBackdrop},
		{"a palette dithers by the bayer matrix", aPaletteDithersByTheBayerMatrix},
		{"a palette adds no other colour", aPaletteAddsNoOtherColour},
		{"recolor keeps light and shade", recolorKeepsLightAndShade},
		{"crowds are recolored and snapped", crowdsAreRecoloredAndSnapped},
		{"a lit scene keeps to the systems palette", aLitSceneKeepsToTheSystemsPalette},
	})
}

// drawnAndRendered gives a check the picture that Draw makes on a backdrop, and then Render's.
func (s *stage) drawnAndRendered(backdrop *image.RGBA, options *emitters.DrawOptions, check func(how string, img *image.RGBA)) {
	s.t.Helper()
	fresh := func() *image.RGBA {
		return &image.RGBA{Pix: slices.Clone(backdrop.Pix), Stride: backdrop.Stride, Rect: backdrop.Rect}
	}
	check("Draw", testutil.Picture(s.t, s.System, fresh(), options))
	check("Render", testutil.Rendering(s.t, s.System, fresh(), options))
}

// drawsExactly fails the test unless the system, over black, gives each pixel a colour.
func (s *stage) drawsExactly(what string, width, height int, options *emitters.DrawOptions, colorAt func(x, y int) color.RGBA) {
	s.t.Helper()
	s.drawnAndRendered(testutil.Blank(width, height, pureBlack), options, func(how string, img *image.RGBA) {
		s.t.Helper()
		for i := range width * height {
			if x, y := i%width, i/width; img.RGBAAt(x, y) != colorAt(x, y) {
				s.t.Errorf("%s, by %s: pixel (%d, %d) is %v, want %v", what, how, x, y, img.RGBAAt(x, y), colorAt(x, y))
				return
			}
		}
	})
}

// whiteIn is white in some boxes, and black elsewhere.
func whiteIn(boxes ...image.Rectangle) func(x, y int) color.RGBA {
	return func(x, y int) color.RGBA {
		if slices.ContainsFunc(boxes, image.Pt(x, y).In) {
			return pureWhite
		}
		return pureBlack
	}
}

func squareAt(x, y, side int) image.Rectangle { return image.Rect(x, y, x+side, y+side) }

func colorsIn(img *image.RGBA) map[color.RGBA]int {
	counts := map[color.RGBA]int{}
	for p := range slices.Chunk(img.Pix, 4) {
		counts[color.RGBA{p[0], p[1], p[2], p[3]}]++
	}
	return counts
}

func scrolled(zoom, x, y float64) *emitters.DrawOptions {
	options := &emitters.DrawOptions{}
	options.GeoM.Scale(zoom, zoom)
	options.GeoM.Translate(x, y)
	return options
}

// stripes has columns of red and blue by turns, which any averaging makes purple.
var stripes = painted(32, 32, func(x, _ int) color.RGBA { return [...]color.RGBA{pureRed, pureBlue}[x&1] })

func nearestIsHardAtEverySize(t *testing.T, s *stage) {
	speck := particles.Layer{Size: particles.Fixed(1), Filter: particles.FilterNearest, Rotation: particles.Fixed(0.7)}
	s.show(speck, placed(3, 3, 0, pureWhite), placed(6.9, 3.1, 0, pureWhite), placed(9.5, 3.5, 0, pureWhite))
	s.drawsExactly("1 px particles", 16, 8, nil, whiteIn(squareAt(3, 3, 1), squareAt(6, 3, 1), squareAt(9, 3, 1)))

	removeAll(s.System)
	speck.Size = particles.Fixed(0.5)
	s.show(speck, placed(3.9, 3.9, 0, pureWhite))
	s.drawnAndRendered(testutil.Blank(8, 8, pureBlack), nil, func(how string, img *image.RGBA) {
		s.pixelIs(how+": half a pixel a side has a quarter of the light", img, 3, 3, color.RGBA{64, 64, 64, 255}, 1)
		near(t, how+": pixels left black", colorsIn(img)[pureBlack], 63, 0)
	})

	// The centres of five pixels fall on the sprite's columns 3, 9, 16, 22 and 28.
	removeAll(s.System)
	s.show(particles.Layer{Sprite: stripes, Size: particles.Fixed(5), Filter: particles.FilterNearest}, placed(3.5, 3.5, 0, pureWhite))
	s.drawsExactly("a shrunken sprite", 8, 8, nil, func(x, y int) color.RGBA {
		if !image.Pt(x, y).In(squareAt(1, 1, 5)) {
			return pureBlack
		}
		return [...]color.RGBA{pureBlue, pureBlue, pureRed, pureRed, pureRed}[x-1]
	})
}

func aMovingParticleIsAlwaysOnePixel(t *testing.T, s *stage) {
	s.must(s.SetPixelArt(&particles.PixelArt{}))
	moving := placed(2.1, 1.2, 0, pureWhite)
	moving.Velocity = particles.Vec3{X: 37, Y: 19}
	s.release(particles.Layer{Size: particles.Fixed(1), SizeOverLife: particles.Ramp(1.4, 0.05), Spin: particles.Fixed(9), Life: particles.Fixed(0.25)}, moving)
	for step := 1.0; step <= 12; step++ {
		s.steps(1, tick)
		s.drawsExactly(fmt.Sprint("tick ", step), 16, 8, nil, whiteIn(squareAt(int(2.1+37*step*tick), int(1.2+19*step*tick), 1)))
	}
}

// Each particle is in an art pixel of the world that a sprite of the game's covers too.
func pixelArtKeepsItsPlaceAmongSpritesAsTheCameraScrolls(t *testing.T, s *stage) {
	testutil.NeedGame(t)
	s.must(s.SetPixelArt(&particles.PixelArt{Size: 1}))
	s.show(blocks(1), placed(1002, 2, 0, pureWhite), placed(1004.98, 2.5, 0, pureWhite), placed(1007.02, 4.7, 0, pureWhite))
	s.show(blocks(2.2), placed(1010.4, 3.6, 0, pureWhite))
	sprite := ebiten.NewImageFromImage(painted(16, 8, whiteIn(squareAt(2, 2, 1), squareAt(4, 2, 1), squareAt(7, 4, 1), squareAt(9, 3, 2))))
	defer sprite.Deallocate()
	for _, zoom := range []float64{1, 3, 4} {
		for _, scroll := range []float64{0, 0.3, 0.5, 0.75, 1.45, -2.6} {
			options := scrolled(zoom, scroll-1000*zoom, -scroll)
			onSprite := &ebiten.DrawImageOptions{}
			onSprite.GeoM.Translate(1000, 0)
			onSprite.GeoM.Concat(options.GeoM)
			target, want := ebiten.NewImage(48, 24), image.NewRGBA(image.Rect(0, 0, 48, 24))
			target.Fill(pureBlack)
			target.DrawImage(sprite, onSprite)
			target.ReadPixels(want.Pix)
			target.Deallocate()
			s.drawsExactly(fmt.Sprintf("zoom %g, scrolled by %g", zoom, scroll), 48, 24, options, want.RGBAAt)
		}
	}
}

func streaksAndRibbonsAreLinesOfSinglePixels(t *testing.T, s *stage) {
	line := func(what string, side, from, to int, rowAt func(column float64) float64) {
		t.Helper()
		var boxes []image.Rectangle
		for x := from; x < to; x++ {
			boxes = append(boxes, squareAt(side*x, side*int(rowAt(float64(x)+0.5)), side))
		}
		s.drawsExactly(fmt.Sprintf("%s in art pixels of %d", what, side), 24*side, 12*side, scrolled(float64(side), 0, 0), whiteIn(boxes...))
	}
	s.must(s.SetPixelArt(&particles.PixelArt{Size: 1}))
	// With its own length, the streak is 9.4 pixels long in x, round (10.3, 5.6).
	streak, flying := blocks(0.4), placed(5.8, 4.1, 0, pureWhite)
	// Only the middle of this sprite shows, as with a soft one.
	stripe := &image.Gray{Pix: []byte{0, 255, 0}, Stride: 1, Rect: image.Rect(0, 0, 1, 3)}
	streak.Sprite, streak.Aspect = stripe, 1
	streak.Stretch, flying.Velocity = 0.05, particles.Vec3{X: 180, Y: 60}
	s.release(streak, flying)
	s.steps(1, 0.05)
	for _, side := range []int{1, 2} {
		line("a streak", side, 6, 15, func(x float64) float64 { return 5.5 + (x-10.5)/3 })
	}

	removeAll(s.System)
	ribbon := blocks(0.3)
	ribbon.Ribbon, ribbon.Sprite = true, stripe
	s.show(ribbon, placed(2.2, 2, 0, pureWhite), placed(11.2, 5.6, 0, pureWhite), placed(20.2, 9.2, 0, pureWhite))
	for _, side := range []int{1, 3} {
		line("a ribbon", side, 2, 20, func(x float64) float64 { return 2 + 0.4*(x-2.2) })
	}
}

func steppedEffectsDrawOnlyTheirSteps(t *testing.T, s *stage) {
	// One particle for every 1/600 of a life, so that several are in each of a curve's 128 steps.
	layer := blocks(1)
	layer.Filter, layer.Life = particles.FilterNearest, particles.Fixed(1)
	layer.Color = particles.Bands(particles.Hex(0xff0000, 1), particles.Hex(0x00ff00, 1), particles.Hex(0x0000ff, 1))
	var all []particles.Particle
	for i := range 600 {
		p := placed(float64(i%30)*2+1.5, float64(i/30)*2+1.5, 0, pureWhite)
		p.Age = (float64(i) + 0.5) / 600
		all = append(all, p)
	}
	e := s.show(layer, all...)
	// The jumps at a third and two thirds move to 43/128 and 85/128.
	expect := func(what string, want map[color.RGBA]int) {
		t.Helper()
		s.drawnAndRendered(testutil.Blank(64, 44, pureBlack), nil, func(how string, img *image.RGBA) {
			got := colorsIn(img)
			if delete(got, pureBlack); !maps.EqualFunc(got, want, func(a, b int) bool { return max(a-b, b-a) <= 1 }) {
				t.Errorf("%s, by %s, gives %v, want %v", what, how, got, want)
			}
		})
	}
	expect("a gradient", map[color.RGBA]int{pureRed: 202, pureGreen: 196, pureBlue: 202})

	layer = e.Effect().Layers[0]
	layer.Color, layer.SizeOverLife = nil, particles.Steps(1, 0)
	s.must(e.SetEffect(effectOf(layer)))
	expect("a size", map[color.RGBA]int{pureWhite: 300})

	layer.SizeOverLife, layer.AlphaOverLife = nil, particles.Steps(1, 0.2)
	s.must(e.SetEffect(effectOf(layer)))
	expect("an opacity", map[color.RGBA]int{pureWhite: 300, {51, 51, 51, 255}: 300})

	removeAll(s.System)
	layer.AlphaOverLife, layer.Ribbon, layer.Size = nil, true, particles.Fixed(2)
	layer.Color = particles.Bands(particles.Hex(0xff0000, 1), particles.Hex(0x00ff00, 1))
	knots := []particles.Particle{placed(2, 4, 0, pureWhite), placed(12, 4, 0, pureWhite), placed(32, 4, 0, pureWhite)}
	knots[0].Age, knots[1].Age = 0.9, 0.3
	s.show(layer, knots...)
	expect("a ribbon", map[color.RGBA]int{pureGreen: 20, pureRed: 40})
}

func anArtGridKeepsEveryBlendAndTheBackdrop(t *testing.T, s *stage) {
	// The target's corner is not at zero, and the backdrop is finer than the grid.
	backdrop := painted(24, 24, func(x, y int) color.RGBA { return color.RGBA{uint8(100 + 5*x), uint8(200 - 5*y), 128, 255} })
	backdrop.Rect = backdrop.Rect.Add(image.Pt(5, 7))
	for blend := particles.BlendAlpha; blend <= particles.BlendSubtract; blend++ {
		layer := blocks(8)
		layer.Blend, layer.Color = blend, particles.Fade(particles.Color{R: 0.3, G: 0.1, B: 0.6, A: 0.5})
		removeAll(s.System)
		s.must(s.SetPixelArt(nil))
		s.show(layer, placed(12, 16, 0, pureWhite), placed(16, 20, 0, pureWhite))
		want := testutil.Rendering(t, s.System, &image.RGBA{Pix: slices.Clone(backdrop.Pix), Stride: backdrop.Stride, Rect: backdrop.Rect}, nil)

		removeAll(s.System)
		s.must(s.SetPixelArt(&particles.PixelArt{Size: 4}))
		layer.Size = particles.Fixed(9.5)
		s.show(layer, placed(13.5, 14.5, 0, pureWhite), placed(14.5, 21.5, 0, pureWhite))
		s.drawnAndRendered(backdrop, nil, func(how string, img *image.RGBA) {
			if _, greatest := testutil.Difference(img, want); greatest > 2 {
				t.Errorf("%v, by %s: a channel is %v from that of smooth squares on the grid", blend, how, greatest)
			}
		})
	}
}

func aPaletteDithersByTheBayerMatrix(t *testing.T, s *stage) {
	bayer := [4][4]int{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}
	for _, c := range []struct {
		grey, dither float64
		side, whites int // of 16
		own          bool
	}{{0.25, 1, 1, 4, true}, {0.75, 1, 2, 12, false}, {0.375, 0.5, 3, 4, true}, {0.45, 0, 1, 0, false}, {0.55, 0, 1, 16, true}} {
		art := &particles.PixelArt{Size: float64(c.side), Palette: []particles.Color{particles.Hex(0xff0000, 1), particles.Hex(0xffffff, 1)}, Dither: c.dither}
		layer := blocks(200)
		layer.Bursts, layer.Life, layer.Color = burstOf(1), particles.Fixed(9), particles.Fade(particles.Hex(0xffffff, c.grey))
		effect := effectOf(layer)
		if c.own {
			effect.PixelArt, art = art, nil
		}
		removeAll(s.System)
		s.must(s.SetPixelArt(art))
		s.addIn(s.Root(), 0, 0, effect, nil)
		s.steps(1, tick)
		// The pattern scrolls with the world. Black is not in the palette, but was there before.
		s.drawsExactly(fmt.Sprintf("%+v", c), 24, 24, scrolled(1, -5, -2), func(x, y int) color.RGBA {
			if bayer[(y+2)/c.side%4][(x+5)/c.side%4] < c.whites {
				return pureWhite
			}
			return pureBlack
		})
	}
}

func aPaletteAddsNoOtherColour(t *testing.T, s *stage) {
	art := &particles.PixelArt{Dither: 0.7}
	allowed := map[color.RGBA]bool{}
	for _, rgb := range []uint32{0x5f574f, 0x7e2553, 0xff004d, 0xffa300, 0xffec27, 0xfff1e8} {
		art.Palette = append(art.Palette, particles.Hex(rgb, 1))
		allowed[color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}] = true
	}
	fire := particles.Layer{
		Rate: 60, Life: particles.Fixed(1), Speed: particles.Fixed(30), Direction: particles.Around(-math.Pi/2, 0.5), Size: particles.Fixed(20),
		Color: particles.Fade(particles.Hex(0xff8020, 0.8), particles.Hex(0x802010, 0)), Blend: particles.BlendAdditive, Glow: 0.5,
	}
	haze := particles.Layer{Rate: 5, Size: particles.Fixed(40), Distortion: 3}
	s.addIn(s.Root(), 24, 40, &particles.Effect{Layers: []particles.Layer{haze, fire}, PixelArt: art}, nil)
	s.steps(30, 2*tick)
	chequered := painted(48, 56, func(x, y int) color.RGBA { return [...]color.RGBA{{20, 30, 60, 255}, {40, 50, 70, 255}}[(x/3+y/3)&1] })
	for name, backdrop := range map[string]*image.RGBA{"a chequered backdrop": chequered, "a clear image": image.NewRGBA(chequered.Rect)} {
		before := colorsIn(backdrop)
		s.drawnAndRendered(backdrop, nil, func(how string, img *image.RGBA) {
			used := 0
			for c := range colorsIn(img) {
				if allowed[c] {
					used++
				} else if before[c] == 0 {
					t.Fatalf("%s on %s gives %v, which is in neither it nor the palette", how, name, c)
				}
			}
			if used < 4 {
				t.Errorf("%s on %s uses %d of the palette's colours, want at least 4", how, name, used)
			}
		})
	}
}

func recolorKeepsLightAndShade(t *testing.T, s *stage) {
	// A sprite's own colours count, as a gradient's do.
	fire := []color.RGBA{pureRed, {128, 64, 0, 255}, {255, 255, 0, 255}, pureWhite, {90, 90, 90, 255}}
	// Green is 0.4 at odds of a half, 1 and 8, and yellow is also 0.6³ × 0.4 white.
	blue := []color.RGBA{{0, 64, 255, 255}, {0, 51, 128, 255}, {22, 218, 255, 255}, pureWhite, {90, 90, 90, 255}}
	sheet := particles.Layer{Sprite: painted(15, 3, func(x, _ int) color.RGBA { return fire[x/3] }), Size: particles.Fixed(15)}
	group := s.group(s.Root(), 0, 0)
	for row, recolor := range []particles.Color{{}, {G: 1, A: 0.5}} {
		e := s.show(sheet, placed(7.5, 1.5+3*float64(row), 0, pureWhite))
		e.Detach()
		s.must(group.Add(e.Node))
		s.must(e.SetRecolor(recolor))
	}
	s.show(sheet, placed(7.5, 7.5, 0, pureWhite))
	s.must(group.SetRecolor(particles.Color{G: 0.4, B: 1, A: 1}))
	s.drawnAndRendered(testutil.Blank(15, 9, pureBlack), nil, func(how string, img *image.RGBA) {
		for i := range fire {
			s.pixelIs(how+", with the container's colour", img, 3*i+1, 1, blue[i], 1)
			s.pixelIs(how+", outside the container", img, 3*i+1, 7, fire[i], 0)
		}
		s.pixelIs(how+", half way to its own colour", img, 1, 4, color.RGBA{127, 128, 0, 255}, 1)
	})
}

// So many specks take other rasterisers and shaders than a few do.
func crowdsAreRecoloredAndSnapped(t *testing.T, s *stage) {
	s.must(s.SetPixelArt(&particles.PixelArt{}))
	layer := blocks(0.6)
	layer.Bursts, layer.Life, layer.Blend = burstOf(1<<14), particles.Fixed(9), particles.BlendAdditive
	layer.Shape, layer.Color = particles.Shape{Kind: particles.ShapeRectangle, Width: 15.9, Height: 7.9}, particles.Fade(particles.Hex(0xff0000, 1))
	s.must(s.add(12, 8, layer).SetRecolor(particles.Hex(0x0000ff, 1)))
	s.steps(1, tick)
	s.drawsExactly("a crowd", 24, 16, nil, func(x, y int) color.RGBA {
		if image.Pt(x, y).In(image.Rect(4, 4, 20, 12)) {
			return pureBlue
		}
		return pureBlack
	})
}

func TestCullingKeepsCoarsePixelsAtTheEdge(t *testing.T) {
	s := onCPU(t)
	layer := blocks(1)
	layer.Bursts, layer.Life = burstOf(1), particles.Fixed(9)
	s.addIn(s.group(s.Root(), 0, 0), 1, 1, &particles.Effect{Layers: []particles.Layer{layer}, PixelArt: &particles.PixelArt{Size: 32}}, nil)
	s.steps(1, tick)
	s.drawsExactly("an art pixel whose particle is out of view", 16, 16, scrolled(1, -24, -28), whiteIn(image.Rect(0, 0, 8, 4)))
}

func aLitSceneKeepsToTheSystemsPalette(t *testing.T, s *stage) {
	// Greys, on which half the light turns each into the one before.
	art := &particles.PixelArt{Dither: 0.5}
	for _, grey := range []uint32{0, 30, 60, 120, 240} {
		art.Palette = append(art.Palette, particles.Hex(grey*0x010101, 1))
	}
	s.must(s.SetPixelArt(art))
	torch, drop := blocks(6), blocks(1)
	torch.Light, torch.Glow, drop.Lit = 3, 0.5, true
	drop.Color = particles.Fade(particles.Hex(0xf0f0f0, 1))
	s.show(torch, placed(12, 12, 0, color.RGBA{255, 160, 60, 255}))
	s.show(drop, placed(90.5, 12.5, 0, pureWhite))
	options := &emitters.DrawOptions{GlowRadius: 16, Lighting: &emitters.Lighting{Ambient: particles.Color{R: 0.5, G: 0.5, B: 0.5}, Radius: 32}}
	s.drawnAndRendered(testutil.Blank(96, 24, color.Gray{120}), options, func(how string, img *image.RGBA) {
		for c := range colorsIn(img) {
			if !slices.Contains(art.Palette, particles.Hex(uint32(c.R)<<16|uint32(c.G)<<8|uint32(c.B), 1)) {
				t.Fatalf("%s gives %v, which is not in the palette", how, c)
			}
		}
		s.pixelIs(how+": the wall, far from the torch", img, 90, 2, color.RGBA{60, 60, 60, 255}, 0)
		s.pixelIs(how+": a lit drop there", img, 90, 12, color.RGBA{120, 120, 120, 255}, 0)
		if beside := img.RGBAAt(16, 12).R; beside < 120 {
			t.Errorf("%s: the wall beside the torch is %d, want 120 or more", how, beside)
		}
	})
}

func TestSnapshotsKeepPixelArtAndRecolors(t *testing.T) {
	s := onCPU(t)
	layer := blocks(3)
	layer.Bursts, layer.Life, layer.Color = burstOf(1), particles.Fixed(9), particles.Fade(particles.Hex(0xff0000, 1))
	s.must(s.SetPixelArt(&particles.PixelArt{Size: 2, Palette: []particles.Color{{R: 1}, {R: 1, G: 1, B: 1}}}))
	s.add(4, 4, layer)
	s.addIn(s.Root(), 13, 1, &particles.Effect{Layers: []particles.Layer{layer}, PixelArt: &particles.PixelArt{Size: 4}}, nil)
	s.must(s.Root().SetRecolor(particles.Hex(0xf0f0ff, 1)))
	s.steps(1, tick)
	saved, err := s.Save()
	s.must(err)
	var file bytes.Buffer
	s.must(snapshot.Write(&file, saved))
	state, err := snapshot.Read(&file)
	s.must(err)
	loaded := onCPU(t)
	loaded.must(loaded.Load(state))
	loaded.drawsExactly("the loaded scene", 20, 8, nil, whiteIn(squareAt(2, 2, 4), squareAt(12, 0, 4)))
}

func TestAGasIsDrawnOnTheGridAndInThePalette(t *testing.T) {
	s, fire := onCPU(t), presets.GasFire()
	fire.Prewarm, fire.PixelArt = 0.5, &particles.PixelArt{Size: 4, Palette: []particles.Color{{R: 1}, {R: 1, G: 1}}, Dither: 1}
	s.addIn(s.Root(), 48, 80, fire, nil)
	s.steps(2, tick)
	s.drawnAndRendered(testutil.Blank(96, 96, pureBlack), nil, func(how string, img *image.RGBA) {
		counts := colorsIn(img)
		if flame := counts[pureRed] + counts[color.RGBA{255, 255, 0, 255}]; flame < 160 || flame+counts[pureBlack] != 96*96 {
			t.Errorf("%s gives %v, want a flame of the palette's colours on black", how, counts)
		}
		samePixels(t, how+": whole art pixels", img, painted(96, 96, func(x, y int) color.RGBA { return img.RGBAAt(x&^3, y&^3) }))
	})
}
