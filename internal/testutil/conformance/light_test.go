package conformance_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/render"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

var (
	lightWeights = [4]float64{1, 2, 5, 8}
	dusk         = particles.Color{R: 0.2, G: 0.3, B: 0.4}
	plaster      = color.RGBA{200, 200, 200, 255}
)

// The lamp of these tests is an orange square.
const lampSide, lampLight, lampReach = 8, 3, 120

func lamp() particles.Layer {
	layer := solid(0xff8000, lampSide)
	layer.Light = lampLight
	return layer
}

func litSolid(rgb uint32, side float64) particles.Layer {
	layer := solid(rgb, side)
	layer.Lit = true
	return layer
}

func atDusk() *emitters.DrawOptions {
	return &emitters.DrawOptions{Lighting: &emitters.Lighting{Ambient: dusk, Radius: lampReach}}
}

// underLamp is an opaque colour at dusk, some pixels from the lamp, where its light is too weak to roll off.
func underLamp(c color.RGBA, distance float64) color.RGBA {
	given := lampLight * lampSide * lampSide * spreadAt(lightWeights, lampReach, lampSide, distance)
	times := func(value uint8, light float64) uint8 { return uint8(math.Round(float64(value) * light)) }
	return color.RGBA{times(c.R, dusk.R+given), times(c.G, dusk.G+given*128/255), times(c.B, dusk.B), 255}
}

// These share a system, since opening a backend takes longer than they do.
func TestGlowAndLight(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		s.subtest("glow follows its formula", glowFollowsItsFormula)
		s.subtest("faint specks glow by their sum", faintSpecksGlowByTheirSum)
		s.subtest("glow does not flicker", glowDoesNotFlicker)
		s.subtest("glow has no bands", glowHasNoBands)
		s.subtest("glow follows perspective and depth", glowFollowsPerspectiveAndDepth)
		s.subtest("light follows its formula", lightFollowsItsFormula)
		s.subtest("layers and sprites receive light in their order", layersAndSpritesReceiveLightInTheirOrder)
		s.subtest("a frame of several drawings waits once", aFrameOfSeveralDrawingsWaitsOnce)
		s.subtest("glow and light survive files and snapshots", glowAndLightSurviveFilesAndSnapshots)
		s.subtest("glow and light at their limits", glowAndLightAtTheirLimits)
		s.subtest("glow and light allocate nothing", glowAndLightAllocateNothing)
	})
}

func lightFollowsItsFormula(t *testing.T, s *stage) {
	s.add(40.5, 20.5, lamp())
	s.steps(1, tick)
	for _, w := range bothWays {
		img := w.draw(t, s.System, testutil.Blank(240, 40, plaster), atDusk())
		s.pixelIs(w.name+": the lamp", img, 40, 20, color.RGBA{255, 128, 0, 255}, 0)
		s.pixelIs(w.name+": beyond its reach", img, 230, 20, color.RGBA{40, 60, 80, 255}, 1)
		for _, distance := range []int{30, 50, 80} {
			s.pixelIs(fmt.Sprint(w.name, ": the wall at ", distance), img, 40+distance, 20, underLamp(plaster, float64(distance)), 3)
		}

		// The lamp is out of view, and the world is twice as large.
		zoomed := lookingAt(60.25, 10.25, 2)
		zoomed.Lighting = atDusk().Lighting
		img = w.draw(t, s.System, testutil.Blank(64, 40, plaster), zoomed)
		s.pixelIs(w.name+": zoomed", img, 20, 20, underLamp(plaster, 30), 4)

		img = w.draw(t, s.System, testutil.Blank(240, 40, plaster), nil)
		s.pixelIs(w.name+": with no lighting", img, 70, 20, plaster, 0)
	}
}

func TestStrongLightKeepsItsHue(t *testing.T) {
	s := onCPU(t)
	strong := lamp()
	strong.Light = 24
	s.add(20.5, 10.5, strong)
	s.steps(1, tick)
	// It has no blue, so its ceiling is 1.
	given := strong.Light * lampSide * lampSide * spreadAt(lightWeights, lampReach, lampSide, 30)
	red := 200 * (1 - 1/(4*given))
	for _, w := range bothWays {
		img := w.draw(t, s.System, testutil.Blank(64, 20, plaster), &emitters.DrawOptions{Lighting: &emitters.Lighting{Radius: lampReach}})
		s.pixelIs(w.name, img, 50, 10, color.RGBA{uint8(red), uint8(red * 128 / 255), 0, 255}, 3)
	}
}

func TestAmbientLight(t *testing.T) {
	s := onCPU(t)
	backdrop := func() *image.RGBA {
		return painted(16, 16, func(x, y int) color.RGBA { return color.RGBA{uint8(16*x + y), 100, uint8(y), 255} })
	}
	ambient := func(r, g, b float64) *emitters.DrawOptions {
		return &emitters.DrawOptions{Lighting: &emitters.Lighting{Ambient: particles.Color{R: r, G: g, B: b}}}
	}
	for _, w := range bothWays {
		samePixels(t, w.name+" in white light", w.draw(t, s.System, backdrop(), ambient(1, 1, 1)), backdrop())
		grey := color.RGBA{100, 100, 100, 200}
		// Light at most doubles a channel, and none is more than 1 above the least.
		s.pixelIs(w.name+" in bright light", w.draw(t, s.System, testutil.Blank(4, 4, grey), ambient(4, 1.5, 1)), 1, 1, color.RGBA{200, 150, 100, 200}, 1)
		s.pixelIs(w.name+" in red light", w.draw(t, s.System, testutil.Blank(4, 4, grey), ambient(math.Inf(1), 0.2, -1)), 1, 1, color.RGBA{100, 20, 0, 200}, 1)
	}
	for field, options := range map[string]*emitters.DrawOptions{
		"lighting.ambient": ambient(0, math.NaN(), 0),
		"lighting.radius":  {Lighting: &emitters.Lighting{Radius: -1}},
		"glowRadius":       {GlowRadius: math.NaN()},
	} {
		if bad := new(*particles.FieldError); !errors.As(s.Render(backdrop(), options), bad) || (*bad).Field != field {
			t.Errorf("a bad %s gives %v", field, *bad)
		}
	}
}

func layersAndSpritesReceiveLightInTheirOrder(t *testing.T, s *stage) {
	testutil.NeedGame(t)
	// Each of these is 40 px from the lamp.
	s.add(60.5, 60.5, lamp())
	s.add(100, 60, litSolid(0xc8c8c8, 8))
	s.add(20, 60, solid(0x00ff00, 16))
	s.add(20, 60, litSolid(0xc8c8c8, 8))
	s.add(60, 20, litSolid(0xc8c8c8, 16), solid(0x00ff00, 4))
	s.add(60, 100, solid(0x00ff00, 16))
	s.addTile(s.Root(), 56, 96, &tile{side: 8, color: plaster})
	s.steps(1, tick)
	for _, keep := range []bool{false, true} {
		options := atDusk()
		options.Lighting.KeepBackdrop = keep
		// The target is part of a larger image.
		whole := ebiten.NewImage(200, 200)
		whole.Fill(pureWhite)
		options.GeoM.Translate(33, 47)
		target, drawn := whole.SubImage(image.Rect(33, 47, 153, 167)).(*ebiten.Image), testutil.Blank(120, 120, pureBlack)
		before := s.stats().ReadBacks
		s.Draw(target, options)
		near(t, "waits", s.stats().ReadBacks-before, 0, 1)
		target.ReadPixels(drawn.Pix)
		s.pixelIs("the sprite", drawn, 60, 100, underLamp(plaster, 40), 3)
		if beside := whole.At(32, 60); beside != pureWhite {
			t.Errorf("a pixel beside the target is %v", beside)
		}
		whole.Deallocate()

		options.GeoM.Reset()
		for name, img := range map[string]*image.RGBA{"Draw": drawn, "Render": testutil.Rendering(t, s.System, testutil.Blank(120, 120, pureWhite), options)} {
			name += fmt.Sprint(", keeping the backdrop ", keep, ": ")
			s.pixelIs(name+"a lit layer", img, 100, 60, underLamp(plaster, 40), 3)
			s.pixelIs(name+"one over an unlit layer", img, 20, 60, underLamp(plaster, 40), 3)
			s.pixelIs(name+"that unlit layer", img, 14, 60, pureGreen, 0)
			s.pixelIs(name+"an unlit layer over a lit one", img, 60, 20, pureGreen, 0)
			s.pixelIs(name+"that lit layer", img, 60, 14, underLamp(plaster, 46), 3)
			s.pixelIs(name+"the backdrop", img, 90, 100, map[bool]color.RGBA{true: pureWhite, false: underLamp(pureWhite, 50)}[keep], 4)
		}
	}
}

func aFrameOfSeveralDrawingsWaitsOnce(t *testing.T, s *stage) {
	testutil.NeedGame(t)
	all := []emitters.Emitter{
		s.add(20.5, 20.5, lamp()), s.add(60, 20, litSolid(0xc8c8c8, 8)), s.add(20, 70, glowing(solid(0x0000ff, 4), 2)), s.add(-200, 20, lamp()),
	}
	options := atDusk()
	options.Lighting.KeepBackdrop, options.GlowRadius = true, 20
	lightMap, screen := ebiten.NewImage(96, 96), ebiten.NewImage(96, 96)
	defer lightMap.Deallocate()
	defer screen.Deallocate()
	read := func(img *ebiten.Image) *image.RGBA {
		pixels := testutil.Blank(96, 96, pureBlack)
		img.ReadPixels(pixels.Pix)
		return pixels
	}
	drawEach := func() {
		for _, e := range all {
			e.Draw(screen, options)
		}
	}
	var pictures []*image.RGBA
	for i, frame := range []func(){
		func() { s.DrawLightMap(lightMap, options); s.Draw(screen, options) },
		drawEach,
		func() { s.DrawLightMap(lightMap, options); drawEach() },
		func() { options.DisableGlow = true; drawEach(); s.DrawGlow(screen, options) },
		func() { s.Draw(screen, options); s.DrawGlow(screen, options) },
		func() { s.DrawLightMap(lightMap, options); s.Draw(screen, options); s.DrawGlow(screen, options) },
	} {
		waits := 0
		for range 4 { // the first few learn how the game draws
			s.steps(1, tick)
			screen.Fill(pureBlack)
			before := s.stats().ReadBacks
			frame()
			waits = s.stats().ReadBacks - before
		}
		near(t, fmt.Sprint("waits in a frame of kind ", i), waits, 0, 1)
		pictures = append(pictures, read(screen))
		s.pixelIs("the lit layer", pictures[i], 60, 20, underLamp(plaster, 40), 3)
		s.pixelIs("the map", read(lightMap), 60, 20, underLamp(pureWhite, 40), 4)
		_, greatest := testutil.Difference(pictures[i], pictures[0])
		near(t, "the difference from one drawing", greatest, 0, 2)
	}

	s.DrawLightMap(lightMap, nil)
	near(t, "blue in a map with no ambient light", int(read(lightMap).RGBAAt(60, 20).B), 0, 0)
}

// flickeringLamp is a fire of many particles, with smoke.
func flickeringLamp() *particles.Effect {
	smoke, flames := steady(30, 1), steady(200, 0.5)
	smoke.Lit, smoke.Size, smoke.Speed, smoke.Direction = true, particles.Fixed(20), particles.Fixed(40), particles.Fixed(-math.Pi/2)
	flames.Size, flames.Speed, flames.Direction = particles.Between(2, 9), particles.Between(5, 50), particles.Between(0, 2*math.Pi)
	flames.Color, flames.Glow, flames.Light = particles.Fade(particles.Hex(0xffc040, 0.5), particles.Hex(0xff2000, 0)), 2, 0.8
	return effectOf(smoke, flames)
}

func TestGlowAndLightDoNotChangeAsPoolsMove(t *testing.T) {
	testutil.NeedGame(t)
	s := automatic(t, 0)
	s.addIn(s.Root(), 64, 64, flickeringLamp(), nil)
	s.steps(60, tick)
	want := s.over(plaster, 128, 128, atDusk())
	s.addBallast()
	for route, costs := range map[string]render.Costs{"quads": {Carry: 1e9}, "overlays": {Quad: 1e9}} {
		s.steps(1, instant)
		s.setCosts(costs)
		mean, greatest := testutil.Difference(s.over(plaster, 128, 128, atDusk()), want)
		stats := s.Stats()
		if t.Logf("as %s: mean %.2f, greatest %v", route, mean, greatest); mean > 0.5 || stats.CPUPools > 0 || (stats.ReadbackPixels > 0) != (route == "overlays") {
			t.Errorf("on WebGPU as %s, pixels differ from the CPU's by a mean of %.2f; the stats are %+v", route, mean, stats)
		}
	}
}

func glowAndLightSurviveFilesAndSnapshots(t *testing.T, s *stage) {
	folder := t.TempDir()
	s.must(formats.Save(filepath.Join(folder, "lamp.json"), flickeringLamp()))
	reread, _, err := formats.Load(os.DirFS(folder), "lamp.json", nil)
	s.must(err)
	if l := reread.Layers; !l[0].Lit || l[1].Glow != 2 || l[1].Light != 0.8 {
		t.Errorf("the file gives lit %v, glow %v and light %v", l[0].Lit, l[1].Glow, l[1].Light)
	}
	// The flames' pool outgrows its first capacity.
	s.must(s.addIn(s.Root(), 48, 48, reread, nil).SetIntensity(4))
	s.steps(30, tick)
	want := s.over(plaster, 96, 96, atDusk())
	if lit := want.RGBAAt(90, 90); lit.R < 60 {
		t.Errorf("the wall is %v, and so hardly lit", lit)
	}
	unculled := atDusk()
	unculled.DisableCulling = true
	samePixels(t, "with no culling", s.over(plaster, 96, 96, unculled), want)

	saved, err := s.Save()
	s.must(err)
	var file bytes.Buffer
	s.must(snapshot.Write(&file, saved))
	read, err := snapshot.Read(&file)
	s.must(err)
	s.must(s.Load(read))
	samePixels(t, "after loading", s.over(plaster, 96, 96, atDusk()), want)
}

func glowAndLightAtTheirLimits(t *testing.T, s *stage) {
	s.add(1, 1, glowing(lamp(), 100))
	s.steps(1, tick)
	for _, size := range []image.Point{{1, 1}, {3000, 2}} {
		for _, radius := range []float64{1e-300, 3, math.Inf(1)} {
			for _, zoom := range []float64{0, 1, 1e6} {
				options := lookingAt(0, 0, zoom)
				options.GlowRadius, options.Lighting = radius, &emitters.Lighting{Ambient: particles.Color{R: 1, G: 1, B: 1}, Radius: radius}
				for _, w := range bothWays {
					// Neither can darken, and the lamp has no blue to add.
					if got := w.draw(t, s.System, testutil.Blank(size.X, size.Y, plaster), options).RGBAAt(size.X-1, 0); got.R < 200 || (got.B != 200 && got.B != 0) {
						t.Errorf("%s on %v with a radius of %g and a zoom of %g gives %v", w.name, size, radius, zoom, got)
					}
				}
			}
		}
	}
}

func glowAndLightAllocateNothing(t *testing.T, s *stage) {
	testutil.NeedGame(t)
	screen, options := ebiten.NewImage(32, 32), atDusk()
	defer screen.Deallocate()
	options.GlowRadius, options.Lighting.Radius = 12, 12 // two levels, so that 150 frames are quick
	s.add(16, 16, glowing(lamp(), 0.5), litSolid(0xffffff, 4), glowing(solid(0xffffff, 1), 9))
	allocatesNothing(t, func() {
		s.must(s.Advance(tick))
		s.DrawLightMap(screen, options)
		s.Draw(screen, options)
	})
}

func TestLightDoesNotDependOnEarlierDrawings(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.addIn(s.Root(), 48, 60, flickeringLamp(), nil)
		s.steps(30, tick)
		options := &emitters.DrawOptions{GlowRadius: 48, Lighting: &emitters.Lighting{Radius: 120}}
		draw := func(side int) *image.RGBA {
			return testutil.Picture(t, s.System, testutil.Blank(side, side, plaster), options)
		}
		first := draw(96)
		draw(700)
		_, greatest := testutil.Difference(first, draw(96))
		near(t, "the difference from the first drawing", greatest, 0, 0)
	})
}
