// A gradient: a bar with keys to drag, and ready ones to start from.

import { h, menu } from "../dom.js";
import { elemField, member } from "../values.js";
import { colorControl, fromHex, toCSS, toHex } from "./color.js";
import { bracket, KeyEditor } from "./keys.js";

/** Evenly spaced colours, of which the last is clear. @param {...string} colors @returns {ColorKey[]} */
const fading = (...colors) => colors.map((hex, i) => ({ at: i / (colors.length - 1), color: fromHex(hex, i < colors.length - 1 ? 1 : 0) }));

/** @type {Record<string, ColorKey[]>} */
const ready = {
  "One colour": [{ at: 0, color: fromHex("#ffffff") }],
  "White, fading": fading("#ffffff", "#ffffff"),
  Fire: fading("#fff0b0", "#ffa030", "#e04010", "#601008"),
  "Blue fire": fading("#b8ecff", "#3a9cff", "#1840e8", "#100870"),
  Embers: fading("#ffffd0", "#ffb020", "#c02000"),
  Smoke: fading("#505058", "#808088", "#a0a0a8"),
  Poison: fading("#f0ffb0", "#70e030", "#106030"),
  Magic: fading("#ffffff", "#e070ff", "#5030e0"),
  Ice: fading("#ffffff", "#b0f0ff", "#50a0e0"),
  Rainbow: fading("#ff4040", "#ffc020", "#40e060", "#30b0ff", "#9050ff", "#ff40c0"),
};

/** @type {ControlMaker} */
export function gradientControl(field, binding, name) {
  const keyField = elemField(field);
  /** @type {KeyEditor<ColorKey>} */
  const editor = new KeyEditor(field, binding, name, {
    make(at) {
      const [from, to, fraction] = bracket(editor.keys, at);
      const mix = (/** @type {keyof Color} */ channel) => from.color[channel] + (to.color[channel] - from.color[channel]) * fraction;
      return { at, color: { r: mix("r"), g: mix("g"), b: mix("b"), a: mix("a") } };
    },
    raise: (key) => key,
    paint: (key, marker) => (marker.style.background = toHex(key.color)),
  });
  const color = colorControl(keyField.fields[1], member(editor.key, keyField, "color"), `${name} key`);
  const below = h("div", { class: "keys" },
    h("div", { class: "bar" }, editor.track),
    h("span", { class: "parts" }, editor.time.inline, color.inline, ...editor.buttons));
  const inline = menu("", `${name} gradient`, Object.keys(ready), (choice) => binding.set(ready[choice]));
  inline.dataset.field = field.path;

  function draw() {
    const { keys } = editor;
    below.hidden = keys.length === 0;
    inline.options[0].text = keys.length ? "Ready gradients…" : "Add a gradient…";
    if (!keys.length) return;
    const stops = [keys[0], ...keys].map((key) => `${toCSS(key.color)} ${100 * key.at}%`);
    editor.track.style.backgroundImage = `linear-gradient(to right, ${stops.join()})`;
    editor.update();
    color.update();
  }
  return { inline, below, update: editor.drawWith(draw) };
}
