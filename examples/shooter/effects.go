package main

import (
	"errors"
	"math"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// effects are the emitters that last for the whole game, and the one-shot.
type effects struct {
	fx                                     *emitters.System
	exhaust, sparks, beam, lightning, gems emitters.Emitter
	explosion                              *particles.Effect
}

func newEffects(fx *emitters.System, bullets []bullet) (effects, error) {
	var failures []error
	add := func(effect *particles.Effect, stopped bool) emitters.Emitter {
		e, err := fx.Root().NewEmitter(effect, &emitters.EmitterOptions{Stopped: stopped})
		failures = append(failures, err)
		return e
	}
	add(stars(), false)
	bulletTrail := trail()
	for i := range bullets {
		bullets[i].trail = add(bulletTrail, true)
	}
	jet := presets.Exhaust()
	jet.Layers = jet.Layers[1:] // there is no smoke in space
	e := effects{
		fx: fx, exhaust: add(jet, false), sparks: add(sparks(), true),
		beam: add(presets.Beam(), false), lightning: add(presets.Lightning(), false), gems: add(gems(), true),
		explosion: presets.Explosion(),
	}
	e.explosion.Immediate = true // so that its flash is seen while time stands still
	return e, errors.Join(append(failures,
		e.exhaust.SetVariation(particles.Variation{Scale: 0.6}), fx.Prepare(e.explosion))...)
}

func layers(list ...particles.Layer) *particles.Effect { return &particles.Effect{Layers: list} }

func stars() *particles.Effect {
	effect := layers(particles.Layer{
		Rate: 14, Life: particles.Fixed(9), Speed: particles.Between(110, 420), Direction: particles.Fixed(math.Pi),
		Shape: particles.Shape{Kind: particles.ShapeRectangle, Height: demo.Height, Offset: particles.Vec2{X: demo.Width, Y: demo.Height / 2}},
		Size:  particles.Between(1, 2.2), Stretch: 0.03, Color: particles.Fade(particles.Hex(0xb8c8ff, 0.7)),
	})
	effect.Prewarm = 9
	return effect
}

func trail() *particles.Effect {
	return layers(particles.Layer{
		Rate: 60, Life: particles.Fixed(0.16), Ribbon: true, Size: particles.Fixed(5.5), SizeOverLife: particles.Ramp(0.8, 1, 0.6, 0.3),
		Color: particles.Fade(particles.Hex(0xc0f4ff, 1), particles.Hex(0x2c8cff, 0.7), particles.Hex(0x4020e0, 0)), Blend: particles.BlendAdditive,
	})
}

// sparks fly along the x axis, and are white, so that each burst can turn and tint them.
func sparks() *particles.Effect {
	return layers(particles.Layer{
		Bursts: []particles.Burst{{Count: 4}}, Life: particles.Between(0.15, 0.4), Speed: particles.Between(120, 420), Direction: particles.Around(0, 0.8), Drag: 5,
		Size: particles.Between(2, 3), Stretch: 0.04, Blend: particles.BlendAdditive, Glow: 4,
		Color: particles.Fade(particles.Color{R: 2.5, G: 2.5, B: 2.5, A: 1}, particles.Hex(0xffffff, 1), particles.Hex(0xffffff, 0)),
	})
}

// gems scatter, and then fly to the emitter's target.
func gems() *particles.Effect {
	gem := demo.Paint(32, 32, func(x, y float64) particles.Color {
		x, y = x-16, y-16
		facet := 0.75 - 0.25*math.Copysign(1, y) - 0.12*math.Copysign(1, x)
		return demo.Over(particles.Color{}, demo.Lit(0x8cffc0, facet), demo.Rise(15, 13.5, 1.4*math.Abs(x)+math.Abs(y)))
	})
	return layers(particles.Layer{
		Life: particles.Fixed(20), Speed: particles.Between(200, 700), Direction: particles.Around(0, math.Pi), Drag: 3.5, Attraction: 1, Report: particles.Report{Absorption: true},
		Sprite: gem, Size: particles.Fixed(13), Spin: particles.Around(0, 5), Glow: 0.3,
	})
}
