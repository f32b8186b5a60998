// Choices, switches and text.

import { button, h, pickFiles } from "../dom.js";
import { checkSize } from "../images.js";
import { attempt } from "../notices.js";
import { state } from "../store.js";
import { words } from "../values.js";

/** @type {ControlMaker} */
export function choiceControl(field, binding, name) {
  const select = h("select", { "aria-label": name, "data-field": field.path }, ...field.choices.map((choice) => h("option", { value: choice.name, title: choice.help }, words(choice.name))));
  select.addEventListener("change", () => binding.set(select.value));
  return { inline: select, update: () => (select.value = String(binding.get() ?? field.choices[0].name)) };
}

/** @type {ControlMaker} */
export function flagControl(field, binding, name) {
  const box = h("input", { type: "checkbox", "aria-label": name, "data-field": field.path });
  box.addEventListener("change", () => binding.set(box.checked));
  return { inline: box, update: () => (box.checked = Boolean(binding.get())) };
}

/** The fields whose text is the name of another layer. */
const layerReferences = ["layers[].parent.layer", "layers[].ride.gas"];

/** @type {ControlMaker} */
function layerControl(field, binding, name) {
  const select = h("select", { "aria-label": name, "data-field": field.path });
  select.addEventListener("change", () => binding.set(select.value));
  let shown = "";
  return {
    inline: select,
    update() {
      const { effect, selected } = state();
      const value = String(binding.get() ?? "");
      const names = [...new Set(["", ...effect.layers.flatMap((layer, i) => (i === selected ? [] : layer.name ?? [])), value])];
      if (shown !== JSON.stringify(names)) select.replaceChildren(...names.map((option) => h("option", { value: option }, option || "None")));
      [shown, select.value] = [JSON.stringify(names), value];
    },
  };
}

const exampleShader = `// uv is from 0 to 1 across the sprite.
// age is 0 at birth, and 1 at death.
// Also: SpriteSize, ImageAt, ImageSize.
func Particle(uv vec2, color vec4, age, random float) vec4 {
	sway := 0.15 * sin(12*uv.y + 20*age + 6*random)
	return SpriteAt(uv+vec2(sway, 0)) * color
}
`;

/** @type {ControlMaker} */
export function textControl(field, binding, name) {
  if (layerReferences.includes(field.path)) return layerControl(field, binding, name);
  const isCode = field.name === "source";
  const input = h(isCode ? "textarea" : "input", { "aria-label": name, "data-field": field.path, spellcheck: "false", autocomplete: "off" });
  let shown = "";
  function update() {
    const text = String(binding.get() ?? "");
    if (shown !== binding.path() + text && input.value !== text) input.value = text;
    shown = binding.path() + text;
  }
  input.addEventListener("change", () => binding.set(input.value));
  if (!isCode) return { inline: input, update };

  // Code is tried whenever the typing pauses. All that is typed in one visit is one step of undo.
  let [timer, visit] = [0, {}];
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => binding.set(input.value, visit), 600);
  });
  input.addEventListener("blur", () => {
    clearTimeout(timer);
    visit = {};
  });
  const load = button("File…", () => attempt(async () => {
    const [file] = await pickFiles({});
    checkSize(file);
    binding.set(await file.text());
  }), { "aria-label": `Load a file into ${name}` });
  const example = button("Example", () => binding.set(exampleShader), { "aria-label": `Put an example in ${name}` });
  return { inline: h("span", { class: "parts" }, example, load), below: input, update };
}
