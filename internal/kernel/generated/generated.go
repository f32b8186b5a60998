// Package generated holds the rules as they are translated to WGSL and Kage.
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
	Stepping = []string{"layout", "tables", "basics", "flow", "forces", "contact", "birth", "step"}
	Swarming = []string{"layout", "tables", "basics", "swarm"}
	Looking  = []string{"layout", "tables", "basics", "flow", "look"}
)

// WGSL joins some rules and a backend's own sources into a module.
func WGSL(rules []string, own ...string) string { return join("wgsl", rules, own) }

// Kage joins some rules and a backend's own sources into a program. None of
// them has a package clause.
func Kage(rules []string, own ...string) []byte {
	return []byte("//kage:unit pixels\n\npackage main\n\n" + join("kage", rules, own))
}

func join(language string, rules, own []string) string {
	var source strings.Builder
	for _, name := range rules {
		text, err := files.ReadFile(language + "/" + name + "." + language)
		if err != nil {
			panic(err) // the names are those above
		}
		source.Write(text)
	}
	return source.String() + strings.Join(own, "\n")
}
