package cookbook

import (
	"image"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

var trail = &particles.Effect{Layers: []particles.Layer{{
	Ribbon: true, RatePerPixel: 0.5, Life: particles.Fixed(0.4),
	Sprite: image.White, Size: particles.Fixed(5), SizeOverLife: particles.Ramp(1, 0.2),
	Color: particles.Bands(particles.Hex(0xc8f4ff, 1), particles.Hex(0x29adff, 1), particles.Hex(0x3b5dc9, 1)),
}}}

// When a bullet is fired. From the next tick on, give the emitter's SetPosition the bullet's
// place. A tick after the bullet is gone, call Stop: the ribbon runs out, and the emitter
// removes itself.
func startTrail(fx *emitters.System, x, y float64) (emitters.Emitter, error) {
	return fx.Play(trail, x, y)
}
