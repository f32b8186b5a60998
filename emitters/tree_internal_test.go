package emitters

// TreeVisits is the nodes that the tree's loops have looked at so far.
func (s *System) TreeVisits() int { return s.root.tree.visits + s.recomputations }

// Shown is the children that drawing would look at, in its order.
func (c Container) Shown() (shown []Node) {
	for _, n := range c.node.shownInOrder() {
		shown = append(shown, n.handle(c.system))
	}
	return shown
}

// ShownEntries is the length of that list as it is stored.
func (c Container) ShownEntries() int { return len(c.node.shown) }

// Pace is how fast the node's time runs, with its ancestors' counted.
func (h Node) Pace() float64 {
	_, pace := h.node.placement()
	return pace
}
