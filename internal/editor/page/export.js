// The export dialog. The files are made by the library.

import { button, dialog, download, h } from "./dom.js";
import { exportStem, requireValid } from "./files.js";
import { call, on } from "./library.js";
import { messageOf } from "./notices.js";
import { state } from "./store.js";

/** @type {HTMLElement | undefined} */
let status;
on.progress.push((task, done) => status?.replaceChildren(`${task}: ${Math.round(100 * done)}%`));

/** @param {string} label @param {string} name @param {import("./dom.js").Attributes} attributes */
const field = (label, name, attributes) => h("label", { class: "stacked" }, label, h("input", { name, type: "number", required: true, ...attributes }));

/** @param {number} side */
const frameSize = (side) => [field("Width", "width", { value: side, min: 1, max: 2048 }), field("Height", "height", { value: side, min: 1, max: 2048 })];

const seconds = () => field("Seconds", "seconds", { required: false, placeholder: "auto", min: 0.02, max: 60, step: "any" });

/** @param {string} format @param {string} title @param {string} about @param {...Node} fields */
function section(format, title, about, ...fields) {
  const submit = h("button", { "aria-label": `Download ${title}` }, "Download");
  const progress = h("p", { role: "status" });
  const form = h("form", { "data-format": format }, h("h3", {}, title), h("p", {}, about), h("div", { class: "fields" }, ...fields, submit), progress);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const data = new FormData(form);
    const [text, number] = [(/** @type {string} */ name) => String(data.get(name) ?? "").trim(), (/** @type {string} */ name) => Number(data.get(name))];
    [status, submit.disabled, progress.className] = [progress, true, ""];
    try {
      const file = await call("export", {
        format, stem: exportStem(), effect: state().effect, package: text("package"), backdrop: text("backdrop"), fps: number("fps"), seconds: number("seconds"),
        size: { x: number("width"), y: number("height") }, sheet: { x: number("columns"), y: number("rows") },
      });
      download(file);
      progress.textContent = `Downloaded ${file.name}.`;
    } catch (error) {
      [progress.textContent, progress.className] = [messageOf(error), "message"];
    }
    submit.disabled = false;
    submit.focus();
  });
  return form;
}

export async function showExport() {
  await requireValid();
  dialog("Export", "export",
    section("json", "JSON", "The effect's file, which a game loads. If it has images, they come with it in a zip."),
    section("go", "Go source", "One file, images included, with a function that returns the effect.", field("Package", "package", { type: "text", value: "main" })),
    section("gif", "GIF", "An animation of the effect alone, framed to fit.",
      ...frameSize(320), field("Frames a second", "fps", { value: 25, min: 1, max: 50 }), seconds(), field("Backdrop", "backdrop", { type: "color", value: "#181a24" })),
    section("sheet", "Sprite sheet", "A PNG of frames in rows, on a clear backdrop.",
      ...frameSize(128), field("Columns", "columns", { value: 8, min: 1, max: 64 }), field("Rows", "rows", { value: 4, min: 1, max: 64 }), seconds()));
}

const shortcuts = [
  ["Ctrl+S, Ctrl+Z, Ctrl+Shift+Z", "Save, undo, redo"],
  ["Space, R, comma, full stop", "Play or pause, restart, step back, step forward"],
  ["F, /", "Fit the effect, search the fields"],
  ["On a number", "Drag sideways, or press ↑ ↓. Shift is faster, Alt finer"],
  ["On a key, a handle or a bar", "Drag, or press the arrows. Delete removes a key"],
  ["On a layer", "↑ ↓ select, Alt+↑ ↓ move, F2 renames, Ctrl+D copies, Delete deletes"],
  ["On the preview", "Drag or press the arrows to pan, and scroll to zoom"],
  ["Drop a file", "An effect opens. An image is a sprite, or on the preview a backdrop"],
];

/** A whole game that plays a file. @param {string} file */
const gameSource = (file) => `package main

import (
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/formats"
)

type game struct{ fx *emitters.System }

func (g *game) Update() error              { return g.fx.Update() }
func (g *game) Draw(screen *ebiten.Image)  { g.fx.Draw(screen, nil) }
func (g *game) Layout(_, _ int) (int, int) { return 640, 480 }

func main() {
	fx, err := emitters.NewSystem(nil)
	check(err)
	defer fx.Close()
	effect, err := fx.Watch(formats.NewFile(os.DirFS("."), ${JSON.stringify(file)}, nil))
	check(err)
	_, err = fx.Play(effect, 320, 360)
	check(err)
	check(ebiten.RunGame(&game{fx}))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
`;

/** How to play the effect in a game, and the keys. */
export function showHelp() {
  const code = gameSource(state().file || `${exportStem()}.json`);
  const inGame = h("section", {},
    h("h3", {}, "In a game"),
    h("p", {}, "Save the effect, and put this beside it as main.go, in a module that requires Hibana (the README has the commands). Start it with “go run .”, and it follows each save as it runs."),
    h("pre", { tabindex: 0 }, code),
    button("Copy", () => navigator.clipboard.writeText(code)));
  const keys = h("section", {},
    h("h3", {}, "Keys and mouse"),
    h("dl", {}, ...shortcuts.flatMap(([keys, action]) => [h("dt", {}, keys), h("dd", {}, action)])));
  dialog("Help", "help", inGame, keys);
}
