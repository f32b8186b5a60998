// Shooter is a small game: 500 bullets with trails, sparks where they hit, a beam,
// chain lightning, and explosions that are all one effect, varied. A large one stops
// time for a moment, and each gem that reaches the ship is counted.
package main

import (
	"fmt"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
)

func main() { demo.Main("shooter", setup) }

// controls are what the player asks for in a tick.
type controls struct {
	towardX, towardY float64 // where the ship heads for
	beam, lightning  bool
}

func setup(d *demo.Demo) error {
	g, err := newGame(d.FX, d.Seed)
	if err != nil {
		return err
	}
	var player *controls // nil until the player takes over
	d.Tick = func() error {
		if player != nil {
			return g.update(*player)
		}
		return g.update(autopilot(g.ticks))
	}
	input := addControls(d)
	d.Add(demo.Hooks{
		Input: func() error {
			if c, pressed := input(g.ship); pressed || player != nil {
				player = &c
			}
			return nil
		},
		Report: func() string {
			return fmt.Sprintf("bullets=%d dropped=%d collected=%d x=%.0f beam=%t", g.flying(), g.dropped, g.collected, g.ship.X, player != nil && player.beam)
		},
	})
	d.Behind = scenery(g)
	counter := demo.Counter(particles.Hex(0x8cffc0, 1), 4)
	d.InFront = func(c *demo.Canvas) { counter(c, g.collected, demo.Width-100, 28) }
	return nil
}

func autopilot(ticks int) controls {
	t := float64(ticks) / 60
	return controls{towardX: 150 + 40*math.Sin(0.9*t), towardY: 270 + 130*math.Sin(0.7*t), beam: ticks%240 >= 140, lightning: ticks%80 < 28}
}

// addControls returns a function that reads them, once a tick. It says too whether any is in use.
func addControls(d *demo.Demo) func(ship particles.Vec2) (c controls, pressed bool) {
	across := d.Axis("left", ebiten.KeyArrowLeft, "right", ebiten.KeyArrowRight)
	down := d.Axis("up", ebiten.KeyArrowUp, "down", ebiten.KeyArrowDown)
	beam, lightning := d.Hold("beam", ebiten.KeySpace), d.Hold("lightning", ebiten.KeyZ)
	var drag *demo.Pointer
	d.On(demo.Drag, "fly", func(p demo.Pointer) error {
		drag = &p
		return nil
	})
	return func(ship particles.Vec2) (c controls, pressed bool) {
		c = controls{towardX: ship.X + shipSpeed*across(), towardY: ship.Y + shipSpeed*down(), beam: beam(), lightning: lightning()}
		if drag != nil {
			c.towardX, c.towardY, drag = drag.X, drag.Y, nil
		}
		return c, c != controls{towardX: ship.X, towardY: ship.Y}
	}
}
