package conformance_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

func TestSeekGoesEitherWayWhilePaused(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		stone := blocks(4)
		stone.Bursts, stone.Life, stone.Speed, stone.Gravity = burstOf(1), particles.Fixed(2), particles.Fixed(20), particles.Vec3{Y: 16}
		e := s.add(4, 4, stone)
		e.SetPaused(true)
		for _, at := range []float64{1.5, 0.5, 1.01} {
			s.must(e.Seek(at))
			x, y := 4+20*at, 4+8*at*at
			s.nearXY(fmt.Sprint("the stone at ", at), s.only(e).Position, x, y, 0.01)
			picture := s.picture(48, 32, nil)
			_, centre := redIn(picture, picture.Rect)
			s.nearXY(fmt.Sprint("its picture at ", at), centre, x, y, 0.1)
		}
		for _, at := range []float64{0, 3} {
			s.must(e.Seek(at))
			near(t, fmt.Sprint("stones at ", at), len(s.read(e, 0)), 0, 0)
			if e.Finished() != (at == 3) {
				t.Errorf("at %v s, Finished is %v", at, e.Finished())
			}
		}
	})
}

func TestSeekingTheStartShowsThePrewarm(t *testing.T) {
	s := onCPU(t)
	e := s.addIn(s.Root(), 0, 0, &particles.Effect{Prewarm: 0.51, Layers: []particles.Layer{{Rate: 40, Life: particles.Fixed(2)}}}, nil)
	s.steps(30, tick)
	s.must(e.Seek(0))
	near(t, "particles after the prewarm", len(s.read(e, 0)), 20, 0)
	s.steps(30, tick)
	near(t, "particles half a second later", len(s.read(e, 0)), 40, 0)
}

// everyKindOfMemory depends on the world's clock, on colliders, on a prewarm and on
// the numbers of births long gone.
func everyKindOfMemory() *particles.Effect {
	return &particles.Effect{Prewarm: 0.1, Layers: []particles.Layer{
		{
			Name: "drops", Rate: 37, Life: particles.Between(0.1, 0.3), Speed: particles.Between(50, 200), Direction: particles.Between(0, 3),
			Wind: 2, Turbulence: particles.Turbulence{Strength: 60, Frequency: 3},
			Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.5, Report: true},
		},
		{Parent: &particles.Parent{Layer: "drops", Count: 2}, Life: particles.Fixed(0.1), Speed: particles.Between(0, 50)},
		{Bursts: burstOf(3), Duration: 0.13, Loop: true, MaxLive: 5, Life: particles.Between(0.1, 0.3), Speed: particles.Between(0, 50)},
	}}
}

func TestSeekIsTheSameAsPlayingThere(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.build(slab(-100, 10, 100, 30))
		s.steps(7, tick) // so that the emitter does not start with the world
		e := s.addIn(s.Root(), 0, 0, everyKindOfMemory(), nil)
		s.must(e.SetIntensity(0.7))
		all := func() [3][]particles.Particle {
			return [3][]particles.Particle{s.read(e, 0), s.read(e, 1), s.read(e, 2)}
		}
		s.must(s.SetWind(particles.Wind{Velocity: particles.Vec2{X: 40}}))
		played := map[int][3][]particles.Particle{}
		for step := 1; step <= 66; step++ {
			if s.steps(1, tick); step == 12 || step == 60 || step == 66 {
				played[step] = all()
			}
		}
		if last := played[66]; len(last[0]) == 0 || len(last[1]) == 0 || len(last[2]) == 0 {
			t.Fatalf("a layer is empty: %v", last)
		}
		hits := len(s.Hits())
		for _, step := range []int{12, 60} {
			if s.must(e.Seek(float64(step) * tick)); !reflect.DeepEqual(all(), played[step]) {
				t.Errorf("at step %d there are\n%v, want\n%v", step, all(), played[step])
			}
		}
		near(t, "hits", len(s.Hits()), hits, 0)

		scene, err := s.Save()
		s.must(err)
		if s.steps(6, tick); !reflect.DeepEqual(all(), played[66]) {
			t.Errorf("after seeking it went on to\n%v, want\n%v", all(), played[66])
		}
		s.must(s.Load(scene))
		e = s.Root().Children()[0].(emitters.Emitter)
		if s.steps(6, tick); !reflect.DeepEqual(all(), played[66]) {
			t.Errorf("after loading it went on to\n%v, want\n%v", all(), played[66])
		}
		if s.must(e.Seek(12 * tick)); !reflect.DeepEqual(all(), played[12]) {
			t.Errorf("after loading it sought\n%v, want\n%v", all(), played[12])
		}
	})
}

func TestSeekFeelsTheGustsOfTheTimeAndLeavesTheWorldAlone(t *testing.T) {
	s := onCPU(t)
	s.must(s.SetWind(particles.Wind{Velocity: particles.Vec2{X: 100}, Gust: 1, GustFrequency: 3}))
	e := s.add(0, 0, particles.Layer{Bursts: burstOf(1), Life: particles.Fixed(5), Wind: 4})
	s.run(1, 60)
	want := s.only(e).Position
	s.run(0.7, 60)
	wind := s.WindAt(0, 0)
	s.must(e.Seek(1))
	s.nearXY("the leaf", s.only(e).Position, want.X, want.Y, 0.001)
	near(t, "the wind", s.WindAt(0, 0).X, wind.X, 0)
}

func TestSeekingAnHourStepsOnlyTheLastLife(t *testing.T) {
	s := onCPU(t)
	e := s.add(0, 0, particles.Layer{Rate: 10, Life: particles.Fixed(0.95), Speed: particles.Fixed(100)})
	s.must(e.Seek(3600))
	near(t, "steps", s.submissions(), 70, 10)
	near(t, "births", s.counts(e).Emitted, 36000, 1)
	s.nearXY("the oldest", s.read(e, 0)[0].Position, 90, 0, 0.01)
}

func TestSeekRemembersLivesThatAVariationLengthens(t *testing.T) {
	s := onCPU(t)
	e := s.add(0, 0, particles.Layer{Bursts: burstOf(1), Life: particles.Fixed(1), Speed: particles.Fixed(10)})
	s.must(errors.Join(e.SetVariation(particles.Variation{Life: 4}), e.Seek(3)))
	s.nearXY("the particle", s.only(e).Position, 30, 0, 0.001)
}

func TestSeekPlaysAGasAgain(t *testing.T) {
	s := onCPU(t)
	e := s.addIn(s.Root(), 0, 0, presets.Fireball(), nil)
	camera := lookingAt(-160, -200, 0.2)
	s.steps(10, tick)
	want := s.picture(64, 64, camera)
	if count, _ := lit(want); count < 100 {
		t.Fatalf("only %d pixels are lit", count)
	}
	s.steps(6, tick)
	later := s.picture(64, 64, camera)
	e.SetPaused(true)
	s.steps(1, tick)
	s.must(e.Seek(10 * tick))
	samePixels(t, "after seeking back", s.picture(64, 64, camera), want)
	s.must(e.Seek(16 * tick))
	samePixels(t, "after seeking on", s.picture(64, 64, camera), later)
}

func TestSeekRefusesATimeOutOfRange(t *testing.T) {
	s := onCPU(t)
	e := s.add(0, 0, salvo(5, 1, 0))
	s.steps(1, tick)
	for _, seconds := range []float64{-1, 3601, math.NaN(), math.Inf(1)} {
		if err := e.Seek(seconds); !errors.Is(err, particles.ErrInvalid) || len(s.read(e, 0)) != 5 {
			t.Errorf("Seek(%v) gave %v, and left %d particles", seconds, err, len(s.read(e, 0)))
		}
	}
	s.must(emitters.Emitter{}.Seek(1))
}

func TestAOneShotSoughtPastItsEndFinishes(t *testing.T) {
	s := onCPU(t)
	e, finished := s.play(0, 0, salvo(5, 1, 0)), 0
	e.OnFinished(func(emitters.Emitter) { finished++ })
	s.must(e.Seek(2))
	if s.steps(2, tick); finished != 1 || e.Valid() {
		t.Errorf("it finished %d times, and Valid is %v", finished, e.Valid())
	}
}
