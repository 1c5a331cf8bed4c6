/** A figure that runs the reader's code: from its own editor, or from the cells that define it. */

import { one, setText } from "../shared/dom.js";
import { element } from "../shared/element.js";
import { CodeBox } from "./code_box.js";
import { Redefinition } from "./figure_redefinition.js";
import { addOutput, errorAt, lineIn, showOutputs } from "./output.js";
import { Sandbox } from "./sandbox.js";
import { filled } from "../shared/language.js";
import { WORDS } from "./words.js";
import { WorkerPlaces } from "./worker_places.js";

/**
 * @typedef {import("../shared/protocol.js").EditRequest} EditRequest
 * @typedef {import("../shared/protocol.js").EditReply} EditReply
 * @typedef {import("../shared/protocol.js").Fault} Fault
 * @typedef {import("../python/client.js").Turn} Turn
 */

// What engine/host/cells calls the editor's code in a fault, and the one figure of this worker.
const [FILE, INSTANCE] = ["<edit>", "edited"];
const places = new WorkerPlaces(4);

export class FigureEdit {
  /** @type {CodeBox | undefined} */
  box;

  #figure;
  #sandbox;
  #redefinition;
  #area = element("div", { className: "cell-output" });
  #badge = element("span", { className: "figure-edited" });
  /** @type {Pick<EditRequest, "source" | "edits">} The code that was last asked for. */
  #wanted = { source: null, edits: {} };
  /** @type {EditRequest | undefined} The last that could be drawn. */
  #good;
  #isInWorker = false;
  #isApplying = false;
  #hasDrawingFault = false;

  /**
   * @param {import("../figure/figure.js").Figure} figure
   * @param {number} position
   * @param {import("../shared/protocol.js").PythonSettings} settings
   */
  constructor(figure, position, settings) {
    this.#figure = figure;
    // The build never edits, so the code that does is in the rest of the library.
    const archives = [...settings.archives, "library-rest"];
    const sandbox = this.#sandbox = new Sandbox({ ...settings, archives }, places);
    this.#redefinition = new Redefinition(figure, (turn) => this.#draw(turn));
    sandbox.addEventListener("end", () => this.#isInWorker = false);
    /** @type {HTMLElement | null} */
    const block = figure.element.querySelector(":scope > figcaption > .figure-source > .code");
    if (!block) return;
    const { name } = figure;
    const label = filled(WORDS.figureEditor, { name });
    const place = { kind: /** @type {const} */ ("figure"), name, position };
    const box = this.box = new CodeBox(block, place, label, ["edit", "run", "stop", "restore"]);
    block.parentElement?.append(this.#area);
    box.addEventListener("reach", () => sandbox.start());
    box.addEventListener("stop", () => sandbox.end());
    box.addEventListener("restore", () => this.#apply({ source: null }));
    box.addEventListener("run", () => {
      box.markUsed();
      this.#apply({ source: box.isEdited ? box.code : null });
    });
    sandbox.addEventListener("slow", () => box.showStatus(WORDS.running, true));
  }

  /** @param {import("./saved.js").SavedEdits} saved */
  load(saved) {
    const { box } = this;
    box?.load(saved);
    if (!box?.isEdited) return;
    this.#showBadge();
    const details = /** @type {HTMLDetailsElement} */ (box.bar.parentElement);
    if (details.open) box.open();
    else details.addEventListener("toggle", () => box.open(), { once: true });
  }

  /** @param {import("./page_cells.js").PageCells} cells */
  follow(cells) {
    const { path } = this.#figure.settings;
    if (!path.startsWith(`${cells.path}-`)) return;
    const last = parseInt(path.slice(cells.path.length + 1));
    cells.addEventListener("change", () => {
      const edits = Object.fromEntries(Object.entries(cells.edits).filter(([at]) => +at <= last));
      if (JSON.stringify(edits) !== JSON.stringify(this.#wanted.edits)) this.#apply({ edits });
    });
  }

  /** @param {Partial<Pick<EditRequest, "source" | "edits">>} change */
  async #apply(change) {
    const wanted = this.#wanted = { ...this.#wanted, ...change };
    const [figure, box, area] = [this.#figure, this.box, this.#area];
    if (this.#isApplying) this.#sandbox.end();
    area.replaceChildren();
    box?.markLine(0);
    if (wanted.source === null && !Object.keys(wanted.edits).length) return this.#restore();

    const { definition, path } = figure.settings;
    /** @type {EditRequest} */
    const request = { op: "edit", figure: definition, instance: INSTANCE, path, ...wanted };
    const status = this.#sandbox.isReady ? WORDS.running : WORDS.starting;
    box?.showStatus(status, true);
    if (change.edits) figure.tell(status);
    this.#isApplying = true;
    /** @type {Partial<EditReply> & {ended?: string}} */
    const reply = await this.#sandbox.ask(() => request, {
      printed: (output) => addOutput(area, output),
      isTimed: !box, // It has no Stop.
    });
    if (wanted !== this.#wanted) return;
    this.#isApplying = false;
    const { ended, error, outputs } = reply;
    box?.showStatus(ended ?? (error ? "" : WORDS.done));
    if (outputs) showOutputs(area, outputs);
    if (error) this.#showFault(error);
    const failure = ended ?? (error && filled(WORDS.figureFailed, { message: error.message }));
    if (reply.interface) {
      [this.#good, this.#isInWorker] = [request, true];
      this.#redefinition.apply(reply.interface, reply.labels ?? {});
    }
    figure.tell(change.edits ? failure ?? "" : "");
    this.#showBadge();
  }

  #restore() {
    this.#isApplying = false;
    this.#redefinition.undo();
    if (this.#good) this.#sandbox.end();
    this.#good = undefined;
    this.box?.showStatus("");
    this.#figure.tell("");
    this.#showBadge();
  }

  /** @param {Turn} turn */
  async #draw({ request, answer }) {
    const good = this.#good;
    if (good && !this.#isInWorker) this.#sandbox.ask(() => good, { isTimed: true });
    this.#isInWorker = true;
    this.#sandbox.holdsRun = this.#figure.settings.keepsState;
    /** @type {import("../shared/protocol.js").DrawReply & {ended?: string}} */
    const { ended, ...reply } = await this.#sandbox.ask(
      () => ({ ...request(), instance: INSTANCE }),
      { isTimed: true },
    );
    if (good === this.#good && !this.#isApplying) {
      if (this.box?.isBusy) this.box.showStatus(ended ?? "");
      const fault = reply.error?.kind === "InputError" ? undefined : reply.error;
      if (fault || this.#hasDrawingFault) {
        this.#area.replaceChildren();
        this.box?.markLine(0);
      }
      if (fault) this.#showFault(fault);
      this.#hasDrawingFault = Boolean(fault);
    }
    answer(ended ? { stopped: ended } : reply);
  }

  /** @param {Fault} fault */
  #showFault(fault) {
    const line = lineIn(fault, FILE);
    addOutput(this.#area, errorAt(fault, line));
    this.box?.markLine(line);
    this.#hasDrawingFault = false;
  }

  #showBadge() {
    const { element } = this.#figure;
    const own = this.#good?.source === null ? WORDS.usesYourCode : WORDS.edited;
    const words = this.#good ? own : this.box?.isWaiting ? WORDS.editWaiting : "";
    element.toggleAttribute("data-edited", Boolean(this.#good));
    setText(this.#badge, words);
    if (words) one(element, ":scope > figcaption > .figure-caption").prepend(this.#badge);
    else this.#badge.remove();
  }
}
