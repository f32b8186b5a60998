package sim

import (
	"image"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/gas"
	"github.com/hibana-go/hibana/internal/sim/world"
)

// walls marks the cells of a gas that the world's tiles and colliders fill.
type walls struct {
	solids *gas.Solids
	tiles  []int32 // solids.Cells without the colliders

	// What they were last made from:
	known  bool
	box    geom.Box
	mask   uint64
	seen   int
	moving bool // some collider had a velocity

	corners   []kernel.Vec2 // scratch, for one polygon
	crossings []float32     // scratch, for one row of it
}

func (w *walls) forget() { w.known = false }

// update returns the solids for a gas where it now is.
func (w *walls) update(from *world.World, g *Gas) *gas.Solids {
	if w.solids == nil {
		w.solids = gas.NewSolids(g.grid.Grid)
		w.tiles = make([]int32, len(w.solids.Cells))
	}
	box, mask := g.box(), g.owner.Effect.Layers[g.layer].Collision.Mask
	changes, listed := from.Changed.Since(w.seen)
	stale := !w.known || !listed || box != w.box || mask != w.mask
	if stale {
		w.readTiles(from, g, box, mask)
	}
	for i := 0; i < len(changes) && w.known && listed; i++ {
		stale = w.readTiles(from, g, changes[i], mask) || stale
	}
	if w.known, w.box, w.mask, w.seen = true, box, mask, from.Changed.Count; !stale && !w.moving {
		return w.solids
	}
	copy(w.solids.Cells, w.tiles)
	w.moving = false
	for i := range from.ShapeCount() {
		if shape := from.Shape(i); world.Meets(mask, shape.Tags) {
			w.addShape(g, &shape)
		}
	}
	w.solids.Commit()
	return w.solids
}

// cellsIn is the cells of a gas that a box in the world touches.
func (g *Gas) cellsIn(box geom.Box) image.Rectangle {
	low, high := g.onGrid(box.X.Low, box.Y.Low), g.onGrid(box.X.High, box.Y.High)
	return image.Rect(int(low.X)-1, int(low.Y)-1, int(high.X)+2, int(high.Y)+2).Intersect(image.Rect(0, 0, int(g.grid.Columns), int(g.grid.Rows)))
}

// readTiles reads those in a box of the world, and says whether that touches the grid.
func (w *walls) readTiles(from *world.World, g *Gas, box geom.Box, mask uint64) bool {
	cells, still := g.cellsIn(box), gas.Solid(kernel.Vec2{})
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		row := w.tiles[y*int(g.grid.Columns):]
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if row[x] = 0; from.SolidSquare((g.CornerX+float64(x)+0.5)*g.Cell, (g.CornerY+float64(y)+0.5)*g.Cell, g.Cell, mask) {
				row[x] = still
			}
		}
	}
	return !cells.Empty()
}

func (w *walls) addShape(g *Gas, shape *world.Shape) {
	box := geom.Empty
	for _, p := range shape.Points {
		box = box.Union(geom.Point(p.X, p.Y, 0))
	}
	cells := g.cellsIn(box.Plus(geom.Disc(shape.Radius)))
	if cells.Empty() {
		return
	}
	velocity := func(i int) kernel.Vec2 {
		now, before := shape.Points[i], shape.Earlier[i]
		w.moving = w.moving || now != before
		return g.inCells((now.X-before.X)/g.tick, (now.Y-before.Y)/g.tick)
	}
	if len(shape.Points) == 1 {
		w.solids.Disc(g.onGrid(shape.Points[0].X, shape.Points[0].Y), g.inCells(shape.Radius, 0).X, velocity(0))
		return
	}
	// A side that lies along the cells' edges must not take the row outside it.
	const inset = 0.01 // cells
	centre, mean := g.onGrid((box.X.Low+box.X.High)/2, (box.Y.Low+box.Y.High)/2), kernel.Vec2{}
	w.corners = w.corners[:0]
	for i, p := range shape.Points {
		at := g.onGrid(p.X, p.Y)
		if len(shape.Points) > 2 {
			at = at.Add(kernel.Vec2{X: min(max(centre.X-at.X, -inset), inset), Y: min(max(centre.Y-at.Y, -inset), inset)})
		}
		w.corners, mean = append(w.corners, at), mean.Add(velocity(i).Scale(1/float32(len(shape.Points))))
	}
	w.fill(cells, int(g.grid.Columns), gas.Solid(mean))
	for i, at := range w.corners {
		next := (i + 1) % len(w.corners)
		w.solids.Line(at, w.corners[next], velocity(i), velocity(next))
	}
}

// fill sets those of some cells whose centres are inside the polygon in w.corners.
func (w *walls) fill(cells image.Rectangle, columns int, solid int32) {
	for row := cells.Min.Y; row < cells.Max.Y; row++ {
		y := float32(row) + 0.5
		w.crossings = w.crossings[:0]
		for i, a := range w.corners {
			if b := w.corners[(i+1)%len(w.corners)]; (a.Y < y) != (b.Y < y) {
				w.crossings = append(w.crossings, a.X+(b.X-a.X)*(y-a.Y)/(b.Y-a.Y))
			}
		}
		slices.Sort(w.crossings)
		for i := 0; i+1 < len(w.crossings); i += 2 {
			from, to := int(math.Round(float64(w.crossings[i]))), int(math.Round(float64(w.crossings[i+1])))
			for x := max(from, cells.Min.X); x < min(to, cells.Max.X); x++ {
				w.solids.Cells[row*columns+x] = solid
			}
		}
	}
}
