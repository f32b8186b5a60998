package editor

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/editor/document"
	"github.com/hibana-go/hibana/internal/editor/film"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/browser"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// The jobs share one page, since it is slow to start, and each goes on from the last.
func TestThePageInChromium(t *testing.T) {
	d := newDriver(t)
	for _, job := range []struct {
		name string
		run  func(*driver)
	}{
		{"a blue flame", makeABlueFlame}, {"undo", dragAndUndo}, {"bad values", typeBadValues}, {"layers", arrangeLayers},
		{"a shader", writeAShader}, {"exports", export}, {"changes on disk", changeOnDisk}, {"imports", importAFile}, {"every field", editEveryField},
		{"every preset", saveEveryPreset}, {"a stopped server", stopTheServer}, {"the static page", useStaticFiles},
	} {
		start := time.Now()
		job.run(d)
		t.Logf("%s took %.1f s", job.name, time.Since(start).Seconds())
	}
}

func flake() []byte { return must(os.ReadFile("../../formats/testdata/imports/flake.png")) }

// blues counts the pixels that are plainly blue.
func blues(picture *image.RGBA) (count int) {
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if int(pixel[2]) > int(pixel[0])+80 {
			count++
		}
	}
	return count
}

func hasBlues(least, most int) func(*image.RGBA) string {
	return func(picture *image.RGBA) string {
		if count := blues(picture); count < least || count > most {
			return fmt.Sprintf("has %d blue pixels, want %d to %d", count, least, most)
		}
		return ""
	}
}

func makeABlueFlame(d *driver) {
	d.press("From nothing")
	d.WaitFor("probe.playback.playing")
	d.scrub(1)
	d.set("Name", "flame")
	d.set("Rate", "120")
	d.set("Direction from", "-100°")
	d.find("colour")
	d.choose("Color gradient", "Blue fire")
	d.set("Color key hex", "0af")
	d.choose("Blend", "additive")
	effect := d.save()
	l := effect.Layers[0]
	if l.Name != "flame" || l.Rate != 120 || math.Abs(l.Direction.Min+100*math.Pi/180) > 1e-12 ||
		l.Color[0].Color != particles.Hex(0x00aaff, 1) || len(l.Color) != 4 || l.Blend != particles.BlendAdditive {
		d.t.Fatalf("the file has %+v", l)
	}

	// The preview is what a game shows of the saved file, at that moment and with that seed.
	d.press(browser.Eval[string](d.Page, `document.querySelector(".zoom").textContent`))
	origin := browser.Eval[[2]float64](d.Page, `document.querySelector(".emitter").style.translate.split(" ").map(parseFloat).concat(0).slice(0, 2)`)
	fx := must(emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU, Seed: 1}))
	defer func() { _ = fx.Close() }()
	must(fx.Root().NewEmitter(effect, &emitters.EmitterOptions{Seed: 1}))
	for range 60 {
		must(0, fx.Advance(film.Tick))
	}
	d.expectPreview(func(got *image.RGBA) string {
		want, options := film.Dark.Image(got.Rect.Max), emitters.DrawOptions{}
		options.GeoM.Translate(float64(got.Rect.Dx()/2)+origin[0], float64(got.Rect.Dy()/2)+origin[1])
		must(0, fx.Render(want, &options))
		if mean, _ := testutil.Difference(got, want); mean > 0.1 || blues(want) < 1000 {
			return fmt.Sprintf("is off the game's picture by %.3f/255 a channel, with %d blue pixels for %d", mean, blues(got), blues(want))
		}
		return ""
	})
}

func dragAndUndo(d *driver) {
	d.find("")
	// oneStep checks that a gesture changes a value, and that one undo and one redo take it back and forth.
	oneStep := func(value, before, after string, gesture func()) {
		d.t.Helper()
		gesture()
		d.expect(value, after)
		d.Type("Ctrl+z")
		d.expect(value, before)
		d.Type("Ctrl+y")
		d.expect(value, after)
	}
	oneStep("probe.layer().rate", "120", "150", func() { d.Drag(labelled("Rate"), 30, 0) })
	const degrees = "Math.round((probe.layer().direction.min + probe.layer().direction.max) * 90 / Math.PI)"
	oneStep(degrees, "-85", "0", func() { d.Drag(labelled("Direction"), 88, 96) })
	oneStep("probe.layer().delay > 0", "false", "true", func() { d.Drag(labelled("flame delay"), 12, 0) })
	d.find("alpha over")
	oneStep("probe.layer().alphaOverLife.length", "2", "3", func() { d.Drag(".row:not([hidden]) .graph .track:has(.key)", 20, -10) })
	d.set("Alpha over life key value", "0,75")
	d.Click(labelled("Alpha over life key 1"))
	d.Type(browser.ArrowRight)
	d.expect("[probe.layer().alphaOverLife[0].at, probe.layer().alphaOverLife[1].value]", "[0.01,0.75]")
	d.find("")

	// An edit does not restart the effect.
	d.press("Play")
	d.WaitFor("probe.playback.now > 1.1")
	d.set("Rate", "120")
	d.press("Pause")
	d.expect("probe.playback.now > 1.1", "true")
	d.scrub(1)
	d.press("Step forward (.)")
	d.expect(`document.querySelector("output").textContent`, `"1.02 s"`)
}

func typeBadValues(d *driver) {
	const marks = `[...document.querySelectorAll("#form .message")].map(m => m.textContent).join("")`
	saved := d.read(edited)
	for text, want := range map[string]string{"-5": `"It must be at least 0."`, "lots": `"“lots” is not a number such as 1500 or 0.25."`} {
		d.set("Rate", text)
		d.expect(marks, want)
		d.Type(browser.Escape)
		d.expect("["+marks+", probe.layer().rate]", `["",120]`)
	}
	d.Click(labelled("Loop"))
	d.expect(marks+`.startsWith("Loop: needs a duration")`, "true")
	d.Type("Ctrl+s")
	d.expectNotice("failure", "needs a duration")
	d.expectPreview(hasBlues(500, math.MaxInt))
	if d.read(edited) != saved {
		d.t.Fatal("an effect that is not valid was saved")
	}
	d.Type("Ctrl+z")
	d.expect(marks+` + probe.notice("problem")`, `""`)
}

func arrangeLayers(d *driver) {
	const names, markup = "probe.effect().layers.map(l => l.name)", "<b id=bold>"
	d.press("Copy layer")
	d.set("Name", markup)
	d.press("Move layer up, behind")
	d.expect("["+names+", window.bold]", `[["`+markup+`","flame"],null]`)
	d.press("Hide flame")
	d.press("Hide " + markup)
	d.expectPreview(hasBlues(0, 0))
	d.press("Solo flame")
	d.expectPreview(hasBlues(500, math.MaxInt))
	d.press("Solo flame")
	d.press("Hide flame")
	d.press("Delete layer")

	d.press("Take…")
	d.press("Campfire")
	d.Click("dialog .check:last-of-type")
	d.press("Add")
	d.expect(names, `["flame","embers"]`)
	d.press("Solo embers")
	d.Click("#recolor button")
	was := presets.Campfire().Layer("embers").Color[0].Color
	d.expect("probe.layer().color[0].color.b", fmt.Sprint(was.R))
	d.press("Solo embers")
	d.drop("#fields", map[string][]byte{"flake.png": flake()})
	d.expect(`document.querySelector(".sheet:not([hidden]) small").textContent.startsWith("`+fmt.Sprint(must(png.DecodeConfig(bytes.NewReader(flake()))).Width)+` ×")`, "true")
	if effect := d.save(); len(effect.Layers) != 2 || effect.Layers[0].Color[0].Color.R != 0 || effect.Layers[1].Color[0].Color.R != was.B || effect.Layers[1].Sprite == nil {
		d.t.Fatalf("the file has %+v", effect)
	}

	green := image.NewRGBA(image.Rect(0, 0, 1200, 900))
	draw.Draw(green, green.Rect, image.NewUniform(color.RGBA{0, 90, 0, 255}), image.Point{}, draw.Src)
	var screenshot bytes.Buffer
	must(0, png.Encode(&screenshot, green))
	d.drop("#stage", map[string][]byte{"level.png": screenshot.Bytes()})
	d.expectPreview(func(picture *image.RGBA) string {
		if corner := picture.RGBAAt(2, picture.Rect.Dy()-2); corner != green.RGBAAt(0, 0) {
			return fmt.Sprint("has the backdrop ", corner)
		}
		return ""
	})
	d.choose("Scene backdrop", "dark")
}

func writeAShader(d *driver) {
	const source = "func Particle(uv vec2, color vec4, age, random float) vec4 {\n\treturn vec4(0, 0, %s, 1)\n}"
	d.press("Solo embers")
	d.Click("#recolor button")
	d.expectPreview(hasBlues(0, 0))
	d.find("size")
	d.set("Size from", "20")
	d.find("shader")
	d.choose("Shader source", fmt.Sprintf(source, "1"))
	d.expectPreview(hasBlues(1000, math.MaxInt))
	d.choose("Shader source", fmt.Sprintf(source, "blue"))
	d.expectNotice("problem", "line 2")
	d.Type("Ctrl+z")
	d.press("Solo embers")
	d.find("")
	if got := d.save().Layers[1].Shader.Source; got != fmt.Sprintf(source, "1") {
		d.t.Fatalf("the file has the shader %q", got)
	}
}

func export(d *driver) {
	d.press("Export…")
	d.WaitFor(`document.querySelector("dialog.export")`)
	d.do(`document.querySelectorAll("dialog input").forEach(i => i.value = {width: 40, height: 30, columns: 3, rows: 2, seconds: 0.2}[i.name] ?? i.value)`)
	for _, format := range []string{"JSON", "Go source", "GIF", "Sprite sheet"} {
		d.press("Download " + format)
	}
	effect := d.load(edited)
	if _, zipped, err := document.OpenFiles(map[string][]byte{"flame.zip": d.downloaded("flame.zip")}); !sameFiles(must(must(zipped, err).Decode()), effect) {
		d.t.Error("the zip is not the saved effect")
	}
	effect.Name = "flame"
	if !bytes.Equal(d.downloaded("flame.go"), must(document.GoSource(effect, "main", must(document.ReadComments("../../particles"))))) {
		d.t.Error("the Go source is not the saved effect's")
	}
	if frames := must(gif.DecodeAll(bytes.NewReader(d.downloaded("flame.gif")))).Image; len(frames) != 5 || frames[0].Rect.Max != image.Pt(40, 30) {
		d.t.Errorf("the GIF has %d frames of %v", len(frames), frames[0].Rect)
	}
	sheet := image.NewRGBA(image.Rect(0, 0, 120, 60))
	got := must(png.Decode(bytes.NewReader(d.downloaded("flame.png"))))
	if draw.Draw(sheet, sheet.Rect, got, image.Point{}, draw.Src); got.Bounds() != sheet.Rect || blues(sheet) < 20 {
		d.t.Errorf("the sheet is %v, with %d blue pixels", got.Bounds(), blues(sheet))
	}
	d.press("Close")
}

func changeOnDisk(d *driver) {
	d.write(edited, `{"layers": [{"rate": 7}]}`)
	d.expect("probe.layer().rate", "7")

	const theirs = `{"layers": [{"rate": 8}]}`
	d.set("Rate", "9")
	d.write(edited, theirs)
	d.expectNotice("disk", "has changed on disk")
	d.do(`document.querySelector("[data-notice=disk]").remove()`)
	d.Type("Ctrl+s")
	d.expectNotice("disk", "has changed on disk")
	if d.read(edited) != theirs {
		d.t.Fatal("a file that had changed was overwritten")
	}
	d.press("Save mine over it")
	d.expect(`document.querySelector("#file-state").textContent`, `"Saved"`)
	if rate := d.load(edited).Layers[0].Rate; rate != 9 {
		d.t.Fatalf("the file has the rate %g", rate)
	}
}

func importAFile(d *driver) {
	const imported = `{"lifetime": {"min": 1, "max": 1}, "frequency": 0.1, "<i>odd</i>": 1}`
	d.write("pixi.json", imported)
	d.press("New or open…")
	d.press("pixi.json")
	d.expectNotice("warnings", "<i>odd</i>")
	d.WaitFor("probe.playback.playing")
	d.scrub(0)
	d.Type("Ctrl+s")
	d.WaitFor(`document.activeElement.value == "pixi-edited.json"`)
	d.Type("pixi" + browser.Enter)
	d.WaitFor(`document.querySelector("dialog .message").textContent.includes("not overwritten")`)
	d.press("Cancel")
	if d.read("pixi.json") != imported {
		d.t.Fatal("an imported file was overwritten")
	}
}

func editEveryField(d *driver) {
	d.press("Add layer") // for the fields that name another
	d.press("Add layer")
	result := browser.Eval[struct {
		Changed []string `json:"changed"`
		Unnamed []string `json:"unnamed"`
	}](d.Page, fmt.Sprintf("probe.editEverything(%q)", base64.StdEncoding.EncodeToString(flake())))
	for f := range fields.Of[particles.Effect]().All {
		if f.Elem == nil && f.Kind != fields.Struct && !slices.Contains(result.Changed, f.Path) {
			d.t.Errorf("no control changes %s", f.Path)
		}
	}
	if len(result.Unnamed) > 0 {
		d.t.Errorf("these have no label: %q", result.Unnamed)
	}
}

func saveEveryPreset(d *driver) {
	// The mouse and the keys wait for frames, which are slow while a preset plays.
	const click = `[...document.querySelectorAll(%q)].find(b => b.textContent.toLowerCase() == %q)?.dispatchEvent(new Event("click"))`
	for _, name := range presets.Names() {
		d.WaitFor(fmt.Sprintf(click, "#toolbar button", "new or open…"))
		d.WaitFor(fmt.Sprintf(click, "dialog[open] .card", name))
		d.WaitFor(`probe.playback.playing && document.querySelector('[aria-label="Pause"]')?.dispatchEvent(new Event("click"))`)
		d.WaitFor(fmt.Sprintf(click, "#toolbar button", "save"))
		d.WaitFor(`document.querySelector("dialog[open] footer .primary")?.click() ?? probe.notice("status").includes("Saved ` + name + `.json")`)
		if want, _ := presets.ByName(name); !sameFiles(d.load(name+".json"), want) {
			d.t.Errorf("%s has changed", name)
		}
	}
}

func stopTheServer(d *driver) {
	d.press("New or open…")
	d.press(edited)
	d.WaitFor("probe.playback.playing")
	d.scrub(0)
	d.expectEmptyConsole("")
	d.server.CloseClientConnections()
	d.server.Close()
	d.set("Rate", "11")
	d.drop("#fields", map[string][]byte{"flake.png": flake()})
	d.WaitFor("probe.layer().sprite")
	d.Type("Ctrl+s")
	d.expectNotice("failure", "Not saved")
	d.expectNotice("server", "kept in this browser")

	d.Navigate("about:blank")
	d.Navigate(d.serve())
	d.attach()
	if l := d.save().Layers[0]; l.Rate != 11 || l.Sprite == nil {
		d.t.Fatalf("after the restart, the file has %+v", l)
	}
	d.press("Undo")
	d.press("Undo")
	d.expect("probe.layer().rate", "9")
}

func useStaticFiles(d *driver) {
	dir := d.t.TempDir()
	must(0, d.site.Write(dir+"/editor"))
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()
	d.Navigate(server.URL + "/editor/")
	d.attach()
	d.drop("dialog", map[string][]byte{"mine.json": []byte(slow)})
	d.expect("probe.layer().rate", "1")
	d.WaitFor("probe.playback.playing")
	d.scrub(0)
	d.set("Rate", "12")
	d.Reload()
	d.attach()
	d.press("Save")
	if saved := string(d.downloaded("mine.json")); !strings.Contains(saved, `{"rate": 12}`) {
		d.t.Errorf("the download is %s", saved)
	}
	d.expectEmptyConsole("net::ERR_") // from when the server was stopped
}
