package document

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hibana-go/hibana/internal/testutil/arbitrary"
	"github.com/hibana-go/hibana/particles"
)

// asSaved is an effect as its file holds it: with each shader's source, and not its file.
func asSaved(effect *particles.Effect) *particles.Effect {
	for i := range effect.Layers {
		effect.Layers[i].Shader.File = ""
	}
	return effect
}

func TestRandomEffectsComeBackFromThePageAndFromADownload(t *testing.T) {
	for seed, effect := range arbitrary.Effects() {
		var sent Document
		must(0, json.Unmarshal(must(json.Marshal(must(Of(effect)))), &sent))
		edited := must(sent.Decode())
		if err := arbitrary.Same(edited, effect); err != nil {
			t.Fatalf("seed %d, on the page: %v", seed, err)
		}
		name, data, err := Pack("a", edited)
		_, opened, err := OpenFiles(map[string][]byte{name: must(data, err)})
		if err := arbitrary.Same(must(must(opened, err).Decode()), asSaved(effect)); err != nil {
			t.Fatalf("seed %d, as %s: %v", seed, name, err)
		}
	}
}

// savingProgram saves a list of effects in the folder that it is given.
const savingProgram = `package main

import (
	"flag"
	"fmt"
	"log"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

func main() {
	flag.Parse()
	for i, effect := range []*particles.Effect{%s} {
		if err := formats.Save(fmt.Sprint(flag.Arg(0), "/", i, ".json"), effect); err != nil {
			log.Fatal(err)
		}
	}
}
`

func TestRandomEffectsComeBackFromGoSource(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	var effects []*particles.Effect
	dir, help := t.TempDir(), comments()
	args, calls := []string{"run", filepath.Join(dir, "main.go")}, ""
	for seed, effect := range arbitrary.Effects() {
		effect.Name += fmt.Sprint(" seed ", seed) // one function's name is then the start of another's
		path := filepath.Join(dir, fmt.Sprint("seed", seed, ".go"))
		must(0, os.WriteFile(path, must(GoSource(effect, "main", help)), 0o600))
		effects, args, calls = append(effects, effect), append(args, path), calls+identifier(effect.Name)+"(), "
	}
	must(0, os.WriteFile(args[1], fmt.Appendf(nil, savingProgram, calls), 0o600))
	if output, err := exec.CommandContext(t.Context(), "go", append(args, dir)...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for i, effect := range effects {
		if err := arbitrary.Same(must(must(Open(os.DirFS(dir), fmt.Sprint(i, ".json"), nil)).Decode()), asSaved(effect)); err != nil {
			t.Fatal(err)
		}
	}
}
