/** Keeps `?FIGURE.CONTROL=VALUE` in the address for each control that the reader has changed. */

import { hit } from "../shared/dom.js";

/** @typedef {import("./figure.js").Figure} Figure */

// Browsers refuse a history that is rewritten on every frame.
const SETTLE_MILLISECONDS = 200;

/** @param {Figure[]} figures */
export function connectAddress(figures) {
  /** @type {Set<Figure>} */
  const unsaved = new Set();
  let timer = 0;

  function save() {
    clearTimeout(timer);
    if (!unsaved.size) return;
    const query = new URLSearchParams(location.search);
    for (const { name, controls } of unsaved) {
      for (const control of shared(controls)) {
        const text = controls.values[control.name];
        if (text === control.initial) query.delete(`${name}.${control.name}`);
        else query.set(`${name}.${control.name}`, text);
      }
    }
    unsaved.clear();
    const url = new URL(location.href);
    url.search = query.toString().replaceAll("%2C", ",");
    history.replaceState(history.state, "", url);
  }

  for (const figure of figures) {
    figure.controls.addEventListener("change", () => {
      unsaved.add(figure);
      clearTimeout(timer);
      timer = window.setTimeout(save, SETTLE_MILLISECONDS);
    });
    restore(figure, location.search);
  }
  addEventListener("popstate", () => figures.forEach((each) => restore(each, location.search)));
  for (const leaving of ["beforeunload", "orrery:reload"]) addEventListener(leaving, save);

  // A link that sets up figures of this page does so without loading the page, and Python, again.
  document.addEventListener("click", (event) => {
    /** @type {HTMLAnchorElement | null} */
    const link = hit(event, "a[href]");
    if (!link) return;
    save();
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    const isHere = link.href.split(/[?#]/)[0].replace(/index\.html$/, "") ===
      location.href.split(/[?#]/)[0].replace(/index\.html$/, "");
    if (!isPlain || !isHere || !link.getAttribute("href")?.split("#")[0].includes("?")) return;
    const names = [...new URLSearchParams(link.search).keys()].map((key) => key.split(".")[0]);
    const named = figures.filter((figure) => names.includes(figure.name));
    if (!named.length) return;
    event.preventDefault();
    history.pushState(null, "", link.hash || location.hash);
    for (const figure of named) {
      restore(figure, link.search);
      if (figure.settings.keepsState) figure.act({ kind: "reset" });
    }
    save();
    const target = document.getElementById(decodeURIComponent(link.hash.slice(1))) ??
      named[0].element;
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  });
}

/** @param {import("./controls.js").Controls} controls */
function shared(controls) {
  return [...controls.specs.values()].filter((control) => control.shared !== false);
}

/**
 * @param {Figure} figure
 * @param {string} search
 */
function restore({ name, controls }, search) {
  const query = new URLSearchParams(search);
  const texts = shared(controls)
    .map((control) => [control.name, query.get(`${name}.${control.name}`) ?? control.initial]);
  controls.set(Object.fromEntries(texts));
}
