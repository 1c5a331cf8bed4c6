/** A block of the author's code that the reader can change: its editor, buttons and saved edit. */

import { one, setText } from "../shared/dom.js";
import { element } from "../shared/element.js";
import { loadScript } from "./scripts.js";
import { WORDS } from "./words.js";

/**
 * @typedef {typeof import("../editor/editor.js").makeEditor} MakeEditor
 * @typedef {import("./saved.js").Work["verdict"]} Verdict
 * @typedef {"edit" | "run" | "check" | "stop" | "restore"} ButtonName
 */

/** Sends the name of each button that is pressed, "change", and "reach" before a likely Run. */
export class CodeBox extends EventTarget {
  /** @type {Verdict} */
  verdict;
  /** Whether it holds a saved edit that the reader has not yet run. */
  isWaiting = false;
  isBusy = false;

  #block;
  #label;
  #mainButton;
  #buttons;
  #status = element("span", { className: "cell-status", role: "status" });
  #notice = element("div", { className: "cell-notice", hidden: true });
  /** @type {ReturnType<MakeEditor> | undefined} */
  #editor;
  /** @type {import("./saved.js").SavedEdits | undefined} */
  #saved;

  /**
   * @param {HTMLElement} block
   * @param {Omit<import("./matching.js").Place, "base">} place
   * @param {string} label the editor's
   * @param {ButtonName[]} buttons
   */
  constructor(block, place, label, buttons) {
    super();
    this.code = one(block, "code").textContent.replace(/\n$/, "");
    this.place = { ...place, base: this.code };
    this.#block = block;
    this.#label = label;
    this.#mainButton = buttons.includes("check") ? "check" : "run";
    this.#buttons = Object.fromEntries(buttons.map((name) => [name, this.#button(name)]));
    this.#buttons[this.#mainButton].title = WORDS.runHint;
    this.#buttons.restore.hidden = true;
    this.#buttons.check?.classList.add("primary");
    this.bar = element("div", { className: "cell-bar" }, ...Object.values(this.#buttons));
    this.bar.append(this.#status);
    block.after(this.bar, this.#notice);
    this.addEventListener("edit", () => this.#edit());
    this.addEventListener("restore", () => this.#restore());
    this.#showButtons();
  }

  get isEdited() {
    return this.code !== this.place.base;
  }

  /** @param {import("./saved.js").SavedEdits} saved */
  load(saved) {
    this.#saved = saved;
    const edit = saved.at(this.place);
    if (!edit || (edit.code === edit.base && edit.base !== this.place.base)) return;
    this.code = edit.code;
    this.verdict = edit.base === this.place.base ? edit.verdict : undefined;
    this.isWaiting = this.isEdited;
    if (!this.isEdited) return;
    if (edit.base === this.place.base) this.#tell(WORDS.restored);
    else {
      const theirs = element("div", { className: "code" }, one(this.#block, "pre").cloneNode(true));
      const summary = element("summary", {}, WORDS.authorsCode);
      this.#tell(WORDS.authorChanged, element("details", {}, summary, theirs));
    }
    setText(one(this.#block, "code"), this.code);
    this.#showButtons();
  }

  /** Puts the editor in place of the listing. */
  async open() {
    try {
      await loadScript("editor");
    } catch {
      return this.#tell(WORDS.noEditor);
    }
    if (this.#editor) return;
    if (this.#notice.textContent === WORDS.noEditor) this.#tell("");
    const { orreryEditor } = /** @type {{orreryEditor?: MakeEditor}} */ (globalThis);
    this.#editor = orreryEditor?.(this.#block, {
      code: this.code,
      label: this.#label,
      changed: (code) => this.#changed(code),
      run: () => this.#press(this.#mainButton),
    });
    this.#block.toggleAttribute("data-editing", true);
    this.#block.addEventListener("focusin", () => this.dispatchEvent(new Event("reach")));
  }

  /** Its code is being run, so it is no longer an edit from another visit. */
  markUsed() {
    if (!this.isWaiting) return;
    this.isWaiting = false;
    this.#tell("");
    this.save();
  }

  save() {
    const { code, verdict } = this;
    const isKept = this.#saved?.keep(
      this.place,
      this.isEdited || verdict ? { code, verdict } : null,
    );
    if (!isKept) this.#tell(WORDS.notSaved);
  }

  /** @param {number} line 0 for none */
  markLine(line) {
    this.#editor?.mark(line);
  }

  /**
   * @param {string} status
   * @param {boolean} [isBusy]
   */
  showStatus(status, isBusy = false) {
    this.isBusy = isBusy;
    setText(this.#status, status);
    this.#showButtons();
  }

  async #edit() {
    await this.open();
    this.#editor?.focus();
  }

  #restore() {
    const { base } = this.place;
    if (this.#editor) this.#editor.replace(base);
    else {
      setText(one(this.#block, "code"), base);
      this.#changed(base);
    }
    this.isWaiting = false;
    this.#tell("");
    this.showStatus("");
    this.#buttons.run.focus({ preventScroll: true });
    this.#buttons.restore.hidden = true;
  }

  /** @param {string} code */
  #changed(code) {
    this.code = code;
    this.verdict = undefined;
    if (!this.isBusy) setText(this.#status, "");
    this.save();
    this.#showButtons();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {ButtonName} name */
  #button(name) {
    const onclick = () => this.#press(name);
    return element("button", { type: "button", className: `button ${name}`, onclick }, WORDS[name]);
  }

  /** @param {string} name */
  #press(name) {
    if (this.isBusy && (name === "run" || name === "check")) return;
    if (this.isBusy && name === "restore") this.#press("stop");
    this.dispatchEvent(new Event(name));
  }

  #showButtons() {
    const { run, check, stop, restore } = this.#buttons;
    const focused = document.activeElement;
    stop.hidden = !this.isBusy;
    // It stays after an edit is typed away, as what is on show may still come from the edit.
    restore.hidden &&= !this.isEdited;
    for (const button of [run, check]) button?.setAttribute("aria-disabled", String(this.isBusy));
    if (focused === stop && stop.hidden) run.focus({ preventScroll: true });
  }

  /**
   * @param {string} notice
   * @param {Node[]} more
   */
  #tell(notice, ...more) {
    this.#notice.hidden = !notice;
    this.#notice.replaceChildren(element("p", { role: "status" }, notice), ...more);
  }
}
