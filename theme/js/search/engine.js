/** Ranks the site's sections for a query. A script of its own, loaded on first use. */

import MiniSearch from "minisearch";

/**
 * @typedef {[address: string, essay: string, title: string, sections: string[][]]} Page
 * @typedef {{address: string, id: string, trail: string, heading: string, excerpt: string[]}} Result
 */

const MOST_RESULTS = 30;
const LONGEST_QUERY = 200;
// It also finds the words of languages that write no spaces.
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** @param {string} text */
const words = (text) => [...segmenter.segment(text)].filter((part) => part.isWordLike);
/** @param {string} word */
const folded = (word) =>
  word.normalize("NFKD").replace(/[\u0300-\u036f]|['’]s$/g, "").replaceAll("’", "'").toLowerCase();

/**
 * @param {Page[]} pages
 * @returns {Promise<(query: string) => Result[]>}
 */
async function makeSearch(pages) {
  const sections = pages.flatMap(([address, essay, title, parts]) =>
    parts.map(([id, heading, text]) => ({
      address,
      id,
      heading: heading || title,
      text,
      trail: [...new Set([essay, title])].join(" › "),
    }))
  );
  const index = new MiniSearch({
    idField: "number",
    fields: ["heading", "text"],
    tokenize: (text) => words(text).flatMap((word) => word.segment.split(".")),
    processTerm: folded,
    searchOptions: { prefix: true, fuzzy: 0.15, boost: { heading: 3 }, combineWith: "AND" },
  });
  await index.addAllAsync(sections.map((each, number) => ({ ...each, number })), {
    chunkSize: 200,
  });

  return (query) =>
    index.search(query.slice(0, LONGEST_QUERY)).slice(0, MOST_RESULTS).map(({ id, terms }) => ({
      ...sections[id],
      excerpt: excerpt(sections[id].text, terms),
    }));
}

/**
 * The text around the first match, cut so that every second part is a match.
 * @param {string} text
 * @param {string[]} terms
 */
function excerpt(text, terms) {
  const matches = words(text).filter((word) => terms.includes(folded(word.segment)));
  const first = matches[0]?.index ?? 0;
  const start = first < 50 ? 0 : Math.min(text.indexOf(" ", first - 50) + 1 || first, first);
  const end = start + 170;
  const parts = [];
  let done = start;
  for (const { index, segment } of matches.filter((match) => match.index < end)) {
    parts.push(text.slice(done, index), segment);
    done = index + segment.length;
  }
  parts.push(text.slice(done, end) + (end < text.length ? "…" : ""));
  if (start) parts[0] = `…${parts[0]}`;
  return parts;
}

Object.assign(document.currentScript ?? {}, { makeSearch });
