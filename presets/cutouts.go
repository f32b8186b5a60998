package presets

import (
	"image"
	"math"
	"sync"
)

// These sprites have solid shapes, which survive as pixel art. Most are light inside and
// darker at the edge. A bright colour then makes a white core in a coloured rim, which
// shows on any backdrop.

func grey(level, alpha float32) ink { return ink{level, level, level, alpha} }

// turnsOf is a point's angle, as a fraction of a turn.
func turnsOf(at vec) float32 {
	return float32(math.Atan2(float64(at.y), float64(at.x)) / (2 * math.Pi))
}

// lazyVariants is lazySprite for a row of squares.
func lazyVariants(side, count int, paint func(variant int, at vec) ink) func() image.Image {
	return sync.OnceValue(func() image.Image {
		img := image.NewRGBA(image.Rect(0, 0, count*side, side))
		for y := range side {
			for x := range count * side {
				paint(x/side, vec{centred(x%side, side), centred(y, side)}).put(img.Pix[img.PixOffset(x, y):])
			}
		}
		return img
	})
}

// hoop is a circle, thick enough to be seen when it is squashed.
var hoop = lazySprite(96, func(at vec) ink {
	r := at.length()
	return grey(0.45+0.55*rise(0.84, 0.92, r)*rise(1, 0.94, r), rise(1, 0.97, r)*rise(0.74, 0.86, r))
})

// blast is a thin circle, with a streaked wake that fades toward the middle.
var blast = lazySprite(192, func(at vec) ink {
	r := at.length()
	streaks := wrinkles().at(4*turnsOf(at), 0.12*r)
	rim, wake := rise(0.9+0.025*streaks, 0.95, r), rise(0.6-0.3*streaks, 1, r)
	return grey(0.38+0.62*rim*rise(0.985, 0.96, r), rise(1, 0.98, r)*max(rim, 0.75*wake*wake))
})

// spike is a thin diamond along x, widest toward its point.
var spike = lazySprite(32, func(at vec) ink {
	inside := min((1+at.x)/1.4, (1-at.x)/0.6) - abs(at.y)
	return grey(0.35+0.65*rise(0.15, 0.6, inside), rise(0, 0.15, inside))
})

// starburst has eight points of uneven length.
var starburst = lazySprite(96, func(at vec) ink {
	const points = 8
	turns := (turnsOf(at) + 1) * points
	point := int(turns+0.5) % points
	length := mix(0.75, 1, chance(5, point)) * mix(1, 0.62, float32(point%2))
	sharp := 1 - 2*abs(turns-float32(int(turns+0.5)))
	fraction := at.length() * mix(1/0.27, 1/length, sharp)
	return grey(0.3+0.7*rise(0.9, 0.45, fraction), rise(1, 0.9, fraction))
})

const flareVariants = 4

// flares are ragged jets of flame, from the middle of the left side to the right.
var flares = lazyVariants(64, flareVariants, func(variant int, at vec) ink {
	// Tongues fan out from the root, and the middle one is the longest.
	const tongues = 7
	from, inside := at.minus(vec{-1, 0}), float32(-1)
	for i := range tongues {
		side := float32(i-tongues/2) / (tongues / 2)
		axis := heading(0.125*side + 0.024*(chance(variant, i)-0.5))
		length := mix(1.98, 0.95, sqrt(abs(side))) * mix(1, mix(0.75, 1.15, chance(variant+8, i)), unit(3*abs(side)))
		along := unit(from.dot(axis) / length)
		width := mix(0.72, 0.4, unit(3*abs(side))) * sqrt(along) * (1 - along)
		inside = max(inside, width-abs(from.dot(vec{-axis.y, axis.x})))
	}
	heat := 2*inside + 0.75*rise(1.3, 0.3, vec{from.x, 1.8 * from.y}.length())
	return grey(0.28+0.72*rise(0.08, 0.85, heat), rise(0, 0.05, inside))
})

// filament is a ribbon's cross-section: a solid core in a darker sheath.
var filament = lazySprite(32, func(at vec) ink {
	y := abs(at.y)
	return grey(0.3+0.7*rise(0.55, 0.3, y), rise(1.1, 0.65, y))
})

// solid is white all over, so that a thin ribbon has no gaps as pixel art.
var solid = lazySprite(4, func(vec) ink { return white(1) })

// droplet is a ball of water, lit from the upper left.
var droplet = lazySprite(24, func(at vec) ink {
	return grey(0.5+0.5*rise(0.75, 0.15, at.minus(sunward().times(0.3)).length()), rise(1, 0.8, at.length()))
})

// bubble is a film that is brightest at its rim, with a highlight and its reflection.
var bubble = lazySprite(48, func(at vec) ink {
	r := at.length()
	shine := rise(0.26, 0.14, at.minus(sunward().times(0.5)).length())
	crescent := rise(0.55, 0.68, r) * rise(0.8, 0.7, r) * rise(0.45, 0.7, -at.dot(sunward()))
	light := max(shine, 0.7*crescent)
	return grey(mix(0.44+0.14*at.dot(sunward()), 1, light), rise(1, 0.94, r)*max(0.08+0.92*rise(0.64, 0.86, r), light))
})

const leafVariants = 4

// foliage is leaves along x, in the colours of autumn.
var foliage = lazyVariants(40, leafVariants, func(variant int, at vec) ink {
	c := [leafVariants]ink{{0.95, 0.68, 0.14, 1}, {0.92, 0.42, 0.1, 1}, {0.76, 0.2, 0.12, 1}, {0.56, 0.62, 0.16, 1}}[variant]
	across := at.y - 0.16*(at.x*at.x-0.4) // the midrib curves
	along := unit((at.x + 0.7) / 1.68)
	width := mix(1.15, 1.6, chance(9, variant)) * sqrt(along) * (1 - along) * (1 + 0.3*along)
	blade, stalk := rise(0, 0.07, width-abs(across)), rise(0.07, 0.03, abs(across))*rise(-1, -0.92, at.x)*rise(0.7, 0.2, at.x)
	ribs := 3 * (at.x - abs(across) + 2)
	vein := rise(0.14, 0.04, abs(ribs-float32(int(ribs))-0.5))
	shade := (1 - 0.2*rise(-0.04, 0.04, across)) * (1 - 0.14*vein) * (1 - 0.35*stalk)
	return ink{c.r * shade, c.g * shade, c.b * shade, max(blade, stalk)}
})

const paperVariants = 6

// paper is squares of strong colours.
var paper = lazyVariants(8, paperVariants, func(variant int, _ vec) ink {
	return [paperVariants]ink{{1, 0.22, 0.3, 1}, {1, 0.76, 0.1, 1}, {0.16, 0.8, 0.36, 1}, {0.14, 0.6, 1, 1}, {0.66, 0.32, 1, 1}, {1, 0.44, 0.74, 1}}[variant]
})

// cross is a plus sign.
var cross = lazySprite(32, func(at vec) ink {
	inside := min(0.4-min(abs(at.x), abs(at.y)), 1-max(abs(at.x), abs(at.y)))
	return grey(0.35+0.65*rise(0.1, 0.26, inside), rise(0, 0.07, inside))
})
