// Making elements. Text is always added as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("aria-") && value !== undefined) element.setAttribute(name, String(value));
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** An element of index.html. @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** Strokes on a 16 px square. */
const icons = {
  add: "M8 3v10M3 8h10",
  remove: "M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M6 6h7v7H6zM10 3.5H3.5V10",
  trash: "M3 4.5h10M6.5 2.5h3M4.5 4.5l.5 9h6l.5-9",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  take: "M8 2v7M5 6.5l3 3 3-3M3 10v3.5h10V10",
  eye: "M1.5 8Q8 0 14.5 8Q8 16 1.5 8zM8 7a1 1 0 100 2 1 1 0 000-2",
  eyeShut: "M2 7q6 6 12 0M4 9l-1.5 2M8 10v2.5M12 9l1.5 2",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H9",
  reset: "M3.5 3v3.5H7M3.8 6.5a4.5 4.5 0 11.2 3.5",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3v10M10.5 3v10",
  start: "M4 3v10M13 3.5L7 8l6 4.5z",
  back: "M10 4L6 8l4 4",
  forward: "M6 4l4 4-4 4",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
};

/** @typedef {keyof typeof icons} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: icons[name] }));
}

/**
 * @param {Child} content
 * @param {(event: MouseEvent) => unknown} action
 * @param {Attributes} [attributes]
 */
export function button(content, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, content);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} action
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, action, attributes = {}) {
  return button(icon(name), action, { class: "bare", "aria-label": label, title: label, ...attributes });
}

/**
 * A list that does something when an entry is picked, and then shows its title again.
 * @param {string} title
 * @param {string} label
 * @param {string[]} entries
 * @param {(entry: string) => void} action
 */
export function menu(title, label, entries, action) {
  const select = h("select", { class: "menu", "aria-label": label }, h("option", { value: "", hidden: true }, title), ...entries.map((e) => h("option", {}, e)));
  select.addEventListener("change", () => {
    const entry = select.value;
    select.value = "";
    if (entry) action(entry);
  });
  return select;
}

/**
 * Replaces an element's children. The focus moves to the new child with the same data-key.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function refill(parent, children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...children);
  if (key) focusKey(parent, key);
}

/** @param {Element} parent @param {string} key */
export function focusKey(parent, key) {
  const element = parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

/**
 * Follows a drag from its pointerdown. It listens on the window, so the element may be replaced meanwhile.
 * @param {PointerEvent} down
 * @param {(moved: Point, event: PointerEvent, gesture: Gesture) => void} move is given the pixels from the start
 * @param {(dragged: boolean) => void} [end]
 */
export function drag(down, move, end) {
  const slack = 3; // pixels that a click may wander
  const listening = new AbortController();
  let dragged = false;
  window.addEventListener("pointermove", (event) => {
    const moved = { x: event.clientX - down.clientX, y: event.clientY - down.clientY };
    dragged ||= Math.hypot(moved.x, moved.y) >= slack;
    if (dragged) move(moved, event, down);
  }, { signal: listening.signal });
  for (const type of ["pointerup", "pointercancel"]) {
    window.addEventListener(type, () => {
      listening.abort();
      end?.(dragged);
    }, { signal: listening.signal });
  }
}

/**
 * The step that an arrow key asks for: 1, or 10 with Shift. y points down.
 * @param {KeyboardEvent} event
 * @returns {Point | undefined}
 */
export function arrowStep(event) {
  const size = event.shiftKey ? 10 : 1;
  const step = { ArrowLeft: { x: -size, y: 0 }, ArrowRight: { x: size, y: 0 }, ArrowUp: { x: 0, y: -size }, ArrowDown: { x: 0, y: size } }[event.key];
  if (step) {
    event.preventDefault();
    event.stopPropagation();
  }
  return step;
}

/**
 * Shows a modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {string} className
 * @param {...Child} children
 */
export function dialog(title, className, ...children) {
  const element = h("dialog", { class: className, "aria-label": title });
  element.append(h("header", {}, h("h2", {}, title), iconButton("close", "Close", () => element.close())), h("div", { class: "body" }, ...children));
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * Asks for files. It does not settle if the user cancels.
 * @param {Attributes} attributes of the input
 * @returns {Promise<File[]>}
 */
export function pickFiles(attributes) {
  const input = h("input", { type: "file", ...attributes });
  input.click();
  return new Promise((resolve) => input.addEventListener("change", () => resolve([...(input.files ?? [])])));
}

/** @param {Blob} blob @returns {Promise<string>} */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {string} base64 @param {string} type */
export function blobURL(base64, type) {
  return URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], { type }));
}

/** @param {{name: string, data: string}} file */
export function download({ name, data }) {
  const link = h("a", { href: blobURL(data, "application/octet-stream"), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
