/** Asks the service worker to keep this essay, and says when it has. */

import { setText } from "../shared/dom.js";
import { overHttp, settings, urlOf } from "../shared/site.js";

export async function keepOffline() {
  const label = document.querySelector(".offline");
  if (!settings.keep || !overHttp || !("serviceWorker" in navigator)) return;

  /**
   * @param {string} state
   * @param {string} text
   */
  function say(state, text) {
    label?.setAttribute("data-offline", state);
    if (label?.lastElementChild) setText(label.lastElementChild, text);
  }

  try {
    // Not `ready`: that may be the worker of another site further up the same origin.
    const registration = await navigator.serviceWorker.register(urlOf("sw.js"));
    const worker = registration.active ?? registration.waiting ?? registration.installing;
    if (!worker) return;
    say("saving", "Saving…");
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: isKept }) =>
      isKept ? say("ready", "Ready to read offline") : say("failed", "Not saved");
    worker.postMessage(urlOf(settings.keep), [port2]);
  } catch {
    // Private windows refuse service workers, and the site works without one.
  }
}
