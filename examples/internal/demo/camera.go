package demo

import (
	"github.com/hajimehoshi/ebiten/v2"
)

// Place scales something about its own zero, and puts that at a position.
func Place(x, y, scale float64) (geoM ebiten.GeoM) {
	geoM.Scale(scale, scale)
	geoM.Translate(x, y)
	return geoM
}

// LookAt is a camera with a place in the world at the middle of the picture.
func LookAt(x, y, zoom float64) ebiten.GeoM { return Place(Width/2-x*zoom, Height/2-y*zoom, zoom) }
