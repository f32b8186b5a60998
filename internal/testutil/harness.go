// Package testutil runs tests inside a game, on every backend.
package testutil

import (
	"cmp"
	"errors"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"log"
	"math"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil/probe"
)

// errNoGame says why Ebitengine is not running, or is nil while it is.
var errNoGame = errors.New("the test's TestMain does not call testutil.Main")

// testGame waits in Update while the tests run, until they end or ask for a new frame.
type testGame struct {
	run           func() int
	code          int
	pause, resume chan struct{}
	done          chan struct{}
	drawn         bool
}

var game = testGame{pause: make(chan struct{}), resume: make(chan struct{}), done: make(chan struct{})}

func (g *testGame) Update() error {
	switch {
	case errNoGame != nil:
		errNoGame = nil
		go func() {
			g.code = g.run()
			close(g.done)
		}()
	case g.drawn:
		g.resume <- struct{}{}
	default:
		return nil
	}
	select {
	case <-g.pause:
		g.drawn = false
		return nil
	case <-g.done:
		return ebiten.Termination
	}
}

// Draw changes the screen, because Ebitengine sleeps after a frame that does not.
func (g *testGame) Draw(screen *ebiten.Image) {
	screen.Fill(color.Black)
	g.drawn = true
}

func (*testGame) Layout(_, _ int) (width, height int) { return 64, 64 }

// Main runs a package's tests inside a game's Update, or without one if there
// is no display or the tests are -short.
func Main(m *testing.M) {
	_ = os.Unsetenv("HIBANA_BACKEND") // it would override the backend under test
	flag.Parse()
	if testing.Short() {
		errNoGame = errors.New("-short runs no game")
		os.Exit(m.Run())
	}
	game.run = m.Run
	ebiten.SetVsyncEnabled(false)
	ebiten.SetWindowSize(64, 64)
	err := ebiten.RunGame(&game)
	if errNoGame != nil {
		errNoGame = cmp.Or(err, errNoGame)
		os.Exit(m.Run())
	}
	if err != nil {
		log.Fatal("the game ended before its tests: ", err)
	}
	os.Exit(game.code)
}

// NextFrame lets Ebitengine end its frame, which is when it frees what it has
// put off. Without a game it does nothing.
func NextFrame() {
	if errNoGame != nil {
		return
	}
	defer ebiten.SetTPS(ebiten.TPS())
	ebiten.SetTPS(ebiten.SyncWithFPS)
	game.pause <- struct{}{}
	<-game.resume
}

// Skip skips a test that lacks something. In CI, where nothing may be lacking,
// it fails the test, unless the tests are -short.
func Skip(t testing.TB, reason error) {
	t.Helper()
	if os.Getenv("CI") != "" && !testing.Short() {
		t.Fatalf("skipping is a failure in CI: %v", reason)
	}
	t.Skip(reason)
}

// GameRuns says whether Ebitengine is running.
func GameRuns() bool { return errNoGame == nil }

// NeedGame skips a test unless Ebitengine is running.
func NeedGame(t testing.TB) {
	t.Helper()
	if errNoGame != nil {
		Skip(t, errNoGame)
	}
}

// Backends are those that every rule is tested on.
var Backends = []emitters.Backend{emitters.BackendCPU, emitters.BackendKage, emitters.BackendWebGPU}

// EachBackend runs a subtest for each backend. Under -short, all but the CPU's are skipped.
func EachBackend(t *testing.T, test func(t *testing.T, backend emitters.Backend)) {
	t.Helper()
	for _, backend := range Backends {
		t.Run(backend.String(), func(t *testing.T) {
			if backend != emitters.BackendCPU {
				SkipIfShort(t, "it needs a GPU backend")
			}
			test(t, backend)
		})
	}
}

// NewSystem makes a system that closes with the test, and skips the test if its
// backend is missing. Unless the options have a handler, a notice fails the test.
func NewSystem(t testing.TB, options emitters.Options) *emitters.System {
	t.Helper()
	if options.Backend == emitters.BackendWebGPU {
		return newSystem(t, options, probe.Rig{}.NewSystem) // which reuses devices
	}
	return newSystem(t, options, emitters.NewSystem)
}

// NewRiggedSystem is NewSystem with the backends of a rig.
func NewRiggedSystem(t testing.TB, options emitters.Options, rig probe.Rig) *emitters.System {
	t.Helper()
	SkipIfShort(t, "it needs a GPU backend")
	return newSystem(t, options, rig.NewSystem)
}

func newSystem(t testing.TB, options emitters.Options, open func(*emitters.Options) (*emitters.System, error)) *emitters.System {
	t.Helper()
	if options.Backend == emitters.BackendKage || options.Backend == emitters.BackendWebGPU {
		SkipIfShort(t, "it needs a GPU backend")
	}
	if options.Backend == emitters.BackendKage {
		NeedGame(t)
	}
	if options.OnNotice == nil {
		options.OnNotice = func(err error) { t.Errorf("unexpected notice: %v", err) }
	}
	fx, err := open(&options)
	if errors.Is(err, emitters.ErrUnavailable) && !errors.Is(err, emitters.ErrShader) {
		Skip(t, err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = fx.Close() })
	return fx
}

// Blank returns an image of one colour.
func Blank(width, height int, fill color.Color) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(fill), image.Point{}, draw.Src)
	return img
}

// Picture draws a system over a backdrop, which it changes and returns. It
// draws as a game does if one is running, and otherwise with Render.
func Picture(t testing.TB, fx *emitters.System, backdrop *image.RGBA, options *emitters.DrawOptions) *image.RGBA {
	t.Helper()
	if errNoGame != nil {
		return Rendering(t, fx, backdrop, options)
	}
	target := ebiten.NewImageWithOptions(backdrop.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	defer target.Deallocate()
	target.WritePixels(backdrop.Pix)
	fx.Draw(target, options)
	target.ReadPixels(backdrop.Pix)
	return backdrop
}

// Rendering is Picture with Render, whether or not a game is running.
func Rendering(t testing.TB, fx *emitters.System, backdrop *image.RGBA, options *emitters.DrawOptions) *image.RGBA {
	t.Helper()
	if err := fx.Render(backdrop, options); err != nil {
		t.Fatal(err)
	}
	return backdrop
}

// Difference is the mean and the greatest difference of any channel, out of 255.
func Difference(a, b *image.RGBA) (mean, greatest float64) {
	for i := range a.Pix {
		difference := math.Abs(float64(a.Pix[i]) - float64(b.Pix[i]))
		mean, greatest = mean+difference/float64(len(a.Pix)), max(greatest, difference)
	}
	return mean, greatest
}

// SkipIfShort leaves a test out of the quick loop, go test -short.
func SkipIfShort(t testing.TB, why string) {
	t.Helper()
	if testing.Short() {
		t.Skip("left out by -short: " + why)
	}
}
