package kage

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// largestSide is the longest side of an image, in pixels, that every device takes.
const largestSide = 4096

// newImage is unmanaged, so that its origin is zero and it never moves in an atlas.
func (d *device) newImage(size image.Point) *ebiten.Image {
	img := ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	d.stats.Objects++
	d.stats.Bytes += imageBytes(size)
	return img
}

func (d *device) freeImage(img *ebiten.Image) {
	if img != nil {
		d.stats.Objects--
		d.stats.Bytes -= imageBytes(img.Bounds().Size())
		img.Deallocate()
	}
}

// fit replaces an image that is missing or has too few rows.
func (d *device) fit(img **ebiten.Image, size image.Point) {
	if *img == nil || (*img).Bounds().Dy() < size.Y {
		larger := d.newImage(image.Pt(size.X, powerOfTwo(size.Y)))
		d.freeImage(*img)
		*img = larger
	}
}

func imageBytes(size image.Point) int64 { return 4 * int64(size.X) * int64(size.Y) }

func writePixels(img *ebiten.Image, area image.Rectangle, pixels []byte) {
	part := img.RecyclableSubImage(area)
	part.WritePixels(pixels)
	part.Recycle()
}

// grid lays numbered cells out in the rows of an image.
type grid struct {
	left, perRow int
	cell         image.Point
}

func (g grid) rows(cells int) int { return (cells + g.perRow - 1) / g.perRow }

// block is the rectangle that starts a run of cells, and the cells in it. A run
// has at most three: the end of a row, whole rows, and the start of a row.
func (g grid) block(first, count int) (area image.Rectangle, cells int) {
	column, row := first%g.perRow, first/g.perRow
	columns, rows := min(count, g.perRow-column), 1
	if columns == g.perRow {
		rows = count / g.perRow
	}
	corner := image.Pt(g.left+column*g.cell.X, row*g.cell.Y)
	return image.Rectangle{corner, corner.Add(image.Pt(columns*g.cell.X, rows*g.cell.Y))}, columns * rows
}

// quads is the pixels that a draw is to fill.
type quads struct {
	vertices []ebiten.Vertex
	indices  []uint32
}

func (q *quads) reset() { q.vertices, q.indices = q.vertices[:0], q.indices[:0] }

func (q *quads) cover(g grid, first, count int) {
	for count > 0 {
		area, cells := g.block(first, count)
		q.add(area)
		first, count = first+cells, count-cells
	}
}

func (q *quads) add(area image.Rectangle) {
	n := uint32(len(q.vertices))
	left, top, right, bottom := float32(area.Min.X), float32(area.Min.Y), float32(area.Max.X), float32(area.Max.Y)
	q.vertices = append(q.vertices,
		ebiten.Vertex{DstX: left, DstY: top}, ebiten.Vertex{DstX: right, DstY: top},
		ebiten.Vertex{DstX: left, DstY: bottom}, ebiten.Vertex{DstX: right, DstY: bottom})
	q.indices = append(q.indices, n, n+1, n+2, n+2, n+1, n+3)
}

func (q *quads) join(more *quads) {
	for _, index := range more.indices {
		q.indices = append(q.indices, uint32(len(q.vertices))+index)
	}
	q.vertices = append(q.vertices, more.vertices...)
}

// draw runs a shader on some of dst's pixels, with the inputs as they are set.
func (d *device) draw(dst, src *ebiten.Image, q *quads, v variant) {
	shader := d.shaders[v]
	options := ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy, Uniforms: shader.uniforms}
	options.Images = [4]*ebiten.Image{src, d.imageOf(&d.tables.programs), d.imageOf(&d.tables.world), d.imageOf(&d.tables.staged)}
	if v.job == swarmJob && d.tables.pulls != nil {
		options.Images[3] = d.tables.pulls
	}
	dst.DrawTrianglesShader32(q.vertices, q.indices, shader.Shader, &options)
}
