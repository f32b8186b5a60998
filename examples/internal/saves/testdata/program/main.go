// This is the least example that uses package saves.
package main

import (
	"errors"
	"flag"
	"fmt"
	"math"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/examples/internal/saves"
	"github.com/hibana-go/hibana/particles"
)

var name = flag.String("name", "jet", "the emitter's name")

func main() { demo.Main("program", setup) }

func setup(d *demo.Demo) error {
	jet, err := d.FX.Play(&particles.Effect{Layers: []particles.Layer{{Rate: 200}}}, 0, 0)
	jet.SetName(*name)
	var panel *saves.Panel
	panel = saves.Add(d, &saves.Options{Loaded: func() error {
		var found bool
		if jet, found = d.FX.Emitter(*name); !found {
			return errors.New("the file is another example's")
		}
		fmt.Println("resumed at tick", panel.Ticks())
		return nil
	}})
	d.Tick = func() error {
		if d.Ticks == 5 {
			fmt.Println("running")
		}
		return jet.SetPosition(demo.Width/2+200*math.Sin(float64(panel.Ticks())/10), demo.Height/2)
	}
	return err
}
