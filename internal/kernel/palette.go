package kernel

// The passes that pixel art makes over a picture. A grid is the position of one art
// pixel's corner on the target, and then its side.

// artPixel is the column and the row of the art pixel that holds a position.
func artPixel(at Vec2, grid Vec3) Vec2 {
	return Vec2{floor((at.X - grid.X) / grid.Z), floor((at.Y - grid.Y) / grid.Z)}
}

// ArtSample is the centre of the one pixel that stands for all of the art pixel round
// a position. It is kept within an area, which is its least and its greatest corner.
func ArtSample(at Vec2, grid Vec3, area Vec4) Vec2 {
	middle := artPixel(at, grid).Add(Vec2{0.5, 0.5}).Scale(grid.Z).Add(grid.XY())
	return Vec2{clamp(floor(middle.X+0.01), area.X, area.Z-1) + 0.5, clamp(floor(middle.Y+0.01), area.Y, area.W-1) + 0.5}
}

// DitherThreshold is the 4×4 Bayer matrix at a position, between 0 and 1.
func DitherThreshold(at Vec2, grid Vec3) float32 {
	cell := artPixel(at, grid)
	y := int32(cell.Y) & 3
	crossed := (int32(cell.X) & 3) ^ y
	return (float32((crossed&1)<<3|(y&1)<<2|(crossed&2)|(y>>1)) + 0.5) / 16
}

// appearance turns a premultiplied colour into luma, two differences of colour, and
// coverage, weighted so that distances are about as they look. Light, which has no
// alpha, covers by its brightness.
func appearance(c Vec4) Vec4 {
	luma := 0.299*c.X + 0.587*c.Y + 0.114*c.Z
	return Vec4{luma, 0.5 * (c.Z - luma), 0.65 * (c.X - luma), 0.6 * maxf(maxf(c.X, c.Y), maxf(c.Z, c.W))}
}

func innerProduct(a, b Vec4) float32 {
	return a.X*b.X + a.Y*b.Y + a.Z*b.Z + a.W*b.W
}

// candidate is one of the palette's colours or, at -1, the pixel as it was.
func candidate(m *Memory, index int32, before Vec4) Vec4 {
	if index < 0 {
		return before
	}
	return m.paletteAt(index)
}

// MaxPalette is the most colours in a palette.
const MaxPalette int32 = 64

// grain is how much the contrast within a dithered pattern counts against its mean
// being right. It keeps far colours, and lone dots, out of the pattern.
const grain float32 = 0.12

// Quantise chooses the colour of a pixel that a drawing has changed. It returns an
// index in a palette of count colours, or -1 if the pixel is better left as it was.
func Quantise(m *Memory, before, after Vec4, count int32, dither, threshold float32) int32 {
	away := appearance(after).Scale(-1)
	nearest := int32(-1)
	miss := appearance(before).Add(away)
	least := innerProduct(miss, miss)
	if least == 0 {
		return nearest
	}
	for i := int32(0); i < MaxPalette; i++ {
		if i >= count {
			break
		}
		other := appearance(m.paletteAt(i)).Add(away)
		if innerProduct(other, other) < least {
			nearest = i
			miss = other
			least = innerProduct(other, other)
		}
	}
	if dither == 0 {
		return nearest
	}

	// The partner is the colour that, mixed with the nearest, takes most off the error.
	back := appearance(candidate(m, nearest, before)).Scale(-1)
	partner := nearest
	best := float32(0)
	fraction := float32(0)
	brighter := false
	for i := int32(-1); i < MaxPalette; i++ {
		if i >= count {
			break
		}
		way := appearance(candidate(m, i, before)).Add(back)
		square := maxf(innerProduct(way, way), 1e-9)
		along := clamp(-innerProduct(miss, way)/square, 0, 0.5)
		gain := square * along * (along - grain*(1-along))
		if gain > best+1e-9 {
			partner = i
			best = gain
			fraction = along
			brighter = way.X > 0
		}
	}
	// The brighter of the two always takes the same places, so the pattern has no seam
	// where the other becomes the nearest.
	if !brighter {
		threshold = 1 - threshold
	}
	if 0.5+(fraction-0.5)/dither > threshold {
		return partner
	}
	return nearest
}
