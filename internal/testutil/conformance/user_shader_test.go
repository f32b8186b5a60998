package conformance_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

func TestOwnShaders(t *testing.T) {
	sharingEachBackend(t, []namedTest{
		{"a shader is given its inputs", aShaderIsGivenItsInputs},
		{"a shaders random number is each particles own", aShadersRandomNumberIsEachParticlesOwn},
		{"render refuses a shader by name", renderRefusesAShaderByName},
		{"an effect with a shader stays where its particles can be fetched", anEffectWithAShaderStaysWhereItsParticlesCanBeFetched},
		{"a shader keeps every other look", aShaderKeepsEveryOtherLook},
	})
}

// probeShader shows one of its inputs. Its names are also those of the code round it.
const probeShader = `//kage:unit pixels

package main

var Level int
var Surface [2]vec2

func Paint(uv vec2) vec4 { return SpriteAt(uv + Surface[1]/SpriteSize()) }

func Particle(uv vec2, color vec4, age, random float) vec4 {
	if Level == 1 {
		return vec4(uv, age, 1)
	}
	if Level == 2 {
		return ImageAt(vec2(SpriteAt(uv).r, 0.5)) + vec4(ImageSize().x/255, 0, 0, 0)
	}
	if Level == 3 {
		return vec4(random, 0, 0, 1)
	}
	return Paint(uv) * color
}`

var (
	// redThenBlue is a sprite of two pixels, and greenThenWhite a second image.
	redThenBlue    = painted(2, 1, func(x, _ int) color.RGBA { return [...]color.RGBA{pureRed, pureBlue}[x] })
	greenThenWhite = painted(3, 1, func(x, _ int) color.RGBA { return [...]color.RGBA{pureGreen, pureBlack, pureWhite}[x] })
)

func probed(level float64) particles.Layer {
	return particles.Layer{
		Name: "probe", Sprite: redThenBlue, Size: particles.Fixed(8), Aspect: 0.5, Filter: particles.FilterNearest, Life: particles.Fixed(10),
		Shader: particles.Shader{Source: probeShader, Image: greenThenWhite, Uniforms: []particles.Uniform{{Name: "Level", Value: []float64{level}}}},
	}
}

func aShaderIsGivenItsInputs(t *testing.T, s *stage) {
	testutil.NeedGame(t)
	aged := placed(4, 2, 0, pureWhite)
	aged.Age = 4
	s.show(probed(1), aged)
	s.show(probed(2), placed(4, 6, 0, pureWhite))
	shifted := s.show(probed(2), placed(4, 10, 0, color.RGBA{255, 255, 51, 255}))
	s.must(shifted.SetUniform("Level", 0))
	s.must(shifted.SetUniform("Surface", 0, 0, 1, 0))
	s.show(blocks(4), placed(2, 14, 0, pureRed))
	s.show(probed(0), placed(4, 18, 0, pureWhite))
	check := func(when string) {
		img := s.over(pureBlack, 8, 20, nil)
		s.pixelIs(when+": uv and age", img, 5, 0, color.RGBA{175, 32, 102, 255}, 1)
		s.pixelIs(when+": the second image past its right edge", img, 1, 6, pureWhite, 0)
		s.pixelIs(when+": the second image at its left edge, and its width", img, 6, 6, color.RGBA{3, 255, 0, 255}, 0)
		s.pixelIs(when+": the sprite's next pixel, times the colour", img, 1, 10, color.RGBA{0, 0, 51, 255}, 0)
		s.pixelIs(when+": outside the sprite", img, 6, 10, pureBlack, 0)
		s.pixelIs(when+": a layer with no shader", img, 1, 14, pureRed, 0)
		s.pixelIs(when+": an emitter after one with uniforms", img, 1, 18, pureRed, 0)
	}
	check("at first")

	saved, err := s.Save()
	s.must(err)
	var file bytes.Buffer
	s.must(snapshot.Write(&file, saved))
	state, err := snapshot.Read(&file)
	s.must(err)
	removeAll(s.System)
	s.must(s.Load(state))
	check("after a snapshot")
	for _, child := range s.Root().Children() {
		s.remember(child.(emitters.Emitter).Node)
	}
}

func aShadersRandomNumberIsEachParticlesOwn(t *testing.T, s *stage) {
	testutil.NeedGame(t)
	layer, all := probed(3), []particles.Particle{}
	for i := range 256 {
		all = append(all, placed(float64(i%16*8+4), float64(i/16*4+2), 0, pureWhite))
	}
	s.show(layer, all...)
	img, sum, seen := s.over(pureBlack, 128, 64, nil), 0.0, map[uint8]bool{}
	for _, p := range all {
		x, y := int(p.Position.X), int(p.Position.Y)
		red := img.RGBAAt(x-4, y-2).R
		s.pixelIs("the far corner of a particle", img, x+3, y+1, color.RGBA{red, 0, 0, 255}, 0)
		sum, seen[red] = sum+float64(red)/255, true
	}
	near(t, "the mean of 256 even draws", sum/256, 0.5, 3/math.Sqrt(12*256))
	near(t, "the values among them", len(seen), 162, 20) // 256 × (1 - 1/e)
	s.steps(30, tick)
	samePixels(t, "later", s.over(pureBlack, 128, 64, nil), img)
}

// The shader is the one that a layer without any stands for.
func aShaderKeepsEveryOtherLook(t *testing.T, s *stage) {
	testutil.NeedGame(t)
	ramp := painted(16, 8, func(x, y int) color.RGBA { return color.RGBA{uint8(12 * x), uint8(25 * y), 60, 200} })
	looks := map[string]func(l *particles.Layer){
		"turned":      func(l *particles.Layer) { l.Rotation = particles.Fixed(0.6) },
		"tiny":        func(l *particles.Layer) { l.Size = particles.Fixed(3.3) },
		"additive":    func(l *particles.Layer) { l.Blend = particles.BlendAdditive },
		"multiplying": func(l *particles.Layer) { l.Blend = particles.BlendMultiply },
		"a ribbon":    func(l *particles.Layer) { l.Ribbon = true },
		"soft":        func(l *particles.Layer) { l.Softness = 10 },
		"a flipbook":  func(l *particles.Layer) { l.Flipbook = particles.Flipbook{Columns: 2, CrossFade: true} },
	}
	s.must(s.SetGround(0))
	for name, change := range looks {
		for _, art := range []*particles.PixelArt{nil, {Size: 2}} {
			var pictures [2]*image.RGBA
			for i, source := range []string{"", probeShader} {
				layer := particles.Layer{Sprite: ramp, Size: particles.Fixed(11), Life: particles.Fixed(10), Shader: particles.Shader{Source: source}}
				change(&layer)
				older := placed(8.3, 9.2, 4, pureWhite)
				older.Age = 3
				removeAll(s.System)
				s.must(s.SetPixelArt(art))
				e := s.show(layer, older, placed(22.6, 12.3, 7, pureWhite))
				if art != nil {
					s.must(e.SetRecolor(particles.Hex(0x2080ff, 1)))
				}
				pictures[i] = s.over(color.RGBA{90, 90, 90, 255}, 32, 24, nil)
			}
			if mean, greatest := testutil.Difference(pictures[1], pictures[0]); greatest > 2 {
				t.Errorf("%s, with pixel art %v: the shader changes a channel by %v, and by %.2f on average", name, art, greatest, mean)
			}
		}
	}
}

func TestABadShaderIsRefusedByItsOwnLine(t *testing.T) {
	const start = "func Particle(uv vec2, color vec4, age, random float) vec4 {\n"
	s := onCPU(t)
	good := s.show(blocks(4), placed(2, 2, 0, pureWhite))
	for _, c := range []struct{ source, file, want string }{
		{"//kage:unit pixels\n\npackage main\n\n" + start + "\treturn SpriteAt(uv) * colour\n}", "", "line 6: unexpected identifier: colour"},
		{start + "\n\treturn uv\n}", "fx/melt.kage", "fx/melt.kage:3: "},
		{start + "\treturn (color\n}", "", "line 2: "},
		{start + "\treturn Ink(color, color)\n}", "", "line 2: unexpected identifier: Ink"},
		{start + "\tgo SpriteAt(uv)\n\treturn color\n}", "", "line 2: "},
	} {
		layer := blocks(4)
		layer.Shader = particles.Shader{Source: c.source, File: c.file}
		_, played := s.Play(effectOf(blocks(1), layer), 0, 0)
		for _, err := range []error{played, good.SetEffect(effectOf(blocks(1), layer)), s.Prepare(effectOf(blocks(1), layer))} {
			if want := "layers[1].shader.source: " + c.want; !errors.Is(err, particles.ErrInvalid) || !strings.Contains(err.Error(), want) {
				t.Errorf("the shader\n%s\ngives %v, want %q", c.source, err, want)
			}
		}
	}
	s.drawsExactly("the emitter that was playing", 8, 8, nil, whiteIn(squareAt(0, 0, 4)))
}

func TestUniformsAreHeldToTheShader(t *testing.T) {
	s := onCPU(t)
	e, unknown, short := s.add(0, 0, probed(0)), probed(0), probed(0)
	unknown.Shader.Uniforms[0].Name, short.Shader.Uniforms[0].Name = "level", "Surface"
	for want, err := range map[string]error{
		`name: is "level", but no shader`:                      e.SetUniform("level", 1),
		"value: has 1 numbers, but the shader's Surface has 4": e.SetUniform("Surface", 1),
		"value: ":                           e.SetUniform("Level", math.NaN()),
		`uniforms[0].name: is "level", but`: e.SetEffect(effectOf(unknown)),
		"uniforms[0].value: has 1 numbers":  e.SetEffect(effectOf(short)),
	} {
		if !errors.Is(err, particles.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func renderRefusesAShaderByName(t *testing.T, s *stage) {
	s.show(probed(0), placed(4, 6, 0, pureWhite)).SetName("melting")
	s.show(blocks(4), placed(2, 2, 0, pureWhite))
	img := testutil.Blank(8, 8, pureBlack)
	if err := s.Render(img, nil); !errors.Is(err, emitters.ErrShaderInRender) || !strings.Contains(fmt.Sprint(err), `"melting"`) || !strings.Contains(fmt.Sprint(err), `"probe"`) {
		t.Errorf("Render gives %v, want ErrShaderInRender with the names of the emitter and the layer", err)
	}
	samePixels(t, "the other emitter", img, painted(8, 8, whiteIn(squareAt(0, 0, 4))))
}

func TestStylesAllocateNothing(t *testing.T) {
	testutil.NeedGame(t)
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	s, target := onCPU(t), ebiten.NewImage(32, 32)
	defer target.Deallocate()
	layer := probed(0)
	layer.Bursts, layer.Life = burstOf(3), particles.Fixed(0.05)
	effect := &particles.Effect{Layers: []particles.Layer{layer}, PixelArt: &particles.PixelArt{Size: 2, Palette: []particles.Color{{R: 1}}}}
	s.must(s.SetPixelArt(&particles.PixelArt{Palette: []particles.Color{{G: 1}}, Dither: 1}))
	frames := func(count int) {
		for i := range count {
			e, err := s.Play(effect, 16, 16)
			s.must(errors.Join(err, e.SetRecolor(particles.Color{B: float64(i) / 100, A: 1}), e.SetUniform("Surface", 0, 0, float64(i), 0)))
			s.steps(1, tick)
			s.Draw(target, nil)
		}
	}
	frames(30)
	before := ownAllocations()
	frames(30)
	for function, count := range ownAllocations() {
		if count > before[function] {
			t.Errorf("%s allocates %d times in 30 frames", function, count-before[function])
		}
	}
}

func TestTheManualsShadersCompile(t *testing.T) {
	page, err := os.ReadFile("../../../docs/art-styles.md")
	if err != nil {
		t.Fatal(err)
	}
	s, blocks := onCPU(t), regexp.MustCompile("(?s)```kage\r?\n(.*?)```").FindAllSubmatch(page, -1)
	near(t, "shaders in the manual", len(blocks), 3, 0)
	for _, block := range blocks {
		s.add(0, 0, particles.Layer{Shader: particles.Shader{Source: string(block[1])}})
	}
}

func anEffectWithAShaderStaysWhereItsParticlesCanBeFetched(t *testing.T, s *stage) {
	cpu := probe.Inspect(s.System).Engine.Backends.CPU()
	for capacity, leavesWebGPU := range map[int]bool{1 << 10: false, 1<<18 + 1: true} {
		layer := probed(0)
		layer.Capacity, layer.Bursts = capacity, burstOf(1)
		e := s.add(0, 0, layer)
		s.steps(1, tick)
		if got, want := probe.Instance(e).Backend() == cpu, s.backend == emitters.BackendCPU || (leavesWebGPU && s.backend == emitters.BackendWebGPU); got != want {
			t.Errorf("with a capacity of %d, being on the CPU is %v, want %v", capacity, got, want)
		}
	}
}

func TestSavingAShadersFileReloadsItUnlessItIsBad(t *testing.T) {
	testutil.NeedGame(t)
	var notices []error
	s := newStage(t, emitters.Options{Backend: emitters.BackendCPU, OnNotice: func(err error) { notices = append(notices, err) }})
	files := fstest.MapFS{"a.json": {Data: []byte(`{"layers": [{"bursts": [{"count": 1}], "life": 99, "shader": {"file": "a.kage"}}]}`)}}
	save := func(result string) {
		text := "func Particle(uv vec2, color vec4, age, random float) vec4 {\n\treturn " + result + "\n}"
		files["a.kage"] = &fstest.MapFile{Data: []byte(text), ModTime: time.Unix(int64(len(text)), 0)}
		s.steps(45, tick)
	}
	save("vec4(1, 0, 0, 1)")
	effect, err := s.Watch(formats.NewFile(files, "a.json", nil))
	s.must(err)
	s.addIn(s.Root(), 2, 2, effect, nil)
	save("vec4(0, 1.0, 0, 1)")
	s.pixelIs("after a good save", s.over(pureBlack, 4, 4, nil), 2, 2, pureGreen, 0)
	save("blue")
	s.pixelIs("after a bad save", s.over(pureBlack, 4, 4, nil), 2, 2, pureGreen, 0)
	if len(notices) != 1 || !strings.Contains(notices[0].Error(), "a.kage:2: unexpected identifier: blue") {
		t.Errorf("the notices are %v, want one with the bad line", notices)
	}
}
