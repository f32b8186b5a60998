package conformance_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// numberedSheet has a row of frames, whose red is 20 times their number from 1.
func numberedSheet(frames int) *image.RGBA {
	sheet := image.NewRGBA(image.Rect(0, 0, 4*frames, 4))
	for i := range 16 * frames {
		sheet.SetRGBA(i/4, i%4, color.RGBA{R: uint8(20 * (i/16 + 1)), A: 255})
	}
	return sheet
}

// frameAt is the frame of a numberedSheet that a pixel shows, from 0, or -1 for none.
func frameAt(picture *image.RGBA, x, y int) int { return (int(picture.RGBAAt(x, y).R)+10)/20 - 1 }

func immediate(layers ...particles.Layer) *particles.Effect {
	return &particles.Effect{Immediate: true, Layers: layers}
}

func TestAnImmediateFlashShowsEveryFrameOnce(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, frames := range []int{1, 4, 7} {
			flash := salvo(1, float64(frames)/60, 0)
			flash.Sprite, flash.Flipbook.Columns, flash.Size = numberedSheet(frames), frames, particles.Fixed(4)
			s.addIn(s.Root(), 4, 4, immediate(flash), nil)
			game := s.stopped(12, 4, immediate(flash))
			s.must(game.Burst(1))
			s.must(game.BurstAt(20, 4, nil))
			s.emitInto(game, thrown(28, 4, 0, 0))
			for i := range frames + 1 {
				s.steps(1, tick)
				picture, want := s.picture(32, 8, nil), i
				if i == frames {
					want = -1
				}
				for x := 4; x < 32; x += 8 {
					near(t, fmt.Sprintf("of %d frames, that at x = %d in tick %d", frames, x, i), frameAt(picture, x, 4), want, 0)
				}
				if i == 0 {
					near(t, "the first frame in a drawing that lags", frameAt(s.picture(32, 8, &emitters.DrawOptions{Lag: 0.5}), 4, 4), 0, 0)
				}
			}
		}
	})
}

func TestAnImmediateEffectOpensFrozenDuringHitStop(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		sparks := salvo(5, 1, 600)
		sparks.Name, sparks.Sprite, sparks.Size = "sparks", whiteSquare, particles.Fixed(4)
		sparks.Bursts = append(sparks.Bursts, particles.Burst{Time: 0.04, Count: 2})
		trail := particles.Layer{Parent: &particles.Parent{Layer: "sparks", On: particles.TriggerTrail}, Rate: 50, Life: particles.Fixed(1), Size: particles.Fixed(1)}
		earlier := s.addIn(s.Root(), 0, 100, immediate(sparks, trail), nil)
		s.steps(2, tick)
		older, olderTrail := s.read(earlier, 0), s.read(earlier, 1)

		s.must(s.Root().SetTimeScale(0))
		defer func() { s.must(s.Root().SetTimeScale(1)) }()
		opened, plain := s.addIn(s.Root(), 8, 8, immediate(sparks), nil), s.add(24, 8, sparks)
		s.must(earlier.BurstAt(5000, 0, &emitters.BurstOptions{Count: 3}))
		s.steps(1, tick)
		first := s.read(opened, 0)
		s.steps(9, tick)
		if picture := s.picture(32, 16, nil); picture.RGBAAt(8, 8).A != 255 || picture.RGBAAt(24, 8).A != 0 {
			t.Errorf("the immediate effect shows %v, and the plain one %v", picture.RGBAAt(8, 8), picture.RGBAAt(24, 8))
		}
		if now := s.read(opened, 0); len(now) != 5 || !slices.Equal(now, first) || now[0].Age > 1e-4 {
			t.Errorf("the opening burst went from %v to %v", first, now)
		}
		if now := s.read(earlier, 0); len(now) != 8 || !slices.Equal(now[:5], older) || !slices.Equal(s.read(earlier, 1)[:len(olderTrail)], olderTrail) {
			t.Errorf("a burst of 3 took the frozen particles from %v to %v", older, now)
		}

		s.must(s.Root().SetTimeScale(1))
		s.steps(6, tick)
		near(t, "the births, with none repeated", s.counts(opened).Emitted, s.counts(plain).Emitted, 0)
		near(t, "x, 0.1 s after the stop", s.read(opened, 0)[0].Position.X, 8+60, 0.05)
		near(t, "the placed burst's", s.read(earlier, 0)[5].Position.X, 5000+60, 0.05)
	})
}
