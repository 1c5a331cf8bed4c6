import assert from "node:assert/strict";
import { Practice } from "../../theme/js/python/practice.js";

const REQUEST = '{"mayRepeat":true}', FRAME = '{"html":""}';

/** Answers these requests, and returns what is then repeated if each repeat takes 40 ms. */
function repeatsAfter(...answered) {
  const real = { setTimeout, clearTimeout };
  const repeated = [];
  let due, now = 0;
  Object.assign(globalThis, { setTimeout: (run) => due = run, clearTimeout: () => due = null });
  performance.now = () => now;
  try {
    const practice = new Practice((request) => {
      repeated.push(request);
      now += 40;
    });
    for (const each of answered) practice.after(...each);
    assert.deepEqual(repeated, []);
    while (due) due();
    return repeated;
  } finally {
    Object.assign(globalThis, real);
    delete performance.now;
  }
}

Deno.test("an idle worker repeats its first function's frame, and then rests", () => {
  const other = '{"mayRepeat":true,"figure":"other"}';
  const repeated = repeatsAfter([REQUEST, FRAME, 100], [other, FRAME, 5]);
  assert.deepEqual(repeated, Array(5).fill(REQUEST));
});

Deno.test("it repeats nothing that is slow, failed or has a state", () => {
  assert.deepEqual(repeatsAfter([REQUEST, FRAME, 400]), []);
  assert.deepEqual(repeatsAfter([REQUEST, '{"error":{}}', 5]), []);
  assert.deepEqual(repeatsAfter(['{"mayRepeat":false}', FRAME, 5]), []);
});
