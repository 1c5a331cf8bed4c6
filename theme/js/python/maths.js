/** LaTeX to MathML, for engine/draw/maths.py. A script of its own, which Python's first call loads. */

import temmlModule from "temml";

// Its type declarations describe a CommonJS module, and the bundle has the ES one.
const temml = /** @type {typeof temmlModule.default} */ (/** @type {unknown} */ (temmlModule));

/**
 * @typedef {object} Part A node of Temml's tree.
 * @property {string} [type] none for a mere list of nodes
 * @property {Record<string, string>} attributes
 * @property {Part[]} [children] none for text
 * @property {() => string} toMarkup
 */

const RELATION = /^<mo>([=≈≠≤≥≡≔∝∼≃≅←→⇒⇔⟹⟺]|&lt;|&gt;)<\/mo>$/;
const SUM = /^<mo>[+−±]<\/mo>$/;
const WIDE_SPACE = /^<mspace width="[12]em"/;
const ROW_BREAK = "<mo></mo>"; // all that Temml makes of a \\ outside an environment
const FITS_A_PHONE = 20; // characters, roughly

/**
 * The formula in pieces that can wrap, as those in the text do. Any answer that is not markup says
 * what is wrong.
 * @param {string} macros the site's, as JSON
 * @param {string} latex
 */
export function toMathml(macros, latex) {
  try {
    const parts = partsOf(latex, macros);
    const hasRows = parts.some((part) => part.toMarkup() === ROW_BREAK);
    const whole = hasRows ? partsOf(`\\begin{gathered}${latex}\\end{gathered}`, macros) : parts;
    const clauses = cut(whole.map((part) => part.toMarkup()), RELATION).map((clause) =>
      `<span class="equation-part">${cut(clause, SUM).map(termOf).join("")}</span>`
    );
    return `<div class="equation-row">${clauses.join("")}</div>`;
  } catch (error) {
    const cause = /** @type {Error} */ (error).message.split(/ at (position|end of input)/)[0];
    return `Bad maths in '${latex.trim().slice(0, 60)}': ${cause.trim()}`;
  }
}

/**
 * @param {string} latex
 * @param {string} macros
 * @returns {Part[]}
 */
function partsOf(latex, macros) {
  const named = Object.entries(JSON.parse(macros)).map(([name, body]) => [`\\${name}`, body]);
  const tree = temml.__renderToMathMLTree(latex, {
    displayMode: true,
    throwOnError: true,
    trust: (/** @type {{command: string}} */ { command }) => command === "\\class",
    macros: {
      ...Object.fromEntries(named),
      "\\tone": "\\class{d-toned d-#1}{#2}",
      // The page's labels are not known here.
      "\\ref": "\\refInAFigure",
      "\\eqref": "\\refInAFigure",
    },
  });
  tighten(tree, false);
  return outermost(childrenOf(tree));
}

/**
 * @param {Part} part
 * @returns {Part[]}
 */
function childrenOf({ children = [] }) {
  return children.flatMap((child) => child.children && !child.type ? childrenOf(child) : [child]);
}

/**
 * Looks inside any plain row that holds the whole formula, unless its brackets must stretch over it.
 * @param {Part[]} parts
 * @returns {Part[]}
 */
function outermost(parts) {
  const isRow = parts.length === 1 && /^<mrow>(?!<mo fence)/.test(parts[0].toMarkup());
  return isRow ? outermost(childrenOf(parts[0])) : parts;
}

/**
 * TeX sets no space around an operator in a script, and Chromium does.
 * @param {Part} part
 * @param {boolean} isScript
 */
function tighten(part, isScript) {
  if (isScript && part.type === "mo") Object.assign(part.attributes, { lspace: "0", rspace: "0" });
  const hasScripts = /^m(sub|sup|under|over)/.test(part.type ?? "");
  childrenOf(part).forEach((child, index) => tighten(child, isScript || (hasScripts && index > 0)));
}

/**
 * Starts a new piece at each `operator`, and after each \quad.
 * @param {string[]} parts
 * @param {RegExp} operator
 */
function cut(parts, operator) {
  /** @type {string[][]} */
  const pieces = [];
  parts.forEach((part, index) => {
    if (!index || operator.test(part) || WIDE_SPACE.test(parts[index - 1])) pieces.push([]);
    pieces.at(-1)?.push(part);
  });
  return pieces;
}

/** @param {string[]} parts */
function termOf(parts) {
  // With nothing before it, a sign would be spaced as that of a negative number.
  const lead = RELATION.test(parts[0]) || SUM.test(parts[0]) ? "<mi></mi>" : "";
  const content = parts.join("");
  const isWide = content.replace(/<[^>]*>/g, "").length > FITS_A_PHONE;
  return `<span${
    isWide ? " data-wide" : ""
  }><math displaystyle="true">${lead}${content}</math></span>`;
}

Object.assign(globalThis, { orreryMaths: toMathml });
