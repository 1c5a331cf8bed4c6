/** A reader's edits and answers, in the browser's storage. docs/cells.md gives the format. */

import { matched } from "./matching.js";

const VERSION = 1;

/**
 * @typedef {import("./matching.js").Place} Place
 * @typedef {object} Work
 * @property {string} code or, for a question, the answer
 * @property {{passed: boolean, words: string, check: string}} [verdict]
 * @typedef {Place & Work & {key: string}} Saved
 */

/** One chapter's. Each edit has a key of its own, so that two tabs do not undo each other's. */
export class SavedEdits {
  /** @type {Saved[]} Those whose code is gone from the page. */
  orphans;

  #prefix;
  #found;

  /**
   * @param {string} chapter which of a packed file's
   * @param {Place[]} places
   */
  constructor(chapter, places) {
    this.#prefix = `orrery-edit ${
      location.pathname.replace(/(\/index)?\.html$|\/$/, "")
    }#${chapter} `;
    const edits = read(this.#prefix);
    this.#found = matched(edits, places);
    const placed = new Set(this.#found.values());
    this.orphans = edits.filter((edit) => !placed.has(edit) && edit.kind !== "question");
  }

  /** @param {Place} place */
  at(place) {
    return this.#found.get(place);
  }

  /**
   * @param {Place} place
   * @param {Work | null} work
   * @returns {boolean} whether the browser took it
   */
  keep(place, work) {
    const key = `${this.#prefix}${place.kind} ${place.name || place.position} ${hash(place.base)}`;
    const before = this.#found.get(place)?.key;
    // After cells have moved, another's edit may still have this key.
    const own = before ?? (this.#isTaken(key) ? `${key} ${Date.now()}` : key);
    try {
      if (work) localStorage.setItem(own, JSON.stringify({ version: VERSION, ...place, ...work }));
      else if (before) localStorage.removeItem(before);
    } catch {
      return !work;
    }
    if (work) this.#found.set(place, { ...place, ...work, key: own });
    else this.#found.delete(place);
    return true;
  }

  /** @param {Saved} orphan */
  discard({ key }) {
    localStorage.removeItem(key);
  }

  /** @param {string} key */
  #isTaken(key) {
    return [...this.#found.values(), ...this.orphans].some((edit) => edit.key === key);
  }
}

/**
 * What a later version wrote, or what cannot be read, is left as it is.
 * @param {string} prefix
 * @returns {Saved[]}
 */
function read(prefix) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(prefix)).sort().flatMap((key) => {
    const edit = attempt(() => JSON.parse(localStorage.getItem(key) ?? ""));
    const isSound = [edit?.code, edit?.base].every((text) => typeof text === "string");
    return isSound && edit.version === VERSION ? [{ ...edit, key }] : [];
  });
}

/**
 * @template T
 * @param {() => T} work
 */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** @param {string} text */
function hash(text) {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) >>> 0;
  return sum.toString(36);
}
