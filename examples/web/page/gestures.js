// Passes on what the mouse and fingers do on the picture. What the scene has no use for is left
// to the browser, so that the page scrolls.

import { element, find } from "./dom.js";

/** Each gesture's name for a mouse, and for fingers. @type {Record<Gesture, [string, string]>} */
const names = { drag: ["Drag", "Drag"], point: ["Point", "Drag"], tap: ["Click", "Tap"], "right click": ["Right click", ""], zoom: ["Wheel", "Pinch"] };

export class Gestures {
  #stage = find("#stage");
  /** @type {Gesture[]} */
  #taken = [];
  #size = { width: 0, height: 0 };

  /** @param {(input: Input) => void} send */
  constructor(send) {
    const stage = this.#stage;
    /** @param {Input["kind"]} kind @param {PointerEvent} event */
    const sendPointer = (kind, event) => send({ kind, id: event.pointerId, ...this.#place(event) });
    stage.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      stage.setPointerCapture(event.pointerId);
      stage.focus({ preventScroll: true }); // a finger would leave it in a field, which keeps the keys
      sendPointer("down", event);
    });
    stage.addEventListener("pointermove", (event) => sendPointer("move", event));
    stage.addEventListener("pointerup", (event) => sendPointer("up", event));
    stage.addEventListener("pointercancel", (event) => sendPointer("cancel", event));
    stage.addEventListener("contextmenu", (event) => {
      // A long touch asks for the menu too, and that would end a drag.
      if (this.#taken.length > 0) event.preventDefault();
    });
    stage.addEventListener("mousedown", (event) => {
      if (event.button === 2) send({ kind: "right click", ...this.#place(event) });
    });
    stage.addEventListener("wheel", (event) => {
      if (!this.#taken.includes("zoom")) return;
      event.preventDefault();
      // A notch is 100 pixels or 3 lines. A pinch on a touchpad comes as a few pixels, with Ctrl.
      const notches = event.deltaY / (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 3 : event.ctrlKey ? 10 : 100);
      send({ kind: "wheel", factor: 1.1 ** -Math.min(Math.max(notches, -3), 3), ...this.#place(event) });
    }, { passive: false });
  }

  /** Returns where an event is in the picture's pixels. @param {MouseEvent} event */
  #place(event) {
    const box = this.#stage.getBoundingClientRect();
    return { x: (event.clientX - box.left) / box.width * this.#size.width, y: (event.clientY - box.top) / box.height * this.#size.height };
  }

  /** Takes a scene's gestures, and lists them. @param {Pick<SceneState, "width" | "height" | "gestures">} state */
  show({ width, height, gestures = [] }) {
    this.#size = { width, height };
    if (gestures.length === this.#taken.length) return;
    this.#taken = gestures.map(({ gesture }) => gesture);
    this.#stage.classList.toggle("draggable", this.#taken.some((gesture) => ["drag", "point", "zoom"].includes(gesture)));
    const device = matchMedia("(pointer: coarse)").matches ? 1 : 0;
    find("#gestures").replaceChildren(...gestures
      .filter(({ gesture }) => names[gesture][device])
      .map(({ gesture, label }) => element("span", element("b", names[gesture][device]), ` to ${label}`)));
  }
}
