// Messages over the preview. Each has a key, and replaces the last with that key.

import { button, byId, h, iconButton } from "./dom.js";

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** @param {string} key */
export function dismiss(key) {
  shown.get(key)?.remove();
  shown.delete(key);
}

/**
 * @param {string} key
 * @param {"error" | "warning" | "info"} tone
 * @param {string} text
 * @param {{actions?: Record<string, () => unknown>, details?: string[], brief?: boolean}} [options] A brief one goes by itself.
 */
export function notify(key, tone, text, { actions = {}, details = [], brief = false } = {}) {
  if (!brief && !details.length && shown.get(key)?.dataset.text === text) return;
  dismiss(key);
  /** @type {HTMLElement} */
  const notice = h("div", { class: `notice ${tone}`, role: tone === "error" ? "alert" : "status", "data-notice": key, "data-text": text },
    h("div", {}, text, details.length > 0 && h("ul", { tabindex: 0 }, ...details.map((line) => h("li", {}, line)))),
    ...Object.entries(actions).map(([label, action]) => button(label, () => attempt(action))),
    iconButton("close", "Dismiss", () => notice.remove()));
  shown.set(key, notice);
  byId("notices").append(notice);
  if (brief) setTimeout(() => notice.remove(), Object.keys(actions).length ? 12_000 : 3000);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Does something, and shows why if it fails. @param {() => unknown} action */
export async function attempt(action) {
  dismiss("failure");
  try {
    await action();
  } catch (error) {
    notify("failure", "error", messageOf(error));
  }
}
