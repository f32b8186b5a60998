package demo

import (
	"math"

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

// Cursor is where the mouse is in the world.
func (d *Demo) Cursor() (x, y float64) {
	toWorld := d.View.GeoM
	toWorld.Invert()
	column, row := ebiten.CursorPosition()
	return toWorld.Apply(float64(column), float64(row))
}

// Wheel returns a zoom as the mouse wheel has changed it, from a quarter to 4.
func Wheel(zoom float64) float64 {
	_, turned := ebiten.Wheel()
	// Browsers report pixels where desktops report notches.
	return min(max(zoom*math.Pow(1.1, min(max(turned, -1), 1)), 0.25), 4)
}
