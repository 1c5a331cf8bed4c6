/** Shows what code gave, in the markup of site_builder/render/cells.py. Text stays text. */

import { all } from "../shared/dom.js";
import { element } from "../shared/element.js";
import { loadScript } from "./scripts.js";
import { filled, withSignsIsolated } from "../shared/language.js";
import { WORDS } from "./words.js";

/**
 * @typedef {import("../shared/protocol.js").CellOutput | {kind: "error", text: string}} Output
 * @typedef {import("../shared/protocol.js").Fault} Fault
 */

// deno-lint-ignore no-control-regex
const COLOURS = /\x1b\[[\d;]*m/g; // for a terminal

/**
 * @param {HTMLElement} area
 * @param {Output[]} outputs
 */
export function showOutputs(area, outputs) {
  area.replaceChildren(...outputs.map(made));
  if (!outputs.some(({ kind }) => kind === "picture")) return;
  area.dispatchEvent(new Event("orrery:drawn", { bubbles: true }));
  wakePictures(area);
}

/**
 * For text that comes while the code runs.
 * @param {HTMLElement} area
 * @param {Output} output
 */
export function addOutput(area, output) {
  const last = area.lastElementChild;
  const runsOn = output.kind.startsWith("std") && last?.className === `output-${output.kind}`;
  if (runsOn && last.lastChild instanceof Text) {
    last.lastChild.appendData(output.text.replace(COLOURS, ""));
  } else area.append(made(output));
}

/** @param {HTMLElement} area */
export function wakePictures(area) {
  for (const { dataset: { script = "" } } of all(area, "[data-script]")) {
    loadScript(script).catch(() => {}); // The picture is whole without it, if still.
  }
}

/**
 * The innermost line of a file that a fault passed through, or 0.
 * @param {Fault} fault
 * @param {string} file
 */
export function lineIn({ places }, file) {
  return places.findLast(([path]) => path === file)?.[1] ?? 0;
}

/**
 * @param {Fault} fault
 * @param {number} line
 * @returns {Output}
 */
export function errorAt({ message }, line) {
  return { kind: "error", text: line ? filled(WORDS.errorAtLine, { line, message }) : message };
}

/** @param {Output} output */
function made({ kind, text }) {
  if (kind === "cut") return element("p", { className: "cell-note" }, WORDS.cutOff);
  if (kind === "picture") return element("div", { className: "picture", innerHTML: text });
  const shown = withSignsIsolated(text.replace(COLOURS, ""));
  return element("pre", { className: `output-${kind}`, tabIndex: 0 }, shown);
}
