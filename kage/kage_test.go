package kage_test

import (
	"errors"
	"image"
	"image/color"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/kage"
	"github.com/hibana-go/hibana/particles"
)

func TestManyPoolsShareOneReadBackAndTheStepHasNone(t *testing.T) {
	var pictures [2]*image.RGBA
	for i, kind := range []emitters.Backend{emitters.BackendCPU, emitters.BackendKage} {
		fx := newSystem(t, kind)
		for pool := range 30 {
			layer := cloud(5 + pool)
			layer.Color = particles.Fade(particles.Hex(0x102030*uint32(pool%5+1), 1), particles.Hex(0, 0))
			play(t, fx, float64(20+pool%6*20), float64(20+pool/6*20), layer)
		}
		play(t, fx, 70, 60, cloud(4000)).SetOrder(-1) // on a page of its own
		run(t, fx, 3)
		if kind == emitters.BackendKage && stats(fx).ReadBacks != 0 {
			t.Errorf("stepping read back %d times", stats(fx).ReadBacks)
		}
		for range 2 { // the second drawing finds nothing changed
			pictures[i] = testutil.Picture(t, fx, testutil.Blank(140, 120, color.Black), nil)
		}
		if kind == emitters.BackendKage && stats(fx).ReadBacks != 1 {
			t.Errorf("drawing read back %d times, want once", stats(fx).ReadBacks)
		}
	}
	blank, _ := testutil.Difference(pictures[0], testutil.Blank(140, 120, color.Black))
	if mean, greatest := testutil.Difference(pictures[0], pictures[1]); mean > 0.05 || greatest > 10 || blank < 5 {
		t.Errorf("the picture differs from the CPU's by a mean of %g and at most %g, and from black by %g", mean, greatest, blank)
	}
}

func TestCountingReadsBackLittle(t *testing.T) {
	fx := newSystem(t, emitters.BackendKage)
	play(t, fx, 0, 0, cloud(10000))
	run(t, fx, 1)
	if live, bytes := fx.Stats().Live, stats(fx).ReadBytes; live != 10000 || bytes > 1024 {
		t.Errorf("counted %d of 10000, from %d bytes", live, bytes)
	}
}

func admit(t *testing.T, layers ...particles.Layer) (backend.Backend, error) {
	t.Helper()
	testutil.NeedGame(t)
	compiled, err := effect.Compile(effectOf(layers...), effect.Atlases{})
	must(t, err)
	device, err := kage.Open(backend.Config{Programs: &effect.Table{}})
	must(t, err)
	t.Cleanup(device.Close)
	return device, device.Admit(compiled)
}

func TestLimitsAreStated(t *testing.T) {
	for limit, layers := range map[string][2]particles.Layer{
		"1600000": {{Capacity: 1_600_000}, {Capacity: 1_600_001}},
		"4096":    {flock(4096), flock(4097)},
		"is 4096": {{Capacity: 4096, Space: particles.SpaceLocal, Swarm: flock(1).Swarm}, {Capacity: 4097, Space: particles.SpaceLocal, Swarm: flock(1).Swarm}},
	} {
		_, err := admit(t, layers[0])
		must(t, err)
		if _, err := admit(t, layers[1]); !errors.Is(err, backend.ErrTooLarge) || !strings.Contains(err.Error(), limit) {
			t.Errorf("past the limit of %s: got %v", limit, err)
		}
	}
}

func TestNothingCompilesAfterPrepare(t *testing.T) {
	fx, layers := newSystem(t, emitters.BackendKage), []particles.Layer{cloud(10), flock(10)}
	must(t, fx.Prepare(effectOf(layers...)))
	prepared := stats(fx).Compiles
	e := play(t, fx, 8, 8, layers...)
	run(t, fx, 2)
	testutil.Picture(t, fx, testutil.Blank(16, 16, color.Black), nil)
	_, err := e.Pool(0).Read(nil)
	must(t, err)
	if live, compiles := fx.Stats().Live, stats(fx).Compiles; live != 20 || prepared == 0 || compiles != prepared {
		t.Errorf("%d of 20 are alive, with %d compilations by Prepare and %d by the end", live, prepared, compiles)
	}
}

func TestImagesAreFreed(t *testing.T) {
	kage, _ := newBare(t, particles.Layer{Capacity: 100})
	kage.step(t, kage.window(0, 100))
	kage.read(t)
	before := kage.Stats()
	large, err := kage.Alloc(50_000)
	must(t, err)
	if grown := kage.Stats().Bytes - before.Bytes; grown < 50_000*40 {
		t.Errorf("50000 slots took %d bytes", grown)
	}
	kage.Free(large)
	if after := kage.Stats(); after != before {
		t.Errorf("after freeing a page the stats is %+v, want %+v", after, before)
	}
	kage.Close()
	if closed := kage.Stats(); closed.Objects != 0 || closed.Bytes != 0 {
		t.Errorf("after closing the stats is %+v", closed)
	}
}

// Ebitengine allocates for every draw, so a plain count would not do.
func ownAllocations() (count int64) {
	runtime.GC()
	runtime.GC()
	n, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, n+100)
	n, _ = runtime.MemProfile(records, true)
	for _, record := range records[:n] {
		frames := runtime.CallersFrames(record.Stack())
		frame, more := frames.Next()
		for more && !strings.HasPrefix(frame.Function, "github.com/") {
			frame, more = frames.Next()
		}
		if strings.Contains(frame.Function, "/hibana/kage.") {
			count += record.AllocObjects
		}
	}
	return count
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	start, fx, target := ownAllocations(), newSystem(t, emitters.BackendKage), ebiten.NewImage(32, 32)
	defer target.Deallocate()
	pool := play(t, fx, 16, 16, particles.Layer{Rate: 600, Life: particles.Fixed(0.1), Capacity: 100}, flock(10)).Pool(0)
	frames := func() int64 {
		for i := range 20 {
			must(t, pool.Emit(particles.Particle{}))
			must(t, fx.SetAttractors(particles.Attractor{Strength: float64(i)}))
			run(t, fx, 1)
			fx.Draw(target, nil)
			fx.Stats()
		}
		return ownAllocations()
	}
	if warm, steady := frames(), frames(); warm == start || steady != warm {
		t.Errorf("%d allocations while warming up, and %d after", warm-start, steady-warm)
	}
}

// early is a system that was stepped before the game started.
var early struct {
	system        *emitters.System
	notices       []error
	pool          *particles.Pool
	started, read error
}

func startEarly() error {
	fx, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendKage, OnNotice: func(err error) { early.notices = append(early.notices, err) }})
	if err != nil {
		return err
	}
	e, err := fx.Play(effectOf(particles.Layer{Capacity: 4, Collision: particles.Collision{Response: particles.ResponseDie, Report: true}}), 0, 0)
	if err != nil {
		return err
	}
	early.system, early.pool = fx, e.Pool(0)
	err = errors.Join(early.pool.Emit(particles.Particle{Velocity: particles.Vec3{X: 64}}), fx.Advance(1.0/16), fx.Advance(1.0/16))
	_, early.read = early.pool.Read(nil)
	return err
}

func TestStepsBeforeTheGameAreKept(t *testing.T) {
	must(t, early.started)
	if !errors.Is(early.read, emitters.ErrNoGame) {
		t.Errorf("reading before the game: got %v", early.read)
	}
	if len(early.notices) == 0 || !errors.Is(early.notices[0], emitters.ErrNoGame) || !errors.Is(early.notices[0], backend.ErrImpactsLost) {
		t.Errorf("hits could not be read before the game, and the notices are %v", early.notices)
	}
	testutil.NeedGame(t)
	got, err := early.pool.Read(nil)
	must(t, err)
	if len(got) != 1 || got[0].Position.X != 8 {
		t.Errorf("got %+v, want one particle at x = 8", got)
	}
}

// With no display, the game has ended before any test starts.
func TestAfterTheGameNothingPanics(t *testing.T) {
	testutil.SkipIfShort(t, "it needs a game that has ended")
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux can a process be left without a display")
	}
	if os.Getenv("DISPLAY") != "" {
		again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		again.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=")
		if output, err := again.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	_, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendKage})
	if !errors.Is(err, emitters.ErrUnavailable) || !errors.Is(err, emitters.ErrNoGame) {
		t.Errorf("opening: got %v", err)
	}
	run(t, early.system, 1)
	if err := early.system.Render(testutil.Blank(64, 64, color.Black), nil); !errors.Is(err, emitters.ErrNoGame) {
		t.Errorf("rendering: got %v", err)
	}
	play(t, early.system, 0, 0, cloud(5000)) // needs a new page
	if run(t, early.system, 1); early.system.Stats().Live != 5000 {
		t.Errorf("the CPU has not taken over: %+v", early.system.Stats())
	}
}
