package conformance_test

import (
	"image"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// The upper streak has just come off a shape, and the lower off a tile.
func TestAPausedSceneIsLoadedWithItsStreaksCutAtTheWalls(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		spark := salvo(1, 9, 200)
		spark.Stretch, spark.Size, spark.Sprite = 0.1, particles.Fixed(2), whiteSquare
		spark.Collision = particles.Collision{Response: particles.ResponseBounce, Restitution: 1}
		tiles := must1(emitters.NewTileMap(particles.TileGrid{Columns: 1, Rows: 1, TileWidth: 16, TileHeight: 16, X: 32, Y: 16}))
		tiles.SetSolid(0, 0, true)
		loaded := newStage(t, emitters.Options{Backend: s.backend})
		loaded.SetTileMap(tiles)
		s.SetTileMap(tiles)
		s.SetColliders(obstacles{outline(32, 0, 32, 15)})
		s.add(4, 8, spark)
		s.add(4, 24, spark)
		s.steps(10, tick)
		s.Root().SetPaused(true)
		s.steps(1, tick)
		want := s.picture(64, 32, nil)
		if _, box := lit(want); box.Dy() < 16 || !box.In(image.Rect(0, 0, 35, 32)) {
			t.Fatalf("the streaks are in %v, want both to end at the wall", box)
		}
		loaded.loadFile(s.savedFile())
		samePixels(t, "the loaded scene", loaded.picture(64, 32, nil), want)
	})
}
