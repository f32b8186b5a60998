package world

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/kernel"
)

// Limits of a collision grid. Cells grow until the grid is within them.
const (
	smallestCell = 16 // pixels
	maxCells     = 192
	maxEntries   = 1 << 19
)

// grid lists the edges that can be met in each cell.
type grid struct{ rows []gridRow }

// gridRow is the cells from first to last that an edge crosses in one row.
type gridRow struct{ edge, first, last int32 }

// cells is the size of a grid, and where it is from the corner of the table's edges.
type cells struct {
	corner        kernel.Vec2
	columns, rows int32
	perPixel      float32
}

// plan chooses the cells for the table's edges from first on, and returns the words that
// their grid takes. A grid that is built often is kept sparse: its cells are few beside
// its edges, so that the work follows those, and not how far apart they are.
func (g *grid) plan(t *kernel.World, first int, sparse bool) (c cells, words int) {
	if g.rows = g.rows[:0]; first == len(t.Edges) {
		return c, 0
	}
	near, far := kernel.Vec2{X: math.MaxFloat32, Y: math.MaxFloat32}, kernel.Vec2{}
	for i := first; i < len(t.Edges); i++ {
		a, b, pad := footprint(t, &t.Edges[i])
		near = kernel.Vec2{X: min(near.X, a.X-pad, b.X-pad), Y: min(near.Y, a.Y-pad, b.Y-pad)}
		far = kernel.Vec2{X: max(far.X, a.X+pad, b.X+pad), Y: max(far.Y, a.Y+pad, b.Y+pad)}
	}
	side := float32(smallestCell)
	if sparse {
		const cellsPerEdge = 16
		c.corner, far = near, far.Sub(near)
		side = max(side, float32(math.Sqrt(float64(far.X)*float64(far.Y)/float64(cellsPerEdge*(len(t.Edges)-first)))))
	}
	side = max(side, far.X/(maxCells-1), far.Y/(maxCells-1))
	for ; ; side *= 2 {
		c.perPixel, c.columns, c.rows = 1/side, int32(far.X/side)+1, int32(far.Y/side)+1
		if entries, fits := g.cover(t, first, c); fits {
			return c, int(c.columns*c.rows) + 1 + entries
		}
	}
}

// write puts what plan has found in the table's Grid, from a word on: for each cell and
// one more, where its entries start; and then the entries, which are edge numbers.
func (g *grid) write(table []int32, start int32, c cells) {
	if c.columns == 0 {
		return
	}
	starts := table[start:][:c.columns*c.rows+1]
	clear(starts)
	for _, row := range g.rows {
		for cell := row.first; cell <= row.last; cell++ {
			starts[cell]++
		}
	}
	end := start + int32(len(starts))
	for cell := range starts {
		end += starts[cell]
		starts[cell] = end
	}
	for _, row := range slices.Backward(g.rows) {
		for cell := row.first; cell <= row.last; cell++ {
			starts[cell]--
			table[starts[cell]] = row.edge
		}
	}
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
func (g *grid) cover(t *kernel.World, firstEdge int, c cells) (entries int, fits bool) {
	g.rows = g.rows[:0]
	cell := func(position float32, cells int32) int32 { return min(max(int32(position), 0), cells-1) }
	for i := firstEdge; i < len(t.Edges); i++ {
		top, bottom, pad := footprint(t, &t.Edges[i])
		top, bottom, pad = top.Sub(c.corner).Scale(c.perPixel), bottom.Sub(c.corner).Scale(c.perPixel), pad*c.perPixel
		if top.Y > bottom.Y {
			top, bottom = bottom, top
		}
		for row, last := cell(top.Y-pad, c.rows), cell(bottom.Y+pad, c.rows); row <= last; row++ {
			left, right := top.X, bottom.X
			if height := bottom.Y - top.Y; height > 1 {
				left = top.Mix(bottom, max((float32(row)-pad-top.Y)/height, 0)).X
				right = top.Mix(bottom, min((float32(row+1)+pad-top.Y)/height, 1)).X
			}
			if left > right {
				left, right = right, left
			}
			first, final := cell(left-pad, c.columns), cell(right+pad, c.columns)
			g.rows = append(g.rows, gridRow{int32(i), row*c.columns + first, row*c.columns + final})
			entries += int(final-first) + 1
		}
		if entries > maxEntries {
			return entries, false
		}
	}
	return entries, true
}
