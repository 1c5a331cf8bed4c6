/** The state of one figure's controls. It knows nothing of the inputs that show them. */

import { checked, LONGEST_TEXT } from "./control_values.js";
import { numeral, tr } from "../../shared/language.js";

/**
 * @typedef {import("../../shared/protocol.js").ControlSpec} ControlSpec
 * @typedef {import("../../shared/protocol.js").Texts} Texts
 */

/**
 * Fires "change" whenever a value changes, and then "move" unless Python changed it. A move's
 * `detail` has the values that it replaced. Fires "refusal" when `refusals` changes, and "unused"
 * when `unused` does.
 */
export class Controls extends EventTarget {
  /** @type {Map<string, {text: string, reason: string}>} Invalid typed text, by control. */
  refusals = new Map();
  /** @type {string[]} The controls that do not apply just now. */
  unused = [];
  #authors;

  /**
   * @param {ControlSpec[]} specs
   * @param {Texts} opening
   */
  constructor(specs, opening) {
    super();
    this.specs = new Map(specs.map((control) => [control.name, control]));
    this.opening = opening;
    this.#authors = new Map(this.specs);
    /** Replaced on each change and never mutated, so it can be compared by identity. */
    this.values = opening;
  }

  /**
   * Sets controls. Unknown names and invalid values are ignored.
   * @param {Texts} texts
   * @param {{byPython?: boolean}} [cause]
   */
  set(texts, { byPython = false } = {}) {
    const before = this.values;
    /** @type {Texts} */
    const replaced = {};
    for (const [name, text] of Object.entries(texts)) {
      const control = this.specs.get(name);
      const value = control ? checked(control, text) : null;
      if (value === null) {
        const limit = numeral(LONGEST_TEXT.toLocaleString("en"));
        const reason = tr("The text is over the limit of {limit} characters.", { limit });
        if (control && !control.grips && !control.options) this.refuse(name, text, reason);
        continue;
      }
      if (value === this.values[name]) continue;
      replaced[name] = before[name];
      this.values = { ...this.values, [name]: value };
      if (!byPython) this.clearRefusal(name);
    }
    if (this.values === before) return;
    this.dispatchEvent(new Event("change"));
    if (!byPython) this.dispatchEvent(new CustomEvent("move", { detail: replaced }));
  }

  /**
   * Replaces the controls' definitions, after a reader has edited the figure.
   *
   * A control keeps its value if that is still valid and its default is unchanged. A removed
   * control stays as plain text, since links, steps and the URL may still name it.
   * @param {ControlSpec[]} specs
   */
  redefine(specs) {
    const [before, values] = [this.specs, { ...this.values }];
    this.specs = new Map([...this.#authors.keys()].map((name) => [
      name,
      /** @type {ControlSpec} */ ({
        name,
        kind: "custom",
        default: before.get(name)?.default ?? "",
        widget: false,
      }),
    ]));
    for (const control of specs) {
      const { name } = control;
      const isKept = before.get(name)?.default === control.default;
      const start = control === this.#authors.get(name) ? this.opening[name] : control.default;
      this.specs.set(name, control);
      values[name] = (isKept ? checked(control, values[name]) : null) ?? start;
    }
    this.values = Object.fromEntries([...this.specs.keys()].map((name) => [name, values[name]]));
    this.refusals.clear();
    this.unused = [];
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {string} reason
   */
  refuse(name, text, reason) {
    this.refusals.set(name, { text, reason });
    this.dispatchEvent(new Event("refusal"));
  }

  /** @param {string[]} names */
  setUnused(names) {
    if (names.join() === this.unused.join()) return;
    this.unused = names;
    this.dispatchEvent(new Event("unused"));
  }

  /** @param {string} name */
  clearRefusal(name) {
    if (this.refusals.delete(name)) this.dispatchEvent(new Event("refusal"));
  }
}
