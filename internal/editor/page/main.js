// Starts the editor, and has its toolbar, its shortcuts and its drops.

import { setSprite } from "./controls/image.js";
import { button, byId, iconButton } from "./dom.js";
import { Drafts } from "./drafts.js";
import { showExport, showHelp } from "./export.js";
import { disk, exportStem, isUnsaved, openFile, openPicked, save, saveAs, session, show, watchDisk } from "./files.js";
import { isImage, readImage } from "./images.js";
import { startInspector } from "./inspector.js";
import { copyLayer, startLayers } from "./layers.js";
import { call, fetchJSON, on, startPreview } from "./library.js";
import { attempt, dismiss, messageOf, notify } from "./notices.js";
import { playback, setClock, startPlayback, step } from "./playback.js";
import { startRecolor } from "./recolor.js";
import { setPicture, startScene } from "./scene.js";
import { fitView, startStage } from "./stage.js";
import { chooseEffect, readPreset, takeLayers } from "./start.js";
import { canRedo, canUndo, recentHistory, restoreHistory, state, travel, watch } from "./store.js";
import { startTimeline } from "./timeline.js";

function startToolbar() {
  const undo = iconButton("undo", "Undo", () => travel(-1));
  const redo = iconButton("redo", "Redo", () => travel(1));
  byId("file-tools").append(button("New or open…", () => attempt(chooseEffect)), undo, redo);
  byId("save-tools").append(
    button("In a game, and keys", showHelp, { class: "bare" }),
    button("Export…", () => attempt(showExport)),
    session ? button("Save as…", () => attempt(saveAs)) : "",
    button("Save", () => attempt(save), { class: "primary", id: "save", title: session ? "Save (Ctrl+S)" : "Download (Ctrl+S)" }));
  watch(() => {
    const name = state().file || exportStem();
    [undo.disabled, redo.disabled] = [!canUndo(), !canRedo()];
    byId("file-name").textContent = name;
    byId("file-state").textContent = isUnsaved() ? "Unsaved changes" : disk.get(state().file)?.version ? "Saved" : session ? "Not saved yet" : "";
    byId("file-state").classList.toggle("unsaved", isUnsaved());
    document.title = `${isUnsaved() ? "• " : ""}${name} – Hibana editor`;
  });
}

/** With Ctrl or ⌘. @type {Record<string, (event: KeyboardEvent) => unknown>} */
const commands = {
  s: (event) => (event.shiftKey && session ? saveAs() : save()),
  z: (event) => travel(event.shiftKey ? 1 : -1),
  y: () => travel(1),
  d: copyLayer,
  o: chooseEffect,
};

/** Outside a text field. @type {Record<string, () => unknown>} */
const keys = {
  " ": () => setClock({ playing: !playback.playing }),
  r: () => setClock({ seek: 0 }),
  ",": () => step(-1),
  ".": () => step(1),
  f: () => fitView(),
  "/": () => byId("search").focus(),
  "?": showHelp,
};

/** Whether a click gave the focus. Space then plays or pauses, and does not press that control again. */
let clicked = false;

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const { target } = event;
  if (!(target instanceof HTMLElement) || event.altKey || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  const typing = target.matches("textarea, input:not([type=checkbox], [type=range], [type=color])");
  const withControl = event.ctrlKey || event.metaKey;
  const action = withControl ? commands[key] : keys[key];
  // Enter leaves a number selected, and a space would then erase it.
  const erases = key === " " && target instanceof HTMLInputElement && target.matches(".number input") && target.selectionStart === 0 && target.selectionEnd === target.value.length;
  const presses = key === " " && !clicked && target.matches("button, summary, [type=checkbox], [type=color]");
  const isOwn = withControl ? target.matches("textarea, #search") && "zy".includes(key) : (typing && !erases) || presses || target.matches("select");
  if (!action || isOwn) return;
  event.preventDefault();
  if (typing && !erases) target.dispatchEvent(new Event("change")); // what has been typed counts
  void attempt(() => action(event));
}

/** @param {DragEvent} event */
function drop(event) {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (event.defaultPrevented || !files.length) return;
  event.preventDefault();
  document.querySelector("dialog")?.close();
  const [file] = files;
  const asSprite = async () => setSprite({ sprite: await readImage(file) });
  void attempt(async () => {
    if (!files.every(isImage)) return openPicked(files);
    if (!(event.target instanceof Node && byId("stage").contains(event.target))) return asSprite();
    await setPicture(file);
    const instead = async () => {
      dismiss("status");
      if (state().scene.backdrop === "picture") travel(-1);
      await asSprite();
    };
    notify("status", "info", `${file.name} is now the backdrop.`, { brief: true, actions: { "Use it as the sprite instead": instead } });
  });
}

/** Writes a draft after every change. @param {Drafts} drafts */
function keepDrafts(drafts) {
  let kept = true;
  /** @type {unknown[]} */
  let written = [];
  watch(() => {
    const subject = [state(), disk.get(state().file)];
    if (subject.every((part, i) => part === written[i])) return;
    written = subject;
    drafts.write({ ...recentHistory(), disk }).then(() => (kept = true), (error) => {
      kept = false;
      notify("draft", "warning", `This browser cannot keep unsaved work, so save often: ${messageOf(error)}`);
    });
  });
  window.addEventListener("focus", () => drafts.forgetImages());
  window.addEventListener("beforeunload", (event) => !kept && isUnsaved() && event.preventDefault());
}

/** Opens what the command line named, or else the gallery. */
async function openFirst() {
  if (session?.preset) await show(await readPreset(session.preset), session.preset);
  else if (!session?.file || !(await openFile(session.file))) await chooseEffect();
}

/** Goes on from the draft after a reload, or if it has unsaved work. @param {Draft | undefined} draft */
async function resume(draft) {
  const reloaded = history.state === "started";
  history.replaceState("started", "");
  if (draft) {
    restoreHistory(draft);
    draft.disk.forEach((file, name) => disk.set(name, file));
  }
  if (!draft || !(reloaded || isUnsaved())) return openFirst();
  const startOver = () => {
    dismiss("restored");
    return openFirst();
  };
  if (isUnsaved()) notify("restored", "info", "Your unsaved work is restored.", { brief: true, actions: { [session?.file ? `Open ${session.file} as saved` : "Start another"]: startOver } });
  await fitView();
}

async function start() {
  /** @type {object} */
  const comments = await fetchJSON("comments.json");
  on.stopped.push((why) => notify("preview", "error", `The preview has stopped. ${why}`, { actions: { "Start it again": startPreview } }));
  on.ready.push(() => dismiss("preview"));
  startPreview();
  const drafts = new Drafts(JSON.stringify(session ? [session.folder, session.file, session.preset] : location.pathname));
  const draft = await drafts.read().catch(() => undefined); // the first write says that there are none
  const table = await call("form", comments);
  startInspector(table);
  on.ready.push(() => call("form", comments));
  startToolbar();
  startLayers(takeLayers);
  startRecolor(table);
  startScene();
  startStage();
  startTimeline();
  startPlayback();
  document.addEventListener("pointerdown", () => (clicked = true), { capture: true });
  document.addEventListener("keydown", (event) => (clicked &&= event.key !== "Tab"), { capture: true });
  document.addEventListener("keydown", shortcut);
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", drop);
  byId("loading").remove();
  const resumed = attempt(() => resume(draft));
  keepDrafts(drafts);
  await resumed;
  document.body.ariaBusy = "false";
  if (session) await watchDisk();
}

await attempt(start);
