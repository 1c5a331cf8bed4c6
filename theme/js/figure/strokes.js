/**
 * The one rule for fingers: a vertical swipe scrolls and changes nothing, unless it starts on
 * something that is there to be held, such as a handle, a slider's grip or a surface for drawing.
 */

// How far a finger goes, in pixels, before its direction counts.
const SLOP = 10;

/** Whether a finger is working a figure, so that the page must stay still under it. */
let isScrollHeld = false;

/**
 * Browsers let a listener stop a scroll only if it was there before the touch began.
 * @param {HTMLElement} element
 */
export function allowStrokes(element) {
  element.addEventListener("touchmove", holdScroll, { passive: false });
}

/** @param {Event} event */
function holdScroll(event) {
  const isOneFinger = /** @type {TouchEvent} */ (event).touches.length === 1;
  if (isScrollHeld && isOneFinger && event.cancelable) event.preventDefault();
}

/**
 * Reports a press, a tap or a drag, once it is known not to be a scroll.
 * @param {PointerEvent} down
 * @param {HTMLElement} holder an element that outlasts the stroke
 * @param {object} stroke
 * @param {boolean} stroke.isHeld whether it began on something that takes strokes in any direction
 * @param {(event: PointerEvent) => void} stroke.move
 * @param {(event: PointerEvent) => void} [stroke.begin] by default the same as `move`
 * @param {(event: PointerEvent | null) => void} [stroke.end] null if the browser took it over
 */
export function followStroke(down, holder, { isHeld, move, begin = move, end }) {
  if (down.button || !down.isPrimary) return;
  const listening = new AbortController();
  const { signal } = listening;
  let hasBegun = false;

  function start() {
    hasBegun = isScrollHeld = true;
    begin(down);
  }

  function stop() {
    isScrollHeld = false;
    listening.abort();
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== down.pointerId) return;
    if (event.type === "pointermove") {
      const across = Math.abs(event.clientX - down.clientX);
      const upDown = Math.abs(event.clientY - down.clientY);
      if (!hasBegun && upDown > SLOP && upDown >= across) return stop();
      if (!hasBegun && across > SLOP && across > 1.2 * upDown) start();
      if (hasBegun) move(event);
      return;
    }
    if (!hasBegun && event.type === "pointerup") start();
    stop();
    if (hasBegun) end?.(event.type === "pointerup" ? event : null);
  }

  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    addEventListener(type, follow, { signal });
  }
  if (down.isTrusted) holder.setPointerCapture(down.pointerId);
  // A frame may take the touched element away, and its touch events then reach no ancestor.
  down.target?.addEventListener("touchmove", holdScroll, { passive: false, signal });
  if (isHeld || down.pointerType === "mouse") start();
}
