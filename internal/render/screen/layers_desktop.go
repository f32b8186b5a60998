//go:build !js

package screen

import "github.com/hibana-go/hibana/internal/backend"

// keptLayers is how many finished layers are kept, for drawing again unchanged.
const keptLayers = 8

// layers is the latest layers that a painter has drawn.
type layers struct {
	kept [keptLayers]picture
	next int
}

// NewTick starts on the first layer again, so that a steady game uses the same
// few images.
func (l *layers) NewTick() { l.next = 0 }

// DropLayers frees the kept layers, whose painter is gone.
func (l *layers) DropLayers() {
	for i := range l.kept {
		deallocate(l.kept[i].image)
	}
	*l = layers{}
}

// Behind says that the latest drawing showed an older layer than it was asked
// for, so the game should draw again. That happens only in browsers.
func (*layers) Behind() bool { return false }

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
	if err := painter.Paint(scene, slot); err != nil {
		return err
	}
	pixels, err := painter.Pixels(slot, true)
	if err != nil {
		return err
	}
	c.kept[slot].write(scene, pixels)
	c.composite(&c.kept[slot])
	return nil
}
