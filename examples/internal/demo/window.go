package demo

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/hibana-go/hibana/emitters"
)

const (
	// ticksPerUpdate speeds up a run for a picture.
	ticksPerUpdate = 30
	// statsInterval is in ticks. Counting the live waits for the GPU.
	statsInterval = 15
)

// window is the demo as an Ebitengine game.
type window struct {
	demo     *Demo
	opened   bool
	canvas   Canvas
	stats    string
	settled  int // frames drawn since the last tick of a run for a picture
	finished bool
	failure  error
}

func (w *window) Layout(_, _ int) (width, height int) { return Width, Height }

// Update keeps its first error, since a browser may call it again afterward.
func (w *window) Update() error {
	if w.failure == nil {
		w.failure = w.update()
	}
	return w.failure
}

func (w *window) update() error {
	d := w.demo
	if !w.opened {
		w.opened = true
		if err := d.open(d.backend); err != nil {
			return err
		}
		if err := d.start(); err != nil {
			return err
		}
	}
	if !d.Interactive {
		return w.fastForward()
	}
	if err := d.each(func(h Hooks) func() error { return h.Input }); err != nil {
		return err
	}
	if d.Ticks%statsInterval == 0 {
		w.stats = statsLine(d)
	}
	return d.advance(1)
}

// fastForward is Update in a run for a picture.
func (w *window) fastForward() error {
	d := w.demo
	if err := d.advance(min(d.frames-d.Ticks, ticksPerUpdate)); err != nil || d.Ticks < d.frames || w.finished {
		return err
	}
	if w.settled < framesToSettle {
		d.FX.Stats()
		return nil
	}
	picture := image.NewRGBA(image.Rect(0, 0, Width, Height))
	w.canvas.screen = ebiten.NewImageWithOptions(picture.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	if err := d.draw(&w.canvas); err != nil {
		return err
	}
	w.canvas.screen.ReadPixels(picture.Pix)
	w.finished = true
	if err := d.finish(picture); err != nil || staysOpen {
		return err
	}
	return ebiten.Termination
}

func (w *window) Draw(screen *ebiten.Image) {
	d := w.demo
	if !w.opened || w.failure != nil {
		return
	}
	w.canvas.screen = screen
	_ = d.draw(&w.canvas) // on a screen, failures come as notices
	if !d.Interactive {
		if d.Ticks == d.frames && !w.finished && !particlesAreLate(d.FX) {
			w.settled++
		}
		return
	}
	status := w.stats
	if d.Status != nil {
		status += "  " + d.Status()
	}
	caption(screen, status, 0)
	caption(screen, d.Help, Height-textHeight(d.Help))
	for _, hooks := range d.hooks {
		if hooks.Overlay != nil {
			hooks.Overlay(screen)
		}
	}
}

// runsOn names the backends that hold the moving pools. Stats.Backend alone would
// mislead, since the automatic choice keeps light loads on the CPU.
func runsOn(stats emitters.Stats) string {
	switch {
	case stats.Pools == 0:
		return "none"
	case stats.CPUPools == stats.Pools:
		return emitters.BackendCPU.String()
	case stats.CPUPools == 0:
		return stats.Backend.String()
	}
	return stats.Backend.String() + "+" + emitters.BackendCPU.String()
}

func statsLine(d *Demo) string {
	stats := d.FX.Stats()
	line := fmt.Sprintf("on %s  %d live  %d pools (%d on the CPU)  %.0f fps", runsOn(stats), stats.Live, stats.Pools, stats.CPUPools, ebiten.ActualFPS())
	if stats.GPUTime > 0 {
		line += fmt.Sprintf("  step %.2f ms", stats.GPUTime.Seconds()*1000)
	}
	return line
}

// The cell of Ebitengine's debug font, and the margin round a caption, in pixels.
const (
	letterWidth  = 6
	letterHeight = 16
	margin       = 4
)

func textHeight(text string) int { return (strings.Count(text, "\n")+1)*letterHeight + margin }

// caption writes text on a shade, so that it reads on any backdrop.
func caption(screen *ebiten.Image, text string, top int) {
	if text == "" {
		return
	}
	longest := 0
	for line := range strings.Lines(text) {
		longest = max(longest, len(line))
	}
	vector.FillRect(screen, 0, float32(top), float32(longest*letterWidth+3*margin), float32(textHeight(text)), color.RGBA{A: 140}, false)
	ebitenutil.DebugPrintAt(screen, text, margin, top+margin/2)
}
