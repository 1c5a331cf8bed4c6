/** The search dialog. Its engine and index load when it is first opened. */

import { all, hit, one, setText } from "../shared/dom.js";
import { runScript, settings, urlOf } from "../shared/site.js";

/** @typedef {import("./engine.js").Result} Result */

export function startSearch() {
  const dialog = document.querySelector("dialog.search");
  const addresses = settings.search;
  if (!(dialog instanceof HTMLDialogElement) || !addresses) return;
  /** @type {HTMLInputElement} */
  const input = one(dialog, "input");
  const [status, list] = [one(dialog, ".search-status"), one(dialog, ".search-results")];
  /** @type {Promise<(query: string) => Result[]> | undefined} */
  let engine;

  const update = async () => {
    engine ??= Promise.all(addresses.map(runScript))
      .then(([{ makeSearch }, { pages }]) => makeSearch(pages));
    try {
      const results = (await engine)(input.value);
      list.replaceChildren(...results.map(resultItem));
      const count = `${results.length || "No"} result${results.length === 1 ? "" : "s"}`;
      setText(status, input.value.trim() && `${count} for “${input.value.trim()}”`);
    } catch {
      engine = undefined;
      setText(status, "Search could not be loaded. Type to try again.");
    }
  };
  const open = () => {
    dialog.showModal();
    input.select();
    update();
  };

  document.querySelector(".search-button")?.addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    open();
  });
  input.addEventListener("input", update);
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog || hit(event, "a, .search-close")) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    const stops = [input, ...all(list, "a")];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    // In a search field the first Escape would only clear the text.
    if (event.key === "Escape") dialog.close();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else if (move) stops[stops.findIndex((stop) => stop === event.target) + move]?.focus();
    else return;
    event.preventDefault();
  });
}

/** @param {Result} result */
function resultItem({ address, id, trail, heading, excerpt }) {
  const link = element("a", "", [
    element("span", "search-trail", [trail]),
    element("strong", "", [heading]),
    // The odd parts of an excerpt are the words that matched.
    element(
      "span",
      "",
      excerpt.map((part, index) => index % 2 ? element("mark", "", [part]) : part),
    ),
  ]);
  link.setAttribute("href", urlOf(address) + (id && `#${encodeURIComponent(id)}`));
  return element("li", "", [link]);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
