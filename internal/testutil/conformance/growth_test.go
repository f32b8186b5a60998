package conformance_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

func TestADerivedCapacityGrowsWithTheBirths(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for name, test := range map[string]struct {
			layer particles.Layer
			each  func(e emitters.Emitter, step int) error
			alive int
		}{
			"intensity": {steady(100, 2), func(e emitters.Emitter, _ int) error { return e.SetIntensity(10) }, 2000},
			"bursts":    {particles.Layer{Life: particles.Fixed(9)}, func(e emitters.Emitter, _ int) error { return e.Burst(50) }, 45 * 50},
			"restarts":  {salvo(10, 9, 0), func(e emitters.Emitter, _ int) error { e.Restart(); return nil }, 45 * 10},
			"speed": {particles.Layer{RatePerPixel: 0.01, Life: particles.Fixed(9)}, func(e emitters.Emitter, step int) error {
				return e.SetPosition(1000*float64(step), 0)
			}, 44 * 10},
		} {
			e := s.add(0, 0, test.layer)
			for step := range 45 {
				s.must(test.each(e, step))
				s.steps(1, 1.0/15)
			}
			near(t, name+": alive", s.counts(e).Live, test.alive, 1)
			near(t, name+": overwritten", s.counts(e).Overwritten, 0, 0)
			e.Remove()
		}
	})
}

// The other emitter's pools are large enough from the start.
func TestGrowingChangesNoParticle(t *testing.T) {
	family := func(capacity int) *particles.Effect {
		all := particles.Between(0, 6)
		return effectOf(
			particles.Layer{Name: "rain", Capacity: capacity, Rate: 9, Life: particles.Fixed(0.3), Speed: particles.Fixed(20), Direction: all},
			particles.Layer{Name: "shell", Capacity: capacity, Rate: 5, Life: particles.Between(0.2, 0.5), Speed: particles.Fixed(50), Direction: all},
			particles.Layer{Name: "trail", Parent: &particles.Parent{Layer: "shell", On: particles.TriggerTrail}, Rate: 10, Life: particles.Fixed(0.2)},
			particles.Layer{Parent: &particles.Parent{Layer: "trail", Count: 2}, Life: particles.Fixed(0.2), Speed: particles.Between(1, 9), Direction: all},
		)
	}
	onEachBackend(t, func(t *testing.T, s *stage) {
		options := &emitters.EmitterOptions{Seed: 3}
		s.addIn(s.Root(), 0, 0, family(0), options).SetName("grown")
		s.addIn(s.Root(), 0, 0, family(400), options).SetName("given")
		var pair [2]emitters.Emitter
		for _, intensity := range []float64{1, 1, 1, 1, 9, 20, 40} { // the rings have wrapped before they grow
			s.must(s.Load(must1(snapshot.Read(bytes.NewReader(s.savedFile())))))
			for i, name := range []string{"grown", "given"} {
				pair[i], _ = s.Emitter(name)
				s.must(pair[i].SetIntensity(intensity))
			}
			s.run(0.8, 15)
		}
		for layer := range 4 {
			got, want := s.read(pair[0], layer), s.read(pair[1], layer)
			if len(got) != len(want) || len(want) < 50 {
				t.Fatalf("layer %d has %d particles, want %d", layer, len(got), len(want))
			}
			for i := range got {
				if got[i] != want[i] {
					t.Fatalf("layer %d has %+v, want %+v", layer, got[i], want[i])
				}
			}
		}
	})
}

func TestGrowthHasALimit(t *testing.T) {
	s := onCPU(t)
	wild := s.add(0, 0, steady(100, 2))
	s.must(wild.SetIntensity(1e9))
	s.steps(2, tick)
	near(t, "the capacity at an intensity of a billion", wild.Pool(0).Capacity(), 1<<20, 0)

	_, pool := s.addPool(particles.Layer{}, 0)
	for range 3 {
		for range 1000 {
			s.must(pool.Emit(particles.Particle{}))
		}
		wild.Remove()
		s.steps(1, tick)
	}
	near(t, "the capacity of a pool that only the game fills", pool.Capacity(), 1024, 0)
}

func TestAPoolThatItsBackendCannotGrowGoesOnAndSaysSo(t *testing.T) {
	for _, backend := range []emitters.Backend{emitters.BackendKage, emitters.BackendWebGPU} {
		t.Run(backend.String(), func(t *testing.T) {
			var notices []error
			options := emitters.Options{Backend: backend, OnNotice: func(err error) { notices = append(notices, err) }}
			s := &stage{testutil.NewRiggedSystem(t, options, probe.Rig{MemoryLimit: 1 << 25}), t, backend}
			e := s.add(0, 0, steady(100, 2))
			s.steps(1, tick)
			s.must(e.SetIntensity(1e6))
			s.must(e.Burst(1 << 20))
			s.steps(3, tick)
			if len(notices) != 1 || !errors.Is(notices[0], emitters.ErrOutOfMemory) || s.counts(e).Live != e.Pool(0).Capacity() {
				t.Errorf("%d are alive, and the notices are %v", s.counts(e).Live, notices)
			}
		})
	}
}

func TestOneShotsThatGrowAllocateNothingOnceWarm(t *testing.T) {
	s, effect := onCPU(t), effectOf(salvo(5, 0.1, 0))
	frame := func() {
		s.must(must1(s.Play(effect, 0, 0)).SetIntensity(100))
		s.steps(1, tick)
	}
	for range 60 {
		frame()
	}
	near(t, "allocations in a frame", testing.AllocsPerRun(30, frame), 0, 0)
	near(t, "overwritten", s.Stats().Overwritten, 0, 0)
}
