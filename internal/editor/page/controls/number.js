// Numbers: one alone, a range, and a vector.

import { drag, h } from "../dom.js";
import { clamp, member, snap } from "../values.js";

/** How a unit is shown, what its values are multiplied by, and the least step of a drag. @type {Record<string, [string, number, number]>} */
const units = {
  rad: ["°", 180 / Math.PI, 1],
  "rad/s": ["°/s", 180 / Math.PI, 1],
  px: ["px", 1, 0.5],
  "px/s": ["px/s", 1, 1],
  "px/s²": ["px/s²", 1, 2],
  "1/s": ["/s", 1, 0.1],
  "1/px": ["/px", 1, 0.01],
};

/** @param {Field} field */
function unitOf(field) {
  const [symbol, scale, step] = units[field.unit] ?? [field.unit, 1, 0.01];
  return { symbol, scale, step: field.kind === "integer" ? 1 : step };
}

/** @param {number} value */
export const format = (value) => String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));

/** Reads a number as people type it, perhaps with its unit, or gives NaN. @param {string} text @param {string} symbol */
function parse(text, symbol) {
  const bare = text.trim().replace("−", "-").replace(symbol.startsWith("°") ? /(°|deg)(\/s)?$/ : symbol, "").trim();
  // "1,000" may be one or a thousand.
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(bare)) return NaN;
  return /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$|^$/i.test(bare) ? Number(bare.replace(",", ".")) : NaN;
}

/** The event by which an input tells its row what is wrong with its text, or with "" that nothing is. */
export const complaintEvent = "complaint";

/** @param {HTMLElement} input @param {string} complaint */
export function complain(input, complaint) {
  if (complaint || input.ariaInvalid === "true") input.dispatchEvent(new CustomEvent(complaintEvent, { detail: complaint, bubbles: true }));
  input.ariaInvalid = String(complaint !== "");
}

/**
 * A number that is typed, dragged sideways, or stepped with the arrow keys.
 * @param {Field} field
 * @param {Binding} binding
 * @param {string} name
 * @param {{prefix?: string, unit?: boolean, dragMin?: number}} [options]
 */
export function numberInput(field, binding, name, { prefix, unit = true, dragMin = field.min } = {}) {
  const { symbol, scale, step } = unitOf(field);
  const input = h("input", { role: "spinbutton", inputmode: "decimal", autocomplete: "off", spellcheck: "false", "aria-label": name, "data-field": field.path });
  const element = h("span", { class: "number" }, prefix && h("small", {}, prefix), input, unit && symbol && h("small", {}, symbol));
  const current = () => (Number(binding.get() ?? 0) || field.default) * scale;
  /** What the input showed last. Typed text stays until the value changes. */
  let shown = "";

  function update() {
    const text = format(current());
    if (shown === binding.path() + text) return;
    [shown, input.value, input.ariaValueNow] = [binding.path() + text, text, text];
    complain(input, "");
  }
  function revert() {
    shown = "";
    update();
  }
  /** @param {number} from @param {number} steps @param {MouseEvent | KeyboardEvent} event @param {Gesture} [gesture] */
  function nudge(from, steps, event, gesture) {
    const usual = scale === 1 ? Math.max(step, 10 ** (Math.floor(Math.log10(Math.abs(from))) - 2)) : step;
    const size = event.altKey && field.kind !== "integer" ? usual / 10 : usual;
    binding.set(clamp(snap(from + steps * size * (event.shiftKey ? 10 : 1), size) / scale, dragMin, field.max), gesture);
    revert();
  }
  function accept() {
    if (binding.path() + input.value === shown) return complain(input, ""); // or the digits that are not shown would be lost
    const value = parse(input.value, symbol) / scale;
    const [low, high] = [field.min, field.max].map((limit) => format(limit * scale) + (scale === 1 ? "" : symbol));
    if (Number.isNaN(value)) return complain(input, `“${input.value}” is not a number such as 1500 or 0.25.`);
    if (field.kind === "integer" && !Number.isInteger(value)) return complain(input, "It must be a whole number.");
    if ((value < field.min || value > field.max) && !(value === 0 && field.default)) return complain(input, value < field.min ? `It must be at least ${low}.` : `It must be at most ${high}.`);
    binding.set(value);
    revert();
  }

  input.addEventListener("change", accept);
  input.addEventListener("keydown", (event) => {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (steps) nudge(current(), steps, event, event.repeat ? input : undefined);
    else if (event.key === "Enter") accept();
    else if (event.key === "Escape" && binding.path() + input.value !== shown) revert();
    else return;
    if (event.key !== "Enter") event.preventDefault();
    input.select();
  });
  element.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || document.activeElement === input) return;
    down.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const [from, pixelsPerStep] = [current(), field.kind === "integer" ? 4 : 1];
    drag(down, (moved, event, gesture) => nudge(from, moved.x / pixelsPerStep, event, gesture), (dragged) => {
      if (dragged) return;
      input.focus();
      input.select();
    });
  });
  return { inline: element, update };
}

/** @type {ControlMaker} */
export const numberControl = (field, binding, name) => numberInput(field, binding, name);

/** @param {Control[]} parts @param {string} [symbol] @returns {Control} */
export function sideBySide(parts, symbol) {
  return {
    inline: h("span", { class: "parts" }, ...parts.map((part) => part.inline), symbol && h("small", { class: "unit" }, symbol)),
    update: () => parts.forEach((part) => part.update()),
  };
}

/** An end that passes the other takes it along. @type {ControlMaker} */
export function rangeControl(field, binding, name) {
  function current() {
    const span = /** @type {Span | undefined} */ (binding.get());
    return span && (span.min || span.max) ? span : { min: field.default, max: field.default };
  }
  const [least, most] = field.fields;
  return sideBySide([
    numberInput(least, {
      get: () => current().min,
      path: binding.path,
      set: (min, gesture) => binding.set({ min, max: Math.max(Number(min), current().max) }, gesture),
    }, `${name} from`, { unit: false, dragMin: most.min }),
    numberInput(most, {
      get: () => current().max,
      path: binding.path,
      set: (max, gesture) => binding.set({ min: Math.min(Number(max), current().min), max }, gesture),
    }, `${name} to`, { prefix: "to", unit: false }),
  ], unitOf(field).symbol);
}

/** @type {ControlMaker} */
export function vectorControl(field, binding, name) {
  const parts = field.fields.map((axis) => numberInput(axis, member(binding, field, axis.name), `${name} ${axis.name}`, { prefix: axis.name, unit: false }));
  return sideBySide(parts, unitOf(field).symbol);
}
