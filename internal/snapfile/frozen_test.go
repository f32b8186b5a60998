package snapfile

import (
	"reflect"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/particles"
)

// A snapshot stores no particle's random size, colour or spin. They are hashed from
// its emitter's seed and its birth's number, so the hashes are part of the format.
func TestHashesKeepTheirOutputs(t *testing.T) {
	got := []int64{
		int64(kernel.Scramble(1)), int64(kernel.Scramble(-1)), int64(kernel.Scramble(0x12345678)),
		int64(kernel.Key(&kernel.Window{Birth: 1000, Seed: -77}, 5)), int64(sim.MixSeed(0, 0)), int64(sim.MixSeed(7, 3)),
	}
	if want := []int64{1753845952, 1734902346, -169403242, -195522552, -6411193824288604561, -7300579258652549571}; !slices.Equal(got, want) {
		t.Errorf("the hashes are %#v, want %v", got, want)
	}
}

func TestPackedWordsKeepTheirMeaning(t *testing.T) {
	got := []int32{kernel.PackColor(kernel.Vec4{X: 1, Y: 0.2, W: 0.4}), kernel.PackPose(1.5707964, 2), kernel.PackPose(0, 0.5), kernel.PoseLabel, kernel.PoseMirror}
	if want := []int32{0x660033ff, 0x04004000, 0x7c000000, 0xffff, -1 << 31}; !slices.Equal(got, want) {
		t.Errorf("the words are %#x, want %#x", got, want)
	}
}

// A new field of a particle needs a new section.
func TestRecordsHoldAllOfAParticle(t *testing.T) {
	if size := reflect.TypeFor[kernel.Staged]().Size(); size != stagedBytes {
		t.Errorf("a particle has %d bytes, and its records %d", size, stagedBytes)
	}
}

func TestEveryImageFieldHasAKey(t *testing.T) {
	var l Layer
	for path := range fields.Images(&l.Layer) {
		if l.ImageNumber(path) == nil {
			t.Errorf("a snapshot cannot store %s", path)
		}
	}
}

func TestVersion2sCapacities(t *testing.T) {
	for _, test := range []struct {
		layers  []particles.Layer
		parents []int
		want    []int
	}{
		{[]particles.Layer{{}, {Capacity: 7, Rate: 99}, {Rate: 100, Life: particles.Fixed(2)}, {Rate: 100_000}}, []int{-1, -1, -1, -1}, []int{1024, 7, 872, 129_718}},
		{[]particles.Layer{
			{Rate: 1000}, {Parent: &particles.Parent{On: particles.TriggerTrail}, Rate: 10, Life: particles.Fixed(0.45)}, {Parent: &particles.Parent{Count: 3}},
		}, []int{-1, 0, 1}, []int{3149, 7 * 3149, 21 * 3149}},
	} {
		if got := (v2Effect{test.layers, test.parents}).capacities(); !slices.Equal(got, test.want) {
			t.Errorf("the capacities are %v, want %v", got, test.want)
		}
	}
}
