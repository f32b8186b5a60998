package kernel

import "math"

// GasColors is a gas's two gradients, sampled evenly and premultiplied. Flame goes
// from cold to hot, and Smoke from thickest to thinnest.
type GasColors struct {
	Flame [GasFlameSteps + 1]Vec4
	Smoke [GasSmokeSteps + 1]Vec4
}

// The parts of a gas that GasInk can draw.
var (
	WholeGas      = Vec3{1, 1, 1}
	GasSmoke      = Vec3{1, 0, 0}
	GasFlame      = Vec3{0, 1, 1}
	GasFlameLight = Vec3{0, 1, 0}
)

func (m *Memory) flameColor(step int32) Vec4 { return m.Gas.Flame[step] }
func (m *Memory) smokeColor(step int32) Vec4 { return m.Gas.Smoke[step] }

// gasCell is a pixel of a gas's picture, which is the atlas, and clear outside it.
func (m *Memory) gasCell(at Vec2) Vec4 { return texel(m.Atlas, int(at.X), int(at.Y)) }

// PuffWidth is the size at birth of the particle with a key and a pose, in pixels.
func PuffWidth(p *Program, key, pose int32) float32 {
	return pick(p.Size, key, randomSize) * PoseScale(pose)
}

// GasCells is how many cells cover a side of a gas, rounded up to a multiple of 8. The
// sizes are in pixels. A count too large for any grid is cut to one that an int32 holds.
func GasCells(length, cellSize float64) int {
	const unit, slack = 8, 1e-9
	cells := unit * max(math.Ceil(length/cellSize/unit-slack), 1)
	if !(cells <= 1<<15) {
		return 1 << 15
	}
	return int(cells)
}
