package emitters_test

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

func TestABadTileGridIsRefusedByName(t *testing.T) {
	for field, grid := range map[string]particles.TileGrid{
		"grid.columns":    {Columns: particles.MaxTileSide + 1, Rows: 1, TileWidth: 1, TileHeight: 1},
		"grid.rows":       {Columns: 1, Rows: -1, TileWidth: 1, TileHeight: 1},
		"grid.tileWidth":  {Columns: 1, Rows: 1, TileHeight: 1},
		"grid.tileHeight": {Columns: 1, Rows: 1, TileWidth: 1, TileHeight: math.MaxInt},
		"grid.y":          {Columns: 1, Rows: 1, TileWidth: 1, TileHeight: 1, Y: math.MinInt},
	} {
		var named *particles.FieldError
		if _, err := emitters.NewTileMap(grid); !errors.As(err, &named) || named.Field != field {
			t.Errorf("%s: the error is %v", field, err)
		}
	}
}

func TestATileMapHoldsWhatItIsGiven(t *testing.T) {
	const columns, rows = 100, 7
	tiles, err := emitters.NewTileMap(particles.TileGrid{Columns: columns, Rows: rows, TileWidth: 16, TileHeight: 8, X: -32, Y: 4})
	if err != nil {
		t.Fatal(err)
	}
	random, want := rand.New(rand.NewPCG(1, 2)), map[image.Point]bool{}
	for range 200 {
		area, solid := image.Rect(random.IntN(120)-10, random.IntN(11)-2, random.IntN(120)-10, random.IntN(11)-2), random.IntN(2) == 0
		tiles.FillSolid(area, solid)
		tiles.SetSolid(math.MaxInt, math.MinInt, true)
		for i := range 120 * 11 {
			at := image.Pt(i%120-10, i/120-2)
			if at.In(area) && at.In(image.Rect(0, 0, columns, rows)) {
				want[at] = solid
			}
			if tiles.Solid(at.X, at.Y) != want[at] {
				t.Fatalf("after filling %v with %v, the tile %v is wrong", area, solid, at)
			}
		}
	}
	if column, row := tiles.TileAt(-32.5, 20); column != -1 || row != 2 {
		t.Errorf("the tile is (%d, %d), want (-1, 2)", column, row)
	}
	tiles.FillSolid(image.Rect(0, 0, columns, rows), true)
	var none emitters.TileMap
	if none.SetSolid(0, 0, true); tiles.Solid(tiles.TileAt(math.NaN(), 8)) || tiles.Solid(tiles.TileAt(0, math.Inf(1))) || none.Solid(none.TileAt(0, 0)) {
		t.Error("something that is no tile is solid")
	}
}
