package cookbook

import (
	"errors"
	"slices"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/lafriks/go-tiled"
)

// Once for each level, in place of setLevel, with a map from tiled.LoadFile("level.tmx").
func setTiledLevel(fx *emitters.System, level *tiled.Map) error {
	solid := slices.IndexFunc(level.Layers, func(layer *tiled.Layer) bool { return layer.Name == "solid" })
	if solid < 0 {
		return errors.New(`the map has no tile layer named "solid"`)
	}
	tiles, err := emitters.NewTileMap(particles.TileGrid{Columns: level.Width, Rows: level.Height, TileWidth: level.TileWidth, TileHeight: level.TileHeight})
	if err != nil {
		return err
	}
	for i, tile := range level.Layers[solid].Tiles {
		tiles.SetSolid(i%level.Width, i/level.Width, !tile.IsNil())
	}
	fx.SetTileMap(tiles)
	return nil
}
