// Opening and saving: through the server if there is one, and otherwise by picker and download.

import { button, dialog, download, h, toBase64 } from "./dom.js";
import { addImages, checkSize, imagesOf } from "./images.js";
import { call, fetchJSON } from "./library.js";
import { attempt, dismiss, messageOf, notify } from "./notices.js";
import { playback, setClock, settled } from "./playback.js";
import { fitView } from "./stage.js";
import { amend, announce, bindFile, commit, showing, state } from "./store.js";
import { equal } from "./values.js";

/** The files that have been read or written, by name. @type {Map<string, OnDisk>} */
export const disk = new Map();

/** Null for the static page, which has no server. @returns {Promise<Session | null>} */
export const readSession = () => ask("session.json");

/** The server's session as the page started. */
export const session = await readSession();

/** @template T @param {string} url @returns {Promise<T>} */
async function ask(url) {
  /** @type {Reply<T>} */
  const reply = await fetchJSON(url);
  if (reply.error) throw new Error(reply.error);
  return reply.value;
}

/** @param {string} name @returns {Promise<{document: EffectDocument | null, version: string, native: boolean}>} */
export const readFile = (name) => ask(`file?${new URLSearchParams({ name })}`);

/** @param {File[]} files */
export async function readPicked(files) {
  files.forEach(checkSize);
  return call("openFiles", Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await toBase64(file)]))));
}

/** @param {string} name */
const stemOf = (name) => name.replace(/^.*\//, "").replace(/\.[^.]*$/, "");

/** The name for exports, without an extension. */
export const exportStem = () => stemOf(state().file) || state().stem;

export function isUnsaved() {
  const { effect, opened, file } = state();
  return !equal(effect, disk.get(file)?.effect ?? opened);
}

/** A file that was named on the command line, and is still to be made. */
function awaitedFile() {
  const { file } = state();
  return disk.get(file)?.version ? "" : file;
}

/**
 * Replaces the effect, as one step of undo.
 * @param {EffectDocument} opened
 * @param {string} name of what it came from
 * @param {string} [file] that Save writes
 * @param {string} [stem] of the name that Save suggests, if there is no file
 */
export async function show(opened, name, file = awaitedFile(), stem = stemOf(name)) {
  const gesture = {};
  if (isUnsaved()) notify("status", "info", "Undo brings back the unsaved effect that you had.", { brief: true });
  addImages(opened.images);
  commit({ ...showing(opened.effect), file, stem }, gesture);
  dismiss("disk");
  showWarnings(opened, name);
  await settled();
  const { scene } = state();
  commit({ scene: { ...scene, emitter: undefined, path: playback.travels ? "eight" : undefined } }, gesture);
  setClock({ playing: true, seek: 0 });
  await fitView(opened.view);
}

/** @param {EffectDocument} opened @param {string} name */
export function showWarnings({ warnings }, name) {
  dismiss("warnings");
  if (warnings) notify("warnings", "warning", `${name} has ${warnings.length} warning${warnings.length > 1 ? "s" : ""}:`, { details: warnings });
}

/** Opens a file of the server's folder, and reports whether it exists. @param {string} name */
export async function openFile(name) {
  const { document: opened, version, native } = await readFile(name);
  disk.set(name, { version, effect: opened?.effect });
  if (!opened) {
    amend({ file: name });
    return false;
  }
  // Saving over a file whose images were not read would drop their names from it.
  const isJSON = /\.json$/i.test(name);
  const file = native && isJSON && !opened.lostImages ? name : "";
  await show(opened, name, file, isJSON && !file ? `${stemOf(name)}-edited` : stemOf(name));
  return true;
}

/** @param {File[]} files */
export async function openPicked(files) {
  const opened = await readPicked(files);
  await show(opened.document, opened.name);
}

/** Waits for the library's verdict, and fails if the effect is not valid. */
export async function requireValid() {
  await settled();
  if (playback.problem) throw new Error(`Mend the marked field first. ${playback.problem.field} ${playback.problem.reason}.`);
}

export async function downloadEffect() {
  await requireValid();
  const { effect } = state();
  download(await call("export", { format: "json", stem: exportStem(), effect }));
  if (!session) amend({ opened: effect });
}

/** Counts the starts and ends of saves, so that one is not taken for someone else's change. It is odd during one. */
let saves = 0;

/**
 * Writes the effect, if the file is missing or has the given version.
 * @param {string} name
 * @param {string} version
 * @returns {Promise<string | undefined>} the version on disk, if that is another
 */
async function write(name, version) {
  await requireValid();
  if (saves % 2) throw new Error("The last save is still under way.");
  const { effect } = state();
  const images = imagesOf(effect);
  saves++;
  try {
    /** @type {Reply<string>} */
    const reply = await fetchJSON(`file?${new URLSearchParams({ name, version })}`, { method: "PUT", body: JSON.stringify({ effect, images }) });
    if (reply.conflict !== undefined) return reply.conflict;
    if (reply.error) throw new Error(reply.error);
    disk.set(name, { version: reply.value, effect });
  } finally {
    saves++;
  }
  bindFile(name);
  dismiss("disk");
  const withImages = Object.keys(images).length ? ", with its images," : "";
  notify("status", "info", `Saved ${name}${withImages} in ${session?.folder}`, { brief: true });
  return undefined;
}

export async function save() {
  const { file } = state();
  if (!session) return downloadEffect();
  if (!file) return saveAs();
  await requireValid();
  try {
    const theirs = await write(file, disk.get(file)?.version ?? "");
    dismiss("disk");
    if (theirs !== undefined) showConflict(file, theirs);
  } catch (error) {
    notify("failure", "error", `Not saved. ${messageOf(error)}`, { actions: { "Save as…": saveAs, Download: downloadEffect } });
  }
}

export async function saveAs() {
  await requireValid();
  const input = h("input", { value: `${exportStem()}.json`, required: true, spellcheck: "false" });
  const message = h("p", { class: "message", role: "alert" });
  const submit = h("button", { class: "primary" }, "Save");
  const form = h("form", {},
    h("label", { class: "stacked" }, `File name, in ${session?.folder}`, input),
    message,
    h("footer", {}, button("Cancel", () => box.close()), submit));
  const box = dialog("Save as", "narrow", form);
  /** The version of the file that the user has been told would be replaced. */
  let replacing = "";
  input.addEventListener("input", () => ([replacing, message.textContent, submit.textContent] = ["", "", "Save"]));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = input.value.trim().replace(/(\.json)?$/i, (extension) => extension || ".json");
    try {
      const theirs = await write(name, replacing);
      if (theirs === undefined) box.close();
      else [replacing, message.textContent, submit.textContent] = [theirs, `${name} already exists.`, "Replace"];
    } catch (error) {
      message.textContent = messageOf(error);
    }
  });
  input.focus();
  input.setSelectionRange(0, input.value.length - ".json".length);
}

/** Takes in a change on disk, keeping the view and the moment. @param {string} name */
async function reload(name) {
  const { document: opened, version, native } = await readFile(name);
  if (!opened || !native || state().file !== name) throw new Error("It is no longer Hibana's JSON.");
  if (opened.lostImages) throw new Error(opened.warnings?.join(" "));
  addImages(opened.images);
  disk.set(name, { version, effect: opened.effect });
  commit({ ...showing(opened.effect), selected: Math.min(state().selected, opened.effect.layers.length - 1) });
  dismiss("disk");
  showWarnings(opened, name);
  notify("status", "info", `${name} changed on disk, and is reloaded. Undo brings back what you had.`, { brief: true });
}

/** @param {string} name @param {string} theirs @param {string} [why] it could not be loaded */
function showConflict(name, theirs, why = "") {
  dismiss("disk");
  notify("disk", "warning", `${name} has changed on disk, and is not overwritten. ${why}`, {
    actions: {
      "Load theirs": () => reload(name),
      async "Save mine over it"() {
        const newer = await write(name, theirs);
        if (newer !== undefined) showConflict(name, newer);
      },
    },
  });
}

/** The change on disk that the user has last been told of. */
let told = "";

async function checkDisk() {
  const { file } = state();
  const before = saves;
  if (!file || saves % 2) return;
  /** @type {Reply<string>} */
  const { value: version, error } = await fetchJSON(`version?${new URLSearchParams({ name: file })}`);
  dismiss("server");
  if (error || saves !== before || file !== state().file || version === (disk.get(file)?.version ?? "") || version + file === told) return;
  told = version + file;
  if (!version) {
    disk.set(file, { version, effect: { layers: [] } }); // so the effect counts as unsaved
    notify("disk", "warning", `${file} is no longer on disk. Save makes it again.`);
    announce();
  } else if (isUnsaved()) {
    showConflict(file, version);
  } else {
    await reload(file).catch((failure) => showConflict(file, version, messageOf(failure)));
  }
}

/** Looks at the file now and then, for as long as the page is open. */
export async function watchDisk() {
  let wait = 1000;
  await checkDisk().catch(() => {
    wait = 5000;
    notify("server", "warning", "The server has stopped. Your work is kept in this browser: run hibana edit again to go on with it.", { actions: { Download: () => attempt(downloadEffect) } });
  });
  setTimeout(watchDisk, wait);
}
