package emitters

import (
	"image"

	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// A TileMap is a grid of tiles, each solid or not, that particles meet. With tiles of one
// pixel, it is terrain that can be dug. A change costs in proportion to its size, whatever
// the map's, and counts from the next update.
//
// Like a source of colliders it is the game's own: systems may share it, and a snapshot
// neither holds nor changes it. It belongs to the goroutine that updates them. The zero
// value has no tiles.
type TileMap struct{ tiles world.TileMap }

// NewTileMap returns a map in which no tile is solid yet.
func NewTileMap(grid particles.TileGrid) (*TileMap, error) {
	tiles, err := world.NewTileMap(grid)
	if err != nil {
		return nil, err
	}
	return &TileMap{tiles}, nil
}

// Grid returns what NewTileMap was given.
func (m *TileMap) Grid() particles.TileGrid { return m.tiles.Grid }

// SetSolid makes a tile solid or empty. Outside the map it does nothing.
func (m *TileMap) SetSolid(column, row int, solid bool) { m.tiles.Set(column, row, solid) }

// FillSolid is SetSolid for a rectangle of columns and rows.
func (m *TileMap) FillSolid(area image.Rectangle, solid bool) { m.tiles.Fill(area, solid) }

// Solid says whether a tile is solid. None is outside the map.
func (m *TileMap) Solid(column, row int) bool { return m.tiles.Solid(column, row) }

// TileAt returns the tile that a position in the world is in, which may be outside the map.
func (m *TileMap) TileAt(x, y float64) (column, row int) { return m.tiles.At(x, y) }

// SetTileMap sets the tiles that particles meet, beside any colliders. Nil is none.
func (s *System) SetTileMap(tiles *TileMap) {
	if s.engine.World.Tiles = nil; tiles != nil {
		s.engine.World.Tiles = &tiles.tiles
	}
}
