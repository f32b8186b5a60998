package mesh

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
)

// depthSorter is a stable radix sort, so equal depths keep their order of birth.
type depthSorter struct{ entries, spare []uint64 }

// sort returns the sprites' indices, in the low halves, from far to near.
func (d *depthSorter) sort(sprites []backend.Sprite) []uint64 {
	d.entries = d.entries[:0]
	for i := range sprites {
		// This makes the bits order as the floats do, with -0 equal to 0.
		bits := math.Float32bits(sprites[i].Spot.Z)
		if bits == 1<<31 {
			bits = 0
		}
		bits ^= uint32(int32(bits)>>31) | 1<<31
		d.entries = append(d.entries, uint64(bits)<<32|uint64(i))
	}
	d.spare = slices.Grow(d.spare[:0], len(sprites))[:len(sprites)]
	for shift := 32; shift < 64; shift += 8 {
		var starts [257]int
		for _, entry := range d.entries {
			starts[int(byte(entry>>shift))+1]++
		}
		for i := range 256 {
			starts[i+1] += starts[i]
		}
		for _, entry := range d.entries {
			d.spare[starts[byte(entry>>shift)]] = entry
			starts[byte(entry>>shift)]++
		}
		d.entries, d.spare = d.spare, d.entries
	}
	return d.entries
}
