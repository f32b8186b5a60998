package flat_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/internal/sim/flat"
)

type item struct {
	count int
	set   bool
}

type whole struct {
	scratch *int
	time    float64
	items   []item
}

func TestWordsComeBack(t *testing.T) {
	codec, want := flat.New[whole]("scratch"), whole{scratch: new(int), time: 0.1, items: []item{{3, true}, {-4, false}}}
	words := codec.Words(&want)
	got := whole{scratch: want.scratch}
	if !slices.Equal(words, []float64{0.1, 2, 3, 1, -4, 0}) || !codec.Fill(&got, words) || !reflect.DeepEqual(got, want) {
		t.Errorf("the words %v give %+v", words, got)
	}
	for _, bad := range [][]float64{nil, words[:5], append(words, 0), {math.NaN(), 0}, {0, 1e300}} {
		if codec.Fill(&got, bad) {
			t.Errorf("%v is taken", bad)
		}
	}
}

func TestLayoutFollowsInnerFields(t *testing.T) {
	type changed struct {
		time  float64    //nolint:unused // only reflected on
		items []struct { //nolint:unused // only reflected on
			set   bool
			count int
		}
	}
	if flat.New[changed]().Layout == flat.New[whole]("scratch").Layout {
		t.Error("the layouts are the same")
	}
}
