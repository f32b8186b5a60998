package formats

import (
	"encoding"
	"image"
	"reflect"
	"strconv"
	"strings"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
)

// version is that of the files written, and the newest that can be read.
const version = 1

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
	l.decode(root, fields.Of[particles.Effect](), reflect.ValueOf(effect).Elem())
	for member, meant := range root.Unread {
		member.Fail("is not a known field%s", suggest(meant))
		break
	}
	if root.Err() == nil {
		for i := range effect.Layers {
			coverMissingImages(root.Get("layers").Items[i], &effect.Layers[i])
			l.readShader(root.Get("layers").Items[i].Get("shader"), &effect.Layers[i].Shader)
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

// decode reads a field, in its full form or in one of the short ones.
func (l *loader) decode(n *document.Node, f *fields.Field, v reflect.Value) {
	if n.Null() {
		l.warnOfNull(n, f)
	}
	if !n.Present() || n.Err() != nil || l.decodeShort(n, f, v) {
		return
	}
	switch f.Kind {
	case fields.Number:
		v.SetFloat(l.number(n, f))
	case fields.Integer:
		if fields.SetInteger(v, n.Int()); v.CanUint() && n.Int() < 0 {
			n.Fail("is %d, but a set of bits cannot be negative", n.Int())
		}
	case fields.Choice:
		if v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(n.Literal())) != nil {
			n.Fail("%s is not one of %s", document.Quote(n.Text), strings.Join(f.Choices, ", "))
		}
	case fields.Flag:
		v.SetBool(n.Bool())
	case fields.Text:
		v.SetString(n.Literal())
	case fields.Image:
		if name := n.Literal(); name != "" {
			*v.Addr().Interface().(*image.Image) = orNil(l.imageOrColor(n, name))
		}
	case fields.Optional:
		v.Set(reflect.New(f.Elem.Type))
		l.decode(n, f.Elem, v.Elem())
	case fields.List:
		items := n.List(f.MaxItems)
		v.Set(reflect.MakeSlice(f.Type, len(items), len(items)))
		for i, item := range items {
			l.decode(item, f.Elem, v.Index(i))
		}
	case fields.Struct:
		l.decodeStruct(n, f, v)
	default:
		panic("formats: " + f.Path + " is of a kind that files cannot hold")
	}
}

func (l *loader) decodeStruct(n *document.Node, f *fields.Field, v reflect.Value) {
	if n.Kind != document.Object {
		n.Expect(false, objectOf(f))
		return
	}
	for i, member := range f.Fields {
		get := n.Get
		if member.Required {
			get = n.Need
		}
		l.decode(get(member.Name), member, v.Field(i))
	}
	if color, ok := v.Addr().Interface().(*particles.Color); ok {
		l.warnOfBytes(n, *color)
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
