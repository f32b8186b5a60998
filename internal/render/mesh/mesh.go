// Package mesh turns located particles into quads, for Ebitengine or the Go
// rasteriser to fill.
package mesh

import (
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/parallel"
)

// Vertex is laid out as Ebitengine's is. A plain layer has no use for a frame or
// a z, and has the corner of its level there, which saves work at every pixel.
type Vertex struct {
	At, UV   kernel.Vec2
	Color    kernel.Vec4
	Size     kernel.Vec2
	Frame, Z float32
}

// Quad is the triangles (0, 1, 2) and (2, 1, 3).
type Quad [4]Vertex

// Strip is quads that are painted as one item's are.
type Strip struct {
	Item  *backend.Item
	Quads []Quad
}

// Builder keeps its memory from one drawing to the next.
type Builder struct {
	Workers *parallel.Workers

	locator backend.Locator
	items   []backend.Item
	offset  kernel.Vec2
	parts   []part
	pieces  []int // each piece's end in parts
	quads   []Quad
	strips  []Strip
	scratch [parallel.MaxWorkers]scratch
}

// part is some of one item's window, and the room for its quads.
type part struct{ item, from, to, first, made int }

// outline is what kernel.Outline returns.
type outline struct {
	across, down, size kernel.Vec2
	light              float32
}

type scratch struct {
	sprites  []backend.Sprite
	outlines []outline
	sorter   depthSorter
}

const (
	// pieceSize is enough particles to repay a draw call, and few enough that the
	// first is soon ready.
	pieceSize = 256
	// streamWorkers make quads faster than Ebitengine takes them.
	streamWorkers = 4
)

// Sink takes strips in the order of drawing.
type Sink interface {
	Quads(scene *backend.Scene, strips []Strip) error
}

// Build makes the quads of items[from:to], which the locator has been given,
// moved by an offset. They are valid until the next call.
func (b *Builder) Build(locator backend.Locator, items []backend.Item, from, to int, offset kernel.Vec2) []Strip {
	b.divide(locator, items, from, to, offset)
	b.Workers.Run(b, len(b.pieces))
	return b.join(b.parts)
}

// Stream is Build, but gives each piece to a sink while later ones are made.
// The sink must not use the team.
func (b *Builder) Stream(locator backend.Locator, items []backend.Item, from, to int, offset kernel.Vec2, scene *backend.Scene, sink Sink) (err error) {
	b.divide(locator, items, from, to, offset)
	b.Workers.Start(b, len(b.pieces), streamWorkers)
	for piece := range b.pieces {
		if b.Workers.Await(piece); err == nil {
			err = sink.Quads(scene, b.join(b.partsOf(piece)))
		}
	}
	return err
}

// join closes the gaps between parts that are painted alike.
func (b *Builder) join(parts []part) []Strip {
	b.strips = b.strips[:0]
	begin, end := 0, 0
	for _, p := range parts {
		if p.made == 0 {
			continue
		}
		last := len(b.strips) - 1
		if last < 0 || !b.items[p.item].PaintedAs(b.strips[last].Item) {
			b.strips, last = append(b.strips, Strip{Item: &b.items[p.item]}), last+1
			begin, end = p.first, p.first
		}
		if p.first != end {
			copy(b.quads[end:], b.quads[p.first:][:p.made])
		}
		end += p.made
		b.strips[last].Quads = b.quads[begin:end]
	}
	return b.strips
}

func (b *Builder) partsOf(piece int) []part {
	if piece == 0 {
		return b.parts[:b.pieces[0]]
	}
	return b.parts[b.pieces[piece-1]:b.pieces[piece]]
}

func (b *Builder) divide(locator backend.Locator, items []backend.Item, from, to int, offset kernel.Vec2) {
	b.locator, b.items, b.offset = locator, items, offset
	b.parts, b.pieces = b.parts[:0], b.pieces[:0]
	total, filled := 0, 0
	for i := from; i < to; i++ {
		layer, count := b.items[i].Layer, int(b.items[i].View.Window.Count)
		for first := 0; first < count; {
			size := count - first
			if !layer.Sorted() && !layer.Ribbon {
				size = min(size, pieceSize)
			}
			b.parts = append(b.parts, part{item: i, from: first, to: first + size, first: total})
			first, total, filled = first+size, total+size, filled+size
			if filled >= pieceSize {
				b.pieces, filled = append(b.pieces, len(b.parts)), 0
			}
		}
	}
	if filled > 0 {
		b.pieces = append(b.pieces, len(b.parts))
	}
	b.quads = slices.Grow(b.quads[:0], total)[:total]
}

// Do builds one piece.
func (b *Builder) Do(worker, piece int) {
	parts := b.partsOf(piece)
	for i := range parts {
		b.build(&parts[i], &b.scratch[worker])
	}
}

func (b *Builder) build(p *part, s *scratch) {
	item, count, first := &b.items[p.item], p.to-p.from, p.from
	reversed := item.Layer.Rules.Flags&kernel.FlagNewestFirst != 0
	if reversed {
		first = int(item.View.Window.Count) - p.to
	}
	s.sprites = slices.Grow(s.sprites[:0], count)[:count]
	b.locator.Sprites(p.item, first, s.sprites)
	// An outline is one long chain of arithmetic. In a loop of their own, the
	// processor works on several at once.
	s.outlines = slices.Grow(s.outlines[:0], count)[:count]
	for i := range s.outlines {
		o := &s.outlines[i]
		o.across, o.down, o.size, o.light = kernel.Outline(&item.View, s.sprites[i].Form)
	}
	var order []uint64
	if item.Layer.Sorted() {
		order = s.sorter.sort(s.sprites)
	}
	quads := b.quads[p.first:][:count]
	made := 0
	for n := range count {
		i := n
		if order != nil {
			i = int(uint32(order[n]))
		} else if reversed {
			i = count - 1 - n
		}
		if s.sprites[i].Spot.W < 0 {
			continue
		}
		if item.Layer.Ribbon {
			if b.ribbonQuad(&quads[made], item, s.sprites, int32(i)) {
				made++
			}
		} else if b.spriteQuad(&quads[made], item, &s.sprites[i], &s.outlines[i], int32(first+i)) {
			made++
		}
	}
	p.made = made
}

func (b *Builder) spriteQuad(quad *Quad, item *backend.Item, s *backend.Sprite, o *outline, index int32) bool {
	view, p := &item.View, &item.Layer.Rules
	across, down, size, light := o.across, o.down, o.size, o.light
	key := kernel.Key(&view.Window, index)
	color := kernel.Shade(view, p, key, s.Spot.W, s.Tint, s.Pose).Scale(light)
	if color == (kernel.Vec4{}) {
		return false
	}
	var frame, z float32
	if item.Layer.Plain() {
		level := kernel.Level(p.Cell, p.Book, size)
		frame, z = level.X, level.Y
	} else {
		frame, z = kernel.Frame(p, key, s.Spot.W, s.Form.W), s.Spot.Z
	}
	centre := s.Spot.XY().Add(b.offset)
	// The other corners mirror the first, which is cheaper than asking for each.
	topLeft, uv := kernel.Corner(centre, across, down, size, 0)
	topRight := topLeft.Add(across.Scale(1 - 2*uv.X))
	for i := range quad {
		quad[i].Color, quad[i].Size, quad[i].Frame, quad[i].Z = color, size, frame, z
	}
	quad[0].At, quad[0].UV = topLeft, uv
	quad[1].At, quad[1].UV = topRight, kernel.Vec2{X: 1 - uv.X, Y: uv.Y}
	quad[2].At, quad[2].UV = centre.Scale(2).Sub(topRight), kernel.Vec2{X: uv.X, Y: 1 - uv.Y}
	quad[3].At, quad[3].UV = centre.Scale(2).Sub(topLeft), kernel.Vec2{X: 1 - uv.X, Y: 1 - uv.Y}
	return true
}

// ribbonQuad joins the particle at an index to the next.
func (b *Builder) ribbonQuad(quad *Quad, item *backend.Item, sprites []backend.Sprite, index int32) bool {
	view, p := &item.View, &item.Layer.Rules
	// along returns the joined neighbour in a direction, or else the same index.
	along := func(from, direction int32) int32 {
		to := kernel.Neighbour(&view.Window, p, from, direction)
		if to < 0 {
			return from
		}
		older, younger := &sprites[from], &sprites[to]
		if direction < 0 {
			older, younger = younger, older
		}
		if !kernel.Joined(older.Spot, older.Form, older.Pose, younger.Spot, younger.Form, younger.Pose) {
			return from
		}
		return to
	}
	next := along(index, 1)
	if next == index {
		return false
	}
	for end, at := range [2]int32{index, next} {
		s := &sprites[at]
		before, after := sprites[along(at, -1)].Spot.XY(), sprites[along(at, 1)].Spot.XY()
		color := kernel.Shade(view, p, kernel.Key(&view.Window, at), s.Spot.W, s.Tint, s.Pose)
		for side := range 2 {
			position, uv, size, light := kernel.RibbonEdge(view, before, after, s.Spot, s.Form, int32(side))
			quad[end+2*side] = Vertex{position.Add(b.offset), uv, color.Scale(light), size, 0, s.Spot.Z}
		}
	}
	return true
}
