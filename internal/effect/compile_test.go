package effect_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

func compileIn(t *testing.T, cache *effect.Cache, layers ...particles.Layer) *effect.Compiled {
	t.Helper()
	compiled, _, err := cache.Get(&particles.Effect{Layers: layers})
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func TestZeroValuesGetTheirDocumentedMeanings(t *testing.T) {
	sheet := image.NewRGBA(image.Rect(0, 0, 40, 60))
	e := compileIn(t, new(effect.Cache), particles.Layer{},
		particles.Layer{Life: particles.Fixed(2), Shape: particles.Shape{Kind: particles.ShapeCone, Radius: 5}, Sprite: sheet, Flipbook: particles.Flipbook{Columns: 4, Rows: 2}})
	bare, cone := e.Layers[0], e.Layers[1]
	if bare.Life != particles.Fixed(1) || bare.Size != particles.Fixed(16) || bare.Speed != particles.Between(20, 60) || bare.Aspect != 1 || bare.Emits() {
		t.Errorf("the zero layer is %+v", bare.Layer)
	}
	if cone.Speed != (particles.Range{}) || cone.Shape.Arc != math.Pi/3 || !cone.Shape.Outward || cone.Flipbook.Frames != 8 || cone.Aspect != 3 {
		t.Errorf("the cone is %+v", cone.Layer)
	}
	if !reflect.DeepEqual(e.Source.Layers[0], particles.Layer{}) {
		t.Errorf("defaults reached the copy of the source: %+v", e.Source.Layers[0])
	}
}

// randomFamilies is layers in any order, each with a parent or a burst.
func randomFamilies(random *rand.Rand) (layers []particles.Layer) {
	var generations []int
	for i := range 1 + random.IntN(8) {
		l, generation := particles.Layer{Name: fmt.Sprint("layer", i), Life: particles.Between(0.1, 0.2+random.Float64())}, 0
		if parent := random.IntN(i + 1); parent < i && generations[parent]+1 < particles.MaxGenerations {
			l.Parent, generation = &particles.Parent{Layer: layers[parent].Name, Count: 1 + random.IntN(3)}, generations[parent]+1
		} else {
			l.Bursts = []particles.Burst{{Count: 1 + random.IntN(20)}}
		}
		layers, generations = append(layers, l), append(generations, generation)
	}
	random.Shuffle(len(layers), func(i, j int) { layers[i], layers[j] = layers[j], layers[i] })
	return layers
}

func TestFamiliesAreOrderedHeldAndLaidOutApart(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for trial := range 200 {
		e := compileIn(t, new(effect.Cache), randomFamilies(random)...)
		if len(e.StepOrder) != len(e.Layers) {
			t.Fatalf("trial %d: %d layers step in the order %v", trial, len(e.Layers), e.StepOrder)
		}
		end := 0
		for i, l := range e.Layers {
			if l.Base < end {
				t.Fatalf("trial %d: layer %d starts at slot %d, and the one before ends at %d", trial, i, l.Base, end)
			}
			end = l.Base + l.Capacity
			descent := 0.0
			for j, child := range e.Layers {
				if child.Parent == nil || child.Parent.Layer != l.Name {
					continue
				}
				descent, end = max(descent, child.Held()), l.Base+2*l.Capacity // a parent has a slot for each event
				if child.ParentIndex != i || slices.Index(e.StepOrder, j) < slices.Index(e.StepOrder, i) || child.Capacity != l.Capacity*child.Parent.Count {
					t.Fatalf("trial %d: layer %d is not linked to its parent %d, in the order %v", trial, j, i, e.StepOrder)
				}
			}
			if math.Abs(l.Held()-l.Life.Max-descent) > 1e-9 {
				t.Fatalf("trial %d: layer %d is held for %v s, want %v", trial, i, l.Held(), l.Life.Max+descent)
			}
		}
		if e.Slots < end {
			t.Fatalf("trial %d: the layers need %d slots, and have %d", trial, end, e.Slots)
		}
	}
}

func TestAnEffectIsKnownByItsValueAndCopied(t *testing.T) {
	var cache effect.Cache
	source := &particles.Effect{Layers: []particles.Layer{{Bursts: []particles.Burst{{Count: 5}}}}}
	first, fresh, err := cache.Get(source)
	if err != nil || !fresh {
		t.Fatalf("a new effect is fresh: %v, with the error %v", fresh, err)
	}
	source.Layers[0].Bursts[0].Count = 6
	changed, fresh, _ := cache.Get(source)
	if changed == first || !fresh || first.Source.Layers[0].Bursts[0].Count != 5 || first.Layers[0].Bursts[0].Count != 5 {
		t.Error("a change to the game's effect was missed, or reached the compiled one")
	}
	if equal := compileIn(t, &cache, particles.Layer{Bursts: []particles.Burst{{Count: 5}}}); equal != first {
		t.Error("an equal effect was compiled again")
	}
	if changed.Layers[0].Atlas != first.Layers[0].Atlas {
		t.Error("two effects with one sprite have an atlas each")
	}
}

func TestAnInvalidEffectLeavesNoProgram(t *testing.T) {
	var cache effect.Cache
	for _, source := range []*particles.Effect{nil, {}, {Layers: []particles.Layer{{}, {Rate: -1}}}} {
		if _, _, err := cache.Get(source); !errors.Is(err, particles.ErrInvalid) || len(cache.Programs.Words) > 0 {
			t.Errorf("%+v gave %v, and left %d words", source, err, len(cache.Programs.Words))
		}
	}
}

func TestSweepingKeepsWhatIsInUseAtItsNewAddress(t *testing.T) {
	var cache effect.Cache
	own := image.NewRGBA(image.Rect(0, 0, 3, 3))
	unused := compileIn(t, &cache, particles.Layer{Sprite: own}, particles.Layer{Drag: 1})
	kept := compileIn(t, &cache, particles.Layer{Drag: 2})
	program := func() (bits []uint32) {
		for _, word := range cache.Programs.Words[kept.Layers[0].Address:][:kernel.ProgramWords] {
			bits = append(bits, math.Float32bits(word))
		}
		return bits
	}
	before, words, version := program(), len(cache.Programs.Words), cache.Programs.Version
	dropped := cache.Sweep(func(e *effect.Compiled) bool { return e == kept })
	if len(dropped) != 1 || dropped[0] != unused.Layers[0].Atlas {
		t.Errorf("%d atlases were dropped, want only the one that nothing else draws", len(dropped))
	}
	if !slices.Equal(program(), before) || len(cache.Programs.Words) >= words || cache.Programs.Version == version {
		t.Error("the table did not shrink round the program that is in use")
	}
	if compileIn(t, &cache, particles.Layer{Drag: 2}) != kept || compileIn(t, &cache, unused.Source.Layers...) == unused {
		t.Error("the wrong effect was forgotten")
	}
}
