package conformance_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/hibana-go/hibana/particles"
)

func TestAnEmittedParticleShowsTheFrameThatItChose(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		l := particles.Layer{
			Life: particles.Fixed(1), Sprite: numberedSheet(10), Size: particles.Fixed(4),
			Flipbook: particles.Flipbook{Columns: 10, ChosenStart: true, Hold: true},
		}
		playing := l
		playing.Flipbook.Hold, playing.Flipbook.FPS, playing.Shape.Offset.X = false, 10, 20
		e := s.add(4, 20, l, playing)
		s.must(e.SetRotation(0.001)) // the emitter's own births have an angle in the bits of a frame
		s.must(e.Burst(1))
		for frame := range 10 {
			for layer := range 2 {
				at := particles.Vec3{X: float64(4 + 8*frame), Y: float64(4 + 8*layer)}
				s.must(e.Pool(layer).Emit(particles.Particle{Position: at, Frame: frame, Rotation: math.Pi / 2}))
			}
		}
		s.run(0.35, 60)
		picture, live := s.picture(80, 24, nil), s.read(e, 0)
		for frame := range 10 {
			near(t, "a held frame", frameAt(picture, 4+8*frame, 4), frame, 0)
			near(t, "one that has played for 3.5", frameAt(picture, 4+8*frame, 12), (frame+3)%10, 0)
			near(t, "the frame that is read", live[frame].Frame, frame, 0)
			near(t, "the rotation", live[frame].Rotation, math.Pi/2, 1e-9)
		}
		near(t, "the frame of the emitter's own", frameAt(picture, 4, 20), 0, 0)
	})
}

func TestAnEmittedParticleCanStartANewRibbon(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		e := s.add(0, 0, particles.Layer{Life: particles.Fixed(1), Sprite: whiteSquare, Size: particles.Fixed(4), Ribbon: true})
		// The second ribbon goes on in the next tick.
		for i := range 5 {
			s.emitInto(e, particles.Particle{Position: particles.Vec3{X: float64(4 + 10*i), Y: 4}, NewRibbon: i == 2})
			if i >= 3 {
				s.steps(1, tick)
			}
		}
		picture, live := s.picture(48, 8, nil), s.read(e, 0)
		for i, want := range []int{255, 0, 255, 255} {
			near(t, fmt.Sprint("the opacity after particle ", i), int(picture.RGBAAt(9+10*i, 4).A), want, 0)
			if live[i].NewRibbon != (i == 2) {
				t.Errorf("particle %d is read as %+v", i, live[i])
			}
		}
	})
}
