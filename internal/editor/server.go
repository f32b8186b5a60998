package editor

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"net"
	"net/http"
	"strings"

	"github.com/hibana-go/hibana/internal/editor/document"
)

// maxRequest is the most bytes in a request to save: an effect, and its images in base64.
const maxRequest = 128 << 20

// Listen opens a loopback address. If addr is empty, the port follows from the
// folder's path. A browser keeps unsaved work by port, so it finds that work again
// after the server has been restarted.
func Listen(addr string, folder *Folder) (net.Listener, error) {
	if addr == "" {
		const first, count, tries = 20000, 10000, 32
		var err error
		for try := range uint32(tries) {
			var listener net.Listener
			port := first + (crc32.ChecksumIEEE([]byte(folder.dir))%count+try)%count
			if listener, err = net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
				return listener, nil
			}
		}
		return nil, err
	}
	addr, err := loopback(addr)
	if err != nil {
		return nil, err
	}
	return net.Listen("tcp", addr)
}

// loopback fills in an address's host, and refuses any that is not this machine's own.
func loopback(addr string) (string, error) {
	host, port, err := net.SplitHostPort(addr)
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	if err != nil || !net.ParseIP(host).IsLoopback() {
		return "", fmt.Errorf("%s is not a loopback address such as 127.0.0.1:8080; the editor writes files, so it serves only this machine", addr)
	}
	return net.JoinHostPort(host, port), nil
}

// A Server is the site, and the files of one folder. It answers only requests that
// have its token as the first part of their path, and that come from its own page.
type Server struct {
	addr   string
	token  string
	routes http.Handler
}

// NewServer returns the server for a listener's address.
func NewServer(addr net.Addr, site Site, folder *Folder) *Server {
	mux := http.NewServeMux()
	mux.Handle("GET /", site)
	mux.Handle("GET /session.json", answer(func(*http.Request) (session, error) { return folder.session() }))
	mux.Handle("GET /file", answer(func(r *http.Request) (opened, error) { return folder.open(r.FormValue("name")) }))
	mux.Handle("GET /version", answer(func(r *http.Request) (string, error) { return folder.version(r.FormValue("name")) }))
	mux.Handle("PUT /file", answer(func(r *http.Request) (string, error) {
		var d document.Document
		if r.ContentLength > maxRequest {
			return "", &http.MaxBytesError{Limit: maxRequest}
		}
		if err := json.NewDecoder(r.Body).Decode(&d); err != nil {
			return "", err
		}
		return folder.save(r.URL.Query().Get("name"), r.URL.Query().Get("version"), &d)
	}))
	token := rand.Text()
	return &Server{addr.String(), token, http.StripPrefix("/"+token, http.MaxBytesHandler(mux, maxRequest))}
}

// URL is the address of the page.
func (s *Server) URL() string { return "http://" + s.addr + "/" + s.token + "/" }

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; frame-ancestors 'self'")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_, port, _ := net.SplitHostPort(s.addr)
	token, _, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	origin := r.Header.Get("Origin")
	switch {
	case r.Host != s.addr && r.Host != "localhost:"+port: // another site's name, pointed at this machine
		http.Error(w, "This editor answers only at "+s.addr+".", http.StatusForbidden)
	case origin != "http://"+r.Host && (origin != "" || r.Method != http.MethodGet):
		http.Error(w, "This editor answers only its own page.", http.StatusForbidden)
	case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
		http.Error(w, `Open the whole address that "hibana edit" printed. It is new each time; unsaved work is kept.`, http.StatusForbidden)
	case !slash:
		http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
	default:
		s.routes.ServeHTTP(w, r)
	}
}

// A reply is a value, or why there is none. A refusal is part of the editor's
// work, so its status is still 200, which keeps it out of the browser's console.
type reply[T any] struct {
	Value T      `json:"value"`
	Error string `json:"error,omitzero"`
	// Conflict is the version on disk, if that is why a file was not saved.
	Conflict *string `json:"conflict,omitzero"`
}

func answer[T any](handle func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		value, err := handle(r)
		result := reply[T]{Value: value}
		if err != nil {
			result.Error = err.Error()
		}
		var conflict *conflictError
		if errors.As(err, &conflict) {
			result.Conflict = &conflict.version
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		_ = json.NewEncoder(w).Encode(result) // it fails only if the browser has gone
	}
}
