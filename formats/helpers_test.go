package formats_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

const degree = math.Pi / 180

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fixture returns a file of testdata/imports, with each old text replaced by
// the new one after it.
func fixture(name string, oldNew ...string) string {
	return edit(string(must(os.ReadFile(filepath.Join("testdata", "imports", name)))), oldNew...)
}

func edit(text string, oldNew ...string) string {
	for pair := range slices.Chunk(oldNew, 2) {
		if !strings.Contains(text, pair[0]) {
			panic("the fixture lacks " + pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

// folder holds a file named "effect", flake.png, and any more names and contents.
func folder(text string, more ...string) fstest.MapFS {
	fsys := fstest.MapFS{"effect": {Data: []byte(text)}, "flake.png": {Data: []byte(fixture("flake.png"))}}
	for pair := range slices.Chunk(more, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return fsys
}

func load(t *testing.T, text string, more ...string) (*particles.Effect, []formats.Warning) {
	t.Helper()
	effect, warnings, err := formats.Load(folder(text, more...), "effect", nil)
	if err != nil {
		t.Fatal(err)
	}
	return effect, warnings
}

func loadLayer(t *testing.T, text string, more ...string) particles.Layer {
	t.Helper()
	effect, _ := load(t, text, more...)
	return effect.Layers[0]
}

func pngOf(img image.Image) string {
	var buffer bytes.Buffer
	if err := png.Encode(&buffer, img); err != nil {
		panic(err)
	}
	return buffer.String()
}

func blankPNG(width, height int) string { return pngOf(image.NewGray(image.Rect(0, 0, width, height))) }

func premultiplied(img image.Image) *image.RGBA {
	if img == nil {
		return nil
	}
	pixels := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(pixels, pixels.Rect, img, img.Bounds().Min, draw.Src)
	return pixels
}

// sameEffect compares images by their pixels, and all else exactly.
func sameEffect(t *testing.T, got, want *particles.Effect) {
	t.Helper()
	if a, b := must(json.Marshal(got)), must(json.Marshal(want)); !bytes.Equal(a, b) {
		t.Fatalf("effects differ:\n got %s\nwant %s", a, b)
	}
	images := func(l particles.Layer) []*image.RGBA {
		return []*image.RGBA{premultiplied(l.Sprite), premultiplied(l.Shape.Image), premultiplied(l.Flipbook.Motion)}
	}
	for i := range want.Layers {
		if !reflect.DeepEqual(images(got.Layers[i]), images(want.Layers[i])) {
			t.Fatalf("the images of layer %d differ", i)
		}
	}
}

// saveAndLoad returns the effect as it comes back from disk, and its file.
func saveAndLoad(t *testing.T, effect *particles.Effect) (*particles.Effect, string) {
	t.Helper()
	dir := t.TempDir()
	if err := formats.Save(filepath.Join(dir, "saved.json"), effect); err != nil {
		t.Fatal(err)
	}
	loaded, warnings, err := formats.Load(os.DirFS(dir), "saved.json", nil)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("loading what was saved: %v, %v", err, warnings)
	}
	return loaded, filepath.Join(dir, "saved.json")
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.6g, want %.6g ± %g", what, got, want, tolerance)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}

// pexWith adds elements to the .pex fixture.
func pexWith(elements string, oldNew ...string) string {
	return edit(fixture("jet.pex", oldNew...), "</particleEmitterConfig>", elements+"</particleEmitterConfig>")
}

// plistWith adds keys and numbers to the .plist fixture.
func plistWith(values map[string]float64, oldNew ...string) string {
	text := fixture("jet.plist", oldNew...)
	for key, value := range values {
		text = edit(text, "</dict>", fmt.Sprintf("<key>%s</key><real>%g</real></dict>", key, value))
	}
	return text
}

// gdxWith replaces the bodies of sections of the libGDX fixture, each given
// after its title.
func gdxWith(titleBody ...string) string {
	text := fixture("jet.p")
	for pair := range slices.Chunk(titleBody, 2) {
		before, rest, _ := strings.Cut(text, "- "+pair[0]+" -")
		_, after, found := strings.Cut(rest, "\n- ")
		if found {
			after = "\n- " + after
		}
		text = before + "- " + pair[0] + " -\n" + pair[1] + after
	}
	return text
}

// scaled is the body of a libGDX section with an evenly spaced curve.
func scaled(low, high particles.Range, relative bool, curve ...float64) string {
	text := fmt.Sprintf("active: true\nlowMin: %g\nlowMax: %g\nhighMin: %g\nhighMax: %g\nrelative: %t\nscalingCount: %d\ntimelineCount: %[6]d",
		low.Min, low.Max, high.Min, high.Max, relative, len(curve))
	for i, key := range particles.Ramp(curve...) {
		text += fmt.Sprintf("\nscaling%d: %g\ntimeline%[1]d: %[3]g", i, key.Value, key.At)
	}
	return text
}

func constant(value float64) string { return scaled(fixed(value), fixed(value), false, 1) }

var fixed, between = particles.Fixed, particles.Between

// pixiWith is a pixi file of the newest shape with these fields and behaviors.
func pixiWith(fields string, behaviors ...string) string {
	if !strings.Contains(fields, "frequency") {
		fields += `"frequency": 0.02,`
	}
	return fmt.Sprintf(`{"lifetime": {"min": 2, "max": 2}, %s "behaviors": [%s]}`, fields, strings.Join(behaviors, ","))
}

func behavior(name, config string) string {
	return fmt.Sprintf(`{"type": %q, "config": {%s}}`, name, config)
}
