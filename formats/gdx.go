package formats

import (
	"image"
	"math"
	"slices"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/particles"
)

// libGDX counts in milliseconds and degrees, with y up.
const (
	millisecond = 0.001
	gdxAngle    = -degree
	gdxY        = -1
)

// A gdxEmitter imports one emitter as one layer.
type gdxEmitter struct {
	*loader
	root, options *document.Node
	layer         particles.Layer
}

func (l *loader) gdx(root *document.Node) *particles.Effect {
	effect := &particles.Effect{}
	for _, emitter := range root.Get("layers").Items {
		e := gdxEmitter{loader: l, root: emitter, options: emitter.Need("Options")}
		e.layer.Name = emitter.Get("name").Literal()
		e.timing()
		e.motion()
		e.lifeOffset()
		e.waves()
		e.size()
		e.color()
		e.flags()
		e.sprite()
		effect.Layers = append(effect.Layers, e.layer)
	}
	return effect
}

func (e *gdxEmitter) value(section string, unit float64) gdxValue {
	return readGDXValue(e.root.Need(section), unit)
}

// factor is gdxValue.factor, with a warning where it is not exact.
func (e *gdxEmitter) factor(v gdxValue) (particles.Range, particles.Curve) {
	drawn, multiplier, exact := v.factor()
	if !exact {
		e.warn(WarnApproximate, v.at, "draws low and high apart; each particle now draws once, and follows a curve")
	}
	return drawn, multiplier
}

// steady returns the span of a value that follows the emitter's progress.
func (e *gdxEmitter) steady(v gdxValue) particles.Range {
	if !isLevel(v.curve) && v.span(0) != v.span(1) {
		e.warn(WarnApproximate, v.at, "changes over the emitter's duration; its average is used")
	}
	return v.span(average(v.curve))
}

// once returns the middle of a range that libGDX draws from once a cycle.
func (e *gdxEmitter) once(at *document.Node, r particles.Range) float64 {
	if varies(r) {
		e.warn(WarnApproximate, at, "is drawn anew for each cycle; the middle of its range is used")
	}
	return middle(r)
}

func (e *gdxEmitter) motion() {
	layer := &e.layer
	velocity, angle, rotation := e.value("Velocity", 1), e.value("Angle", gdxAngle), e.value("Rotation", gdxAngle)
	wind, gravity := e.value("Wind", 1), e.value("Gravity", gdxY)
	layer.Direction, layer.DirectionTo = angle.tween()
	layer.Rotation, layer.RotationTo = rotation.tween()
	if velocity.active { // without it libGDX moves nothing
		layer.Speed, layer.SpeedOverLife = e.factor(velocity)
		layer.Drift.X, layer.Drift.XOverLife = e.factor(wind)
		layer.Drift.Y, layer.Drift.YOverLife = e.factor(gravity)
	}
	steered := len(angle.curve) > 1
	e.shape(steered)
	switch aligned := e.options.Get("aligned").Bool(); {
	case aligned && !steered && (velocity.active || rotation.active):
		layer.Align = particles.AlignDirection
	case aligned && velocity.active && len(rotation.curve) > 1:
		layer.Align = particles.AlignVelocity
		if wind.active || gravity.active {
			e.warn(WarnApproximate, e.options.Get("aligned"), "follows the whole motion, where libGDX leaves out wind and gravity")
		}
	}
}

func (e *gdxEmitter) shape(steered bool) {
	section, shape := e.root.Need("Spawn Shape"), &e.layer.Shape
	kind := section.Need("shape").Choice("point", "line", "square", "ellipse")
	edges, side := section.Get("edges").Bool(), section.Get("side").Choice("both", "top", "bottom")
	across, up := e.value("Spawn Width", 1), e.value("Spawn Height", 1)
	var width, height float64
	if kind != "point" {
		width, height = e.once(across.at, e.steady(across)), e.once(up.at, e.steady(up))
	}
	x, y := gdxLow(e.root.Need("X Offset"), 1), gdxLow(e.root.Need("Y Offset"), gdxY)
	switch {
	case kind == "line":
		*shape = lineShape(particles.Vec2{}, particles.Vec2{X: width, Y: height * gdxY})
	case kind == "square":
		*shape = particles.Shape{Kind: particles.ShapeRectangle, Width: math.Abs(width), Height: math.Abs(height)}
	case kind == "ellipse" && width != 0 && height != 0:
		*shape = particles.Shape{Kind: particles.ShapeDisc, Radius: math.Abs(width) / 2, Aspect: math.Abs(height / width)}
		if edges {
			e.ellipseEdge(side, steered)
		}
	}
	shape.Scatter = particles.Vec2{X: x.Max - middle(x), Y: y.Max - middle(y)}
	shape.Offset.X += middle(x)
	shape.Offset.Y += middle(y)
}

func lineShape(from, to particles.Vec2) particles.Shape {
	return particles.Shape{
		Kind:     particles.ShapeLine,
		Offset:   particles.Vec2{X: (from.X + to.X) / 2, Y: (from.Y + to.Y) / 2},
		Width:    math.Hypot(to.X-from.X, to.Y-from.Y),
		Rotation: math.Atan2(to.Y-from.Y, to.X-from.X),
	}
}

func (e *gdxEmitter) ellipseEdge(side string, steered bool) {
	shape := &e.layer.Shape
	shape.Kind = particles.ShapeRing
	if side != "both" {
		// libGDX's "top" is the half below the centre. Turning the shape swaps its axes.
		shape.Arc, shape.Rotation = math.Pi, math.Pi/2
		if side == "bottom" {
			shape.Rotation = -math.Pi / 2
		}
		shape.Radius, shape.Aspect = shape.Radius*shape.Aspect, 1/shape.Aspect
	}
	if !steered {
		shape.Outward, e.layer.Direction = true, particles.Range{}
	}
}

func (e *gdxEmitter) size() {
	name := "X Scale"
	if e.root.Has("Scale") { // before libGDX 1.9.7
		name = "Scale"
	}
	layer, width, height := &e.layer, e.value(name, 1), readGDXValue(e.root.Get("Y Scale"), 1)
	var exact bool
	if layer.Size, layer.SizeOverLife, exact = width.factor(); !exact {
		layer.SizeOverLife = nil
		layer.Size, layer.SizeTo = width.tween()
	}
	if layer.SizeTo == nil || layer.Size.Max < 0 {
		layer.Size = orNever(layer.Size)
	}
	if !height.active {
		return
	}
	if varies(height.span(average(height.curve))) || varies(width.span(average(width.curve))) {
		e.warn(WarnApproximate, height.at, "is drawn apart from X Scale; the height now keeps in proportion to the width")
	}
	ratio := func(t float64) float64 {
		t = clamp(t, 1e-6, 1-1e-6) // both often start or end at 0
		const thinnest = 1000
		return clamp(height.mean(t)/max(width.mean(t), 1e-9), 0, thinnest)
	}
	ratios := sample(ratio)
	if isLevel(width.curve) {
		ratios = mapCurve(height.curve, func(c float64) float64 { return max(middle(height.span(c)), 0) / max(width.mean(0), 1e-3) })
	}
	if layer.Aspect, layer.AspectOverLife = normalise(ratios); layer.Aspect == 0 {
		layer.Size, layer.SizeTo = never, nil
	}
}

func (e *gdxEmitter) color() {
	moments, channels := gdxTimeline(e.root.Need("Tint"), "colors", 3)
	e.root.Get("Tint").Get("active")
	transparency := e.value("Transparency", 1)
	transparency.relative = false // libGDX ignores it
	var alpha particles.Range
	alpha, e.layer.AlphaOverLife = e.factor(transparency)
	gradient := func(alpha float64) (stops particles.Gradient) {
		for i, at := range moments {
			stops = append(stops, particles.ColorKey{At: at, Color: particles.Color{R: channels[3*i], G: channels[3*i+1], B: channels[3*i+2], A: alpha}})
		}
		return stops
	}
	if e.layer.Color = gradient(alpha.Min); varies(alpha) {
		e.layer.AltColor = gradient(alpha.Max)
	}
}

func (e *gdxEmitter) flags() {
	if e.options.Get("attached").Bool() {
		e.layer.Space = particles.SpaceLocal
	}
	if e.options.Get("additive").Bool() {
		e.layer.Blend = particles.BlendAdditive
	}
	if behind := e.options.Get("behind"); behind.Bool() {
		e.warn(WarnUnsupported, behind, "is a note for the game, and is left out")
	}
}

func (e *gdxEmitter) sprite() {
	paths := e.root.Need("Image Paths")
	names, book := paths.List(particles.MaxKeys), variants
	mode := e.options.Get("spriteMode").Choice("single", "random", "animated")
	if mode == "single" {
		names = names[:min(len(names), 1)]
	}
	frames, replaced := e.sprites(e.root, names)
	if mode == "animated" && !replaced {
		book = particles.Flipbook{}
	}
	if len(names) == 0 && !replaced {
		e.warn(WarnImage, paths, "names no image, so the default dot is used")
	}
	e.setFrames(paths, &e.layer, frames, book, sameWidth)
	if sheet, ok := e.layer.Sprite.(*image.NRGBA); e.options.Get("premultipliedAlpha").Bool() && ok && isPremultiplied(sheet) {
		if err := e.reserve(sheet.Rect.Dx(), sheet.Rect.Dy()); err != nil {
			e.report(paths, "a copy of the image", nil, err)
			return
		}
		e.layer.Sprite = straight((*image.RGBA)(sheet))
	}
}

// isPremultiplied reports whether no channel is above its alpha. Games often
// premultiply only as they pack their atlas, and leave the image file straight.
func isPremultiplied(img *image.NRGBA) bool {
	for pixel := range slices.Chunk(img.Pix, 4) {
		if slices.Max(pixel) > pixel[3] {
			return false
		}
	}
	return true
}
