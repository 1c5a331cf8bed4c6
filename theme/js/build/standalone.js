/** Makes standalone pictures on the author's machine: a line of JSON in, and one out. */

import { svgPathProperties } from "svg-path-properties";
import { toMathml } from "../python/maths.js";
import { standalone } from "../standalone/picture.js";

/** @typedef {import("../shared/protocol.js").StandaloneSetup} Setup */

/** Outside a site, a formula is still LaTeX. engine/draw/maths.py writes it so. */
const UNCONVERTED = /(<div class="d-math[^>]*>)\$\$([^<]*)\$\$/g;
const ENTITIES = /** @type {Record<string, string>} */ ({ amp: "&", lt: "<", gt: ">", quot: '"' });

/** @param {string} html */
function withFormulas(html) {
  return html.replace(UNCONVERTED, (_, start, /** @type {string} */ latex) => {
    const markup = toMathml("{}", latex.replace(/&(\w+);/g, (_, name) => ENTITIES[name]));
    if (!markup.startsWith("<")) throw new Error(markup);
    return start + markup;
  });
}

/**
 * @param {Setup["advances"]} advances
 * @returns {import("../standalone/style.js").Measure}
 */
function measureBy(advances) {
  return (text, { family, size, weight }) => {
    const own = advances[family.split(",")[0].replace(/["']/g, "")] ?? advances[""];
    let width = 0;
    for (const letter of text) {
      const [plain, bold] = own[letter] ?? [0.6, 0.6];
      width += plain + (bold - plain) * (weight - 400) / 300;
    }
    return width * size;
  };
}

/** @param {string} path */
const lengthOf = (path) => new svgPathProperties(path).getTotalLength();

async function answerAll() {
  let theme = ""; // Only the first line brings it.
  let pending = "";
  for await (const chunk of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    const lines = chunk.split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? "";
    for (const line of lines) {
      /** @type {Partial<Setup> & {picture: import("../shared/protocol.js").PictureRequest}} */
      const { css = theme, advances = {}, picture } = JSON.parse(line);
      theme = css;
      try {
        const request = { ...picture, html: withFormulas(picture.html) };
        console.log(
          JSON.stringify(standalone(request, css, { measure: measureBy(advances), lengthOf })),
        );
      } catch (error) {
        console.log(JSON.stringify({ error: /** @type {Error} */ (error).message }));
      }
    }
  }
}

answerAll();
