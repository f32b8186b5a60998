package repository

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "add new names to api.txt")

var internalType = regexp.MustCompile(`\b(backend|effect|kernel|pool|render|sim|snapfile|webgpu)\.`)

const listingPath = root + "/api.txt"

// publicAPI has a line for each thing that a program can depend on.
func publicAPI(t *testing.T) (lines []string) {
	t.Helper()
	public := strings.Fields(goCommand(t, "list", "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./..."))
	public = slices.DeleteFunc(public, func(path string) bool { return strings.Contains(path, "/internal") })
	exports := map[string]string{}
	for line := range strings.Lines(goCommand(t, append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, public...)...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for _, path := range public {
		pkg, err := loader.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describe(object)...)
			}
		}
	}
	// These hand package emitters its backends. No other module can name their types.
	lines = slices.DeleteFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "kage.Open ") || strings.HasPrefix(line, "wgsl.Open ")
	})
	slices.Sort(lines)
	return lines
}

// typeText leaves out the names of parameters, which are no part of the promise.
func typeText(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var variables []*types.Var
		for v := range tuple.Variables() {
			variables = append(variables, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(variables...)
	}
	return types.TypeString(types.NewSignatureType(nil, nil, nil, unnamed(signature.Params()), unnamed(signature.Results()), signature.Variadic()), (*types.Package).Name)
}

func describe(object types.Object) (lines []string) {
	name := object.Pkg().Name() + "." + object.Name()
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, typeText(object.Type()), object.Val().ExactString())}
	case *types.Var, *types.Func:
		return []string{name + " " + typeText(object.Type())}
	}
	kind, receiver := typeText(object.Type().Underlying()), types.Type(types.NewPointer(object.Type()))
	switch underlying := object.Type().Underlying().(type) {
	case *types.Struct:
		if kind = "struct"; types.Comparable(underlying) {
			kind = "comparable struct"
		}
		for field := range underlying.Fields() {
			if field.Exported() {
				lines = append(lines, name+"."+field.Name()+" field "+typeText(field.Type()))
			}
		}
	case *types.Interface:
		kind, receiver = fmt.Sprintf("interface of %d methods", underlying.NumMethods()), object.Type()
	}
	for method := range types.NewMethodSet(receiver).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, name+"."+method.Obj().Name()+" method "+typeText(method.Type()))
		}
	}
	return append(lines, name+" type "+kind)
}

func TestThePublicAPIOnlyGrows(t *testing.T) {
	text, err := os.ReadFile(listingPath)
	if err != nil {
		t.Fatal(err)
	}
	released, now := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' }), publicAPI(t)
	for _, line := range released {
		if !slices.Contains(now, line) {
			t.Errorf("this is released, and cannot be removed or changed: %s", line)
		}
	}
	for _, line := range now {
		if !slices.Contains(released, line) && !*update {
			t.Errorf("this is new, and permanent once released; add it with go test ./internal/testutil/repository -update: %s", line)
		}
		if internalType.MatchString(line) {
			t.Errorf("an internal type shows in %s", line)
		}
	}
	if *update && !t.Failed() {
		if err := os.WriteFile(listingPath, []byte(strings.Join(now, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
