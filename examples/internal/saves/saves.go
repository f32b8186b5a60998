// Package saves gives an example snapshots: Save and Load buttons, drag and drop,
// and the flags -save and -load, which importing it declares.
package saves

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/snapshot"
)

var (
	saveFlag = flag.String("save", "", "snapshot `file` to write after the last of -frames, or for the Save button")
	loadFlag = flag.String("load", "", "snapshot `file` to start from")
)

// Options are the options of Add. The zero value saves the whole scene.
type Options struct {
	// Save and Load replace the system's own.
	Save func() (snapshot.State, error)
	Load func(snapshot.State) error
	// Loaded runs after each load, to find the example's nodes again by name.
	// If it fails, the scene from before the load is put back and it runs again.
	Loaded func() error
}

// A Panel is an example's snapshots.
type Panel struct {
	demo    *demo.Demo
	options Options
	// saveTo and loadFrom are the buttons' files.
	saveTo, loadFrom string
	// arrivals are dropped and picked files, which are read in the background.
	arrivals    chan arrival
	ticksBefore int
}

type arrival struct {
	name  string
	state snapshot.State
	err   error
}

// Add gives a demo the buttons, from its setup. options may be nil.
func Add(d *demo.Demo, options *Options) *Panel {
	p := &Panel{demo: d, options: *cmp.Or(options, &Options{}), arrivals: make(chan arrival)}
	p.saveTo = cmp.Or(*saveFlag, d.Name+".sbxstate")
	p.loadFrom = cmp.Or(*loadFlag, p.saveTo)
	d.Add(demo.Hooks{Start: p.start, Poll: p.poll, Finish: p.finish})
	return p
}

// Ticks counts the scene's updates, those before it was saved included. An
// example that moves by it, and not by the demo's, resumes exactly.
func (p *Panel) Ticks() int { return p.ticksBefore + p.demo.Ticks }

// ticksName is the root's name, which carries Ticks in the file.
const ticksName = "tick %d"

func (p *Panel) start() error {
	p.addButtons() // only now, so that they follow the example's own
	p.takeFilesFromPage()
	if *loadFlag == "" {
		return nil
	}
	state, err := snapshot.ReadFile(*loadFlag)
	if err != nil {
		return err
	}
	if err := p.load(state); err != nil {
		return fmt.Errorf("%s: %w", *loadFlag, err)
	}
	return nil
}

func (p *Panel) finish() error {
	if *saveFlag == "" {
		return nil
	}
	return p.save()
}

func (p *Panel) saveScene() (snapshot.State, error) {
	p.demo.FX.Root().SetName(fmt.Sprintf(ticksName, p.Ticks()))
	return p.demo.FX.Save()
}

func (p *Panel) save() error {
	save := p.options.Save
	if save == nil {
		save = p.saveScene
	}
	state, err := save()
	if err == nil {
		err = store(p.saveTo, state)
	}
	if err == nil {
		p.loadFrom = p.saveTo
	}
	return err
}

func (p *Panel) load(state snapshot.State) error {
	if p.options.Load != nil {
		if err := p.options.Load(state); err != nil {
			return err
		}
		return p.loaded()
	}
	// A sound file may still be another example's, which only Loaded can tell.
	before, err := p.saveScene()
	if err != nil {
		return err
	}
	if err := p.demo.FX.Load(state); err != nil {
		return err
	}
	if err := p.loaded(); err != nil {
		return cmp.Or(p.demo.FX.Load(before), p.loaded(), err)
	}
	return nil
}

func (p *Panel) loaded() error {
	var ticks int
	if _, err := fmt.Sscanf(p.demo.FX.Root().Name(), ticksName, &ticks); err == nil && ticks >= 0 {
		p.ticksBefore = ticks - p.demo.Ticks
	}
	if p.options.Loaded == nil {
		return nil
	}
	return p.options.Loaded()
}

func (p *Panel) addButtons() {
	p.demo.Button("save", ebiten.KeyS, func() error {
		if err := p.save(); err != nil {
			p.demo.Tell("Not saved", err)
		} else {
			p.demo.Tell("Saved "+p.saveTo, nil)
		}
		return nil
	})
	p.demo.AddControl(demo.Control{Label: "load", Key: ebiten.KeyL, PicksFile: true, Press: func() error {
		p.choose()
		return nil
	}})
}

// poll loads a file that has arrived.
func (p *Panel) poll() error {
	if dropped := ebiten.DroppedFiles(); dropped != nil {
		go p.receiveDropped(dropped)
	}
	select {
	case a := <-p.arrivals:
		if a.err == nil {
			a.err = p.load(a.state)
		}
		if a.err != nil {
			p.demo.Tell("Could not load "+a.name, a.err)
		} else {
			p.demo.Tell("Loaded "+a.name, nil)
		}
	default:
	}
	return nil
}

// receive reads a file, and waits for the next tick to take it.
func (p *Panel) receive(name string, open func() (io.ReadCloser, error)) {
	a := arrival{name: name}
	file, err := open()
	if a.err = err; err == nil {
		a.state, a.err = snapshot.Read(file)
		_ = file.Close()
	}
	p.arrivals <- a
}

func (p *Panel) receiveDropped(dropped fs.FS) {
	entries, err := fs.ReadDir(dropped, ".")
	if err == nil && (len(entries) != 1 || entries[0].IsDir()) {
		err = fmt.Errorf("drop one file: %w", fs.ErrInvalid)
	}
	if err != nil {
		p.arrivals <- arrival{name: "what was dropped", err: err}
		return
	}
	p.receive(entries[0].Name(), func() (io.ReadCloser, error) { return dropped.Open(entries[0].Name()) })
}
