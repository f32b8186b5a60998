package wgsl

import (
	"embed"
	"strings"

	"github.com/hibana-go/hibana/internal/kernel/generated"
)

//go:embed *.wgsl
var sources embed.FS

// module joins some rules with some of this package's files. access is how the
// page is bound.
func module(rules []string, access string, files ...string) string {
	own := make([]string, len(files))
	for i, name := range files {
		text, err := sources.ReadFile(name + ".wgsl")
		if err != nil {
			panic(err) // the names are those below
		}
		own[i] = strings.ReplaceAll(string(text), ", ACCESS>", ", "+access+">")
	}
	return generated.WGSL(rules, own...)
}

// plainFlags are the only flags that the plain step honours.
const plainFlags = "(FlagOutward | FlagClustered | FlagEndRadius | FlagAlignDirection | FlagRibbon | FlagSwarm)"

// plainReads make constants of what a plain layer never uses. The compiler then
// drops those rules, and the step needs few enough registers to run at the
// speed of memory.
var plainReads = []string{
	"programInt(p + programFlags)", "(programInt(p + programFlags) & " + plainFlags + ")",
	"programInt(p + programResponse)", "Pass",
	"programInt(p + programTrigger)", "FromEmitter",
	"programFloat(p + programAttraction)", "0.0",
}

func stepModule() string { return module(generated.Stepping, "read_write", "tables", "page", "step") }

func plainStepModule() string { return strings.NewReplacer(plainReads...).Replace(stepModule()) }
