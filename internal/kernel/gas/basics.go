package gas

// within is the nearest index from 0 to count-1.
func within(index, count int32) int32 {
	return min(max(index, 0), count-1)
}

func floorInt(x float32) int32 {
	return int32(floor(x))
}

func bilinear(topLeft, topRight, bottomLeft, bottomRight, across, down float32) float32 {
	return mix(mix(topLeft, topRight, across), mix(bottomLeft, bottomRight, across), down)
}

// along is a vector's x for axis 0, and its y for axis 1.
func along(v Vec2, axis int32) float32 {
	if axis == 0 {
		return v.X
	}
	return v.Y
}

// faceCentre is where a cell's velocity along an axis is kept.
func faceCentre(x, y, axis int32) Vec2 {
	return vec2(float32(x)+0.5*float32(axis), float32(y)+0.5*float32(1-axis))
}

// faceCorner finds the four faces of an axis round a position, in a grid of some
// columns and rows. It returns the top left one, and the fractions across and down.
func faceCorner(columns, rows int32, at Vec2, axis int32) (x, y int32, across, down float32) {
	across = clamp(at.X-0.5*float32(axis), 0, float32(columns-axis))
	down = clamp(at.Y-0.5*float32(1-axis), 0, float32(rows-1+axis))
	x = min(int32(across), columns-axis-1)
	y = min(int32(down), rows-2+axis)
	return x, y, across - float32(x), down - float32(y)
}

// speedAlong is the velocity along an axis at any position.
func speedAlong(m *Memory, columns, rows int32, at Vec2, axis int32) float32 {
	x, y, across, down := faceCorner(columns, rows, at, axis)
	return bilinear(m.velocityAt(x, y, axis), m.velocityAt(x+1, y, axis), m.velocityAt(x, y+1, axis), m.velocityAt(x+1, y+1, axis), across, down)
}

func flowAt(m *Memory, columns, rows int32, at Vec2) Vec2 {
	return vec2(speedAlong(m, columns, rows, at, 0), speedAlong(m, columns, rows, at, 1))
}

// solidSpeed is a solid's velocity along an axis, from its word.
func solidSpeed(word, axis int32) float32 {
	return float32((word<<(12-12*axis))>>20) * solidSpeedUnit
}

// corner is a random number from -1 to 1 for a point of a lattice.
func corner(seed, x, y, z int32) float32 {
	bits := seed + x*0x632be5ab + y*-0x7a143595 + (z&255)*-0x61c88647
	bits = (bits ^ ((bits >> 16) & 0xffff)) * 0x7feb352d
	bits = (bits ^ ((bits >> 15) & 0x1ffff)) * -0x7b935975
	return float32(bits>>16) * (1.0 / 32768)
}

func ease(t float32) float32 {
	return t * t * (3 - 2*t)
}

// noise is smooth, from -1 to 1, with one random value at each whole position. It
// repeats after 256 in z.
func noise(seed int32, at Vec3) float32 {
	x := floorInt(at.X)
	y := floorInt(at.Y)
	z := floorInt(at.Z)
	across := ease(at.X - float32(x))
	down := ease(at.Y - float32(y))
	near := bilinear(corner(seed, x, y, z), corner(seed, x+1, y, z), corner(seed, x, y+1, z), corner(seed, x+1, y+1, z), across, down)
	far := bilinear(corner(seed, x, y, z+1), corner(seed, x+1, y, z+1), corner(seed, x, y+1, z+1), corner(seed, x+1, y+1, z+1), across, down)
	return mix(near, far, ease(at.Z-float32(z)))
}
