/** The build's interpreter. A line of JSON comes in; lines that Python printed, then a reply, go out. */

import { createInterface } from "node:readline";
import process from "node:process";
import { startHost } from "../python/interpreter.js";
import { startLocalPyodide } from "./local_pyodide.js";

const [folder, library] = Deno.args;
const pyodide = await startLocalPyodide(
  folder,
  library,
  (line) => console.log(JSON.stringify({ printed: line })),
);
/** @type {Record<string, string>} */
let archives = {};
const host = startHost(pyodide, (name) => Deno.readFileSync(archives[name]));
console.log("{}");

for await (const line of createInterface({ input: process.stdin })) {
  archives = JSON.parse(line).archives ?? archives;
  console.log(host(line));
}
