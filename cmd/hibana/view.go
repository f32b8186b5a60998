package main

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/editor/film"
)

const controls = "Space pause   . step   R restart   drag move   wheel zoom   B bounds   S stats   Tab backdrop   Esc quit"

func defineView(flags *flag.FlagSet) func(console, []string) error {
	var (
		backend emitters.Backend
		behind  film.Backdrop
	)
	flags.TextVar(&backend, "backend", emitters.BackendAuto, "a `name`: auto, webgpu, kage or cpu")
	flags.Var(&behind, "backdrop", "a `name`: "+film.BackdropNames+" (default dark)")
	options := importFlags(flags)
	return func(c console, files []string) error {
		// A file with a mistake in it can be mended while the window is open.
		if _, err := os.Stat(files[0]); err != nil {
			if _, err := readSource(files[0], *options); err != nil {
				return err
			}
		}
		fx, err := emitters.NewSystem(&emitters.Options{Backend: backend, OnNotice: func(err error) { c.complain("notice: %v\n", err) }})
		if err != nil {
			return err
		}
		defer func() { _ = fx.Close() }()
		v := &viewer{console: c, path: files[0], options: *options, fx: fx, zoom: 1}
		v.reload()
		v.backdrop = behind.OrDefault(v.source.effect)
		ebiten.SetWindowTitle(files[0] + " - Hibana")
		ebiten.SetWindowSize(windowSize.X, windowSize.Y)
		ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
		if err := ebiten.RunGame(&window{viewer: v}); err != nil {
			return fmt.Errorf("%w\n\"hibana render\" works without a window", err)
		}
		return nil
	}
}

// A window is the ebiten.Game that shows a viewer.
type window struct {
	*viewer
	size    image.Point
	stats   string
	behind  *ebiten.Image
	painted film.Backdrop
}

func (w *window) Layout(width, height int) (int, int) {
	w.size = image.Pt(max(width, 1), max(height, 1))
	return w.size.X, w.size.Y
}

func (w *window) Update() error {
	pressed := inpututil.IsKeyJustPressed
	if pressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	const repeatAfter = 20 // ticks
	_, wheel := ebiten.Wheel()
	in := input{
		pause:    pressed(ebiten.KeySpace),
		step:     pressed(ebiten.KeyPeriod) || inpututil.KeyPressDuration(ebiten.KeyPeriod) > repeatAfter,
		restart:  pressed(ebiten.KeyR),
		bounds:   pressed(ebiten.KeyB),
		stats:    pressed(ebiten.KeyS),
		backdrop: pressed(ebiten.KeyTab),
		dragging: ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		zoom:     math.Pow(1.1, wheel),
	}
	x, y := ebiten.CursorPosition()
	toWorld := film.Camera(w.focus, w.zoom, w.size)
	toWorld.Invert()
	in.cursor.X, in.cursor.Y = toWorld.Apply(float64(x), float64(y))
	err := w.update(in)
	// Counting waits for the GPU, so it is not done every tick.
	if !w.hideStats && (w.ticks%pollTicks == 1 || in.step) {
		stats := w.fx.Stats()
		w.stats = fmt.Sprintf("%d live   %d overwritten   %.2f s   %s   %.0f fps   zoom %.0f%%",
			stats.Live, stats.Overwritten, w.now, stats.Backend, ebiten.ActualFPS(), 100*w.zoom)
	}
	return err
}

func (w *window) Draw(screen *ebiten.Image) {
	if w.behind == nil || w.behind.Bounds().Size() != w.size || w.painted != w.backdrop {
		if w.behind != nil {
			w.behind.Deallocate()
		}
		w.behind, w.painted = ebiten.NewImageFromImage(w.backdrop.Image(w.size)), w.backdrop
	}
	screen.DrawImage(w.behind, nil)
	w.fx.Draw(screen, &emitters.DrawOptions{GeoM: film.Camera(w.focus, w.zoom, w.size), ShowBounds: w.showBounds})

	black, red, amber := color.RGBA{0, 0, 0, 160}, color.RGBA{150, 20, 20, 255}, color.RGBA{90, 60, 0, 200}
	top := 0
	if w.problem != nil {
		top = w.banner(screen, top, w.problem.Error(), red)
	}
	if w.hideStats {
		return
	}
	if w.paused {
		top = w.banner(screen, top, w.stats+"   paused", black)
	} else {
		top = w.banner(screen, top, w.stats, black)
	}
	const mostWarnings = 4
	for i, warning := range w.source.warnings {
		if i == mostWarnings {
			w.banner(screen, top, fmt.Sprintf("and %d more warnings, on the terminal", len(w.source.warnings)-i), amber)
			break
		}
		top = w.banner(screen, top, warning.String(), amber)
	}
	w.banner(screen, w.size.Y-lineHeight, controls, black)
}

// The size of a letter of Ebitengine's debug font, in pixels.
const letterWidth, lineHeight = 6, 16

// banner writes text across the window, and returns where it ends.
func (w *window) banner(screen *ebiten.Image, top int, text string, behind color.Color) (bottom int) {
	text = wrap(text, w.size.X/letterWidth-1, " ")
	height := (strings.Count(text, "\n") + 1) * lineHeight
	vector.FillRect(screen, 0, float32(top), float32(w.size.X), float32(height), behind, false)
	ebitenutil.DebugPrintAt(screen, text, 0, top)
	return top + height
}
