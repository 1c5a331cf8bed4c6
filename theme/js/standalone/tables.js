/** `display: table`, with collapsed borders. */

import { backdrop } from "./backdrops.js";
import { edgesOf, layOut, widthsOf } from "./boxes.js";
import { most, stacked, sum } from "./rows.js";

/**
 * @typedef {import("./style.js").Style} Style
 * @typedef {{cell: Style, row: number, column: number, across: number, down: number}} Cell
 */

/** @param {Style} style */
function cellsOf(style) {
  const rows = style.elements().flatMap((part) =>
    part.node.name === "tr" ? [part] : part.elements()
  )
    .filter(({ node }) => node.name === "tr");
  /** @type {number[]} The first row in which each column is free. */
  const freeFrom = [];
  const cells = rows.flatMap((each, row) => {
    let next = 0;
    return each.elements().map((cell) => {
      while (freeFrom[next] > row) next++;
      const { colspan, rowspan } = cell.node.attribs;
      const [column, across, down] = [next, Number(colspan) || 1, Number(rowspan) || 1];
      while (next < column + across) freeFrom[next++] = row + down;
      return { cell, row, column, across, down };
    });
  });
  const [least, widest] = [0, 1].map((end) => {
    const widths = freeFrom.map(() => 0);
    for (const { cell, column, across } of cells.toSorted((a, b) => a.across - b.across)) {
      const lack = widthsOf(cell)[end] - sum(widths.slice(column, column + across));
      for (let index = 0; index < across && lack > 0; index++) {
        widths[column + index] += lack / across;
      }
    }
    return widths;
  });
  return { rows, cells, least, widest };
}

/**
 * @param {Style} style
 * @returns {import("./boxes.js").Widths}
 */
export function tableWidths(style) {
  const { least, widest } = cellsOf(style);
  return [sum(least), sum(widest)];
}

/**
 * @param {Style} style
 * @param {number} width
 */
export function table(style, width) {
  const { rows, cells, least, widest } = cellsOf(style);
  const eased = (width - sum(least)) / (sum(widest) - sum(least));
  const widths = widest.map((own, column) =>
    width >= sum(widest) - 0.01
      ? own * width / (sum(widest) || 1)
      : least[column] + (own - least[column]) * eased
  );
  const heights = rows.map(() => 0);
  const placed = cells.map((each) => {
    const box = layOut(
      each.cell,
      sum(widths.slice(each.column, each.column + each.across)),
      "exact",
    );
    heights[each.row] = most([heights[each.row], box.height / each.down]);
    return { ...each, box };
  });
  const tops = [0];
  for (const height of heights) tops.push(tops[tops.length - 1] + height);

  /** @type {(x: number, y: number) => string} */
  const paint = (x, y) =>
    rows.map((row, index) =>
      backdrop(row, { x, y: y + tops[index], width, height: heights[index] }, edgesOf(row).border)
    ).join("") +
    placed.map(({ box, row, column, down }) => {
      const height = sum(heights.slice(row, row + down));
      const before = sum(widths.slice(0, column));
      const left = style.get("direction") === "rtl" ? width - before - box.width : before;
      return box.paint(x + left, y + tops[row], height);
    }).join("");
  const captions = style.elements().filter(({ node }) => node.name === "caption");
  return stacked([...captions.map((caption) => layOut(caption, width)), {
    height: sum(heights),
    paint,
  }]);
}
