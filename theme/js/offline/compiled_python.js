/**
 * Has the service worker hold Python's compiled code from one page to the next.
 *
 * Chromium gives a worker the code that it has already compiled and optimised for the same bytes, for
 * as long as anything in the process holds it. Code has no state, so nothing of a page goes with it.
 */

import { settings, urlOf } from "../shared/site.js";

// A service worker that hears nothing for half a minute is ended.
const REMINDER_MILLISECONDS = 20_000;

export function holdCompiledPython() {
  // Other browsers would compile it all again, for nothing.
  if (!settings.python || !("userAgentData" in navigator)) return;
  const hold = urlOf(settings.python.files.wasm);
  const remind = () => document.hidden || navigator.serviceWorker.controller?.postMessage({ hold });
  setInterval(remind, REMINDER_MILLISECONDS);
  remind();
}
