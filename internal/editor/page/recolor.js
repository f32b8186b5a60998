// Changing the hue of whole layers. A layer's colour multiplies its sprite, so both must change.

import { fromHex, toHex } from "./controls/color.js";
import { button, byId, h } from "./dom.js";
import { addImages } from "./images.js";
import { call } from "./library.js";
import { attempt } from "./notices.js";
import { settled } from "./playback.js";
import { commit, hiddenLayers, layerBinding, selectedLayer, state, watch } from "./store.js";
import { asList, asRecord, elemField, memberField } from "./values.js";

/** The other orders of red, green and blue. */
const orders = [[2, 1, 0], [1, 2, 0], [0, 2, 1], [1, 0, 2], [2, 0, 1]];

/** @param {Color} color @param {number[]} order @returns {Color} */
function swapped(color, order) {
  const [r, g, b] = order.map((channel) => [color.r, color.g, color.b][channel]);
  return { r, g, b, a: color.a };
}

/** Changes every colour within a value. @param {Field} field @param {unknown} value @param {(color: Color) => Color} change @returns {unknown} */
function mapColors(field, value, change) {
  if (value === undefined) return value;
  if (field.kind === "color") return change(/** @type {Color} */ (value));
  if (field.kind === "optional") return mapColors(elemField(field), value, change);
  if (field.elem) return asList(value).map((item) => mapColors(elemField(field), item, change));
  if (!field.fields.length) return value;
  return Object.fromEntries(field.fields.map((part) => [part.name, mapColors(part, asRecord(value)[part.name], change)]).filter(([, part]) => part !== undefined));
}

/** What the library draws for a gas that has no Flame. @type {[number, string, number][]} */
const usualFlame = [[0.13, "#b01c00", 0], [0.21, "#e03804", 0.4], [0.34, "#fc6008", 0.75], [0.5, "#ff9418", 0.95], [0.72, "#ffd048", 1], [1, "#ffffe0", 1]];

/** Writes out a gas's usual flame, so that it can be changed. @param {Layer} layer */
function withFlame(layer) {
  if (!layer.gas || layer.gas.flame) return layer;
  return { ...layer, gas: { ...layer.gas, flame: usualFlame.map(([at, hex, alpha]) => ({ at, color: fromHex(hex, alpha) })) } };
}

/** A haze's sprite holds shifts, and no colours. @param {Layer} _ @param {number} i */
const isRecolored = (_, i) => !hiddenLayers()[i] && !state().effect.layers[i].distortion;

/** @param {EffectDocument} one a document with one image */
function keyOf(one) {
  addImages(one.images);
  return Object.keys(one.images)[0];
}

/** @param {Field} layerField @param {number[]} order */
async function recolor(layerField, order) {
  await settled();
  /** @type {Map<string | undefined, string>} */
  const keys = new Map();
  for (const key of state().effect.layers.filter(isRecolored).flatMap((layer) => [layer.sprite, layer.shape?.image])) {
    if (key && !keys.has(key)) keys.set(key, keyOf(await call("swapChannels", { key, order })));
  }
  const { effect } = state();
  const layers = effect.layers.map((layer, i) => {
    if (!isRecolored(layer, i)) return layer;
    const changed = /** @type {Layer} */ (mapColors(layerField, withFlame(layer), (color) => swapped(color, order)));
    if (changed.sprite) changed.sprite = keys.get(changed.sprite) ?? changed.sprite;
    if (changed.shape?.image) changed.shape.image = keys.get(changed.shape.image) ?? changed.shape.image;
    return changed;
  });
  commit({ effect: { ...effect, layers } });
}

/** The sum of the shown layers' colours, less their grey. @param {Field} layerField */
function mainColor(layerField) {
  const sum = fromHex("#000000");
  for (const layer of state().effect.layers.filter(isRecolored)) {
    mapColors(layerField, withFlame(layer), (color) => {
      for (const channel of /** @type {const} */ (["r", "g", "b"])) sum[channel] += color[channel] - Math.min(color.r, color.g, color.b);
      return color;
    });
  }
  const most = Math.max(sum.r, sum.g, sum.b);
  return most > 0 ? { r: sum.r / most, g: sum.g / most, b: sum.b / most, a: 1 } : undefined;
}

/** @param {Color} color */
function hueName({ r, g, b }) {
  const names = ["red", "orange", "yellow", "lime", "green", "sea green", "cyan", "blue", "deep blue", "violet", "magenta", "pink"];
  return names[(Math.round((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 6) / Math.PI) + 12) % 12];
}

/** @param {Field} table */
export function startRecolor(table) {
  const layerField = elemField(memberField(table, "layers"));
  const swatches = orders.map((order) => button("", () => attempt(() => recolor(layerField, order))));
  byId("recolor").append(h("span", {}, "Recolor"), ...swatches);
  watch(() => {
    const main = mainColor(layerField);
    swatches.forEach((swatch, i) => {
      const result = swapped(main ?? fromHex("#ff8000"), orders[i]);
      swatch.disabled = !main && !state().effect.layers.some((layer) => layer.sprite);
      swatch.style.background = `color-mix(in srgb, ${toHex(result)} 75%, #555)`;
      swatch.ariaLabel = `Recolor ${hueName(result)}`;
      swatch.title = `Turns the layers that are shown ${hueName(result)}, sprites included. Solo a layer to recolor it alone.`;
    });
  });
}

/** Says where a gas's fire is coloured, since its Color does not do that. */
export function gasHint() {
  const hint = h("p", { class: "hint" }, "In a gas, Color is the smoke's. The fire's is Flame, under Gas.");
  watch(() => (hint.hidden = !selectedLayer().gas));
  return hint;
}

/** Explains why a gradient cannot give a coloured sprite another hue, and offers a way. */
export function spriteHint() {
  /** Each sprite's key in greys, or "" if it has little colour, or is being looked at. @type {Map<string, string>} */
  const whites = new Map();
  const white = () => whites.get(selectedLayer().sprite ?? "");
  const hint = h("p", { class: "hint" }, "Color multiplies the sprite, which has colors of its own.",
    button("Make the sprite white", () => layerBinding.set({ ...selectedLayer(), sprite: white() })));
  async function update() {
    const { sprite, distortion } = selectedLayer();
    hint.hidden = !white() || Boolean(distortion);
    if (!sprite || distortion || whites.has(sprite)) return;
    whites.set(sprite, "");
    await settled();
    const grey = await call("bleach", sprite).catch(() => null); // a lost image is marked at its field
    if (grey) whites.set(sprite, keyOf(grey));
    await update();
  }
  watch(update);
  return hint;
}
