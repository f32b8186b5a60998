package formats

import (
	"image"
	"image/color"
	"math"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/particles"
)

// spawnFields reads the shape of an older file, which may keep the fields of
// shapes that it does not use.
func (e *pixiEmitter) spawnFields() {
	root := e.root
	rect, circle, chain := root.Get("spawnRect"), root.Get("spawnCircle"), root.Get("spawnPolygon")
	spacing, start := root.Get("particleSpacing"), root.Get("angleStart")
	switch root.Get("spawnType").Choice("point", "rect", "circle", "ring", "burst", "polygonalChain") {
	case "rect":
		e.rectangle(root.Need("spawnRect"))
	case "circle":
		e.torus(circle, circle.Need("r").Number(), 0, false)
	case "ring":
		e.torus(circle, circle.Need("r").Number(), circle.Get("minR").Number(), true)
	case "burst":
		e.burst(spacing, start.Number(), 0)
	case "polygonalChain":
		e.chain(root.Need("spawnPolygon"))
	}
	rect.Skip()
	circle.Skip()
	chain.Skip()
}

func (e *pixiEmitter) spawnShape(kind, data *document.Node) {
	switch document.Fold(kind.Literal()) {
	case "rect":
		e.rectangle(data)
	case "torus", "circle":
		e.torus(data, data.Need("radius").Number(), data.Get("innerRadius").Number(), data.Get("affectRotation").Bool())
	case "polygonalchain":
		e.chain(data)
	default:
		e.warn(WarnUnsupported, kind, "%s is not one of pixi's own shapes; particles start at a point", document.Quote(kind.Text))
		data.Skip()
	}
}

func (e *pixiEmitter) rectangle(n *document.Node) {
	corner, width, height := pixiPoint(n), n.Need("w").Number(), n.Need("h").Number()
	e.layer.Shape = particles.Shape{
		Kind:   particles.ShapeRectangle,
		Offset: particles.Vec2{X: corner.X + width/2, Y: corner.Y + height/2},
		Width:  math.Abs(width),
		Height: math.Abs(height),
	}
}

func (e *pixiEmitter) torus(centre *document.Node, outer, inner float64, outward bool) {
	radii := particles.Between(math.Abs(inner), math.Abs(outer))
	e.layer.Shape = particles.Shape{
		Kind:        particles.ShapeDisc,
		Offset:      pixiPoint(centre),
		Radius:      max(radii.Max, leastRadius),
		InnerRadius: radii.Min,
		Clustered:   true,
		Outward:     outward,
	}
}

// burst fans a wave out, each particle some degrees on from the last.
func (e *pixiEmitter) burst(spacing *document.Node, start, distance float64) {
	shape := particles.Shape{Kind: particles.ShapeRing, Radius: math.Abs(distance), Outward: true}
	if distance < 0 { // it starts behind the centre, and heads through it
		shape.Rotation, e.heading = math.Pi, particles.Fixed(math.Pi)
	}
	if spacing.Number() != 0 { // 0 is at random
		const slack = 1e-3 // degrees
		step, count := math.Remainder(spacing.Number(), 360), e.perWave
		if math.Abs(step)*count > 360+slack {
			// The wave goes round more than once, and may fall on the same directions again.
			if inTurn := math.Round(360 / math.Abs(step)); math.Abs(inTurn*math.Abs(step)-360) < slack && math.Mod(count, inTurn) == 0 {
				count = inTurn
			} else {
				e.warn(WarnApproximate, spacing, "takes a wave round more than once; it is now spaced evenly over one turn")
			}
			step = 360 / count
		}
		if count > 1 && (e.partialWaves || e.layer.MaxLive > 0) {
			e.warn(WarnApproximate, spacing, "starts each wave in one direction; after a wave that is cut short, the next now goes on from where it ended")
		}
		shape.Divisions, shape.Arc = int(count), clamp(math.Abs(step)*count*degree, leastArc, 2*math.Pi)
		shape.Rotation = math.Remainder(shape.Rotation+(start+step*(count-1)/2)*degree, 2*math.Pi)
	}
	e.layer.Shape = shape
}

// chain reads one list of points, or a list of such lists.
func (e *pixiEmitter) chain(n *document.Node) {
	chains := n.List(particles.MaxKeys)
	if len(chains) > 0 && chains[0].Kind != document.List {
		chains = []*document.Node{n}
	}
	var segments [][2]particles.Vec2
	for _, chain := range chains {
		var last particles.Vec2
		for i, item := range chain.List(particles.MaxKeys) {
			point := pixiPoint(item)
			if max(math.Abs(point.X), math.Abs(point.Y)) > particles.MaxMagnitude {
				item.Exceed("is further out than the limit of %g pixels", particles.MaxMagnitude)
			}
			if i > 0 {
				segments = append(segments, [2]particles.Vec2{last, point})
			}
			last = point
		}
	}
	switch {
	case len(segments) > particles.MaxKeys:
		n.Exceed("has %d segments, but the limit is %d", len(segments), particles.MaxKeys)
	case len(segments) == 1:
		e.layer.Shape = lineShape(segments[0][0], segments[0][1])
	case len(segments) > 1 && n.Err() == nil:
		e.layer.Shape = traceShape(segments)
		e.warn(WarnApproximate, n, "is now an image of the chain, which particles are born on")
	}
}

// traceShape draws segments as an image shape.
func traceShape(segments [][2]particles.Vec2) particles.Shape {
	const longestSide = 512 // pixels of the image
	low, high := segments[0][0], segments[0][0]
	for _, segment := range segments {
		for _, p := range segment {
			low = particles.Vec2{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
			high = particles.Vec2{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		}
	}
	cell := max(1, (high.X-low.X)/longestSide, (high.Y-low.Y)/longestSide)
	toCell := func(distance float64) int { return int(math.Round(distance / cell)) }
	img := image.NewNRGBA(image.Rect(0, 0, toCell(high.X-low.X)+1, toCell(high.Y-low.Y)+1))
	for _, segment := range segments {
		from, dx, dy := segment[0], segment[1].X-segment[0].X, segment[1].Y-segment[0].Y
		steps := toCell(max(math.Abs(dx), math.Abs(dy))) + 1
		for i := range steps + 1 {
			t := float64(i) / float64(steps)
			img.Set(toCell(from.X+t*dx-low.X), toCell(from.Y+t*dy-low.Y), color.White)
		}
	}
	width, height := float64(img.Rect.Dx())*cell, float64(img.Rect.Dy())*cell
	return particles.Shape{
		Kind:   particles.ShapeImage,
		Image:  img,
		Offset: particles.Vec2{X: low.X + (width-cell)/2, Y: low.Y + (height-cell)/2},
		Width:  width,
		Height: height,
	}
}
