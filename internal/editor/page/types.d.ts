// The types that the page's modules share. Those that cross to Go are named as there.

/** A key of a curve. */
interface Key { at: number; value: number }
interface Color { r: number; g: number; b: number; a: number }
/** A key of a gradient. */
interface ColorKey { at: number; color: Color }
/** particles.Range. */
interface Span { min: number; max: number }
interface Point { x: number; y: number }
interface Bounds { MinX: number; MinY: number; MaxX: number; MaxY: number }
interface Burst { time?: number; count: number }

interface Shape {
  kind?: string;
  offset?: Partial<Point>;
  rotation?: number;
  width?: number;
  height?: number;
  radius?: number;
  innerRadius?: number;
  aspect?: number;
  arc?: number;
  outward?: boolean;
  image?: string;
}

/** The fields of a layer that the page knows by name. The form reaches the rest by the table. */
interface Layer {
  name?: string;
  rate?: number;
  ratePerPixel?: number;
  minLive?: number;
  bursts?: Burst[];
  delay?: number;
  duration?: number;
  loop?: boolean;
  parent?: { layer: string; on?: string };
  ride?: { gas: string };
  gas?: { width?: number; height?: number; offset?: Partial<Point>; flame?: ColorKey[] };
  shape?: Shape;
  life?: Span;
  speed?: Span;
  direction?: Span;
  sprite?: string;
  flipbook?: { columns?: number; rows?: number; frames?: number };
  color?: ColorKey[];
  collision?: { response?: string; restitution?: number; friction?: number };
  [field: string]: unknown;
}

interface Effect { name?: string; layers: Layer[]; [field: string]: unknown }

/** document.Document. */
interface EffectDocument {
  effect: Effect;
  /** PNG files in base64, by key. */
  images: Record<string, string>;
  warnings?: string[];
  lostImages?: boolean;
  view?: Bounds;
}

/** document.Field. */
interface Field {
  name: string;
  path: string;
  kind: string;
  group: string;
  unit: string;
  help: string;
  required: boolean;
  min: number;
  max: number;
  default: number;
  maxItems: number;
  choices: { name: string; help: string }[];
  elem: Field | null;
  fields: Field[];
}

/** What surrounds the effect in the preview. A missing member is zero, or off. */
interface Scene {
  backdrop?: string;
  color?: Color;
  picture?: string;
  emitter?: Partial<Point>;
  path?: string;
  pathRadius?: number;
  lapTime?: number;
  floor?: number;
  wall?: number;
  ground?: number;
  night?: number;
  wind?: { velocity?: Partial<Point>; gust?: number };
  attractor?: { position?: Partial<Point>; strength?: number; swirl?: number; absorb?: number };
}

/** All that undo covers. It is never changed in place. */
interface State {
  effect: Effect;
  /** The effect as it was opened or downloaded, for one that has no file. */
  opened: Effect;
  /** The file that Save writes, or "". */
  file: string;
  /** The name that Save suggests, without its extension. */
  stem: string;
  selected: number;
  hidden: boolean[];
  solo: boolean[];
  scene: Scene;
}

/** Changes that share one gesture, such as a drag, are one step of undo. */
type Gesture = object;

/** A place in the state that a control reads and writes. */
interface Binding {
  get(): unknown;
  set(value: unknown, gesture?: Gesture): void;
  /** As the library's errors name it, such as "layers[1].life". */
  path(): string;
}

interface Control {
  /** Goes beside the label. */
  inline?: Node;
  /** Goes under it, at the full width. */
  below?: Node;
  update(): void;
}

/** name is the control's whole name, for a screen reader. */
type ControlMaker = (field: Field, binding: Binding, name: string) => Control;

interface Problem { field: string; reason: string }
interface Verdict { problem: Problem | null; length: number; once: boolean; travels: boolean }

interface Figures {
  live: number[];
  overwritten: number;
  millis: number;
  drawCalls: number;
  fps: number;
  backend: string;
  notice: string;
}

interface ExportRequest {
  format: string;
  stem: string;
  effect: Effect;
  package?: string;
  size?: Point;
  sheet?: Point;
  fps?: number;
  seconds?: number;
  backdrop?: string;
}

/** The calls of preview/main.go: what each takes, and what it gives. */
interface Calls {
  form: [object, Field];
  addImages: [Record<string, string>, object];
  setEffect: [{ effect: Effect; hidden: boolean[] }, Verdict];
  openFiles: [Record<string, string>, { name: string; document: EffectDocument }];
  openImage: [string, EffectDocument];
  swapChannels: [{ key: string; order: number[] }, EffectDocument];
  bleach: [string, EffectDocument | null];
  frame: [object, Bounds | null];
  export: [ExportRequest, { name: string; data: string }];
  setScene: [object, object];
  setBackdrop: [string, object];
  setView: [Point & { zoom: number; bounds: boolean }, object];
  setClock: [{ playing: boolean; speed: number; seek?: number }, object];
}

type Dispatch = (name: string, request: string, done: (reply: string) => void) => void;

/** What the preview's frame calls. */
interface Host {
  ready(dispatch: Dispatch): void;
  stopped(why: string): void;
  tick(seconds: number, x: number, y: number): void;
  figures(json: string): void;
  progress(task: string, done: number): void;
}

interface Window { hibanaHost: Host }

/** From Go's wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

interface Session { folder: string; file: string; preset: string; files: string[] }
/** A file as it was last read or written. effect is missing if that is not known. */
interface OnDisk { version: string; effect?: Effect }
interface Reply<T> { value: T; error?: string; conflict?: string }

interface Draft { history: State[]; index: number; disk: Map<string, OnDisk> }
