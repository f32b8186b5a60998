//go:build !js

package main

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hibana-go/hibana/internal/editor"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/browser"
)

func discovered(t *testing.T, names ...string) []example {
	t.Helper()
	examples, err := discover(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	examples = slices.DeleteFunc(examples, func(e example) bool { return !slices.Contains(names, e.Name) })
	if len(examples) != len(names) {
		t.Fatalf("of %v, only %v were found", names, examples)
	}
	return examples
}

func TestPages(t *testing.T) {
	gallery := withEditor(newGallery(discovered(t, "fire", "life"), t.TempDir()), editor.NewSite(t.TempDir()))
	const markup = `"'></script><b>`
	escaped := url.QueryEscape(markup)
	for _, c := range []struct {
		path         string
		status       int
		want, refuse string
	}{
		{"/", http.StatusOK, "Fire burns", `name="n"`},
		{"/life/?n=500&backend=kage", http.StatusOK, `src="/life/player?backend=kage&n=500&"`, `value="auto" checked`},
		{"/life/?3d=true", http.StatusOK, `name="3d" value="true" checked`, `name="day"`},
		{"/life/player?n=500&save=file", http.StatusOK, `{"n":"500"}`, "save"},
		{"/life/?seed=" + escaped + "&n=" + escaped + "&backend=" + escaped, http.StatusOK, "&lt;b&gt;", "<b>"},
		{"/life/player?seed=" + escaped, http.StatusOK, `\u003cb\u003e`, "<b>"},
		{"/", http.StatusOK, `href="/editor/"`, "main.js"},
		{"/editor/", http.StatusOK, "main.js", "Fire burns"},
		{"/editor/session.json", http.StatusOK, `"value": null`, "folder"},
		{"/web/", http.StatusNotFound, `no example called "web"`, "<html"},
	} {
		response := httptest.NewRecorder()
		gallery.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, c.path, nil))
		if body := response.Body.String(); response.Code != c.status || !strings.Contains(body, c.want) || strings.Contains(body, c.refuse) {
			t.Errorf("%s gave %d, want %d with %s and without %s\n%s", c.path, response.Code, c.status, c.want, c.refuse, body)
		}
	}
}

// ticks is enough for a picture of either example, since both are prewarmed.
const ticks = "3"

// oracle is an example's picture from the CPU, with no browser and no display.
func oracle(t *testing.T, name string) *image.RGBA {
	t.Helper()
	file := filepath.Join(t.TempDir(), "oracle.png")
	cmd := exec.CommandContext(t.Context(), "go", "run", folder+name, "-backend=cpu", "-frames="+ticks, "-screenshot="+file)
	cmd.Env = append(os.Environ(), "DISPLAY=", "HIBANA_BACKEND=")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return rgba(picture)
}

func rgba(img image.Image) *image.RGBA {
	picture := image.NewRGBA(img.Bounds())
	draw.Draw(picture, picture.Rect, img, image.Point{}, draw.Src)
	return picture
}

// printed waits until the example has printed a match for a pattern, and returns all that it has.
func printed(page *browser.Page, pattern string) string {
	return browser.Eval[string](page, fmt.Sprintf(`new Promise(resolve => setInterval(() => {
		const text = output.textContent;
		if (new RegExp(%q).test(text)) resolve(text);
	}, 100))`, pattern))
}

func TestExamplesInChromium(t *testing.T) {
	browser.Need(t)
	examples, dir := discovered(t, "fire", "smoke"), t.TempDir()
	if err := build(t.Context(), examples, dir); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(newGallery(examples, dir))
	defer server.Close()

	// The direct route needs the one kind of browser, and the other has only the late.
	for name, gpu := range map[string]browser.GPU{"fire": browser.WebGPUCanvas, "smoke": browser.WebGPUCompute} {
		t.Run(name, func(t *testing.T) {
			want := oracle(t, name)
			page := browser.Visit(t, server.URL+"/"+name+"/player?backend=webgpu&frames="+ticks, &browser.Options{
				GPU: gpu, Width: want.Rect.Dx(), Height: want.Rect.Dy(), Reloads: gpu == browser.WebGPUCompute, Timeout: 15 * time.Minute,
			})
			if output := printed(page, "ticks=.*\n|"+name+": |panic"); !strings.HasPrefix(output, "backend=webgpu ") {
				t.Fatalf("the example printed %q", output)
			}
			// The late route's layer may still be on its way.
			mean := math.Inf(1)
			for start := time.Now(); mean >= 0.5; {
				if time.Since(start) > 4*time.Minute {
					t.Fatalf("the page is off the CPU's picture by %.3f/255 a channel", mean)
				}
				mean, _ = testutil.Difference(rgba(page.Screenshot()), want)
			}
			t.Logf("off by %.3f/255 a channel", mean)
			if errors := page.Console().Errors; len(errors) > 0 {
				t.Errorf("the console has errors: %q", errors)
			}
		})
	}
	t.Run("a missing backend is explained", func(t *testing.T) {
		page := browser.Visit(t, server.URL+"/fire/?backend=webgpu", &browser.Options{GPU: browser.NoAdapter})
		if output := printed(page, "\n"); !strings.Contains(output, "no adapter") {
			t.Errorf("the example printed %q", output)
		}
	})
}
