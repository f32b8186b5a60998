package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const folder = "github.com/hibana-go/hibana/examples/"

// A sourcePackage is an example, or a package that the examples share.
type sourcePackage struct {
	Name string
	// About is the package's comment.
	About string
	// Path is the package's folder in the module.
	Path string
	// Files begin with the one that has the package's comment.
	Files []sourceFile
	// Shared are the packages of examples/internal that it imports.
	Shared []*sourcePackage
	// Options are the package's own flags, of those that suit a page.
	Options []option

	dir string
}

type sourceFile struct {
	Name string
	Text []byte
}

// option is a flag that is either a switch or a number.
type option struct {
	Name, Usage, Default string
	Switch               bool
}

func goTool(ctx context.Context, args ...string) ([]byte, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), &complaints
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, &complaints)
	}
	return output, nil
}

// discover finds the programs beside this one.
func discover(ctx context.Context) (examples []*sourcePackage, err error) {
	// With -deps, a package is listed after those that it imports.
	listing, err := goTool(ctx, "list", "-deps", "-json=ImportPath,Name,Dir,GoFiles,Imports", folder+"...")
	if err != nil {
		return nil, err
	}
	found := map[string]*sourcePackage{}
	for packages := json.NewDecoder(bytes.NewReader(listing)); packages.More(); {
		var listed struct {
			ImportPath, Name, Dir string
			GoFiles, Imports      []string
		}
		if err := packages.Decode(&listed); err != nil {
			return nil, err
		}
		within, ours := strings.CutPrefix(listed.ImportPath, folder)
		if !ours {
			continue
		}
		p := &sourcePackage{Name: path.Base(within), Path: "examples/" + within, dir: listed.Dir}
		for _, file := range listed.GoFiles {
			if err := p.read(file); err != nil {
				return nil, err
			}
		}
		for _, imported := range listed.Imports {
			if shared := found[imported]; shared != nil {
				p.Shared = append(p.Shared, shared)
			}
		}
		found[listed.ImportPath] = p
		// Only those built on package demo take the common flags.
		if listed.Name == "main" && slices.Contains(listed.Imports, folder+"internal/demo") {
			examples = append(examples, p)
		}
	}
	if len(examples) == 0 {
		return nil, errors.New("there are no examples here: run this inside Hibana's module")
	}
	return examples, nil
}

// read takes one of the package's files, and the comment and the flags in it.
func (p *sourcePackage) read(name string) error {
	text, err := os.ReadFile(filepath.Join(p.dir, name))
	if err != nil {
		return err
	}
	file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(p.dir, name), text, parser.ParseComments)
	if err != nil {
		return err
	}
	at := len(p.Files)
	if file.Doc != nil {
		p.About, at = file.Doc.Text(), 0
	}
	p.Files = slices.Insert(p.Files, at, sourceFile{name, text})
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) != 3 {
			continue
		}
		kind, name := types.ExprString(call.Fun), literal(call.Args[0])
		if name != "" && slices.Contains([]string{"flag.Bool", "flag.Int", "flag.Float64"}, kind) {
			usage := strings.ReplaceAll(literal(call.Args[2]), "`", "")
			p.Options = append(p.Options, option{Name: name, Usage: usage, Default: types.ExprString(call.Args[1]), Switch: kind == "flag.Bool"})
		}
	}
	return nil
}

// literal is empty unless the expression is a plain string.
func literal(expression ast.Expr) (text string) {
	if basic, ok := expression.(*ast.BasicLit); ok {
		text, _ = strconv.Unquote(basic.Value)
	}
	return text
}
