package emitters

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/render"
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/particles"
)

// view is the camera and the target of a drawing.
type view struct {
	options DrawOptions
	camera  geom.Affine    // from the world to the target, whose corner is zero
	corner  particles.Vec2 // the target's own corner
	target  image.Rectangle
}

// drawList is what a node draws, in the order of the tree.
type drawList struct {
	entries  []render.Entry
	sprites  []listedSprite
	outlines []outline
	// failure is why the first pool that cannot be drawn was left out.
	failure error

	unseen bool // it holds what is out of view too
	only   emissionFilter
	stack  []visit
	// recolor is that of the node that is being visited, packed.
	recolor int32
	// shaded counts the particles on WebGPU whose layers have their own shaders.
	shaded int
	sharedArt
}

type listedSprite struct {
	node      Node
	transform geom.Affine
	tint      kernel.Vec4
}

type outline struct {
	area  image.Rectangle
	color [4]byte
}

// visit is a node, with the transform and the tint that its ancestors give it.
type visit struct {
	node   Node
	parent geom.Affine
	tint   kernel.Vec4

	recolor int32
}

// outlineColors are for containers, emitters and sprites.
var outlineColors = [...][4]byte{containerKind: {255, 200, 0, 255}, emitterKind: {0, 255, 120, 255}, spriteKind: {0, 170, 255, 255}}

func (p *view) lookThrough(options DrawOptions, bounds image.Rectangle) {
	p.options, p.target = options, image.Rectangle{Max: bounds.Size()}
	p.corner = particles.Vec2{X: float64(bounds.Min.X), Y: float64(bounds.Min.Y)}
	p.camera = affineOf(options.GeoM)
	p.camera.X, p.camera.Y = p.camera.X-p.corner.X, p.camera.Y-p.corner.Y
}

// nearness is the span by which perspective enlarges what is in a box.
func (p *view) nearness(box geom.Box) geom.Span {
	if p.options.Perspective == 0 {
		return geom.At(1)
	}
	enlarged := func(z float64) float64 { return 1 / max(1-z/p.options.Perspective, 0.999*float64(kernel.NearestView)) }
	return geom.Span{Low: enlarged(box.Z.Low), High: enlarged(box.Z.High)}
}

// edgeMargin is the pixels that widening and smoothing add round a sprite.
const edgeMargin = 2

// area is the pixels that a box on the target covers, up to just outside it.
func (p *view) area(box geom.Box, margin float64) image.Rectangle {
	if box.IsEmpty() {
		return image.Rectangle{}
	}
	if box.IsUnbounded() {
		return p.target.Inset(-1)
	}
	nearness := p.nearness(box)
	pixels := func(s geom.Span, size int) (low, high int) {
		if p.options.Perspective != 0 {
			s = s.Plus(geom.At(-float64(size) / 2)).Times(nearness).Plus(geom.At(float64(size) / 2))
		}
		limit := float64(size + 1)
		return int(math.Floor(min(max(s.Low-margin, -1), limit))), int(math.Ceil(min(max(s.High+margin, -1), limit)))
	}
	var area image.Rectangle
	area.Min.X, area.Max.X = pixels(box.X, p.target.Max.X)
	area.Min.Y, area.Max.Y = pixels(box.Y, p.target.Max.Y)
	return area
}

// gather lists what a node draws. With unseen set, nothing is culled.
func (s *System) gather(n *node, list *drawList, unseen bool) {
	clear(list.entries)
	list.entries, list.sprites, list.outlines, list.failure, list.unseen = list.entries[:0], list.sprites[:0], list.outlines[:0], nil, unseen
	list.shaded, list.sharedArt = 0, sharedArt{}
	tint := kernel.Vec4{X: 1, Y: 1, Z: 1, W: 1}
	for up := n.parent; up != nil; up = up.parent {
		if tint = up.tinted(tint); up.hidden {
			return
		}
	}
	if n.hidden {
		return
	}
	together := n.kind != emitterKind && !list.only.set
	for list.stack = append(list.stack[:0], visit{n.handle(s), n.parentTransform(), tint, n.inheritedRecolor()}); len(list.stack) > 0; {
		last := len(list.stack) - 1
		next := list.stack[last]
		list.stack = list.stack[:last]
		// A Drawable's Bounds may have removed it.
		if n := next.node.live(); n != nil {
			if together && n.instance != nil {
				s.lastDrawOf(n).togetherUntil = s.ticks + 2
			}
			list.recolor = n.recolored(next.recolor)
			s.visit(list, n, next.parent, next.tint)
		}
	}
}

func (n *node) tinted(tint kernel.Vec4) kernel.Vec4 {
	const brightest = 1e6 // keeps any product of tints finite
	times := func(a float32, b float64) float32 { return min(a*float32(b), brightest) }
	return kernel.Vec4{X: times(tint.X, n.tint.R), Y: times(tint.Y, n.tint.G), Z: times(tint.Z, n.tint.B), W: times(tint.W, n.tint.A)}
}

// visit lists a node's own pools or sprite, and puts its children on the stack.
func (s *System) visit(list *drawList, n *node, parent geom.Affine, tint kernel.Vec4) {
	// The root is nearly always in view, and an emitter is culled layer by layer.
	culled, area := !list.unseen && n != s.root && n.kind != emitterKind, s.target
	if culled || n.kind == spriteKind || (s.options.ShowBounds && list == &s.list) {
		n.refresh()
		box := n.carried.Mapped(parent.Then(s.camera)).Union(n.fixed.Mapped(s.camera))
		if culled || !box.IsEmpty() {
			area = s.area(box, s.marginOf(n)).Intersect(s.target)
		}
		if culled && area.Empty() {
			return
		}
		if area := s.area(box, 0); s.options.ShowBounds && !area.Empty() {
			list.outlines = append(list.outlines, outline{area, outlineColors[n.kind]})
		}
	}
	transform := n.transform.Then(parent)
	tint = n.tinted(tint)
	if n.drawable != nil && !list.only.set {
		list.entries = append(list.entries, render.Entry{Sprite: len(list.sprites), Area: area, Lit: s.options.Lighting != nil})
		list.sprites = append(list.sprites, listedSprite{n.handle(s), transform.Then(s.camera), tint})
	}
	for i := 0; n.instance != nil && i < len(n.instance.Effect.Layers); i++ {
		if list.only.passes(n.instance.Effect.Layers[i]) {
			s.listPool(list, n, i, transform, tint)
		}
	}
	for _, child := range slices.Backward(n.shownInOrder()) {
		list.stack = append(list.stack, visit{child.handle(s), transform, tint, list.recolor})
	}
}

func (s *System) listPool(list *drawList, n *node, layer int, transform geom.Affine, tint kernel.Vec4) {
	in, grid := n.instance, s.gridFor(n.instance.Effect.Source.PixelArt)
	if list.only.set {
		grid = artGrid{} // sources of glow and light are smooth
	}
	toTarget := grid.camera(s.camera)
	l := in.Effect.Layers[layer]
	if l.Gas != nil {
		s.listGas(list, n, layer, grid, tint)
		return
	}
	// scale is about how much the target enlarges the layer's sprites, by area.
	scale := math.Abs(transform.Area()*s.camera.Area()) * in.SpriteArea(layer)
	if l.Space == particles.SpaceLocal {
		toTarget = transform.Then(toTarget)
	}
	if in.Count(layer) == 0 || !toTarget.Within(largestScale*largestScale, math.MaxFloat32) {
		return
	}
	box := n.layerBox(layer)
	onTarget := box.Mapped(toTarget)
	area, haze := s.area(onTarget, grid.margin()).Intersect(s.target), float32(min(l.Distortion*in.Scale(layer)*toTarget.Scale(), 1024))
	if (area.Empty() && !list.unseen) || (l.Distortion > 0 && haze == 0) {
		return
	}
	if l.UserShader != nil && !list.only.set && !s.admitShader(list, n, layer) {
		return
	}
	if _, err := l.Atlas.Pixels(); err != nil {
		if list.failure == nil {
			list.failure = fmt.Errorf("the emitter %q, playing %q, cannot read the sprite of layers[%d]: %w", n.name, in.Effect.Source.Name, layer, err)
		}
		return
	}

	list.entries = slices.Grow(list.entries, 1)[:len(list.entries)+1]
	e := &list.entries[len(list.entries)-1]
	*e = render.Entry{Backend: in.Backend(), Area: area, Haze: haze, Leading: layer == 0, Lit: l.Lit && s.options.Lighting != nil, Uniforms: n.uniforms}
	e.Largest = float32(in.Extent(layer).Diagonal * toTarget.Stretch() * s.nearness(box).High)
	in.Item(layer, toTarget, s.options.Lag, &e.Item)
	if grid.side != 0 {
		s.putOnGrid(e, grid, in.Effect.Palette, transform)
	}
	if list.only.set {
		list.share(in.Effect)
	}
	if list.recolor != 0 && haze == 0 {
		e.View.Recolor = kernel.UnpackColor(list.recolor)
	}
	if e.Backend != s.engine.Backends.CPU() {
		e.Seen = 1
		seen := float64(area.Dx() * area.Dy())
		if whole := (onTarget.X.High - onTarget.X.Low) * (onTarget.Y.High - onTarget.Y.Low); whole > seen && !onTarget.IsUnbounded() {
			e.Seen = float32(seen / whole)
		}
		e.Fill = e.Seen * float32(float64(e.Count())*min(l.TypicalArea()*scale, seen))
	}
	if e.View.Tint = tint; haze > 0 {
		e.View.Tint = kernel.Vec4{X: 1, Y: 1, Z: 1, W: tint.W}
	}
	if s.options.Perspective != 0 {
		e.View.Perspective = float32(1 / s.options.Perspective)
		e.View.Focus = kernel.Vec2{X: float32(s.target.Max.X) / 2, Y: float32(s.target.Max.Y) / 2}
	}
	if n.tilted() && l.Space == particles.SpaceLocal {
		setTilt(&e.View, n.yaw, n.pitch)
	}
	if l.Softness > 0 {
		s.setSurface(&e.View)
	}
}

func setTilt(view *kernel.View, yaw, pitch float64) {
	sinYaw, cosYaw := math.Sincos(yaw)
	sinPitch, cosPitch := math.Sincos(pitch)
	row := func(x, y, z float64) kernel.Vec3 { return kernel.Vec3{X: float32(x), Y: float32(y), Z: float32(z)} }
	view.Tilted, view.TiltX = 1, row(cosYaw, 0, sinYaw)
	view.TiltY, view.TiltZ = row(sinPitch*sinYaw, cosPitch, -sinPitch*cosYaw), row(-cosPitch*sinYaw, sinPitch, cosPitch*cosYaw)
}

func (s *System) setSurface(view *kernel.View) {
	view.Surface = kernel.Vec3{X: s.engine.World.Table.Ground, Y: float32(s.depth.Low), Z: float32(s.depth.High - s.depth.Low)}
	view.DepthOffset = kernel.Vec2{X: -1, Y: -1} // outside any image
	if toDepth := s.camera.Inverse().Then(s.depth.fromWorld); s.depth.pixels != nil && toDepth.Within(math.MaxFloat32, math.MaxFloat32) {
		view.DepthAxes, view.DepthOffset = sim.Axes(toDepth), kernel.Vec2{X: float32(toDepth.X), Y: float32(toDepth.Y)}
	}
}
