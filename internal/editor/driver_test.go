package editor

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/testutil/browser"
	"github.com/hibana-go/hibana/particles"
)

// A driver works the real page, in one browser, as a user does.
type driver struct {
	*browser.Page
	t      *testing.T
	dir    string
	site   Site
	server *httptest.Server
}

// edited is the file that the server is started on.
const edited = "flame.json"

func newDriver(t *testing.T) *driver {
	browser.Need(t)
	built, err := ownOrigin().build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	d := &driver{t: t, dir: t.TempDir(), site: NewSite(built)}
	// The window is small, since the preview is drawn in software.
	d.Page = browser.Visit(t, d.serve(), &browser.Options{GPU: browser.NoAdapter, Width: 1000, Height: 560, Timeout: 25 * time.Minute})
	d.attach()
	return d
}

// serve does what "hibana edit" does, and returns the page's address.
func (d *driver) serve() string {
	folder := must(OpenFolder(filepath.Join(d.dir, edited), formats.Options{}))
	listener := must(Listen("", folder))
	handler := NewServer(listener.Addr(), d.site, folder)
	d.server = httptest.NewUnstartedServer(handler)
	_ = d.server.Listener.Close()
	d.server.Listener = listener
	d.server.Start()
	d.t.Cleanup(d.server.Close)
	d.t.Cleanup(func() { _ = folder.Close() })
	return handler.URL()
}

// attach waits for the page to start, adds testdata/probe.js, and pauses the preview.
func (d *driver) attach() {
	d.t.Helper()
	d.WaitFor(`document.body?.ariaBusy == "false"`)
	browser.Eval[bool](d.Page, string(must(os.ReadFile("testdata/probe.js"))))
	d.scrub(0)
}

func labelled(label string) string {
	return fmt.Sprintf(":is(button, input, select, textarea)[aria-label=%q]", label)
}

// press clicks the button with a label or a text, in the dialog if one is open.
func (d *driver) press(name string) {
	d.t.Helper()
	d.WaitFor(fmt.Sprintf(`(document.querySelector("[data-probe]")?.removeAttribute("data-probe"),
		[...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")]
			.find(b => (b.ariaLabel ?? b.textContent) == %q && b.checkVisibility())?.toggleAttribute("data-probe"))`, name))
	d.Click("[data-probe]")
}

// find searches for a field, as one does who does not know its group.
func (d *driver) find(words string) {
	d.t.Helper()
	d.do(fmt.Sprintf(`search.value = %q, search.dispatchEvent(new Event("input"))`, words))
}

// set types a field's value.
func (d *driver) set(label, text string) {
	d.t.Helper()
	d.Click(labelled(label))
	d.do("document.activeElement.select()")
	d.Type(text + browser.Enter)
}

// choose picks from a list. Its pop-up is the browser's own, which the mouse cannot reach.
func (d *driver) choose(label, value string) {
	d.t.Helper()
	d.do(fmt.Sprintf(`(s => { s.value = %q; s.dispatchEvent(new Event("change")) })(document.querySelector(%q))`, value, labelled(label)))
}

func (d *driver) scrub(seconds float64) {
	d.t.Helper()
	d.do(fmt.Sprintf(`scrubber.value = %g * 60, scrubber.dispatchEvent(new Event("input"))`, seconds))
}

// do evaluates an expression, and waits until the preview has what follows from it.
func (d *driver) do(expression string) {
	d.t.Helper()
	browser.Eval[bool](d.Page, "(async () => { await ("+expression+"); await probe.settled(); return true })()")
}

// expect fails unless an expression comes to have a value, given as JSON.
func (d *driver) expect(expression, want string) {
	d.t.Helper()
	got := ""
	for start := time.Now(); time.Since(start) < 30*time.Second; time.Sleep(20 * time.Millisecond) {
		if got = browser.Eval[string](d.Page, "JSON.stringify(("+expression+") ?? null)"); got == want {
			return
		}
	}
	d.t.Fatalf("%s is %s, want %s; the notices are %q", expression, got, want, browser.Eval[string](d.Page, "notices.textContent"))
}

func (d *driver) expectNotice(key, text string) {
	d.t.Helper()
	d.expect(fmt.Sprintf("probe.notice(%q).includes(%q)", key, text), "true")
}

func (d *driver) drop(selector string, files map[string][]byte) {
	d.t.Helper()
	d.do(fmt.Sprintf("probe.drop(document.querySelector(%q), %s)", selector, must(json.Marshal(files))))
}

func (d *driver) downloaded(name string) []byte {
	d.t.Helper()
	d.WaitFor("probe.downloads[" + strconv.Quote(name) + "]")
	return must(base64.StdEncoding.DecodeString(browser.Eval[string](d.Page, "probe.downloads["+strconv.Quote(name)+"]")))
}

// save presses Ctrl+S, and returns what a game then loads.
func (d *driver) save() *particles.Effect {
	d.t.Helper()
	d.Type("Ctrl+s")
	d.expect(`document.querySelector("#file-state").textContent`, `"Saved"`)
	return d.load(edited)
}

func (d *driver) load(name string) *particles.Effect {
	d.t.Helper()
	effect, warnings, err := formats.Load(os.DirFS(d.dir), name, nil)
	if err != nil || len(warnings) > 0 {
		d.t.Fatal(err, warnings)
	}
	return effect
}

func (d *driver) write(name, text string) {
	must(0, os.WriteFile(filepath.Join(d.dir, name+".new"), []byte(text), 0o666))
	must(0, os.Rename(filepath.Join(d.dir, name+".new"), filepath.Join(d.dir, name)))
}

func (d *driver) read(name string) string {
	return string(must(os.ReadFile(filepath.Join(d.dir, name))))
}

// preview returns what the preview shows, without what is laid over it.
func (d *driver) preview() *image.RGBA {
	d.t.Helper()
	box := browser.Eval[[4]int](d.Page, `(b => [b.left, b.top, b.right, b.bottom].map(Math.round))(stage.getBoundingClientRect())`)
	d.do(`stage.style.opacity = notices.style.opacity = 0`)
	picture := image.NewRGBA(image.Rect(0, 0, box[2]-box[0], box[3]-box[1]))
	draw.Draw(picture, picture.Rect, d.Screenshot(), image.Pt(box[0], box[1]), draw.Src)
	d.do(`stage.style.opacity = notices.style.opacity = 1`)
	return picture
}

// expectPreview waits for the preview to pass a check, which returns "" or what is wrong.
func (d *driver) expectPreview(check func(*image.RGBA) string) {
	d.t.Helper()
	for start := time.Now(); ; {
		fault := check(d.preview())
		if fault == "" {
			return
		}
		if time.Since(start) > 30*time.Second {
			d.t.Fatal("the preview " + fault)
		}
	}
}

// expectEmptyConsole lets pass only Chromium's own remarks on having no GPU, and errors that hold some text.
func (d *driver) expectEmptyConsole(but string) {
	d.t.Helper()
	console := d.Console()
	for _, message := range append(console.Errors, console.Warnings...) {
		if !strings.Contains(message, "GL Driver Message") && message != "No available adapters." && (but == "" || !strings.Contains(message, but)) {
			d.t.Errorf("the console has %q", message)
		}
	}
	if console.Output != "" {
		d.t.Errorf("the console has %q", console.Output)
	}
}

func sameFiles(a, b *particles.Effect) bool {
	return maps.EqualFunc(must(formats.Marshal("e.json", a)), must(formats.Marshal("e.json", b)), bytes.Equal)
}
