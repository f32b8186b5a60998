// The list of layers.

import { toHex } from "./controls/color.js";
import { arrowStep, button, byId, focusKey, h, iconButton, refill } from "./dom.js";
import { reveal } from "./inspector.js";
import { on } from "./library.js";
import { attempt } from "./notices.js";
import { playback } from "./playback.js";
import { amend, commit, hiddenLayers, layerName, newLayer, relink, selectedLayer, state, watch } from "./store.js";
import { clamp } from "./values.js";

const mostLayers = 64; // particles.MaxLayers

/** Each layer with what the editor keeps of it. */
function entries() {
  const { effect, hidden, solo } = state();
  return effect.layers.map((layer, i) => ({ layer, hidden: hidden[i], solo: solo[i] }));
}

/** @param {ReturnType<typeof entries>} list @param {number} selected */
function setEntries(list, selected) {
  commit({
    effect: { ...state().effect, layers: list.map((e) => e.layer) },
    hidden: list.map((e) => e.hidden),
    solo: list.map((e) => e.solo),
    selected: clamp(selected, 0, list.length - 1),
  });
}

/** Inserts layers, under names that are free. @param {Layer[]} layers @param {number} [at] */
export function addLayers(layers, at = state().effect.layers.length) {
  const list = entries();
  if (list.length + layers.length > mostLayers) throw new Error(`An effect has at most ${mostLayers} layers.`);
  const taken = new Set(list.map((e) => e.layer.name));
  /** @type {Map<string, string>} */
  const renamed = new Map();
  const named = layers.map((layer) => {
    const stem = (layer.name || "layer").replace(/ \d+$/, "");
    let name = layer.name || stem;
    for (let n = 2; taken.has(name); n++) name = `${stem} ${n}`;
    taken.add(name);
    if (layer.name) renamed.set(layer.name, name);
    return { ...layer, name };
  });
  const solo = list.some((e) => e.solo); // or they would not be seen
  setEntries(list.toSpliced(at, 0, ...named.map((layer) => ({ layer: relink(layer, renamed), hidden: false, solo }))), at + layers.length - 1);
}

export const copyLayer = () => attempt(() => addLayers([selectedLayer()], state().selected + 1));

function deleteLayer() {
  const { selected, effect } = state();
  if (effect.layers.length > 1) setEntries(entries().toSpliced(selected, 1), selected);
}

/** @param {number} from @param {number} to */
function moveLayer(from, to) {
  const list = entries();
  if (list[from] && list[to]) setEntries(list.toSpliced(from, 1).toSpliced(to, 0, list[from]), to);
}

const rename = () => reveal(`layers[${state().selected}].name`);

/** The colour of a layer's middle key. @param {Layer} layer */
export function layerColor(layer) {
  const colors = (layer.color ?? []).map((key) => key.color);
  return colors.length ? toHex(colors[Math.floor((colors.length - 1) / 2)]) : "#d8dae2";
}

/** @type {number[]} */
let live = [];
const dragType = "application/x-hibana-layer";

/** A gas has no particles to count. @param {number} i */
const countText = (i) => (state().effect.layers[i]?.gas ? "gas" : live[i]?.toLocaleString("en") ?? "");

/** @param {Layer} layer @param {number} i */
function layerRow(layer, i) {
  const { selected, hidden, solo } = state();
  const name = layerName(i);
  const swatch = h("i", { class: "swatch" });
  swatch.style.background = layerColor(layer);
  const pick = button(swatch, (event) => (event.detail === 2 ? rename() : amend({ selected: i })), {
    class: "name", "data-key": `name${i}`, "aria-current": i === selected, tabindex: i === selected ? 0 : -1,
    title: layer.parent ? `${name}, born from ${layer.parent.layer}` : name,
  });
  pick.append(h("span", {}, layer.parent ? `↳ ${name}` : name));
  pick.addEventListener("keydown", (event) => {
    const down = Math.sign(arrowStep(event)?.y ?? 0);
    if (down && event.altKey) moveLayer(i, i + down);
    else if (down) amend({ selected: clamp(i + down, 0, hidden.length - 1) });
    else if (event.key === "Delete") deleteLayer();
    else return event.key === "F2" && rename();
    queueMicrotask(() => focusKey(byId("layers"), `name${state().selected}`));
  });
  const tabindex = i === selected ? 0 : -1;
  const row = h("li", { draggable: "true" },
    pick,
    h("span", { class: "count", title: "Live particles" }, countText(i)),
    button("S", () => commit({ solo: solo.with(i, !solo[i]) }), { class: "bare solo", "aria-label": `Solo ${name}`, title: "Solo", "aria-pressed": solo[i], "data-key": `solo${i}`, tabindex }),
    iconButton(hidden[i] ? "eyeShut" : "eye", `Hide ${name}`, () => commit({ hidden: hidden.with(i, !hidden[i]) }), { title: "Hide in the preview", "aria-pressed": hidden[i], "data-key": `hide${i}`, tabindex }));
  row.classList.toggle("selected", i === selected);
  row.classList.toggle("muted", hiddenLayers()[i]);
  row.classList.toggle("invalid", playback.problem?.field.startsWith(`layers[${i}]`) ?? false);
  row.addEventListener("dragstart", (event) => event.dataTransfer?.setData(dragType, String(i)));
  row.addEventListener("dragover", (event) => event.preventDefault());
  row.addEventListener("drop", (event) => moveLayer(parseInt(event.dataTransfer?.getData(dragType) ?? ""), i));
  return row;
}

/** @param {() => unknown} takeLayers */
export function startLayers(takeLayers) {
  const list = byId("layers");
  const up = iconButton("up", "Move layer up, behind", () => moveLayer(state().selected, state().selected - 1));
  const down = iconButton("down", "Move layer down, in front", () => moveLayer(state().selected, state().selected + 1));
  const remove = iconButton("trash", "Delete layer", deleteLayer);
  byId("layer-tools").append(
    button("Add", () => attempt(() => addLayers([newLayer()])), { "aria-label": "Add layer" }),
    button("Take…", () => attempt(takeLayers), { title: "Take layers from a preset or a file" }),
    iconButton("copy", "Copy layer", copyLayer), up, down, remove);
  watch(() => {
    const { effect, selected } = state();
    refill(list, effect.layers.map(layerRow));
    [up.disabled, down.disabled, remove.disabled] = [selected === 0, selected === effect.layers.length - 1, effect.layers.length === 1];
  });
  on.figures.push((figures) => {
    live = figures.live;
    list.querySelectorAll(".count").forEach((count, i) => (count.textContent = countText(i)));
  });
}
