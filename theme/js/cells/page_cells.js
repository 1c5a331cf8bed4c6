/** The cells of one chapter, which share a namespace and run in order. */

import { all, setText } from "../shared/dom.js";
import { Cell } from "./cell.js";
import { addOutput } from "./output.js";
import { Sandbox } from "./sandbox.js";
import { filled, withSignsIsolated } from "../shared/language.js";
import { WORDS } from "./words.js";

/**
 * @typedef {import("../shared/protocol.js").RunRequest} RunRequest
 * @typedef {import("../shared/protocol.js").RunReply & {error: Fault}} RunReply
 * @typedef {import("../shared/protocol.js").Fault} Fault
 * @typedef {import("../shared/protocol.js").Texts} Texts
 */

/** Sends "change" when `edits` may have changed. */
export class PageCells extends EventTarget {
  /** @type {Texts} The reader's code that has run without error, by its cell's number. */
  edits = {};

  #sandbox;
  #ids;
  /** Each output and each value in a sentence, with what the build put in it. */
  #results;

  /**
   * @param {HTMLElement} chapter
   * @param {import("../shared/protocol.js").PythonSettings} settings
   */
  constructor(chapter, settings) {
    super();
    const areas = all(chapter, "[data-output][data-runs]");
    areas.sort((a, b) => Number(a.dataset.output) - Number(b.dataset.output));
    this.path = areas[0].dataset.runs ?? "";
    this.cells = areas.map((area, position) => new Cell(area, position));
    this.#ids = `${chapter.dataset.chapter ?? ""}cell`;
    this.#results = all(chapter, "[data-output], [data-eval]").map((element) => ({
      element,
      number: Number(element.dataset.output ?? element.dataset.eval),
      isLive: "runs" in element.dataset,
      built: [...element.childNodes].map((node) => node.cloneNode(true)),
    }));
    const sandbox = this.#sandbox = new Sandbox(settings);
    for (const cell of this.cells) {
      const { box } = cell;
      box.addEventListener("reach", () => sandbox.start());
      box.addEventListener("run", () => this.#run(cell, false));
      box.addEventListener("check", () => this.#run(cell, true));
      box.addEventListener("stop", () => sandbox.end());
      box.addEventListener("restore", () => this.#restore(cell));
      sandbox.addEventListener("ready", () => box.isBusy && box.showStatus(WORDS.running, true));
    }
  }

  /**
   * An exercise that the reader has not touched has no entry, and so its solution runs.
   * @param {Cell} cell
   * @param {boolean} isCheck
   */
  async #run(cell, isCheck) {
    const { box, number, area } = cell;
    const upToHere = this.cells.filter((each) => each.number <= number);
    const edited = upToHere.filter((each) => each.box.isEdited);
    const edits = Object.fromEntries(edited.map((each) => [each.number, each.box.code]));
    const code = box.code;
    upToHere.forEach((each) => each.box.markUsed());
    if (isCheck) cell.clearVerdict();
    cell.unfold();
    box.showStatus(this.#sandbox.isReady ? WORDS.running : WORDS.starting, true);

    let hasPrinted = false;
    const own = cell.isExercise ? { ...edits, [number]: code } : edits;
    const reply = await this.#ask(own, number, number, isCheck, (output) => {
      if (!hasPrinted) area.replaceChildren();
      hasPrinted = true;
      addOutput(area, output);
    });
    const { results = [], ended, error, failed } = reply;
    const last = results.at(-1);
    if (ended || error || !last) {
      if (!hasPrinted && ended !== WORDS.noPython) area.replaceChildren();
      return box.showStatus(ended ?? error?.message ?? "");
    }
    this.#show(results, own);
    this.#markStale(last.number);
    if (last.number !== number) return box.showStatus(this.#whyNot(last));
    box.showStatus(failed || isCheck ? "" : WORDS.done);
    if (isCheck && code === box.code) {
      const isUnproved = (/** @type {Cell} */ each) =>
        each !== cell && each.isExercise && !each.box.verdict?.passed;
      cell.judge(reply.check, edited.some(isUnproved) ? WORDS.wrongAbove : "");
    }
    if (failed) return;
    const below = Object.entries(this.edits).filter(([at]) => Number(at) > number);
    this.edits = { ...edits, ...Object.fromEntries(below) };
    this.dispatchEvent(new Event("change"));
    await this.#followInSentences(cell, edits);
  }

  /**
   * Values in the prose have no button, so they follow the cell above them.
   * @param {Cell} cell
   * @param {Texts} edits
   */
  async #followInSentences(cell, edits) {
    const next = this.cells[this.cells.indexOf(cell) + 1]?.number ?? Infinity;
    const numbers = this.#results
      .filter(({ number, isLive }) => isLive && number > cell.number && number < next)
      .map(({ number }) => number);
    if (!numbers.length) return;
    const { box } = cell;
    const showStop = () => box.showStatus(WORDS.running, true);
    this.#sandbox.addEventListener("slow", showStop);
    const { results = [], ended } = await this.#ask(edits, cell.number + 1, Math.max(...numbers));
    this.#sandbox.removeEventListener("slow", showStop);
    this.#show(results.filter(({ number }) => number > cell.number), edits);
    if (box.isBusy) box.showStatus(ended ?? WORDS.done);
  }

  /**
   * @param {Texts} edits
   * @param {number} first
   * @param {number} last
   * @param {boolean} [check]
   * @param {import("./sandbox.js").Job["printed"]} [printed]
   * @returns {Promise<Partial<RunReply> & {ended?: string}>}
   */
  #ask(edits, first, last, check = false, printed) {
    const [page, ids, echo] = [this.path, this.#ids, Boolean(printed)];
    /** @type {RunRequest} */
    const request = { op: "run", page, edits, first, last, ids, echo, check };
    return this.#sandbox.ask(() => request, { printed });
  }

  /**
   * @param {RunReply["results"]} results
   * @param {Texts} edits
   */
  #show(results, edits) {
    for (const result of results) {
      const cell = this.cells.find(({ number }) => number === result.number);
      const shown = this.#results.find(({ number }) => number === result.number);
      if (!shown?.isLive) continue;
      delete shown.element.dataset.stale;
      shown.element.removeAttribute("title");
      if (!cell) {
        const text = result.error ? "–" : result.outputs[0]?.text ?? "";
        setText(shown.element, withSignsIsolated(text));
        if (result.error) shown.element.title = result.error.message;
      } else if (!cell.isExercise || result.number in edits) cell.show(result);
      // A solution's output would give it away, but its failure has to be told.
      else {cell.show({
          ...result,
          outputs: [],
          error: result.error && { ...result.error, places: [] },
        });}
    }
  }

  /** @param {RunReply["results"][0]} failure */
  #whyNot({ number, error }) {
    const isShown = this.cells.some((cell) => cell.number === number);
    return isShown
      ? WORDS.failedAbove
      : filled(WORDS.failedUnseen, { message: error?.message ?? "" });
  }

  /**
   * What readers cannot run again is marked only while an edit stands above it.
   * @param {number} after
   */
  #markStale(after) {
    const firstEdit = this.cells.find(({ box }) => box.isEdited && !box.isWaiting)?.number;
    for (const { element, number, isLive } of this.#results) {
      if (number > (isLive ? after : firstEdit ?? Infinity)) {
        element.dataset.stale = isLive ? WORDS.stale : WORDS.staleForGood;
        if ("eval" in element.dataset) element.title = element.dataset.stale;
      } else if (!isLive) {
        delete element.dataset.stale;
        element.removeAttribute("title");
      }
    }
  }

  /**
   * Above the first edit that is left, the build's outputs are right again.
   * @param {Cell} cell
   */
  #restore(cell) {
    delete this.edits[cell.number];
    const firstEdit = this.cells.find(({ box }) => box.isEdited && !box.isWaiting)?.number;
    this.#markStale(cell.number - 1);
    for (const { element, number, built } of this.#results) {
      if (number >= (firstEdit ?? Infinity)) continue;
      element.replaceChildren(...built.map((node) => node.cloneNode(true)));
      element.dispatchEvent(new Event("orrery:drawn", { bubbles: true }));
      delete element.dataset.stale;
      element.removeAttribute("title");
    }
    this.dispatchEvent(new Event("change"));
  }
}
