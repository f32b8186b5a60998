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

// tick is the usual step, in seconds.
const tick = 1.0 / 60

// A stage is a system under test. Its methods fail the test on any error.
type stage struct {
	*emitters.System
	t       *testing.T
	backend emitters.Backend
}

// newStage makes a system that closes with the test.
func newStage(t *testing.T, options emitters.Options) *stage {
	t.Helper()
	return &stage{testutil.NewSystem(t, options), t, options.Backend}
}

// onEachBackend runs a subtest for each backend, with a new system.
func onEachBackend(t *testing.T, test func(t *testing.T, s *stage)) {
	t.Helper()
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		test(t, newStage(t, emitters.Options{Backend: backend}))
	})
}

// atAllRates runs a subtest at 30, 60 and 144 Hz on each backend. A backend's
// three share a system, which is emptied between them.
func atAllRates(t *testing.T, test func(t *testing.T, s *stage, hz float64)) {
	t.Helper()
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, hz := range []float64{30, 60, 144} {
			t.Run(fmt.Sprint(hz, "Hz"), func(t *testing.T) {
				test(t, &stage{s.System, t, s.backend}, hz)
			})
		}
	})
}

// made is the nodes that stages have put in each system's root.
var made = map[*emitters.System][]emitters.Node{}

// removeAll removes what add and group have put in a system.
func removeAll(fx *emitters.System) {
	for _, node := range made[fx] {
		node.Remove()
	}
	delete(made, fx)
}

// remember has a node removed when the stage's test ends.
func (s *stage) remember(node emitters.Node) {
	if made[s.System] == nil {
		s.t.Cleanup(func() { removeAll(s.System) })
	}
	made[s.System] = append(made[s.System], node)
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func effectOf(layers ...particles.Layer) *particles.Effect { return &particles.Effect{Layers: layers} }

func burstOf(count int) []particles.Burst { return []particles.Burst{{Count: count}} }

// add puts a lasting emitter of some layers in the root.
func (s *stage) add(x, y float64, layers ...particles.Layer) emitters.Emitter {
	s.t.Helper()
	return s.addIn(s.Root(), x, y, effectOf(layers...), nil)
}

func (s *stage) addIn(parent emitters.Container, x, y float64, effect *particles.Effect, options *emitters.EmitterOptions) emitters.Emitter {
	s.t.Helper()
	e, err := parent.NewEmitter(effect, options)
	s.must(err)
	s.must(e.SetPosition(x, y))
	s.remember(e.Node)
	return e
}

// group adds a container at a position in its parent.
func (s *stage) group(parent emitters.Container, x, y float64) emitters.Container {
	s.t.Helper()
	c, err := parent.NewContainer()
	s.must(err)
	s.must(c.SetPosition(x, y))
	s.remember(c.Node)
	return c
}

// steps advances by dt seconds, count times.
func (s *stage) steps(count int, dt float64) {
	s.t.Helper()
	for range count {
		s.must(s.Advance(dt))
	}
}

// run advances by some seconds, in the nearest whole number of steps at a rate.
func (s *stage) run(seconds, hz float64) {
	s.t.Helper()
	s.steps(int(math.Round(seconds*hz)), 1/hz)
}

// read returns a layer's live particles, oldest first.
func (s *stage) read(e emitters.Emitter, layer int) []particles.Particle {
	s.t.Helper()
	live, err := e.Pool(layer).Read(nil)
	s.must(err)
	return live
}

// only returns the one live particle of an emitter's first layer.
func (s *stage) only(e emitters.Emitter) particles.Particle {
	s.t.Helper()
	live := s.read(e, 0)
	if len(live) != 1 {
		s.t.Fatalf("%d particles are alive, want 1", len(live))
	}
	return live[0]
}

// counts returns those of an emitter's first layer.
func (s *stage) counts(e emitters.Emitter) particles.Counts {
	s.t.Helper()
	counts, err := e.Pool(0).Counts()
	s.must(err)
	return counts
}

// picture draws the system on a clear image.
func (s *stage) picture(width, height int, options *emitters.DrawOptions) *image.RGBA {
	s.t.Helper()
	return testutil.Picture(s.t, s.System, testutil.Blank(width, height, color.Transparent), options)
}

// lookingAt is a camera with a world position at the target's top left.
func lookingAt(left, top, zoom float64) *emitters.DrawOptions {
	var camera ebiten.GeoM
	camera.Translate(-left, -top)
	camera.Scale(zoom, zoom)
	return &emitters.DrawOptions{GeoM: camera}
}

// whiteSquare is a sprite with hard edges.
var whiteSquare = testutil.Blank(8, 8, color.White)

// lit counts the pixels that are not clear, and returns the box round them.
func lit(img *image.RGBA) (count int, box image.Rectangle) {
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if img.RGBAAt(x, y) != (color.RGBA{}) {
				count, box = count+1, box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return count, box
}

// near fails the test unless a value is within a tolerance of another.
func near[T int | int64 | float64](t testing.TB, what string, got, want, tolerance T) {
	t.Helper()
	if !(math.Abs(float64(got)-float64(want)) <= float64(tolerance)) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

// samePixels fails the test unless two pictures are identical.
func samePixels(t testing.TB, what string, got, want *image.RGBA) {
	t.Helper()
	if mean, greatest := testutil.Difference(got, want); greatest > 0 {
		t.Errorf("%s: pixels differ by up to %v, and %.4f on average", what, greatest, mean)
	}
}
