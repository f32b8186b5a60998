package world

import (
	"math"
	"slices"
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// edges keeps the table's Edges, and its two grids of them. The first grid has the shapes
// that were still when it was built. One that then changes is struck out there, and joins
// the second, which alone is built and uploaded again.
//
// The table's Grid is the tiles, the first grid, the second, and room for that to grow.
type edges struct {
	ids                     []int // of the shapes, as edges number them
	stillShapes, stillEdges int   // the first of ids, and of the table's Edges
	// wasted counts the edges that have been built again though they had not moved.
	wasted int
	grid   grid
}

const edgeWords = int(unsafe.Sizeof(kernel.Edge{}) / 4)

// AppendIDs appends each collider's ID, in the order that edges number them.
func (c *Colliders) AppendIDs(ids []int) []int { return append(ids, c.ids...) }

// dropStill strikes a shape out of the first grid, if it is there.
func (w *World) dropStill(state *shapeState) {
	if !state.still || !w.built {
		return
	}
	for i := range state.edges {
		w.Table.Edges[state.firstEdge+i].Tags = 0
	}
	w.wasted += int(state.edges)
	w.patchEdges(int(state.firstEdge), int(state.firstEdge+state.edges))
}

func (w *World) patchEdges(from, to int) {
	if start := int(w.Table.EdgeTable); from < to {
		w.Patched.add(backend.Range{From: start + from*edgeWords, To: start + to*edgeWords})
	}
}

// placeEdges chooses the corner that edges are measured from, and the skin. They depend
// only on where the shapes are now, so a loaded scene finds the same.
func (w *World) placeEdges() (corner particles.Vec2, changed bool) {
	skin := float32(0)
	if low, high := w.now.low, w.now.high; len(w.now.list) > 0 {
		// The corner moves in big steps, so that a moving shape does not change how still ones round.
		const cornerStep = 256
		snap := func(low float64) float64 { return math.Floor((low-longestSweep-16)/cornerStep) * cornerStep }
		corner = particles.Vec2{X: snap(low.X), Y: snap(low.Y)}
		// The skin must be well above float32's rounding at the far corner.
		skin = float32(max(0.02, math.Exp2(math.Ceil(math.Log2(max(high.X-corner.X, high.Y-corner.Y))))*4e-6))
	}
	t, x, y := &w.Table, int32(int64(corner.X)), int32(int64(corner.Y))
	changed = t.GridX != x || t.GridY != y || t.Skin != skin
	t.GridX, t.GridY, t.Skin = x, y, skin
	return corner, changed
}

// makeEdges brings the table up to date with the shapes.
func (w *World) makeEdges() {
	t := &w.Table
	corner, moved := w.placeEdges()
	// Building both grids is put off until as much work has been wasted as that takes.
	afresh := moved || !w.built || w.wasted > len(w.now.points)
	if afresh {
		w.buildStill(corner)
	}
	t.Edges, w.ids = t.Edges[:w.stillEdges], w.ids[:w.stillShapes]
	for i := range w.now.states {
		if state := &w.now.states[i]; !state.still {
			if w.addEdges(i, corner); !state.moved {
				w.wasted += int(state.edges)
			}
		}
	}
	c, words := w.grid.plan(t, w.stillEdges, true)
	start := int(t.MovingGrid)
	grows := start+words > len(t.Grid)
	if grows {
		t.Grid = slices.Grow(t.Grid[:start], 2*words)[:start+2*words]
	}
	w.grid.write(t.Grid, t.MovingGrid, c)
	t.MovingCorner, t.MovingColumns, t.MovingRows, t.MovingCellsPerPixel = c.corner, c.columns, c.rows, c.perPixel
	t.EdgeTable, t.Grids = int32(kernel.WorldWords+len(t.Grid)), min(t.Columns, 1)
	if words > 0 {
		t.Grids = 2
	}

	if w.patchGrid(start, start+words); afresh || grows {
		w.patchEdges(0, len(t.Edges))
	} else {
		w.patchEdges(w.stillEdges, len(t.Edges))
	}
}

// buildStill makes the first grid of all the shapes that have not just moved.
func (w *World) buildStill(corner particles.Vec2) {
	t := &w.Table
	t.Edges, w.ids = t.Edges[:0], w.ids[:0]
	for i := range w.now.states {
		state := &w.now.states[i]
		if state.still = !state.moved; state.still {
			w.addEdges(i, corner)
		}
	}
	w.stillShapes, w.stillEdges, w.wasted = len(w.ids), len(t.Edges), 0
	c, words := w.grid.plan(t, 0, false)
	const room = 1024 // words for the second grid, which is enough for a few shapes
	start := int(t.StillGrid)
	t.Grid = slices.Grow(t.Grid[:start], words+room)[:start+words+room]
	w.grid.write(t.Grid, t.StillGrid, c)
	t.Columns, t.Rows, t.CellsPerPixel, t.MovingGrid = c.columns, c.rows, c.perPixel, int32(start+words)
	w.patchGrid(start, start+words)
}

func (w *World) addEdges(i int, corner particles.Vec2) {
	t, s, state, id := &w.Table, w.Shape(i), &w.now.states[i], w.now.list[i].id
	local := func(p particles.Vec2) kernel.Vec2 {
		return kernel.Vec2{X: float32(p.X - corner.X), Y: float32(p.Y - corner.Y)}
	}
	state.firstEdge = int32(len(t.Edges))
	area := signedArea(s.Points)
	for j := range s.Points {
		a, b := j, (j+1)%len(s.Points)
		if area < -thinArea {
			a, b = b, a
		}
		edge := kernel.Edge{
			FromA: local(s.Earlier[a]), FromB: local(s.Earlier[b]), ToA: local(s.Points[a]), ToB: local(s.Points[b]),
			Collider: int32(len(w.ids)), Tags: tagBits(s.Tags), Rank: int32(id),
		}
		switch {
		case len(s.Points) == 1:
			edge.Radius = max(float32(s.Radius), t.Skin)
			edge.FromB.X, edge.ToB.X = edge.FromA.X+float32(s.EarlierRadius), edge.ToA.X+float32(s.Radius)
		case edge.ToA == edge.ToB:
			continue
		case math.Abs(area) <= thinArea:
			edge.Radius = kernel.ThinSide
		}
		t.Edges = append(t.Edges, edge)
	}
	state.edges, w.ids = int32(len(t.Edges))-state.firstEdge, append(w.ids, id)
}
