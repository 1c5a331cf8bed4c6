import assert from "node:assert/strict";
import { smoothEnds } from "../../theme/js/pictures/samples.js";

const cosine = (cycles, length = 8000) =>
  Float32Array.from({ length }, (_, index) => Math.cos(2 * Math.PI * cycles * index / length));

Deno.test("ends fade only where they would click", () => {
  const first = (samples, isLoop) => smoothEnds(samples, 8000, isLoop)[0];
  assert.equal(first(cosine(200), false), 0);
  assert.equal(first(cosine(200.5), true), 0);
  assert.equal(first(cosine(200), true), 1);
  assert.equal(first(cosine(0.5, 40), true), 1);
});
