// A curve: a graph with keys to drag, and common shapes to start from.

import { h, menu, svg } from "../dom.js";
import { clamp, elemField, member, snap } from "../values.js";
import { bracket, KeyEditor } from "./keys.js";
import { format, numberInput } from "./number.js";

/** @param {...number} values @returns {Key[]} */
const ramp = (...values) => values.map((value, i) => ({ at: i / (values.length - 1), value }));

/** Curves are straight between keys, so a bend takes several. @param {(t: number) => number} shape */
const sampled = (shape) => ramp(...Array.from({ length: 9 }, (_, i) => snap(shape(i / 8), 0.001)));

/** @type {Record<string, Key[]>} */
const shapes = {
  Flat: ramp(1, 1),
  Fall: ramp(1, 0),
  "Fall, ease in": sampled((t) => 1 - t * t),
  "Fall, ease out": sampled((t) => (1 - t) ** 2),
  "Fall, ease in and out": sampled((t) => 1 - t * t * (3 - 2 * t)),
  Rise: ramp(0, 1),
  "Rise, ease in": sampled((t) => t * t),
  "Rise, ease out": sampled((t) => 1 - (1 - t) ** 2),
  "Rise, ease in and out": sampled((t) => t * t * (3 - 2 * t)),
  "In, hold, out": [{ at: 0, value: 0 }, { at: 0.15, value: 1 }, { at: 0.6, value: 1 }, { at: 1, value: 0 }],
  Arch: sampled((t) => Math.sin(Math.PI * t)),
  Pop: [{ at: 0, value: 0 }, { at: 0.1, value: 1 }, { at: 0.4, value: 0.4 }, { at: 1, value: 0 }],
  Flicker: ramp(1, 0.4, 1, 0.55, 0.9, 0.3, 0.8, 0.4, 0),
  Steps: [1, 0.75, 0.5, 0.25].flatMap((value, i) => [{ at: i / 4, value }, { at: (i + 1) / 4, value }]),
};

/** @type {ControlMaker} */
export function curveControl(field, binding, name) {
  const keyField = elemField(field);
  const valueField = keyField.fields[1];
  /** The values at the bottom and the top of the graph. */
  let [low, high] = [0, 1];
  const limited = (/** @type {number} */ value) => clamp(snap(value, 0.01), valueField.min, valueField.max);
  const depth = (/** @type {number} */ value) => (100 * (high - value)) / (high - low);

  /** @type {KeyEditor<Key>} */
  const editor = new KeyEditor(field, binding, name, {
    make(at, height) {
      const [a, b, fraction] = bracket(editor.keys, at);
      return { at, value: limited(height === undefined ? a.value + (b.value - a.value) * fraction : low + height * (high - low)) };
    },
    raise: (key, rise) => ({ ...key, value: limited(key.value + rise * (high - low)) }),
    paint: (key, marker) => (marker.style.top = `${clamp(depth(key.value), -8, 108)}%`),
  });
  const value = numberInput(valueField, member(editor.key, keyField, "value"), `${name} key value`, { prefix: "value" });
  const [area, line, one] = ["area", "line", "guide"].map((className) => svg("path", { class: className }));
  const [top, bottom] = [h("small", { class: "top" }), h("small", { class: "bottom" })];
  const below = h("div", { class: "keys" },
    h("div", { class: "graph" }, top, bottom, svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true }, one, area, line), editor.track),
    h("span", { class: "parts" }, editor.time.inline, value.inline, ...editor.buttons));
  const inline = menu("", `${name} shape`, Object.keys(shapes), (shape) => binding.set(shapes[shape]));
  inline.dataset.field = field.path;

  function draw() {
    const { keys } = editor;
    below.hidden = keys.length === 0;
    inline.options[0].text = keys.length ? "Shapes and easings…" : "Add a curve…";
    if (!keys.length) return;
    const values = keys.map((key) => key.value);
    if (!editor.dragging) [low, high] = [Math.min(0, ...values), Math.max(1, ...values)];
    const points = [{ ...keys[0], at: 0 }, ...keys, { ...keys[keys.length - 1], at: 1 }].map((key) => `${100 * key.at} ${depth(key.value)}`).join("L");
    line.setAttribute("d", `M${points}`);
    area.setAttribute("d", `M${points}V${depth(0)}H0z`);
    one.setAttribute("d", `M0 ${depth(1)}H100M0 ${depth(0)}H100M25 0V100M50 0V100M75 0V100`);
    [top.textContent, bottom.textContent] = [format(high), format(low)];
    editor.update();
    value.update();
  }
  return { inline, below, update: editor.drawWith(draw) };
}
