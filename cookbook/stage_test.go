package cookbook

import (
	"flag"
	"image"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

var update = flag.Bool("update", false, "rewrite the page's code and its pictures")

func TestMain(m *testing.M) { testutil.Main(m) }

// A stage is a pixel-art game with nothing in it yet.
type stage struct {
	*testing.T
	fx     *emitters.System
	camera ebiten.GeoM
	draw   func(*emitters.System, *ebiten.Image, ebiten.GeoM)
}

func newStage(t *testing.T) *stage {
	t.Helper()
	s := &stage{T: t, fx: testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendCPU}), draw: drawByDay}
	s.ok(usePixelArt(s.fx))
	return s
}

func (s *stage) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *stage) emitter(e emitters.Emitter, err error) emitters.Emitter {
	s.Helper()
	s.ok(err)
	return e
}

func (s *stage) run(ticks int) {
	s.Helper()
	for range ticks {
		s.ok(s.fx.Update())
	}
}

// live returns the particles of one layer, and fails the test if there are none.
func (s *stage) live(e emitters.Emitter, layer int) []particles.Particle {
	s.Helper()
	all, err := e.Pool(layer).Read(nil)
	s.ok(err)
	if len(all) == 0 {
		s.Fatalf("layer %d has no particles", layer)
	}
	return all
}

// over returns the particles, drawn on a copy of a backdrop.
func (s *stage) over(backdrop *image.RGBA) *image.RGBA {
	s.Helper()
	testutil.NeedGame(s)
	screen, frame := ebiten.NewImageFromImage(backdrop), image.NewRGBA(backdrop.Rect)
	defer screen.Deallocate()
	s.draw(s.fx, screen, s.camera)
	screen.ReadPixels(frame.Pix)
	return frame
}
