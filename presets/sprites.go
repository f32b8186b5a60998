package presets

import (
	"image"
	"math"
	"sync"
)

// lazySprite returns a function that paints a square the first time it is
// called. The square runs from -1 to 1.
func lazySprite(side int, paint func(at vec) ink) func() image.Image {
	return sync.OnceValue(func() image.Image {
		img := image.NewRGBA(image.Rect(0, 0, side, side))
		for y := range side {
			for x := range side {
				paint(vec{centred(x, side), centred(y, side)}).put(img.Pix[img.PixOffset(x, y):])
			}
		}
		return img
	})
}

// halo is a light seen through air: a peak with long skirts.
var halo = lazySprite(64, func(at vec) ink {
	r := at.length()
	return white(rise(1, 0.2, r) / (1 + 9*r*r))
})

// bead is a dot with a solid middle, which keeps its colour when a pixel or two wide.
var bead = lazySprite(16, func(at vec) ink { return white(rise(1.1, 0.45, at.length())) })

// glint is a four-pointed star.
var glint = lazySprite(64, func(at vec) ink {
	r := at.length()
	rays := unit(1-r) / (1 + 900*abs(at.x*at.y)*(0.08+r))
	return white(rays + rise(0.6, 0, r)/(1+60*r*r))
})

// band is a ribbon's cross-section: a bright thread in a soft sheath.
var band = lazySprite(32, func(at vec) ink {
	return white(rise(1, 0.3, abs(at.y)) / (1 + 10*at.y*at.y))
})

// shockwave is a heat haze that pushes a ring of the picture outward.
var shockwave = lazySprite(64, func(at vec) ink {
	r := at.length()
	return shift(at, rise(0.55, 0.85, r)*rise(1, 0.85, r))
})

// flake is a six-armed crystal.
var flake = lazySprite(48, func(at vec) ink {
	// Fold the plane on to one side of one arm, which runs along x.
	turns := float32(math.Remainder(math.Atan2(float64(at.y), float64(at.x))/(2*math.Pi), 1.0/6))
	p := heading(abs(turns)).times(at.length())
	cover := rise(0.11, 0.03, p.y) * rise(0.98, 0.85, p.x)
	for _, root := range [...]float32{0.3, 0.58} {
		along, across := p.minus(vec{root, 0}).dot(vec{0.5, 0.866}), p.minus(vec{root, 0}).dot(vec{0.866, -0.5})
		cover = max(cover, rise(0.09, 0.02, abs(across))*rise(0.36, 0.26, along))
	}
	return white(cover + 0.25*rise(0.8, 0, at.length()))
})
