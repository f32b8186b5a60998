package formats_test

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"
	"math/cmplx"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

// Each file in testdata/faults has one feature that is easily imported wrongly. The
// right values are from the tools' equations at 60 Hz.
var faults = os.DirFS("testdata/faults")

func liveInFault(t *testing.T, name string, seconds float64) []particles.Particle {
	t.Helper()
	effect, warnings, err := formats.Load(faults, name, nil)
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	fx := must(emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU}))
	defer func() { _ = fx.Close() }()
	e := must(fx.Root().NewEmitter(effect, nil))
	for range int(math.Round(seconds * hertz)) {
		must(0, fx.Advance(1.0/hertz))
	}
	return must(e.Pool(0).Read(nil))
}

func TestFaultsHaveTheRightNumbersAlive(t *testing.T) {
	for _, c := range []struct {
		name                  string
		seconds, want, within float64
	}{
		{"life-curve.p", 0.25, 40, 0},
		{"life-curve.p", 0.5, 0, 0},
		{"cap-fill.plist", 0.25, 197, 4},
		{"loop-min.p", 0.1, 30, 0},
		{"short-duration.plist", 0.1, 10, 0},
		{"life-offset.p", 0.5, 19, 1},
		{"known-keys.plist", 0.5, 10, 0},
		{"sibling/effects/puff.p", 0.5, 51, 0},
	} {
		near(t, fmt.Sprint(c.name, " at ", c.seconds), float64(len(liveInFault(t, c.name, c.seconds))), c.want, c.within)
	}
}

func TestFaultsHaveTheRightPlaces(t *testing.T) {
	var xs []float64
	for _, p := range liveInFault(t, "offset-range.p", 0.9) {
		xs = append(xs, p.Position.X)
		near(t, "a y on the line", p.Position.Y, 0, 0)
	}
	near(t, "the line's width", slices.Max(xs)-slices.Min(xs), 200, 10)

	for _, p := range liveInFault(t, "life-offset.p", 1.0/hertz) {
		near(t, "a newborn's distance", cmplx.Abs(onScreen(p)), 81, 2)
	}
	star := liveInFault(t, "even-burst.json", 0.5)
	near(t, "the star's points", float64(len(star)), 8, 0)
	for i, p := range star {
		near(t, "a point's error", cmplx.Abs(onScreen(p)-polar(50, 45*float64(i))), 0, 0.01)
	}
}

func TestAFileThatEmitsNothingSaysSoAndFinishes(t *testing.T) {
	effect, warnings, err := formats.Load(faults, "zero-max.plist", nil)
	if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0].Reason, "nothing is emitted") {
		t.Fatal(err, warnings)
	}
	_, e := playing(t, effect, 0.1)
	equal(t, "whether it has finished", e.Finished(), true)
}

func TestFaultsConvertToTheSamePixels(t *testing.T) {
	for _, name := range []string{"life-offset.p", "offset-range.p", "loop-min.p", "cap-fill.plist", "even-burst.json", "sibling/effects/puff.p"} {
		t.Run(name, func(t *testing.T) {
			effect, _, err := formats.Load(faults, name, nil)
			survivesSaving(t, must(effect, err))
		})
	}
}

func TestPixiBursts(t *testing.T) {
	for _, c := range []struct{ perWave, spacing, start, distance float64 }{{3, 20, 10, 0}, {5, -30, 200, 40}, {8, 90, 5, -10}, {4, 370, 0, 0}, {3, 360, 70, 0}, {1, 45, 30, 5}} {
		live := liveAfter(t, pixiWith(fmt.Sprintf(`"frequency": 1, "particlesPerWave": %g,`, c.perWave), behavior("moveSpeedStatic", `"min": 100, "max": 100`),
			behavior("spawnBurst", fmt.Sprintf(`"spacing": %g, "start": %g, "distance": %g`, c.spacing, c.start, c.distance))), 0.5)
		for i := range int(c.perWave) {
			want := polar(c.distance+50, c.start+c.spacing*float64(i))
			found := slices.IndexFunc(live, func(p particles.Particle) bool { return cmplx.Abs(onScreen(p)-want) < 0.01 })
			if found < 0 {
				t.Fatalf("%+v: no particle is at %.1f", c, want)
			}
			live = slices.Delete(live, found, found+1)
		}
		equal(t, "the particles left over", len(live), 0)
	}
}

func TestWhatEachEngineClampsAtBirth(t *testing.T) {
	cocos, warnings := load(t, plistWith(map[string]float64{"startColorVarianceRed": 1, "finishParticleSizeVariance": 9}))
	l := cocos.Layers[0]
	equal(t, "cocos2d's red and clamps", []any{l.Color[0].Color.R, l.StartJitter.R, l.ClampJitter, l.ClampSize, len(warnings)}, []any{1.0, 1.0, true, true, 0})
	const shrinking = `<finishParticleSizeVariance value="9"/>`
	equal(t, "Starling's clamp", loadLayer(t, pexWith(shrinking)).ClampSize, true)
	equal(t, "Particle Designer's clamp", loadLayer(t, pexWith(shrinking+`<yCoordFlipped value="1"/>`)).ClampSize, false)
}

func TestBlendsAreCarriedOver(t *testing.T) {
	factors := func(source, destination string) string {
		return fixture("jet.pex", `Source value="770"`, `Source value="`+source+`"`, `Destination value="1"`, `Destination value="`+destination+`"`)
	}
	for text, want := range map[string]particles.Blend{
		factors("774", "771"): particles.BlendMultiply, factors("1", "769"): particles.BlendScreen, factors("775", "1"): particles.BlendScreen,
		fixture("jet-v1.json", `"add"`, `"multiply"`): particles.BlendMultiply,
		fixture("jet-v1.json", `"add"`, `"SCREEN"`):   particles.BlendScreen,
		fixture("jet-v1.json", `"add"`, `"subtract"`): particles.BlendSubtract,
	} {
		effect, warnings := load(t, text)
		equal(t, "the blend", effect.Layers[0].Blend, want)
		equal(t, "a warning of it", slices.ContainsFunc(warnings, func(w formats.Warning) bool { return w.Kind == formats.WarnBlend }), false)
	}
}

func TestImagesInNearbyFolders(t *testing.T) {
	files := fstest.MapFS{}
	for i, name := range []string{
		"game/a/fx/art/inside.png", "game/a/images/sibling.png", "game/a/above.png", "game/shared/cousin.png",
		"game/a/images/named.png", "game/a/fx/art/named.png", "game/a/images/twice.png", "game/a/old/twice.png", "secret.png", "game/a/.git/hidden.png",
	} {
		files[name] = &fstest.MapFile{Data: []byte(blankPNG(i+1, 1))}
	}
	for written, want := range map[string]int{
		"inside.png": 1, `D:\work\SIBLING.png`: 2, "sibling": 2, "above.png": 3, "cousin.png": 4, "/home/kim/images/named.png": 5, "named.png": 6, "images/sibling.png": 2, "smoke/sibling.png": 2,
		"twice.png": 0, "../../../secret.png": 0, "secret.png": 0, "hidden.png": 0,
	} {
		files["game/a/fx/e.p"] = &fstest.MapFile{Data: []byte(fixture("jet.p", "flake.png", written))}
		effect, warnings, err := formats.Load(strictFS{t, must(fs.Sub(files, "game"))}, "a/fx/e.p", nil)
		got := 0
		if sprite := must(effect, err).Layers[0].Sprite; sprite != nil {
			got = sprite.Bounds().Dx()
		}
		if got != want || (len(warnings) == 1) != (want == 0 || written == "smoke/sibling.png") {
			t.Errorf("%s: found image %d, want %d; warnings: %v", written, got, want, warnings)
		}
	}
	embedded := loadLayer(t, fixture("jet.plist"), "art/étincelle.png", blankPNG(3, 3))
	equal(t, "the width of an embedded image, which is surer than one nearby", embedded.Sprite.Bounds().Dx(), 8)
}

func TestFramesOfAPixiAtlas(t *testing.T) {
	sheet := image.NewNRGBA(image.Rect(0, 0, 4, 4)) // red is x, and green is y
	for i := range 16 {
		sheet.SetNRGBA(i%4, i/4, color.NRGBA{uint8(i % 4), uint8(i / 4), 0, 255})
	}
	const meta = `, "meta": {"image": "sheet.png", "scale": "1"}}`
	entry := func(more string) string {
		return `{"frames": {"spark.png": {"frame": {"x": 1, "y": 2, "w": 2, "h": 1}` + more + `}}` + meta
	}
	try := func(atlas string) (*particles.Effect, []formats.Warning) {
		return load(t, pixiWith("", behavior("textureSingle", `"texture": "spark.png"`)), "art/sheet.json", atlas, "art/sheet.png", pngOf(sheet), "art/other.json", "{frames")
	}
	for atlas, want := range map[string][]uint8{ // each pixel's red, green and alpha
		entry(""):                  {1, 2, 255, 2, 2, 255},
		entry(`, "rotated": true`): {1, 2, 255, 1, 3, 255},
		entry(`, "spriteSourceSize": {"x": 1, "y": 0}, "sourceSize": {"w": 3, "h": 1}`):            {0, 0, 0, 1, 2, 255, 2, 2, 255},
		`{"frames": [{"filename": "spark.png", "frame": {"x": 3, "y": 0, "w": 1, "h": 1}}]` + meta: {3, 0, 255},
	} {
		effect, warnings := try(atlas)
		if len(warnings) > 0 {
			t.Fatal(warnings)
		}
		var got []uint8
		for pixel := range slices.Chunk(premultiplied(effect.Layers[0].Sprite).Pix, 4) {
			got = append(got, pixel[0], pixel[1], pixel[3])
		}
		equal(t, "the pixels from "+atlas, got, want)
		equal(t, "the size", effect.Layers[0].Size, fixed(float64(len(want)/3)))
	}
	for want, atlas := range map[string]string{
		"lies outside its image":              edit(entry(""), `"w": 2`, `"w": 9`),
		"is malformed":                        edit(entry(""), `"w": 2`, `"w": "wide"`),
		`whose image "gone.png" is not found`: edit(entry(""), "sheet.png", "gone.png"),
		"a scale of 0.5":                      edit(entry(""), `"1"`, `"0.5"`),
		`"spark.png" is not found`:            edit(entry(""), "spark", "smoke"),
	} {
		if _, warnings := try(atlas); len(warnings) != 1 || !strings.Contains(warnings[0].Reason, want) {
			t.Errorf("got %v, want a warning that says %s", warnings, want)
		}
	}
}
