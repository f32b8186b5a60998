package gas_test

import (
	"errors"
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/gas"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

// puff is a step that only adds some amounts at a place.
func puff(place gas.Vec2, radius float32, amounts gas.Vec3) *gas.Step {
	return &gas.Step{Dt: tick, SourceCount: 1, Sources: [gas.MaxSources]gas.Source{{From: place, To: place, Radius: radius, Amount: amounts}}}
}

func TestASourceAddsItsIntegralAndStopsAtAWall(t *testing.T) {
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		k := newTank(t, b, 40, 24, 3)
		step := puff(at(10, 12), 5, gas.Vec3{X: 1, Y: 2, Z: 3})
		step.Sources[0].To.X += 12
		// The last source must be read as well as the first.
		step.Sources[gas.MaxSources-1], step.Sources[0], step.SourceCount = step.Sources[0], gas.Source{}, gas.MaxSources
		k.run(step, 1)
		capsule := math.Pi*5*5/3 + 16.0/15*5*12
		for lane := range int32(3) {
			total, _, _ := k.read().total(lane)
			expectNear(t, "an amount", total, float64(lane+1)*capsule, 0.002*capsule)
		}

		must(t, k.Clear())
		k.wall(at(20.5, -1), at(20.5, 30))
		k.run(puff(at(20, 12).Sub(at(0.01, 0)), 6, gas.Vec3{Z: 1}), 1)
		total, _, _ := k.read().total(smoke)
		expectNear(t, "the smoke beside a wall", total, math.Pi*6*6/6, 0.2)
	})
}

func TestASourceGripsTheGas(t *testing.T) {
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		k := newTank(t, b, 48, 48, 1)
		step := puff(at(24, 24), 6, gas.Vec3{})
		step.Sources[0].Grip, step.Sources[0].Velocity = math.Ln2, at(0, 40)
		k.run(step, 1)
		// The centre goes half of the way, and pressure takes half of any round push.
		expectNear(t, "the speed at the centre", float64(*k.read().face(24, 24, 1)), 10, 0.5)
	})
}

func TestFuelBurnsAndEverythingFadesByItsRate(t *testing.T) {
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		k := newTank(t, b, 16, 16, 1)
		expect := func(step gas.Step, want ...float64) {
			t.Helper()
			v := k.blank()
			*v.amount(8, 8, fuel), *v.amount(8, 8, heat), *v.amount(8, 8, smoke) = 2, 1, 1
			k.write(v)
			step.Dt = tick
			k.run(&step, 15)
			v = k.read()
			for lane := range int32(3) {
				expectNear(t, "an amount", float64(*v.amount(8, 8, lane)), want[lane], 1e-4)
			}
		}
		expect(gas.Step{FuelDecay: 1, Cooling: 2, SmokeDecay: 3}, 2*math.Exp(-0.25), math.Exp(-0.5), math.Exp(-0.75))
		burnt := 2 * (1 - math.Exp(-1))
		expect(gas.Step{BurnRate: 4, BurnHeat: 2, BurnSmoke: 0.5, Ignition: 0.9}, 2-burnt, 1+2*burnt, 1+burnt/2)
		expect(gas.Step{BurnRate: 4, BurnHeat: 2, BurnSmoke: 0.5, Ignition: 1.1}, 2, 1, 1)
	})
}

func TestBurningPushesOutItsExpansion(t *testing.T) {
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		k := newTank(t, b, 48, 48, 2)
		step := puff(at(24, 24), 6, gas.Vec3{X: 1})
		step.BurnRate, step.Expansion = 12, 3
		gained := 0.0
		for range 24 {
			k.run(step, 1)
			step.SourceCount = 0
			v := k.read()
			for i := range k.Columns {
				gained += tick * float64(*v.face(k.Columns, i, 0)-*v.face(0, i, 0)+*v.face(i, k.Rows, 1)-*v.face(i, 0, 1))
			}
		}
		want := 3 * math.Pi * 6 * 6 / 3
		expectNear(t, "the area pushed out of the grid", gained, want, 0.1*want)
	})
}

func TestWindCarriesSmokeWithoutSmearingIt(t *testing.T) {
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		k := newTank(t, b, 48, 32, 2)
		k.run(puff(at(12, 12), 5, gas.Vec3{Z: 1}), 1)
		before, _, _ := k.read().total(smoke)
		k.run(&gas.Step{Dt: tick, Wind: at(40, 10), Drag: 1e6}, 31) // the first only sets the air moving
		v := k.read()
		total, x, y := v.total(smoke)
		expectNear(t, "x", x, 32, 0.25)
		expectNear(t, "y", y, 17, 0.25)
		// Limiting cuts off what would be below zero, which adds a little.
		expectNear(t, "the smoke", total, before, 0.05*before)
		expectNear(t, "its peak", float64(slices.Max(v.Amounts)), 0.95, 0.05)
	})
}

func TestAMovingSolidPushesTheGas(t *testing.T) {
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		k := newTank(t, b, 64, 64, 1)
		k.solids.Disc(at(32, 32), 6, at(20, -10))
		k.solids.Commit()
		k.run(&gas.Step{Dt: tick}, 1)
		v := k.read()
		// Round a cylinder, the speed falls as the square of its radius over the distance.
		expectNear(t, "the speed at its front", float64(*v.face(38, 32, 0)), 20, 0)
		expectNear(t, "the speed at its top", float64(*v.face(32, 26, 1)), -10, 0)
		expectNear(t, "the speed ahead", float64(*v.face(44, 32, 0)), 20.0/4, 1.5)
		expectNear(t, "the speed beside it", float64(*v.face(32, 44, 0)), -20.0/4, 1.5)
	})
}

func TestShiftingTheGridLeavesTheGasWhereItIs(t *testing.T) {
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		k := newTank(t, b, 32, 32, 2)
		step := fire(at(16, 20), tick)
		step.Expansion = 0
		k.run(step, 20)
		before := k.read()
		k.run(&gas.Step{Dt: 1e-9, ShiftX: 3, ShiftY: -2}, 1)
		after := k.read()
		for y := int32(8); y < 56; y++ {
			for x := int32(8); x < 56; x++ {
				if got, want := *after.amount(x-6, y+4, smoke), *before.amount(x, y, smoke); math.Abs(float64(got-want)) > 2e-4 {
					t.Fatalf("the smoke of fine cell %d, %d was %g, and is %g", x, y, want, got)
				}
			}
		}
		want := float64(*before.face(16, 18, 1))
		expectNear(t, "the updraught", float64(*after.face(13, 20, 1)), want, -0.02*want)

		k.run(&gas.Step{Dt: tick, ShiftX: math.MaxInt32, Wind: at(7, 0)}, 1)
		if after = k.read(); slices.Max(after.Amounts) != 0 {
			t.Error("smoke is left after a jump")
		}
		expectNear(t, "the fresh air's speed", float64(*after.face(16, 16, 0)), 7, 1e-3)
	})
}

func TestAFieldResumesExactly(t *testing.T) {
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		first, second := newTank(t, b, 24, 20, 3), newTank(t, b, 24, 20, 3)
		first.wall(at(4, 8), at(15, 6))
		second.wall(at(4, 8), at(15, 6))
		step := fire(at(12, 14), tick)
		first.run(step, 15)
		second.run(fire(at(5, 5), tick), 2) // nothing of this may be left
		second.write(first.read())
		first.run(step, 10)
		second.run(step, 10)
		got := second.read().Planes()
		for plane, want := range first.read().Planes() {
			if !slices.Equal(got[plane], want) || slices.Max(want) == 0 {
				t.Errorf("plane %d differs, or is empty", plane)
			}
		}

		bad := first.read()
		bad.Velocity[5] = float32(math.NaN())
		if err := first.Write(bad.State); err == nil || !strings.Contains(err.Error(), "velocity") {
			t.Errorf("writing NaN gave %v", err)
		}
	})
}

func TestNoSettingMakesAFieldUnstable(t *testing.T) {
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		random := rand.New(rand.NewPCG(3, 4))
		wild := func() float32 {
			return [...]float32{0, 1, 30, 1e4, math.MaxFloat32, -5, float32(math.Inf(1)), float32(math.NaN())}[random.IntN(8)]
		}
		for range 8 {
			k := newTank(t, b, 8+random.Int32N(20), 8+random.Int32N(20), 1+random.Int32N(gas.MaxDetail))
			anywhere := func() gas.Vec2 { return at(random.Float32()*float32(k.Columns), random.Float32()*float32(k.Rows)) }
			for range random.IntN(8) {
				k.solids.Line(anywhere(), anywhere(), at(wild(), 0), at(0, -wild()))
			}
			k.box()
			step := &gas.Step{
				Dt: tick, Drag: wild(), Wind: at(wild(), wild()), Lift: at(wild(), -wild()), Weight: at(wild(), wild()), Vorticity: wild(),
				Turbulence: wild(), TurbulenceSize: wild(), BurnRate: wild(), BurnHeat: wild(), BurnSmoke: wild(), Expansion: wild(), Viscosity: wild(), SourceCount: 3,
			}
			for i := range step.SourceCount {
				step.Sources[i] = gas.Source{From: anywhere(), To: anywhere(), Radius: wild(), Grip: wild(), Velocity: at(wild(), -wild()), Amount: gas.Vec3{X: wild(), Y: wild(), Z: 1}}
			}
			k.run(step, 12)
			if err := k.read().State.Check(k.Grid); err != nil {
				t.Errorf("%v, on %v with %+v", err, k.Grid, step.Sources[:3])
			}
		}
	})
}

// An overshooting multigrid would feed the flow, and limits would only hide that.
func TestThePressureSettlesInAnyMaze(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 40 {
		k := newTank(t, open(t, emitters.BackendCPU), 8+random.Int32N(56), 8+random.Int32N(56), 1)
		anywhere := func() gas.Vec2 { return at(random.Float32()*float32(k.Columns), random.Float32()*float32(k.Rows)) }
		for range random.IntN(30) {
			from := anywhere()
			k.wall(from, from.Add([...]gas.Vec2{at(16, 0), at(0, 16), at(9, 9), at(-4, 12)}[random.IntN(4)]))
		}
		k.expectSettling(random)
	}
	// A narrow door is the weakest link on the coarsest levels.
	for _, side := range []float32{150, 256} {
		k := newTank(t, open(t, emitters.BackendCPU), int32(side), int32(side), 1)
		k.wall(at(0.7*side, 0.5*side), at(0.7*side, 9), at(9, 9), at(9, side-9), at(0.7*side, side-9), at(0.7*side, 0.5*side+2))
		k.expectSettling(random)
	}
}

func (k *tank) expectSettling(random *rand.Rand) {
	v := k.blank()
	v.setFlow(func(_, _ float64) (float64, float64) { return 10 + random.NormFloat64(), random.NormFloat64() })
	k.stopAtWalls(v)
	k.write(v)
	k.run(&gas.Step{Dt: 1e-9}, 10)
	if cut := v.divergence(k.solids) / k.read().divergence(k.solids); !(cut > 200) {
		k.t.Errorf("on %v the divergence fell only %.3g times", k.Grid, cut)
	}
}

func TestParticlesRideTheFlow(t *testing.T) {
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		k := newTank(t, b, 16, 16, 1)
		v := k.blank()
		v.setFlow(func(x, y float64) (float64, float64) { return y, -x })
		k.write(v)
		compiled, err := effect.Compile(&particles.Effect{Layers: []particles.Layer{{Rate: 1}}}, effect.Atlases{})
		must(t, err)
		must(t, b.Admit(compiled))
		region, err := b.Alloc(5)
		must(t, err)
		defer b.Free(region)
		particle := func(x, y, age float32) kernel.Slot {
			return kernel.Slot{PositionAge: gas.Vec4{X: x, Y: y, W: age}, VelocityLife: gas.Vec4{X: 8, Z: 3, W: 1}}
		}
		// The window wraps, and leaves out the middle one.
		slots := []kernel.Slot{particle(132, 216, 0), particle(132, 216, 2), particle(132, 216, 0), particle(0, 216, 0), particle(116, 240, 0)}
		must(t, b.Write(region.Page, region.Base, slots, make([]kernel.Traits, 5)))
		window := kernel.Window{Base: int32(region.Base), Capacity: 5, First: 3, Count: 4}
		must(t, k.Carry(region.Page, &gas.Ride{Window: window, Corner: at(100, 200), CellSize: 4, Grip: 0.25}))

		got := make([]kernel.Slot, 5)
		must(t, b.Read(region.Page, region.Base, got, make([]kernel.Traits, 5)))
		slots[0].VelocityLife.X, slots[0].VelocityLife.Y = 6+4, -8
		slots[4].VelocityLife.X, slots[4].VelocityLife.Y = 6+10, -4
		if !slices.EqualFunc(got, slots, func(a, b kernel.Slot) bool {
			return a.PositionAge == b.PositionAge && a.VelocityLife.ZW() == b.VelocityLife.ZW() && a.VelocityLife.XY().Sub(b.VelocityLife.XY()).Length() < 1e-4
		}) {
			t.Errorf("the particles are %v, want %v", got, slots)
		}

		must(t, k.Carry(region.Page, &gas.Ride{Window: window, Corner: at(100, 200), CellSize: 4, Grip: 1, MaxSpeed: 5}))
		must(t, b.Read(region.Page, region.Base, got, make([]kernel.Traits, 5)))
		expectNear(t, "a limited speed", float64(got[0].VelocityLife.XY().Length()), 5, 1e-4)
	})
}

func (k *tank) picture(size image.Point) *image.RGBA {
	k.t.Helper()
	must(k.t, k.Shade(&gas.Look{}, size))
	picture, err := k.Picture(true)
	must(k.t, err)
	pixels := image.NewRGBA(picture.Bounds())
	if img, ok := picture.(*ebiten.Image); ok {
		img.ReadPixels(pixels.Pix)
	} else {
		draw.Draw(pixels, pixels.Rect, picture, image.Point{}, draw.Src)
	}
	return pixels
}

func TestPicturesAgree(t *testing.T) {
	paint := func(t *testing.T, b backend.Backend) *image.RGBA {
		k := newTank(t, b, 20, 24, 2)
		k.run(fire(at(10, 16), tick), 20)
		k.picture(image.Pt(7, 5))
		return k.picture(image.Pt(40, 48))
	}
	want := paint(t, open(t, emitters.BackendCPU))
	if _, greatest := testutil.Difference(want, image.NewRGBA(want.Rect)); greatest < 50 {
		t.Fatal("the picture is blank")
	}
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		_, greatest := testutil.Difference(paint(t, b), want)
		expectNear(t, "the greatest difference", greatest, 0, 2)
	})
}

func TestAStepAllocatesNothingAndReadsNothingBack(t *testing.T) {
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		objects := b.Stats().Objects
		k := newTank(t, b, 16, 16, 2)
		step, x := fire(at(8, 12), tick), float32(0)
		step.ShiftX = 1
		frame := func() {
			x++
			clear(k.solids.Cells)
			k.solids.Disc(at(float32(int(x)%16), 5), 2, at(60, 0))
			k.solids.Commit()
			must(t, k.Step(step, k.solids))
		}
		for range 4 {
			frame()
			testutil.NextFrame()
		}
		readBacks := b.Stats().ReadBacks
		// Ebitengine allocates as it queues draws, so Kage is not held to this.
		// The count is the whole process's, so the least of three leaves out other goroutines'.
		allocations := min(testing.AllocsPerRun(10, frame), testing.AllocsPerRun(10, frame), testing.AllocsPerRun(10, frame))
		if allocations != 0 && b != opened[emitters.BackendKage] {
			t.Errorf("a step allocates %g times", allocations)
		} else {
			t.Logf("%g allocations", allocations)
		}
		if k.Free(); b.Stats().ReadBacks != readBacks || b.Stats().Objects != objects {
			t.Errorf("%d read-backs were made, and %d objects are left", b.Stats().ReadBacks-readBacks, b.Stats().Objects-objects)
		}
	})
}

func TestAGridPastALimitIsRefusedByName(t *testing.T) {
	eachBackend(t, func(t *testing.T, b backend.Backend) {
		for grid, limit := range map[gas.Grid]string{{Columns: 1025, Rows: 8, Detail: 1}: "1024", {Columns: 8, Rows: 600, Detail: 4}: "2048", {Columns: 8, Rows: 8, Detail: 5}: "detail"} {
			if _, err := b.NewField(grid); !errors.Is(err, backend.ErrTooLarge) || !strings.Contains(err.Error(), limit) {
				t.Errorf("%v gave %v", grid, err)
			}
		}
	})
}
