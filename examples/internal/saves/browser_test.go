//go:build !js

package saves_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil/browser"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// player stands in for the mouse, and for the browser's own download and picker.
const player = `
const canvas = document.querySelector("canvas");
const fileOf = (name, base64) => new File([Uint8Array.from(atob(base64), c => c.charCodeAt(0))], name);
const press = x => ["mousemove", "mousedown", "mouseup"].forEach(type =>
	canvas.dispatchEvent(new MouseEvent(type, {clientX: x, clientY: 18, button: 0})));
const clickOn = (kind, x) => new Promise(resolve => {
	kind.prototype.click = function() { resolve(this); };
	press(x);
});
window.save = async () => {
	const link = await clickOn(HTMLAnchorElement, 858);
	const bytes = new Uint8Array(await (await fetch(link.href)).arrayBuffer());
	return link.download + " " + btoa(Array.from(bytes, b => String.fromCharCode(b)).join(""));
};
window.pick = async (name, base64) => {
	const input = await clickOn(HTMLInputElement, 924), chosen = new DataTransfer();
	chosen.items.add(fileOf(name, base64));
	input.files = chosen.files;
	return input.dispatchEvent(new Event("change"));
};
window.drop = async (name, base64) => {
	const folder = await new Promise((ok, fail) => webkitRequestFileSystem(TEMPORARY, 1 << 20, ok, fail));
	const entry = await new Promise((ok, fail) => folder.root.getFile(name, {create: true}, ok, fail));
	const writer = await new Promise((ok, fail) => entry.createWriter(ok, fail));
	await new Promise(ok => { writer.onwriteend = ok; writer.write(fileOf(name, base64)); });
	const event = new Event("drop");
	event.dataTransfer = {items: [{kind: "file", webkitGetAsEntry: () => entry}]};
	return canvas.dispatchEvent(event);
};
true`

func check(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// desktopFile is a scene at a tick, with one emitter of 777 lasting particles.
func desktopFile(t *testing.T, fx *emitters.System, name string, tick int) []byte {
	t.Helper()
	e, err := fx.Play(&particles.Effect{Layers: []particles.Layer{{Bursts: []particles.Burst{{Count: 777}}, Life: particles.Fixed(3000)}}}, 400, 300)
	defer e.Remove()
	check(t, err, fx.Update())
	e.SetName(name)
	fx.Root().SetName(fmt.Sprint("tick ", tick))
	state, err := fx.Save()
	var file bytes.Buffer
	check(t, err, snapshot.Write(&file, state))
	return file.Bytes()
}

func TestPanelInABrowser(t *testing.T) {
	wasm := browser.Build(t, "./testdata/program")
	fx, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU})
	check(t, err)
	defer func() { _ = fx.Close() }()
	good, dropped, foreign := desktopFile(t, fx, "jet", 5000), desktopFile(t, fx, "jet", 9000), desktopFile(t, fx, "other", 1)
	for backend, gpu := range map[string]browser.GPU{"kage": browser.NoWebGPU, "webgpu": browser.WebGPUCanvas} {
		t.Run(backend, func(t *testing.T) {
			page := browser.Open(t, wasm, &browser.Options{GPU: gpu, Args: []string{"-backend", backend}, Width: 960, Height: 540})
			await := func(text string) {
				t.Helper()
				for { // the page fails the test when its time is up
					console := page.Console()
					if len(console.Errors) > 0 {
						t.Fatal(console.Errors, console.Output)
					} else if strings.Contains(console.Output, text) {
						return
					}
					time.Sleep(50 * time.Millisecond)
				}
			}
			give := func(how, name string, file []byte) {
				browser.Eval[bool](page, fmt.Sprintf("%s(%q, %q)", how, name, base64.StdEncoding.EncodeToString(file)))
			}
			await("running")
			browser.Eval[bool](page, player)
			give("pick", "good", good)
			await("resumed at tick 5000\nLoaded good")
			give("drop", "dropped", dropped)
			await("resumed at tick 9000\nLoaded dropped")
			give("pick", "cut", good[:len(good)-1])
			await("Could not load cut: the snapshot is cut short")
			give("pick", "foreign", foreign)
			await("Could not load foreign: the file is another example's")
			if c := color.RGBAModel.Convert(page.Screenshot().At(951, 39)).(color.RGBA); c.R < 100 || c.G > 60 {
				t.Errorf("where the failure should show, the page is %v", c)
			}

			name, download, _ := strings.Cut(browser.Eval[string](page, "save()"), " ")
			await("Saved program.sbxstate")
			state, err := snapshot.Read(base64.NewDecoder(base64.StdEncoding, strings.NewReader(download)))
			check(t, err, fx.Load(state))
			if _, found := fx.Emitter("jet"); name != "program.sbxstate" || !found || fx.Stats().Live != 777 {
				t.Errorf("the download %q has %d particles, or is not the last scene that loaded", name, fx.Stats().Live)
			}
		})
	}
}
