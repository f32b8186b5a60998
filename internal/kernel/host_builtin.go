// Package kernel holds everything that is decided for one particle, written
// once. The CPU backend calls these functions, and go generate translates them
// to WGSL and Kage.
//
// Files named host_*.go are not translated: they give Go what the shader
// languages have built in, and what each backend writes by hand. The others
// keep to a subset of Go: float32, int32, bool and the Vec types; if, and for
// with a step of one; several results; and pointers to the tables in layout.go.
// Each file uses only those before it in the order of internal/kernel/translate.
//
// Shaders are specialised for the features in generated.Definitions. To keep code
// out of those that lack one, put it under an if on that feature's flag or field.
package kernel

import "math"

//go:generate go run ../cmd/generate

// Vec2 is vec2 in the shaders, where its methods are operators.
type Vec2 struct{ X, Y float32 }

// Vec3 is vec3 in the shaders.
type Vec3 struct{ X, Y, Z float32 }

// Vec4 is vec4 in the shaders.
type Vec4 struct{ X, Y, Z, W float32 }

func (a Vec2) Add(b Vec2) Vec2      { return Vec2{a.X + b.X, a.Y + b.Y} }
func (a Vec2) Sub(b Vec2) Vec2      { return Vec2{a.X - b.X, a.Y - b.Y} }
func (a Vec2) Mul(b Vec2) Vec2      { return Vec2{a.X * b.X, a.Y * b.Y} }
func (a Vec2) Scale(s float32) Vec2 { return Vec2{a.X * s, a.Y * s} }
func (a Vec2) Dot(b Vec2) float32   { return a.X*b.X + a.Y*b.Y }
func (a Vec2) Length() float32      { return sqrt(a.X*a.X + a.Y*a.Y) }
func (a Vec2) Mix(b Vec2, t float32) Vec2 {
	return Vec2{a.X + (b.X-a.X)*t, a.Y + (b.Y-a.Y)*t}
}

func (a Vec3) Add(b Vec3) Vec3      { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a Vec3) Sub(b Vec3) Vec3      { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a Vec3) Scale(s float32) Vec3 { return Vec3{a.X * s, a.Y * s, a.Z * s} }
func (a Vec3) Dot(b Vec3) float32   { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }
func (a Vec3) Length() float32      { return sqrt(a.X*a.X + a.Y*a.Y + a.Z*a.Z) }
func (a Vec3) XY() Vec2             { return Vec2{a.X, a.Y} }

func (a Vec4) Add(b Vec4) Vec4      { return Vec4{a.X + b.X, a.Y + b.Y, a.Z + b.Z, a.W + b.W} }
func (a Vec4) Mul(b Vec4) Vec4      { return Vec4{a.X * b.X, a.Y * b.Y, a.Z * b.Z, a.W * b.W} }
func (a Vec4) Scale(s float32) Vec4 { return Vec4{a.X * s, a.Y * s, a.Z * s, a.W * s} }
func (a Vec4) XY() Vec2             { return Vec2{a.X, a.Y} }
func (a Vec4) ZW() Vec2             { return Vec2{a.Z, a.W} }
func (a Vec4) XYZ() Vec3            { return Vec3{a.X, a.Y, a.Z} }
func (a Vec4) Mix(b Vec4, t float32) Vec4 {
	return Vec4{a.X + (b.X-a.X)*t, a.Y + (b.Y-a.Y)*t, a.Z + (b.Z-a.Z)*t, a.W + (b.W-a.W)*t}
}

func sqrt(x float32) float32     { return float32(math.Sqrt(float64(x))) }
func floor(x float32) float32    { return float32(math.Floor(float64(x))) }
func abs(x float32) float32      { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func exp(x float32) float32      { return float32(math.Exp(float64(x))) }
func exp2(x float32) float32     { return float32(math.Exp2(float64(x))) }
func log2(x float32) float32     { return float32(math.Log2(float64(x))) }
func atan2(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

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
