package atlas

import (
	"image"
	"image/color"
	"math"
	"sync"
)

const builtinSide = 64

// Dot is the default sprite: white, with the opacity (1 - r²)².
var Dot = sync.OnceValue(func() image.Image {
	return disc(func(_, _ float64) (r, g, b float64) { return 1, 1, 1 })
})

// Ripple is the default sprite of heat haze: a few crossed waves of shift.
var Ripple = sync.OnceValue(func() image.Image {
	return disc(func(x, y float64) (r, g, b float64) {
		const still, swing = 128.0 / 255, 127.0 / 255
		return still + swing*math.Sin(7*y+2*math.Sin(4*x)), still + swing*math.Sin(6*x+2*math.Cos(5*y)), 0
	})
})

// disc paints a soft circle. x and y run from -1 to 1.
func disc(paint func(x, y float64) (r, g, b float64)) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, builtinSide, builtinSide))
	for row := range builtinSide {
		for column := range builtinSide {
			x, y := (float64(column)+0.5)*2/builtinSide-1, (float64(row)+0.5)*2/builtinSide-1
			inside := max(1-x*x-y*y, 0)
			alpha := 255 * inside * inside
			r, g, b := paint(x, y)
			img.SetRGBA(column, row, color.RGBA{byte(r*alpha + 0.5), byte(g*alpha + 0.5), byte(b*alpha + 0.5), byte(alpha + 0.5)})
		}
	}
	return img
}
