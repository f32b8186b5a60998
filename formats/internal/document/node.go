// Package document reads JSON, XML and property lists, as people save and type
// them, into one kind of tree whose values remember their line.
//
// Reading from a tree never stops the caller: a bad value yields zero, and the
// first failure is kept for [Node.Err].
package document

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Limits on a tree.
const (
	// MaxDepth is the deepest nesting.
	MaxDepth = 32
	// MaxValues is the most nodes.
	MaxValues = 1 << 20
)

// An Error says where a document is wrong, and why.
type Error struct {
	Line   int    // from 1; 0 if unknown
	Field  string // a path such as "layers[1].life"; may be empty
	Reason string
	Limit  bool  // the document is too big, not malformed
	Cause  error // the caller's own name for the failure; may be nil
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s: %s", e.Line, e.Field, e.Reason) }

// Kind is what a node holds.
type Kind int

const (
	// Absent stands for a member that is missing or null.
	Absent Kind = iota
	// Bare is text without quotes: a number or a truth value.
	Bare
	// Quoted is text in quotes.
	Quoted
	// List has Items without keys.
	List
	// Object has Items with keys.
	Object
)

// A Node is one value of a document.
type Node struct {
	Kind  Kind
	Key   string // as the file spells it
	Line  int
	Text  string
	Items []*Node

	tree    *tree
	parent  *Node
	index   int
	members map[string]*Node // by folded key
	asked   []string         // keys looked for in vain, which a misspelling may have meant
	read    bool
}

type tree struct {
	err    *Error
	values int
}

// New returns the root of an empty tree.
func New(kind Kind, line int) *Node { return &Node{Kind: kind, Line: line, tree: &tree{}, read: true} }

// Add appends an item to a list or an object. A key that comes twice fails,
// unless it has the same text both times.
func (n *Node) Add(kind Kind, key, text string, line int) *Node {
	item := &Node{Kind: kind, Key: key, Text: text, Line: line, tree: n.tree, parent: n, index: len(n.Items)}
	if n.tree.values++; n.tree.values > MaxValues {
		n.tree.fail(&Error{Line: line, Reason: fmt.Sprintf("has more than the limit of %d values", MaxValues), Limit: true})
		return item
	}
	if n.Kind == Object {
		folded := Fold(key)
		if first := n.members[folded]; first != nil {
			if kind >= List || first.Kind >= List || first.Text != text {
				item.Fail("is also given on line %d; keep one of the two", first.Line)
			}
			return item
		}
		if n.members == nil {
			n.members = map[string]*Node{}
		}
		n.members[folded] = item
	}
	n.Items = append(n.Items, item)
	return item
}

func (t *tree) fail(err *Error) {
	if t.err == nil {
		t.err = err
	}
}

// Err returns the tree's first failure, an [*Error], or nil.
func (n *Node) Err() error {
	if n.tree.err == nil {
		return nil
	}
	return n.tree.err
}

// Fail records that this value is wrong.
func (n *Node) Fail(format string, args ...any) { n.FailWith(nil, format, args...) }

// FailWith is Fail with a cause.
func (n *Node) FailWith(cause error, format string, args ...any) {
	if n.tree.err == nil {
		n.tree.err = &Error{Line: n.Line, Field: n.Path(), Reason: fmt.Sprintf(format, args...), Cause: cause}
	}
}

// Exceed records that this value is past a limit.
func (n *Node) Exceed(format string, args ...any) {
	n.tree.fail(&Error{Line: n.Line, Field: n.Path(), Reason: fmt.Sprintf(format, args...), Limit: true})
}

// Path names the node from the root down, such as "layers[1].life".
func (n *Node) Path() string {
	switch {
	case n.parent == nil:
		return ""
	case n.parent.Kind == List:
		return fmt.Sprintf("%s[%d]", n.parent.Path(), n.index)
	}
	key := n.Key
	if quoted := Quote(key); key == "" || quoted != `"`+key+`"` {
		key = quoted
	}
	return strings.TrimPrefix(n.parent.Path()+"."+key, ".")
}

// Find returns the node at a path, or as far along it as the tree goes.
func (n *Node) Find(path string) *Node {
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		next := n.members[Fold(step)]
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Items) {
			next = n.Items[i]
		}
		if next == nil {
			break
		}
		n = next
	}
	return n
}

// Has reports whether an object has the key, without counting it as read.
func (n *Node) Has(key string) bool { return n.members[Fold(key)] != nil }

// Get returns an object's member, in any letter case, or an [Absent] node.
func (n *Node) Get(key string) *Node {
	if n.Kind != Object && n.Present() {
		n.Expect(false, fmt.Sprintf("an object such as {%q: …}", key))
	}
	if member := n.members[Fold(key)]; member != nil {
		member.read = true
		return member
	}
	n.asked = append(n.asked, key)
	return &Node{Key: key, Line: n.Line, tree: n.tree, parent: n}
}

// Need is Get for a member that must be there.
func (n *Node) Need(key string) *Node {
	member := n.Get(key)
	if member.Present() || n.tree.err != nil {
		return member
	}
	const mostSearched = 256 // more than any real object has
	for _, item := range n.Items[:min(len(n.Items), mostSearched)] {
		if !item.read && Nearest(item.Key, []string{key}) != "" {
			member.Fail("is missing; is %s on line %d a misspelling of it?", Quote(item.Key), item.Line)
		}
	}
	member.Fail("is missing")
	return member
}

// Present reports whether the node holds a value.
func (n *Node) Present() bool { return n.Kind != Absent }

// Null reports whether the node is a null that the file spells out.
func (n *Node) Null() bool {
	return n.Kind == Absent && n.parent != nil && n.index < len(n.parent.Items) && n.parent.Items[n.index] == n
}

// Skip counts the node and all within it as read.
func (n *Node) Skip() {
	n.read = true
	for _, item := range n.Items {
		item.Skip()
	}
}

// Unread yields each member that nothing has asked for, with the key that it
// may be a misspelling of.
func (n *Node) Unread(yield func(member *Node, meant string) bool) { n.unread(yield) }

func (n *Node) unread(yield func(*Node, string) bool) bool {
	for _, item := range n.Items {
		if n.Kind == Object && !item.read {
			if !yield(item, Nearest(item.Key, n.asked)) {
				return false
			}
		} else if !item.unread(yield) {
			return false
		}
	}
	return true
}

// Expect returns ok. If that is false of a value that is present, it records
// that the value must be what is described.
func (n *Node) Expect(ok bool, what string) bool {
	if !ok && n.Present() {
		found := map[Kind]string{List: "a list", Object: "an object"}[n.Kind]
		if found == "" {
			found = Quote(n.Text)
		}
		n.Fail("is %s, but must be %s", found, what)
	}
	return ok
}

// Scalar reports whether the node is a number, a truth value or text.
func (n *Node) Scalar() bool { return n.Kind == Bare || n.Kind == Quoted }

// List returns a list's items, of which there may be up to limit.
func (n *Node) List(limit int) []*Node {
	if !n.Expect(n.Kind == List, "a list such as […]") {
		return nil
	}
	if len(n.Items) > limit {
		n.Exceed("has %d entries, but the limit is %d", len(n.Items), limit)
		return nil
	}
	return n.Items
}

// Literal returns the node's text, or "" if it is absent.
func (n *Node) Literal() string {
	n.Expect(n.Scalar(), "text")
	return n.Text
}

// Number returns the node's finite number, or 0 if it is absent.
func (n *Node) Number() float64 { return n.NumberOr(0) }

// NumberOr returns the node's finite number, or fallback if it is absent.
func (n *Node) NumberOr(fallback float64) float64 {
	if !n.Expect(n.Scalar(), "a number") {
		return fallback
	}
	return n.NumberBefore("")
}

// NumberBefore returns the finite number in text that ends with the given unit.
func (n *Node) NumberBefore(unit string) float64 {
	value, err := parseNumber(strings.TrimSuffix(Trim(n.Text), unit))
	if err != nil {
		n.Fail("%s %v", Quote(n.Text), err)
	}
	return value
}

// Int returns the node's whole number, or 0 if it is absent.
func (n *Node) Int() int {
	value := n.Number()
	if math.Abs(value) > math.MaxInt32 {
		n.Exceed("is %g, which is too large", value)
		return 0
	}
	n.Expect(value == math.Trunc(value), "a whole number")
	return int(value)
}

// Bool returns the node's truth value, or false if it is absent.
func (n *Node) Bool() bool {
	switch strings.ToLower(strings.TrimSpace(n.Text)) {
	case "true", "yes", "1", "1.0":
		return true
	case "false", "no", "0", "0.0":
		return false
	}
	return n.Expect(false, "true or false")
}

// Choice returns which of the choices the node spells, in any letter case. The
// first is also the choice of an absent node.
func (n *Node) Choice(choices ...string) string {
	text := Fold(n.Literal())
	for _, choice := range choices {
		if Fold(choice) == text {
			return choice
		}
	}
	n.Expect(false, "one of "+strings.Join(choices, ", "))
	return choices[0]
}

// Fold reduces a key to what tells it from others: no case, spaces, hyphens or
// underscores.
func Fold(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || isSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, key)
}

// Quote returns a file's text fit for a message: short, with nothing that a
// terminal would act on.
func Quote(text string) string {
	const longest = 120 // bytes
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strconv.Quote(text)
}
