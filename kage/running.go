package kage

import (
	"image"
	"sync"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"
)

var (
	gameStarted atomic.Bool
	probe       = sync.OnceValue(func() *ebiten.Image {
		return ebiten.NewImageWithOptions(image.Rect(0, 0, 1, 1), &ebiten.NewImageOptions{Unmanaged: true})
	})
)

// GameRuns tells package emitters whether Ebitengine has started, so that shaders
// can run. A game has no use for it.
func GameRuns() bool {
	if !gameStarted.Load() {
		gameStarted.Store(ebiten.Tick() > 0 || readProbe() == nil)
	}
	return gameStarted.Load()
}

func readProbe() (err error) {
	defer catchNoGame(&err)
	var pixel [4]byte
	probe().ReadPixels(pixel[:])
	return nil
}
