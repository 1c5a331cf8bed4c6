/** Sets MathML as text and rules, with TeX's proportions. All lengths here are in ems or pixels. */

import { escaped, fontAttributes, tag } from "./markup.js";
import { most, sum } from "./rows.js";
import { italic, kindOf, reachOf, spaceOf } from "./symbols.js";
import { short } from "./values.js";

/**
 * @typedef {import("./style.js").Style} Style
 * @typedef {object} Part
 * @property {number} width
 * @property {number} above its reach over the baseline
 * @property {number} below
 * @property {(x: number, y: number) => string} paint from the start of its baseline
 * @property {Style} [operator] the <mo> that it is, or that it is built on
 * @typedef {{scale: number, isDisplay: boolean}} Level
 */

const AXIS = 0.258;
const RULE = 0.062;

/**
 * @param {Style} style that of a <math>
 * @returns {import("./boxes.js").Content & {width: number}}
 */
export function formula(style) {
  const isDisplay = style.node.attribs.display === "block";
  const { width, above, below, paint } = partOf(style, { scale: 1, isDisplay });
  return { width, height: above + below, baseline: above, paint: (x, y) => paint(x, y + above) };
}

/**
 * @param {number} width
 * @param {[Part, number, number][]} placed each part, with how far right and down it stands
 * @returns {Part}
 */
function joined(width, placed) {
  return {
    width,
    above: most(placed.map(([part, , down]) => part.above - down)),
    below: most(placed.map(([part, , down]) => part.below + down)),
    paint: (x, y) => placed.map(([part, right, down]) => part.paint(x + right, y + down)).join(""),
  };
}

/**
 * A line through points, which are given from the start of the baseline.
 * @param {Style} style
 * @param {number} em
 * @param {number[][]} points
 * @returns {Part}
 */
function stroke(style, em, ...points) {
  const look = { fill: "none", stroke: style.ink, "stroke-width": RULE * em };
  return {
    width: most(points.map(([x]) => x)),
    above: most(points.map(([, y]) => -y)) + RULE * em,
    below: most(points.map(([, y]) => y)),
    paint: (x, y) =>
      tag("path", {
        d: `M${points.map(([dx, dy]) => `${short(x + dx)} ${short(y + dy)}`).join(" ")}`,
        ...look,
      }),
  };
}

/** @param {Style} style */
const wordsOf = (style) => style.children().filter((child) => typeof child === "string").join("");

/**
 * @param {Style} style
 * @param {number} em
 * @returns {Part}
 */
function token(style, em, words = wordsOf(style)) {
  const { name, attribs } = style.node;
  const text = (name === "mi" && attribs.mathvariant !== "normal" ? italic(words) : words).replace(
    /[\u2061-\u2064]/g,
    "",
  );
  const width = style.job.measure(text, { ...style.font, size: em });
  const [above, below] = reachOf(words).map((reach) => text ? reach * em : 0);
  const look = {
    ...fontAttributes(style),
    "font-size": em,
    fill: style.ink,
    "text-anchor": "middle",
  };
  return {
    width,
    above,
    below,
    operator: name === "mo" ? style : undefined,
    paint: (x, y) =>
      text.trim() ? tag("text", { x: x + width / 2, y, ...look }, escaped(text)) : "",
  };
}

/**
 * A symbol enlarged about the axis.
 * @param {Part} part
 * @param {number} em
 * @param {number} across
 * @param {number} down
 * @returns {Part}
 */
function stretched(part, em, across, down) {
  const [middle, half] = [(part.above - part.below) / 2, (part.above + part.below) / 2 * down];
  return {
    ...part,
    width: part.width * across,
    above: AXIS * em + half,
    below: half - AXIS * em,
    paint: (x, y) =>
      tag("g", {
        transform: `translate(${short(x)} ${short(y - AXIS * em)}) scale(${short(across)} ${
          short(down)
        })`,
      }, part.paint(0, middle)),
  };
}

/**
 * @param {Style[]} styles
 * @param {Level} level
 * @param {number} em
 */
function row(styles, level, em) {
  const parts = styles.map((style) => partOf(style, level));
  const reach = most(parts.flatMap(({ above, below }) => [above - AXIS * em, below + AXIS * em]));
  /** @type {[Part, number, number][]} */
  const placed = [];
  let x = 0;
  parts.forEach((part, index) => {
    const { operator } = part;
    const words = operator ? wordsOf(operator) : "";
    const { stretchy, minsize = "", form, lspace = "", rspace = "" } = operator?.node.attribs ?? {};
    const isPrefix = form ? form === "prefix" : !index;
    const usual = parts.length > 1 && level.scale === 1 ? spaceOf(words, isPrefix) : [0, 0];
    const [before, after] = [lspace, rspace].map((given, side) =>
      operator && given ? operator.pixels(given) * level.scale : usual[side] * em
    );
    const isFence = kindOf(words) === "fence" && stretchy !== "false" && operator === styles[index];
    const wanted = operator && isFence ? operator.pixels(minsize) || 2 * reach : 0;
    const growth = wanted / (part.above + part.below);
    const shown = growth > 1.15 ? stretched(part, em, Math.min(growth ** 0.4, 1.5), growth) : part;
    placed.push([shown, x + before, 0]);
    x += before + shown.width + after;
  });
  return { ...joined(x, placed), operator: parts.length === 1 ? parts[0].operator : undefined };
}

/**
 * @param {Part} base
 * @param {Part | undefined} sub
 * @param {Part | undefined} sup
 * @param {number} em
 */
function scripted(base, sub, sup, em) {
  const rise = Math.max(0.36 * em, base.above - 0.28 * em, (sup?.below ?? 0) + 0.12 * em);
  const clear = sub && sup ? sub.above + sup.below + 0.15 * em - rise : 0;
  const fall = Math.max(0.21 * em, base.below - 0.05 * em, clear);
  /** @type {[Part, number, number][]} */
  const placed = [[base, 0, 0]];
  if (sub) placed.push([sub, base.width, fall]);
  if (sup) placed.push([sup, base.width + 0.03 * em, -rise]);
  return joined(base.width + Math.max(sub?.width ?? 0, sup?.width ?? 0) + 0.04 * em, placed);
}

/**
 * @param {Part} base
 * @param {Part | undefined} under
 * @param {Part | undefined} over
 * @param {number} gap
 */
function piled(base, under, over, gap) {
  const width = most([base, under, over].map((part) => part?.width ?? 0));
  /** @type {[Part | undefined, number][]} */
  const levels = [
    [base, 0],
    [under, base.below + gap + (under?.above ?? 0)],
    [over, -base.above - gap - (over?.below ?? 0)],
  ];
  return joined(
    width,
    levels.flatMap(([part, down]) => part ? [[part, (width - part.width) / 2, down]] : []),
  );
}

/**
 * An accent, or a brace or arrow as long as what it stands over.
 * @param {Style} style
 * @param {Part} base
 * @param {number} em
 */
function accent(style, base, em) {
  const words = wordsOf(style);
  const [width, small] = [base.width, Math.min(base.width, 0.4 * em)];
  const [wide, tall] = [style.node.attribs.stretchy === "true" ? width : small, 0.13 * em];
  if (/[‾¯_―]/.test(words)) return stroke(style, em, [0, 0], [wide, 0]);
  if (/[\^ˆ]/.test(words)) return stroke(style, em, [0, 0], [wide / 2, -tall], [wide, 0]);
  if (/[~˜]/.test(words)) {
    return stroke(style, em, [0, 0], [wide / 3, -tall / 1.5], [wide * 2 / 3, 0], [
      wide,
      -tall / 1.5,
    ]);
  }
  if (/[→\u20d7]/.test(words)) {
    const [end, y] = [Math.max(wide, 0.45 * em), -tall / 1.5];
    return stroke(style, em, [0, y], [end, y], [end - tall, 2 * y], [end, y], [end - tall, 0]);
  }
  if (/[⏞⏟]/.test(words)) {
    const heights = [0, 1, 1, 2, 1, 1, 0].map((step) => (words === "⏞" ? -step : step - 2) * tall);
    const places = [0, tall, width / 2 - tall, width / 2, width / 2 + tall, width - tall, width];
    return stroke(style, em, ...places.map((x, index) => [x, heights[index]]));
  }
  return /[˙¨´`ˇ˘˚]/.test(words) ? { ...token(style, em), below: -0.52 * em } : undefined;
}

/**
 * @param {Style} style
 * @param {Level} level
 * @param {number} em
 */
function matrix(style, level, em) {
  const rows = style.elements().map((each) =>
    each.elements().map((cell) => {
      const [left, right] = ["left", "right"].map((side) => cell.length(`padding-${side}`) || 0);
      return { part: row(cell.elements(), level, em), left, right, align: cell.get("text-align") };
    })
  );
  const widths = Array.from(
    { length: most(rows.map((cells) => cells.length)) },
    (_, column) =>
      most(
        rows.map((cells) =>
          cells[column] ? cells[column].part.width + cells[column].left + cells[column].right : 0
        ),
      ),
  );
  const padding = 0.24 * em;
  const reaches = rows.map((
    cells,
  ) => [
    most(cells.map(({ part }) => part.above)) + padding,
    most(cells.map(({ part }) => part.below)) + padding,
  ]);
  const height = sum(reaches.flat());
  const placed = rows.flatMap((cells, index) =>
    cells.map(/** @returns {[Part, number, number]} */ ({ part, left, right, align }, column) => {
      const share = align.endsWith("left") ? 0 : align.endsWith("right") ? 1 : 0.5;
      const x = sum(widths.slice(0, column)) + left +
        (widths[column] - left - right - part.width) * share;
      return [
        part,
        x,
        sum(reaches.slice(0, index).flat()) + reaches[index][0] - height / 2 - AXIS * em,
      ];
    })
  );
  return {
    ...joined(sum(widths), placed),
    above: height / 2 + AXIS * em,
    below: height / 2 - AXIS * em,
  };
}

/**
 * @param {Style} style
 * @param {Level} outer
 * @returns {Part}
 */
function partOf(style, outer) {
  const { name, attribs } = style.node;
  if (attribs.mathcolor) style.ink = attribs.mathcolor;
  const isDisplay = attribs.displaystyle
    ? attribs.displaystyle === "true"
    : outer.isDisplay && name !== "mtable";
  const level = { scale: outer.scale, isDisplay };
  const small = { scale: Math.max(level.scale * 0.71, 0.55), isDisplay: false };
  const [em, children] = [style.size * level.scale, style.elements()];
  switch (name) {
    case "mi":
    case "mn":
    case "ms":
    case "mtext":
    case "mo": {
      if (children.length) return row(children, level, em);
      const part = token(style, em);
      const growth = isDisplay ? { sum: 1.35, integral: 2.1 }[kindOf(wordsOf(style))] : undefined;
      return name === "mo" && growth ? stretched(part, em, Math.min(growth, 1.35), growth) : part;
    }
    case "mspace":
      return joined(style.pixels(attribs.width ?? "") * level.scale || 0, []);
    case "mphantom":
      return { ...row(children, level, em), paint: () => "" };
    case "semantics":
      return partOf(children[0], level);
    case "mtable":
      return matrix(style, level, em);
    case "mfrac": {
      const [top, bottom] = children.map((child) =>
        partOf(child, isDisplay ? { ...level, isDisplay: false } : small)
      );
      const [width, gap] = [Math.max(top.width, bottom.width), (isDisplay ? 0.18 : 0.1) * em];
      const shift = (isDisplay ? 0.64 : 0.45) * em;
      const bar = parseFloat(attribs.linethickness) === 0
        ? joined(0, [])
        : stroke(style, em, [0, 0], [width, 0]);
      return joined(width + 2, [
        [top, 1 + (width - top.width) / 2, -Math.max(shift, AXIS * em + gap + top.below)],
        [bottom, 1 + (width - bottom.width) / 2, Math.max(shift, gap + bottom.above - AXIS * em)],
        [bar, 1, -AXIS * em],
      ]);
    }
    case "msqrt":
    case "mroot": {
      const inside = name === "msqrt" ? row(children, level, em) : partOf(children[0], level);
      const index = name === "mroot"
        ? partOf(children[1], { ...small, scale: 0.55 })
        : joined(0, []);
      const [top, foot] = [-Math.max(inside.above, 0.55 * em) - 0.18 * em, inside.below + 0.2 * em];
      const [start, hook, knee] = [Math.max(index.width - 0.4 * em, 0), 0.9 * em, foot - 0.5 * em];
      const sign = stroke(
        style,
        em,
        [0.05 * em, knee + 0.08 * em],
        [0.18 * em, knee],
        [0.4 * em, foot],
        [hook - 0.05 * em, top],
        [hook + inside.width, top],
      );
      return joined(start + hook + inside.width, [[index, 0.05 * em, knee - 0.15 * em], [
        sign,
        start,
        0,
      ], [inside, start + hook, 0]]);
    }
    case "msub":
    case "msup":
    case "msubsup":
    case "munder":
    case "mover":
    case "munderover": {
      const base = partOf(children[0], level);
      const isBeside = name.startsWith("ms") ||
        (!isDisplay && kindOf(base.operator ? wordsOf(base.operator) : "") === "sum");
      const scripts = children.slice(1).map((child) =>
        (!isBeside && accent(child, base, em)) || partOf(child, small)
      );
      const [low, high] = /^(msup|mover)$/.test(name) ? [undefined, scripts[0]] : scripts;
      const whole = isBeside
        ? scripted(base, low, high, em)
        : piled(base, low, high, (base.operator ? 0.25 : 0.13) * em);
      return { ...whole, operator: base.operator };
    }
    default:
      return enclosed(style, row(children, level, em), em);
  }
}

/**
 * With the lines of an <menclose>, or the borders by which Temml draws the same.
 * @param {Style} style
 * @param {Part} part
 * @param {number} em
 */
function enclosed(style, part, em) {
  const notation = style.node.attribs.notation ?? (style.length("border-left-width") ? "box" : "");
  if (style.node.name === "mmultiscripts") style.job.leftOut.add("scripts before a symbol");
  if (!notation) return part;
  const side = notation.includes("box") ? 0.25 * em : 0;
  const [width, top, foot] = [
    part.width + 2 * side,
    -part.above - 0.15 * em,
    part.below + 0.15 * em,
  ];
  /** @type {Record<string, number[][]>} */
  const lines = {
    box: [[0, top], [width, top], [width, foot], [0, foot], [0, top]],
    top: [[0, top], [width, top]],
    bottom: [[0, foot], [width, foot]],
    updiagonalstrike: [[0, foot], [width, top]],
    downdiagonalstrike: [[0, top], [width, foot]],
    horizontalstrike: [[0, -AXIS * em], [width, -AXIS * em]],
  };
  const drawn = notation.split(" ").filter((name) => name in lines);
  return joined(width, [
    [part, side, 0],
    ...drawn.map((
      name,
    ) => /** @type {[Part, number, number]} */ ([stroke(style, em, ...lines[name]), 0, 0])),
  ]);
}
