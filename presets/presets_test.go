package presets_test

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"log"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

func Example() {
	fx, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = fx.Close() }()

	// A preset is plain data: this one burns without heat haze.
	fire := presets.Campfire()
	fmt.Println("dropping the", fire.Layers[0].Name)
	fire.Layers = fire.Layers[1:]
	if _, err := fx.Play(fire, 320, 400); err != nil {
		fmt.Println(err)
	}
	// Output: dropping the haze
}

func eachPreset(t *testing.T, test func(t *testing.T, effect *particles.Effect)) {
	t.Helper()
	for _, name := range presets.Names() {
		effect, _ := presets.ByName(name)
		t.Run(name, func(t *testing.T) { test(t, effect) })
	}
}

func isGas(effect *particles.Effect) bool { return effect.Layers[0].Gas != nil }

func play(t *testing.T, effect *particles.Effect, seed uint64) (*emitters.System, emitters.Emitter) {
	t.Helper()
	fx := testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendCPU, Seed: seed})
	e, err := fx.Root().NewEmitter(effect, nil)
	must(t, err)
	return fx, e
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, fx *emitters.System, ticks int) {
	t.Helper()
	for range ticks {
		must(t, fx.Update())
	}
}

func live(t *testing.T, e emitters.Emitter, layer int) []particles.Particle {
	t.Helper()
	found, err := e.Pool(layer).Read(nil)
	must(t, err)
	return found
}

func TestByName(t *testing.T) {
	if got := len(presets.Names()); got != 24 {
		t.Errorf("there are %d presets, want 24", got)
	}
	for _, name := range presets.Names() {
		if effect, found := presets.ByName(name); !found || effect.Name != name {
			t.Errorf("ByName(%q) = %v, %t", name, effect, found)
		}
	}
	if _, found := presets.ByName("Campfire"); !found {
		t.Error("a capital letter hides a preset")
	}
	if effect, found := presets.ByName("volcano"); found || effect != nil {
		t.Errorf("an unknown name gives %v, %t", effect, found)
	}
}

// scribble changes every number that can be reached without entering an image.
func scribble(v reflect.Value) {
	switch v.Kind() {
	case reflect.Float64:
		v.SetFloat(v.Float() + 1)
	case reflect.Uint64:
		v.SetUint(v.Uint() + 1)
	case reflect.Int:
		v.SetInt(v.Int() + 1)
	case reflect.Pointer:
		scribble(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			scribble(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			scribble(v.Field(i))
		}
	default:
	}
}

func TestEffectsAreFreshAndShareOnlyImages(t *testing.T) {
	eachPreset(t, func(t *testing.T, first *particles.Effect) {
		_, e := play(t, first, 1)
		before := e.Effect()
		scribble(reflect.ValueOf(first))
		second, _ := presets.ByName(first.Name)
		if _, e = play(t, second, 1); !reflect.DeepEqual(e.Effect(), before) {
			t.Error("changing one effect changed the next")
		}
		names := map[string]bool{"": true}
		for i, l := range second.Layers {
			if names[l.Name] {
				t.Errorf("layer %d is named %q", i, l.Name)
			}
			names[l.Name] = true
			if l.Sprite != first.Layers[i].Sprite || l.Flipbook.Motion != first.Layers[i].Flipbook.Motion {
				t.Errorf("the images of %s were made twice", l.Name)
			}
		}
	})
}

// brief has a tick at which each short one-shot is at its height, or a gas has formed.
var brief = map[string]int{"dust": 14, "hit": 3, "muzzleflash": 2, "shockwave": 12, "splash": 15, "heal": 40, "gasfire": 40, "gassmoke": 40, "fireball": 20}

func TestPresetsShowOnDarkAndLight(t *testing.T) {
	testutil.SkipIfShort(t, "it draws every preset in software")
	eachPreset(t, func(t *testing.T, effect *particles.Effect) {
		if isGas(effect) {
			effect.Prewarm = 0 // it is slow
		}
		fx, e := play(t, effect, 1)
		run(t, fx, cmp.Or(brief[effect.Name], 90))
		bounds := e.Bounds()
		var view emitters.DrawOptions
		view.GeoM.Translate(-bounds.MinX, -bounds.MinY)
		for _, shade := range []uint8{10, 200} {
			picture := testutil.Blank(int(bounds.MaxX-bounds.MinX), int(bounds.MaxY-bounds.MinY), color.Gray{Y: shade})
			must(t, fx.Render(picture, &view))
			if changed := countChanged(picture, shade); changed < 500 {
				t.Errorf("only %d pixels stand out from grey %d", changed, shade)
			}
		}
		if lost := fx.Stats().Overwritten; lost > 0 {
			t.Errorf("%d particles were overwritten", lost)
		}
	})
}

func countChanged(picture *image.RGBA, shade uint8) (changed int) {
	for i := 0; i < len(picture.Pix); i += 4 {
		rgb := picture.Pix[i:]
		if int(max(rgb[0], rgb[1], rgb[2])) > int(shade)+16 || int(min(rgb[0], rgb[1], rgb[2])) < int(shade)-16 {
			changed++
		}
	}
	return changed
}

func TestPresetsFollowTheWind(t *testing.T) {
	eachPreset(t, func(t *testing.T, effect *particles.Effect) {
		if effect.Name == "shockwave" || effect.Name == "heal" {
			return // they are only light
		}
		if isGas(effect) {
			return // its smoke is no particles
		}
		meanX := func(wind float64) (mean float64) {
			fx, e := play(t, effect, 1)
			must(t, fx.SetWind(particles.Wind{Velocity: particles.Vec2{X: wind}}))
			if effect.Name == "lightning" || effect.Name == "beam" {
				must(t, fx.SetWind(particles.Wind{Velocity: particles.Vec2{X: 20 * wind}})) // only a few brief sparks feel it
			}
			if ticks, short := brief[effect.Name]; short {
				run(t, fx, ticks+15)
			} else {
				run(t, fx, 110)
			}
			for layer := range effect.Layers {
				for _, p := range live(t, e, layer) {
					mean += p.Position.X
				}
			}
			return mean / float64(fx.Stats().Live)
		}
		if still, blown := meanX(0), meanX(300); !(blown > still+3) {
			t.Errorf("the mean x is %.1f in still air and %.1f in a wind", still, blown)
		}
	})
}

func TestTheFirstTenKeepTheirLayers(t *testing.T) {
	const fire = "haze glow smoke flames licks core embers"
	for name, want := range map[string]string{
		"campfire": fire, "torch": fire, "smoke": "wisps billows", "explosion": "shockwave flash smoke fireball debris streamers sparks",
		"sparks": "glow sparks flare", "rain": "drizzle drops splashes", "snow": "far flakes near", "exhaust": "trail glow plume jet sparks",
		"fireworks": "shell wake flash stars trails heart glitter", "magic": "aura mist wisps ribbons dust glints heart",
	} {
		effect, _ := presets.ByName(name)
		var layers []string
		for _, l := range effect.Layers {
			layers = append(layers, l.Name)
		}
		if got := strings.Join(layers, " "); got != want {
			t.Errorf("%s has %s, want %s", name, got, want)
		}
	}
}

func TestBeamsAndBoltsReachBothEndsOfTheirPathAtEveryTick(t *testing.T) {
	for layer, effect := range map[int]*particles.Effect{1: presets.Beam(), 2: presets.Lightning()} {
		fx, e := play(t, effect, 1)
		must(t, e.SetPath(particles.Vec2{X: 10, Y: 20}, particles.Vec2{X: -300, Y: 400}))
		for tick := range 60 {
			run(t, fx, 1)
			points := live(t, e, layer)
			if len(points) != effect.Layers[layer].MinLive {
				t.Fatalf("%s has %d points at tick %d", effect.Name, len(points), tick)
			}
			first, last := points[0].Position, points[len(points)-1].Position
			if math.Hypot(first.X-10, first.Y-20)+math.Hypot(last.X+300, last.Y-400) > 0.01 {
				t.Fatalf("%s runs from %v to %v at tick %d", effect.Name, first, last, tick)
			}
		}
	}
}

type floor float64

func (y floor) Colliders() []particles.Collider {
	return []particles.Collider{{ID: 1, Points: []particles.Vec2{{X: -2000, Y: float64(y)}, {X: 2000, Y: float64(y)}}}}
}

func TestRainAndSnowFillAViewFarFromTheirEmitter(t *testing.T) {
	for _, effect := range []*particles.Effect{presets.Rain(), presets.Snow()} {
		effect.Prewarm = 0
		fx, _ := play(t, effect, 1)
		var view emitters.DrawOptions
		view.GeoM.Translate(-50_000, 9000)
		picture := testutil.Blank(320, 240, color.Gray{Y: 10})
		must(t, fx.SetView(view.GeoM, picture.Rect))
		run(t, fx, 90)
		must(t, fx.Render(picture, &view))
		if changed := countChanged(picture, 10); changed < 300 {
			t.Errorf("%s shows in only %d pixels", effect.Name, changed)
		}
	}
}

func TestRainDiesInSplashes(t *testing.T) {
	const drops, splashes, ground = 1, 2, 300
	fx, e := play(t, presets.Rain(), 1)
	fx.SetColliders(floor(ground))
	run(t, fx, 90)
	for _, p := range live(t, e, drops) {
		if p.Position.Y > ground {
			t.Fatalf("a drop is under the floor, at %v", p.Position)
		}
	}
	above := 0
	for _, p := range live(t, e, splashes) {
		if p.Position.Y < ground && p.Position.Y > ground-30 {
			above++
		}
	}
	if above < 100 {
		t.Errorf("only %d splashes are just above the floor", above)
	}
}
