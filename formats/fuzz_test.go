package formats_test

import (
	"encoding/base64"
	"errors"
	"os"
	"testing"

	"github.com/hibana-go/hibana/formats"
)

// fuzz checks that any input gives a located error or a valid effect.
func fuzz(f *testing.F, wrap func(data []byte) string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	files := folder("")
	f.Fuzz(func(t *testing.T, data []byte) {
		files["effect"].Data = []byte(wrap(data))
		effect, _, err := formats.Load(strictFS{t, files}, "effect", nil)
		var located *formats.Error
		if err == nil {
			if err := effect.Validate(); err != nil {
				t.Fatal(err)
			}
		} else if !errors.As(err, &located) || located.Err == nil || located.Reason == "" {
			t.Fatalf("the error has no cause: %#v", err)
		}
	})
}

func asIs(data []byte) string { return string(data) }

func FuzzNative(f *testing.F) {
	fuzz(f, asIs, string(must(os.ReadFile("testdata/version1/every-field.json"))), native(`sprite: 'a\flake.png', /**/ rate: 1,5,`))
}

func FuzzPex(f *testing.F) {
	fuzz(f, asIs, fixture("jet.pex"), pexWith(`<maxRadius value="9"/><yCoordFlipped value="1"/>`, `Type value="0"`, `Type value="1"`, "-1.00", "3"))
}

func FuzzPlist(f *testing.F) { fuzz(f, asIs, fixture("jet.plist")) }

func FuzzBinaryPlist(f *testing.F) { fuzz(f, asIs, fixture("jet-binary.plist")) }

func FuzzGDX(f *testing.F) {
	fuzz(f, asIs, fixture("jet.p"), gdxWith("Delay", constant(9), "Y Scale", scaled(fixed(1), between(2, 3), true, 0, 1),
		"Spawn Shape", "shape: ellipse\nedges: true\nside: top", "Spawn Width", constant(5), "Spawn Height", constant(7)))
}

func FuzzPixi(f *testing.F) {
	fuzz(f, asIs, fixture("jet-v1.json"), fixture("jet-v2.json"), fixture("jet-v3.json"), pixiWith(
		`"emitterLifetime": 1, "particlesPerWave": 3, "ease": [{"s": 0, "cp": 1, "e": 1}],`,
		behavior("alpha", `"alpha": {"start": 1, "end": 0}`),
		behavior("spawnShape", `"type": "polygonalChain", "data": [{"x": 1}, {"y": 9}, {"x": 7}]`),
		behavior("animatedSingle", `"anim": {"framerate": 9, "textures": [{"texture": "flake.png", "count": 2}]}`)))
}

func FuzzEmbeddedImage(f *testing.F) {
	fuzz(f, func(data []byte) string { return pexEmbedding(base64.StdEncoding.EncodeToString(data)) }, fixture("flake.png"), flakeAsTIFF())
}
