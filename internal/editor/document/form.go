package document

import (
	"reflect"
	"strings"

	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
)

// A Field is an entry of the table of fields, as the page's form needs it.
type Field struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Kind names the control. It is the table's kind, or one of the types in controls.
	Kind     string   `json:"kind"`
	Group    string   `json:"group"`
	Unit     string   `json:"unit"`
	Help     string   `json:"help"`
	Required bool     `json:"required"`
	Min      float64  `json:"min"`
	Max      float64  `json:"max"`
	Default  float64  `json:"default"`
	MaxItems int      `json:"maxItems"`
	Choices  []Choice `json:"choices"`
	Elem     *Field   `json:"elem"`
	Fields   []*Field `json:"fields"`
}

// A Choice is one value of an enumeration, by its name in files.
type Choice struct {
	Name string `json:"name"`
	Help string `json:"help"`
}

var kinds = map[fields.Kind]string{
	fields.Number: "number", fields.Integer: "integer", fields.Choice: "choice", fields.Flag: "flag", fields.Text: "text",
	fields.Image: "image", fields.Optional: "optional", fields.List: "list", fields.Struct: "struct",
}

// controls are the types that have a control of their own.
var controls = map[reflect.Type]string{
	reflect.TypeFor[particles.Range]():    "range",
	reflect.TypeFor[particles.Vec2]():     "vector",
	reflect.TypeFor[particles.Vec3]():     "vector",
	reflect.TypeFor[particles.Color]():    "color",
	reflect.TypeFor[particles.Curve]():    "curve",
	reflect.TypeFor[particles.Gradient](): "gradient",
}

// Form describes an effect's fields.
func Form(comments Comments) *Field { return comments.describe(fields.Of[particles.Effect]()) }

func (c Comments) describe(f *fields.Field) *Field {
	described := &Field{
		Name: f.Name, Path: f.Path, Kind: kinds[f.Kind], Group: f.Group, Unit: f.Unit, Required: f.Required,
		Min: f.Min, Max: f.Max, Default: f.Default, MaxItems: f.MaxItems, Choices: []Choice{}, Fields: []*Field{},
	}
	if control, special := controls[f.Type]; special {
		described.Kind = control
	}
	for i, name := range f.Choices {
		choice := Choice{Name: name}
		if constants := c.Constants[f.Type.Name()]; i < len(constants) {
			choice.Help = strings.Replace(constants[i].Comment, constants[i].Name, "“"+name+"”", 1)
		}
		described.Choices = append(described.Choices, choice)
	}
	if f.Elem != nil {
		described.Elem = c.describe(f.Elem)
	}
	for i, member := range f.Fields {
		part := c.describe(member)
		part.Help = inEditorsWords.Replace(c.Fields[f.Type.Name()+"."+f.Type.Field(i).Name])
		described.Fields = append(described.Fields, part)
	}
	return described
}

// inEditorsWords is for comments that were written for Go: the editor shows
// degrees, and a nil pointer as a switch that is off.
var inEditorsWords = strings.NewReplacer(
	"radians", "degrees", "rad/s", "degrees a second", "-π/2", "-90", "π/2", "90", "π/3", "60°", "2π", "360°",
	"Nil does not. ", "", " Nil does not.", "", "Nil ", "None ", "a nil ", "no ",
	"any image or sub-image, an *ebiten.Image included,", "any image,",
	"MaxImageSide", "2048", "MaxLife", "3600", "up to MaxCapacity", "up to 67 million", "MaxGenerations", "4", "MaxSpecies", "64",
)
