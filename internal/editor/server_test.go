package editor

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/formats"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const (
	slow = `{"layers": [{"rate": 1}]}`
	fast = `{"effect": {"layers": [{"rate": 99}]}}` // as the page sends it
	pixi = `{"lifetime": {"min": 1, "max": 1}, "frequency": 0.1}`
)

// A rig is a server that is called with no socket.
type rig struct {
	*Server
	dir string
}

// newRig makes a folder of files, given as pairs of name and contents.
func newRig(t *testing.T, files ...string) rig {
	dir := filepath.Join(t.TempDir(), "effects")
	must(0, os.Mkdir(dir, 0o777))
	for i := 0; i < len(files); i += 2 {
		must(0, os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o666))
	}
	folder := must(OpenFolder(dir, formats.Options{}))
	t.Cleanup(func() { _ = folder.Close() })
	return rig{NewServer(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 8123}, NewSite(dir), folder), dir}
}

func (r rig) request(method, path, body string) *http.Request {
	request := httptest.NewRequest(method, r.URL()+path, strings.NewReader(body))
	request.Header.Set("Origin", "http://"+r.addr)
	return request
}

func (r rig) send(request *http.Request) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	r.ServeHTTP(response, request)
	return response
}

func decode[T any](response *httptest.ResponseRecorder) (result reply[T]) {
	must(0, json.Unmarshal(response.Body.Bytes(), &result))
	return result
}

func (r rig) open(name string) reply[opened] {
	return decode[opened](r.send(r.request("GET", "file?name="+url.QueryEscape(name), "")))
}

func (r rig) save(name, version, body string) reply[string] {
	return decode[string](r.send(r.request("PUT", "file?version="+version+"&name="+url.QueryEscape(name), body)))
}

func (r rig) text(name string) string { return string(must(os.ReadFile(filepath.Join(r.dir, name)))) }

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	r := newRig(t)
	for name, change := range map[string]func(*http.Request){
		"no token":       func(q *http.Request) { q.URL.Path = "/file" },
		"a wrong token":  func(q *http.Request) { q.URL.Path = "/" + strings.ToLower(r.token) + "/file" },
		"another origin": func(q *http.Request) { q.Header.Set("Origin", "http://127.0.0.1:8124") },
		"a null origin":  func(q *http.Request) { q.Header.Set("Origin", "null") },
		"another host": func(q *http.Request) {
			q.Host = "other.test:8123"
			q.Header.Set("Origin", "http://other.test:8123")
		},
		"a save with no origin": func(q *http.Request) {
			q.Method = "PUT"
			q.Header.Del("Origin")
		},
	} {
		for _, method := range []string{"GET", "PUT"} {
			request := r.request(method, "file?name=a.json", fast)
			if change(request); r.send(request).Code != http.StatusForbidden {
				t.Errorf("%s with %s was not refused", method, name)
			}
		}
	}
	if left := must(os.ReadDir(r.dir)); len(left) > 0 {
		t.Errorf("the refusals left %v", left)
	}
	if page := r.send(r.request("GET", "", "")); page.Code != http.StatusOK || !strings.Contains(page.Body.String(), "main.js") {
		t.Errorf("its own page gave %d", page.Code)
	}
}

func TestAChangedFileIsNotOverwritten(t *testing.T) {
	r := newRig(t, "a.json", slow)
	seen := r.open("a.json").Value
	const theirs = `{"layers": [{"rate": 2}]}`
	must(0, os.WriteFile(filepath.Join(r.dir, "a.json"), []byte(theirs), 0o666))
	for _, version := range []string{seen.Version, ""} {
		if saved := r.save("a.json", version, fast); saved.Conflict == nil || r.text("a.json") != theirs {
			t.Fatalf("saving over version %q gave %+v", version, saved)
		}
	}
	saved := r.save("a.json", *r.save("a.json", "", fast).Conflict, fast)
	if now := r.open("a.json").Value; !now.Native || now.Version != saved.Value || !strings.Contains(r.text("a.json"), "99") {
		t.Errorf("saving over the present version gave %+v and %s", saved, r.text("a.json"))
	}
}

func TestAChangeToAShadersFileIsNoticed(t *testing.T) {
	r := newRig(t, "a.json", `{"layers": [{"shader": {"file": "a.kage"}}]}`, "a.kage", "// first")
	seen := r.open("a.json").Value
	body := string(must(json.Marshal(seen.Document)))
	saved := r.save("a.json", seen.Version, body)
	if saved.Error != "" || strings.Contains(r.text("a.json"), "first") {
		t.Fatalf("saving gave %+v, and did not leave the source in its own file: %s", saved, r.text("a.json"))
	}
	must(0, os.WriteFile(filepath.Join(r.dir, "a.kage"), []byte("// the second"), 0o666))
	if again := r.save("a.json", saved.Value, body); again.Conflict == nil {
		t.Errorf("saving the old source gave %+v", again)
	}
}

func TestWhatIsNotOursIsNeverOverwritten(t *testing.T) {
	files := []string{"pixi.json", pixi, "package.json", `{"name": "game"}`, "cut.json", `{"layers": [`, "main.go", "package main"}
	r := newRig(t, files...)
	if imported := r.open("pixi.json").Value; imported.Document == nil || imported.Native {
		t.Errorf("pixi's file opened as %+v", imported)
	}
	for i := 0; i < len(files); i += 2 {
		version := decode[string](r.send(r.request("GET", "version?name="+files[i], ""))).Value
		if saved := r.save(files[i], version, fast); version == "" || saved.Error == "" || r.text(files[i]) != files[i+1] {
			t.Errorf("saving over %s gave %+v", files[i], saved)
		}
	}
}

func TestNothingOutsideTheFolderIsReadOrWritten(t *testing.T) {
	flake := string(must(os.ReadFile("../../formats/testdata/imports/flake.png")))
	r := newRig(t, "../outside.json", slow, "../flake.png", flake,
		"up.json", `{"layers": [{"sprite": "../flake.png"}]}`, "linked.json", `{"layers": [{"sprite": "link.png"}]}`)
	for link, target := range map[string]string{"link.json": "../outside.json", "dangling.json": "../new.json", "link.png": "../flake.png"} {
		must(0, os.Symlink(target, filepath.Join(r.dir, link)))
	}
	for _, name := range []string{"../outside.json", "../new.json", `..\new.json`, filepath.Join(r.dir, "../new.json"), "link.json", "dangling.json", "", "a\x00.json"} {
		if got := r.open(name); got.Error == "" || got.Value.Document != nil {
			t.Errorf("opening %q gave %+v", name, got)
		}
		if saved := r.save(name, "", fast); saved.Error == "" || saved.Conflict != nil {
			t.Errorf("saving %q gave %+v", name, saved)
		}
	}
	for _, name := range []string{"up.json", "linked.json"} {
		if d := r.open(name).Value.Document; len(d.Images) > 0 || !d.LostImages || len(d.Warnings) != 1 {
			t.Errorf("%s opened as %+v", name, d)
		}
	}
	if _, err := os.Stat(filepath.Join(r.dir, "../new.json")); !errors.Is(err, fs.ErrNotExist) || r.text("../outside.json") != slow {
		t.Error("a file outside was written")
	}
}

func TestABadSaveKeepsTheFile(t *testing.T) {
	r := newRig(t, "a.json", slow)
	version := r.open("a.json").Value.Version
	for body, want := range map[string]string{
		`{"effect": {"layers": [{"rate": -1}]}}`:                             "layers[0].rate",
		`{"effect": {"layers": [{"sprite": "k"}]}, "images": {"k": "AAAA"}}`: `image "k"`,
		`{"effect": {"layers": [`:                                            "EOF",
	} {
		if saved := r.save("a.json", version, body); !strings.Contains(saved.Error, want) {
			t.Errorf("%s gave %+v, want %s", body, saved, want)
		}
	}
	huge := r.request("PUT", "file?name=a.json&version="+version, fast)
	if huge.ContentLength = maxRequest + 1; !strings.Contains(decode[string](r.send(huge)).Error, "too large") {
		t.Error("a request past the limit was read")
	}
	if r.text("a.json") != slow {
		t.Errorf("the file is now %s", r.text("a.json"))
	}
}

func TestWhatTheCommandLineCanName(t *testing.T) {
	r := newRig(t, "a.json", slow)
	t.Chdir(r.dir)
	for target, want := range map[string][2]string{"": {}, ".": {}, "a.json": {"a.json"}, "new.JSON": {"new.JSON"}, "Campfire": {"", "campfire"}} {
		folder := must(OpenFolder(target, formats.Options{}))
		if s := must(folder.session()); [2]string{s.File, s.Preset} != want || len(s.Files) != 1 {
			t.Errorf("%q gave %+v", target, s)
		}
		_ = folder.Close()
	}
	for _, target := range []string{"campfier", "absent.pex", "absent/new.json"} {
		if _, err := OpenFolder(target, formats.Options{}); err == nil || !strings.Contains(err.Error(), target) {
			t.Errorf("%q gave %v", target, err)
		}
	}
}

func TestARestartedServerHasTheSamePort(t *testing.T) {
	folder := &Folder{dir: t.TempDir()}
	first, second := must(Listen("", folder)), must(Listen("", folder))
	_, _ = first.Close(), second.Close()
	again := must(Listen("", folder))
	defer func() { _ = again.Close() }()
	if again.Addr().String() != first.Addr().String() {
		t.Errorf("it was at %v, and is now at %v", first.Addr(), again.Addr())
	}
}

func TestOnlyLoopbackIsServed(t *testing.T) {
	for addr, want := range map[string]string{":80": "127.0.0.1:80", "localhost:0": "127.0.0.1:0", "[::1]:80": "[::1]:80", "0.0.0.0:80": "", "other.test:80": "", "80": ""} {
		if got, err := loopback(addr); got != want || (err != nil) != (want == "") {
			t.Errorf("%s gave %q and %v", addr, got, err)
		}
	}
}
