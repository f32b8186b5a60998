package wgsl_test

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/wgsl"
)

type rasterisers interface {
	SetTiled(bool)
	SetBlended(bool)
}

// stage draws with Render, which still paints on the device and needs no display.
type stage struct {
	t   *testing.T
	fx  *emitters.System
	all emitters.Container
}

func newStage(t *testing.T, backend emitters.Backend) *stage {
	return &stage{t: t, fx: testutil.NewSystem(t, emitters.Options{Backend: backend})}
}

// play replaces what is playing.
func (s *stage) play(layers ...particles.Layer) {
	s.t.Helper()
	s.all.Remove()
	s.all, _ = s.fx.Root().NewContainer()
	e, err := s.all.NewEmitter(&particles.Effect{Layers: layers}, &emitters.EmitterOptions{Seed: 7})
	if err != nil {
		s.t.Fatal(err)
	}
	_ = e.SetPosition(75, 50)
	_ = s.fx.Update()
}

func (s *stage) picture(compute bool) *image.RGBA {
	s.t.Helper()
	if device, ok := probe.Inspect(s.fx).Engine.Backends.GPU().(rasterisers); ok {
		device.SetTiled(compute)
		device.SetBlended(compute)
	}
	picture := testutil.Blank(150, 100, color.Black)
	if err := s.fx.Render(picture, nil); err != nil {
		s.t.Fatal(err)
	}
	return picture
}

func scatter(count int, size, alpha float64, blend particles.Blend) particles.Layer {
	return particles.Layer{
		Bursts: []particles.Burst{{Count: count}}, Life: particles.Fixed(1), Blend: blend,
		Shape: particles.Shape{Kind: particles.ShapeRectangle, Width: 170, Height: 90, Offset: particles.Vec2{Y: 15}},
		Size:  particles.Between(size/20, size), Aspect: 0.7, Rotation: particles.Between(0, 2*math.Pi),
		Color: particles.Fade(particles.Hex(0xff8000, alpha)), AltColor: particles.Fade(particles.Hex(0x0040ff, alpha)),
	}
}

func TestEveryRasteriserDrawsTheSamePicture(t *testing.T) {
	sheet := testutil.Blank(16, 8, color.RGBA{200, 200, 200, 200})
	for i := range 8 {
		sheet.Set(i, i, color.Transparent)
		sheet.Set(8+i, 3, color.White)
	}
	sparks, smoke := scatter(20_000, 8, 0.05, particles.BlendAdditive), scatter(3000, 36, 0.05, particles.BlendAlpha)
	frames := scatter(20_000, 12, 0.01, particles.BlendAdditive)
	frames.Sprite, frames.Flipbook = sheet, particles.Flipbook{Columns: 2, RandomStart: true, CrossFade: true, FPS: 20}
	sorted := smoke
	sorted.Order, sorted.Z, sorted.Sprite, sorted.Color = particles.OrderDepth, particles.Around(0, 9), sheet, particles.Fade(particles.Hex(0x00ff00, 0.6))
	few := scatter(30, 20, 0.8, particles.BlendAlpha)
	few.Filter = particles.FilterNearest
	glow := few
	glow.Blend, glow.Size = particles.BlendAdditive, particles.Fixed(25)
	batches := scatter(10_000, 20, 0.1, particles.BlendAlpha)
	batches.Shape.Width, batches.Shape.Offset.X = 600, 200
	batches.Order = particles.OrderNewestFirst

	wgsl.SetBlendBatch(t, 9000)
	gpu, oracle := newStage(t, emitters.BackendWebGPU), newStage(t, emitters.BackendCPU)
	for _, scene := range []struct {
		name   string
		layers []particles.Layer
	}{
		{"summed", []particles.Layer{sparks}},
		{"summed flipbook", []particles.Layer{frames}},
		{"blended by depth", []particles.Layer{sorted}},
		{"blended in two batches", []particles.Layer{batches}},
		{"each over each", []particles.Layer{few, sparks, few, smoke, sparks, glow, sparks, smoke}},
	} {
		gpu.play(scene.layers...)
		oracle.play(scene.layers...)
		want, rendered, computed := oracle.picture(false), gpu.picture(false), gpu.picture(true)
		if lit, _ := testutil.Difference(want, testutil.Blank(150, 100, color.Black)); lit < 5 {
			t.Fatalf("%s: the scene is too dark to tell: %.2f", scene.name, lit)
		}
		mean, greatest := testutil.Difference(want, computed)
		between, _ := testutil.Difference(rendered, computed)
		t.Logf("%s: compute differs from Go by %.3f (at most %.0f), and from the render pass by %.3f", scene.name, mean, greatest, between)
		// The render pass rounds to 11 bits at each of hundreds of blends.
		if mean > 0.15 || between > 2.5 {
			t.Errorf("%s: the pictures differ", scene.name)
		}
		if between == 0 {
			t.Errorf("%s: the pictures round alike, so the compute rasteriser cannot have run", scene.name)
		}
		if _, again := testutil.Difference(computed, gpu.picture(true)); again != 0 {
			t.Errorf("%s: drawing again changed a pixel by %.0f", scene.name, again)
		}
	}
}

func TestAFullBinDropsNothingAndNeverWraps(t *testing.T) {
	const count = 50_000
	gpu := newStage(t, emitters.BackendWebGPU)
	// Green sums to a half. Red would wrap 32 bits six times over.
	gpu.play(particles.Layer{
		Bursts: []particles.Burst{{Count: count}}, Life: particles.Fixed(1), Size: particles.Fixed(4), Blend: particles.BlendAdditive,
		Sprite: testutil.Blank(1, 1, color.White), Color: particles.Fade(particles.Color{R: 1, G: 5.0 / (1 << 19), A: 1}),
	})
	want := color.RGBA{255, uint8(math.Round(255 * count * 5.0 / (1 << 19))), 0, 255}
	if got := gpu.picture(true).RGBAAt(75, 50); got != want {
		t.Errorf("the pile is %v, want %v", got, want)
	}
}

func TestPoolsOfManySizesAreSortedTogether(t *testing.T) {
	var layers []particles.Layer
	for _, count := range []int{3, 700, 512, 5000, 1, 2049} {
		l := scatter(count, 12, 1, particles.BlendAlpha)
		l.Order, l.Z, l.Shape.Offset.X = particles.OrderDepth, particles.Around(0, 50), float64(40*len(layers)-100)
		l.Shape.Width = 40
		layers = append(layers, l)
	}
	gpu, oracle := newStage(t, emitters.BackendWebGPU), newStage(t, emitters.BackendCPU)
	gpu.play(layers...)
	oracle.play(layers...)
	if mean, _ := testutil.Difference(oracle.picture(false), gpu.picture(false)); mean > 0.3 {
		t.Errorf("the picture differs from Go's by %.2f", mean)
	}
}

func TestATargetPastTheLimitIsRefusedAndCostsNoParticle(t *testing.T) {
	gpu := newStage(t, emitters.BackendWebGPU)
	gpu.play(scatter(100, 8, 1, particles.BlendAlpha))
	err := gpu.fx.Render(image.NewRGBA(image.Rect(0, 0, 70_000, 100)), nil)
	if stats := gpu.fx.Stats(); !errors.Is(err, emitters.ErrTooLarge) || stats.Live != 100 || stats.Backend != emitters.BackendWebGPU {
		t.Errorf("got %v, and then %+v", err, stats)
	}
}

func TestBothRasterisersDrawARibbonAndItsMirrorImage(t *testing.T) {
	sprite := testutil.Blank(8, 8, color.White)
	draw.Draw(sprite, image.Rect(0, 0, 8, 4), image.Black, image.Point{}, draw.Src)
	gpu, oracle := newStage(t, emitters.BackendWebGPU), newStage(t, emitters.BackendCPU)
	for _, scale := range []float64{1, -1} {
		for _, s := range []*stage{gpu, oracle} {
			s.play(particles.Layer{
				Space: particles.SpaceLocal, Ribbon: true, Rate: 60, Life: particles.Fixed(2), Speed: particles.Fixed(70),
				Gravity: particles.Vec3{Y: 60}, Size: particles.Fixed(40), Sprite: sprite,
			})
			_ = s.all.SetScale(1, scale)
			_ = s.all.SetPosition(0, 50-50*scale)
			for range 50 {
				_ = s.fx.Update()
			}
		}
		want := oracle.picture(false)
		lit, _ := testutil.Difference(want, testutil.Blank(150, 100, color.Black))
		for _, compute := range []bool{false, true} {
			if mean, _ := testutil.Difference(want, gpu.picture(compute)); lit < 5 || mean > 0.3 {
				t.Errorf("at a scale of %v, with compute %v, a picture of mean %.2f differs by %.2f", scale, compute, lit, mean)
			}
		}
	}
}
