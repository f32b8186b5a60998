package main

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hibana-go/hibana/internal/editor"
)

var (
	//go:embed page/*.css page/*.js pictures/*.jpg
	assets embed.FS
	//go:embed templates/*.html
	templateFiles embed.FS
	templates     = template.Must(template.New("").Funcs(template.FuncMap{"highlight": highlight}).ParseFS(templateFiles, "templates/*.html"))
)

// tour is the order in which the gallery shows the examples. Any other comes first.
var tour = []string{"fire", "gas", "smoke", "shooter", "platformer", "rain", "explosions", "fireworks", "rocket", "life"}

// page is what a template shows.
type page struct {
	// Root leads from the page to the front page. No address is absolute, so that the site
	// works from any folder of any server.
	Root     string
	Examples []*sourcePackage
	// Package is what the page is about.
	Package *sourcePackage
	// Megabytes is the size of the program.
	Megabytes int
}

// Flags are the parameters that the page passes from its address to the example, with spaces
// between. With frames, an example pauses after that many ticks.
func (p page) Flags() string {
	names := "backend seed frames"
	for _, o := range p.Package.Options {
		names += " " + o.Name
	}
	return names
}

// newSite returns every file of the gallery. None depends on a request, so what is served
// is what -out writes.
func newSite(examples []*sourcePackage, built program, editorSite editor.Site) editor.Site {
	examples = slices.SortedStableFunc(slices.Values(examples), func(a, b *sourcePackage) int {
		return cmp.Compare(slices.Index(tour, a.Name), slices.Index(tour, b.Name))
	})
	site := editor.Site{
		"scenes.wasm":  func() ([]byte, error) { return built.wasm, nil },
		"wasm_exec.js": func() ([]byte, error) { return built.glue, nil },
	}
	names, _ := fs.Glob(assets, "*/*") // the pattern is sound
	for _, name := range names {
		site[name] = func() ([]byte, error) { return assets.ReadFile(name) }
	}
	for name, contents := range editorSite {
		site["editor/"+name] = contents
	}

	addPage := func(dir, template string, about *sourcePackage) {
		p := page{Root: "./" + strings.Repeat("../", strings.Count(dir, "/")), Examples: examples, Package: about, Megabytes: len(built.wasm) / 1e6}
		site[dir+"index.html"] = func() ([]byte, error) {
			var html bytes.Buffer
			err := templates.ExecuteTemplate(&html, template, p)
			return html.Bytes(), err
		}
	}
	var addSource func(p *sourcePackage)
	addSource = func(p *sourcePackage) {
		addPage("source/"+p.Name+"/", "source.html", p)
		for _, shared := range p.Shared {
			addSource(shared)
		}
	}
	addPage("", "front.html", examples[0])
	for _, e := range examples {
		addPage(e.Name+"/", "scene.html", e)
		addPage(e.Name+"/player/", "player.html", e)
		addSource(e)
	}
	return site
}

// fileServer serves a site as a plain file server would serve its files.
func fileServer(site editor.Site) http.Handler {
	// No file changes while this runs, and the next run may build something else.
	version := strconv.Quote(rand.Text())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := path.Clean("/" + r.URL.Path)[1:]
		if index := path.Join(name, "index.html"); site[index] != nil {
			if !strings.HasSuffix(r.URL.Path, "/") {
				http.Redirect(w, r, (&url.URL{Path: "/" + name + "/", RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
				return
			}
			name = index
		}
		if site[name] == nil {
			http.Error(w, "There is nothing called "+strconv.Quote(name)+". The front page lists the examples.", http.StatusNotFound)
			return
		}
		w.Header().Set("ETag", version)
		r = r.Clone(r.Context())
		r.URL.Path = "/" + name
		site.ServeHTTP(w, r)
	})
}
