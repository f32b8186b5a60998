package cookbook

import (
	"image"
	"math"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// Once.
func newSparks(fx *emitters.System) (emitters.Emitter, error) {
	sparks, err := fx.Root().NewEmitter(&particles.Effect{Layers: []particles.Layer{{
		Bursts: []particles.Burst{{Count: 16}}, Life: particles.Between(0.2, 0.45),
		Speed: particles.Between(60, 220), Direction: particles.Around(0, 0.8), // 0 will be the normal
		Gravity: particles.Vec3{Y: 200}, Drag: 3,
		Sprite: image.White, Size: particles.Fixed(1), Stretch: 0.04,
		Color: particles.Bands(particles.Hex(0xfff1e8, 1), particles.Hex(0xffec27, 1), particles.Hex(0xffa300, 1)),
	}}}, &emitters.EmitterOptions{Stopped: true})
	sparks.SetName("sparks")
	return sparks, err
}

// When a bullet strikes. The normal points out of the surface: for a floor, it is (0, -1).
func strike(sparks emitters.Emitter, x, y, normalX, normalY float64) error {
	return sparks.BurstAt(x, y, &emitters.BurstOptions{Rotation: math.Atan2(normalY, normalX)})
}
