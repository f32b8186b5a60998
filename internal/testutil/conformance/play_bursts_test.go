package conformance_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// stopped adds an emitter that waits for the game's bursts.
func (s *stage) stopped(x, y float64, effect *particles.Effect) emitters.Emitter {
	s.t.Helper()
	return s.addIn(s.Root(), x, y, effect, &emitters.EmitterOptions{Stopped: true, Seed: 7})
}

func TestHundredsOfBurstsKeepTheirOwnPlaceDirectionAndColour(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		const bursts, far = 500, 1e7
		e := s.stopped(0, 0, effectOf(salvo(3, 1, 600), salvo(1, 1, 0)))
		for i := range bursts {
			s.must(e.BurstAt(far+float64(i), float64(2*i), &emitters.BurstOptions{Rotation: float64(i), Tint: particles.Hex(uint32(i), 1), UserData: i}))
		}
		s.steps(2, tick)
		near(t, "the second layer's births", len(s.read(e, 1)), bursts, 0)
		live := s.read(e, 0)
		near(t, "the first layer's births", len(live), 3*bursts, 0)
		for j := 0; j < len(live) && !t.Failed(); j++ {
			i, p := j/3, live[j]
			sin, cos := math.Sincos(float64(i))
			s.nearXY(fmt.Sprint("particle ", j), p.Position, far+float64(i)+20*cos, float64(2*i)+20*sin, 0.01)
			near(t, "its blue", p.Tint.B, float64(i&255)/255, 1e-6)
			near(t, "its tag", p.UserData, i, 0)
		}
	})
}

func TestAPlacedBurstIsOneFromAnEmitterInThatPlace(t *testing.T) {
	l := particles.Layer{
		Name: "first", Life: particles.Between(0.1, 0.5), StartAge: particles.Between(0, 0.2), Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 9},
		Speed: particles.Between(50, 200), Direction: particles.Around(0, 1), Gravity: particles.Vec3{Y: 300}, Align: particles.AlignDirection,
	}
	effect := effectOf(l, particles.Layer{Parent: &particles.Parent{Layer: "first"}, Life: particles.Fixed(1), Speed: particles.Fixed(30)})
	onEachBackend(t, func(t *testing.T, s *stage) {
		placed, moved := s.stopped(-900, 4000, effect), s.stopped(30, 40, effect)
		for _, e := range []emitters.Emitter{placed, moved} {
			s.must(e.SetVariation(particles.Variation{Speed: 2, Life: 1.5, Scale: 0.5}))
		}
		s.must(placed.BurstAt(30, 40, &emitters.BurstOptions{Count: 40, Rotation: 2, Scale: 3}))
		s.must(moved.SetRotation(2))
		s.must(moved.SetScale(3, 3))
		s.must(moved.Burst(40))
		s.run(0.2, 60)
		for layer := range 2 {
			got, want := s.read(placed, layer), s.read(moved, layer)
			if len(got) != len(want) || len(want) == 0 {
				t.Fatalf("layer %d has %d particles, want %d and some", layer, len(got), len(want))
			}
			for i := range want {
				s.nearXY("the position", got[i].Position, want[i].Position.X, want[i].Position.Y, 0.01)
				near(t, "the age", got[i].Age, want[i].Age, 1e-5)
				near(t, "the rotation", got[i].Rotation, want[i].Rotation, 1e-3)
			}
		}
	})
}

func TestPlacedBurstsAreDrawnInTheirColoursInEitherSpace(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, space := range []particles.Space{particles.SpaceWorld, particles.SpaceLocal} {
			l := salvo(1, 1, 0)
			l.Sprite, l.Size, l.Space = whiteSquare, particles.Fixed(3), space
			e := s.stopped(500, 500, effectOf(l))
			s.must(e.SetRotation(1))
			s.must(e.SetScale(2, -2))
			s.must(e.BurstAt(10, 10, &emitters.BurstOptions{Tint: particles.Hex(0xff0000, 1)}))
			s.must(e.BurstAt(40, 20, &emitters.BurstOptions{Tint: particles.Hex(0x0000ff, 1)}))
			s.steps(1, tick)
			picture := s.picture(64, 32, nil)
			if red, blue := picture.RGBAAt(10, 10), picture.RGBAAt(40, 20); red != (color.RGBA{R: 255, A: 255}) || blue != (color.RGBA{B: 255, A: 255}) {
				t.Errorf("in %v space the bursts are %v and %v, want red and blue", space, red, blue)
			}
			e.Remove()
		}
	})
}

func TestPlacedBurstsPastTheCapacityLeaveTheNewest(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		l := salvo(4, 1, 0)
		l.Capacity = 10
		e := s.stopped(0, 0, effectOf(l))
		s.emitInto(e, thrown(-5, 0, 0, 0))
		for i := range 5 {
			s.must(e.BurstAt(float64(10*i), 0, &emitters.BurstOptions{UserData: i}))
		}
		s.must(e.Burst(1))
		s.steps(1, tick)
		var got []string
		for _, p := range s.read(e, 0) {
			got = append(got, fmt.Sprintf("%.0f:%d", p.Position.X, p.UserData))
		}
		if want := "[20:2 30:3 30:3 30:3 30:3 40:4 40:4 40:4 40:4 0:0]"; fmt.Sprint(got) != want {
			t.Errorf("the particles' x and tags are %v, want %s", got, want)
		}
		near(t, "the overwritten", s.counts(e).Overwritten, 12, 0)
	})
}
