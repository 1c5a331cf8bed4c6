import assert from "node:assert/strict";
import { partOf } from "../../theme/js/offline/ranges.js";

Deno.test("a saved file answers with the range that was asked for", async () => {
  /** @type {[string | null, number, string, string | null][]} */
  const cases = [
    ["bytes=0-1", 206, "01", "bytes 0-1/10"],
    ["bytes=7-", 206, "789", "bytes 7-9/10"],
    ["bytes=8-99", 206, "89", "bytes 8-9/10"],
    ["bytes=-3", 206, "789", "bytes 7-9/10"],
    ["bytes=-30", 206, "0123456789", "bytes 0-9/10"],
    ["bytes=10-", 416, "", "bytes */10"],
    ["bytes=0-1,4-5", 200, "0123456789", null],
    [null, 200, "0123456789", null],
  ];
  for (const [range, ...expected] of cases) {
    const part = await partOf(new Response("0123456789"), range);
    assert.deepEqual([part.status, await part.text(), part.headers.get("Content-Range")], expected);
  }
});
