/**
 * Python in a worker. It runs in a sandbox with no network, so the page hands it every file that it needs.
 * Its other half is web/functions/in_browser.py.
 */

const FOLDER = "/site";
const MAX_MEMORY = 512 * 2 ** 20;
const WASM_PAGE = 2 ** 16;

/** @param {ArrayBuffer} packed @param {string} type */
function unpacked(packed, type) {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "content-type": type } });
}

/** @param {ArrayBuffer} packed */
async function importPacked(packed) {
  const script = await unpacked(packed, "text/javascript").arrayBuffer();
  return import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

/** Past the limit Python raises MemoryError, long before the tab would crash. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MAX_MEMORY) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

/**
 * @param {Record<string, ArrayBuffer>} files
 * @param {MessagePort} port
 */
async function startPython(files, port) {
  limitMemory();
  Object.assign(self, {
    // Pyodide fetches its own parts, and refuses to start in a worker that has importScripts.
    fetch: async (/** @type {URL} */ url) => unpacked(files[url.pathname.slice(1)], "application/wasm"),
    importScripts: undefined,
  });
  const [{ loadPyodide }, module, sources] = await Promise.all([
    importPacked(files["pyodide.mjs"]),
    importPacked(files["pyodide.asm.mjs"]),
    unpacked(files["sources.json"], "application/json").json(),
  ]);
  const pyodide = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule: module.default,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} }, // no package is ever loaded
    jsglobals: Object.create(null),
    env: { PYTHONPATH: FOLDER, PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
  });
  for (const [path, text] of Object.entries(sources)) {
    pyodide.FS.mkdirTree(pyodide.PATH.dirname(`${FOLDER}/${path}`));
    pyodide.FS.writeFile(`${FOLDER}/${path}`, text);
  }
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  const python = pyodide.pyimport("fogwalk.web.functions.in_browser");
  python.start((/** @type {string} */ progress) => port.postMessage(`{"progress":${progress}}`));
  port.onmessage = ({ data: { name, request, file } }) => {
    if (file) pyodide.FS.writeFile(`${FOLDER}/${file.name}`, new Uint8Array(file.content));
    try {
      port.postMessage(python.answer(name, request));
    } catch (error) {
      port.postMessage(JSON.stringify({ crashed: String(error) }));
    }
  };
}

self.onmessage = ({ data: files, ports: [port] }) =>
  startPython(files, port).then(
    () => port.postMessage("{}"),
    (error) => port.postMessage(JSON.stringify({ crashed: String(error) })),
  );
