package emitters

import (
	"image"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/particles"
)

// plan is what one drawing will draw, in order.
type plan struct {
	options DrawOptions
	camera  geom.Affine    // from the world to the target, whose corner is zero
	corner  particles.Vec2 // the target's own corner
	view    image.Rectangle

	lists  [2]itemList
	runs   []run
	frames []frame
	drawn  int
}

// Indices of plan.lists.
const (
	onCPU = iota
	onGPU
)

// itemList is all of a drawing's pools that are on one backend.
type itemList struct {
	home  backend.Backend
	items []backend.Item
}

// run is consecutive items of one list, or if list is nil, a sprite.
type run struct {
	list     *itemList
	from, to int
	area     image.Rectangle
	haze     float32 // pixels of distortion

	sprite    Node
	transform geom.Affine
	tint      kernel.Vec4
}

type frame struct {
	area  image.Rectangle
	color [4]byte
}

// frameColors outline containers, emitters and sprites.
var frameColors = [...][4]byte{containerKind: {255, 200, 0, 255}, emitterKind: {0, 255, 120, 255}, spriteKind: {0, 170, 255, 255}}

func (p *plan) begin(options *DrawOptions, bounds image.Rectangle) {
	p.options, p.view = *options, image.Rectangle{Max: bounds.Size()}
	p.corner = particles.Vec2{X: float64(bounds.Min.X), Y: float64(bounds.Min.Y)}
	p.camera = affineOf(options.GeoM)
	p.camera.X, p.camera.Y = p.camera.X-p.corner.X, p.camera.Y-p.corner.Y
	p.runs, p.frames, p.drawn = p.runs[:0], p.frames[:0], 0
	for i := range p.lists {
		p.lists[i] = itemList{items: p.lists[i].items[:0]}
	}
}

// nearness is the span by which perspective enlarges what is in a box.
func (p *plan) nearness(box geom.Box) geom.Span {
	if p.options.Perspective == 0 {
		return geom.At(1)
	}
	enlarged := func(z float64) float64 { return 1 / max(1-z/p.options.Perspective, 0.999*float64(kernel.NearestView)) }
	return geom.Span{Low: enlarged(box.Z.Low), High: enlarged(box.Z.High)}
}

// edgeMargin is the pixels that widening and smoothing add round a sprite.
const edgeMargin = 2

// area is the pixels that a box on the target covers, up to just outside the view.
func (p *plan) area(box geom.Box, margin float64) image.Rectangle {
	if box.IsEmpty() {
		return image.Rectangle{}
	}
	if box.IsUnbounded() {
		return p.view.Inset(-1)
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
	area.Min.X, area.Max.X = pixels(box.X, p.view.Max.X)
	area.Min.Y, area.Max.Y = pixels(box.Y, p.view.Max.Y)
	return area
}

// gather plans the drawing of a node, with what its ancestors give it.
func (s *System) gather(n *node) {
	tint := kernel.Vec4{X: 1, Y: 1, Z: 1, W: 1}
	for up := n.parent; up != nil; up = up.parent {
		if tint = up.tinted(tint); up.hidden {
			return
		}
	}
	if !n.hidden {
		s.visit(n, n.parentTransform(), tint)
	}
}

func (n *node) tinted(tint kernel.Vec4) kernel.Vec4 {
	const brightest = 1e6 // keeps any product of tints finite
	times := func(a float32, b float64) float32 { return min(a*float32(b), brightest) }
	return kernel.Vec4{X: times(tint.X, n.tint.R), Y: times(tint.Y, n.tint.G), Z: times(tint.Z, n.tint.B), W: times(tint.W, n.tint.A)}
}

func (s *System) visit(n *node, parent geom.Affine, tint kernel.Vec4) {
	// The root is nearly always in view, and an emitter is culled layer by layer.
	culled := !s.options.DisableCulling && n != s.root && n.kind != emitterKind
	if culled || s.options.ShowBounds {
		n.refresh()
		box := n.carried.Mapped(parent.Then(s.camera)).Union(n.fixed.Mapped(s.camera))
		if culled && !s.area(box, edgeMargin).Overlaps(s.view) {
			return
		}
		if area := s.area(box, 0); s.options.ShowBounds && !area.Empty() {
			s.frames = append(s.frames, frame{area, frameColors[n.kind]})
		}
	}
	transform := n.transform.Then(parent)
	tint = n.tinted(tint)
	if n.drawable != nil {
		s.runs = append(s.runs, run{sprite: n.handle(s), transform: transform.Then(s.camera), tint: tint})
		s.drawn++
	}
	for i := 0; n.instance != nil && i < len(n.instance.Effect.Layers); i++ {
		s.addLayer(n, i, transform, tint)
	}
	for i := 0; i < len(n.shownInOrder()); i++ {
		s.visit(n.shownInOrder()[i], transform, tint)
	}
}

func (s *System) addLayer(n *node, layer int, transform geom.Affine, tint kernel.Vec4) {
	in, toTarget := n.instance, s.camera
	l, box := in.Effect.Layers[layer], n.layerBox(layer)
	if l.Space == particles.SpaceLocal {
		toTarget = transform.Then(toTarget)
	}
	if in.Count(layer) == 0 || !toTarget.Within(largestScale*largestScale, math.MaxFloat32) {
		return
	}
	area := s.view
	if !s.options.DisableCulling {
		if area = s.area(box.Mapped(toTarget), edgeMargin).Intersect(s.view); area.Empty() {
			return
		}
	}

	list := &s.lists[onCPU]
	if in.Backend() == s.engine.Backends.GPU() {
		list = &s.lists[onGPU]
	}
	list.home, list.items = in.Backend(), slices.Grow(list.items, 1)[:len(list.items)+1]
	item := &list.items[len(list.items)-1]
	*item = backend.Item{Largest: float32(in.Extent(layer).Diagonal * toTarget.Stretch() * s.nearness(box).High)}
	in.Item(layer, toTarget, s.options.Lag, item)
	item.View.Tint = tint
	if s.options.Perspective != 0 {
		item.View.Perspective = float32(1 / s.options.Perspective)
		item.View.Focus = kernel.Vec2{X: float32(s.view.Max.X) / 2, Y: float32(s.view.Max.Y) / 2}
	}
	if n.tilted() && l.Space == particles.SpaceLocal {
		setTilt(&item.View, n.yaw, n.pitch)
	}
	if l.Softness > 0 {
		s.setSurface(&item.View)
	}
	s.drawn++

	haze := float32(min(l.Distortion*toTarget.Scale(), 1024))
	if l.Distortion > 0 {
		if haze == 0 {
			return
		}
		item.View.Tint = kernel.Vec4{X: 1, Y: 1, Z: 1, W: tint.W}
	}
	if last := len(s.runs) - 1; last >= 0 && s.runs[last].list == list && s.runs[last].to == len(list.items)-1 && haze == 0 && s.runs[last].haze == 0 {
		s.runs[last].to, s.runs[last].area = len(list.items), s.runs[last].area.Union(area)
		return
	}
	s.runs = append(s.runs, run{list: list, from: len(list.items) - 1, to: len(list.items), area: area, haze: haze})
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
