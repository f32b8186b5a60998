package conformance_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// notices is what a system has reported.
type notices []error

// rigged makes a stage under a rig, and keeps its notices.
func rigged(t *testing.T, chosen emitters.Backend, rig probe.Rig) (*stage, *notices) {
	t.Helper()
	told := &notices{}
	options := emitters.Options{Backend: chosen, OnNotice: func(err error) { *told = append(*told, err) }}
	return &stage{testutil.NewRiggedSystem(t, options, rig), t, chosen}, told
}

// isOne fails the test unless there has been one notice, which matches every error.
func (n *notices) isOne(t *testing.T, wanted ...error) {
	t.Helper()
	for _, want := range wanted {
		if len(*n) != 1 || !errors.Is((*n)[0], want) {
			t.Errorf("the notices are %v, want one that is %q", *n, want)
		}
	}
}

func needWebGPU(t *testing.T) {
	t.Helper()
	_ = testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendWebGPU}).Close()
}

// fallback is what takes over from WebGPU.
func fallback() emitters.Backend {
	if testutil.GameRuns() {
		return emitters.BackendKage
	}
	return emitters.BackendCPU
}

// goesOn fails the test unless an emitter that is added now is stepped and drawn.
func (s *stage) goesOn() {
	s.t.Helper()
	e := s.add(4, 4, solid(0x00ff00, 8))
	s.steps(3, tick)
	colorIs(s.t, "the picture", s.picture(8, 8, nil).RGBAAt(4, 4), 0x00ff00)
	e.Remove()
}

func (s *stage) isOn(want emitters.Backend, because string) {
	s.t.Helper()
	if chosen, reason := s.Backend(); chosen != want || !strings.Contains(reason, because) {
		s.t.Errorf("the backend is %v, because %q; want %v, because of %q", chosen, reason, want, because)
	}
}

func TestALostDeviceGivesOneNoticeAndTheGameGoesOn(t *testing.T) {
	for _, foundBy := range []string{"Update", "Draw", "Stats"} {
		t.Run(foundBy, func(t *testing.T) {
			var device webgpu.Device
			s, told := rigged(t, emitters.BackendWebGPU, probe.Rig{Opened: func(opened webgpu.Device) webgpu.Device {
				device = opened
				return opened
			}})
			stream, finished := s.add(4, 4, steady(100, 2)), 0
			s.run(4.6, 15)
			s.play(0, 0, salvo(10, 1, 0)).OnFinished(func(emitters.Emitter) { finished++ })
			s.run(0.4, 15)
			device.Lose(errors.New("unplugged"))
			switch foundBy {
			case "Draw":
				s.picture(8, 8, nil)
			case "Stats":
				s.Stats()
			}
			s.steps(1, tick)
			s.run(2, 15)
			near(t, "alive 2 s later", s.counts(stream).Live, 200, 1)
			near(t, "the times that the one-shot finished", finished, 1, 0)
			s.goesOn()
			s.isOn(fallback(), "unplugged")
			told.isOne(t, emitters.ErrFellBack, emitters.ErrDeviceLost)
		})
	}
}

func TestABrokenShaderGivesOneNoticeAndTheFallback(t *testing.T) {
	needWebGPU(t)
	broken := probe.Rig{BreakWGSL: true, AcceptSoftware: true}
	s, told := rigged(t, emitters.BackendAuto, broken)
	early := s.add(50, 50, steady(60, 9))
	s.steps(5, tick)
	s.isOn(fallback(), "shader")
	s.goesOn()
	near(t, "births while the choice was made and after", s.counts(early).Live, 8, 0)
	told.isOne(t, emitters.ErrFellBack, emitters.ErrShader)

	if _, err := broken.NewSystem(&emitters.Options{Backend: emitters.BackendWebGPU}); !errors.Is(err, emitters.ErrUnavailable) || !errors.Is(err, emitters.ErrShader) {
		t.Errorf("forcing WebGPU gave %v", err)
	}
}

// Kage compiles a shader when an effect first needs it.
func TestABrokenKageShaderLeavesTheCPU(t *testing.T) {
	s, told := rigged(t, emitters.BackendKage, probe.Rig{BreakKage: true})
	stream := s.add(50, 50, steady(60, 9))
	s.steps(5, tick)
	s.goesOn()
	near(t, "alive, but for a tick's births lost with the backend", s.counts(stream).Live, 8, 1)
	s.isOn(emitters.BackendCPU, "shader")
	told.isOne(t, emitters.ErrFellBack, emitters.ErrShader)
}

// inChild runs the calling test again in a process with more in its
// environment. It says whether this is that process.
func inChild(t *testing.T, environment ...string) bool {
	t.Helper()
	const marker = "HIBANA_TEST_CHILD"
	if os.Getenv(marker) != "" {
		return true
	}
	testutil.SkipIfShort(t, "it starts another process")
	if runtime.GOOS != "linux" {
		t.Skip("the environment hides drivers and displays only on Linux")
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(append(os.Environ(), marker+"=1"), environment...)
	if output, err := child.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Errorf("the child process gave %v:\n%s", err, output)
	}
	return false
}

func TestNoDriverGivesOneNoticeAndTheFallback(t *testing.T) {
	nowhere := filepath.Join(t.TempDir(), "none.json")
	if !inChild(t, "VK_ICD_FILENAMES="+nowhere, "VK_DRIVER_FILES="+nowhere) {
		return
	}
	s, told := rigged(t, emitters.BackendAuto, probe.Rig{AcceptSoftware: true})
	s.isOn(fallback(), "WebGPU")
	s.goesOn()
	told.isOne(t, emitters.ErrFellBack)
	if _, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendWebGPU}); !errors.Is(err, emitters.ErrUnavailable) {
		t.Errorf("forcing WebGPU gave %v", err)
	}
}

func TestASystemWorksWithNoDisplay(t *testing.T) {
	if !inChild(t, "DISPLAY=", "WAYLAND_DISPLAY=") {
		return
	}
	s, _ := rigged(t, emitters.BackendAuto, probe.Rig{})
	s.must(s.Prepare(effectOf(solid(0x00ff00, 8))))
	s.goesOn()
}

func TestTheEnvironmentOverridesTheBackend(t *testing.T) {
	t.Setenv("HIBANA_BACKEND", " CPU ")
	newStage(t, emitters.Options{Backend: emitters.BackendWebGPU}).isOn(emitters.BackendCPU, "asked for")
	t.Setenv("HIBANA_BACKEND", "metal")
	if _, err := emitters.NewSystem(nil); !errors.Is(err, particles.ErrInvalid) || !strings.Contains(err.Error(), `HIBANA_BACKEND: backend: "metal"`) {
		t.Errorf("an unknown name gave %v", err)
	}
	t.Setenv("HIBANA_BACKEND", "")
	if _, err := emitters.NewSystem(&emitters.Options{Backend: 9}); !errors.Is(err, particles.ErrInvalid) {
		t.Errorf("an unknown number gave %v", err)
	}
}

func TestAPoolWithNoRoomStopsAndCountsItsDrops(t *testing.T) {
	for _, forced := range []emitters.Backend{emitters.BackendKage, emitters.BackendWebGPU} {
		t.Run(forced.String(), func(t *testing.T) {
			s, told := rigged(t, forced, probe.Rig{MemoryLimit: 1})
			e := s.add(4, 4, steady(60, 1))
			s.must(e.Pool(0).Emit(particles.Particle{}))
			s.steps(30, tick)
			if err := e.Pool(0).Emit(particles.Particle{}); !errors.Is(err, emitters.ErrPoolFailed) {
				t.Errorf("emitting into it gave %v", err)
			}
			if got, want := s.counts(e), (particles.Counts{Dropped: 32}); got != want || s.Stats().Counts != want || s.Moving() {
				t.Errorf("the counts are %+v, want %+v, and Moving is %v", got, want, s.Moving())
			}
			if _, err := s.Play(effectOf(salvo(1<<20, 1, 0)), 0, 0); !errors.Is(err, emitters.ErrOutOfMemory) {
				t.Errorf("playing a large effect gave %v", err)
			}
			s.steps(1, tick)
			told.isOne(t, emitters.ErrPoolFailed, emitters.ErrOutOfMemory)
		})
	}
}

func TestPreparedEffectsCompileNothing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		var effects []*particles.Effect
		for seed := range uint64(6) { // each is likely to need shaders of its own
			d := newDice(seed)
			d.Richness = 0.5
			effects = append(effects, d.Effect())
		}
		s.must(s.Prepare(effects...))
		before := s.stats().Compiles
		for _, effect := range effects {
			e := s.addIn(s.Root(), 16, 16, effect, nil)
			s.must(e.Burst(20))
			if s.steps(2, tick); testutil.GameRuns() { // only then can a layer's own shader be drawn
				s.picture(32, 32, nil)
			}
			e.Remove()
		}
		near(t, "compiles and pipelines", s.stats().Compiles, before, 0)
	})
}
