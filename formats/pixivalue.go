package formats

import (
	"slices"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/particles"
)

func pixiPoint(n *document.Node) particles.Vec2 {
	return particles.Vec2{X: n.Get("x").Number(), Y: n.Get("y").Number()}
}

func pixiRange(n *document.Node, low, high string) particles.Range {
	return particles.Between(n.Get(low).Number(), n.Get(high).Number())
}

// pixiColor drops the alpha of eight digits, as pixi does when it tints.
func pixiColor(n *document.Node) particles.Color {
	value, _ := hexDigits(n)
	return particles.Hex(value, 1)
}

// A pixiEase bends time by equal quadratic segments. An empty one does not.
type pixiEase []struct{ start, control, end float64 }

func (e *pixiEmitter) readEase(n *document.Node) pixiEase {
	if n.Scalar() {
		e.warn(WarnUnsupported, n, "is not a list of segments, and is left out")
		return nil
	}
	segments := n.List(particles.MaxKeys)
	ease := make(pixiEase, len(segments))
	for i, s := range segments {
		ease[i].start, ease[i].control, ease[i].end = s.Need("s").Number(), s.Need("cp").Number(), s.Need("e").Number()
	}
	return ease
}

func (ease pixiEase) at(t float64) float64 {
	if len(ease) == 0 {
		return t
	}
	t *= float64(len(ease))
	i := min(max(int(t), 0), len(ease)-1)
	s, t := ease[i], t-float64(i)
	return (1-t)*(1-t)*s.start + 2*t*(1-t)*s.control + t*t*s.end
}

// A pixiKey is a moment of a value over life.
type pixiKey struct {
	at    float64
	value *document.Node
}

// keys reads a value over life, as {start, end} or as {list}. The function
// that it returns is the eased time, or nil if time is not eased.
func (e *pixiEmitter) keys(n *document.Node) (keys []pixiKey, eased func(t float64) float64) {
	own, stepped := e.readEase(n.Get("ease")), n.Get("isStepped").Bool()
	if len(own) > 0 || len(e.ease) > 0 {
		eased = func(t float64) float64 { return own.at(e.ease.at(t)) }
	}
	if !n.Has("list") {
		return []pixiKey{{0, n.Need("start")}, {1, n.Need("end")}}, eased
	}
	list := n.Get("list")
	items := list.List(particles.MaxKeys / 2)
	if len(items) == 0 {
		list.Fail("is empty")
	}
	// pixi does not step a list that goes straight from birth to death.
	stepped = stepped && len(items) > 1 && items[1].Get("time").Number() < 1
	for _, item := range items {
		time := item.Need("time")
		key := pixiKey{clamp(time.Number(), 0, 1), item.Need("value")}
		if len(keys) > 0 {
			last := keys[len(keys)-1]
			if key.at < last.at {
				time.Fail("is %g, which is before the entry above it", time.Number())
			}
			if stepped {
				keys = append(keys, pixiKey{key.at, last.value})
			}
		}
		keys = append(keys, key)
	}
	return keys, eased
}

func (e *pixiEmitter) curve(n *document.Node) (curve particles.Curve) {
	keys, eased := e.keys(n)
	for _, key := range keys {
		curve = append(curve, particles.Key{At: key.at, Value: key.value.Number()})
	}
	if eased == nil {
		return curve
	}
	return sample(func(t float64) float64 { return curve.At(eased(t)) })
}

func (e *pixiEmitter) gradient(n *document.Node) (gradient particles.Gradient) {
	keys, eased := e.keys(n)
	for _, key := range keys {
		gradient = append(gradient, particles.ColorKey{At: key.at, Color: pixiColor(key.value)})
	}
	if eased == nil {
		return gradient
	}
	plain, gradient := slices.Clone(gradient), nil
	for _, key := range sample(eased) {
		gradient = append(gradient, particles.ColorKey{At: key.At, Color: plain.At(key.Value)})
	}
	return gradient
}

// multiplied reads a value over life that each particle multiplies by its own
// number, from least to 1.
func (e *pixiEmitter) multiplied(n *document.Node, least float64) (particles.Range, particles.Curve) {
	peak, multiplier := normalise(e.curve(n))
	return particles.Between(peak*least, peak), multiplier
}
