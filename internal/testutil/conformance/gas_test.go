package conformance_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"reflect"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// gasSide is the side of the tests' grids and pictures, in pixels.
const gasSide = 128

// stillPuff is one puff of white smoke that nothing moves, and that barely thins.
func stillPuff() particles.Layer {
	return particles.Layer{
		Name: "smoke", Bursts: burstOf(1), Life: particles.Fixed(3600), Size: particles.Fixed(32),
		Gas: &particles.Gas{Width: gasSide, Height: gasSide, Smoke: 0.5},
	}
}

// smallFire uses all of a gas's physics.
func smallFire() particles.Layer {
	return particles.Layer{
		Name: "fire", Rate: 90, Life: particles.Fixed(2), Size: particles.Between(8, 16), Wind: 1,
		Shape: particles.Shape{Kind: particles.ShapeLine, Width: 30}, Turbulence: particles.Turbulence{Strength: 60, Scale: 20, Frequency: 3},
		Gas: &particles.Gas{
			Width: gasSide, Height: gasSide, Offset: particles.Vec2{Y: -24}, Fuel: 3, Soot: 0.4, Expansion: 0.5, Buoyancy: 300, Vorticity: 5, Shadow: 0.7,
		},
	}
}

func (s *stage) gasPicture() *image.RGBA { return s.picture(gasSide, gasSide, nil) }

func (s *stage) smokeCentre() particles.Vec3 {
	_, centre := redIn(s.gasPicture(), image.Rect(0, 0, gasSide, gasSide))
	return centre
}

func TestAPuffOfGasHasItsDerivedOpacity(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		e := s.add(64, 64, stillPuff())
		s.steps(1, tick)
		drawn, rendered := s.gasPicture(), testutil.Rendering(t, s.System, testutil.Blank(gasSide, gasSide, color.Black), nil)
		for _, x := range []int{64, 70, 75, 84} {
			inside := max(1-(math.Pow(float64(x)+0.5-64, 2)+0.25)/(16*16), 0)
			near(t, "the smoke's brightness", float64(drawn.RGBAAt(x, 64).R), 255*(1-math.Exp(-3*0.5*inside*inside)), 4)
		}
		for i := 0; i < len(drawn.Pix); i += 4 {
			near(t, "what Render drew", int(rendered.Pix[i]), int(drawn.Pix[i]), 2)
		}
		if got, want := e.Bounds(), (emitters.Bounds{MaxX: gasSide, MaxY: gasSide}); got != want {
			t.Errorf("the bounds are %v, want the grid, %v", got, want)
		}
		near(t, "the births", s.counts(e).Emitted, 1, 0)

		// The grid follows the emitter, and the smoke stays behind.
		s.must(e.SetPosition(80, 56))
		s.steps(1, tick)
		s.nearXY("the smoke", s.smokeCentre(), 64, 64, 0.6)
		near(t, "the grid's left side", e.Bounds().MinX, 16, 0)
	})
}

func TestGasDoesNotDependOnTheTickRate(t *testing.T) {
	var first *image.RGBA
	for _, hz := range []float64{60, 30, 144} {
		s := onCPU(t)
		s.add(64, 88, smallFire())
		if s.run(0.5, hz); first == nil {
			first = s.gasPicture()
		} else if mean, _ := testutil.Difference(s.gasPicture(), first); mean > 0.05 {
			t.Errorf("at %v Hz pixels differ by %.3f on average", hz, mean)
		}
	}
	if count, _ := lit(first); count < 500 {
		t.Errorf("only %d pixels are lit", count)
	}
}

// Gas and riders both tend to the wind, so after a moment they drift with it.
func TestWindCarriesGasAndItsRiders(t *testing.T) {
	test := func(t *testing.T, s *stage) {
		smoke := stillPuff()
		smoke.Wind = 1000
		mote := particles.Layer{Bursts: burstOf(1), Life: particles.Fixed(9), Color: particles.Fade(particles.Color{}), Ride: &particles.Ride{Gas: "smoke", Grip: 1000}}
		s.must(s.SetWind(particles.Wind{Velocity: particles.Vec2{X: 60, Y: -30}}))
		e := s.add(64, 64, smoke, mote)
		s.steps(12, tick)
		s.nearXY("the smoke", s.smokeCentre(), 75, 58.5, 0.6) // the wind starts in the first step, and carries from the second
		rider := s.read(e, 1)[0]
		s.nearXY("the rider's velocity", rider.Velocity, 60, -30, 0.5)
		s.nearXY("the rider", rider.Position, 75, 58.5, 0.2) // it is first gripped after a step
	}
	onEachBackend(t, test)
	t.Run("auto", func(t *testing.T) {
		testutil.NeedGame(t)
		s := newStage(t, emitters.Options{})
		test(t, s)
		if stats := s.Stats(); stats.Gases != 1 || stats.CPUGases != 0 || stats.CPUPools != 1 {
			t.Errorf("want the gas in Kage and its rider on the CPU, and have %+v", stats)
		}
	})
}

func TestGasMeetsCollidersAndTheGame(t *testing.T) {
	t.Run("a thin ceiling holds it", func(t *testing.T) {
		above := func(ceiling ...particles.Collider) float64 {
			s := onCPU(t)
			s.build(ceiling...)
			fire := smallFire()
			fire.Gas.Flame = particles.Fade(particles.Color{}) // firelight passes a thin wall
			s.add(64, 88, fire)
			s.run(1, 60)
			total, _ := redIn(s.gasPicture(), image.Rect(0, 0, gasSide, 48))
			return total
		}
		if open, held := above(), above(outline(-50, 58, 200, 66)); open < 100 || held != 0 {
			t.Errorf("the light above the ceiling is %.1f, and %.1f without it", held, open)
		}
	})
	t.Run("tiles hold it until they are dug away", func(t *testing.T) {
		s, fire := onCPU(t), smallFire()
		tiles, err := emitters.NewTileMap(particles.TileGrid{Columns: 16, Rows: 16, TileWidth: 8, TileHeight: 8})
		s.must(err)
		tiles.FillSolid(image.Rect(0, 7, 16, 8), true)
		s.SetTileMap(tiles)
		fire.Gas.Flame = particles.Fade(particles.Color{})
		s.add(64, 88, fire)
		s.run(0.75, 60)
		held, _ := redIn(s.gasPicture(), image.Rect(0, 0, gasSide, 56))
		tiles.FillSolid(image.Rect(5, 7, 11, 8), false)
		s.run(0.75, 60)
		if open, _ := redIn(s.gasPicture(), image.Rect(0, 0, gasSide, 56)); open < 50 || held != 0 {
			t.Errorf("the light above the tiles is %.1f, and %.1f once they have a hole", held, open)
		}
	})
	t.Run("a row of tiles thinner than its cells holds it", func(t *testing.T) {
		for _, row := range []int{56, 57} { // at most one of them has the centre of a cell
			s, fire := onCPU(t), smallFire()
			tiles, err := emitters.NewTileMap(particles.TileGrid{Columns: 256, Rows: 128, TileWidth: 1, TileHeight: 1, X: -64})
			s.must(err)
			tiles.FillSolid(image.Rect(0, row, 256, row+1), true)
			s.SetTileMap(tiles)
			fire.Gas.Flame = particles.Fade(particles.Color{})
			s.add(64, 88, fire)
			s.run(1, 60)
			if held, _ := redIn(s.gasPicture(), image.Rect(0, 0, gasSide, 48)); held != 0 {
				t.Errorf("the light above row %d is %.1f", row, held)
			}
		}
	})
	t.Run("its grid can follow the view", func(t *testing.T) {
		s, smoke := onCPU(t), stillPuff()
		smoke.Gas.FollowView = true
		e := s.add(64, 64, smoke)
		s.must(s.SetView(lookingAt(20, -8, 1).GeoM, image.Rect(0, 0, gasSide, gasSide)))
		s.steps(1, tick)
		s.nearXY("the grid's corner", particles.Vec3{X: e.Bounds().MinX, Y: e.Bounds().MinY}, 20, -8, 0)
		s.nearXY("the smoke", s.smokeCentre(), 64, 64, 0.6)
	})
	t.Run("a piston pushes it", func(t *testing.T) {
		s := onCPU(t)
		duct := func(x float64) []particles.Collider {
			return []particles.Collider{outline(-50, 42, 200, 42), outline(-50, 86, 200, 86), slab(x, 40, x+12, 88)}
		}
		level := s.build(duct(8)...)
		s.add(64, 64, stillPuff())
		s.steps(1, tick)
		for i := 1; i <= 16; i++ {
			level.set(duct(8 + float64(i))...)
			s.steps(1, tick)
		}
		s.nearXY("the smoke", s.smokeCentre(), 80, 64, 2)
	})
	t.Run("a stir moves it", func(t *testing.T) {
		s := onCPU(t)
		s.add(64, 64, stillPuff())
		s.steps(1, tick)
		s.must(s.StirGas(particles.Zone{Center: particles.Vec2{X: 64, Y: 64}, Radius: 1e4, Velocity: particles.Vec2{Y: 60}}))
		s.steps(10, tick)
		s.nearXY("the smoke", s.smokeCentre(), 64, 64+10*(1-math.Exp(-2)), 1.3)
	})
}

func TestEmittersShareAGas(t *testing.T) {
	s, smoke := onCPU(t), stillPuff()
	smoke.Gas.Shared = true
	first := s.add(64, 64, smoke)
	s.steps(2, tick)
	smoke.Gas = &particles.Gas{Shared: true, Width: 1, Smoke: 0.5} // its own grid would be too narrow
	second := s.add(96, 64, smoke)
	s.steps(2, tick)
	s.nearXY("the smoke", s.smokeCentre(), 80, 64, 2)
	if s.Stats().Gases != 1 || !second.Bounds().Empty() {
		t.Errorf("there are %d gases, and the second emitter has the bounds %v", s.Stats().Gases, second.Bounds())
	}
	before := s.gasPicture()
	first.Remove()
	samePixels(t, "the gas that has passed to the second emitter", s.gasPicture(), before)
	second.Remove()
	near(t, "the gases", s.Stats().Gases, 0, 0)
}

func TestAGasClearsAndThenCostsNothing(t *testing.T) {
	s, smoke := onCPU(t), stillPuff()
	smoke.Life, smoke.Gas.Smoke = particles.Fixed(0.5), 16
	e := s.add(64, 64, smoke)
	s.steps(30, tick)
	if brightest := s.gasPicture().RGBAAt(64, 64).R; e.Finished() || brightest == 0 || brightest > 12 {
		t.Errorf("in its last tick the smoke is as bright as %d, and finished is %t", brightest, e.Finished())
	}
	s.steps(4, tick)
	if !e.Finished() || s.Moving() || s.Stats().Gases != 0 || !e.Bounds().Empty() {
		t.Errorf("finished is %t, moving %t, and the bounds %v", e.Finished(), s.Moving(), e.Bounds())
	}
	s.must(e.Burst(1))
	s.steps(1, tick)
	s.nearXY("the next puff", s.smokeCentre(), 64, 64, 0.6)
}

func TestGasTakesItsPlaceInTheDrawing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		smoke, under, over := stillPuff(), solid(0xff0000, 60), solid(0x0000ff, 4)
		smoke.Gas.Smoke, smoke.Color = 16, particles.Fade(particles.Hex(0x00ff00, 1))
		s.add(64, 64, under, smoke, over)
		s.steps(1, tick)
		picture := s.gasPicture()
		colorIs(t, "the layer after the gas", picture.RGBAAt(64, 64), 0x0000ff)
		colorIs(t, "the gas", picture.RGBAAt(70, 64), 0x00ff00)
		colorIs(t, "the layer before the gas", picture.RGBAAt(88, 64), 0xff0000)
	})
}

func TestGasWorksWithLightAndAPalette(t *testing.T) {
	s, fire, smoke := onCPU(t), stillPuff(), stillPuff()
	fire.Gas, fire.Glow, fire.Lit = &particles.Gas{Width: gasSide, Height: gasSide, Heat: 8, CellSize: 2}, 1, true
	smoke.Gas.Smoke, smoke.Glow, smoke.Lit, smoke.Shape.Offset.X = 16, 1, true, 36
	s.add(64, 64, smoke)
	s.steps(1, tick)
	samePixels(t, "smoke, which does not glow", s.gasPicture(), s.picture(gasSide, gasSide, &emitters.DrawOptions{DisableGlow: true}))
	s.add(24, 64, fire)
	s.steps(1, tick)
	if glowing, plain := s.gasPicture().RGBAAt(24, 24).R, s.picture(gasSide, gasSide, &emitters.DrawOptions{DisableGlow: true}).RGBAAt(24, 24).R; glowing <= plain {
		t.Errorf("beside the flame, red is %d with glow and %d without", glowing, plain)
	}
	dim := s.picture(gasSide, gasSide, &emitters.DrawOptions{DisableGlow: true, Lighting: &emitters.Lighting{Ambient: particles.Color{R: 0.5}}})
	near(t, "lit smoke", int(dim.RGBAAt(100, 64).R), 128, 3)
	near(t, "flame, which shines by itself", int(dim.RGBAAt(24, 64).R), 255, 1)

	s.must(s.SetPixelArt(&particles.PixelArt{Size: 4, Palette: []particles.Color{particles.Hex(0, 1), particles.Hex(0xff8000, 1), particles.Hex(0xffffff, 1)}}))
	art, colors := testutil.Picture(t, s.System, testutil.Blank(gasSide, gasSide, color.Black), nil), map[color.RGBA]bool{}
	for i := range gasSide * gasSide {
		x, y := i%gasSide, i/gasSide
		if colors[art.RGBAAt(x, y)] = true; art.RGBAAt(x, y) != art.RGBAAt(x&^3, y&^3) {
			t.Fatalf("the art pixel round (%d, %d) has two colours", x, y)
		}
	}
	near(t, "the colours", len(colors), 3, 0)
}

// The scene is saved between two steps of the gas, with puffs waiting and a collider moving.
func TestGasResumesExactly(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		fire := smallFire()
		fire.Gas.Shared, fire.Rate = true, 200
		s.add(64, 88, fire, particles.Layer{Rate: 60, Life: particles.Fixed(1), Size: particles.Fixed(2), Ride: &particles.Ride{Gas: "fire"}}).SetName("fire")
		s.add(40, 70, fire)
		play := func(s *stage, from, to int) []particles.Particle {
			e, _ := s.Emitter("fire")
			for step := from; step < to; step++ {
				s.build(ball(30+float64(step), 50, 9))
				s.must(e.SetPosition(64+float64(step), 88))
				s.steps(1, 1.0/100)
			}
			return s.read(e, 1)
		}
		play(s, 0, 13)
		scene, err := s.Save()
		s.must(err)
		var file bytes.Buffer
		s.must(snapshot.Write(&file, scene))
		state, err := snapshot.Read(&file)
		s.must(err)
		want, wantPicture := play(s, 13, 22), s.gasPicture()
		s.must(s.Load(state)) // over a gas with the same name
		if got := play(s, 13, 22); !reflect.DeepEqual(got, want) {
			t.Errorf("the loaded scene's riders are\n%v, want\n%v", got, want)
		}
		samePixels(t, "the loaded scene", s.gasPicture(), wantPicture)
		near(t, "the gases", s.Stats().Gases, 1, 0)
	})
}

func TestAGasSurvivesAChangeOfEffect(t *testing.T) {
	s, smoke := onCPU(t), stillPuff()
	e := s.add(64, 64, smoke)
	s.steps(1, tick)
	before := s.gasPicture().RGBAAt(64, 64)
	smoke.Color = particles.Fade(particles.Hex(0xff0000, 1))
	s.must(e.SetEffect(effectOf(particles.Layer{Name: "new"}, smoke)))
	if after := s.gasPicture().RGBAAt(64, 64); after.R != before.R || after.G != 0 {
		t.Errorf("the smoke was %v, and is %v", before, after)
	}
	smoke.Gas.CellSize = 8
	s.must(e.SetEffect(effectOf(smoke)))
	count, _ := lit(s.gasPicture())
	near(t, "the pixels left by a gas whose grid has changed", count, 0, 0)
}

func TestGasAllocatesNothing(t *testing.T) {
	s, fire := onCPU(t), smallFire()
	fire.Gas.CellSize = 8
	level, target := s.build(ball(30, 50, 9)), testutil.Blank(gasSide, gasSide, color.Black)
	s.add(64, 88, fire, particles.Layer{Rate: 60, Life: particles.Fixed(0.2), Ride: &particles.Ride{Gas: "fire"}})
	fire.Rate, fire.Bursts, fire.Life = 0, burstOf(3), particles.Fixed(0.1)
	burst, frames := effectOf(fire), 0
	allocatesNothing(t, func() {
		level.shapes[0].Points[0].X += 0.3
		if frames++; frames%10 == 0 {
			_, err := s.Play(burst, 64, 64)
			s.must(err)
		}
		s.steps(1, tick)
		s.must(s.Render(target, nil))
	})
}

func TestAGasStartsWherePrepareWarmedIt(t *testing.T) {
	needWebGPU(t)
	testutil.NeedGame(t)
	s, _ := rigged(t, emitters.BackendAuto, probe.Rig{AcceptSoftware: true, GameRuns: testutil.GameRuns})
	s.Backend() // opens WebGPU
	s.must(s.Prepare(effectOf(smallFire())))
	backends := probe.Inspect(s.System).Engine.Backends
	compiled := backends.Stats().Compiles
	s.add(64, 88, smallFire())
	s.steps(3, tick)
	if stats := s.Stats(); stats.Gases != 1 || stats.CPUGases != 0 || backends.GasKage() != nil || backends.Stats().Compiles != compiled {
		t.Errorf("Kage is %v, %d more shaders were compiled, and the stats are %+v", backends.GasKage(), backends.Stats().Compiles-compiled, stats)
	}
}
