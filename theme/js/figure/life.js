/**
 * A figure's life as a state machine: whose code it runs, and what it asks of Python next. There is
 * no DOM and no worker here. figure.js feeds in the events and acts on the result.
 *
 * The author's code:  waiting → starting → (cold →) live
 * The reader's code:  (held →) unloaded → starting → live
 *
 * | Phase    | Means                                                                        |
 * | waiting  | The page's Python has not started                                            |
 * | held     | Cells are running the reader's new code, and the figure waits for them       |
 * | unloaded | The reader's code is not in a worker. It is loaded when there is work to do  |
 * | starting | Python has the code, and has not yet answered for this figure                |
 * | cold     | The build's picture is right, and this worker has drawn none                 |
 * | live     | The picture follows the controls                                             |
 * | halted   | A frame ended the worker. The figure tries again when the reader does        |
 * | broken   | The reader's code could not be loaded. Nothing runs until they run code again |
 */

/**
 * @typedef {import("../shared/protocol.js").FigureAction} Action
 * @typedef {import("../shared/protocol.js").Texts} Texts
 * @typedef {Action & {earlier?: Texts}} WaitingAction `earlier` has the controls that have been
 *   moved since it began to wait, as they were then
 * @typedef {import("../shared/protocol.js").FigureInterface} FigureInterface
 * @typedef {Pick<import("../shared/protocol.js").EditRequest, "source" | "edits">} ReadersCode
 *
 * @typedef {object} Message
 * @property {string} message
 * @property {[string, number][]} [places] the lines of code that it is about
 * @property {string} [detail] the part of it to show beside such a line
 *
 * @typedef {object} Life
 * @property {"waiting" | "held" | "unloaded" | "starting" | "cold" | "live" | "halted" | "broken"} phase
 * @property {ReadersCode | null} code what the figure runs; null for the author's
 * @property {ReadersCode | null} drawnBy what drew the picture on show
 * @property {number} version counts changes of `code`, so that replies to older code are dropped
 * @property {boolean} hasSavedCode whether the reader has code for it that they have yet to run
 * @property {boolean} isPythonLive the page's, which runs the author's code
 * @property {boolean} isAsking whether a request is queued or running
 * @property {boolean} isStale whether it needs a frame for the controls as they now are
 * @property {WaitingAction[]} actions not yet sent
 * @property {boolean} isPlaying
 * @property {boolean} isPlayAhead whether actions from before Play are still unanswered
 * @property {boolean} wasTouched
 * @property {Message | null} error why the figure could not be drawn
 * @property {Message | null} notice anything else to tell the reader
 */

/**
 * An event with a `version` is the outcome of something that began under that version.
 * @typedef {(
 *   | {type: "python", isLive: boolean, keepsState: boolean}
 *   | {type: "seen" | "resized"}
 *   | {type: "moved", isRecorded: boolean, from: Texts}
 *   | {type: "adopted", texts: Texts, asked: Texts}
 *   | {type: "acted" | "advanced", action: Action}
 *   | {type: "played", isPlaying: boolean}
 *   | {type: "told", notice: Message | null, version?: number}
 *   | {type: "recorded"}
 *   | {type: "saved", hasSavedCode: boolean}
 *   | {type: "edited", code: ReadersCode | null, isHeld?: boolean}
 *   | {type: "released", version: number}
 *   | {type: "loaded", version: number, spec: FigureInterface}
 *   | {type: "broke" | "ended", version: number, error: Message}
 *   | {type: "evicted"}
 *   | {type: "asked"}
 *   | {type: "sent" | "unanswered", version: number}
 *   | {type: "replied", version: number} & Outcome
 * )} LifeEvent
 *
 * @typedef {object} Outcome
 * @property {"picture" | "began" | "refusal" | "nothing"} gave "began" is a simulation that has
 *   started without drawing, and "refusal" is bad input, which leaves any error standing
 * @property {Message} [error]
 * @property {Message} [notice]
 * @property {boolean} [pauses]
 * @property {boolean} [isStale] whether the reply shows that another frame is needed
 */

/** @type {Life} */
export const INITIAL = {
  phase: "waiting",
  code: null,
  drawnBy: null,
  version: 0,
  hasSavedCode: false,
  isPythonLive: false,
  isAsking: false,
  isStale: false,
  actions: [],
  isPlaying: false,
  isPlayAhead: false,
  wasTouched: false,
  error: null,
  notice: null,
};

const AT_REST = { isAsking: false, actions: [], isPlaying: false, isPlayAhead: false };
// These are ignored while the code is broken.
const EVENTS_THAT_RUN_CODE = ["moved", "acted", "advanced", "played"];

/**
 * @param {Life} life
 * @param {LifeEvent} event
 * @returns {Life}
 */
export function after(life, event) {
  if ("version" in event && event.version !== life.version) return life;
  if (life.phase === "broken" && EVENTS_THAT_RUN_CODE.includes(event.type)) return life;
  return { ...life, ...changes(life, event) };
}

/**
 * @param {Life} life
 * @param {LifeEvent} event
 * @returns {Partial<Life>}
 */
function changes(life, event) {
  const { phase, code, actions } = life;
  switch (event.type) {
    case "python": {
      const isPythonLive = event.isLive;
      if (code || phase === "halted") return { isPythonLive };
      // An untouched figure with no state already shows the build's picture. Do not redraw it yet,
      // so that other figures get their frames sooner.
      const isCold = isPythonLive && !event.keepsState && !life.wasTouched;
      const phaseNow = isCold ? "cold" : firstPhase({ code, isPythonLive });
      return { isPythonLive, phase: phaseNow, isStale: !isCold };
    }
    case "seen":
      // Python's first frame of a figure is its slowest, so it is drawn before the reader's first move.
      return phase === "cold" ? { isStale: true } : {};
    case "resized":
      return phase === "live" ? { isStale: true } : {};
    case "moved":
      return {
        ...touched(life),
        // A recorded frame saves asking Python, unless a pending reply would then overwrite it.
        isStale: !(event.isRecorded && isReady(life)),
        actions: actions.map((each) => ({ ...each, earlier: { ...event.from, ...each.earlier } })),
      };
    case "adopted":
      return {
        actions: actions.map(({ earlier, ...action }) => ({
          ...action,
          earlier: earlier && { ...earlier, ...unmoved(event.texts, event.asked, earlier) },
        })),
      };
    case "acted":
      return {
        ...touched(life),
        isStale: true,
        actions: withAction(actions, event.action),
        isPlayAhead: life.isPlayAhead && event.action.kind === "pointer",
      };
    case "advanced":
      return isLive(life) ? { actions: withAction(actions, event.action) } : {};
    case "played":
      if (!event.isPlaying) return { isPlaying: false, isPlayAhead: false };
      return { ...restartedIfHalted(life), isPlaying: true, isPlayAhead: !isReady(life) };
    case "told":
      return { notice: event.notice };
    case "recorded":
      return code ? {} : { drawnBy: null, error: phase === "halted" ? life.error : null };
    case "saved":
      return { hasSavedCode: event.hasSavedCode };

    case "edited":
      return {
        ...AT_REST,
        phase: event.code && event.isHeld ? "held" : firstPhase({ ...life, code: event.code }),
        code: event.code,
        version: life.version + 1,
        isStale: true,
        wasTouched: true,
        error: null,
        notice: null,
      };
    case "released":
      return phase === "held" ? { phase: "unloaded", notice: null } : {};
    case "loaded":
      return {
        phase: "starting",
        isAsking: false,
        isStale: true,
        // The reader may have pressed buttons of the old code that the new code lacks.
        actions: actions.filter((action) => canDo(event.spec, action)),
        isPlaying: life.isPlaying && event.spec.has_step,
      };
    case "broke":
      return { ...AT_REST, phase: "broken", error: event.error, notice: null };
    case "evicted":
      // Ignore this during a request, whose own reply will say that the worker ended.
      return code && isLive(life) && !life.isAsking ? { ...AT_REST, phase: "unloaded" } : {};

    case "asked":
      return { isAsking: true, phase: phase === "cold" ? "live" : phase };
    case "sent":
      return { isStale: Boolean(actions[0]?.earlier), actions: actions.slice(1) };
    case "unanswered":
      return { isAsking: false, isStale: true };
    case "ended":
      return { ...AT_REST, phase: "halted", error: event.error };
    case "replied": {
      const { gave, error = null, notice = life.notice } = event;
      const isStale = life.isStale || Boolean(event.isStale);
      return {
        phase: gave === "began" ? "cold" : "live",
        drawnBy: gave === "picture" ? code : life.drawnBy,
        isAsking: false,
        isStale,
        isPlaying: life.isPlaying && !error && !(event.pauses && !life.isPlayAhead),
        isPlayAhead: life.isPlayAhead && actions.length > 0,
        error: gave === "refusal" ? life.error : error,
        notice,
      };
    }
  }
}

/**
 * What to ask of Python now, if anything. A request goes to the worker of `life.code`.
 * @param {Life} life
 * @returns {"load" | "draw" | null}
 */
export function nextRequest(life) {
  const hasWork = life.isStale || life.actions.length > 0;
  if (life.isAsking) return null;
  if (life.phase === "unloaded") return hasWork || life.isPlaying ? "load" : null;
  return hasWork && (life.phase === "starting" || isLive(life)) ? "draw" : null;
}

/**
 * Whether the picture follows the controls, with no worker to wait for.
 * @param {Life} life
 */
export function isLive({ phase }) {
  return phase === "live" || phase === "cold";
}

/**
 * Whether it is live, and has done all that was asked of it.
 * @param {Life} life
 */
export function isReady(life) {
  return isLive(life) && !life.isAsking && !life.actions.length;
}

/**
 * Whether playback may ask for its next step. Pointer events that are waiting go along with it.
 * @param {Life} life
 */
export function canStep(life) {
  const isOnlyPointing = life.actions.every(({ kind }) => kind === "pointer");
  return life.isPlaying && isLive(life) && !life.isAsking && !life.isPlayAhead && isOnlyPointing;
}

/**
 * @param {Life} life
 * @returns {"author" | "reader" | "broken"}
 */
export function whoseCode({ phase, code }) {
  return phase === "broken" ? "broken" : code ? "reader" : "author";
}

/**
 * The values from Python that may replace `values`: those whose controls are as they were asked.
 * @param {Texts} texts
 * @param {Texts} asked
 * @param {Texts} values
 */
export function unmoved(texts, asked, values) {
  return Object.fromEntries(Object.entries(texts).filter(([name]) => values[name] === asked[name]));
}

/**
 * @param {Pick<Life, "code" | "isPythonLive">} life
 * @returns {Life["phase"]}
 */
function firstPhase({ code, isPythonLive }) {
  return code ? "unloaded" : isPythonLive ? "starting" : "waiting";
}

/** @param {Life} life */
function restartedIfHalted(life) {
  return life.phase === "halted" ? { phase: firstPhase(life), isStale: true, error: null } : {};
}

/** @param {Life} life */
function touched(life) {
  return {
    ...restartedIfHalted(life),
    wasTouched: true,
    notice: life.phase === "held" ? life.notice : null,
  };
}

/**
 * Returns the queue with `action` added. Consecutive pointer actions are merged into one request,
 * so that a slow figure does not lag further and further behind a drag. Playback's next step joins
 * them too, so that a moving pointer costs a simulation neither its pace nor a second drawing.
 * @param {WaitingAction[]} actions
 * @param {Action} action
 */
function withAction(actions, action) {
  const last = actions.at(-1);
  const joins = action.kind === "pointer" || (action.kind === "step" && action.playing);
  if (last?.kind !== "pointer" || !joins) return [...actions, action];
  // A new stroke is made with the controls as they are now.
  if (last.earlier && action.events?.[0].kind === "down") return [...actions, action];
  // A drag may be drawing a line, so all of it counts. Of a hover, only the newest place does.
  const events = [...last.events, ...action.events ?? []].filter(({ kind }, index, all) =>
    kind !== "move" || all[index + 1]?.kind !== "move"
  );
  return [...actions.slice(0, -1), { ...last, ...action, events }];
}

/**
 * @param {FigureInterface} spec
 * @param {Action} action
 */
function canDo(spec, action) {
  if ("name" in action) return spec.actions.some(({ name }) => name === action.name);
  return action.kind === "step" ? spec.has_step : spec.keeps_state;
}
