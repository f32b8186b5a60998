package cookbook

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// Once.
func startRain(fx *emitters.System) error {
	rain := presets.Rain()
	for i := range rain.Layers {
		layer := &rain.Layers[i]
		layer.Collision.Response = particles.ResponseDie // so that tiles stop the drizzle and the splashes too
		layer.Rate /= 2
	}
	if _, err := playScaled(fx, rain, 0, 0, 0.3); err != nil {
		return err
	}
	return fx.SetWind(particles.Wind{Velocity: particles.Vec2{X: 25}, Gust: 0.3}) // it bends flames and smoke too
}

// In Update, once the camera has moved, and also if it never does.
func setView(fx *emitters.System, camera ebiten.GeoM) error {
	return fx.SetView(camera, image.Rect(0, 0, 320, 180))
}
