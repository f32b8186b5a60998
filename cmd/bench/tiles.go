package main

import (
	"fmt"
	"image"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// The map is 1,000 × 1,000 tiles, and covers the screen. Its ledges are staggered, so
// that every drop that falls far enough meets one.
const (
	mapSide, tileSide         = 1000, 2 // tiles, and px
	ledgeColumns, ledgeRows   = 9, 3    // tiles
	ledgeStepX, ledgeStepRows = 19, 24  // tiles
)

// diggings is a map in which one tile changes each tick. The system asks for its
// colliders once a tick, which is when it digs.
type diggings struct {
	*emitters.TileMap
	ticks int
}

// Colliders digs a tile out of a ledge's top, or puts the last one back. It has no shapes.
func (d *diggings) Colliders() []particles.Collider {
	ledge := d.ticks / 2 * 37
	corner := ledgeAt(ledge%(width/tileSide/ledgeStepX), ledge%(height/tileSide/ledgeStepRows-2))
	d.SetSolid(corner.X+ledge%ledgeColumns, corner.Y, d.ticks%2 == 1)
	d.ticks++
	return nil
}

func ledgeAt(column, row int) image.Point {
	return image.Pt(column*ledgeStepX+row%2*ledgeStepX/2, (row+2)*ledgeStepRows)
}

// tileScene is the rain of the scene "rain" on a map, against the same with no map.
func tileScene() scene {
	var level diggings
	play := func(fx *emitters.System, n int) error {
		tiles, err := emitters.NewTileMap(particles.TileGrid{Columns: mapSide, Rows: mapSide, TileWidth: tileSide, TileHeight: tileSide})
		if err != nil {
			return err
		}
		for row := range mapSide / ledgeStepRows {
			for column := range mapSide/ledgeStepX + 1 {
				tiles.FillSolid(image.Rect(0, 0, ledgeColumns, ledgeRows).Add(ledgeAt(column, row)), true)
			}
		}
		level = diggings{TileMap: tiles}
		fx.SetTileMap(tiles)
		fx.SetColliders(&level)
		return playRain(fx, n)
	}
	check := func(fx *emitters.System) (string, error) {
		return countInside(fx, func(x, y float64) bool { return level.Solid(level.TileAt(x, y)) })
	}
	return scene{name: "tiles", count: 1_000_000, play: play, reference: playRain, check: check}
}

// countInside looks for drops inside the level, over several ticks.
func countInside(fx *emitters.System, solid func(x, y float64) bool) (string, error) {
	e, _ := fx.Emitter("scene")
	var drops []particles.Particle
	inside := 0
	for range 5 {
		err := fx.Update()
		if err == nil {
			drops, err = e.Pool(0).Read(drops[:0])
		}
		if err != nil {
			return "", err
		}
		for _, drop := range drops {
			if solid(drop.Position.X, drop.Position.Y) {
				inside++
			}
		}
	}
	if inside > 0 {
		return fmt.Sprint("inside=", inside), fmt.Errorf("%d drops were inside the level", inside)
	}
	return "inside=0", nil
}
