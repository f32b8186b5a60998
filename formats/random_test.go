package formats_test

import (
	"testing"
	"testing/fstest"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/testutil/arbitrary"
)

func TestRandomEffectsComeBackFromTheirFiles(t *testing.T) {
	for seed, effect := range arbitrary.Effects() {
		disk := fstest.MapFS{}
		for name, data := range must(formats.Marshal("e.json", effect)) {
			disk[name] = &fstest.MapFile{Data: data}
		}
		loaded, warnings, err := formats.Load(disk, "e.json", nil)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for _, warning := range warnings {
			if warning.Kind != formats.WarnSuspect { // random numbers may well look like slips
				t.Errorf("seed %d: %v", seed, warning)
			}
		}
		for i := range effect.Layers {
			effect.Layers[i].Shader.File = "" // there is no such file, so the source is saved instead
		}
		if err := arbitrary.Same(loaded, effect); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}
