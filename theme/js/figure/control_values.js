/** A control's value is text: the same in its input, in the address and on its way to Python. */

/**
 * @typedef {object} Control
 * @property {string} name
 * @property {"slider" | "choice" | "toggle" | "custom"} kind
 * @property {string} initial
 * @property {boolean} [shared] false keeps it out of the address
 * @property {string} [unit]
 * @property {string} [min]
 * @property {string} [max]
 * @property {string} [step]
 * @property {number} [places]
 * @property {string[]} [stops] the values of a log slider
 * @property {string[]} [options]
 */

const LONGEST_TEXT = 20_000;

/**
 * The control's own spelling of the nearest value, or null if the text stands for none.
 * Only Python can judge a custom value.
 * @param {Control} control
 * @param {string} text
 */
export function checked(control, text) {
  if (control.kind === "custom") return text.length <= LONGEST_TEXT ? text : null;
  if (control.kind !== "slider") {
    return (control.options ?? ["true", "false"]).includes(text) ? text : null;
  }
  const number = Number(text.replace("−", "-"));
  if (!text.trim() || !Number.isFinite(number)) return null;
  return textAt(control, positionOf(control, number));
}

/**
 * How many stops from its low end a slider stands at this number.
 * @param {Control} slider
 * @param {number} number
 */
export function positionOf({ min, max, step, stops }, number) {
  const within = Math.min(Math.max(number, Number(min)), Number(max));
  // The nudge makes an exact half round up, as it does in Python's decimal arithmetic.
  if (!stops) return Math.round((within - Number(min)) / Number(step) + 1e-9);
  const distances = stops.map((stop) => Math.abs(Math.log(Number(stop) / within)));
  return distances.indexOf(Math.min(...distances));
}

/** @param {Control} slider */
export function lastPosition(slider) {
  return positionOf(slider, Number(slider.max));
}

/**
 * @param {Control} slider
 * @param {number} position
 */
export function textAt(slider, position) {
  const within = Math.min(Math.max(position, 0), lastPosition(slider));
  if (slider.stops) return slider.stops[within];
  const fixed = (Number(slider.min) + within * Number(slider.step)).toFixed(slider.places);
  return Number(fixed) === 0 ? "0" : fixed.replace(/\.0+$|(\.\d*?[1-9])0+$/, "$1");
}

/**
 * The value as a reader sees it.
 * @param {Control} control
 * @param {string} text
 */
export function reading({ kind, places }, text) {
  if (kind !== "slider") return text;
  return (places === undefined ? text : Number(text).toFixed(places)).replace("-", "−");
}
