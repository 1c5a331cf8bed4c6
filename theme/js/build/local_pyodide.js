/** Starts Pyodide under Deno, from files in the cache. */

import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { startPyodide } from "../python/interpreter.js";
import { provideRequire } from "../python/patches.js";

/**
 * @param {string} folder Pyodide's package
 * @param {string} library a zip of the standard library
 * @param {(line: string) => void} print
 * @param {Record<string, string>} [env]
 */
export function startLocalPyodide(folder, library, print, env) {
  provideRequire(createRequire(import.meta.url));
  return startPyodide({
    loader: import(pathToFileURL(`${folder}/pyodide.mjs`).href),
    indexURL: folder,
    library: Deno.readFile(library).then((bytes) => new Response(bytes)),
    print,
    env,
  });
}
