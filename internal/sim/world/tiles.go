package world

import (
	"math/bits"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
)

// tileCopy is the map that the table has, which stays as the latest tick saw it.
type tileCopy struct {
	TileMap        // without its slices: the bits are the start of the table's Grid
	source  *int32 // the first word of the game's, which tells one map from another
}

// patchGap is the most unchanged words between two rows' changes that are uploaded with
// them, which costs less than another upload.
const patchGap = 1024

// updateTiles copies into the table what has changed in the game's map.
func (w *World) updateTiles() {
	m, t := w.Tiles, &w.Table
	var source *int32
	if m != nil && m.bits != nil {
		source = &m.bits[0]
	}
	if source != w.tiles.source {
		w.replaceTiles(m, source)
	}
	if source == nil || m.version == w.tiles.version {
		return
	}
	var pending backend.Range
	for band, version := range m.bands {
		for row := band * bandRows; version > w.tiles.version && row < min((band+1)*bandRows, len(m.rows)); row++ {
			if m.rows[row] <= w.tiles.version {
				continue
			}
			changed := w.copyRow(m, t.Grid, row)
			if changed.From == changed.To {
				continue
			}
			if pending.From == pending.To || changed.From-pending.To > patchGap {
				w.patchGrid(pending.From, pending.To)
				pending.From = changed.From
			}
			pending.To = changed.To
		}
	}
	w.patchGrid(pending.From, pending.To)
	w.tiles.version = m.version
}

// copyRow returns the words of a row that it has changed.
func (w *World) copyRow(m *TileMap, copied []int32, row int) backend.Range {
	start := row * m.stride
	from, to := start, start+m.stride
	for from < to && copied[from] == m.bits[from] {
		from++
	}
	for from < to && copied[to-1] == m.bits[to-1] {
		to--
	}
	if from < to {
		left := 32*(from-start) + bits.TrailingZeros32(uint32(copied[from]^m.bits[from]))
		right := 32*(to-start) - bits.LeadingZeros32(uint32(copied[to-1]^m.bits[to-1]))
		g := m.Grid
		w.Changed.add(geom.Point(float64(g.X+left*g.TileWidth), float64(g.Y+row*g.TileHeight), 0).Union(geom.Point(float64(g.X+right*g.TileWidth), float64(g.Y+(row+1)*g.TileHeight), 0)))
		copy(copied[from:to], m.bits[from:to])
	}
	return backend.Range{From: from, To: to}
}

// replaceTiles starts the table afresh, since the shapes' grids follow the tiles.
func (w *World) replaceTiles(m *TileMap, source *int32) {
	t := &w.Table
	w.tiles, t.Grid, t.TileTags = tileCopy{source: source}, t.Grid[:0], 0
	if source != nil {
		w.tiles.TileMap = TileMap{Grid: m.Grid, stride: m.stride, version: m.version}
		t.Grid, t.TileTags = append(t.Grid, m.bits...), tagBits(m.Grid.Tags)
	}
	g := w.tiles.Grid
	t.TileX, t.TileY, t.TileWidth, t.TileHeight = int32(g.X), int32(g.Y), int32(g.TileWidth), int32(g.TileHeight)
	t.TileColumns, t.TileRows, t.StillGrid = int32(g.Columns), int32(g.Rows), int32(len(t.Grid))
	w.built = false
	w.Patched.reset()
	w.Changed.reset()
}

// SolidSquare says whether solid tiles fill a square, which has a centre and a side in
// pixels, for a layer with a mask. Large tiles are judged at its centre. Any that is smaller
// than the square counts, so that a wall one tile thick leaves no gap in a row of squares.
func (w *World) SolidSquare(x, y, side float64, mask uint64) bool {
	g := &w.tiles.Grid
	if w.Table.TileTags == 0 || !Meets(mask, g.Tags) {
		return false
	}
	reach := func(tile int) float64 {
		if float64(tile) >= side {
			return 0
		}
		return 0.499 * side
	}
	left, top := w.tiles.At(x-reach(g.TileWidth), y-reach(g.TileHeight))
	right, bottom := w.tiles.At(x+reach(g.TileWidth), y+reach(g.TileHeight))
	for row := max(top, 0); row <= min(bottom, g.Rows-1); row++ {
		for column := max(left, 0); column <= min(right, g.Columns-1); column++ {
			if w.Table.Grid[row*w.tiles.stride+column/32]>>(column&31)&1 != 0 {
				return true
			}
		}
	}
	return false
}

// maskBits is how many of the lowest bits a layer's mask may have.
const maskBits = 29

// Meets says whether a layer with a mask meets what has some tags.
func Meets(mask uint64, tags uint64) bool { return mask == 0 || int32(mask)&tagBits(tags) != 0 }

// tagBits is tags as the kernel has them. Those that no mask can name share the sign
// bit, so that a layer with no mask still meets them.
func tagBits(tags uint64) int32 {
	if tags == 0 {
		return -1
	}
	if tags >= 1<<maskBits {
		tags |= 1 << 31
	}
	return int32(tags)
}

// patchGrid notes that some words of the table's Grid have changed.
func (w *World) patchGrid(from, to int) {
	if from < to {
		w.Patched.add(backend.Range{From: kernel.WorldWords + from, To: kernel.WorldWords + to})
	}
}
