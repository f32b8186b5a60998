// Package browser runs WebAssembly programs and tests in headless Chromium, and
// shows pages in Firefox, all served from loopback. Without Chromium a test is
// skipped, or fails if the variable CI is set.
package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Build compiles a main package for js/wasm, and returns the file's path. The
// package is an import path, or a directory relative to the test's.
func Build(t testing.TB, pkg string) string {
	t.Helper()
	return compile(t, pkg, "build")
}

// BuildTest is Build for a package's tests.
func BuildTest(t testing.TB, pkg string) string {
	t.Helper()
	return compile(t, pkg, "test", "-c", "-vet=off")
}

func compile(t testing.TB, pkg string, command ...string) string {
	t.Helper()
	Need(t)
	wasm := filepath.Join(t.TempDir(), "main.wasm")
	goTool(t, append(command, "-buildvcs=false", "-o", wasm, pkg)...)
	return wasm
}

func goTool(t testing.TB, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, &complaints)
	}
	return strings.TrimSpace(string(output))
}

// Need skips a test under -short or without Chromium, before it starts on a slow build.
func Need(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	findChromium(t)
}

func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("Chromium is not installed")
	}
	t.Skip("Chromium is not installed")
	return ""
}
