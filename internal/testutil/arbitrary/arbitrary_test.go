package arbitrary

import (
	"maps"
	"testing"

	"github.com/hibana-go/hibana/particles"
)

func TestEveryFieldAndChoiceComesUpInAValidEffect(t *testing.T) {
	tally := Tally{}
	for seed, effect := range Effects() {
		for _, e := range []*particles.Effect{effect, New(seed).Changed(effect)} {
			if err := e.Validate(); err != nil {
				t.Errorf("seed %d: %v", seed, err)
			}
		}
		tally.Add(effect)
	}
	if missing := tally.Missing(); missing != nil {
		t.Errorf("no effect has %v: give each a hint, or set it in link", missing)
	}
}

func TestEveryHintIsForAField(t *testing.T) {
	unused := maps.Clone(hints)
	for f := range table.All {
		delete(unused, f.Path)
	}
	if len(unused) > 0 {
		t.Errorf("the table has none of %v", unused)
	}
}

func TestASeedRepeats(t *testing.T) {
	if err := Same(New(1).Effect(), New(1).Effect()); err != nil {
		t.Error(err)
	}
	effect, other := New(1).Effect(), New(1).Effect()
	effect.Layers[0].Shader.Image, other.Layers[0].Shader.Image = images[0], images[1]
	if Same(effect, other) == nil {
		t.Error("effects with different images are taken for the same")
	}
}
