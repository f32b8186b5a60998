package cookbook

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// Once. With no palette, particles keep their own colours.
func usePixelArt(fx *emitters.System, palette ...particles.Color) error {
	return fx.SetPixelArt(&particles.PixelArt{Palette: palette, Dither: 0.5})
}

// In place of fx.Play, for a preset. Beside a 16-pixel hero, it wants a scale of 0.15 to 0.3.
func playScaled(fx *emitters.System, preset *particles.Effect, x, y, scale float64) (emitters.Emitter, error) {
	e, err := fx.Play(preset, x, y)
	if err != nil {
		return e, err
	}
	return e, e.SetVariation(particles.Variation{Scale: scale})
}

// In Draw, after the level. If the game does not scroll, camera is ebiten.GeoM{}.
func drawByDay(fx *emitters.System, screen *ebiten.Image, camera ebiten.GeoM) {
	fx.Draw(screen, &emitters.DrawOptions{GeoM: camera, GlowRadius: 48})
}
