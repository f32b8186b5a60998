package software

import (
	"image"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/render/mesh"
)

// filler fills triangles, in bands of rows on several cores.
type filler struct {
	pieces  []*mesh.Piece
	atlases []*image.RGBA // for each piece
	crop    image.Rectangle
	depth   *image.RGBA
	sums    []kernel.Vec4
}

// bandHeight is the rows that one worker takes at a time.
const bandHeight = 32

// fill blends a builder's pieces, each of one pool, and returns the crop's pixels.
func (f *filler) fill(builder *mesh.Builder, crop image.Rectangle, depth *image.RGBA) ([]kernel.Vec4, error) {
	f.pieces, f.atlases, f.crop, f.depth = f.pieces[:0], f.atlases[:0], crop, depth
	defer func() {
		clear(f.atlases)
		f.depth = nil
	}()
	for i := range builder.Pieces() {
		piece := builder.Piece(i)
		pixels, err := piece.Pool.Item.Layer.Atlas.Pixels()
		if err != nil {
			return nil, err
		}
		f.pieces, f.atlases = append(f.pieces, piece), append(f.atlases, pixels)
	}
	area := crop.Dx() * crop.Dy()
	f.sums = slices.Grow(f.sums[:0], area)[:area]
	clear(f.sums)
	builder.Workers.Run(f, (crop.Dy()+bandHeight-1)/bandHeight)
	return f.sums, nil
}

// Do fills one band, taking every triangle in order.
func (f *filler) Do(_, number int) {
	band := f.crop
	band.Min.Y += number * bandHeight
	band.Max.Y = min(band.Max.Y, band.Min.Y+bandHeight)
	for i, piece := range f.pieces {
		memory, v := kernel.Memory{Atlas: f.atlases[i], Depth: f.depth}, piece.Vertices
		for corners := piece.Indices; len(corners) > 0; corners = corners[3:] {
			f.fillTriangle(band, &memory, piece.Pool.Item, &v[corners[0]], &v[corners[1]], &v[corners[2]])
		}
	}
}

// crossing is where the line between two vertices meets a row. It gives the
// same answer for either order, so two triangles that share an edge cover each
// pixel once.
func crossing(a, b *mesh.Vertex, y float64) (x float64, crosses bool) {
	if a.At.Y > b.At.Y {
		a, b = b, a
	}
	top, bottom := float64(a.At.Y), float64(b.At.Y)
	return float64(a.At.X) + (float64(b.At.X)-float64(a.At.X))*(y-top)/(bottom-top), top <= y && y < bottom
}

// firstPixel is the first whose centre is at or past a position, within limits.
func firstPixel(position float64, low, high int) int {
	if !(position > float64(low)) {
		return low
	}
	return int(math.Ceil(min(position-0.5, float64(high))))
}

func (f *filler) fillTriangle(band image.Rectangle, memory *kernel.Memory, item *backend.Item, v0, v1, v2 *mesh.Vertex) {
	top := firstPixel(float64(min(v0.At.Y, v1.At.Y, v2.At.Y)), band.Min.Y, band.Max.Y)
	bottom := firstPixel(float64(max(v0.At.Y, v1.At.Y, v2.At.Y)), band.Min.Y, band.Max.Y)
	e1, e2 := v1.At.Sub(v0.At), v2.At.Sub(v0.At)
	area := e1.X*e2.Y - e1.Y*e2.X
	if top >= bottom || area == 0 {
		return
	}
	p, view, crop := &item.Layer.Rules, &item.View, f.crop
	here, operator, flags := *v0, item.Layer.Operator(), item.Flags()
	level := kernel.Level(kernel.Vec2{}, p.Cell, p.Book, kernel.PaintLevels(flags, p.Cell, here.Size))
	for y := top; y < bottom; y++ {
		left, right := math.Inf(1), math.Inf(-1)
		for _, edge := range [3][2]*mesh.Vertex{{v0, v1}, {v1, v2}, {v2, v0}} {
			if x, crosses := crossing(edge[0], edge[1], float64(y)+0.5); crosses {
				left, right = min(left, x), max(right, x)
			}
		}
		row := f.sums[(y-crop.Min.Y)*crop.Dx():]
		for x, end := firstPixel(left, band.Min.X, band.Max.X), firstPixel(right, band.Min.X, band.Max.X); x < end; x++ {
			at := kernel.Vec2{X: float32(x) + 0.5, Y: float32(y) + 0.5}
			offset := at.Sub(v0.At)
			w1, w2 := (offset.X*e2.Y-offset.Y*e2.X)/area, (e1.X*offset.Y-e1.Y*offset.X)/area
			here.UV = v0.UV.Mix(v1.UV, w1).Add(v2.UV.Sub(v0.UV).Scale(w2))
			if item.Layer.Ribbon {
				here.Color = v0.Color.Mix(v1.Color, w1).Add(v2.Color.Add(v0.Color.Scale(-1)).Scale(w2))
				here.Size = v0.Size.Mix(v1.Size, w1).Add(v2.Size.Sub(v0.Size).Scale(w2))
				here.Z = v0.Z + (v1.Z-v0.Z)*w1 + (v2.Z-v0.Z)*w2
				level = kernel.Level(kernel.Vec2{}, p.Cell, p.Book, kernel.PaintLevels(flags, p.Cell, here.Size))
			}
			sprite := kernel.Paint(memory, flags, p.Cell, p.Book, level, here.UV, here.Size, here.Frame)
			if p.Softness > 0 {
				inDepth := kernel.Transform(view.DepthAxes, at).Add(view.DepthOffset)
				sprite = sprite.Scale(kernel.Clearance(memory, view.Surface, inDepth, here.Z, p.Softness))
			}
			ink, sum := kernel.RecoloredInk(sprite, here.Color, view.Recolor), &row[x-crop.Min.X]
			if operator.Screened() {
				*sum = screened(operator, *sum, ink)
			} else {
				*sum = ink.Add(sum.Scale(1 - ink.W))
			}
		}
	}
}
