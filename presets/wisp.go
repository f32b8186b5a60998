package presets

import (
	"image"
)

const (
	wispColumns = 4
	wispFrames  = 16
	wispSide    = 64
	// wispGrain is the rotation that lays the veils along the x axis, in radians.
	wispGrain = 2.5
)

var wisps = lazyBook(paintWisps, wispFrames)

// paintWisps paints thin smoke: veils that two travelling waves shear, one along
// each axis. Shears are undone exactly, which gives the motion.
func paintWisps(frames int) *book {
	b := newBook(wispColumns, frames/wispColumns, image.Pt(wispSide, wispSide))
	waves, veils := swells(), wrinkles()
	wave := newWave()
	b.eachFrame(func(frame int) {
		now, next := float32(frame)/float32(frames), float32(frame+1)/float32(frames)
		for y := range wispSide {
			sprite, motion := b.row(frame, y)
			for x := range wispSide {
				at := vec{centred(x, wispSide), centred(y, wispSide)}
				rest := at
				rest.x -= wave(at.y, now)
				rest.y -= wave(-rest.x, now)
				then := rest
				then.y += wave(-rest.x, next)
				then.x += wave(then.y, next)
				shift(then.minus(at).times(0.5/motionScale), 1).put(motion[4*x:])
				if edge := rise(1, 0.1, at.dot(at)); edge > 0 {
					curl := waves.at(rest.x*0.2+0.2, rest.y*0.2+0.6)
					veil := veils.at(rest.x*0.2+0.09*curl, rest.y*0.13+0.07*curl)
					density := rise(-0.9, 0.5, veil+curl) * (0.3 + 0.8/(1+28*veil*veil))
					light := 0.8 + 0.35*veil
					ink{light, light, light, density * edge}.put(sprite[4*x:])
				}
			}
		}
	})
	return b
}

// newWave returns a shear, at a place above -2 and a fraction of the loop.
func newWave() func(place, time float32) float32 {
	const steps, height, cycles = 256, 0.15, 0.6
	var sines [steps]float32
	for i := range sines {
		sines[i] = height * heading(float32(i)/steps).y
	}
	return func(place, time float32) float32 { return sines[int((2+cycles*place+time)*steps)%steps] }
}
