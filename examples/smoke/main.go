// Smoke blows a plume through a row of columns: behind the nearest, round the
// next, and in front of the farthest.
package main

import (
	"cmp"
	"flag"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/examples/internal/showpiece"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

var night = flag.Bool("night", false, "start with the dark backdrop")

func main() { demo.Main("smoke", setup) }

func setup(d *demo.Demo) error {
	ruins := newRuins()
	err := cmp.Or(
		d.FX.SetWind(particles.Wind{Velocity: particles.Vec2{X: 165}, Gust: 0.8, GustFrequency: 0.45}),
		d.FX.SetDepth(&emitters.Depth{Image: ruins.depth, Low: farthest, High: nearest}),
	)
	if err != nil {
		return err
	}
	billows := float64(d.Count(14, 20))
	plume := func() *particles.Effect {
		effect := presets.Smoke()
		effect.Layers[1].Rate = billows
		for i := range effect.Layers {
			// Each puff has a depth of its own, and fades where it nears the stone.
			effect.Layers[i].Z, effect.Layers[i].Softness = particles.Around(0, 22), 24
		}
		return effect
	}
	stage, err := showpiece.New(d, plume, 170, 440,
		showpiece.Textures, showpiece.Motion, showpiece.Turbulence,
		showpiece.Feature{Name: "depth", Remove: func(l *particles.Layer) { l.Softness = 0 }},
		showpiece.Layer("wisps"))
	if err != nil {
		return err
	}
	stage.SetNight(*night)

	d.Behind = func(c *demo.Canvas) { ruins.drawBehind(c, stage.Night()) }
	d.InFront = func(c *demo.Canvas) {
		x, y := stage.Emitter().Position()
		ruins.drawBrazier(c, x, y)
	}
	return stage.Emitter().SetScale(1.25, 1.25)
}
