package emitters

import (
	"reflect"
	"slices"
)

// A Container is a node that holds others. Its settings apply to all of them.
type Container struct{ Node }

// A Child is a [Node], a [Container], an [Emitter] or a [Sprite].
type Child interface{ asNode() Node }

func (h Node) asNode() Node { return h }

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
	if n.holds(parent) {
		return ErrCycle
	}
	if n.parent != nil || n == c.system.root {
		return ErrAttached
	}
	n.attach(parent)
	n.rejoin()
	return nil
}
