package conformance_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// submissions is how many batches the system's backends have stepped.
func (s *stage) submissions() int {
	backends := probe.Inspect(s.System).Engine.Backends
	count := backends.CPU().Stats().Submissions
	if gpu := backends.GPU(); gpu != nil {
		count += gpu.Stats().Submissions
	}
	return count
}

// In steps of 1/30 s this is 108,000 steps, of 18,000 particles on average.
func TestAnHoursPrewarmTakesFewStepsAndKeepsItsClosedForms(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		lasting := particles.Layer{Rate: 10, Life: particles.Fixed(3600), Speed: particles.Fixed(1), Gravity: particles.Vec3{Y: 0.001}}
		brief := particles.Layer{Name: "brief", Rate: 100, Life: particles.Fixed(0.505), Speed: particles.Fixed(100)}
		child := particles.Layer{Parent: &particles.Parent{Layer: "brief"}, Life: particles.Fixed(0.2)}
		looped := particles.Layer{Bursts: burstOf(2), Duration: 1, Loop: true, Life: particles.Fixed(3600)}
		if s.backend != emitters.BackendCPU {
			lasting.Rate = 1 // software GPUs are slow
		}
		e := s.addIn(s.Root(), 0, 0, &particles.Effect{Prewarm: 3600, Layers: []particles.Layer{lasting, brief, child, looped}}, nil)
		s.steps(1, instant)
		if steps := s.submissions(); steps > 500 {
			t.Errorf("it took %d steps", steps)
		}
		live := s.read(e, 0)
		near(t, "lasting particles", len(live), int(3600*lasting.Rate), 0)
		for i := 0; i < len(live); i += 97 {
			age := 3600 - float64(i+1)/lasting.Rate
			near(t, fmt.Sprint("the age of particle ", i), live[i].Age, age, 0.02)
			s.nearXY(fmt.Sprint("particle ", i), live[i].Position, age, 0.0005*age*age, 0.1)
			if !holds(e.Bounds(), live[i].Position.X, live[i].Position.Y) {
				t.Fatalf("%v is outside the bounds %v", live[i].Position, e.Bounds())
			}
		}
		near(t, "brief particles", len(s.read(e, 1)), 51, 0)
		near(t, "their children", len(s.read(e, 2)), 20, 0)
		near(t, "looped particles", len(s.read(e, 3)), 7200, 2)
		counts, err := e.Pool(1).Counts()
		s.must(err)
		near(t, "brief births", counts.Emitted, 360_000, 0)
		near(t, "room for brief particles", e.Pool(1).Capacity(), 400, 400)
	})
}

func TestAPrewarmThatIsLittleWorkKeepsItsShortSteps(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := particles.Layer{Rate: 20, Life: particles.Fixed(12), Turbulence: particles.Turbulence{Strength: 50}}
		s.addIn(s.Root(), 0, 0, &particles.Effect{Prewarm: 12, Layers: []particles.Layer{layer}}, nil)
		s.steps(1, tick)
		near(t, "steps", s.submissions(), 360, 1)
	})
}

func TestNoEffectTakesManyLargeStepsToPrewarm(t *testing.T) {
	testutil.SkipIfShort(t, "each takes as long as a prewarm may")
	hour := particles.Fixed(3600)
	bursts := make([]particles.Burst, particles.MaxKeys)
	for i := range bursts {
		bursts[i].Count = 1
	}
	for name, layer := range map[string]particles.Layer{
		"a million particles": {Rate: 300, Life: hour, MaxSpeed: 1},
		"a loop of bursts":    {Capacity: 10, Bursts: bursts, Duration: 0.001, Loop: true, Life: hour},
		"a swarm":             {Space: particles.SpaceLocal, Bursts: burstOf(500), Swarm: newDice(1).swarm()},
	} {
		s := newStage(t, emitters.Options{Backend: emitters.BackendCPU})
		e, err := s.Play(&particles.Effect{Prewarm: 1e6, Layers: []particles.Layer{layer}}, 0, 0)
		s.must(errors.Join(err, s.Advance(tick)))
		if steps := s.submissions(); steps > 5000 || steps*s.counts(e).Live > 2e7 || (s.counts(e).Live == 0 && layer.Swarm == nil) {
			t.Errorf("%s took %d steps, and has %+v", name, steps, s.counts(e))
		}
	}
}
