package emitters

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/render"
	"github.com/hibana-go/hibana/internal/render/mesh"
	"github.com/hibana-go/hibana/internal/render/screen"
	"github.com/hibana-go/hibana/internal/render/software"
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/particles"
)

// DrawOptions are the options of drawing. The zero value draws the world's
// pixels on the target's.
type DrawOptions struct {
	// GeoM is the camera: it maps the world to the target.
	GeoM ebiten.GeoM
	// Lag draws particles as they were this fraction of a tick before the latest
	// update. It is clamped to between 0 and 1. A game that draws more often than
	// it updates passes 1 minus the fraction of the next tick that has gone by, and
	// places its camera and nodes for that same moment.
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
	// Lighting has particles light the scene. Nil is no lighting, and the layers'
	// Light and Lit then do nothing.
	Lighting *Lighting
	// GlowRadius is how far glow spreads, in pixels of the world. Zero means 192.
	GlowRadius float64
	// DisableGlow leaves out every layer's Glow, for speed, or for [System.DrawGlow] to add.
	DisableGlow bool
}

// canvas carries out a plan on a target, in coordinates whose zero is its corner.
// The painter is the GPU backend, or nil if that does not paint.
type canvas interface {
	// Holds says whether the plan's overlays can be drawn with no Fetch.
	Holds(plan *render.Plan, painter backend.Painter) bool
	Fetch(plan *render.Plan, painter backend.Painter) error
	Begin(plan *render.Plan, pools []mesh.Pool) error
	Do(plan *render.Plan, step int, painter backend.Painter) error
	BeginPalette(pass *render.ArtPass)
	EndPalette(pass *render.ArtPass) error
	End()
	Outline(area image.Rectangle, color [4]byte)
}

// drawing is the memory that a system draws with.
type drawing struct {
	canvas   canvas // nil except while drawing
	screen   screen.Canvas
	software software.Canvas
	sources  render.Sources
	plan     render.Plan
	view
	list     drawList
	measurer sim.Measurer
	lookahead
	lights
	routes
	// drawnFrom is the GPU backend that the kept overlays and the costs are of.
	drawnFrom backend.Backend
}

// Draw draws the tree on dst, and changes nothing, so it may be called any
// number of times a frame. options may be nil. A failure becomes a notice.
func (s *System) Draw(dst *ebiten.Image, options *DrawOptions) { s.Root().Draw(dst, options) }

// Draw draws only this node and those inside it, where [System.Draw] would. A
// game with a scene graph of its own calls it for each emitter in turn; the first
// call then fetches from the GPU what the others will need.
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
	s.software.Target = dst
	return s.draw(s.root, &s.software, dst.Rect, options)
}

// clamped returns the options with each number brought into its range, or an error
// for one that has no nearest value there.
func (o *DrawOptions) clamped() (DrawOptions, error) {
	if o == nil {
		return DrawOptions{}, nil
	}
	clamped := *o
	if clamped.Lag = min(max(o.Lag, 0), 1); o.Perspective > 0 {
		clamped.Perspective = min(max(o.Perspective, 1e-3), particles.MaxMagnitude)
	}
	switch {
	case math.IsNaN(o.Lag):
		return clamped, &particles.FieldError{Field: "lag", Reason: "is NaN, but must be from 0 to 1"}
	case !affineOf(o.GeoM).Within(largestScale, largestScale*particles.MaxMagnitude):
		return clamped, &particles.FieldError{Field: "geoM", Reason: "is not finite, or scales by more than a million"}
	case !(o.Perspective >= 0):
		return clamped, &particles.FieldError{Field: "perspective", Reason: fmt.Sprintf("is %g, but must be 0 or more", o.Perspective)}
	}
	return clamped, o.checkLights()
}

// draw plans the drawing of a node, fetches what that needs from the GPU, and then
// carries the plan out. What cannot be drawn is left out, and gives the error.
func (s *System) draw(n *node, target canvas, bounds image.Rectangle, options *DrawOptions) error {
	s.canvas = target
	defer func() {
		target.End()
		s.canvas, s.screen.Target, s.software.Target = nil, nil, nil
	}()
	clamped, err := options.clamped()
	if err != nil || bounds.Empty() {
		return err
	}
	failure := s.depth.read()
	s.lookThrough(clamped, bounds)
	alone := n.kind == emitterKind
	s.noteDrawing(n, alone, bounds)
	if n == s.root {
		s.measureActive()
	}
	sourceSize := s.gatherWithLights(n, alone)
	if s.closed {
		return nil
	}

	cpu, gpu := s.engine.Backends.CPU(), s.engine.Backends.GPU()
	painter, _ := gpu.(backend.Painter)
	s.plan.Make(render.Target{Size: bounds.Size(), Depth: s.depth.pixels, Unculled: clamped.DisableCulling, SourceSize: sourceSize}, s.routing(), s.list.entries)
	failure = cmp.Or(failure, s.shadeGases())
	if err := s.fetchWithLights(n, alone, gpu); err != nil {
		failure, painter = cmp.Or(failure, s.checkGPU(gpu, err)), nil
	}
	if s.closed {
		return nil
	}
	if gpu != s.engine.Backends.GPU() {
		gpu = nil
	}
	failure = cmp.Or(s.list.failure, failure, s.checkGPU(gpu, s.sources.Locate(&s.plan, cpu, gpu, &s.screen.Stats)))
	failure = cmp.Or(failure, target.Begin(&s.plan, s.sources.Pools))
	paletted := s.product != lightMap
	if paletted {
		s.beginPalette(target)
	}

	// A Drawable may close the system, or find that the GPU has failed.
	for i := 0; i < len(s.plan.Steps) && !s.closed; i++ {
		if gpu != s.engine.Backends.GPU() {
			painter = nil
		}
		switch step := s.plan.Steps[i]; step.Kind {
		case render.DrawSprite:
			s.drawSprite(&s.list.sprites[step.From])
		case render.AddGlow:
			failure = cmp.Or(failure, s.addGlow(target, i))
		case render.DrawGas:
			failure = cmp.Or(failure, s.drawGas(target, i))
		case render.DrawOverlay:
			failure = cmp.Or(failure, s.checkGPU(gpu, target.Do(&s.plan, i, painter)))
		default:
			failure = cmp.Or(failure, target.Do(&s.plan, i, painter))
		}
	}
	if paletted {
		failure = cmp.Or(failure, s.endPalette(target))
	}
	for i := 0; i < len(s.list.outlines) && !s.closed; i++ {
		target.Outline(s.list.outlines[i].area, s.list.outlines[i].color)
	}
	return failure
}

// measureActive finds the bounds of the emitters that have moved, on all cores.
func (s *System) measureActive() {
	for _, n := range s.active {
		if n.instance != nil && n.hasParticles && !n.hidden {
			s.measurer.Add(n.instance)
		}
	}
	s.measurer.Run(&s.engine.Workers)
}

// checkGPU returns an error of the GPU backend, unless that ends the backend, which
// makes a notice of its own.
func (s *System) checkGPU(gpu backend.Backend, err error) error {
	if err == nil || s.engine.Check(gpu, err) == nil || gpu != s.engine.Backends.GPU() {
		return nil
	}
	return err
}

// fetch gets what the plan of a node needs from the GPU backend, in at most one wait.
func (s *System) fetch(n *node, alone bool, gpu backend.Backend) error {
	painter, paints := gpu.(backend.Painter)
	if !s.sources.Lacks(&s.plan, gpu) && (!paints || s.canvas.Holds(&s.plan, painter)) {
		return nil
	}
	if alone && !s.lookedAhead {
		if s.lookAhead(n, gpu); s.closed || gpu != s.engine.Backends.GPU() {
			return nil
		}
	} else if alone && s.sources.Mirrors(s.list.entries, gpu) && s.sources.MirrorsSources(&s.plan, gpu) {
		// The camera is not the one expected, but the particles themselves are here.
		s.plan.Make(s.plan.Target, render.Routing{QuadsOnly: true}, s.list.entries)
		return nil
	}
	if paints {
		return s.canvas.Fetch(&s.plan, painter)
	}
	return s.sources.Gather(&s.plan, gpu, &s.screen.Stats)
}

func (s *System) drawSprite(sprite *listedSprite) {
	if n := sprite.node.live(); n != nil && n.drawable != nil && s.screen.Target != nil {
		var tint ebiten.ColorScale
		t := sprite.tint
		tint.Scale(t.X*t.W, t.Y*t.W, t.Z*t.W, t.W)
		corner := s.screen.Target.Bounds().Min // a lit sprite may be drawn on an image of its own
		n.drawable.Draw(s.screen.Target, geoMOf(sprite.transform.Then(geom.Affine{A: 1, D: 1, X: float64(corner.X), Y: float64(corner.Y)})), tint)
	}
}

func (s *System) startDrawing() {
	s.sources.Workers, s.sources.World = &s.engine.Workers, &s.engine.World.Table
	s.screen.Sources, s.software.Sources = &s.sources, &s.sources
	s.drawnFrom = s.engine.Backends.GPU()
}

// closeDrawing comes before the engine is closed, whose memory the workers may be reading.
func (s *System) closeDrawing() {
	s.screen.Close()
	s.meter.Close()
}

// drawingTick tells the drawing side that the particles have been stepped.
func (s *System) drawingTick() {
	s.forgetEvicted()
	s.followGPU()
	s.measureCosts(false)
	s.screen.NewTick()
	s.screen.AgeGases()
	s.screen.Stats = render.Stats{}
	s.newTick()
}

// followGPU drops what was kept of a GPU backend that has been replaced.
func (s *System) followGPU() {
	if gpu := s.engine.Backends.GPU(); gpu != s.drawnFrom {
		s.screen.DropOverlays()
		s.sources.Forget()
		s.meter.Close()
		s.routes, s.drawnFrom = routes{}, gpu
	}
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
	_, anyArt := s.engine.CoarsestArt()
	for _, l := range layers {
		if err := s.screen.Preload(l, anyArt || s.art != nil); err != nil && !errors.Is(err, atlas.ErrNoGame) {
			return err
		}
	}
	return nil
}
