package clone

import (
	"encoding/binary"
	"image"
	"math/bits"
	"reflect"
	"sync"
	"unsafe"

	"github.com/hibana-go/hibana/internal/effect/fields"
)

// Fingerprint is equal for equal values. It holds only while the images that
// it saw are kept alive.
type Fingerprint [2]uint64

// FingerprintOf reads a value. It does not allocate, unless an image is not a
// pointer and so is known by its pixels.
func FingerprintOf[T any](value *T) (f Fingerprint) {
	t := reflect.TypeFor[T]()
	known, ok := layouts.Load(t)
	if !ok {
		known, _ = layouts.LoadOrStore(t, layoutOf(fields.Of[T]()))
	}
	if value != nil {
		f.read(known.(*layout), unsafe.Pointer(value))
	}
	return f
}

// A layout says where a type's fields are in memory, with its structs
// flattened. Every Play takes a fingerprint, and reading by offset is several
// times as fast as reflection.
type layout struct {
	size                 uintptr
	words                []uintptr // the offsets of 64-bit numbers
	ints                 []uintptr // of 32-bit ones, where an int is that size
	flags, texts, images []uintptr
	pointers, lists      []reference
}

// A reference is a pointer or a slice, and the layout of what it leads to.
type reference struct {
	offset uintptr
	elem   *layout
}

var layouts sync.Map // of *layout, by reflect.Type

func layoutOf(f *fields.Field) *layout {
	l := &layout{size: f.Type.Size()}
	l.add(f, 0)
	return l
}

func (l *layout) add(f *fields.Field, offset uintptr) {
	switch f.Kind {
	case fields.Number, fields.Integer, fields.Choice:
		if f.Type.Size() == 8 {
			l.words = append(l.words, offset)
		} else {
			l.ints = append(l.ints, offset)
		}
	case fields.Flag:
		l.flags = append(l.flags, offset)
	case fields.Text:
		l.texts = append(l.texts, offset)
	case fields.Image:
		l.images = append(l.images, offset)
	case fields.Optional:
		l.pointers = append(l.pointers, reference{offset, layoutOf(f.Elem)})
	case fields.List:
		l.lists = append(l.lists, reference{offset, layoutOf(f.Elem)})
	case fields.Struct:
		for i, member := range f.Fields {
			l.add(member, offset+f.Type.Field(i).Offset)
		}
	default:
		panic("clone: " + f.Path + " is of a kind that has no fingerprint")
	}
}

// These are past every valid image's side and list's length, so that a huge one
// is refused quickly.
const (
	mostPixelsRead  = 1 << 12
	mostEntriesRead = 1 << 12
)

func (f *Fingerprint) read(l *layout, value unsafe.Pointer) {
	for _, offset := range l.words {
		f.add(*(*uint64)(unsafe.Add(value, offset)))
	}
	for _, offset := range l.ints {
		f.add(uint64(*(*uint32)(unsafe.Add(value, offset))))
	}
	for _, offset := range l.flags {
		f.flag(*(*bool)(unsafe.Add(value, offset)))
	}
	for _, offset := range l.texts {
		text := *(*string)(unsafe.Add(value, offset))
		f.add(uint64(len(text)))
		// A shader's source is long, and is read at every Play.
		for ; len(text) >= 8; text = text[8:] {
			f.add(binary.LittleEndian.Uint64([]byte(text[:8])))
		}
		for i := range len(text) {
			f.add(uint64(text[i]))
		}
	}
	for _, offset := range l.images {
		if img := *(*image.Image)(unsafe.Add(value, offset)); f.flag(img != nil) {
			f.readImage(img)
		}
	}
	for _, pointer := range l.pointers {
		if elem := *(*unsafe.Pointer)(unsafe.Add(value, pointer.offset)); f.flag(elem != nil) {
			f.read(pointer.elem, elem)
		}
	}
	for _, list := range l.lists {
		// A slice's address and length are in the same place, whatever it holds.
		entries := *(*[]byte)(unsafe.Add(value, list.offset))
		f.add(uint64(len(entries)))
		for i := 0; i < len(entries) && len(entries) <= mostEntriesRead; i++ {
			f.read(list.elem, unsafe.Add(unsafe.Pointer(unsafe.SliceData(entries)), uintptr(i)*list.elem.size))
		}
	}
}

func (f *Fingerprint) add(word uint64) {
	high, low := bits.Mul64(f[0]^word^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	f[0] = high ^ low
	f[1] = (bits.RotateLeft64(f[1], 23) + word + f[0]) * 0x9e3779b97f4a7c15
}

func (f *Fingerprint) flag(set bool) bool {
	if set {
		f.add(1)
	} else {
		f.add(0)
	}
	return set
}

func (f *Fingerprint) readImage(img image.Image) {
	if v := reflect.ValueOf(img); v.Kind() == reflect.Pointer {
		// Two types can share an address: a struct and its first field, for one.
		f.add(uint64(reflect.ValueOf(v.Type()).Pointer()))
		f.add(uint64(v.Pointer()))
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
