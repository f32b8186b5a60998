package wgsl

import (
	"embed"
	"strings"

	"github.com/hibana-go/hibana/internal/kernel/generated"
)

//go:embed *.wgsl
var sources embed.FS

// module joins some of the kernel's files with some of this package's. access is
// how the page is bound.
func module(kernelFiles []string, access string, files ...string) string {
	return generated.WGSL(kernelFiles, ownSources(access, files...)...)
}

func ownSources(access string, files ...string) []string {
	own := make([]string, len(files))
	for i, name := range files {
		text, err := sources.ReadFile(name + ".wgsl")
		if err != nil {
			panic(err) // the names are constants
		}
		own[i] = strings.ReplaceAll(string(text), ", ACCESS>", ", "+access+">")
	}
	return own
}

func stepModule() string {
	return module(generated.Stepping, "read_write", "tables", "page", "step") + "const writesEvents = true;\n"
}

// plainStepModule has none of the kernel's optional features, and writes no event
// records, so that it needs few enough registers to run at the speed of memory.
func plainStepModule() string {
	return generated.Features(0).WGSL(generated.Stepping, ownSources("read_write", "tables", "page", "step")...) + "const writesEvents = false;\n"
}
