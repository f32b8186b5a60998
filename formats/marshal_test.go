package formats_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

func TestMarshalGivesTheFilesOfSave(t *testing.T) {
	dir, effect := t.TempDir(), presets.Magic()
	if err := formats.Save(filepath.Join(dir, "magic.json"), effect); err != nil {
		t.Fatal(err)
	}
	files, err := formats.Marshal("magic.json", effect)
	saved, _ := os.ReadDir(dir)
	if err != nil || len(files) != len(saved) || len(files) < 3 {
		t.Fatalf("Marshal gave %d files and Save %d (%v)", len(files), len(saved), err)
	}
	for name, data := range files {
		if want, _ := os.ReadFile(filepath.Join(dir, name)); !bytes.Equal(data, want) {
			t.Errorf("%s differs", name)
		}
	}
	if _, err := formats.Marshal("none.json", &particles.Effect{}); !errors.Is(err, particles.ErrInvalid) {
		t.Errorf("an effect with no layers gave %v", err)
	}
}

func TestIsNative(t *testing.T) {
	for text, want := range map[string]bool{
		`{"layers": [{}]}`: true, "\ufeff// mine\n{\"layers\": [{\"rat\": 1},]}": true,
		`{"layers": [`: false, ``: false, `{"lifetime": {"min": 1, "max": 1}, "note": {"layers": 1}}`: false, `<plist/>`: false,
	} {
		if got := formats.IsNative([]byte(text)); got != want {
			t.Errorf("%q gave %t", text, got)
		}
	}
}

func TestAUniformImageIsSavedAsOnePixel(t *testing.T) {
	loaded, _ := saveAndLoad(t, &particles.Effect{Layers: []particles.Layer{{Sprite: image.White}}})
	sprite := loaded.Layers[0].Sprite
	equal(t, "the sprite", []any{sprite.Bounds(), color.RGBAModel.Convert(sprite.At(0, 0))}, []any{image.Rect(0, 0, 1, 1), color.RGBA{255, 255, 255, 255}})
}
