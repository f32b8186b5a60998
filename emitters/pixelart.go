package emitters

import (
	"cmp"
	"image"
	"math"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/render"
	"github.com/hibana-go/hibana/particles"
)

// systemArt is the pixel art that the game has set for a whole system.
type systemArt struct {
	art     *particles.PixelArt
	palette *effect.Palette
	// The palettes' passes round the drawing that is under way, and round its glow.
	wholePass, glowPass render.ArtPass
}

// PixelArt returns a copy of what [System.SetPixelArt] was given.
func (s *System) PixelArt() *particles.PixelArt {
	if s.art == nil {
		return nil
	}
	return clone.Of(s.art)
}

// SetPixelArt draws every effect as pixel art, or with nil, only those that ask for it.
// An effect with a [particles.Effect.PixelArt] of its own keeps that one's Size.
//
// The palette is applied last, to every pixel that a drawing has changed, so it holds
// for glow, light and the sprites in the tree too. A target that had only the palette's
// colours still has only those.
func (s *System) SetPixelArt(art *particles.PixelArt) error {
	if err := s.usable(); err != nil {
		return err
	}
	if err := (&particles.Effect{PixelArt: art, Layers: make([]particles.Layer, 1)}).Validate(); err != nil {
		return err
	}
	s.setPixelArt(art)
	return nil
}

func (s *System) setPixelArt(art *particles.PixelArt) {
	if s.systemArt, s.stir = (systemArt{palette: effect.PaletteOf(art)}), true; art != nil {
		s.art = clone.Of(art)
	}
}

// largestArtPixel bounds an art pixel's side on the target, however far the camera zooms.
const largestArtPixel = 4096

// artPixel is the side on the target of an art pixel with a PixelArt's Size.
func (p *view) artPixel(size float64) float64 {
	side := min(max(size*p.camera.Scale(), 1), largestArtPixel)
	if whole := math.Round(side); math.Abs(side-whole) < 1e-6 {
		return whole
	}
	return side
}

// artGrid is how a camera sees pixel art. The zero value is for what is smooth.
type artGrid struct {
	// side is an art pixel's, and corner is where the world's origin is, on the target.
	side   float64
	corner particles.Vec2
}

// gridFor returns the grid of an effect's own pixel art or, if that is nil, the system's.
func (s *System) gridFor(art *particles.PixelArt) artGrid {
	if art == nil {
		if art = s.art; art == nil {
			return artGrid{}
		}
	}
	g := artGrid{s.artPixel(art.Size), particles.Vec2{X: s.camera.X, Y: s.camera.Y}}
	if g.side == math.Round(g.side) {
		// Ebitengine rounds a sprite's place in this way.
		g.corner = particles.Vec2{X: math.Floor(g.corner.X + 0.5), Y: math.Floor(g.corner.Y + 0.5)}
	}
	return g
}

// camera returns the camera that particles on the grid are drawn through.
func (g artGrid) camera(camera geom.Affine) geom.Affine {
	if g.side == 0 {
		return camera
	}
	camera.X, camera.Y = g.corner.X, g.corner.Y
	if math.Mod(g.side, 2) == 0 {
		// No pixel is at the middle of such an art pixel, so the one past it is sampled.
		camera.X, camera.Y = camera.X+0.5, camera.Y+0.5
	}
	return camera
}

// artReach is how many art pixels further a particle can reach once it is on a grid:
// by its rounded size, its rounded place, and the rest of the art pixels that it touches.
const artReach = 3

// margin is the pixels of the target that a particle on the grid can cover past its bounds.
func (g artGrid) margin() float64 { return edgeMargin + artReach*g.side }

// marginOf is a margin that serves whatever a node holds.
func (s *System) marginOf(n *node) float64 {
	size, found := s.engine.CoarsestArt()
	if s.art != nil {
		size, found = max(size, s.art.Size), true
	}
	if !found || n.kind == spriteKind {
		return edgeMargin
	}
	return artGrid{side: s.artPixel(size)}.margin()
}

// art returns the grid as a plan takes it, with a palette that may be nil.
func (g artGrid) art(palette *effect.Palette) render.Art {
	pattern := 4 * g.side // of dithering
	corner := func(v float64) float32 { return float32(v - pattern*math.Ceil(v/pattern)) }
	return render.Art{Grid: kernel.Vec3{X: corner(g.corner.X), Y: corner(g.corner.Y), Z: float32(g.side)}, Palette: palette}
}

// putOnGrid makes a pool's entry pixel art. transform is its emitter's.
func (s *System) putOnGrid(e *render.Entry, g artGrid, palette *effect.Palette, transform geom.Affine) {
	x, y := float64(e.View.Window.OriginX), float64(e.View.Window.OriginY)
	if e.Layer.Space == particles.SpaceLocal {
		x, y = transform.Apply(x, y)
	}
	// Leaving out the camera's offset makes this the very same number as it scrolls.
	x, y = s.camera.Linear().Apply(x, y)
	e.View.Pixel, e.View.GridPhase = float32(g.side), kernel.Vec2{X: float32(math.Mod(x, g.side)), Y: float32(math.Mod(y, g.side))}
	e.Art, e.Largest = g.art(palette), e.Largest+artReach*float32(g.side)
}

// beginPalette comes before the steps of a drawing, and endPalette after them.
func (s *System) beginPalette(target canvas) {
	if s.wholePass = (render.ArtPass{}); s.palette == nil || len(s.plan.Steps) == 0 {
		return
	}
	changed := s.glowArea()
	for i := range s.list.entries {
		changed = changed.Union(s.plan.Drawn(s.list.entries[i].Area))
	}
	if s.plan.LightsBackdrop {
		changed = s.target
	}
	s.wholePass = s.palettePass(s.art, s.palette, changed)
	target.BeginPalette(&s.wholePass)
}

func (s *System) endPalette(target canvas) error {
	if s.wholePass.Palette == nil || s.closed {
		return nil
	}
	return target.EndPalette(&s.wholePass)
}

// palettePass covers every art pixel that an area touches.
func (s *System) palettePass(art *particles.PixelArt, palette *effect.Palette, area image.Rectangle) render.ArtPass {
	g := s.gridFor(art)
	return render.ArtPass{Art: g.art(palette), Area: area.Inset(-int(g.margin())).Intersect(s.target)}
}

func (s *System) glowArea() (box image.Rectangle) {
	glow := &s.plan.Spreads[effect.Glow]
	for _, cells := range glow.Areas {
		box = box.Union(glow.OnTarget(cells, s.plan.Size))
	}
	return box
}

// sharedArt finds whether the effects in a list all have one palette of their own.
type sharedArt struct {
	first *effect.Compiled
	mixed bool
}

func (a *sharedArt) share(e *effect.Compiled) {
	if a.first == nil {
		a.first = e
	}
	a.mixed = a.mixed || e.Palette == nil || !e.Palette.Equal(a.first.Palette) || e.Source.PixelArt.Size != a.first.Source.PixelArt.Size
}

// addGlow takes the step that lays all of a drawing's glow on the target. If the effects
// that glow have one palette of their own, the glow is in it too.
func (s *System) addGlow(target canvas, step int) error {
	glowing := s.sourceLists[effect.Glow].sharedArt
	if glowing.first == nil || glowing.mixed {
		return target.Do(&s.plan, step, nil)
	}
	s.glowPass = s.palettePass(glowing.first.Source.PixelArt, glowing.first.Palette, s.glowArea())
	target.BeginPalette(&s.glowPass)
	return cmp.Or(target.Do(&s.plan, step, nil), target.EndPalette(&s.glowPass))
}
