package formats_test

import (
	"bytes"
	"image"
	"io/fs"
	"os"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// samples holds other people's files, which are no part of the project.
const samples = "../../shared/formats"

func picture(t *testing.T, effect *particles.Effect, seconds float64) []byte {
	t.Helper()
	fx, _ := playing(t, effect, seconds)
	var options emitters.DrawOptions
	options.GeoM.Scale(0.2, 0.2)
	options.GeoM.Translate(64, 64)
	img := image.NewRGBA(image.Rect(0, 0, 128, 128))
	must(0, fx.Render(img, &options))
	return img.Pix
}

// survivesSaving checks that the effect comes back whole, and draws the same.
func survivesSaving(t *testing.T, effect *particles.Effect) {
	t.Helper()
	loaded, _ := saveAndLoad(t, effect)
	sameEffect(t, loaded, effect)
	seconds := 0.5
	if effect.Immediate {
		seconds = 0.05 // such presets are brief
	}
	direct := picture(t, effect, seconds)
	if slices.Max(direct) == 0 {
		t.Error("nothing is drawn")
	}
	if !bytes.Equal(picture(t, loaded, seconds), direct) {
		t.Error("the saved effect gives other pixels")
	}
}

func TestPresetsRoundTrip(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws every preset twice")
	}
	for _, name := range presets.Names() {
		effect, _ := presets.ByName(name)
		if effect.Layers[0].Gas != nil {
			effect.Prewarm = 0.1 // a longer one is slow
		}
		t.Run(name, func(t *testing.T) { survivesSaving(t, effect) })
	}
}

func TestSamplesConvertToTheSamePixels(t *testing.T) {
	if _, err := os.Stat(samples); err != nil {
		t.Skip("the sample files are not beside the project")
	}
	fsys := os.DirFS(samples)
	for _, pattern := range []string{"pex/*.pex", "plist/*.plist", "gdx/*.p", "pixi/*.json"} {
		names := must(fs.Glob(fsys, pattern))
		if len(names) == 0 {
			t.Errorf("no sample matches %s", pattern)
		}
		for _, name := range names {
			t.Run(name, func(t *testing.T) {
				effect, warnings, err := formats.Load(fsys, name, nil)
				if err != nil {
					t.Fatal(err)
				}
				for _, w := range warnings { // pixi's come without their images
					if w.Kind == formats.WarnUnknownField || w.Kind == formats.WarnImage && pattern != "pixi/*.json" {
						t.Error(w)
					}
				}
				survivesSaving(t, effect)
			})
		}
	}
}
