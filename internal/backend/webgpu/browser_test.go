//go:build !js && !hibana_nowebgpu

package webgpu

import (
	"strings"
	"testing"

	"github.com/hibana-go/hibana/internal/testutil/browser"
)

// TestInChromium runs this package's tests as WebAssembly.
func TestInChromium(t *testing.T) {
	wasm := browser.BuildTest(t, ".")
	t.Run("WebGPU", func(t *testing.T) {
		output := browser.RunTests(t, wasm, &browser.Options{GPU: browser.WebGPUCanvas})
		if !strings.Contains(output, "--- PASS: TestPresent ") {
			t.Errorf("the browser's own tests did not run:\n%s", output)
		}
	})
	for cause, support := range map[string]browser.GPU{"no adapter": browser.NoAdapter, "no navigator.gpu": browser.NoWebGPU} {
		t.Run(cause, func(t *testing.T) {
			browser.RunTests(t, wasm, &browser.Options{
				GPU:  support,
				Args: []string{"-test.run=^TestUnavailable$"},
				Env:  map[string]string{"HIBANA_TEST_UNAVAILABLE": cause},
			})
		})
	}
}
