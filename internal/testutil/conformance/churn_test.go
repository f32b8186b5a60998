package conformance_test

import (
	"flag"
	"image"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

var churnFrames = flag.Int("frames", 400, "frames that the churn runs on each backend, from 400 up")

// churn plays what a long game would: one-shots, effects and sprites that are
// never seen again, large pools that come and go, and a window that is resized.
type churn struct {
	*busyGame
	screen  *ebiten.Image
	passing [8]emitters.Emitter
	large   emitters.Emitter
}

func (c *churn) play() {
	c.update()
	passing := &c.passing[c.frame%len(c.passing)]
	passing.Remove()
	layer := salvo(10+c.frame%50, 1, 20)
	layer.Sprite, layer.Size = whiteSquare.SubImage(whiteSquare.Rect), particles.Fixed(2)
	var err error
	*passing, err = c.Play(effectOf(layer), 16, 16)
	c.must(err)
	if c.frame%10 == 0 {
		c.read(*passing, 0)
		c.Stats()
	}
	if c.frame%50 == 1 {
		c.large.Remove()
		c.large, err = c.Play(effectOf(particles.Layer{Capacity: 140_000, Rate: 60}), 16, 16)
		c.must(err)
	}
	side := 32 + 8*(c.frame%5)
	if c.screen == nil {
		c.must(c.Render(image.NewRGBA(image.Rect(0, 0, side, side)), nil))
		return
	}
	c.Draw(c.screen.SubImage(image.Rect(0, 0, side, side)).(*ebiten.Image), nil)
	testutil.NextFrame()
}

// collector returns a function that starts a collection on another goroutine,
// so that it falls in the middle of the next frames' native calls.
func collector(t *testing.T) (start func()) {
	requests, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for range requests {
			runtime.GC()
		}
	}()
	t.Cleanup(func() {
		close(requests)
		<-done
	})
	return func() { requests <- struct{}{} }
}

func TestMemoryStaysFlatThroughChurn(t *testing.T) {
	const samples, period = 8, 50 // each sample is at the same point of the large pools' period
	onEachBackend(t, func(t *testing.T, s *stage) {
		c := &churn{busyGame: newBusyGame(s)}
		if testutil.GameRuns() {
			c.screen = ebiten.NewImage(64, 64)
			defer c.screen.Deallocate()
		}
		collect := collector(t)
		var heap, storage, objects []int64
		for range samples {
			for range max(*churnFrames/samples/period, 1) * period {
				if c.play(); c.frame%20 == 1 {
					collect()
				}
			}
			stats := s.stats()
			heap, storage = append(heap, heapInUse()), append(storage, stats.Bytes)
			objects = append(objects, int64(stats.Objects+probe.Inspect(s.System).Images))
			t.Logf("frame=%d heap=%d storage=%d objects=%d resident_kb=%s", c.frame, heap[len(heap)-1], stats.Bytes, objects[len(objects)-1], residentKB())
		}
		// Unused effects are freed in batches of 64, so all three rise and fall a little.
		growth := func(values []int64) int64 {
			return max(slices.Max(values[samples/2:])-slices.Max(values[:samples/2]), 0)
		}
		near(t, "growth of the heap", growth(heap), 0, 2<<20)
		near(t, "growth of the backends' storage", growth(storage), 0, 1<<20)
		near(t, "growth in buffers and images", growth(objects), 0, 128)
	})
}

// residentKB is all of the process's memory, native libraries' included, where Linux tells it.
func residentKB() string {
	status, _ := os.ReadFile("/proc/self/status")
	if _, rest, found := strings.Cut(string(status), "VmRSS:"); found {
		return strings.Fields(rest)[0]
	}
	return "unknown"
}
