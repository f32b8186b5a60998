package conformance_test

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

func (s *stage) loadFile(file []byte) {
	s.t.Helper()
	s.must(s.Load(must1(snapshot.Read(bytes.NewReader(file)))))
}

func TestBoundsOfAPausedEmitterDoNotDependOnWhenTheyWereRead(t *testing.T) {
	s := onCPU(t)
	read, unread := s.add(0, 0, salvo(1, 9, 600)), s.add(0, 0, salvo(1, 9, 600))
	s.steps(1, tick)
	read.Bounds()
	s.Root().SetPaused(true)
	if s.steps(1, tick); read.Bounds() != unread.Bounds() {
		t.Errorf("the bounds are %v, and %v if read before the pause", unread.Bounds(), read.Bounds())
	}
}

func TestBoundsCoverWeatherThatABurstPutsUnderARoof(t *testing.T) {
	s, drop := onCPU(t), weather(300)
	drop.Rate, drop.Collision.Response = 0, particles.ResponseDie
	s.lookAt(0, 0, 1)
	s.SetColliders(obstacles{outline(-900, -100, 900, -100)})
	e := s.add(0, 0, drop)
	s.must(e.BurstAt(0, 0, &emitters.BurstOptions{Count: 9}))
	s.steps(2, tick)
	s.lookAt(5000, 0, 1)
	if s.steps(1, tick); len(s.read(e, 0)) != 9 || !e.Bounds().Unbounded() {
		t.Errorf("%d drops have the bounds %v, want 9 that are unbounded", len(s.read(e, 0)), e.Bounds())
	}
}

func TestWeatherResumesWhileTheViewIsAway(t *testing.T) {
	s, loaded := onCPU(t), onCPU(t)
	s.lookAt(0, 0, 1)
	s.add(0, 0, weather(300)).SetName("rain")
	s.steps(2, tick)
	s.must(s.SetView(lookingAt(0, 0, 1).GeoM, image.Rectangle{}))
	loaded.loadFile(s.savedFile())
	for _, s := range []*stage{s, loaded} {
		s.lookAt(0, 0, 1)
		s.steps(1, tick)
	}
	if !bytes.Equal(loaded.savedFile(), s.savedFile()) {
		t.Error("the loaded scene has gone another way")
	}
}

// The seek ends at the very time that the next tick does.
func TestWeatherFillsAViewThatGrowsAfterASeek(t *testing.T) {
	s := onCPU(t)
	s.lookAt(0, 0, 1)
	e := s.add(0, 0, weather(30))
	s.steps(59, tick)
	s.must(e.Seek(60 * tick))
	s.lookAt(0, 0, 0.5)
	s.steps(1, tick)
	s.fills("the larger view", e, 0, 0, 0.5)
}

// The saved emitter has fed a shared gas, whose owner is detached and so is not saved.
func TestNoGasPassesFromTheOldSceneToALoadedOne(t *testing.T) {
	s, puff := onCPU(t), stillPuff()
	puff.Gas.Shared = true
	owner := s.add(64, 64, puff)
	s.add(64, 64, puff)
	s.steps(2, tick)
	owner.Detach()
	file := s.savedFile()
	s.must(s.Root().Add(owner))
	s.loadFile(file)
	if s.steps(1, tick); s.Stats().Gases != 0 {
		t.Errorf("the loaded scene has %d gases, want none", s.Stats().Gases)
	}
}

func TestParticlesKeepTheirTintsWhenTheShapeStopsGivingThem(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := resting(particles.Shape{Kind: particles.ShapeImage, Image: redThenBlue, Width: 8, Tinted: true}, 9)
		e := s.add(8, 8, layer)
		s.steps(1, tick)
		want := s.picture(16, 16, nil)
		layer.Shape.Tinted = false
		s.must(e.SetEffect(effectOf(layer)))
		samePixels(t, "the particles", s.picture(16, 16, nil), want)
	})
}

func TestASwarmThatLosesASpeciesHasNoneOfIt(t *testing.T) {
	s, one, two := onCPU(t), newDice(1).swarm(), newDice(1).swarm()
	two.Colors, two.Attraction = append(two.Colors, particles.Color{}), [][]float64{{0, 0}, {0, 0}}
	two.MinRadius, two.MaxRadius = two.Attraction, two.Attraction
	layer := particles.Layer{Space: particles.SpaceLocal, Bursts: burstOf(20), Swarm: two}
	e := s.add(0, 0, layer)
	s.steps(1, tick)
	s.must(e.Pool(0).Emit(particles.Particle{Species: 1}))
	layer.Swarm = one
	s.must(e.SetEffect(effectOf(layer)))
	s.steps(1, tick)
	near(t, "particles of the one species", len(slices.DeleteFunc(s.read(e, 0), func(p particles.Particle) bool { return p.Species != 0 })), 21, 0)
}

// Traced back at its speed for the particle's half second, the wall would start behind it.
func TestAParticleWithAStartAgeMeetsAMovingShapeWhereThatIs(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := salvo(0, 9, 500)
		layer.StartAge, layer.Collision.Response = particles.Fixed(0.5), particles.ResponseStick
		layer.Rate = 0.01 // so that the shapes are read
		e := s.add(-200, 0, layer)
		s.SetColliders(obstacles{outline(0, -20, 0, 20)})
		s.steps(1, tick)
		s.SetColliders(obstacles{outline(10, -20, 10, 20)})
		s.must(e.Burst(1))
		s.steps(1, tick)
		s.nearXY("the particle", s.only(e).Position, 10, 0, 0.1)
	})
}

func TestAnEmitterOwesNothingToTheOneWhoseStorageItTakes(t *testing.T) {
	effect := effectOf(salvo(1, 9, 50))
	var files [2][]byte
	for i, x := range []float64{0, 1e7} {
		s := onCPU(t)
		earlier := s.addIn(s.Root(), x, 0, effect, nil)
		s.steps(1, tick)
		earlier.Remove()
		s.addIn(s.Root(), 5, 0, effect, nil)
		s.steps(1, tick)
		files[i] = s.savedFile()
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("the scene depends on where an emitter was that has gone")
	}
}

func TestBoundsCoverADirectionOfManyTurns(t *testing.T) {
	s, layer := onCPU(t), salvo(1, 9, 1000)
	layer.Size = particles.Fixed(0.1)
	for _, angle := range []float64{1e5 + 0.004, 1e7 + 0.4, 1e9 - 30} {
		layer.Direction = particles.Fixed(angle)
		e := s.add(0, 0, layer)
		s.steps(60, tick)
		if at := s.only(e).Position; !holds(e.Bounds(), at.X, at.Y) {
			t.Errorf("at %v rad, %v is outside the bounds %v", angle, at, e.Bounds())
		}
	}
}

func TestASeekRunsOnTheBackendThatTheLoadNowCallsFor(t *testing.T) {
	s := automatic(t, 0)
	e := s.add(0, 0, salvo(9, 0.1, 50))
	s.steps(30, tick)
	s.addBallast()
	s.steps(1, tick)
	s.must(e.Seek(0.05))
	if on := probe.Instance(e).Backend(); on != probe.Inspect(s.System).Engine.Backends.GPU() {
		t.Errorf("an emitter that was idle as the load rose has sought on %s", on.Name())
	}
}
