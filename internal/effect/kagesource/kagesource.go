// Package kagesource reads a layer's own shader, and joins it to the code that calls it.
// It needs no Ebitengine, which is left to check the types.
//
// The user's text comes first in the joined program, and is changed only within its
// lines, so a compiler's line numbers are the user's own.
package kagesource

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The function that a shader defines, and those that it is given.
const (
	entry     = "Particle"
	signature = "func Particle(uv vec2, color vec4, age, random float) vec4"
	spriteAt  = "SpriteAt"
)

var given = []string{spriteAt, "SpriteSize", "ImageAt", "ImageSize"}

// Prefix starts the name of everything else in the code that a shader is joined to.
const Prefix = "Hibana_"

// Source is a shader that has passed Parse.
type Source struct {
	// Text is a whole Kage file, in which Particle takes the sprite's frame before its
	// own parameters, as SpriteAt does.
	Text     string
	Uniforms []Uniform
}

// An Error is a fault in a shader.
type Error struct {
	// Line counts from 1. It is 0 where no one line is at fault.
	Line   int
	Reason string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Reason
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Reason)
}

// file is a shader that is being read.
type file struct {
	*ast.File
	positions *token.FileSet
	functions map[string]*ast.FuncDecl
}

func (f *file) fault(at ast.Node, format string, args ...any) error {
	return &Error{f.positions.Position(at.Pos()).Line, fmt.Sprintf(format, args...)}
}

// Parse checks a shader's text for all but its types. The error is an *Error.
func Parse(text string) (*Source, error) {
	// The joined program says what its unit is, and lines are counted as they stand.
	text = strings.NewReplacer("//kage:unit", "// kage:unit", "//line ", "// line ", "/*line ", "/* line ").Replace(strings.TrimPrefix(text, "\uFEFF"))
	if !hasPackageClause(text) {
		text = "package main; " + text
	}
	f := &file{positions: token.NewFileSet(), functions: map[string]*ast.FuncDecl{}}
	var err error
	if f.File, err = parser.ParseFile(f.positions, "", text, parser.SkipObjectResolution); err != nil {
		var list scanner.ErrorList
		if errors.As(err, &list) {
			return nil, &Error{list[0].Pos.Line, list[0].Msg}
		}
		return nil, &Error{Reason: err.Error()}
	}
	if err := f.checkNames(); err != nil {
		return nil, err
	}
	if err := f.checkEntry(); err != nil {
		return nil, err
	}
	if err := f.checkArrays(); err != nil {
		return nil, err
	}
	uniforms, err := f.uniforms()
	if err != nil {
		return nil, err
	}
	readers, err := f.spriteReaders()
	if err != nil {
		return nil, err
	}
	return &Source{f.passFrame(text, readers) + "\n", uniforms}, nil
}

// eachToken calls visit with the tokens of some Kage, until that returns false.
func eachToken(text string, visit func(offset int, kind token.Token, literal string) bool) {
	var s scanner.Scanner
	positions := token.NewFileSet().AddFile("", -1, len(text))
	s.Init(positions, []byte(text), nil, 0)
	for {
		if at, kind, literal := s.Scan(); kind == token.EOF || !visit(positions.Offset(at), kind, literal) {
			return
		}
	}
}

func hasPackageClause(text string) (has bool) {
	eachToken(text, func(_ int, kind token.Token, _ string) bool {
		has = kind == token.PACKAGE
		return false
	})
	return has
}

// topLevelNames lists the functions, variables and constants that a file declares.
func topLevelNames(f *ast.File) (names []*ast.Ident) {
	for _, declaration := range f.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			names = append(names, d.Name)
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if values, ok := spec.(*ast.ValueSpec); ok {
					names = append(names, values.Names...)
				}
			}
		}
	}
	return names
}

func (f *file) checkNames() error {
	declared := map[string]bool{}
	for _, name := range topLevelNames(f.File) {
		switch {
		case name.Name == "Fragment":
			return f.fault(name, "a layer's shader has no Fragment; define %s", signature)
		case slices.Contains(given, name.Name):
			return f.fault(name, "%s is given to every layer's shader, and cannot be declared", name.Name)
		case strings.HasPrefix(name.Name, Prefix) || strings.HasPrefix(name.Name, "__"):
			return f.fault(name, "the name %s is reserved", name.Name)
		case declared[name.Name] && name.Name != "_":
			return f.fault(name, "%s is declared twice", name.Name)
		}
		declared[name.Name] = true
	}
	for _, declaration := range f.Decls {
		if d, ok := declaration.(*ast.FuncDecl); ok {
			if f.functions[d.Name.Name] = d; d.Body == nil {
				return f.fault(d, "%s has no body", d.Name.Name)
			}
		}
	}
	return nil
}

// typeNames has the name of each field's type, or "" for one that is not a plain name.
func typeNames(list *ast.FieldList) (names []string) {
	for i := 0; list != nil && i < len(list.List); i++ {
		name := ""
		if plain, ok := list.List[i].Type.(*ast.Ident); ok {
			name = plain.Name
		}
		names = append(names, slices.Repeat([]string{name}, max(len(list.List[i].Names), 1))...)
	}
	return names
}

func (f *file) checkEntry() error {
	d := f.functions[entry]
	if d == nil {
		return &Error{Reason: "does not define " + signature}
	}
	if !slices.Equal(typeNames(d.Type.Params), []string{"vec2", "vec4", "float", "float"}) || len(d.Type.Params.List[0].Names) == 0 ||
		!slices.Equal(typeNames(d.Type.Results), []string{"vec4"}) {
		return f.fault(d, "must be %s", signature)
	}
	return nil
}

// eachCall visits the calls of named functions within a node.
func eachCall(node ast.Node, visit func(call *ast.CallExpr, name string)) {
	for inner := range ast.Preorder(node) {
		if call, ok := inner.(*ast.CallExpr); ok {
			if name, ok := call.Fun.(*ast.Ident); ok {
				visit(call, name.Name)
			}
		}
	}
}

// maxCalls bounds a shader's calls once all are written out in place, as drivers do.
const maxCalls = 4096

// spriteReaders finds the functions that need the sprite's frame: Particle, SpriteAt
// and all that lead to it. It refuses recursion, which Ebitengine would pass on to a
// driver, whose refusal ends the game.
func (f *file) spriteReaders() (readers map[string]bool, err error) {
	readers = map[string]bool{entry: true, spriteAt: true}
	open, calls := map[string]bool{}, map[string]int{}
	var walk func(d *ast.FuncDecl)
	walk = func(d *ast.FuncDecl) {
		caller, total := d.Name.Name, 1
		open[caller] = true
		eachCall(d.Body, func(call *ast.CallExpr, name string) {
			if open[name] && err == nil {
				err = f.fault(call, "%s calls itself, which a shader cannot", name)
			}
			if callee := f.functions[name]; callee != nil && !open[name] && calls[name] == 0 {
				walk(callee)
			}
			readers[caller], total = readers[caller] || readers[name], min(total+calls[name], maxCalls+1)
		})
		if open[caller], calls[caller] = false, total; total > maxCalls && err == nil {
			err = f.fault(d, "%s leads to more than the limit of %d calls", caller, maxCalls)
		}
	}
	for _, declaration := range f.Decls {
		if d, ok := declaration.(*ast.FuncDecl); ok && calls[d.Name.Name] == 0 {
			walk(d)
		}
	}
	return readers, err
}

// passFrame gives some functions two more parameters, and their calls two more arguments.
// Kage has no variable that two functions can share.
func (f *file) passFrame(text string, readers map[string]bool) string {
	insertions := map[int]string{}
	for name, d := range f.functions {
		if readers[name] {
			insertions[f.positions.Position(d.Type.Params.Opening).Offset] = Prefix + "mipLevel vec4, " + Prefix + "frameNumber float, "
		}
		eachCall(d.Body, func(call *ast.CallExpr, name string) {
			if readers[name] {
				insertions[f.positions.Position(call.Lparen).Offset] = Prefix + "mipLevel, " + Prefix + "frameNumber, "
			}
		})
	}
	var changed strings.Builder
	for i := range len(text) {
		changed.WriteByte(text[i])
		changed.WriteString(insertions[i])
	}
	return changed.String()
}

// Hide prepares the code that shaders are joined to, which is a whole Kage file. It takes
// out the package clause, and puts Prefix before each name that the file declares, so that
// none can clash with a user's. Fragment, and the functions that shaders are given, keep theirs.
func Hide(library string) (string, error) {
	positions := token.NewFileSet()
	f, err := parser.ParseFile(positions, "", library, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	hidden := map[string]bool{}
	for _, name := range topLevelNames(f) {
		hidden[name.Name] = name.Name != "Fragment" && !slices.Contains(given, name.Name)
	}
	library = library[positions.Position(f.Name.End()).Offset:]
	var changed strings.Builder
	copied := 0
	eachToken(library, func(offset int, kind token.Token, literal string) bool {
		if kind == token.IDENT && hidden[literal] {
			changed.WriteString(library[copied:offset] + Prefix)
			copied = offset
		}
		return true
	})
	return "//kage:unit pixels\n" + changed.String() + library[copied:], nil
}

// Join returns the whole program. library is from Hide.
func (s *Source) Join(library string) []byte { return []byte(s.Text + library) }

var located = regexp.MustCompile(`^(\d+):\d+: (.*)`)

// Explain turns a compiler's error about the joined program into one about the shader.
func (s *Source) Explain(err error) *Error {
	match := located.FindStringSubmatch(err.Error())
	if match == nil {
		return &Error{Reason: err.Error()}
	}
	line, _ := strconv.Atoi(match[1]) // it is all digits
	if line > strings.Count(s.Text, "\n") {
		line = 0
	}
	return &Error{line, match[2]}
}
