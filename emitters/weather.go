package emitters

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/particles"
)

// SetView says what the game is going to show, for layers with Weather to fill. camera is
// the GeoM that Draw will be given, and screen the bounds of its target. Call it whenever
// the camera has moved, before Update: drawing never changes the simulation. It does not
// allocate. An empty screen is no view, which is how a system starts.
func (s *System) SetView(camera ebiten.GeoM, screen image.Rectangle) error {
	if screen.Empty() {
		return s.engine.World.SetView(geom.Empty)
	}
	toWorld := affineOf(camera).Inverse()
	if !toWorld.Within(largestScale, math.MaxFloat32) {
		return &particles.FieldError{Field: "camera", Reason: "is not finite, or flattens the world"}
	}
	pixels := Bounds{float64(screen.Min.X), float64(screen.Min.Y), float64(screen.Max.X), float64(screen.Max.Y)}
	return s.engine.World.SetView(pixels.box().Mapped(toWorld))
}
