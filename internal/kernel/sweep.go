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
// start and at the end, and the lowest height that it can be met from. Heights are
// from reach pixels above the side. The path is taken as straight in the side's own
// frame, which all of a turning shape's sides share, so that nothing slips in between two.
func hitSide(offset0, offset1, side0, side1 Vec2, lowest, reach, skin float32) float32 {
	before := inSideFrame(offset0, unitOf(side0)).Sub(Vec2{0, reach})
	if before.Y < lowest {
		return missed
	}
	after := inSideFrame(offset1, unitOf(side1)).Sub(Vec2{0, reach})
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

// fromSide goes to a point from the nearest point of a side. offset is from its first end.
func fromSide(offset, side Vec2) Vec2 {
	return offset.Sub(side.Scale(clamp(offset.Dot(side)/maxf(side.Dot(side), tiny), 0, 1)))
}

// reachOf is how far from an edge a particle with a radius is kept, besides the skin.
// One that overlaps the edge already, as it may at birth, meets it as a point. Pushing
// it out instead could push it through something else.
func reachOf(offset, side Vec2, edgeRadius, radius, skin float32) float32 {
	reach := radius
	if radius > 0 {
		gap := fromSide(offset, side).Length()
		if edgeRadius > 0 {
			gap = offset.Length() - side.X
		}
		if gap < radius-skin*skinBehind {
			reach = 0
		}
	}
	return reach
}

// hitEdge is hitSide for any edge, and a particle that is kept reach pixels from it.
// That moves a side outward and rounds its first end. The next side rounds the other.
func hitEdge(offset0, offset1, side0, side1 Vec2, edgeRadius, reach, skin float32) float32 {
	fraction := missed
	if edgeRadius > 0 || reach > 0 {
		radii := Vec2{reach, reach}
		if edgeRadius > 0 {
			radii = radii.Add(Vec2{side0.X, side1.X})
		}
		fraction = hitCircle(offset0, offset1, radii.X, radii.Y, skin)
	}
	if edgeRadius <= 0 {
		lowest := -skin * skinBehind
		if edgeRadius == ThinSide && reach == 0 {
			lowest = skin * skinSlack
		}
		fraction = minf(fraction, hitSide(offset0, offset1, side0, side1, lowest, reach, skin))
	}
	return fraction
}

// MaxRadius is the largest radius of a particle, in pixels, however it is scaled. The
// work of a step grows with it.
const MaxRadius float32 = 256

// radiusOf is a particle's radius, in pixels.
func radiusOf(p *Program, pose int32) float32 {
	return minf(p.Radius*PoseScale(pose), MaxRadius)
}

func gridCorner(pool *Window, w *World) Vec2 {
	return Vec2{float32(w.GridX - pool.OriginX), float32(w.GridY - pool.OriginY)}
}

func cellIndex(position float32, cells int32) int32 {
	// The integer limits hold even for NaN, which would otherwise set a loop's end.
	return min(max(int32(clamp(position, 0, 1e6)), 0), cells-1)
}

// cellsUnder finds the cells that a box covers in one of the two grids: 0 for the shapes
// that stay still, and 1 for the others. The box is from the grids' corner. It returns
// the word of the first cell, and the grid's columns, then the columns and rows covered.
func cellsUnder(w *World, grid int32, low, high Vec2) (first, stride, columns, rows int32) {
	first = w.StillGrid
	stride = w.Columns
	height := w.Rows
	scale := w.CellsPerPixel
	if grid != 0 {
		first = w.MovingGrid
		stride = w.MovingColumns
		height = w.MovingRows
		scale = w.MovingCellsPerPixel
		low = low.Sub(w.MovingCorner)
		high = high.Sub(w.MovingCorner)
	}
	low = low.Scale(scale)
	high = high.Scale(scale)
	if stride > 0 && minf(high.X, high.Y) >= 0 && maxf(low.X-float32(stride), low.Y-float32(height)) < 0 {
		left := cellIndex(low.X, stride)
		top := cellIndex(low.Y, height)
		first += top*stride + left
		columns = cellIndex(high.X, stride) + 1 - left
		rows = cellIndex(high.Y, height) + 1 - top
	}
	return first, stride, columns, rows
}

// precedes settles a tie between two edges. Which grid an edge is in depends on the
// past, which a snapshot does not keep, so the order of finding them must not matter.
func precedes(w *World, number, other int32) bool {
	edge := w.edgeAt(number)
	otherEdge := w.edgeAt(other)
	return edge.Rank < otherEdge.Rank || (edge.Rank == otherEdge.Rank && number < other)
}

// sweep finds the first edge that a displacement crosses. span is when that starts
// and ends, as fractions of the tick. It returns the fraction of it gone by then,
// the edge's number, and reachOf that edge.
func sweep(w *World, corner, start, displacement, span Vec2, radius float32, mask int32) (first float32, number int32, reach float32) {
	first = missed
	begin := start.Sub(corner)
	end := begin.Add(displacement)
	low := Vec2{minf(begin.X, end.X) - radius, minf(begin.Y, end.Y) - radius}
	high := Vec2{maxf(begin.X, end.X) + radius, maxf(begin.Y, end.Y) + radius}
	skin := w.Skin
	for grid := int32(0); grid < w.Grids; grid++ {
		cell, stride, columns, rows := cellsUnder(w, grid, low, high)
		for row := int32(0); row < rows; row++ {
			last := w.gridWord(cell + row*stride + columns)
			for entry := w.gridWord(cell + row*stride); entry < last; entry++ {
				candidate := w.gridWord(entry)
				edge := w.edgeAt(candidate)
				if edge.Tags&mask == 0 {
					continue
				}
				fromA := edge.FromA
				toA := edge.ToA
				before := edge.FromB.Sub(fromA)
				after := edge.ToB.Sub(toA)
				offset0 := start.Sub(fromA.Mix(toA, span.X).Add(corner))
				offset1 := start.Sub(fromA.Mix(toA, span.Y).Add(corner)).Add(displacement)
				side0 := before.Mix(after, span.X)
				edgeRadius := edge.Radius
				kept := reachOf(offset0, side0, edgeRadius, radius, skin)
				fraction := hitEdge(offset0, offset1, side0, before.Mix(after, span.Y), edgeRadius, kept, skin)
				if fraction > minf(first, 1) {
					continue
				}
				if fraction < first || precedes(w, candidate, number) {
					first = fraction
					number = candidate
					reach = kept
				}
			}
		}
	}
	return first, number, reach
}
