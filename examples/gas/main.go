// Gas burns a room. Smoke pools under the ceiling, pours through a door, is drawn out
// by a fan, and curls behind a ghost that the player drags through it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/examples/internal/saves"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

var (
	cell  = flag.Float64("cell", 4, "side of a cell of the grid, in `pixels`; 2 is finer, and four times the work")
	motes = flag.Int("motes", 0, "`number` of motes that ride the gas and show its flow")
)

// air names the one gas that everything in the house feeds.
const air = "air"

func main() { demo.Main("gas", setup) }

func setup(d *demo.Demo) error {
	if *motes < 0 {
		return fmt.Errorf("-motes is %d, but cannot be negative", *motes)
	}
	h, err := newHouse(d.FX)
	if err != nil {
		return err
	}
	d.FX.SetColliders(h)
	if _, err := d.FX.Play(blaze(), fireX, floor); err != nil {
		return err
	}
	if _, err := d.FX.Play(feeding(smallFire()), shelfX, shelfY); err != nil {
		return err
	}
	if *motes > 0 {
		if _, err := d.FX.Play(dust(*motes), (left+right)/2, (ceiling+floor)/2); err != nil {
			return err
		}
	}

	panel := saves.Add(d, &saves.Options{Loaded: func() error {
		if !h.find() {
			return errors.New("the scene has no house, so it is another example's")
		}
		return nil
	}})
	fireball, thrown := feeding(presets.Fireball()), 0
	ignite := func(x, y float64) error {
		thrown++
		_, err := d.FX.Play(fireball, x, y)
		return err
	}
	d.On(demo.Drag, "move the ghost", func(p demo.Pointer) error { return h.drag(p.X, p.Y) })
	d.On(demo.RightClick, "throw a fireball", func(p demo.Pointer) error { return ignite(p.X, p.Y) })
	d.Button("fireball", ebiten.KeySpace, func() error { return ignite((partition+right)/2, floor-70) })
	d.Switch("door shut", ebiten.KeyD, func() bool { return h.door.Visible() }, func(shut bool) error {
		h.door.SetVisible(shut)
		return nil
	})
	d.Switch("fan", ebiten.KeyF, h.fanRuns, h.setFan)
	d.Add(demo.Hooks{Report: func() string {
		x, _ := h.ghost.Position()
		return fmt.Sprintf("x=%.0f fireballs=%d", x, thrown)
	}})
	d.Tick = func() error { return h.move(float64(panel.Ticks()) / 60) }
	d.Behind, d.InFront = newScenery(h)
	return nil
}

// blaze is the large fire. It plays first, so its grid, which covers the house, is the one
// that the others feed.
func blaze() *particles.Effect {
	effect := feeding(presets.GasFire())
	effect.Prewarm = 0
	fire, embers := effect.Layer(air), effect.Layer("embers")
	fire.Rate, fire.Shape.Radius, fire.Size, embers.Shape.Radius = 900, 85, particles.Between(8, 22), 70
	// Indoors there is no updraft, so the fire gives its own, and the smoke stays buoyant.
	fire.Speed, fire.Direction = particles.Between(120, 300), particles.Around(-math.Pi/2, 0.3)
	fire.Life, fire.Gravity.Y, fire.Wind, fire.Drag = particles.Fixed(24), -1000, 1.6, 0
	fire.Turbulence = particles.Turbulence{Strength: 150, Scale: 20, Frequency: 6}
	fire.Color = particles.Fade(particles.Hex(0x7c7876, 1), particles.Hex(0x94949a, 0.9))
	gas := fire.Gas
	gas.Fuel, gas.Soot, gas.Expansion, gas.Cooling, gas.Buoyancy, gas.Updraft, gas.Vorticity = 1.35, 0.085, 0.35, 6.5, 650, 0, 3
	gas.LightAngle = math.Pi + 0.4
	gas.Width, gas.Height, gas.Offset, gas.CellSize = 1056, 544, particles.Vec2{X: 504 - fireX, Y: 292 - floor}, *cell
	return effect
}

func smallFire() *particles.Effect {
	effect := presets.GasFire()
	effect.Prewarm = 0
	fire, embers := effect.Layer("fire"), effect.Layer("embers")
	fire.Rate, fire.Shape.Radius, embers.Shape.Radius, embers.Rate = 300, 30, 20, 5
	fire.Gas.Fuel, fire.Speed, fire.Direction = 1.6, particles.Between(40, 160), particles.Around(-math.Pi/2, 0.3)
	return effect
}

// feeding has a preset feed the air of the house, and not a gas of its own.
func feeding(effect *particles.Effect) *particles.Effect {
	for i := range effect.Layers {
		l := &effect.Layers[i]
		if l.Gas != nil {
			l.Name, l.Gas.Shared = air, true
		}
		if l.Ride != nil {
			l.Ride.Gas = air
		}
	}
	return effect
}

// dust is about count motes, all over the house.
func dust(count int) *particles.Effect {
	const life = 4 // seconds
	return &particles.Effect{Name: "dust", Layers: []particles.Layer{{
		Rate: float64(count) / life, Life: particles.Fixed(life), Ride: &particles.Ride{Gas: air, Grip: 30},
		Shape: particles.Shape{Kind: particles.ShapeRectangle, Width: right - left, Height: floor - ceiling},
		Size:  particles.Fixed(2), Blend: particles.BlendAdditive, AlphaOverLife: particles.Ramp(0, 1, 1, 1, 0),
		Color: particles.Fade(particles.Hex(0x70b8ff, min(0.9, 60000/float64(count)))),
	}}}
}
