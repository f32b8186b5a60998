package conformance_test

import (
	"errors"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// automatic is a stage whose own choice has taken WebGPU.
func automatic(t *testing.T, memoryLimit int) *stage {
	t.Helper()
	needWebGPU(t)
	s, told := rigged(t, emitters.BackendAuto, probe.Rig{AcceptSoftware: true, MemoryLimit: memoryLimit})
	t.Cleanup(func() { near(t, "notices", len(*told), 0, 0) })
	s.isOn(emitters.BackendWebGPU, "adapter")
	return s
}

// lessThanAPage is room, in bytes, for the trials of a device that is opening, but not
// for a page of pools.
const lessThanAPage = 16 << 20

// crowd is a load that WebGPU serves faster than the CPU on any machine.
const crowd = 100_000

func TestPoolsMoveBetweenBackendsWithoutLosingAParticle(t *testing.T) {
	parent := particles.Layer{Name: "parent", Rate: 50, Capacity: 70, Life: particles.Fixed(0.5), Speed: particles.Between(10, 90), Direction: particles.Between(0, 6)}
	effect := effectOf(parent, particles.Layer{Parent: &particles.Parent{Layer: "parent", Count: 2}, Life: particles.Fixed(0.51), InheritVelocity: 1})
	s, reference := automatic(t, 0), onCPU(t)
	options := &emitters.EmitterOptions{Seed: 3}
	e, twin := s.addIn(s.Root(), 0, 0, effect, options), reference.addIn(reference.Root(), 0, 0, effect, options)
	compare := func(when string, steps, onCPU int) {
		t.Helper()
		s.steps(steps, 0.043)
		reference.steps(steps, 0.043)
		near(t, when+": pools on the CPU", s.Stats().CPUPools, onCPU, 0)
		for layer := range 2 {
			got, want := s.read(e, layer), reference.read(twin, layer)
			if len(got) != len(want) || len(want) < 20 {
				t.Fatalf("%s: layer %d has %d particles, want %d", when, layer, len(got), len(want))
			}
			for i := range want {
				near(t, when+": a birth number", int64(got[i].Birth), int64(want[i].Birth), 0)
				near(t, when+": the distance from its twin", math.Hypot(got[i].Position.X-want[i].Position.X, got[i].Position.Y-want[i].Position.Y), 0, 0.01)
			}
		}
	}
	compare("alone", 40, 2)
	heavy := s.add(0, 0, salvo(crowd, 9, 0))
	compare("as a crowd arrives", 1, 0)
	compare("in the crowd", 5, 0)
	heavy.Remove()
	compare("just after it", 5, 0)
	compare("long after it", 100, 2)
}

func TestSmallPoolsStayOnTheCPUWhenTheGPUIsFull(t *testing.T) {
	s := automatic(t, lessThanAPage)
	e := s.add(0, 0, steady(60, 9))
	s.steps(5, tick)
	s.add(0, 0, salvo(crowd, 9, 0))
	s.steps(5, tick)
	near(t, "alive in the small pool", s.counts(e).Live, 10, 0)
	near(t, "alive in all", s.Stats().Live, crowd+10, 0)
}

func TestAlternatingSmallAndLargePoolsShareOneLayer(t *testing.T) {
	s := automatic(t, 0)
	large := salvo(crowd/5, 9, 0)
	large.Size, large.Shape = particles.Fixed(0.1), particles.Shape{Kind: particles.ShapeRectangle, Width: 2000, Height: 2000}
	for i := range 20 {
		s.add(4, 4, large)
		s.add(4, 4, solid(uint32(10*i), 8))
	}
	s.steps(1, tick)
	before := s.stats()
	colorIs(t, "the top", s.picture(8, 8, nil).RGBAAt(4, 4), 190)
	near(t, "layers", s.stats().Surfaces-before.Surfaces, 1, 0)
	near(t, "read-backs", s.stats().ReadBacks-before.ReadBacks, 1, 0)
}

func TestTheCPUGivesOneResultOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	play := func(cores int) (state [][]particles.Particle, hits []particles.Hit, pixels []byte) {
		runtime.GOMAXPROCS(cores)
		s, d := onCPU(t), newDice(1)
		parent := particles.Layer{
			Name: "parent", Rate: 30000, Life: particles.Between(0.1, 0.3), Speed: particles.Between(0, 900), Direction: particles.Between(0, 6), Size: particles.Fixed(2),
			Turbulence: particles.Turbulence{Strength: 80}, Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.5, Report: true},
		}
		child := particles.Layer{Parent: &particles.Parent{Layer: "parent"}, Size: particles.Fixed(2), Z: particles.Between(0, 9), Order: particles.OrderDepth}
		e := s.add(40, 40, parent, child, particles.Layer{Space: particles.SpaceLocal, Bursts: burstOf(500), Swarm: d.swarm(), Size: particles.Fixed(2)})
		s.SetColliders(d.obstacles(40, 40))
		for range 8 {
			s.steps(1, 1.0/30)
			for _, hit := range s.Hits() {
				hits = append(hits, hit.Hit)
			}
		}
		img := testutil.Rendering(t, s.System, testutil.Blank(80, 80, particles.Color{}), nil)
		return [][]particles.Particle{s.read(e, 0), s.read(e, 1), s.read(e, 2)}, hits, img.Pix
	}
	wantState, wantHits, wantPixels := play(1)
	if len(wantState[0]) < 5000 || len(wantState[1]) < 1000 || len(wantHits) < 100 {
		t.Fatalf("the scene has only %d parents, %d children and %d hits", len(wantState[0]), len(wantState[1]), len(wantHits))
	}
	for _, cores := range []int{2, 3, 32} {
		if state, hits, pixels := play(cores); !reflect.DeepEqual(state, wantState) || !reflect.DeepEqual(hits, wantHits) || !reflect.DeepEqual(pixels, wantPixels) {
			t.Errorf("%d cores give another result than one", cores)
		}
	}
}

func TestAPoolThatTheGPUHasNoRoomForStaysOnTheCPU(t *testing.T) {
	needWebGPU(t)
	s, _ := rigged(t, emitters.BackendAuto, probe.Rig{AcceptSoftware: true, MemoryLimit: lessThanAPage})
	s.isOn(emitters.BackendWebGPU, "adapter")
	roomy := steady(60, 9)
	roomy.Capacity = 150_000
	e := s.add(0, 0, roomy)
	s.steps(5, tick)
	s.add(0, 0, salvo(40_000, 9, 0))
	s.steps(5, tick)
	near(t, "alive once a crowd has made the system heavy", s.counts(e).Live, 10, 0)
}

func TestAnEffectTooLargeForTheCPUIsRefusedWithTheLimit(t *testing.T) {
	fx := testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendCPU})
	_, err := fx.Play(effectOf(particles.Layer{Capacity: 1<<23 + 1}), 0, 0)
	if !errors.Is(err, emitters.ErrTooLarge) || !strings.Contains(err.Error(), "8388608") {
		t.Errorf("got %v", err)
	}
}
