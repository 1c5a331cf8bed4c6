/** Controls inside sentences: `{drag}` and `{set}`. */

import { checked, lastPosition, positionOf, reading, textAt } from "./control_values.js";
import { all, ARROWS, hit } from "../shared/dom.js";

/** @typedef {import("./figure.js").Figure} Figure */
/** @typedef {[figure: string, control: string, operator: string, text: string]} Change */

const PIXELS_FOR_WHOLE_RANGE = 240;
const MOST_PIXELS_A_STOP = 24;

/** @param {Figure} figure */
export function connectDrags({ chapter, name, controls }) {
  for (const handle of all(chapter, `.drag[data-drags="${name}"]`)) {
    const slider = controls.specs.get(handle.dataset.slider ?? "");
    if (!slider) continue;
    const position = () => positionOf(slider, Number(controls.values[slider.name]));
    const moveTo = (/** @type {number} */ to) =>
      controls.set({ [slider.name]: textAt(slider, to) });
    const last = lastPosition(slider);
    const pixelsAStop = Math.min(PIXELS_FOR_WHOLE_RANGE / last, MOST_PIXELS_A_STOP);

    handle.onpointerdown = (down) => {
      const start = position();
      handle.setPointerCapture(down.pointerId);
      handle.onpointermove = ({ clientX }) =>
        moveTo(start + Math.round((clientX - down.clientX) / pixelsAStop));
    };
    handle.onlostpointercapture = () => handle.onpointermove = null;
    handle.onkeydown = (event) => {
      const [right, down] = ARROWS[event.key] ?? [0, 0];
      const page = Math.ceil(last / 10);
      const move = right - down ||
        { Home: -last, End: last, PageUp: page, PageDown: -page }[event.key];
      if (!move) return;
      event.preventDefault();
      moveTo(position() + move);
    };
    controls.addEventListener("change", () => {
      const text = controls.values[slider.name];
      handle.setAttribute("aria-valuenow", text);
      handle.setAttribute("aria-valuetext", reading(slider, text) + (slider.unit ?? ""));
    });
  }
}

/** @param {Figure} figure */
export function connectSetButtons(figure) {
  const { chapter, name, controls } = figure;
  chapter.addEventListener("click", (event) => {
    controls.set(outcome(figure, changesOf(hit(event, ".set"))) ?? {});
  });
  const counters = all(chapter, ".set").filter((button) =>
    changesOf(button).some(([owner, , operator]) => owner === name && operator !== "=")
  );
  function markSpent() {
    for (const button of counters) {
      button.setAttribute("aria-disabled", String(!outcome(figure, changesOf(button))));
    }
  }
  controls.addEventListener("change", markSpent);
  markSpent();
}

/**
 * @param {HTMLElement | null | undefined} button
 * @returns {Change[]}
 */
export function changesOf(button) {
  return JSON.parse(button?.dataset.changes ?? "[]");
}

/**
 * A figure's controls after these changes, or null if one of them counts on from a slider's end.
 * @param {Figure} figure
 * @param {Change[]} changes
 */
export function outcome({ name, controls }, changes) {
  const texts = { ...controls.values };
  for (const [figure, control, operator, text] of changes) {
    const spec = controls.specs.get(control);
    if (figure !== name || !spec) continue;
    const amount = Number(text.replace("−", "-")) * (operator === "-=" ? -1 : 1);
    const next = operator === "=" ? text : checked(spec, String(Number(texts[control]) + amount));
    if (next === null || (operator !== "=" && next === texts[control])) return null;
    texts[control] = next;
  }
  return texts;
}
