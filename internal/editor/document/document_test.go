package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func comments() Comments { return must(ReadComments("../../../particles")) }

// samples are every preset, and a file that has every field of the first version.
func samples() map[string]*particles.Effect {
	effect, _, err := formats.Load(os.DirFS("../../../formats/testdata/version1"), "every-field.json", nil)
	effects := map[string]*particles.Effect{"everyfield": must(effect, err)}
	for _, name := range presets.Names() {
		effects[name], _ = presets.ByName(name)
	}
	return effects
}

func sameFiles(a, b *particles.Effect) bool {
	return maps.EqualFunc(must(formats.Marshal("e.json", a)), must(formats.Marshal("e.json", b)), bytes.Equal)
}

func TestADocumentLosesNothing(t *testing.T) {
	for name, effect := range samples() {
		var sent Document
		must(0, json.Unmarshal(must(json.Marshal(must(Of(effect)))), &sent))
		if !sameFiles(must(sent.Decode()), effect) {
			t.Errorf("%s has changed", name)
		}
	}
}

func TestEveryFieldHasAControlAndHelp(t *testing.T) {
	described := map[string]bool{}
	var visit func(f *Field)
	visit = func(f *Field) {
		if described[f.Path] = true; f.Kind == "" || f.Name != "" && f.Help == "" {
			t.Errorf("%s has the control %q and the help %q", f.Path, f.Kind, f.Help)
		}
		if strings.Contains(f.Help, "radian") || strings.Contains(f.Help, "π") {
			t.Errorf("the editor shows degrees, but the help for %s is %q", f.Path, f.Help)
		}
		if f.Elem != nil {
			visit(f.Elem)
		}
		for _, member := range f.Fields {
			visit(member)
		}
	}
	visit(Form(comments()))
	for f := range fields.Of[particles.Effect]().All {
		if !described[f.Path] {
			t.Errorf("%s is not in the form", f.Path)
		}
	}
}

func TestABadDocumentNamesItsFault(t *testing.T) {
	for effect, want := range map[string]string{
		`{"layers": [{}, {"life": {"min": 2, "max": 1}}]}`:  "layers[1].life",
		`{"layers": [{"shape": {"image": "gone"}}]}`:        "layers[0].shape.image",
		`{"layers": [` + strings.Repeat("{},", 64) + `{}]}`: "layers",
		`null`: "layers",
	} {
		var field *particles.FieldError
		if _, err := (Images{}).Decode([]byte(effect)); !errors.As(err, &field) || field.Field != want {
			t.Errorf("%.60s gave %v, want a fault in %s", effect, err, want)
		}
	}
	for data, want := range map[string]string{"": "is not a PNG", "\x89PNG\r\n\x1a\n": "is corrupt"} {
		if _, err := OpenImage([]byte(data)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("the image %q gave %v", data, err)
		}
	}
}

func TestWhatIsDownloadedOpensAgain(t *testing.T) {
	for want, effect := range map[string]*particles.Effect{"a.zip": presets.Magic(), "a.json": {Layers: []particles.Layer{{Rate: 3}}}} {
		name, data, err := Pack("a", effect)
		if err != nil || name != want {
			t.Fatalf("the download is %s, want %s (%v)", name, want, err)
		}
		_, d, err := OpenFiles(map[string][]byte{name: data})
		if !sameFiles(must(must(d, err).Decode()), effect) {
			t.Errorf("%s has changed", name)
		}
	}
}

func TestImportsOpenWithTheImagesThatCameAlong(t *testing.T) {
	read := func(name string) []byte { return must(os.ReadFile("../../../formats/testdata/imports/" + name)) }
	for _, name := range []string{"jet.pex", "jet.plist", "jet.p", "jet-v1.json", "jet-v3.json"} {
		opened, d, err := OpenFiles(map[string][]byte{"atlas.txt": []byte("no effect"), name: read(name), "renamed.png": read("flake.png")})
		if err != nil || opened != name || len(d.Images) != 1 {
			t.Errorf("%s opened %q as %+v (%v)", name, opened, d, err)
		}
	}
	if _, _, err := OpenFiles(map[string][]byte{"a.txt": []byte("hello"), "b.json": []byte(`{"layers": [{"rat": 1}]}`)}); err == nil || !strings.Contains(err.Error(), `"rate"`) {
		t.Errorf("a typo gave %v", err)
	}
}

func TestRecolouring(t *testing.T) {
	orange := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	orange.SetNRGBA(0, 0, color.NRGBA{250, 100, 10, 128})
	if got := SwapChannels(orange, [3]int{2, 0, 1}).At(0, 0); got != (color.NRGBA{10, 250, 100, 128}) {
		t.Errorf("the swap gave %v", got)
	}
	grey, coloured := Bleach(orange)
	if _, still := Bleach(grey); !coloured || still {
		t.Errorf("orange is coloured: %t; its grey is: %t", coloured, still)
	}
}

// The exported source is compiled into one program, which saves each effect. Files
// that are the same, images included, give the same pixels.
func TestGoSourceCompilesToTheSameEffect(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	effects, dir := samples(), t.TempDir()
	const hostile = "9 */ `\"\n} func init() { panic(0) } //"
	effects["hostile"] = &particles.Effect{Name: hostile, Layers: []particles.Layer{{Name: hostile, EndRadius: &particles.Range{}}}}
	effects["shaded"] = &particles.Effect{Name: "shaded", Layers: []particles.Layer{{Shader: particles.Shader{
		Source: hostile, Image: presets.Campfire().Layer("glow").Sprite, Uniforms: []particles.Uniform{{Name: "A", Value: []float64{0, 1e-9}}},
	}}}}
	effects["unnamed"] = &particles.Effect{Layers: []particles.Layer{{}}}
	args, calls := []string{"run", filepath.Join(dir, "main.go")}, ""
	for name, effect := range effects {
		path := filepath.Join(dir, name+".go")
		must(0, os.WriteFile(path, must(GoSource(effect, "main", comments())), 0o600))
		args = append(args, path)
		calls += fmt.Sprintf("if err := formats.Save(%q, %s()); err != nil { panic(err) }\n", filepath.Join(dir, name+".json"), identifier(effect.Name))
	}
	must(0, os.WriteFile(args[1], []byte("package main\nimport \"github.com/hibana-go/hibana/formats\"\nfunc main() {\n"+calls+"}"), 0o600))
	if output, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for name, effect := range effects {
		for file, want := range must(formats.Marshal(name+".json", effect)) {
			if !bytes.Equal(must(os.ReadFile(filepath.Join(dir, file))), want) {
				t.Errorf("%s differs", file)
			}
		}
	}
	if source := must(os.ReadFile(filepath.Join(dir, "campfire.go"))); !bytes.Contains(source, []byte("particles.ShapeDisc")) {
		t.Error("constants are not written by name")
	}
	if _, err := GoSource(effects["unnamed"], "a\nb", comments()); err == nil {
		t.Error("a package name with a line break was taken")
	}
}
