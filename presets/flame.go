package presets

import (
	"image"
	"math"
	"sync"
)

const (
	flameColumns, flameRows = 8, 4
	flameFrames             = flameColumns * flameRows

	// Gas speeds up as it climbs: its speed goes as its height plus flameRoot.
	flameRoot = 0.55
	// flameGrain is how much of the noise is stacked in a flame.
	flameGrain = 0.62
)

var flames = sync.OnceValue(func() *book { return paintFlames(flameFrames) })

// paintFlames paints a tongue of flame, cut out by noise that rises through it.
// One period of the noise passes in the loop, and its speed is the motion.
func paintFlames(frames int) *book {
	b := newBook(flameColumns, frames/flameColumns, image.Pt(64, 112))
	sway, lick := swells(), wrinkles()
	for frame := range frames {
		for y := range b.cell.Y {
			height := 0.5 - centred(y, b.cell.Y)/2
			gas := flameGrain*float32(math.Log(float64(height+flameRoot))) - float32(frame)/float32(frames)
			var moved [4]byte
			shift(vec{0, -(height + flameRoot) / flameGrain / float32(frames) / motionScale}, 1).put(moved[:])
			sprite, motion := b.row(frame, y)
			for x := range b.cell.X {
				flameAt(sway, lick, centred(x, b.cell.X), height, gas).put(sprite[4*x:])
				copy(motion[4*x:], moved[:])
			}
		}
	}
	return b
}

// flameAt is the flame at x from -1 to 1 and a height from 0 to 1, where gas
// says what has risen there.
func flameAt(sway, lick *noise, x, height, gas float32) ink {
	margin := rise(1, 0.8, abs(x)) * rise(1, 0.9, height)
	x += (0.1 + 0.42*height) * sway.at(x*0.13, gas)
	fuel := 1 - x*x*(1.9+2.2*height) - height*1.05
	if fuel < -0.6 {
		return ink{}
	}
	tongues := lick.at(x*0.3+0.3, gas+0.04*x)
	heat := fuel + (0.22+0.5*height)*tongues
	if heat <= 0 {
		return ink{}
	}
	// A flame is a thin burning sheet, brightest where it is seen edge on.
	fold := unit(1 - 3.2*abs(lick.at(x*0.22+0.71, gas+0.37+0.05*tongues)))
	rim := rise(0.34, 0.08, heat)
	glow := unit(0.72*heat + 0.26*fold*fold + 0.12*rim)
	body := rise(0, 0.13, heat) * (0.5 + 0.5*glow + 0.2*rim)
	return ink{1, 0.26 + 0.72*glow, 0.03 + 0.55*glow*glow*glow, body * margin * rise(0, 0.24, height-0.22*x*x)}
}
