/** The page's one worker: starts it, gives it a request at a time, and ends it if one is stuck. */

import { shareOfProcessor } from "./load.js";
import { handover, startWorker } from "./launch.js";
import { tr } from "../shared/language.js";

/**
 * @typedef {import("../shared/protocol.js").DrawReply & {stopped?: string}} Reply
 *   `stopped` says why the worker had to be ended, with {name} for the figure's.
 * @typedef {object} Turn
 * @property {() => import("../shared/protocol.js").DrawRequest} request
 * @property {(reply: Reply) => void} answer
 */

/**
 * Sends "change" when its state does, and "progress" while a large data file loads. It sends "settle"
 * when a start is over, first frames and all, for work that would have slowed that down.
 */
export class Python extends EventTarget {
  /** @type {"idle" | "loading" | "live" | "failed"} */
  state = "idle";
  failure = "";
  /** @type {number | undefined} The share of that file that has come. */
  progress;

  #settings;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Turn[]} The first is with the worker. */
  #turns = [];
  #sent = false;
  #clock = 0;
  /** @type {Turn | undefined} The last of those that were waiting for this start. */
  #lastFirstTurn;

  /** @param {import("../shared/protocol.js").PythonSettings} settings */
  constructor(settings) {
    super();
    this.#settings = settings;
  }

  /** Whether the page is making do with recorded frames, and has not started Python. */
  get isSpared() {
    return this.state === "idle" && Boolean(this.#settings.onDemand);
  }

  async start() {
    if (typeof WebAssembly !== "object") {
      return this.#fail(tr("This browser has WebAssembly turned off, so Python cannot run."));
    }
    this.#enter("loading");
    const early = handover.orreryLaunch;
    delete handover.orreryLaunch;
    try {
      const { worker, backlog } = early ?? await startWorker(this.#settings);
      const hear = (/** @type {Event} */ event) =>
        event instanceof MessageEvent
          ? this.#receive(event.data)
          : this.#crash("the worker failed");
      this.#worker = worker;
      worker.onmessage = worker.onerror = hear;
      backlog.forEach(hear);
    } catch (error) {
      this.#crash(String(error));
    }
  }

  /**
   * The request is made only when its turn comes, so that it has the newest controls.
   * A turn that is still waiting when the worker ends is dropped.
   * @param {Turn} turn
   */
  ask(turn) {
    this.#turns.push(turn);
    this.#sendNext();
  }

  #sendNext() {
    if (this.#sent || !this.#turns.length) return;
    this.#sent = true;
    this.#worker?.postMessage(JSON.stringify(this.#turns[0].request()));
    this.#allow(this.#settings.seconds);
  }

  /** @param {import("../shared/protocol.js").WorkerNews} news */
  #receive({ reply, ready, crash, clock, printed, progress }) {
    if (printed !== undefined) return console.log(printed);
    clearInterval(this.#clock);
    if (progress !== this.progress) {
      this.progress = progress;
      this.dispatchEvent(new Event("progress"));
    }
    if (clock === "import") this.#allow(this.#settings.importSeconds);
    if (ready) this.#enter("live");
    if (crash) this.#crash(crash);
    if (!reply) return;
    /** @type {Reply} */
    const answer = JSON.parse(reply);
    // WebAssembly never gives memory back; only a new worker does.
    if (answer.error?.kind === "MemoryError") {
      return this.#stop(tr("The figure “{name}” ran out of memory, and was stopped."));
    }
    const turn = this.#turns.shift();
    this.#sent = false;
    this.#sendNext();
    turn?.answer(answer);
    if (turn === this.#lastFirstTurn) this.dispatchEvent(new Event("settle"));
  }

  /**
   * Counts Python's own time, as nearly as a page can: no tick comes while the machine sleeps,
   * and one counts for less while it is busy.
   * @param {number} seconds
   */
  #allow(seconds) {
    let left = seconds;
    this.#clock = window.setInterval(() => {
      left -= left === seconds ? 1 : shareOfProcessor();
      if (left <= 0.5) {
        this.#stop(
          tr("The figure “{name}” did not answer in {seconds} seconds, and was stopped.", {
            seconds,
          }),
        );
      }
    }, 1000);
  }

  /** @param {string} details */
  #crash(details) {
    console.warn("Python stopped:", details);
    this.#stop(tr("The figure “{name}” crashed Python, and was stopped."));
  }

  /** @param {string} reason */
  #stop(reason) {
    clearInterval(this.#clock);
    this.#worker?.terminate();
    const [culprit] = this.#turns.splice(0);
    this.#sent = false;
    if (this.state !== "live") return this.#fail(tr("Python could not be loaded."));
    this.start();
    culprit?.answer({ stopped: reason });
  }

  /** @param {string} failure */
  #fail(failure) {
    this.failure = failure;
    this.#enter("failed");
  }

  /** @param {Python["state"]} state */
  #enter(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
    this.#lastFirstTurn = this.#turns.at(-1);
    if (state !== "loading" && !this.#lastFirstTurn) this.dispatchEvent(new Event("settle"));
  }
}
