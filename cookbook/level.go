package cookbook

import (
	"slices"

	"github.com/hibana-go/hibana/emitters"
)

// When a level ends, with each emitter that the game keeps: endLevel(fx, g.sparks, g.coins).
func endLevel(fx *emitters.System, kept ...emitters.Emitter) {
	for _, child := range fx.Root().Children() {
		if e, ok := child.(emitters.Emitter); ok && slices.Contains(kept, e) {
			e.Clear()
		} else {
			child.(interface{ Remove() }).Remove() // an emitter, a figure or a container
		}
	}
}
