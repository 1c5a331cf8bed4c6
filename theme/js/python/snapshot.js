/**
 * Python's memory just after its start, kept in the reader's browser so that later pages skip that.
 *
 * It is copied before any of an essay's files are in place, so it holds nothing of a page, an author
 * or a reader.
 */

const MADE_WITH = "Orrery-Made-With";
const CHECKSUM = "Orrery-Checksum";
// Storing waits for this long, so that the page's figures come first.
const FIRST_FRAMES_MILLISECONDS = 300;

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
   * Answers before the image is read, so that Pyodide can set itself up meanwhile.
   * @returns {Promise<{image: Promise<Uint8Array<ArrayBuffer>>} | undefined>} `image` fails if it is damaged
   */
  async find() {
    try {
      const kept = await caches.match(this.#key, { cacheName: this.#cacheName });
      if (kept?.headers.get(MADE_WITH) !== this.#madeWith) return undefined;
      const image = checked(kept);
      image.catch(() => {}); // It is awaited only later.
      return { image };
    } catch {
      return undefined;
    }
  }

  /** @param {() => () => Blob} take called before this first waits */
  async keep(take) {
    try {
      const [storage, finish] = [caches, take()];
      await new Promise((resolve) => setTimeout(resolve, FIRST_FRAMES_MILLISECONDS));
      const image = new Uint8Array(await finish().arrayBuffer());
      const cache = await storage.open(this.#cacheName);
      const headers = { [MADE_WITH]: this.#madeWith, [CHECKSUM]: await sha256(image) };
      await cache.put(this.#key, new Response(image, { headers }));
    } catch (error) {
      console.debug("Python's start was not kept:", String(error));
    }
  }
}

/** @param {Response} kept */
async function checked(kept) {
  const image = new Uint8Array(await kept.arrayBuffer());

  if (await sha256(image) === kept.headers.get(CHECKSUM)) return image;
  throw new Error("the snapshot is damaged");
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function sha256(bytes) {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", bytes)).join(" ");
}
