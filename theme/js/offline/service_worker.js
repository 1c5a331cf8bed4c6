/**
 * Keeps whole essays for reading offline.
 *
 * Files are stored under their content's hash. An essay's list of files is stored last, and only
 * lists are consulted, so what is read offline is always one complete deploy.
 */

/// <reference no-default-lib="true" />
/// <reference lib="esnext" />
/// <reference lib="webworker" />

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
// All of a user's sites on GitHub Pages share one origin, and so one set of caches.
const FILES = `orrery files ${ROOT}`;
const LISTS = `orrery lists ${ROOT}`;
const NAMED_BY_CONTENT = /^_orrery\/[^/]+\.[0-9a-f]{12}\.\w+$/;
const PATIENCE_MILLISECONDS = 5000;

/** @typedef {Record<string, string>} List Each file's address, and its hash. */

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  const kept = navigator.locks.request(FILES, () => keep(event.data));
  event.waitUntil(kept.then((isKept) => event.ports[0].postMessage(isKept)));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const isWhole = request.method === "GET" && !request.headers.has("Range");
  if (request.url.startsWith(ROOT) && (isWhole || !navigator.onLine)) {
    event.respondWith(answer(request));
  }
});

/** @param {Request} request */
async function answer(request) {
  const address = addressOf(request.url);
  if (NAMED_BY_CONTENT.test(address)) return await stored(address) ?? fetch(request);

  // Asking the server each time gets past max-age, so that a new deploy shows at once.
  const fresh = fetch(request, { cache: "no-cache" });
  const copy = () => stored(address).then((found) => found ?? stored(`${address}.html`));
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  /** @type {Response | undefined} */
  const response = await Promise.race([fresh.catch(() => undefined), patience]);
  return response && response.status < 500 ? response : await copy() ?? fresh;
}

/**
 * From the list that was stored last, since the home page is in all of them.
 * @param {string} address
 */
async function stored(address) {
  const list = (await storedLists()).findLast((each) => Object.hasOwn(each, address));
  return list && caches.match(keyOf(address, list[address]), { cacheName: FILES });
}

/** @returns {Promise<List[]>} */
async function storedLists() {
  const responses = await (await caches.open(LISTS)).matchAll();
  return Promise.all(responses.map((response) => response.json()));
}

/**
 * @param {string} listUrl
 * @returns {Promise<boolean>} whether the essay can now be read offline
 */
async function keep(listUrl) {
  try {
    const lists = await caches.open(LISTS);
    const response = await fetch(listUrl, { cache: "no-cache" }).catch(() => undefined);
    if (!response) return Boolean(await lists.match(listUrl));
    /** @type {List} */
    const list = await response.clone().json();
    const files = await caches.open(FILES);
    await Promise.all(Object.entries(list).map(([address, hash]) => store(files, address, hash)));
    await lists.put(listUrl, response);
    await discardUnlisted(files);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Cache} files
 * @param {string} address
 * @param {string} hash
 */
async function store(files, address, hash) {
  if (await files.match(keyOf(address, hash))) return;
  const cache = NAMED_BY_CONTENT.test(address) ? "force-cache" : "no-cache";
  const response = await fetch(urlOf(address), { cache, integrity: hash });
  // A copy, because a response that was redirected may not answer a navigation.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  await files.put(keyOf(address, hash), new Response(response.body, { headers }));
}

/** @param {Cache} files */
async function discardUnlisted(files) {
  const entries = (await storedLists()).flatMap((list) => Object.entries(list));
  const listed = new Set(entries.map(([address, hash]) => keyOf(address, hash)));
  const unlisted = (await files.keys()).filter((request) => !listed.has(request.url));
  await Promise.all(unlisted.map((request) => files.delete(request)));
}

/** @param {string} url */
function addressOf(url) {
  const path = url.slice(ROOT.length).split(/[?#]/)[0].replace(/(^|\/)$/, "$1index.html");
  try {
    return decodeURIComponent(path);
  } catch {
    return path; // A stray % names no file, and the server will say so.
  }
}

/** @param {string} address */
function urlOf(address) {
  return ROOT + address.split("/").map(encodeURIComponent).join("/");
}

/**
 * @param {string} address
 * @param {string} hash
 */
function keyOf(address, hash) {
  return new URL(`${urlOf(address)}?${encodeURIComponent(hash)}`).href;
}
