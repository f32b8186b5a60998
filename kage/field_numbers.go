package kage

import (
	"image"
	"math"

	"github.com/hibana-go/hibana/internal/kernel/gas"
)

// A field keeps a number in a pixel as field.kage describes.
const (
	exponentBias = 160
	leastNumber  = 1e-20
	wholeOffset  = 1 << 23
)

func numberOf(pixel uint32) float32 {
	if pixel>>24 == 0 {
		return 0
	}
	power := math.Float32frombits((pixel>>24 - exponentBias + 127) << 23)
	return float32(int32(pixel&0xffffff)-wholeOffset) * power
}

// pixelOfNumber is exact for any number that numberOf gives.
func pixelOfNumber(value float32) uint32 {
	if !(value >= leastNumber || value <= -leastNumber) {
		return 0
	}
	const wholeBits = 23
	exponent := min(int(math.Float32bits(value)>>23&255)-126-wholeBits, 255-exponentBias)
	power := math.Float32frombits(uint32(127-exponent) << 23)
	whole := int32(min(max(value*power, -wholeOffset), wholeOffset-1))
	return uint32(whole+wholeOffset) | uint32(exponent+exponentBias)<<24
}

// laneArea is where one lane of a plane is in its image.
func laneArea(shape gas.Shape, lane int) image.Rectangle {
	size := image.Pt(int(shape.Width), int(shape.Height))
	return image.Rectangle{Max: size}.Add(image.Pt(lane&1*size.X, lane>>1*size.Y))
}

func planeSize(shape gas.Shape) image.Point {
	return laneArea(shape, min(int(shape.Lanes)-1, 1)).Union(laneArea(shape, int(shape.Lanes)-1)).Max
}

// eachLaneRow visits each row of each lane: its pixels, and its numbers from the first
// on, which are shape.Lanes apart.
func eachLaneRow(shape gas.Shape, pixels []uint32, values []float32, visit func(pixels []uint32, values []float32, lanes int)) {
	width, lanes := planeSize(shape).X, int(shape.Lanes)
	for lane := range lanes {
		area := laneArea(shape, lane)
		for y := range area.Dy() {
			visit(pixels[(area.Min.Y+y)*width+area.Min.X:][:area.Dx()], values[y*area.Dx()*lanes+lane:], lanes)
		}
	}
}

func decodeRow(pixels []uint32, values []float32, lanes int) {
	for x, pixel := range pixels {
		values[x*lanes] = numberOf(pixel)
	}
}

func encodeRow(pixels []uint32, values []float32, lanes int) {
	for x := range pixels {
		pixels[x] = pixelOfNumber(values[x*lanes])
	}
}
