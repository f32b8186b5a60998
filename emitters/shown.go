package emitters

import "slices"

// showing is a node's list of the children that have something to draw. Bounds
// and drawing look at no others, so idle emitters are free.
type showing struct {
	// shown is read through shownInOrder. While untidy is set, it is in no order
	// and may hold entries of children that have left it.
	shown      []*node
	shownCount int // without those entries
	untidy     bool

	listed  bool // in the parent's shown,
	shownAt int  // at this index
	queued  bool // in tree.emptied
}

// shownInOrder is the children that have something to draw, in the order of drawing.
func (n *node) shownInOrder() []*node {
	if len(n.tree.emptied) > 0 {
		n.tree.prune()
	}
	if n.untidy {
		n.compactShown()
		slices.SortFunc(n.shown, func(a, b *node) int {
			n.tree.visits++
			return drawOrder(a, b)
		})
		for i, child := range n.shown {
			child.shownAt = i
		}
		n.untidy = false
	}
	return n.shown
}

// compactShown drops the entries of children that have left the list.
func (n *node) compactShown() {
	n.tree.visits += len(n.shown)
	kept := n.shown[:0]
	for i, child := range n.shown {
		if child.parent == n && child.listed && child.shownAt == i {
			child.shownAt, kept = len(kept), append(kept, child)
		}
	}
	n.shown = kept
}

// reshow lists or unlists a node, after a change to whether it has anything to draw.
func (n *node) reshow() {
	if n.hidden || (n.shownCount == 0 && n.drawable == nil && !n.hasParticles) {
		n.hide()
		return
	}
	for ; n.parent != nil && !n.listed && !n.hidden; n = n.parent {
		parent := n.parent
		if len(parent.shown) > 2*parent.shownCount {
			parent.compactShown() // a system that is never drawn must not grow
		}
		n.listed, n.shownAt, parent.shown = true, len(parent.shown), append(parent.shown, n)
		parent.shownCount++
		parent.untidy, n.system.stir = true, true
		parent.markDirty()
		n.tree.visits++
	}
}

// hide takes a node off its parent's list. If that empties the list, the parent
// stays on its own parent's until the next prune, so that hiding and showing
// again does not climb the whole tree twice.
func (n *node) hide() {
	if !n.listed {
		return
	}
	n.unlist()
	n.system.stir = true
	if parent := n.parent; parent.shownCount == 0 && !parent.queued {
		parent.queued, n.tree.emptied = true, append(n.tree.emptied, parent)
	}
}

func (n *node) unlist() {
	n.listed, n.parent.untidy = false, true
	n.parent.shownCount--
	n.parent.markDirty()
}

// prune unlists the containers that have nothing left to show.
func (t *tree) prune() {
	for _, n := range t.emptied {
		// The node may have been removed since, and used again as another kind.
		for n.queued = false; n.kind == containerKind && n.listed && n.shownCount == 0; n = n.parent {
			n.unlist()
			t.visits++
		}
	}
	t.emptied = t.emptied[:0]
}
