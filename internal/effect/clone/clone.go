// Package clone copies and fingerprints effects and their parts, by the table
// of fields. Images are shared, and known by their address.
package clone

import (
	"reflect"

	"github.com/hibana-go/hibana/internal/effect/fields"
)

// Of returns a copy that shares no pointer or slice with the original.
func Of[T any](original *T) *T {
	copied := *original
	detach(fields.Of[T](), reflect.ValueOf(&copied).Elem())
	return &copied
}

func detach(f *fields.Field, v reflect.Value) {
	switch f.Kind {
	case fields.Optional:
		if !v.IsNil() {
			copied := reflect.New(f.Elem.Type)
			copied.Elem().Set(v.Elem())
			v.Set(copied)
			detach(f.Elem, copied.Elem())
		}
	case fields.List:
		if !v.IsNil() {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(f.Type, 0, v.Len()), v))
		}
		for i := range v.Len() {
			detach(f.Elem, v.Index(i))
		}
	case fields.Struct:
		for i, member := range f.Fields {
			detach(member, v.Field(i))
		}
	}
}
