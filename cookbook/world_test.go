package cookbook

import (
	"image"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

func TestAScaledPresetDrawsOnlyThePalette(t *testing.T) {
	s := newStage(t)
	s.ok(usePixelArt(s.fx, firePalette()...))
	s.emitter(playScaled(s.fx, presets.Campfire(), 80, 80, 0.15))
	s.run(1)
	allowed := color.Palette{color.Black}
	for _, ink := range firePalette() {
		allowed = append(allowed, ink)
	}
	frame := s.over(black())
	for i := range viewWidth * viewHeight {
		if c := frame.At(i%viewWidth, i/viewWidth); c != color.RGBAModel.Convert(allowed.Convert(c)) {
			t.Fatalf("%v is not in the palette", c)
		}
	}
	if box := bright(frame); box.Dx() < 10 || box.Dx() > 40 {
		t.Errorf("the fire covers %v", box)
	}
}

// wantOnTiles fails unless every particle lies still, just outside a solid tile.
func (s *stage) wantOnTiles(all []particles.Particle, solid func(column, row int) bool) {
	s.Helper()
	in := func(x, y float64) bool { return solid(int(x/tileSize), int(y/tileSize)) }
	for _, p := range all {
		x, y := p.Position.X, p.Position.Y
		if touches := in(x, y+0.1) || in(x, y-0.1) || in(x+0.1, y) || in(x-0.1, y); !touches || in(x, y) || math.Hypot(p.Velocity.X, p.Velocity.Y) > 0.01 {
			s.Fatalf("a particle is at %v, moving at %v", p.Position, p.Velocity)
		}
	}
}

func TestBloodSticksToTheTiles(t *testing.T) {
	s := newStage(t)
	s.ok(setLevel(s.fx, room, tileSize))
	blood := s.emitter(newBlood(s.fx))
	s.ok(bleed(blood, 90, 44, 0))
	s.run(600)
	drops := s.live(blood, 0)
	s.wantOnTiles(drops, func(column, row int) bool { return room[row][column] == '#' })
	if onWall := slices.ContainsFunc(drops, func(p particles.Particle) bool { return p.Position.Y < 50 }); len(drops) != 60 || !onWall {
		t.Errorf("there are %d drops; some are on the wall: %v", len(drops), onWall)
	}
}

func TestRainFollowsTheCameraAndKeepsFromUnderARoof(t *testing.T) {
	s := newStage(t)
	s.ok(setLevel(s.fx, porch, tileSize))
	s.ok(startRain(s.fx))
	rain := s.fx.Root().Children()[0].(emitters.Emitter)
	within := func(box image.Rectangle) (count int) {
		for layer := range 2 {
			for _, drop := range s.live(rain, layer) {
				if image.Pt(int(drop.Position.X), int(drop.Position.Y)).In(box) {
					count++
				}
			}
		}
		return count
	}
	s.ok(setView(s.fx, s.camera))
	var dry, wet int
	for range 60 {
		s.run(1)
		dry, wet = dry+within(image.Rect(70, 41, 118, floor)), wet+within(image.Rect(0, 41, 48, floor))
	}
	if dry != 0 || wet < 200 {
		t.Errorf("%d drops were seen under the roof, and %d beside it", dry, wet)
	}
	s.camera.Translate(-5000, 0)
	s.ok(setView(s.fx, s.camera))
	s.run(1)
	if count := within(image.Rect(5000, 0, 5320, 180)); count < 250 {
		t.Errorf("after a cut, %d drops are in view", count)
	}
}

func TestATorchLightsTheWallNearIt(t *testing.T) {
	s := newStage(t)
	s.draw = drawByNight
	s.emitter(lightTorch(s.fx, 20, 45))
	s.run(10)
	frame := s.over(testutil.Blank(320, 180, color.Gray{Y: 128}))
	if near := frame.RGBAAt(40, 50); near.R < 100 || near.R <= near.B {
		t.Errorf("near the torch, a grey wall is %v", near)
	}
	if far := frame.RGBAAt(300, 50); far.R > 32 || far.B < 48 {
		t.Errorf("far from the torch, a grey wall is %v", far)
	}
}

// block is one red particle that stays where it is played.
func block(size float64) *particles.Effect {
	return &particles.Effect{Layers: []particles.Layer{{
		Bursts: []particles.Burst{{Count: 1}}, Life: particles.Fixed(10),
		Sprite: image.White, Size: particles.Fixed(size), Color: particles.Fade(particles.Hex(0xff0000, 1)),
	}}}
}

func TestWhatStandsLowerIsInFront(t *testing.T) {
	s := newStage(t)
	hero := s.figure(testutil.Blank(15, 30, color.White), 80, 0)
	s.ok(stand(s.emitter(s.fx.Play(block(20), 80, 45)).Node, 80, 45))
	covered := func(heroY float64) bool {
		s.ok(stand(hero.Node, 80, heroY))
		s.run(1)
		return s.over(black()).RGBAAt(80, 40) != color.RGBA{255, 255, 255, 255}
	}
	if !covered(44) || covered(46) || !covered(43) {
		t.Error("the hero is not behind the particle when above it, and in front when below")
	}
	s.emitter(s.fx.Play(block(20), 80, 45))
	if !covered(46) {
		t.Error("an effect that does not stand is not on top")
	}
}

func TestSavingTheFileChangesThePlayingEffect(t *testing.T) {
	s := newStage(t)
	fountain, edit := s.watchFountain(80, 80)
	s.run(60)
	before := bright(s.over(black()))
	edit("[110, 135]", "180")
	s.run(30 + 60)
	if after := bright(s.over(black())); after.Min.Y > before.Min.Y-20 || fountain.Effect().Layers[0].Speed != particles.Fixed(180) {
		t.Errorf("the fountain covered %v, and with a higher speed covers %v", before, after)
	}
}

// A game has many recipes at once.
type game struct {
	*stage
	sparks, coins, blood emitters.Emitter
	stop                 hitStop
	score                int
}

func newGame(t *testing.T) *game {
	g := &game{stage: newStage(t)}
	g.draw = drawByNight
	g.ok(setLevel(g.fx, room, tileSize))
	g.ok(startRain(g.fx))
	g.emitter(lightTorch(g.fx, 60, 45))
	g.sparks, g.coins, g.blood = g.emitter(newSparks(g.fx)), g.emitter(newCoins(g.fx, coinArt)), g.emitter(newBlood(g.fx))
	return g
}

// fight ends a few ticks after a blow, with everything in the air.
func (g *game) fight() *image.RGBA {
	for tick := range 50 {
		if tick%35 == 0 {
			g.ok(flash(g.fx, 30, 60, 0))
			g.ok(strike(g.sparks, 136, 30, -1, 0))
			g.ok(bleed(g.blood, 90, 40, 0))
			g.ok(dropCoins(g.coins, 90, 60, 5, 1))
			g.ok(g.stop.start(g.fx, 90, 40))
			g.emitter(g.fx.Play(newDissolve(ghostArt), 90, 40))
		}
		worth, err := collectCoins(g.fx, g.coins, 20, 60)
		g.ok(err)
		g.score += worth
		g.ok(setView(g.fx, ebiten.GeoM{}))
		g.ok(g.stop.update(g.fx))
		g.run(1)
		if tick%12 == 0 {
			g.over(dungeon(room))
		}
	}
	return g.over(dungeon(room))
}

func TestAGameOfManyRecipesResumesExactly(t *testing.T) {
	g, path := newGame(t), filepath.Join(t.TempDir(), "quick.sbxstate")
	g.fight()
	g.ok(save(g.fx, path))
	savedScore := g.score
	want, wantScore := g.fight(), g.score
	if wantScore == savedScore {
		t.Fatal("no coin was collected after the save")
	}
	for name, loaded := range map[string]*game{"the same game": g, "a new game": newGame(t)} {
		if err := load(loaded.fx, path+".missing", &loaded.sparks); err == nil || !loaded.sparks.Valid() {
			t.Errorf("%s: a missing file gives %v, or loses an emitter", name, err)
		}
		g.ok(load(loaded.fx, path, &loaded.sparks, &loaded.coins, &loaded.blood))
		loaded.score = savedScore
		if _, greatest := testutil.Difference(loaded.fight(), want); greatest != 0 || loaded.score != wantScore {
			t.Errorf("%s differs by up to %v, and scores %d, want %d", name, greatest, loaded.score, wantScore)
		}
	}
}

func TestALevelEndsWithOnlyWhatIsKept(t *testing.T) {
	g := newGame(t)
	g.figure(heroArt, 20, 60)
	g.fight()
	endLevel(g.fx, g.sparks, g.blood)
	if nodes, live := len(g.fx.Root().Children()), g.fx.Stats().Live; nodes != 2 || live != 0 || !g.sparks.Valid() || g.coins.Valid() {
		t.Errorf("%d nodes and %d particles are left", nodes, live)
	}
}

func TestLoadRefusesToLoseAnEmitterWithNoName(t *testing.T) {
	s, path := newStage(t), filepath.Join(t.TempDir(), "quick.sbxstate")
	torch := s.emitter(lightTorch(s.fx, 20, 45))
	s.ok(save(s.fx, path))
	if err := load(s.fx, path, &torch); err == nil || !torch.Valid() {
		t.Errorf("the error is %v, and the torch is valid: %v", err, torch.Valid())
	}
}
