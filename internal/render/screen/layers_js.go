package screen

import (
	"errors"
	"fmt"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect/atlas"
)

// A Route is a way for a layer to reach Ebitengine in a browser, where waiting
// for its pixels would take several frames.
type Route string

const (
	// Direct copies a WebGPU canvas into a WebGL texture, in the same frame.
	Direct Route = "direct"
	// Late reads the pixels back, and shows the latest that have arrived.
	Late Route = "late"
)

// Routes lets tests set and see the route of every canvas.
var Routes struct {
	// Forced is empty unless a test sets it. Where Direct is forced and does not
	// work, drawing fails.
	Forced Route
	// Taken is the route of the latest layer, and Behind is its canvas's.
	Taken  Route
	Behind bool
	// Refusal is why a canvas last gave up the direct route.
	Refusal error
}

// layers is the latest layers that a painter has drawn.
type layers struct {
	painter backend.Painter
	route   Route // empty until it is chosen
	forced  Route
	kept    []*layer
	lateLayers
}

// layer is a picture, and what its route knows of it.
type layer struct {
	picture
	directLayer
	lateLayer
}

// Layer draws a scene through a painter, unless it is one that has been kept.
func (c *Canvas) Layer(painter backend.Painter, scene *backend.Scene) error {
	if painter != c.painter || Routes.Forced != c.forced {
		c.startOver(painter, "")
	}
	defer func() { Routes.Behind = c.Behind() }()
	if c.forced == Late {
		c.route = Late
	}
	if c.route != Late {
		err := c.tryDirect(scene)
		switch {
		case errors.Is(err, errNoDirectRoute) && c.forced != Direct:
			Routes.Refusal = err
			c.startOver(painter, Late)
		case errors.Is(err, atlas.ErrNoGame) && c.route == "":
			// There is no WebGL to test yet.
		default:
			Routes.Taken = Direct
			return err
		}
	}
	Routes.Taken = Late
	return c.drawLate(scene)
}

func (c *Canvas) tryDirect(scene *backend.Scene) error {
	source, ok := c.painter.(presenter)
	if !ok {
		return fmt.Errorf("%w: the backend has no canvas", errNoDirectRoute)
	}
	if c.route == "" {
		if err := testDirectRoute(source); err != nil {
			return err
		}
		c.startOver(c.painter, Direct)
	}
	return c.drawDirect(source, scene)
}

// DropLayers frees the kept layers, whose painter is gone.
func (l *layers) DropLayers() { l.startOver(nil, "") }

func (l *layers) startOver(painter backend.Painter, route Route) {
	for _, kept := range l.kept {
		deallocate(kept.image)
	}
	*l = layers{painter: painter, route: route, forced: Routes.Forced}
}
