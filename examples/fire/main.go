// Fire burns a campfire and two torches against a brick wall.
package main

import (
	"flag"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/examples/internal/showpiece"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

var day = flag.Bool("day", false, "start with the light backdrop")

func main() { demo.Main("fire", setup) }

func setup(d *demo.Demo) error {
	if err := d.FX.SetWind(particles.Wind{Velocity: particles.Vec2{X: 22}, Gust: 1, GustFrequency: 0.7}); err != nil {
		return err
	}
	for _, x := range torches {
		if _, err := d.FX.Play(presets.Torch(), x, torchTop); err != nil {
			return err
		}
	}
	embers := float64(d.Count(26, 70))
	campfire := func() *particles.Effect {
		effect := presets.Campfire()
		effect.Layers[len(effect.Layers)-1].Rate = embers
		return effect
	}
	stage, err := showpiece.New(d, campfire, demo.Width/2, 486,
		showpiece.Textures, showpiece.Motion, showpiece.Turbulence,
		showpiece.Feature{Name: "stretch", Remove: func(l *particles.Layer) { l.Stretch = 0 }},
		showpiece.Layer("haze"), showpiece.Layer("glow"), showpiece.Layer("smoke"), showpiece.Layer("embers"))
	if err != nil {
		return err
	}
	stage.Night = !*day

	yard := newYard()
	d.Behind = func(c *demo.Canvas) {
		x, y := stage.Emitter().Position()
		yard.drawBehind(c, x, y, stage.Night)
	}
	d.InFront = func(c *demo.Canvas) {
		x, y := stage.Emitter().Position()
		yard.drawInFront(c, x, y)
	}
	return stage.Emitter().SetScale(1.7, 1.7)
}
