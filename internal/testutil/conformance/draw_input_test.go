package conformance_test

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

func TestLagAndPerspectiveAreClamped(t *testing.T) {
	type options = emitters.DrawOptions
	onEachBackend(t, func(t *testing.T, s *stage) {
		moving, raised := solid(0xffffff, 4), solid(0xff0000, 4)
		moving.Speed, raised.Z = particles.Fixed(600), particles.Fixed(50)
		s.add(0, 4, moving)
		s.add(4, 12, raised)
		s.steps(2, tick)
		for _, c := range []struct{ given, nearest options }{
			{options{Lag: -0.02}, options{}},
			{options{Lag: math.Inf(-1)}, options{}},
			{options{Lag: 1.02}, options{Lag: 1}},
			{options{Lag: math.Inf(1)}, options{Lag: 1}},
			{options{Perspective: math.SmallestNonzeroFloat64}, options{Perspective: 1e-3}},
			{options{Perspective: math.Inf(1)}, options{Perspective: particles.MaxMagnitude}},
		} {
			what, got := fmt.Sprintf("a lag of %v and a perspective of %v", c.given.Lag, c.given.Perspective), s.picture(32, 16, &c.given)
			if count, _ := lit(got); count < 16 {
				t.Errorf("%s light %d pixels", what, count)
			}
			samePixels(t, what, got, s.picture(32, 16, &c.nearest))
		}
		for _, refused := range []options{{Lag: math.NaN()}, {Perspective: math.NaN()}, {Perspective: -1}} {
			if err := s.Render(testutil.Blank(1, 1, color.Black), &refused); !errors.Is(err, particles.ErrInvalid) {
				t.Errorf("a lag of %v and a perspective of %v gave %v", refused.Lag, refused.Perspective, err)
			}
		}
	})
}

func TestADisposedImageIsLeftOutAndTheRestIsDrawn(t *testing.T) {
	testutil.NeedGame(t)
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		var told notices
		s := newStage(t, emitters.Options{Backend: backend, OnNotice: func(err error) { told = append(told, err) }})
		// drawsTheRest also checks that one notice names the cause.
		drawsTheRest := func(cause string) {
			t.Helper()
			for range 2 {
				s.steps(1, tick)
				img := s.picture(24, 8, nil)
				colorIs(t, "the emitter before", img.RGBAAt(4, 4), 0xff0000)
				colorIs(t, "the emitter after", img.RGBAAt(20, 4), 0x0000ff)
				near(t, "the opacity between them", int(img.RGBAAt(12, 4).A), 0, 0)
			}
			s.steps(1, tick)
			if len(told) != 1 || !errors.Is(told[0], atlas.ErrUnreadable) || !strings.Contains(told[0].Error(), cause) {
				t.Errorf("the notices are %q, want one that tells of %s", told, cause)
			}
			near(t, "the backend", int(s.Stats().Backend), int(backend), 0)
			told = nil
		}
		broken, soft := solid(0x00ff00, 8), solid(0x0000ff, 8)
		sprite := ebiten.NewImageFromImage(whiteSquare)
		broken.Sprite, soft.Softness, soft.Z = sprite, 1, particles.Fixed(50)
		s.add(4, 4, solid(0xff0000, 8))
		victim := s.addIn(s.Root(), 12, 4, &particles.Effect{Name: "victim", Layers: []particles.Layer{broken}}, nil)
		s.add(20, 4, soft)
		sprite.Dispose() //nolint:staticcheck // Deallocate leaves an image usable
		drawsTheRest(`"victim"`)
		victim.Remove()

		// If it could be read, it would hide the soft particle.
		depth := &emitters.Depth{Image: ebiten.NewImageFromImage(testutil.Blank(24, 8, color.White)), High: 100}
		s.must(s.SetDepth(depth))
		depth.Image.(*ebiten.Image).Dispose() //nolint:staticcheck // as above
		drawsTheRest("the depth image")
		if err := s.SetDepth(depth); !errors.Is(err, particles.ErrInvalid) {
			t.Errorf("setting a disposed depth image gave %v", err)
		}
	})
}
