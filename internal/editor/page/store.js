// The editor's state, and its history.

import { equal } from "./values.js";

const mostSteps = 500;

/** The effect that "from nothing" starts with, and the layer that Add makes. @returns {Layer} */
export const newLayer = () => ({
  name: "particles",
  rate: 40,
  life: { min: 0.8, max: 1.2 },
  speed: { min: 80, max: 140 },
  direction: { min: (-110 / 180) * Math.PI, max: (-70 / 180) * Math.PI },
  size: { min: 16, max: 24 },
  alphaOverLife: [{ at: 0, value: 1 }, { at: 1, value: 0 }],
});

/** The part of the state that opening an effect replaces. @param {Effect} effect */
export const showing = (effect) => ({
  effect,
  opened: effect,
  selected: 0,
  hidden: effect.layers.map(() => false),
  solo: effect.layers.map(() => false),
});

/** @type {State[]} */
let history = [{ ...showing({ layers: [newLayer()] }), file: "", stem: "effect", scene: {} }];
let index = 0;
/** @type {Gesture | undefined} */
let lastGesture;
/** @type {(() => void)[]} */
const listeners = [];
let announced = true;

export const state = () => history[index];
export const selectedLayer = () => state().effect.layers[state().selected];
export const canUndo = () => index > 0;
export const canRedo = () => index < history.length - 1;

/** Calls a function now, and after each change. @param {() => void} listener */
export function watch(listener) {
  listeners.push(listener);
  listener();
}

/** Calls the watchers once the present event is over. */
export function announce() {
  if (!announced) return;
  announced = false;
  queueMicrotask(() => {
    announced = true;
    for (const listener of listeners) listener();
  });
}

/** Makes a change that can be undone. @param {Partial<State>} change @param {Gesture} [gesture] */
export function commit(change, gesture) {
  const next = { ...state(), ...change };
  if (!equal(next, state())) {
    const kept = gesture && gesture === lastGesture ? index : index + 1;
    history = [...history.slice(0, kept), next].slice(-mostSteps);
    index = history.length - 1;
    lastGesture = gesture;
  }
  announce();
}

/** Makes a change that is no step of its own, such as selecting. @param {Partial<State>} change */
export function amend(change) {
  history = history.with(index, { ...state(), ...change });
  announce();
}

/** Gives a file to every step of the present effect, so that undo does not take it away. @param {string} file */
export function bindFile(file) {
  const { opened } = state();
  history = history.map((step) => (step.opened === opened ? { ...step, file } : step));
  announce();
}

/** @param {-1 | 1} direction */
export function travel(direction) {
  if (!history[index + direction]) return;
  // The layer that the step changed is the one to show.
  const { selected } = history[Math.max(index, index + direction)];
  index += direction;
  lastGesture = undefined;
  amend({ selected: Math.min(selected, state().effect.layers.length - 1) });
}

/** The latest steps, for a draft. */
export function recentHistory() {
  const first = Math.max(index - 100, 0);
  return { history: history.slice(first), index: index - first };
}

/** @param {{history: State[], index: number}} draft */
export function restoreHistory(draft) {
  ({ history, index } = draft);
  announce();
}

/** @type {Binding} */
export const effectBinding = {
  get: () => state().effect,
  path: () => "",
  set: (effect, gesture) => commit({ effect: /** @type {Effect} */ (effect) }, gesture),
};

/**
 * Changes a layer. If it is renamed, the layers that name it follow.
 * @param {number} at
 * @param {Layer} layer
 * @param {Gesture} [gesture]
 */
export function setLayer(at, layer, gesture) {
  const { effect } = state();
  const was = effect.layers[at].name;
  const layers = effect.layers.with(at, layer);
  const renamed = was && layer.name && !layers.some((other) => other.name === was);
  commit({ selected: at, effect: { ...effect, layers: renamed ? layers.map((other) => relink(other, new Map([[was, layer.name ?? ""]]))) : layers } }, gesture);
}

/** Renames the layers that a layer refers to. @param {Layer} layer @param {Map<string, string>} names */
export function relink(layer, names) {
  const linked = { ...layer };
  if (layer.parent) linked.parent = { ...layer.parent, layer: names.get(layer.parent.layer) ?? layer.parent.layer };
  if (layer.ride) linked.ride = { ...layer.ride, gas: names.get(layer.ride.gas) ?? layer.ride.gas };
  return linked;
}

/** The selected layer. @type {Binding} */
export const layerBinding = {
  get: selectedLayer,
  path: () => `layers[${state().selected}]`,
  set: (layer, gesture) => setLayer(state().selected, /** @type {Layer} */ (layer), gesture),
};

/** @type {Binding} */
export const sceneBinding = {
  get: () => state().scene,
  path: () => "scene",
  set: (scene, gesture) => commit({ scene: /** @type {Scene} */ (scene) }, gesture),
};

/** @param {number} at */
export const layerName = (at) => state().effect.layers[at]?.name || `layer ${at + 1}`;

/** Whether each layer is left out of the preview. */
export function hiddenLayers() {
  const { hidden, solo } = state();
  return solo.includes(true) ? solo.map((alone) => !alone) : hidden;
}
