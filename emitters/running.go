package emitters

import (
	"image"
	"sync"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/effect/atlas"
)

var (
	gameStarted atomic.Bool
	// gameProbe is an image that can be read only while the game runs. It is nil if the
	// game has already ended, when Ebitengine refuses to make one.
	gameProbe = sync.OnceValue(func() *ebiten.Image {
		defer func() { _ = recover() }()
		return ebiten.NewImageWithOptions(image.Rect(0, 0, 1, 1), &ebiten.NewImageOptions{Unmanaged: true})
	})
)

// gameRuns says whether Ebitengine has started, so that its shaders can run.
func gameRuns() bool {
	if !gameStarted.Load() && gameProbe() != nil {
		_, err := atlas.Read(gameProbe())
		gameStarted.Store(err == nil)
	}
	return gameStarted.Load()
}
