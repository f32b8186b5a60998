// A row of a form for any field, chosen by its kind, and the controls for those that hold others.

import { colorControl, hueControl } from "./controls/color.js";
import { curveControl } from "./controls/curve.js";
import { gradientControl } from "./controls/gradient.js";
import { imageControl, setSprite } from "./controls/image.js";
import { complaintEvent, numberControl, numberInput, rangeControl, sideBySide, vectorControl } from "./controls/number.js";
import { choiceControl, flagControl, textControl } from "./controls/plain.js";
import { starter } from "./controls/starters.js";
import { button, byId, h, iconButton } from "./dom.js";
import { asList, elemField, entry, isZero, member, words, zero } from "./values.js";

/** @type {Record<string, ControlMaker>} */
const makers = {
  number: numberControl,
  integer: numberControl,
  range: rangeControl,
  vector: vectorControl,
  choice: choiceControl,
  flag: flagControl,
  text: textControl,
  color: colorControl,
  hue: hueControl,
  curve: curveControl,
  gradient: gradientControl,
  image: imageControl,
  optional: optionalControl,
  list: listControl,
  struct: structControl,
};

/** @type {ControlMaker} */
function makeControl(field, binding, name) {
  if (!makers[field.kind]) throw new Error(`the form has no control for ${field.path}`);
  return makers[field.kind](field, binding, name);
}

/** @type {ControlMaker} */
function structControl(field, binding, name) {
  const rows = field.fields.map((part) => makeRow(part, member(binding, field, part.name), name));
  return { below: h("div", { class: "nested" }, ...rows.map((row) => row.element)), update: () => rows.forEach((row) => row.update()) };
}

/** @type {ControlMaker} */
function optionalControl(field, binding, name) {
  const box = h("input", { type: "checkbox", "aria-label": `Use ${name}`, "data-switch": field.path });
  box.addEventListener("change", () => binding.set(box.checked ? starter(elemField(field)) : undefined));
  const inner = makeControl(elemField(field), binding, name);
  const [beside, below] = [h("span", { class: "parts" }, inner.inline), h("div", {}, inner.below)];
  return {
    inline: h("span", { class: "parts" }, box, beside),
    below,
    update() {
      box.checked = binding.get() !== undefined;
      beside.hidden = below.hidden = !box.checked;
      if (box.checked) inner.update();
    },
  };
}

/** @param {Field} field */
const isNumber = (field) => field.kind === "number" || field.kind === "integer";

/** An entry that is a few numbers, such as a burst, fits on one line. @type {ControlMaker} */
function entryControl(field, binding, name) {
  if (field.kind !== "struct" || field.fields.length > 3 || !field.fields.every(isNumber)) return makeControl(field, binding, name);
  return sideBySide(field.fields.map((part) => numberInput(part, member(binding, field, part.name), `${name} ${part.name}`, { prefix: part.name })));
}

/** @type {ControlMaker} */
function listControl(field, binding, name) {
  const elem = elemField(field);
  const list = () => asList(binding.get());
  const add = button("Add", () => binding.set([...list(), list().at(-1) ?? starter(elem)]), { "aria-label": `Add to ${name}`, "data-add": field.path });
  const below = h("div", { class: isNumber(elem) ? "entries cells" : "entries" });
  /** @type {Control[]} */
  const controls = [];
  return {
    inline: add,
    below,
    update() {
      add.disabled = list().length >= field.maxItems;
      while (controls.length > list().length) {
        if (below.lastElementChild?.contains(document.activeElement)) add.focus();
        below.lastElementChild?.remove();
        controls.pop();
      }
      for (let i = controls.length; i < list().length; i++) {
        const control = entryControl(elem, entry(binding, () => i), `${name} ${i + 1}`);
        const remove = iconButton("close", `Remove ${name} ${i + 1}`, () => binding.set(list().toSpliced(i, 1)));
        below.append(h("div", { class: "entry" }, h("div", {}, control.inline, control.below), remove));
        controls.push(control);
      }
      controls.forEach((control) => control.update());
    },
  };
}

/** @typedef {{element: HTMLElement, field: Field, binding: Binding, name: string, update(): void}} Row */

/** The row of each row's element. @type {WeakMap<Element, Row>} */
export const rowOf = new WeakMap();

/** @param {Row} row */
function explain({ field, binding, name }) {
  const choice = field.choices.find((c) => c.name === (binding.get() ?? field.choices[0].name));
  const howTo = { curve: "Click to add a key; drag to move it.", gradient: "Click to add a key; drag to move it.", range: "Each particle draws its own value." }[field.kind];
  // A comment in Go starts with the field's name, which the heading already has.
  const help = field.help.replace(new RegExp(`^${field.name} `, "i"), "");
  byId("help").replaceChildren(h("strong", {}, name), " ", [help, choice?.help, howTo].filter(Boolean).join(" "));
}

/**
 * @param {Field} field
 * @param {Binding} binding
 * @param {string} [within] the name of the field that holds this one
 * @returns {Row}
 */
export function makeRow(field, binding, within = "") {
  const label = words(field.name);
  const name = within ? `${within} ${label.toLowerCase()}` : label;
  const control = makeControl(field, binding, name);
  const clear = () => (field.path === "layers[].sprite" ? setSprite({}) : binding.set(zero(field)));
  const reset = iconButton("reset", `Reset ${name}`, clear, { class: "bare reset", title: "Reset" });
  const caption = h("span", { class: "label", title: label }, label);
  const message = h("p", { class: "message", role: "alert" });
  const line = h("div", { class: "line", role: "group", "aria-label": name, "aria-description": field.help }, caption, h("div", { class: "value" }, control.inline), reset);
  const element = h("div", { class: `row ${field.kind}-row` }, line, h("p", { class: "message problem", role: "alert" }), control.below, message);
  /** @type {Row} */
  const row = {
    element, field, binding, name,
    update() {
      element.classList.toggle("changed", !isZero(field, binding.get()));
      control.update();
    },
  };
  rowOf.set(element, row);
  caption.addEventListener("click", () => {
    const input = line.querySelector("input, select");
    if (input instanceof HTMLElement) input[input.matches("[type=checkbox]") ? "click" : "focus"]();
  });
  element.addEventListener(complaintEvent, (event) => {
    event.stopPropagation();
    message.textContent = event instanceof CustomEvent ? event.detail : "";
  });
  for (const type of ["pointerover", "focusin", "change"]) {
    element.addEventListener(type, (event) => event.target instanceof Element && event.target.closest(".row") === element && explain(row));
  }
  return row;
}
