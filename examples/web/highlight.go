package main

import (
	"bytes"
	"go/scanner"
	"go/token"
)

// A span is a piece of source. Class is its style, or empty for plain text.
type span struct{ Class, Text string }

// highlight cuts Go source into spans that together are all of it. The template escapes them.
func highlight(source []byte) (spans []span) {
	source = bytes.ReplaceAll(source, []byte("\r"), nil) // as the scanner does within a token
	file := token.NewFileSet().AddFile("", -1, len(source))
	var tokens scanner.Scanner
	tokens.Init(file, source, nil, scanner.ScanComments)
	done := 0
	for {
		position, kind, text := tokens.Scan()
		var class string
		switch {
		case kind == token.EOF:
			return append(spans, span{Text: string(source[done:])})
		case kind == token.COMMENT:
			class = "comment"
		case kind.IsKeyword():
			class = "keyword"
		case kind.IsLiteral() && kind != token.IDENT:
			class = "literal"
		default:
			continue
		}
		start := file.Offset(position)
		spans, done = append(spans, span{Text: string(source[done:start])}, span{class, text}), start+len(text)
	}
}
