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
	"maps"
	"path"
	"path/filepath"
	"strings"

	"github.com/hibana-go/hibana/internal/kernel/generated"
)

// rules describes a package that is translated.
type rules struct {
	// files are translated one for one. Each uses only those before it.
	files []string
	// tables says which table each record is in. A backend defines, for each table,
	// the readers <table>Float and <table>Int, which take a word offset.
	tables map[string]string
	// kageTables takes out of those the records that Kage keeps in images. It has
	// the rest in uniforms, and a reader that served both would be slow.
	kageTables map[string]string
	// uniforms names the pair of Kage's uniforms, such as ProgramFloats and
	// ProgramInts, that holds each kind of fixed record.
	uniforms map[string]string
	// prefix starts the names of its offsets, so that one shader can have two packages'.
	prefix string
	// kageMemory says that Kage is passed an int in place of Memory, which is otherwise
	// left out. Kage has no global variables to tell the readers anything by.
	kageMemory bool
}

var particleRules = rules{
	files: []string{"layout", "paint", "basics", "attributes", "flow", "forces", "sweep", "tiles", "contact", "shape", "birth", "weather", "step", "swarm", "pixels", "palette", "look", "gasink"},
	tables: map[string]string{
		"Program": "program",
		"Window":  "frame", "Run": "frame", "Step": "frame", "View": "frame", "Staged": "frame", "Slot": "frame", "Traits": "frame",
		"World": "world", "ForceField": "world", "Edge": "world",
	},
	kageTables: map[string]string{"Staged": "staged", "Slot": "staged", "Traits": "staged", "ForceField": "scenery", "Edge": "scenery"},
	uniforms:   map[string]string{"Program": "Program", "Step": "Frame", "View": "Frame", "Window": "Frame", "World": "World"},
}

var gasRules = rules{
	files:      []string{"layout", "basics", "react", "advect", "forces", "pressure", "ride", "shade"},
	tables:     map[string]string{"Grid": "frame", "Step": "frame", "Source": "frame", "Look": "frame", "Ride": "frame", "Pass": "pass", "Level": "pass"},
	uniforms:   map[string]string{"Step": "Frame", "Look": "Frame", "Ride": "Frame", "Pass": "Pass"},
	prefix:     "gas",
	kageMemory: true,
}

// source is a package, parsed and type-checked.
type source struct {
	rules     *rules
	positions *token.FileSet
	info      *types.Info
	files     map[string]*ast.File // by name, without ".go"
	functions []*ast.FuncDecl      // of the files that are translated
}

// imports is shared, because reading the standard library takes longer than translating.
var imports = importer.ForCompiler(token.NewFileSet(), "source", nil)

func load(r *rules, dir string) (*source, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	k := &source{rules: r, positions: token.NewFileSet(), files: map[string]*ast.File{}, info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
		Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	var all []*ast.File
	for _, name := range paths {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(k.positions, name, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		k.files[strings.TrimSuffix(filepath.Base(name), ".go")], all = file, append(all, file)
	}
	for _, name := range r.files {
		for i := 0; k.files[name] != nil && i < len(k.files[name].Decls); i++ {
			if function, ok := k.files[name].Decls[i].(*ast.FuncDecl); ok {
				k.functions = append(k.functions, function)
			}
		}
	}
	config := types.Config{Importer: imports}
	_, err = config.Check("kernel", k.positions, all, k.info)
	return k, err
}

// All translates package kernel, which is in a folder, and package gas within it. It
// returns the sources by path within internal/kernel/generated.
func All(dir string) (map[string]string, error) {
	shaders, err := Kernel(dir)
	if err != nil {
		return nil, err
	}
	more, err := Gas(filepath.Join(dir, "gas"))
	maps.Copy(shaders, more)
	return shaders, err
}

// Kernel translates package kernel, for every set of features.
func Kernel(dir string) (map[string]string, error) {
	var sets []generated.Features
	for features := range generated.All + 1 {
		sets = append(sets, features)
	}
	return particleRules.translate(dir, sets)
}

// Gas translates package gas, which has no optional features.
func Gas(dir string) (map[string]string, error) {
	return gasRules.translate(dir, []generated.Features{generated.All})
}

func (r *rules) translate(dir string, sets []generated.Features) (shaders map[string]string, err error) {
	k, err := load(r, dir)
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
	for _, features := range sets {
		specialisations = append(specialisations, k.specialise(features))
	}
	shaders = map[string]string{}
	for _, language := range []*language{&wgsl, &kage} {
		output := func(name, from string, write func(*writer)) {
			var specialised [][]line
			for _, s := range specialisations {
				w := k.writer(language, s)
				w.line("// Code generated from %s.go by go generate. DO NOT EDIT.", path.Join("internal/kernel", r.prefix, from))
				write(w)
				specialised = append(specialised, w.lines)
			}
			if r.prefix != "" {
				name = r.prefix + "_" + name
			}
			shaders[language.name+"/"+name+"."+language.name] = merge(specialised)
		}
		for _, name := range r.files {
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
	rules    *rules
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
	return &writer{language: l, specialisation: s, rules: k.rules, info: k.info}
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
	case *ast.ImportSpec:
		if w.rules.prefix == "" || !strings.HasSuffix(s.Path.Value, `/internal/kernel"`) {
			refuse(s, "an import")
		}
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
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return t.Obj().Name()
	case *types.Basic:
		return t.Name()
	}
	return t.String()
}

func (w *writer) typeName(at ast.Node, t types.Type) string {
	name := bareName(types.Default(t))
	if _, pointer := t.(*types.Pointer); pointer && (w.rules.tables[name] != "" || name == "Memory") {
		name = "int32" // a record's word offset in its table
	}
	if w.types[name] == "" {
		refuse(at, "the type "+name)
	}
	return w.types[name]
}
