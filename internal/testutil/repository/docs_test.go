package repository

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	goBlock = regexp.MustCompile("(?s)```go\r?\n(.*?)```")
	link    = regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`)
)

// A block is a whole file, or statements that may use these packages and variables.
var importable = []string{
	"errors", "fmt", "image", "image/color", "log", "math", "os", "bytes", ebitengine, resolv,
	module + "collide", module + "emitters", module + "formats", module + "particles", module + "presets", module + "snapshot",
}

const inScope = `
var (
	fx *emitters.System
	screen *ebiten.Image
	camera ebiten.GeoM
	effect *particles.Effect
	e emitters.Emitter
	space *resolv.Space
	x, y float64
	err error
)
`

func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(root + "/docs/*.md")
	texts := map[string]string{}
	for _, name := range append(paths, root+"/README.md") {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = string(text)
	}
	return texts
}

func asFile(page string, line int, block string) string {
	located := fmt.Sprintf("//line %s:%d\n%s", filepath.Base(page), line, block)
	if strings.HasPrefix(block, "package ") {
		return located
	}
	body, imports := inScope+"func _() error {\n"+located+"\nreturn nil\n}\n", ""
	for _, imported := range importable {
		if regexp.MustCompile(`\b` + path.Base(strings.TrimSuffix(imported, "/v2")) + `\.[A-Z]`).MatchString(body) {
			imports += fmt.Sprintf("import %q\n", imported)
		}
	}
	return "package snippet\n" + imports + body
}

func TestCodeInTheDocsCompiles(t *testing.T) {
	moduleDir, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	scratch, overlay := t.TempDir(), map[string]string{}
	arguments := []string{"build", "-overlay", filepath.Join(scratch, "overlay.json")}
	for page, text := range pages(t) {
		if filepath.Base(page) == "cookbook.md" {
			continue // its code imports other libraries, so scripts/check-cookbook compiles it
		}
		for _, match := range goBlock.FindAllStringSubmatchIndex(text, -1) {
			name := fmt.Sprint("snippet", len(overlay))
			file := filepath.Join(scratch, name+".go")
			if err := os.WriteFile(file, []byte(asFile(page, strings.Count(text[:match[2]], "\n")+1, text[match[2]:match[3]])), 0o600); err != nil {
				t.Fatal(err)
			}
			overlay[filepath.Join(moduleDir, name, "main.go")], arguments = file, append(arguments, "./"+name)
		}
	}
	if len(overlay) < 2 {
		t.Fatalf("only %d blocks of Go were found", len(overlay))
	}
	encoded, _ := json.Marshal(map[string]map[string]string{"Replace": overlay})
	if err := os.WriteFile(arguments[2], encoded, 0o600); err != nil {
		t.Fatal(err)
	}
	goCommand(t, arguments...)
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	for page, text := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(goBlock.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", filepath.Base(page), err)
			}
		}
	}
}
