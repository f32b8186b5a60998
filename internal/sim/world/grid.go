package world

import (
	"slices"

	"github.com/hibana-go/hibana/internal/kernel"
)

// Limits of the collision grid. Cells grow until the grid is within them.
const (
	smallestCell = 16 // pixels
	maxCells     = 192
	maxEntries   = 1 << 19
)

// grid lists the edges that can be met in each cell.
type grid struct{ rows []gridRow }

// gridRow is the cells from first to last that an edge crosses in one row.
type gridRow struct{ edge, first, last int32 }

// build fills the table's Grid: for each cell and one more, where its entries
// start; and then the entries, which are edge numbers.
func (g *grid) build(t *kernel.World) {
	t.Columns, t.Rows, t.Grid = 0, 0, t.Grid[:0]
	if len(t.Edges) == 0 {
		return
	}
	var far kernel.Vec2
	for i := range t.Edges {
		a, b, pad := footprint(t, &t.Edges[i])
		far = kernel.Vec2{X: max(far.X, a.X+pad, b.X+pad), Y: max(far.Y, a.Y+pad, b.Y+pad)}
	}
	entries := 0
	for side, fits := max(smallestCell, far.X/(maxCells-1), far.Y/(maxCells-1)), false; !fits; side *= 2 {
		t.CellsPerPixel, t.Columns, t.Rows = 1/side, int32(far.X/side)+1, int32(far.Y/side)+1
		entries, fits = g.cover(t)
	}

	cells := int(t.Columns * t.Rows)
	t.Grid = slices.Grow(t.Grid, cells+1+entries)[:cells+1+entries]
	clear(t.Grid[:cells+1])
	for _, row := range g.rows {
		for cell := row.first; cell <= row.last; cell++ {
			t.Grid[cell]++
		}
	}
	end := int32(cells + 1)
	for cell := range cells + 1 {
		end += t.Grid[cell]
		t.Grid[cell] = end
	}
	for _, row := range slices.Backward(g.rows) {
		for cell := row.first; cell <= row.last; cell++ {
			t.Grid[cell]--
			t.Grid[t.Grid[cell]] = row.edge
		}
	}
	t.EdgeTable = int32(kernel.WorldWords + len(t.Grid))
}

// footprint is a line, and how far from it a particle can meet an edge during the tick.
func footprint(t *kernel.World, edge *kernel.Edge) (a, b kernel.Vec2, pad float32) {
	if edge.FromA != edge.ToA || edge.FromB != edge.ToB {
		pad = max(edge.ToA.Sub(edge.FromA).Length(), edge.ToB.Sub(edge.FromB).Length())
	}
	if edge.Radius > 0 {
		return edge.ToA, edge.ToA, pad + max(edge.Radius, edge.FromB.X-edge.FromA.X) + 4*t.Skin
	}
	return edge.ToA, edge.ToB, pad + 4*t.Skin
}

// cover finds every edge's cells, unless they come to more than maxEntries.
func (g *grid) cover(t *kernel.World) (entries int, fits bool) {
	g.rows = g.rows[:0]
	cell := func(position float32, cells int32) int32 { return min(max(int32(position), 0), cells-1) }
	for i := range t.Edges {
		top, bottom, pad := footprint(t, &t.Edges[i])
		top, bottom, pad = top.Scale(t.CellsPerPixel), bottom.Scale(t.CellsPerPixel), pad*t.CellsPerPixel
		if top.Y > bottom.Y {
			top, bottom = bottom, top
		}
		for row, last := cell(top.Y-pad, t.Rows), cell(bottom.Y+pad, t.Rows); row <= last; row++ {
			left, right := top.X, bottom.X
			if height := bottom.Y - top.Y; height > 1 {
				left = top.Mix(bottom, max((float32(row)-pad-top.Y)/height, 0)).X
				right = top.Mix(bottom, min((float32(row+1)+pad-top.Y)/height, 1)).X
			}
			if left > right {
				left, right = right, left
			}
			first, final := cell(left-pad, t.Columns), cell(right+pad, t.Columns)
			g.rows = append(g.rows, gridRow{int32(i), row*t.Columns + first, row*t.Columns + final})
			entries += int(final-first) + 1
		}
		if entries > maxEntries {
			return entries, false
		}
	}
	return entries, true
}
