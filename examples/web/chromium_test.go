//go:build !js

package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/browser"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// TestStaticGallery runs the files that -out writes, from a folder of a plain server.
func TestStaticGallery(t *testing.T) {
	browser.Need(t)
	v := newVisitor(t, serveStatic(t, builtSite()), browser.NoAdapter)
	v.run("keys and the wheel", keysAndWheel)
	v.run("history", history)
	v.run("life's files", lifeFiles)
	v.run("Save and Load on Kage", savesOnKage)
	v.run("the player alone", playerAlone)
	v.run("phone", onAPhone)
	v.checkConsole()
	v.run("bad parameters", badParameters) // last, as Ebitengine's callbacks may throw once a program has exited
}

func keysAndWheel(v visitor) {
	v.open("life/?backend=cpu&n=100")
	awaitRules := func(seed int) {
		v.t.Helper()
		v.WaitFor(fmt.Sprintf(`document.querySelector("#status").textContent.endsWith("rules %d")`, seed))
	}
	v.Press(" ") // before any click
	awaitRules(2)
	v.Click(button("scatter"))
	v.Press(" ") // is still the scene's, and not that button's
	awaitRules(3)

	v.Drag("#stage", 50, 0)
	v.await("r.pan > 50")
	v.Wheel("#stage", -100)
	v.await("r.zoom == 1.1")
	v.Press(browser.Tab)
	if !v.is(`document.activeElement.name == "new rules" && scrollY == 0`) {
		v.t.Error("Tab did not go from the picture to the first control, or the page scrolled")
	}
	v.Press(browser.Tab + browser.Tab + " ") // now Space is the button's
	v.awaitSwitch("3D", true)
	awaitRules(3)

	v.Click("[name=seed]")
	v.Press("3") // is the field's
	if !v.is(`document.querySelector("[name=seed]").value == "3"`) {
		v.t.Error("the scene took a key from a field")
	}

	v.open("smoke/?backend=cpu")
	v.Press(browser.ArrowRight) // too short to last until a tick
	v.await("r.wind > 165")
	v.Press("11n")
	v.awaitSwitch("night", true)
	v.awaitSwitch("textures", true)
	v.awaitSwitch("motion", true)
	v.Click("#stage")
	v.Wheel("#stage", 100)
	v.WaitFor("scrollY > 0") // nothing here zooms
}

func history(v visitor) {
	shows := func(backend, n string) {
		v.t.Helper()
		v.WaitFor(fmt.Sprintf(`location.search.includes("backend=%s") && location.search.includes("n=%s")`, backend, n))
		v.await(fmt.Sprintf("r.backend == %q && r.live == %s", backend, n))
		form := browser.Eval[string](v.Page, `document.querySelector("#backends [aria-pressed=true]").value + " " + document.forms[0].n.value`)
		if form != backend+" "+n {
			v.t.Errorf("%s with n=%s is running, and the form shows %s", backend, n, form)
		}
	}
	v.open("life/?backend=cpu&n=10")
	v.Click("[name=n]")
	v.Press("0" + browser.Enter)
	shows("cpu", "100")
	v.Click("[value=webgpu]")
	if notice := v.awaitStart(); !strings.Contains(notice, "no adapter") {
		v.t.Errorf("a missing backend is explained as %q", notice)
	}
	v.is("(history.go(-2), true)")
	shows("cpu", "10")

	// Back from another page, with something typed and never sent.
	v.is(`(document.forms[0].n.value = "7", true)`)
	v.Navigate(v.root + "source/life/")
	v.is("(setTimeout(() => history.back()), true)")
	v.AwaitPage(`document.querySelector("#stage")`)
	shows("cpu", "10")
}

// deepWorld has its particles at rest on one spot, where they exert no force and so never move.
func deepWorld() *snapshot.Life {
	return &snapshot.Life{
		Size: particles.Vec3{X: 300, Y: 200, Z: 250}, Colors: []particles.Color{{R: 1, A: 1}, {G: 1, A: 1}},
		Attraction: [][]float64{{0, 1}, {-0.5, 0}}, MinRadius: [][]float64{{10, 11}, {12, 13}}, MaxRadius: [][]float64{{50, 51}, {52, 53}},
		Particles: slices.Repeat([]float32{100, 100, 100, 0, 0, 0, 1}, 37),
	}
}

func lifeFiles(v visitor) {
	deep := deepWorld()
	v.open("life/?backend=cpu&n=100")
	flat := v.save("life", func() { v.Press("s") })
	v.drop("deep", encode(deep))
	v.awaitMessage("Loaded deep")
	v.awaitSwitch("3D", true)

	v.Press("r")
	v.await(fmt.Sprint("r.ticks > ", v.number("ticks")+20))
	got := must(snapshot.Read(bytes.NewReader(v.save("life", func() { v.Press("s") })))).(*snapshot.Life)
	rules := func(l *snapshot.Life) *particles.Swarm { return l.Effect().Layers[0].Swarm }
	if got.Count() != deep.Count() || !reflect.DeepEqual(rules(got), rules(deep)) {
		v.t.Errorf("after R there are %d particles and the rules %+v; want the file's", got.Count(), rules(got))
	}
	if got.Particles[0] == deep.Particles[0] {
		v.t.Error("R did not scatter the particles")
	}

	v.drop("scene", encode(must(cpuSystem(v.t).Save())))
	v.awaitMessage("Could not load scene")
	v.await("r.live == 37")
	v.pick("flat", flat, func() { v.Press("l") })
	v.awaitSwitch("3D", false)
	v.await("r.live == 100")
}

// lastingScene is a scene at a tick, with one emitter of 777 lasting particles.
func lastingScene(t *testing.T, emitter string, tick int) []byte {
	fx := cpuSystem(t)
	must(fx.Play(&particles.Effect{Layers: []particles.Layer{{Bursts: []particles.Burst{{Count: 777}}, Life: particles.Fixed(3000)}}}, 400, 300)).SetName(emitter)
	must(0, fx.Update())
	fx.Root().SetName(fmt.Sprint("tick ", tick))
	return encode(must(fx.Save()))
}

func savesOnKage(v visitor) {
	v.open("smoke/?backend=kage")
	v.saveAndLoad("smoke", "kage")
}

// saveAndLoad gives a running scene good files and bad, and checks that it saves the last good one.
func (v visitor) saveAndLoad(scene, backend string) {
	good := lastingScene(v.t, scene, 5000)
	v.pick("good", good, func() { v.Press("l") })
	v.awaitMessage("Loaded good")
	v.drop("dropped", lastingScene(v.t, scene, 90000))
	v.awaitMessage("Loaded dropped")
	v.drop("cut", good[:len(good)-1])
	v.awaitMessage("Could not load cut: the snapshot is cut short")
	v.drop("foreign", lastingScene(v.t, "other", 1))
	v.awaitMessage("Could not load foreign: the scene has no emitter named")
	if !v.is(`message.matches(".failed") && message.checkVisibility()`) {
		v.t.Error("the failure is not shown as one")
	}
	v.await(fmt.Sprintf("r.runs_on == %q && r.live == 777 && r.ticks > %g", backend, v.number("ticks")))

	fx := loadScene(v.t, v.save(scene, func() { v.Press("s") }))
	var tick int
	must(fmt.Sscanf(fx.Root().Name(), "tick %d", &tick))
	if _, found := fx.Emitter(scene); !found || fx.Stats().Live != 777 || tick <= 90000 {
		v.t.Errorf("the download has %d particles at tick %d, or is not the last scene that loaded", fx.Stats().Live, tick)
	}
}

// playerAlone has no page round it, so the window's own buttons, keys and touches serve.
func playerAlone(v visitor) {
	v.Emulate(480, 270, false)
	v.Navigate(v.root + "life/player?backend=cpu&n=50&save=ignored")
	v.WaitFor(`document.querySelector("canvas")?.width > 16`)
	v.is(`(window.saves = 0, HTMLAnchorElement.prototype.click = function() { saves += this.download == "life.sbxstate"; }, true)`)
	v.is(`new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(() => resolve(true))))`)
	v.Press("s")
	v.WaitFor("saves == 1")
	v.Click("canvas")
	v.Press(browser.Tab)
	v.WaitFor(`!document.activeElement.matches("canvas") || !document.hasFocus()`)
	save := browser.Finger{X: 135, Y: 262} // the fourth button
	v.ClickAt(save.X, save.Y)
	v.WaitFor("saves == 2")
	v.Emulate(480, 270, true)
	v.Touch(save)
	v.WaitFor("saves == 3")
	v.Lift()

	v.is(`(window.printed = "", console.log = line => printed += line, HTMLInputElement.prototype.click = function() { window.picker = this; }, true)`)
	v.is(`(document.querySelector("canvas").focus(), true)`)
	v.Press("l")
	v.WaitFor("window.picker")
	files := transfer("world", encode(deepWorld())) + ".files"
	v.is(`(picker.files = ` + files + `, picker.dispatchEvent(new Event("change")))`)
	v.WaitFor(`printed.includes("Loaded world")`)
	// Ebitengine reads a drop from a file system, so the file is first put in one.
	v.is(`(async () => {
		const folder = await new Promise((ok, fail) => webkitRequestFileSystem(TEMPORARY, 1 << 20, ok, fail));
		const entry = await new Promise((ok, fail) => folder.root.getFile("dropped", {create: true}, ok, fail));
		const writer = await new Promise((ok, fail) => entry.createWriter(ok, fail));
		await new Promise(ok => { writer.onwriteend = ok; writer.write(` + files + `[0]); });
		const dataTransfer = {items: [{kind: "file", webkitGetAsEntry: () => entry}]};
		return document.querySelector("canvas").dispatchEvent(Object.assign(new Event("drop"), {dataTransfer}));
	})()`)
	v.WaitFor(`printed.includes("Loaded dropped")`)
}

func badParameters(v visitor) {
	for address, cause := range map[string]string{
		"life/?n=1.5":                  `n is "1.5", but must be a whole number$`,
		"gas/?backend=cpu&cell=0.0001": `[cC]ell`,
		"?seed=<u>&backend=cpu":        `seed is "<u>", but must be a whole number from 0 to \d+$`, // which leads to the fire
	} {
		v.Navigate(v.root + address)
		v.AwaitPage(`document.querySelector("#stage")`)
		if notice := v.awaitStart(); !regexp.MustCompile(cause).MatchString(notice) || strings.Contains(notice, "\n") || len(notice) > 160 {
			v.t.Errorf("%s gives %q, want one line with %s", address, notice, cause)
		}
	}
}

// TestFireOnWebGPU is the one test here that opens WebGPU, which is slow on a software adapter.
func TestFireOnWebGPU(t *testing.T) {
	browser.Need(t)
	atStart, _ := desktopFire(t, "-frames="+ticks)
	later, saved := desktopFire(t, "-frames=50 -day -seed=7")
	v := newVisitor(t, serveLive(t, builtSite()), browser.WebGPUCanvas)
	v.Emulate(atStart.Rect.Dx(), atStart.Rect.Dy(), false)
	v.Navigate(v.root + "fire/?backend=webgpu&frames=" + ticks)
	v.is(`(stage.style = "position: fixed; inset: 0; z-index: 1; width: 100vw; border-radius: 0", message.style.opacity = 0, true)`)
	// This wait is bounded only by the browser's life.
	v.is(`new Promise(resolve => setInterval(() => stage.dataset.state != "loading" && resolve(true), 100))`)
	v.awaitRunning()
	v.await("r.runs_on == 'webgpu' && r.ticks == " + ticks)
	v.awaitPicture(atStart)

	v.pick("desktop", saved, func() { v.Press("l") })
	v.awaitMessage("Loaded desktop")
	v.awaitPicture(later)
	v.is("frames[0].skipDrawing = true")
	// The scene is paused, so what comes back from the GPU is what went in.
	backdrop, got := testutil.Blank(960, 540, color.Black), loadScene(t, v.save("fire", func() { v.Press("s") }))
	if _, greatest := testutil.Difference(testutil.Rendering(t, got, backdrop, nil), testutil.Rendering(t, loadScene(t, saved), backdrop, nil)); greatest > 0 {
		t.Errorf("the scene that was saved is off the one that was loaded by up to %g/255", greatest)
	}

	v.drop("light", lastingScene(t, "fire", 1))
	v.awaitMessage("Loaded light")
	v.Press("p")
	v.saveAndLoad("fire", "webgpu")
	v.checkConsole()
}

func (v visitor) awaitPicture(want *image.RGBA) {
	v.t.Helper()
	mean := math.Inf(1)
	for start := time.Now(); mean >= 0.5; {
		if time.Since(start) > 2*time.Minute {
			v.t.Fatalf("the page is off the CPU's picture by %.3f/255 a channel", mean)
		}
		mean, _ = testutil.Difference(rgba(v.Screenshot()), want)
	}
	v.t.Logf("off the CPU's picture by %.3f/255 a channel", mean)
}
