// One colour. Its channels may pass 1, which is shown as a brightness above 1.

import { h } from "../dom.js";
import { clamp, member } from "../values.js";
import { complain, numberInput, sideBySide } from "./number.js";

/** @param {Color} color */
const brightness = ({ r, g, b }) => Math.max(r, g, b, 1);

/** The hue of a colour, without its alpha or a brightness above 1. @param {Color} color */
export function toHex(color) {
  const digits = [color.r, color.g, color.b].map((channel) => Math.round(255 * clamp(channel / brightness(color), 0, 1)).toString(16).padStart(2, "0"));
  return `#${digits.join("")}`;
}

/** @param {string} hex six digits after a # @param {number} [a] @param {number} [scale] @returns {Color} */
export function fromHex(hex, a = 1, scale = 1) {
  const [r, g, b] = [1, 3, 5].map((at) => (parseInt(hex.slice(at, at + 2), 16) / 255) * scale);
  return { r, g, b, a };
}

/** @param {Color} color */
export const toCSS = ({ r, g, b, a }) => `rgb(${255 * r} ${255 * g} ${255 * b} / ${a})`;

/** A picker and its hex digits. @type {ControlMaker} */
export function hueControl(field, binding, name) {
  const current = () => /** @type {Color | undefined} */ (binding.get()) ?? fromHex("#000000", 0);
  const picker = h("input", { type: "color", "aria-label": name });
  const digits = h("input", { class: "hex", "aria-label": `${name} hex`, "data-field": field.path, spellcheck: "false", autocomplete: "off" });
  /** @param {string} hex @param {Gesture} [gesture] */
  const set = (hex, gesture) => binding.set(fromHex(hex, binding.get() ? current().a : 1, brightness(current())), gesture);
  let picking = {};
  picker.addEventListener("input", () => set(picker.value, picking));
  picker.addEventListener("change", () => (picking = {}));
  digits.addEventListener("change", () => {
    const typed = digits.value.trim().replace(/^(#|0x)/, "").replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3");
    const valid = /^[\da-f]{6}$/i.test(typed);
    complain(digits, valid ? "" : `“${digits.value}” is not a colour such as #ff8800.`);
    if (valid) set(`#${typed}`);
  });
  let shown = "";
  return {
    inline: h("span", { class: "hue" }, picker, digits),
    update() {
      const hex = toHex(current());
      if (shown === binding.path() + hex) return;
      [shown, picker.value, digits.value] = [binding.path() + hex, hex, hex];
      complain(digits, "");
    },
  };
}

/** @type {ControlMaker} */
export function colorControl(field, binding, name) {
  // A jitter is an amount for each channel, and no colour to pick.
  if (/jitter/i.test(field.name)) {
    return sideBySide(field.fields.map((part) => numberInput(part, member(binding, field, part.name), `${name} ${part.name}`, { prefix: part.name })));
  }
  const current = () => /** @type {Color | undefined} */ (binding.get()) ?? fromHex("#000000", 0);
  const alpha = { ...field.fields[3], min: 0, max: 1 };
  return sideBySide([
    hueControl(field, binding, name),
    numberInput(alpha, member(binding, field, "a"), `${name} alpha`, { prefix: "α" }),
    numberInput({ ...alpha, min: 1, max: 100 }, {
      get: () => brightness(current()),
      path: binding.path,
      set(value, gesture) {
        const { r, g, b, a } = current();
        const scale = Number(value) / (Math.max(r, g, b) || 1);
        if (value !== brightness(current())) binding.set({ r: r * scale, g: g * scale, b: b * scale, a }, gesture);
      },
    }, `${name} brightness`, { prefix: "×" }),
  ]);
}
