package repository

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A layer is some packages, and what else in the module they may import. A name
// that ends in "/..." stands for a package and all under it.
type layer struct {
	packages string
	imports  []string
}

// basics is what describes and runs one particle. Every layer above may use it.
var basics = []string{"internal/geom", "internal/parallel", "internal/kernel", "internal/kernel/gas", "internal/kernel/generated", "particles", "internal/effect/..."}

// layers goes from the bottom up. A package is in the first that names it.
var layers = []layer{
	{"internal/atomicfile", nil},
	{"internal/geom", nil},
	{"internal/parallel", nil},
	{"internal/kernel/...", nil},
	{"internal/sim/pool", []string{"internal/kernel"}},
	{"internal/effect/fields", nil},
	{"internal/effect/clone", []string{"internal/effect/fields"}},
	{"particles", []string{"internal/kernel", "internal/sim/pool", "internal/effect/clone", "internal/effect/fields"}},
	{"internal/effect/...", basics},
	{"internal/backend", basics},
	{"internal/backend/cpu", above("internal/backend")},
	{"internal/backend/webgpu", above("internal/backend")},
	// The simulation and the renderer know the backends' contract, and no backend.
	{"internal/sim/...", above("internal/backend")},
	{"internal/render/...", above("internal/backend")},
	{"internal/snapfile/...", above("internal/sim/world")},
	{"kage", above("internal/backend")},
	{"wgsl", above("internal/backend/...")}, // it checks a new device against the CPU
	{"snapshot", above("internal/snapfile/...", "internal/atomicfile")},
	{"collide", []string{"particles"}},
	{"presets", []string{"particles"}},
	{"formats/...", above("internal/atomicfile")},
	{"emitters", above("internal/backend/...", "internal/sim/...", "internal/render/...", "internal/snapfile/...", "kage", "wgsl", "snapshot")},

	{"internal/editor/...", slices.Concat(public, []string{"internal/atomicfile", "internal/effect/clone", "internal/effect/fields", "internal/render/palette"})},

	// These show what a game can do, so they use only what a game can.
	{"cmd/hibana/...", slices.Concat(public, []string{"internal/atomicfile", "internal/editor/..."})},
	{"examples/web", []string{"internal/editor"}}, // it is no game: it serves them, and the editor
	{"examples/...", public},

	// These are for working on Hibana, and are no part of a game.
	{"internal/testutil/...", slices.Concat(public, []string{"internal/..."})},
	{"internal/cmd/...", slices.Concat(public, []string{"internal/..."})},
	{"cmd/bench", slices.Concat(public, []string{"internal/..."})},
}

func above(packages ...string) []string { return slices.Concat(basics, packages) }

// adapters has, for each outside library, the packages that may import it.
var adapters = map[string][]string{
	ebitengine + "/...": {"internal/render/screen", "kage", "emitters", "internal/editor/...", "cmd/...", "examples/...", "internal/testutil/..."},
	webgpu:              {"internal/backend/webgpu"},
	resolv:              {"collide", "cmd/...", "examples/..."},
	chromedp:            {"internal/testutil/browser"},
}

func matches(name string, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		top, all := strings.CutSuffix(pattern, "/...")
		return name == top || (all && strings.HasPrefix(name, top+"/"))
	})
}

func TestImportsGoOnlyDown(t *testing.T) {
	for _, target := range []string{"linux/amd64", "js/wasm"} {
		t.Run(target, func(t *testing.T) {
			system, architecture, _ := strings.Cut(target, "/")
			t.Setenv("GOOS", system)
			t.Setenv("GOARCH", architecture)
			packages := graph(t, "Imports", "-e")
			for name, imports := range packages {
				at := slices.IndexFunc(layers, func(l layer) bool { return matches(name, l.packages) })
				if at < 0 {
					t.Errorf("%s is in no layer", name)
					continue
				}
				for _, imported := range imports {
					if _, ours := packages[imported]; ours && !matches(imported, layers[at].packages) && !matches(imported, layers[at].imports...) {
						t.Errorf("%s imports %s, which its layer may not", name, imported)
					}
					for library, users := range adapters {
						if matches(imported, library) && !matches(name, users...) {
							t.Errorf("%s imports %s, which is only for %v", name, imported, users)
						}
					}
				}
			}
		})
	}
}

func TestInternalCanBeTakenInAtAGlance(t *testing.T) {
	entries, err := os.ReadDir(filepath.Join(root, "internal"))
	if err != nil || len(entries) > 12 {
		t.Errorf("internal has %d entries, want at most 12 (%v)", len(entries), err)
	}
}
