// What the browser tests add to the page. It is one expression, which they evaluate.
(async () => {
  const [store, playback] = await Promise.all([import("./store.js"), import("./playback.js")]);
  const blobs = [];
  const createURL = URL.createObjectURL;
  URL.createObjectURL = (blob) => (blobs.push(blob), createURL(blob));
  const pause = () => new Promise((resolve) => setTimeout(resolve));

  /** The paths, without indices, of the numbers, words and switches that differ. */
  function differences(a, b, path, found) {
    if (a === b) return;
    if (typeof (a ?? b) !== "object") return void found.add(path);
    for (const key of Object.keys({ ...a, ...b })) {
      differences(a?.[key], b?.[key], Array.isArray(a ?? b) ? `${path}[]` : `${path}${path && "."}${key}`, found);
    }
  }

  window.probe = {
    effect: () => store.state().effect,
    layer: store.selectedLayer,
    playback: playback.playback,
    settled: playback.settled,
    notice: (key) => document.querySelector(`[data-notice=${key}]`)?.textContent ?? "",
    downloads: {},

    /** files are in base64, by name. */
    drop(target, files) {
      const dataTransfer = new DataTransfer();
      for (const [name, data] of Object.entries(files)) dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
      return target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },

    /** Works every control of the form, and returns the fields that changed, and the controls that have no name. */
    async editEverything(png) {
      const form = document.querySelector("#form");
      const found = new Set();
      async function change(element, value) {
        const before = probe.effect();
        if (element.type === "checkbox") element.checked = !element.checked;
        else element.value = value;
        element.dispatchEvent(new Event("change", { bubbles: true }));
        await null;
        differences(before, probe.effect(), "", found);
      }
      // First everything is switched on and given an entry, which changes fields that may have no control.
      const opened = new Set();
      for (let next; (next = [...form.querySelectorAll("[data-switch], [data-add], select.menu")].find((e) => !opened.has(e))); opened.add(next)) {
        if (next.matches("select")) await change(next, next.options[2].value);
        else if (!next.checked) next.click();
        await null;
      }
      found.clear();
      for (const element of form.querySelectorAll("input:not([data-switch], [type=color]), select:not(.menu), textarea")) {
        if (element.matches("select")) await change(element, [...element.options].find((option) => !option.selected).value);
        else if (element.matches(".hex")) await change(element, "#123456");
        else if (element.role !== "spinbutton") await change(element, "text");
        else {
          const before = probe.effect();
          for (const value of ["0.5", "2", "16", "64"]) if (probe.effect() === before) await change(element, value);
        }
      }
      for (const picker of form.querySelectorAll('[aria-label$=": file"]')) {
        const before = probe.effect();
        probe.drop(picker, { "a.png": png });
        for (let tries = 0; tries < 2000 && probe.effect() === before; tries++) await pause();
        differences(before, probe.effect(), "", found);
      }
      const unnamed = [...document.querySelectorAll("button, input, select, textarea")].filter((e) => !e.ariaLabel && !(e.matches("button") && e.textContent));
      return { changed: [...found], unnamed: unnamed.map((e) => e.outerHTML) };
    },
  };

  HTMLAnchorElement.prototype.click = function () {
    const reader = new FileReader();
    reader.onload = () => (probe.downloads[this.download] = reader.result.split(",")[1]);
    reader.readAsDataURL(blobs.at(-1));
  };
  return true;
})()
