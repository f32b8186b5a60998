package main

import (
	"fmt"
	"strings"
	"testing"
)

func swarmOf(count, side string) string {
	return `{"layers": [{"space": "local", "bursts": [{"count": ` + count + `}], "swarm": {"colors": ["#fff"],
		"attraction": [[1]], "minRadius": [[12]], "maxRadius": [[64]], "size": {"x": ` + side + `, "y": ` + side + `}}}]}`
}

// costly are small files that are valid, and would take gigabytes or minutes.
var costly = []string{
	"burst.json", `{"layers": [{"bursts": [{"count": 60000000}]}]}`,
	"rate.json", `{"prewarm": 10, "layers": [{"rate": 5000000, "life": 10}]}`,
	"children.json", `{"layers": [{"name": "a", "capacity": 8000, "rate": 1e6}, {"parent": {"layer": "a", "count": 8000}}]}`,
	"crowd.json", swarmOf("1000000", "100"),
	"warm.json", `{"prewarm": 60, ` + swarmOf("16000", "100")[1:],
}

func TestCostlyEffectsAreRefusedButStillConvert(t *testing.T) {
	workIn(t, append(costly, "roomy.json", swarmOf("64000", "3000"), "a.json", endless)...)
	for i := 0; i < len(costly); i += 2 {
		for _, command := range []string{"check ", "render -o a.png "} {
			_, errs := hibana(t, exitFailed, command+costly[i])
			contains(t, errs, costly[i]+": layers: ", "the limit is", "-max-particles")
		}
		hibana(t, exitOK, "convert -o out.json "+costly[i])
	}
	hibana(t, exitOK, "check roomy.json")
	hibana(t, exitFailed, "check -max-particles 100 a.json")
	hibana(t, exitOK, "check -max-particles 1000 a.json")
}

func TestCheckReportsWhatOnlyASystemRefuses(t *testing.T) {
	var cuts []string
	for _, columns := range []int{1, 2, 4, 5, 8, 10, 16, 20} {
		for _, rows := range []int{1, 2, 4, 5} {
			cuts = append(cuts, fmt.Sprintf(`{"sprite": "a.png", "flipbook": {"columns": %d, "rows": %d}}`, columns, rows))
		}
	}
	workIn(t, "cuts.json", `{"layers": [`+strings.Join(cuts, ",")+`]}`, "a.png", blankPNG(2000))
	_, errs := hibana(t, exitFailed, "check cuts.json")
	contains(t, errs, "cuts.json: layers[", "].flipbook: ", "the limit")
}
