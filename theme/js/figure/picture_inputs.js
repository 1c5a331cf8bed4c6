/** The menus, fields and forms that a figure draws inside its picture. */

import { all, hit } from "../shared/dom.js";
import { withDecimalPoints } from "../shared/typed_number.js";

const INPUTS = "[data-sets]";

/** @param {import("./figure.js").Figure} figure */
export function connectPictureInputs({ picture, controls }) {
  const { element } = picture;
  /** Whether an input may still show something other than what Python drew. */
  let isAltered = false;

  /**
   * Frames pass over a field that is in use, so it keeps its label, its text and what it sets.
   * @param {Event} event
   * @param {boolean} isHeld
   */
  function hold(event, isHeld) {
    const field = hit(event, `input${INPUTS}`);
    field?.parentElement?.toggleAttribute("data-held", isHeld);
    return field;
  }

  function showAsDrawn() {
    isAltered = false;
    picture.showAgain();
    for (const input of all(element, `.d-input:not([data-held]) > ${INPUTS}`)) {
      const drawn = input.querySelector("[selected]") ?? input;
      /** @type {HTMLInputElement} */ (input).value = drawn.getAttribute("value") ?? "";
    }
  }

  /** @param {Event} event */
  const isWithin = (event) => hit(event, ".picture") === element;
  // On the document, because Chromium makes an SVG focusable if it has a focus listener nearby.
  document.addEventListener("focusin", (event) => isWithin(event) && hold(event, true));
  document.addEventListener("focusout", (event) => {
    // Not at once: this may be a frame that is taking the field away.
    if (isWithin(event) && hold(event, false) && !isAltered) queueMicrotask(showAsDrawn);
  });
  element.addEventListener("input", (event) => hold(event, true));
  element.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && hold(event, false)) showAsDrawn();
  });

  element.addEventListener("change", (event) => {
    /** @type {HTMLInputElement | null} */
    const input = hit(event, INPUTS);
    if (!input) return;
    hold(event, false);
    const { sets = "", also = "{}" } = input.dataset;
    const before = controls.values;
    isAltered = false;
    const isNumber = input.type === "text" && controls.specs.get(sets)?.kind === "slider";
    controls.set({
      ...JSON.parse(also),
      [sets]: isNumber ? withDecimalPoints(input.value) : input.value,
    });
    if (controls.values === before) showAsDrawn();
    else isAltered = true;
  });
  // Python may refuse the value or put another in its place, and leave the picture as it was.
  controls.addEventListener("change", () => isAltered && queueMicrotask(showAsDrawn));

  followForms(element);
}

/**
 * Takes the reader to a form as it appears, and back to the top of the picture as it goes.
 * @param {HTMLElement} picture
 */
function followForms(picture) {
  let shown = picture.querySelector(".d-form");
  picture.addEventListener("orrery:drawn", () => {
    const before = shown;
    shown = picture.querySelector(".d-form");
    const isFocusLost = document.activeElement === document.body;
    // A form that the address asks for must not scroll a page that has only just opened.
    if (shown === before || !(shown || isFocusLost) || !navigator.userActivation?.hasBeenActive) {
      return;
    }
    const target = /** @type {HTMLElement} */ (shown ?? picture);
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    const { top } = target.getBoundingClientRect();
    const margin = parseFloat(getComputedStyle(target).scrollMarginTop);
    if (top < margin || top > innerHeight / 2) target.scrollIntoView();
  });
}
