// Runs one scene. In a frame of the scene's page it leaves the controls to that page, and
// alone it fills the window and draws its own.

import { find, flagsInAddress } from "./dom.js";

const scene = document.body.dataset.scene ?? "";
const notice = find("#notice");
const host = (window.hibanaHost = window.frameElement?.hibanaHost);

// Ebitengine's canvas cancels every key. These are the browser's.
addEventListener("keydown", (event) => {
  if (event.key === "Tab" || event.ctrlKey || event.metaKey || event.altKey) event.stopPropagation();
}, { capture: true });

const standardError = 2;
let complaints = "";
const decoder = new TextDecoder();
const write = fs.writeSync.bind(fs);
fs.writeSync = (file, bytes) => {
  const text = decoder.decode(bytes, { stream: true });
  if (file === standardError) complaints += text;
  host?.print(text);
  return write(file, bytes);
};

/** Returns the one line that says why the program ended. A flag is a parameter here, with no dash. */
function cause() {
  const line = complaints.split("\n").find((text) => [`${scene}: `, "panic: ", "fatal error: "].some((start) => text.startsWith(start)));
  return line?.replace(new RegExp(`^${scene}: -?`), "") ?? "it gave no reason";
}

/** @param {string} why */
function stop(why) {
  notice.textContent = `The scene cannot run: ${why}`;
  notice.hidden = false;
  host?.stopped(notice.textContent);
}

try {
  const response = await fetch(new URL("../scenes.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status} for scenes.wasm`);
  const go = new Go();
  go.argv = [scene, ...flagsInAddress().map(([name, value]) => `-${name}=${value}`)];
  go.exit = () => stop(cause());
  // Unlike instantiateStreaming, this works on a server that does not know the type of .wasm.
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  notice.hidden = true;
  await go.run(instance);
} catch (error) {
  stop(error instanceof Error ? error.message : String(error));
}
