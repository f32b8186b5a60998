package world

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// TileMap is a game's grid of solid tiles. It notes when each row last changed, so that
// any number of worlds can each catch up in a time that follows the change.
type TileMap struct {
	Grid particles.TileGrid

	bits   []int32 // as the kernel reads them
	stride int     // words in a row

	version int
	// The version that last changed each row, and each band of bandRows rows.
	rows, bands []int
}

const (
	bandRows = 64
	// largestTile keeps a whole map's pixels well within an int32.
	largestTile = 1 << 16
)

// NewTileMap returns a map with nothing solid.
func NewTileMap(grid particles.TileGrid) (TileMap, error) {
	within := func(field string, value, most int) error {
		if value >= 1 && value <= most {
			return nil
		}
		return &particles.FieldError{Field: field, Reason: fmt.Sprintf("is %d, but must be from 1 to %d", value, most)}
	}
	if err := cmp.Or(within("grid.columns", grid.Columns, particles.MaxTileSide), within("grid.rows", grid.Rows, particles.MaxTileSide),
		within("grid.tileWidth", grid.TileWidth, largestTile), within("grid.tileHeight", grid.TileHeight, largestTile),
		Numbers("grid.x", float64(grid.X)), Numbers("grid.y", float64(grid.Y))); err != nil {
		return TileMap{}, err
	}
	stride := (grid.Columns + 31) / 32
	return TileMap{
		Grid: grid, bits: make([]int32, stride*grid.Rows), stride: stride,
		rows: make([]int, grid.Rows), bands: make([]int, (grid.Rows+bandRows-1)/bandRows),
	}, nil
}

// Set is Fill for one tile.
func (m *TileMap) Set(column, row int, solid bool) {
	m.Fill(image.Rectangle{image.Pt(column, row), image.Pt(column+1, row+1)}, solid)
}

// Fill sets the tiles of an area, as far as it is in the map.
func (m *TileMap) Fill(area image.Rectangle, solid bool) {
	area = area.Intersect(image.Rect(0, 0, m.Grid.Columns, m.Grid.Rows))
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for column := area.Min.X; column < area.Max.X; column = column&^31 + 32 {
			count := min(area.Max.X, column&^31+32) - column
			mask := int32(uint32(math.MaxUint32) >> (32 - count) << (column & 31))
			word := &m.bits[row*m.stride+column/32]
			changed := *word &^ mask
			if solid {
				changed |= mask
			}
			if changed != *word {
				m.version++
				*word, m.rows[row], m.bands[row/bandRows] = changed, m.version, m.version
			}
		}
	}
}

// Solid is false outside the map.
func (m *TileMap) Solid(column, row int) bool {
	return column >= 0 && row >= 0 && column < m.Grid.Columns && row < m.Grid.Rows && m.bits[row*m.stride+column/32]>>(column&31)&1 != 0
}

// At is the tile that a point is in. NaN is in none of the map's.
func (m *TileMap) At(x, y float64) (column, row int) {
	index := func(position float64, corner, side int) int {
		if index := math.Floor((position - float64(corner)) / float64(side)); index >= math.MinInt32 {
			return int(min(index, math.MaxInt32))
		}
		return math.MinInt32
	}
	return index(x, m.Grid.X, m.Grid.TileWidth), index(y, m.Grid.Y, m.Grid.TileHeight)
}

// NameTile fills in a hit on a tile, from its event record's collider number and normal.
func NameTile(hit *particles.Hit, number int, normal float32) {
	normals := [...]particles.Vec3{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}
	hit.Tile, hit.Normal = true, normals[(number-int(kernel.FirstTileFace))&3]
	hit.Column, hit.Row = int(normal)%particles.MaxTileSide, int(normal)/particles.MaxTileSide
}
