package main

import (
	"errors"
	"math"
	"slices"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

const (
	up   = -math.Pi / 2
	down = math.Pi / 2
)

// effects are the emitters that last for the whole game, and the one-shot.
type effects struct {
	fx                                 *emitters.System
	dust, blood, clods, coins, numbers emitters.Emitter
	crumble                            *particles.Effect
}

func newEffects(fx *emitters.System) (effects, error) {
	failures := []error{fx.SetPixelArt(&particles.PixelArt{Palette: palette(), Dither: 0.5})}
	add := func(effect *particles.Effect, stopped bool) emitters.Emitter {
		e, err := fx.Root().NewEmitter(effect, &emitters.EmitterOptions{Stopped: stopped})
		failures = append(failures, err)
		return e
	}
	e := effects{fx: fx, blood: add(blood(), true), clods: add(clods(), true), dust: add(dust(), true), crumble: crumble()}
	add(rain(), false)
	flame := torch()
	for _, at := range torches {
		t := add(flame, false)
		failures = append(failures, t.SetPosition(float64(at.X), float64(at.Y)), t.SetVariation(particles.Variation{Scale: 0.2}))
	}
	e.coins, e.numbers = add(coins(), true), add(numbers(), true)
	return e, errors.Join(append(failures, fx.Prepare(e.crumble))...)
}

func layers(list ...particles.Layer) *particles.Effect { return &particles.Effect{Layers: list} }

func once(count int) []particles.Burst { return []particles.Burst{{Count: count}} }

// square is the sprite of a particle that is one solid colour.
var square = demo.Sketch("#", map[byte]particles.Color{'#': inks['w']})

// torch is the smooth preset, with real light in place of its painted glow. The palette
// makes pixel art of it.
func torch() *particles.Effect {
	effect := presets.Torch()
	effect.Layers = slices.DeleteFunc(effect.Layers, func(l particles.Layer) bool { return l.Name == "haze" || l.Name == "glow" })
	effect.Layer("flames").Light, effect.Layer("smoke").Lit = 6, true
	return effect
}

func rain() *particles.Effect {
	effect := layers(particles.Layer{
		Name: "drops", Weather: true, Rate: 420, Life: particles.Fixed(0.6), Speed: particles.Between(190, 250), Direction: particles.Fixed(down + 0.12),
		Collision: particles.Collision{Response: particles.ResponseDie},
		Sprite:    square, Size: particles.Fixed(1), Stretch: 0.016, Color: particles.Bands(inks['e']), Lit: true,
	}, particles.Layer{
		Parent: &particles.Parent{Layer: "drops", On: particles.TriggerCollision, Count: 2}, Life: particles.Between(0.12, 0.25),
		Speed: particles.Between(25, 55), Direction: particles.Around(0, 1), Gravity: particles.Vec3{Y: 350},
		Sprite: square, Size: particles.Fixed(1), Color: particles.Bands(inks['f'], inks['e']), Lit: true,
	})
	effect.Prewarm = 1
	return effect
}

func dust() *particles.Effect {
	return layers(particles.Layer{
		Bursts: once(3), Life: particles.Between(0.3, 0.55), Speed: particles.Between(8, 26), Direction: particles.Around(up, 1.2), Drag: 3,
		Sprite: square, Size: particles.Fixed(1), SizeOverLife: particles.Steps(2, 3, 2, 1), Color: particles.Bands(inks['5'], inks['4'], inks['3']), Lit: true,
	})
}

func blood() *particles.Effect {
	return layers(particles.Layer{
		Bursts: once(26), Life: particles.Between(14, 20), Speed: particles.Between(30, 170), Direction: particles.Around(0, 0.7), Gravity: particles.Vec3{Y: 420},
		Collision: particles.Collision{Response: particles.ResponseStick},
		Sprite:    square, Size: particles.Between(1, 2.2), Color: particles.Bands(inks['R'], inks['r'], inks['r'], inks['q']),
	})
}

// clods have a radius, so they come to rest on the floor and not half in it.
func clods() *particles.Effect {
	return layers(particles.Layer{
		Bursts: once(6), Shape: particles.Shape{Kind: particles.ShapeRectangle, Width: 5, Height: 5},
		Life: particles.Between(0.9, 1.8), Speed: particles.Between(20, 110), Direction: particles.Around(up, 1.8), Gravity: particles.Vec3{Y: 420},
		Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.3, Friction: 0.7, Radius: 1},
		Sprite:    square, Size: particles.Fixed(2), SizeOverLife: particles.Steps(1, 1, 1, 0.5), Color: particles.Bands(inks['n']), AltColor: particles.Bands(inks['l']), Lit: true,
	})
}

// crumble is one particle for each of the enemy's pixels, in that pixel's colour.
func crumble() *particles.Effect {
	return layers(particles.Layer{
		Bursts: once(1), Shape: particles.Shape{Kind: particles.ShapeImage, Image: demo.Sketch(ghoul, inks), EachPixel: true, Tinted: true, Outward: true},
		Life: particles.Between(1.2, 3), Speed: particles.Between(5, 45), SpeedOverLife: particles.Curve{{At: 0, Value: 0}, {At: 0.2, Value: 1}}, Gravity: particles.Vec3{Y: 130},
		Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.3, Friction: 0.5, Radius: 0.5},
		Sprite:    square, Size: particles.Fixed(1), Lit: true,
	})
}

func coins() *particles.Effect {
	return layers(particles.Layer{
		Life: particles.Fixed(60), Speed: particles.Between(120, 330), Direction: particles.Around(up+0.5, 0.9), Gravity: particles.Vec3{Y: 120}, Drag: 3,
		Attraction: 1, Report: particles.Report{Absorption: true}, Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.6, Radius: 2},
		Sprite: demo.Sketch(coin, inks), Flipbook: particles.Flipbook{Columns: 4, FPS: 12, RandomStart: true}, Size: particles.Fixed(4),
	})
}

func numbers() *particles.Effect {
	return layers(particles.Layer{
		Life: particles.Fixed(0.8), Drag: 3, Sprite: demo.Digits(), Flipbook: particles.Flipbook{Columns: 10, ChosenStart: true, Hold: true},
		Size: particles.Fixed(demo.DigitWidth), Color: particles.Bands(inks['w'], inks['Y'], inks['y'], inks['o']),
	})
}
