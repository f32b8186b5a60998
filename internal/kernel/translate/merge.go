package translate

import (
	"cmp"
	"go/token"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/hibana-go/hibana/internal/kernel/generated"
)

// line is a line of output. Within one specialisation of a file, at and nth
// only increase, so sorting by them keeps the order of every specialisation.
type line struct {
	at   token.Pos // of the Go that it comes from
	nth  int       // among those from there
	text string
}

// variants has bit f set if it includes the shader with the features f.
type variants uint64

// merge writes a file's specialisations, which are indexed by their features, as
// one text from which generated.Features.Select gives each back.
func merge(specialised [][]line) string {
	users := map[line]variants{}
	for features, lines := range specialised {
		for _, l := range lines {
			users[l] |= 1 << features
		}
	}
	var text strings.Builder
	all := variants(1)<<len(specialised) - 1
	current := all
	for _, l := range slices.SortedFunc(maps.Keys(users), func(a, b line) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.nth, b.nth), cmp.Compare(users[b], users[a]))
	}) {
		if users[l] != current {
			current = users[l]
			condition := generated.Always
			if current != all {
				condition = current.condition()
			}
			text.WriteString(generated.Directive + condition + "\n")
		}
		text.WriteString(l.text + "\n")
	}
	return text.String()
}

// condition spells a set of variants with few terms. It takes, shortest first,
// each conjunction that adds to what is covered and stays within the set.
func (set variants) condition() string {
	var alternatives []string
	var covered variants
	for length := 1; covered != set; length++ {
		for tested := range generated.All + 1 {
			for present := range generated.All + 1 {
				if bits.OnesCount8(uint8(tested)) != length || present&^tested != 0 {
					continue
				}
				if matches, terms := conjunction(tested, present); matches&^set == 0 && matches&^covered != 0 {
					alternatives, covered = append(alternatives, terms), covered|matches
				}
			}
		}
	}
	return strings.Join(alternatives, " | ")
}

// conjunction is the variants that have, of the tested features, just those present.
func conjunction(tested, present generated.Features) (matches variants, text string) {
	for features := range generated.All + 1 {
		if features&tested == present {
			matches |= 1 << features
		}
	}
	var terms []string
	for bit, feature := range generated.Definitions {
		if present>>bit&1 != 0 {
			terms = append(terms, feature.Name)
		} else if tested>>bit&1 != 0 {
			terms = append(terms, "!"+feature.Name)
		}
	}
	return matches, strings.Join(terms, " ")
}
