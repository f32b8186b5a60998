package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// scripts/install-check does this for a hibana that is installed from a module zip.
func TestThePreviewBuildsAnywhereWithNoNetwork(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	installed, cache := origin{dir: must(filepath.Abs("../.."))}, t.TempDir()
	t.Chdir(t.TempDir())
	t.Setenv("GOPROXY", "off")
	dir, err := installed.build(t.Context(), cache)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range builtFiles {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Size() < 1000 {
			t.Errorf("%s is missing or small (%v)", name, err)
		}
	}
	if _, err := (origin{version: "(devel)"}).build(t.Context(), cache); err == nil || !strings.Contains(err.Error(), "Hibana's checkout") {
		t.Errorf("with no source, the error is %v", err)
	}

	t.Setenv("PATH", "")
	if again, err := installed.build(t.Context(), cache); again != dir || err != nil {
		t.Errorf("with no go command, what was built is not used: %v", err)
	}
	if _, err := (origin{dir: installed.dir, program: "another"}).build(t.Context(), cache); err == nil {
		t.Error("with no go command, what was built for another program is used")
	}
	if _, err := installed.build(t.Context(), t.TempDir()); err == nil || !strings.Contains(err.Error(), `"go"`) {
		t.Errorf("with no go command and nothing built, the error is %v", err)
	}
}
