// Keeps the preview playing what the state describes.

import { images, imagesOf } from "./images.js";
import { call, on } from "./library.js";
import { messageOf, notify } from "./notices.js";
import { sceneForPreview } from "./scene.js";
import { announce, hiddenLayers, state, watch } from "./store.js";
import { equal } from "./values.js";

export const playback = {
  playing: true,
  speed: 1,
  /** Seconds into the effect. */
  now: 0,
  /** What is wrong with the effect. While there is something, the last good one plays. @type {Problem | null} */
  problem: null,
  /** The seconds that the timeline must show. */
  length: 3,
  once: false,
  travels: false,
};

/** What the preview has. @type {{effect?: Effect, hidden?: boolean[], scene?: Scene, picture?: string, images: Set<string>}} */
let sent = { images: new Set() };
let queue = Promise.resolve();

async function send() {
  const { effect, scene } = state();
  const hidden = hiddenLayers();
  if (scene !== sent.scene) {
    sent.scene = scene;
    const picture = scene.picture !== sent.picture && images.get(scene.picture ?? "");
    sent.picture = scene.picture;
    if (picture) await call("setBackdrop", picture);
    await call("setScene", sceneForPreview(scene));
  }
  if (effect === sent.effect && equal(hidden, sent.hidden)) return;
  Object.assign(sent, { effect, hidden });
  for (const [key, data] of Object.entries(imagesOf(effect))) {
    if (!sent.images.has(key)) await call("addImages", { [key]: data });
    sent.images.add(key);
  }
  const verdict = await call("setEffect", { effect, hidden });
  Object.assign(playback, verdict.problem ? { problem: verdict.problem } : verdict);
  announce();
}

/** Settles once the preview has the present state. */
export function settled() {
  queue = queue.then(send).catch((error) => notify("failure", "error", messageOf(error)));
  return queue;
}

/** @param {{playing?: boolean, speed?: number, seek?: number}} change */
export function setClock({ seek, ...change }) {
  Object.assign(playback, change, seek === undefined ? {} : { now: seek });
  void call("setClock", { playing: playback.playing, speed: playback.speed, seek });
  announce();
}

/** Pauses, and moves by some frames of 1/60 s. @param {number} frames */
export function step(frames) {
  setClock({ playing: false, seek: Math.max(Math.round(playback.now * 60) + frames, 0) / 60 });
}

export function startPlayback() {
  on.tick.push((seconds) => (playback.now = seconds));
  on.ready.push(() => {
    sent = { images: new Set() };
    queue = Promise.resolve();
    setClock({});
  });
  watch(settled);
}
