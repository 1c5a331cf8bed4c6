/** Starts a worker. The page's first script does so early, and its main script takes over. */

import { moduleUrl } from "./module_url.js";

/**
 * @typedef {import("../shared/protocol.js").PythonSettings} PythonSettings
 * @typedef {{worker: Worker, backlog: Event[]}} Launch The backlog is what came before anyone listened.
 */

/**
 * @param {PythonSettings} settings
 * @param {Record<string, string | ArrayBuffer>} files a URL, or from disk the bytes themselves
 * @returns {Launch}
 */
export function launch({ archives, modules }, { worker: script, ...files }) {
  const worker = new Worker(moduleUrl(script), { type: "module" });
  /** @type {Event[]} */
  const backlog = [];
  worker.onmessage = worker.onerror = (/** @type {Event} */ event) => backlog.push(event);
  const buffers = Object.values(files).filter((file) => typeof file !== "string");
  worker.postMessage({ files, archives, modules }, buffers);
  return { worker, backlog };
}

/** Where the first script leaves its launch. */
export const handover = /** @type {{orreryLaunch?: Launch}} */ (globalThis);
