package clone_test

import (
	"image"
	"reflect"
	"testing"

	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// whole has something behind every pointer, and two entries in every list.
func whole() *particles.Effect {
	effect := &particles.Effect{}
	for range 3 { // lists and pointers are within one another
		for v := range fields.Values(effect, fields.List) {
			if v.Value.IsNil() {
				v.Value.Set(reflect.MakeSlice(v.Type, 2, 2))
			}
		}
		for v := range fields.Values(effect, fields.Optional) {
			if v.Value.IsNil() {
				v.Value.Set(reflect.New(v.Elem.Type))
			}
		}
	}
	return effect
}

func TestEveryFieldIsCopiedAndFingerprinted(t *testing.T) {
	changes := map[fields.Kind]func(reflect.Value){
		fields.Number:   func(v reflect.Value) { v.SetFloat(1) },
		fields.Integer:  func(v reflect.Value) { fields.SetInteger(v, 1) },
		fields.Choice:   func(v reflect.Value) { v.SetInt(1) },
		fields.Flag:     func(v reflect.Value) { v.SetBool(true) },
		fields.Text:     func(v reflect.Value) { v.SetString("a") },
		fields.Image:    func(v reflect.Value) { v.Set(reflect.ValueOf(image.Black)) },
		fields.Optional: reflect.Value.SetZero,
		fields.List:     func(v reflect.Value) { v.SetLen(1) },
	}
	for f := range fields.Of[particles.Effect]().All {
		if changes[f.Kind] == nil && f.Kind != fields.Struct {
			t.Fatalf("%s is of a kind that this test does not try", f.Path)
		}
	}
	original := whole()
	effect, unchanged := clone.Of(original), clone.FingerprintOf(original)
	seen := map[clone.Fingerprint]string{unchanged: "nothing"}
	for kind, change := range changes {
		for v := range fields.Values(effect, kind) {
			before := reflect.ValueOf(v.Value.Interface())
			change(v.Value)
			changed := clone.FingerprintOf(effect)
			if other, found := seen[changed]; found {
				t.Errorf("changing %s gives the same fingerprint as changing %s", v.Path, other)
			}
			if seen[changed] = v.Path; clone.FingerprintOf(original) != unchanged {
				t.Fatalf("the copy shares %s", v.Path)
			}
			if v.Value.SetZero(); before.IsValid() {
				v.Value.Set(before)
			}
		}
	}
	if len(seen) < 400 || clone.FingerprintOf(effect) != unchanged || !reflect.DeepEqual(effect, original) {
		t.Errorf("only %d fields were tried, or the copy differs", len(seen))
	}
}

func TestAKindThatIsNotKnownHasNoFingerprint(t *testing.T) {
	for name, read := range map[string]func(){
		"bytes":   func() { clone.FingerprintOf(&struct{ X []byte }{}) },
		"map":     func() { clone.FingerprintOf(&struct{ X map[int]int }{}) },
		"float32": func() { clone.FingerprintOf(&struct{ X float32 }{}) },
		"copy":    func() { clone.Of(&struct{ X map[int]int }{}) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("it was skipped")
				}
			}()
			read()
		})
	}
}

func TestImagesAreKnownByAddress(t *testing.T) {
	of := func(img image.Image) clone.Fingerprint { return clone.FingerprintOf(&particles.Layer{Sprite: img}) }
	a, b := image.NewRGBA(image.Rect(0, 0, 1, 1)), image.NewRGBA(image.Rect(0, 0, 1, 1))
	before := of(a)
	if before == of(b) || before == of((*image.NRGBA)(a)) {
		t.Error("two images share a fingerprint")
	}
	if a.Pix[0]++; before != of(a) {
		t.Error("an image's pixels were read")
	}
	type wrapped struct{ image.Image }
	if of(wrapped{a}) == of(wrapped{b}) {
		t.Error("images that have no address are not told apart by their pixels")
	}
}

func TestAFingerprintAllocatesNothing(t *testing.T) {
	effect := whole()
	effect.Layers[0].Sprite = image.Black
	if allocations := testing.AllocsPerRun(10, func() {
		onTheStack := *effect
		clone.FingerprintOf(&onTheStack)
	}); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkFingerprint(b *testing.B) {
	effect, _ := presets.ByName("campfire")
	for b.Loop() {
		clone.FingerprintOf(effect)
	}
}
