package formats_test

import (
	"bytes"
	"encoding"
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/hibana-go/hibana/particles"
)

var update = flag.Bool("update", false, "write "+schemaPath+" again")

const schemaPath = "../docs/effect.schema.json"

type schema struct {
	Dialect     string             `json:"$schema,omitzero"`
	Title       string             `json:"title,omitzero"`
	Description string             `json:"description,omitzero"`
	Ref         string             `json:"$ref,omitzero"`
	Type        string             `json:"type,omitzero"`
	Const       int                `json:"const,omitzero"`
	Enum        []string           `json:"enum,omitzero"`
	Pattern     string             `json:"pattern,omitzero"`
	AnyOf       []*schema          `json:"anyOf,omitzero"`
	Items       *schema            `json:"items,omitzero"`
	MaxItems    int                `json:"maxItems,omitzero"`
	Required    []string           `json:"required,omitzero"`
	Additional  *bool              `json:"additionalProperties,omitzero"`
	Properties  map[string]*schema `json:"properties,omitzero"`
	Definitions map[string]*schema `json:"$defs,omitzero"`
}

// A schemaMaker describes the types of package particles, in its own comments.
type schemaMaker struct {
	comments    map[string]string // by "Type.Field"
	definitions map[string]*schema
}

func makeSchema() []byte {
	m := schemaMaker{comments: fieldComments(), definitions: map[string]*schema{}}
	root := m.object(reflect.TypeFor[particles.Effect]())
	root.Dialect, root.Title, root.Definitions = "https://json-schema.org/draft/2020-12/schema", "Hibana effect", m.definitions
	root.Description = "Units are pixels, seconds and radians; y points down."
	root.Properties["$schema"] = &schema{Type: "string"}
	root.Properties["version"] = &schema{Const: 1, Description: "The version of the file format."}
	root.Properties["layers"].MaxItems = particles.MaxLayers
	return append(must(json.MarshalIndent(root, "", "  ")), '\n')
}

func fieldComments() map[string]string {
	link := regexp.MustCompile(`\[([A-Z][\w.]*)\]`)
	comments := map[string]string{}
	for _, path := range must(filepath.Glob("../particles/*.go")) {
		file := must(parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments))
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.TypeSpec)
			if !ok || strings.HasSuffix(path, "_test.go") {
				continue
			}
			if body, ok := spec.Type.(*ast.StructType); ok {
				for _, field := range body.Fields.List {
					for _, name := range field.Names {
						text := strings.Join(strings.Fields(field.Doc.Text()), " ")
						comments[spec.Name.Name+"."+name.Name] = link.ReplaceAllString(text, "$1")
					}
				}
			}
		}
	}
	return comments
}

func (m schemaMaker) object(t reflect.Type) *schema {
	s := &schema{Type: "object", Additional: new(bool), Properties: map[string]*schema{}}
	for _, field := range reflect.VisibleFields(t) {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		property := m.of(field.Type)
		property.Description = m.comments[t.Name()+"."+field.Name]
		if field.Type == reflect.TypeFor[image.Image]() {
			name, property.Description = strings.ToLower(field.Name), "An image file's path, from this file's folder. "+property.Description
		} else if option != "omitzero" {
			s.Required = append(s.Required, name)
		}
		s.Properties[name] = property
	}
	return s
}

func (m schemaMaker) of(t reflect.Type) *schema {
	switch {
	case t.Kind() == reflect.Pointer:
		return m.of(t.Elem())
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return &schema{Enum: enumNames(t)}
	case t.Kind() == reflect.Slice:
		return &schema{Type: "array", Items: m.of(t.Elem()), MaxItems: particles.MaxKeys}
	case t.Kind() == reflect.Struct:
		definition := m.object(t)
		switch t {
		case reflect.TypeFor[particles.Range]():
			definition = &schema{AnyOf: []*schema{definition, {Type: "number"}}}
		case reflect.TypeFor[particles.Color]():
			definition = &schema{AnyOf: []*schema{definition, {Type: "string", Pattern: "^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"}}}
		}
		m.definitions[t.Name()] = definition
		return &schema{Ref: "#/$defs/" + t.Name()}
	}
	name, ok := map[reflect.Kind]string{
		reflect.Float64: "number", reflect.Int: "integer", reflect.Bool: "boolean", reflect.String: "string", reflect.Interface: "string",
	}[t.Kind()]
	if !ok {
		panic("effect files cannot hold a " + t.String())
	}
	return &schema{Type: name}
}

func enumNames(t reflect.Type) (names []string) {
	for value := reflect.New(t).Elem(); ; value.SetInt(value.Int() + 1) {
		name, err := value.Interface().(encoding.TextMarshaler).MarshalText()
		if err != nil {
			return names
		}
		names = append(names, string(name))
	}
}

func TestSchemaIsInStep(t *testing.T) {
	want := makeSchema()
	if *update {
		if err := os.WriteFile(schemaPath, want, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got := must(os.ReadFile(schemaPath)); !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
		t.Fatal("the schema is stale; run: go test ./formats -run Schema -update")
	}
}

func validate(text []byte) error {
	return must(jsonschema.NewCompiler().Compile(schemaPath)).Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(text))))
}

func TestSchemaAgreesWithTheReader(t *testing.T) {
	_, saved := saveAndLoad(t, everyField())
	for _, path := range []string{saved, "testdata/version1/every-field.json"} {
		if err := validate(must(os.ReadFile(path))); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	for _, layer := range []string{`{"rat": 1}`, `{"blend": "add"}`, `{"life": {"min": 1}}`, `{"capacity": 1.5}`, `{"color": [{"at": 0, "color": "red"}]}`} {
		text := `{"layers": [` + layer + `]}`
		if validate([]byte(text)) == nil || failure(text) == nil {
			t.Errorf("%s: the schema says %v and the reader %v, but both must refuse it", layer, validate([]byte(text)), failure(text))
		}
	}
}
