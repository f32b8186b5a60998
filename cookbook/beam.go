package cookbook

import (
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

var laser = presets.Beam()

// When the trigger is pulled. When it is let go, call the emitter's Stop.
func startBeam(fx *emitters.System) (emitters.Emitter, error) {
	return playScaled(fx, laser, 0, 0, 0.3) // at the origin, its path is in the world's pixels
}

// In Update, from that same tick on.
func aimBeam(beam emitters.Emitter, fromX, fromY, toX, toY float64) error {
	return beam.SetPath(particles.Vec2{X: fromX, Y: fromY}, particles.Vec2{X: toX, Y: toY})
}
