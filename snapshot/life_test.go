package snapshot_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// pair is two particles, half-way between their radii. The first is drawn to
// the second, which flees half as fast.
func pair() *snapshot.Life {
	return &snapshot.Life{
		Size: particles.Vec3{X: 320, Y: 200}, Colors: []particles.Color{{R: 1, G: 0.75, A: 1}, {G: 0.25, B: 1, A: 1}},
		Attraction: [][]float64{{0, 1}, {-0.5, 0}}, MinRadius: [][]float64{{10, 10}, {10, 10}}, MaxRadius: [][]float64{{50, 50}, {50, 50}},
		Particles: []float32{70, 90, 0, 0, 0, 100, 90, 0, 0, 1},
	}
}

// soup is a random world of three species, some of which start outside it, and
// fast enough to meet its walls.
func soup(count, dimensions int) *snapshot.Life {
	const species = 3
	random := rand.New(rand.NewPCG(uint64(count), uint64(dimensions)))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	life := &snapshot.Life{Size: particles.Vec3{X: 151.3, Y: 110, Z: float64(dimensions-2) * 70}}
	for range species {
		life.Colors = append(life.Colors, particles.Color{R: 1, G: between(0, 1), B: between(0, 1), A: 1})
		var rules, near, far []float64
		for range species {
			rules, near, far = append(rules, between(-1, 1)), append(near, between(6, 12)), append(far, between(16, 28))
		}
		life.Attraction, life.MinRadius, life.MaxRadius = append(life.Attraction, rules), append(life.MinRadius, near), append(life.MaxRadius, far)
	}
	for i := range count {
		for _, side := range []float64{life.Size.X, life.Size.Y, life.Size.Z}[:dimensions] {
			life.Particles = append(life.Particles, float32(between(-0.05, 1.05)*side))
		}
		for range dimensions {
			life.Particles = append(life.Particles, float32(between(-200, 200)))
		}
		life.Particles = append(life.Particles, float32(i%species))
	}
	return life
}

func playLife(t testing.TB, fx *emitters.System, life *snapshot.Life, walls particles.Walls) emitters.Emitter {
	t.Helper()
	effect := life.Effect()
	effect.Layers[0].Swarm.Walls = walls
	e, err := fx.Play(effect, 0, 0)
	check(t, err, e.LoadLife(life))
	return e
}

// allPairs is one step of the rule in float64, with the default settings.
func allPairs(life *snapshot.Life, walls particles.Walls) []float64 {
	n := life.Dimensions()
	stride, size := 2*n+1, [3]float64{life.Size.X, life.Size.Y, life.Size.Z}
	var next []float64
	for own := range slices.Chunk(life.Particles, stride) {
		var sum [3]float64
		for other := range slices.Chunk(life.Particles, stride) {
			var toward [3]float64
			for axis := range n {
				if toward[axis] = float64(other[axis]) - float64(own[axis]); walls == particles.WallsWrap {
					toward[axis] = math.Remainder(toward[axis], size[axis])
				}
			}
			a, b := int(own[2*n]), int(other[2*n])
			distance, near, far := math.Hypot(math.Hypot(toward[0], toward[1]), toward[2]), life.MinRadius[a][b], life.MaxRadius[a][b]
			if distance < 0.01 || distance > far {
				continue
			}
			pull := distance/near - 1
			if distance >= near {
				pull = life.Attraction[a][b] * min(distance-near, far-distance) / ((far - near) / 2)
			}
			for axis := range n {
				sum[axis] += pull * toward[axis] / distance
			}
		}
		moved := make([]float64, stride)
		for axis := range n {
			v := (float64(own[n+axis]) + float64(n-1)*sum[axis]) * 0.7
			at := float64(own[axis]) + v/60
			if walls == particles.WallsWrap {
				at -= size[axis] * math.Floor(at/size[axis])
			} else if walls == particles.WallsBounce && (at < 0 || at > size[axis]) {
				at, v = min(max(at, 0), size[axis]), -v
			}
			moved[axis], moved[n+axis], moved[2*n] = at, v, float64(own[2*n])
		}
		next = append(next, moved...)
	}
	return next
}

// stepsAsAllPairs starts the reference afresh at each step, since the rule is chaotic.
func stepsAsAllPairs(t *testing.T, fx *emitters.System, life *snapshot.Life, walls particles.Walls, steps int) {
	t.Helper()
	const tolerance = 0.004 // pixels, and px/s
	e := playLife(t, fx, life, walls)
	defer e.Remove()
	for step := range steps {
		want := allPairs(life, walls)
		advance(t, fx, 1)
		if life = must(e.SaveLife()); len(life.Particles) != len(want) {
			t.Fatalf("there are %d floats, want %d", len(life.Particles), len(want))
		}
		for i, got := range life.Particles {
			if !(math.Abs(float64(got)-want[i]) < tolerance) {
				t.Fatalf("%dD, walls %v, step %d: float %d is %g, want %g", life.Dimensions(), walls, step, i, got, want[i])
			}
		}
	}
}

var allWalls = []particles.Walls{particles.WallsNone, particles.WallsBounce, particles.WallsWrap}

func TestLifeStepsAsAllPairsDo(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		fx := newSystem(t, backend)
		for _, walls := range allWalls {
			stepsAsAllPairs(t, fx, soup(400, 2), walls, 4)
			stepsAsAllPairs(t, fx, soup(500, 3), walls, 4)
			// Only one or two cells across, where a neighbour could be counted twice.
			narrow := soup(60, 2)
			narrow.Size.X, narrow.Size.Y = 60, 40
			stepsAsAllPairs(t, fx, narrow, walls, 3)
		}
	})
}

func stepsAsThePair(t *testing.T, fx *emitters.System, state snapshot.State) {
	t.Helper()
	e := playLife(t, fx, state.(*snapshot.Life), particles.WallsNone)
	advance(t, fx, 1)
	after := must(e.Pool(0).Read(nil))
	if len(after) != 2 || math.Abs(after[0].Velocity.X-0.7) > 1e-4 || math.Abs(after[1].Velocity.X-0.35) > 1e-4 || after[1].Species != 1 {
		t.Errorf("the pair is %+v, want speeds of 0.7 and 0.35", after)
	}
}

func TestLifePairMovesByTheRule(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		stepsAsThePair(t, newSystem(t, backend), must(snapshot.ReadFile("testdata/pair.v1.sbxstate")))
	})
}

// samples holds other people's files, which are no part of the project.
const samples = "../../shared/formats/sbxstate"

func TestLifeSamples(t *testing.T) {
	paths := must(filepath.Glob(filepath.Join(samples, "*.sbxstate")))
	if len(paths) == 0 {
		t.Skip("there are no samples")
	}
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		fx := newSystem(t, backend)
		for _, path := range paths {
			file := must(os.ReadFile(path))
			life := must(decoded(file)).(*snapshot.Life)
			sameLifeFiles(t, encoded(t, life), file)
			stepsAsAllPairs(t, fx, life, particles.WallsNone, 1)
			if filepath.Base(path) == "pair-2d.sbxstate" {
				stepsAsThePair(t, fx, life)
			}
		}
	})
}

func TestResumeLifeFromVersion1(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		unbroken, loader := newSystem(t, backend), newSystem(t, backend)
		for i := range 6 {
			dimensions, walls := 2+i%2, allWalls[i/2]
			effect := soup(1, dimensions).Effect()
			l := &effect.Layers[0]
			l.Capacity, l.Bursts, l.Swarm.Walls, l.Swarm.Force = 200, []particles.Burst{{Count: 200}}, walls, 9
			first, second := must(unbroken.Play(effect, 80, 60)), must(loader.Play(effect, 80, 60))
			advance(t, unbroken, 20)
			check(t, second.LoadLife(must(decoded(encoded(t, must(first.SaveLife()))))))
			advance(t, unbroken, 20)
			advance(t, loader, 20)
			if !slices.Equal(must(second.Pool(0).Read(nil)), must(first.Pool(0).Read(nil))) {
				t.Errorf("%dD, walls %v: the particles are not the unbroken run's", dimensions, walls)
			}
			samePictures(t, fmt.Sprintf("%dD, walls %v", dimensions, walls), picture(t, loader), picture(t, unbroken))
			first.Remove()
			second.Remove()
		}
	})
}

func TestLifeReplacesTheRulesAndGrowsThePool(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		effect := pair().Effect()
		effect.Layers[0].Swarm.Friction = 0.5
		effect.Layers = slices.Insert(effect.Layers, 0, particles.Layer{Rate: 600})
		fx, life := newSystem(t, backend), soup(50, 2)
		e := must(fx.Play(effect, 0, 0))
		pool := e.Pool(1)
		check(t, pool.Emit(particles.Particle{}))
		advance(t, fx, 1)
		check(t, pool.Emit(particles.Particle{}), e.LoadLife(life))
		got := must(e.SaveLife())
		for i := range got.Particles {
			if math.Abs(float64(got.Particles[i]-life.Particles[i])) > 1e-4 {
				t.Fatalf("float %d is %g, want %g", i, got.Particles[i], life.Particles[i])
			}
		}
		if got.Particles = life.Particles; !reflect.DeepEqual(got, life) {
			t.Error("the swarm's rules are not the file's")
		}
		if others := must(e.Pool(0).Counts()).Live; others != 10 || e.Effect().Layers[1].Swarm.Friction != 0.5 {
			t.Errorf("the other layer has %d of its 10 particles, or the friction is lost", others)
		}

		// The pool that the game holds now has three species, and is full.
		check(t, pool.Emit(particles.Particle{Velocity: particles.Vec3{X: 77}, Species: 2}))
		waiting := must(e.SaveLife()).Particles
		if len(waiting) != len(life.Particles) || waiting[2] != life.Particles[7] || !slices.Equal(waiting[len(waiting)-3:], []float32{77, 0, 2}) {
			t.Error("a staged particle is not saved in place of the oldest")
		}
	})
}

func TestLifeLargerThanOnePiece(t *testing.T) {
	life := soup(70_000, 3)
	for i := range life.Particles {
		life.Particles[i] = float32(math.Round(float64(life.Particles[i]))) + 0 // whole pixels survive the move to the centre
	}
	life.Size.X = 150
	for _, backend := range []emitters.Backend{emitters.BackendCPU, emitters.BackendWebGPU} {
		t.Run(backend.String(), func(t *testing.T) {
			if !slices.Equal(must(playLife(t, newSystem(t, backend), life, particles.WallsNone).SaveLife()).Particles, life.Particles) {
				t.Error("the particles changed")
			}
		})
	}
}

func TestLifeThatIsRefusedChangesNothing(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		fx := newSystem(t, backend)
		flat, deep := playLife(t, fx, soup(9, 2), particles.WallsWrap), playLife(t, fx, soup(9, 3), particles.WallsWrap)
		plain, stray, distant := must(fx.Play(oneShot, 0, 0)), pair(), pair()
		stray.Particles[4], distant.Particles[0] = 2, 1e20
		before := saved(t, fx)
		_, noSwarm := plain.SaveLife()
		refusals := [][2]error{
			{flat.LoadLife(soup(9, 3)), snapshot.ErrDimensions},
			{deep.LoadLife(soup(9, 2)), snapshot.ErrDimensions},
			{flat.LoadLife(stray), snapshot.ErrSpecies},
			{flat.LoadLife(distant), particles.ErrInvalid},
			{flat.LoadLife(nil), particles.ErrInvalid},
			{flat.LoadLife(must(decoded(before))), snapshot.ErrKind},
			{plain.LoadLife(pair()), snapshot.ErrKind},
			{noSwarm, snapshot.ErrKind},
			{fx.Load(pair()), snapshot.ErrKind},
			{emitters.Emitter{}.LoadLife(pair()), emitters.ErrRemoved},
		}
		if backend == emitters.BackendKage {
			refusals = append(refusals, [2]error{flat.LoadLife(soup(5000, 2)), emitters.ErrTooLarge})
		}
		for i, refusal := range refusals {
			if !errors.Is(refusal[0], refusal[1]) {
				t.Errorf("refusal %d is %v, want %v", i, refusal[0], refusal[1])
			}
		}
		if !bytes.Equal(saved(t, fx), before) {
			t.Error("the scene has changed")
		}
	})
}
