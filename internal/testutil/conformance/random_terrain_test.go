package conformance_test

import (
	"image"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// terrain gives a layer, whose other fields are set, those that tie it to a level and a camera.
func (d *dice) terrain(l *particles.Layer) {
	l.Collision.Radius, l.Collision.Mask = maybe(d, d.between(0, 20)), maybe(d, d.Uint64N(4))
	l.ZLift = maybe(d, pickOne(d, 1, d.between(0, 4)))
	l.Weather = l.Space == particles.SpaceWorld && l.Parent == nil && !l.Ribbon && d.sometimes()
	if !l.Ribbon && l.Softness == 0 && d.sometimes() {
		l.Order = particles.OrderY
	}
}

// tiles is a map round a position, or nil.
func (d *dice) tiles(t testing.TB, x, y float64) *emitters.TileMap {
	if d.chance(0.5) {
		return nil
	}
	width, height := pickOne(d, 1, 7, 32), pickOne(d, 1, 7, 32)
	tiles, err := emitters.NewTileMap(particles.TileGrid{
		Columns: 320 / width, Rows: 320 / height, TileWidth: width, TileHeight: height, X: int(x) - 160, Y: int(y) - 160, Tags: d.Uint64N(4),
	})
	if err != nil {
		t.Fatal(err)
	}
	for range 12 {
		d.dig(tiles)
	}
	return tiles
}

// dig fills or empties a part of a map, which may be nil.
func (d *dice) dig(tiles *emitters.TileMap) {
	if tiles != nil {
		grid := tiles.Grid()
		corner := image.Pt(d.IntN(grid.Columns+2)-2, d.IntN(grid.Rows+2)-2)
		tiles.FillSolid(image.Rectangle{Max: image.Pt(1+d.IntN(grid.Columns/3), 1+d.IntN(grid.Rows/3))}.Add(corner), d.chance(0.7))
	}
}

// look gives a system a view near a position or far from it, or none.
func (d *dice) look(fx *emitters.System, x, y float64) error {
	side := pickOne(d, 0, 48, 48, 300)
	return fx.SetView(d.camera(x+pickOne(d, 0, 0, 1e5), y, side).GeoM, image.Rect(0, 0, side, side))
}

// changeLevel is a call of the soak. Its emitters meet nothing, so the model is not affected.
func (k *soak) changeLevel() {
	k.fx.SetTileMap(k.tiles(k.t, 0, 0))
	k.expect("SetView", k.look(k.fx, 0, 0), nil)
	screen := image.Rect(0, 0, 9, 9)
	for _, camera := range []*emitters.DrawOptions{lookingAt(math.NaN(), 0, 1), lookingAt(0, 0, 0), lookingAt(1e300, 0, 1), lookingAt(0, 0, 1e-6)} {
		k.expect("a wrong view", k.fx.SetView(camera.GeoM, screen), particles.ErrInvalid)
	}
}
