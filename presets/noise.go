package presets

import (
	"math"
	"sync"
)

const noiseSide = 128

// A noise is a table of smooth values, mostly from -1 to 1, that repeats every
// whole unit. Looking it up is many times quicker than working it out.
type noise [noiseSide * noiseSide]float32

var (
	swells   = sync.OnceValue(newSwells)
	wrinkles = sync.OnceValue(newWrinkles)
)

func newSwells() *noise   { return newNoise(11, 1, 0.4) }
func newWrinkles() *noise { return newNoise(23, 1, 0.55, 0.3, 0.16) }

// newNoise sums octaves of gradient noise, the first of four cells a side.
func newNoise(seed int, octaves ...float32) *noise {
	n := new(noise)
	for octave, weight := range octaves {
		cells := 4 << octave
		slopes := make([]vec, cells*cells)
		for i := range slopes {
			slopes[i] = heading(chance(seed+octave, i))
		}
		for i := range n {
			// The offset keeps the octaves' zeros from lining up.
			at := vec{float32(i%noiseSide + 13*octave), float32(i/noiseSide + 29*octave)}.times(float32(cells) / noiseSide)
			column, row := int(at.x), int(at.y)
			x, y := at.x-float32(column), at.y-float32(row)
			left, right, top, bottom := column&(cells-1), (column+1)&(cells-1), row&(cells-1)*cells, (row+1)&(cells-1)*cells
			across := ease(x)
			above := mix(slopes[top+left].dot(vec{x, y}), slopes[top+right].dot(vec{x - 1, y}), across)
			below := mix(slopes[bottom+left].dot(vec{x, y - 1}), slopes[bottom+right].dot(vec{x - 1, y - 1}), across)
			n[i] += 1.7 * weight * mix(above, below, ease(y))
		}
	}
	return n
}

// at takes coordinates above -16.
func (n *noise) at(x, y float32) float32 {
	const mask = noiseSide - 1
	x, y = (x+16)*noiseSide, (y+16)*noiseSide
	column, row := int(x), int(y)
	x, y = x-float32(column), y-float32(row)
	left, right, top, bottom := column&mask, (column+1)&mask, row&mask*noiseSide, (row+1)&mask*noiseSide
	return mix(mix(n[top+left], n[top+right], x), mix(n[bottom+left], n[bottom+right], x), y)
}

// chance is a fixed random number from 0 to 1 for each seed and index.
func chance(seed, index int) float32 {
	h := uint32(seed)*0x9e3779b9 + uint32(index)*0x85ebca6b
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return float32((h^h>>16)>>8) / (1 << 24)
}

type vec struct{ x, y float32 }

func (v vec) plus(w vec) vec       { return vec{v.x + w.x, v.y + w.y} }
func (v vec) minus(w vec) vec      { return vec{v.x - w.x, v.y - w.y} }
func (v vec) times(by float32) vec { return vec{v.x * by, v.y * by} }
func (v vec) dot(w vec) float32    { return v.x*w.x + v.y*w.y }
func (v vec) length() float32      { return sqrt(v.dot(v)) }

// heading is the unit vector at a fraction of a turn.
func heading(turns float32) vec {
	sin, cos := math.Sincos(2 * math.Pi * float64(turns))
	return vec{float32(cos), float32(sin)}
}

func sqrt(v float32) float32      { return float32(math.Sqrt(float64(v))) }
func abs(v float32) float32       { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
func mix(a, b, t float32) float32 { return a + (b-a)*t }
func ease(t float32) float32      { return t * t * (3 - 2*t) }

// unit clamps to 0..1. The built-in min and max are slower, for NaN's sake.
func unit(v float32) float32 {
	if v < 0 {
		return 0
	}
	if v > 1 {
		return 1
	}
	return v
}

// rise goes smoothly from 0 to 1 as v goes from one value to another.
func rise(from, to, v float32) float32 { return ease(unit((v - from) * (1 / (to - from)))) }
