package demo

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	raster "golang.org/x/image/vector"

	"github.com/hibana-go/hibana/particles"
)

// A Canvas draws scenery on the screen, or with no display on a plain image.
// Each method's geoM maps what it draws to the picture.
type Canvas struct {
	screen   *ebiten.Image
	uploaded map[*image.RGBA]*ebiten.Image
	picture  *image.RGBA
	small    *Canvas // for pixel art
}

func (c *Canvas) clear() {
	if c.screen != nil {
		c.screen.Fill(color.Black)
		return
	}
	draw.Draw(c.picture, c.picture.Rect, image.Black, image.Point{}, draw.Src)
}

// Image draws an image whose corner is at zero, and whose pixels never change.
func (c *Canvas) Image(img *image.RGBA, geoM ebiten.GeoM) {
	if c.screen == nil {
		e := geoM.Element
		if at := image.Pt(int(e(0, 2)), int(e(1, 2))); geoM == Place(float64(at.X), float64(at.Y), 1) {
			draw.Draw(c.picture, img.Rect.Add(at), img, image.Point{}, draw.Over) // many times quicker
			return
		}
		draw.ApproxBiLinear.Transform(c.picture, f64.Aff3{e(0, 0), e(0, 1), e(0, 2), e(1, 0), e(1, 1), e(1, 2)}, img, img.Rect, draw.Over, nil)
		return
	}
	if c.uploaded == nil {
		c.uploaded = map[*image.RGBA]*ebiten.Image{}
	}
	if c.uploaded[img] == nil {
		c.uploaded[img] = ebiten.NewImageFromImage(img)
	}
	c.screen.DrawImage(c.uploaded[img], &ebiten.DrawImageOptions{GeoM: geoM, Filter: ebiten.FilterLinear})
}

// Polygon fills the shape with the given corners.
func (c *Canvas) Polygon(corners []particles.Vec2, fill color.Color, geoM ebiten.GeoM) {
	if c.screen == nil {
		outline := raster.NewRasterizer(Width, Height)
		trace(corners, geoM, outline.MoveTo, outline.LineTo)
		outline.ClosePath()
		outline.Draw(c.picture, c.picture.Rect, image.NewUniform(fill), image.Point{})
		return
	}
	var path vector.Path
	trace(corners, geoM, path.MoveTo, path.LineTo)
	path.Close()
	options := vector.DrawPathOptions{AntiAlias: true}
	options.ColorScale.ScaleWithColor(fill)
	vector.FillPath(c.screen, &path, nil, &options)
}

// Circle fills a circle.
func (c *Canvas) Circle(centre particles.Vec2, radius float64, fill color.Color, geoM ebiten.GeoM) {
	var corners [48]particles.Vec2
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = particles.Vec2{X: centre.X + radius*cos, Y: centre.Y + radius*sin}
	}
	c.Polygon(corners[:], fill, geoM)
}

func trace(corners []particles.Vec2, geoM ebiten.GeoM, moveTo, lineTo func(x, y float32)) {
	to := moveTo
	for _, corner := range corners {
		x, y := geoM.Apply(corner.X, corner.Y)
		to(float32(x), float32(y))
		to = lineTo
	}
}

// Backdrop returns a Behind or InFront that draws one image, ignoring the camera.
func Backdrop(img *image.RGBA) func(*Canvas) {
	return func(c *Canvas) { c.Image(img, ebiten.GeoM{}) }
}

// Tile repeats a square image all over the picture. geoM only moves and scales.
func (c *Canvas) Tile(img *image.RGBA, geoM ebiten.GeoM) {
	x, y, scale := geoM.Element(0, 2), geoM.Element(1, 2), geoM.Element(0, 0)
	side := scale * float64(img.Rect.Dx())
	for top := y - side*math.Ceil(y/side); top < Height; top += side {
		for left := x - side*math.Ceil(x/side); left < Width; left += side {
			c.Image(img, Place(left, top, scale))
		}
	}
}
