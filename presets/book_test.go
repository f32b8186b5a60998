package presets

import (
	"cmp"
	"image"
	"math"
	"sync"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

// show draws a book as the library does, at a fraction of its loop.
func show(t *testing.T, b *book, fraction float64, warped bool) *image.RGBA {
	t.Helper()
	layer := particles.Layer{
		Life: particles.Fixed(1), Sprite: b.sprite, Size: particles.Fixed(float64(b.cell.X)),
		Flipbook: b.looping(float64(b.columns * b.rows)),
	}
	layer.Flipbook.RandomStart, layer.Flipbook.CrossFade = false, true
	if !warped {
		layer.Flipbook.Motion = nil
	}
	fx := testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendCPU})
	e, err := fx.Root().NewEmitter(&particles.Effect{Layers: []particles.Layer{layer}}, nil)
	const instant = 1e-4
	centre := particles.Vec3{X: float64(b.cell.X) / 2, Y: float64(b.cell.Y) / 2}
	picture := image.NewRGBA(image.Rectangle{Max: b.cell})
	for _, err := range []error{err, e.Pool(0).Emit(particles.Particle{Position: centre, Age: fraction - instant}), fx.Advance(instant), fx.Render(picture, nil)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return picture
}

// A book with twice the frames holds the true picture between two frames.
func TestMotionVectorsAreTrue(t *testing.T) {
	for name, paint := range map[string]func(frames int) *book{"flames": paintFlames, "puffs": paintPuffs, "wisps": paintWisps} {
		frames := map[string]int{"flames": flameFrames, "puffs": puffFrames, "wisps": wispFrames}[name]
		coarse, fine := paint(frames), paint(2*frames)
		var faded, warped float64
		for frame := 1; frame < frames; frame += 2 { // the last wraps round
			fraction := (float64(frame) + 0.5) / float64(frames)
			truth := show(t, fine, fraction, false)
			squared := func(picture *image.RGBA) (sum float64) {
				for i, value := range picture.Pix {
					sum += math.Pow(float64(value)-float64(truth.Pix[i]), 2)
				}
				return sum
			}
			faded, warped = faded+squared(show(t, coarse, fraction, false)), warped+squared(show(t, coarse, fraction, true))
		}
		t.Logf("%s: warping leaves %.0f%% of a cross-fade's squared error", name, 100*warped/faded)
		if !(warped < 0.6*faded) {
			t.Errorf("%s: warping is too little better than a cross-fade", name)
		}
	}
}

// BenchmarkFirstUse times a preset from nothing to ready: painting its flipbooks
// and their noise, then preparing it. The small sprites are painted only once.
func BenchmarkFirstUse(b *testing.B) {
	for _, p := range catalogue() {
		b.Run(p.name, func(b *testing.B) {
			for b.Loop() {
				swells, wrinkles = sync.OnceValue(newSwells), sync.OnceValue(newWrinkles)
				flames, puffs, wisps = lazyBook(paintFlames, flameFrames), lazyBook(paintPuffs, puffFrames), lazyBook(paintWisps, wispFrames)
				fx := testutil.NewSystem(b, emitters.Options{Backend: emitters.BackendCPU})
				if err := cmp.Or(fx.Prepare(p.effect()), fx.Close()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
