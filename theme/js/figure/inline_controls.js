/** Controls inside sentences: `{drag}` and `{set}`. */

import { lastPosition, positionOf, reading, textAt } from "./control_values.js";
import { all, ARROWS, hit } from "../shared/dom.js";

/** @typedef {import("./figure.js").Figure} Figure */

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
export function connectSetButtons({ chapter, name, controls }) {
  chapter.addEventListener("click", (event) => {
    /** @type {[string, string, "=" | "+=" | "-=", string][]} */
    const changes = JSON.parse(hit(event, ".set")?.dataset.changes ?? "[]");
    const texts = { ...controls.values };
    for (const [figure, control, operator, text] of changes) {
      if (figure !== name) continue;
      const amount = Number(text.replace("−", "-")) * (operator === "-=" ? -1 : 1);
      texts[control] = operator === "=" ? text : String(Number(texts[control]) + amount);
    }
    controls.set(texts);
  });
}
