// Platformer is a small game in pixel art, at 320×180 and in 32 colours. Rain falls
// wherever the camera goes, and stops at the roofs. The tiles that particles meet can
// be dug away; blood sticks to them, and the coins that an enemy leaves are counted.
package main

import (
	"cmp"
	"fmt"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
)

// The picture, in art pixels.
const (
	enlarged   = 3
	viewWidth  = demo.Width / enlarged
	viewHeight = demo.Height / enlarged
)

func main() { demo.Main("platformer", setup) }

// controls are what the player asks for in a tick.
type controls struct {
	run          float64 // -1, 0 or 1
	jump, attack bool
}

func setup(d *demo.Demo) error {
	g, err := newGame(d.FX, d.Seed)
	if err != nil {
		return err
	}
	d.Enlarged = enlarged
	d.View = emitters.DrawOptions{
		GeoM: g.camera(), GlowRadius: 32,
		Lighting: &emitters.Lighting{Ambient: particles.Color{R: 0.62, G: 0.66, B: 0.85, A: 1}, Radius: 110},
	}
	var player *controls // nil until the player takes over
	d.Tick = func() error {
		c := g.autopilot()
		if player != nil {
			c = *player
		}
		err := g.update(c)
		d.View.GeoM = g.camera()
		return err
	}
	input := addControls(d, g)
	d.Add(demo.Hooks{
		Input: func() error {
			if c := input(); c != (controls{}) || player != nil {
				player = &c
			}
			return nil
		},
		Report: func() string {
			return fmt.Sprintf("dropped=%d collected=%d dug=%d x=%.0f y=%.0f", g.dropped, g.collected, g.dug, g.hero.x, g.hero.y)
		},
	})
	art := newArt()
	d.Behind = func(c *demo.Canvas) { art.drawWorld(c, g) }
	d.InFront = func(c *demo.Canvas) { art.drawScore(c, g) }
	return nil
}

// addControls returns a function that reads them, once a tick.
func addControls(d *demo.Demo, g *game) func() controls {
	run := d.Axis("left", ebiten.KeyArrowLeft, "right", ebiten.KeyArrowRight)
	jump, attack := d.Hold("jump", ebiten.KeyArrowUp), d.Hold("strike or dig", ebiten.KeySpace)
	var toPointer float64 // the way that a drag asks for in this tick
	d.On(demo.Drag, "run", func(p demo.Pointer) error {
		if away := p.X - g.hero.x; math.Abs(away) > tileSide/2 {
			toPointer = math.Copysign(1, away)
		}
		return nil
	})
	return func() controls {
		c := controls{run: cmp.Or(run(), toPointer), jump: jump(), attack: attack()}
		toPointer = 0
		return c
	}
}
