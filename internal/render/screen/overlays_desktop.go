//go:build !js

package screen

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/render"
)

// keptPictures is how many painted requests are kept, for drawing again unchanged.
const keptPictures = 4

// overlays is the latest requests that a painter has painted.
type overlays struct {
	kept    [keptPictures]picture
	next    int
	current *picture // the one that the drawing is using
}

// NewTick starts on the first picture again, so that a steady game uses the same
// few images.
func (o *overlays) NewTick() { o.next = 0 }

// DropOverlays frees the kept pictures, whose painter is gone.
func (o *overlays) DropOverlays() {
	for _, img := range o.overlayImages() {
		deallocate(img)
	}
	*o = overlays{}
}

func (o *overlays) overlayImages() (images []*ebiten.Image) {
	for i := range o.kept {
		images = append(images, o.kept[i].image)
	}
	return images
}

// Behind says that the latest drawing showed older particles than it was asked
// for, so the game should draw again. That happens only in browsers.
func (*overlays) Behind() bool { return false }

// Holds says whether a plan's overlays can be drawn with no Fetch.
func (c *Canvas) Holds(plan *render.Plan, _ backend.Painter) bool {
	if plan.Overlays() == 0 {
		return true
	}
	for i := range c.kept {
		if c.kept[i].request.Holds(plan, 0) {
			c.next, c.current = max(c.next, i+1), &c.kept[i]
			return true
		}
	}
	return false
}

// Fetch gets all that a plan needs from a painter, in one wait.
func (c *Canvas) Fetch(plan *render.Plan, painter backend.Painter) error {
	c.current, c.next = &c.kept[c.next%keptPictures], c.next%keptPictures+1
	return c.fetch(plan, 0, painter)
}

func (c *Canvas) fetch(plan *render.Plan, batch int, painter backend.Painter) error {
	c.Stats.Waits++
	err := c.Sources.Paint(plan, batch, painter, 0, &c.current.request, &c.result)
	if err == nil {
		c.upload(c.current, &c.result)
	}
	return err
}

func (c *Canvas) drawOverlay(plan *render.Plan, number int, painter backend.Painter) error {
	o, found := c.current.request.Find(plan, number)
	if !found && plan.Batch(number) > 0 {
		if err := c.fetch(plan, plan.Batch(number), painter); err != nil {
			return err
		}
		o, found = c.current.request.Find(plan, number)
	}
	if found {
		c.composite(c.Target, c.current, o)
	}
	return nil
}
