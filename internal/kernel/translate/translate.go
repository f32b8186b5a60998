// Package translate turns the subset of Go that package kernel is written in
// into WGSL and Kage.
package translate

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
)

// ruleFiles are translated one for one. Each uses only those before it.
var ruleFiles = []string{"layout", "paint", "basics", "flow", "forces", "contact", "birth", "step", "swarm", "look"}

// Rules translates the package in a folder. It returns the sources by path
// within internal/kernel/generated.
func Rules(dir string) (shaders map[string]string, err error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	positions, files := token.NewFileSet(), map[string]*ast.File{}
	var all []*ast.File
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(positions, path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files[strings.TrimSuffix(filepath.Base(path), ".go")], all = file, append(all, file)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
		Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	config := types.Config{Importer: importer.ForCompiler(positions, "source", nil)}
	if _, err := config.Check("rules", positions, all, info); err != nil {
		return nil, err
	}

	defer func() {
		if cause := recover(); cause != nil {
			refusal, ok := cause.(unsupported)
			if !ok {
				panic(cause)
			}
			shaders, err = nil, fmt.Errorf("%s: %s is outside the subset that is translated", positions.Position(refusal.at), refusal.what)
		}
	}()
	shaders = map[string]string{}
	for _, language := range []*language{&wgsl, &kage} {
		output := func(name, from string, write func(*writer)) {
			w := &writer{language: language, info: info}
			w.line("// Code generated from internal/kernel/%s.go by go generate. DO NOT EDIT.", from)
			write(w)
			shaders[language.name+"/"+name+"."+language.name] = w.text.String()
		}
		for _, name := range ruleFiles {
			if file := files[name]; file != nil {
				output(name, name, func(w *writer) { w.file(file) })
			}
		}
		output("tables", "layout", (*writer).tableReaders)
	}
	return shaders, nil
}

// unsupported is the panic that ends a translation.
type unsupported struct {
	at   token.Pos
	what string
}

func refuse(node ast.Node, what string) { panic(unsupported{node.Pos(), what}) }

// language is what differs between the targets, apart from statements.
type language struct {
	name, end, indent string
	types             map[string]string
}

var (
	wgsl = language{"wgsl", ";", "    ", map[string]string{
		"float32": "f32", "int32": "i32", "bool": "bool", "Vec2": "vec2f", "Vec3": "vec3f", "Vec4": "vec4f",
	}}
	kage = language{"kage", "", "\t", map[string]string{
		"float32": "float", "int32": "int", "bool": "bool", "Vec2": "vec2", "Vec3": "vec3", "Vec4": "vec4",
	}}
)

// reserved names get a trailing underscore. They are keywords or built-in
// functions in one language or the other.
var reserved = strings.Fields(`active attribute common cross discard distance do dot filter final fn from get layout length let
	loop match mod module move new normalize of pass patch precise ref reflect refract resource round sample self set
	shared sign smooth static step target this type use where while with`)

// writer builds one output file.
type writer struct {
	*language
	info     *types.Info
	text     strings.Builder
	depth    int
	comments []*ast.CommentGroup
	// Of the function being written:
	function *ast.FuncDecl
	changed  map[types.Object]bool
	results  int
}

func (w *writer) line(format string, arguments ...any) {
	if format != "" {
		w.text.WriteString(strings.Repeat(w.indent, w.depth))
	}
	fmt.Fprintf(&w.text, format+"\n", arguments...)
}

func (w *writer) comment(group *ast.CommentGroup) {
	if group != nil {
		for _, c := range group.List {
			w.line("%s", c.Text)
		}
	}
}

func (w *writer) file(file *ast.File) {
	for _, declaration := range file.Decls {
		w.line("")
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			w.comment(d.Doc)
			w.comments = nil
			for _, group := range file.Comments {
				if group.Pos() > d.Pos() && group.End() < d.End() {
					w.comments = append(w.comments, group)
				}
			}
			w.declareFunction(d)
		case *ast.GenDecl:
			w.comment(d.Doc)
			for _, spec := range d.Specs {
				w.declare(d.Tok, spec)
			}
		}
	}
}

func (w *writer) declare(kind token.Token, spec ast.Spec) {
	switch s := spec.(type) {
	case *ast.TypeSpec:
		w.offsets(w.info.Defs[s.Name].Type())
	case *ast.ValueSpec:
		if kind != token.CONST {
			refuse(s, "a global variable")
		}
		for _, name := range s.Names {
			c := w.info.Defs[name].(*types.Const)
			w.constant(identifier(name.Name), w.typeName(s, c.Type()), literal(c.Val(), c.Type()))
		}
	default:
		refuse(spec, "an import")
	}
}

func (w *writer) constant(name, typeName, value string) {
	if w.language == &wgsl {
		w.line("const %s: %s = %s;", name, typeName, value)
	} else {
		w.line("const %s %s = %s", name, typeName, value)
	}
}

// bareName is a type's name without its package or its star.
func bareName(t types.Type) string {
	return strings.TrimPrefix(types.TypeString(t, func(*types.Package) string { return "" }), "*")
}

func (w *writer) typeName(at ast.Node, t types.Type) string {
	name := bareName(types.Default(t))
	if _, pointer := t.(*types.Pointer); pointer && tables[name] != "" {
		name = "int32" // the record's word offset in its table
	}
	if w.types[name] == "" {
		refuse(at, "the type "+name)
	}
	return w.types[name]
}
