package formats_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

func failure(text string, more ...string) error {
	_, _, err := formats.Load(folder(text, more...), "effect", nil)
	return err
}

// native is a file whose one layer has these fields, on line 3.
func native(fields string) string { return "{\"version\": 1,\n\"layers\": [{\n" + fields + "\n}]}" }

func embed(data []byte) string {
	var buffer bytes.Buffer
	w := must(gzip.NewWriterLevel(&buffer, gzip.BestSpeed))
	must(w.Write(data))
	must(0, w.Close())
	return base64.StdEncoding.EncodeToString(buffer.Bytes())
}

func pexEmbedding(data string) string {
	return fixture("jet.pex", `name="flake.png"`, `name="absent.png" data="`+data+`"`)
}

func TestErrorsNameTheCause(t *testing.T) {
	malformed, invalid := formats.ErrMalformed, particles.ErrInvalid
	for _, c := range []struct {
		text  string
		cause error
		want  string
	}{
		{native(`"gravty": {}`), malformed, `effect:3: layers[0].gravty: is not a known field; did you mean "gravity"?`},
		{native(`"shape": {"raduis": 1}`), malformed, `effect:3: layers[0].shape.raduis: is not a known field; did you mean "radius"?`},
		{native(`"colour": []`), malformed, `did you mean "color"?`},
		{native(`"life": {"min": 1, "mxa": 2}`), malformed, `effect:3: layers[0].life.max: is missing; is "mxa" on line 3 a misspelling`},
		{native(`"rate": "fast"`), malformed, `effect:3: layers[0].rate: "fast" is not a number`},
		{native(`"rate": NaN`), malformed, `"NaN" is not a number`},
		{native(`"rate": "1,000"`), malformed, `"1,000" is ambiguous: write 1000 or 1.000`},
		{native(`"capacity": 1.5`), malformed, `must be a whole number`},
		{native(`"loop": 2`), malformed, `must be true or false`},
		{native(`"blend": "add"`), malformed, `effect:3: layers[0].blend: "add" is not one of alpha, additive`},
		{native(`"gravity": 98`), malformed, `layers[0].gravity: is "98", but must be an object`},
		{native("\"rate\": 1,\n\"Rate\": 2"), malformed, `effect:4: layers[0].Rate: is also given on line 3`},
		{native("\"rate\": 1\n\"drag\": 2"), malformed, `effect:4: layers[0]: found "\"", but expected a comma`},
		{native(`"name": "open`), malformed, `effect:3: layers[0]: the quote on this line is never closed`},
		{native(`"\u001b[2J": 1`), malformed, `layers[0]."\x1b[2J": is not`},
		{native(`"shape": {"kind": "image", "image": "no.png"}`), malformed, `layers[0].shape.image: "no.png" is missing`},
		{native("\"life\": {\"min\": 1,\n\"max\": 9999}"), invalid, `effect:4: layers[0].life.max: is 9999, but must be from 0 to 3600`},
		{native(`"rate": 1e9`), invalid, `effect:2: layers[0].capacity: comes to`},
		{`{"version": 2, "layers": [{"future": 1}]}`, formats.ErrVersion, `effect:1: version: is 2, but this Hibana reads up to 1`},
		{`{"version": 1, "layer": []}`, malformed, `layers: is missing; is "layer"`},
		{`{"layers": [{}]} {}`, malformed, `expected nothing after`},
		{`{"name": "a package"}`, formats.ErrFormat, `effect: is not an effect file`},
		{" \n", formats.ErrFormat, `effect: is empty`},
		{fixture("flake.png"), formats.ErrFormat, `is not an effect file`},
		{`<svg/>`, formats.ErrFormat, `its root element is "svg"`},
		{`<plist><dict><key>frames</key><dict/></dict></plist>`, formats.ErrFormat, `sprite sheet`},
		{fixture("jet.pex", `"80.00"`, `"quick"`), malformed, `effect:10: speed: "quick" is not a number`},
		{fixture("jet.pex", `"80.00"/>`, `"80.00">`), malformed, `effect:10: the tag "speed" is never closed`},
		{fixture("jet.pex", `Type value="0"`, `Type value="2"`), malformed, `effect:8: emitterType: is 2`},
		{fixture("jet.plist", "<real>60.0</real>", ""), malformed, `effect:13: expected a <key> and then its value`},
		{gdxWith("Duration", constant(1.79e308), "Emission", scaled(fixed(0), fixed(9), false, 0, 1)), invalid, `layers[0].`},
		{gdxWith("Spawn Shape", "shape: star"), malformed, `layers[0].Spawn Shape.shape: is "star", but must be one of point, line`},
		{fixture("jet.p", "max: 500", "max 500"), malformed, `effect:9: layers[0].Count: found "max 500"`},
		{fixture("jet.p", "colorsCount: 3", "colorsCount: 2"), malformed, `Tint.colorsCount: is 2, but a timelineCount of 1 needs 3`},
		{fixture("jet-v1.json", "#ff8000", "orange"), malformed, `effect:4: color.start: "orange" is not a colour`},
	} {
		var located *formats.Error
		if err := failure(c.text); !errors.Is(err, c.cause) || !errors.As(err, &located) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v\nwant %v: %s", err, c.cause, c.want)
		}
	}
	if _, _, err := formats.Load(folder(""), "absent", nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestCutFilesAreRefused(t *testing.T) {
	for _, name := range []string{"jet.pex", "jet.plist", "jet-binary.plist", "jet.p", "jet-v3.json"} {
		text := strings.TrimSpace(fixture(name))
		end := len(text)
		if name == "jet.p" { // its last line has nothing to close it
			end = strings.Index(text, "- Image Paths -")
		}
		for cut := 0; cut < end; cut += 3 {
			if failure(text[:cut]) == nil {
				t.Fatalf("%s loads from its first %d bytes", name, cut)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	var layers, images []string
	side := blankPNG(particles.MaxImageSide, particles.MaxImageSide)
	for i := range formats.MaxPixels/particles.MaxImageSide/particles.MaxImageSide + 1 {
		layers = append(layers, fmt.Sprintf(`{"sprite": "%d.png"}`, i))
		images = append(images, fmt.Sprintf("%d.png", i), side[:100]) // the header is enough to be counted
	}
	for name, err := range map[string]error{
		"file size":     failure(repeat(" ", formats.MaxFileSize+1)),
		"JSON nesting":  failure(`{"layers": ` + repeat("[", 1e6)),
		"XML nesting":   failure(repeat("<a>", formats.MaxDepth+1)),
		"JSON values":   failure(`{"layers": [` + repeat("0,", formats.MaxValues) + "]}"),
		"XML values":    failure("<a " + repeat(`b="" `, formats.MaxValues) + "/>"),
		"XML words":     failure("<a " + repeat("b ", formats.MaxValues) + "/>"),
		"XML name":      failure("<" + repeat("a", 200) + "/>"),
		"layers":        failure(`{"layers": [` + repeat("{},", particles.MaxLayers+1) + "]}"),
		"libGDX layers": failure(repeat(fixture("jet.p"), particles.MaxLayers+1)),
		"libGDX keys":   failure(fixture("jet.p", "scalingCount: 1", "scalingCount: 2000000000")),
		"decompressed":  failure(pexEmbedding(embed(make([]byte, formats.MaxFileSize+1)))),
		"image side":    failure(native(`"sprite": "wide.png"`), "wide.png", blankPNG(particles.MaxImageSide+1, 1)),
		"embedded side": failure(pexEmbedding(embed([]byte(blankPNG(1, particles.MaxImageSide+1))))),
		"all pixels":    failure(`{"layers": [`+strings.Join(layers, ",")+"]}", images...),
		"capacity":      failure(fixture("jet.pex", `"101"`, `"1e12"`)),
		"frames":        failure(pixiWith("", behavior("animatedSingle", `"anim": {"textures": [{"texture": "flake.png", "count": 2e9}]}`))),
		"sheet":         failure(pixiWith("", behavior("textureRandom", `"textures": ["a.png", "a.png"]`)), "a.png", blankPNG(1100, 1100)),
	} {
		if !errors.Is(err, formats.ErrLimit) {
			t.Errorf("%s: got %v, want ErrLimit", name, err)
		}
	}
}

func TestWarningsNameWhatIsLost(t *testing.T) {
	const image, blend, approximate = formats.WarnImage, formats.WarnBlend, formats.WarnApproximate
	const unsupported, unknown = formats.WarnUnsupported, formats.WarnUnknownField
	for _, c := range []struct {
		text string
		kind formats.WarningKind
		want string
	}{
		{native(`"sprite": "no.png", "flipbook": {"columns": 4}`), image, `effect:3: layers[0].sprite: "no.png" is not found`},
		{native(`"sprite": "effect"`), image, `is not a PNG`},
		{pexEmbedding("H4sI!!"), image, `effect:3: textureImageData: the embedded image is corrupt`},
		{pexEmbedding(embed([]byte(fixture("flake.png")[:60]))), image, `the embedded image is corrupt`},
		{fixture("jet-v1.json"), image, `names no image`},
		{fixture("jet.pex", `"770"`, `"772"`), blend, `effect:18: blendFuncSource: the factors 772 and 1 are drawn as additive`},
		{fixture("jet-v1.json", `"add"`, `"darken"`), blend, `"darken" is drawn as multiply`},
		{pexWith(`<speedVarience value="3"/>`), unknown, `effect:20: speedVarience: is not a known field, and is ignored; did you mean "speedVariance"?`},
		{fixture("jet.p", "behind:", "mirrored:"), unknown, `Options.mirrored`},
		{fixture("jet-v3.json", "minMult", "minMul"), unknown, `behaviors[1].config.minMul`},
		{pexWith(`<startColorVariance red="0.5"/>`), approximate, `startColorVarianceRed: takes the channel past 1`},
		{fixture("jet.p", "max: 500", "max: 0"), formats.WarnSuspect, `Count: allows no particle`},
		{gdxWith("Life", constant(0)), formats.WarnSuspect, `Life: is never above 0`},
		{gdxWith("Life", scaled(fixed(0), between(500, 900), false, 1)), approximate, `Life: is drawn once for each cycle`},
		{gdxWith("Life Offset", scaled(fixed(0), fixed(900), false, 1, 0)), approximate, `Life Offset: changes over the emitter's duration`},
		{gdxWith("Emission", scaled(fixed(0), fixed(90), false, 1, 0, 0)), approximate, `Emission: makes up for a lull`},
		{gdxWith("Delay", constant(100), "Count", "min: 5\nmax: 50"), approximate, `Count.min: is now kept up during the delay`},
		{gdxWith("Delay", constant(100), "Emission", constant(1)), approximate, `continuous: starts with one extra particle`},
		{plistWith(map[string]float64{"emissionRate": 7}), approximate, `emissionRate: is read only by Cocos Creator`},
		{gdxWith("Velocity", scaled(between(0, 50), between(100, 200), false, 0, 1)), approximate, `Velocity: draws low and high apart`},
		{gdxWith("Life Offset", constant(100), "Velocity", scaled(fixed(0), fixed(90), false, 1, 0)), approximate, `Life Offset: moves a particle on`},
		{pixiWith("", behavior("movePath", `"path": "sin(x)", "speed": {"start": 1, "end": 1}`)), unsupported, `config.path: is a JavaScript expression`},
		{pixiWith("", behavior("wobble", `"size": 2`)), unsupported, `"wobble" is not one of pixi's own`},
		{pixiWith(`"particlesPerWave": 4,`, behavior("spawnBurst", `"spacing": 100`)), approximate, `spacing: takes a wave round more than once`},
	} {
		effect, warnings := load(t, c.text)
		if !slices.ContainsFunc(warnings, func(w formats.Warning) bool { return w.Kind == c.kind && strings.Contains(w.String(), c.want) }) {
			t.Errorf("got %v\nwant %s: %s", warnings, c.kind, c.want)
		}
		if c.kind == image && effect.Layers[0].Sprite != nil {
			t.Errorf("%s: the sprite is not the default dot", c.want)
		}
	}
	for _, name := range []string{"jet.pex", "jet.plist", "jet-binary.plist", "jet.p", "jet-v3.json"} {
		if _, warnings := load(t, fixture(name)); len(warnings) > 0 {
			t.Errorf("%s is carried over whole, yet warns: %v", name, warnings)
		}
	}
}
