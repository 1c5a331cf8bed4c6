/** Only `orrery serve` adds this: reloads after each build, or shows why the build failed. */

const { version, events } = /** @type {HTMLElement} */ (document.currentScript).dataset;
const SCROLL_KEY = `orrery-scroll ${location.pathname}`;

const report = document.createElement("pre");
report.id = "o-build-errors";
report.role = "alert";
report.style.cssText = "position: fixed; inset: auto 0 0; z-index: 99; max-height: 60vh; " +
  "margin: 0; padding: 20px 24px; overflow: auto; white-space: pre-wrap; color: #fff; " +
  "background: #5c1d0b; border-top: 4px solid #de5d35; font: 14px/1.6 ui-monospace, monospace";

/** @param {{version: string, errors: string}} build */
function take(build) {
  report.textContent = build.errors;
  if (build.errors) return document.body.append(report);
  report.remove();
  if (build.version === version) return;
  sessionStorage.setItem(SCROLL_KEY, String(scrollY));
  dispatchEvent(new Event("orrery:reload"));
  location.reload();
}

/** @type {EventSource | undefined} */
let source;

/** A browser allows a host only six connections, so hidden tabs let go of theirs. */
function listen() {
  source?.close();
  if (document.hidden) return;
  source = new EventSource(events ?? "");
  source.onmessage = ({ data }) => take(JSON.parse(data));
}

const top = sessionStorage.getItem(SCROLL_KEY);
sessionStorage.removeItem(SCROLL_KEY);
if (top) addEventListener("load", () => scrollTo({ top: Number(top), behavior: "instant" }));
document.addEventListener("visibilitychange", listen);
listen();

export {};
