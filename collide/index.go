package collide

import (
	"math"

	"github.com/solarlune/resolv"

	"github.com/hibana-go/hibana/particles"
)

// index finds a space's shapes by ID. resolv does not say when its list has changed,
// so this is made again when it is seen to be wrong.
type index struct {
	byID  map[int]resolv.IShape
	count int // of the space's shapes, when byID was made
	// fresh says that it has been made since the last tick, so that an ID that it lacks has left.
	fresh bool
}

// Shape returns the shape that a particle hit. Hits arrive late, so it returns nil
// if the shape has left the space since; and also for the ground, for a tile, and
// for what is no impact.
//
// Its time does not grow with the space, except just after shapes have been added or
// removed, and for a shape that is outside the space's cells.
func (s *Source) Shape(hit particles.Hit) resolv.IShape {
	if s == nil || s.space == nil || hit.Kind != particles.HitImpact || hit.Ground || hit.Tile {
		return nil
	}
	shape := s.byID[hit.Collider]
	if s.count == countOf(s.space) {
		if shape == nil && s.fresh {
			return nil
		}
		if shape != nil && (inCells(s.space, shape) || inList(s.space, shape)) {
			return shape
		}
	}
	if s.byID == nil {
		s.byID = map[int]resolv.IShape{}
	}
	clear(s.byID)
	s.space.ForEachShape(func(shape resolv.IShape, _, _ int) bool {
		s.byID[int(shape.ID())] = shape
		return true
	})
	s.count, s.fresh = countOf(s.space), true
	return s.byID[hit.Collider]
}

func countOf(space *resolv.Space) (count int) {
	space.ForEachShape(func(_ resolv.IShape, _, all int) bool {
		count = all
		return false
	})
	return count
}

// inCells says that the space lists a shape in the cell of its position, or of a polygon's
// first corner. A shape that has been removed still names its space, but is in no cell.
func inCells(space *resolv.Space, shape resolv.IShape) bool {
	listedAt := func(at resolv.Vector) bool {
		cell := space.Cell(int(math.Floor(at.X/float64(space.CellWidth()))), int(math.Floor(at.Y/float64(space.CellHeight()))))
		for i := 0; cell != nil && i < len(cell.Shapes); i++ {
			if cell.Shapes[i].ID() == shape.ID() {
				return true
			}
		}
		return false
	}
	if listedAt(shape.Position()) {
		return true
	}
	polygon, ok := shape.(*resolv.ConvexPolygon)
	return ok && len(polygon.Points) > 0 && listedAt(polygon.Points[0].Mult(polygon.Scale()).Rotate(-polygon.Rotation()).Add(polygon.Position()))
}

func inList(space *resolv.Space, shape resolv.IShape) (found bool) {
	id := shape.ID()
	space.ForEachShape(func(other resolv.IShape, _, _ int) bool {
		found = other.ID() == id
		return !found
	})
	return found
}
