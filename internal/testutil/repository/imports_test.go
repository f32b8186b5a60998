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
	webgpu     = "github.com/rajveermalviya/go-webgpu/wgpu"
)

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

func TestDataFlowsOneWay(t *testing.T) {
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

func TestOutsideLibrariesStayBehindTheirAdapters(t *testing.T) {
	for name, imports := range graph(t, "Imports") {
		program := strings.HasPrefix(name, "cmd/") || strings.HasPrefix(name, "examples/")
		for _, imported := range imports {
			switch {
			case imported == webgpu && name != "internal/backend/webgpu", imported == resolv && name != "collide" && !program:
				t.Errorf("%s imports %s", name, imported)
			case strings.HasPrefix(imported, "internal/") && (name == "cmd/hibana" || strings.HasPrefix(name, "examples/")):
				t.Errorf("%s imports %s, which a game could not", name, imported)
			}
		}
	}
}

func TestTheBuildTagLeavesWebGPUOut(t *testing.T) {
	if slices.Contains(graph(t, "Deps", "-tags", "hibana_nowebgpu")["emitters"], webgpu) {
		t.Error("emitters still depends on go-webgpu")
	}
}
