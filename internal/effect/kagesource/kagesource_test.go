package kagesource_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/internal/effect/kagesource"
)

const entry = "func Particle(uv vec2, color vec4, age, random float) vec4 { return color }\n"

func TestUniformsAreCounted(t *testing.T) {
	source, err := kagesource.Parse("\uFEFFconst n = 3\nvar (\n\tA, B float\n\tC [n]vec3\n)\nvar D ivec2\nvar E [2]mat3\n" + entry)
	if err != nil {
		t.Fatal(err)
	}
	want := []kagesource.Uniform{{"A", 1, false}, {"B", 1, false}, {"C", 9, false}, {"D", 2, true}, {"E", 18, false}}
	if !slices.Equal(source.Uniforms, want) {
		t.Errorf("the uniforms are %v, want %v", source.Uniforms, want)
	}
}

func TestOnlyWhatReadsTheSpriteIsGivenItsFrame(t *testing.T) {
	source, err := kagesource.Parse("func far() vec4 { return near(half(1)) }\nfunc near(x float) vec4 { return SpriteAt(vec2(x)) }\nfunc half(x float) float { return x / 2 }\n" + entry)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(source.Text, "\n")
	for i, want := range []int{2, 2, 0, 1} {
		if got := strings.Count(lines[i], kagesource.Prefix+"mipLevel"); got != want {
			t.Errorf("line %d passes the frame %d times, want %d: %s", i+1, got, want, lines[i])
		}
	}
}

func TestWhatCouldEndAGameIsRefused(t *testing.T) {
	doubling := entry + "func f0() float { return 1 }\n"
	for i := 1; i < 40; i++ {
		doubling += fmt.Sprintf("func f%d() float { return f%d() + f%[2]d() }\n", i, i-1)
	}
	for text, want := range map[string]string{
		"":                                                    "does not define func Particle",
		"\nfunc Particle(uv vec2) vec4 {}":                    "line 2: must be func Particle(",
		"\n\nfunc Fragment() vec4 {}":                         "line 3: a layer's shader has no Fragment",
		entry + "func SpriteAt() {}":                          "line 2: SpriteAt is given",
		entry + entry:                                         "line 2: Particle is declared twice",
		entry + "func a() float":                              "line 2: a has no body",
		entry + "var Hibana_Look float":                       "line 2: the name Hibana_Look is reserved",
		entry + "var On bool":                                 "line 2: the uniform On must be",
		entry + "var A [...]float":                            "line 2: the uniform A must be",
		entry + "var Edge = 0.5":                              "line 2: Edge is a uniform",
		entry + "var A [100]float\nvar B [8]mat4":             "line 3: the uniforms take more than",
		entry + "func a() { var b [1 << 30]vec4 }":            "line 2: an array's length",
		entry + "func a() { var b []vec4 }":                   "line 2: an array's length",
		entry + "func a() { b() }\nfunc b() {\n\ta()\n}":      "line 4: a calls itself",
		entry + "//line other.kage:90\nfunc a() { return ) }": "line 3: ",
		doubling: "line 14: f12 leads to more than",
	} {
		if _, err := kagesource.Parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.200q gives %v, want %q", text, err, want)
		}
	}
}
