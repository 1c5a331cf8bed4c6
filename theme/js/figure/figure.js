/** One place where a figure stands: keeps its picture and values in agreement with its controls. */

import { Controls } from "./controls.js";
import { one, setText } from "../shared/dom.js";
import { watchVisibility } from "../shared/visibility.js";
import { Picture } from "./picture.js";
import { loadFrameFile } from "./frame_file.js";
import { Values } from "./values.js";
import { filled, numeral, tr } from "../shared/language.js";

/**
 * @typedef {import("../python/client.js").Reply} Reply
 * @typedef {import("./frame_file.js").Frame} Frame
 * @typedef {import("../shared/protocol.js").FigureAction} Action
 */

let instances = 0;

export class Figure {
  /** @type {import("../shared/protocol.js").FigureSettings} */
  settings;
  /** @type {import("./player.js").Player | undefined} A simulation's clock. */
  player;
  isPlaying = false;

  #python;
  #pagePython;
  #instance = String(instances++);
  #status;
  /** @type {Action[]} */
  #actions = [];
  #isStale = false;
  #isAsking = false;
  /** Whether the picture follows the controls, through this worker. */
  #isLive = false;
  /** Whether it is live with no frame yet from this worker. */
  #isCold = false;
  #isSeen = false;
  /** Whether it must wait for the reader, because it brought down the last worker. */
  #isHalted = false;
  #wasTouched = false;
  #hasTriedFrames = false;
  #fault = "";
  #notice = "";
  /** The controls that the picture on show was drawn with. */
  #drawnWith;
  /** @type {(controls: Record<string, string>) => Frame | undefined} */
  #frames = () => undefined;

  /**
   * @param {HTMLElement} element
   * @param {import("../python/client.js").Python} python
   */
  constructor(element, python) {
    this.element = element;
    this.name = element.dataset.figure ?? "";
    this.addressName = element.dataset.address ?? this.name;
    this.settings = JSON.parse(element.dataset.settings ?? "");
    this.stage = one(element, ".figure-stage");
    this.chapter = /** @type {HTMLElement} */ (element.closest("[data-chapter]") ?? document.body);
    const { definition, controls, opening } = this.settings;
    const ownIds = `${this.chapter.dataset.chapter ?? ""}o-${this.name}--`;
    this.picture = new Picture(one(this.stage, ".picture"), `o-${definition}--`, ownIds);
    this.controls = new Controls(controls, opening);
    this.values = new Values(this.name, this.chapter, this.controls, one(element, ".figure-voice"));
    this.#status = one(element, ".figure-status");
    this.#drawnWith = this.controls.values;
    this.#python = this.#pagePython = python;

    one(this.#status, "button").onclick = () => python.start();
    this.controls.addEventListener("move", () => this.#readerActed());
    this.controls.addEventListener("refusal", () => this.#showState());
    python.addEventListener("change", () => this.#isEdited || this.#pythonChanged());
    python.addEventListener("settle", () => this.#warmUp(this.#isSeen));
    python.addEventListener("progress", () => this.#showState());
    watchVisibility(this.stage, (isSeen) => this.#warmUp(isSeen));
  }

  /** Without its frames the figure just waits for Python, so a failure here is no fault. */
  async loadFrameFile() {
    const { frameFile } = this.settings;
    this.#frames = await (frameFile && loadFrameFile(frameFile).catch(() => null)) ||
      this.#frames;
    this.#hasTriedFrames = true;
    const isWanted = frameFile && this.#wasTouched && !this.#isLive && !this.#isHalted;
    if (isWanted) this.#showRecorded();
    else if (this.#python.isSpared) this.#showState();
  }

  /**
   * Something the reader did. It waits its turn, and for Python if need be.
   * @param {Action} action
   */
  act(action) {
    const last = this.#actions.at(-1);
    if (last?.kind === "pointer" && action.kind === "pointer") last.events.push(...action.events);
    else this.#actions.push(action);
    this.#readerActed();
  }

  /**
   * The passing of time: a step, the next frame of a sequence, or the whole frame after a draft.
   * @param {Action} action
   */
  advance(action) {
    this.#actions.push(action);
    this.#ask();
  }

  /**
   * Starts afresh with a reader's code, or with null the author's.
   * @param {import("../python/client.js").Python | null} python
   */
  answerFrom(python) {
    this.#python = python ?? this.#pagePython;
    this.#instance = String(instances++);
    this.#isLive = this.#isAsking = false;
    this.#actions = [];
    this.#fault = "";
    this.player?.begin();
    this.#readerActed();
  }

  get #isEdited() {
    return this.#python !== this.#pagePython;
  }

  get #isAsBuilt() {
    return !this.#wasTouched && !this.picture.hasChanged && !this.#isBehind;
  }

  get #isBehind() {
    const values = Object.entries(this.controls.values);
    return values.some(([name, text]) => this.#drawnWith[name] !== text);
  }

  get isReady() {
    return this.#isLive && !this.#isAsking && !this.#actions.length;
  }

  /** @param {string} notice */
  tell(notice) {
    this.#notice = notice;
    this.#showState();
  }

  get #isWhollyRecorded() {
    return this.#python.isSpared && this.#hasTriedFrames;
  }

  /** What the reader is waiting for, if they are. */
  get #wait() {
    const { progress, isSpared } = this.#python;
    if (progress === undefined) return isSpared ? tr("Loading…") : tr("Starting Python…");
    return tr("Loading data… {share}", { share: numeral(`${Math.round(progress * 100)}%`) });
  }

  #readerActed() {
    this.#wasTouched = true;
    this.#isHalted = false;
    this.#notice = "";
    // What the build has drawn need not be drawn again, unless an older reply would cover it.
    const isKnown = this.isReady && this.#recorded(this.controls.values) !== undefined;
    this.#isStale = !isKnown;
    if (isKnown || !this.#isLive) this.#showRecorded();
    this.#ask();
  }

  #pythonChanged() {
    // The build has drawn an untouched function, so it holds up no other figure.
    const canWait = !this.settings.keepsState && !this.#wasTouched;
    this.#isLive = this.#isCold = canWait && this.#python.state === "live";
    this.#isAsking = false;
    this.#isStale = !this.#isCold;
    this.#showState();
    this.#ask();
  }

  /**
   * Python's first frame of a figure is its slowest, and is best drawn before the reader's first move.
   * @param {boolean} isSeen
   */
  #warmUp(isSeen) {
    this.#isSeen = isSeen;
    if (!isSeen || !this.#isCold) return;
    this.#isStale = true;
    this.#ask();
  }

  /** @param {Record<string, string>} controls */
  #recorded(controls) {
    return this.#isEdited ? undefined : this.#frames(controls);
  }

  #showRecorded() {
    const frame = this.#recorded(this.controls.values);
    if (frame) this.#show(frame, this.controls.values);
    else this.values.show({}, { unknown: "…" });
    // Frames that failed to load leave Python to answer after all.
    if (!frame && this.#isWhollyRecorded) this.#python.start();
    this.#showState();
  }

  #ask() {
    const hasWork = this.#isStale || this.#actions.length;
    if (!hasWork || this.#isAsking || this.#isHalted || this.#python.state !== "live") return;
    this.#isAsking = true;
    this.#isCold = false;
    let controls = this.controls.values;
    const instance = this.#instance;
    this.#python.ask({
      request: () => {
        const figure = this.settings.definition;
        // Its code has changed since, so the answer will be passed over.
        if (instance !== this.#instance) {
          return { op: "draw", figure, instance, controls, values: [] };
        }
        this.#isStale = false;
        controls = this.controls.values;
        const action = this.#actions.shift() ?? null;
        const values = this.values.wanted;
        const shown = this.settings.keepsState && !this.#isLive && this.#isAsBuilt && !action;
        return { op: "draw", figure, instance, controls, values, action, scripted: true, shown };
      },
      answer: (reply) => instance === this.#instance && this.#take(reply, controls),
    });
  }

  /**
   * @param {Reply} reply
   * @param {Record<string, string>} asked the controls that it answers
   */
  #take(reply, asked) {
    const { html, values = {}, error, refused, stopped } = reply;
    this.#isAsking = false;
    this.#isLive = !stopped;
    if (stopped) {
      this.#isHalted = true;
      this.#actions = [];
      this.#fault = filled(stopped, { name: this.name });
    } else if (refused) {
      this.#takeRefusal(refused, asked);
    } else if (error?.kind === "InputError") {
      this.#notice = error.message;
    } else {
      this.#fault = error ? this.#wordsFor(error) : "";
      if (reply.unused) this.controls.setUnused(reply.unused);
      this.#notice = reply.notice ?? this.#notice;
      this.#adopt(reply.controls ?? {}, asked);
    }
    // A simulation has begun without drawing. It may not be quite as the build found it.
    this.#isCold = html === undefined && "rate" in reply;
    this.#isStale ||= this.#isCold && this.#isBehind;
    // Python starts on the next request while this one is painted.
    this.player?.take(reply);
    this.#ask();
    if (html !== undefined) this.#show({ html, values }, { ...asked, ...reply.controls });
    else if (this.#fault || (error && !this.settings.keepsState)) this.values.show({});
    this.#showState();
  }

  /**
   * What the engine tells a programmer is English, and is for other readers only if they edit.
   * @param {import("../shared/protocol.js").Fault} error
   */
  #wordsFor({ kind, message, english }) {
    const isForeign = english && !this.#isEdited && !this.element.matches(":lang(en)");
    if (isForeign) console.warn(message);
    return tr("This figure cannot be drawn here. {message}", {
      message: isForeign ? kind : message,
    });
  }

  /**
   * The figure goes back to the last good values, and the typed text stays in its box.
   * @param {Record<string, string>} reasons
   * @param {Record<string, string>} asked
   */
  #takeRefusal(reasons, asked) {
    for (const [name, reason] of Object.entries(reasons)) {
      if (this.controls.values[name] !== asked[name]) continue;
      const hasBox = this.controls.specs.get(name)?.widget !== false;
      if (hasBox) this.controls.refuse(name, asked[name], reason);
      else this.#notice = reason;
    }
    const good = Object.keys(reasons).map((name) => [name, this.#drawnWith[name]]);
    this.#adopt(Object.fromEntries(good), asked);
    this.#isStale ||= good.some(([name, text]) => asked[name] !== text);
  }

  /**
   * Takes Python's values, except for controls that the reader has moved since.
   * @param {Record<string, string>} texts
   * @param {Record<string, string>} asked
   */
  #adopt(texts, asked) {
    const unmoved = Object.entries(texts).filter(([n]) => this.controls.values[n] === asked[n]);
    this.controls.set(Object.fromEntries(unmoved), { byPython: true });
  }

  /**
   * @param {Frame} frame
   * @param {Record<string, string>} controls
   */
  #show({ html, values }, controls) {
    this.#drawnWith = controls;
    if (!this.#isHalted) this.#fault = "";
    this.picture.show(html, this.isPlaying);
    this.values.show(values, { drawnWith: controls });
    if (this.#wasTouched && !this.isPlaying) this.values.announceSoon();
  }

  #showState() {
    const isDown = this.#python.state === "failed";
    const isPending = !this.#isLive && !this.#isHalted && this.#isBehind;
    const isLive = this.#isLive || this.#isWhollyRecorded;
    const isFetching = this.#python.progress !== undefined && (!isLive || this.#isAsking);
    const isAwaited = !isLive && (isPending || this.isPlaying || this.#actions.length > 0);
    const state = isDown || this.#fault ? "failed" : isLive ? "live" : "loading";
    const refusals = [...this.controls.refusals.values()].map(({ reason }) => reason).join(" ");
    const trouble = isDown ? this.#python.failure : this.#fault || this.#notice || refusals;
    const message = isFetching || (isAwaited && !trouble) ? this.#wait : trouble;

    if (this.element.dataset.state !== state) this.element.dataset.state = state;
    this.element.toggleAttribute("data-pending", isPending);
    this.#status.toggleAttribute("data-shown", Boolean(message));
    this.#status.toggleAttribute("data-fetching", isFetching);
    if (isFetching) this.#status.style.setProperty("--done", String(this.#python.progress));
    setText(one(this.#status, "span"), message);
    one(this.#status, "button").toggleAttribute("hidden", !isDown);
  }
}
