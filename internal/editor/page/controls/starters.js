// What a part of an effect starts as when it is switched on, or added to a list.

import { selectedLayer, state } from "../store.js";
import { zero } from "../values.js";
import { fromHex } from "./color.js";

/** For the fields whose zero value is not valid, or shows nothing. @type {Record<string, () => unknown>} */
const starters = {
  "layers[].bursts[]": () => ({ count: 30 }),
  "layers[].sizeTo": () => ({ to: selectedLayer().size ?? { min: 16, max: 16 } }),
  "layers[].parent"() {
    const { effect, selected } = state();
    const parent = effect.layers.findLast((layer, i) => i < selected && layer.name) ?? effect.layers.find((layer, i) => i !== selected && layer.name);
    return { layer: parent?.name ?? "", on: selectedLayer().rate ? "trail" : undefined };
  },
  "layers[].gas": () => ({ offset: { y: -90 }, fuel: 1, soot: 0.2, buoyancy: 500, vorticity: 5 }),
  "layers[].ride": () => ({ gas: state().effect.layers.find((layer) => layer.gas)?.name ?? "" }),
  "layers[].shader.uniforms[]": () => ({ name: "", value: [0] }),
  night: () => 0.15,
  "layers[].swarm": () => ({
    colors: [fromHex("#ff8040"), fromHex("#40a0ff")],
    attraction: [[0.6, -0.4], [0.5, 0.2]],
    minRadius: [[12, 12], [12, 12]],
    maxRadius: [[60, 60], [60, 60]],
    size: { x: 480, y: 360 },
    walls: "wrap",
  }),
  floor: () => 30,
  wall: () => 120,
  wind: () => ({ velocity: { x: 80 }, gust: 0.5 }),
  attractor: () => ({ position: { x: 100, y: -120 }, strength: 600 }),
};

/** @param {Field} field */
export function starter(field) {
  return starters[field.path]?.() ?? (field.kind === "color" ? fromHex("#ffffff") : zero(field));
}
