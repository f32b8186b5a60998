package cookbook

import (
	"image"
	"math"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// Once.
func newCoins(fx *emitters.System, sprite image.Image) (emitters.Emitter, error) {
	coins, err := fx.Root().NewEmitter(&particles.Effect{Layers: []particles.Layer{{
		Life: particles.Fixed(60), Speed: particles.Between(150, 350), Direction: particles.Around(-math.Pi/2, 1.2),
		Attraction: 1, Drag: 5, Report: particles.Report{Absorption: true},
		Sprite: sprite, Size: particles.Fixed(float64(sprite.Bounds().Dx())),
	}}}, nil)
	coins.SetName("coins")
	return coins, err
}

// When a chest opens, with a count of at least 1.
func dropCoins(coins emitters.Emitter, x, y float64, count, worthEach int) error {
	return coins.BurstAt(x, y, &emitters.BurstOptions{Count: count, UserData: worthEach})
}

// In Update, even during hit-stop, with the player's position. Add what it returns to the score.
func collectCoins(fx *emitters.System, coins emitters.Emitter, x, y float64) (worth int, err error) {
	for _, hit := range fx.Hits() {
		if hit.Emitter == coins && hit.Kind == particles.HitAbsorption {
			worth += hit.UserData
		}
	}
	return worth, coins.SetAttractor(particles.Attractor{Position: particles.Vec2{X: x, Y: y}, Strength: 1000, Absorb: 10})
}
