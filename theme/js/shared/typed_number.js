/** Reads a number as readers type one. */

import { language, withPlainDigits } from "./language.js";

/**
 * A comma or a point is a decimal mark, unless it groups thousands as the page itself does.
 * @param {string} text such as 0.25, 0,25, −3, 1/4, 25% or 3e8
 * @param {string} [group] what the page writes between thousands
 * @returns {number} NaN if it is none
 */
export function typedNumber(text, group = language.numbers?.group ?? ",") {
  const plain = withPlainDigits(text).replace(/[−–]/g, "-").replace("⁄", "/").trim();
  const parts = plain.replace(/\s*%$/, "/100").split("/").map((part) =>
    decimal(part.trim(), group.normalize("NFKC"))
  );
  const number = parts.reduce((over, under) => over / under);
  return parts.length <= 2 && Number.isFinite(number) ? number : NaN;
}

/**
 * One number as the language writes it, such as 1.234,5, becomes as Python does. Other text stays.
 * @param {string} typed
 */
export function withDecimalPoints(typed) {
  const isForeign = language.numbers || language.typedDecimal;
  const number = isForeign && !/[/⁄%٪]/.test(typed) ? typedNumber(typed) : NaN;
  return Number.isNaN(number) || /^-?[0-9]+$/.test(typed) ? typed : String(number);
}

/**
 * @param {string} text
 * @param {string} group
 */
function decimal(text, group) {
  const marks = `${group}' `;
  // In India, thousands and then hundreds.
  const whole = `[1-9]\\d{0,2}(?:[${marks}]\\d{2,3})*[${marks}]\\d{3}`;
  const isGrouped = new RegExp(`^[-+]?${whole}(?:[^${marks}\\d]\\d+)?$`).test(text);
  const ungrouped = isGrouped ? text.replace(new RegExp(`[${marks}]`, "g"), "") : text;
  const digits = ungrouped.replace(",", ".");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(digits) ? Number(digits) : NaN;
}
