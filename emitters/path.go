package emitters

import (
	"fmt"

	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// SetPath sets where layers with a [particles.ShapePath] give birth from the next
// update on: along straight lines through up to [particles.MaxPathPoints] points, in
// the emitter's own axes. It copies the points, and is cheap enough for every tick.
// Live particles stay where they are. With no points, the path is again a line of
// each shape's Width.
func (e Emitter) SetPath(points ...particles.Vec2) error {
	if len(points) > particles.MaxPathPoints {
		return &particles.FieldError{Field: "path", Reason: fmt.Sprintf("has %d points, but the limit is %d", len(points), particles.MaxPathPoints)}
	}
	for _, at := range points {
		if err := world.Numbers("path", at.X, at.Y); err != nil {
			return err
		}
	}
	if n := e.live(); n != nil {
		n.instance.SetPath(points)
	}
	return nil
}
