/** The supervisor's worker. It is told where Pyodide is, and then passes each request to Python. */

import { startHost } from "../python/interpreter.js";
import { startLocalPyodide } from "./local_pyodide.js";

const MOST_PRINTED_LINES = 200;
const LONGEST_PRINTED_LINE = 10_000;

/** @type {(request: string) => string} */
let host;
/** @type {Record<string, string>} */
let archives = {};
let linesLeft = MOST_PRINTED_LINES;

/** @param {string} line */
function print(line) {
  if (linesLeft-- > 0) postMessage({ printed: line.slice(0, LONGEST_PRINTED_LINE) });
}

globalThis.onmessage = async (/** @type {MessageEvent<string | string[]>} */ { data }) => {
  if (typeof data === "string") {
    linesLeft = MOST_PRINTED_LINES;
    archives = JSON.parse(data).archives ?? archives;
    return postMessage({ reply: host(data) });
  }
  const pyodide = await startLocalPyodide(data[0], data[1], print);
  host = startHost(pyodide, (name) => Deno.readFileSync(archives[name]));
  postMessage({ reply: "{}" });
};
