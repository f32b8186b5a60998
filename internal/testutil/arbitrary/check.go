package arbitrary

import (
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"iter"
	"reflect"

	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
)

var (
	// FirstSeed is the flag -seed.
	FirstSeed = flag.Uint64("seed", 1, "the first seed of the random tests")
	count     = flag.Uint64("effects", 80, "random effects that are written and read again")
)

// Effects yields seeds, as the flags say, each with an effect that is rich and has extreme
// numbers. By default they have every field and every choice between them.
func Effects() iter.Seq2[uint64, *particles.Effect] {
	return func(yield func(uint64, *particles.Effect) bool) {
		for seed := *FirstSeed; seed < *FirstSeed+*count; seed++ {
			s := New(seed)
			s.Richness, s.Extremes = 0.6, 0.1
			if !yield(seed, s.Effect()) {
				return
			}
		}
	}
}

// A Tally is the fields that some effects have used, and the choices that they have made.
type Tally map[string]bool

// Add takes note of an effect.
func (t Tally) Add(effect *particles.Effect) {
	for _, kind := range []fields.Kind{fields.Number, fields.Integer, fields.Choice, fields.Flag, fields.Text, fields.Image} {
		for v := range fields.Values(effect, kind) {
			if t[v.Field.Path] = t[v.Field.Path] || !v.Value.IsZero(); kind == fields.Choice {
				t[v.Field.Path+"="+v.Choices[v.Value.Int()]] = true
			}
		}
	}
}

// Missing lists the fields of the table that have always been zero, and the choices never made.
func (t Tally) Missing() (missing []string) {
	for f := range table.All {
		if f.Elem == nil && f.Fields == nil && !t[f.Path] {
			missing = append(missing, f.Path)
		}
		for _, choice := range f.Choices {
			if !t[f.Path+"="+choice] {
				missing = append(missing, f.Path+"="+choice)
			}
		}
	}
	return missing
}

// Same returns an error unless two effects' images have the same pixels, and all else is equal.
func Same(got, want *particles.Effect) error {
	got, want = clone.Of(got), clone.Of(want)
	for _, effect := range []*particles.Effect{got, want} {
		for _, img := range fields.Images(effect) {
			if *img != nil {
				pixels := image.NewRGBA(image.Rectangle{Max: (*img).Bounds().Size()})
				draw.Draw(pixels, pixels.Rect, *img, (*img).Bounds().Min, draw.Src)
				*img = pixels
			}
		}
	}
	if !reflect.DeepEqual(got, want) {
		return fmt.Errorf("the effects or their images differ:\n got %s\nwant %s", Describe(got), Describe(want))
	}
	return nil
}

// Describe is an effect's JSON, without its images.
func Describe(effect *particles.Effect) []byte {
	text, _ := json.Marshal(effect)
	return text
}
