import assert from "node:assert/strict";
import "../../theme/js/python/maths.js";

const convert = (latex, macros = {}) => globalThis.orreryMaths(JSON.stringify(macros), latex);
const pieces = (latex) =>
  [...convert(latex).matchAll(/<math.*?<\/math>/g)].map(([math]) => math.replace(/<.*?>/g, ""));

Deno.test("a formula is cut at relations and sums, but not inside brackets", () => {
  assert.deepEqual(pieces("y = -a + (b + c)^2 \\le d"), ["y", "=−a", "+(b+c)2", "≤d"]);
});

Deno.test("rows are rows even outside an environment", () => {
  assert.equal(convert("a \\\\ b").match(/<mtr>/g).length, 2);
});

Deno.test("macros take arguments and tones", () => {
  const markup = convert("\\hot{x}", { hot: "\\tone{gold}{#1^2}" });
  assert.match(markup, /class="d-toned d-gold"><m.*x<\/mi>/);
});

Deno.test("text stays text", () => {
  assert.match(convert("\\text{<img src=x>}"), /&lt;img/);
});

Deno.test("what cannot be drawn gives a message in place of markup", () => {
  const faulty = ["\\frac{1", "\\nothing", "\\href{x}{y}", "\\def\\a{\\a}\\a", "\\eqref{a}"];
  for (const latex of [...faulty, "{".repeat(9000)]) assert.match(convert(latex), /^Bad maths in/);
});
