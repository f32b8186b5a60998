package conformance_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"reflect"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// solid is one still, opaque square.
func solid(rgb uint32, side float64) particles.Layer {
	layer := salvo(1, 9, 0)
	layer.Sprite, layer.Size, layer.Color = whiteSquare, particles.Fixed(side), particles.Fade(particles.Hex(rgb, 1))
	return layer
}

func colorIs(t *testing.T, what string, got color.RGBA, rgb uint32) {
	t.Helper()
	want := testutil.Blank(1, 1, particles.Hex(rgb, 1))
	if _, greatest := testutil.Difference(testutil.Blank(1, 1, got), want); greatest > 1 {
		t.Errorf("%s is %v, want %v", what, got, want.Pix)
	}
}

func TestTheFirstFrameDoesNotFlash(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := solid(0xff0000, 0)
		layer.Life, layer.SizeTo, layer.Capacity = particles.Fixed(1), &particles.Tween{To: particles.Fixed(64)}, 1
		for range 2 { // the second time on the same slot, which held a large live particle
			e := s.play(400, 300, layer)
			count, _ := lit(s.picture(408, 308, nil))
			near(t, "pixels lit before any update", count, 0, 0)
			s.steps(1, tick)
			img := s.picture(408, 308, nil)
			if _, box := lit(img); box.Empty() || !box.In(image.Rect(399, 299, 401, 301)) {
				t.Errorf("the lit pixels are in %v", box)
			}
			area := 0.0
			for i := 0; i < len(img.Pix); i += 4 {
				if area += float64(img.Pix[i]) / 255; img.Pix[i+1] > 0 {
					t.Fatal("a pixel is not red")
				}
			}
			near(t, "the area of a square 64/60 px wide", area, 1.138, 0.03)
			s.run(0.8, 15)
			e.Remove()
		}
	})
}

func TestLaterEmittersAreOnTopOnAnyMixOfBackends(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for mix := range 4 {
			add := func(color uint32, onCPU bool) emitters.Emitter {
				layer := solid(color, 8)
				layer.Name = fmt.Sprint("on the CPU: ", onCPU)
				e := s.add(4, 4, layer)
				if onCPU {
					probe.Inspect(s.System).Engine.Backends.KeepOnCPU(probe.Instance(e).Effect)
				}
				return e
			}
			under := add(0xff0000, mix&1 != 0)
			add(0x0000ff, mix&2 != 0)
			for range 25 {
				s.steps(1, tick)
				colorIs(t, "the top", s.picture(8, 8, nil).RGBAAt(4, 4), 0x0000ff)
			}
			if s.backend != emitters.BackendCPU {
				near(t, "pools on the CPU", s.Stats().CPUPools, mix&1+mix>>1, 0)
			}
			under.SetOrder(1)
			colorIs(t, "the top after SetOrder", s.picture(8, 8, nil).RGBAAt(4, 4), 0xff0000)
			removeAll(s.System)
		}
	})
}

// Each thing covers the right of the one before, so each shows in a stripe of its own.
func TestSpritesTakeTheirTurnAmongParticles(t *testing.T) {
	testutil.NeedGame(t)
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.add(8, 4, solid(0xff0000, 16))
		inner := s.group(s.Root(), 4, 0)
		s.addTile(inner, 0, 0, &tile{side: 16, color: color.RGBA{0, 255, 0, 255}})
		s.addIn(inner, 12, 4, effectOf(solid(0x0000ff, 16)), nil)
		s.addTile(s.Root(), 12, 0, &tile{side: 16, color: color.RGBA{255, 255, 255, 255}})
		s.steps(1, tick)
		stripes := func(want ...uint32) {
			t.Helper()
			img := s.picture(16, 8, nil)
			for i, rgb := range want {
				colorIs(t, "a stripe", img.RGBAAt(4*i+2, 4), rgb)
			}
		}
		stripes(0xff0000, 0x00ff00, 0x0000ff, 0xffffff)
		s.must(errors.Join(s.Root().SetTint(particles.Color{R: 1, G: 0.5, B: 0.5, A: 1}), inner.SetTint(particles.Color{G: 1, B: 0.5, A: 1})))
		stripes(0xff0000, 0x008000, 0x000040, 0xff8080)
		inner.SetOrder(-1)
		stripes(0xff0000, 0xff0000, 0xff0000, 0xff8080)
	})
}

func TestParticlesScaleWithThePixelRatioAsSpritesDo(t *testing.T) {
	testutil.NeedGame(t)
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := solid(0xffffff, 32)
		layer.Speed = particles.Fixed(3)
		play := func(draw func(ratio float64)) particles.Particle {
			defer removeAll(s.System)
			e := s.add(20, 20, layer)
			s.addTile(s.Root(), 4, 40, &tile{side: 32, color: color.RGBA{255, 255, 255, 255}})
			for _, ratio := range []float64{1, 2, 0, 1.5} {
				s.steps(5, tick)
				draw(ratio)
			}
			return s.only(e)
		}
		resized := play(func(ratio float64) {
			if ratio == 0 { // a minimised window
				s.Draw(ebiten.NewImage(1, 1).SubImage(image.Rectangle{}).(*ebiten.Image), nil)
				return
			}
			img := s.picture(int(40*ratio), int(80*ratio), lookingAt(0, 0, ratio))
			for what, y := range map[string]float64{"the particle's width": 20, "the sprite's width": 56} {
				width := 0.0
				for x := range img.Rect.Dx() {
					width += float64(img.RGBAAt(x, int(y*ratio)).A) / 255
				}
				near(t, what, width, 32*ratio, 1)
			}
		})
		if plain := play(func(float64) {}); plain != resized {
			t.Errorf("with resizes the particle is %v, and without, %v", resized, plain)
		}
	})
}

func TestSeveralCamerasDrawOnSubImagesAndChangeNothing(t *testing.T) {
	testutil.NeedGame(t)
	onEachBackend(t, func(t *testing.T, s *stage) {
		e := s.add(100, 100, particles.Layer{Rate: 200, Size: particles.Fixed(5)})
		s.addTile(s.Root(), 104, 104, &tile{side: 6, color: color.RGBA{255, 0, 0, 255}})
		s.run(0.5, 30)
		state := s.read(e, 0)
		screen := ebiten.NewImage(96, 40)
		defer screen.Deallocate()
		views, zooms := []image.Rectangle{image.Rect(2, 4, 34, 36), image.Rect(60, 8, 84, 32)}, []float64{1, 0.5}
		want := testutil.Blank(96, 40, color.Transparent)
		for i, view := range views {
			camera := lookingAt(84, 84, zooms[i])
			alone := s.picture(view.Dx(), view.Dy(), camera)
			for y := range view.Dy() {
				copy(want.Pix[want.PixOffset(view.Min.X, view.Min.Y+y):], alone.Pix[y*alone.Stride:][:alone.Stride])
			}
		}
		// A sub-image keeps its parent's coordinates, as it does for DrawImage.
		for i, view := range views {
			camera := lookingAt(84, 84, zooms[i])
			camera.GeoM.Translate(float64(view.Min.X), float64(view.Min.Y))
			s.Draw(screen.SubImage(view).(*ebiten.Image), camera)
		}
		got := testutil.Blank(96, 40, color.Transparent)
		screen.ReadPixels(got.Pix)
		mean, greatest := testutil.Difference(got, want)
		if count, _ := lit(got); count < 800 || greatest > 3 || mean > 0.1 {
			t.Errorf("%d pixels are lit, and differ from each view alone by up to %v, and %v on average", count, greatest, mean)
		}
		if !reflect.DeepEqual(state, s.read(e, 0)) {
			t.Error("drawing changed the particles")
		}
	})
}

func TestOneEmitterCanBeDrawnAlone(t *testing.T) {
	testutil.NeedGame(t)
	onEachBackend(t, func(t *testing.T, s *stage) {
		e := s.addIn(s.group(s.Root(), 2, 2), 2, 2, effectOf(solid(0xff0000, 4)), nil)
		s.add(4, 4, solid(0x0000ff, 8))
		s.steps(1, tick)
		screen, got := ebiten.NewImage(8, 8), testutil.Blank(8, 8, color.Transparent)
		defer screen.Deallocate()
		e.Draw(screen, nil)
		screen.ReadPixels(got.Pix)
		colorIs(t, "its middle", got.RGBAAt(4, 4), 0xff0000)
		near(t, "opacity beside it", int(got.RGBAAt(0, 0).A), 0, 0)
	})
}

// At 600 px/s a tick is 10 px, and at a time scale of 8 it is 80.
func TestLagDrawsBetweenTicks(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, scale := range []float64{1, 8} {
			layer := solid(0xffffff, 4)
			layer.Speed = particles.Fixed(600)
			e := s.add(0, 4, layer)
			s.must(e.SetTimeScale(scale))
			s.steps(2, tick)
			for _, lag := range []float64{0, 0.25, 1} {
				x, _ := centreOfLight(s.picture(170, 8, &emitters.DrawOptions{Lag: lag}))
				near(t, "x", x, 10*scale*(2-lag), 0.05)
			}
			e.Remove()
		}
	})
}

func TestAnUnchangedSceneReusesItsLayer(t *testing.T) {
	testutil.NeedGame(t)
	s := newStage(t, emitters.Options{Backend: emitters.BackendWebGPU})
	e := s.add(8, 8, solid(0xff0000, 8))
	s.steps(1, tick)
	e.SetPaused(true)
	want := s.picture(16, 16, nil)
	before := s.stats()
	for range 5 {
		s.steps(1, tick)
		samePixels(t, "the reused layer", s.picture(16, 16, nil), want)
	}
	if after := s.stats(); after.Surfaces != before.Surfaces || after.Submissions != before.Submissions {
		t.Errorf("the stats went from %+v to %+v", before, after)
	}
	for i, change := range []func(){
		func() { s.picture(16, 16, lookingAt(1, 0, 1)) },
		func() { s.must(e.SetTint(particles.Hex(0x808080, 1))); s.picture(16, 16, nil) },
		func() { e.SetPaused(false); s.steps(1, tick); s.picture(16, 16, nil) },
	} {
		change()
		near(t, "layers after a change", s.stats().Surfaces, before.Surfaces+i+1, 0)
	}
}

func TestTheLayerIsCroppedToWhatShows(t *testing.T) {
	s := newStage(t, emitters.Options{Backend: emitters.BackendWebGPU})
	s.add(100, 100, solid(0xff0000, 8))
	s.add(9000, 100, solid(0xff0000, 8))
	s.steps(1, tick)
	before := s.stats().ReadBytes
	s.picture(512, 512, nil)
	// The sprite at any angle, with a margin, is 16 px across. That is four tiles, in two strips.
	near(t, "bytes read back", s.stats().ReadBytes-before, 4*backend.TileBytes+3*8, 0)
}

func TestADrawableMayRemoveEmittersOrClose(t *testing.T) {
	testutil.NeedGame(t)
	onEachBackend(t, func(t *testing.T, s *stage) {
		sprite := &tile{side: 4}
		s.add(4, 4, solid(0xff0000, 8))
		s.addTile(s.Root(), 0, 0, sprite)
		later := s.add(4, 4, solid(0x0000ff, 8))
		s.steps(1, tick)
		sprite.onDraw = func() {
			later.Remove()
			if err := s.Update(); !errors.Is(err, emitters.ErrBusy) {
				t.Errorf("Update inside Draw gave %v", err)
			}
		}
		s.picture(8, 8, nil)
		colorIs(t, "the top in the next drawing", s.picture(8, 8, nil).RGBAAt(4, 4), 0xff0000)
		s.add(4, 4, solid(0x0000ff, 8))
		s.steps(1, tick)
		sprite.onDraw = func() { s.must(s.Close()) }
		colorIs(t, "what was drawn before closing", s.picture(8, 8, nil).RGBAAt(4, 4), 0xff0000)
	})
}
