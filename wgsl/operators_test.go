package wgsl_test

import (
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

// Layers that do not overlap share a surface whatever their operators, so the render
// pass draws some of its tiles while the compute rasterisers have others pending.
func TestOperatorsShareASurfaceUnderEveryRasteriser(t *testing.T) {
	column := func(x float64, count int, alpha float64, blend particles.Blend) particles.Layer {
		l := scatter(count, 5, alpha, blend)
		l.Shape.Width, l.Shape.Offset = 4, particles.Vec2{X: x - 75}
		return l
	}
	backdrop := scatter(1, 1, 1, particles.BlendAlpha)
	backdrop.Shape, backdrop.Size, backdrop.Sprite = particles.Shape{}, particles.Fixed(400), testutil.Blank(1, 1, particles.Hex(0xffffff, 1))
	backdrop.Color, backdrop.AltColor = particles.Fade(particles.Hex(0x909090, 1)), nil
	ribbon := column(136, 30, 0.4, particles.BlendMultiply)
	ribbon.Ribbon = true
	layers := []particles.Layer{
		backdrop,
		column(8, 17_000, 0.01, particles.BlendSubtract), column(40, 17_000, 0.02, particles.BlendScreen),
		column(72, 400, 0.3, particles.BlendAlpha), column(104, 400, 0.5, particles.BlendMultiply),
		column(8, 400, 0.3, particles.BlendScreen), column(72, 400, 0.3, particles.BlendSubtract), ribbon,
	}
	gpu, oracle := newStage(t, emitters.BackendWebGPU), newStage(t, emitters.BackendCPU)
	gpu.play(layers...)
	oracle.play(layers...)
	want := oracle.picture(false)
	for _, compute := range []bool{false, true} {
		mean, greatest := testutil.Difference(want, gpu.picture(compute))
		t.Logf("with compute %t, the picture differs from Go's by %.3f (at most %.0f)", compute, mean, greatest)
		if mean > 0.3 {
			t.Error("that is too much")
		}
	}
}
