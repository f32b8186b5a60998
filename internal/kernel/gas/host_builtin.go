// Package gas holds everything that is decided for one cell of a gas, written
// once, in the subset of Go that package kernel describes. Files named host_*.go
// are not translated.
//
// The gas is incompressible, except where fuel burns. A step carries fuel, heat,
// smoke and velocity along the flow by limited MacCormack advection, adds forces,
// and finds the pressure by multigrid. It is a list of passes, which a Planner
// makes. Each pass runs one rule at every cell of one plane, and reads only other
// planes, so that it can be a fragment shader.
//
// In a rule, make a vector with vec2, vec3 or vec4.
package gas

import (
	"math"

	"github.com/hibana-go/hibana/internal/kernel"
)

// The vectors are the kernel's.
type (
	Vec2 = kernel.Vec2
	Vec3 = kernel.Vec3
	Vec4 = kernel.Vec4
)

func vec2(x, y float32) Vec2       { return Vec2{X: x, Y: y} }
func vec3(x, y, z float32) Vec3    { return Vec3{X: x, Y: y, Z: z} }
func vec4(x, y, z, w float32) Vec4 { return Vec4{X: x, Y: y, Z: z, W: w} }

func sqrt(x float32) float32  { return float32(math.Sqrt(float64(x))) }
func floor(x float32) float32 { return float32(math.Floor(float64(x))) }
func abs(x float32) float32   { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func exp(x float32) float32   { return float32(math.Exp(float64(x))) }

func mix(a, b, t float32) float32 { return a + (b-a)*t }

// minf and maxf skip the work that Go's own do for NaN and signed zeros.
func minf(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func maxf(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// clamp turns NaN into low, so that an index made from it is in range.
func clamp(x, low, high float32) float32 { return minf(maxf(x, low), high) }

func log2(x float32) float32 { return float32(math.Log2(float64(x))) }
