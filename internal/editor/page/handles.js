// The lines and handles on the preview, in the world's pixels: the emitter, the selected
// layer's shape and direction, and the scene's floor, wall and attractor.

import { layerBinding, sceneBinding, selectedLayer, state } from "./store.js";
import { clamp, snap } from "./values.js";

/** @typedef {{name: string, look: string, at: Point, move(to: Point, gesture?: Gesture): void}} Handle */
/** @typedef {{look: string, points: Point[]}} Line */
/** @typedef {{lines: Line[], handles: Handle[]}} Guides */

const degree = Math.PI / 180;
const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]];

/** @param {Point} from @param {number} angle @param {number} length */
const toward = (from, angle, length) => ({ x: from.x + length * Math.cos(angle), y: from.y + length * Math.sin(angle) });

/** @param {Point} from @param {Point} to */
const angleOf = (from, to) => Math.round(Math.atan2(to.y - from.y, to.x - from.x) / degree) * degree;

/** The same angle, within half a turn of zero. @param {number} angle */
const wrapped = (angle) => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));

/** @param {number} from @param {number} to @param {(angle: number) => Point} at */
const arc = (from, to, at) => Array.from({ length: 49 }, (_, i) => at(from + ((to - from) * i) / 48));

/** @param {Point} at */
const whole = (at) => ({ x: Math.round(at.x), y: Math.round(at.y) });

/** @param {Partial<Shape>} change @param {Gesture} [gesture] */
const setShape = (change, gesture) => layerBinding.set({ ...selectedLayer(), shape: { ...selectedLayer().shape, ...change } }, gesture);

/** @param {Shape} shape @param {Point} centre @param {number} zoom @returns {Guides} */
function shapeGuides(shape, centre, zoom) {
  const { kind = "point", rotation = 0, width = 0, height = 0, radius = 0, innerRadius = 0, aspect = 1 } = shape;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const place = (/** @type {number} */ x, /** @type {number} */ y) => ({ x: centre.x + x * cos - y * sin, y: centre.y + x * sin + y * cos });
  const local = (/** @type {Point} */ p) => ({ x: (p.x - centre.x) * cos + (p.y - centre.y) * sin, y: (p.y - centre.y) * cos - (p.x - centre.x) * sin });
  /** @type {Guides} */
  const { lines, handles } = { lines: [], handles: [] };
  /** @param {string} name @param {Point} at @param {(to: Point) => Partial<Shape>} change is given a point in the shape's axes */
  const add = (name, at, change) => handles.push({ name: `Shape ${name}`, look: "square", at, move: (to, gesture) => setShape(change(local(to)), gesture) });
  // The handle of a size near zero keeps clear of the emitter's.
  const clear = (/** @type {number} */ length) => Math.max(length, 18 / zoom);
  let extent = width / 2;

  if (["line", "path", "rectangle", "image"].includes(kind)) {
    const tall = kind === "rectangle" || kind === "image" ? height / 2 : 0;
    lines.push({ look: "shape", points: corners.map(([x, y]) => place(x * extent, y * tall)) });
    add("width", place(clear(extent), 0), (to) => ({ width: Math.round(2 * Math.max(to.x, 0)) }));
    if (kind === "rectangle" || kind === "image") add("height", place(0, clear(tall)), (to) => ({ height: Math.round(2 * Math.max(to.y, 0)) }));
  } else if (["disc", "ring", "cone"].includes(kind)) {
    const half = (shape.arc ?? (kind === "cone" ? Math.PI / 3 : 2 * Math.PI)) / 2;
    const on = (/** @type {number} */ r) => (/** @type {number} */ angle) => place(r * Math.cos(angle), r * aspect * Math.sin(angle));
    const [outer, inner] = [arc(-half, half, on(radius)), kind === "ring" ? [] : arc(half, -half, on(innerRadius))];
    if (half > Math.PI - 0.001 || kind === "ring") lines.push({ look: "shape", points: outer }, { look: "shape", points: inner });
    else lines.push({ look: "shape", points: [...outer, ...inner, outer[0]] });
    extent = radius;
    add("radius", place(clear(radius), 0), (to) => ({ radius: Math.max(Math.round(to.x), innerRadius) }));
    if (innerRadius) add("inner radius", place(innerRadius, 0), (to) => ({ innerRadius: clamp(Math.round(to.x), 0, radius) }));
    if (half < Math.PI - 0.001) add("arc", on(clear(radius) * 1.2)(half), (to) => ({ arc: Math.max(2 * Math.abs(angleOf({ x: 0, y: 0 }, { x: to.x, y: to.y / aspect })), degree) }));
    else if (radius) add("aspect", place(0, clear(radius * aspect)), (to) => ({ aspect: Math.max(snap(to.y / radius, 0.01), 0.01) }));
  } else {
    return { lines, handles };
  }
  handles.push({ name: "Shape rotation", look: "round small", at: place(-clear(extent) - 12 / zoom, 0), move: (to, gesture) => setShape({ rotation: angleOf(to, centre) }, gesture) });
  return { lines, handles };
}

/** @param {Layer} layer @param {Point} centre @param {number} zoom @returns {Guides} */
function directionGuides(layer, centre, zoom) {
  const { min, max } = layer.direction ?? { min: 0, max: 0 };
  // An outward direction is from the line out of the centre, which is shown along the shape's x axis.
  const base = layer.shape?.outward || layer.shape?.kind === "cone" ? layer.shape.rotation ?? 0 : 0;
  const [middle, half] = [(min + max) / 2, Math.min((max - min) / 2, Math.PI)];
  const at = (/** @type {number} */ angle, pixels = 72) => toward(centre, base + angle, pixels / zoom);
  /** @param {number} heading @param {number} spread @param {Gesture} [gesture] */
  const aim = (heading, spread, gesture) => layerBinding.set({ ...selectedLayer(), direction: { min: heading - spread, max: heading + spread } }, gesture);
  return {
    lines: [
      { look: "aim", points: [centre, at(middle, 96)] },
      { look: "spread", points: [centre, ...arc(middle - half, middle + half, at), centre] },
    ],
    handles: [
      { name: "Direction", look: "round aim", at: at(middle, 96), move: (to, gesture) => aim(wrapped(angleOf(centre, to) - base), half, gesture) },
      { name: "Spread", look: "round small aim", at: at(middle + half), move: (to, gesture) => aim(middle, Math.abs(wrapped(angleOf(centre, to) - base - middle)), gesture) },
    ],
  };
}

/** @param {Point} emitter @param {Point & {zoom: number}} view @returns {Guides} */
function sceneGuides(emitter, view) {
  const { scene } = state();
  const set = (/** @type {Scene} */ change, /** @type {Gesture | undefined} */ gesture) => sceneBinding.set({ ...state().scene, ...change }, gesture);
  const { x = 0, y = 0 } = scene.emitter ?? {};
  const [far, aside] = [4000 / view.zoom, 160 / view.zoom];
  /** @type {Guides} */
  const { lines, handles } = { lines: [], handles: [] };
  handles.push({ name: "Emitter", look: "emitter", at: scene.path ? { x, y } : emitter, move: (to, gesture) => set({ emitter: whole(to) }, gesture) });
  if (scene.floor !== undefined) {
    lines.push({ look: "solid", points: [{ x: view.x - far, y: scene.floor }, { x: view.x + far, y: scene.floor }] });
    handles.push({ name: "Floor", look: "square world", at: { x: view.x - aside, y: scene.floor }, move: (to, gesture) => set({ floor: whole(to).y }, gesture) });
  }
  if (scene.wall !== undefined) {
    lines.push({ look: "solid", points: [{ x: scene.wall, y: view.y - far }, { x: scene.wall, y: view.y + far }] });
    handles.push({ name: "Wall", look: "square world", at: { x: scene.wall, y: view.y - aside }, move: (to, gesture) => set({ wall: whole(to).x }, gesture) });
  }
  if (scene.attractor) {
    const at = { x: 0, y: 0, ...scene.attractor.position };
    lines.push({ look: "solid", points: arc(0, 2 * Math.PI, (angle) => toward(at, angle, scene.attractor?.absorb ?? 0)) });
    handles.push({ name: "Attractor", look: "round world", at, move: (to, gesture) => set({ attractor: { ...scene.attractor, position: whole(to) } }, gesture) });
  }
  return { lines, handles };
}

/**
 * @param {Point} emitter where it is now
 * @param {Point & {zoom: number}} view
 * @returns {Guides}
 */
export function guides(emitter, view) {
  const layer = selectedLayer();
  const parts = [sceneGuides(emitter, view)];
  if (layer.gas) {
    const { width = 256, height = 256, offset: { x = 0, y = 0 } = {} } = layer.gas;
    parts.push({ lines: [{ look: "spread", points: corners.map(([u, v]) => ({ x: emitter.x + x + (u * width) / 2, y: emitter.y + y + (v * height) / 2 })) }], handles: [] });
  }
  // A sub-emitter's particles are not born at the emitter, and a swarm's have no shape.
  if (!layer.parent && !layer.swarm) {
    const { x = 0, y = 0 } = layer.shape?.offset ?? {};
    const centre = { x: emitter.x + x, y: emitter.y + y };
    parts.push(shapeGuides(layer.shape ?? {}, centre, view.zoom));
    if (!layer.endRadius) parts.push(directionGuides(layer, centre, view.zoom));
    if (x || y) {
      /** @type {Handle["move"]} */
      const move = (to, gesture) => setShape({ offset: whole({ x: to.x - emitter.x, y: to.y - emitter.y }) }, gesture);
      parts.push({ lines: [{ look: "spread", points: [emitter, centre] }], handles: [{ name: "Shape offset", look: "square small", at: centre, move }] });
    }
  }
  return { lines: parts.flatMap((part) => part.lines), handles: parts.flatMap((part) => part.handles) };
}
