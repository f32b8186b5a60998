package world

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/particles"
)

// Colliders follows a source of shapes, and a tile map, from tick to tick.
type Colliders struct {
	Source particles.ColliderSource
	Tiles  *TileMap
	// Patched is the words of the table that have changed, after its fixed part.
	Patched Log[backend.Range]
	// Changed is where tiles or shapes have changed, in world pixels.
	Changed Log[geom.Box]
	// Moved says that a shape moved in the latest tick.
	Moved bool

	now, before shapes
	next        shapes      // scratch, so that shapes that are refused replace none
	byID        map[int]int // into before; filled only when shapes change places
	current     bool        // now is from the latest tick
	built       bool        // the table is made from now
	tiles       tileCopy
	edges
}

// shapes is a flat copy of a source's colliders.
type shapes struct {
	list      []shape
	points    []particles.Vec2
	low, high particles.Vec2 // the corners of the box round them all
	states    []shapeState   // for each of list
}

type shape struct {
	id, first, count int
	radius           float64
	tags             uint64
}

// shapeState is what is known of a shape from earlier ticks.
type shapeState struct {
	// from is its index among the shapes of the tick before, if moved is set.
	from  int32
	moved bool
	// still says that it is in the grid of still shapes, with these of the table's Edges.
	still            bool
	firstEdge, edges int32
	// found says that the next tick has it too.
	found bool
}

func (s *shapes) pointsOf(i int) []particles.Vec2 {
	return s.points[s.list[i].first:][:s.list[i].count]
}

func (s *shapes) box(i int) geom.Box {
	box := geom.Empty
	for _, p := range s.pointsOf(i) {
		box = box.Union(geom.Point(p.X, p.Y, 0))
	}
	return box.Plus(geom.Disc(s.list[i].radius))
}

func (s *shapes) fill(colliders []particles.Collider) error {
	s.list, s.points = s.list[:0], s.points[:0]
	low, high := particles.Vec2{X: math.Inf(1), Y: math.Inf(1)}, particles.Vec2{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, c := range colliders {
		if total := len(s.points) + len(c.Points); total > particles.MaxColliderPoints {
			return tooMany("colliders.points", total, particles.MaxColliderPoints)
		}
		if err := Number("colliders.radius", c.Radius, 0); err != nil {
			return err
		}
		if len(c.Points) > 1 {
			c.Radius = 0
		}
		kept := len(c.Points) > 1 || (len(c.Points) == 1 && c.Radius > 0)
		for _, p := range c.Points {
			if !(math.Abs(p.X) <= particles.MaxMagnitude && math.Abs(p.Y) <= particles.MaxMagnitude) {
				return Numbers("colliders.points", p.X, p.Y)
			}
			if r := c.Radius; kept && (p.X-r < low.X || p.Y-r < low.Y || p.X+r > high.X || p.Y+r > high.Y) {
				low.X, low.Y, high.X, high.Y = min(low.X, p.X-r), min(low.Y, p.Y-r), max(high.X, p.X+r), max(high.Y, p.Y+r)
			}
		}
		if kept {
			s.list = append(s.list, shape{c.ID, len(s.points), len(c.Points), c.Radius, c.Tags})
			s.points = append(s.points, c.Points...)
		}
	}
	s.low, s.high = low, high
	return nil
}

// forget gives each shape the state of a new one.
func (s *shapes) forget() {
	s.states = slices.Grow(s.states[:0], len(s.list))[:len(s.list)]
	clear(s.states)
}

// Shape is a collider as the latest tick saw it. Its slices last until the next.
type Shape struct {
	Points, Earlier       []particles.Vec2 // at the end of the tick, and at its start
	Radius, EarlierRadius float64
	Tags                  uint64
}

// ShapeCount is the number of shapes.
func (c *Colliders) ShapeCount() int { return len(c.now.list) }

// Shape returns one of them. If it is new, or has jumped, it has not moved.
func (c *Colliders) Shape(i int) Shape {
	points, radius := c.now.pointsOf(i), c.now.list[i].radius
	s := Shape{points, points, radius, radius, c.now.list[i].tags}
	if state := &c.now.states[i]; state.moved {
		s.Earlier, s.EarlierRadius = c.before.pointsOf(int(state.from)), c.before.list[state.from].radius
	}
	return s
}

// Latest returns the shapes as they were last read. If that was in the latest tick, they
// are current, and the next will see them as the earlier ones.
func (c *Colliders) Latest() (colliders []particles.Collider, current bool) {
	for i, s := range c.now.list {
		colliders = append(colliders, particles.Collider{ID: s.id, Points: slices.Clone(c.now.pointsOf(i)), Radius: s.radius, Tags: s.tags})
	}
	return colliders, c.current
}

// SetLatest restores what Latest returned.
func (c *Colliders) SetLatest(colliders []particles.Collider, current bool) error {
	c.current, c.built = current, false
	err := c.now.fill(colliders)
	c.now.forget()
	return err
}

// BuildTable puts the tiles, and the shapes of SetLatest, in the table without waiting for a tick.
func (w *World) BuildTable() {
	colliders, current := w.Latest()
	_ = w.update(colliders) // SetLatest has checked them
	w.current = current
}

// Succeed takes over the game's shapes and tiles, and the readers, of a world that this replaces.
func (c *Colliders) Succeed(old *Colliders) {
	c.Source, c.Tiles = old.Source, old.Tiles
	c.Patched, c.Changed = Log[backend.Range]{Count: old.Patched.Count + 1}, Log[geom.Box]{Count: old.Changed.Count + 1}
}

// AnySolid says that there is a shape or a tile map.
func (w *World) AnySolid() bool { return len(w.now.list) > 0 || w.Table.TileTags != 0 }

// SkipColliders passes a tick in which nothing collides, so that motion since
// is not taken for one tick's.
func (w *World) SkipColliders() { w.current = false }

// UpdateColliders reads the source and the tiles. If the source's shapes are refused,
// those that there were stay where they were.
func (w *World) UpdateColliders() error {
	var colliders []particles.Collider
	if w.Source != nil {
		colliders = w.Source.Colliders()
	}
	return w.update(colliders)
}

func (w *World) update(colliders []particles.Collider) error {
	w.updateTiles()
	err := w.next.fill(colliders)
	unchanged := err != nil || (slices.Equal(w.next.list, w.now.list) && slices.Equal(w.next.points, w.now.points))
	if !unchanged || w.Moved || !w.built {
		if err != nil {
			w.next.list, w.next.points = append(w.next.list[:0], w.now.list...), append(w.next.points[:0], w.now.points...)
			w.next.low, w.next.high = w.now.low, w.now.high
		}
		w.before, w.now, w.next = w.now, w.next, w.before
		w.followShapes()
		w.makeEdges()
	}
	w.current, w.built = true, true
	return err
}

// longestSweep is the most pixels that a shape moves in a tick and still pushes
// particles. A longer move is a jump.
const longestSweep = 256

// followShapes finds each shape among those of the tick before, and takes those that
// have changed or gone out of the grid of still shapes.
func (w *World) followShapes() {
	now, before := &w.now, &w.before
	now.forget()
	clear(w.byID)
	w.Moved = false
	guess, found := 0, 0
	for i := range now.list {
		s, was := &now.list[i], guess
		if was >= len(before.list) || before.list[was].id != s.id || before.states[was].found {
			known := found < len(before.list)
			if known {
				was, known = w.earlierIndex(s.id)
			}
			if !known || before.states[was].found {
				w.Changed.add(now.box(i))
				continue
			}
		}
		old, state := &before.list[was], &before.states[was]
		guess, found, state.found = was+1, found+1, true
		same := old.radius == s.radius && slices.Equal(before.pointsOf(was), now.pointsOf(i))
		if same && old.tags == s.tags && !state.moved {
			now.states[i] = shapeState{still: state.still, firstEdge: state.firstEdge, edges: state.edges}
			continue
		}
		w.dropStill(state)
		w.Changed.add(now.box(i).Union(before.box(was)))
		if !same && w.current && math.Abs(s.radius-old.radius) <= longestSweep && sweeps(before.pointsOf(was), now.pointsOf(i)) {
			now.states[i], w.Moved = shapeState{from: int32(was), moved: true}, true
		}
	}
	for i := 0; found < len(before.list); i++ {
		if !before.states[i].found {
			found++
			w.dropStill(&before.states[i])
			w.Changed.add(before.box(i))
		}
	}
}

func (c *Colliders) earlierIndex(id int) (was int, known bool) {
	if c.byID == nil {
		c.byID = map[int]int{}
	}
	if len(c.byID) == 0 {
		for j := range c.before.list {
			c.byID[c.before.list[j].id] = j
		}
	}
	was, known = c.byID[id]
	return was, known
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

// signedArea is above zero for a polygon that runs clockwise on screen.
func signedArea(points []particles.Vec2) (area float64) {
	for i := 2; i < len(points); i++ {
		first, a, b := points[0], points[i-1], points[i]
		area += (a.X-first.X)*(b.Y-first.Y) - (a.Y-first.Y)*(b.X-first.X)
	}
	return area / 2
}
