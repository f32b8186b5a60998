// The buttons and the keys, which are both made from the controls that the scene declares.

import { element, find } from "./dom.js";

/** @type {Record<string, string | undefined>} */
const arrows = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

/** Returns a key's name as a Control has it. @param {KeyboardEvent} event */
function keyName(event) {
  // A letter goes by what is written on the key, and the rest by its place: some layouts need Shift for digits.
  return /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace(/^(Key|Digit|Numpad|Arrow)/, "");
}

export class Controls {
  /** @type {Control[]} */
  #controls = [];
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** The index of the control that each key or pointer holds down. @type {Map<string | number, number>} */
  #held = new Map();
  #send;

  /** @param {(input: Input) => void} send */
  constructor(send) {
    this.#send = send;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#release(event.code));
    addEventListener("pointerup", (event) => this.#release(event.pointerId));
    addEventListener("pointercancel", (event) => this.#release(event.pointerId));
    // A key that is let go in another window is never heard of.
    addEventListener("blur", () => this.#held.forEach((_, holder) => this.#release(holder)));
  }

  /** Makes the buttons, if the controls are new, and shows the state of each switch. @param {Control[]} controls */
  show(controls) {
    if (controls.length !== this.#controls.length) {
      this.#held.clear();
      this.#buttons = controls.map((control, index) => this.#button(control, index));
      find("#pad").replaceChildren(...this.#buttons.filter((_, index) => controls[index].kind === "hold"));
      find("#buttons").replaceChildren(...this.#buttons.filter((_, index) => controls[index].kind !== "hold"));
    }
    this.#controls = controls;
    controls.forEach(({ kind, on }, index) => {
      if (kind === "switch") this.#buttons[index].setAttribute("aria-pressed", String(on));
    });
  }

  /** @param {Control} control @param {number} index */
  #button({ label, key, kind }, index) {
    const arrow = arrows[key];
    const button = element("button", arrow ? element("b", arrow) : element("kbd", key), element("span", label));
    button.name = label;
    button.setAttribute("aria-label", label);
    button.setAttribute("aria-keyshortcuts", arrow ? `Arrow${key}` : key);
    if (kind !== "hold") {
      button.addEventListener("click", () => this.#click(index));
      return button;
    }
    button.addEventListener("pointerdown", (event) => {
      if (event.button === 0) this.#hold(event.pointerId, index);
    });
    button.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch would open it
    return button;
  }

  /** @param {number} index */
  #click(index) {
    if (this.#controls[index].kind === "file") {
      find("#picker").click();
      return;
    }
    this.#send({ kind: "press", id: index });
    this.#send({ kind: "release", id: index });
  }

  /** @param {string | number} holder @param {number} index */
  #hold(holder, index) {
    if (this.#held.has(holder)) return;
    this.#held.set(holder, index);
    this.#buttons[index].classList.add("held");
    this.#send({ kind: "press", id: index });
  }

  /** @param {string | number} holder */
  #release(holder) {
    const index = this.#held.get(holder);
    if (index === undefined) return;
    this.#held.delete(holder);
    this.#buttons[index].classList.toggle("held", [...this.#held.values()].includes(index));
    this.#send({ kind: "release", id: index });
  }

  /**
   * Takes the scene's keys wherever the focus is, and leaves the browser all others, such as Tab.
   * @param {KeyboardEvent} event
   */
  #keyDown(event) {
    const { target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target instanceof HTMLInputElement) return;
    let index = this.#controls.findIndex(({ key }) => key === keyName(event));
    if (["Space", "Enter"].includes(event.code) && target instanceof Element && target.matches("button, summary")) {
      // These keys belong to the button that has the focus. The browser clicks it, but cannot hold it.
      index = this.#buttons.findIndex((button, i) => button === target && this.#controls[i].kind === "hold");
    }
    if (index < 0) return;
    event.preventDefault();
    if (this.#controls[index].kind === "hold") this.#hold(event.code, index);
    else if (!event.repeat) this.#click(index);
  }
}
