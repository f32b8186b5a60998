package translate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCommittedShadersAreCurrent(t *testing.T) {
	shaders, err := All("..")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range shaders {
		got, err := os.ReadFile(filepath.Join("../generated", name))
		if err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("%s is stale: run go generate ./internal/kernel (%v)", name, err)
		}
	}
	committed, _ := filepath.Glob("../generated/*/*")
	if len(committed) != len(shaders) {
		t.Errorf("%d shaders are committed, but %d are generated", len(committed), len(shaders))
	}
}

func translated(t *testing.T, body string) (map[string]string, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "basics.go"), []byte("package kernel\nfunc f(a, b, c int32) int32 {\n"+body+"\n}"), 0o600); err != nil {
		t.Fatal(err)
	}
	return Kernel(dir)
}

func TestOperatorsKeepTheirGoMeaning(t *testing.T) {
	for source, want := range map[string]string{
		"a*b ^ c>>3":  "(a * b) ^ (c >> 3u)",
		"a + b&c":     "a + (b & c)",
		"a - (b - c)": "a - (b - c)",
		"(a - b) - c": "a - b - c",
		"a / (b * c)": "a / (b * c)",
		"a << b":      "a << u32(b)",
		"-(-a)":       "-(-a)",
	} {
		shaders, err := translated(t, "return "+source)
		if err != nil || !strings.Contains(shaders["wgsl/basics.wgsl"], "return "+want+";") {
			t.Errorf("%s became %q, want %s (%v)", source, shaders["wgsl/basics.wgsl"], want, err)
		}
	}
}

func TestCodeOutsideTheSubsetIsRefusedWithItsLine(t *testing.T) {
	for _, body := range []string{"switch a {}", "for range a {}", "a, b = b, a", "a = a &^ b", "a = int32(uint8(b))"} {
		if _, err := translated(t, body+"\nreturn a"); err == nil || !strings.Contains(err.Error(), "basics.go:3") {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

func TestHugeConstantsReachKageAsProducts(t *testing.T) {
	shaders, err := translated(t, "return int32(float32(a)*-1e30 + float32(b)*1e18)")
	if got := shaders["kage/basics.kage"]; err != nil || !strings.Contains(got, "(-1.577721834 * exp2(99.0)) + float(b) * 1e+18") {
		t.Errorf("got %s (%v)", got, err)
	}
}

func TestABlankTargetIsLeftOutOfWGSL(t *testing.T) {
	shaders, err := translated(t, "_, d := g()\nreturn d }\nfunc g() (x, y int32) { return 1, 2")
	if got := shaders["wgsl/basics.wgsl"]; err != nil || strings.Contains(got, "_") || !strings.Contains(got, "let d = result1.y;") {
		t.Errorf("got %s (%v)", got, err)
	}
}
