// Package flat turns a struct of numbers into a row of float64 and back, by
// reflection, so that a new field cannot be forgotten. Unexported fields count.
package flat

import (
	"fmt"
	"hash/crc32"
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// Codec handles a T made of float64, int and bool, in structs, arrays and slices.
type Codec[T any] struct {
	// Layout differs between types whose fields do.
	Layout uint32
	fields []int
}

// New returns a codec that leaves out the named fields of the struct T.
func New[T any](omitted ...string) *Codec[T] {
	c, t := &Codec[T]{}, reflect.TypeFor[T]()
	var layout strings.Builder
	for i := range t.NumField() {
		if field := t.Field(i); !slices.Contains(omitted, field.Name) {
			c.fields = append(c.fields, i)
			describe(&layout, field.Name, field.Type)
		}
	}
	c.Layout = crc32.ChecksumIEEE([]byte(layout.String()))
	return c
}

func describe(layout *strings.Builder, name string, t reflect.Type) {
	fmt.Fprintf(layout, "%s %s{", name, t.Kind())
	switch t.Kind() {
	case reflect.Float64, reflect.Int, reflect.Bool:
	case reflect.Array:
		describe(layout, fmt.Sprint(t.Len()), t.Elem())
	case reflect.Slice:
		describe(layout, "", t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			describe(layout, t.Field(i).Name, t.Field(i).Type)
		}
	default:
		panic(fmt.Sprintf("flat: the field %s is a %s", name, t))
	}
	layout.WriteByte('}')
}

// Words returns a value's numbers. A slice's length comes before its items.
func (c *Codec[T]) Words(value *T) (words []float64) {
	for _, i := range c.fields {
		words = appendWords(words, reflect.ValueOf(value).Elem().Field(i))
	}
	return words
}

func appendWords(words []float64, v reflect.Value) []float64 {
	switch v.Kind() {
	case reflect.Float64:
		return append(words, v.Float())
	case reflect.Int:
		return append(words, float64(v.Int()))
	case reflect.Bool:
		if v.Bool() {
			return append(words, 1)
		}
		return append(words, 0)
	case reflect.Slice:
		words = append(words, float64(v.Len()))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			words = appendWords(words, v.Index(i))
		}
	default:
		for i := range v.NumField() {
			words = appendWords(words, v.Field(i))
		}
	}
	return words
}

// Fill undoes Words, and says whether the words were finite and as many as the
// value needs. If not, the value is partly filled.
func (c *Codec[T]) Fill(value *T, words []float64) bool {
	r := reader{words: words}
	for _, i := range c.fields {
		r.fill(reflect.ValueOf(value).Elem().Field(i))
	}
	return !r.failed && len(r.words) == 0
}

type reader struct {
	words  []float64
	failed bool
}

func (r *reader) next() (word float64) {
	if len(r.words) == 0 || math.IsNaN(r.words[0]) || math.IsInf(r.words[0], 0) {
		r.failed = true
		return 0
	}
	word, r.words = r.words[0], r.words[1:]
	return word
}

func (r *reader) fill(v reflect.Value) {
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem() // can be set, exported or not
	switch v.Kind() {
	case reflect.Float64:
		v.SetFloat(r.next())
	case reflect.Int:
		v.SetInt(int64(r.next()))
	case reflect.Bool:
		v.SetBool(r.next() != 0)
	case reflect.Array:
		for i := range v.Len() {
			r.fill(v.Index(i))
		}
	case reflect.Slice:
		v.SetZero()
		for left := r.next(); left >= 1 && !r.failed; left-- {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			r.fill(v.Index(v.Len() - 1))
		}
	default:
		for i := range v.NumField() {
			r.fill(v.Field(i))
		}
	}
}
