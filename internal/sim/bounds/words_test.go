package bounds

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/internal/geom"
)

func boxFrom(n float64) geom.Box {
	return geom.Box{X: geom.Span{Low: n, High: n + 1}, Y: geom.Span{Low: n + 2, High: n + 3}, Z: geom.Span{Low: n + 4, High: n + 5}}
}

var savedWords = []float64{
	0.5, 10, 11, 12, 13, 14, 15, 16, 17, 2, 20, 21, 22, 23, 24, 25, 1,
	30, 31, 32, 33, 34, 35, 40, 41, 42, 43, 44, 45, 50, 51, 52, 53, 54, 55, 60, 61, 62, 63, 64, 1,
	70, 71, 72, 73, 74, 75, 76, 77, 3, 80, 81, 82, 83,
}

func TestWordsKeepTheirOrder(t *testing.T) {
	want := Track{clock: 0.5, forces: Forces{Air: boxFrom(10), Pull: 16, Step: 17, Contact: StillColliders}, centre: boxFrom(20), groups: []group{{
		start:  start{position: boxFrom(30), velocity: boxFrom(40), source: boxFrom(50), away: 60, speed: 61, life: 62, scale: 63, stretch: 64, anyLife: true},
		Forces: Forces{Air: boxFrom(70), Pull: 76, Step: 77, Contact: MovingColliders}, first: 80, last: 81, travel: 82, shifts: 83,
	}}}
	var got Track
	if !got.SetWords(savedWords) || !reflect.DeepEqual(got, want) || !slices.Equal(want.Words(), savedWords) {
		t.Errorf("the words read as %+v, and the track is written as %v", got, want.Words())
	}
}

// numbersIn counts the numbers and flags in a struct.
func numbersIn(t reflect.Type) (count int) {
	if t.Kind() != reflect.Struct {
		return 1
	}
	for i := range t.NumField() {
		count += numbersIn(t.Field(i).Type)
	}
	return count
}

func TestWordsForgetNoField(t *testing.T) {
	const caches = 2 // Model and derived, beside steady
	fields := numbersIn(reflect.TypeFor[Track]()) - numbersIn(reflect.TypeFor[steady]()) - caches + numbersIn(reflect.TypeFor[group]())
	if words := len((&Track{groups: make([]group, 1)}).Words()); words != fields {
		t.Errorf("a track of one group has %d fields, but %d words", fields, words)
	}
}

func TestWrongWordsAreRefused(t *testing.T) {
	with := func(index int, word float64) []float64 {
		return slices.Replace(slices.Clone(savedWords), index, index+1, word)
	}
	for name, words := range map[string][]float64{
		"none": nil, "too few": savedWords[:len(savedWords)-1], "too many": append(slices.Clone(savedWords), 0),
		"NaN": with(3, math.NaN()), "an unknown contact": with(9, 4), "a false count": with(16, 1e15), "half a group": with(16, 0.5),
	} {
		if new(Track).SetWords(words) {
			t.Errorf("words with %s are taken", name)
		}
	}
}
