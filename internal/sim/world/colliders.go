package world

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// Colliders follows a source of shapes from tick to tick.
type Colliders struct {
	Source particles.ColliderSource
	// GridVersion changes whenever the table's Grid or Edges do.
	GridVersion int
	// Moved says that a shape moved in the latest tick.
	Moved bool

	now, before shapes
	byID        map[int]int // into before; filled only when shapes change places
	current     bool        // now is from the latest tick
	built       bool        // the grid is made from now
	grid        grid
}

// shapes is a flat copy of a source's colliders.
type shapes struct {
	list   []shape
	points []particles.Vec2
}

type shape struct {
	id, first, count int
	radius           float64
}

func (s *shapes) pointsOf(i int) []particles.Vec2 {
	return s.points[s.list[i].first:][:s.list[i].count]
}

func (s *shapes) fill(colliders []particles.Collider) error {
	s.list, s.points = s.list[:0], s.points[:0]
	for _, c := range colliders {
		if total := len(s.points) + len(c.Points); total > particles.MaxColliderPoints {
			return tooMany("colliders.points", total, particles.MaxColliderPoints)
		}
		if err := Number("colliders.radius", c.Radius, 0); err != nil {
			return err
		}
		for _, p := range c.Points {
			if !(math.Abs(p.X) <= particles.MaxMagnitude && math.Abs(p.Y) <= particles.MaxMagnitude) {
				return Numbers("colliders.points", p.X, p.Y)
			}
		}
		if len(c.Points) > 1 || (len(c.Points) == 1 && c.Radius > 0) {
			if len(c.Points) > 1 {
				c.Radius = 0
			}
			s.list = append(s.list, shape{c.ID, len(s.points), len(c.Points), c.Radius})
			s.points = append(s.points, c.Points...)
		}
	}
	return nil
}

// Latest returns the shapes that the next tick will see as the earlier ones.
func (c *Colliders) Latest() (colliders []particles.Collider) {
	for i, s := range c.now.list {
		if c.current {
			colliders = append(colliders, particles.Collider{ID: s.id, Points: slices.Clone(c.now.pointsOf(i)), Radius: s.radius})
		}
	}
	return colliders
}

// SetLatest restores what Latest returned.
func (c *Colliders) SetLatest(colliders []particles.Collider) error {
	c.current, c.built = len(colliders) > 0, false
	return c.now.fill(colliders)
}

// AppendIDs appends each collider's ID, in the order that edges number them.
func (c *Colliders) AppendIDs(ids []int) []int {
	for _, s := range c.now.list {
		ids = append(ids, s.id)
	}
	return ids
}

// SkipColliders passes a tick in which nothing collides, so that motion since
// is not taken for one tick's.
func (w *World) SkipColliders() { w.current = false }

// UpdateColliders reads the source. If its shapes are refused, there are none.
func (w *World) UpdateColliders() error {
	var colliders []particles.Collider
	if w.Source != nil {
		colliders = w.Source.Colliders()
	}
	w.now, w.before = w.before, w.now
	err := w.now.fill(colliders)
	if err != nil {
		w.now.list, w.now.points = w.now.list[:0], w.now.points[:0]
	}
	unchanged := slices.Equal(w.now.list, w.before.list) && slices.Equal(w.now.points, w.before.points)
	if !unchanged || w.Moved || !w.built {
		w.makeEdges()
		w.grid.build(&w.Table)
		w.GridVersion++
	}
	w.current, w.built = true, true
	return err
}

// longestSweep is the most pixels that a shape moves in a tick and still pushes
// particles. A longer move is a jump.
const longestSweep = 256

// earlier is a shape's points and radius a tick ago, or as they are now if it is
// new or has jumped.
func (c *Colliders) earlier(i int) (points []particles.Vec2, radius float64) {
	now := c.now.pointsOf(i)
	if was, known := c.earlierIndex(i); known {
		before, grown := c.before.pointsOf(was), c.now.list[i].radius-c.before.list[was].radius
		if sweeps(before, now) && math.Abs(grown) <= longestSweep {
			return before, c.before.list[was].radius
		}
	}
	return now, c.now.list[i].radius
}

func (c *Colliders) earlierIndex(i int) (was int, known bool) {
	id := c.now.list[i].id
	if !c.current {
		return 0, false
	}
	if i >= len(c.before.list) || c.before.list[i].id != id {
		if c.byID == nil {
			c.byID = map[int]int{}
		}
		if len(c.byID) == 0 {
			for j, s := range c.before.list {
				c.byID[s.id] = j
			}
		}
		was, known = c.byID[id]
		return was, known
	}
	return i, true
}

// sweeps says that a shape went smoothly from one set of points to the other. One
// that is mirrored, or snapped round, did not.
func sweeps(before, now []particles.Vec2) bool {
	if len(before) != len(now) {
		return false
	}
	for j, p := range now {
		was, next := before[j], (j+1)%len(now)
		if math.Abs(p.X-was.X) > longestSweep || math.Abs(p.Y-was.Y) > longestSweep {
			return false
		}
		x0, y0, x1, y1 := before[next].X-was.X, before[next].Y-was.Y, now[next].X-p.X, now[next].Y-p.Y
		if math.Abs(x0*y1-y0*x1) > x0*x1+y0*y1 { // the side turned more than 45°
			return false
		}
	}
	return len(now) < 3 || signedArea(before)*signedArea(now) > -thinArea
}

// thinArea is the most square pixels in a polygon that has no inside.
const thinArea = 1e-3

func (w *World) makeEdges() {
	t := &w.Table
	t.Edges, w.Moved = t.Edges[:0], false
	clear(w.byID)
	extent := geom.Empty
	for i, s := range w.now.list {
		for _, p := range w.now.pointsOf(i) {
			extent = extent.Union(geom.Point(p.X, p.Y, 0).Plus(geom.Disc(s.radius)))
		}
	}
	if extent.IsEmpty() {
		return
	}
	// The corner moves in big steps, so that a moving shape does not change how still ones round.
	const cornerStep = 256
	snap := func(low float64) float64 { return math.Floor((low-longestSweep-16)/cornerStep) * cornerStep }
	cornerX, cornerY := snap(extent.X.Low), snap(extent.Y.Low)
	t.GridX, t.GridY = int32(int64(cornerX)), int32(int64(cornerY))
	// The skin must be well above float32's rounding at the far corner.
	t.Skin = float32(max(0.02, math.Exp2(math.Ceil(math.Log2(max(extent.X.High-cornerX, extent.Y.High-cornerY))))*4e-6))
	local := func(p particles.Vec2) kernel.Vec2 {
		return kernel.Vec2{X: float32(p.X - cornerX), Y: float32(p.Y - cornerY)}
	}
	for i, s := range w.now.list {
		now := w.now.pointsOf(i)
		before, radius := w.earlier(i)
		w.Moved = w.Moved || !slices.Equal(now, before) || radius != s.radius
		area := signedArea(now)
		for j := range now {
			a, b := j, (j+1)%len(now)
			if area < -thinArea {
				a, b = b, a
			}
			edge := kernel.Edge{FromA: local(before[a]), FromB: local(before[b]), ToA: local(now[a]), ToB: local(now[b]), Collider: int32(i)}
			switch {
			case len(now) == 1:
				edge.Radius = max(float32(s.radius), t.Skin)
				edge.FromB.X, edge.ToB.X = edge.FromA.X+float32(radius), edge.ToA.X+float32(s.radius)
			case edge.ToA == edge.ToB:
				continue
			case math.Abs(area) <= thinArea:
				edge.Radius = kernel.ThinSide
			}
			t.Edges = append(t.Edges, edge)
		}
	}
}

// signedArea is above zero for a polygon that runs clockwise on screen.
func signedArea(points []particles.Vec2) (area float64) {
	for i := 2; i < len(points); i++ {
		first, a, b := points[0], points[i-1], points[i]
		area += (a.X-first.X)*(b.Y-first.Y) - (a.Y-first.Y)*(b.X-first.X)
	}
	return area / 2
}
