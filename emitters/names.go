package emitters

import "container/heap"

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

func (s *System) find(kind kind, name string) Node {
	if s.closed || name == "" {
		return Node{}
	}
	if kind == containerKind && s.root.name == name {
		return s.root.handle(s)
	}
	index := &s.root.tree.names
	if !index.built {
		index.built = true
		for n := range s.root.subtree() {
			index.add(n)
		}
	}
	if same := index.byName[nameKey{kind, name}]; same != nil {
		return (*same)[0].handle(s)
	}
	return Node{}
}

// nameIndex holds the named nodes that are in the tree, but for the root. It is
// built at the first search, and kept current from then on.
type nameIndex struct {
	built  bool
	byName map[nameKey]*namesakes // none is empty
	spare  []*namesakes
}

type nameKey struct {
	kind kind
	name string
}

func (x *nameIndex) covers(n *node) bool {
	return x.built && n.name != "" && !n.outside && n.parent != nil
}

func (x *nameIndex) add(n *node) {
	if !x.covers(n) {
		return
	}
	if x.byName == nil {
		x.byName = map[nameKey]*namesakes{}
	}
	key := nameKey{n.kind, n.name}
	if x.byName[key] == nil {
		if last := len(x.spare) - 1; last >= 0 {
			x.byName[key], x.spare = x.spare[last], x.spare[:last]
		} else {
			x.byName[key] = new(namesakes)
		}
	}
	heap.Push(x.byName[key], n)
}

func (x *nameIndex) remove(n *node) {
	if !x.covers(n) {
		return
	}
	key := nameKey{n.kind, n.name}
	same := x.byName[key]
	if heap.Remove(same, n.namedAt); same.Len() == 0 {
		delete(x.byName, key)
		x.spare = append(x.spare, same)
	}
}

// namesakes is a heap of the nodes of one kind and name, with the lowest serial first.
type namesakes []*node

func (h namesakes) Len() int           { return len(h) }
func (h namesakes) Less(i, j int) bool { return h[i].serial < h[j].serial }

func (h namesakes) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].namedAt, h[j].namedAt = i, j
	h[i].tree.visits++
}

func (h *namesakes) Push(value any) {
	n := value.(*node)
	n.namedAt, *h = len(*h), append(*h, n)
}

func (h *namesakes) Pop() any {
	last := len(*h) - 1
	n := (*h)[last]
	*h = (*h)[:last]
	return n
}
