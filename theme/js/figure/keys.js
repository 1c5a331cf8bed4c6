/** The keys of a slider, for the grips that are not native inputs. */

import { ARROWS } from "../shared/dom.js";

/**
 * How many stops a key moves a grip by. A key that does is used up.
 * @param {KeyboardEvent} event
 * @param {number} last the slider's last position
 */
export function keyMove(event, last) {
  const [right, down] = ARROWS[event.key] ?? [0, 0];
  const page = Math.ceil(last / 10);
  const move = (right - down) * (event.shiftKey ? 4 : 1) ||
    { Home: -last, End: last, PageUp: page, PageDown: -page }[event.key];
  if (move) event.preventDefault();
  return move ?? 0;
}
