package formats_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"image/png"
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"golang.org/x/image/tiff"

	"github.com/hibana-go/hibana/formats"
)

func asUTF16(order binary.ByteOrder, mark string) func(string) string {
	return func(text string) string {
		return string(must(binary.Append(nil, order, utf16.Encode([]rune(mark+text)))))
	}
}

func replacing(pattern, with string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

func shouting(pattern string) func(string) string {
	return func(text string) string {
		return regexp.MustCompile(pattern).ReplaceAllStringFunc(text, strings.ToUpper)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	type changes map[string]func(string) string
	anyText := changes{
		"byte-order mark": replacing(`^`, "\uFEFF"),
		"UTF-16":          asUTF16(binary.LittleEndian, "\uFEFF"),
		"big UTF-16":      asUTF16(binary.BigEndian, "\uFEFF"),
		"unmarked UTF-16": asUTF16(binary.LittleEndian, ""),
		"CRLF":            replacing(`\n`, "\r\n"),
		"CR":              replacing(`\n`, "\r"),
		"blank lines":     replacing(`(?m)^`, "\n"),
		"stray spaces":    replacing(`(?m)^|$`, " \t"),
	}
	json := changes{
		"key case":        shouting(`"\w+":`),
		"bare keys":       replacing(`"(\w+)":`, "$1:"),
		"single quotes":   replacing(`"`, "'"),
		"curly quotes":    replacing(`"([^"]*)"`, "“$1”"),
		"quoted numbers":  replacing(`: (-?[\d.]+)`, `: " $1"`),
		"decimal commas":  replacing(`(\d)\.(\d)`, "$1,$2"),
		"comments":        replacing(`\n`, " // it's \"so\"\n/* } */"),
		"trailing commas": replacing(`([\d"\]])(\s*[}\]])`, "$1,$2"),
	}
	xml := changes{
		"tag case":       shouting(`<\w+|<key>\w+| (value|x|red)=`),
		"decimal commas": replacing(`([>"]-?\d+)\.(\d+(<|"[ /]))`, "$1,$2"),
		"comments":       replacing(`>\n`, "><!-- <a> -->\n"),
		"Windows-1252":   func(text string) string { return strings.ReplaceAll(text, "é", "\xe9") + "<!-- \xa9 -->" },
	}
	gdx := changes{
		"key case":       shouting(`(?m)^\w+:.*|^-.*`),
		"decimal commas": replacing(`(\d)\.(\d)`, "$1,$2"),
		"quoted numbers": replacing(`: (.*)`, `: "$1"`),
		"comments":       replacing(`(?m)^- `, "# a: b\n// c\n- "),
		"no blank lines": replacing(`\n\n`, "\n"),
	}
	for clean, own := range map[string]changes{
		native(`"rate": 2.5, "life": {"min": 0.5, "max": 1}, "blend": "additive", "sprite": "flake.png"`): json,
		fixture("jet-v1.json"): json, fixture("jet-v3.json"): json,
		fixture("jet.pex"): xml, fixture("jet.plist"): xml,
		fixture("jet.p") + fixture("jet.p", "Jet", "Second one"): gdx,
	} {
		want, wantWarnings := load(t, clean)
		for _, group := range []changes{anyText, own} {
			for name, change := range group {
				t.Run(name, func(t *testing.T) {
					if change(clean) == clean {
						t.Fatal("the change changes nothing")
					}
					got, warnings := load(t, change(clean))
					sameEffect(t, got, want)
					equal(t, "the number of warnings", len(warnings), len(wantWarnings))
				})
			}
		}
	}
}

func TestSpellingsOfNumbers(t *testing.T) {
	for text, want := range map[string]float64{
		"0,125": 0.125, "1234,567": 1234.567, "1.250": 1.25, "1,234.5": 1234.5, "1.234,5": 1234.5, "1,000,000": 1e6,
		"−2": -2, "+.5": 0.5, "1,5E2": 150,
	} {
		equal(t, text, loadLayer(t, native(`"gravity": {"x": "`+text+`"}`)).Gravity.X, want)
	}
}

// strictFS fails the test when asked for a path that leaves it.
type strictFS struct {
	t     *testing.T
	files fs.FS
}

func (s strictFS) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) || strings.Contains(name, `\`) {
		s.t.Errorf("%q was opened", name)
	}
	return s.files.Open(name)
}

func TestImagePaths(t *testing.T) {
	files := fstest.MapFS{}
	for width, name := range []string{1: "game/fx/fire.png", 2: "game/fx/art/fire.png", 3: "game/shared/fire.png", 4: "secret.png"} {
		if name != "" {
			files[name] = &fstest.MapFile{Data: []byte(blankPNG(width, 1))}
		}
	}
	for written, want := range map[string]int{
		`fire.png`: 1, `./fire.png`: 1, `FIRE.PNG`: 1, ` fire.png `: 1, `fire`: 1,
		`/Users/kim/Desktop/fire.png`: 1, `C:\Users\kim\fire.png`: 1, `file:///D:/fire.png`: 1,
		`art/fire.png`: 2, `art\\fire.png`: 2, `art\fire.png`: 2, `D:\\work\\Art\\fire.png`: 2,
		`../shared/fire.png`: 3, `shared/fire.png`: 3,
		`../../secret.png`: 0, `..\\..\\secret.png`: 0, `/../secret.png`: 0, `art`: 0,
	} {
		files["game/fx/e.json"] = &fstest.MapFile{Data: []byte(native(`"sprite": "` + written + `"`))}
		effect, warnings, err := formats.Load(strictFS{t, must(fs.Sub(files, "game"))}, "fx/e.json", nil)
		if err != nil {
			t.Fatal(err)
		}
		got := 0
		if sprite := effect.Layers[0].Sprite; sprite != nil {
			got = sprite.Bounds().Dx()
		}
		if got != want || (len(warnings) == 1) != (want == 0) {
			t.Errorf("%s: found image %d, want %d; warnings: %v", written, got, want, warnings)
		}
	}
}

func flakeAsTIFF() string {
	var buffer bytes.Buffer
	must(0, tiff.Encode(&buffer, must(png.Decode(strings.NewReader(fixture("flake.png")))), nil))
	return buffer.String()
}

func TestEmbeddedImagesGoByContent(t *testing.T) {
	want, _ := load(t, fixture("jet.pex"))
	for name, data := range map[string]string{
		"TIFF":         embed([]byte(flakeAsTIFF())),
		"wrapped":      replacing(`.{40}`, "$0\n  ")(embed([]byte(fixture("flake.png")))),
		"uncompressed": base64.RawStdEncoding.EncodeToString([]byte(fixture("flake.png"))),
	} {
		t.Run(name, func(t *testing.T) {
			got, _ := load(t, pexEmbedding(data))
			sameEffect(t, got, want)
		})
	}
	equal(t, "the width of the file that cocos2d prefers", loadLayer(t, fixture("jet.plist"), "étincelle.png", blankPNG(3, 3)).Sprite.Bounds().Dx(), 3)
	equal(t, "the width of the file behind corrupt data", loadLayer(t, pexEmbedding("!"), "absent.png", blankPNG(5, 3)).Sprite.Bounds().Dx(), 5)
}

func TestBinaryPlistReadsAsXML(t *testing.T) {
	got, _ := load(t, fixture("jet-binary.plist"), "étincelle.png", blankPNG(3, 3))
	want, _ := load(t, fixture("jet.plist"), "étincelle.png", blankPNG(3, 3))
	sameEffect(t, got, want)
}
