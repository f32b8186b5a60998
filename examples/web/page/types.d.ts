// What passes between a scene's page and its Go program. The other side is in
// examples/internal/demo/page_js.go.

interface Control {
  label: string;
  /** What is written on its key, such as "1", "N", "Left" or "Space". */
  key: string;
  kind: "button" | "switch" | "hold" | "file";
  on: boolean;
}

type Gesture = "drag" | "point" | "tap" | "right click" | "zoom";

interface SceneState {
  /** The picture's size, in the pixels that input is given in. */
  width: number;
  height: number;
  controls: Control[];
  gestures?: { gesture: Gesture; label: string }[];
  status: string;
  /** The key=value pairs that a run for a picture ends by printing. */
  report: string;
  message: { text: string; failed: boolean };
}

interface Input {
  kind: "press" | "release" | "down" | "move" | "up" | "cancel" | "right click" | "wheel";
  /** The index of a control, or a pointer's ID. */
  id?: number;
  x?: number;
  y?: number;
  /** Above 1 to zoom in. */
  factor?: number;
}

/** What a scene's page gives the player that it frames. */
interface Host {
  /** Returns the Input since the last call as JSON, or null if there is none. */
  takeInput(): string | null;
  /** Takes a SceneState as JSON. */
  show(state: string): void;
  print(text: string): void;
  stopped(why: string): void;
}

interface Element {
  hibanaHost?: Host;
}

interface Window {
  hibanaHost?: Host;
  /** Loads a snapshot, in a scene that has Save and Load. */
  hibanaLoad?(file: File): void;
}

// These are from Go's wasm_exec.js.
declare class Go {
  argv: string[];
  importObject: WebAssembly.Imports;
  exit(code: number): void;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare const fs: { writeSync(file: number, bytes: Uint8Array): number };
