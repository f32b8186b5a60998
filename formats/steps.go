package formats

import "github.com/hibana-go/hibana/formats/internal/document"

// stepsIn returns the list in a curve or a gradient that is written as {"steps": [...]},
// a list of one for a lone value, and otherwise the node itself.
func stepsIn(n *document.Node) (list *document.Node, stepped bool) {
	if n.Scalar() {
		return &document.Node{Kind: document.List, Items: []*document.Node{n}}, false
	}
	if n.Kind != document.Object || !n.Has("steps") {
		return n, false
	}
	list = n.Get("steps")
	if list.Kind != document.List || len(list.Items) == 0 || !isColor(list.Items[0]) {
		list.Fail(`must be a list of plain values, such as [1, 0.5] or ["#fff", "#f80"]`)
	}
	return list, true
}
