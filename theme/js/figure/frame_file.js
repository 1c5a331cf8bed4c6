/** The frames that the build recorded; site_builder/figures/frame_file.py describes the file. */

import { readFile } from "../shared/site.js";

/** @typedef {{html: string, values: Record<string, string>}} Frame */

/**
 * @param {string} address
 * @returns {Promise<(controls: Record<string, string>) => Frame | undefined>}
 */
export async function loadFrameFile(address) {
  const lines = (await (await readFile(address)).text()).split("\n");
  /** @type {[string[], string[]]} */
  const [controlNames, valueNames] = JSON.parse(lines[0]);
  /** @type {string[]} */
  const pieces = [];
  /** @type {Map<string, {runs: number[][], values: (string | null)[]}>} */
  const frames = new Map();
  for (const line of lines.slice(1)) {
    /** @type {[string[], (string | number[])[], (string | null)[]]} */
    const [controls, parts, values] = JSON.parse(line);
    const runs = parts.map((part) => typeof part === "string" ? [pieces.push(part) - 1, 1] : part);
    frames.set(JSON.stringify(controls), { runs, values });
  }

  return (controls) => {
    const frame = frames.get(JSON.stringify(controlNames.map((name) => controls[name])));
    if (!frame) return undefined;
    const known = valueNames.map((name, index) => [name, frame.values[index]]);
    return {
      html: frame.runs.flatMap(([first, count]) => pieces.slice(first, first + count)).join("<"),
      values: Object.fromEntries(known.filter(([, text]) => text !== null)),
    };
  };
}
