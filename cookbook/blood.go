package cookbook

import (
	"image"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// Once for each level, whose rows are of one length, with # for a solid tile.
func setLevel(fx *emitters.System, rows []string, tileSize int) error {
	tiles, err := emitters.NewTileMap(particles.TileGrid{Columns: len(rows[0]), Rows: len(rows), TileWidth: tileSize, TileHeight: tileSize})
	if err != nil {
		return err
	}
	for row, letters := range rows {
		for column, letter := range letters {
			tiles.SetSolid(column, row, letter == '#')
		}
	}
	fx.SetTileMap(tiles)
	return nil
}

// Once. When the level ends, call the emitter's Clear.
func newBlood(fx *emitters.System) (emitters.Emitter, error) {
	blood, err := fx.Root().NewEmitter(&particles.Effect{Layers: []particles.Layer{{
		Capacity: 2000, Life: particles.Fixed(60), // past 2,000 drops, the oldest go
		Speed: particles.Between(40, 200), Direction: particles.Around(0, 0.7), Gravity: particles.Vec3{Y: 400},
		Collision: particles.Collision{Response: particles.ResponseStick},
		Sprite:    image.White, Size: particles.Between(1, 2.4), Lit: true,
		Color: particles.Fade(particles.Hex(0xf02838, 1)), AltColor: particles.Fade(particles.Hex(0xa01028, 1)),
	}}}, nil)
	blood.SetName("blood")
	return blood, err
}

// When something is hurt, with the angle of the blow.
func bleed(blood emitters.Emitter, x, y, angle float64) error {
	return blood.BurstAt(x, y, &emitters.BurstOptions{Count: 60, Rotation: angle})
}
