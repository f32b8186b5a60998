// The way to the library, which runs as wasm in the preview's frame. preview/main.go is the other side.

import { byId } from "./dom.js";

/** @type {(dispatch: Dispatch) => void} */
let connect;
/** @type {Promise<Dispatch>} */
let dispatcher = new Promise((resolve) => (connect = resolve));

/** What the preview reports. Other modules add listeners. */
export const on = {
  /** The frame has started, or has started again and forgotten everything. @type {(() => void)[]} */
  ready: [],
  /** @type {((why: string) => void)[]} */
  stopped: [],
  /** @type {((seconds: number, emitter: Point) => void)[]} */
  tick: [],
  /** @type {((figures: Figures) => void)[]} */
  figures: [],
  /** @type {((task: string, done: number) => void)[]} */
  progress: [],
};

window.hibanaHost = {
  ready(dispatch) {
    connect(dispatch);
    dispatcher = Promise.resolve(dispatch);
    queueMicrotask(() => on.ready.forEach((listener) => listener()));
  },
  stopped(why) {
    dispatcher = new Promise((resolve) => (connect = resolve));
    on.stopped.forEach((listener) => listener(why));
  },
  tick: (seconds, x, y) => on.tick.forEach((listener) => listener(seconds, { x, y })),
  figures: (json) => on.figures.forEach((listener) => listener(JSON.parse(json))),
  progress: (task, done) => on.progress.forEach((listener) => listener(task, done)),
};

/** Starts the preview, or starts it again. */
export function startPreview() {
  byId("preview").setAttribute("src", "preview.html");
}

/**
 * @template {keyof Calls} K
 * @param {K} name
 * @param {Calls[K][0]} request
 * @returns {Promise<Calls[K][1]>}
 */
export async function call(name, request) {
  const dispatch = await dispatcher;
  /** @type {Reply<Calls[K][1]>} */
  const reply = JSON.parse(await new Promise((resolve) => dispatch(name, JSON.stringify(request), resolve)));
  if (reply.error) throw new Error(reply.error);
  return reply.value;
}

/**
 * Gets one of the site's files, or an answer from the server.
 * @template T
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<T>}
 */
export async function fetchJSON(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
