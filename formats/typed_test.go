package formats_test

import (
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

func oneLayer(fields string) string { return `{"layers": [{` + fields + `}]}` }

func TestShortFormsAreTheFullOnes(t *testing.T) {
	type layer = particles.Layer
	red := particles.Color{R: 1, A: 1}
	for fields, want := range map[string]layer{
		`"life": [0.5, 1], "endRadius": ["1,5", 2]`:                          {Life: between(0.5, 1), EndRadius: &particles.Range{Min: 1.5, Max: 2}},
		`"sizeOverLife": [0, 2, 1], "alphaOverLife": [0.5]`:                  {SizeOverLife: particles.Ramp(0, 2, 1), AlphaOverLife: particles.Ramp(0.5)},
		`"color": ["#f00", {"r": 1, "g": 0, "b": 0, "a": 1}, "#00000000"]`:   {Color: particles.Fade(red, red, particles.Color{})},
		`"direction": "-90deg", "rotation": [-180DEG, "90 degrees"]`:         {Direction: fixed(-math.Pi / 2), Rotation: between(-math.Pi, math.Pi/2)},
		`"spin": {"min": "-10rad/s", "max": "360°/s"}, "orbit": "180deg"`:    {Spin: between(-10, 2*math.Pi), Orbit: fixed(math.Pi)},
		`"shape": {"arc": "360deg", "rotation": "22,5deg"}`:                  {Shape: particles.Shape{Arc: 2 * math.Pi, Rotation: math.Pi / 8}},
		`"rotationTo": {"to": ["0deg", "110rad"], "ease": [0, 1]}`:           {RotationTo: &particles.Tween{To: between(0, 110), Ease: particles.Ramp(0, 1)}},
		`"parent": null, "sprite": null, "bursts": null, "direction": 12.57`: {Direction: fixed(12.57)},
	} {
		effect, warnings := load(t, oneLayer(fields))
		equal(t, fields, effect.Layers[0], want)
		equal(t, "the warnings of "+fields, warnings, nil)
	}
}

func TestMistypedFormsSayWhatIsWanted(t *testing.T) {
	for fields, want := range map[string]string{
		`"gravity": 90`:      `gravity: is "90", but must be an object such as {"x": …, "y": …, "z": …}`,
		`"bursts": [5]`:      `bursts[0]: is "5", but must be an object such as {"time": …, "count": …}`,
		`"shape": "disc"`:    `{"kind": …, "offset": …`,
		`"life": [1, 2, 3]`:  `life: is a list of 3, but a range is two numbers, such as [0.5, 1], or an object such as {"min": …, "max": …}`,
		`"size": [16, 0]`:    "size: min 16 is above max 0",
		`"life": [null, 1]`:  "life[0]: is null",
		`"speed": "9deg"`:    `speed: "9deg" is not a number`,
		`"rotation": "deg"`:  `rotation: "deg" is not a number`,
		`"rotation": "9°/s"`: "is a speed, but must be an angle",

		`"shape": {"arc": 90}`:                       `write "90deg" for degrees`,
		`"color": [255, 128, 100]`:                   `color[0]: is "255", but must be a colour`,
		`"sizeOverLife": [1, {"at": 1, "value": 0}]`: `sizeOverLife[1]: is not a plain value`,
		`"sizeOverLife": [{"at": 0, "value": 0}, 1]`: `sizeOverLife[1]: is "1", but must be an object such as {"at": …, "value": …}`,
	} {
		if err := failure(oneLayer(fields)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", fields, err, want)
		}
	}
}

func TestWhatIsSeldomMeantIsWarnedOf(t *testing.T) {
	for fields, want := range map[string][]string{
		`"rate": null`:                           {"rate"},
		`"life": null, "shape": {"kind": null}`:  {"life", "shape.kind"},
		`"sizeOverLife": [null]`:                 {"sizeOverLife[0]"},
		`"direction": {"min": -110, "max": -70}`: {"direction.min", "direction.max"},
		`"rotationTo": {"to": [0, 22.5]}`:        {"rotationTo.to[1]"},
		`"spin": [10, 180]`:                      {"spin[1]"},

		`"color": [{"r": 255, "g": 128, "b": 0, "a": 1}]`: {"color[0]"},
	} {
		_, warnings := load(t, oneLayer(fields))
		var got []string
		for _, warning := range warnings {
			equal(t, "the kind", warning.Kind, formats.WarnSuspect)
			got = append(got, strings.TrimPrefix(warning.Field, "layers[0]."))
		}
		equal(t, "what is warned of in "+fields, got, want)
	}
	equal(t, "the direction", loadLayer(t, oneLayer(`"direction": -90`)).Direction, fixed(-90))
}

func TestALoneValueIsACurveAGradientOrASolidSprite(t *testing.T) {
	l := loadLayer(t, oneLayer(`"color": "#00ff00", "sizeOverLife": 2, "sprite": "#f00"`))
	equal(t, "the colour and the size", []any{l.Color.At(0.7), l.SizeOverLife.At(0.7)}, []any{particles.Hex(0x00ff00, 1), 2.0})
	equal(t, "the sprite", []any{l.Sprite.Bounds().Dx(), l.Sprite.At(0, 0)}, []any{1, color.NRGBA{R: 255, A: 255}})
}
