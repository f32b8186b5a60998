// Package translate turns the subset of Go that package kernel is written in
// into WGSL and Kage, specialised for every set of generated.Features.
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

	"github.com/hibana-go/hibana/internal/kernel/generated"
)

// kernelFiles are translated one for one. Each uses only those before it.
var kernelFiles = []string{"layout", "paint", "basics", "attributes", "flow", "forces", "sweep", "contact", "shape", "birth", "step", "swarm", "pixels", "palette", "look"}

// source is the kernel, parsed and type-checked.
type source struct {
	positions *token.FileSet
	info      *types.Info
	files     map[string]*ast.File // by name, without ".go"
	functions []*ast.FuncDecl      // of kernelFiles
}

func load(dir string) (*source, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	k := &source{positions: token.NewFileSet(), files: map[string]*ast.File{}, info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
		Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	var all []*ast.File
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(k.positions, path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		k.files[strings.TrimSuffix(filepath.Base(path), ".go")], all = file, append(all, file)
	}
	for _, name := range kernelFiles {
		for i := 0; k.files[name] != nil && i < len(k.files[name].Decls); i++ {
			if function, ok := k.files[name].Decls[i].(*ast.FuncDecl); ok {
				k.functions = append(k.functions, function)
			}
		}
	}
	config := types.Config{Importer: importer.ForCompiler(k.positions, "source", nil)}
	_, err = config.Check("kernel", k.positions, all, k.info)
	return k, err
}

// Kernel translates the package in a folder. It returns the sources by path
// within internal/kernel/generated.
func Kernel(dir string) (shaders map[string]string, err error) {
	k, err := load(dir)
	if err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			refusal, ok := cause.(unsupported)
			if !ok {
				panic(cause)
			}
			shaders, err = nil, fmt.Errorf("%s: %s is outside the subset that is translated", k.positions.Position(refusal.at), refusal.what)
		}
	}()
	var specialisations []*specialisation
	for features := range generated.All + 1 {
		specialisations = append(specialisations, k.specialise(features))
	}
	shaders = map[string]string{}
	for _, language := range []*language{&wgsl, &kage} {
		output := func(name, from string, write func(*writer)) {
			var specialised [][]line
			for _, s := range specialisations {
				w := k.writer(language, s)
				w.line("// Code generated from internal/kernel/%s.go by go generate. DO NOT EDIT.", from)
				write(w)
				specialised = append(specialised, w.lines)
			}
			shaders[language.name+"/"+name+"."+language.name] = merge(specialised)
		}
		for _, name := range kernelFiles {
			if file := k.files[name]; file != nil {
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

// writer builds one specialisation of one output file.
type writer struct {
	*language
	*specialisation
	info     *types.Info
	lines    []line
	next     line // its text is not yet set
	depth    int
	comments []*ast.CommentGroup
	// Of the function being written:
	function                *ast.FuncDecl
	changed, unread, isRead map[types.Object]bool // variables
	tuples                  map[ast.Stmt]int      // numbers the assignments of several results
}

func (k *source) writer(l *language, s *specialisation) *writer {
	return &writer{language: l, specialisation: s, info: k.info}
}

// from says where in the Go the next lines come from.
func (w *writer) from(at token.Pos) {
	if at > w.next.at {
		w.next = line{at: at}
	}
}

func (w *writer) line(format string, arguments ...any) {
	l := w.next
	if format != "" {
		l.text = strings.Repeat(w.indent, w.depth) + fmt.Sprintf(format, arguments...)
	}
	w.lines = append(w.lines, l)
	w.next.nth++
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
		if d, ok := declaration.(*ast.FuncDecl); ok && !w.reached[w.info.Defs[d.Name]] {
			continue
		}
		w.from(declaration.Pos())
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
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	switch t := t.(type) {
	case *types.Named:
		return t.Obj().Name()
	case *types.Basic:
		return t.Name()
	}
	return t.String()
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
