//go:build !js

package main

import (
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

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
	gallery := newGallery(discovered(t, "fire", "life"), t.TempDir())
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
	return decode(t, string(data))
}

func decode(t *testing.T, data string) *image.RGBA {
	t.Helper()
	decoded, err := png.Decode(strings.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}

// printed waits until the gallery shows a match for a pattern, and returns all that it shows.
func printed(page *browser.Page, pattern string) string {
	return browser.Eval[string](page, fmt.Sprintf(`new Promise(resolve => setInterval(() => {
		const text = document.getElementById("output").textContent;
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

	for _, c := range []struct {
		name, example, backend string
		gpu                    browser.GPU
	}{
		{"fire by the direct route", "fire", "webgpu", browser.WebGPUCanvas},
		{"smoke by the late route", "smoke", "webgpu", browser.WebGPUCompute},
		{"fire on Kage", "fire", "kage", browser.NoAdapter},
	} {
		t.Run(c.name, func(t *testing.T) {
			page := browser.Visit(t, server.URL+"/"+c.example+"/?frames="+ticks+"&backend="+c.backend, &browser.Options{GPU: c.gpu})
			if output := printed(page, "ticks=.*\n|"+c.example+": "); !strings.HasPrefix(output, "backend="+c.backend+" ") {
				t.Fatalf("the example printed %q", output)
			}
			encoded, err := base64.StdEncoding.DecodeString(browser.Eval[string](page, `frames[0].hibanaScreenshot.split(",")[1]`))
			if err != nil {
				t.Fatal(err)
			}
			if errors := page.Console().Errors; len(errors) > 0 {
				t.Errorf("the console has errors: %q", errors)
			}
			browser.Eval[bool](page, `!document.querySelector("iframe").remove()`) // it would go on drawing
			mean, _ := testutil.Difference(decode(t, string(encoded)), oracle(t, c.example))
			if t.Logf("off by %.3f/255 a channel", mean); mean >= 0.5 {
				t.Error("the picture is not the CPU's")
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
