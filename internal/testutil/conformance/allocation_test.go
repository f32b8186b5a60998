package conformance_test

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

// ownAllocations counts the allocations so far, for each function of the library
// that made them, directly or through the standard library. Those made inside
// Ebitengine are its own.
func ownAllocations() map[string]int64 {
	runtime.GC()
	runtime.GC() // the profile is two collections behind
	count, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, count+1000)
	count, _ = runtime.MemProfile(records, true)
	totals := map[string]int64{}
	for _, record := range records[:count] {
		for frames := runtime.CallersFrames(record.Stack()); ; {
			frame, more := frames.Next()
			if strings.HasSuffix(frame.File, "_test.go") || !more {
				break
			}
			// Parking a goroutine takes from a cache that each collection empties.
			if frame.Function == "runtime.acquireSudog" {
				break
			}
			// Each assertion to an interface fills a cache once for each type, at a random time.
			if frame.Function == "runtime.buildTypeAssertCache" {
				break
			}
			if strings.HasPrefix(frame.Function, "github.com/") {
				if strings.HasPrefix(frame.Function, "github.com/hibana-go/") {
					totals[frame.Function] += record.AllocObjects
				}
				break
			}
		}
	}
	return totals
}

// A busyGame does in each frame all that steady play does.
type busyGame struct {
	*stage
	frame      int
	boom       *particles.Effect
	jet, hand  emitters.Emitter
	obstacles  obstacles
	attractors []particles.Attractor
	hits       int
}

func newBusyGame(s *stage) *busyGame {
	sparks := particles.Layer{
		Name: "sparks", Bursts: burstOf(30), Life: particles.Between(0.1, 0.2), Speed: particles.Between(100, 900), Direction: particles.Between(0, 6),
		Size: particles.Fixed(2), Collision: particles.Collision{Response: particles.ResponseBounce, Report: true},
	}
	embers := particles.Layer{Parent: &particles.Parent{Layer: "sparks"}, Life: particles.Fixed(0.1), Size: particles.Fixed(2), Order: particles.OrderDepth}
	g := &busyGame{stage: s, boom: effectOf(sparks, embers), obstacles: newDice(1).obstacles(16, 16), attractors: make([]particles.Attractor, 1)}
	g.jet = s.addIn(s.group(s.Root(), 16, 16), 0, 0, effectOf(particles.Layer{Rate: 120, Life: particles.Fixed(0.2), Ribbon: true, Wind: 1, Size: particles.Fixed(2)}), nil)
	g.hand = s.add(0, 0, particles.Layer{Life: particles.Fixed(0.2), Attraction: 1, Report: particles.Report{Death: true}, Size: particles.Fixed(2)})
	s.SetColliders(&g.obstacles)
	return g
}

func (g *busyGame) update() {
	sin, cos := math.Sincos(float64(g.frame%30) * 2 * math.Pi / 30)
	if g.frame++; g.frame%3 == 0 {
		e, err := g.Play(g.boom, 16, 16)
		g.must(errors.Join(err, e.SetVariation(particles.Variation{Scale: 1 + sin/2, Speed: 1 + cos/2})))
	}
	g.obstacles[0].Points[0].X += sin
	g.attractors[0] = particles.Attractor{Position: particles.Vec2{X: 9 * cos}, Strength: 50}
	g.must(errors.Join(
		g.jet.SetPosition(9*cos, 9*sin), g.jet.SetRotation(sin), g.jet.SetIntensity(1+cos/2), g.hand.Pool(0).Emit(particles.Particle{UserData: g.frame}),
		g.hand.BurstAt(sin, cos, &emitters.BurstOptions{Count: 2, UserData: -g.frame}), g.hand.SetAttractor(g.attractors[0]),
		g.SetWind(particles.Wind{Velocity: particles.Vec2{X: sin}}), g.SetAttractors(g.attractors...), g.Advance(tick),
	))
	g.hits += len(g.Hits())
	g.Root().Bounds()
}

// allocatesNothing fails the test if a frame allocates in the library once it is warm.
func allocatesNothing(t *testing.T, frame func()) {
	t.Helper()
	for range 90 {
		frame()
	}
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	// A buffer may still grow to a new peak, so only what allocates in each of two spells counts.
	var culprits [2][]string
	before := ownAllocations()
	for spell := range culprits {
		for range 30 {
			frame()
		}
		after := ownAllocations()
		for function, count := range after {
			if count > before[function] && (spell == 0 || slices.Contains(culprits[0], function)) {
				culprits[spell] = append(culprits[spell], function)
			}
		}
		before = after
	}
	if len(culprits[1]) > 0 {
		t.Errorf("steady play allocates in %q", culprits[1])
	}
}

// anyonesAllocations is the least of three testing.AllocsPerRun. That counts the whole
// process, where what an earlier test started may still be ending.
func anyonesAllocations(runs int, work func()) float64 {
	return min(testing.AllocsPerRun(runs, work), testing.AllocsPerRun(runs, work), testing.AllocsPerRun(runs, work))
}

func TestSteadyUpdatesAllocateNothing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		g := newBusyGame(s)
		allocatesNothing(t, g.update)
		if s.backend == emitters.BackendCPU {
			near(t, "allocations by anyone in 30 frames", anyonesAllocations(5, func() {
				for range 30 {
					g.update()
				}
			}), 0, 0)
		}
		if g.hits == 0 {
			t.Error("nothing hit anything")
		}
	})
}

func TestSteadyDrawingAllocatesNothing(t *testing.T) {
	testutil.NeedGame(t)
	onEachBackend(t, func(t *testing.T, s *stage) {
		g, screen := newBusyGame(s), ebiten.NewImage(32, 32)
		defer screen.Deallocate()
		s.addTile(s.Root(), 0, 0, &tile{side: 4})
		minimap := lookingAt(0, 0, 0.25)
		allocatesNothing(t, func() {
			g.update()
			s.Draw(screen, nil)
			s.Draw(screen, minimap)
		})
	})
}
