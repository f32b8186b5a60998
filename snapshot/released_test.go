package snapshot_test

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// The first release wrote each file in testdata/v2 on the CPU, ran for 30 more ticks,
// and wrote what its pools then held to the JSON beside it. Neither ever changes.
type releasedPool struct {
	Emitter              string
	Layer, Capacity      int
	Emitted, Overwritten int64
	Particles            [][16]float64 // as numbersOf gives them
}

func numbersOf(p particles.Particle) [16]float64 {
	return [16]float64{
		float64(p.Birth), p.Position.X, p.Position.Y, p.Position.Z, p.Velocity.X, p.Velocity.Y, p.Velocity.Z,
		p.Age, p.Life, p.Scale, p.Rotation, float64(p.Species), p.Tint.R, p.Tint.G, p.Tint.B, p.Tint.A,
	}
}

func TestTheFirstReleasesFilesGoOnAsTheyDid(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		fx := newSystem(t, backend)
		for _, name := range []string{"full", "children", "ribbons", "staged", "swarm"} {
			t.Run(name, func(t *testing.T) {
				var pools []releasedPool
				check(t, json.Unmarshal(must(os.ReadFile("testdata/v2/"+name+".json")), &pools))
				check(t, fx.Load(must(snapshot.ReadFile("testdata/v2/"+name+".sbxstate"))))
				advance(t, fx, 15)
				check(t, fx.Load(must(decoded(saved(t, fx))))) // and through today's version
				advance(t, fx, 15)
				for _, want := range pools {
					want.compare(t, named(t, fx, want.Emitter).Pool(want.Layer), backend)
				}
			})
		}
	})
}

func (want *releasedPool) compare(t *testing.T, pool *particles.Pool, backend emitters.Backend) {
	t.Helper()
	tolerance := 0.001
	if backend != emitters.BackendCPU {
		tolerance = 0.05
	}
	live, counts := must(pool.Read(nil)), must(pool.Counts())
	if len(live) != len(want.Particles) || pool.Capacity() != want.Capacity || counts.Emitted != want.Emitted || counts.Overwritten != want.Overwritten {
		t.Fatalf("%s[%d] has a capacity of %d and counts %+v, want %d, and %d live, %d emitted and %d overwritten",
			want.Emitter, want.Layer, pool.Capacity(), counts, want.Capacity, len(want.Particles), want.Emitted, want.Overwritten)
	}
	for i, p := range live {
		for j, got := range numbersOf(p) {
			if !(math.Abs(got-want.Particles[i][j]) <= tolerance) {
				t.Fatalf("%s[%d] has the particle %v, want %v", want.Emitter, want.Layer, numbersOf(p), want.Particles[i])
			}
		}
	}
}
