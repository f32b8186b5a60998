package webtest

import (
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/render/screen"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// holdings is what a system and its page keep hold of.
type holdings struct {
	GoHeap, PageHeap   int // bytes
	Values             int // JavaScript's, that Go refers to
	GPUObjects, Images int
}

func measure(fx *emitters.System) holdings {
	// The first collection runs the finalizers that let go of JavaScript's values.
	for range 2 {
		runtime.GC()
		nextFrame()
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	inside := probe.Inspect(fx)
	return holdings{
		GoHeap: int(memory.HeapAlloc), PageHeap: script(`gc(); return performance.memory.usedJSHeapSize`).Int(),
		Values: script(`return go._ids.size`).Int(), GPUObjects: inside.Engine.Backends.Stats().Objects, Images: inside.Images,
	}
}

// TestChurn plays a new one-shot every tick, by each transport for half the time.
func TestChurn(t *testing.T) {
	duration, err := time.ParseDuration(os.Getenv("HIBANA_TEST_CHURN"))
	if err != nil {
		t.Fatal(err)
	}
	s := newStage(t, emitters.BackendWebGPU)
	s.byBothTransports("one-shots", func(s *stage) {
		// Every lap is the same, so what is held at the end of each should be too.
		lap := func() {
			for frame := range 20 {
				nextFrame()
				_, err := s.fx.Play(effectOf(particles.Layer{
					Bursts: burstOf(10 + frame), Life: particles.Fixed(0.1), Speed: particles.Fixed(200), Direction: allRound, Color: warm,
					Collision: particles.Collision{Response: particles.ResponseBounce, Report: true},
				}), float64(20+6*frame), height/2)
				s.must(err)
				s.must(s.fx.Advance(tick))
				s.fx.Draw(display, nil)
				s.fx.Stats()
			}
		}
		for range 3 {
			lap()
		}
		before, laps := measure(s.fx), 0
		for start := time.Now(); laps < 5 || time.Since(start) < duration/2; laps++ {
			lap()
		}
		after := measure(s.fx)
		s.advance(20) // lets the last one-shots finish
		s.t.Logf("%s transport, %d laps: from %+v to %+v", s.transport(), laps, before, after)
		// The slack is for read-backs, of which more are on their way in a slow frame.
		if after.GoHeap > before.GoHeap+1<<20 || after.PageHeap > before.PageHeap+2<<20 || after.Values > before.Values+64 ||
			after.GPUObjects > before.GPUObjects+12 || after.Images > before.Images+2 {
			s.t.Error("the heap is not flat")
		}
	})
	// This ends its page, as losing the device does that of TestWebGPU.
	s.byTransport(screen.Direct, "losing WebGL", loseWebGL)
}
