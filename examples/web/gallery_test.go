//go:build !js

package main

import (
	"context"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hibana-go/hibana/internal/editor"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	discovered = sync.OnceValue(func() []*sourcePackage { return must(discover(context.Background())) })
	// builtSite has the scenes, which are linked once for all the tests, and no editor.
	builtSite = sync.OnceValue(func() editor.Site {
		return newSite(discovered(), must(buildScenes(context.Background(), discovered())), nil)
	})
)

// serveStatic writes a site, and returns its address in a folder of a plain file server.
func serveStatic(t *testing.T, site editor.Site) string {
	t.Helper()
	root := t.TempDir()
	if err := site.Write(filepath.Join(root, "some", "folder")); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(root)))
	t.Cleanup(server.Close)
	return server.URL + "/some/folder/"
}

// serveLive returns the address of a site that is served as the command serves it.
func serveLive(t *testing.T, site editor.Site) string {
	server := httptest.NewServer(fileServer(site))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

// get follows redirects, and returns where they led.
func get(t *testing.T, address string) (status int, body string, at *url.URL) {
	t.Helper()
	response := must(http.DefaultClient.Do(must(http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil))))
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, string(must(io.ReadAll(response.Body))), response.Request.URL
}

func TestPages(t *testing.T) {
	root := serveLive(t, newSite(discovered(), program{}, editor.NewSite(t.TempDir())))
	for _, c := range []struct {
		path         string
		status       int
		want, refuse string
	}{
		{"", http.StatusOK, "Hibana is a Go library", "<iframe"},
		{"", http.StatusOK, "The <b>backend</b> is", "<form"},
		{"", http.StatusOK, "The <b>seed</b> is", "<form"},
		{"", http.StatusOK, `href="editor/"`, "main.js"},
		{"fire/", http.StatusOK, "Fire burns", `name="n"`},
		{"life", http.StatusOK, `name="n"`, `name="cell"`},
		{"life/player", http.StatusOK, `data-flags="backend seed frames 3d n"`, "save"},
		{"life/?seed=" + url.QueryEscape(`"'></script><u>`), http.StatusOK, `name="seed"`, "<u>"},
		{"editor/", http.StatusOK, "main.js", "Fire burns"},
		{"editor/session.json", http.StatusOK, `"value": null`, "folder"},
		{"web/", http.StatusNotFound, `nothing called "web"`, "<html"},
	} {
		if status, body, _ := get(t, root+c.path); status != c.status || !strings.Contains(body, c.want) || strings.Contains(body, c.refuse) {
			t.Errorf("/%s gave %d, want %d with %s and without %s\n%s", c.path, status, c.status, c.want, c.refuse, body)
		}
	}
	if _, _, at := get(t, root+"life/player?n=500"); at.RequestURI() != "/life/player/?n=500" {
		t.Errorf("an address with no last slash led to %s", at)
	}
}

func TestStaticFilesAreWhatIsServedAndEveryLinkLeadsToOne(t *testing.T) {
	site := newSite(discovered(), program{}, editor.Site{"index.html": func() ([]byte, error) { return nil, nil }})
	static, live := serveStatic(t, site), serveLive(t, site)
	links := regexp.MustCompile(`(?:href|src)="([^"#]+)"`)
	found := []string{""}
	for i := 0; i < len(found); i++ {
		status, body, at := get(t, static+found[i])
		if _, served, _ := get(t, live+found[i]); status != http.StatusOK || body != served {
			t.Errorf("/%s gave %d, or is not served as it is written", found[i], status)
		}
		for _, link := range links.FindAllStringSubmatch(body, -1) {
			within, inside := strings.CutPrefix(must(at.Parse(link[1])).String(), static)
			if !inside && link[1] != "data:," {
				t.Errorf("/%s links to %s, outside the site's folder", found[i], link[1])
			} else if inside && !slices.Contains(found, within) {
				found = append(found, within)
			}
		}
	}
	for _, name := range tour {
		for _, want := range []string{name + "/", "source/" + name + "/", "pictures/" + name + ".jpg", "source/demo/", "editor/"} {
			if !slices.Contains(found, want) {
				t.Errorf("no link leads to %s", want)
			}
		}
	}
}

func TestSourceIsShownWholeAndAsText(t *testing.T) {
	hostile := &sourcePackage{Name: "hostile", Files: []sourceFile{{"main.go", []byte("package main\r\n// </pre><script>\r\nvar s = `<u>&amp;\r\n` + \"</span>\"\r\nvar b = 1 <x> 2\r\n")}}}
	examples := append([]*sourcePackage{hostile}, discovered()...)
	site := newSite(examples, program{}, nil)
	listing, styles := regexp.MustCompile(`(?s)<pre[^>]*>(.*?)</pre>`), regexp.MustCompile(`</?span[^>]*>`)
	for _, e := range examples {
		shown := listing.FindAllStringSubmatch(string(must(site[path.Join("source", e.Name, "index.html")]())), -1)
		if len(shown) != len(e.Files) {
			t.Fatalf("%s shows %d of its %d files", e.Name, len(shown), len(e.Files))
		}
		for i, file := range e.Files {
			want := file.Text
			if e != hostile {
				want = must(os.ReadFile(filepath.Join("..", e.Name, file.Name)))
			}
			text := styles.ReplaceAllString(shown[i][1], "")
			if strings.Contains(text, "<") || html.UnescapeString(text) != strings.ReplaceAll(string(want), "\r", "") {
				t.Errorf("%s/%s is shown as:\n%s", e.Name, file.Name, text)
			}
		}
	}
}
