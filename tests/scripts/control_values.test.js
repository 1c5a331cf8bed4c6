import assert from "node:assert/strict";
import { checked } from "../../theme/js/figure/control_values.js";

Deno.test("a slider snaps to its grid", () => {
  const slider = { kind: "slider", grips: [{ last: 20, origin: "0", step: "0.1", places: 1 }] };
  assert.equal(checked(slider, "0.26"), "0.3");
});
