//go:build !js

package browser_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/internal/testutil/browser"
)

func TestAPageReportsWhatItsProgramDid(t *testing.T) {
	page := browser.Open(t, browser.Build(t, "./testdata/program"), &browser.Options{
		GPU:   browser.NoWebGPU,
		Args:  []string{"-seed", "</script>"},
		Env:   map[string]string{"GREETING": "100%d"},
		Width: 200, Height: 100,
	})
	if code := page.Wait(); code != 3 {
		t.Errorf("the exit code is %d, want 3", code)
	}
	console := page.Console()
	if want := "[-seed </script>] 100%d\n"; console.Output != want {
		t.Errorf("the output is %q, want %q", console.Output, want)
	}
	if len(console.Errors) != 2 || !strings.Contains(console.Errors[0], "an error") || !strings.Contains(console.Errors[1], "a rejection") {
		t.Errorf("the errors are %q", console.Errors)
	}
	if !slices.Contains(console.Warnings, "a warning") {
		t.Errorf("the warnings are %q", console.Warnings)
	}
	if browser.Eval[bool](page, `"gpu" in navigator`) {
		t.Error("navigator.gpu is still there")
	}
	picture := page.Screenshot()
	if got := color.RGBAModel.Convert(picture.At(100, 50)); picture.Bounds() != image.Rect(0, 0, 200, 100) || got != (color.RGBA{10, 20, 30, 255}) {
		t.Errorf("the screenshot is %v, and shows %v", picture.Bounds(), got)
	}
}
