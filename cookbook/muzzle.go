package cookbook

import (
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/presets"
)

var muzzleFlash = presets.MuzzleFlash()

// When the gun fires, with the tip of its barrel.
func flash(fx *emitters.System, x, y, angle float64) error {
	e, err := playScaled(fx, muzzleFlash, x, y, 0.3)
	if err != nil {
		return err
	}
	return e.SetRotation(angle)
}
