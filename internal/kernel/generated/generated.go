// Package generated holds the kernel as it is translated to WGSL and Kage.
//
// The translator specialises the kernel for every set of Features, and writes
// each distinct line once, under a Directive that says which sets have it.
//
// A Kage draw serves one pool, so the Kage code reads that pool's Program, its
// Step, View or Window, and the World straight from the uniforms that
// kage/tables.kage declares.
package generated

import (
	"embed"
	"strings"
)

//go:embed wgsl kage
var files embed.FS

// The files that each job needs, besides a backend's own.
var (
	Painting = []string{"layout", "paint"}
	Stepping = []string{"layout", "tables", "basics", "attributes", "flow", "forces", "sweep", "tiles", "contact", "shape", "birth", "weather", "step"}
	Swarming = []string{"layout", "tables", "basics", "attributes", "swarm"}
	Looking  = []string{"layout", "tables", "basics", "attributes", "flow", "sweep", "tiles", "pixels", "look"}
)

// Quantising is the files of the passes of pixel art.
var Quantising = []string{"palette"}

// WGSL is All.WGSL.
func WGSL(names []string, own ...string) string { return All.WGSL(names, own...) }

// Kage is All.Kage.
func Kage(names []string, own ...string) []byte { return All.Kage(names, own...) }

// WGSL joins some of the kernel's files and a backend's own sources into a module.
func (f Features) WGSL(names []string, own ...string) string { return f.join("wgsl", names, own) }

// Kage joins some of the kernel's files and a backend's own sources into a
// program. None of them has a package clause.
func (f Features) Kage(names []string, own ...string) []byte {
	return []byte("//kage:unit pixels\n\npackage main\n\n" + f.join("kage", names, own))
}

func (f Features) join(language string, names, own []string) string {
	var source strings.Builder
	for _, name := range names {
		text, err := files.ReadFile(language + "/" + name + "." + language)
		if err != nil {
			panic(err) // the names are those above
		}
		source.WriteString(f.Select(string(text)))
	}
	return source.String() + strings.Join(own, "\n")
}
