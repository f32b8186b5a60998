package mesh

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/parallel"
	"github.com/hibana-go/hibana/particles"
)

// poolOf has still particles of a layer at some points, halfway through their lives.
func poolOf(t testing.TB, layer particles.Layer, points ...kernel.Vec3) *Pool {
	t.Helper()
	layer.Capacity = len(points)
	compiled, err := effect.Compile(&particles.Effect{Layers: []particles.Layer{layer}}, effect.Atlases{})
	if err != nil {
		t.Fatal(err)
	}
	l, count, memory := compiled.Layers[0], int32(len(points)), &kernel.Memory{}
	for _, p := range points {
		memory.Slots = append(memory.Slots, kernel.Slot{PositionAge: kernel.Vec4{X: p.X, Y: p.Y, Z: p.Z, W: 0.5}, VelocityLife: kernel.Vec4{W: 1}})
		memory.Traits = append(memory.Traits, kernel.Traits{Tint: -1})
	}
	item := &backend.Item{Layer: l, Largest: float32(2 * l.Size.Max), View: kernel.View{
		Window: kernel.Window{Capacity: count, Count: count}, Axes: kernel.Vec4{X: 1, W: 1}, Tint: kernel.Vec4{X: 1, Y: 1, Z: 1, W: 1},
	}}
	sprites := &backend.HostSprites{}
	return &Pool{Item: item, Source: sprites, Number: sprites.Add(item, memory)}
}

func withHulls(t testing.TB, pool *Pool) (*Pool, *image.RGBA) {
	t.Helper()
	l := pool.Item.Layer
	pixels, err := l.Atlas.Pixels()
	if err != nil {
		t.Fatal(err)
	}
	trimmed := *pool
	trimmed.Encoding, trimmed.Hulls = Mixed, NewHulls(pixels, image.Pt(int(l.Rules.Cell.X), int(l.Rules.Cell.Y)), l.Flipbook.Columns, l.Flipbook.Rows)
	return &trimmed, pixels
}

func build(t testing.TB, size image.Point, pools ...*Pool) (vertices []Vertex) {
	t.Helper()
	b := Builder{Workers: &parallel.Workers{}}
	defer b.Workers.Close()
	b.Reset(size)
	for _, pool := range pools {
		b.Add(pool)
	}
	b.Start()
	for i := range b.Pieces() {
		vertices = append(vertices, b.Piece(i).Vertices...)
	}
	return vertices
}

func TestQuadsComeInTheLayersOrderAcrossPieces(t *testing.T) {
	points := make([]kernel.Vec3, 3*pieceSize+7)
	for i := range points {
		points[i] = kernel.Vec3{X: float32(i), Z: float32(i % 5)}
	}
	for order, before := range map[particles.Order]func(a, b int) bool{
		particles.OrderOldestFirst: func(a, b int) bool { return a < b },
		particles.OrderNewestFirst: func(a, b int) bool { return a > b },
		particles.OrderDepth:       func(a, b int) bool { return a%5 < b%5 || (a%5 == b%5 && a < b) },
	} {
		vertices := build(t, image.Point{}, poolOf(t, particles.Layer{Size: particles.Fixed(2), Order: order}, points...))
		if len(vertices) != 4*len(points) {
			t.Fatalf("%v: there are %d vertices for %d particles", order, len(vertices), len(points))
		}
		// A quad reaches half a pixel past the sprite.
		particle := func(quad int) int { return int(math.Round(float64(vertices[4*quad].At.X) + 1.5)) }
		for quad := 1; quad < len(points); quad++ {
			if !before(particle(quad-1), particle(quad)) {
				t.Fatalf("%v: particle %d is drawn before %d", order, particle(quad-1), particle(quad))
			}
		}
	}
}

func TestOnlySpritesThatCannotTouchTheTargetAreLeftOut(t *testing.T) {
	turned := particles.Layer{Size: particles.Fixed(20), Rotation: particles.Fixed(math.Pi / 4)}
	for x, want := range map[float32]int{-14: 4, 114: 4, -40: 0, 140: 0} {
		if got := len(build(t, image.Pt(100, 100), poolOf(t, turned, kernel.Vec3{X: x, Y: 50}))); got != want {
			t.Errorf("at x = %g there are %d vertices, want %d", x, got, want)
		}
	}
}

// blobs is a flipbook of four frames with a soft spot somewhere in each, and its motion vectors.
func blobs(r *rand.Rand) (sprite, motion *image.RGBA) {
	const side = 32
	sprite, motion = image.NewRGBA(image.Rect(0, 0, 2*side, 2*side)), image.NewRGBA(image.Rect(0, 0, 2*side, 2*side))
	for frame := range 4 {
		cx, cy, radius, flow := side*r.Float64(), side*r.Float64(), 2+14*r.Float64(), byte(r.IntN(256))
		for i := range side * side {
			x, y := i%side, i/side
			a := byte(255 * math.Pow(max(1-math.Hypot(float64(x)-cx, float64(y)-cy)/radius, 0), 3))
			sprite.SetRGBA(frame%2*side+x, frame/2*side+y, color.RGBA{a, a, a, a})
			motion.SetRGBA(frame%2*side+x, frame/2*side+y, color.RGBA{flow, byte(96 + 2*x), 0, 255})
		}
	}
	return sprite, motion
}

func inside(polygon []Vertex, p kernel.Vec2) bool {
	for i := range polygon {
		a, b := polygon[i].At, polygon[(i+1)%len(polygon)].At
		if (b.X-a.X)*(p.Y-a.Y)-(b.Y-a.Y)*(p.X-a.X) < -1e-2 {
			return false
		}
	}
	return len(polygon) > 0
}

func TestTrimmingCutsOffOnlyWhatWouldRoundToNothing(t *testing.T) {
	r, kept, whole := rand.New(rand.NewPCG(1, 2)), 0, 0
	for round := range 60 {
		sprite, motion := blobs(r)
		width, alpha := 20+80*r.Float64(), math.Pow(r.Float64(), 3)
		layer := particles.Layer{
			Sprite: sprite, Flipbook: particles.Flipbook{Columns: 2, Rows: 2, FPS: 8 * r.Float64(), CrossFade: round%3 > 0},
			Size: particles.Fixed(width), Aspect: 3000 / (width * width), Color: particles.Fade(particles.Hex(0xffffff, alpha)),
		}
		if round%3 == 2 {
			layer.Flipbook.Motion = motion
		}
		pool := poolOf(t, layer, kernel.Vec3{})
		pool.Item.Largest = 200
		trimmed, pixels := withHulls(t, pool)
		quad, octagon := build(t, image.Point{}, pool), build(t, image.Point{}, trimmed)
		v, p, memory := quad[0], &pool.Item.Layer.Rules, &kernel.Memory{Atlas: pixels}
		level := kernel.Level(kernel.Vec2{}, p.Cell, p.Book, kernel.MipLevels(p.Cell, v.Size))
		for y := v.At.Y; y < quad[3].At.Y; y++ {
			for x := v.At.X; x < quad[3].At.X; x++ {
				if whole++; inside(octagon, kernel.Vec2{X: x, Y: y}) {
					kept++
					continue
				}
				uv := kernel.Vec2{X: x/v.Size.X + 0.5, Y: y/v.Size.Y + 0.5}
				if ink := kernel.Ink(kernel.Paint(memory, p.Flags, p.Cell, p.Book, level, uv, v.Size, v.Frame), v.Color); ink.W >= 0.5/255 {
					t.Fatalf("round %d: %v is cut off, and has an alpha of %g/255", round, uv, 255*ink.W)
				}
			}
		}
	}
	if kept > whole*6/10 {
		t.Errorf("%d of %d pixels are kept, though the spots are small", kept, whole)
	}
}

func BenchmarkBuild(b *testing.B) {
	sprite, motion := blobs(rand.New(rand.NewPCG(1, 2)))
	for name, layer := range map[string]particles.Layer{
		"small":   {Size: particles.Fixed(8), Rotation: particles.Between(0, 6)},
		"trimmed": {Size: particles.Between(60, 90), Sprite: sprite, Flipbook: particles.Flipbook{Columns: 2, Rows: 2, Motion: motion, RandomStart: true}},
	} {
		b.Run(name, func(b *testing.B) {
			pool, _ := withHulls(b, poolOf(b, layer, slices.Repeat([]kernel.Vec3{{X: 1}}, pieceSize)...))
			builder := Builder{Workers: &parallel.Workers{}}
			for b.Loop() {
				builder.Reset(image.Pt(100, 100))
				builder.Add(pool)
				builder.Start()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*pieceSize), "ns/particle")
		})
	}
}

func TestMipLevelsAreTheKernels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		cell := kernel.Vec2{X: float32(int(1) << random.IntN(12)), Y: float32(1 + random.IntN(2048))}
		size := kernel.Vec2{X: float32(math.Exp2(12 * random.Float64())), Y: float32(1 + random.IntN(64))}
		if got, want := mipLevels(cell, size), kernel.MipLevels(cell, size); got != want {
			t.Fatalf("a cell of %v drawn at %v has the levels %#x, not %#x", cell, size, got, want)
		}
	}
}
