/** The page's worker: starts Python, then passes each request to it and the reply back. */

import { placeDataFiles } from "./data_files.js";
import { startHost, startPyodide } from "./interpreter.js";
import { moduleUrl } from "./module_url.js";
import { Snapshot, snapshotParts } from "./snapshot.js";

/**
 * @typedef {object} Start
 * @property {Record<string, string | ArrayBuffer>} files a URL, or from disk the bytes themselves
 * @property {string[]} archives those to fetch now; any other waits for its first import
 * @property {string[]} modules the figure modules of the page
 * @property {string[]} preload what they import from the engine
 */

// Pyodide's start replaces the global one.
const download = fetch.bind(globalThis);

/** @param {import("../shared/protocol.js").WorkerNews} news */
const tell = (news) => postMessage(news);

/** @type {(request: string) => string} */
let host;

globalThis.onmessage = async (/** @type {MessageEvent<string | Start>} */ { data }) => {
  try {
    if (typeof data === "string") tell({ reply: host(data) });
    else await start(data);
  } catch (error) {
    tell({ crash: String(error) });
  }
};

/** @param {Start} start */
async function start({ files, archives, modules, preload }) {
  const fetched = Promise.all(archives.map((name) => bytesOf(files[name])));
  const [pyodide, bytes] = await Promise.all([startPython(files, preload), fetched]);

  const inHand = new Map(archives.map((name, index) => [name, bytes[index]]));
  host = startHost(pyodide, (name) => {
    const bytes = inHand.get(name);
    return bytes ? new Uint8Array(bytes) : readNow([files[name]])[0];
  });
  tell({ clock: "import" });
  prepare({ op: "mount" });
  placeDataFiles(pyodide, (parts) => readNow(parts.map((name) => files[name])));
  for (const path of modules) prepare({ op: "load", path });
  tell({ ready: true });
}

/** @param {import("../shared/protocol.js").MountRequest | import("../shared/protocol.js").LoadRequest} request */
function prepare(request) {
  /** @type {import("../shared/protocol.js").Done} */
  const { error } = JSON.parse(host(JSON.stringify(request)));
  if (error) throw new Error(error.message);
}

/**
 * From the snapshot if there is a sound one, and otherwise afresh, keeping one for next time.
 * @param {Start["files"]} files
 * @param {string[]} preload
 */
async function startPython(files, preload) {
  const { wasm, loader, glue, library } = files;
  /** @param {ReturnType<Snapshot["read"]>} [reading] */
  const startFrom = (reading) =>
    startPyodide({
      loader: import(moduleUrl(loader)),
      ...snapshotParts(import(moduleUrl(glue)), reading),
      wasm: respond(wasm, "application/wasm"),
      library: gunzipped(library),
      print: (printed) => tell({ printed }),
    });
  // A worker that was started from disk has no storage.
  if (typeof wasm !== "string") return startFrom();

  const snapshot = new Snapshot([location.href, wasm, loader, glue, library].map(String));
  const reading = snapshot.read();
  let pyodide = await startFrom(reading).catch(async (error) => {
    if (!await reading) throw error;
  });
  if (pyodide && await reading) {
    performance.mark("from snapshot");
    return pyodide;
  }
  pyodide ??= await startFrom();
  for (const name of ["engine.host.dispatch", ...preload]) pyodide.pyimport(name)?.destroy?.();
  snapshot.keep(pyodide);
  return pyodide;
}

/**
 * @param {string | ArrayBuffer} file
 * @param {string} type
 */
async function respond(file, type) {
  // The text, its fonts and the recorded frames matter more.
  const response = typeof file === "string"
    ? await download(file, { priority: "low" })
    : new Response(file);
  if (!response.ok) throw new Error(`${response.status} for ${file}`);
  // Some servers do not know WebAssembly's type, and browsers insist on it.
  return response.headers.get("Content-Type") === type
    ? response
    : new Response(response.body, { headers: { "Content-Type": type } });
}

/** @param {string | ArrayBuffer} file */
async function bytesOf(file) {
  return typeof file === "string" ? (await respond(file, "application/zip")).arrayBuffer() : file;
}

/**
 * Read to its end, so that a download that is cut short fails here.
 * @param {string | ArrayBuffer} file
 */
async function gunzipped(file) {
  const { body } = await respond(file, "application/octet-stream");
  const whole = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return new Response(await whole.arrayBuffer());
}

/**
 * Neither an import nor `open` can wait for a promise. The page's clock stops meanwhile, so that a
 * slow link is not taken for a stuck figure.
 * @param {(string | ArrayBuffer)[]} parts
 */
function readNow(parts) {
  if (!parts.every((part) => typeof part === "string")) {
    return parts.map((part) => new Uint8Array(/** @type {ArrayBuffer} */ (part)));
  }
  try {
    return parts.map((url, done) => {
      tell({ clock: "stop", progress: parts.length > 1 ? done / parts.length : undefined });
      const request = new XMLHttpRequest();
      request.open("GET", url, false);
      request.responseType = "arraybuffer";
      request.send();
      if (request.status !== 200) throw new Error(`${request.status} for ${url}`);
      return new Uint8Array(request.response);
    });
  } finally {
    tell({ clock: "import" });
  }
}
