package demo

import (
	"cmp"
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
)

const (
	// ticksPerUpdate speeds up a run for a picture.
	ticksPerUpdate = 30
	// statsInterval is in updates. Counting the live waits for the GPU.
	statsInterval = 15
)

// A frontend shows the controls, and takes the player's input.
type frontend interface {
	// input returns what has happened since the last call.
	input() []event
	// show takes the stats line and the report, whenever they or the controls may have changed.
	show(status, report string)
	draw(screen *ebiten.Image)
}

// window is the demo as an Ebitengine game.
type window struct {
	demo     *Demo
	opened   bool
	canvas   Canvas
	frontend frontend // nil until the demo is interactive
	updates  int      // since then
	stats    emitters.Stats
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
	return w.interact()
}

// interact is Update while there is a player.
func (w *window) interact() error {
	d := w.demo
	if w.frontend == nil {
		if w.frontend = galleryPage(d); w.frontend == nil {
			w.frontend = newHUD(d)
		}
	}
	if d.message.updates--; d.message.updates <= 0 {
		d.message = message{}
	}
	events, told := w.frontend.input(), d.message
	if err := cmp.Or(d.handle(events), d.each(func(h Hooks) func() error { return h.Poll })); err != nil {
		return err
	}
	if !d.paused {
		if err := d.each(func(h Hooks) func() error { return h.Input }); err != nil {
			return err
		}
		if err := d.advance(1); err != nil {
			return err
		}
	}
	due := w.updates%statsInterval == 0
	if w.updates++; due {
		w.stats = d.FX.Stats()
	}
	if due || len(events) > 0 || d.message != told {
		w.frontend.show(statusLine(d, w.stats), d.report(w.stats))
	}
	return nil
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
	if galleryPage(d) != nil { // where the player can save the scene, or let it go on
		d.Interactive, d.paused = true, true
	}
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
	if w.frontend != nil {
		w.frontend.draw(screen)
	} else if d.Ticks == d.frames && !w.finished && !particlesAreLate(d.FX) {
		w.settled++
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

func statusLine(d *Demo, stats emitters.Stats) string {
	line := fmt.Sprintf("on %s  %d live  %d pools (%d on the CPU)  %.0f fps", runsOn(stats), stats.Live, stats.Pools, stats.CPUPools, ebiten.ActualFPS())
	if stats.GPUTime > 0 {
		line += fmt.Sprintf("  step %.2f ms", stats.GPUTime.Seconds()*1000)
	}
	if d.Status != nil {
		line += "  " + d.Status()
	}
	return line
}
