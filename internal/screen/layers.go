package screen

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
)

// keptLayers is how many finished layers are kept, for drawing again unchanged.
const keptLayers = 8

// layers is the latest layers that a painter has drawn.
type layers struct {
	kept [keptLayers]layer
	next int
}

// layer is a scene, and an image with its pixels at the top left.
type layer struct {
	scene backend.Scene
	image *ebiten.Image
}

func (l *layer) shows(scene *backend.Scene) bool {
	return l.scene.Size == scene.Size && l.scene.Crop == scene.Crop && l.scene.Depth == scene.Depth && slices.Equal(l.scene.Items, scene.Items)
}

// NewTick starts on the first layer again, so that a steady game uses the same
// few images.
func (l *layers) NewTick() { l.next = 0 }

// Layer draws a scene through a painter, unless it is one that has been kept.
func (c *Canvas) Layer(painter backend.Painter, scene *backend.Scene) error {
	for i := range c.kept {
		if c.kept[i].shows(scene) {
			c.next = max(c.next, i+1)
			c.composite(&c.kept[i])
			return nil
		}
	}
	slot := c.next % keptLayers
	c.next = slot + 1
	l := &c.kept[slot]
	items := l.scene.Items[:0]
	l.scene, l.image = backend.Scene{}, atLeast(l.image, scene.Crop.Size())
	if err := painter.Paint(scene, slot); err != nil {
		return err
	}
	pixels, err := painter.Pixels(slot, true)
	if err != nil {
		return err
	}
	part := l.image.RecyclableSubImage(image.Rectangle{Max: scene.Crop.Size()})
	part.WritePixels(pixels)
	part.Recycle()
	l.scene = *scene
	l.scene.Items = append(items, scene.Items...)
	c.composite(l)
	return nil
}

func (c *Canvas) composite(l *layer) {
	at := l.scene.Crop.Min.Add(c.Target.Bounds().Min)
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(at.X), float64(at.Y))
	part := l.image.RecyclableSubImage(image.Rectangle{Max: l.scene.Crop.Size()})
	c.Target.DrawImage(part, &options)
	part.Recycle()
}
