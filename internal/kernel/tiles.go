package kernel

// A tile map has a bit for each tile, in rows of whole words at the start of the
// world's Grid. Its corner and its tiles' sides are whole pixels, so the line
// between two tiles is exact from any pool's origin.

const (
	// MaxTileSide is the most tiles along a side of a map. A tile's number is its
	// column plus this times its row, which a float32 holds exactly.
	MaxTileSide int32 = 4096
	// FirstTileFace is the collider's number, in an event record, of a tile's right
	// face. The bottom, the left and the top follow. Such a record has the tile's
	// number in place of the normal's angle.
	FirstTileFace int32 = 1<<17 + 1
	// MaxEscape is how many pixels a particle that is born inside tiles is moved,
	// at most, to put it on their surface.
	MaxEscape float32 = 16
)

// leastSkin is the pixels that particles keep from a tile near their pool's origin.
const leastSkin float32 = 0.02

// tileSkin stays well above float32's rounding at a position, and above what a
// shape's own skin can push a particle by.
func tileSkin(w *World, at Vec2) float32 {
	return clamp(maxf(w.Skin, taxicab(at)*1e-6), leastSkin, 0.25)
}

// tileIndex is the column or the row that a coordinate is in: -1 before the map, and
// count after it. origin is the pool's, from the map's corner.
func tileIndex(position float32, origin, side, count int32) int32 {
	pixel := int32(floor(clamp(position, -1e9, 1e9))) + origin
	return min(max(pixel, 0)/side, count) | pixel>>31
}

func tileColumn(pool *Window, w *World, x float32) int32 {
	return tileIndex(x, pool.OriginX-w.TileX, w.TileWidth, w.TileColumns)
}

func tileRow(pool *Window, w *World, y float32) int32 {
	return tileIndex(y, pool.OriginY-w.TileY, w.TileHeight, w.TileRows)
}

// cornerOfTile is a tile's top left corner, from the pool's origin.
func cornerOfTile(pool *Window, w *World, column, row int32) Vec2 {
	return Vec2{float32(w.TileX - pool.OriginX + column*w.TileWidth), float32(w.TileY - pool.OriginY + row*w.TileHeight)}
}

func tileWord(w *World, row, index int32) int32 {
	return w.gridWord(row*((w.TileColumns+31)>>5) + index)
}

// tileSolid is false outside the map.
func tileSolid(w *World, column, row int32) bool {
	bit := int32(0)
	if min(min(column, row), min(w.TileColumns-1-column, w.TileRows-1-row)) >= 0 {
		bit = (tileWord(w, row, column>>5) >> (column & 31)) & 1
	}
	return bit != 0
}

// touchesTiles says whether any solid tile is within a square round a point.
func touchesTiles(pool *Window, w *World, at Vec2, reach float32) bool {
	left := max(tileColumn(pool, w, at.X-reach), 0)
	right := min(tileColumn(pool, w, at.X+reach), w.TileColumns-1)
	bottom := min(tileRow(pool, w, at.Y+reach)+1, w.TileRows)
	every := int32(-1)
	found := int32(0)
	for row := max(tileRow(pool, w, at.Y-reach), 0); row < bottom; row++ {
		for index := left >> 5; index < (right>>5)+1; index++ {
			bits := tileWord(w, row, index)
			if index == left>>5 {
				bits = bits & (every << (left & 31))
			}
			if index == right>>5 {
				bits = bits << (31 - (right & 31))
			}
			found |= bits
		}
	}
	return found != 0 && left <= right
}

// lineCrossing is the fraction of its travel at which a particle comes within the
// skin of a line that is gap pixels ahead.
func lineCrossing(gap, travel, skin float32) float32 {
	fraction := missed
	if gap-travel < minf(gap, skin*skinTouch) {
		fraction = clamp((gap-skin)/travel, 0, 1)
	}
	return fraction
}

// exposedTile looks along the column or the row of tiles that a particle is entering
// by a move of one tile. It returns the number of the solid one nearest the middle of
// those from first to last, or -1. A face with a solid tile before it is no surface,
// which is why nothing can snag on a seam.
func exposedTile(w *World, column, row, moveX, moveY, first, last int32) int32 {
	found := int32(-1)
	nearest := 4 * MaxTileSide
	for i := min(first, last); i < max(first, last)+1; i++ {
		x := column
		y := i
		if moveX == 0 {
			x = i
			y = row
		}
		apart := max(2*i-first-last, first+last-2*i)
		if apart < nearest && tileSolid(w, x, y) {
			if !tileSolid(w, x-moveX, y-moveY) {
				found = x + y*MaxTileSide
				nearest = apart
			}
		}
	}
	return found
}

// walkTiles follows a square that reaches some pixels from its centre, from line to
// line of the map, to the first solid tile. It returns the fraction of the displacement
// gone by then, the tile's number, and the plane on which the centre rests there: its
// normal, and its distance from the pool's origin along that.
func walkTiles(pool *Window, w *World, start, displacement Vec2, reach, skin float32) (fraction float32, tile int32, plane Vec3) {
	moveX := int32(1)
	moveY := int32(1)
	if displacement.X < 0 {
		moveX = -1
	}
	if displacement.Y < 0 {
		moveY = -1
	}
	forward := Vec2{float32(moveX), float32(moveY)}
	travel := displacement.Mul(forward)
	// The column and the row are the last that the square's front is known to be free to enter.
	front := start.Add(forward.Scale(reach))
	column := tileColumn(pool, w, front.X-forward.X*skin*skinBehind)
	row := tileRow(pool, w, front.Y-forward.Y*skin*skinBehind)
	for i := int32(0); i < w.TileColumns+w.TileRows+2; i++ {
		lines := cornerOfTile(pool, w, column+max(moveX, 0), row+max(moveY, 0))
		gap := lines.Sub(front).Mul(forward)
		across := lineCrossing(gap.X, travel.X, skin)
		down := lineCrossing(gap.Y, travel.Y, skin)
		if column+moveX < 0 || column+moveX >= w.TileColumns {
			across = missed
		}
		if row+moveY < 0 || row+moveY >= w.TileRows {
			down = missed
		}
		fraction = minf(across, down)
		if fraction > 1 {
			break
		}
		back := start.Add(displacement.Scale(fraction)).Sub(forward.Scale(reach))
		byX := int32(0)
		byY := int32(0)
		first := int32(0)
		last := int32(0)
		if across < down {
			byX = moveX
			first = tileRow(pool, w, back.Y)
			last = row
		} else {
			byY = moveY
			first = tileColumn(pool, w, back.X)
			last = column
		}
		column += byX
		row += byY
		tile = exposedTile(w, column, row, byX, byY, first, last)
		if tile >= 0 {
			normal := Vec2{float32(-byX), float32(-byY)}
			plane = withZ(normal, lines.Dot(normal)+reach+skin)
			break
		}
	}
	return fraction, tile, plane
}

// sweepTiles is walkTiles for a particle with a radius and a mask. Its centre is
// followed too, since a square that was born across a face does not meet it.
func sweepTiles(pool *Window, w *World, start, displacement Vec2, radius float32, mask int32) (first float32, tile int32, plane Vec3) {
	first = missed
	if w.TileTags&mask == 0 {
		return first, tile, plane
	}
	skin := maxf(tileSkin(w, start), tileSkin(w, start.Add(displacement)))
	reach := radius
	walks := int32(1)
	if radius > 0 {
		walks = 2
	}
	for i := int32(0); i < walks; i++ {
		fraction, met, resting := walkTiles(pool, w, start, displacement, reach, skin)
		if fraction < first {
			first = fraction
			tile = met
			plane = resting
		}
		reach = 0
	}
	return first, tile, plane
}

// tileFace numbers a face of a tile by its normal, in quarter turns from the right.
func tileFace(normal Vec2) int32 {
	return int32(abs(normal.Y)*(2-normal.Y) + abs(normal.X)*(1-normal.X))
}

// impactAngle is the angle of the normal in an event record of an impact on a collider.
func impactAngle(impact Vec4) float32 {
	face := int32(impact.W)/EventCollider - FirstTileFace
	if face >= 0 {
		return float32(face) * (turn / 4)
	}
	return impact.Z
}

// escapeTiles moves a particle that is inside a solid tile straight to the nearest
// surface. One that is newborn may go MaxEscape, and any other only as far as
// rounding can have sunk it. If there is no such surface, it is buried.
func escapeTiles(pool *Window, w *World, at Vec2, newborn bool) (moved Vec2, buried bool) {
	column := tileColumn(pool, w, at.X)
	row := tileRow(pool, w, at.Y)
	moved = at
	if !tileSolid(w, column, row) {
		return moved, false
	}
	buried = true
	skin := tileSkin(w, at)
	nearest := 2 * skin
	if newborn {
		nearest = MaxEscape - skin
	}
	for face := int32(0); face < 4; face++ {
		// Up comes first, and so wins a tie.
		moveX := (face >> 1) * (2*(face&1) - 1)
		moveY := (1 - (face >> 1)) * (2*(face&1) - 1)
		normal := Vec2{float32(moveX), float32(moveY)}
		for i := int32(0); i < int32(nearest)+1; i++ {
			depth := cornerOfTile(pool, w, column+i*moveX+max(moveX, 0), row+i*moveY+max(moveY, 0)).Sub(at).Dot(normal)
			if depth >= nearest {
				break
			}
			if !tileSolid(w, column+(i+1)*moveX, row+(i+1)*moveY) {
				nearest = depth
				moved = at.Add(normal.Scale(depth + skin))
				buried = false
				break
			}
		}
	}
	return moved, buried
}

// tileAhead is the fraction of a displacement at which a point enters a solid tile. It is
// walkTiles without the care that resting on a surface takes, in much less code.
func tileAhead(pool *Window, w *World, start, displacement Vec2, mask int32) float32 {
	met := missed
	if w.TileTags&mask != 0 {
		moveX := int32(1)
		moveY := int32(1)
		if displacement.X < 0 {
			moveX = -1
		}
		if displacement.Y < 0 {
			moveY = -1
		}
		perPixel := Vec2{float32(moveX) / maxf(abs(displacement.X), tiny), float32(moveY) / maxf(abs(displacement.Y), tiny)}
		column := tileColumn(pool, w, start.X)
		row := tileRow(pool, w, start.Y)
		for i := int32(0); i < w.TileColumns+w.TileRows+1; i++ {
			next := cornerOfTile(pool, w, column+max(moveX, 0), row+max(moveY, 0)).Sub(start).Mul(perPixel)
			// A line is behind it only if it is outside the map, and leaving.
			fraction := minf(next.X, next.Y)
			if fraction > 1 || fraction < 0 {
				break
			}
			if next.X < next.Y {
				column += moveX
			} else {
				row += moveY
			}
			if tileSolid(w, column, row) {
				met = fraction
				break
			}
		}
	}
	return met
}
