// Values of the table's fields, as an effect's JSON holds them: what is zero is left out.

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Rounds to a multiple of a step, with no stray digits. @param {number} value @param {number} step */
export const snap = (value, step) => Number((Math.round(value / step) * step).toPrecision(12));

/** @param {unknown} value */
export const asRecord = (value) => /** @type {Record<string, unknown>} */ (value ?? {});

/** @param {unknown} value @returns {unknown[]} */
export const asList = (value) => (Array.isArray(value) ? value : []);

/** Compares JSON values, whatever the order of their keys. @param {unknown} a @param {unknown} b @returns {boolean} */
export function equal(a, b) {
  if (a === b || !a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  return Object.keys({ ...a, ...b }).every((key) => equal(asRecord(a)[key], asRecord(b)[key]));
}

/** @param {Field} field @param {unknown} value @returns {boolean} */
export function isZero(field, value) {
  if (value === undefined || field.kind === "optional") return value === undefined;
  if (field.kind === "choice") return value === field.choices[0].name;
  if (field.elem) return asList(value).length === 0;
  if (field.fields.length) return field.fields.every((member) => isZero(member, asRecord(value)[member.name]));
  return !value;
}

/** The zero value, with the members that a file must give. @param {Field} field @returns {unknown} */
export function zero(field) {
  if (field.kind === "optional" || field.kind === "image") return undefined;
  if (field.elem) return [];
  if (field.fields.length) return Object.fromEntries(field.fields.filter((m) => m.required).map((m) => [m.name, zero(m)]));
  return { choice: field.choices[0]?.name, flag: false, text: "" }[field.kind] ?? 0;
}

/** @param {Field} struct @param {string} name */
export function memberField(struct, name) {
  const member = struct.fields.find((field) => field.name === name);
  if (!member) throw new Error(`${struct.path} has no ${name}`);
  return member;
}

/** What a list holds, or an optional points to. @param {Field} field */
export function elemField(field) {
  if (!field.elem) throw new Error(`${field.path} has no entries`);
  return field.elem;
}

/**
 * @param {Binding} parent
 * @param {Field} struct the parent's field
 * @param {string} name
 * @returns {Binding}
 */
export function member(parent, struct, name) {
  const field = memberField(struct, name);
  return {
    get: () => asRecord(parent.get())[name],
    path: () => [parent.path(), name].filter(Boolean).join("."),
    set(value, gesture) {
      const changed = { ...asRecord(parent.get() ?? zero(struct)), [name]: value ?? zero(field) };
      if (!field.required && isZero(field, value)) delete changed[name];
      parent.set(changed, gesture);
    },
  };
}

/** @param {Binding} list @param {() => number} index @returns {Binding} */
export function entry(list, index) {
  return {
    get: () => asList(list.get())[index()],
    path: () => `${list.path()}[${index()}]`,
    set: (value, gesture) => list.set(asList(list.get()).with(index(), value), gesture),
  };
}

/** "sizeOverLife" gives "Size over life". @param {string} name */
export function words(name) {
  const spaced = name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return name === "fps" ? "FPS" : spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/**
 * A field that is not an effect's, for the same controls to edit.
 * @param {string} name
 * @param {string} kind
 * @param {Partial<Field>} [rest]
 * @returns {Field}
 */
export function makeField(name, kind, rest = {}) {
  return { name, kind, path: name, group: "", unit: "", help: "", required: false, min: -1e6, max: 1e6, default: 0, maxItems: 0, choices: [], elem: null, fields: [], ...rest };
}
