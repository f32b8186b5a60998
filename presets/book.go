package presets

import (
	"image"
	"sync"

	"github.com/hibana-go/hibana/particles"
)

// motionScale is the most that anything moves between two frames, as a fraction of a side.
const motionScale = 0.125

// A book is a looping flipbook with its motion vectors.
type book struct {
	columns, rows  int
	cell           image.Point
	sprite, motion *image.RGBA
}

func newBook(columns, rows int, cell image.Point) *book {
	sheet := image.Rect(0, 0, columns*cell.X, rows*cell.Y)
	return &book{columns, rows, cell, image.NewRGBA(sheet), image.NewRGBA(sheet)}
}

// lazyBook returns a function that paints a book the first time it is called.
func lazyBook(paint func(frames int) *book, frames int) func() *book {
	return sync.OnceValue(func() *book { return paint(frames) })
}

// eachFrame paints the frames side by side, on all cores.
func (b *book) eachFrame(paint func(frame int)) {
	var painters sync.WaitGroup
	for frame := range b.columns * b.rows {
		painters.Go(func() { paint(frame) })
	}
	painters.Wait()
}

// row returns one row of a frame's pixels, in each sheet.
func (b *book) row(frame, y int) (sprite, motion []byte) {
	start := b.sprite.PixOffset(frame%b.columns*b.cell.X, frame/b.columns*b.cell.Y+y)
	return b.sprite.Pix[start:][:4*b.cell.X], b.motion.Pix[start:][:4*b.cell.X]
}

// looping plays the book from a random frame.
func (b *book) looping(fps float64) particles.Flipbook {
	return particles.Flipbook{Columns: b.columns, Rows: b.rows, FPS: fps, RandomStart: true, Motion: b.motion, MotionScale: motionScale}
}

// An ink is a colour that is not premultiplied, from 0 to 1.
type ink struct{ r, g, b, a float32 }

func white(alpha float32) ink { return ink{1, 1, 1, alpha} }

func (c ink) put(pixel []byte) {
	alpha := 255 * unit(c.a)
	pixel[3], pixel[2], pixel[1], pixel[0] = byte(alpha+0.5), byte(unit(c.b)*alpha+0.5), byte(unit(c.g)*alpha+0.5), byte(unit(c.r)*alpha+0.5)
}

// shift is a vector from -1 to 1 as motion sheets and heat haze hold it.
func shift(v vec, alpha float32) ink {
	return ink{(128 + 127*v.x) / 255, (128 + 127*v.y) / 255, 0, alpha}
}

// centred is the middle of a pixel, where a side of so many runs from -1 to 1.
func centred(pixel, side int) float32 { return float32(2*pixel+1)*(1/float32(side)) - 1 }
