package mesh

import (
	"math/bits"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
)

// outline is what kernel.Outline returns.
type outline struct {
	across, down, size kernel.Vec2
	light              float32
}

// scratch is one worker's memory, and the piece that it is building.
type scratch struct {
	size     kernel.Vec2 // of the target
	vertices []Vertex
	indices  []uint32

	sprites  []backend.Sprite
	outlines []outline
	sorter   depthSorter
	_        [64]byte // keeps two workers off one cache line
}

// reserve makes room for a part of some particles.
func (s *scratch) reserve(count int) {
	s.sprites, s.outlines = make([]backend.Sprite, count), make([]outline, count)
	s.sorter = depthSorter{make([]uint64, count), make([]uint64, count)}
}

func (s *scratch) addPart(p part) {
	item, count, first := p.pool.Item, p.to-p.from, p.from
	reversed := item.Layer.Rules.Flags&kernel.FlagNewestFirst != 0
	if reversed {
		first = item.Count() - p.to
	}
	s.sprites = slices.Grow(s.sprites[:0], count)[:count]
	p.pool.Source.Sprites(p.pool.Number, first, s.sprites)
	// An outline is one long chain of arithmetic. In a loop of their own, the
	// processor works on several at once.
	s.outlines = slices.Grow(s.outlines[:0], count)[:count]
	for i := range s.outlines {
		o := &s.outlines[i]
		o.across, o.down, o.size, o.light = kernel.Outline(&item.View, s.sprites[i].Form)
	}
	for i, hard := 0, item.Flags()&(kernel.FlagNearest|kernel.FlagRibbon) == kernel.FlagNearest; hard && i < count; i++ {
		o, spot := &s.outlines[i], &s.sprites[i].Spot
		var centre kernel.Vec2
		centre, o.across, o.down, o.size, o.light = kernel.Harden(&item.View, spot.XY(), o.across, o.down, o.size, o.light)
		spot.X, spot.Y = centre.X, centre.Y
	}
	var order []uint64
	if item.Layer.Sorted() {
		order = s.sorter.sort(s.sprites)
	}
	for n := range count {
		i := n
		if order != nil {
			i = int(uint32(order[n]))
		} else if reversed {
			i = count - 1 - n
		}
		switch {
		case s.sprites[i].Spot.W < 0:
		case item.Layer.Ribbon:
			s.addRibbonQuad(p.pool, int32(i))
		default:
			s.addSprite(p.pool, &s.sprites[i], &s.outlines[i], int32(first+i))
		}
	}
}

// grow returns room for a polygon's vertices, and the number of the first.
func (s *scratch) grow(corners int) (vertices []Vertex, first uint32) {
	start := len(s.vertices)
	s.vertices = s.vertices[:start+corners]
	return s.vertices[start:], uint32(start)
}

func (s *scratch) addQuadIndices(first uint32) {
	s.indices = append(s.indices, first, first+1, first+2, first+2, first+1, first+3)
}

// maxTriangleArea is the most square pixels of a sprite that is drawn as one
// triangle round its quad. That has a vertex and three indices fewer for Ebitengine
// to copy, and twice the pixels, of which the extra ones end early.
const maxTriangleArea = 100

func (s *scratch) addSprite(pool *Pool, sprite *backend.Sprite, o *outline, index int32) {
	view, p := &pool.Item.View, &pool.Item.Layer.Rules
	// A side of one art pixel has the size 1, whatever its length.
	centre, margin := sprite.Spot.XY(), (o.size.X+o.size.Y)/2+view.Pixel+2
	if s.size.X > 0 && (centre.X < -margin || centre.Y < -margin || centre.X > s.size.X+margin || centre.Y > s.size.Y+margin) {
		return
	}
	key := kernel.Key(&view.Window, index)
	color := kernel.Shade(view, p, key, sprite.Spot.W, sprite.Tint, sprite.Pose).Scale(o.light)
	if color == (kernel.Vec4{}) {
		return
	}
	centre = centre.Add(pool.Corner)
	levels, frame, z, size := int32(0), float32(0), sprite.Spot.Z, o.size
	if pool.Encoding != Exact && pool.Item.Flags()&kernel.FlagNearest == 0 {
		levels = mipLevels(p.Cell, size)
	}
	if pool.Encoding == Plain {
		frame, z = float32(kernel.LevelStart(int32(p.Cell.X), levels>>4)), float32(kernel.LevelStart(int32(p.Cell.Y), levels&15))
	} else {
		frame = kernel.Frame(p, key, sprite.Pose, sprite.Spot.W, sprite.Form.W)
	}
	if pool.Encoding == Mixed && p.Softness == 0 {
		z = float32(levels)
	}

	area := size.X * size.Y
	if area >= minTrimmedArea && pool.trims() {
		s.addTrimmed(pool, o, centre, color, levels, frame, z)
		return
	}
	// The other corners follow from the first, which is cheaper than asking for each.
	topLeft, uv := kernel.Corner(centre, o.across, o.down, size, 0)
	corners, span := 4, kernel.Vec2{X: 1 - 2*uv.X, Y: 1 - 2*uv.Y}
	if area <= maxTriangleArea && pool.Encoding != Exact {
		corners, span = 3, span.Scale(2)
	}
	across, down := o.across.Scale(span.X), o.down.Scale(span.Y)
	vertices, first := s.grow(corners)
	color.W += lookStep * float32(pool.Look)
	if pool.Encoding == User {
		size = userSize(sprite.Spot.W, key)
	}
	setLook(vertices, color, size, frame, z)
	vertices[0].At, vertices[0].UV = topLeft, uv
	vertices[1].At, vertices[1].UV = topLeft.Add(across), kernel.Vec2{X: uv.X + span.X, Y: uv.Y}
	vertices[2].At, vertices[2].UV = topLeft.Add(down), kernel.Vec2{X: uv.X, Y: uv.Y + span.Y}
	if corners == 3 {
		s.indices = append(s.indices, first, first+1, first+2)
		return
	}
	vertices[3].At, vertices[3].UV = centre.Scale(2).Sub(topLeft), uv.Add(span)
	s.addQuadIndices(first)
}

// mipLevels is kernel.MipLevels with no branches, which sprites of mixed sizes mispredict.
func mipLevels(cell, size kernel.Vec2) int32 {
	level := func(side, pixels float32) int32 {
		return int32(bits.Len32(uint32(min(int32(side*kernel.MipBias/pixels), int32(side)))|1)) - 1
	}
	return level(cell.X, size.X)<<4 | level(cell.Y, size.Y)
}

// setLook sets what a sprite's vertices share. Setting each field is twice as quick as
// copying a vertex that has just been built.
func setLook(vertices []Vertex, color kernel.Vec4, size kernel.Vec2, frame, z float32) {
	for i := range vertices {
		v := &vertices[i]
		v.Color.X, v.Color.Y, v.Color.Z, v.Color.W, v.Size, v.Frame, v.Z = color.X, color.Y, color.Z, color.W, size, frame, z
	}
}

// lookStep times a look's index is added to a Mixed vertex's alpha, which is from 0 to 1.
const lookStep = 2

// addRibbonQuad joins the particle at an index to the next.
func (s *scratch) addRibbonQuad(pool *Pool, index int32) {
	view, p := &pool.Item.View, &pool.Item.Layer.Rules
	// along returns the joined neighbour in a direction, or else the same index.
	along := func(from, direction int32) int32 {
		to := kernel.Neighbour(&view.Window, p, from, direction)
		if to < 0 {
			return from
		}
		older, younger := &s.sprites[from], &s.sprites[to]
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
		return
	}
	vertices, first := s.grow(4)
	var color kernel.Vec4
	for end, at := range [2]int32{index, next} {
		sprite := &s.sprites[at]
		before, after := s.sprites[along(at, -1)].Spot.XY(), s.sprites[along(at, 1)].Spot.XY()
		if end == 0 || !kernel.FlatRibbon(view, p) {
			color = kernel.Shade(view, p, kernel.Key(&view.Window, at), sprite.Spot.W, sprite.Tint, sprite.Pose)
		}
		for side := range 2 {
			position, uv, size, light := kernel.RibbonEdge(view, before, after, sprite.Spot, sprite.Form, int32(side))
			if pool.Encoding == User {
				size = userSize(sprite.Spot.W, view.Window.Seed^sprite.Pose&kernel.PoseStrand)
			}
			v := Vertex{position.Add(pool.Corner), uv, color.Scale(light), size, 0, sprite.Spot.Z}
			v.Color.W += lookStep * float32(pool.Look)
			vertices[end+2*side] = v
		}
	}
	s.addQuadIndices(first)
}
