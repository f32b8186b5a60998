//go:build !js

package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil/browser"
	"github.com/hibana-go/hibana/snapshot"
)

// A visitor uses the gallery in a browser.
type visitor struct {
	*browser.Page
	t    *testing.T
	root string
}

// skipDrawing lets a page do without WebGL's draws, which in software take about a second a
// frame. The tests on the CPU backend look at no pixels, so they always do.
const skipDrawing = `{
	const gl = WebGL2RenderingContext.prototype, draw = gl.drawElements;
	window.skipDrawing = location.search.includes("backend=cpu");
	gl.drawElements = function(...args) { if (!skipDrawing) draw.apply(this, args); };
}`

func newVisitor(t *testing.T, root string, gpu browser.GPU) visitor {
	t.Helper()
	page := browser.Visit(t, root, &browser.Options{GPU: gpu})
	page.BeforeEachPage(skipDrawing)
	return visitor{page, t, root}
}

// run is a subtest in the same browser.
func (v visitor) run(name string, test func(v visitor)) {
	v.t.Run(name, func(t *testing.T) {
		v.Lend(t)
		test(visitor{v.Page, t, v.root})
	})
}

// open goes to an address in the gallery, and waits for its scene to run.
func (v visitor) open(address string) {
	v.t.Helper()
	// The last page is replaced. Kept for Back, it would get the emulated touches after a pinch.
	v.is(fmt.Sprintf("(setTimeout(() => location.replace(%q)), window.leaving = true)", v.root+address))
	v.AwaitPage("!window.leaving")
	v.awaitRunning()
}

func (v visitor) awaitRunning() {
	v.t.Helper()
	if notice := v.awaitStart(); notice != "" {
		v.t.Fatal(notice)
	}
}

// awaitStart returns the line that is shown in place of the scene, which is empty if that runs.
func (v visitor) awaitStart() string {
	v.t.Helper()
	v.WaitFor(`/running|stopped/.test(document.querySelector("#stage").dataset.state)`)
	return v.text("#notice")
}

func (v visitor) text(selector string) string {
	v.t.Helper()
	return browser.Eval[string](v.Page, fmt.Sprintf("document.querySelector(%q).textContent", selector))
}

func (v visitor) is(condition string) bool {
	v.t.Helper()
	return browser.Eval[bool](v.Page, condition)
}

// reported is JavaScript for what the scene reports, as an object. Its values are numbers where they can be.
const reported = `Object.fromEntries(document.querySelector("#status").dataset.report.split(" ").map(pair => pair.split("=")).map(([k, v]) => [k, isNaN(v) ? v : +v]))`

// await waits for a condition on r, which is what the scene reports.
func (v visitor) await(condition string) {
	v.t.Helper()
	v.WaitFor(fmt.Sprintf("(r => %s)(%s)", condition, reported))
}

func (v visitor) number(name string) float64 {
	v.t.Helper()
	return browser.Eval[float64](v.Page, reported+"."+name)
}

// button is the selector of a control.
func button(label string) string { return fmt.Sprintf("button[name=%q]", label) }

func (v visitor) awaitSwitch(label string, on bool) {
	v.t.Helper()
	v.WaitFor(fmt.Sprintf("document.querySelector(%q)?.ariaPressed == '%t'", button(label), on))
}

func (v visitor) awaitMessage(text string) {
	v.t.Helper()
	v.WaitFor(fmt.Sprintf(`document.querySelector("#message").textContent.startsWith(%q)`, text))
}

// save does something that saves, and returns the download.
func (v visitor) save(name string, press func()) []byte {
	v.t.Helper()
	v.is(`(window.link = null, frames[0].HTMLAnchorElement.prototype.click = function() { window.link = this; }, true)`)
	press()
	v.WaitFor("window.link")
	v.awaitMessage("Saved " + name + ".sbxstate")
	if got := browser.Eval[string](v.Page, "link.download"); got != name+".sbxstate" {
		v.t.Errorf("the download is called %q", got)
	}
	return must(base64.StdEncoding.DecodeString(browser.Eval[string](v.Page,
		`fetch(link.href).then(r => r.bytes()).then(bytes => btoa(Array.from(bytes, b => String.fromCharCode(b)).join("")))`)))
}

// transfer is JavaScript for a DataTransfer that holds one file.
func transfer(name string, file []byte) string {
	return fmt.Sprintf(`(t => (t.items.add(new File([Uint8Array.from(atob(%q), c => c.charCodeAt(0))], %q)), t))(new DataTransfer())`,
		base64.StdEncoding.EncodeToString(file), name)
}

// pick does something that opens the file picker, and stands in for the player who picks a file.
func (v visitor) pick(name string, file []byte, press func()) {
	v.t.Helper()
	v.is(`(window.asked = false, picker.onclick = () => { window.asked = navigator.userActivation.isActive; return false; }, true)`)
	press()
	v.WaitFor("window.asked")
	v.is(fmt.Sprintf(`(picker.files = %s.files, picker.dispatchEvent(new Event("change")))`, transfer(name, file)))
}

func (v visitor) drop(name string, file []byte) {
	v.t.Helper()
	if v.is(fmt.Sprintf(`stage.dispatchEvent(new DragEvent("drop", {bubbles: true, cancelable: true, dataTransfer: %s}))`, transfer(name, file))) {
		v.t.Fatal("the page left a dropped file to the browser")
	}
}

func (v visitor) checkConsole() {
	v.t.Helper()
	if errors := v.Console().Errors; len(errors) > 0 {
		v.t.Errorf("the console has errors: %q", errors)
	}
}

func cpuSystem(t *testing.T) *emitters.System {
	fx := must(emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU}))
	t.Cleanup(func() { _ = fx.Close() })
	return fx
}

// loadScene opens a download on the desktop.
func loadScene(t *testing.T, file []byte) *emitters.System {
	t.Helper()
	fx := cpuSystem(t)
	if err := fx.Load(must(snapshot.Read(bytes.NewReader(file)))); err != nil {
		t.Fatal(err)
	}
	return fx
}

func encode(state snapshot.State) []byte {
	var file bytes.Buffer
	must(0, snapshot.Write(&file, state))
	return file.Bytes()
}

// ticks is enough for a picture of the fire, since it is prewarmed.
const ticks = "3"

// desktopFire runs the fire on the CPU, with no browser and no display, and returns its picture and its snapshot.
func desktopFire(t *testing.T, flags string) (picture *image.RGBA, saved []byte) {
	t.Helper()
	shot, state := filepath.Join(t.TempDir(), "fire.png"), filepath.Join(t.TempDir(), "fire.sbxstate")
	args := append([]string{"run", folder + "fire", "-backend=cpu", "-screenshot=" + shot, "-save=" + state}, strings.Fields(flags)...)
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Env = append(os.Environ(), "DISPLAY=", "HIBANA_BACKEND=")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return rgba(must(png.Decode(bytes.NewReader(must(os.ReadFile(shot)))))), must(os.ReadFile(state))
}

func rgba(img image.Image) *image.RGBA {
	picture := image.NewRGBA(img.Bounds())
	draw.Draw(picture, picture.Rect, img, image.Point{}, draw.Src)
	return picture
}
