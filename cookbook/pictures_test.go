package cookbook

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/lafriks/go-tiled"
	"github.com/lafriks/go-tiled/render"
	"github.com/setanarut/kamera/v2"
	"github.com/yohamta/donburi"
	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

func TestPictures(t *testing.T) {
	for name, scene := range scenes {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			var file bytes.Buffer
			s.ok((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, scene(s)))
			if file.Len() > 50_000 {
				t.Errorf("it takes %d bytes", file.Len())
			}
			if *update {
				s.ok(os.WriteFile("../docs/images/cookbook/"+name+".png", file.Bytes(), 0o644))
			}
		})
	}
}

// doubled enlarges a frame, and writes a caption on each equal part of its width.
func doubled(frame *image.RGBA, captions ...string) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 2*viewWidth, 2*viewHeight))
	draw.NearestNeighbor.Scale(picture, picture.Rect, frame, frame.Rect, draw.Src, nil)
	for i, caption := range captions {
		pen := font.Drawer{Dst: picture, Src: image.White, Face: basicfont.Face7x13, Dot: fixed.P(8+i*2*viewWidth/len(captions), 16)}
		pen.DrawString(caption)
	}
	return picture
}

// sideBySide joins the left halves of two frames.
func sideBySide(left, right *image.RGBA) *image.RGBA {
	put(left, right, viewWidth/2, 0)
	draw.Draw(left, image.Rect(viewWidth/2-1, 0, viewWidth/2, viewHeight), image.Black, image.Point{}, draw.Src)
	return left
}

func firePalette() (palette []particles.Color) {
	for _, ink := range append([]uint32{0x46282c, 0x4a4a56, 0xb8421e, 0xea7420, 0xffb030, 0xfffbe0}, duskInks...) {
		palette = append(palette, particles.Hex(ink, 1))
	}
	return palette
}

// watchFountain plays a copy of the page's effect file, and returns a function that edits it.
func (s *stage) watchFountain(x, y float64) (e emitters.Emitter, edit func(replacements ...string)) {
	text, err := os.ReadFile("testdata/reload.json")
	s.ok(err)
	folder := s.TempDir()
	edit = func(replacements ...string) {
		s.ok(os.WriteFile(filepath.Join(folder, "fountain.json"), []byte(strings.NewReplacer(replacements...).Replace(string(text))), 0o600))
	}
	edit()
	fountain, err := watch(s.fx, os.DirFS(folder), "fountain.json")
	s.ok(err)
	return s.emitter(s.fx.Play(fountain, x, y)), edit
}

func (s *stage) figure(art *image.RGBA, x, y float64) emitters.Sprite {
	sprite, err := newFigure(s.fx, ebiten.NewImageFromImage(art))
	s.ok(err)
	s.ok(stand(sprite.Node, x, y))
	return sprite
}

func (s *stage) spawn(world donburi.World, effect *particles.Effect, x, y float64) *donburi.Entry {
	entry := world.Entry(world.Create(position, emitter))
	position.SetValue(entry, particles.Vec2{X: x, Y: y})
	emitter.SetValue(entry, s.emitter(playScaled(s.fx, effect, x, y, 0.25)))
	return entry
}

func (s *stage) tiledLevel() *tiled.Map {
	level, err := tiled.LoadFile("testdata/level.tmx")
	s.ok(err)
	s.ok(setTiledLevel(s.fx, level))
	return level
}

// scenes has the picture of each recipe, by the name of its file.
var scenes = map[string]func(s *stage) *image.RGBA{
	"pixelart": func(s *stage) *image.RGBA {
		back := field(flat)
		onFloor(back, treeArt, 128)
		onFloor(back, heroArt, 44)
		onFloor(back, logsArt, 80)
		s.ok(usePixelArt(s.fx, firePalette()...))
		s.emitter(playScaled(s.fx, presets.Campfire(), 80, floor-4, 0.2))
		s.run(20)
		return doubled(s.over(back))
	},
	"muzzle": func(s *stage) *image.RGBA {
		back := dungeon(flat)
		x, y := gunner(back, 40)
		onFloor(back, slimeArt, 128)
		put(back, sketch("ooyyww"), 96, int(y))
		for _, ticks := range []int{12, 2} {
			s.ok(flash(s.fx, x, y, 0))
			s.run(ticks)
		}
		return doubled(s.over(back))
	},
	"sparks": func(s *stage) *image.RGBA {
		back := dungeon(room)
		gunner(back, 20)
		put(back, sketch("..b.. .bbb. b.b.b "+strings.Repeat("..b.. ", 27)), 68, floor-30)
		shaft := strings.Repeat("b", 30)
		put(back, sketch("..b"+strings.Repeat(".", 27)+" .b "+shaft+" .b ..b"), 106, 24)
		sparks := s.emitter(newSparks(s.fx))
		for _, ticks := range []int{8, 6} {
			s.ok(strike(sparks, 136, 26, -1, 0))
			s.ok(strike(sparks, 70, floor, 0, -1))
			s.run(ticks)
		}
		return doubled(s.over(back))
	},
	"trail": func(s *stage) *image.RGBA {
		back := field(flat)
		onFloor(back, heroArt, 14)
		put(back, ghostArt, 136, 34)
		at := func(tick float64) (x, y float64) { return 22 + 4*tick, 60 - 1.1*tick - 14*math.Sin(tick/4) }
		e := s.emitter(startTrail(s.fx, 22, 60))
		for tick := range 25 {
			x, y := at(float64(tick))
			s.ok(e.SetPosition(x, y))
			s.run(1)
		}
		frame := s.over(back)
		x, y := at(24)
		put(frame, orbArt, int(x)-2, int(y)-2)
		return doubled(frame)
	},
	"beam": func(s *stage) *image.RGBA {
		back := dungeon(flat)
		x, y := gunner(back, 20)
		put(back, ghostArt, 124, 28)
		s.ok(aimBeam(s.emitter(startBeam(s.fx)), x+2, y, 123, 40))
		s.run(20)
		return doubled(s.over(back))
	},
	"coins": func(s *stage) *image.RGBA {
		back := dungeon(flat)
		onFloor(back, heroArt, 30)
		onFloor(back, chestArt, 125)
		coins, score := s.emitter(newCoins(s.fx, coinArt)), 0
		for tick := range 62 {
			if tick%4 == 0 {
				s.ok(dropCoins(coins, 125, floor-9, 2, 1))
			}
			worth, err := collectCoins(s.fx, coins, 30, floor-8)
			s.ok(err)
			score += worth
			s.run(1)
		}
		return doubled(s.over(back), fmt.Sprint("COINS ", score))
	},
	"blood": func(s *stage) *image.RGBA {
		back := dungeon(room)
		gunner(back, 24)
		put(back, ghostArt, 70, 36)
		s.ok(setLevel(s.fx, room, tileSize))
		blood := s.emitter(newBlood(s.fx))
		for _, ticks := range []int{30, 30, 60, 11} {
			s.ok(bleed(blood, 84, 44, -0.4))
			s.run(ticks)
		}
		return doubled(s.over(back))
	},
	"weather": func(s *stage) *image.RGBA {
		back := field(porch)
		lay(back, porch[:5], stoneArt, stoneArt)
		onFloor(back, heroArt, 86)
		onFloor(back, treeArt, 20)
		s.ok(setLevel(s.fx, porch, tileSize))
		s.ok(startRain(s.fx))
		s.camera.Translate(0, 90) // the picture is the screen's lower left quarter
		s.ok(setView(s.fx, s.camera))
		s.camera.Reset()
		s.run(60)
		return doubled(s.over(back))
	},
	"torch": func(s *stage) *image.RGBA {
		back := lay(bricks(0x8c8088, 0x9c9094, 0x5c5460), flat, stoneArt, stoneArt)
		onFloor(back, heroArt, 42)
		onFloor(back, chestArt, 84)
		onFloor(back, slimeArt, 142)
		put(back, sconceArt, 57, 45)
		s.emitter(lightTorch(s.fx, 60, 45))
		s.draw = drawByNight
		s.run(20)
		return doubled(s.over(back))
	},
	"hitstop": func(s *stage) *image.RGBA {
		back := dungeon(flat)
		onFloor(back, heroArt, 18)
		put(back, swordArt, 21, floor-10)
		put(back, ghostArt, 46, floor-21)
		var stop hitStop
		s.ok(stop.start(s.fx, 42, floor-10))
		after := func(ticks int) *image.RGBA {
			for range ticks {
				s.ok(stop.update(s.fx))
				s.run(1)
			}
			return s.over(back)
		}
		return doubled(sideBySide(after(6), after(7)), "ticks 1 to 6", "tick 13")
	},
	"ysort": func(s *stage) *image.RGBA {
		for _, x := range []float64{56, 106} {
			s.figure(logsArt, x, 62)
			s.ok(stand(s.emitter(playScaled(s.fx, presets.Campfire(), x, 59, 0.15)).Node, x, 59))
		}
		s.figure(heroArt, 50, 65)
		s.figure(heroArt, 100, 55)
		s.figure(treeArt, 118, 66)
		s.figure(treeArt, 65, 50)
		s.figure(treeArt, 18, 34)
		s.figure(treeArt, 146, 30)
		s.figure(treeArt, 14, 84)
		s.run(20)
		return doubled(s.over(meadow()))
	},
	"shader": func(s *stage) *image.RGBA {
		back := dungeon(flat)
		gunner(back, 12)
		dissolve := newDissolve(ghostArt)
		for i, ticks := range []int{10, 10, 10, 14, 1} {
			s.emitter(s.fx.Play(dissolve, float64(142-25*i), 55))
			s.run(ticks)
		}
		return doubled(s.over(back))
	},
	"reload": func(s *stage) *image.RGBA {
		back := field(flat)
		onFloor(back, basinArt, 40)
		_, edit := s.watchFountain(40, floor-7)
		s.run(70)
		before := s.over(back)
		edit(`"#ffffff", "#29adff"`, `"#ffec27", "#f04"`, "110, 135", "130, 160")
		s.run(100)
		return doubled(sideBySide(before, s.over(back)), "playing", "the file is saved")
	},
	"saving": func(s *stage) *image.RGBA {
		back := field(flat)
		onFloor(back, heroArt, 12)
		s.emitter(playScaled(s.fx, presets.Explosion(), 48, 50, 0.2))
		s.run(14)
		path := filepath.Join(s.TempDir(), "quick.sbxstate")
		s.ok(save(s.fx, path))
		later := newStage(s.T)
		s.ok(load(later.fx, path))
		return doubled(sideBySide(s.over(back), later.over(back)), "saved", "loaded")
	},
	"level": func(s *stage) *image.RGBA {
		back := field(flat)
		onFloor(back, heroArt, 12)
		s.emitter(playScaled(s.fx, presets.Campfire(), 48, floor-4, 0.15))
		s.run(40)
		first := s.over(back)
		endLevel(s.fx)
		s.ok(s.emitter(lightTorch(s.fx, 48, 45)).SetRecolor(particles.Hex(0x29adff, 1)))
		s.run(40)
		back = dungeon(flat)
		onFloor(back, heroArt, 12)
		return doubled(sideBySide(first, s.over(back)), "level 1", "level 2")
	},
	"kamera": func(s *stage) *image.RGBA {
		testutil.NeedGame(s)
		world := field(flat)
		onFloor(world, heroArt, 52)
		onFloor(world, logsArt, 76)
		onFloor(world, treeArt, 112)
		s.emitter(playScaled(s.fx, presets.Campfire(), 76, floor-4, 0.15))
		cam := kamera.NewCamera(0, 0, viewWidth, viewHeight)
		cam.ZoomFactor, cam.Angle = 1.4, -0.15
		var err error
		s.camera, err = follow(s.fx, cam, 80, 48)
		s.ok(err)
		s.run(20)
		s.draw = func(fx *emitters.System, screen *ebiten.Image, camera ebiten.GeoM) {
			cam.Draw(ebiten.NewImageFromImage(world), &ebiten.DrawImageOptions{}, screen)
			drawByDay(fx, screen, camera)
		}
		return doubled(s.over(world))
	},
	"donburi": func(s *stage) *image.RGBA {
		world, jet := donburi.NewWorld(), presets.Exhaust()
		stopWithEntities(world)
		s.spawn(world, jet, 10, 20)
		s.spawn(world, jet, -30, 70)
		doomed := s.spawn(world, jet, 15, 45)
		for tick := range 60 {
			if tick == 46 {
				s.emitter(playScaled(s.fx, presets.Explosion(), position.Get(doomed).X+6, 45, 0.1))
				doomed.Remove()
			}
			for entry := range position.Iter(world) {
				position.Get(entry).X += 2
			}
			s.ok(moveEmitters(world))
			s.run(1)
		}
		frame := s.over(space())
		for entry := range position.Iter(world) {
			put(frame, shipArt, int(position.Get(entry).X), int(position.Get(entry).Y)-4)
		}
		return doubled(frame)
	},
	"tiled": func(s *stage) *image.RGBA {
		renderer, err := render.NewRenderer(s.tiledLevel())
		s.ok(err)
		s.ok(renderer.RenderVisibleLayers())
		back := dusk()
		put(back, renderer.Result, 0, 0)
		onFloor(back, heroArt, 112)
		s.emitter(s.fx.Play(&particles.Effect{Layers: []particles.Layer{{
			Rate: 150, Life: particles.Fixed(12), Shape: particles.Shape{Kind: particles.ShapeLine, Width: viewWidth + 20},
			Speed: particles.Between(30, 50), Direction: particles.Around(math.Pi/2, 0.1), Sprite: image.White, Size: particles.Between(1, 1.52),
			Collision: particles.Collision{Response: particles.ResponseStick},
		}}}, viewWidth/2, -2))
		s.run(500)
		return doubled(s.over(back))
	},
}
