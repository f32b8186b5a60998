package main

import (
	"image"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// The level's size in tiles, and a tile's in pixels.
const (
	columns  = 120
	rows     = 23
	tileSide = 8
	floorRow = 19
)

// A material is what a tile is made of. Only earth can be dug.
type material byte

const (
	air material = iota
	backWall
	stone
	earth
)

// A level keeps the game's own tiles, and the solid ones again for the particles.
type level struct {
	tiles [rows][columns]material
	solid *emitters.TileMap
}

// torches are at the foot of their flames, in pixels.
var torches = []image.Point{{172, 122}, {388, 130}, {596, 106}, {820, 130}}

// lairs are where enemies stand, in pixels from the left.
var lairs = []float64{150, 330, 560, 800}

func newLevel() (l *level, err error) {
	l = &level{}
	if l.solid, err = emitters.NewTileMap(particles.TileGrid{Columns: columns, Rows: rows, TileWidth: tileSide, TileHeight: tileSide}); err != nil {
		return nil, err
	}
	for _, part := range []struct {
		area image.Rectangle
		of   material
	}{
		{image.Rect(0, floorRow, columns, rows), earth},
		{image.Rect(0, 0, 1, rows), stone}, {image.Rect(columns-1, 0, columns, rows), stone},
		// A gatehouse, and a bank of earth beyond it.
		{image.Rect(14, 12, 28, floorRow), backWall}, {image.Rect(13, 11, 29, 12), stone}, {image.Rect(15, 10, 27, 11), stone},
		{image.Rect(14, floorRow, 28, floorRow+1), stone},
		{image.Rect(31, 15, 35, floorRow), earth}, {image.Rect(32, 14, 34, 15), earth},
		{image.Rect(47, 14, 50, floorRow), backWall}, {image.Rect(46, 13, 51, 14), stone},
		// Steps up to a hall.
		{image.Rect(58, 18, 86, floorRow), stone}, {image.Rect(62, 17, 82, 18), stone},
		{image.Rect(66, 9, 80, 17), backWall}, {image.Rect(65, 8, 81, 9), stone},
		{image.Rect(90, 13, 95, floorRow), earth},
		{image.Rect(101, 14, 104, floorRow), backWall}, {image.Rect(100, 13, 105, 14), stone},
	} {
		for row := part.area.Min.Y; row < part.area.Max.Y; row++ {
			for column := part.area.Min.X; column < part.area.Max.X; column++ {
				l.set(column, row, part.of)
			}
		}
	}
	return l, nil
}

func (l *level) set(column, row int, m material) {
	l.tiles[row][column] = m
	l.solid.SetSolid(column, row, m >= stone)
}

// at is air outside the level.
func (l *level) at(column, row int) material {
	if !image.Pt(column, row).In(image.Rect(0, 0, columns, rows)) {
		return air
	}
	return l.tiles[row][column]
}

// blocks says that a solid tile is in the way of a figure whose feet are at a place.
func (l *level) blocks(x, y float64) bool {
	for _, across := range [...]float64{-3, 3} {
		for _, up := range [...]float64{0.01, 7, 14} {
			if l.solid.Solid(l.solid.TileAt(x+across, y-up)) {
				return true
			}
		}
	}
	return false
}

// floorAt is the top of the ground, or of the steps, at a place across the level.
func (l *level) floorAt(x float64) (y float64) {
	for y = floorRow * tileSide; l.blocks(x, y); {
		y -= tileSide
	}
	return y
}
