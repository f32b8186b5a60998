// Package examples_test runs the examples as a user does.
package examples_test

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"

	// These make go test run again when they change.
	_ "github.com/hibana-go/hibana/examples/internal/showpiece"
	_ "github.com/hibana-go/hibana/presets"
)

// programs is the folder that the examples are built into.
var programs string

func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() {
		fmt.Println("left out by -short: building and running the examples")
		return
	}
	var err error
	if programs, err = os.MkdirTemp("", "hibana-examples"); err != nil {
		log.Fatal(err)
	}
	code := 1
	if output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", programs, "./...").CombinedOutput(); err != nil {
		log.Printf("building the examples: %v\n%s", err, output)
	} else {
		code = m.Run()
	}
	_ = os.RemoveAll(programs)
	os.Exit(code)
}

// usualFlags are for a short run with plenty to see.
func usualFlags(name string) string {
	return cmp.Or(map[string]string{
		"fireworks": "-frames 100", "gas": "-frames 20 -cell 8", "life": "-frames 10 -n 600", "platformer": "-frames 275",
	}[name], "-frames 40")
}

func eachExample(t *testing.T, test func(t *testing.T, name string)) {
	t.Helper()
	sources, err := filepath.Glob(filepath.Join("*", "main.go"))
	if err != nil || len(sources) == 0 {
		t.Fatalf("no examples were found: %v", err)
	}
	for _, source := range sources {
		name := filepath.Dir(source)
		if name == "web" { // serves the others to browsers
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, name)
		})
	}
}

// A shell runs examples in a folder of its own.
type shell struct {
	t        *testing.T
	folder   string
	headless bool
	env      []string
}

func windowed(t *testing.T) shell { return shell{t: t, folder: t.TempDir()} }

// quick has no display, where that can be arranged.
func quick(t *testing.T) shell {
	return shell{t: t, folder: t.TempDir(), headless: runtime.GOOS == "linux"}
}

func (s shell) try(name, flags string) (output string, err error) {
	command := exec.Command(filepath.Join(programs, name), strings.Fields(flags)...)
	command.Dir = s.folder
	command.Env = append(slices.DeleteFunc(os.Environ(), func(setting string) bool {
		variable, _, _ := strings.Cut(setting, "=")
		return variable == "HIBANA_BACKEND" || (s.headless && strings.HasSuffix(variable, "DISPLAY"))
	}), s.env...)
	printed, err := command.CombinedOutput()
	return string(printed), err
}

var lastLine = regexp.MustCompile(`(?m)^backend=(webgpu|kage|cpu) live=([1-9]\d*)( \w+=\S+)*\n\z`)

// A result is what a run printed and drew.
type result struct {
	output, backend, live string
	picture               *image.RGBA
}

// run expects an example to succeed, and to write a picture to a file.
func (s shell) run(name, flags, file string) result {
	s.t.Helper()
	output, err := s.try(name, flags)
	if strings.Contains(output, emitters.ErrUnavailable.Error()) && err != nil && !strings.Contains(output, emitters.ErrShader.Error()) {
		testutil.Skip(s.t, errors.New(output))
	}
	found := lastLine.FindStringSubmatch(output)
	if err != nil || found == nil {
		s.t.Fatalf("%s %s: %v, with the output:\n%s", name, flags, err, output)
	}
	encoded, err := os.ReadFile(filepath.Join(s.folder, file))
	if err != nil {
		s.t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		s.t.Fatal(err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return result{output, found[1], found[2], picture}
}

// on runs an example on one backend, and no other.
func (s shell) on(backend emitters.Backend, name, flags string) result {
	s.t.Helper()
	r := s.run(name, fmt.Sprintf("-backend %s -screenshot shot.png %s", backend, flags), "shot.png")
	if backend == emitters.BackendKage && strings.Contains(r.output, "no display") {
		testutil.Skip(s.t, errors.New("there is no display"))
	}
	if r.backend != backend.String() {
		s.t.Fatalf("%s ran on another backend than %s:\n%s", name, backend, r.output)
	}
	return r
}

func (r result) same(other result) bool { return slices.Equal(r.picture.Pix, other.picture.Pix) }

func TestWithNoDisplay(t *testing.T) {
	if !quick(t).headless {
		t.Skip("only on Linux can the display be taken away")
	}
	eachExample(t, func(t *testing.T, name string) {
		flags := usualFlags(name)
		r := quick(t).run(name, "-backend kage "+flags, name+".png")
		if r.backend != "cpu" || !strings.Contains(r.output, "no display") || !strings.Contains(r.output, "Kage needs a display") {
			t.Errorf("the output does not explain itself:\n%s", r.output)
		}
		if !r.same(quick(t).on(emitters.BackendCPU, name, flags)) {
			t.Error("one seed gave two pictures")
		}
		if r.same(quick(t).on(emitters.BackendCPU, name, flags+" -seed 2")) {
			t.Error("two seeds gave one picture")
		}
	})
	t.Run("no flags", func(t *testing.T) { quick(t).run("fire", "", "fire.png") })
}

func TestFramesAreExact(t *testing.T) {
	t.Parallel()
	s := quick(t)
	s.on(emitters.BackendCPU, "smoke", "-frames 3 -film reel")
	if frames, _ := os.ReadDir(filepath.Join(s.folder, "reel")); len(frames) != 3 {
		t.Errorf("the film has %d frames, want 3", len(frames))
	}
	// 31 is one more than a window runs between two drawings.
	inWindow := windowed(t).on(emitters.BackendCPU, "fire", "-frames 31")
	off := func(flags string) float64 {
		mean, _ := testutil.Difference(inWindow.picture, s.on(emitters.BackendCPU, "fire", flags).picture)
		return mean
	}
	if before, at, after := off("-frames 30"), off("-frames 31"), off("-frames 32"); at > 1 || at >= min(before, after) {
		t.Errorf("the window's tick 31 differs from ticks 30, 31 and 32 by %.2f, %.2f and %.2f", before, at, after)
	}
}

func TestTheEnvironmentForcesABackend(t *testing.T) {
	s := quick(t)
	forced := s.on(emitters.BackendCPU, "rocket", "-frames 20")
	s.env = []string{"HIBANA_BACKEND=cpu"}
	if r := s.run("rocket", "-backend webgpu -frames 20", "rocket.png"); r.backend != "cpu" || !r.same(forced) {
		t.Errorf("HIBANA_BACKEND=cpu is not as -backend cpu:\n%s", r.output)
	}
}

func TestBadFlagsAreRefused(t *testing.T) {
	t.Parallel()
	for flags, cause := range map[string]string{
		"-backend vulkan":                    "auto, webgpu, kage, cpu",
		"-frames -1":                         "cannot be negative",
		"-seed x":                            `-seed is "x", but must be a whole number`,
		"stray":                              `"stray"`,
		"-frames 1 -without gravity":         `"gravity" is not one of`,
		"-frames 1 -screenshot absent/a.png": "absent",
		"-frames 1 -load absent.sbxs":        "absent.sbxs",
	} {
		if output, err := quick(t).try("fire", "-backend cpu "+flags); err == nil || !strings.Contains(output, cause) {
			t.Errorf("fire %s: %v, and the output should name %s:\n%s", flags, err, cause, output)
		}
	}
}

func TestEachFeatureShows(t *testing.T) {
	t.Parallel()
	for name, features := range map[string]string{
		"fire": "textures motion turbulence stretch haze glow light smoke embers", "smoke": "textures motion turbulence depth wisps",
	} {
		s := quick(t)
		whole := s.on(emitters.BackendCPU, name, "-frames 2")
		for feature := range strings.FieldsSeq(features) {
			if whole.same(s.on(emitters.BackendCPU, name, "-frames 2 -without "+feature)) {
				t.Errorf("%s looks the same without %s", name, feature)
			}
		}
	}
}

var (
	shownMutex sync.Mutex
	shownRuns  = map[string]*shownRun{}
)

type shownRun struct {
	sync.Mutex
	result
}

// shown is an example's usual run in a window. Several tests look at it, and it is made
// once, since each process that opens a software GPU compiles its shaders again.
func shown(t *testing.T, backend emitters.Backend, name string) result {
	t.Helper()
	key := name + " " + backend.String()
	shownMutex.Lock()
	run := cmp.Or(shownRuns[key], &shownRun{})
	shownRuns[key] = run
	shownMutex.Unlock()

	run.Lock()
	defer run.Unlock()
	if run.picture == nil {
		run.result = windowed(t).on(backend, name, usualFlags(name))
	}
	return run.result
}

func TestBackendsAgree(t *testing.T) {
	eachExample(t, func(t *testing.T, name string) {
		var earlier []result
		testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
			r := shown(t, backend, name)
			for _, other := range earlier {
				mean, _ := testutil.Difference(r.picture, other.picture)
				mean *= 4.0 / 3 // alpha is always opaque
				t.Logf("against %s: mean %.3f/255, and %s live against %s", other.backend, mean, r.live, other.live)
				if mean >= 2 {
					t.Error("the pictures differ by 2/255 or more")
				}
			}
			earlier = append(earlier, r)
		})
	})
}
