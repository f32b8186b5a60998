// An image: from a drop, a picker or the built-in sprites. A flipbook's grid is drawn on it.

import { button, dialog, h, pickFiles, svg } from "../dom.js";
import { addImages, imageURL, readImage } from "../images.js";
import { fetchJSON } from "../library.js";
import { attempt } from "../notices.js";
import { layerBinding, selectedLayer } from "../store.js";
import { words } from "../values.js";

const spritePath = "layers[].sprite";

/** Gives the selected layer a sprite, with that sprite's frames and not the old one's. @param {Pick<Layer, "sprite" | "flipbook">} from */
export function setSprite({ sprite, flipbook }) {
  layerBinding.set({ ...selectedLayer(), sprite, flipbook });
}

/** @param {(layer: Layer) => void} choose */
async function chooseBuiltIn(choose) {
  /** @type {EffectDocument} */
  const sprites = await fetchJSON("sprites.json");
  addImages(sprites.images);
  const cards = [{ name: "soft dot" }, ...sprites.effect.layers].map((/** @type {Layer} */ layer) => {
    const { columns = 1, rows = 1 } = layer.flipbook ?? {};
    const frame = h("div", { class: layer.sprite ? "frame" : "frame dot" });
    if (layer.sprite) Object.assign(frame.style, { backgroundImage: `url(${imageURL(layer.sprite)})`, backgroundSize: `${100 * columns}% ${100 * rows}%` });
    const card = button(frame, () => {
      box.close();
      choose(layer);
    }, { class: "card" });
    card.append(h("span", {}, words(layer.name ?? ""), columns * rows > 1 && h("small", {}, ` ${columns * rows} frames`)));
    return card;
  });
  const box = dialog("Built-in sprites", "sprites", h("p", {}, "A layer's colour multiplies its sprite, so a white one takes any colour."), h("div", { class: "cards" }, ...cards));
  cards[0].focus();
}

/** @type {ControlMaker} */
export function imageControl(field, binding, name) {
  const isSprite = field.path === spritePath;
  const hasFrames = isSprite || field.path === "layers[].flipbook.motion";
  /** @param {File} file */
  const use = async (file) => (isSprite ? setSprite({ sprite: await readImage(file) }) : binding.set(await readImage(file)));
  const inline = h("span", { class: "parts" },
    button("Built-in…", () => attempt(() => chooseBuiltIn((layer) => (isSprite ? setSprite(layer) : binding.set(layer.sprite)))), { "aria-label": `${name}: built-in` }),
    button("File…", () => attempt(async () => use((await pickFiles({ accept: "image/*" }))[0])), { "aria-label": `${name}: file`, "data-field": field.path }));
  const picture = h("img", { alt: name, draggable: "false" });
  const grid = svg("path");
  const caption = h("small");
  const below = h("div", { class: "sheet" }, h("div", {}, picture, svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true }, grid)), caption);
  for (const target of [inline, below]) {
    target.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      void attempt(() => use(file));
    });
  }

  function update() {
    const key = binding.get();
    below.hidden = typeof key !== "string";
    if (typeof key !== "string") return;
    if (picture.src !== imageURL(key)) picture.src = imageURL(key);
    const { columns = 1, rows = 1 } = (hasFrames && selectedLayer().flipbook) || {};
    const lines = (/** @type {number} */ count, /** @type {(at: number) => string} */ line) => Array.from({ length: Math.min(count, 256) - 1 }, (_, i) => line((i + 1) / count)).join("");
    grid.setAttribute("d", lines(columns, (x) => `M${x} 0V1`) + lines(rows, (y) => `M0 ${y}H1`));
    caption.textContent = `${picture.naturalWidth} × ${picture.naturalHeight} px${columns * rows > 1 ? `\n${columns} × ${rows} frames` : ""}`;
  }
  picture.addEventListener("load", update);
  return { inline, below, update };
}
