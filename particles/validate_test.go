package particles_test

import (
	"encoding/json"
	"errors"
	"image"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/particles"
)

func refusedAs(t *testing.T, err error, field, reason string) {
	t.Helper()
	var refusal *particles.FieldError
	if !errors.As(err, &refusal) || !errors.Is(err, particles.ErrInvalid) || refusal.Field != field || !strings.Contains(refusal.Reason, reason) {
		t.Errorf("the error is %v, want one for %s that says %q", err, field, reason)
	}
}

func TestValidateNamesTheField(t *testing.T) {
	type layer = particles.Layer
	child := func(parent string) *particles.Parent { return &particles.Parent{Layer: parent} }
	sheet := image.NewRGBA(image.Rect(0, 0, 10, 10))
	for _, c := range []struct {
		field, reason string
		layer         layer
	}{
		{"capacity", "is -1", layer{Capacity: -1}},
		{"capacity", "67108864", layer{Capacity: particles.MaxCapacity + 1}},
		{"capacity", "the limit is 67108864", layer{Rate: 1e9}},
		{"rate", "is -1", layer{Rate: -1}},
		{"life", "min 2 is above max 1", layer{Life: particles.Range{Min: 2, Max: 1}}},
		{"life.max", "3600", layer{Life: particles.Fixed(3601)}},
		{"bursts[1].count", "is -5", layer{Bursts: []particles.Burst{{}, {Count: -5}}}},
		{"bursts[0].time", "from 0 to 1", layer{Duration: 1, Bursts: []particles.Burst{{Time: 2}}}},
		{"loop", "duration", layer{Loop: true}},
		{"rateOverTime", "duration", layer{RateOverTime: particles.Ramp(0, 1)}},
		{"sizeOverLife[1].at", "from 0.5 to 1", layer{SizeOverLife: particles.Curve{{At: 0.5}, {At: 0.2}}}},
		{"color", "the limit is 1024", layer{Color: make(particles.Gradient, particles.MaxKeys+1)}},
		{"blend", "alpha, additive", layer{Blend: 7}},
		{"shape.innerRadius", "from 0 to 1", layer{Shape: particles.Shape{Radius: 1, InnerRadius: 2}}},
		{"shape.image", "missing", layer{Shape: particles.Shape{Kind: particles.ShapeImage}}},
		{"sprite", "cannot be measured", layer{Sprite: (*image.RGBA)(nil)}},
		{"sprite", "2048", layer{Sprite: image.Rect(0, 0, 2049, 1)}},
		{"flipbook", "3 columns", layer{Sprite: sheet, Flipbook: particles.Flipbook{Columns: 3}}},
		{"wind", "local", layer{Space: particles.SpaceLocal, Wind: 1}},
		{"collision.report", "response", layer{Collision: particles.Collision{Report: true}}},
		{"parent.layer", `"nobody"`, layer{Parent: child("nobody")}},
		{"parent.layer", "cycle", layer{Name: "self", Parent: child("self")}},
		{"space", "parent's", layer{Space: particles.SpaceLocal, Parent: child("first")}},
		{"swarm.colors", "0 species", layer{Space: particles.SpaceLocal, Swarm: &particles.Swarm{}}},
	} {
		effect := &particles.Effect{Layers: []layer{{Name: "first"}, c.layer}}
		refusedAs(t, effect.Validate(), "layers[1]."+c.field, c.reason)
	}
	refusedAs(t, (*particles.Effect)(nil).Validate(), "effect", "nil")
	refusedAs(t, (&particles.Effect{}).Validate(), "layers", "has 0")
	refusedAs(t, (&particles.Effect{Prewarm: -1, Layers: []layer{{}}}).Validate(), "prewarm", "is -1")
	refusedAs(t, (&particles.Effect{Layers: []layer{{Capacity: particles.MaxCapacity}, {Capacity: 1}}}).Validate(), "layers", "67108865")
}

// eachNumber visits every float in a value, and makes the pointers and lists on the way.
func eachNumber(v reflect.Value, path string, visit func(number reflect.Value, path string)) {
	switch v.Kind() {
	case reflect.Float64:
		visit(v, path)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		eachNumber(v.Elem(), path, visit)
		v.SetZero()
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		eachNumber(v.Index(0), path+"[0]", visit)
		v.SetZero()
	case reflect.Struct:
		for i := range v.NumField() {
			name, _, _ := strings.Cut(v.Type().Field(i).Tag.Get("json"), ",")
			eachNumber(v.Field(i), path+"."+name, visit)
		}
	}
}

func TestNoNumberOfALayerMayBeOtherThanFinite(t *testing.T) {
	effect, numbers := &particles.Effect{Layers: make([]particles.Layer, 1)}, 0
	eachNumber(reflect.ValueOf(&effect.Layers[0]).Elem(), "layers[0]", func(number reflect.Value, path string) {
		for _, bad := range []float64{math.NaN(), math.Inf(1), -2 * particles.MaxMagnitude} {
			number.SetFloat(bad)
			refusedAs(t, effect.Validate(), path, "must be from")
		}
		number.SetFloat(0)
		numbers++
	})
	if numbers < 100 {
		t.Errorf("only %d numbers were tried", numbers)
	}
}

// countedImage counts how often it is looked at.
type countedImage struct {
	image.Image
	looks *int
}

func (c countedImage) Bounds() image.Rectangle {
	*c.looks++
	return c.Image.Bounds()
}

func TestWorkStopsAtALimitAndIsLinearBelowIt(t *testing.T) {
	looks := 0
	layers := make([]particles.Layer, particles.MaxLayers+1)
	for i := range layers {
		layers[i].Sprite = countedImage{image.Rect(0, 0, 1, 1), &looks}
	}
	effect := &particles.Effect{Layers: layers}
	refusedAs(t, effect.Validate(), "layers", "from 1 to 64")
	effect.Layers = layers[1:]
	for i := range effect.Layers {
		effect.Capacity(i)
	}
	if looks > 0 {
		t.Errorf("refusing too many layers, and asking each one's capacity, looked at sprites %d times", looks)
	}
}

func TestCapacityFollowsFromRateBurstsAndLife(t *testing.T) {
	effect := &particles.Effect{Layers: []particles.Layer{
		{Name: "rockets", Capacity: 10},
		{Parent: &particles.Parent{Layer: "rockets", Count: 7}},
		{Rate: 1e6, Life: particles.Between(1, 2)},
		{Bursts: []particles.Burst{{Count: 100}}},
		{Capacity: -1},
	}}
	// A slot is held for two clamped steps past the longest life.
	for layer, want := range map[int][2]int{-1: {}, 0: {10, 10}, 1: {70, 70}, 2: {2_133_334, 2_200_000}, 3: {200, 500}, 4: {}, 5: {}} {
		if got := effect.Capacity(layer); got < want[0] || got > want[1] {
			t.Errorf("layer %d holds %d, want from %d to %d", layer, got, want[0], want[1])
		}
	}
	effect.Layers[0].Parent = &particles.Parent{Layer: "rockets"}
	if got := effect.Capacity(1); got != 0 {
		t.Errorf("the child of a cycle holds %d", got)
	}
}

func TestAnEffectRoundTripsThroughJSON(t *testing.T) {
	want := particles.Effect{Name: "a", Layers: []particles.Layer{{
		Rate: 3, Space: particles.SpaceLocal, Shape: particles.Shape{Kind: particles.ShapeCone}, Blend: particles.BlendAdditive, Order: particles.OrderDepth,
		Color: particles.Fade(particles.Hex(0xff8000, 0.5)), SizeTo: &particles.Tween{To: particles.Fixed(2), Ease: particles.Ramp(0, 1)},
	}}}
	text, err := json.Marshal(want)
	var got particles.Effect
	if err = errors.Join(err, json.Unmarshal(text, &got)); err != nil || !reflect.DeepEqual(got, want) || !strings.Contains(string(text), `"cone"`) {
		t.Errorf("%s came back as %+v, with %v", text, got, err)
	}
}

func TestAPoolRefusesBadParticlesByName(t *testing.T) {
	_, err := particles.NewPool(particles.Layer{}, &particles.PoolOptions{Staging: -1})
	refusedAs(t, err, "staging", "is -1")
	pool, err := particles.NewPool(particles.Layer{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for field, particle := range map[string]particles.Particle{
		"position.y": {Position: particles.Vec3{Y: math.NaN()}}, "velocity.z": {Velocity: particles.Vec3{Z: math.Inf(-1)}},
		"age": {Age: -1}, "life": {Life: 1e6}, "scale": {Scale: -1}, "species": {Species: 1},
	} {
		refusedAs(t, pool.Emit(particle), field, "must be from")
	}
	if counts, err := pool.Counts(); counts != (particles.Counts{}) || err != nil {
		t.Errorf("refused particles were counted: %+v, %v", counts, err)
	}
	for _, unmade := range []*particles.Pool{nil, {}} {
		if err := unmade.Emit(particles.Particle{}); !errors.Is(err, particles.ErrReleased) {
			t.Errorf("a pool that NewPool did not make gave %v", err)
		}
	}
}
