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

type example struct {
	Name, About string
	// Options are the example's own flags, of those that suit a page.
	Options []option
}

// option is a flag that is either a switch or a number.
type option struct {
	Name, Usage string
	Switch      bool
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
func discover(ctx context.Context) (examples []example, err error) {
	listing, err := goTool(ctx, "list", "-json=ImportPath,Name,Dir,GoFiles,Imports", folder+"...")
	if err != nil {
		return nil, err
	}
	for packages := json.NewDecoder(bytes.NewReader(listing)); packages.More(); {
		var listed struct {
			ImportPath, Name, Dir string
			GoFiles, Imports      []string
		}
		if err := packages.Decode(&listed); err != nil {
			return nil, err
		}
		// Only those built on package demo take the common flags.
		if listed.Name != "main" || !slices.Contains(listed.Imports, folder+"internal/demo") {
			continue
		}
		e := example{Name: path.Base(listed.ImportPath)}
		for _, file := range listed.GoFiles {
			if err := e.read(filepath.Join(listed.Dir, file)); err != nil {
				return nil, err
			}
		}
		examples = append(examples, e)
	}
	if len(examples) == 0 {
		return nil, errors.New("there are no examples here: run this inside Hibana's module")
	}
	return examples, nil
}

// read takes the package's comment and flags from one of its files.
func (e *example) read(path string) error {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
	if err != nil {
		return err
	}
	e.About += file.Doc.Text()
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) != 3 {
			continue
		}
		kind, name := types.ExprString(call.Fun), literal(call.Args[0])
		if name != "" && slices.Contains([]string{"flag.Bool", "flag.Int", "flag.Float64"}, kind) {
			e.Options = append(e.Options, option{Name: name, Usage: literal(call.Args[2]), Switch: kind == "flag.Bool"})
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

// build fills a directory with a file named for each example, and the script
// that starts them.
func build(ctx context.Context, examples []example, dir string) error {
	args := []string{"build", "-buildvcs=false", "-o", dir + string(filepath.Separator)}
	for _, e := range examples {
		args = append(args, folder+e.Name)
	}
	if _, err := goTool(ctx, args...); err != nil {
		return err
	}
	root, err := goTool(ctx, "env", "GOROOT")
	if err != nil {
		return err
	}
	glue, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "wasm_exec.js"), glue, 0o600)
}
