/** Starts Pyodide and the engine's host, the same way during the build and in the browser. */

const MOST_MEMORY = 1024 ** 3;
const WASM_PAGE = 64 * 1024;
// Never requested: the patched `fetch` answers these names from the files it was given.
const ORIGIN = "https://orrery.invalid/";
// Packages come from the site's own archives, and never from Pyodide's index.
const NO_PACKAGES = JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} });

/**
 * @typedef {object} Parts
 * @property {Promise<{loadPyodide: typeof import("pyodide").loadPyodide}>} loader
 * @property {Promise<{default: import("pyodide").PyodideConfig["createPyodideModule"]}>} [glue]
 * @property {Promise<Response>} [wasm]
 * @property {string} [indexURL] the folder of the glue and the WebAssembly, if they are not given
 * @property {Promise<Response>} library the standard library and the engine, as a zip
 * @property {(line: string) => void} print
 * @property {Record<string, string>} [env]
 */

/** @param {Parts} parts */
export function startPyodide({ loader, glue, wasm, indexURL, library, print, env }) {
  limitMemory();
  /** @type {Record<string, Promise<Response> | undefined>} */
  const responses = { [`${ORIGIN}pyodide.asm.wasm`]: wasm, [`${ORIGIN}lib`]: library };
  globalThis.fetch = (url) =>
    responses[String(url)] ?? Promise.reject(new TypeError("Figures have no network."));
  // Pyodide would start with no library if the download failed while in its hands.
  const started = Promise.all([loader, glue, library]).then(([{ loadPyodide }, glue]) =>
    loadPyodide({
      indexURL: indexURL ?? ORIGIN,
      stdLibURL: `${ORIGIN}lib`,
      createPyodideModule: glue?.default,
      lockFileContents: NO_PACKAGES,
      jsglobals: {},
      env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", ...env },
      stdin: () => null,
      stdout: print,
      stderr: print,
    })
  );
  return wasm ? Promise.race([started, compileAhead(wasm)]) : started;
}

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {(name: string) => Uint8Array} readArchive
 * @returns {(request: string) => string} JSON in, JSON out
 */
export function startHost(pyodide, readArchive) {
  const { Host } = pyodide.pyimport("engine.host.dispatch");
  pyodide.pyimport("sitecustomize").finish();
  return Host((/** @type {string} */ name) => {
    const path = `/lib/${name}.zip`;
    pyodide.FS.writeFile(path, readArchive(name));
    return path;
  });
}

/** Python then raises MemoryError, long before the reader's machine suffers. */
function limitMemory() {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MOST_MEMORY) {
      throw new RangeError("Out of memory");
    }
    return grow.call(this, pages);
  };
}

/**
 * Pyodide compiles only once its own script has loaded, and if that fails it waits for ever.
 * @param {Promise<Response>} wasm
 * @returns {Promise<never>} for the failure
 */
function compileAhead(wasm) {
  const compiled = WebAssembly.compileStreaming(wasm);
  return new Promise((_, reject) => {
    compiled.catch(reject);
    WebAssembly.instantiateStreaming = (_source, imports) => {
      const made = compiled.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports),
      }));
      made.catch(reject);
      return made;
    };
  });
}
