//go:build !js

package kage_test

import (
	"strings"
	"testing"

	"github.com/hibana-go/hibana/internal/testutil/browser"
)

// TestOnWebGL runs this package's tests as WebAssembly.
func TestOnWebGL(t *testing.T) {
	if testing.Short() {
		t.Skip("the browser's software WebGL compiles slowly")
	}
	// The console's errors are no guide: Ebitengine's callbacks throw once a program has exited.
	page := browser.Open(t, browser.BuildTest(t, "."), &browser.Options{
		GPU: browser.NoWebGPU, Args: []string{"-test.v", "-test.skip=Allocates"}, Env: map[string]string{"CI": "true"},
	})
	if code, output := page.Wait(), page.Console().Output; code != 0 || !strings.Contains(output, "--- PASS: TestEveryNormalFloat") {
		t.Errorf("exit code %d\n%s", code, output)
	}
}
