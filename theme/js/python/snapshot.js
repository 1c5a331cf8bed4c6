/**
 * Python's memory just after its start, kept in the reader's browser so that later pages skip that.
 *
 * It is copied before any of an essay's files are in place, so it holds nothing of a page, an author
 * or a reader. Pyodide does not promise the two options that this uses.
 */

const MADE_WITH = "Orrery-Made-With";
const CHECKSUM = "Orrery-Checksum";

/** A site has one at a time. Storage may be blocked or full, and Python starts all the same. */
export class Snapshot {
  #key;
  #cacheName;
  #madeWith;

  /** @param {string[]} urls of all that decides what the memory holds, each named by its content */
  constructor(urls) {
    // All of a user's sites on GitHub Pages share one origin, and so one set of caches.
    const root = new URL("..", urls[0]).href;
    this.#key = `${root}snapshot`;
    this.#cacheName = `orrery python ${root}`;
    // Python notes the time zone as it starts.
    const zone = new Date(0).toString().replace(/[^-+\d]/g, "") + new Date().getTimezoneOffset();
    this.#madeWith = [...urls.map((url) => url.replace(/.*\//, "")), zone].join(" ");
  }

  /**
   * Pyodide sets itself up while the checksum is worked out, and runs nothing until that holds.
   * @returns {Promise<{bytes: Uint8Array, isWhole: Promise<boolean>} | undefined>}
   */
  async read() {
    try {
      const kept = await caches.match(this.#key, { cacheName: this.#cacheName });
      if (kept?.headers.get(MADE_WITH) !== this.#madeWith) return undefined;
      const bytes = new Uint8Array(await kept.arrayBuffer());
      return { bytes, isWhole: sha256(bytes).then((sum) => sum === kept.headers.get(CHECKSUM)) };
    } catch {
      return undefined;
    }
  }

  /**
   * The copy is made before this first waits.
   * @param {import("pyodide").PyodideAPI} pyodide
   */
  async keep(pyodide) {
    try {
      const storage = caches;
      const bytes = withoutLastZeros(/** @type {any} */ (pyodide).makeMemorySnapshot());
      const [checksum, cache] = await Promise.all([sha256(bytes), storage.open(this.#cacheName)]);
      const headers = { [MADE_WITH]: this.#madeWith, [CHECKSUM]: checksum };
      await cache.put(this.#key, new Response(bytes, { headers }));
    } catch (error) {
      console.debug("Python's start was not kept:", String(error));
    }
  }
}

/**
 * What `startPyodide` needs to start from a snapshot or, with none, to allow making one.
 * @param {Promise<{default: (settings: object) => Promise<any>}>} glue Pyodide's script
 * @param {ReturnType<Snapshot["read"]>} [reading]
 */
export function snapshotParts(glue, reading) {
  /** @param {object} settings */
  async function createModule(settings) {
    const module = await (await glue).default(settings);
    if (await (await reading)?.isWhole === false) throw new Error("the snapshot is damaged");
    // A snapshot lists the JavaScript objects that Python holds, and Pyodide expects three there
    // that its event loop would have taken. patches.py keeps that from loading.
    const { getExpectedKeys } = module.API;
    module.API.getExpectedKeys = () => getExpectedKeys().filter(isNotForTheLoop);
    return module;
  }
  return {
    glue: glue.then(() => ({ default: createModule })),
    options: Promise.resolve(reading).then((kept) =>
      kept ? { _loadSnapshot: kept.bytes } : { _makeSnapshot: true }
    ),
  };
}

/** @type {(key: unknown, index: number) => boolean} */
const isNotForTheLoop = (_, index) => index < 3 || index > 5;

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function sha256(bytes) {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", bytes)).join(" ");
}

/**
 * The end of the memory is yet unused, as it will be in the next worker.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function withoutLastZeros(bytes) {
  const words = new Int32Array(bytes.buffer);
  let end = words.length;
  while (end && !words[end - 1]) end--;
  return bytes.subarray(0, end * words.BYTES_PER_ELEMENT);
}
