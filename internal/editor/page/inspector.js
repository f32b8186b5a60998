// The form for the effect and its selected layer. It is made from the table of fields.

import { button, byId, h } from "./dom.js";
import { dismiss, notify } from "./notices.js";
import { playback } from "./playback.js";
import { gasHint, spriteHint } from "./recolor.js";
import { makeRow, rowOf } from "./rows.js";
import { amend, effectBinding, layerBinding, layerName, selectedLayer, state, watch } from "./store.js";
import { elemField, isZero, member, memberField, words } from "./values.js";

/** @typedef {import("./rows.js").Row} Row */
/** @typedef {{name: string, element: HTMLDetailsElement, badge: HTMLElement, link: HTMLElement, rows: Row[]}} Group */

/** These come first, in this order. Other groups follow as the table has them. */
const firstGroups = ["layer", "emission", "birth", "shape", "color", "size", "sprite", "motion"];

/** The kinds of shape that a field is for. For another it is hidden, unless it is set or searched for. @type {Record<string, string[]>} */
const shapeFields = {
  width: ["line", "rectangle", "image", "path"],
  height: ["rectangle", "image"],
  radius: ["disc", "ring", "cone"],
  innerRadius: ["disc", "cone"],
  aspect: ["disc", "ring", "cone"],
  arc: ["disc", "ring", "cone"],
  clustered: ["disc", "cone"],
  image: ["image"],
  tinted: ["image"],
  eachPixel: ["image"],
};

/** @param {Row} row */
function applies({ field, binding }) {
  const kinds = field.path === `layers[].shape.${field.name}` && shapeFields[field.name];
  return !kinds || kinds.includes(selectedLayer().shape?.kind ?? "point") || !isZero(field, binding.get());
}

/** @type {Group[]} */
let groups = [];
const search = /** @type {HTMLInputElement} */ (byId("search"));

/** @param {Field} struct @param {Binding} binding @returns {Row[]} */
function rowsOf(struct, binding) {
  return struct.fields.filter((field) => field.path !== "layers").flatMap((field) => {
    const part = member(binding, struct, field.name);
    // A struct that is a whole group needs no heading of its own.
    if (field.kind !== "struct" || field.name !== field.group) return [makeRow(field, part)];
    return field.fields.map((inner) => makeRow(inner, member(part, field, inner.name), words(field.name)));
  });
}

/** @param {string} name @param {Row[]} rows @returns {Group} */
function makeGroup(name, rows) {
  const badge = h("span", { class: "badge", title: "Fields that are set" });
  const title = name === "effect" ? "Whole effect" : words(name);
  const summary = h("summary", {}, title, badge);
  const element = h("details", { "data-group": name }, summary, ...(name === "color" ? [spriteHint(), gasHint()] : []), ...rows.map((row) => row.element));
  // The headings are already in the order of tabbing, so these are left out of it.
  const link = button(title, () => {
    search.value = "";
    update();
    element.open = true;
    element.scrollIntoView();
    summary.focus({ preventScroll: true });
  }, { class: "bare", tabindex: -1 });
  return { name, rows, badge, link, element };
}

/** @param {Group} group */
const countSet = (group) => group.rows.filter((row) => !isZero(row.field, row.binding.get())).length;

/** @param {Element} parent @returns {Row[]} */
const rowsIn = (parent) => [...parent.querySelectorAll(".row")].flatMap((element) => rowOf.get(element) ?? []);

/** @param {string} text */
const folded = (text) => text.toLowerCase().replaceAll("colour", "color");

/** Hides the rows that do not apply, or do not match the search. Names are searched first, and help only if none matches. */
function filter() {
  const terms = folded(search.value).split(/\s+/).filter(Boolean);
  const all = rowsIn(byId("form"));
  /** @param {(field: Field, name: string) => string} text */
  const matching = (text) => all.filter((row) => terms.every((term) => folded(text(row.field, row.name)).includes(term)));
  const byName = matching((field, name) => `${name} ${field.name} ${field.group} ${field.choices.map((choice) => choice.name).join(" ")}`);
  const found = byName.length ? byName : matching((field, name) => `${name} ${field.help}`);
  for (const row of all) {
    row.element.hidden = terms.length ? !found.some(({ element }) => element.contains(row.element) || row.element.contains(element)) : !applies(row);
  }
  for (const group of groups) group.element.hidden = group.rows.every((row) => row.element.hidden);
  byId("no-match").hidden = found.length > 0;
}

/** Opens the groups that are in use, or that the search has found something in. */
function fold() {
  for (const group of groups) group.element.open = search.value.trim() !== "" || group.name === "layer" || countSet(group) > 0;
}

/** The innermost row on the way to a field, such as "layers[1].life.max". @param {string} path */
function rowAt(path) {
  const rows = rowsIn(byId("form"));
  const holding = rows.filter((row) => `${path}.`.replaceAll("[", ".[").startsWith(`${row.binding.path().replaceAll("[", ".[")}.`));
  const visible = holding.filter((row) => !row.element.parentElement?.closest("div[hidden]:not(.row)"));
  return visible.at(-1) ?? rows.find((row) => row.binding.path().startsWith(`${path}.`));
}

/** @param {string} path */
const layerOf = (path) => Number(/^layers\[(\d+)\]/.exec(path)?.[1] ?? -1);

/** Shows a field, and gives it the focus. @param {string} path */
export function reveal(path) {
  if (state().effect.layers[layerOf(path)]) amend({ selected: layerOf(path) });
  search.value = "";
  update();
  const element = rowAt(path)?.element;
  element?.closest("details")?.setAttribute("open", "");
  element?.scrollIntoView({ block: "center" });
  const input = element?.querySelector("input, select, textarea, button");
  if (input instanceof HTMLElement) input.focus();
  if (input instanceof HTMLInputElement && input.type === "text") input.select();
}

/** @type {Element | null | undefined} */
let marked;

function markProblem() {
  const { problem } = playback;
  const row = problem && rowAt(problem.field);
  const message = row?.element.querySelector(":scope > .problem");
  if (marked && marked !== message) marked.textContent = "";
  marked = message;
  if (!problem) return dismiss("problem");
  const at = layerOf(problem.field);
  const field = problem.field.replace(/^layers\[\d+\]\.?/, "").split(".").map(words).join(" ");
  const text = `${field}${field && ": "}${problem.reason}.`;
  if (row && message && message.textContent !== text) {
    message.textContent = text;
    row.element.hidden = false;
    row.element.closest("details")?.setAttribute("open", "");
  }
  notify("problem", "error", `${at < 0 ? "" : `In ${layerName(at)}, `}${text} The last good effect plays on.`, { actions: { Show: () => reveal(problem.field) } });
}

/** What the groups were last folded for. @type {unknown[]} */
let foldedFor = [];

function update() {
  const { selected, opened, effect } = state();
  for (const group of groups) {
    for (const row of group.rows) row.update();
    group.badge.textContent = String(countSet(group) || "");
    group.link.classList.toggle("used", countSet(group) > 0);
  }
  filter();
  const subject = [selected, opened, effect.layers.length, search.value];
  if (subject.some((part, i) => part !== foldedFor[i])) fold();
  foldedFor = subject;
  byId("editing").textContent = layerName(selected);
  markProblem();
}

/** @param {Field} table */
export function startInspector(table) {
  const layerRows = rowsOf(elemField(memberField(table, "layers")), layerBinding);
  const names = new Set([...firstGroups, ...layerRows.map((row) => row.field.group)]);
  groups = [...names].map((name) => makeGroup(name || "other", layerRows.filter((row) => row.field.group === name)));
  groups.push(makeGroup("effect", rowsOf(table, effectBinding)));
  byId("form").replaceChildren(...groups.map((group) => group.element));
  byId("groups").replaceChildren(...groups.slice(1).map((group) => group.link));
  search.addEventListener("input", update);
  watch(update);
}
