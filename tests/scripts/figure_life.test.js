import assert from "node:assert/strict";
import {
  after,
  canStep,
  INITIAL,
  isReady,
  nextRequest,
  whoseCode,
} from "../../theme/js/figure/life.js";
import { statusOf } from "../../theme/js/figure/status.js";
import { seeded } from "./random.js";

const SPEC = { keeps_state: true, has_step: true, actions: [] };
const STEP = { kind: "step", count: 1 };

/**
 * A simulation with pretend workers, driven as figure.js drives one. A reader's code is named for
 * what it does: "good", "typo", "loop" (as it loads), "raises" or "hangs" (as it steps).
 */
class World {
  life = INITIAL;
  /** Requests that have no answer yet, oldest first. */
  requests = [];
  /** The code in the reader's worker. */
  inWorker = null;
  /** The code that the reader last ran, and the code that drew the picture. */
  wanted = null;
  painter = null;
  isBroken = false;
  steps = 0;

  constructor() {
    this.happen({ type: "python", isLive: true, keepsState: true }).settle();
  }

  happen(event) {
    this.life = after(this.life, event);
    const kind = nextRequest(this.life);
    if (!kind) return this;
    this.life = after(this.life, { type: "asked" });
    const { code, version, actions: [action] } = this.life;
    assert.equal(code, this.wanted, "it asks for other code than the reader last ran");
    assert(!this.isBroken, "it runs broken code");
    assert(!this.requests.some((each) => each.version === version), "it asks twice at once");
    if (kind === "draw") {
      assert(!code || this.inWorker === code, "it draws with code that is not loaded");
      this.life = after(this.life, { type: "sent", version });
    }
    this.requests.push({ kind, code, version, action });
    return this;
  }

  run(source, isHeld = false) {
    this.wanted = source && { source, edits: {} };
    this.isBroken = false;
    return this.happen({ type: "edited", code: this.wanted, isHeld });
  }

  release() {
    return this.happen({ type: "released", version: this.life.version });
  }

  play(isPlaying = true) {
    return this.happen({ type: "played", isPlaying });
  }

  tick() {
    const isDue = this.life.isPlaying && isReady(this.life);
    return isDue ? this.happen({ type: "advanced", action: STEP }) : this;
  }

  evict() {
    if (this.requests.length) return this;
    this.inWorker = null;
    return this.happen({ type: "evicted" });
  }

  answer(outcome = {}) {
    if (!this.requests.length) return this;
    const { kind, code, version, action } = this.requests.shift();
    const isCurrent = version === this.life.version;
    const error = { message: `${code?.source} failed` };
    if (kind === "load") {
      const fails = ["typo", "loop"].includes(code.source);
      this.inWorker = fails ? null : code;
      this.isBroken ||= fails && isCurrent;
      return this.happen({ type: fails ? "broke" : "loaded", version, error, spec: SPEC });
    }
    if (action && code?.source === "hangs") {
      this.inWorker = null;
      return this.happen({ type: "ended", version, error });
    }
    if (action && code?.source === "raises") {
      return this.happen({ type: "replied", version, gave: "nothing", error });
    }
    if (isCurrent) [this.painter, this.steps] = [code, this.steps + Boolean(action)];
    return this.happen({ type: "replied", version, gave: "picture", ...outcome });
  }

  settle() {
    for (let left = 100; this.requests.length; this.answer()) assert(left--, "it never rests");
    return this;
  }

  get status() {
    const python = { state: "live", failure: "" };
    return statusOf(this.life, { python, isBehind: false, isWhollyRecorded: false, refusals: "" });
  }
}

Deno.test("Play does not run older code in place of code that failed, nor erase the error", () => {
  for (const source of ["typo", "loop"]) {
    const world = new World().run("good").settle().run(source).settle().play().tick();
    world.happen({ type: "acted", action: STEP }).happen({ type: "moved", isRecorded: true });
    assert.equal(world.settle().steps, 0);
    assert.equal(world.life.isPlaying, false);
    assert.equal(whoseCode(world.life), "broken");
    const { state, message, isOutdated } = world.status;
    assert.deepEqual([state, message, isOutdated], ["failed", `${source} failed`, true]);
    assert.equal(world.run("good").settle().play().tick().settle().steps, 1);
    assert.equal(world.status.message, "");
  }
});

Deno.test("Play holds if it is pressed while the new code is on its way", () => {
  const world = new World().run("good", true).play();
  assert.equal(world.requests.length, 0);
  assert.equal(world.status.message, "Starting your code…");
  assert.equal(world.release().settle().tick().settle().steps, 1);
});

Deno.test("after a time-out, a typo shows its own error and Play stays Play", () => {
  const world = new World().run("hangs").settle().play().tick().settle();
  assert.equal(world.status.message, "hangs failed");
  world.run("typo").settle().play();
  assert.deepEqual([world.status.message, world.life.isPlaying], ["typo failed", false]);
});

Deno.test("a halted figure rests until the reader acts, and Play counts as that", () => {
  const world = new World().run("hangs").settle().play().tick().settle();
  assert.equal(world.happen({ type: "seen" }).requests.length, 0);
  assert.deepEqual(world.play().requests.map(({ kind }) => kind), ["load"]);
});

Deno.test("a figure that has lost its worker loads its code again only when it is used", () => {
  const world = new World().run("good").settle().evict();
  assert.deepEqual([world.status.state, world.status.message, world.requests], ["live", "", []]);
  assert.equal(world.happen({ type: "acted", action: STEP }).settle().steps, 1);
});

Deno.test("a pause that answers what came before Play does not cancel Play", () => {
  const world = new World().happen({ type: "acted", action: STEP }).play();
  assert(world.answer({ pauses: true }).life.isPlaying);
  assert(!world.tick().answer({ pauses: true }).life.isPlaying);
});

Deno.test("new code gets no press of a button that it lacks", () => {
  const world = new World().run("good", true);
  world.happen({ type: "acted", action: { kind: "button", name: "gone" } });
  assert.equal(world.happen({ type: "acted", action: STEP }).release().settle().steps, 1);
});

Deno.test("a saved edit is offered, and the figure says that it runs the author's code", () => {
  const world = new World().happen({ type: "saved", hasSavedCode: true }).play().tick().settle();
  assert.deepEqual([whoseCode(world.life), world.status.offer], ["author", "runSaved"]);
});

Deno.test("an untouched function waits to be seen before its first frame", () => {
  const life = after(INITIAL, { type: "python", isLive: true, keepsState: false });
  assert.equal(nextRequest(life), null);
  assert.equal(nextRequest(after(life, { type: "seen" })), "draw");
  assert.equal(nextRequest(after(life, { type: "moved", isRecorded: true })), null);
  assert.equal(nextRequest(after(life, { type: "moved", isRecorded: false })), "draw");
});

Deno.test("waiting pointer events go with the next step, and only the newest move counts", () => {
  let { life } = new World().play().settle();
  for (const [x, kind] of ["move", "move", "down", "drag", "drag", "up"].entries()) {
    life = after(life, { type: "advanced", action: { kind: "pointer", events: [{ kind, x }] } });
  }
  assert(canStep(life));
  life = after(life, { type: "advanced", action: { ...STEP, playing: true } });
  const queue = life.actions.map(({ kind, events }) => [kind, events.map(({ x }) => x)]);
  assert.deepEqual(queue, [["step", [1, 2, 3, 4, 5]]]);
  assert(!canStep(life));
});

Deno.test("strokes that wait keep their own controls, and the newest are drawn last", () => {
  const stroke = (kind) => ({ type: "acted", action: { kind: "pointer", events: [{ kind }] } });
  const move = (ink) => ({ type: "moved", isRecorded: false, from: { ink } });
  const events = [stroke("down"), move("red"), stroke("up"), stroke("down"), move("blue")];
  let life = events.reduce(after, new World().life);
  const queue = life.actions.map(({ events, earlier }) => [events.length, earlier.ink]);
  assert.deepEqual(queue, [[2, "red"], [1, "blue"]]);
  life = Array(2).fill({ type: "sent", version: 0 }).reduce(after, life);
  assert.deepEqual([life.actions, nextRequest(life)], [[], "draw"]);
});

Deno.test("whatever happens, a figure tells the truth about whose code it runs", () => {
  const phases = new Set();
  for (let seed = 0; seed < 300; seed++) {
    const { pick } = seeded(seed);
    const world = new World();
    const events = [
      () => world.run(pick([null, "good", "good", "typo", "loop", "raises", "hangs"])),
      () => world.run(pick(["good", "typo"]), true),
      () => world.release(),
      () => world.play(pick([true, true, false])),
      () => world.happen({ type: "moved", isRecorded: !world.wanted && pick([true, false]) }),
      () => world.happen({ type: "acted", action: STEP }),
      () => world.happen({ type: "python", isLive: pick([true, false]), keepsState: true }),
      () => world.happen({ type: "saved", hasSavedCode: pick([true, false]) }),
      () => world.happen({ type: "seen" }),
      () => world.evict(),
      ...Array(2).fill(() => world.tick()),
      ...Array(6).fill(() => world.answer({ pauses: pick([true, false, false]) })),
    ];
    for (let count = 0; count < 100; count++) {
      pick(events)();
      const { life, status, isBroken, wanted, painter } = world;
      const where = `seed ${seed}, event ${count}`;
      phases.add(life.phase);
      assert.equal(whoseCode(life), isBroken ? "broken" : wanted ? "reader" : "author", where);
      assert.equal(status.isOutdated, painter !== wanted, where);
      if (isBroken) assert.equal(status.message, `${wanted.source} failed`, where);
      // Pause is never on show with nothing running and nothing to wait for.
      const isWaiting = ["held", "waiting"].includes(life.phase) || world.requests.length;
      if (life.isPlaying) assert(isReady(life) || isWaiting, where);
    }
    world.happen({ type: "python", isLive: true, keepsState: true }).release().settle();
    assert.notEqual(world.status.state, "loading", `seed ${seed}`);
  }
  assert.equal(phases.size, 7); // all but "cold", which a drawing simulation never is
});
