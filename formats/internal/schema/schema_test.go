package schema

import (
	"bytes"
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

var update = flag.Bool("update", false, "write "+schemaPath+" again")

const schemaPath = "../../../docs/effect.schema.json"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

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
	MinItems    int                `json:"minItems,omitzero"`
	MaxItems    int                `json:"maxItems,omitzero"`
	Minimum     *float64           `json:"minimum,omitzero"`
	Maximum     *float64           `json:"maximum,omitzero"`
	Default     float64            `json:"default,omitzero"`
	Unit        string             `json:"x-unit,omitzero"`
	Group       string             `json:"x-group,omitzero"`
	Required    []string           `json:"required,omitzero"`
	Additional  *bool              `json:"additionalProperties,omitzero"`
	Properties  map[string]*schema `json:"properties,omitzero"`
	Definitions map[string]*schema `json:"$defs,omitzero"`
}

// A schemaMaker describes the table of fields, in the comments of package particles.
type schemaMaker struct {
	comments    map[string]string // by "Type.Field"
	definitions map[string]*schema
}

func makeSchema() []byte {
	m := schemaMaker{comments: fieldComments(), definitions: map[string]*schema{}}
	// These come first, so that a type's own name is for it with no unit or limit.
	m.of(fields.Of[particles.Tween]())
	root := m.object(fields.Of[particles.Effect]())
	root.Dialect, root.Title, root.Definitions = "https://json-schema.org/draft/2020-12/schema", "Hibana effect", m.definitions
	root.Description = "Units are pixels, seconds and radians; y points down."
	root.Properties["$schema"] = &schema{Type: "string"}
	root.Properties["version"] = &schema{Const: 1, Description: "The version of the file format."}
	return append(must(json.MarshalIndent(root, "", "  ")), '\n')
}

func fieldComments() map[string]string {
	link := regexp.MustCompile(`\[([A-Z][\w.]*)\]`)
	comments := map[string]string{}
	for _, path := range must(filepath.Glob("../../../particles/*.go")) {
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

func (m schemaMaker) object(f *fields.Field) *schema {
	s := &schema{Type: "object", Additional: new(bool), Properties: map[string]*schema{}}
	for i, member := range f.Fields {
		property := m.of(member)
		property.Description, property.Default = m.comments[f.Type.Name()+"."+f.Type.Field(i).Name], member.Default
		if member.Kind == fields.Image {
			property.Description = "An image file's path, from this file's folder. " + property.Description
		}
		// A definition is shared, so it leaves out what passes down to it.
		if member.Unit != f.Unit {
			property.Unit = member.Unit
		}
		if member.Group != f.Group {
			property.Group = member.Group
		}
		if member.Required {
			s.Required = append(s.Required, member.Name)
		}
		s.Properties[member.Name] = property
	}
	return s
}

func (m schemaMaker) of(f *fields.Field) *schema {
	switch f.Kind {
	case fields.Number, fields.Integer:
		return number(f)
	case fields.Choice:
		return &schema{Enum: f.Choices}
	case fields.Flag:
		return &schema{Type: "boolean"}
	case fields.Text, fields.Image:
		return &schema{Type: "string"}
	case fields.Optional:
		return m.of(f.Elem)
	case fields.List:
		list := func(of *fields.Field) *schema { return &schema{Type: "array", Items: m.of(of), MaxItems: f.MaxItems} }
		if f.Type == reflect.TypeFor[particles.Curve]() || f.Type == reflect.TypeFor[particles.Gradient]() {
			values := list(f.Elem.Fields[1])
			steps := &schema{Type: "object", Required: []string{"steps"}, Additional: new(bool), Properties: map[string]*schema{"steps": values}}
			return m.define(f, &schema{AnyOf: []*schema{list(f.Elem), values, steps, values.Items}})
		}
		return list(f.Elem)
	case fields.Struct:
		definition := m.object(f)
		switch f.Type {
		case reflect.TypeFor[particles.Range]():
			pair := &schema{Type: "array", Items: number(f.Member("min")), MinItems: 2, MaxItems: 2}
			definition = &schema{AnyOf: []*schema{definition, number(f.Member("max")), pair}}
		case reflect.TypeFor[particles.Color]():
			definition = &schema{AnyOf: []*schema{definition, {Type: "string", Pattern: "^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"}}}
		}
		return m.define(f, definition)
	}
	panic("the schema cannot describe " + f.Path)
}

// number leaves out the limits that every number has.
func number(f *fields.Field) *schema {
	s := &schema{Type: "number"}
	if f.Kind == fields.Integer {
		s.Type = "integer"
	}
	if f.Min > -particles.MaxMagnitude {
		s.Minimum = &f.Min
	}
	if f.Max < particles.MaxMagnitude {
		s.Maximum = &f.Max
	}
	forms := []*schema{s}
	if f.Min > 0 && f.Allows(0) {
		forms = append(forms, &schema{Type: s.Type, Minimum: new(float64), Maximum: new(float64)})
	}
	if f.IsAngle() {
		forms = append(forms, &schema{Type: "string", Pattern: `^[-+]?(\d+\.?\d*|\.\d+) ?(deg|°|rad)` + map[bool]string{true: "(/s)?"}[f.Unit != "rad"] + "$"})
	}
	if len(forms) == 1 {
		return s
	}
	return &schema{AnyOf: forms}
}

// define refers to a definition by its type's name. Where a field's unit or
// limits make it differ from the type's first, the field's name is added.
func (m schemaMaker) define(f *fields.Field, definition *schema) *schema {
	name := f.Type.Name()
	for _, known := range slices.Sorted(maps.Keys(m.definitions)) {
		if strings.HasPrefix(known, name) && reflect.DeepEqual(m.definitions[known], definition) {
			return &schema{Ref: "#/$defs/" + known}
		}
	}
	if m.definitions[name] != nil {
		name += "." + strings.ReplaceAll(strings.TrimPrefix(f.Path, "layers[]."), "[]", "")
	}
	m.definitions[name] = definition
	return &schema{Ref: "#/$defs/" + name}
}

func TestSchemaIsInStep(t *testing.T) {
	want := makeSchema()
	if *update {
		if err := os.WriteFile(schemaPath, want, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got := must(os.ReadFile(schemaPath)); !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
		t.Fatal("the schema is stale; run: go test ./formats/internal/schema -update")
	}
}

func TestSchemaAgreesWithTheReader(t *testing.T) {
	compiled := must(jsonschema.NewCompiler().Compile(schemaPath))
	validate := func(text []byte) error {
		return compiled.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(text))))
	}
	const stored = "../../testdata/version1"
	effect, _, err := formats.Load(os.DirFS(stored), "every-field.json", nil)
	effects, paths := []*particles.Effect{must(effect, err)}, []string{stored + "/every-field.json"}
	for _, name := range presets.Names() {
		preset, _ := presets.ByName(name)
		effects = append(effects, preset)
	}
	for _, effect := range effects {
		saved := filepath.Join(t.TempDir(), "saved.json")
		paths = append(paths, must(saved, formats.Save(saved, effect)))
	}
	for _, path := range paths {
		if err := validate(must(os.ReadFile(path))); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	for accepted, layers := range map[bool][]string{
		true: {
			`"life": [0.5, 1]`, `"life": [-1, 1]`, `"sizeOverLife": [1, 2, 0]`, `"color": ["#fff", {"r": 1, "g": 0, "b": 0, "a": 0}]`,
			`"direction": "-90deg"`, `"direction": ["-110deg", "-70°"]`, `"rotationTo": {"to": {"min": 0, "max": "1.5rad"}}`,
			`"spin": "90deg/s"`, `"shape": {"arc": "45deg"}`, `"turbulence": {"scale": 0}`, `"size": 0`, `"sizeOverLife": {"steps": [1, 0.5]}`, `"color": []`,
		},
		false: {
			`"rat": 1`, `"blend": "add"`, `"life": {"min": 1}`, `"capacity": 1.5`, `"color": [{"at": 0, "color": "red"}]`,
			`"life": [1]`, `"life": [1, 2, 3]`, `"life": 3601`, `"rate": -1`, `"speed": "90deg"`, `"direction": "90deg/s"`, `"sizeTo": {"to": "9deg"}`,
			`"sizeOverLife": [1, {"at": 1, "value": 0}]`, `"color": [255, 128, 100]`, `"turbulence": {"scale": 0.0001}`,
			`"duration": 1, "rateOverTime": [1, -1]`, `"collision": {"restitution": 2}`,
		},
	} {
		for _, layer := range layers {
			text := []byte(`{"layers": [{` + layer + `}]}`)
			_, _, err := formats.Load(fstest.MapFS{"e": {Data: text}}, "e", nil)
			if verdict := validate(text); (verdict == nil) != accepted || (err == nil) != accepted {
				t.Errorf("%s: the schema says %v and the reader %v, but accepting it must be %t", layer, verdict, err, accepted)
			}
		}
	}
}
