package bounds

import (
	"github.com/hibana-go/hibana/internal/geom"
)

// FollowPath has the next births come from a path whose points are in a box. own is
// room for a model that this track alone uses. Earlier births keep their bounds.
func (t *Track) FollowPath(own *Model, points geom.Box) {
	*own = *t.Model
	own.measurePath(points)
	t.Restyle(own)
}

// measurePath sets shape and away. Scatter is along and across a path, so it can point any way.
func (m *Model) measurePath(points geom.Box) {
	shape := m.layer.Shape
	m.shape = points.Mapped(geom.Rotation(shape.Rotation)).Plus(geom.Point(shape.Offset.X, shape.Offset.Y, 0))
	// A birth is placed by its fraction of the whole length, which float32 rounds.
	rounding := 1e-3 * points.Radius()
	m.shape = m.shape.Plus(geom.Disc(geom.Length(shape.Scatter.X, shape.Scatter.Y) + rounding))
	m.shape.Z, m.away = span(m.layer.Z), m.shape.Radius()
}

// StraightPath holds a path of some length that the game has not set.
func StraightPath(length float64) geom.Box { return geom.Box{X: geom.Span{High: length}} }
