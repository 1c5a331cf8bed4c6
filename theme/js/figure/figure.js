/**
 * One figure on the page. It keeps the picture and live values in step with the controls: it sends
 * events to the state machine in life.js, and makes the requests to Python that the state calls
 * for.
 */

import { Controls } from "./controls/controls.js";
import { one, setText } from "../shared/dom.js";
import { watchVisibility } from "../shared/visibility.js";
import { loadOnDemand } from "./on_demand.js";
import { chartWidths, Picture } from "./picture.js";
import { loadFrameFile } from "./frame_file.js";
import { after, INITIAL, isLive, isReady, nextRequest, unmoved } from "./life.js";
import { OFFERS, statusOf } from "./status.js";
import { Values } from "./values.js";
import { tr } from "../shared/language.js";

/**
 * @typedef {import("../shared/protocol.js").DrawRequest} DrawRequest
 * @typedef {import("../shared/protocol.js").FigureAction} Action
 * @typedef {import("../shared/protocol.js").Texts} Texts
 * @typedef {import("../python/client.js").Answer<import("../shared/protocol.js").DrawReply>} Reply
 * @typedef {import("../python/client.js").Ending} Ending
 * @typedef {import("./frame_file.js").Frame} Frame
 * @typedef {import("./life.js").Life} Life
 * @typedef {import("./life.js").Message} Message
 *
 * @typedef {EventTarget & {
 *   state: import("../python/client.js").Python["state"],
 *   failure: string,
 *   progress?: number,
 *   loadingInWords?: string,
 *   isSpared?: boolean,
 *   start(): void,
 *   ask(request: () => DrawRequest | null): Promise<Reply>,
 * }} FrameSource What draws the author's frames: the page's Python, or files from the build.
 *
 * @typedef {object} Editing What runs a reader's code for a figure: cells/figure_edit.js.
 * @property {FrameSource} python
 * @property {(code: import("./life.js").ReadersCode, version: number) => void} load
 * @property {FrameSource["ask"]} draw
 * @property {(reply: Reply) => Message} explain the reply's error or ending
 * @property {(life: Life) => void} show called after each change
 * @property {() => void} runSaved
 * @property {() => void} showLine
 */

let figureCount = 0;
/** Whether pictures/canvas.js has loaded. Until then, Python draws large marks as markup. */
let canPaint = false;

export class Figure {
  /** @type {import("../shared/protocol.js").FigureSettings} */
  settings;
  /** @type {import("./player.js").Player | undefined} A simulation's clock. */
  player;
  /** @type {Editing | undefined} */
  editing;

  #life = INITIAL;
  #id = figureCount++;
  #python;
  #status;
  #isSeen = false;
  #hasTriedFrames = false;
  /** The controls that the picture on show was drawn with. */
  #drawnWith;
  /** @type {number[]} As Python was last told. It draws only the layout that suits them. */
  #chartWidths = [];
  /** @type {(controls: Texts) => Frame | undefined} */
  #frames = () => undefined;

  /**
   * @param {HTMLElement} element
   * @param {FrameSource} python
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
    this.#python = python;

    this.controls.addEventListener("move", (event) => {
      const from = /** @type {CustomEvent<Texts>} */ (event).detail;
      this.#readerActed({ type: "moved", isRecorded: Boolean(this.#recordedFrame), from });
    });
    this.controls.addEventListener("refusal", () => this.showStatus());
    python.addEventListener("change", () => {
      const { keepsState } = this.settings;
      this.happen({ type: "python", isLive: python.state === "live", keepsState });
    });
    python.addEventListener("settle", () => this.#isSeen && this.happen({ type: "seen" }));
    python.addEventListener("progress", () => this.showStatus());
    // Not the stage: among steps it has no box of its own, and so would never count as seen.
    watchVisibility(element, (isSeen) => {
      this.#isSeen = isSeen;
      if (isSeen) this.happen({ type: "seen" });
    });
    addEventListener("resize", () => {
      const before = String(this.#chartWidths);
      if (before && before !== String(chartWidths(this.picture.element))) {
        this.happen({ type: "resized" });
      }
    });
  }

  get life() {
    return this.#life;
  }

  get isPlaying() {
    return this.#life.isPlaying;
  }

  get isReady() {
    return isReady(this.#life);
  }

  /**
   * Whether these controls would get a picture now, from Python or from a recorded frame.
   * @param {Texts} controls
   */
  canShow(controls) {
    return isLive(this.#life) || (!this.#life.code && Boolean(this.#frames(controls)));
  }

  /** @param {import("./life.js").LifeEvent} event */
  happen(event) {
    this.#life = after(this.#life, event);
    this.#askIfNeeded();
    this.showStatus();
  }

  /** Without its frames the figure just waits for Python, so a failure here is not shown. */
  async loadFrameFile() {
    const { frameFile } = this.settings;
    this.#frames = await (frameFile && loadFrameFile(frameFile).catch(() => null)) ||
      this.#frames;
    this.#hasTriedFrames = true;
    const { wasTouched, phase } = this.#life;
    if (frameFile && wasTouched && ["waiting", "starting"].includes(phase)) this.#showRecorded();
    else if (this.#python.isSpared) this.showStatus();
  }

  /**
   * Queues an action by the reader, such as a button press, to be sent when Python is free.
   * @param {Action} action
   */
  act(action) {
    this.#readerActed({ type: "acted", action });
  }

  /**
   * Like `act`, for what the reader did not ask for: the next step, the next frame of a sequence, a
   * full frame after one that left out its details, or a hover. A figure that is not live drops it.
   * @param {Action} action
   */
  advance(action) {
    this.#life = after(this.#life, { type: "advanced", action });
    this.#askIfNeeded();
  }

  /**
   * Restarts the figure with a reader's code, or with the author's if `code` is null.
   * @param {import("./life.js").ReadersCode | null} code
   * @param {boolean} [isHeld] whether it must wait for a "released" event
   */
  changeCode(code, isHeld) {
    this.player?.endSequence();
    this.#readerActed({ type: "edited", code, isHeld });
  }

  /** @param {string} message */
  tell(message) {
    this.happen({ type: "told", notice: message ? { message } : null });
  }

  get #isBehind() {
    return this.#differFrom(this.#drawnWith);
  }

  /** @param {Texts} controls */
  #differFrom(controls) {
    return Object.entries(this.controls.values).some(([name, text]) => controls[name] !== text);
  }

  get #isWhollyRecorded() {
    return !this.#life.code && Boolean(this.#python.isSpared) && this.#hasTriedFrames;
  }

  /** The build's frame for the current controls, if any. An edited figure cannot use those. */
  get #recordedFrame() {
    return this.#life.code ? undefined : this.#frames(this.controls.values);
  }

  /** @param {import("./life.js").LifeEvent} event */
  #readerActed(event) {
    this.#life = after(this.#life, event);
    // A recorded frame shows at once, even while Python is busy with a slow one.
    if (!isLive(this.#life) || this.#recordedFrame) this.#showRecorded();
    this.#askIfNeeded();
    if (isLive(this.#life)) this.showStatus();
  }

  #showRecorded() {
    const frame = this.#recordedFrame;
    if (frame) {
      this.#life = after(this.#life, { type: "recorded" });
      this.#show(frame, this.controls.values);
    } else this.values.show({}, { unknown: this.#life.error ? "–" : "…" });
    // Python was not started because every frame was recorded. This frame is missing, so start it.
    if (!frame && this.#isWhollyRecorded) this.#python.start();
    this.showStatus();
  }

  #askIfNeeded() {
    const wanted = nextRequest(this.#life);
    if (!wanted) return;
    const { code, version } = this.#life = after(this.#life, { type: "asked" });
    if (code && wanted === "load") return this.editing?.load(code, version);
    let controls = this.controls.values;
    const request = () => {
      if (version !== this.#life.version) return null;
      const drawRequest = this.#drawRequest();
      controls = drawRequest.controls;
      return drawRequest;
    };
    const answered = code ? this.editing?.draw(request) : this.#python.ask(request);
    answered?.then((reply) => version === this.#life.version && this.#take(reply, controls));
  }

  /** @returns {DrawRequest} */
  #drawRequest() {
    const life = this.#life;
    const [action = null] = life.actions;
    const isAsBuilt = !life.wasTouched && !this.picture.hasChanged && !this.#isBehind;
    this.#life = after(life, { type: "sent", version: life.version });
    return {
      op: "draw",
      figure: this.settings.definition,
      instance: `${this.#id}-${life.version}`,
      controls: { ...this.controls.values, ...action?.earlier },
      values: this.values.wanted,
      action,
      mayRepeat: !this.settings.keepsState && !life.code && !action,
      canPaint,
      chartWidths: this.#chartWidths = chartWidths(this.picture.element),
      shown: this.settings.keepsState && !isLive(life) && isAsBuilt && !action,
    };
  }

  /**
   * @param {Reply} reply
   * @param {Texts} asked the controls that it answers
   */
  #take(reply, asked) {
    const { html, values = {}, buffers, error, refused, ended } = reply;
    const { version, code } = this.#life;
    if (ended?.why === "unavailable" && !code) return this.happen({ type: "unanswered", version });
    if (reply.hasLargeMarks) loadOnDemand("canvas").then(() => canPaint = true, () => {});
    if (reply.unused) this.controls.setUnused(reply.unused);
    if (!refused) this.#adopt(reply.controls ?? {}, asked);
    /** @type {import("./life.js").LifeEvent} */
    const event = ended
      ? { type: "ended", version, error: this.#explain(reply) }
      : { type: "replied", version, ...this.#outcomeOf(reply, asked) };
    this.#life = after(this.#life, event);
    // Python starts on the next request while this one is painted.
    this.player?.take(reply);
    this.#askIfNeeded();
    // The reader has moved on to a recorded frame, which this older one must not replace.
    if (this.#recordedFrame && !this.#isBehind && this.#differFrom(asked)) return this.showStatus();
    if (html !== undefined) this.#show({ html, values, buffers }, { ...asked, ...reply.controls });
    else if (this.#life.error || (error && !this.settings.keepsState)) this.values.show({});
    this.showStatus();
  }

  /**
   * @param {Reply} reply
   * @param {Texts} asked
   * @returns {import("./life.js").Outcome}
   */
  #outcomeOf(reply, asked) {
    const { html, error, refused, notice, paused, hold } = reply;
    if (refused) return this.#takeRefusal(refused, asked);
    if (error?.kind === "InputError") {
      return { gave: "refusal", notice: { message: error.message } };
    }
    if (error) return { gave: "nothing", error: this.#explain(reply) };
    const gave = html !== undefined ? "picture" : "rate" in reply ? "began" : "nothing";
    return {
      gave,
      notice: notice ? { message: notice } : undefined,
      pauses: paused || hold !== undefined,
      // A simulation may set its own controls as it begins, and so differ from the build's picture.
      isStale: gave === "began" && this.#isBehind,
    };
  }

  /**
   * Handles control values that Python rejected. Those controls go back to their last drawn values,
   * but the rejected text stays in its box for the reader to correct.
   * @param {Texts} reasons
   * @param {Texts} asked
   * @returns {import("./life.js").Outcome}
   */
  #takeRefusal(reasons, asked) {
    let notice;
    for (const [name, reason] of Object.entries(reasons)) {
      if (this.controls.values[name] !== asked[name]) continue;
      const hasBox = this.controls.specs.get(name)?.widget !== false;
      if (hasBox) this.controls.refuse(name, asked[name], reason);
      else notice = { message: reason };
    }
    const good = Object.keys(reasons).map((name) => [name, this.#drawnWith[name]]);
    this.#adopt(Object.fromEntries(good), asked);
    return { gave: "refusal", notice, isStale: good.some(([name, text]) => asked[name] !== text) };
  }

  /**
   * @param {Reply} reply one that has an error, or was ended
   * @returns {Message}
   */
  #explain(reply) {
    if (this.#life.code && this.editing) return this.editing.explain(reply);
    if (reply.ended) return { message: whyStopped(this.name, reply.ended) };
    const { kind = "", message = "", english } = reply.error ?? {};
    // The engine's errors for programmers are in English, which this reader may not know.
    const isForeign = english && !this.element.matches(":lang(en)");
    if (isForeign) console.warn(message);
    const shown = { message: isForeign ? kind : message };
    return { message: tr("This figure cannot be drawn here. {message}", shown) };
  }

  /**
   * Takes Python's values, except for controls that the reader has moved since.
   * @param {Texts} texts
   * @param {Texts} asked
   */
  #adopt(texts, asked) {
    this.#life = after(this.#life, { type: "adopted", texts, asked });
    this.controls.set(unmoved(texts, asked, this.controls.values), { byPython: true });
  }

  /**
   * @param {Frame & Pick<Reply, "buffers">} frame
   * @param {Texts} controls
   */
  #show({ html, values, buffers }, controls) {
    this.#drawnWith = controls;
    this.picture.show(html, this.isPlaying, buffers);
    this.values.show(values, { drawnWith: controls });
    if (this.#life.wasTouched && !this.isPlaying) this.values.announceSoon();
  }

  showStatus() {
    const [life, element, editing] = [this.#life, this.element, this.editing];
    const python = life.code && editing ? editing.python : this.#python;
    const { state, message, offer, isPending, isOutdated, isFetching } = statusOf(life, {
      python,
      isBehind: this.#isBehind,
      isWhollyRecorded: this.#isWhollyRecorded,
      refusals: [...this.controls.refusals.values()].map(({ reason }) => reason).join(" "),
    });
    if (element.dataset.state !== state) element.dataset.state = state;
    element.toggleAttribute("data-pending", isPending);
    element.toggleAttribute("data-outdated", isOutdated);
    this.#status.toggleAttribute("data-shown", Boolean(message));
    this.#status.toggleAttribute("data-fetching", isFetching);
    this.#status.toggleAttribute("data-saved", offer === "runSaved");
    if (isFetching) this.#status.style.setProperty("--done", String(python.progress ?? 1));
    setText(one(this.#status, "span"), message);

    const button = one(this.#status, "button");
    button.toggleAttribute("hidden", !offer);
    if (offer) {
      setText(button, OFFERS[offer]);
      button.onclick = () => offer === "retry" ? python.start() : editing?.[offer]();
    }
    this.player?.showButton();
    editing?.show(life);
  }
}

/**
 * @param {string} name the figure's
 * @param {Ending} ending
 */
function whyStopped(name, { why, seconds = 0 }) {
  if (why === "memory") {
    return tr("The figure “{name}” ran out of memory, and was stopped.", { name });
  }
  if (why !== "timeout") {
    return tr("The figure “{name}” crashed Python, and was stopped.", { name });
  }
  return tr("The figure “{name}” did not answer in {seconds} seconds, and was stopped.", {
    name,
    seconds,
  });
}
