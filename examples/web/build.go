package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A program is the examples built for browsers, and Go's script that starts them.
type program struct{ wasm, glue []byte }

var packageClause = regexp.MustCompile(`(?m)^package main\b`)

// buildScenes links all the examples as one program, which runs the one named by its argv[0].
// Nearly all of an example is Go, Ebitengine and Hibana, so a visitor then fetches that once.
//
// Go cannot import a main package, so an overlay shows the compiler a copy of each example as a library,
// with its main exported. Their flags share one set: two examples cannot declare one name.
func buildScenes(ctx context.Context, examples []*sourcePackage) (p program, err error) {
	scratch, err := os.MkdirTemp("", "hibana-web-")
	if err != nil {
		return p, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	overlaid := map[string]string{} // texts, by the path that the compiler sees
	scenes := filepath.Join(filepath.Dir(examples[0].dir), "scenes")
	var imports, mains strings.Builder
	for _, e := range examples {
		for _, file := range e.Files {
			overlaid[filepath.Join(scenes, e.Name, file.Name)] = packageClause.ReplaceAllString(string(file.Text), "package "+e.Name)
		}
		overlaid[filepath.Join(scenes, e.Name, "exported.go")] = "package " + e.Name + "\nfunc Main() { main() }\n"
		fmt.Fprintf(&imports, "import %q\n", folder+"scenes/"+e.Name)
		fmt.Fprintf(&mains, "%q: %s.Main,\n", e.Name, e.Name)
	}
	overlaid[filepath.Join(scenes, "main.go")] = fmt.Sprintf(
		"package main\nimport \"os\"\n%svar mains = map[string]func(){\n%s}\nfunc main() { mains[os.Args[0]]() }\n", &imports, &mains)
	overlay, err := writeOverlay(scratch, overlaid)
	if err != nil {
		return p, err
	}

	wasm := filepath.Join(scratch, "scenes.wasm")
	if _, err := goTool(ctx, "build", "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlay, "-o", wasm, folder+"scenes"); err != nil {
		return p, err
	}
	root, err := goTool(ctx, "env", "GOROOT")
	if err != nil {
		return p, err
	}
	if p.glue, err = os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js")); err != nil {
		return p, err
	}
	p.wasm, err = os.ReadFile(wasm)
	return p, err
}

// writeOverlay puts texts in a folder, and returns the file that go build's -overlay takes.
func writeOverlay(dir string, texts map[string]string) (string, error) {
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for seenAs, text := range texts {
		file := filepath.Join(dir, strconv.Itoa(len(overlay.Replace))+".go")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			return "", err
		}
		overlay.Replace[seenAs] = file
	}
	listing, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	file := filepath.Join(dir, "overlay.json")
	return file, os.WriteFile(file, listing, 0o600)
}
