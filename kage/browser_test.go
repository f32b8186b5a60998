//go:build !js

package kage_test

import (
	"testing"

	"github.com/hibana-go/hibana/internal/testutil/browser"
)

// TestOnWebGL runs this package's tests as WebAssembly.
func TestOnWebGL(t *testing.T) {
	browser.RunTests(t, browser.BuildTest(t, "."), &browser.Options{GPU: browser.NoWebGPU, Args: []string{"-test.skip=Allocates"}})
}
