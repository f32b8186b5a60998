package webtest

import (
	"encoding/base64"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/render/screen"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

const tick = 1.0 / 60

// A stage does everything to a system and to its oracle, which is on the CPU and
// is drawn in Go. Its methods fail the test on any error.
type stage struct {
	t          *testing.T
	fx, oracle *emitters.System
	notices    []error
	played     []twins
}

// twins is an emitter, and the same one in the oracle.
type twins [2]emitters.Emitter

func newStage(t *testing.T, backend emitters.Backend) *stage {
	t.Helper()
	return newRiggedStage(t, backend, probe.Rig{})
}

func newRiggedStage(t *testing.T, backend emitters.Backend, rig probe.Rig) *stage {
	t.Helper()
	s := &stage{t: t, oracle: testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendCPU})}
	var err error
	s.fx, err = rig.NewSystem(&emitters.Options{Backend: backend, OnNotice: func(err error) { s.notices = append(s.notices, err) }})
	s.must(err)
	t.Cleanup(func() { _ = s.fx.Close() })
	return s
}

// run runs a subtest that starts with nothing playing, and must meet no notice.
// Tests share a stage because opening WebGPU in software takes seconds.
func (s *stage) run(name string, test func(s *stage)) {
	parent := s.t
	defer func() { s.t = parent }()
	parent.Run(name, func(t *testing.T) {
		s.t, s.notices = t, nil
		defer func() {
			s.removeAll()
			if s.advance(1); len(s.notices) > 0 {
				t.Errorf("unexpected notices: %v", s.notices)
			}
		}()
		test(s)
	})
}

// byBothTransports runs a subtest for each way that a layer reaches the screen.
func (s *stage) byBothTransports(name string, test func(s *stage)) {
	for _, transport := range []screen.Transport{screen.Direct, screen.Late} {
		s.byTransport(transport, name, test)
	}
}

// byTransport starts afresh on the late transport, or on the best that works, which must be the one named.
func (s *stage) byTransport(transport screen.Transport, name string, test func(s *stage)) {
	painter := probe.Inspect(s.fx).Engine.Backends.GPU().(backend.Painter)
	defer probe.Screen(s.fx).UseTransport(painter, "")
	s.run(name+" "+string(transport), func(s *stage) {
		if probe.Screen(s.fx).UseTransport(painter, ""); transport == screen.Late {
			probe.Screen(s.fx).UseTransport(painter, transport)
		}
		test(s)
		s.expectTransport(transport)
	})
}

func (s *stage) transport() screen.Transport {
	taken, _ := probe.Screen(s.fx).Transport()
	return taken
}

func (s *stage) expectTransport(want screen.Transport) {
	s.t.Helper()
	if taken, refusal := probe.Screen(s.fx).Transport(); taken != want {
		s.t.Errorf("the transport is %q, want %q (refusal: %v)", taken, want, refusal)
	}
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) systems() [2]*emitters.System { return [2]*emitters.System{s.fx, s.oracle} }

func (s *stage) play(effect *particles.Effect, x, y float64) (both twins) {
	s.t.Helper()
	for i, fx := range s.systems() {
		var err error
		both[i], err = fx.Root().NewEmitter(effect, &emitters.EmitterOptions{Seed: uint64(1 + len(s.played))})
		s.must(err)
		s.must(both[i].SetPosition(x, y))
	}
	s.played = append(s.played, both)
	return both
}

func (s *stage) removeAll() {
	for _, both := range s.played {
		both[0].Remove()
		both[1].Remove()
	}
	s.played = nil
}

func (s *stage) advance(ticks int) {
	s.t.Helper()
	for range ticks {
		for _, fx := range s.systems() {
			s.must(fx.Advance(tick))
		}
	}
}

func (s *stage) surfacesPainted() int { return probe.Inspect(s.fx).Engine.Backends.Stats().Surfaces }

// settle draws once a frame until that shows the present. Only the late transport
// takes more than one.
func (s *stage) settle(draw func()) {
	s.t.Helper()
	framesUntil(s.t, "the layer arriving", func() bool {
		draw()
		return !probe.Screen(s.fx).Behind()
	})
}

// oraclePicture is what drawing on an area of the backdrop should give.
func (s *stage) oraclePicture(area image.Rectangle, view *emitters.DrawOptions) *image.RGBA {
	s.t.Helper()
	want := testutil.Blank(area.Dx(), area.Dy(), backdrop)
	want.Rect = area
	s.must(s.oracle.Render(want, view))
	return want
}

// expectPicture draws on the screen, and compares it with the oracle.
func (s *stage) expectPicture(view *emitters.DrawOptions) {
	s.t.Helper()
	s.settle(func() { s.fx.Draw(display, view) })
	s.compare(pixelsOf(display), s.oraclePicture(display.Bounds(), view))
}

// compare wants the error to be small beside what the particles add to the
// backdrop, so that a picture without them never passes.
func (s *stage) compare(got, want *image.RGBA) {
	s.t.Helper()
	const mostError, mostShare = 1.0, 0.05 // a channel's mean out of 255, and of the particles' own
	ink, _ := testutil.Difference(want, testutil.Blank(want.Rect.Dx(), want.Rect.Dy(), backdrop))
	if mean, greatest := testutil.Difference(got, want); mean >= min(mostError, mostShare*ink) {
		s.t.Errorf("the picture is off by %.3f on average and %g at most, where the particles add %.3f\ngot %s\nwant %s",
			mean, greatest, ink, s.dataURL(got), s.dataURL(want))
	}
}

func (s *stage) dataURL(picture image.Image) string {
	var encoded strings.Builder
	s.must(png.Encode(&encoded, picture))
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString([]byte(encoded.String()))
}

// expectParticles compares a layer's live particles with the oracle's.
func (s *stage) expectParticles(both twins, layer int) {
	s.t.Helper()
	const tolerance = 0.05 // pixels
	got, err := both[0].Pool(layer).Read(nil)
	s.must(err)
	want, err := both[1].Pool(layer).Read(nil)
	s.must(err)
	if len(got) != len(want) || len(want) == 0 {
		s.t.Fatalf("layer %d has %d particles, want %d and some", layer, len(got), len(want))
	}
	for i := range want {
		if a, b := got[i].Position, want[i].Position; !(math.Hypot(a.X-b.X, a.Y-b.Y) <= tolerance) {
			s.t.Fatalf("particle %d of layer %d is at %v, want %v", i, layer, a, b)
		}
	}
}

// camera shows the world, scaled, with its zero at a point of the target.
func camera(scale, x, y float64) *emitters.DrawOptions {
	var geoM ebiten.GeoM
	geoM.Scale(scale, scale)
	geoM.Translate(x, y)
	return &emitters.DrawOptions{GeoM: geoM}
}

func effectOf(layers ...particles.Layer) *particles.Effect { return &particles.Effect{Layers: layers} }

func burstOf(count int) []particles.Burst { return []particles.Burst{{Count: count}} }

// fireAndSmoke plays both for a while, drawing as a game would, and checks the
// last picture.
func fireAndSmoke(s *stage) {
	s.t.Helper()
	s.play(presets.Campfire(), -100, 0)
	s.play(presets.Smoke(), 110, 0)
	view := camera(0.35, width/2, height-15)
	for range 8 {
		nextFrame()
		s.advance(10)
		s.fx.Draw(display, view)
	}
	s.expectPicture(view)
}
