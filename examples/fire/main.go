// Fire burns a campfire and two torches, which light a brick wall and their own smoke.
package main

import (
	"flag"
	"slices"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/examples/internal/showpiece"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

var day = flag.Bool("day", false, "start in daylight")

var (
	moonlight = emitters.Lighting{Ambient: particles.Color{R: 0.085, G: 0.135, B: 0.23}, Radius: 640}
	daylight  = emitters.Lighting{Ambient: particles.Color{R: 0.66, G: 0.72, B: 0.8}, Radius: 640}
)

const campfireScale = 1.7

func main() { demo.Main("fire", setup) }

// shining gives a fire preset real glow and light, in place of its painted halo. They
// grow with the flames' area, so a smaller fire needs more of both.
func shining(fire *particles.Effect, glow, light float64) *particles.Effect {
	fire.Layers = slices.DeleteFunc(fire.Layers, func(l particles.Layer) bool { return l.Name == "glow" })
	for _, name := range []string{"flames", "licks", "core"} {
		fire.Layer(name).Glow = glow
	}
	fire.Layer("flames").Light, fire.Layer("licks").Light, fire.Layer("core").Light = light, 4*light, 3.2*light
	fire.Layer("embers").Glow = 11
	// The smoke is pale. It is orange where the flames light it, and dark above.
	smoke := fire.Layer("smoke")
	smoke.Lit, smoke.Color = true, particles.Fade(particles.Hex(0x584430, 0.6), particles.Hex(0xe8c8a0, 0.75), particles.Hex(0xfff4e8, 0.85), particles.Hex(0xffffff, 0.85))
	smoke.AlphaOverLife = particles.Curve{{At: 0, Value: 0}, {At: 0.16, Value: 1}, {At: 0.45, Value: 0.85}, {At: 1, Value: 0}}
	return fire
}

func setup(d *demo.Demo) error {
	if err := d.FX.SetWind(particles.Wind{Velocity: particles.Vec2{X: 22}, Gust: 1, GustFrequency: 0.7}); err != nil {
		return err
	}
	for _, x := range torches {
		if _, err := d.FX.Play(shining(presets.Torch(), 0.5, 0.6), x, torchTop); err != nil {
			return err
		}
	}
	yard, embers := newYard(), float64(d.Count(26, 70))
	campfire := func() *particles.Effect {
		fire := shining(presets.Campfire(), 0.16, 0.17)
		fire.Layer("embers").Rate = embers
		fire.Layers = append(fire.Layers, yard.logs())
		return fire
	}
	stage, err := showpiece.New(d, campfire, demo.Width/2, 486,
		showpiece.Feature{Name: "textures", Remove: func(l *particles.Layer) {
			if l.Name != "logs" {
				showpiece.Textures.Remove(l)
			}
		}},
		showpiece.Motion, showpiece.Turbulence,
		showpiece.Feature{Name: "stretch", Remove: func(l *particles.Layer) { l.Stretch = 0 }},
		showpiece.Layer("haze"), showpiece.Layer("smoke"), showpiece.Layer("embers"),
		showpiece.Feature{Name: "glow", Remove: func(l *particles.Layer) { l.Glow = 0 }},
		showpiece.Feature{Name: "light", Remove: func(l *particles.Layer) { l.Light = 0 }})
	if err != nil {
		return err
	}
	stage.SetNight(!*day)

	d.Behind = func(c *demo.Canvas) {
		if d.View.Lighting = &daylight; stage.Night() {
			d.View.Lighting = &moonlight
		}
		x, y := stage.Emitter().Position()
		yard.draw(c, x, y)
	}
	return stage.Emitter().SetScale(campfireScale, campfireScale)
}
