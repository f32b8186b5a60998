package emitters

import (
	"cmp"
	"reflect"
	"slices"
)

// A Container is a node that holds others. Its settings apply to all of them.
type Container struct{ Node }

// A Child is a [Node], a [Container], an [Emitter] or a [Sprite].
type Child interface{ asNode() Node }

func (h Node) asNode() Node { return h }

// links is a node's place in the tree.
type links struct {
	parent   *node
	children []*node // in no order
	index    int     // in the parent's children
	added    uint64  // the system's serial when it was added
	// shown is the children that have something to draw, in the order of
	// drawing. Bounds and drawing look at no others, so idle emitters are free.
	shown  []*node
	listed bool // in the parent's shown
}

func drawOrder(a, b *node) int {
	return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.added, b.added))
}

// open returns the container's node, or says why nothing can be put in it.
func (c Container) open() (*node, error) {
	if c.system != nil && c.system.closed {
		return nil, ErrClosed
	}
	if n := c.live(); n != nil && n.kind == containerKind {
		return n, nil
	}
	return nil, ErrRemoved
}

// NewContainer adds an empty container.
func (c Container) NewContainer() (Container, error) {
	parent, err := c.open()
	if err != nil {
		return Container{}, err
	}
	n := c.system.newNode(containerKind)
	n.attach(parent)
	return Container{n.handle(c.system)}, nil
}

// Children returns the nodes in the container, in the order of drawing. Each is
// a [Container], an [Emitter] or a [Sprite].
func (c Container) Children() []Child {
	parent := c.live()
	if parent == nil {
		return nil
	}
	var children []Child
	for _, n := range slices.SortedFunc(slices.Values(parent.children), drawOrder) {
		h := n.handle(c.system)
		children = append(children, [...]Child{containerKind: Container{h}, emitterKind: Emitter{h}, spriteKind: Sprite{h}}[n.kind])
	}
	return children
}

// Add puts a detached node in the container. Its emitters jump to their new
// place, with no births on the way.
func (c Container) Add(child Child) error {
	parent, err := c.open()
	if err != nil {
		return err
	}
	if value := reflect.ValueOf(child); child == nil || (value.Kind() == reflect.Pointer && value.IsNil()) || !child.asNode().Valid() {
		return ErrRemoved
	}
	n := child.asNode().node
	if n.system != c.system {
		return ErrOtherSystem
	}
	for ancestor := parent; ancestor != nil; ancestor = ancestor.parent {
		if ancestor == n {
			return ErrCycle
		}
	}
	if n.parent != nil || n == c.system.root {
		return ErrAttached
	}
	n.attach(parent)
	n.walk(func(inner *node) bool {
		if inner.renumber(); inner.instance != nil {
			inner.instance.Continuous = false
		}
		return true
	})
	return nil
}

// renumber gives a node and its children new serials, in the order that they
// had. Those from before a Load would clash with the loaded ones.
func (n *node) renumber() {
	s := n.system
	s.serial++
	n.serial, s.unsorted = s.serial, s.unsorted || n.active
	slices.SortFunc(n.children, func(a, b *node) int { return cmp.Compare(a.added, b.added) })
	for i, child := range n.children {
		s.serial++
		child.index, child.added = i, s.serial
	}
}

func (n *node) inTree() bool {
	for n.parent != nil {
		n = n.parent
	}
	return n == n.system.root
}

// Emitter finds an emitter by name, anywhere in the tree. Of several, it is
// the one that has been there longest.
func (s *System) Emitter(name string) (e Emitter, found bool) {
	h := s.find(emitterKind, name)
	return Emitter{h}, h.Valid()
}

// Container finds a container as [System.Emitter] finds an emitter.
func (s *System) Container(name string) (c Container, found bool) {
	h := s.find(containerKind, name)
	return Container{h}, h.Valid()
}

func (s *System) find(kind kind, name string) (first Node) {
	s.root.walk(func(n *node) bool {
		if n.kind == kind && n.name == name && name != "" && (first.node == nil || n.serial < first.node.serial) {
			first = n.handle(s)
		}
		return true
	})
	return first
}

// walk visits a node, and those inside it unless visit returns false.
func (n *node) walk(visit func(*node) bool) {
	if visit(n) {
		for i := 0; i < len(n.children); i++ {
			n.children[i].walk(visit)
		}
	}
}

func (n *node) attach(parent *node) {
	s := n.system
	s.serial++
	n.parent, n.index, n.added = parent, len(parent.children), s.serial
	if !parent.inTree() {
		// Its siblings may be from before a Load wound the serial back.
		s.generations++
		n.added = 1<<63 + s.generations
	}
	parent.children = append(parent.children, n)
	n.reshow()
}

func (n *node) detach() {
	parent := n.parent
	if parent == nil {
		return
	}
	n.list(false)
	last := len(parent.children) - 1
	parent.children[n.index], parent.children[last].index = parent.children[last], n.index
	parent.children[last], parent.children, n.parent = nil, parent.children[:last], nil
}

// destroy ends a node and all inside it, and keeps them to use again.
func (n *node) destroy() {
	n.detach()
	n.walk(func(inner *node) bool {
		s := inner.system
		if inner.instance != nil {
			s.engine.Release(inner.instance)
		}
		inner.generation, inner.parent, inner.listed, inner.drawable = 0, nil, false, nil
		inner.emitterState = emitterState{active: inner.active}
		s.spare = append(s.spare, inner)
		s.nodes--
		return true
	})
	n.children, n.shown = n.children[:0], n.shown[:0]
}

// reshow lists or unlists a node, after a change to whether it has anything to draw.
func (n *node) reshow() {
	n.list(!n.hidden && (len(n.shown) > 0 || n.drawable != nil || n.hasParticles))
}

func (n *node) list(listed bool) {
	parent := n.parent
	if parent == nil || n.listed == listed {
		return
	}
	at, _ := slices.BinarySearchFunc(parent.shown, n, drawOrder)
	if n.listed = listed; listed {
		parent.shown = slices.Insert(parent.shown, at, n)
	} else {
		parent.shown = slices.Delete(parent.shown, at, at+1)
	}
	n.system.stir = true
	parent.markDirty()
	parent.reshow()
}

// shownInOrder is the children that have something to draw, in the order of drawing.
func (n *node) shownInOrder() []*node { return n.shown }
