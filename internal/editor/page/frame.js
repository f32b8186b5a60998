// Runs the library in the preview's frame.

const host = window.parent.hibanaHost;
try {
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(await (await fetch("preview.wasm")).arrayBuffer(), go.importObject);
  await go.run(instance);
  host.stopped("The browser's console says why. It needs WebGL 2.");
} catch (error) {
  host.stopped(String(error));
}

export {};
