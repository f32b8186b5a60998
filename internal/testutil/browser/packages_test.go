//go:build !js

package browser_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hibana-go/hibana/internal/testutil/browser"
)

// These run other packages' tests as WebAssembly. They are not in those packages
// because a game's go mod tidy follows the tests of all that the game imports,
// and would download chromedp.

const module = "github.com/hibana-go/hibana/"

func TestKageOnWebGL(t *testing.T) {
	// The console's errors are no guide: Ebitengine's callbacks throw once a program has exited.
	page := browser.Open(t, browser.BuildTest(t, module+"kage"), &browser.Options{
		GPU: browser.NoWebGPU, Args: []string{"-test.v", "-test.skip=Allocates"}, Env: map[string]string{"CI": "true"},
		Timeout: 15 * time.Minute,
	})
	if code, output := page.Wait(), page.Console().Output; code != 0 || !strings.Contains(output, "--- PASS: TestEveryNormalFloat") {
		t.Errorf("exit code %d\n%s", code, output)
	}
}

func TestWebGPUInChromium(t *testing.T) {
	wasm := browser.BuildTest(t, module+"internal/backend/webgpu")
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
