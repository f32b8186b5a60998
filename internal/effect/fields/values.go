package fields

import (
	"image"
	"iter"
	"reflect"
	"strconv"
)

// A Value is a field in one effect, or in a part of one.
type Value struct {
	*Field
	// Value can be set.
	Value reflect.Value
	// Path is the field's, with the indices filled in: "layers[1].life.max".
	Path string
}

// Values yields every field of the given kind that a value holds, in the order
// declared. Nothing is within a nil pointer or an empty list.
func Values[T any](value *T, kind Kind) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if value != nil {
			Value{Field: Of[T](), Value: reflect.ValueOf(value).Elem()}.each(kind, yield)
		}
	}
}

func (v Value) each(kind Kind, yield func(Value) bool) bool {
	if v.Kind == kind && !yield(v) {
		return false
	}
	switch v.Kind {
	case Optional:
		return v.Value.IsNil() || Value{v.Elem, v.Value.Elem(), v.Path}.each(kind, yield)
	case List:
		if !v.Elem.holds(kind) {
			return true
		}
		for i := range v.Value.Len() {
			if !(Value{v.Elem, v.Value.Index(i), v.Path + "[" + strconv.Itoa(i) + "]"}).each(kind, yield) {
				return false
			}
		}
	case Struct:
		for i, member := range v.Fields {
			if member.holds(kind) && !(Value{member, v.Value.Field(i), join(v.Path, member.Name)}).each(kind, yield) {
				return false
			}
		}
	}
	return true
}

// holds reports whether the field, or one within it, is of a kind.
func (f *Field) holds(kind Kind) bool {
	return !f.all(func(inner *Field) bool { return inner.Kind != kind })
}

// Images yields the path and the address of each image field of an effect or a
// layer, nil images included.
func Images[T any](value *T) iter.Seq2[string, *image.Image] {
	return func(yield func(string, *image.Image) bool) {
		for v := range Values(value, Image) {
			if !yield(v.Path, v.Value.Addr().Interface().(*image.Image)) {
				return
			}
		}
	}
}

// WithDefaults returns a value whose zero fields have their defaults. What the
// original points to is left as it is.
func WithDefaults[T any](value T) T {
	Of[T]().fill(reflect.ValueOf(&value).Elem())
	return value
}

func (f *Field) fill(v reflect.Value) {
	if f.Default != 0 && v.Equal(reflect.Zero(f.Type)) {
		f.set(v, f.Default)
	}
	if f.all(func(inner *Field) bool { return inner == f || inner.Default == 0 }) {
		return
	}
	switch f.Kind {
	case Optional:
		if !v.IsNil() {
			copied := reflect.New(f.Elem.Type)
			copied.Elem().Set(v.Elem())
			f.Elem.fill(copied.Elem())
			v.Set(copied)
		}
	case List:
		v.Set(reflect.AppendSlice(reflect.Zero(f.Type), v))
		for i := range v.Len() {
			f.Elem.fill(v.Index(i))
		}
	case Struct:
		for i, member := range f.Fields {
			member.fill(v.Field(i))
		}
	}
}

func (f *Field) set(v reflect.Value, number float64) {
	switch f.Kind {
	case Number:
		v.SetFloat(number)
	case Integer:
		SetInteger(v, int(number))
	case Struct:
		for i, member := range f.Fields {
			member.set(v.Field(i), number)
		}
	default:
		panic("fields: " + f.Path + " has a default, but is not made of numbers")
	}
}

// IntegerOf returns the value of an Integer, as the type of its range.
func IntegerOf(v reflect.Value) float64 {
	if v.CanUint() {
		return float64(v.Uint())
	}
	return float64(v.Int())
}

// SetInteger sets an Integer. In a set of bits, a negative number is out of every range.
func SetInteger(v reflect.Value, number int) {
	v.Set(reflect.ValueOf(number).Convert(v.Type()))
}

// BoundsOf is the pixels of an Image that count. One of a single colour, which has no edges, is one pixel.
func BoundsOf(img image.Image) image.Rectangle {
	if uniform, ok := img.(*image.Uniform); ok && uniform != nil {
		return image.Rect(0, 0, 1, 1)
	}
	return img.Bounds()
}
