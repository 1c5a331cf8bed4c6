/** Runs in each worker: starts Python, then passes each request to it and the reply back. */

import { Store } from "../offline/store.js";
import { installAlarm } from "./alarm.js";
import { inflated, moduleOf, placeDataFiles } from "./data_files.js";
import { startHost, startPyodide } from "./interpreter.js";
import { RelinkError } from "./linked_libraries.js";
import { Imager } from "./memory_image.js";
import { moduleUrl } from "./module_url.js";
import { Packages } from "./packages.js";
import { Practice } from "./practice.js";
import { Snapshot } from "./snapshot.js";

/**
 * @typedef {object} Start
 * @property {Record<string, string | ArrayBuffer>} files a URL, or from disk the bytes themselves
 * @property {string[]} archives those to fetch now; any other waits for its first use
 * @property {string[]} modules the figure modules of the page
 * @property {string[]} preload what the page's code imports from the engine and packages
 * @property {boolean} isForReader whether it runs the reader's code
 */

// Keep the real `fetch`, since `startPyodide` replaces the global one.
const download = fetch.bind(globalThis);

/** @param {import("../shared/protocol.js").WorkerNews} news */
const tell = (news) => postMessage(news);

/** @type {(request: string) => string} */
let host;
const practice = new Practice((request) => host(request));
/** @type {Store | undefined} */
let copy;
let setAlarmBack = () => {};
/** @type {import("../shared/protocol.js").Buffers} Those of the reply that Python is making. */
let buffers = {};
/** @type {Start["files"]} */
const files = {};
let hasMore = () => {};
/** From disk, data and packages follow Python's own files. */
const moreFromDisk = new Promise((resolve) => hasMore = () => resolve(undefined));

globalThis.onmessage = (/** @type {MessageEvent} */ { data }) => receive(data);
if (self.name) receive(JSON.parse(self.name));

/** @param {string | Start | {more: Start["files"]}} message */
async function receive(message) {
  try {
    setAlarmBack();
    if (typeof message === "string") answer(message);
    else if ("more" in message) {
      Object.assign(files, message.more);
      hasMore();
    } else await start(message);
  } catch (error) {
    tell({ crash: String(error) });
  }
}

/** @param {string} request */
function answer(request) {
  const began = performance.now();
  buffers = {};
  const reply = host(request);
  postMessage({ reply, buffers }, { transfer: Object.values(buffers) });
  practice.after(request, reply, performance.now() - began);
}

/** @param {Start} start */
async function start({ files: own, archives, modules, preload, isForReader }) {
  Object.assign(files, own);
  const given = typeof files.wasm === "string" ? Promise.resolve() : moreFromDisk;
  const fetchNow = (/** @type {string} */ name) => given.then(() => bytesOf(fileNamed(name)));
  const ownArchives = archives.filter((name) => !Packages.has(name));
  const fetched = Promise.all(ownArchives.map(fetchNow));
  const packages = new Packages(archives.filter(Packages.has), fetchNow, readNow, tell);
  const [pyodide, bytes] = await Promise.all([startPython(preload, packages), fetched]);

  const inHand = new Map(ownArchives.map((name, index) => [name, bytes[index]]));
  const readArchive = (/** @type {string} */ name) => {
    const bytes = inHand.get(name);
    return bytes ? new Uint8Array(bytes) : readNow([name])[0];
  };
  host = startHost(
    pyodide,
    readArchive,
    () => packages.place(moduleOf(pyodide)),
    (news) => tell(JSON.parse(news)),
    (name, bytes) => buffers[name] = /** @type {ArrayBuffer} */ (bytes.buffer),
  );
  if (isForReader) setAlarmBack = installAlarm(pyodide);
  tell({ clock: "import" });
  prepare({ op: "mount" });
  const python = moduleOf(pyodide);
  placeDataFiles(python, ({ parts, size }) => inflated(python, readNow(parts), size));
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
 * Starts from the snapshot of an earlier visit if it is intact. Otherwise starts afresh, and keeps
 * a snapshot for next time.
 * @param {string[]} preload
 * @param {Packages} packages
 */
async function startPython(preload, packages) {
  const { wasm, loader, glue, library } = files;
  const imager = new Imager();
  /** @param {ReturnType<Snapshot["find"]>} [finding] */
  const startFrom = async (finding) => {
    const arrived = Promise.resolve(finding).then((kept) => packages.arrive(Boolean(kept)));
    const placePackages = (/** @type {any} */ python) =>
      arrived.then(() => packages.areWanted ? packages.place(python) : undefined);
    const started = startPyodide({
      wasm: respond(wasm).then(asWebAssembly),
      glue: Promise.all([import(moduleUrl(glue)), finding]).then(([script, kept]) => ({
        default: imager.creating(script.default, kept?.image, placePackages),
      })),
      loader: import(moduleUrl(loader)),
      options: Promise.resolve(finding).then((kept) => Imager.options(Boolean(kept))),
      library: gunzipped(library),
      print: (line) => console.log(line),
    });
    const [pyodide] = await Promise.all([started, arrived]);
    await placePackages(moduleOf(pyodide));
    return pyodide;
  };
  // A worker that was started from disk has no storage.
  if (typeof wasm !== "string") {
    const pyodide = await startFrom();
    if (packages.areWanted) imager.including(() => importAhead(pyodide, preload));
    return pyodide;
  }

  // As without packages, a page can start from a snapshot that holds other parts of the engine.
  const imports = preload.filter((name) => !name.startsWith("engine."));
  const variant = packages.areWanted ? [files.packages, ...imports].join(" ") : undefined;
  const snapshot = new Snapshot([location.href, wasm, loader, glue, library].map(String), variant);
  const finding = snapshot.find();
  let pyodide = await startFrom(finding).catch(async (error) => {
    if (!await finding || !imager.isSetUp) throw error;
    if (error instanceof RelinkError) await snapshot.giveUp();
  });
  if (pyodide && await finding) {
    performance.mark("from snapshot");
    return pyodide;
  }
  const fresh = pyodide ??= await startFrom();

  if (packages.areWanted) imager.including(() => importAhead(fresh, preload));
  else for (const name of ["engine.host.dispatch", ...preload]) fresh.pyimport(name)?.destroy?.();

  snapshot.keep(() => imager.take());
  return fresh;
}

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {string[]} names
 */
function importAhead(pyodide, names) {
  tell({ packages: true });
  pyodide.pyimport("engine.host.dispatch").import_ahead(names.join(" "));
}

/** @param {string} name in the page's settings, or else an address */
function fileNamed(name) {
  if (name in files) return files[name];
  if (typeof files.wasm === "string") return new URL(`../${name}`, files.wasm).href;
  tell({ lacksFile: true });
  throw new Error(`could not read ${name}`);
}

/** @param {string | ArrayBuffer} file */
async function respond(file) {
  if (typeof file !== "string") return new Response(file);
  // The text, its fonts and the recorded frames matter more.
  const response = await fromCopy(file) ?? await download(file, { priority: "low" });
  if (!response.ok) throw new Error(`${response.status} for ${file}`);
  return response;
}

/**
 * Some servers do not know WebAssembly's type, and browsers insist on it.
 * @param {Response} response
 */
function asWebAssembly(response) {
  const headers = { "Content-Type": "application/wasm" };
  const isKnown = response.headers.get("Content-Type") === headers["Content-Type"];
  return isKnown ? response : new Response(response.body, { headers });
}

/**
 * Reads the offline copy directly, which is quicker than asking the service worker.
 * @param {string} url
 */
function fromCopy(url) {
  const root = new URL("..", url).href;
  copy ??= new Store(root);
  return copy.file(url.slice(root.length)).catch(() => undefined);
}

/** @param {string | ArrayBuffer} file */
async function bytesOf(file) {
  return typeof file === "string" ? (await respond(file)).arrayBuffer() : file;
}

/**
 * Downloads and decompresses a whole file, so that a truncated download fails here and not inside
 * Pyodide.
 * @param {string | ArrayBuffer} file
 */
async function gunzipped(file) {
  const { body } = await respond(file);
  const whole = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return new Response(await whole.arrayBuffer());
}

/**
 * Downloads files synchronously, since Python's `import` and `open` cannot await a promise. The
 * page pauses its timeout meanwhile, so that a slow connection is not taken for a stuck figure.
 * @param {string[]} names
 */
function readNow(names) {
  const parts = names.map(fileNamed);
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
