/** The 404 page's script. */

import { applyChosenScheme } from "../chrome/colour_scheme.js";

/** Finds the site's root from an address of any depth, for a site that was built without its URL. */
async function linkHome() {
  const link = document.querySelector("a[hidden]");
  for (let folder = new URL(".", location.href); link; folder = new URL("..", folder)) {
    const { ok } = await fetch(new URL("_orrery/search-parts.json", folder), { method: "HEAD" });
    if (ok) return Object.assign(link, { href: folder.href, hidden: false });
    if (folder.pathname === "/") return;
  }
}

applyChosenScheme();
addEventListener("DOMContentLoaded", linkHome);
