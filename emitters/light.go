package emitters

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/render"
	"github.com/hibana-go/hibana/particles"
)

// Lighting has the layers with a Light light a drawing. The light at a pixel is
// Ambient plus theirs, so the zero value
// is black wherever theirs does not reach. It multiplies what is already on the target, the tree's sprites,
// and the layers that are Lit. It comes from the whole tree, whichever node is drawn.
type Lighting struct {
	// Ambient is the light where no particle's reaches. White leaves the scene as it
	// is, and zero is black. Its alpha is ignored.
	Ambient particles.Color
	// Radius is how far light goes, in pixels of the world. Zero means 600.
	Radius float64
	// KeepBackdrop leaves what is already on the target as it is: for a game that has
	// lit that itself, and for each drawing after the first on one target.
	KeepBackdrop bool
}

// In pixels of the world.
const defaultGlowRadius, defaultLightRadius = 192, 600

// DrawLightMap replaces the pixels of dst with the light that [System.Draw] would
// multiply them by, opaque, and cut off at 1. It is for a game with lighting of its
// own. If options has no Lighting, the map holds only the particles' light.
//
// It also fetches from the GPU what the particles will need. Drawing them afterwards,
// with the same options on a target of the same size, does not wait again.
func (s *System) DrawLightMap(dst *ebiten.Image, options *DrawOptions) {
	defer s.setProduct(s.setProduct(lightMap))
	s.Draw(dst, s.withLighting(options))
}

// DrawGlow draws the glow of the whole tree, and nothing else. Each drawing that has
// glow takes about ten passes for it, so a game that draws its emitters one at a time
// should set DisableGlow, and call this once at the end. It ignores DisableGlow, and given
// the same options and size of target, it does not wait for the GPU again.
func (s *System) DrawGlow(dst *ebiten.Image, options *DrawOptions) {
	defer s.setProduct(s.setProduct(glowOnly))
	s.Draw(dst, options)
}

// product is what a drawing makes.
type product int

const (
	wholeScene product = iota
	lightMap
	glowOnly
)

// lights is the memory that a system draws glow and light with.
type lights struct {
	sourceLists [effect.Emissions]drawList
	// mapped is what the latest light map was made for.
	mapped     lightView
	product    product
	mapOptions DrawOptions
	// These are the first ticks in which the game is no longer expected to draw emitters one
	// at a time, and to call DrawGlow.
	aloneUntil, glowOnlyUntil int

	// For looking ahead:
	otherSources drawList
	otherGlow    render.Spread
}

// lightView is all that a light map depends on, besides changes to the tree.
type lightView struct {
	canvas                  canvas
	frame                   int
	camera                  geom.Affine
	size                    image.Point
	lag, perspective, reach float64
}

// emissionFilter limits a list to the layers that give off an emission, if it is set.
type emissionFilter struct {
	set  bool
	kind effect.Emission
}

func (f emissionFilter) passes(l *effect.Layer) bool { return !f.set || l.Twins[f.kind] != nil }

// onlyParticles is the lighting of a light map that is given none.
var onlyParticles Lighting

func (l *lights) setProduct(p product) (was product) {
	was, l.product = l.product, p
	return was
}

// withLighting returns the options of a light map, in the system's own memory.
func (s *System) withLighting(options *DrawOptions) *DrawOptions {
	if s.mapOptions = (DrawOptions{}); options != nil {
		s.mapOptions = *options
	}
	s.mapOptions.Lighting, s.mapOptions.ShowBounds = cmp.Or(s.mapOptions.Lighting, &onlyParticles), false
	return &s.mapOptions
}

// checkLights refuses the options of glow and light that have no nearest value in range.
func (o *DrawOptions) checkLights() error {
	length := func(field string, pixels float64) error {
		if pixels >= 0 {
			return nil
		}
		return &particles.FieldError{Field: field, Reason: fmt.Sprintf("is %g, but must be 0 or more", pixels)}
	}
	if err := length("glowRadius", o.GlowRadius); err != nil || o.Lighting == nil {
		return err
	}
	if c := o.Lighting.Ambient; math.IsNaN(c.R) || math.IsNaN(c.G) || math.IsNaN(c.B) {
		return &particles.FieldError{Field: "lighting.ambient", Reason: "has a channel that is NaN"}
	}
	return length("lighting.radius", o.Lighting.Radius)
}

// gatherWithLights lists what a node draws, and the sources of the glow and the light.
// It returns a size that holds any source, which is the same for all the drawings of a
// frame, so that one request can serve them.
func (s *System) gatherWithLights(n *node, alone bool) (sourceSize image.Point) {
	if alone {
		s.aloneUntil = s.ticks + 2
	} else if s.product == glowOnly {
		s.glowOnlyUntil = s.ticks + 2
	}
	// A light map fetches for the drawings that are expected: those of single emitters, or the tree's.
	tree := s.product == wholeScene || (s.product == lightMap && s.aloneUntil <= s.ticks)
	glow := &s.plan.Spreads[effect.Glow]
	if s.layOutGlow(glow) && (s.product == glowOnly || (tree && !s.options.DisableGlow)) {
		s.gatherSources(n, &s.sourceLists[effect.Glow], glow, effect.Glow)
	}
	s.plan.LightsBackdrop = false
	s.plan.Spreads[effect.Light].Reset()
	if s.options.Lighting != nil && !s.closed {
		sourceSize = s.gatherLight(*s.options.Lighting, alone)
	}
	if tree && !s.closed {
		s.gather(n, &s.list, s.options.DisableCulling)
	} else {
		clear(s.list.entries)
		s.list.entries, s.list.outlines, s.list.failure = s.list.entries[:0], s.list.outlines[:0], nil
	}
	return image.Pt(max(sourceSize.X, glow.Size.X), max(sourceSize.Y, glow.Size.Y))
}

// onTarget is a length in the world, or else a default, in pixels of the target.
func (s *System) onTarget(length, fallback float64) float64 {
	return min(cmp.Or(length, fallback), particles.MaxMagnitude) * s.camera.Scale()
}

// layOutGlow says whether anything may glow.
func (s *System) layOutGlow(glow *render.Spread) bool {
	if glow.Reset(); !s.engine.Emits(effect.Glow) {
		return false
	}
	glow.LayOut(effect.Glow, s.target.Size(), s.onTarget(s.options.GlowRadius, defaultGlowRadius))
	return true
}

// gatherLight returns the size of the light's source. A game that draws its emitters one
// at a time gets one map for the whole frame.
func (s *System) gatherLight(lighting Lighting, alone bool) image.Point {
	const brightest = 100
	channel := func(v float64) float32 { return float32(min(max(v, 0), brightest)) }
	s.plan.Ambient = kernel.Vec3{X: channel(lighting.Ambient.R), Y: channel(lighting.Ambient.G), Z: channel(lighting.Ambient.B)}
	s.plan.LightsBackdrop = !lighting.KeepBackdrop && s.product == wholeScene

	light := &s.plan.Spreads[effect.Light]
	light.LayOut(effect.Light, s.target.Size(), s.onTarget(lighting.Radius, defaultLightRadius))
	if light.Kept = s.product == glowOnly; light.Kept {
		return light.Size
	}
	wanted := lightView{s.canvas, s.frames, s.camera, s.target.Size(), s.options.Lag, s.options.Perspective, lighting.Radius}
	if light.Kept = alone && s.mapped == wanted; !light.Kept && s.engine.Emits(effect.Light) {
		s.gatherSources(s.root, &s.sourceLists[effect.Light], light, effect.Light)
	}
	s.mapped = wanted
	return light.Size
}

// gatherSources lists the pools under a node that give off an emission, as a spread's
// source sees them. That reaches past the target, so a torch just out of view still
// lights the wall.
func (s *System) gatherSources(n *node, list *drawList, spread *render.Spread, kind effect.Emission) {
	outer := s.view
	defer func() { s.view = outer }()
	s.options = DrawOptions{Lag: outer.options.Lag, Perspective: outer.options.Perspective}
	s.camera, s.target = outer.camera.Then(spread.FromTarget), image.Rectangle{Max: spread.Size}
	list.only = emissionFilter{true, kind}
	if s.gather(n, list, false); !s.closed {
		spread.Take(list.entries)
	}
}

// expectGlow adds to the plan what the glow under a node will need.
func (s *System) expectGlow(n *node, gpu backend.Backend) {
	if s.layOutGlow(&s.otherGlow) {
		s.gatherSources(n, &s.otherSources, &s.otherGlow, effect.Glow)
		s.plan.ExpectSources(gpu, &s.otherGlow)
	}
}

// expectDrawGlow is expectGlow for a call of DrawGlow, if the game has been making one.
func (s *System) expectDrawGlow(gpu backend.Backend) {
	if s.glowOnlyUntil > s.ticks && s.product != glowOnly && gpu != nil {
		s.expectGlow(s.root, gpu)
	}
}

// fetchWithLights is fetch, with what a frame of several drawings needs besides.
func (s *System) fetchWithLights(n *node, alone bool, gpu backend.Backend) error {
	if s.product == lightMap {
		defer s.plan.KeepOnlyLight()
	}
	oneOfSeveral := alone || s.product != wholeScene || s.glowOnlyUntil > s.ticks
	if _, paints := gpu.(backend.Painter); !paints && oneOfSeveral && (s.plan.HasSources() || s.glowOnlyUntil > s.ticks) {
		s.plan.ExpectQuads(gpu)
	}
	if s.product != wholeScene {
		alone = s.aloneUntil > s.ticks
	}
	if !alone {
		if s.expectDrawGlow(gpu); s.closed {
			return nil
		}
	}
	return s.fetch(n, alone, gpu)
}
