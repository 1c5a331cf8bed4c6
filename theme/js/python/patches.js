/**
 * Every change that Orrery makes to how Pyodide works, but for the one in patches.py. Each leans
 * on something that Pyodide does not promise, so look at them all when it is upgraded.
 */

const MOST_MEMORY = 1024 ** 3;
const WASM_PAGE = 64 * 1024;

/**
 * Pyodide fetches its own files by URL, which a page opened from disk cannot. This hands it the
 * ones that we have, and leaves figures with no network.
 * @param {Record<string, Promise<Response> | undefined>} responses by URL
 */
export function replaceFetch(responses) {
  globalThis.fetch = (url) =>
    responses[String(url)] ?? Promise.reject(new TypeError("Figures have no network."));
}

/** Pyodide would grow to 4 GB. Python now raises MemoryError, before the reader's machine suffers. */
export function limitMemory() {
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
export function compileAhead(wasm) {
  const compiled = WebAssembly.compileStreaming(wasm);
  return new Promise((_, reject) => {
    compiled.catch(reject);
    WebAssembly.instantiateStreaming = (_source, imports) => {
      const made = compiled.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, withoutWebGl(imports)),
      }));
      made.catch(reject);
      return made;
    };
  });
}

/**
 * Emscripten would compile a module for each of some 270 WebGL functions, only to give it an address.
 * @param {WebAssembly.Imports} [imports]
 * @returns {WebAssembly.Imports}
 */
function withoutWebGl(imports = {}) {
  const nowhere = new WebAssembly.Global({ value: "i32", mutable: true }, 0);
  const addresses = new Proxy(imports["GOT.func"], {
    get: (all, name) => String(name).startsWith("emscripten_gl") ? nowhere : all[String(name)],
  });
  return { ...imports, "GOT.func": addresses };
}

/**
 * WebKit runs finalizers during a blocking request, as when `open` fetches a file. Pyodide's would
 * then call into a Python that is busy, so they wait for a timer.
 */
export function deferFinalizers() {
  globalThis.FinalizationRegistry = /** @type {any} */ (class extends FinalizationRegistry {
    /** @param {(held: unknown) => void} finalize */
    constructor(finalize) {
      super((held) => setTimeout(finalize, 0, held));
    }
  });
}

/**
 * Under Deno, Pyodide takes itself to be in Node. Without `require` it then imports a WebSocket
 * package, which figures must not have.
 * @param {unknown} require
 */
export function provideRequire(require) {
  Object.assign(globalThis, { require });
}

/**
 * As on a Mac, a file answers to its name whether its accents are composed or not.
 * @param {any} FS Emscripten's file system
 */
export function ignoreUnicodeForm(FS) {
  const { lookupNode } = FS;
  FS.lookupNode = (/** @type {any} */ folder, /** @type {string} */ name) => {
    const forms = [name, name.normalize("NFC"), name.normalize("NFD")];
    return lookupNode(folder, forms.find((form) => folder.contents?.[form]) ?? name);
  };
}

/**
 * Ends what patches.py began.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
export function finishQuickStart(pyodide) {
  pyodide.pyimport("sitecustomize").finish();
}
