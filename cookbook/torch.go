package cookbook

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// Once for each torch. To carry one, call the emitter's SetPosition in Update.
func lightTorch(fx *emitters.System, x, y float64) (emitters.Emitter, error) {
	torch := presets.Torch()
	torch.Layer("flames").Light = 8 // a small flame needs a large number
	return playScaled(fx, torch, x, y, 0.25)
}

var night = &emitters.Lighting{Ambient: particles.Hex(0x384068, 1), Radius: 120}

// In Draw, in place of drawByDay: after the level and the player, and before the score.
func drawByNight(fx *emitters.System, screen *ebiten.Image, camera ebiten.GeoM) {
	fx.Draw(screen, &emitters.DrawOptions{GeoM: camera, GlowRadius: 48, Lighting: night})
}
