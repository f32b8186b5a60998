package screen

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
)

// picture is a scene, and an image with its pixels at the top left.
type picture struct {
	scene backend.Scene
	image *ebiten.Image
}

func sameScene(a, b *backend.Scene) bool {
	return a.Size == b.Size && a.Crop == b.Crop && a.Depth == b.Depth && slices.Equal(a.Items, b.Items)
}

// copyScene keeps the memory of dst's items.
func copyScene(dst, src *backend.Scene) {
	items := append(dst.Items[:0], src.Items...)
	*dst = *src
	dst.Items = items
}

func (p *picture) shows(scene *backend.Scene) bool { return sameScene(&p.scene, scene) }

// write makes the picture one of a scene.
func (p *picture) write(scene *backend.Scene, pixels []byte) {
	p.image = atLeast(p.image, scene.Crop.Size())
	part := p.image.RecyclableSubImage(image.Rectangle{Max: scene.Crop.Size()})
	part.WritePixels(pixels)
	part.Recycle()
	copyScene(&p.scene, scene)
}

func (c *Canvas) composite(p *picture) {
	at := p.scene.Crop.Min.Add(c.Target.Bounds().Min)
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(at.X), float64(at.Y))
	part := p.image.RecyclableSubImage(image.Rectangle{Max: p.scene.Crop.Size()})
	c.Target.DrawImage(part, &options)
	part.Recycle()
}
