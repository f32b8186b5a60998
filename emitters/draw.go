package emitters

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/render/mesh"
	"github.com/hibana-go/hibana/internal/render/screen"
	"github.com/hibana-go/hibana/internal/render/software"
	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// DrawOptions are the options of drawing. The zero value draws the world's
// pixels on the target's.
type DrawOptions struct {
	// GeoM is the camera: it maps the world to the target.
	GeoM ebiten.GeoM
	// Lag draws particles as they were this share of a tick before the latest
	// update, from 0 to 1. A game that draws more often than it updates passes
	// 1 minus the share of the next tick that has gone by, and places its
	// camera and nodes for that same moment.
	Lag float64
	// Perspective is the camera's z, in pixels: particles nearer to it are drawn
	// larger and farther from the target's centre, and those in the last tenth
	// of the way not at all. Zero is no perspective.
	Perspective float64
	// ShowBounds outlines the bounds of each node that is drawn.
	ShowBounds bool
	// DisableCulling draws what the bounds say cannot be seen. The pixels are
	// the same, only slower.
	DisableCulling bool
}

// canvas is a target for particles, in coordinates whose zero is its corner.
type canvas interface {
	Layer(painter backend.Painter, scene *backend.Scene) error
	BeginHaze(area image.Rectangle)
	EndHaze(area image.Rectangle, strength float32) error
	Frame(area image.Rectangle, color [4]byte)
}

// drawing is the memory that a system draws with.
type drawing struct {
	canvas  canvas // nil except while drawing
	screen  screen.Canvas
	raster  software.Canvas
	builder mesh.Builder
	scene   backend.Scene
	// layersFrom is the backend that painted the screen's kept layers.
	layersFrom backend.Backend
	plan
}

// Draw draws the tree on dst, and changes nothing, so it may be called any
// number of times a frame. options may be nil. A failure becomes a notice.
func (s *System) Draw(dst *ebiten.Image, options *DrawOptions) { s.Root().Draw(dst, options) }

// Draw draws only this node and those inside it, where [System.Draw] would. A
// game with a scene graph of its own calls it for each emitter in turn.
func (h Node) Draw(dst *ebiten.Image, options *DrawOptions) {
	n, s := h.live(), h.system
	if n == nil {
		return
	}
	err := s.usable()
	if err == nil && dst == nil {
		err = &particles.FieldError{Field: "dst", Reason: "is nil"}
	}
	if err == nil {
		s.screen.Target, s.engine.Backends.OnScreen = dst, true
		err = s.draw(n, &s.screen, dst.Bounds(), options)
		s.screen.Target = nil
	}
	if err != nil {
		s.notify(fmt.Errorf("drawing: %w", err))
	}
}

// Render is Draw on an ordinary image, and needs no display or running game
// unless the backend is Kage. The game's own sprites are left out.
func (s *System) Render(dst *image.RGBA, options *DrawOptions) error {
	if err := s.usable(); err != nil {
		return err
	}
	if dst == nil {
		return &particles.FieldError{Field: "dst", Reason: "is nil"}
	}
	s.raster.Target = dst
	err := s.draw(s.root, &s.raster, dst.Rect, options)
	s.raster.Target = nil
	return err
}

func (o *DrawOptions) check() error {
	if !(o.Lag >= 0 && o.Lag <= 1) {
		return &particles.FieldError{Field: "lag", Reason: fmt.Sprintf("is %g, but must be from 0 to 1", o.Lag)}
	}
	if !affineOf(o.GeoM).Within(largestScale, largestScale*particles.MaxMagnitude) {
		return &particles.FieldError{Field: "geoM", Reason: "is not finite, or scales by more than a million"}
	}
	if o.Perspective == 0 {
		return nil
	}
	return world.Number("perspective", o.Perspective, 1e-3)
}

func (s *System) draw(n *node, target canvas, bounds image.Rectangle, options *DrawOptions) error {
	if options == nil {
		options = &DrawOptions{}
	}
	if err := cmp.Or(options.check(), s.depth.read()); err != nil || bounds.Empty() {
		return err
	}
	s.canvas = target
	defer func() { s.canvas = nil }()
	s.begin(options, bounds)
	s.gather(n)
	s.scene = backend.Scene{Size: bounds.Size(), Depth: s.depth.pixels}
	if s.closed {
		return nil
	}

	var failure error
	for i := range s.lists {
		list := &s.lists[i]
		if locator, ok := list.home.(backend.Locator); ok && len(list.items) > 0 {
			if err := s.engine.Check(list.home, locator.Locate(list.items, s.scene.Size)); err != nil {
				failure, list.home = err, nil
			}
		}
	}
	// A Drawable may close the system.
	for i := 0; i < len(s.runs) && !s.closed; i++ {
		failure = cmp.Or(failure, s.drawRun(&s.runs[i]))
	}
	for i := 0; i < len(s.frames) && !s.closed; i++ {
		target.Frame(s.frames[i].area, s.frames[i].color)
	}
	return failure
}

func (s *System) drawRun(r *run) error {
	if r.list == nil {
		if n := r.sprite.live(); n != nil && s.screen.Target != nil {
			var tint ebiten.ColorScale
			tint.Scale(r.tint.X*r.tint.W, r.tint.Y*r.tint.W, r.tint.Z*r.tint.W, r.tint.W)
			n.drawable.Draw(s.screen.Target, geoMOf(r.transform.Then(geom.Affine{A: 1, D: 1, X: s.corner.X, Y: s.corner.Y})), tint)
		}
		return nil
	}
	home := r.list.home
	if home == nil || (r.list == &s.lists[onGPU] && home != s.engine.Backends.GPU()) {
		return nil // the backend has just failed
	}
	s.scene.Items, s.scene.Crop = r.list.items[r.from:r.to], r.area
	if r.haze > 0 {
		s.canvas.BeginHaze(r.area)
	}
	var err error
	switch home := home.(type) {
	case backend.Painter:
		err = s.engine.Check(r.list.home, s.canvas.Layer(home, &s.scene))
	case backend.Locator:
		if s.screen.Target != nil {
			err = s.builder.Stream(home, r.list.items, r.from, r.to, s.screen.Offset(), &s.scene, &s.screen)
		} else {
			// The Go rasteriser takes them all at once, to sum them before it rounds.
			err = s.raster.Quads(&s.scene, s.builder.Build(home, r.list.items, r.from, r.to, kernel.Vec2{}))
		}
	}
	if r.haze > 0 {
		err = cmp.Or(err, s.canvas.EndHaze(r.area, r.haze))
	}
	if err != nil && r.list == &s.lists[onGPU] && home != s.engine.Backends.GPU() {
		return nil // giving the backend up has made its own notice
	}
	return err
}

func (s *System) startDrawing() {
	s.builder.Workers, s.raster.Workers = &s.engine.Workers, &s.engine.Workers
	s.layersFrom = s.engine.Backends.GPU()
}

// drawingTick tells the drawing side that the particles have been stepped.
func (s *System) drawingTick() {
	s.forgetEvicted()
	if gpu := s.engine.Backends.GPU(); gpu != s.layersFrom {
		s.screen.DropLayers()
		s.layersFrom = gpu
	}
	s.screen.NewTick()
}

// forgetEvicted frees the textures of atlases that the engine has let go.
func (s *System) forgetEvicted() {
	for _, a := range s.engine.Evicted {
		s.screen.Forget(a)
	}
	s.engine.Evicted = nil
}

func (s *System) drawingBehind() bool { return s.screen.Behind() }

// prepareDrawing does ahead of time what first drawing some layers would.
func (s *System) prepareDrawing(layers []*effect.Layer) error {
	for _, l := range layers {
		if err := s.screen.Preload(l); err != nil && !errors.Is(err, atlas.ErrNoGame) {
			return err
		}
	}
	return nil
}
