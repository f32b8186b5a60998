package conformance_test

import (
	"image"
	"image/color"
	"math"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/arbitrary"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// eachCorner visits the corners of the sprites that a layer draws, in its own
// space, before small ones are widened to a pixel.
func eachCorner(s *stage, e emitters.Emitter, layer int, lag float64, visit func(corner particles.Vec3)) {
	in := probe.Instance(e)
	if in.Count(layer) == 0 {
		return
	}
	var item backend.Item
	in.Item(layer, geom.Identity, lag, &item)
	window := &item.View.Window
	memory := kernel.Memory{Slots: make([]kernel.Slot, window.Capacity), Traits: make([]kernel.Traits, window.Capacity)}
	memory.World = &probe.Inspect(s.System).Engine.World.Table
	s.must(in.Backend().Read(item.Page, int(window.Base), memory.Slots, memory.Traits))
	window.Base, item.View.Offset = 0, kernel.Vec2{} // the origin is added below, in float64
	for index := range window.Count {
		spot, form := kernel.Locate(&memory, &item.View, &item.Layer.Rules, index)
		if spot.W < 0 {
			continue
		}
		if item.Layer.Order == particles.OrderY { // spot has its y in place of its z
			spot.Z = float32((in.Extent(layer).Box.Z.Low + in.Extent(layer).Box.Z.High) / 2)
		}
		x, y := float64(window.OriginX)+float64(spot.X), float64(window.OriginY)+float64(spot.Y)
		sin, cos := math.Sincos(float64(form.Z))
		for corner := range 4 {
			u, v := float64(form.X)*(float64(corner&1)-0.5), float64(form.Y)*(float64(corner>>1)-0.5)
			visit(particles.Vec3{X: x + u*cos - v*sin, Y: y + u*sin + v*cos, Z: float64(spot.Z)})
		}
	}
}

// transformOf works out a node's transform in the world from its settings alone.
func transformOf(node emitters.Node) geom.Affine {
	transform := geom.Identity
	for ; node.Valid(); node = node.Parent().Node {
		x, y := node.Scale()
		own := geom.Affine{A: x, D: y}.Then(geom.Rotation(node.Rotation()))
		own.X, own.Y = node.Position()
		transform = transform.Then(own)
	}
	return transform
}

func holds(b emitters.Bounds, x, y float64) bool {
	const rounding = 1e-6 // of float64, 10 million pixels out
	return x >= b.MinX-rounding && x <= b.MaxX+rounding && y >= b.MinY-rounding && y <= b.MaxY+rounding
}

// checkCorners holds each corner to its layer's own extent, which no neighbour's
// slack can hide, and to the bounds of each node that shows it.
func (r *randomScene) checkCorners(e emitters.Emitter, lag float64) {
	var holders []emitters.Bounds
	for node := e.Node; node.Valid(); node = node.Parent().Node {
		if holders = append(holders, node.Bounds()); !node.Visible() {
			break
		}
	}
	in, transform := probe.Instance(e), transformOf(e.Node)
	for i, l := range in.Effect.Layers {
		box := in.Extent(i).Box
		eachCorner(r.stage, e, i, lag, func(at particles.Vec3) {
			r.corners++
			if box.Union(geom.Point(at.X, at.Y, at.Z)) != box {
				r.t.Fatalf("layer %d has a corner at %v, outside %v, at lag %v:\n%s", i, at, box, lag, arbitrary.Describe(e.Effect()))
			}
			if l.Space == particles.SpaceLocal {
				at.X, at.Y = transform.Apply(at.X, at.Y)
			}
			for depth, b := range holders {
				if !holds(b, at.X, at.Y) && (!r.tilted[e.Name()] || l.Space == particles.SpaceWorld) {
					r.t.Fatalf("a corner at %v is outside the bounds %v, %d levels up", at, b, depth)
				}
			}
		})
	}
}

// checkPixels draws with and without culling. Bounds that are too small crop a
// layer, or cull what can be seen.
func (r *randomScene) checkPixels() {
	camera, backdrop := r.lit(r.x, r.y, randomSide), pickOne(r.dice, color.RGBA{}, slate)
	culled := r.shoot(backdrop, camera)
	camera.DisableCulling = true
	_, greatest := testutil.Difference(culled, r.shoot(backdrop, camera))
	near(r.t, "the greatest difference between culling on and off", greatest, 0, r.rounding(camera.Lighting != nil))

	// Glow and light go past the bounds, and perspective moves what is in them.
	camera.DisableGlow, camera.Lighting, camera.Perspective = true, nil, 0
	b, g := r.Root().Bounds(), camera.GeoM
	toTarget := geom.Affine{A: g.Element(0, 0), B: g.Element(0, 1), X: g.Element(0, 2), C: g.Element(1, 0), D: g.Element(1, 1), Y: g.Element(1, 2)}
	allowed := geom.Box{X: geom.Span{Low: b.MinX, High: b.MaxX}, Y: geom.Span{Low: b.MinY, High: b.MaxY}}.Mapped(toTarget).Plus(geom.Disc(r.margin(toTarget.Scale())))
	if count, box := lit(r.shoot(color.RGBA{}, camera)); count > 0 && (b == emitters.Bounds{} || allowed.Union(pixelCentres(box)) != allowed) {
		r.t.Errorf("pixels are lit in %v, outside the bounds %v", box, allowed)
	}
}

// margin is the pixels of the target that smoothing, and the grid of any pixel art, add round the bounds.
func (r *randomScene) margin(zoom float64) (pixels float64) {
	const smoothing, artPixels = 2, 3
	for _, e := range r.emitters {
		for _, art := range []*particles.PixelArt{e.Effect().PixelArt, r.PixelArt()} {
			if art != nil {
				pixels = max(pixels, artPixels*max(art.Size*zoom, 1))
			}
		}
	}
	return pixels + smoothing
}

// rounding is how much culling can change a channel. A layer that needs a pass of its own
// no longer parts those round it once it is culled, and they are then rounded to 8 bits together.
func (r *randomScene) rounding(lighting bool) float64 {
	parts := func(l particles.Layer) bool {
		return l.Distortion > 0 || l.Gas != nil || l.Blend > particles.BlendAdditive || (l.Lit && lighting)
	}
	levels, palettes := 0.0, 0
	if r.backend == emitters.BackendAuto {
		levels = 2 // culling can also change the others' route
	}
	for _, e := range r.emitters {
		effect := e.Effect()
		for _, l := range effect.Layers {
			if parts(l) || (effect.PixelArt != nil && len(r.emitters) > 1) {
				levels = max(levels+1, 2)
			}
		}
		if effect.PixelArt != nil && len(effect.PixelArt.Palette) > 0 {
			palettes++
		}
	}
	if palettes > 1 {
		return 255 // likewise, two effects may then be rounded to their palette together
	}
	return levels
}

func pixelCentres(r image.Rectangle) geom.Box {
	return geom.Point(float64(r.Min.X)+0.5, float64(r.Min.Y)+0.5, 0).Union(geom.Point(float64(r.Max.X)-0.5, float64(r.Max.Y)-0.5, 0))
}

func boundsCoverAndCullingChangesNoPixel(s *stage, seed uint64) *randomScene {
	r := newRandomScene(s, seed)
	r.play(60, func(frame int) {
		if r.backend == emitters.BackendCPU || frame%6 == 0 {
			for _, e := range r.emitters {
				r.checkCorners(e, pickOne(r.dice, 0, 1.0))
			}
		}
		if frame%12 == 11 {
			r.checkPixels()
		}
	})
	return r
}
