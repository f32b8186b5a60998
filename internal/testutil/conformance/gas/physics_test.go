package gas_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel/gas"
)

// levelsOfAGame put obstacles in a tank, at places given as fractions of it.
var levelsOfAGame = []struct {
	name string
	// thin says that it has walls one cell thick, which the coarse levels move aside.
	thin  bool
	build func(k *tank, at func(x, y float32) gas.Vec2)
}{
	{"open air", false, func(*tank, func(x, y float32) gas.Vec2) {}},
	{"discs", false, func(k *tank, at func(x, y float32) gas.Vec2) {
		k.solids.Disc(at(0.3, 0.4), at(0.1, 0).X, gas.Vec2{})
		k.solids.Disc(at(0.7, 0.65), at(0.06, 0).X, gas.Vec2{})
	}},
	{"thin walls", true, func(k *tank, at func(x, y float32) gas.Vec2) {
		k.wall(at(0.2, 0.31), at(0.83, 0.31))
		k.wall(at(0.41, 0.45), at(0.41, 0.9))
		k.wall(at(0.55, 0.85), at(0.9, 0.5))
	}},
	{"a room with a door", true, func(k *tank, at func(x, y float32) gas.Vec2) {
		k.wall(at(0.8, 0.7), at(0.8, 0.21), at(0.1, 0.21), at(0.1, 0.9), at(0.8, 0.9))
	}},
	{"a sealed room", false, func(k *tank, _ func(x, y float32) gas.Vec2) { k.box() }},
}

// Each case is one step from no pressure at all, where a game's steps start from the last
// one's. The hardest, a whole gale that meets thin walls at once, is held to fifty.
func TestProjectionCutsTheDivergenceAHundredfold(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	flows := []struct {
		name   string
		smooth bool
		at     func(x, y float64) (across, down float64)
	}{
		{"noise", false, func(_, _ float64) (float64, float64) { return 10 * random.NormFloat64(), 10 * random.NormFloat64() }},
		{"a gale and a blast", true, func(x, y float64) (float64, float64) {
			blast := 3 * math.Exp(-((x-40)*(x-40)+(y-40)*(y-40))/100)
			return 20 + (x-40)*blast, -15 + (y-40)*blast
		}},
	}
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		for _, size := range [][2]int32{{128, 128}, {75, 101}} {
			for _, level := range levelsOfAGame {
				k := newTank(t, b, size[0], size[1], 1)
				level.build(k, func(x, y float32) gas.Vec2 { return at(x*float32(size[0]), y*float32(size[1])) })
				k.solids.Commit()
				for _, flow := range flows {
					before := k.blank()
					before.setFlow(flow.at)
					k.stopAtWalls(before)
					k.write(before)
					k.run(&gas.Step{Dt: 1e-9}, 1) // too short to do anything but project, from no pressure
					cut := before.divergence(k.solids) / k.read().divergence(k.solids)
					want := 100.0
					if level.thin && flow.smooth {
						want = 50
					}
					if t.Logf("%v, %s, %s: %.0f times", size, level.name, flow.name, cut); !(cut >= want) {
						t.Errorf("%v, %s, %s: the divergence fell only %.1f times", size, level.name, flow.name, cut)
					}
				}
			}
		}
	})
}

// stopAtWalls clears the faces of solid cells.
func (k *tank) stopAtWalls(v view) {
	for i, cell := range k.solids.Cells {
		if x, y := int32(i)%k.Columns, int32(i)/k.Columns; cell != 0 {
			*v.face(x, y, 0), *v.face(x+1, y, 0), *v.face(x, y, 1), *v.face(x, y+1, 1) = 0, 0, 0, 0
		}
	}
}

// The table is from Ghia, Ghia and Shin (1982), for a Reynolds number of 100.
func TestTheLidDrivenCavityMatchesGhia(t *testing.T) {
	heights := []float64{0.0547, 0.1719, 0.2813, 0.4531, 0.5, 0.6172, 0.7344, 0.8516, 0.9531}
	speeds := []float64{-0.03717, -0.10150, -0.15662, -0.21090, -0.20581, -0.13641, 0.00332, 0.23151, 0.68717}
	const side, lid = 30, 44
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		k := newTank(t, b, side+2, side+2, 1)
		k.box()
		k.solids.Line(at(1.5, 0.5), at(side+0.5, 0.5), at(lid, 0), at(lid, 0))
		k.solids.Commit()
		k.run(&gas.Step{Dt: tick, Viscosity: side * lid / 100.0}, 480) // the lid goes 12 sides
		v := k.read()
		for i, height := range heights {
			row := 0.5 + side*(1-height)
			above := int32(row)
			upper, lower := float64(*v.face(1+side/2, above, 0)), float64(*v.face(1+side/2, above+1, 0))
			expectNear(t, "the speed", (upper+(lower-upper)*(row-float64(above)))/lid, speeds[i], 0.02)
		}
	})
}

// Each cell of the vortex is a closed box with slipping sides. The walls here grip, so the
// energy is that of the middle cell of nine, for less time than their effect takes to reach it.
func TestATaylorGreenVortexLosesEnergyByItsClosedForm(t *testing.T) {
	const cell, speed, viscosity, steps = 24, 20, 12, 60
	const wave = math.Pi / cell
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		k := newTank(t, b, 3*cell+2, 3*cell+2, 1)
		k.box()
		start := k.blank()
		start.setFlow(func(x, y float64) (float64, float64) {
			return speed * math.Sin(wave*(x-1)) * math.Cos(wave*(y-1)), -speed * math.Cos(wave*(x-1)) * math.Sin(wave*(y-1))
		})
		k.stopAtWalls(start)
		k.write(start)
		energy := func(v view) (sum float64) {
			for y := int32(cell + 1); y <= 2*cell; y++ {
				for x := int32(cell + 1); x <= 2*cell; x++ {
					sum += math.Pow(float64(*v.face(x, y, 0)), 2) + math.Pow(float64(*v.face(x, y, 1)), 2)
				}
			}
			return sum
		}
		for _, seconds := range []float64{steps * tick / 2, steps * tick} {
			k.run(&gas.Step{Dt: tick, Viscosity: viscosity}, steps/2)
			want := math.Exp(-4 * viscosity * wave * wave * seconds)
			expectNear(t, "the energy left", energy(k.read())/energy(start), want, 0.05*want)
		}
	})
}

// The box is a tilted square, one line thick. A fire burns against its wall, a jet at the
// greatest speed is aimed at it, and a gale outside would carry off whatever got through.
func TestNoSmokeLeavesASealedBox(t *testing.T) {
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		k := newTank(t, b, 24, 24, 2)
		corners := []gas.Vec2{at(8.3, 2.2), at(21.6, 8.1), at(15.7, 21.5), at(2.4, 15.6)}
		k.wall(append(corners, corners[0])...)
		outside := func(x, y float64) bool {
			for i, a := range corners {
				if b := corners[(i+1)%4]; float64(b.X-a.X)*(y-float64(a.Y)) < float64(b.Y-a.Y)*(x-float64(a.X)) {
					return true
				}
			}
			return false
		}
		step := fire(at(11, 17), tick)
		step.SmokeDecay, step.Wind, step.SourceCount = 0, at(10, 0), 2
		step.Sources[1] = gas.Source{From: at(12, 10), To: at(15, 8), Radius: 3, Grip: 100, Velocity: at(gas.MaxSpeed, -gas.MaxSpeed)}
		for range 30 {
			k.run(step, 60)
			k.read().eachAmount(smoke, func(x, y float64, amount *float32) {
				if *amount != 0 && outside(x, y) {
					t.Fatalf("after %d steps there is %g of smoke at %g, %g", k.steps, *amount, x, y)
				}
			})
		}
		if total, _, _ := k.read().total(smoke); total < 40 {
			t.Errorf("the box holds only %g of smoke", total)
		}
	})
}

// plume has a fire under a disc that moves.
func plume(t *testing.T, b backend.Backend, seconds float64, rate int, look func(k *tank)) {
	k := newTank(t, b, 40, 64, 2)
	for i := range int(math.Round(seconds * float64(rate))) {
		now := float32(i) / float32(rate)
		clear(k.solids.Cells)
		k.solids.Disc(at(10+4*now, 40), 3, at(4, 0))
		k.solids.Commit()
		substeps := gas.Substeps(1 / float64(rate))
		step := fire(at(20, 56), 1/float32(rate*substeps))
		step.Clock = now
		k.run(step, substeps)
		look(k)
	}
}

func TestBackendsAgree(t *testing.T) {
	watch := func(t *testing.T, b backend.Backend) (early, late view) {
		plume(t, b, 2, 60, func(k *tank) {
			switch k.steps {
			case 30:
				early = k.read()
			case 120:
				late = k.read()
			}
		})
		return early, late
	}
	wantEarly, wantLate := watch(t, open(t, emitters.BackendCPU))
	wantSmoke, _, wantHeight := wantLate.total(smoke)
	if 56-wantHeight < 10 || slices.Max(wantEarly.Velocity) < 1 {
		t.Fatalf("the plume rose only to %g", wantHeight)
	}
	for _, kind := range []emitters.Backend{emitters.BackendKage, emitters.BackendWebGPU} {
		t.Run(kind.String(), func(t *testing.T) {
			early, late := watch(t, open(t, kind))
			for plane, values := range early.Planes() {
				worst, largest := 0.0, 0.0
				for i, want := range wantEarly.Planes()[plane] {
					worst, largest = max(worst, math.Abs(float64(values[i]-want))), max(largest, math.Abs(float64(want)))
				}
				expectNear(t, "the greatest difference after 30 steps, over the greatest value,", worst/largest, 0, 0.002)
			}
			total, _, height := late.total(smoke)
			expectNear(t, "the smoke", total, wantSmoke, 0.02*wantSmoke)
			expectNear(t, "the plume's height", 56-height, 56-wantHeight, 0.02*(56-wantHeight))
		})
	}
}

func TestAPlumeIsAlikeAtAnyTickRate(t *testing.T) {
	measure := func(rate int) (total, height float64) {
		var last *tank
		plume(t, open(t, emitters.BackendCPU), 1.5, rate, func(k *tank) { last = k })
		total, _, height = last.read().total(smoke)
		return total, 56 - height
	}
	wantSmoke, wantHeight := measure(60)
	for _, rate := range []int{20, 50, 144} {
		total, height := measure(rate)
		expectNear(t, "the smoke", total, wantSmoke, 0.05*wantSmoke)
		expectNear(t, "the plume's height", height, wantHeight, 0.05*wantHeight)
	}
}
