package sim_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/cpu"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/particles"
)

// A bench is an engine on the CPU, whose batches are counted.
type bench struct {
	*sim.Engine
	t       *testing.T
	batches int
	longest float32 // of any step, in seconds
}

type countedBackend struct {
	backend.Backend
	bench *bench
}

func (c countedBackend) Step(batch *backend.Batch) error {
	c.bench.batches++
	for i := range batch.Steps {
		c.bench.longest = max(c.bench.longest, batch.Steps[i].Dt)
	}
	return c.Backend.Step(batch)
}

func newBench(t *testing.T) *bench {
	t.Helper()
	b := &bench{t: t}
	open := func(config backend.Config) (backend.Backend, error) {
		opened, err := cpu.Open(config)
		return countedBackend{opened, b}, err
	}
	var err error
	if b.Engine, err = sim.New(sim.Config{Openers: backend.Openers{CPU: open}, Forced: backend.CPU, MaxHits: 16}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

func (b *bench) play(seed uint64, layers ...particles.Layer) *sim.Instance {
	b.t.Helper()
	in, err := b.Play(&particles.Effect{Layers: layers}, seed)
	if err != nil {
		b.t.Fatal(err)
	}
	return in
}

// run takes some ticks, with the instances still at zero.
func (b *bench) run(ticks int, dt float64, all ...*sim.Instance) {
	for range ticks {
		for _, in := range all {
			b.Queue(in, geom.Identity, dt)
		}
		b.Tick(dt)
	}
}

// window is the first layer's slots, oldest first.
func (b *bench) window(in *sim.Instance) []kernel.Slot {
	b.t.Helper()
	slots, _, err := in.Read(in.Expose(0))
	if err != nil {
		b.t.Fatal(err)
	}
	return slots
}

func emittedBy(in *sim.Instance) int64 {
	var counts particles.Counts
	in.AddCounts(&counts)
	return counts.Emitted
}

func TestBirthsFollowTheScheduleHoweverTimeIsCut(t *testing.T) {
	b, random := newBench(t), rand.New(rand.NewPCG(6, 6))
	for trial := range 100 {
		l := particles.Layer{Rate: 200 * random.Float64(), Delay: random.Float64(), Duration: 0.2 + random.Float64(), Loop: trial%2 == 0, Life: particles.Fixed(0.1)}
		l.Bursts = []particles.Burst{{Time: l.Duration * random.Float64(), Count: 10 + random.IntN(20)}}
		in, now := b.play(1, l), 0.0
		for now < 3 {
			dt := 0.001 + 0.15*random.Float64()
			b.run(1, dt, in)
			now += dt
			running := max(now-l.Delay, 0)
			bursts := math.Ceil((running - l.Bursts[0].Time) / l.Duration)
			if !l.Loop {
				running, bursts = min(running, l.Duration), min(bursts, 1)
			}
			if want := int64(l.Rate*running) + int64(bursts)*int64(l.Bursts[0].Count); emittedBy(in) != want {
				t.Fatalf("trial %d: at %.3f s there have been %d births, want %d", trial, now, emittedBy(in), want)
			}
		}
		b.Release(in)
	}
}

func TestATickIsOneBatchAndIdlePoolsTakeNone(t *testing.T) {
	b := newBench(t)
	var all []*sim.Instance
	for i := range 20 {
		all = append(all, b.play(1, particles.Layer{Bursts: []particles.Burst{{Count: 1 + i}}, Life: particles.Fixed(0.5)}))
	}
	b.run(10, 0.02, all...)
	if counts, pools, _ := b.Counts(); b.batches != 10 || !b.Stepped || counts.Live != 210 || pools != 20 {
		t.Errorf("10 ticks took %d batches, and %d live in %d pools", b.batches, counts.Live, pools)
	}
	if busy, finished := all[0].Status(); !busy || finished {
		t.Errorf("in its life an instance is busy: %v, and finished: %v", busy, finished)
	}
	b.run(30, 0.02, all...)
	b.batches = 0
	b.run(10, 0.02, all...)
	if busy, finished := all[0].Status(); b.batches != 0 || b.Stepped || busy || !finished {
		t.Errorf("after it, 10 ticks took %d batches; it is busy: %v, and finished: %v", b.batches, busy, finished)
	}
}

func TestFastTimeIsCutIntoStepsAlongTheEmittersWay(t *testing.T) {
	b := newBench(t)
	in := b.play(1, particles.Layer{Rate: 10, Life: particles.Fixed(5)})
	b.run(1, 1e-6, in)
	b.Queue(in, geom.Affine{A: 1, D: 1, X: 100}, 1)
	b.Tick(1.0 / 60)
	slots := b.window(in)
	if len(slots) != 10 || b.longest > particles.MaxStep*1.0001 {
		t.Fatalf("a second gave %d births, in steps of up to %v s", len(slots), b.longest)
	}
	for i, slot := range slots {
		if x, want := in.Expose(0).OriginX+float64(slot.PositionAge.X), 10*float64(i+1); math.Abs(x-want) > 0.01 {
			t.Errorf("birth %d is at %v, want %v", i, x, want)
		}
	}
}

func TestAnInstanceUsedAgainIsAsNew(t *testing.T) {
	l := particles.Layer{Rate: 77, Life: particles.Between(0.2, 0.6), Speed: particles.Between(10, 90), Direction: particles.Between(0, 6)}
	playOn := func(b *bench, seed uint64) (*sim.Instance, []kernel.Slot) {
		in := b.play(seed, l)
		b.run(20, 0.02, in)
		return in, b.window(in)
	}
	b := newBench(t)
	first := b.play(9, l)
	b.run(33, 0.03, first)
	born := emittedBy(first)
	first.Intensity, first.Emitting = 0.5, false
	b.Release(first)
	again, got := playOn(b, 1)
	_, want := playOn(newBench(t), 1)
	if again != first || len(want) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("the instance was used again: %v; its %d particles differ from a new one's %d", again == first, len(got), len(want))
	}
	if counts, _, _ := b.Counts(); counts.Emitted != born+emittedBy(again) {
		t.Errorf("%d births are counted, want %d and %d", counts.Emitted, born, emittedBy(again))
	}
	if _, other := playOn(b, 2); reflect.DeepEqual(other, want) {
		t.Error("another seed gave the same particles")
	}
}

func TestPlayingInstancesHaveSmallDistinctIDs(t *testing.T) {
	b, random := newBench(t), rand.New(rand.NewPCG(7, 7))
	var playing []*sim.Instance
	most := 0
	for range 1000 {
		if len(playing) > 0 && random.IntN(2) == 0 {
			at := random.IntN(len(playing))
			b.Release(playing[at])
			playing = slices.Delete(playing, at, at+1)
			continue
		}
		in := b.play(1, particles.Layer{Rate: float64(random.IntN(3))})
		most = max(most, len(playing)+1)
		if in.ID >= most || slices.ContainsFunc(playing, func(other *sim.Instance) bool { return other.ID == in.ID }) {
			t.Fatalf("the ID %d is in use, or more than %d playing at once can need", in.ID, most)
		}
		playing = append(playing, in)
	}
}

func TestStagingWakesAPlayingInstanceOnce(t *testing.T) {
	b := newBench(t)
	kept, released := b.play(1, particles.Layer{}), b.play(1, particles.Layer{})
	for _, in := range []*sim.Instance{kept, released, kept} {
		in.Expose(0).Stage(0, 0, kernel.Staged{})
	}
	b.Release(released)
	if !b.AnyWoken() || b.NextWoken() != kept || b.NextWoken() != nil {
		t.Error("the woken are not just the one that still plays")
	}
}
