package snapfile

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/kernel"
)

// Reader is the bytes of a file.
type Reader interface {
	// Fill reads exactly len(dst) bytes.
	Fill(dst []byte) error
	// Present is how many more bytes are known to be there, or zero.
	Present() int64
	// Scratch returns a buffer of a size, which lasts until the next call.
	Scratch(size int) []byte
}

// Writer takes the bytes of a file, and keeps any error for later.
type Writer interface {
	Put(data []byte)
	// Scratch returns a buffer of a size, which lasts until the next call.
	Scratch(size int) []byte
}

// pieceBytes is how much is converted at once. It stays in the processor's cache
// while it is summed and copied.
const pieceBytes = 1 << 17

// A Record says how a T is stored. Each field is named here, so the file does not
// follow the kernel's memory. A record never changes: a new field is a new section.
type Record[T any] struct {
	bytes int
	put   func(dst []byte, records []T)
	get   func(records []T, src []byte)
}

// Sizes of a particle's records, in bytes.
const (
	slotBytes   = 32
	traitsBytes = 8
	stagedBytes = slotBytes + traitsBytes
)

var (
	// Bytes are stored as they are.
	Bytes = Record[byte]{1, func(dst, src []byte) { copy(dst, src) }, func(dst, src []byte) { copy(dst, src) }}
	// Floats are the particles of version 1.
	Floats = Record[float32]{4, func(dst []byte, records []float32) {
		for i, value := range records {
			putFloat(dst[4*i:], value)
		}
	}, func(records []float32, src []byte) {
		for i := range records {
			records[i] = getFloat(src[4*i:])
		}
	}}
	wordRecord = Record[float64]{8, func(dst []byte, records []float64) {
		for i, value := range records {
			binary.LittleEndian.PutUint64(dst[8*i:], math.Float64bits(value))
		}
	}, func(records []float64, src []byte) {
		for i := range records {
			records[i] = math.Float64frombits(binary.LittleEndian.Uint64(src[8*i:]))
		}
	}}
	slotRecord = Record[kernel.Slot]{slotBytes, func(dst []byte, records []kernel.Slot) {
		for i := range records {
			putSlot((*[slotBytes]byte)(dst[slotBytes*i:]), &records[i])
		}
	}, func(records []kernel.Slot, src []byte) {
		for i := range records {
			getSlot(&records[i], (*[slotBytes]byte)(src[slotBytes*i:]))
		}
	}}
	traitsRecord = Record[kernel.Traits]{traitsBytes, func(dst []byte, records []kernel.Traits) {
		for i := range records {
			putTraits((*[traitsBytes]byte)(dst[traitsBytes*i:]), &records[i])
		}
	}, func(records []kernel.Traits, src []byte) {
		for i := range records {
			getTraits(&records[i], (*[traitsBytes]byte)(src[traitsBytes*i:]))
		}
	}}
	stagedRecord = Record[kernel.Staged]{stagedBytes, func(dst []byte, records []kernel.Staged) {
		for i := range records {
			putSlot((*[slotBytes]byte)(dst[stagedBytes*i:]), &records[i].Slot)
			putTraits((*[traitsBytes]byte)(dst[stagedBytes*i+slotBytes:]), &records[i].Traits)
		}
	}, func(records []kernel.Staged, src []byte) {
		for i := range records {
			getSlot(&records[i].Slot, (*[slotBytes]byte)(src[stagedBytes*i:]))
			getTraits(&records[i].Traits, (*[traitsBytes]byte)(src[stagedBytes*i+slotBytes:]))
		}
	}}
)

func putFloat(dst []byte, value float32) { binary.LittleEndian.PutUint32(dst, math.Float32bits(value)) }

func getFloat(src []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(src)) }

// A slot is float32 x, y, z, age, vx, vy, vz and life.
func putSlot(dst *[slotBytes]byte, s *kernel.Slot) {
	putFloat(dst[0:], s.PositionAge.X)
	putFloat(dst[4:], s.PositionAge.Y)
	putFloat(dst[8:], s.PositionAge.Z)
	putFloat(dst[12:], s.PositionAge.W)
	putFloat(dst[16:], s.VelocityLife.X)
	putFloat(dst[20:], s.VelocityLife.Y)
	putFloat(dst[24:], s.VelocityLife.Z)
	putFloat(dst[28:], s.VelocityLife.W)
}

func getSlot(s *kernel.Slot, src *[slotBytes]byte) {
	at, v := &s.PositionAge, &s.VelocityLife
	at.X, at.Y, at.Z, at.W = getFloat(src[0:]), getFloat(src[4:]), getFloat(src[8:]), getFloat(src[12:])
	v.X, v.Y, v.Z, v.W = getFloat(src[16:]), getFloat(src[20:]), getFloat(src[24:]), getFloat(src[28:])
}

// Traits are a tint and a pose, whose bits TestPackedWordsKeepTheirMeaning pins.
func putTraits(dst *[traitsBytes]byte, t *kernel.Traits) {
	binary.LittleEndian.PutUint32(dst[0:], uint32(t.Tint))
	binary.LittleEndian.PutUint32(dst[4:], uint32(t.Pose))
}

func getTraits(t *kernel.Traits, src *[traitsBytes]byte) {
	t.Tint, t.Pose = int32(binary.LittleEndian.Uint32(src[0:])), int32(binary.LittleEndian.Uint32(src[4:]))
}

// Write stores records.
func (r Record[T]) Write(out Writer, records []T) {
	for piece := range slices.Chunk(records, pieceBytes/r.bytes) {
		stored := out.Scratch(len(piece) * r.bytes)
		r.put(stored, piece)
		out.Put(stored)
	}
}

// Read allocates at once for bytes that are known to be present. Otherwise it
// grows in steps that end on the count, so that a false count costs a few times
// what arrives, and a true one a seventh more than it needs.
func (r Record[T]) Read(in Reader, count int) ([]T, error) {
	const growth, firstBytes = 8, 1 << 16
	var records []T
	for size := int64(r.bytes); len(records) < count; {
		credit := max(in.Present(), firstBytes, growth*(int64(len(records))+1)*size) / size
		next := count
		for int64(next) > credit {
			next = (next + growth - 1) / growth
		}
		grown := make([]T, next)
		for piece := range slices.Chunk(grown[copy(grown, records):], pieceBytes/r.bytes) {
			stored := in.Scratch(len(piece) * r.bytes)
			if err := in.Fill(stored); err != nil {
				return nil, err
			}
			r.get(piece, stored)
		}
		records = grown
	}
	return records, nil
}
