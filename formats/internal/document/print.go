package document

import (
	"encoding/json"
	"strings"
)

// JSON returns the tree as strict JSON for people to edit: what fits on a line
// stays on one.
func (n *Node) JSON() []byte { return []byte(n.format("", 0) + "\n") }

func (n *Node) format(indent string, column int) string {
	const lineWidth = 100
	switch n.Kind {
	case Absent:
		return "null"
	case Bare:
		return n.Text
	case Quoted:
		return quoteJSON(n.Text)
	}
	inner := indent + "  "
	items := make([]string, len(n.Items))
	for i, item := range n.Items {
		if n.Kind == Object {
			items[i] = quoteJSON(item.Key) + ": "
		}
		items[i] += item.format(inner, len(inner)+len(items[i]))
	}
	opening, closing := "[", "]"
	if n.Kind == Object {
		opening, closing = "{", "}"
	}
	line := opening + strings.Join(items, ", ") + closing
	if n.parent != nil && column+len(line) < lineWidth && !strings.Contains(line, "\n") {
		return line
	}
	return opening + "\n" + inner + strings.Join(items, ",\n"+inner) + "\n" + indent + closing
}

func quoteJSON(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}
