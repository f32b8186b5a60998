// Package editor serves the page on which effects are made by eye.
//
// The page is plain JavaScript modules, in page/, round a preview that is the
// library built for wasm, in preview/. It is a [Site] of static files, which is all
// that the web gallery needs. A [Server] adds opening and saving in one folder.
package editor

import (
	"bytes"
	"embed"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"time"
)

//go:embed page/*.html page/*.css page/*.js page/controls/*.js
var page embed.FS

// A Site is the editor's static files, by path. Each is made when it is asked for.
type Site map[string]func() ([]byte, error)

// NewSite returns the site for a folder that [Build] has filled.
func NewSite(built string) Site {
	site := Site{"session.json": func() ([]byte, error) { return []byte(`{"value": null}`), nil }}
	_ = fs.WalkDir(page, "page", func(name string, entry fs.DirEntry, _ error) error { // embedded files cannot fail
		if !entry.IsDir() {
			site[name[len("page/"):]] = func() ([]byte, error) { return page.ReadFile(name) }
		}
		return nil
	})
	for _, name := range builtFiles {
		site[name] = func() ([]byte, error) { return os.ReadFile(filepath.Join(built, name)) }
	}
	maps.Copy(site, catalogue())
	return site
}

// Write puts the site in a folder, from which any web server can serve it.
func (s Site) Write(dir string) error {
	for name, contents := range s {
		data, err := contents()
		if err != nil {
			return err
		}
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(file, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// contentTypes are given here because Windows' registry may say otherwise.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css", ".js": "text/javascript",
	".json": "application/json", ".wasm": "application/wasm", ".png": "image/png", ".jpg": "image/jpeg",
}

// ServeHTTP implements [http.Handler].
func (s Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := path.Clean("/" + r.URL.Path)[1:]
	if name == "" {
		name = "index.html"
	}
	contents := s[name]
	if contents == nil {
		http.NotFound(w, r)
		return
	}
	data, err := contents()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}
