// Package clone copies and fingerprints plain data, such as effects, by
// reflection, so that a new field cannot be forgotten. Interfaces hold images:
// they are shared, and known by identity.
package clone

import (
	"image"
	"math"
	"math/bits"
	"reflect"
)

// Of returns a copy that shares no pointer or slice with the original.
func Of[T any](original *T) *T {
	copied := *original
	detach(reflect.ValueOf(&copied).Elem())
	return &copied
}

func detach(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			copied := reflect.New(v.Type().Elem())
			copied.Elem().Set(v.Elem())
			v.Set(copied)
			detach(copied.Elem())
		}
	case reflect.Slice:
		if !v.IsNil() {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		for i := range v.Len() {
			detach(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			detach(v.Field(i))
		}
	}
}

// Fingerprint is equal for equal values. It does not allocate, unless an image
// is not a pointer. It holds only while the images it saw are kept alive.
type Fingerprint [2]uint64

// FingerprintOf reads a value.
func FingerprintOf[T any](value *T) (f Fingerprint) {
	f.read(reflect.ValueOf(value))
	return f
}

func (f *Fingerprint) add(word uint64) {
	high, low := bits.Mul64(f[0]^word^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	f[0] = high ^ low
	f[1] = (bits.RotateLeft64(f[1], 23) + word + f[0]) * 0x9e3779b97f4a7c15
}

func (f *Fingerprint) read(v reflect.Value) {
	switch v.Kind() {
	case reflect.Float64:
		f.add(math.Float64bits(v.Float()))
	case reflect.Int:
		f.add(uint64(v.Int()))
	case reflect.Bool:
		f.flag(v.Bool())
	case reflect.String:
		f.add(uint64(v.Len()))
		for _, b := range []byte(v.String()) {
			f.add(uint64(b))
		}
	case reflect.Pointer:
		if f.flag(!v.IsNil()) {
			f.read(v.Elem())
		}
	case reflect.Interface:
		if f.flag(!v.IsNil()) {
			f.readImage(v.Elem())
		}
	case reflect.Slice:
		f.add(uint64(v.Len()))
		for i := 0; i < v.Len() && v.Len() <= mostEntriesRead; i++ {
			f.read(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			f.read(v.Field(i))
		}
	}
}

func (f *Fingerprint) flag(set bool) bool {
	if set {
		f.add(1)
	} else {
		f.add(0)
	}
	return set
}

// These are past every valid image's side and list's length, so that a huge one
// is refused quickly.
const (
	mostPixelsRead  = 1 << 12
	mostEntriesRead = 1 << 12
)

func (f *Fingerprint) readImage(v reflect.Value) {
	if v.Kind() == reflect.Pointer {
		f.add(uint64(v.Pointer()))
		return
	}
	img, ok := v.Interface().(image.Image)
	if !ok {
		return
	}
	bounds := img.Bounds()
	f.add(uint64(bounds.Dx())<<32 | uint64(bounds.Dy()))
	if max(bounds.Dx(), bounds.Dy()) > mostPixelsRead {
		return
	}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			r, g, b, a := img.At(x, y).RGBA()
			f.add(uint64(r)<<48 | uint64(g)<<32 | uint64(b)<<16 | uint64(a))
		}
	}
}
