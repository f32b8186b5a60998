// Package demo is what the examples share: their flags, their window, their
// controls, and the run that needs no display.
//
// An example declares any flags of its own with package flag, and calls [Main]
// with a function that fills in a [Demo].
package demo

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
)

// The size of every example's picture, in pixels.
const (
	Width  = 960
	Height = 540
)

// A Demo is a running example. Its functions may all be left nil.
type Demo struct {
	// Name is the example's.
	Name string
	// FX has its backend chosen. The demo updates, draws and closes it.
	FX *emitters.System
	// Seed is that of -seed.
	Seed uint64
	// Ticks counts the updates so far.
	Ticks int
	// Interactive is false in a run for a picture, where nothing may depend on
	// the player, the clock or the backend's name.
	Interactive bool

	// Status is added to the stats line.
	Status func() string
	// View is how the particles are drawn. Its GeoM is the camera.
	View emitters.DrawOptions
	// Enlarged, if above 1, draws the scene that many times smaller, and enlarges it with hard pixels.
	Enlarged int
	// Tick runs before each update of FX.
	Tick func() error
	// Behind and InFront draw the scenery, with or without a display.
	Behind, InFront func(*Canvas)

	controls []*Control
	gestures []gestureHandler
	pointer  pointer
	message  message
	paused   bool

	hooks   []Hooks
	backend emitters.Backend
	forced  bool
	frames  int
	file    string
	film    string
	setup   func(*Demo) error
}

// Hooks add to a demo. Any may be nil, and an error from one ends the program.
type Hooks struct {
	// Start runs once, after the setup and before the first tick.
	Start func() error
	// Input runs before each Tick, after the controls and gestures have acted, if the
	// demo is interactive.
	Input func() error
	// Poll is like Input, but also runs while the demo is paused.
	Poll func() error
	// Finish runs after the last tick of a run for a picture.
	Finish func() error
	// Report returns more key=value pairs for the last line, and for the gallery's page.
	Report func() string
}

// Add adds hooks, which run after those added before.
func (d *Demo) Add(hooks Hooks) { d.hooks = append(d.hooks, hooks) }

// Count scales a number of particles to the machine's budget: modest on the
// CPU, and up to most. Under a forced backend it is always modest, so
// that pictures can be compared.
func (d *Demo) Count(modest, most int) int {
	const modestBudget = 30_000
	if d.forced {
		return modest
	}
	return min(int(float64(modest)*float64(d.FX.Budget())/modestBudget), most)
}

// Main parses the flags, runs an example, and exits if it fails. setup is called
// once FX is ready, and inside the game if there is a display.
func Main(name string, setup func(*Demo) error) {
	d := &Demo{Name: name, setup: setup}
	exitOn := func(err error, code int) {
		if err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
			os.Exit(code)
		}
	}
	d.declareFlags()
	err := parse(flag.CommandLine, os.Args[1:])
	if errors.Is(err, flag.ErrHelp) {
		flag.Usage()
		return
	}
	exitOn(err, 2) // as package flag does
	exitOn(d.applyFlags(), 1)
	exitOn(d.run(), 1)
}

func (d *Demo) run() error {
	defer func() {
		if d.FX != nil {
			_ = d.FX.Close()
		}
	}()
	ebiten.SetWindowTitle("Hibana: " + d.Name)
	ebiten.SetWindowSize(Width, Height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	w := &window{demo: d}
	err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{InitUnfocused: !d.Interactive})
	if err == nil || w.opened {
		return err
	}
	fmt.Printf("There is no display (%v), so this draws %d ticks into %s.\n", err, d.frames, d.file)
	return d.runHeadless()
}

func (d *Demo) runHeadless() error {
	d.Interactive = false
	kage := d.backend == emitters.BackendKage
	if !kage {
		if err := d.open(d.backend); err != nil {
			return err
		}
		if chosen, _ := d.FX.Backend(); chosen == emitters.BackendKage {
			kage, _ = true, d.FX.Close()
		}
	}
	if kage {
		fmt.Println("Kage needs a display, so the CPU takes its place.")
		if err := d.open(emitters.BackendCPU); err != nil {
			return err
		}
	}
	if err := d.start(); err != nil {
		return err
	}
	if err := d.advance(d.frames); err != nil {
		return err
	}
	picture, err := d.render()
	if err != nil {
		return err
	}
	return d.finish(picture)
}

// render draws the scene without Ebitengine.
func (d *Demo) render() (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rect(0, 0, Width, Height))
	return picture, d.draw(&Canvas{picture: picture})
}

// shoot saves one frame of the film.
func (d *Demo) shoot() error {
	picture, err := d.render()
	if err := cmp.Or(err, os.MkdirAll(d.film, 0o755)); err != nil {
		return err
	}
	return savePicture(filepath.Join(d.film, fmt.Sprintf("%04d.png", d.Ticks)), picture)
}

func (d *Demo) open(backend emitters.Backend) (err error) {
	if d.FX, err = emitters.NewSystem(&emitters.Options{Backend: backend, Seed: d.Seed}); err != nil {
		return err
	}
	// The examples name the backend and scale to its budget, so they choose it at once.
	d.FX.Backend()
	return nil
}

func (d *Demo) start() error {
	if err := d.setup(d); err != nil {
		return err
	}
	err := d.each(func(h Hooks) func() error { return h.Start })
	d.SwitchVar("pause", ebiten.KeyP, &d.paused)
	return err
}

// each calls one of every set of hooks, until one fails.
func (d *Demo) each(pick func(Hooks) func() error) error {
	for _, hooks := range d.hooks {
		if hook := pick(hooks); hook != nil {
			if err := hook(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *Demo) advance(ticks int) error {
	for range ticks {
		if d.Tick != nil {
			if err := d.Tick(); err != nil {
				return err
			}
		}
		if err := d.FX.Update(); err != nil {
			return err
		}
		d.Ticks++
		if d.film != "" {
			if err := d.shoot(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *Demo) draw(c *Canvas) (err error) {
	if d.Enlarged > 1 {
		defer c.enlarge(d.Enlarged)
		c = c.smaller(d.Enlarged)
	}
	c.clear()
	if d.Behind != nil {
		d.Behind(c)
	}
	if c.screen != nil {
		d.FX.Draw(c.screen, &d.View)
	} else {
		err = d.FX.Render(c.picture, &d.View)
	}
	if d.InFront != nil {
		d.InFront(c)
	}
	return err
}

// finish saves the picture and prints the last line.
func (d *Demo) finish(picture *image.RGBA) error {
	if err := cmp.Or(d.each(func(h Hooks) func() error { return h.Finish }), savePicture(d.file, picture)); err != nil {
		return err
	}
	fmt.Println(d.report(d.FX.Stats()))
	return nil
}

// report is the state of the run, as key=value pairs.
func (d *Demo) report(stats emitters.Stats) string {
	line := fmt.Sprintf("backend=%s live=%d pools=%d cpu_pools=%d ticks=%d runs_on=%s", stats.Backend, stats.Live, stats.Pools, stats.CPUPools, d.Ticks, runsOn(stats))
	for _, hooks := range d.hooks {
		if hooks.Report != nil {
			line += " " + hooks.Report()
		}
	}
	return line
}
