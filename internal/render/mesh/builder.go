// Package mesh turns located particles into triangles, for Ebitengine or the Go
// rasteriser to fill.
package mesh

import (
	"image"
	"runtime"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/parallel"
	"github.com/hibana-go/hibana/particles"
)

// Vertex is laid out as Ebitengine's is. What its fields hold depends on the pool's
// Encoding.
type Vertex struct {
	At, UV   kernel.Vec2
	Color    kernel.Vec4
	Size     kernel.Vec2 // of the sprite on the target, in pixels
	Frame, Z float32
}

// Encoding is what a pool's vertices are made for. Those for shaders hold what
// would otherwise be worked out at every pixel.
type Encoding int

const (
	// Exact is a whole quad for each particle, with the fields as they are named.
	Exact Encoding = iota
	// Plain is for screen's plain.kage: Frame and Z are the corner of the mip level.
	Plain
	// Mixed is for screen's mixed.kage, which describes it.
	Mixed
	// User is for screen's user.kage: Size is as userSize makes it.
	User
)

// Pool is an item, where its particles come from, and how they are to be drawn.
type Pool struct {
	Item *backend.Item
	// Source has the item under Number. If it is nil, nothing is drawn.
	Source backend.SpriteSource
	Number int

	// Corner is the target's, which is added to every position.
	Corner   kernel.Vec2
	Encoding Encoding
	// Look is the layer's index in the table of a Mixed draw call.
	Look int
	// Origin is the corner of the layer's atlas in its texture.
	Origin kernel.Vec2
	// Hulls trims large sprites to what shows. It may be nil.
	Hulls *Hulls
	// Uniforms are the emitter's, for a layer with its own shader.
	Uniforms []particles.Uniform
}

// Piece is triangles of consecutive pools, ready for one draw call.
type Piece struct {
	Vertices []Vertex
	Indices  []uint32
	// Pool is the first of them.
	Pool *Pool

	parts backend.Range
	// Where its room in the builder's arrays begins.
	firstVertex, firstIndex int
}

// part is some of one pool's window.
type part struct {
	pool     *Pool
	from, to int
}

// Builder makes a drawing's pieces on several cores, while the caller draws those
// that are ready. It keeps its memory from one drawing to the next.
type Builder struct {
	Workers *parallel.Workers

	size     kernel.Vec2 // of the target
	parts    []part
	pieces   []Piece
	vertices []Vertex
	indices  []uint32
	// The most vertices and indices that the parts can make.
	vertexRoom, indexRoom int
	open                  int // particles in the last piece, or 0 if that is closed
	awaited               int // pieces
	scratch               [parallel.MaxWorkers]scratch
}

const (
	// pieceSize is enough particles to repay a call to Ebitengine, and few enough
	// that the first is soon ready, and that a piece stays in the cache.
	pieceSize = 256
	// streamWorkers make triangles faster than Ebitengine takes them.
	streamWorkers = 8
)

// Reset starts on a drawing. Sprites wholly outside a target of the size are left
// out, unless the size is zero.
func (b *Builder) Reset(size image.Point) {
	b.Finish()
	b.size = kernel.Vec2{X: float32(size.X), Y: float32(size.Y)}
	b.parts, b.pieces, b.vertexRoom, b.indexRoom, b.open, b.awaited = b.parts[:0], b.pieces[:0], 0, 0, 0, 0
}

// Add queues a pool, which must not change until the drawing is over.
func (b *Builder) Add(pool *Pool) {
	if pool.Source == nil {
		return
	}
	layer, count, corners := pool.Item.Layer, pool.Item.Count(), 4
	if pool.trims() {
		corners = 8
	}
	for from := 0; from < count; {
		size := count - from
		if !layer.Sorted() && !layer.Ribbon {
			size = min(size, pieceSize)
		}
		if b.open == 0 {
			b.pieces = append(b.pieces, Piece{Pool: pool, parts: backend.Range{From: len(b.parts)}, firstVertex: b.vertexRoom, firstIndex: b.indexRoom})
		}
		b.parts = append(b.parts, part{pool, from, from + size})
		b.pieces[len(b.pieces)-1].parts.To = len(b.parts)
		from, b.vertexRoom, b.indexRoom = from+size, b.vertexRoom+size*corners, b.indexRoom+size*3*(corners-2)
		if b.open += size; b.open >= pieceSize {
			b.open = 0
		}
	}
}

// Cut ends a piece, so that the next pool starts another, and returns how many there are.
func (b *Builder) Cut() int {
	b.open = 0
	return len(b.pieces)
}

// Pieces is how many there are so far.
func (b *Builder) Pieces() int { return len(b.pieces) }

// Start sets the workers going. Nothing else may use them until Finish.
func (b *Builder) Start() {
	// Which worker takes which piece is chance, so each would reach its peak at any time.
	for i := 0; len(b.pieces) > 0 && i < min(runtime.GOMAXPROCS(0), len(b.scratch)) && b.scratch[i].sprites == nil; i++ {
		b.scratch[i].reserve(pieceSize)
	}
	b.vertices = slices.Grow(b.vertices[:0], b.vertexRoom)[:b.vertexRoom]
	b.indices = slices.Grow(b.indices[:0], b.indexRoom)[:b.indexRoom]
	b.Workers.Start(b, len(b.pieces), streamWorkers)
}

// Piece waits for a piece, which is valid until Reset.
func (b *Builder) Piece(number int) *Piece {
	for ; b.awaited <= number; b.awaited++ {
		b.Workers.Await(b.awaited)
	}
	return &b.pieces[number]
}

// Finish waits for every piece.
func (b *Builder) Finish() {
	if len(b.pieces) > 0 {
		b.Piece(len(b.pieces) - 1)
	}
}

// Do builds one piece.
func (b *Builder) Do(worker, number int) {
	piece, s := &b.pieces[number], &b.scratch[worker]
	s.size = b.size
	s.vertices, s.indices = b.vertices[piece.firstVertex:][:0], b.indices[piece.firstIndex:][:0]
	for _, p := range b.parts[piece.parts.From:piece.parts.To] {
		s.addPart(p)
	}
	piece.Vertices, piece.Indices = s.vertices, s.indices
}
