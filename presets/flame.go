package presets

import (
	"image"
	"math"
)

const (
	flameColumns, flameRows = 8, 3
	flameFrames             = flameColumns * flameRows

	// Gas speeds up as it climbs: its speed goes as its height plus flameRoot.
	flameRoot = 0.55
	// flameGrain is how much of the noise is stacked in a flame.
	flameGrain = 0.62
)

var flames = lazyBook(paintFlames, flameFrames)

// paintFlames paints a tongue of flame, cut out by noise that rises through it.
// One period of the noise passes in the loop, and its speed is the motion.
func paintFlames(frames int) *book {
	b := newBook(flameColumns, frames/flameColumns, image.Pt(80, 96))
	sway, lick := swells(), wrinkles()
	b.eachFrame(func(frame int) {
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
	})
	return b
}

// flameAt is the flame at x from -1 to 1 and a height from 0 to 1, where gas
// says what has risen there.
func flameAt(sway, lick *noise, x, height, gas float32) ink {
	margin := rise(1, 0.85, abs(x)) * rise(0, 0.2, height-0.25*x*x)
	x += (0.08 + 0.32*height) * sway.at(x*0.12, gas)
	fuel := 0.92 - abs(x)*(0.3+0.95*height) - x*x - height*1.05 - rise(0.7, 1.1, height)
	if fuel < -0.8 {
		return ink{}
	}
	curl := sway.at(x*0.3+0.55, 2*gas)
	x += 0.16 * height * curl
	tongues := 0.85*sway.at(x*(0.62+0.3*height)+0.3, gas+0.2) + 0.3*lick.at(x*0.5, gas)
	heat := fuel + (0.45+0.62*height)*tongues
	if heat <= 0 {
		return ink{}
	}
	// A flame is a thin burning sheet, brightest where it is seen edge on.
	fold := sway.at(x*0.42+0.71, gas+0.37)
	fold = 1 / (1 + 30*fold*fold)
	rim := rise(0.3, 0.06, heat)
	glow := unit(0.55*heat + 0.4*fold + 0.14*rim + 0.1*(1-height))
	body := rise(0, 0.13+0.08*height, heat) * (0.12 + glow + 0.24*rim)
	return ink{0.8 + 0.5*glow, 0.17 + 0.85*glow, 0.02 + 0.66*glow*glow, body * margin}
}
