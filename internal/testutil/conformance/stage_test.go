package conformance_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/fixture"
	"github.com/hibana-go/hibana/particles"
)

// tick is the usual step, in seconds.
const tick = fixture.Tick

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

// onCPU is a stage for what a test needs on the CPU alone.
func onCPU(t *testing.T) *stage {
	t.Helper()
	return newStage(t, emitters.Options{Backend: emitters.BackendCPU})
}

// What follows gives short names to package fixture's helpers, which it documents.

func (s *stage) shared() fixture.Stage { return fixture.Stage{System: s.System, T: s.t} }

func (s *stage) must(err error) {
	s.t.Helper()
	s.shared().Must(err)
}

func (s *stage) add(x, y float64, layers ...particles.Layer) emitters.Emitter {
	s.t.Helper()
	return s.shared().Add(x, y, layers...)
}

func (s *stage) addIn(parent emitters.Container, x, y float64, effect *particles.Effect, options *emitters.EmitterOptions) emitters.Emitter {
	s.t.Helper()
	return s.shared().AddIn(parent, x, y, effect, options)
}

func (s *stage) group(parent emitters.Container, x, y float64) emitters.Container {
	s.t.Helper()
	return s.shared().Group(parent, x, y)
}

func (s *stage) steps(count int, dt float64) {
	s.t.Helper()
	s.shared().Steps(count, dt)
}

func (s *stage) run(seconds, hz float64) {
	s.t.Helper()
	s.shared().Run(seconds, hz)
}

func (s *stage) read(e emitters.Emitter, layer int) []particles.Particle {
	s.t.Helper()
	return s.shared().Read(e, layer)
}

func (s *stage) counts(e emitters.Emitter) particles.Counts {
	s.t.Helper()
	return s.shared().Counts(e)
}

func (s *stage) picture(width, height int, options *emitters.DrawOptions) *image.RGBA {
	s.t.Helper()
	return s.shared().Picture(width, height, options)
}

func (s *stage) remember(node emitters.Node) {
	s.t.Helper()
	s.shared().Remember(node)
}

func (s *stage) play(x, y float64, layers ...particles.Layer) emitters.Emitter {
	s.t.Helper()
	return s.shared().PlayLayers(x, y, layers...)
}

func (s *stage) allAt(what string, e emitters.Emitter, x, y float64) {
	s.t.Helper()
	s.shared().AllAt(what, e, x, y)
}

func (s *stage) addPool(layer particles.Layer, staging int) (emitters.Emitter, *particles.Pool) {
	s.t.Helper()
	return s.shared().AddPool(layer, staging)
}

var (
	removeAll = fixture.RemoveAll
	effectOf  = fixture.EffectOf
	burstOf   = fixture.BurstOf
	lookingAt = fixture.LookingAt
	lit       = fixture.Lit
	steady    = fixture.Steady
	salvo     = fixture.Salvo
)

func near[T int | int64 | float64](t testing.TB, what string, got, want, tolerance T) {
	t.Helper()
	fixture.Near(t, what, got, want, tolerance)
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

// whiteSquare is a sprite with hard edges.
var whiteSquare = testutil.Blank(8, 8, color.White)

// samePixels fails the test unless two pictures are identical.
func samePixels(t testing.TB, what string, got, want *image.RGBA) {
	t.Helper()
	if mean, greatest := testutil.Difference(got, want); greatest > 0 {
		t.Errorf("%s: pixels differ by up to %v, and %.4f on average", what, greatest, mean)
	}
}
