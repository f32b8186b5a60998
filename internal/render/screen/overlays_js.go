package screen

import (
	"errors"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/render"
)

// A Transport is a way for overlays to reach Ebitengine in a browser.
type Transport string

const (
	// Direct copies a WebGPU canvas into a WebGL texture, in the same frame.
	Direct Transport = "direct"
	// Late reads the pixels back, and shows the latest that have arrived.
	Late Transport = "late"
)

// overlays is the latest requests that a painter has painted.
type overlays struct {
	painter backend.Painter
	// transport is empty until it is chosen. refusal is why it is not Direct.
	transport Transport
	refusal   error
	kept      []*keptPicture
	current   *keptPicture // the one that the drawing is using
	batch     int          // of the plan, which current is for
	lateOverlays
}

// keptPicture is a picture, and what its transport knows of it.
type keptPicture struct {
	picture
	directPicture
	latePicture
}

// Transport returns the one in use, and why that is not Direct.
func (o *overlays) Transport() (_ Transport, refusal error) { return o.transport, o.refusal }

// UseTransport starts again with a painter. An empty transport is the best that works.
func (o *overlays) UseTransport(painter backend.Painter, transport Transport) {
	for _, img := range o.overlayImages() {
		deallocate(img)
	}
	*o = overlays{painter: painter, transport: transport}
}

// DropOverlays frees the kept pictures, whose painter is gone.
func (o *overlays) DropOverlays() { o.UseTransport(nil, "") }

func (o *overlays) overlayImages() []*ebiten.Image {
	images := []*ebiten.Image{o.unpacked}
	for _, kept := range o.kept {
		images = append(images, kept.image)
	}
	return images
}

// Holds says whether a plan's overlays can be drawn with no Fetch.
func (c *Canvas) Holds(plan *render.Plan, painter backend.Painter) bool {
	if plan.Overlays() == 0 {
		return true
	}
	return painter == c.painter && c.find(plan, 0)
}

// find makes current the kept picture that is for a batch of a plan, if there is one.
func (c *Canvas) find(plan *render.Plan, batch int) bool {
	c.current, c.batch = nil, batch
	if c.transport == Late {
		return c.findLate(plan, batch)
	}
	for _, kept := range c.kept {
		if kept.request.Holds(plan, batch) {
			c.current = kept
			return true
		}
	}
	return false
}

// Fetch sets a painter painting all of a plan's overlays. It never waits.
func (c *Canvas) Fetch(plan *render.Plan, painter backend.Painter) error {
	if painter != c.painter {
		c.UseTransport(painter, "")
	}
	return c.fetch(plan, 0)
}

func (c *Canvas) fetch(plan *render.Plan, batch int) error {
	if c.current, c.batch = nil, batch; c.transport != Late {
		err := c.tryDirect(plan, batch)
		switch {
		case errors.Is(err, errNoDirectTransport):
			c.UseTransport(c.painter, Late)
			c.refusal = err
		case errors.Is(err, atlas.ErrNoGame) && c.transport == "":
			return nil // there is no WebGL yet, and so nothing to be seen
		default:
			return err
		}
	}
	return c.fetchLate(plan, batch)
}

func (c *Canvas) tryDirect(plan *render.Plan, batch int) error {
	source, ok := c.painter.(presenter)
	if !ok {
		return fmt.Errorf("%w: the backend has no canvas", errNoDirectTransport)
	}
	if c.transport == "" {
		if err := testDirectTransport(source); err != nil {
			return err
		}
		c.transport = Direct
	}
	return c.fetchDirect(source, plan, batch)
}

func (c *Canvas) drawOverlay(plan *render.Plan, number int, _ backend.Painter) error {
	if batch := plan.Batch(number); batch != c.batch && !c.find(plan, batch) {
		if err := c.fetch(plan, batch); err != nil {
			return err
		}
	}
	if c.current == nil {
		return nil
	}
	if c.transport == Late {
		return c.drawLate(plan, number)
	}
	if o, found := c.current.request.Find(plan, number); found && !gl.lost() {
		c.composite(c.Target, &c.current.picture, o)
		c.current.queue = gl.currentQueue()
	}
	return nil
}
