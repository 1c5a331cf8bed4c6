/**
 * The build's interpreter. Python runs in a worker, so that this thread is free to end it: when a
 * request has had its time, or when the build that started it is gone.
 *
 * A request is a line, `SECONDS JSON`. Its answer is a line with an `Outcome`, and then, unless it
 * was stopped, a line with Python's reply.
 */

import { createInterface } from "node:readline";
import process from "node:process";

const CHECK_MILLISECONDS = 250;

const worker = new Worker(import.meta.resolve("./answer_requests.js"), { type: "module" });
/** @type {string[]} */
let printed = [];
let [allowed, spent] = [Infinity, 0];
let last = clocks();

function clocks() {
  const { user, system } = process.cpuUsage();
  return { processor: (user + system) / 1e6, wall: performance.now() / 1000 };
}

/**
 * Time on the wall also passes while the machine is busy or asleep, and the processor's also
 * while other threads compile WebAssembly. The lesser of the two is Python's own.
 */
function countTime() {
  const now = clocks();
  spent += Math.min(now.processor - last.processor, now.wall - last.wall);
  last = now;
}

/** @param {string} [reply] */
function answer(reply) {
  /** @type {import("../shared/protocol.js").Outcome} */
  const outcome = { printed, seconds: spent, stopped: reply === undefined };
  console.log(JSON.stringify(outcome));
  if (reply === undefined) Deno.exit();
  console.log("%s", reply);
  [printed, allowed] = [[], Infinity];
}

worker.onmessage = (/** @type {MessageEvent<{printed?: string, reply?: string}>} */ { data }) => {
  if (data.printed !== undefined) return printed.push(data.printed);
  countTime();
  answer(data.reply);
};
setInterval(() => {
  countTime();
  if (spent > allowed) answer();
}, CHECK_MILLISECONDS);

worker.postMessage(Deno.args);
for await (const line of createInterface({ input: process.stdin })) {
  const gap = line.indexOf(" ");
  [allowed, spent, last] = [Number(line.slice(0, gap)), 0, clocks()];
  worker.postMessage(line.slice(gap + 1));
}
Deno.exit();
