package kernel

// An atlas holds a sprite's frames at every pair of mip levels in x and in y, so
// that a long thin streak is filtered only across. Its motion vectors, laid out
// in the same way, lie below it.

// MipBias picks the smaller level a little early, and keeps whole ratios off the boundary.
const MipBias float32 = 1.62

// mipLevel is how often a frame's side is halved before it fits some pixels.
func mipLevel(side int32, pixels float32) int32 {
	ratio := int32(minf(float32(side)*MipBias/pixels, float32(side)))
	count := int32(0)
	if ratio >= 256 {
		count += 8
	}
	if ratio>>count >= 16 {
		count += 4
	}
	if ratio>>count >= 4 {
		count += 2
	}
	if ratio>>count >= 2 {
		count++
	}
	return count
}

// LevelStart is where a level begins along one axis of an atlas, in pixels for
// each column or row.
func LevelStart(side, level int32) int32 {
	return 2*side - (2*side)>>level
}

// MipLevels is the pair of mip levels for a frame of the size cell that is drawn
// at another size, as 16 times that in x, plus that in y.
func MipLevels(cell, size Vec2) int32 {
	return 16*mipLevel(int32(cell.X), size.X) + mipLevel(int32(cell.Y), size.Y)
}

// PaintLevels is MipLevels for a layer with some flags. Hard pixels are never averaged.
func PaintLevels(flags int32, cell, size Vec2) int32 {
	if flags&FlagNearest != 0 {
		return 0
	}
	return MipLevels(cell, size)
}

// Level is the corner of a pair of mip levels, then the size of one frame there.
// origin is the corner of the atlas in its texture.
func Level(origin, cell Vec2, book Vec4, levels int32) Vec4 {
	width := int32(cell.X)
	height := int32(cell.Y)
	x := levels >> 4
	y := levels & 15
	return Vec4{origin.X + float32(LevelStart(width, x))*book.X, origin.Y + float32(LevelStart(height, y))*book.Y, float32(width >> x), float32(height >> y)}
}

// inFrame is the position of a point in a frame, in its pixels. It keeps half a
// pixel inside the frame, so that filtering never reaches the next.
func inFrame(level Vec4, uv Vec2) Vec2 {
	return Vec2{clamp(uv.X*level.Z, 0.5, level.Z-0.5), clamp(uv.Y*level.W, 0.5, level.W-0.5)}
}

func frameCorner(level, book Vec4, frame float32) Vec2 {
	row := floor((frame + 0.5) / book.X)
	return Vec2{level.X + (frame-row*book.X)*level.Z, level.Y + row*level.W}
}

// Coverage is the fraction of a pixel that is inside the sprite's edges.
func Coverage(uv, size Vec2) float32 {
	return clamp((0.5-abs(uv.X-0.5))*size.X+0.5, 0, 1) * clamp((0.5-abs(uv.Y-0.5))*size.Y+0.5, 0, 1)
}

// PaintPlain is Paint for one smooth frame.
func PaintPlain(m *Memory, level Vec4, uv, size Vec2) Vec4 {
	return m.frameAt(level.XY(), inFrame(level, uv)).Scale(Coverage(uv, size))
}

// HardCoverage is Coverage for hard pixels, and is 0 or 1. It also nudges the position in
// the sprite, to settle pixel centres that fall exactly on an edge.
func HardCoverage(uv, size Vec2) (nudged Vec2, coverage float32) {
	nudged = uv.Add(Vec2{0.004 / size.X, 0.004 / size.Y})
	if minf(nudged.X, nudged.Y) >= 0 && maxf(nudged.X, nudged.Y) < 1 {
		return nudged, 1
	}
	return nudged, 0
}

// onTexel moves a position in a frame to the centre of the frame's pixel there.
func onTexel(level Vec4, uv Vec2) Vec2 {
	return Vec2{(floor(uv.X*level.Z) + 0.5) / level.Z, (floor(uv.Y*level.W) + 0.5) / level.W}
}

// Paint is the premultiplied sprite at one pixel.
func Paint(m *Memory, flags int32, cell Vec2, book, level Vec4, uv, size Vec2, frame float32) Vec4 {
	coverage := Coverage(uv, size)
	if flags&FlagNearest != 0 {
		uv, coverage = HardCoverage(uv, size)
		// A line of single pixels shows the middle of its sprite. Pixel centres fall anywhere
		// across it, so a soft sprite would otherwise break it into dashes.
		if size.X < 1.01 {
			uv.X = 0.5
		}
		if size.Y < 1.01 {
			uv.Y = 0.5
		}
		uv = onTexel(level, uv)
	}
	current := clamp(floor(frame), 0, book.Z-1)
	corner := frameCorner(level, book, current)
	if flags&FlagCrossFade == 0 {
		return m.frameAt(corner, inFrame(level, uv)).Scale(coverage)
	}

	progress := clamp(frame-current, 0, 1)
	next := current + 1
	if next == book.Z {
		next = 0
		if flags&FlagLoopFrames == 0 {
			next = current
			progress = 0
		}
	}
	nextCorner := frameCorner(level, book, next)
	nextUV := uv
	if book.W != 0 {
		below := Vec2{0, 2 * cell.Y * book.Y}
		still := Vec2{128.0 / 255, 128.0 / 255}
		farthest := book.W * (255.0 / 127)
		at := inFrame(level, uv)
		leaving := m.frameAt(corner.Add(below), at).XY().Sub(still)
		arriving := m.frameAt(nextCorner.Add(below), at).XY().Sub(still)
		nextUV = uv.Add(arriving.Scale(farthest * (1 - progress)))
		uv = uv.Sub(leaving.Scale(farthest * progress))
		if flags&FlagNearest != 0 {
			uv = onTexel(level, uv)
			nextUV = onTexel(level, nextUV)
		}
	}
	return m.frameAt(corner, inFrame(level, uv)).Mix(m.frameAt(nextCorner, inFrame(level, nextUV)), progress).Scale(coverage)
}

// Clearance fades a particle at z toward the surface behind a position in the
// depth image. surface is as in View.
func Clearance(m *Memory, surface Vec3, inDepth Vec2, z, softness float32) float32 {
	behind := surface.X
	depth := m.depthAt(inDepth)
	if depth.W >= 0.5 {
		behind = maxf(behind, surface.Y+surface.Z*depth.X/depth.W)
	}
	return clamp((z-behind)/softness, 0, 1)
}

// Ink is what a pixel of a sprite adds to the target. It is cut off at 1, as
// an 8-bit target would cut it.
func Ink(sprite, color Vec4) Vec4 {
	ink := sprite.Mul(color)
	return Vec4{minf(ink.X, 1), minf(ink.Y, 1), minf(ink.Z, 1), ink.W}
}

// bias bends a fraction toward 1, or toward 0 if the odds are below 1. It keeps both ends.
func bias(fraction, odds float32) float32 {
	return fraction * odds / (fraction*odds + 1 - fraction)
}

// Recolor gives a colour the hue of another, by the fraction in that one's alpha. It keeps
// the greatest channel, and the least unless the other colour is paler. Where the middle
// channel lies between those two is the colour's shade, as from red through orange to
// yellow. Half way gives just the other colour, less a deeper one, and more a lighter.
func Recolor(color, to Vec4) Vec4 {
	if to.W == 0 {
		return color
	}
	most := maxf(color.X, maxf(color.Y, color.Z))
	least := minf(color.X, minf(color.Y, color.Z))
	shade := clamp((color.X+color.Y+color.Z-most-2*least)/maxf(most-least, 1e-6), 0, 1)
	odds := (0.7 + 0.1*shade) / (1.4 - 1.3*shade) // from a half, through 1, to 8

	top := maxf(to.X, maxf(to.Y, to.Z))
	bottom := minf(to.X, minf(to.Y, to.Z))
	hue := Vec3{to.X - bottom, to.Y - bottom, to.Z - bottom}.Scale(1 / maxf(top-bottom, 1e-6))
	white := maxf(least, most*bias(bottom/maxf(top, 1e-6), minf(odds, 1)))
	// A primary hue has no middle channel to raise, so its lighter shades are paler.
	primary := clamp(2-hue.X-hue.Y-hue.Z, 0, 1)
	white += (most - white) * primary * primary * primary * 0.8 * maxf(shade-0.5, 0)
	base := least + top*(white-least)
	pure := top * (most - white)
	return color.Mix(Vec4{base + pure*bias(hue.X, odds), base + pure*bias(hue.Y, odds), base + pure*bias(hue.Z, odds), color.W}, to.W)
}

// RecoloredInk is Ink for a pool that may be recoloured.
func RecoloredInk(sprite, color, to Vec4) Vec4 {
	return Ink(Recolor(sprite.Mul(color), to), Vec4{1, 1, 1, 1})
}

// Refract is what shows at a pixel through heat haze. The atlas is a copy of
// the picture behind, of the given size, and haze is the layer's own pixel. Unless
// pixel is 0, the shift is in whole art pixels of that side.
func Refract(m *Memory, at, size Vec2, haze Vec4, strength, pixel float32) Vec4 {
	still := haze.W * (128.0 / 255)
	shift := Vec2{haze.X - still, haze.Y - still}.Scale(strength * (255.0 / 127))
	if pixel != 0 {
		shift = Vec2{floor(floor(shift.X/pixel+0.5)*pixel + 0.5), floor(floor(shift.Y/pixel+0.5)*pixel + 0.5)}
	}
	source := at.Sub(shift)
	return m.atlasAt(Vec2{clamp(source.X, 0.5, size.X-0.5), clamp(source.Y, 0.5, size.Y-0.5)})
}
