package document

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// LooksLikeJSON reports whether text opens an object or a list, after any
// comments.
func LooksLikeJSON(text string) bool {
	p := jsonParser{rest: text, root: New(Absent, 1)}
	next := p.peek()
	return next == '{' || next == '['
}

// ParseJSON reads a JSON object, and what people type in its place: comments,
// trailing commas, other quotes or none, decimal commas and lone backslashes.
// The standard library reads none of these, and keeps no line numbers.
func ParseJSON(text string) (*Node, error) {
	p := jsonParser{rest: text, line: 1, root: New(Object, 1)}
	if p.peek() != '{' {
		p.unexpected(p.root, "{, as a file holds one object")
		return nil, p.root.Err()
	}
	p.root.Line = p.line
	p.items(p.root, 1)
	if p.take(';'); p.peek() != endOfText {
		p.unexpected(p.root, "nothing after the last }")
	}
	return p.root, p.root.Err()
}

const endOfText = -1

var closingQuotes = map[rune]string{'"': `"`, '\'': `'`, '“': `”“"`, '”': `”"`, '„': `“”`, '‘': `’'`}

type jsonParser struct {
	rest string
	line int
	root *Node
}

func (p *jsonParser) advance(bytes int) {
	p.line += strings.Count(p.rest[:bytes], "\n")
	p.rest = p.rest[bytes:]
}

// peek skips spaces and comments, and returns the next character.
func (p *jsonParser) peek() rune {
	for p.rest != "" && p.root.tree.err == nil {
		r, size := utf8.DecodeRuneInString(p.rest)
		switch {
		case isSpace(r):
			p.advance(size)
		case r == '#' || strings.HasPrefix(p.rest, "//"):
			comment, _, _ := strings.Cut(p.rest, "\n")
			p.advance(len(comment))
		case strings.HasPrefix(p.rest, "/*"):
			comment, _, closed := strings.Cut(p.rest[2:], "*/")
			if !closed {
				p.fail(p.root, "this /* comment is never closed")
				return endOfText
			}
			p.advance(len(comment) + len("/**/"))
		default:
			return r
		}
	}
	return endOfText
}

func (p *jsonParser) take(r rune) bool {
	if p.peek() != r {
		return false
	}
	p.advance(1)
	return true
}

func (p *jsonParser) fail(within *Node, reason string) {
	p.root.tree.fail(&Error{Line: p.line, Field: within.Path(), Reason: reason})
}

func (p *jsonParser) unexpected(within *Node, want string) {
	found := "the end of the file"
	if r := p.peek(); r != endOfText {
		found = Quote(string(r))
	}
	p.fail(within, fmt.Sprintf("found %s, but expected %s", found, want))
}

// items reads an object or a list, from its opening bracket.
func (p *jsonParser) items(n *Node, depth int) {
	if depth > MaxDepth {
		n.Exceed("is nested deeper than the limit of %d", MaxDepth)
		return
	}
	closing := ']'
	if n.Kind == Object {
		closing = '}'
	}
	p.advance(1)
	for !p.take(closing) && p.root.tree.err == nil {
		p.item(n, depth)
		if !p.take(',') && p.peek() != closing {
			p.unexpected(n, fmt.Sprintf("a comma, or %c to close the bracket on line %d", closing, n.Line))
		}
	}
}

func (p *jsonParser) item(parent *Node, depth int) {
	p.peek()
	key, line := "", p.line
	if parent.Kind == Object {
		_, key = p.scalar(parent, "a field's name", false)
		if !p.take(':') {
			p.unexpected(parent, "a colon after "+Quote(key))
		}
	}
	switch p.peek() {
	case '{':
		p.items(parent.Add(Object, key, "", line), depth+1)
	case '[':
		p.items(parent.Add(List, key, "", line), depth+1)
	default:
		kind, text := p.scalar(parent, "a value", parent.Kind == Object)
		if kind == Bare && strings.EqualFold(text, "null") {
			kind, text = Absent, ""
		}
		parent.Add(kind, key, text, line)
	}
}

// scalar reads text in quotes, or a word. Where no list is being read, a comma
// between digits can only be part of a number.
func (p *jsonParser) scalar(within *Node, want string, joinCommas bool) (Kind, string) {
	first := p.peek()
	if closing, ok := closingQuotes[first]; ok {
		p.advance(utf8.RuneLen(first))
		return Quoted, p.quoted(within, closing)
	}
	isDigit := func(i int) bool { return i >= 0 && i < len(p.rest) && p.rest[i] >= '0' && p.rest[i] <= '9' }
	end := len(p.rest)
	for i, r := range p.rest {
		if r == ',' && joinCommas && isDigit(i-1) && isDigit(i+1) {
			continue
		}
		if isSpace(r) || strings.ContainsRune(`,:{}[]"/#`, r) {
			end = i
			break
		}
	}
	if end == 0 {
		p.unexpected(within, want)
	}
	word := p.rest[:end]
	p.advance(end)
	return Bare, word
}

func (p *jsonParser) quoted(within *Node, closing string) string {
	var text strings.Builder
	for p.rest != "" && p.rest[0] != '\n' {
		r, size := utf8.DecodeRuneInString(p.rest)
		if strings.ContainsRune(closing, r) {
			p.rest = p.rest[size:]
			return text.String()
		}
		if r == '\\' {
			r, size = unescape(p.rest)
		}
		text.WriteRune(r)
		p.rest = p.rest[size:]
	}
	p.fail(within, "the quote on this line is never closed")
	return ""
}

// unescape reads the escape that text starts with. A backslash that starts
// none is itself, as in a Windows path.
func unescape(text string) (r rune, size int) {
	if len(text) > 1 {
		if i := strings.IndexByte(`"'\/bfnrt`, text[1]); i >= 0 {
			return rune("\"'\\/\b\f\n\r\t"[i]), 2
		}
	}
	const unit = len(`\u0000`)
	codeUnit := func(text string) (rune, bool) {
		if len(text) < unit || !strings.HasPrefix(text, `\u`) {
			return 0, false
		}
		value, err := strconv.ParseUint(text[2:unit], 16, 16)
		return rune(value), err == nil
	}
	high, ok := codeUnit(text)
	if !ok {
		return '\\', 1
	}
	if low, ok := codeUnit(text[unit:]); ok && utf16.IsSurrogate(high) {
		return utf16.DecodeRune(high, low), 2 * unit
	}
	return high, unit
}
