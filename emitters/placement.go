package emitters

import (
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/particles"
)

// cachedPlacement is what a container and its ancestors do to the nodes inside
// it. An idle emitter that follows its own motion is placed too. A node is placed
// only if its parent is.
type cachedPlacement struct {
	placed     bool // toWorld and worldPace are current
	toWorld    geom.Affine
	worldPace  float64
	dependents []*node // the children that are placed
	placedAt   int     // in the parent's dependents
	moved      bool    // in tree.moved
}

// placement is the node's transform in the world, and how fast its time runs.
// Time stands still outside the tree.
func (n *node) placement() (transform geom.Affine, pace float64) {
	parent := n.parent
	if parent == nil {
		if n.outside {
			return n.transform, 0
		}
		return n.transform, n.pace()
	}
	parent.place()
	return n.transform.Then(parent.toWorld), min(n.pace()*parent.worldPace, particles.MaxMagnitude)
}

func (n *node) parentTransform() geom.Affine {
	if n.parent == nil {
		return geom.Identity
	}
	n.parent.place()
	return n.parent.toWorld
}

func (n *node) pace() float64 {
	if n.paused {
		return 0
	}
	return n.timeScale
}

// place brings a node's placement up to date, and so its ancestors' too.
func (n *node) place() {
	t := n.tree
	base := len(t.stack)
	for up := n; up != nil && !up.placed; up = up.parent {
		t.stack = append(t.stack, up)
		t.visits++
	}
	for i := len(t.stack) - 1; i >= base; i-- {
		down := t.stack[i]
		down.toWorld, down.worldPace = down.placement()
		if down.placed = true; down.parent != nil {
			down.placedAt, down.parent.dependents = len(down.parent.dependents), append(down.parent.dependents, down)
		}
	}
	t.stack = t.stack[:base]
}

// noteMoved has the next update look at where an emitter is, even if it is idle.
func (n *node) noteMoved() {
	if n.instance != nil && !n.moved && n.instance.WatchesMotion() {
		n.moved, n.tree.moved = true, append(n.tree.moved, n)
	}
}

// forgetPlacement follows a change to a node's transform, pace or parent. It
// visits only the nodes inside that have been placed since the last one.
func (n *node) forgetPlacement() {
	for at := n; n.placed; {
		n.tree.visits++
		if last := len(at.dependents) - 1; last >= 0 {
			at = at.dependents[last]
			continue
		}
		at.noteMoved()
		if at.placed = false; at.parent != nil {
			siblings := at.parent.dependents
			last := len(siblings) - 1
			siblings[at.placedAt], siblings[last].placedAt = siblings[last], at.placedAt
			at.parent.dependents = siblings[:last]
		}
		at = at.parent
	}
}
