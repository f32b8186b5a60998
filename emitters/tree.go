package emitters

import (
	"cmp"
	"iter"
	"slices"
)

// tree is what all the nodes of a system share.
//
// A change to one node must not cost more for its having many siblings or
// ancestors, so whatever is derived from the tree is marked when it goes out of
// date, and worked out when it is read. Nothing here recurses, because a tree
// may be deeper than a browser's call stack.
type tree struct {
	names   nameIndex
	emptied []*node // containers that may have nothing left to show; see prune
	moved   []*node // emitters that may have moved while idle; see followIdle
	stack   []*node // scratch. Its users nest, so each leaves it as long as it was.
	visits  int     // counts the nodes that loops have looked at, to measure their cost
}

// links is a node's place in the tree.
type links struct {
	tree     *tree
	parent   *node
	children []*node // in no order
	index    int     // in the parent's children
	added    uint64  // the system's serial when it was added
	outside  bool    // it is detached, or an ancestor is
}

func drawOrder(a, b *node) int {
	return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.added, b.added))
}

// subtree yields a node and all inside it, each before its children. The loop
// may reorder the children of the node that it was given.
func (n *node) subtree() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for at := n; at != nil && yield(at); at = at.next(n) {
			n.tree.visits++
		}
	}
}

// next is the node after n in the subtree of top, or nil.
func (n *node) next(top *node) *node {
	if len(n.children) > 0 {
		return n.children[0]
	}
	for ; n != top; n = n.parent {
		if siblings := n.parent.children; n.index+1 < len(siblings) {
			return siblings[n.index+1]
		}
	}
	return nil
}

// holds says whether inner is n or is inside it. The way up from inner to n
// cannot have more nodes than n's subtree, so the search ends with the shorter.
func (n *node) holds(inner *node) bool {
	for range n.subtree() {
		if inner == n || inner == nil {
			break
		}
		inner = inner.parent
	}
	return inner == n
}

// attach gives a node a parent. If the node is not new, call rejoin next.
func (n *node) attach(parent *node) {
	s := n.system
	if parent == s.root && len(parent.children) == 0 {
		n.tree.names.built = false // Load fills an empty root, and sets names directly
	}
	n.forgetPlacement()
	s.serial++
	n.parent, n.index, n.added, n.outside = parent, len(parent.children), s.serial, parent.outside
	if n.outside {
		// Its siblings may be from before a Load wound the serial back.
		s.generations++
		n.added = 1<<63 + s.generations
	}
	parent.children = append(parent.children, n)
	n.reshow()
}

// rejoin makes an attached subtree part of the tree again. Its nodes get new
// serials, in the order that they had, since those from before a Load would
// clash with the loaded ones.
func (n *node) rejoin() {
	if n.outside {
		return
	}
	s := n.system
	for inner := range n.subtree() {
		s.serial++
		inner.serial, inner.outside, s.unsorted = s.serial, false, s.unsorted || inner.active
		slices.SortFunc(inner.children, func(a, b *node) int { return cmp.Compare(a.added, b.added) })
		for i, child := range inner.children {
			s.serial++
			child.index, child.added = i, s.serial
		}
		if inner.instance != nil {
			inner.instance.Continuous = false
		}
		n.tree.names.add(inner)
	}
}

func (n *node) detach() {
	parent := n.parent
	if parent == nil {
		return
	}
	if !n.outside {
		for inner := range n.subtree() {
			n.tree.names.remove(inner)
			inner.outside = true
		}
	}
	n.hide()
	n.forgetPlacement()
	last := len(parent.children) - 1
	parent.children[n.index], parent.children[last].index = parent.children[last], n.index
	parent.children[last], parent.children, n.parent = nil, parent.children[:last], nil
}

// destroy ends a node and all inside it, and keeps them to use again.
func (n *node) destroy() {
	n.detach()
	s := n.system
	first := len(s.spare)
	for inner := range n.subtree() {
		s.spare = append(s.spare, inner)
	}
	hadGas := false
	for _, inner := range s.spare[first:] {
		if inner.instance != nil {
			hadGas = hadGas || inner.instance.Effect.HasGas
			s.engine.Release(inner.instance)
		}
		inner.generation, inner.drawable = 0, nil
		inner.empty()
		s.nodes--
	}
	if hadGas {
		s.passGasesOn()
	}
}

// empty cuts a node's links, and keeps its lists' memory.
func (n *node) empty() {
	n.links = links{tree: n.tree, children: n.children[:0]}
	n.showing = showing{shown: n.shown[:0]}
	n.cachedPlacement = cachedPlacement{dependents: n.dependents[:0], moved: n.moved}
	n.emitterState = emitterState{uniforms: n.uniforms[:0], active: n.active}
}
