/** Clicks, taps, drags and keys on a picture, passed on in data coordinates. */

import { Area, clamp } from "./area.js";
import { positionOf, textAt } from "./control_values.js";
import { ARROWS, hit, one } from "../shared/dom.js";

/**
 * @typedef {import("./area.js").Pair} Pair
 * @typedef {{area: Area | null, mark: string | null}} Target
 */

const KEY_STRIDE = 0.025;

/** @param {import("./figure.js").Figure} figure */
export function connectPointer(figure) {
  const picture = figure.picture.element;
  const crosshair = one(figure.stage, ".crosshair");
  /** @type {Pair} */
  let aim = [0.5, 0.5];
  /** @type {(Target & {heldBack: Pair | null | undefined}) | null} */
  let grip = null;

  /**
   * @param {Target} target
   * @param {"down" | "drag" | "up"} kind
   * @param {Pair | null} place
   */
  function send({ area, mark }, kind, place) {
    const [x, y] = area && place ? area.toData(place) : [null, null];
    if (area?.controls.some(Boolean)) {
      const moves = area.controls.map((name, axis) => [name, String(axis ? y : x)]);
      figure.controls.set(Object.fromEntries(moves.filter(([name]) => name)));
    } else if (figure.settings.hasPointer) {
      figure.act({ kind: "pointer", events: [{ kind, x, y, area: area?.name ?? null, mark }] });
    }
  }

  picture.addEventListener("pointerdown", (event) => {
    const target = targetOf(event);
    if (event.button || !event.isPrimary || !target || hit(event, "[data-set]")) return;
    const place = target.area?.placeOf(event) ?? null;
    // A touch may turn out to be a scroll, which must leave no mark.
    const isTouch = event.pointerType === "touch";
    grip = { ...target, heldBack: isTouch ? place : undefined };
    picture.setPointerCapture(event.pointerId);
    crosshair.hidden = true;
    if (!isTouch) send(target, "down", place);
  });

  /** @param {"drag" | "up"} kind */
  const follow = (kind) => (/** @type {PointerEvent} */ event) => {
    if (!grip || !event.isPrimary) return;
    const place = grip.area?.placeOf(event) ?? null;
    if (grip.heldBack !== undefined) {
      if (kind === "drag" && !hasLeft(grip.heldBack, place)) return;
      send(grip, "down", grip.heldBack);
      grip.heldBack = undefined;
    }
    send(grip, kind, place);
    if (kind === "up") grip = null;
  };
  picture.addEventListener("pointermove", follow("drag"));
  picture.addEventListener("pointerup", follow("up"));
  picture.addEventListener("pointercancel", () => {
    if (grip && grip.heldBack === undefined && !grip.area?.controls.some(Boolean)) {
      send(grip, "up", null);
    }
    grip = null;
  });

  picture.addEventListener("click", (event) => setFromMark(event));

  /** @param {Event} event */
  function setFromMark(event) {
    const texts = hit(event, "[data-set]")?.dataset.set;
    if (texts) figure.controls.set(JSON.parse(texts));
    return Boolean(texts);
  }

  picture.addEventListener("keydown", (event) => {
    const isPress = event.key === "Enter" || event.key === " ";
    if (isPress && setFromMark(event)) return event.preventDefault();
    const target = targetOf(event);
    const arrow = ARROWS[event.key];
    if (!target || !(isPress || arrow)) return;

    const { area, mark } = target;
    const focused = /** @type {SVGElement} */ (event.target);
    const at = /** @type {Pair | undefined} */ (focused.dataset.at?.split(" ").map(Number));
    const isOnArea = focused === area?.element;
    const from = isOnArea ? aim : area && at ? area.fromData(at) : null;
    const stride = event.shiftKey ? 4 : 1;
    if (area?.controls.some(Boolean) && from) {
      if (arrow) nudgeSliders(area, arrow, stride);
    } else if (isPress && (isOnArea || mark)) {
      const place = from ?? area?.placeOf(centreOf(focused)) ?? null;
      send(target, "down", place);
      send(target, "up", place);
    } else if (arrow && area && from) {
      /** @type {Pair} */
      const to = [
        clamp(from[0] + arrow[0] * stride * KEY_STRIDE),
        clamp(from[1] + arrow[1] * stride * KEY_STRIDE),
      ];
      if (isOnArea) {
        showCrosshair(area, aim = to);
      } else {
        // The next key may come before Python has redrawn the mark.
        focused.dataset.at = area.toData(to).join(" ");
        send(target, "down", from);
        send(target, "drag", to);
        send(target, "up", to);
      }
    } else return;
    event.preventDefault();
  });

  /**
   * @param {Area} area
   * @param {Pair} arrow
   * @param {number} stride
   */
  function nudgeSliders({ controls: [across, upwards] }, [right, down], stride) {
    const slider = figure.controls.specs.get((right ? across ?? upwards : upwards ?? across) ?? "");
    if (slider?.kind !== "slider") return;
    const position = positionOf(slider, Number(figure.controls.values[slider.name]));
    figure.controls.set({ [slider.name]: textAt(slider, position + (right - down) * stride) });
  }

  /**
   * @param {Area} area
   * @param {Pair} place
   */
  function showCrosshair(area, place) {
    crosshair.hidden = false;
    const { x, y } = area.onScreen(place);
    const box = /** @type {Element} */ (crosshair.offsetParent).getBoundingClientRect();
    crosshair.style.translate = `${x - box.left}px ${y - box.top}px`;
  }

  // On the document, because Chromium makes an SVG focusable if it has a focus listener nearby.
  document.addEventListener("focusin", ({ target }) => {
    crosshair.hidden = true;
    if (!(target instanceof SVGGraphicsElement) || !picture.contains(target)) return;
    if (!target.matches("[data-area]:focus-visible")) return;
    const area = new Area(target);
    if (!area.controls.some(Boolean)) showCrosshair(area, aim);
  });
}

/**
 * @param {Event} event
 * @returns {Target | null}
 */
function targetOf(event) {
  /** @type {SVGGraphicsElement | null} */
  const area = hit(event, "[data-area]");
  const mark = hit(event, "[data-mark]")?.dataset.mark ?? null;
  return area || mark !== null ? { area: area && new Area(area), mark } : null;
}

/**
 * @param {Pair | null} start
 * @param {Pair | null} place
 */
function hasLeft(start, place) {
  return start && place && Math.hypot(place[0] - start[0], place[1] - start[1]) > 2 * KEY_STRIDE;
}

/** @param {Element} element */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { clientX: x + width / 2, clientY: y + height / 2 };
}
