package cookbook

import (
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const page = "../docs/cookbook.md"

var (
	picture = regexp.MustCompile(`\(images/cookbook/(\w+)\.png\)`)
	fenced  = regexp.MustCompile("(?s)```(go|json)\n.*?```")
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// snippet is a recipe's declarations, under a line that names its imports.
func snippet(t *testing.T, recipe string) string {
	t.Helper()
	source := read(t, recipe+".go")
	file, err := parser.ParseFile(token.NewFileSet(), recipe+".go", source, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, imported := range file.Imports {
		names = append(names, path.Base(strings.TrimSuffix(strings.Trim(imported.Path.Value, `"`), "/v2")))
	}
	return fmt.Sprintf("// Imports: %s.\n%s", strings.Join(names, ", "), source[file.Decls[len(file.Decls)-1].End()-file.FileStart+1:])
}

// A section's picture names its recipe. Its Go is that file's, and its JSON is in testdata.
func TestThePageShowsTheRecipesAsTheyAre(t *testing.T) {
	sections, shown := strings.Split(read(t, page), "\n## "), map[string]bool{"doc": true}
	for i, section := range sections {
		title, _, _ := strings.Cut(section, "\n")
		sections[i] = fenced.ReplaceAllStringFunc(section, func(code string) string {
			match := picture.FindStringSubmatch(section)
			if match == nil || scenes[match[1]] == nil {
				t.Fatalf("%q has code, but no picture that a test draws", title)
			}
			if strings.HasPrefix(code, "```json") {
				return "```json\n" + read(t, "testdata/"+match[1]+".json") + "```"
			}
			shown[match[1]] = true
			return "```go\n" + snippet(t, match[1]) + "```"
		})
		if sections[i] != section && !*update {
			t.Errorf("%q differs from its recipe: change the recipe, and run scripts/check-cookbook -update", title)
		}
	}
	files, _ := filepath.Glob("*.go")
	for _, file := range files {
		if !strings.HasSuffix(file, "_test.go") && !shown[strings.TrimSuffix(file, ".go")] {
			t.Errorf("%s is not on the page", file)
		}
	}
	if *update {
		if err := os.WriteFile(page, []byte(strings.Join(sections, "\n## ")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
