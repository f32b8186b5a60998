package kernel

// A gas's picture has a pixel for each fine cell, and holds measurements rather than
// colours: how far up its gradient the flame is, the smoke's opacity, the daylight that reaches the
// cell, and the firelight. They are filtered first and coloured after, for each pixel
// of the target, so that a flame's edge stays sharp at any zoom.

// The steps in a gas's tables of colours.
const (
	GasFlameSteps int32 = 47
	GasSmokeSteps int32 = 7
)

// cubicWeights weighs four cells in a row, for a point some fraction of the way from
// the second to the third. It is Mitchell and Netravali's filter, with B and C a third.
func cubicWeights(t float32) Vec4 {
	u := 1 - t
	return Vec4{((-7*t+15)*t-9)*t + 1, (21*t-36)*t*t + 16, (21*u-36)*u*u + 16, ((-7*u+15)*u-9)*u + 1}.Scale(1.0 / 18)
}

func gasRow(m *Memory, first Vec2, weights Vec4) Vec4 {
	left := m.gasCell(first).Scale(weights.X).Add(m.gasCell(first.Add(Vec2{1, 0})).Scale(weights.Y))
	return left.Add(m.gasCell(first.Add(Vec2{2, 0})).Scale(weights.Z)).Add(m.gasCell(first.Add(Vec2{3, 0})).Scale(weights.W))
}

// GasAt filters a gas's picture at a position in its pixels.
func GasAt(m *Memory, at Vec2) Vec4 {
	first := Vec2{floor(at.X-0.5) - 1, floor(at.Y-0.5) - 1}
	across := cubicWeights(at.X - 1.5 - first.X)
	down := cubicWeights(at.Y - 1.5 - first.Y)
	upper := gasRow(m, first, across).Scale(down.X).Add(gasRow(m, first.Add(Vec2{0, 1}), across).Scale(down.Y))
	return upper.Add(gasRow(m, first.Add(Vec2{0, 2}), across).Scale(down.Z)).Add(gasRow(m, first.Add(Vec2{0, 3}), across).Scale(down.W))
}

func flameAt(m *Memory, heat float32) Vec4 {
	place := clamp(heat, 0, 1) * float32(GasFlameSteps)
	below := minf(floor(place), float32(GasFlameSteps-1))
	return m.flameColor(int32(below)).Mix(m.flameColor(int32(below)+1), place-below)
}

func smokeAt(m *Memory, opacity float32) Vec4 {
	place := (1 - opacity) * float32(GasSmokeSteps)
	below := minf(floor(place), float32(GasSmokeSteps-1))
	return m.smokeColor(int32(below)).Mix(m.smokeColor(int32(below)+1), place-below).Scale(opacity)
}

// flameCover is how much of what is behind it a flame hides, so that it shows by day.
const flameCover float32 = 0.75

// GasInk is the premultiplied colour of what GasAt gave. parts scales the smoke, the
// flame's light, and what the flame hides.
func GasInk(m *Memory, cell Vec4, parts Vec3) Vec4 {
	flame := flameAt(m, cell.X)
	opacity := clamp(cell.Y, 0, 1)
	smoke := smokeAt(m, opacity)
	// Firelight has the colour of a middling flame. Even soot gives some of it back.
	firelight := flameAt(m, 0.36).Scale(maxf(cell.W, 0))
	warmth := firelight.Mul(smoke.Add(Vec4{smoke.W, smoke.W, smoke.W, 0}.Scale(0.35))).Scale(0.9)
	light := maxf(cell.Z, 0)
	hidden := flame.W * flameCover
	smoke = Vec4{smoke.X*light + warmth.X, smoke.Y*light + warmth.Y, smoke.Z*light + warmth.Z, smoke.W}.Scale((1 - flame.W) * parts.X)
	shine := flame.Add(firelight.Scale(0.3 * cell.W * (1 - flame.W))).Scale(parts.Y)
	return smoke.Add(Vec4{shine.X, shine.Y, shine.Z, hidden*parts.Z + opacity*(flame.W-hidden)*parts.X})
}
