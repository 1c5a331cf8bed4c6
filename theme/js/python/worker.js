/** The page's worker: starts Python, then passes each request to it and the reply back. */

import { startHost, startPyodide } from "./interpreter.js";
import { moduleUrl } from "./module_url.js";

/**
 * @typedef {object} Start
 * @property {Record<string, string | ArrayBuffer>} files a URL, or from disk the bytes themselves
 * @property {string[]} archives those to fetch now; any other waits for its first import
 * @property {string[]} modules the figure modules of the page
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
async function start({ files, archives, modules }) {
  const wasm = respond(files.wasm, "application/wasm");
  const fetched = Promise.all(archives.map((name) => bytesOf(files[name])));
  const starting = startPyodide({
    loader: import(moduleUrl(files.loader)),
    glue: import(moduleUrl(files.glue)),
    wasm,
    library: gunzipped(files.library),
    print: console.log,
  });
  const [pyodide, bytes] = await Promise.all([starting, fetched]);

  const inHand = new Map(archives.map((name, index) => [name, bytes[index]]));
  host = startHost(
    pyodide,
    (name) => new Uint8Array(inHand.get(name) ?? bytesNow(files[name])),
  );
  tell({ clock: "import" });
  /** @type {import("../shared/protocol.js").LoadRequest[]} */
  const loads = modules.map((path) => ({ op: "load", path }));
  for (const request of [{ op: "mount" }, ...loads]) {
    /** @type {import("../shared/protocol.js").Done} */
    const { error } = JSON.parse(host(JSON.stringify(request)));
    if (error) throw new Error(error.message);
  }
  tell({ ready: true });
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
 * An import cannot wait for a promise. The page's clock stops meanwhile, so that a slow link is
 * not taken for a stuck figure.
 * @param {string | ArrayBuffer} file
 * @returns {ArrayBuffer}
 */
function bytesNow(file) {
  if (typeof file !== "string") return file;
  tell({ clock: "stop" });
  try {
    const request = new XMLHttpRequest();
    request.open("GET", file, false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`${request.status} for ${file}`);
    return request.response;
  } finally {
    tell({ clock: "import" });
  }
}
