/** What counts as a word, and where phrases stand in a text. The index and the page share it. */

/**
 * @typedef {{start: number, end: number, term: string}} Word `term` is the word as it is indexed.
 * @typedef {{start: number, end: number, rank: number}} Match `rank` is its phrase's position.
 */

const WORD = /[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}\u00ad]|['’](?=\p{L})|(?<=\d)[.,](?=\d))*/gu;
const WRITTEN_WITHOUT_SPACES =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const INNER_BOUNDARY = /(?<=\p{Ll})(?=\p{Lu}\p{Ll})|(?<=['’])(?=..)/u;
// Soft hyphens, accents, the vowel marks of Hebrew and Arabic, and a possessive ending.
const IGNORED = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]|\u00ad|'s$/g;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/**
 * @param {string} written
 * @param {number} start
 * @returns {Word}
 */
function word(written, start) {
  const term = written.normalize("NFKD").toLowerCase().replaceAll("’", "'").replace(IGNORED, "");
  return { start, end: start + written.length, term };
}

/**
 * `load_state_dict` and `nn.Linear` are several words, and `0.25` is one.
 * @param {string} text
 */
export function wordsIn(text) {
  return [...text.matchAll(WORD)].flatMap(({ 0: run, index }) =>
    WRITTEN_WITHOUT_SPACES.test(run)
      ? [...segmenter.segment(run)].map((part) => word(part.segment, index + part.index))
      : word(run, index)
  );
}

/**
 * The words inside such a word as `DataLoader` or `l’eau`, which is found by them too.
 * @param {string} text
 * @param {Word} whole
 */
export function partsOf(text, { start, end }) {
  const parts = text.slice(start, end).split(INNER_BOUNDARY);
  if (parts.length === 1) return [];
  return parts.map((part, index) => word(part, start + parts.slice(0, index).join("").length));
}

/**
 * @param {string} text
 * @param {string[]} phrases each is terms with spaces between them
 * @returns {Match[]} in the order of the text, with none inside another
 */
export function matchesIn(text, phrases) {
  const wanted = phrases.map((phrase) => phrase.split(" "));
  const words = wordsIn(text);
  const matches = [];
  for (let at = 0; at < words.length; at++) {
    const rank = wanted.findIndex((terms) => terms.every((t, n) => words[at + n]?.term === t));
    if (rank >= 0) {
      const { start } = words[at];
      at += wanted[rank].length - 1;
      matches.push({ start, end: words[at].end, rank });
      continue;
    }
    for (const { start, end, term } of partsOf(text, words[at])) {
      if (phrases.includes(term)) matches.push({ start, end, rank: phrases.indexOf(term) });
    }
  }
  return matches;
}

/**
 * The first match of the earliest phrase that has one.
 * @param {Match[]} matches
 * @returns {Match | undefined}
 */
export function bestOf(matches) {
  return matches.toSorted((a, b) => a.rank - b.rank)[0];
}
