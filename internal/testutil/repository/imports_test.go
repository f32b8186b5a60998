package repository

import (
	"bytes"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const (
	module = "github.com/hibana-go/hibana/"
	root   = "../../.."

	ebitengine = "github.com/hajimehoshi/ebiten/v2"
	resolv     = "github.com/solarlune/resolv"
	chromedp   = "github.com/chromedp/chromedp"
	webgpu     = "github.com/rajveermalviya/go-webgpu/wgpu"
)

// public is the packages that a game can import.
var public = []string{"collide", "emitters", "formats", "kage", "particles", "presets", "snapshot", "wgsl"}

func goCommand(t *testing.T, arguments ...string) string {
	t.Helper()
	var problems bytes.Buffer
	command := exec.Command("go", arguments...)
	command.Dir, command.Stderr = root, &problems
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(arguments, " "), err, &problems)
	}
	return string(output)
}

// graph maps each package to a list of packages that go list gives for it.
func graph(t *testing.T, field string, flags ...string) map[string][]string {
	t.Helper()
	packages := map[string][]string{}
	arguments := slices.Concat([]string{"list", "-f", `{{.ImportPath}} {{join .` + field + ` " "}}`}, flags, []string{"./..."})
	for line := range strings.Lines(goCommand(t, arguments...)) {
		names := strings.Fields(strings.ReplaceAll(line, module, ""))
		packages[names[0]] = names[1:]
	}
	return packages
}

func TestAPackageBringsOnlyWhatItNeedsIntoAGame(t *testing.T) {
	everything := []string{"emitters", "wgsl", "kage", "snapshot", "collide", "presets", "formats", ebitengine, resolv, webgpu, "runtime/cgo"}
	allowed := map[string][]string{
		"particles": {}, "snapshot": {}, "presets": {}, "formats": {},
		"internal/kernel": {}, "internal/sim": {}, "internal/backend/cpu": {}, "internal/render/software": {},
		"collide":  {resolv},
		"wgsl":     {webgpu, "runtime/cgo"},
		"kage":     {ebitengine, "runtime/cgo"},
		"emitters": {"wgsl", "kage", "snapshot", ebitengine, webgpu, "runtime/cgo"},
	}
	dependencies := graph(t, "Deps")
	for name, may := range allowed {
		if len(dependencies[name]) == 0 {
			t.Errorf("there is no package %s", name)
		}
		for _, dependency := range dependencies[name] {
			if slices.Contains(everything, dependency) && !slices.Contains(may, dependency) {
				t.Errorf("%s depends on %s", name, dependency)
			}
		}
	}
}

// A game's go mod tidy fetches what the tests of the packages that it imports need.
func TestThePublicPackagesTestsNeedNoBrowser(t *testing.T) {
	dependencies := graph(t, "Deps", "-test")
	for _, name := range public {
		if len(dependencies[name+".test"]) == 0 {
			t.Errorf("%s has no tests", name)
		}
		if slices.Contains(dependencies[name+".test"], chromedp) {
			t.Errorf("the tests of %s depend on chromedp", name)
		}
	}
}

func TestTheBuildTagLeavesWebGPUOut(t *testing.T) {
	if slices.Contains(graph(t, "Deps", "-tags", "hibana_nowebgpu")["emitters"], webgpu) {
		t.Error("emitters still depends on go-webgpu")
	}
}
