package formats_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

// These tests are of how imported layers look. Those in motion_test.go play them.

func TestDesignerLooks(t *testing.T) {
	for name, c := range map[string]struct {
		text              string
		clockwise, aspect float64
	}{
		"Starling":          {fixture("jet.pex"), 1, 0},
		"Particle Designer": {pexWith(`<yCoordFlipped value="1"/>`), -1, 1},
		"cocos2d":           {fixture("jet.plist"), 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			l := loadLayer(t, c.text)
			near(t, "the first angle", l.Rotation.Min, 10*degree*c.clockwise, 1e-6)
			near(t, "the last angle", l.RotationTo.To.Min, 100*degree*c.clockwise, 1e-6)
			equal(t, "the aspect", l.Aspect, c.aspect)
			equal(t, "the sizes", []particles.Range{l.Size, l.SizeTo.To}, []particles.Range{fixed(12.5), fixed(4)})
			equal(t, "the colours", l.Color, particles.Fade(particles.Color{R: 1, G: 0.5, A: 1}, particles.Color{B: 0.25}))
			equal(t, "the blend", l.Blend, particles.BlendAdditive)
		})
	}
	equal(t, "a finishing size of -1", loadLayer(t, fixture("jet.plist", "<real>4.0", "<real>-1")).SizeTo, nil)
	equal(t, "a negative variance", loadLayer(t, pexWith(`<speedVariance value="-5"/>`)).Speed, between(75, 85))
	equal(t, "the jitter", loadLayer(t, pexWith(`<finishColorVariance blue="-0.25"/>`)).EndJitter, particles.Color{B: 0.25})
	past := loadLayer(t, pexWith(`<startColorVariance red="1"/>`)) // half are 1, and half from 0 to 1
	equal(t, "a red of 1 ± 1", []float64{past.Color[0].Color.R, past.StartJitter.R}, []float64{0.75, 0.5})
	equal(t, "alpha under ONE, ONE", loadLayer(t, fixture("jet.pex", `"770"`, `"1"`)).Color[1].Color.A, 1)
	equal(t, "ONE, ONE_MINUS_SRC_ALPHA", loadLayer(t, fixture("jet.pex", `value="1"`, `value="771"`, `"770"`, `"1"`)).Blend, particles.BlendAlpha)
}

func TestZeroDoesNotBecomeTheDefault(t *testing.T) {
	for name, r := range map[string]particles.Range{
		"a .plist life": loadLayer(t, fixture("jet.plist", "<real>2.0", "<real>0")).Life,
		"a .pex size":   loadLayer(t, fixture("jet.pex", `"12.50"`, `"0"`, `"4.00"`, `"0"`)).Size,
		"a libGDX life": loadLayer(t, gdxWith("Life", constant(0))).Life,
		"a libGDX size": loadLayer(t, gdxWith("X Scale", constant(0))).Size,
		"a pixi size":   loadLayer(t, pixiWith("", behavior("scaleStatic", `"min": 0, "max": 0`))).Size,
	} {
		if r.Max > 0 || r == (particles.Range{}) {
			t.Errorf("%s of 0 became %v, which is seen", name, r)
		}
	}
}

func TestGDXLooks(t *testing.T) {
	l := loadLayer(t, gdxWith(
		"X Scale", scaled(fixed(10), between(30, 50), true, 0, 1),
		"Rotation", scaled(between(0, 360), fixed(90), true, 0, 1),
		"Transparency", scaled(fixed(0), between(0.5, 1), true, 1, 0)))
	equal(t, "the sizes", []particles.Range{l.Size, l.SizeTo.To}, []particles.Range{fixed(10), between(40, 60)})
	for _, first := range []float64{l.Rotation.Min, l.Rotation.Max} {
		near(t, "the turn over life", (l.RotationTo.To.Min-first)*l.RotationTo.Ease.At(1), -90*degree, 2*degree)
	}
	equal(t, "the alphas half-way", []float64{l.Color[0].Color.A * l.AlphaOverLife.At(0.5), l.AltColor[0].Color.A * l.AlphaOverLife.At(0.5)}, []float64{0.25, 0.5})

	l = loadLayer(t, gdxWith("X Scale", scaled(fixed(10), fixed(30), false, 0, 1), "Y Scale", scaled(fixed(0), fixed(100), false, 1, 0)))
	width := l.Size.Max * l.SizeOverLife.At(0.25)
	near(t, "the width", width, 15, 1e-3)
	near(t, "the height", width*l.Aspect*l.AspectOverLife.At(0.25), 75, 1e-3)

	l = loadLayer(t, fixture("jet.p", "aligned: false", "aligned: true", "attached: false", "attached: true"))
	equal(t, "the alignment", l.Align, particles.AlignDirection)
	equal(t, "the space", l.Space, particles.SpaceLocal)
}

func TestOlderGDXFiles(t *testing.T) {
	got, warnings := load(t, fixture("jet.p", "X Scale", "Scale", "- Y Scale - \nactive: false\n", "", "independent: true\n", "",
		"premultipliedAlpha: false\nspriteMode: single\n", "", "Image Paths -\n", "Image Path -\nC:\\Users\\kim\\"))
	want, _ := load(t, fixture("jet.p"))
	sameEffect(t, got, want)
	equal(t, "the warnings", warnings, nil)
}

func TestGDXPremultipliedImage(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	img.SetNRGBA(0, 0, color.NRGBA{100, 50, 0, 100})
	l := loadLayer(t, fixture("jet.p", "premultipliedAlpha: false", "premultipliedAlpha: true"), "flake.png", pngOf(img))
	equal(t, "the pixel", premultiplied(l.Sprite).RGBAAt(0, 0), color.RGBA{100, 50, 0, 100})
}

func TestSeveralImagesMakeASheet(t *testing.T) {
	images := []string{"small.png", blankPNG(2, 2), "large.png", blankPNG(6, 6)}
	gdx := loadLayer(t, fixture("jet.p", "single", "animated", "flake.png", "small.png\nlarge.png"), images...)
	equal(t, "libGDX's book", gdx.Flipbook, particles.Flipbook{Columns: 2, Rows: 1, Frames: 2})
	equal(t, "the corner of an image drawn at full width", premultiplied(gdx.Sprite).RGBAAt(0, 0).A, 255)

	pixi := loadLayer(t, pixiWith("", behavior("textureRandom", `"textures": ["small.png", "large.png"]`)), images...)
	equal(t, "pixi's book", pixi.Flipbook, particles.Flipbook{Columns: 2, Rows: 1, Frames: 2, RandomStart: true, Hold: true})
	sheet := premultiplied(pixi.Sprite)
	equal(t, "the edge of an image that keeps its size", []uint8{sheet.RGBAAt(1, 2).A, sheet.RGBAAt(2, 2).A}, []uint8{0, 255})
	equal(t, "the size", pixi.Size, fixed(6))

	pixi = loadLayer(t, pixiWith("", behavior("animatedSingle",
		`"anim": {"framerate": 8, "loop": true, "textures": ["small.png", {"texture": "large.png", "count": 2}]}`)), images...)
	equal(t, "an animation's book", pixi.Flipbook, particles.Flipbook{Columns: 3, Rows: 1, Frames: 3, FPS: 8})
}

func TestPixiShapesOfFileAgree(t *testing.T) {
	want, _ := load(t, fixture("jet-v3.json"))
	l := want.Layers[0]
	equal(t, "the size of an 8-pixel image", l.Size, between(8, 16))
	equal(t, "the size over life", l.SizeOverLife, particles.Ramp(1, 0.25))
	equal(t, "the last colour", l.Color[1].Color, particles.Color{B: 1, A: 1})
	equal(t, "the alignment", l.Align, particles.AlignDirection)
	near(t, "the spin", l.Spin.Max, math.Pi/4, 1e-6)
	for _, name := range []string{"jet-v1.json", "jet-v2.json"} {
		got, warnings, err := formats.Load(folder(fixture(name)), "effect", &formats.Options{Sprites: []string{"flake.png"}})
		if err != nil || len(warnings) > 0 {
			t.Fatal(err, warnings)
		}
		sameEffect(t, got, want)
	}
}

func TestPixiCurves(t *testing.T) {
	stepped := loadLayer(t, pixiWith("", behavior("alpha",
		`"alpha": {"isStepped": true, "list": [{"time": 0, "value": 1}, {"time": 0.5, "value": 0.25}, {"time": 1, "value": 0}]}`))).AlphaOverLife
	equal(t, "stepped values", []float64{stepped.At(0.49), stepped.At(0.51), stepped.At(0.99)}, []float64{1, 0.25, 0.25})

	eased := loadLayer(t, fixture("jet-v1.json", `"pos"`, `"ease": [{"s": 0, "cp": 0, "e": 1}], "pos"`)) // t²
	near(t, "eased alpha", eased.AlphaOverLife.At(0.5), 1-0.75*0.25, 1e-6)
	near(t, "eased blue", eased.Color.At(0.5).B, 0.25, 1e-6)

	turning := loadLayer(t, pixiWith("", behavior("rotation", `"accel": 30`))).RotationTo
	near(t, "the turn after 1 s", turning.To.Max*turning.Ease.At(0.5), 15*degree, 1e-6)
}
