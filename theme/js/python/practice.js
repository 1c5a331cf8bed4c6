/**
 * Has an idle Python draw one figure over and over, for a moment. The browser optimises the parts of
 * Python that have run a lot, which keeps it busy for about a second. This sets that off while the
 * reader is reading, and not during their first moves.
 */

const MILLISECONDS = 300;
const IDLE_MILLISECONDS = 50;

export class Practice {
  #ask;
  #request = "";
  #left = MILLISECONDS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {(request: string) => unknown} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /**
   * Notes a request that has just been answered. The page's requests always come first.
   * @param {string} request
   * @param {string} reply
   * @param {number} milliseconds that it took, so that a slow figure is not drawn again
   */
  after(request, reply, milliseconds) {
    if (!this.#request && JSON.parse(request).mayRepeat && "html" in JSON.parse(reply)) {
      this.#request = request;
      this.#left -= milliseconds;
    }
    this.#repeatIn(IDLE_MILLISECONDS);
  }

  /** @param {number} wait */
  #repeatIn(wait) {
    clearTimeout(this.#timer);
    if (!this.#request || this.#left <= 0) return;
    this.#timer = setTimeout(() => {
      const began = performance.now();
      this.#ask(this.#request);
      this.#left -= Math.max(performance.now() - began, 1);
      this.#repeatIn(0);
    }, wait);
  }
}
