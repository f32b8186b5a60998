package formats

import (
	"encoding"
	"image"
	"reflect"
	"strconv"
	"strings"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/particles"
)

// version is that of the files written, and the newest that can be read.
const version = 1

var imageType = reflect.TypeFor[image.Image]()

// A fileField is a struct's field as files spell it.
type fileField struct {
	name     string
	required bool
}

// fieldOf follows the json tag. An image, which JSON skips, is a file's name.
func fieldOf(field reflect.StructField) fileField {
	if field.Type == imageType {
		return fileField{name: strings.ToLower(field.Name)}
	}
	name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
	return fileField{name, option != "omitzero"}
}

// native reads Hibana's own JSON.
func (l *loader) native(root *document.Node) *particles.Effect {
	root.Get("$schema")
	stated := root.Get("version")
	if v := stated.NumberOr(version); v > version {
		stated.FailWith(ErrVersion, "is %g, but this Hibana reads up to %d; update it", v, version)
	} else if v != version {
		stated.Fail("is %g, but must be %d", v, version)
	}
	effect := &particles.Effect{}
	l.decode(root, reflect.ValueOf(effect).Elem())
	for member, meant := range root.Unread {
		member.Fail("is not a known field%s", suggest(meant))
		break
	}
	if root.Err() == nil {
		for i := range effect.Layers {
			coverMissingImages(root.Get("layers").Items[i], &effect.Layers[i])
		}
	}
	return effect
}

func coverMissingImages(n *document.Node, layer *particles.Layer) {
	if n.Get("sprite").Literal() != "" && layer.Sprite == nil {
		layer.Flipbook = particles.Flipbook{} // the dot has one frame
	}
	if named := n.Get("shape").Get("image"); named.Literal() != "" && layer.Shape.Image == nil && layer.Shape.Kind == particles.ShapeImage {
		named.Fail("%s is missing or corrupt, and the shape is nothing without it", document.Quote(named.Text))
	}
}

func (l *loader) decode(n *document.Node, v reflect.Value) {
	if !n.Present() || n.Err() != nil {
		return
	}
	switch target := v.Addr().Interface().(type) {
	case encoding.TextUnmarshaler:
		if err := target.UnmarshalText([]byte(n.Literal())); err != nil {
			_, choices, _ := strings.Cut(err.Error(), strconv.Quote(n.Text))
			n.Fail("%s%s", document.Quote(n.Text), choices)
		}
		return
	case *image.Image:
		if name := n.Literal(); name != "" {
			*target = orNil(l.image(n, name))
		}
		return
	case *particles.Range:
		if n.Scalar() {
			*target = particles.Fixed(n.Number())
			return
		}
	case *particles.Color:
		if n.Scalar() {
			*target = cssColor(n)
			return
		}
	}
	l.decodeByKind(n, v)
}

func (l *loader) decodeByKind(n *document.Node, v reflect.Value) {
	switch v.Kind() {
	case reflect.Float64:
		v.SetFloat(n.Number())
	case reflect.Int:
		v.SetInt(int64(n.Int()))
	case reflect.Bool:
		v.SetBool(n.Bool())
	case reflect.String:
		v.SetString(n.Literal())
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		l.decode(n, v.Elem())
	case reflect.Slice:
		limit := particles.MaxKeys
		if v.Type().Elem() == reflect.TypeFor[particles.Layer]() {
			limit = particles.MaxLayers
		}
		items := n.List(limit)
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
		for i, item := range items {
			l.decode(item, v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			field, get := fieldOf(v.Type().Field(i)), n.Get
			if field.required {
				get = n.Need
			}
			l.decode(get(field.name), v.Field(i))
		}
	}
}

// cssColor reads "#rgb", "#rrggbb" or "#rrggbbaa".
func cssColor(n *document.Node) particles.Color {
	value, digits := hexDigits(n)
	if digits == 8 {
		return particles.Hex(value>>8, float64(value&255)/255)
	}
	return particles.Hex(value, 1)
}

// hexDigits reads a colour's six or eight digits. Three stand for six.
func hexDigits(n *document.Node) (value uint32, digits int) {
	text := strings.ToLower(document.Trim(n.Literal()))
	text = strings.TrimPrefix(strings.TrimPrefix(text, "#"), "0x")
	if len(text) == 3 {
		text = string([]byte{text[0], text[0], text[1], text[1], text[2], text[2]})
	}
	parsed, err := strconv.ParseUint(text, 16, 32)
	if err != nil || len(text) != 6 && len(text) != 8 {
		n.Fail(`%s is not a colour such as "#ff8800"`, document.Quote(n.Text))
	}
	return uint32(parsed), len(text)
}
