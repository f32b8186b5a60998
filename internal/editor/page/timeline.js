// The transport, and a track for each layer: its delay, its duration, its bursts and its particles' life.

import { format } from "./controls/number.js";
import { arrowStep, byId, drag, h, icon, iconButton, refill } from "./dom.js";
import { layerColor } from "./layers.js";
import { on } from "./library.js";
import { playback, setClock, step } from "./playback.js";
import { amend, announce, hiddenLayers, layerName, setLayer, state, watch } from "./store.js";
import { clamp, snap } from "./values.js";

/** The seconds across the timeline. It holds still during a drag. */
let span = 3;
let dragging = false;

/** @param {string} className @param {number} from @param {number} [to] seconds @param {HTMLElement} [element] */
function placed(className, from, to, element = h("i")) {
  element.className = className;
  element.style.left = `${(100 * from) / span}%`;
  if (to !== undefined) element.style.width = `${(100 * Math.max(Math.min(to, span) - from, 0)) / span}%`;
  return element;
}

/**
 * A button that changes a time when it is dragged, or with the arrow keys.
 * @param {number} at the layer
 * @param {string} what
 * @param {number} seconds
 * @param {(seconds: number) => Layer} change
 */
function timeHandle(at, what, seconds, change) {
  const name = `${layerName(at)} ${what}`;
  const handle = h("button", { type: "button", "aria-label": name, title: `${name}: ${format(seconds)} s`, "data-key": `${at} ${what}`, tabindex: at === state().selected ? 0 : -1 });
  /** @param {number} by @param {Gesture} [gesture] */
  const shift = (by, gesture) => setLayer(at, { ...state().effect.layers[at], ...change(Math.max(snap(seconds + by, 0.01), 0)) }, gesture);
  handle.addEventListener("pointerdown", (down) => {
    const width = byId("ruler").clientWidth;
    dragging = true;
    drag(down, (moved, _, gesture) => shift((moved.x / width) * span, gesture), () => {
      dragging = false;
      announce();
    });
  });
  handle.addEventListener("keydown", (event) => {
    const by = arrowStep(event)?.x;
    if (by) shift(by / 20, event.repeat ? playback : undefined);
  });
  return handle;
}

/** @param {Layer} layer */
const isSteady = (layer) => Boolean(layer.rate || layer.ratePerPixel || layer.minLive);

/** @param {Layer} layer */
const lastBurstOf = (layer) => Math.max(0, ...(layer.bursts ?? []).map((burst) => burst.time ?? 0));

/** @param {Layer} layer @returns {Span} */
const lifeOf = (layer) => (layer.life?.max ? layer.life : { min: 1, max: 1 });

/**
 * The seconds between which a layer may have births.
 * @param {Layer} layer
 * @param {number} [generations] left to follow, since an effect that is not valid may have a cycle
 * @returns {Span}
 */
function births(layer, generations = 4) {
  const parent = generations > 0 && layer.parent && state().effect.layers.find((other) => other.name === layer.parent?.layer);
  if (!parent) {
    const { delay = 0, duration = 0 } = layer;
    return { min: delay, max: layer.loop ? Infinity : delay + (duration || (isSteady(layer) ? Infinity : lastBurstOf(layer))) };
  }
  const [{ min, max }, life] = [births(parent, generations - 1), lifeOf(parent)];
  const atDeath = (layer.parent?.on ?? "death") === "death";
  return { min: min + (atDeath ? Math.max(life.min, 0) : 0), max: max + life.max };
}

/** @param {Layer} layer @param {number} at @returns {HTMLElement[]} */
function marks(layer, at) {
  const { delay = 0, duration = 0, bursts = [] } = layer;
  const [steady, lastBurst, born] = [isSteady(layer), lastBurstOf(layer), births(layer)];
  const life = placed("life", born.min, born.max + lifeOf(layer).max);
  if (layer.parent) {
    const title = `Born from ${layer.parent.layer}, on ${layer.parent.on ?? "death"}`;
    return [life, placed("emitting derived", born.min, born.max, h("i", { title }))];
  }
  const end = duration ? delay + duration : born.max;
  const result = [
    life,
    placed("emitting", delay, end, timeHandle(at, "delay", delay, (seconds) => ({ delay: seconds || undefined }))),
  ];
  const mostRepeats = 60;
  for (let n = 1; layer.loop && duration && n < mostRepeats && delay + n * duration < span; n++) {
    result.push(placed("emitting repeat", delay + n * duration, delay + (n + 1) * duration));
  }
  if (steady || duration) {
    // An endless layer's handle waits at the right, and dragging it in gives the layer an end.
    const shown = Math.min(end, span);
    const change = (/** @type {number} */ seconds) => ({ duration: delay + seconds >= span && !layer.loop && !duration ? undefined : Math.max(seconds, lastBurst, 0.01) });
    result.push(placed("end", shown, undefined, timeHandle(at, "duration", shown - delay, change)));
  }
  bursts.forEach((burst, i) => {
    const change = (/** @type {number} */ seconds) => ({ bursts: bursts.with(i, { ...burst, time: Math.min(seconds, duration || Infinity) || undefined }) });
    result.push(placed("burst", delay + (burst.time ?? 0), undefined, timeHandle(at, `burst ${i + 1}`, burst.time ?? 0, change)));
  });
  return result;
}

/** @param {Layer} layer @param {number} at */
function track(layer, at) {
  const row = h("div", { class: "lane" }, h("span", {}, layerName(at)), h("div", {}, ...marks(layer, at)));
  row.style.setProperty("--layer", layerColor(layer));
  row.classList.toggle("selected", at === state().selected);
  row.classList.toggle("muted", hiddenLayers()[at]);
  row.addEventListener("pointerdown", () => amend({ selected: at }));
  return row;
}

function ticks() {
  const interval = [0.05, 0.1, 0.25, 0.5, 1, 2, 5].find((seconds) => span / seconds <= 10) ?? 10;
  return Array.from({ length: Math.ceil(span / interval - 0.4) }, (_, i) => placed("tick", i * interval, undefined, h("small", {}, format(i * interval))));
}

export function startTimeline() {
  const play = iconButton("pause", "Pause", () => setClock({ playing: !playback.playing }));
  const speed = h("select", { "aria-label": "Playback speed" }, ...[0.1, 0.25, 0.5, 1, 2].map((factor) => h("option", { value: factor, selected: factor === 1 }, `${factor}×`)));
  const clock = h("output", { "aria-live": "off", "aria-label": "Time" });
  const kind = h("small");
  const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  byId("transport").append(
    iconButton("start", "Restart (R)", () => setClock({ seek: 0 })),
    iconButton("back", "Step back (,)", () => step(-1)), play, iconButton("forward", "Step forward (.)", () => step(1)),
    clock, speed, kind);
  speed.addEventListener("change", () => setClock({ speed: Number(speed.value) }));
  scrubber.addEventListener("input", () => setClock({ playing: false, seek: scrubber.valueAsNumber / 60 }));

  function showTime() {
    clock.textContent = `${playback.now.toFixed(2)} s`;
    scrubber.valueAsNumber = Math.round(playback.now * 60);
    scrubber.ariaValueText = clock.textContent;
    byId("playhead").style.left = `${100 * clamp(playback.now / span, 0, 1)}%`;
  }
  on.tick.push(showTime);
  let scrolledTo = 0; // a layer
  watch(() => {
    if (!dragging) span = Math.ceil(playback.length * 2.1) / 2;
    scrubber.max = String(span * 60);
    kind.textContent = playback.once ? `Plays once, for ${format(playback.length)} s` : "Plays for ever";
    const label = playback.playing ? "Pause" : "Play";
    if (play.ariaLabel !== label) play.replaceChildren(icon(playback.playing ? "pause" : "play"));
    [play.ariaLabel, play.title] = [label, `${label} (Space)`];
    byId("ticks").replaceChildren(...ticks());
    refill(byId("lanes"), state().effect.layers.map(track));
    if (scrolledTo !== state().selected) byId("lanes").children[state().selected].scrollIntoView({ block: "nearest" });
    scrolledTo = state().selected;
    showTime();
  });
}
