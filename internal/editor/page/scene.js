// What surrounds the effect in the preview: a backdrop, a path, and things to meet.

import { fromHex } from "./controls/color.js";
import { button, byId, h, pickFiles } from "./dom.js";
import { readPicture } from "./images.js";
import { attempt } from "./notices.js";
import { makeRow } from "./rows.js";
import { commit, layerBinding, sceneBinding, selectedLayer, state, watch } from "./store.js";
import { makeField, member } from "./values.js";

/** @type {Record<string, Color>} */
const backdrops = { dark: fromHex("#181a24"), black: fromHex("#000000"), grey: fromHex("#808080"), white: fromHex("#ffffff"), sky: fromHex("#78b4e6") };
const [usualRadius, usualLap] = [180, 3]; // px and s, as hibana render moves a trail

/** @param {string} name @param {string[]} choices @param {string} help */
const choice = (name, choices, help) => makeField(name, "choice", { help, choices: choices.map((option) => ({ name: option, help: "" })) });

/** @param {string} name @param {string} unit @param {string} help */
const vector = (name, unit, help) => makeField(name, "vector", { help, fields: ["x", "y"].map((axis) => makeField(axis, "number", { unit })) });

/** @param {Field} elem @param {string} help */
const optional = (elem, help) => makeField(elem.name, "optional", { elem, help });

const sceneField = makeField("scene", "struct", {
  fields: [
    choice("backdrop", [...Object.keys(backdrops), "checker", "color", "picture"], "What is behind the effect. Drop a screenshot of your game on the preview to see it there."),
    makeField("color", "hue", { help: "The backdrop's colour." }),
    optional(makeField("night", "number", { min: 0, max: 1 }), "Darkens the backdrop to this much ambient light, to show the layers that cast Light or are Lit."),
    vector("emitter", "px", "Where the emitter is. Drag it in the preview to see the effect move."),
    choice("path", ["still", "line", "circle", "eight"], "Sends the emitter round and round, to try a trail."),
    makeField("pathRadius", "number", { unit: "px", min: 0, default: usualRadius, help: "How far the path reaches." }),
    makeField("lapTime", "number", { unit: "s", min: 0.1, default: usualLap, help: "The seconds for one lap." }),
    optional(makeField("floor", "number", { unit: "px" }), "A level line at this y, for layers that have a collision response."),
    optional(makeField("wall", "number", { unit: "px" }), "An upright line at this x, for layers that have a collision response."),
    optional(makeField("ground", "number", { unit: "px" }), "The ground of a top-down game, at this z."),
    optional(makeField("wind", "struct", {
      fields: [vector("velocity", "px/s", "The steady wind, in px/s."), makeField("gust", "number", { min: 0, max: 10, help: "The most that gusts add or take away, as a fraction of the wind." })],
    }), "Moving air, for layers that have a Wind above 0."),
    optional(makeField("attractor", "struct", {
      fields: [
        vector("position", "px", "Drag it in the preview."),
        makeField("strength", "number", { unit: "px/s²", help: "Its pull. Below zero it repels." }),
        makeField("swirl", "number", { unit: "px/s²", help: "Its push clockwise round itself." }),
        makeField("absorb", "number", { unit: "px", min: 0, help: "Ends the particles that come this near." }),
      ],
    }), "A point that pulls the layers that have an Attraction."),
  ],
});

/** The scene as preview/scene.go takes it. @param {Scene} scene */
export function sceneForPreview(scene) {
  const { r, g, b } = scene.backdrop === "color" ? scene.color ?? backdrops.black : backdrops[scene.backdrop ?? ""] ?? backdrops.dark;
  return {
    ...scene,
    color: [r, g, b].map((channel) => Math.round(255 * channel)),
    path: { kind: scene.path, radius: scene.pathRadius ?? usualRadius, seconds: scene.lapTime ?? usualLap },
  };
}

/** @param {File} file */
export async function setPicture(file) {
  const picture = await readPicture(file);
  commit({ scene: { ...state().scene, backdrop: "picture", picture } });
}

/**
 * A layer ignores the scene unless it asks for it. These offer to make it ask.
 * @type {{label: string, needed(scene: Scene, layer: Layer): unknown, change: Layer}[]}
 */
const offers = [
  {
    label: "Make this layer bounce",
    needed: (scene, layer) => (scene.floor ?? scene.wall ?? scene.ground) !== undefined && !layer.collision?.response && !layer.gas, // a gas always meets walls
    change: { collision: { response: "bounce", restitution: 0.5, friction: 0.2 } },
  },
  { label: "Let the wind blow this layer", needed: (scene, layer) => scene.wind && !layer.wind, change: { wind: 1.5 } },
  { label: "Attract this layer", needed: (scene, layer) => scene.attractor && !layer.attraction, change: { attraction: 1 } },
];

export function startScene() {
  const rows = sceneField.fields.map((field) => makeRow(field, member(sceneBinding, sceneField, field.name), "Scene"));
  const picker = button("Choose a screenshot…", () => attempt(async () => setPicture((await pickFiles({ accept: "image/*" }))[0])));
  const buttons = offers.map((offer) => button(offer.label, () => layerBinding.set({ ...selectedLayer(), ...offer.change })));
  const [first, ...rest] = rows.map((row) => row.element);
  byId("scene").append(first, h("div", { class: "offers" }, picker), ...rest, h("div", { class: "offers" }, ...buttons));
  watch(() => {
    const { scene } = state();
    /** @type {Record<string, boolean>} */
    const unused = { color: scene.backdrop !== "color", pathRadius: !scene.path, lapTime: !scene.path };
    for (const row of rows) {
      row.element.hidden = unused[row.field.name] ?? false;
      row.update();
    }
    picker.hidden = scene.backdrop !== "picture";
    offers.forEach((offer, i) => (buttons[i].hidden = !offer.needed(scene, selectedLayer())));
  });
}
