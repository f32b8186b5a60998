// Fireworks launches shells over a town. A shell's wake, stars, trails and
// glitter are all sub-emitters: the game only plays one effect.
package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

const launchInterval = 26 // ticks

func main() { demo.Main("fireworks", setup) }

func setup(d *demo.Demo) error {
	stars := d.Count(150, 320)
	shells := []*particles.Effect{
		shell(stars, 0xff2838, 0x50a0ff), shell(stars, 0xff8a20, 0xffffff), shell(stars, 0x28ff50, 0xffb030),
		shell(stars, 0x2860ff, 0xff5060), shell(stars, 0xa030ff, 0x60ffc0),
	}
	random, launched := rand.New(rand.NewPCG(d.Seed, 0)), 0
	launch := func(x float64) error {
		launched++
		e, err := d.FX.Play(shells[launched%len(shells)], x, demo.Height)
		if err != nil {
			return err
		}
		size := 0.95 + 0.25*random.Float64() // a larger shell also flies higher
		return e.SetScale(size, size)
	}
	d.Tick = func() error {
		if d.Ticks%launchInterval != 0 {
			return nil
		}
		// Steps of the golden ratio keep each shell away from the last few.
		return launch(demo.Width * (0.12 + 0.76*math.Mod(0.3+math.Phi*float64(launched), 1)))
	}

	tapped := 0
	d.On(demo.Tap, "launch a shell", func(p demo.Pointer) error {
		tapped++
		return launch(p.X)
	})
	d.Button("launch", ebiten.KeySpace, func() error { return launch(demo.Width * (0.1 + 0.8*random.Float64())) })
	d.Add(demo.Hooks{Report: func() string { return fmt.Sprintf("tapped=%d", tapped) }})

	d.Behind = demo.Backdrop(demo.Paint(demo.Width, demo.Height, skyAt))
	d.InFront = demo.Backdrop(demo.Paint(demo.Width, demo.Height, townAt))
	if err := d.FX.SetWind(particles.Wind{Velocity: particles.Vec2{X: 14}, Gust: 0.5}); err != nil {
		return err
	}
	return d.FX.Prepare(shells...)
}

// shell is the preset with other colours, written as 0xRRGGBB.
func shell(count int, outer, inner uint32) *particles.Effect {
	effect := presets.Fireworks()
	layer := func(name string) *particles.Layer {
		return &effect.Layers[slices.IndexFunc(effect.Layers, func(l particles.Layer) bool { return l.Name == name })]
	}
	white, stars := demo.Lit(0xffe0b0, 2), demo.Lit(outer, 2.2)
	layer("stars").Parent.Count = count
	layer("stars").Color = particles.Gradient{{At: 0, Color: white}, {At: 0.12, Color: stars}}
	layer("heart").Color = particles.Fade(demo.Lit(inner, 1.5))
	layer("flash").Color = particles.Fade(demo.Lit(outer, 1))
	return effect
}

func skyAt(x, y float64) particles.Color {
	sky := demo.Over(demo.Lit(0x04060f, 1), demo.Lit(0x2a2448, 1), math.Pow(y/demo.Height, 2.5))
	return demo.Over(sky, demo.Lit(0xc0ccff, demo.Chance(y, x)), 0.7*demo.Rise(0.9992, 1, demo.Chance(x, y)))
}

func townAt(x, y float64) particles.Color {
	const house = 36 // pixels wide
	roof := demo.Height - 9*math.Floor(3+8*demo.Chance(x/house, 1)*demo.Chance(x/house/2, 2))
	switch {
	case y < roof:
		return particles.Color{}
	case y > roof+4 && math.Mod(x+4, 6) < 2 && math.Mod(y, 9) > 5 && demo.Chance(x/6, y/9) > 0.72:
		return demo.Lit(0xffc070, 0.3+0.5*demo.Chance(y/9, x/6))
	}
	return demo.Lit(0x07080e, 1)
}
