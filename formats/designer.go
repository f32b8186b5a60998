package formats

import (
	"errors"
	"image"
	"math"
	"strings"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/particles"
)

// flattenPex gives a .pex the keys of a .plist, which holds the same model:
// <startColor red="1"/> becomes startColorRed.
func flattenPex(config *document.Element) (*document.Node, error) {
	root := document.New(document.Object, config.Line)
	for _, element := range config.Children {
		if len(element.Children) > 0 {
			root.Add(document.Object, element.Name, "", element.Line)
		} else if len(element.Attributes) == 0 {
			root.Add(document.Quoted, element.Name, element.Text(), element.Line)
		}
		for _, attribute := range element.Attributes {
			suffix := attribute.Name.Local
			switch document.Fold(element.Name + "." + suffix) {
			case "texture.name":
				suffix = "FileName"
			case "texture.data":
				suffix = "ImageData"
			case document.Fold(element.Name) + ".value":
				suffix = ""
			}
			root.Add(document.Quoted, element.Name+capitalise(suffix), attribute.Value, element.Line)
		}
	}
	return root, root.Err()
}

func capitalise(word string) string {
	if word == "" || word[0] >= 0x80 {
		return word
	}
	return strings.ToUpper(word[:1]) + word[1:]
}

// A designer imports Particle Designer's model. Its fields are how the engines
// that play it differ.
type designer struct {
	*loader
	root  *document.Node
	layer particles.Layer

	down      float64 // 1 if the file's y points down, -1 if up
	clockwise float64 // 1 if sprites turn clockwise on screen, -1 if not
	forward   float64 // -1 if gravity mode moves against its velocity
	starling  bool
	cocos     bool
}

// pex takes a file with yCoordFlipped to be Particle Designer's, and one
// without to be Starling's.
func (l *loader) pex(root *document.Node) *particles.Effect {
	flag := root.Get("yCoordFlipped")
	d := designer{loader: l, root: root, down: 1, forward: 1, starling: !flag.Present()}
	if flag.Number() > 0 {
		d.down = -1
	}
	d.clockwise = d.down
	return d.effect()
}

func (l *loader) cocos(root *document.Node) *particles.Effect {
	if root.Has("frames") && !root.Has("maxParticles") {
		root.FailWith(ErrFormat, "is not an effect file: it describes a sprite sheet")
	}
	d := designer{loader: l, root: root, down: -1, clockwise: 1, forward: 1, cocos: true}
	if flag := root.Get("yCoordFlipped"); flag.Number() < 0 {
		l.warn(WarnApproximate, flag, "is -1, which versions of cocos2d read differently; it is read as axmol does")
		if root.Get("emitterType").Number() == 0 {
			d.forward = -1
		} else {
			d.down = 1
		}
	}
	return d.effect()
}

func (d *designer) effect() *particles.Effect {
	if d.FlipY {
		d.down, d.clockwise = -d.down, -d.clockwise
	}
	d.timing()
	// Both modes' keys are always written, so neither's are unknown.
	gravity, radial := d.gravityMode(), d.radialMode()
	switch mode := d.root.Get("emitterType"); mode.Number() {
	case 0:
		gravity()
	case 1:
		radial()
	default:
		mode.Fail("is %g, but must be 0 for gravity or 1 for radial", mode.Number())
	}
	d.size()
	d.rotation()
	d.color()
	d.blend()
	d.sprite()
	if d.root.Get("positionType").Number() > 0 {
		d.layer.Space = particles.SpaceLocal
	}
	// These place the emitter on the editor's canvas; the game places it now.
	for _, key := range []string{"sourcePositionX", "sourcePositionY", "absolutePosition"} {
		d.root.Get(key)
	}
	// Editors write these for themselves, and no engine reads them.
	for _, key := range []string{"metaData", "blendAdditive", "yCoordFlippedConverted", "spriteFrameUuid", "textureUuid"} {
		d.root.Get(key).Skip()
	}
	return &particles.Effect{Name: d.root.Get("configName").Literal(), Layers: []particles.Layer{d.layer}}
}

func (d *designer) number(key string) float64 { return d.root.Get(key).Number() }

// varied reads a value with its variance.
func (d *designer) varied(key string) particles.Range {
	return particles.Around(d.number(key), d.number(key+"Variance"))
}

func (d *designer) timing() {
	count, span := d.root.Need("maxParticles"), d.root.Need("particleLifespan").Number()
	most := math.Floor(count.Number())
	if most < 0 {
		count.Fail("is %g, but must not be negative", most)
	} else if most > particles.MaxCapacity {
		count.Exceed("is %g, but the limit is %d", most, particles.MaxCapacity)
	}
	const shortestSpan = 0.01 // seconds; the rate is divided by it
	d.layer.Rate = most / max(span, shortestSpan)
	if d.starling {
		span = max(span, shortestSpan)
		d.layer.Rate = max(most-1, min(most, 1)) / span
	}
	d.layer.Life = orNever(particles.Around(span, d.number("particleLifespanVariance")))
	duration := d.root.Get("duration")
	if seconds := duration.NumberOr(-1); seconds >= 0 {
		if d.layer.Duration = wholeFrames(seconds); seconds == 0 && d.starling {
			d.warn(WarnApproximate, duration, "is 0, and is read as one frame")
		}
	}
	if rate := d.root.Get("emissionRate"); rate.Present() && math.Abs(rate.Number()-d.layer.Rate) > 0.01*d.layer.Rate {
		d.warn(WarnApproximate, rate, "is read only by Cocos Creator; as in cocos2d, the rate is maxParticles over the lifespan, %.4g a second", d.layer.Rate)
	}
	d.limitPopulation(count, d.root.Get("particleLifespan"), &d.layer, 0, int(most))
}

// gravityMode reads that mode's keys, and returns what applies them.
func (d *designer) gravityMode() (apply func()) {
	acceleration := func(name string) particles.Range {
		return particles.Around(d.number(name+"Acceleration"), d.number(name+"AccelVariance"))
	}
	speed, angle := d.varied("speed"), d.varied("angle")
	radial, tangential := acceleration("radial"), acceleration("tangential")
	gravity := particles.Vec3{X: d.number("gravityX") * d.forward, Y: d.number("gravityY") * d.forward * d.down}
	width, height := 2*math.Abs(d.number("sourcePositionVarianceX")), 2*math.Abs(d.number("sourcePositionVarianceY"))
	return func() {
		d.layer.Speed = scale(speed, d.forward)
		d.layer.Direction = scale(angle, degree*d.down)
		d.layer.Gravity = gravity
		d.layer.Radial = scale(radial, d.forward)
		d.layer.Tangential = scale(tangential, d.forward*d.down)
		if width > 0 || height > 0 {
			d.layer.Shape = particles.Shape{Kind: particles.ShapeRectangle, Width: width, Height: height}
		}
	}
}

// radialMode is gravityMode for particles that circle the emitter, from
// maxRadius to minRadius.
func (d *designer) radialMode() (apply func()) {
	start, end, turn, angle := d.varied("maxRadius"), d.varied("minRadius"), d.varied("rotatePerSecond"), d.varied("angle")
	return func() {
		if start.Min < 0 {
			d.warn(WarnApproximate, d.root.Get("maxRadius"), "can come out below 0; those particles start on the near side of the emitter")
		}
		d.layer.Shape = particles.Shape{
			Kind:     particles.ShapeRing,
			Radius:   max(start.Max, -start.Min, leastRadius),
			Rotation: math.Remainder(middle(angle)*degree*d.down+math.Pi, 2*math.Pi), // positions are -(cos, sin) × radius
		}
		if arc := (angle.Max - angle.Min) * degree; arc < 2*math.Pi {
			d.layer.Shape.Arc = max(arc, leastArc)
		}
		if varies(start) {
			d.layer.Shape.Kind, d.layer.Shape.Clustered = particles.ShapeDisc, true
			d.layer.Shape.InnerRadius = max(start.Min, 0)
		}
		if d.number("minRadius") != sameAsStart {
			d.layer.EndRadius = &end
		}
		d.layer.Orbit = scale(turn, degree*d.down)
	}
}

// sameAsStart is a finishing size or radius that cocos2d reads as no change.
const sameAsStart = -1

func (d *designer) size() {
	start, finish := d.varied("startParticleSize"), d.varied("finishParticleSize")
	d.layer.Size = orNever(start)
	if d.number("finishParticleSize") != sameAsStart && (start != finish || varies(start)) {
		d.layer.Size = particles.Range{Min: min(start.Min, max(start.Max, 0)), Max: max(start.Max, 0)}
		d.layer.SizeTo = &particles.Tween{To: finish}
		// Particle Designer's own player lets the finishing size go below 0.
		if d.cocos || d.starling {
			d.layer.ClampSize = start.Min < 0 || finish.Min < 0
		} else if start.Min < 0 {
			d.warn(WarnApproximate, d.root.Get("startParticleSize"), "can come out below 0; those particles are hidden until their size is above it")
		}
	}
	if !d.starling {
		d.layer.Aspect = 1
	}
}

func (d *designer) rotation() {
	start, end := scale(d.varied("rotationStart"), degree*d.clockwise), scale(d.varied("rotationEnd"), degree*d.clockwise)
	if d.root.Get("rotationIsDir").Bool() && d.number("emitterType") == 0 {
		// The direction replaces the start, and the sprite turns by as much as before.
		d.layer.Align = particles.AlignDirection
		start, end = particles.Range{}, sum(end, scale(start, -1))
	}
	d.layer.Rotation = start
	if start != end || varies(start) {
		d.layer.RotationTo = &particles.Tween{To: end}
	}
}

func (d *designer) color() {
	start, startJitter := d.variedColor("startColor")
	finish, finishJitter := d.variedColor("finishColor")
	d.layer.Color = particles.Fade(start, finish)
	d.layer.StartJitter, d.layer.EndJitter = startJitter, finishJitter
}

// variedColor reads a colour with its variance. cocos2d stops each channel at 0
// and 1 at birth. The others stop it at 1 as they draw, where here it would go on to
// brighten the sprite.
func (d *designer) variedColor(key string) (color, jitter particles.Color) {
	channel := func(name string) (centre, spread float64) {
		const unnoticed = 0.05
		variance := d.root.Get(key + "Variance" + name)
		r := particles.Around(d.number(key+name), variance.Number())
		if centre := middle(r); d.cocos && centre >= 0 && centre <= 1 {
			d.layer.ClampJitter = d.layer.ClampJitter || r.Min < 0 || r.Max > 1
			return centre, r.Max - centre
		} else if d.cocos { // the jitter cannot be cut from a colour that is itself out of range
			if r = particles.Between(clamp(r.Min, 0, 1), clamp(r.Max, 0, 1)); varies(r) {
				d.warn(WarnApproximate, variance, "is about a channel outside 0 to 1; an even spread over the part within is used")
			}
			return middle(r), r.Max - middle(r)
		}
		if r.Max > 1+unnoticed && varies(r) && name != "Alpha" {
			d.warn(WarnApproximate, variance, "takes the channel past 1; an even spread of the same average is used")
		}
		if name != "Alpha" {
			r = stoppedAtOne(r)
		}
		return middle(r), r.Max - middle(r)
	}
	color.R, jitter.R = channel("Red")
	color.G, jitter.G = channel("Green")
	color.B, jitter.B = channel("Blue")
	color.A, jitter.A = channel("Alpha")
	return color, jitter
}

// stoppedAtOne is the range nearest, by least squares, to drawing from r and
// taking no more than 1.
func stoppedAtOne(r particles.Range) particles.Range {
	if r.Max <= 1 {
		return r
	}
	if r.Min >= 1 {
		return particles.Fixed(1)
	}
	width := r.Max - r.Min
	below := (1 - r.Min) / width
	return particles.Around(1-width*below*below/2, width*below*below*(3-2*below)/2)
}

// OpenGL's blend factors.
const (
	glZero             = 0
	glOne              = 1
	glSrcColor         = 768
	glOneMinusSrcColor = 769
	glSrcAlpha         = 770
	glOneMinusSrcAlpha = 771
	glDstAlpha         = 772
	glDstColor         = 774
	glOneMinusDstColor = 775
)

// blendOf returns the blend for a pair of factors, and whether it is more than the nearest.
func blendOf(source, destination float64) (blend particles.Blend, exact bool) {
	switch [2]float64{source, destination} {
	case [2]float64{glSrcAlpha, glOneMinusSrcAlpha}, [2]float64{glOne, glOneMinusSrcAlpha}:
		return particles.BlendAlpha, true
	case [2]float64{glSrcAlpha, glOne}, [2]float64{glOne, glOne}:
		return particles.BlendAdditive, true
	case [2]float64{glOne, glOneMinusSrcColor}, [2]float64{glOneMinusDstColor, glOne}:
		return particles.BlendScreen, true
	case [2]float64{glDstColor, glOneMinusSrcAlpha}:
		return particles.BlendMultiply, true
	case [2]float64{glDstColor, glZero}, [2]float64{glZero, glSrcColor}: // these darken with a sprite's clear parts too
		return particles.BlendMultiply, false
	case [2]float64{glZero, glOneMinusSrcColor}:
		return particles.BlendSubtract, false
	}
	switch destination {
	case glOneMinusSrcColor:
		return particles.BlendScreen, false
	case glOne, glDstAlpha, glDstColor:
		return particles.BlendAdditive, false
	}
	return particles.BlendAlpha, false
}

func (d *designer) blend() {
	at := d.root.Get("blendFuncSource")
	source, destination := at.NumberOr(glSrcAlpha), d.root.Get("blendFuncDestination").NumberOr(glOneMinusSrcAlpha)
	blend, exact := blendOf(source, destination)
	if d.layer.Blend = blend; !exact {
		d.warn(WarnBlend, at, "the factors %g and %g are drawn as %s", source, destination, blend)
	}
	// Light is dimmed by the particle's alpha only if a factor says so. On an opaque
	// screen the destination's alpha is one.
	light := blend == particles.BlendAdditive || blend == particles.BlendScreen
	if light && (source == glOne || source == glDstAlpha || source == glOneMinusDstColor) {
		d.layer.Color[0].Color.A, d.layer.Color[1].Color.A = 1, 1
		d.layer.StartJitter.A, d.layer.EndJitter.A = 0, 0
	}
}

func (d *designer) sprite() {
	name, data := d.root.Get("textureFileName"), d.root.Get("textureImageData")
	named, embedded := document.Trim(name.Literal()) != "", document.Trim(data.Literal()) != ""
	if len(d.Sprites) > 0 || !embedded {
		frames, _ := d.sprites(d.root, []*document.Node{name})
		d.setFrames(name, &d.layer, frames, variants, sameWidth)
		return
	}
	// A .pex names a .png that is seldom there, so only the embedded image is missed.
	var fromFile *image.NRGBA
	if named && d.cocos { // which tries the named image first
		if fromFile, _ = d.imageFile(name.Text); fromFile != nil {
			d.layer.Sprite = fromFile
			return
		}
	}
	img, err := d.embeddedImage(data.Text)
	if err != nil && !errors.Is(err, ErrLimit) && named {
		fromFile, _ = d.nearbyImage(name, name.Text)
	}
	if d.report(data, "the embedded image", img, err) == nil {
		img = fromFile
	}
	d.layer.Sprite = orNil(img)
}
