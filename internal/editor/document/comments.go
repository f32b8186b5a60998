package document

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Comments are what package particles says of itself. They are the editor's help.
type Comments struct {
	// Fields has each field's comment, by "Type.Field".
	Fields map[string]string `json:"fields"`
	// Constants has each enumeration's constants, from 0 up, by the type's name.
	Constants map[string][]Constant `json:"constants"`
}

// A Constant is one value of an enumeration.
type Constant struct {
	Name    string `json:"name"`
	Comment string `json:"comment"`
}

var docLink = regexp.MustCompile(`\[([A-Z][\w.]*)\]`)

func plain(comment *ast.CommentGroup) string {
	return docLink.ReplaceAllString(strings.Join(strings.Fields(comment.Text()), " "), "$1")
}

// ReadComments reads the source of package particles, which is in dir.
func ReadComments(dir string) (Comments, error) {
	c := Comments{map[string]string{}, map[string][]Constant{}}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return c, err
	}
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, entry.Name()), nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return c, err
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				c.addFields(node)
			case *ast.GenDecl:
				c.addConstants(node)
			}
		}
	}
	return c, nil
}

func (c Comments) addFields(spec *ast.TypeSpec) {
	if body, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range body.Fields.List {
			for _, name := range field.Names {
				c.Fields[spec.Name.Name+"."+name.Name] = plain(field.Doc)
			}
		}
	}
}

// addConstants takes a block that starts "Name Type = iota".
func (c Comments) addConstants(block *ast.GenDecl) {
	if block.Tok != token.CONST || len(block.Specs) == 0 {
		return
	}
	if kind, typed := block.Specs[0].(*ast.ValueSpec).Type.(*ast.Ident); typed {
		for _, spec := range block.Specs {
			value := spec.(*ast.ValueSpec)
			c.Constants[kind.Name] = append(c.Constants[kind.Name], Constant{value.Names[0].Name, plain(value.Doc)})
		}
	}
}
