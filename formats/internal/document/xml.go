package document

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// longestTag is in bytes. A reader may repeat the name for each attribute.
const longestTag = 128

// An Element is one of XML's.
type Element struct {
	Name       string
	Line       int
	Attributes []xml.Attr
	Children   []*Element
	text       strings.Builder
}

// Text returns the element's own text, trimmed.
func (e *Element) Text() string { return Trim(e.text.String()) }

// ParseXML returns the root element of decoded text. Tags match in any letter
// case, and entities are not expanded beyond XML's own.
func ParseXML(text string) (*Element, error) {
	// The declaration is hidden from the decoder, as Decode has already undone
	// whatever encoding it names.
	decoder := xml.NewDecoder(strings.NewReader(strings.Replace(text, "<?xml", "<?declaration", 1)))
	decoder.Strict = false
	// The decoder gathers a tag's attributes before returning any of them.
	words := 0
	for range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || r == '<' || r == '=' }) {
		if words++; words > MaxValues {
			return nil, &Error{Reason: fmt.Sprintf("has more than the limit of %d values", MaxValues), Limit: true}
		}
	}
	open := []*Element{{}}
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.RawToken()
		top := open[len(open)-1]
		if err != nil {
			return finishXML(open, line, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > MaxDepth {
				return nil, &Error{Line: line, Reason: fmt.Sprintf("is nested deeper than the limit of %d", MaxDepth), Limit: true}
			}
			if len(token.Name.Local) > longestTag {
				return nil, &Error{Line: line, Reason: fmt.Sprintf("a tag's name is longer than the limit of %d bytes", longestTag), Limit: true}
			}
			child := &Element{Name: token.Name.Local, Line: line, Attributes: token.Attr}
			top.Children = append(top.Children, child)
			open = append(open, child)
		case xml.EndElement:
			if len(open) == 1 {
				return nil, &Error{Line: line, Reason: fmt.Sprintf("the closing tag %s was never opened", Quote(token.Name.Local))}
			}
			if !strings.EqualFold(token.Name.Local, top.Name) {
				return nil, unclosed(top)
			}
			open = open[:len(open)-1]
		case xml.CharData:
			top.text.Write(token)
		}
	}
}

func finishXML(open []*Element, line int, err error) (*Element, error) {
	var syntax *xml.SyntaxError
	roots := open[0].Children
	switch {
	case errors.As(err, &syntax):
		return nil, &Error{Line: syntax.Line, Reason: "bad XML: " + Quote(syntax.Msg)}
	case !errors.Is(err, io.EOF):
		return nil, &Error{Line: line, Reason: "bad XML: " + Quote(err.Error())}
	case len(open) > 1:
		return nil, unclosed(open[len(open)-1])
	case len(roots) == 0:
		return nil, &Error{Line: line, Reason: "has no XML element"}
	case len(roots) > 1:
		return nil, &Error{Line: roots[1].Line, Reason: "a second root element starts here, but a file holds one"}
	}
	return roots[0], nil
}

func unclosed(e *Element) error {
	return &Error{Line: e.Line, Reason: fmt.Sprintf("the tag %s is never closed", Quote(e.Name))}
}
