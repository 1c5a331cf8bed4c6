/** Looping motion runs in the browser alone. This pauses it: on request, and while out of sight. */

import { watchVisibility } from "../shared/visibility.js";
import { all, one, reducedMotion, setText } from "../shared/dom.js";

const LOOPING = ".loop, animate, animateMotion, animateTransform";

/**
 * @param {import("./figure.js").Figure} figure
 * @param {Promise<unknown>} mayBegin
 */
export function connectLoops({ element, stage, picture }, mayBegin) {
  const button = one(stage, ".figure-motion");
  let isPaused = reducedMotion.matches;
  let isSeen = false;
  let hasBegun = false;

  function update() {
    const hasLoop = picture.element.querySelector(LOOPING) !== null;
    const isMoving = hasLoop && hasBegun && isSeen && !isPaused;
    button.toggleAttribute("hidden", !hasLoop);
    button.toggleAttribute("data-on", !isPaused);
    setText(button, isPaused ? "Play animation" : "Pause animation");
    element.toggleAttribute("data-moving", isMoving);
    if (!hasLoop) return;
    // The kit's loops are CSS, but another library's may be SMIL.
    for (const svg of /** @type {SVGSVGElement[]} */ (all(picture.element, "svg"))) {
      if (isMoving) svg.unpauseAnimations();
      else svg.pauseAnimations();
    }
  }

  mayBegin.then(() => {
    hasBegun = true;
    update();
  });
  button.onclick = () => {
    isPaused = !isPaused;
    update();
  };
  reducedMotion.addEventListener("change", () => {
    isPaused = reducedMotion.matches;
    update();
  });
  picture.element.addEventListener("orrery:drawn", update);
  watchVisibility(picture.element, (seen) => {
    isSeen = seen;
    update();
  });
}
