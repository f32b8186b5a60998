// The gallery from which an effect is started, or layers are taken.

import { button, dialog, h, icon, pickFiles } from "./dom.js";
import { openFile, openPicked, readFile, readPicked, readSession, session, show, showWarnings } from "./files.js";
import { addImages } from "./images.js";
import { addLayers } from "./layers.js";
import { fetchJSON } from "./library.js";
import { attempt, dismiss, notify } from "./notices.js";
import { newLayer } from "./store.js";
import { words } from "./values.js";

/** @param {string} name @returns {Promise<EffectDocument>} */
export const readPreset = (name) => fetchJSON(`presets/${encodeURIComponent(name)}.json`);

/**
 * @param {string} title
 * @param {{blank?: () => unknown, preset(name: string): unknown, file(name: string): unknown, picked(files: File[]): unknown}} choose
 */
async function gallery(title, choose) {
  /** @type {string[]} */
  const presets = await fetchJSON("presets.json");
  const files = (session && (await readSession()))?.files ?? [];
  /** @param {() => unknown} action */
  const closing = (action) => async () => {
    box.close();
    notify("opening", "info", "Opening…");
    await attempt(action);
    dismiss("opening");
  };
  /** @param {string} name @param {Node} picture @param {() => unknown} action */
  const card = (name, picture, action) => {
    const element = button(picture, closing(action), { class: "card" });
    element.append(h("span", {}, name));
    return element;
  };
  const cards = h("div", { class: "cards" },
    choose.blank && card("From nothing", h("div", { class: "blank" }, icon("add")), choose.blank),
    ...presets.map((name) => card(words(name), h("img", { "data-src": `presets/${name}.png`, alt: "" }), () => choose.preset(name))));
  const pick = button("Choose files…", async () => {
    const picked = await pickFiles({ multiple: true });
    await closing(() => choose.picked(picked))();
  });
  const box = dialog(title, "gallery",
    cards,
    h("aside", {},
      h("h3", {}, "From a file"),
      h("p", {}, "Hibana's JSON or zip, .pex, .plist, libGDX .p, or pixi's JSON. Choose its images along with it, or drop them all on the page."),
      pick,
      files.length > 0 && h("h3", {}, "In this folder"),
      h("div", { class: "files" }, ...files.map((name) => button(name, closing(() => choose.file(name)), { class: "bare" })))));
  cards.querySelector("button")?.focus();
  const waiting = [...cards.querySelectorAll("img")];
  void Promise.all([loadInTurn(waiting), loadInTurn(waiting)]);
}

/**
 * The server draws each thumbnail when it is first asked. Asking for all at once would take every
 * connection that a browser allows, and the preset that is chosen would wait behind them.
 * @param {HTMLImageElement[]} waiting
 */
async function loadInTurn(waiting) {
  for (let image; (image = waiting.shift())?.isConnected; ) {
    image.src = image.dataset.src ?? "";
    await image.decode().catch(() => undefined); // the card still has its name
  }
}

export const chooseEffect = () => gallery("Start an effect", {
  blank: () => show({ effect: { layers: [newLayer()] }, images: {}, view: { MinX: -150, MinY: -220, MaxX: 150, MaxY: 60 } }, "effect"),
  preset: async (name) => show(await readPreset(name), name),
  file: openFile,
  picked: openPicked,
});

export const takeLayers = () => gallery("Take layers from another effect", {
  preset: async (name) => chooseLayers(await readPreset(name), name),
  async file(name) {
    const opened = (await readFile(name)).document;
    if (opened) chooseLayers(opened, name);
  },
  async picked(files) {
    const opened = await readPicked(files);
    chooseLayers(opened.document, opened.name);
  },
});

/** @param {EffectDocument} source @param {string} name */
function chooseLayers(source, name) {
  const { layers } = source.effect;
  const take = (/** @type {Layer[]} */ wanted) => {
    // A layer is nothing without those that it is born from, or rides.
    for (const layer of wanted) wanted.push(...layers.filter((other) => other.name && [layer.parent?.layer, layer.ride?.gas].includes(other.name) && !wanted.includes(other)));
    addImages(source.images);
    addLayers(layers.filter((layer) => wanted.includes(layer)));
    showWarnings(source, name);
  };
  if (layers.length === 1) return take([...layers]);
  const boxes = layers.map(() => h("input", { type: "checkbox" }));
  const submit = h("button", { class: "primary", disabled: true }, "Add");
  const form = h("form", {},
    ...layers.map((layer, i) => h("label", { class: "check" }, boxes[i], layer.name || `layer ${i + 1}`, layer.parent && h("small", {}, `born from ${layer.parent.layer}`))),
    h("footer", {}, button("Add all", () => finish([...layers])), submit));
  const box = dialog(`Layers of ${name}`, "narrow", form);
  const finish = (/** @type {Layer[]} */ wanted) => {
    box.close();
    void attempt(() => take(wanted));
  };
  form.addEventListener("change", () => (submit.disabled = !boxes.some((b) => b.checked)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    finish(layers.filter((_, i) => boxes[i].checked));
  });
  boxes[0].focus();
}
