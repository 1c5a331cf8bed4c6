/** The controls of one figure: their values, and the inputs that show them. */

import { checked, lastPosition, positionOf, reading, textAt } from "./control_values.js";
import { all, hit, one, setText } from "../shared/dom.js";

/** @typedef {import("./control_values.js").Control} Control */

/** Sends "change" whenever a value does, and then "move" unless Python was the cause. */
export class Controls extends EventTarget {
  /** @type {Map<string, Control>} */
  specs;
  /** @type {Record<string, string>} Replaced on each change, never altered. */
  values;

  #widgets;

  /**
   * @param {Control[]} specs
   * @param {HTMLElement} panel the element around the form
   */
  constructor(specs, panel) {
    super();
    this.specs = new Map(specs.map((control) => [control.name, control]));
    this.values = this.initial;
    this.#widgets = new Map(all(panel, "[data-control]").map((w) => [w.dataset.control, w]));
    panel.addEventListener("input", (event) => this.#read(event, false));
    panel.addEventListener("change", (event) => this.#read(event, true));
    panel.addEventListener("submit", (event) => event.preventDefault());
    // A browser may put back what the inputs held, whatever the picture shows.
    addEventListener("pageshow", () => this.specs.forEach((control) => this.#show(control)));
  }

  get initial() {
    return Object.fromEntries([...this.specs.values()].map((each) => [each.name, each.initial]));
  }

  /**
   * Unknown names and impossible values are passed over.
   * @param {Record<string, string>} texts
   * @param {{byPython?: boolean}} [cause]
   */
  set(texts, { byPython = false } = {}) {
    const before = this.values;
    for (const [name, text] of Object.entries(texts)) {
      const control = this.specs.get(name);
      const value = control ? checked(control, text) : null;
      if (!control || value === null || value === this.values[name]) continue;
      this.values = { ...this.values, [name]: value };
      this.#show(control);
    }
    if (this.values === before) return;
    this.dispatchEvent(new Event("change"));
    if (!byPython) this.dispatchEvent(new Event("move"));
  }

  /**
   * @param {Event} event
   * @param {boolean} isFinished
   */
  #read(event, isFinished) {
    const control = this.specs.get(hit(event, "[data-control]")?.dataset.control ?? "");
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (!control || (control.kind === "custom" && !isFinished)) return;
    let text = input.value;
    if (control.kind === "toggle") text = String(input.checked);
    if (control.stops && input.type === "range") text = textAt(control, Number(input.value));
    this.set({ [control.name]: text });
  }

  /** @param {Control} control */
  #show(control) {
    const widget = this.#widgets.get(control.name);
    if (!widget) return;
    const text = this.values[control.name];
    for (const input of /** @type {HTMLInputElement[]} */ (all(widget, "[name]"))) {
      if (input.type === "radio") input.checked = input.value === text;
      else if (input.type === "checkbox") input.checked = text === "true";
      else if (input.value !== text) input.value = text;
    }
    if (control.kind !== "slider") return;
    /** @type {HTMLInputElement} */
    const range = one(widget, "[type=range]");
    const position = positionOf(control, Number(text));
    const shown = reading(control, text) + (control.unit ?? "");
    if (control.stops) range.value = String(position);
    range.style.setProperty("--fill", String(position / lastPosition(control)));
    range.setAttribute("aria-valuetext", shown);
    setText(one(widget, ".control-reading"), shown);
  }
}
