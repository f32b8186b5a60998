package kernel

// A hit is at a fraction of a displacement, from 0 to 1. missed stands for no hit.
const missed float32 = 2

// Particles keep a skin's distance from every surface. These are fractions of it.
const (
	// A particle meets a surface when it sinks to this height.
	skinTouch float32 = 0.9
	// It is put back if it is this far from the skin.
	skinSlack float32 = 0.05
	// It can still meet a solid's surface from this far behind.
	skinBehind float32 = 0.5
	// A side reaches this far past its ends, which seals corners against rounding
	// and is too little to trip a particle at the seam between two tiles.
	skinOverhang float32 = 0.25
)

// ThinSide is the Radius of an edge with nothing solid behind it. A particle
// that is born on one may leave it on either side.
const ThinSide float32 = -1

// inSideFrame turns an offset from a side's first end into the pixels along the
// side, and the height above it.
func inSideFrame(offset, axis Vec2) Vec2 {
	return Vec2{offset.Dot(axis), offset.X*axis.Y - offset.Y*axis.X}
}

// hitSide is the fraction of its displacement at which a particle meets a side. It
// is given the particle's offset from the first end, and the side itself, at the
// start and at the end, and the lowest height that it can be met from. The path is
// taken as straight in the side's own frame, which all of a turning shape's sides
// share, so that nothing slips in between two.
func hitSide(offset0, offset1, side0, side1 Vec2, lowest, skin float32) float32 {
	before := inSideFrame(offset0, unitOf(side0))
	if before.Y < lowest {
		return missed
	}
	after := inSideFrame(offset1, unitOf(side1))
	if after.Y >= minf(before.Y, skin*skinTouch) {
		return missed
	}
	enters := clamp((before.Y-skin)/(before.Y-after.Y), 0, 1)
	leaves := clamp(before.Y/(before.Y-after.Y), 0, 1)
	// How far the particle is past each end, as it enters and leaves the skin.
	overhang := Vec2{skin * skinOverhang, skin * skinOverhang}
	past0 := Vec2{-before.X, before.X - side0.Length()}.Sub(overhang)
	past1 := Vec2{-after.X, after.X - side1.Length()}.Sub(overhang)
	entering := past0.Mix(past1, enters)
	leaving := past0.Mix(past1, leaves)
	past := Vec2{entering.X, leaving.X}
	if entering.Y > entering.X {
		past = Vec2{entering.Y, leaving.Y}
	}
	if past.X <= 0 {
		return enters
	}
	if past.Y > 0 {
		return missed
	}
	return mix(enters, leaves, past.X/(past.X-past.Y))
}

// hitCircle is hitSide for a circle, whose radius may change meanwhile.
func hitCircle(offset0, offset1 Vec2, radius0, radius1, skin float32) float32 {
	displacement := offset1.Scale((radius0 + skin) / (radius1 + skin)).Sub(offset0)
	closing := -offset0.Dot(displacement)
	square := maxf(displacement.Dot(displacement), tiny*tiny)
	nearest := offset0.Add(displacement.Scale(minf(closing/square, 1))).Length()
	if closing <= 0 || offset0.Length() < radius0-skin*skinBehind || nearest >= radius0+skin*skinTouch {
		return missed
	}
	miss := offset0.Add(displacement.Scale(closing / square)).Length()
	halfChord := sqrt(maxf((radius0+skin-miss)*(radius0+skin+miss), 0) / square)
	return clamp(closing/square-halfChord, 0, 1)
}

func hitEdge(offset0, offset1, side0, side1 Vec2, radius, skin float32) float32 {
	if radius > 0 {
		return hitCircle(offset0, offset1, side0.X, side1.X, skin)
	}
	lowest := -skin * skinBehind
	if radius == ThinSide {
		lowest = skin * skinSlack
	}
	return hitSide(offset0, offset1, side0, side1, lowest, skin)
}

func gridCorner(pool *Window, w *World) Vec2 {
	return Vec2{float32(w.GridX - pool.OriginX), float32(w.GridY - pool.OriginY)}
}

func cellIndex(position float32, cells int32) int32 {
	// The integer limits hold even for NaN, which would otherwise set a loop's end.
	return min(max(int32(clamp(position, 0, 1e6)), 0), cells-1)
}

// sweep finds the first edge that a displacement crosses. span is when that starts
// and ends, as fractions of the tick. It returns the fraction of it gone by then,
// and the edge's number.
func sweep(w *World, corner, start, displacement, span Vec2) (first float32, number int32) {
	first = missed
	begin := start.Sub(corner).Scale(w.CellsPerPixel)
	end := begin.Add(displacement.Scale(w.CellsPerPixel))
	low := Vec2{minf(begin.X, end.X), minf(begin.Y, end.Y)}
	high := Vec2{maxf(begin.X, end.X), maxf(begin.Y, end.Y)}
	if w.Columns == 0 || high.X < 0 || high.Y < 0 || low.X >= float32(w.Columns) || low.Y >= float32(w.Rows) {
		return first, number
	}
	skin := w.Skin
	left := cellIndex(low.X, w.Columns)
	right := cellIndex(high.X, w.Columns) + 1
	bottom := cellIndex(high.Y, w.Rows) + 1
	for row := cellIndex(low.Y, w.Rows); row < bottom; row++ {
		last := w.gridWord(row*w.Columns + right)
		for entry := w.gridWord(row*w.Columns + left); entry < last; entry++ {
			candidate := w.gridWord(entry)
			edge := w.edgeAt(candidate)
			fromA := edge.FromA
			toA := edge.ToA
			fromSide := edge.FromB.Sub(fromA)
			toSide := edge.ToB.Sub(toA)
			offset0 := start.Sub(fromA.Mix(toA, span.X).Add(corner))
			offset1 := start.Sub(fromA.Mix(toA, span.Y).Add(corner)).Add(displacement)
			fraction := hitEdge(offset0, offset1, fromSide.Mix(toSide, span.X), fromSide.Mix(toSide, span.Y), edge.Radius, skin)
			if fraction < first {
				first = fraction
				number = candidate
			}
		}
	}
	return first, number
}
