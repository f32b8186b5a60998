package effect

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

func (l *Layer) compile() {
	l.compileGas()
	l.compileBirth()
	l.compileMotion()
	l.compileLooks()
	l.compileFlipbook()
	l.compileTerrain()
	if l.Swarm != nil {
		l.compileSwarm()
	}
}

func (l *Layer) flag(flag int32, set bool) {
	if set {
		l.Rules.Flags |= flag
	}
}

func span(r particles.Range) kernel.Vec2 { return vec2(r.Min, r.Max-r.Min) }

func vec2(x, y float64) kernel.Vec2 { return kernel.Vec2{X: float32(x), Y: float32(y)} }

func vec3(v particles.Vec3) kernel.Vec3 {
	return kernel.Vec3{X: float32(v.X), Y: float32(v.Y), Z: float32(v.Z)}
}

func channels(c particles.Color) kernel.Vec4 {
	return kernel.Vec4{X: float32(c.R), Y: float32(c.G), Z: float32(c.B), W: float32(c.A)}
}

// words appends to the program's tail, and returns where they start.
func (l *Layer) words(values ...float64) int32 {
	start := len(l.Rules.Tail)
	for _, v := range values {
		l.Rules.Tail = append(l.Rules.Tail, float32(v))
	}
	return int32(start)
}

func (l *Layer) curve(c particles.Curve) int32 { return l.curveWith(c, curveJumps(c)) }

func (l *Layer) curveWith(c particles.Curve, jumps []float64) int32 {
	if len(c) == 0 {
		return kernel.NoCurve
	}
	return l.sample(jumps, func(t float64) { l.words(c.At(t)) })
}

func (l *Layer) followsVelocity() bool { return l.Align == particles.AlignVelocity || l.Stretch > 0 }

// speedCurve is curve for one that scales a velocity. If sprites follow their
// velocity, its zeros become a minute fraction of the value before them, or at the
// start, of the value after. That moves nothing, but keeps the direction.
func (l *Layer) speedCurve(c particles.Curve) int32 {
	start := l.curveWith(c, nil) // bounds take it to be straight between samples
	if start == kernel.NoCurve || !l.followsVelocity() {
		return start
	}
	const minute = 1e-12
	samples := l.Rules.Tail[start:]
	last := samples[max(slices.IndexFunc(samples, func(v float32) bool { return v != 0 }), 0)]
	for i, v := range samples {
		if v == 0 {
			samples[i] = last * minute
		} else {
			last = v
		}
	}
	return start
}

// Ease is a tween's progress over life.
func Ease(t *particles.Tween) particles.Curve {
	if len(t.Ease) == 0 {
		return particles.Ramp(0, 1)
	}
	return t.Ease
}

func (l *Layer) tween(t *particles.Tween) (to kernel.Vec2, ease int32) {
	if t == nil {
		return to, kernel.NoCurve
	}
	return span(t.To), l.curve(Ease(t))
}

func (l *Layer) gradient(g particles.Gradient) int32 {
	return l.sample(append(gradientJumps(g), curveJumps(l.AlphaOverLife)...), func(t float64) {
		c := g.At(t)
		l.words(c.R, c.G, c.B, c.A*l.AlphaOverLife.At(t))
	})
}

func (l *Layer) compileBirth() {
	p, shape := &l.Rules, l.Shape
	if l.Parent != nil {
		p.Trigger, p.TrailRate = kernel.OnDeath+int32(l.Parent.On), float32(l.Rate)
		l.Tinted = l.Parent.InheritColor && l.Distortion == 0
		l.flag(kernel.FlagInheritColor, l.Tinted)
		l.flag(kernel.FlagInheritVelocity, l.InheritVelocity != 0)
	}
	p.ShapeOffset = vec2(shape.Offset.X, shape.Offset.Y)
	p.Scatter, p.Divisions = vec2(shape.Scatter.X, shape.Scatter.Y), int32(shape.Divisions)
	l.flag(kernel.FlagScatter, shape.Scatter != particles.Vec2{} && shape.Kind != particles.ShapePath)
	l.flag(kernel.FlagEven, shape.Even)
	p.ShapeAxis = vec2(math.Cos(shape.Rotation), math.Sin(shape.Rotation))
	switch shape.Kind {
	case particles.ShapeLine:
		p.ShapeSize = vec2(shape.Width, 0)
	case particles.ShapeRectangle:
		p.ShapeSize = vec2(shape.Width, shape.Height)
	case particles.ShapeDisc, particles.ShapeRing, particles.ShapeCone:
		p.Shape, p.ShapeArc, p.ShapeHole = kernel.ShapeRound, float32(shape.Arc), 1
		p.ShapeSize = vec2(shape.Radius, shape.Radius*shape.Aspect)
		if shape.Kind != particles.ShapeRing && shape.Radius > 0 {
			p.ShapeHole = float32(shape.InnerRadius / shape.Radius)
		}
	case particles.ShapeImage:
		l.Tinted = l.Tinted || shape.Tinted
	case particles.ShapePath:
		p.Shape, p.ShapeSize = kernel.ShapePath, vec2(shape.Width, 0)
	case particles.ShapePoint:
	}
	l.flag(kernel.FlagOutward, shape.Outward)
	l.flag(kernel.FlagClustered, shape.Clustered)
	p.Life, p.Speed, p.Direction, p.Z, p.ZSpeed = span(l.Life), span(l.Speed), span(l.Direction), span(l.Z), span(l.ZSpeed)
	p.Age, p.Inherit = span(l.StartAge), float32(l.InheritVelocity)
	l.flag(kernel.FlagLifeOverTime, len(l.LifeOverTime) > 0)
	if l.EndRadius != nil {
		p.Flags |= kernel.FlagEndRadius
		p.EndRadius = span(*l.EndRadius)
	}
}

func (l *Layer) pointsRead() bool {
	return l.Shape.Kind != particles.ShapeImage || l.Rules.Shape != kernel.ShapeBox
}

// Waiting says that the layer cannot give birth until Ready succeeds.
func (l *Layer) Waiting() bool {
	return l.Shape.Kind == particles.ShapeImage && l.Rules.PointCount == 0
}

// maxPoints bounds the tail that an image shape takes. A larger image is read
// at a coarser grid.
const maxPoints = 1 << 16

// Ready reads an image shape's pixels, unless that is done.
func (l *Layer) Ready() error {
	if !l.Waiting() {
		return nil
	}
	pixels, err := atlas.Read(l.Shape.Image)
	if err != nil {
		return err
	}
	// Later readers, such as snapshots, see what the particles saw.
	l.Shape.Image = pixels
	opaque := 0
	for i := 3; i < len(pixels.Pix); i += 4 {
		opaque += int(pixels.Pix[i] >> 7)
	}
	p, size := &l.Rules, pixels.Rect.Size()
	p.Shape, p.Points = kernel.ShapeImage, l.words()
	p.ShapeSize = vec2(l.Shape.Width/float64(size.X), l.Shape.Height/float64(size.Y))
	if err := l.checkPixels(opaque); err != nil {
		return err
	}
	seen := 0
	for i := range size.X * size.Y {
		if pixels.Pix[4*i+3] < 128 {
			continue
		}
		// The golden ratio thins the points evenly, with no stripes.
		seen++
		turns := float64(float64(seen) * math.Phi) // the conversion keeps it from being fused with the subtraction
		if opaque <= maxPoints || l.eachPixel() || (turns-math.Floor(turns))*float64(opaque) < maxPoints {
			l.addPoint(pixels, i%size.X, i/size.X)
		}
	}
	if p.PointCount == 0 {
		return errors.New("has no pixel that is at least half opaque")
	}
	l.countInPixels()
	return nil
}

func (l *Layer) addPoint(pixels *image.RGBA, x, y int) {
	rgb := 0xffffff
	if c := pixels.RGBAAt(x, y); l.Shape.Tinted {
		straight := func(v uint8) int { return min((int(v)*255+int(c.A)/2)/int(c.A), 255) }
		rgb = straight(c.R) | straight(c.G)<<8 | straight(c.B)<<16
	}
	size := pixels.Rect.Size()
	l.words(((float64(x)+0.5)/float64(size.X)-0.5)*l.Shape.Width, ((float64(y)+0.5)/float64(size.Y)-0.5)*l.Shape.Height, float64(rgb))
	l.Rules.PointCount++
}

func (l *Layer) compileMotion() {
	p := &l.Rules
	var none particles.Range
	p.Gravity, p.Damping = vec3(l.Gravity), float32(l.Drag+l.Wind)
	p.Wind, p.Attraction, p.AttractorGroup = float32(l.Wind), float32(l.Attraction), int32(l.AttractorGroup)
	p.Radial, p.Tangential, p.MaxSpeed = span(l.Radial), span(l.Tangential), float32(l.MaxSpeed)
	l.flag(kernel.FlagForces, l.Wind != 0 || l.Attraction != 0 || l.Radial != none || l.Tangential != none)

	p.Orbit, p.SpeedCurve = span(l.Orbit), l.speedCurve(l.SpeedOverLife)
	p.DirectionTo, p.DirectionEase = l.tween(l.DirectionTo)
	p.DriftX, p.DriftXCurve = span(l.Drift.X), l.speedCurve(l.Drift.XOverLife)
	p.DriftY, p.DriftYCurve = span(l.Drift.Y), l.speedCurve(l.Drift.YOverLife)
	p.EddyStrength, p.EddiesPerPixel = float32(l.Turbulence.Strength), float32(1/l.Turbulence.Scale)
	p.EddyCurve = l.speedCurve(l.Turbulence.OverLife)
	l.flag(kernel.FlagKinematics, l.Orbit != none || len(l.SpeedOverLife) > 0 || l.DirectionTo != nil ||
		l.Drift.X != none || l.Drift.Y != none || l.Turbulence.Strength != 0)
	l.flag(kernel.FlagHanded, l.Tangential != none || l.Orbit != none || l.DirectionTo != nil)

	p.Response, p.Restitution, p.Friction = int32(l.Collision.Response), float32(l.Collision.Restitution), float32(l.Collision.Friction)
	l.flag(kernel.FlagEvents, l.Reported() != 0)
}

func (l *Layer) compileLooks() {
	p := &l.Rules
	p.Size, p.SizeCurve = span(l.Size), l.curve(l.SizeOverLife)
	p.SizeTo, p.SizeEase = l.tween(l.SizeTo)
	l.flag(kernel.FlagClampSize, l.ClampSize)
	p.Aspect, p.AspectCurve = float32(l.Aspect), l.curve(l.AspectOverLife)
	p.Rotation, p.Spin = span(l.Rotation), span(l.Spin)
	p.RotationTo, p.RotationEase = l.tween(l.RotationTo)
	p.Stretch, p.Softness = float32(l.Stretch), float32(l.Softness)
	l.flag(kernel.FlagAlignDirection, l.Align == particles.AlignDirection)
	l.flag(kernel.FlagAlignVelocity, l.followsVelocity())
	l.flag(kernel.FlagRibbon, l.Ribbon)
	l.flag(kernel.FlagNewestFirst, l.Order == particles.OrderNewestFirst)

	p.Colors, p.AltColors = l.gradient(l.Color), kernel.NoCurve
	if len(l.AltColor) > 0 {
		p.AltColors = l.gradient(l.AltColor)
	}
	p.StartJitter, p.EndJitter = channels(l.StartJitter), channels(l.EndJitter)
	l.flag(kernel.FlagJitter, l.StartJitter != particles.Color{} || l.EndJitter != particles.Color{})
	packed := func(t float64) int32 {
		c := l.Color.At(t)
		c.A *= l.AlphaOverLife.At(t)
		return kernel.PackColor(channels(c))
	}
	p.StartColor, p.EndColor = packed(0), packed(1)
	l.flag(kernel.FlagClampJitter, l.ClampJitter)
	p.AdditiveCurve = l.curve(l.AdditiveOverLife)
	if l.Blend == particles.BlendAdditive || len(l.AdditiveOverLife) > 0 {
		p.Additive = 1
	}
}

// Additive says that the layer's ink is only ever summed, so that order cannot matter.
func (l *Layer) Additive() bool {
	return l.Rules.Additive == 1 && l.Rules.AdditiveCurve == kernel.NoCurve
}

// Sorted says that the layer must be put in order of depth, or of y.
func (l *Layer) Sorted() bool {
	return (l.Order == particles.OrderDepth || l.Order == particles.OrderY) && l.Operator() == Over && !l.Additive()
}

// Plain says that kernel.PaintPlain is all that the layer's pixels need.
func (l *Layer) Plain() bool {
	return l.Flipbook.Columns*l.Flipbook.Rows == 1 && l.Filter == particles.FilterLinear && l.Softness == 0 && !l.Ribbon && l.UserShader == nil
}

func (l *Layer) compileFlipbook() {
	p, book, size := &l.Rules, l.Flipbook, fields.BoundsOf(l.Sprite).Size()
	p.Cell, p.FPS = vec2(float64(size.X/book.Columns), float64(size.Y/book.Rows)), float32(book.FPS)
	p.Book = kernel.Vec4{X: float32(book.Columns), Y: float32(book.Rows), Z: float32(book.Frames)}
	if book.Motion != nil {
		p.Book.W = float32(book.MotionScale)
	}
	l.flag(kernel.FlagRandomFrame, book.RandomStart)
	l.flag(kernel.FlagHoldFrame, book.Hold)
	l.flag(kernel.FlagLoopFrames, book.RandomStart || book.ChosenStart || book.FPS > 0)
	p.FrameMask = kernel.FrameMask(book.ChosenStart, book.Frames)
	l.flag(kernel.FlagCrossFade, (book.CrossFade || book.Motion != nil) && !book.Hold && book.Frames > 1)
	l.flag(kernel.FlagNearest, l.Filter == particles.FilterNearest)
}

func (l *Layer) compileSwarm() {
	p, swarm := &l.Rules, l.Swarm
	p.Flags |= kernel.FlagSwarm
	p.Species, p.Walls, p.Extent = int32(len(swarm.Colors)), int32(swarm.Walls), vec3(swarm.Size)
	p.Repel, p.Force, p.Keep = float32(swarm.Repel), float32(swarm.Force), float32(1-swarm.Friction)
	p.Palette = l.words()
	for _, c := range swarm.Colors {
		l.words(c.R, c.G, c.B, c.A)
	}
	p.Matrix = l.words()
	strongest := max(math.Abs(swarm.Repel), 1e-9)
	for a, row := range swarm.Attraction {
		for b, attraction := range row {
			l.words(attraction, swarm.MinRadius[a][b], swarm.MaxRadius[a][b])
			p.MaxRadius = max(p.MaxRadius, float32(swarm.MinRadius[a][b]), float32(swarm.MaxRadius[a][b]))
			strongest = max(strongest, math.Abs(attraction))
		}
	}
	// This leaves room for 32,768 neighbours that all pull one way at full strength.
	p.PullUnits = float32(65536 / strongest)
}

// maxCells bounds a swarm's grid.
const maxCells = 1 << 20

// Cells is the grid of a swarm of count particles.
func (l *Layer) Cells(count int) (x, y, z int32) {
	extent := l.Swarm.Size
	for side := max(float64(l.Rules.MaxRadius)*1.0001, 1e-3); ; side *= 1.25 {
		across := func(length float64) float64 { return max(math.Floor(length/side), 1) }
		if across(extent.X)*across(extent.Y)*across(extent.Z) <= float64(min(2*count+1, maxCells)) {
			return int32(across(extent.X)), int32(across(extent.Y)), int32(across(extent.Z))
		}
	}
}
