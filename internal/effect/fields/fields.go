// Package fields is the table of an effect's fields: the name, kind, range,
// unit, default and group of each. Copying, fingerprinting, validation, effect
// files, defaults and the schema all read it, so a new field is one edit: its
// declaration in package particles.
//
// The table is made from the declarations' struct tags:
//
//	json     the name in files. A field without omitzero is required.
//	group    the part of a form that the field belongs in
//	unit     such as "px/s". It is empty for a plain number.
//	min, max the range of a number
//	default  what zero stands for. Zero is then allowed, whatever the range.
//	items    the most entries in a list
//
// The group, the unit and the range pass down to a field's parts, unless a part
// has its own: the unit of a Range is that of its Min and its Max.
package fields

import (
	"encoding"
	"fmt"
	"image"
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// The limits of a field whose tags give none. Package particles exports them as
// MaxMagnitude, MaxCapacity and MaxKeys.
const (
	maxNumber  = 1e9
	maxInteger = 1 << 26
	maxItems   = 1024
)

// Kind is what a field holds. Code that walks the table handles every kind.
type Kind int

// The kinds, and the Go types that they stand for.
const (
	Number   Kind = iota // float64
	Integer              // int, or uint64 for a set of bits
	Choice               // an int that marshals to one of a few names
	Flag                 // bool
	Text                 // string
	Image                // image.Image
	Optional             // a pointer
	List                 // a slice
	Struct
)

// A Field is one entry of the table. It is shared, and must not be changed.
type Field struct {
	// Name is the key in effect files. It is empty for the root and for an Elem.
	Name string
	// Path leads here from the root, such as "layers[].life.max".
	Path string
	Kind Kind
	Type reflect.Type
	// Required says that a file must give the field.
	Required    bool
	Group, Unit string
	// Min and Max are the range of a Number or an Integer.
	Min, Max float64
	// Default is what zero stands for, or 0. That of a Struct is for all of its
	// numbers, when all are zero.
	Default float64
	// MaxItems is the most entries in a List.
	MaxItems int
	// Choices are the names of a Choice's values, from 0 up.
	Choices []string
	// Elem is what an Optional points to, or an entry of a List.
	Elem *Field
	// Fields are those of a Struct, with the indices that they have in Type.
	Fields []*Field
}

var tables sync.Map // of *Field, by reflect.Type

// Of returns the table of a type. It panics if any part of the type is of no
// known [Kind], so that no walker can skip that part.
func Of[T any]() *Field {
	t := reflect.TypeFor[T]()
	table, known := tables.Load(t)
	if !known {
		table, _ = tables.LoadOrStore(t, describe(t, "", ""))
	}
	return table.(*Field)
}

// Member returns the field of a Struct that has the given name in files, or nil.
func (f *Field) Member(name string) *Field {
	for _, member := range f.Fields {
		if member.Name == name {
			return member
		}
	}
	return nil
}

// All yields the field and then all that is within it, in the order declared.
func (f *Field) All(yield func(*Field) bool) { f.all(yield) }

func (f *Field) all(yield func(*Field) bool) bool {
	if !yield(f) || f.Elem != nil && !f.Elem.all(yield) {
		return false
	}
	for _, member := range f.Fields {
		if !member.all(yield) {
			return false
		}
	}
	return true
}

// Allows reports whether a value is in the range of a Number or an Integer.
func (f *Field) Allows(value float64) bool {
	return value >= f.Min && value <= f.Max || value == 0 && f.Default != 0
}

// IsAngle reports whether the field is in radians, or radians a second.
func (f *Field) IsAngle() bool { return strings.HasPrefix(f.Unit, "rad") }

// describe makes the entry for a type. tags holds the field's own and then
// those of each field that it is within, so that a lookup finds the nearest.
func describe(t reflect.Type, path string, tags reflect.StructTag) *Field {
	f := &Field{Path: path, Kind: kindOf(t, path), Type: t, Group: tags.Get("group"), Unit: tags.Get("unit")}
	switch f.Kind {
	case Number:
		f.Min, f.Max = f.number(tags, "min", -maxNumber), f.number(tags, "max", maxNumber)
	case Integer:
		f.Min, f.Max = f.number(tags, "min", 0), f.number(tags, "max", maxInteger)
	case Choice:
		f.Choices = choicesOf(t)
	case Optional:
		f.Elem = describe(t.Elem(), path, tags)
	case List:
		f.Elem, f.MaxItems = describe(t.Elem(), path+"[]", tags), maxItems
	case Struct:
		for i := range t.NumField() {
			f.Fields = append(f.Fields, describeMember(t.Field(i), path, tags))
		}
	}
	return f
}

func describeMember(declared reflect.StructField, parent string, inherited reflect.StructTag) *Field {
	name, option, _ := strings.Cut(declared.Tag.Get("json"), ",")
	skipped := name == "-" // by encoding/json: an image, for which an effect file names a file
	if skipped || name == "" {
		name = strings.ToLower(declared.Name[:1]) + declared.Name[1:]
	}
	path := join(parent, name)
	if !declared.IsExported() {
		panic("fields: " + path + " is not exported")
	}
	f := describe(declared.Type, path, declared.Tag+" "+inherited)
	f.Name, f.Required = name, option != "omitzero" && !skipped
	f.Default = f.number(declared.Tag, "default", 0)
	f.MaxItems = int(f.number(declared.Tag, "items", float64(f.MaxItems)))
	return f
}

func join(parent, name string) string { return strings.TrimPrefix(parent+"."+name, ".") }

func (f *Field) number(tags reflect.StructTag, key string, fallback float64) float64 {
	text, given := tags.Lookup(key)
	if !given {
		return fallback
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic(fmt.Sprintf("fields: the %s of %s: %v", key, f.Path, err))
	}
	return value
}

func kindOf(t reflect.Type, path string) Kind {
	switch t.Kind() {
	case reflect.Float64:
		return Number
	case reflect.Int:
		if t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
			return Choice
		}
		return Integer
	case reflect.Uint64:
		return Integer
	case reflect.Bool:
		return Flag
	case reflect.String:
		return Text
	case reflect.Pointer:
		return Optional
	case reflect.Slice:
		return List
	case reflect.Struct:
		return Struct
	}
	if t != reflect.TypeFor[image.Image]() {
		panic(fmt.Sprintf("fields: %s is a %v, which an effect cannot hold", path, t))
	}
	return Image
}

func choicesOf(t reflect.Type) (names []string) {
	for value := reflect.New(t).Elem(); ; value.SetInt(value.Int() + 1) {
		name, err := value.Interface().(encoding.TextMarshaler).MarshalText()
		if err != nil {
			return names
		}
		names = append(names, string(name))
	}
}
