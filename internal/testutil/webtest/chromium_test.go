//go:build !js && !hibana_nowebgpu

package webtest

import (
	"flag"
	"strings"
	"testing"
	"time"

	"github.com/hibana-go/hibana/internal/testutil/browser"
)

var (
	churn = flag.Duration("churn", 6*time.Second, "how long the heap test runs")
	only  = flag.String("subtests", "", "run only the browser's subtests that match this")
)

func TestChromium(t *testing.T) {
	wasm := browser.BuildTest(t, ".")
	for _, run := range []struct {
		name  string
		gpu   browser.GPU
		tests []string
		cause string // of there being no hardware adapter
	}{
		{"WebGPU", browser.WebGPUCanvas, []string{"TestFallback", "TestWebGPU"}, "is software"},
		{"no canvas", browser.WebGPUCompute, []string{"TestWithoutCanvas"}, ""},
		{"no adapter", browser.NoAdapter, []string{"TestFallback", "TestPowerPreference", "TestForcingWhatIsMissing", "TestKage"}, "no adapter"},
		{"no navigator.gpu", browser.NoWebGPU, []string{"TestFallback", "TestForcingWhatIsMissing"}, "no navigator.gpu"},
		{"churn", browser.WebGPUCanvas, []string{"TestChurn"}, ""},
	} {
		t.Run(run.name, func(t *testing.T) {
			output := browser.RunTests(t, wasm, &browser.Options{
				GPU: run.gpu, Width: 160, Height: 120, Timeout: 25*time.Minute + *churn,
				Reloads: run.gpu == browser.WebGPUCompute, // when Hibana tries a canvas
				Args:    []string{"-test.run=^(" + strings.Join(run.tests, "|") + ")$/(" + *only + ")"},
				Env:     map[string]string{"HIBANA_TEST_CAUSE": run.cause, "HIBANA_TEST_CHURN": churn.String()},
			})
			for _, test := range run.tests {
				if !strings.Contains(output, "--- PASS: "+test+" ") {
					t.Errorf("%s did not run", test)
				}
			}
		})
	}
}
