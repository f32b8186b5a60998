package kernel

// Hard pixels: where a sprite or a ribbon goes when its edges are not smoothed. An
// art pixel is View.Pixel pixels of the target on a side.

// edgeNudge settles a position that is exactly on the edge between two pixels, as
// whole coordinates are. It is far less than the gap that particles keep from a surface.
const edgeNudge float32 = 1.0 / 1024

// onHalfPixel moves a position, from the pool's origin on the target, to the middle of
// the half of an art pixel that it is in. That decides where a sprite of any size
// snaps to, and does so before the camera's offset is added, whose rounding would
// make a particle near an edge jump back and forth as the camera scrolls.
func onHalfPixel(v *View, at Vec2) Vec2 {
	halves := at.Add(v.GridPhase).Add(Vec2{edgeNudge, edgeNudge}).Scale(2 / v.Pixel)
	return Vec2{floor(halves.X) + 0.5, floor(halves.Y) + 0.5}.Scale(0.5 * v.Pixel).Sub(v.GridPhase)
}

// wholePixels rounds a length in art pixels. A half goes up, even when the length has
// lost a little on its way from a GPU.
func wholePixels(length float32) float32 {
	return maxf(floor(length+0.52), 1)
}

// pixelLine shears a sprite that is one pixel thick, so that it covers exactly one in
// each row or column, as a line drawn by hand does. along and beside are unit vectors.
func pixelLine(along, beside Vec2, length float32) (newAlong, newBeside Vec2, pixels float32) {
	major := maxf(abs(along.X), abs(along.Y))
	newBeside = Vec2{0, 1}
	if abs(along.Y) > abs(along.X) {
		newBeside = Vec2{1, 0}
	}
	if newBeside.Dot(beside) < 0 {
		newBeside = newBeside.Scale(-1)
	}
	return along.Scale(1 / major), newBeside, wholePixels(length * major)
}

// Harden follows Outline, for a sprite with hard pixels. One that is a pixel or less
// across is put on exactly one. In pixel art every sprite gets whole sides, its
// corners on the grid, and its full light. A side of one art pixel is given the size 1,
// which is how Paint knows it.
func Harden(v *View, centre, across, down, size Vec2, light float32) (newCentre, newAcross, newDown, newSize Vec2, newLight float32) {
	if v.Pixel == 0 {
		if maxf(size.X, size.Y) > 1.01 {
			return centre, across, down, size, light
		}
		if light > 0.99 {
			light = 1
		}
		return Vec2{floor(centre.X+edgeNudge) + 0.5, floor(centre.Y+edgeNudge) + 0.5}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}, light
	}
	if light < 1e-12 {
		return centre, across, down, size, 0
	}
	along := across.Scale(1 / size.X)
	beside := down.Scale(1 / size.Y)
	width := wholePixels(size.X / v.Pixel)
	height := wholePixels(size.Y / v.Pixel)
	if maxf(width, height) == 1 {
		along = Vec2{1, 0}
		beside = Vec2{0, 1}
	}
	if height == 1 && width > 1 {
		along, beside, width = pixelLine(along, beside, size.X/v.Pixel)
	}
	if width == 1 && height > 1 {
		beside, along, height = pixelLine(beside, along, size.Y/v.Pixel)
	}
	halfSize := Vec2{width, height}.Scale(0.5)
	if abs(along.Y) > abs(along.X) {
		halfSize = Vec2{halfSize.Y, halfSize.X}
	}
	origin := v.Offset.Sub(v.GridPhase)
	corner := centre.Sub(origin).Scale(1 / v.Pixel).Sub(halfSize)
	newCentre = Vec2{floor(corner.X + 0.5), floor(corner.Y + 0.5)}.Add(halfSize).Scale(v.Pixel).Add(origin)
	newSize = Vec2{width, height}.Scale(v.Pixel)
	newAcross = along.Scale(newSize.X)
	newDown = beside.Scale(newSize.Y)
	if width == 1 {
		newSize.X = 1
	}
	if height == 1 {
		newSize.Y = 1
	}
	return newCentre, newAcross, newDown, newSize, 1
}

// pixelRibbon is a ribbon's width in pixel art, where across is the unit vector over
// it. One that is a pixel wide is thinner on a slope, as pixelLine makes a sprite.
func pixelRibbon(v *View, across Vec2, width float32) float32 {
	pixels := wholePixels(width / v.Pixel)
	if pixels == 1 {
		return v.Pixel * maxf(maxf(abs(across.X), abs(across.Y)), 0.70710678)
	}
	return v.Pixel * pixels
}

// FlatRibbon says that each quad of a ribbon has the colour of its older end throughout.
func FlatRibbon(v *View, p *Program) bool {
	return v.Pixel != 0 || p.Colors&CurveJumps != 0
}
