package kage_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/cpu"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/parallel"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/kage"
	"github.com/hibana-go/hibana/particles"
)

// bare is one layer on a backend, with no system above it.
type bare struct {
	backend.Backend
	layer  *effect.Layer
	region backend.Region
}

// newBare puts the same layer on Kage and on the CPU.
func newBare(t *testing.T, layer particles.Layer) (onKage, reference bare) {
	t.Helper()
	testutil.NeedGame(t)
	compiled, err := effect.Compile(effectOf(layer), effect.Atlases{})
	must(t, err)
	var table effect.Table
	table.Add(compiled)
	device, err := kage.Open(backend.Config{Programs: &table})
	must(t, err)
	t.Cleanup(device.Close)
	place := func(b backend.Backend) bare {
		must(t, b.Admit(compiled))
		_, err := b.Alloc(7) // so that the region does not start its page
		must(t, err)
		region, err := b.Alloc(compiled.Slots)
		must(t, err)
		return bare{b, compiled.Layers[0], region}
	}
	workers := new(parallel.Workers)
	t.Cleanup(workers.Close)
	onCPU, err := cpu.Open(backend.Config{Workers: workers})
	must(t, err)
	return place(device), place(onCPU)
}

func (b bare) window(first, count int) kernel.Window {
	return kernel.Window{Base: int32(b.region.Base), Capacity: int32(b.layer.Capacity), First: int32(first), Count: int32(count), Seed: 5}
}

func (b bare) write(t *testing.T, slots []kernel.Slot, traits []kernel.Traits) {
	t.Helper()
	must(t, b.Write(b.region.Page, b.region.Base, slots, traits))
}

func (b bare) read(t *testing.T) ([]kernel.Slot, []kernel.Traits) {
	t.Helper()
	slots, traits := make([]kernel.Slot, b.layer.Capacity), make([]kernel.Traits, b.layer.Capacity)
	must(t, b.Read(b.region.Page, b.region.Base, slots, traits))
	return slots, traits
}

// step has no births.
func (b bare) step(t *testing.T, window kernel.Window) {
	t.Helper()
	must(t, b.Step(&backend.Batch{
		Steps: []kernel.Step{{Window: window, Dt: 0.25, Newborn: window.Count}},
		Jobs:  []backend.Job{{Page: b.region.Page, Layer: b.layer}}, World: &kernel.World{},
	}))
}

func randomTraits(random *rand.Rand, count int) []kernel.Traits {
	traits := make([]kernel.Traits, count)
	for i := range traits {
		traits[i] = kernel.Traits{Tint: int32(random.Uint32()), Pose: int32(random.Uint32())}
	}
	return traits
}

// A step unpacks a dead particle and packs it again.
func TestEveryNormalFloatSurvivesAStep(t *testing.T) {
	const count = 6000
	random := rand.New(rand.NewPCG(1, 2))
	numbers := []float32{0}
	for exponent := uint32(1); exponent < 255; exponent++ {
		// log2 errs next to a power of two.
		for _, fraction := range []uint32{0, 1, 2, 0x7ffffe, 0x7fffff} {
			number := math.Float32frombits(exponent<<23 | fraction)
			numbers = append(numbers, number, -number)
		}
	}
	for len(numbers) < 7*count {
		numbers = append(numbers, math.Float32frombits(random.Uint32()&0x807fffff|(1+random.Uint32N(254))<<23))
	}
	slots, traits := make([]kernel.Slot, count), randomTraits(random, count)
	for i := range slots {
		n := numbers[7*i:]
		life := max(n[3], -n[3]) // one below zero is hidden weather's, which a step ends
		slots[i] = kernel.Slot{PositionAge: kernel.Vec4{X: n[0], Y: n[1], Z: n[2], W: life}, VelocityLife: kernel.Vec4{X: n[4], Y: n[5], Z: n[6], W: life}}
	}
	kage, _ := newBare(t, particles.Layer{Capacity: count})
	kage.write(t, slots, traits)
	kage.step(t, kage.window(0, count))
	got, gotTraits := kage.read(t)
	for i := range got {
		if got[i] != slots[i] || gotTraits[i] != traits[i] {
			t.Fatalf("slot %d is %v %v, want %v %v", i, got[i], gotTraits[i], slots[i], traits[i])
		}
	}
}

func TestAStepChangesItsWindowAndNothingElse(t *testing.T) {
	const capacity = 2500 // over three rows of a page
	random := rand.New(rand.NewPCG(3, 4))
	slots, traits := make([]kernel.Slot, capacity), randomTraits(random, capacity)
	for i := range slots {
		slots[i] = kernel.Slot{PositionAge: kernel.Vec4{X: float32(i)}, VelocityLife: kernel.Vec4{X: 4, Y: -8, W: float32(1 + i%4)}}
	}
	kage, reference := newBare(t, particles.Layer{Capacity: capacity})
	kage.write(t, slots, traits)
	reference.write(t, slots, traits)
	windows := [][2]int{{0, 1}, {capacity - 1, 2}, {809, 816}, {808, 818}, {1200, capacity}, {5, 0}}
	for range 10 {
		windows = append(windows, [2]int{random.IntN(capacity), random.IntN(capacity)})
	}
	for _, w := range windows {
		var live [2]int
		for i, b := range []bare{kage, reference} {
			window := b.window(w[0], w[1])
			b.step(t, window)
			var err error
			live[i], err = b.Live([]backend.Span{{Page: b.region.Page, Window: window}}, true)
			must(t, err)
		}
		got, gotTraits := kage.read(t)
		if want, _ := reference.read(t); !slices.Equal(got, want) || !slices.Equal(gotTraits, traits) || live[0] != live[1] {
			t.Fatalf("after a step of %d slots from %d, the pool differs from the CPU's, with %d alive for %d", w[1], w[0], live[0], live[1])
		}
	}
}
