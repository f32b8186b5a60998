package fields_test

import (
	"fmt"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
)

func byPath() map[string]*fields.Field {
	table := map[string]*fields.Field{}
	for f := range fields.Of[particles.Effect]().All {
		table[strings.TrimPrefix(f.Path, "layers[].")] = f
	}
	return table
}

func refused[T any](t *testing.T, want string) {
	t.Helper()
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, want) {
			t.Errorf("%v gives %s, want a panic that says %q", reflect.TypeFor[T](), cause, want)
		}
	}()
	fields.Of[T]()
}

func TestWhatNoWalkerKnowsIsRefused(t *testing.T) {
	refused[struct{ Data []byte }](t, "data[] is a uint8")
	refused[struct{ Names map[string]int }](t, "names is a map")
	refused[struct{ Inner *struct{ X float32 } }](t, "inner.x is a float32")
	refused[struct{ Corners [4]float64 }](t, "corners is a [4]float64")
	refused[struct{ Other any }](t, "other is a interface")
	refused[struct{ hidden int }](t, "hidden is not exported")
	refused[struct {
		X float64 `max:"ten"`
	}](t, "the max of x")
}

func TestEveryFieldIsDescribed(t *testing.T) {
	units := []string{"", "s", "1/s", "px", "1/px", "px/s", "px/s²", "rad", "rad/s"}
	for path, f := range byPath() {
		if f.Group == "" && path != "" && path != "layers" && path != "layers[]" {
			t.Errorf("%s has no group", path)
		}
		if !slices.Contains(units, f.Unit) {
			t.Errorf("%s has the unknown unit %q", path, f.Unit)
		}
		if (f.Kind == fields.Number || f.Kind == fields.Integer) && (!f.Allows(0) || !f.Allows(f.Default)) {
			t.Errorf("%s refuses zero, or its own default", path)
		}
	}
}

func TestTagsPassDownAndAgreeWithTheExportedLimits(t *testing.T) {
	table := byPath()
	for _, c := range []struct {
		path, unit, group string
		min, max          float64
	}{
		{"life.max", "s", "birth", 0, particles.MaxLife},
		{"life.min", "s", "birth", -particles.MaxMagnitude, particles.MaxMagnitude},
		{"stretch", "s", "drawing", 0, particles.MaxLife},
		{"capacity", "", "layer", 0, particles.MaxCapacity},
		{"directionTo.to.max", "rad", "motion", -particles.MaxMagnitude, particles.MaxMagnitude},
		{"directionTo.ease[].at", "", "motion", 0, 1},
		{"rateOverTime[].value", "", "emission", 0, particles.MaxMagnitude},
	} {
		if f := table[c.path]; f.Unit != c.unit || f.Group != c.group || f.Min != c.min || f.Max != c.max {
			t.Errorf("got %+v, want %+v", *f, c)
		}
	}
	if layers, keys := table["layers"].MaxItems, table["color"].MaxItems; layers != particles.MaxLayers || keys != particles.MaxKeys {
		t.Errorf("there may be %d layers and %d keys", layers, keys)
	}
	if got := table["blend"].Choices; !slices.Equal(got[:2], []string{"alpha", "additive"}) {
		t.Errorf("the blends are %q", got)
	}
}

func TestImagesCanBeReadAndSet(t *testing.T) {
	effect, dot := &particles.Effect{Layers: make([]particles.Layer, 2)}, image.NewGray(image.Rect(0, 0, 1, 1))
	var paths []string
	for path, img := range fields.Images(effect) {
		paths, *img = append(paths, path), dot
	}
	for _, want := range []string{"layers[0].sprite", "layers[1].shape.image", "layers[1].flipbook.motion"} {
		if !slices.Contains(paths, want) {
			t.Errorf("%s is not in %q", want, paths)
		}
	}
	if l := effect.Layers[1]; l.Sprite != dot || l.Shape.Image != dot || l.Flipbook.Motion != dot {
		t.Errorf("the images were not set: %+v", l)
	}
}

func TestDefaultsFillOnlyZerosAndOnlyTheCopy(t *testing.T) {
	given := particles.Layer{
		Life: particles.Fixed(math.Copysign(0, -1)), Size: particles.Between(0, 3), Flipbook: particles.Flipbook{Rows: 4}, Swarm: &particles.Swarm{Force: 5},
	}
	l := fields.WithDefaults(given)
	got := []float64{
		l.Life.Min, l.Life.Max, l.Size.Min, l.Size.Max, float64(l.Flipbook.Columns), float64(l.Flipbook.Rows), l.Flipbook.MotionScale,
		l.Shape.Arc, l.Shape.Aspect, l.Turbulence.Scale, l.Turbulence.Frequency, l.Swarm.Repel, l.Swarm.Friction, l.Swarm.Force,
	}
	if want := []float64{1, 1, 0, 3, 1, 4, 0.25, 2 * math.Pi, 1, 100, 0.5, 1, 0.3, 5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if given.Swarm.Friction != 0 || l.Parent != nil {
		t.Error("the original has changed, or a nil pointer was filled")
	}
}
