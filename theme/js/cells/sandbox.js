/**
 * A worker for a reader's code. Stuck Python ends only with its worker, so it shares that with
 * nothing whose state matters. It starts when it is needed, and again after it has ended.
 */

import { startWorker } from "../python/launch.js";
import { shareOfProcessor } from "../python/load.js";
import { filled } from "../shared/language.js";
import { WORDS } from "./words.js";

/**
 * @typedef {import("../shared/protocol.js").CellOutput} CellOutput
 * @typedef {object} Job
 * @property {() => object} request made when its turn comes
 * @property {(reply: any) => void} answer
 * @property {(output: CellOutput) => void} [printed]
 * @property {boolean} [isTimed] whether it is stopped after the time that a figure may take
 */

/** Sends "ready" when Python has started, "slow" each second of a job, and "end". */
export class Sandbox extends EventTarget {
  isReady = false;
  holdsRun = false;

  #settings;
  #places;
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** @type {Job[]} */
  #jobs = [];
  #isSent = false;
  #isDownloading = false;
  #clock = 0;

  /**
   * @param {import("../shared/protocol.js").PythonSettings} settings
   * @param {import("./worker_places.js").WorkerPlaces} [places] if it takes turns with others
   */
  constructor(settings, places) {
    super();
    this.#places = places;
    this.#settings = { ...settings, modules: [] };
  }

  get isIdle() {
    return !this.#jobs.length;
  }

  start() {
    if (this.#places?.take(this) === false || this.#worker) return;
    const starting = this.#worker = startWorker(this.#settings).then(({ worker, backlog }) => {
      const hear = (/** @type {Event} */ event) => {
        if (this.#worker !== starting) return;
        this.#receive(event instanceof MessageEvent ? event.data : { crash: "the worker failed" });
      };
      worker.onmessage = worker.onerror = hear;
      backlog.forEach(hear);
      return worker;
    });
    starting.catch(() => this.#worker === starting && this.end(WORDS.noPython));
  }

  /**
   * @template Reply
   * @param {Job["request"]} request
   * @param {Pick<Job, "printed" | "isTimed">} [options]
   * @returns {Promise<Partial<Reply> & {ended?: string}>} `ended` says why there is no reply
   */
  ask(request, options) {
    return new Promise((answer) => {
      this.#jobs.push({ request, answer, ...options });
      this.start();
      this.#sendNext();
    });
  }

  /** @param {string} [why] */
  end(why = WORDS.stopped) {
    clearInterval(this.#clock);
    this.#worker?.then((worker) => worker.terminate(), () => {});
    this.#worker = undefined;
    this.isReady = this.#isSent = this.holdsRun = false;
    this.#places?.leave(this);
    this.dispatchEvent(new Event("end"));
    for (const job of this.#jobs.splice(0)) job.answer({ ended: why });
  }

  #sendNext() {
    const [job] = this.#jobs;
    if (!job || this.#isSent || !this.isReady) return;
    this.#isSent = true;
    const text = JSON.stringify(job.request());
    this.#worker?.then((worker) => worker.postMessage(text));
    const { seconds } = this.#settings;
    let spent = 0;
    this.#clock = window.setInterval(() => {
      this.dispatchEvent(new Event("slow"));
      if (job.isTimed && !this.#isDownloading) spent += shareOfProcessor();
      if (spent >= seconds) this.end(filled(WORDS.tooSlow, { seconds }));
    }, 1000);
  }

  /** @param {import("../shared/protocol.js").WorkerNews} news */
  #receive({ reply, ready, crash, printed, clock }) {
    if (clock) this.#isDownloading = clock === "stop";
    if (crash) {
      console.warn("Python stopped:", crash);
      return this.end(this.isReady ? WORDS.crashed : WORDS.noPython);
    }
    if (printed?.startsWith('{"kind": ')) this.#jobs[0]?.printed?.(JSON.parse(printed));
    if (ready) {
      this.isReady = true;
      this.dispatchEvent(new Event("ready"));
    }
    if (reply) {
      // WebAssembly never gives memory back; only a new worker does.
      if (reply.includes('"kind":"MemoryError"')) return this.end(WORDS.outOfMemory);
      clearInterval(this.#clock);
      this.#isSent = false;
      this.#jobs.shift()?.answer(JSON.parse(reply));
    }
    if (ready || reply) this.#places?.offer();
    this.#sendNext();
  }
}
