// The preview's camera, and what is laid over it: handles, tools and figures.

import { arrowStep, button, byId, drag, h, iconButton, refill, svg } from "./dom.js";
import { guides } from "./handles.js";
import { call, on } from "./library.js";
import { attempt, dismiss, notify } from "./notices.js";
import { playback, settled } from "./playback.js";
import { state, watch } from "./store.js";
import { clamp } from "./values.js";

/** x and y are the point of the world in the middle of the stage. */
const view = { x: 0, y: -80, zoom: 1, bounds: false, handles: true };
/** Where the emitter is in the world, on its path. */
let emitter = { x: 0, y: 0 };

const stage = byId("stage");
const zoomButton = button("", () => setView({ zoom: 1 }), { class: "bare zoom", title: "Show at the size in a game" });
const boundsButton = button("Bounds", () => setView({ bounds: !view.bounds }), { class: "bare" });
const handlesButton = button("Handles", () => setView({ handles: !view.handles }), { class: "bare" });

/** @param {Partial<typeof view>} change */
function setView(change) {
  Object.assign(view, change);
  void call("setView", view);
  zoomButton.textContent = `${Math.round(100 * view.zoom)}%`;
  [boundsButton.ariaPressed, handlesButton.ariaPressed] = [String(view.bounds), String(view.handles)];
  drawGuides();
}

/** @param {number} factor @param {Point} [about] pixels from the middle of the stage */
function zoomBy(factor, about = { x: 0, y: 0 }) {
  const zoom = clamp(view.zoom * factor, 1 / 32, 32);
  const shift = 1 / view.zoom - 1 / zoom;
  setView({ zoom, x: view.x + about.x * shift, y: view.y + about.y * shift });
}

/** Frames the effect and its emitter. @param {Bounds} [known] where it shows */
export async function fitView(known) {
  await settled();
  const box = known ?? (await call("frame", {})) ?? { MinX: -200, MinY: -200, MaxX: 200, MaxY: 200 };
  const [left, top, right, bottom] = [Math.min(box.MinX, 0), Math.min(box.MinY, 0), Math.max(box.MaxX, 0), Math.max(box.MaxY, 0)];
  const fit = 0.8 * Math.min(stage.clientWidth / (right - left), stage.clientHeight / (bottom - top));
  const { x = 0, y = 0 } = state().scene.emitter ?? {};
  setView({ x: x + (left + right) / 2, y: y + (top + bottom) / 2, zoom: fit >= 0.8 ? clamp(Math.floor(fit * 2) / 2, 1, 3) : Math.max(fit, 1 / 32) });
}

/** @param {import("./handles.js").Handle} handle @param {(at: Point) => Point} toStage */
function handleButton(handle, toStage) {
  const element = h("button", { type: "button", class: `handle ${handle.look}`, "aria-label": handle.name, title: handle.name, "data-key": handle.name });
  const { x, y } = toStage(handle.at);
  element.style.translate = `${x}px ${y}px`;
  /** @param {Point} by pixels of the stage @param {Gesture} [gesture] */
  const move = (by, gesture) => handle.move({ x: handle.at.x + by.x / view.zoom, y: handle.at.y + by.y / view.zoom }, gesture);
  element.addEventListener("pointerdown", (down) => {
    down.stopPropagation();
    if (down.button === 0) drag(down, (moved, _, gesture) => move(moved, gesture));
  });
  element.addEventListener("keydown", (event) => {
    const step = arrowStep(event);
    if (step) move({ x: 3 * step.x, y: 3 * step.y }, event.repeat ? stage : undefined);
  });
  return element;
}

function drawGuides() {
  const { lines, handles } = view.handles ? guides(emitter, view) : { lines: [], handles: [] };
  const toStage = (/** @type {Point} */ at) => ({ x: (at.x - view.x) * view.zoom, y: (at.y - view.y) * view.zoom });
  const paths = lines.map(({ look, points }) => svg("polyline", { class: look, points: points.map(toStage).map(({ x, y }) => `${x},${y}`).join(" ") }));
  byId("guides").replaceChildren(...paths);
  refill(byId("handles"), handles.map((handle) => handleButton(handle, toStage)));
}

/** @param {Figures} figures */
function showFigures({ live, overwritten, millis, drawCalls, fps, backend, notice }) {
  const count = (/** @type {number} */ n) => n.toLocaleString("en");
  const parts = [
    `${count(live.reduce((sum, n) => sum + n, 0))} live`,
    overwritten > 0 && `${count(overwritten)} overwritten`,
  ];
  if (playback.playing) parts.push(`${millis.toFixed(1)} ms a frame, on ${backend === "cpu" ? "the CPU" : backend}`, `${drawCalls} draw call${drawCalls === 1 ? "" : "s"}`, `${Math.round(fps)} fps`);
  byId("figures").replaceChildren(...parts.flatMap((part) => (part ? h("span", {}, part) : [])));
  if (notice) notify("library", "warning", notice);
  else dismiss("library");
}

export function startStage() {
  byId("view-tools").append(
    handlesButton, boundsButton,
    iconButton("remove", "Zoom out", () => zoomBy(1 / 1.25)), zoomButton, iconButton("add", "Zoom in", () => zoomBy(1.25)),
    iconButton("fit", "Fit the effect (F)", () => attempt(fitView)));
  stage.addEventListener("pointerdown", (down) => {
    const from = { ...view };
    drag(down, (moved) => setView({ x: from.x - moved.x / view.zoom, y: from.y - moved.y / view.zoom }));
  });
  stage.addEventListener("wheel", (event) => {
    event.preventDefault();
    const box = stage.getBoundingClientRect();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    zoomBy(Math.exp(-pixels / 600), { x: event.clientX - box.left - box.width / 2, y: event.clientY - box.top - box.height / 2 });
  }, { passive: false });
  stage.addEventListener("keydown", (event) => {
    const step = arrowStep(event);
    if (step) setView({ x: view.x + (10 * step.x) / view.zoom, y: view.y + (10 * step.y) / view.zoom });
  });
  on.tick.push((_, at) => {
    if (at.x === emitter.x && at.y === emitter.y) return;
    emitter = at;
    drawGuides();
  });
  on.figures.push(showFigures);
  on.ready.push(() => setView({}));
  setView({});
  watch(drawGuides);
}
