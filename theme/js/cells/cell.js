/** One cell that the reader can run: its code, its output and, in an exercise, its verdict. */

import { all, one, setText } from "../shared/dom.js";
import { element } from "../shared/element.js";
import { CodeBox } from "./code_box.js";
import { errorAt, lineIn, showOutputs } from "./output.js";
import { filled } from "../shared/language.js";
import { WORDS } from "./words.js";

/** @typedef {import("../shared/protocol.js").CellResult} CellResult */

export class Cell {
  #file;
  #check;
  #exercise;
  /** What the build has made of the Markdown that it printed, by that text. */
  #markdown;
  #verdict = element("p", { className: "verdict", role: "status" });

  /**
   * @param {HTMLElement} area its output's
   * @param {number} position among the cells that can be run
   */
  constructor(area, position) {
    const { output, runs, name = "", check } = area.dataset;
    this.area = area;
    this.number = Number(output);
    this.#file = `${runs}/${output}`;
    this.#check = check;
    this.#markdown = new Map(
      all(area, ".picture > [data-printed]").map((each) => [each.dataset.printed, each.outerHTML]),
    );
    this.#exercise = check ? area.closest("[data-exercise]") : null;
    this.box = new CodeBox(
      one(/** @type {HTMLElement} */ (area.closest("[data-cell]")), ".code"),
      { kind: "cell", name, position },
      filled(WORDS.cellEditor, { number: position + 1 }),
      check ? ["check", "run", "stop", "restore"] : ["edit", "run", "stop", "restore"],
    );
    if (check) area.after(this.#verdict);
    this.box.addEventListener("change", () => this.#showVerdict());
  }

  get isExercise() {
    return Boolean(this.#check);
  }

  /** @param {import("./saved.js").SavedEdits} saved */
  load(saved) {
    this.box.load(saved);
    if (this.box.verdict?.check !== this.#check) this.box.verdict = undefined;
    this.#showVerdict();
    if (this.isExercise || this.box.isEdited) this.box.open();
  }

  /** @param {CellResult} result */
  show({ outputs, error }) {
    const line = error ? lineIn(error, this.#file) : 0;
    const shown = outputs.map((output) => {
      const text = output.kind === "stdout" && this.#markdown.get(output.text);
      return text ? { kind: /** @type {const} */ ("picture"), text } : output;
    });
    showOutputs(this.area, [...shown, ...error ? [errorAt(error, line)] : []]);
    this.box.markLine(line);
  }

  /** A result must be in sight when the reader asks for it. */
  unfold() {
    this.area.closest(".cell-folded")?.toggleAttribute("open", true);
  }

  clearVerdict() {
    this.box.verdict = undefined;
    this.#showVerdict();
  }

  /**
   * @param {CellResult | undefined} check none if the code itself failed
   * @param {string} remark to add to a failure
   */
  judge(check, remark) {
    const error = check?.error;
    const passed = Boolean(check && !error);
    let words = passed ? WORDS.right : WORDS.wrong;
    if (error?.kind === "AssertionError" && error.places.at(-1)?.[0] === `${this.#file}-check`) {
      words = error.message.replace(/^AssertionError(: )?/, "") || words;
    } else if (error) {
      const line = lineIn(error, this.#file);
      words += `\n${errorAt(error, line).text}`;
      this.box.markLine(line);
    }
    if (remark && !passed) words += `\n${remark}`;
    this.box.verdict = { passed, words, check: this.#check ?? "" };
    this.box.save();
    this.#showVerdict();
  }

  #showVerdict() {
    const { verdict } = this.box;
    setText(this.#verdict, verdict?.words ?? "");
    if (verdict) this.#exercise?.setAttribute("data-verdict", verdict.passed ? "pass" : "fail");
    else this.#exercise?.removeAttribute("data-verdict");
  }
}
