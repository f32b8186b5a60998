package gas

// A field is painted as measurements, one pixel for each fine cell. kernel.GasInk makes
// colours of them.

// Look is how a field is painted.
type Look struct {
	// The field fills in its grid, and the picture's size in pixels.
	Grid
	Width, Height int32
	// Shadow is how much of the light smoke can take from itself, from 0 to 1.
	Shadow float32
	// ToLight has length 1.
	ToLight Vec2
	// The rules do not read these. They tell a picture that arrives late where the grid's
	// corner was, in cells of the world, and which use of the field it is from.
	CornerX, CornerY, Use int32
}

// opacityOf is how much an amount of smoke hides.
func opacityOf(smoke float32) float32 {
	return 1 - exp(-3*smoke)
}

// heightAt takes the smoke at a position in fine cells for the height of a billow toward
// the viewer. A logarithm keeps the relief of smoke that is far past opaque.
func heightAt(m *Memory, at Vec2) float32 {
	return log2(1 + 5*m.smokeAt(floorInt(at.X), floorInt(at.Y)))
}

// Shadow has one number to give, so it holds daylight and firelight as whole steps.
const lightSteps float32 = 1024

// How many cells are looked at toward the daylight, and all round for firelight.
const (
	daylightTaps  int32 = 8
	firelightTaps int32 = 28
)

// Shadow is the light that reaches a cell's centre. See lightIn.
func Shadow(m *Memory, l *Look, x, y int32) float32 {
	detail := float32(l.Detail)
	at := vec2(float32(x)+0.5, float32(y)+0.5).Scale(detail)

	// Smoke toward the light shades the cell, and more so if it stands higher.
	own := 0.5 * (heightAt(m, at.Sub(vec2(0.5, 0.5))) + heightAt(m, at.Add(vec2(0.5, 0.5))))
	shade := float32(0)
	distance := detail
	for i := int32(0); i < daylightTaps; i++ {
		aside := vec2(l.ToLight.Y, -l.ToLight.X).Scale(0.3 * float32(1-2*(i&1)))
		higher := heightAt(m, at.Add(l.ToLight.Add(aside).Scale(distance)))
		shade += 0.05*minf(higher, 2) + (0.12+0.02*float32(i))*clamp(higher-own, -0.6, 1)
		distance = distance*1.2 + 0.7*detail
	}

	// The taps lie on a spiral of the golden angle, closer together near the cell.
	fire := float32(0)
	heading := vec2(1, 0)
	for i := int32(0); i < firelightTaps; i++ {
		tap := at.Add(heading.Scale(detail * (0.7 + 0.36*float32(i))))
		fire += clamp(m.heatAt(floorInt(tap.X), floorInt(tap.Y))-0.08, 0, 0.6)
		heading = vec2(-0.73736888*heading.X-0.67549029*heading.Y, 0.67549029*heading.X-0.73736888*heading.Y)
	}
	return floor((lightSteps-1)/(1+exp(1.5*shade-0.7))) + lightSteps*floor((lightSteps-1)*(fire/(0.6*float32(firelightTaps))))
}

// lightIn is the daylight and the firelight in a cell, each from 0 to 1.
func lightIn(m *Memory, x, y int32) Vec2 {
	both := m.shadowAt(x, y)
	fire := floor((both + 0.5) / lightSteps)
	return vec2(both-fire*lightSteps, fire).Scale(1 / (lightSteps - 1))
}

// lightAt filters lightIn at a position in cells.
func lightAt(m *Memory, at Vec2) Vec2 {
	x := floorInt(at.X - 0.5)
	y := floorInt(at.Y - 0.5)
	across := at.X - 0.5 - float32(x)
	upper := lightIn(m, x, y).Mix(lightIn(m, x+1, y), across)
	return upper.Mix(lightIn(m, x, y+1).Mix(lightIn(m, x+1, y+1), across), at.Y-0.5-float32(y))
}

// besideEmpty is the most heat and smoke next to an empty fine cell. Gas then seems to reach
// a wall, which the solid cells overlap by up to one. It does not ask which cells are solid,
// since a gas that has just been loaded has none until it steps.
func besideEmpty(m *Memory, x, y int32) Vec2 {
	most := vec2(0, 0)
	for i := int32(0); i < 4; i++ {
		nearX := x + (i&1)*((i&2)-1)
		nearY := y + (1-(i&1))*((i&2)-1)
		most = vec2(maxf(most.X, m.heatAt(nearX, nearY)), maxf(most.Y, m.smokeAt(nearX, nearY)))
	}
	return most
}

// glowing is the heat that a fine cell shows. A real flame burns in thin sheets, which
// are brightest where they are seen edge on. So heat counts for more on a steep slope or a
// ridge, and for less where it is level or in a hollow.
func glowing(m *Memory, x, y int32, heat float32) float32 {
	if heat < 0.02 {
		return heat
	}
	left := m.heatAt(x-1, y)
	right := m.heatAt(x+1, y)
	above := m.heatAt(x, y-1)
	below := m.heatAt(x, y+1)
	slope := vec2(right-left, 0.5*(below-above)).Length()
	ridge := heat - 0.35*(left+right) - 0.15*(above+below)
	return heat * clamp(0.75+(0.5*slope+2.0*ridge)/(heat+0.1), 0.45, 1.5)
}

// widestMargin is the most cells over which gas fades at an edge.
const widestMargin float32 = 24

// edgeFade falls to 0 at the grid's edges. Its corners are round, so that no box shows.
func edgeFade(l *Look, at Vec2) float32 {
	size := vec2(float32(l.Columns), float32(l.Rows))
	// How far it is into the margin of each axis, from 0 to 1.
	across := 1 - (minf(at.X, size.X-at.X)-1)/minf(0.2*size.X, widestMargin)
	down := 1 - (minf(at.Y, size.Y-at.Y)-1)/minf(0.2*size.Y, widestMargin)
	return ease(maxf(1-vec2(maxf(across, 0), maxf(down, 0)).Length(), 0))
}

// Shade is a pixel of the picture: heat, the smoke's opacity, daylight and firelight.
func Shade(m *Memory, l *Look, x, y int32) Vec4 {
	held := vec2(m.heatAt(x, y), m.smokeAt(x, y))
	if held.X+held.Y == 0 {
		held = besideEmpty(m, x, y)
	}
	if held.X+held.Y == 0 && m.shadowAt(x/l.Detail, y/l.Detail) < lightSteps {
		return vec4(0, 0, 1, 0)
	}
	at := vec2(float32(x)+0.5, float32(y)+0.5).Scale(1 / float32(l.Detail))
	light := lightAt(m, at)
	// The nearest smoke toward the light picks out each billow's rim.
	relief := log2(1+5*held.Y) - heightAt(m, at.Scale(float32(l.Detail)).Add(l.ToLight.Scale(1.5)))
	daylight := mix(1, clamp(light.X*(1+clamp(0.2*relief, -0.15, 0.15)), 0, 1), l.Shadow)
	fade := edgeFade(l, at)
	// The heat round about stands for the flames behind this slice, which fill its gaps.
	heat := glowing(m, x, y, held.X)
	heat += 0.45 * light.Y * light.Y / (1 + 2*heat)
	// Soot hides the flame in its folds, which gives a fireball its depth.
	heat *= mix(1, 0.15+2.2*light.X*light.X, opacityOf(held.Y)*l.Shadow)
	// Thin smoke goes first, so that what is left has the outline of its own wisps.
	opacity := maxf(opacityOf(held.Y)-0.2*(1-fade), 0) * fade
	return vec4(1-exp(-heat*fade), opacity, daylight, sqrt(light.Y)*fade)
}
