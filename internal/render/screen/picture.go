package screen

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/render"
)

// picture is a request that has been painted, with an image of its tiles.
type picture struct {
	request    render.Request
	placements []backend.Placement
	columns    int // of tiles
	image      *ebiten.Image
}

// upload gives a picture the result of its request.
func (c *Canvas) upload(p *picture, result *backend.Painted) {
	grid := p.request.TileGrid()
	p.placements, p.columns = append(p.placements[:0], result.Placements...), grid.X
	if len(result.Pixels) == 0 {
		return
	}
	width := grid.X * backend.TileSide
	size := image.Pt(width, len(result.Pixels)/4/width)
	p.image = atLeast(p.image, size)
	textures{}.WriteTexture(p.image, image.Rectangle{Max: size}, result.Pixels)
	c.Stats.ReadbackPixels += size.X * size.Y
}

// composite lays one of a picture's overlays on an image, whose corner is that of
// the target which it was painted for.
func (c *Canvas) composite(dst *ebiten.Image, p *picture, o render.Overlay) {
	c.drawTiles(dst, p, o, c.blend(p.request.Operator(o)))
}

// drawTiles is composite with any blend.
func (c *Canvas) drawTiles(dst *ebiten.Image, p *picture, o render.Overlay, blend ebiten.Blend) {
	c.copies = render.AppendCopies(c.copies[:0], render.Part(p.request.Strips, o.Strips), render.Part(p.placements, o.Strips), p.columns, p.request.Size)
	c.rectangles.reset()
	corner := dst.Bounds().Min
	for _, part := range c.copies {
		c.rectangles.add(part.To.Add(corner), part.From)
	}
	c.drawRectangles(dst, p.image, blend)
}
