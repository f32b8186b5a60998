// A scene's page. The address alone says how the scene is started: the form and the player are
// both set from it, so they agree after Back, Forward and a reload.

import { Controls } from "./controls.js";
import { element, find, setText } from "./dom.js";
import { Gestures } from "./gestures.js";

const stage = find("#stage"), notice = find("#notice"), message = find("#message"), status = find("#status"), output = find("#output");
/** @type {HTMLFormElement} */
const form = find("form");
/** @type {HTMLInputElement} */
const picker = find("#picker");
const fields = [...form.querySelectorAll("input")];
const backends = [...find("#backends").querySelectorAll("button")];
const loading = notice.textContent ?? "";

/** @type {HTMLIFrameElement | undefined} */
let player;
/** What the scene has yet to take. It is undefined unless the scene is running. @type {Input[] | undefined} */
let queue;

/** @param {Input} input */
const send = (input) => void queue?.push(input);
const controls = new Controls(send), gestures = new Gestures(send);

/** @type {Host} */
const host = {
  takeInput: () => (queue?.length ? JSON.stringify(queue.splice(0)) : null),
  show(json) {
    /** @type {SceneState} */
    const state = JSON.parse(json);
    queue ??= [];
    stage.dataset.state = "running";
    setText(notice, "");
    controls.show(state.controls);
    gestures.show(state);
    setText(status, state.status);
    status.dataset.report = state.report;
    setText(message, state.message.text);
    message.classList.toggle("failed", state.message.failed);
  },
  print(text) {
    output.textContent = (output.textContent + text).slice(-4000);
  },
  stopped: (why) => end("stopped", why),
};

/** Ends the scene, and leaves a line in its place. @param {"loading" | "stopped"} state @param {string} line */
function end(state, line) {
  player?.remove();
  player = queue = undefined;
  controls.show([]);
  gestures.show({ width: 0, height: 0 });
  stage.dataset.state = state;
  notice.textContent = line;
  message.textContent = status.textContent = status.dataset.report = "";
}

function showSettings() {
  const query = new URLSearchParams(location.search);
  for (const field of fields) field.value = query.get(field.name) ?? "";
  const backend = query.get("backend")?.trim().toLowerCase() || "auto";
  for (const button of backends) button.setAttribute("aria-pressed", String(button.value === backend));
  const shared = new URLSearchParams([...query].filter(([name]) => name === "backend" || name === "seed"));
  for (const link of find(".scenes").querySelectorAll("a")) link.search = String(shared);
}

function start() {
  end("loading", loading);
  output.textContent = "";
  showSettings();
  // A new frame adds nothing to the history, as a new address for the old one would.
  player = Object.assign(element("iframe"), { src: `player/${location.search}`, title: "The picture", tabIndex: -1, hibanaHost: host });
  stage.prepend(player);
}

/** Starts again with what is in the form. @param {string} [backend] */
function restart(backend) {
  const query = new URLSearchParams(location.search), before = String(query);
  if (backend) query.set("backend", backend);
  for (const { name, value } of fields) {
    if (value.trim()) query.set(name, value.trim());
    else query.delete(name);
  }
  if (String(query) !== before) history.pushState(null, "", `?${query}`);
  start();
}

/** @param {File | undefined} file */
function load(file) {
  if (file) player?.contentWindow?.hibanaLoad?.(file);
}

form.addEventListener("change", () => restart());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  restart();
  stage.focus();
});
for (const button of backends) {
  button.addEventListener("click", () => {
    restart(button.value);
    stage.scrollIntoView({ block: "nearest" });
  });
}
// A click on a button gives the focus to the picture. On the button, Space would press it again.
addEventListener("mousedown", (event) => {
  if (!(event.target instanceof Element && event.target.closest("button, summary"))) return;
  event.preventDefault();
  stage.focus({ preventScroll: true });
});

picker.addEventListener("change", () => {
  load(picker.files?.[0]);
  picker.value = ""; // or the same file could not be picked twice
});
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => {
    if (!player?.contentWindow?.hibanaLoad || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") load(event.dataTransfer.files[0]);
  });
}

addEventListener("popstate", start);
addEventListener("pageshow", showSettings); // a page that the browser kept has whatever was last typed
const scenes = find(".scenes"), current = find("[aria-current]");
scenes.scrollLeft = current.offsetLeft - scenes.offsetLeft - (scenes.clientWidth - current.offsetWidth) / 2;
start();
