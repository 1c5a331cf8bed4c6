/** Reads a number as readers type one. */

import { withPlainDigits } from "../shared/language.js";

/**
 * A comma is a decimal point, unless it groups thousands in a language that does so with commas.
 * @param {string} text such as 0.25, 0,25, −3, 1/4, 25% or 3e8
 * @param {string} language
 * @returns {number} NaN if it is none
 */
export function typedNumber(text, language) {
  const plain = withPlainDigits(text).replace(/[−–]/g, "-").replace("⁄", "/").trim();
  const parts = plain.replace(/\s*%$/, "/100").split("/").map((part) =>
    decimal(part.trim(), language)
  );
  const number = parts.reduce((over, under) => over / under);
  return parts.length <= 2 && Number.isFinite(number) ? number : NaN;
}

/**
 * @param {string} text
 * @param {string} language
 */
function decimal(text, language) {
  const mark = (0.5).toLocaleString(language).includes(",") ? "." : ",";
  const isGrouped = new RegExp(`^[-+]?[1-9]\\d{0,2}([${mark} ]\\d{3})+([^${mark}\\d]\\d+)?$`).test(
    text,
  );
  const digits = (isGrouped ? text.replaceAll(mark, "").replaceAll(" ", "") : text).replace(
    ",",
    ".",
  );
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(digits) ? Number(digits) : NaN;
}
