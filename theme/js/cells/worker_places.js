/**
 * Bounds the workers of edited figures, each of which holds a whole Python. One edit of a cell
 * can change every figure on its page.
 */

/**
 * @typedef {object} Holder
 * @property {boolean} isIdle
 * @property {boolean} holdsRun whether ending it would lose a simulation's state
 * @property {() => void} start
 * @property {() => void} end
 */

export class WorkerPlaces {
  #most;
  /** @type {Set<Holder>} From the one used longest ago. */
  #holders = new Set();
  /** @type {Set<Holder>} */
  #waiting = new Set();

  /** @param {number} most */
  constructor(most) {
    this.#most = most;
  }

  /**
   * Whether it may have a worker now. If not, it is started again when there may be room.
   * @param {Holder} holder
   */
  take(holder) {
    if (!this.#holders.delete(holder) && this.#holders.size >= this.#most) {
      const stateless = [...this.#holders].filter(({ holdsRun }) => !holdsRun);
      const spare = (stateless.length ? stateless : [...this.#holders]).find((each) => each.isIdle);
      if (!spare) {
        this.#waiting.add(holder);
        return false;
      }
      spare.end();
    }
    this.#waiting.delete(holder);
    this.#holders.add(holder);
    return true;
  }

  /** @param {Holder} holder */
  leave(holder) {
    this.#holders.delete(holder);
    this.#waiting.delete(holder);
    this.offer();
  }

  /** Not at once, since a holder may follow one job straight with another. */
  offer() {
    if (this.#waiting.size) setTimeout(() => [...this.#waiting].forEach((each) => each.start()));
  }
}
