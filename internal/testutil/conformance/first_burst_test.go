package conformance_test

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// BenchmarkFirstBurst reports how much longer the frame of a prepared effect's
// first burst takes than that of its tenth, over every preset twice.
func BenchmarkFirstBurst(b *testing.B) {
	for _, backend := range testutil.Backends {
		b.Run(backend.String(), func(b *testing.B) {
			testutil.NeedGame(b)
			var extra []float64
			for b.Loop() {
				extra = append(extra, firstBursts(b, backend)...)
			}
			slices.Sort(extra)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(extra[len(extra)/2], "median-extra-ms")
			within, _ := slices.BinarySearch(extra, 2)
			b.ReportMetric(float64(len(extra)-within), "over-2-ms")
			b.ReportMetric(extra[len(extra)-1], "worst-extra-ms")
		})
	}
}

func firstBursts(b *testing.B, backend emitters.Backend) (extra []float64) {
	fx := testutil.NewSystem(b, emitters.Options{Backend: backend})
	defer fx.Close()
	var effects []*particles.Effect
	for _, name := range slices.Repeat(presets.Names(), 2) {
		effect, _ := presets.ByName(name)
		effect.Prewarm, effect.Layers[0].Drag = 0, float64(len(effects))
		effects = append(effects, effect)
	}
	if err := fx.Prepare(effects...); err != nil {
		b.Fatal(err)
	}
	screen := ebiten.NewImage(640, 480)
	defer screen.Deallocate()
	frame := func() {
		_ = fx.Update()
		fx.Draw(screen, nil)
		screen.SubImage(image.Rect(0, 0, 1, 1)).(*ebiten.Image).ReadPixels(make([]byte, 4)) // waits for the GPU
	}
	screen.Clear() // the driver makes it now, as a game's screen is made already
	frame()
	for _, effect := range effects {
		var took [10]time.Duration
		for i := range took {
			testutil.NextFrame()
			start := time.Now()
			e, _ := fx.Play(effect, 320, 240)
			_ = e.Burst(20)
			frame()
			took[i] = time.Since(start)
			e.Remove()
		}
		if took[0]-took[9] > 2*time.Millisecond {
			b.Logf("%s took %v, and then %v", effect.Name, took[0], took[9])
		}
		extra = append(extra, (took[0]-took[9]).Seconds()*1000)
	}
	return extra
}
