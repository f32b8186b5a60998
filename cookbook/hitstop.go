package cookbook

import (
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/presets"
)

var blow = presets.Hit()

// hitStop is the ticks for which time still stands. Keep one in the game.
type hitStop int

// When a blow lands.
func (h *hitStop) start(fx *emitters.System, x, y float64) error {
	*h = 6
	_, err := playScaled(fx, blow, x, y, 0.3)
	return err
}

// In Update, just before fx.Update. Move the game's own things only while *h is 0.
func (h *hitStop) update(fx *emitters.System) error {
	if *h == 0 {
		return fx.Root().SetTimeScale(1)
	}
	*h--
	return fx.Root().SetTimeScale(0)
}
