package kage

import (
	"image"
	"math/rand/v2"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
)

// Ebitengine has two command queues, and changes to the other at each ReadPixels
// and at the end of a frame. A queue frees its uploads and uniforms only if it is
// the one that ends the frame. With an odd number of reads in every frame the same
// queue always does, and the other grows for ever.
//
// One more read swaps the queues' roles, and is made after every few others.
// The interval varies, since a fixed one could fall in step with the frames and
// keep the count odd.
const minSwapInterval, maxSwapInterval = 4, 7

// swap is for the whole process, as the queues are.
var swap struct {
	sync.Mutex
	due   int // reads until the next
	image *ebiten.Image
	pixel [4]byte
}

// readPixels is img.ReadPixels(pixels), made safe to call on every frame.
func readPixels(img *ebiten.Image, pixels []byte) {
	img.ReadPixels(pixels)

	swap.Lock()
	defer swap.Unlock()
	if swap.due--; swap.due > 0 {
		return
	}
	swap.due = minSwapInterval + rand.IntN(maxSwapInterval-minSwapInterval+1)
	if swap.image == nil {
		swap.image = ebiten.NewImageWithOptions(image.Rect(0, 0, 1, 1), &ebiten.NewImageOptions{Unmanaged: true})
	}
	swap.image.Clear() // or the pixel would come from Ebitengine's cache
	swap.image.ReadPixels(swap.pixel[:])
}
