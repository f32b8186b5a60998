package presets_test

import (
	"image/color"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

func TestGasesShowOnDarkAndLight(t *testing.T) {
	for _, effect := range []*particles.Effect{presets.GasFire(), presets.GasSmoke(), presets.Fireball()} {
		effect.Prewarm, effect.Layers[0].Gas.CellSize = 0, 8 // for speed
		fx, _ := play(t, effect, 1)
		run(t, fx, 30)
		var view emitters.DrawOptions
		view.GeoM.Translate(64, 100)
		for _, shade := range []uint8{10, 200} {
			picture := testutil.Blank(128, 128, color.Gray{Y: shade})
			must(t, fx.Render(picture, &view))
			if changed := countChanged(picture, shade); changed < 500 {
				t.Errorf("only %d pixels of %s stand out from grey %d", changed, effect.Name, shade)
			}
		}
	}
}
