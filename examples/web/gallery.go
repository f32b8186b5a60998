package main

import (
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
)

var (
	//go:embed gallery.html player.html
	sources embed.FS
	pages   = template.Must(template.ParseFS(sources, "*.html"))
)

// sharedFlags are those of every example that a page passes on. With frames, an
// example stops after that many ticks.
var sharedFlags = []string{"backend", "seed", "frames"}

// page is what the templates show.
type page struct {
	Examples []example
	Example  example
	Query    url.Values
}

func (page) Backends() []string { return []string{"auto", "webgpu", "kage", "cpu"} }

// Flags is what the query says of the example's flags.
func (p page) Flags() map[string]string {
	names := slices.Clone(sharedFlags)
	for _, o := range p.Example.Options {
		names = append(names, o.Name)
	}
	flags := map[string]string{}
	for _, name := range names {
		if value := p.Query.Get(name); value != "" {
			flags[name] = value
		}
	}
	return flags
}

// newGallery serves examples that have been built into a directory.
func newGallery(examples []example, dir string) http.Handler {
	mux := http.NewServeMux()
	handle := func(pattern string, serve func(http.ResponseWriter, *http.Request, page)) {
		mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
			name := cmp.Or(r.PathValue("example"), "fire")
			index := slices.IndexFunc(examples, func(e example) bool { return e.Name == name })
			if index < 0 {
				http.Error(w, fmt.Sprintf("There is no example called %q.", name), http.StatusNotFound)
				return
			}
			w.Header().Set("Cache-Control", "no-cache") // the next run may build something else
			serve(w, r, page{examples, examples[index], r.URL.Query()})
		})
	}
	for pattern, name := range map[string]string{"/{$}": "gallery.html", "/{example}/{$}": "gallery.html", "/{example}/player": "player.html"} {
		handle(pattern, func(w http.ResponseWriter, _ *http.Request, p page) {
			_ = pages.ExecuteTemplate(w, name, p) // fails only if the browser has gone
		})
	}
	handle("/{example}/main.wasm", func(w http.ResponseWriter, r *http.Request, p page) {
		w.Header().Set("Content-Type", "application/wasm")
		http.ServeFile(w, r, filepath.Join(dir, p.Example.Name))
	})
	handle("/{example}/wasm_exec.js", func(w http.ResponseWriter, r *http.Request, _ page) {
		w.Header().Set("Content-Type", "text/javascript") // Windows' registry may say otherwise
		http.ServeFile(w, r, filepath.Join(dir, "wasm_exec.js"))
	})
	return mux
}

// withEditor adds the editor's static files to a gallery.
func withEditor(gallery, site http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", gallery)
	mux.Handle("GET /editor/", http.StripPrefix("/editor", site))
	return mux
}
