// Rain falls on a resolv level. It splashes on slopes, runs off a roof, is kept
// off by a moving platform and an umbrella, and lights the lamps that it hits.
package main

import (
	"cmp"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/collide"
	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

func main() { demo.Main("rain", setup) }

func setup(d *demo.Demo) error {
	level := newLevel()
	colliders := collide.FromSpace(level.space)
	d.FX.SetColliders(colliders)
	wind := particles.Wind{Velocity: particles.Vec2{X: 200}, Gust: 0.9, GustFrequency: 0.6}
	effect := downpour(float64(d.Count(4, 8)))
	if err := cmp.Or(d.FX.SetWind(wind), d.FX.Prepare(effect)); err != nil {
		return err
	}
	sky, err := d.FX.Play(effect, 0, 0)

	d.On(demo.Point, "carry the umbrella", func(p demo.Pointer) error {
		level.carryUmbrella(p.X, p.Y)
		return nil
	})
	blowing := d.Axis("wind left", ebiten.KeyArrowLeft, "wind right", ebiten.KeyArrowRight)
	d.Status = func() string { return fmt.Sprintf("wind %+.0f px/s", wind.Velocity.X) }
	d.Add(demo.Hooks{
		Input: func() error {
			const change, strongest = 6, 450 // px/s
			wind.Velocity.X = min(max(wind.Velocity.X+change*blowing(), -strongest), strongest)
			return d.FX.SetWind(wind)
		},
		Report: func() string { return fmt.Sprintf("x=%.0f wind=%.0f", level.umbrella.Position().X, wind.Velocity.X) },
	})
	d.Tick = func() error {
		level.move(float64(d.Ticks) / 60)
		for _, hit := range d.FX.Hits() {
			if shape := colliders.Shape(hit.Hit); shape != nil {
				if lamp, ok := shape.Data().(*lamp); ok {
					lamp.glow = min(lamp.glow+0.2, 1)
				}
			}
		}
		// The cloud stays upwind, and high enough for its rain to be slanting already.
		return sky.SetPosition(demo.Width/2-0.4*wind.Velocity.X, -180)
	}
	scene := newScene(level)
	d.Behind = scene.drawBehind
	d.InFront = func(c *demo.Canvas) { scene.drawInFront(c, d.FX.WindAt, float64(d.Ticks)/60) }
	return err
}

// downpour is the preset with more drops, which report their hits and leave
// water that runs downhill.
func downpour(heaviness float64) *particles.Effect {
	effect := presets.Rain()
	drizzle, drops, splashes := &effect.Layers[0], &effect.Layers[1], &effect.Layers[2]
	drizzle.Color = particles.Fade(particles.Hex(0x6f8cb4, 0.22))
	drizzle.Shape.Width, drops.Shape.Width = 1500, 1500
	drops.Rate, drops.Size = drops.Rate*heaviness, particles.Between(1.2, 2.1)
	drizzle.Life, drops.Life = particles.Fixed(1.5), particles.Fixed(1)
	drops.Collision.Report, splashes.Collision.Response = true, particles.ResponseDie
	effect.Layers = append(effect.Layers, particles.Layer{
		Name: "runoff", Parent: &particles.Parent{Layer: drops.Name, On: particles.TriggerCollision},
		Life: particles.Between(0.2, 1.5), Gravity: particles.Vec3{Y: 800}, Drag: 1,
		Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.15, Friction: 0.12},
		Size:      particles.Between(2, 3.4), Stretch: 1.0 / 40,
		Color: particles.Fade(particles.Hex(0xcfe2fa, 0.8), particles.Hex(0xb4cdee, 0.7), particles.Hex(0x9ab6dc, 0)),
	})
	return effect
}
