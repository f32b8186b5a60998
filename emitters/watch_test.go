package emitters_test

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/fixture"
	"github.com/hibana-go/hibana/particles"
)

// A studio is a folder of effect files, and a system that may watch them.
type studio struct {
	fixture.Stage
	folder       string
	saves        int
	opens, stats int
	notices      []error
}

func newStudio(t *testing.T, backend emitters.Backend) *studio {
	s := &studio{folder: t.TempDir()}
	s.Stage = fixture.Stage{T: t, System: testutil.NewSystem(t, emitters.Options{Backend: backend, OnNotice: func(err error) { s.notices = append(s.notices, err) }})}
	s.save("block.png", blockOf(red))
	s.save("block.json", blockEffect(8))
	return s
}

func (s *studio) Open(name string) (fs.File, error) {
	s.opens++
	return os.DirFS(s.folder).Open(name)
}

func (s *studio) Stat(name string) (fs.FileInfo, error) {
	s.stats++
	return fs.Stat(os.DirFS(s.folder), name)
}

// save gives each file a time of its own, however coarse the disk's clock.
func (s *studio) save(name, contents string) {
	s.saves++
	path, at := filepath.Join(s.folder, name), time.Unix(int64(s.saves), 0)
	s.Must(errors.Join(os.WriteFile(path, []byte(contents), 0o600), os.Chtimes(path, at, at)))
}

func (s *studio) watch(name string) *particles.Effect {
	s.T.Helper()
	effect, err := s.Watch(formats.NewFile(s, name, nil))
	s.Must(err)
	return effect
}

// settle updates for as long as a save can take to be read.
func (s *studio) settle() { s.Steps(30, fixture.Tick) }

// shows checks that an emitter at (16, 16) draws a square of one colour.
func (s *studio) shows(what string, side int, want color.RGBA) {
	s.T.Helper()
	picture := s.Picture(32, 32, nil)
	if count, _ := fixture.Lit(picture); count != side*side || picture.RGBAAt(16, 16) != want {
		s.T.Errorf("%s: %d pixels of %v, want %d of %v", what, count, picture.RGBAAt(16, 16), side*side, want)
	}
}

var red, blue = color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}

func blockOf(c color.RGBA) string {
	var file bytes.Buffer
	_ = png.Encode(&file, testutil.Blank(4, 4, c))
	return file.String()
}

func blockEffect(size int) string {
	return fmt.Sprintf(`{"version": 1, "layers": [{"bursts": [{"count": 1}], "life": 100, "size": %d, "sprite": "block.png"}]}`, size)
}

func TestWatchKeepsEveryEmitterOfAFileCurrent(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		s := newStudio(t, backend)
		effect := s.watch("block.json")
		e := s.AddIn(s.Root(), 16, 16, effect, nil)
		shot, err := s.Play(effect, 100, 0)
		s.Must(err)
		given, changed := s.Add(100, 0, particles.Layer{}), s.AddIn(s.Root(), 100, 0, effect, nil)
		s.Must(errors.Join(given.SetEffect(effect), changed.SetEffect(changed.Effect())))
		s.settle()
		s.shows("at first", 8, red)

		s.save("block.json", blockEffect(12))
		s.settle()
		s.shows("after saving the effect", 12, red)
		for name, other := range map[string]*particles.Effect{"the effect": effect, "a one-shot": shot.Effect(), "an emitter given it later": given.Effect()} {
			fixture.Near(t, "the size in "+name, other.Layers[0].Size.Max, 12, 0)
		}
		fixture.Near(t, "the size in an emitter given a copy", changed.Effect().Layers[0].Size.Max, 8, 0)
		fixture.Near(t, "the age of the particle that was there", s.Read(e, 0)[0].Age, 1, 1e-4)

		s.Root().SetPaused(true)
		s.save("block.png", blockOf(blue))
		s.settle()
		s.shows("after saving its image, while paused", 12, blue)

		s.Must(s.Release(effect))
		s.save("block.json", blockEffect(4))
		s.settle()
		if s.shows("once released", 12, blue); len(s.notices) > 0 {
			t.Errorf("the notices are %v", s.notices)
		}
	})
}

func TestABadSaveKeepsTheLastGoodEffectAndSaysWhy(t *testing.T) {
	s := newStudio(t, emitters.BackendCPU)
	s.AddIn(s.Root(), 16, 16, s.watch("block.json"), nil)
	s.save("clear.png", blockOf(color.RGBA{}))
	for _, c := range []struct{ file, contents, why string }{
		{"block.json", "", "block.json: is empty"},
		{"block.json", "", "block.json: is empty"},
		{"block.json", blockEffect(12)[:40], "block.json:1:"},
		{"block.json", strings.Replace(blockEffect(12), "life", "lfie", 1), "lfie"},
		{"block.json", blockEffect(-1), "layers[0].size"},
		{"block.json", strings.Replace(blockEffect(12), "block.png", "gone.png", 1), `"gone.png" is not found`},
		{"block.json", `{"version": 1, "layers": [{"shape": {"kind": "image", "image": "clear.png"}}]}`, "no pixel"},
		{"block.png", blockOf(blue)[:50], `"block.png" is corrupt`},
	} {
		s.notices = nil
		s.save(c.file, c.contents)
		s.settle()
		s.settle()
		s.shows(c.why, 8, red)
		if len(s.notices) != 1 || !errors.Is(s.notices[0], emitters.ErrNotReloaded) || !strings.Contains(s.notices[0].Error(), c.why) {
			t.Errorf("the notices are %v, want one that says %s", s.notices, c.why)
		}
		s.save("block.json", blockEffect(8))
		s.save("block.png", blockOf(red))
		s.settle()
	}

	s.notices = nil
	s.Must(os.Remove(filepath.Join(s.folder, "block.json")))
	if s.settle(); len(s.notices) != 1 || !errors.Is(s.notices[0], fs.ErrNotExist) {
		t.Errorf("with no file, the notices are %v", s.notices)
	}
	s.save("block.json", strings.Replace(blockEffect(6), "block.png", "late.png", 1))
	s.settle()
	s.save("late.png", blockOf(blue))
	s.settle()
	s.shows("once the missing image is saved", 6, blue)
}

func TestAShadersFileIsPartOfItsEffect(t *testing.T) {
	testutil.NeedGame(t)
	s := newStudio(t, emitters.BackendCPU)
	painting := func(ink string) string {
		return "func Particle(uv vec2, color vec4, age, random float) vec4 {\n\treturn " + ink + "\n}\n"
	}
	s.save("block.kage", painting("SpriteAt(uv)"))
	s.save("block.json", strings.Replace(blockEffect(8), `"life"`, `"shader": {"file": "block.kage"}, "life"`, 1))
	s.AddIn(s.Root(), 16, 16, s.watch("block.json"), nil)
	s.settle()
	s.shows("at first", 8, red)
	s.save("block.kage", painting("SpriteAt(uv).bgra"))
	s.settle()
	s.shows("after saving the shader", 8, blue)
	s.save("block.kage", painting("misspelt"))
	s.settle()
	s.shows("after saving one that does not compile", 8, blue)
	if len(s.notices) != 1 || !errors.Is(s.notices[0], emitters.ErrNotReloaded) || !strings.Contains(s.notices[0].Error(), "misspelt") {
		t.Errorf("the notices are %v", s.notices)
	}
}

func TestAFileIsReadOnlyOnceItHasChangedAndSettled(t *testing.T) {
	s := newStudio(t, emitters.BackendCPU)
	s.watch("block.json")
	s.opens, s.stats = 0, 0
	s.Steps(150, fixture.Tick)
	fixture.Near(t, "looks at two files in 150 updates", s.stats, 20, 0)
	for length := range 6 {
		s.save("block.json", blockEffect(12)[:10*length])
		s.Steps(15, fixture.Tick)
	}
	if s.opens != 0 || len(s.notices) != 0 {
		t.Errorf("%d files were opened, and the notices are %v", s.opens, s.notices)
	}
}

func TestTwinFilesAreWatchedApart(t *testing.T) {
	s := newStudio(t, emitters.BackendCPU)
	plain := `{"version": 1, "layers": [{"rate": 5}]}`
	s.save("a.json", plain)
	s.save("b.json", plain)
	a, b := s.AddIn(s.Root(), 0, 0, s.watch("a.json"), nil), s.AddIn(s.Root(), 0, 0, s.watch("b.json"), nil)
	s.save("a.json", strings.Replace(plain, "5", "9", 1))
	s.settle()
	fixture.Near(t, "the rate of the one that was saved", a.Effect().Layers[0].Rate, 9, 0)
	fixture.Near(t, "the rate of its twin", b.Effect().Layers[0].Rate, 5, 0)
}

func TestWatchReportsWhatIsWrongAtTheStart(t *testing.T) {
	s := newStudio(t, emitters.BackendCPU)
	for source, want := range map[emitters.EffectSource]error{
		nil: particles.ErrInvalid, formats.NewFile(s, "none.json", nil): fs.ErrNotExist, formats.NewFile(nil, "block.json", nil): fs.ErrInvalid,
	} {
		if _, err := s.Watch(source); !errors.Is(err, want) {
			t.Errorf("Watch gave %v, want %v", err, want)
		}
	}
	// An image that was missing from the start does not hold up other changes.
	s.Must(os.Remove(filepath.Join(s.folder, "block.png")))
	effect := s.watch("block.json")
	s.save("block.json", blockEffect(12))
	if s.settle(); effect.Layers[0].Size.Max != 12 || len(s.notices) != 2 || !strings.Contains(s.notices[0].Error(), "block.png") {
		t.Errorf("the size is %v, and the notices are %v", effect.Layers[0].Size, s.notices)
	}
}

func TestALoadedEmitterOfAWatchedFileIsKeptCurrent(t *testing.T) {
	s := newStudio(t, emitters.BackendCPU)
	s.AddIn(s.Root(), 16, 16, s.watch("block.json"), nil)
	s.Add(100, 0, particles.Layer{Rate: 1}).SetName("other")
	s.settle()
	saved, err := s.Save()
	s.Must(err)
	for _, size := range []int{12, 4} { // the second load is of a version that the file no longer has
		s.Must(s.Load(saved))
		s.settle()
		s.shows("once loaded", 8, red)
		s.save("block.json", blockEffect(size))
		s.settle()
		s.shows("after a change", size, red)
	}
	other, _ := s.Emitter("other")
	fixture.Near(t, "the rate of another effect", other.Effect().Layers[0].Rate, 1, 0)
}
