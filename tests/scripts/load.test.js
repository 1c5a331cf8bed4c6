import assert from "node:assert/strict";
import { shareOfProcessor } from "../../theme/js/python/load.js";

/** A clock that moves on by each of these gaps in turn. */
function clock(...gaps) {
  let [now, readings] = [0, 0];
  return () => now += gaps[readings++ % gaps.length];
}

Deno.test("time that goes to other programs does not count against a figure", () => {
  assert.equal(shareOfProcessor(clock(0.5)), 1);
  assert.equal(shareOfProcessor(clock(1, 1, 6)), 0.25);
  assert.equal(shareOfProcessor(clock(1, 1, 400)), 0.1);
  assert.equal(shareOfProcessor(clock(0, 100)), 1);
});
