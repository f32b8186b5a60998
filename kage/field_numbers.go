package kage

import (
	"fmt"
	"image"
	"math"

	"github.com/hibana-go/hibana/internal/kernel/gas"
)

// A field keeps a number in a pixel as field.kage describes. Each unit is a power of two,
// and 2^31 of it is more than its planes can hold.
const (
	amountUnit   = 1.0 / (1 << 26)
	speedUnit    = 1.0 / (1 << 22)
	pressureUnit = 1.0 / (1 << 12)
	shadowUnit   = 1.0 / (1 << 10)
	// largestWhole is the last float32 below 2^31.
	largestWhole = 1<<31 - 128
	signBit      = 128
)

var stateUnits = [gas.StatePlanes]float32{gas.Amounts: amountUnit, gas.Velocity: speedUnit, gas.Pressure: pressureUnit}

// numberConstants gives the units as quotients, which lose no digits.
func numberConstants() string {
	return fmt.Sprintf("const amountUnit = 1.0 / %.1f\nconst speedUnit = 1.0 / %.1f\nconst pressureUnit = 1.0 / %.1f\nconst shadowUnit = 1.0 / %.1f\nconst largestWhole = %d.0\n",
		1/amountUnit, 1/speedUnit, 1/pressureUnit, 1/shadowUnit, largestWhole)
}

// numberOf is exact for what a shader has written, since that was a float32.
func numberOf(pixel uint32, unit float32) float32 {
	size := float32(pixel>>8<<7|pixel&(signBit-1)) * unit
	if pixel&signBit != 0 {
		return -size
	}
	return size
}

func pixelOfNumber(value, unit float32) uint32 {
	whole := uint32(min(math.Abs(float64(value/unit))+0.5, largestWhole))
	pixel := whole>>7<<8 | whole&(signBit-1)
	if value < 0 && whole != 0 {
		pixel |= signBit
	}
	return pixel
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
func eachLaneRow(shape gas.Shape, pixels []uint32, values []float32, unit float32, visit func(pixels []uint32, values []float32, lanes int, unit float32)) {
	width, lanes := planeSize(shape).X, int(shape.Lanes)
	for lane := range lanes {
		area := laneArea(shape, lane)
		for y := range area.Dy() {
			visit(pixels[(area.Min.Y+y)*width+area.Min.X:][:area.Dx()], values[y*area.Dx()*lanes+lane:], lanes, unit)
		}
	}
}

func decodeRow(pixels []uint32, values []float32, lanes int, unit float32) {
	for x, pixel := range pixels {
		values[x*lanes] = numberOf(pixel, unit)
	}
}

func encodeRow(pixels []uint32, values []float32, lanes int, unit float32) {
	for x := range pixels {
		pixels[x] = pixelOfNumber(values[x*lanes], unit)
	}
}
