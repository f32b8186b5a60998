package formats_test

import (
	"errors"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

const meltSource = "// \"Melts\" <a> sprite\\\nvar Edge float\n\nfunc Particle(uv vec2, color vec4, age, random float) vec4 {\n\treturn color * Edge\n}\n"

func withShader(shader string, files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{"fx/melt.json": {Data: []byte("{\"layers\": [{\n\"shader\": " + shader + "}]}")}}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func TestAShadersFileReadsAlikeHoweverItWasSaved(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(meltSource)
	if err != nil {
		t.Fatal(err)
	}
	for how, text := range map[string]string{
		"plainly": meltSource, "on Windows": "\uFEFF" + strings.ReplaceAll(meltSource, "\n", "\r\n"), "as UTF-16": wide,
		"from a web page": strings.ReplaceAll(meltSource, " ", "\u00a0"),
	} {
		effect, warnings, err := formats.Load(withShader(`{"file": "Shaders\\Melt.kage"}`, map[string]string{"fx/shaders/melt.kage": text}), "fx/melt.json", nil)
		if err != nil || len(warnings) > 0 || effect.Layers[0].Shader.Source != meltSource {
			t.Errorf("saved %s, it gives %+v, %v, %v", how, effect, warnings, err)
		}
	}
}

func TestAShadersFileThatCannotBeUsedIsAnError(t *testing.T) {
	files := map[string]string{"fx/empty.kage": " \n", "fx/long.kage": strings.Repeat("/", particles.MaxShaderBytes+1)}
	for _, c := range []struct {
		shader, want string
		cause        error
	}{
		{`{"file": "lost.kage"}`, `file: "lost.kage" is not found`, fs.ErrNotExist},
		{`{"file": "empty.kage"}`, `file: "empty.kage" is empty`, formats.ErrMalformed},
		{`{"file": "long.kage"}`, `file: "long.kage" is larger than`, formats.ErrLimit},
		{`{"source": "melt.kage"}`, `source: is the shader's own text`, formats.ErrMalformed},
	} {
		_, _, err := formats.Load(withShader(c.shader, files), "fx/melt.json", nil)
		if want := "fx/melt.json:2: layers[0].shader." + c.want; !errors.Is(err, c.cause) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives %v, want %q and %v", c.shader, err, want, c.cause)
		}
	}
}

func TestSavingNamesAShadersFileOnlyIfThatHoldsIt(t *testing.T) {
	for onDisk, wantFile := range map[string]string{meltSource: "melt.kage", "// edited since\n" + meltSource: ""} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "melt.kage"), []byte(onDisk), 0o600); err != nil {
			t.Fatal(err)
		}
		shader := particles.Shader{
			Source: meltSource, File: "melt.kage", Image: image.NewNRGBA(image.Rect(0, 0, 3, 2)), Uniforms: []particles.Uniform{{Name: "Edge", Value: []float64{0.25}}},
		}
		effect := &particles.Effect{Layers: []particles.Layer{{Shader: shader}}, PixelArt: &particles.PixelArt{Size: 2, Palette: []particles.Color{{R: 1, A: 1}}, Dither: 0.5}}
		if err := formats.Save(filepath.Join(folder, "melt.json"), effect); err != nil || !reflect.DeepEqual(effect.Layers[0].Shader, shader) {
			t.Fatalf("saving gives %v, and leaves %+v", err, effect.Layers[0].Shader)
		}
		loaded, warnings, err := formats.Load(os.DirFS(folder), "melt.json", nil)
		if effect.Layers[0].Shader.File = wantFile; err != nil || len(warnings) > 0 || !reflect.DeepEqual(loaded, effect) {
			t.Errorf("loading gives %+v, %v, %v, want %+v", loaded, warnings, err, effect)
		}
		if kept, _ := os.ReadFile(filepath.Join(folder, "melt.kage")); string(kept) != onDisk {
			t.Error("saving changed the shader's file")
		}
	}
}

func TestStepsHaveAShortForm(t *testing.T) {
	load := func(layer string) (*particles.Effect, error) {
		effect, _, err := formats.Load(fstest.MapFS{"a.json": {Data: []byte(`{"layers": [` + layer + `]}`)}}, "a.json", nil)
		return effect, err
	}
	effect, err := load(`{"sizeOverLife": {"steps": [2, 1]}, "color": {"steps": ["#f00", "#00f"]}}`)
	if err != nil {
		t.Fatal(err)
	}
	red, blue := particles.Hex(0xff0000, 1), particles.Hex(0x0000ff, 1)
	want := particles.Layer{
		SizeOverLife: particles.Curve{{At: 0, Value: 2}, {At: 0.5, Value: 2}, {At: 0.5, Value: 1}, {At: 1, Value: 1}},
		Color:        particles.Gradient{{At: 0, Color: red}, {At: 0.5, Color: red}, {At: 0.5, Color: blue}, {At: 1, Color: blue}},
	}
	if !reflect.DeepEqual(effect.Layers[0], want) {
		t.Errorf("got %+v, want %+v", effect.Layers[0], want)
	}
	for _, steps := range []string{`3`, `[]`, `[{"at": 0, "value": 1}]`} {
		if _, err := load(`{"sizeOverLife": {"steps": ` + steps + `}}`); err == nil || !strings.Contains(err.Error(), "sizeOverLife.steps: must be a list of plain values") {
			t.Errorf("the steps %s give %v", steps, err)
		}
	}
}
