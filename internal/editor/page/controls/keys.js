// What curves and gradients share: keys in order of time, of which one is selected.

import { arrowStep, drag, focusKey, h, iconButton } from "../dom.js";
import { clamp, elemField, entry, snap } from "../values.js";
import { numberInput } from "./number.js";

/**
 * The keys on either side of a time, and how far it is between them.
 * @template {{at: number}} K
 * @param {K[]} keys
 * @param {number} at
 * @returns {[K, K, number]}
 */
export function bracket(keys, at) {
  const after = keys.findIndex((key) => key.at > at);
  if (after < 1) return [keys[after ? keys.length - 1 : 0], keys[after ? keys.length - 1 : 0], 0];
  return [keys[after - 1], keys[after], (at - keys[after - 1].at) / (keys[after].at - keys[after - 1].at)];
}

/** @template {{at: number}} K */
export class KeyEditor {
  selected = 0;
  /** Holds the keys' buttons. A click on it adds a key. */
  track = h("div", { class: "track" });

  /**
   * @param {Field} field
   * @param {Binding} binding
   * @param {string} name
   * @param {object} kind
   * @param {(at: number, height?: number) => K} kind.make a new key; height is from 0 to 1 up the track
   * @param {(key: K, rise: number) => K} kind.raise a key that is moved up by a fraction of the track
   * @param {(key: K, marker: HTMLElement) => void} kind.paint
   */
  constructor(field, binding, name, kind) {
    this.field = field;
    this.binding = binding;
    this.name = name;
    this.kind = kind;
    /** The selected key. */
    this.key = entry(binding, () => this.selected);
    /** @type {(() => void) | undefined} */
    this.onSelect = undefined;
    this.dragging = false;
    this.time = numberInput(elemField(field).fields[0], {
      get: () => this.keys[this.selected]?.at,
      path: this.key.path,
      set: (at, gesture) => this.#place({ ...this.keys[this.selected], at: Number(at) }, gesture),
    }, `${name} key time`, { prefix: "at" });
    this.buttons = [
      iconButton("add", `Add a key to ${name}`, () => this.#addInGap()),
      iconButton("remove", `Remove the key from ${name}`, () => this.#remove()),
    ];
    this.track.addEventListener("pointerdown", (down) => this.#press(down));
  }

  get keys() {
    return /** @type {K[] | undefined} */ (this.binding.get()) ?? [];
  }

  /**
   * Has a function draw the control whenever the selection changes.
   * @param {() => void} draw
   * @returns {() => void} calls it too, if the keys have changed since the last call
   */
  drawWith(draw) {
    this.onSelect = draw;
    /** @type {unknown} */
    let drawn = null;
    return () => {
      if (drawn !== this.binding.get()) draw();
      drawn = this.binding.get();
    };
  }

  /** Puts a key in the selected one's place, and sorts it among the others. @param {K} key @param {Gesture} [gesture] */
  #place(key, gesture) {
    const sorted = this.keys.with(this.selected, key).sort((a, b) => a.at - b.at);
    this.selected = sorted.indexOf(key);
    this.binding.set(sorted, gesture);
  }

  /** @param {K} key @param {Gesture} [gesture] */
  #add(key, gesture) {
    if (this.keys.length >= this.field.maxItems) return;
    this.selected = this.keys.filter((other) => other.at <= key.at).length;
    this.binding.set(this.keys.toSpliced(this.selected, 0, key), gesture);
  }

  #addInGap() {
    const { at } = this.keys[this.selected];
    const other = this.keys[this.selected + 1]?.at ?? (at < 1 ? 2 - at : this.keys[this.selected - 1]?.at ?? 0);
    this.#add(this.kind.make(snap((at + other) / 2, 0.001)));
  }

  #remove() {
    this.binding.set(this.keys.toSpliced(this.selected, 1));
  }

  /** @param {K} from @param {number} later @param {number} rise @param {Gesture} [gesture] */
  #move(from, later, rise, gesture) {
    const at = later ? clamp(snap(from.at + later, 0.01), 0, 1) : from.at;
    this.#place({ ...(rise ? this.kind.raise(from, rise) : from), at }, gesture);
  }

  /** @param {PointerEvent} down */
  #press(down) {
    if (down.button !== 0) return;
    down.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const box = this.track.getBoundingClientRect();
    const pressed = down.target instanceof HTMLElement ? down.target.dataset.key : undefined;
    if (pressed) this.selected = Number(pressed);
    else this.#add(this.kind.make(clamp(snap((down.clientX - box.left) / box.width, 0.01), 0, 1), (box.bottom - down.clientY) / box.height), down);
    const from = this.keys[this.selected];
    this.dragging = true;
    this.onSelect?.();
    focusKey(this.track, String(this.selected));
    drag(down, (moved, _, gesture) => this.#move(from, moved.x / box.width, -moved.y / box.height, gesture), () => {
      this.dragging = false;
      this.onSelect?.();
    });
  }

  /** @param {K} key @param {number} i */
  #marker(key, i) {
    const marker = h("button", { type: "button", class: "key", "data-key": i, "aria-label": `${this.name} key ${i + 1}`, "aria-pressed": i === this.selected });
    marker.style.left = `${100 * key.at}%`;
    this.kind.paint(key, marker);
    marker.addEventListener("focus", () => {
      if (this.selected === i) return;
      this.selected = i;
      this.onSelect?.();
    });
    marker.addEventListener("keydown", (event) => {
      const step = arrowStep(event);
      if (step) this.#move(key, step.x / 100, -step.y / 50, event.repeat ? this : undefined);
      else if (event.key === "Delete" || event.key === "Backspace") this.#remove();
    });
    return marker;
  }

  /** Draws the keys, of which there must be one or more. */
  update() {
    this.selected = clamp(this.selected, 0, this.keys.length - 1);
    const focused = this.track.contains(document.activeElement);
    const { selected } = this;
    this.track.replaceChildren(...this.keys.map((key, i) => this.#marker(key, i)));
    if (focused) focusKey(this.track, String(selected));
    this.time.update();
  }
}
