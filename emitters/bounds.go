package emitters

import (
	"math"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/particles"
)

// Bounds is an upright box, in pixels. The zero value is empty.
type Bounds struct {
	// MinX and MinY are the top left corner.
	MinX, MinY float64
	// MaxX and MaxY are the bottom right corner.
	MaxX, MaxY float64
}

// Everywhere returns the bounds that hold every point.
func Everywhere() Bounds { return Bounds{math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1)} }

// Empty says that the bounds have no area.
func (b Bounds) Empty() bool { return b.MinX >= b.MaxX || b.MinY >= b.MaxY }

// Unbounded says that the bounds are not finite, so that nothing in them is culled.
func (b Bounds) Unbounded() bool { return b.box().IsUnbounded() }

func (b Bounds) box() geom.Box {
	if b.Empty() {
		return geom.Empty
	}
	return geom.Box{X: geom.Span{Low: b.MinX, High: b.MaxX}, Y: geom.Span{Low: b.MinY, High: b.MaxY}}
}

func boundsOf(box geom.Box) Bounds {
	switch {
	case box.IsEmpty():
		return Bounds{}
	case box.IsUnbounded():
		return Everywhere()
	}
	return Bounds{box.X.Low, box.Y.Low, box.X.High, box.Y.High}
}

// cachedBounds is in two parts, so that neither depends on a node's ancestors,
// and moving a node dirties nothing inside it.
type cachedBounds struct {
	carried geom.Box // what moves with the node, in its parent's pixels
	fixed   geom.Box // world-space particles
	dirty   bool
}

// markDirty stops at a node that is dirty already, because that node's parent
// is then dirty too, unless it does not show the node.
func (n *node) markDirty() {
	for ; n != nil && !n.dirty; n = n.parent {
		n.dirty = true
		n.tree.visits++
	}
}

// Bounds covers, in the world, all that the node and the visible nodes inside it
// can draw. It is worked out only if something has changed since the last read,
// and never from the GPU.
func (h Node) Bounds() Bounds {
	n := h.live()
	if n == nil {
		return Bounds{}
	}
	n.refresh()
	return boundsOf(n.inWorld(n.parentTransform()))
}

// UpdateBounds is Bounds, but works everything in the node out again, and so
// asks each [Drawable] afresh.
func (h Node) UpdateBounds() Bounds {
	n := h.live()
	if n == nil {
		return Bounds{}
	}
	n.recomputeFrom(true)
	return boundsOf(n.inWorld(n.parentTransform()))
}

func (n *node) inWorld(parent geom.Affine) geom.Box { return n.carried.Mapped(parent).Union(n.fixed) }

// refresh works out the bounds that are dirty, in a node and all that it shows.
func (n *node) refresh() {
	if n.dirty {
		n.recomputeFrom(false)
	}
}

// recomputeFrom works out the bounds in a subtree, children first: all of them,
// or those that are shown and dirty. The flags are cleared before any Drawable
// is asked, so that one that reads bounds does not recurse, and one that moves a
// node is not forgotten.
func (n *node) recomputeFrom(all bool) {
	t := n.tree
	t.prune()
	base := len(t.stack)
	t.stack = append(t.stack, n)
	defer func() { t.stack = t.stack[:base] }()
	for i := base; i < len(t.stack); i++ {
		inner := t.stack[i]
		children := inner.children
		if !all {
			children = inner.shownInOrder()
		}
		for _, child := range children {
			if all || child.dirty {
				t.stack = append(t.stack, child)
			}
		}
		inner.dirty = false
		t.visits += len(children)
	}
	for i := len(t.stack) - 1; i >= base; i-- {
		t.stack[i].recompute()
	}
	if n.listed {
		n.parent.markDirty() // a Drawable may have had the parent worked out meanwhile
	}
}

// recompute adds up a node's own bounds and its children's cached ones.
func (n *node) recompute() {
	n.system.recomputations++
	carried, fixed := geom.Empty, geom.Empty
	if n.drawable != nil {
		if carried = n.drawable.Bounds().box(); carried.IsUnbounded() {
			carried = geom.Everywhere
		}
	}
	for i := 0; n.instance != nil && i < len(n.instance.Effect.Layers); i++ {
		if n.instance.Effect.Layers[i].Space == particles.SpaceLocal {
			carried = carried.Union(n.layerBox(i))
		} else {
			fixed = fixed.Union(n.layerBox(i))
		}
	}
	for _, child := range n.shownInOrder() {
		carried, fixed = carried.Union(child.carried), fixed.Union(child.fixed)
	}
	n.carried, n.fixed = carried.Mapped(n.transform), fixed
}

// layerBox bounds one of an emitter's layers, in that layer's space.
func (n *node) layerBox(layer int) geom.Box {
	extent := n.instance.Extent(layer)
	box := extent.Box
	switch {
	case box.IsUnbounded():
		return geom.Everywhere
	case !box.IsEmpty() && n.tilted() && n.instance.Effect.Layers[layer].Space == particles.SpaceLocal:
		return geom.Ball(box.Radius3()).Plus(geom.Disc(extent.Diagonal + box.Radius3()*n.instance.Effect.Layers[layer].ZLift)) // sprites still face the camera
	}
	return box
}
