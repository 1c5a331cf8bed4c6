/** A figure's picture: patched in place, so that focus and running animations survive. */

import makeMorphdom from "morphdom/factory.js";
import { all, ARROWS, hit } from "../shared/dom.js";

/** @type {typeof import("morphdom").default} */
const morphdom = makeMorphdom(copyAttributes);

const PANELS = ".d-tiles, tbody:has(> [data-set]), svg:not(svg svg, .d-tiles svg)";
// A draggable mark needs the arrow keys for itself, so it is a tab stop of its own.
const MARKS = "[tabindex]:not([data-area], [data-at])";
// A drawing may have a wide and a narrow layout, of which CSS shows one.
const LAYOUTS = ".d-either > *";

export class Picture {
  element;
  #html = "";
  /** @type {import("../shared/protocol.js").Buffers | undefined} */
  #buffers;
  #prefixes;
  /** Whether some parts were skipped in the last update, and so still show an earlier frame. */
  isDraft = false;
  /** @type {WeakMap<Element, Element>} The mark of each panel that Tab reaches. */
  #tabStops = new WeakMap();

  /**
   * @param {HTMLElement} element
   * @param {string} drawnIds the prefix of ids in a frame, which comes from the figure's definition
   * @param {string} ownIds the prefix to use for them at this place in the page
   */
  constructor(element, drawnIds, ownIds) {
    this.element = element;
    this.#prefixes = drawnIds !== ownIds && [drawnIds, ownIds];
    this.#placeTabStops();
    element.addEventListener("keydown", (event) => this.#moveAmongMarks(event));
  }

  /** Whether the picture has been redrawn since the page loaded. */
  get hasChanged() {
    return this.#html !== "";
  }

  /**
   * @param {string} html
   * @param {boolean} isPassing whether another frame is about to replace it
   * @param {import("../shared/protocol.js").Buffers} [buffers] for pictures/canvas.js to paint
   */
  show(html, isPassing, buffers) {
    if (html === this.#html && (isPassing || !this.isDraft)) return;
    this.#html = html;
    this.#buffers = buffers;
    this.isDraft = false;
    const unseen = all(this.element, LAYOUTS).filter((layout) => layout.offsetParent === null);
    const next = document.createElement("template");
    next.innerHTML = this.#prefixes ? html.replaceAll(this.#prefixes[0], this.#prefixes[1]) : html;
    const holder = next.content.ownerDocument.createElement("div");
    holder.append(next.content);
    const players = all(this.element, "audio, video").map((player) => ({
      player: /** @type {HTMLMediaElement} */ (player),
      sources: sourcesOf(player),
    }));
    morphdom(this.element, holder, {
      childrenOnly: true,
      onBeforeElUpdated: (old, fresh) => {
        // Leave alone a field that the reader is typing in.
        if (old.hasAttribute("data-held")) return false;
        const isUnseen = unseen.includes(old) && old.className === fresh.className;
        const isKept = fresh.hasAttribute("data-kept") || (isUnseen && isPassing);
        this.isDraft ||= isKept;
        if (isKept || old.isEqualNode(fresh)) return false;
        // A layout out of sight has no focus or animation to keep, and replacing it is quicker.
        if (!isUnseen || fresh.querySelector("[data-kept]")) return true;
        old.replaceChildren(...fresh.childNodes);
        return false;
      },
    });
    // A media element reloads when its own src changes, but not when its <source> elements do.
    for (const { player, sources } of players) if (sourcesOf(player) !== sources) player.load();
    this.#placeTabStops();
    this.element.dispatchEvent(new CustomEvent("orrery:drawn", { bubbles: true, detail: buffers }));
  }

  /** Applies the last frame again, to update a part that was skipped. */
  showAgain() {
    const html = this.#html;
    this.#html = "";
    if (html) this.show(html, false, this.#buffers);
  }

  /** Makes each panel one tab stop, however many marks it has. Arrow keys move among them. */
  #placeTabStops() {
    for (const panel of all(this.element, PANELS)) {
      const kept = this.#tabStops.get(panel);
      const stop = kept?.isConnected && kept.matches(MARKS) ? kept : panel.querySelector(MARKS);
      if (stop) this.#makeTabStop(panel, stop);
    }
    for (const mark of all(this.element, "[data-at]")) mark.setAttribute("tabindex", "0");
  }

  /**
   * @param {Element} panel
   * @param {Element} mark
   */
  #makeTabStop(panel, mark) {
    const before = this.#tabStops.get(panel);
    if (before !== mark && before?.matches(MARKS)) before.setAttribute("tabindex", "-1");
    mark.setAttribute("tabindex", "0");
    this.#tabStops.set(panel, mark);
  }

  /** @param {KeyboardEvent} event */
  #moveAmongMarks(event) {
    const panel = hit(event, PANELS);
    const marks = panel ? all(panel, MARKS) : [];
    const here = marks.indexOf(/** @type {HTMLElement} */ (event.target));
    const arrow = ARROWS[event.key];
    const ends = /** @type {Record<string, number>} */ ({ Home: 0, End: marks.length - 1 });
    if (!panel || here < 0 || !(arrow || event.key in ends)) return;
    event.preventDefault();
    const stride = event.shiftKey ? 10 : 1;
    const next = arrow ? (here + (arrow[0] + arrow[1]) * stride) % marks.length : ends[event.key];
    const mark = /** @type {HTMLElement} */ (marks.at(next));
    this.#makeTabStop(panel, mark);
    mark.focus();
  }
}

/**
 * The widths of the Matplotlib charts that are shown in `element`.
 * @param {Element} element
 */
export function chartWidths(element) {
  return all(element, ".chart").map((chart) => chart.clientWidth).filter(Boolean);
}

/**
 * This is quicker than morphdom's own, which makes an object for each attribute.
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const [before, value] = [old.getAttribute(name), fresh.getAttribute(name) ?? ""];
    // A new attribute may have a namespace, as `xlink:href` does.
    if (before === null) {
      old.setAttributeNode(/** @type {Attr} */ (fresh.getAttributeNode(name)?.cloneNode()));
    } else if (before !== value) old.setAttribute(name, value);
  }
}

/** @param {Element} player */
function sourcesOf(player) {
  return all(player, "source").map((source) => source.getAttribute("src")).join(" ");
}
