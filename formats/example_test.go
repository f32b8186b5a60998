package formats_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

func ExampleLoad() {
	// A game would use an embed.FS or os.DirFS.
	assets := fstest.MapFS{"fx/sparks.json": {Data: []byte(`{
		"version": 1,
		"layers": [{"rate": 200, "blend": "additive", "sprite": "spark.png"}]
	}`)}}
	effect, warnings, err := formats.Load(assets, "fx/sparks.json", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(effect.Layers[0].Rate, effect.Layers[0].Blend)
	for _, warning := range warnings {
		fmt.Println(warning)
	}
	// Output:
	// 200 additive
	// fx/sparks.json:3: layers[0].sprite: "spark.png" is not found, and is left out [image]
}

func ExampleSave() {
	folder, err := os.MkdirTemp("", "effects")
	if err != nil {
		log.Fatal(err)
	}
	path := filepath.Join(folder, "sparks.json")
	effect := &particles.Effect{Layers: []particles.Layer{{Rate: 200, Life: particles.Between(0.5, 1)}}}
	if err := formats.Save(path, effect); err != nil {
		log.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	fmt.Printf("%s", text)
	_ = os.RemoveAll(folder)
	// Output:
	// {
	//   "version": 1,
	//   "layers": [{"rate": 200, "life": {"min": 0.5, "max": 1}}]
	// }
}
