/** Lets the reader edit figures, run cells, and answer exercises and questions. */

import { startTooltips } from "../figure/tooltips.js";
import { all } from "../shared/dom.js";
import { element } from "../shared/element.js";
import { settings } from "../shared/site.js";
import { FigureEdit } from "./figure_edit.js";
import { wakePictures } from "./output.js";
import { PageCells } from "./page_cells.js";
import { Question } from "./question.js";
import { SavedEdits } from "./saved.js";
import { WORDS } from "./words.js";

/** @typedef {import("../figure/figure.js").Figure} Figure */

/** @param {Figure[]} figures all of the page's */
export function startCells(figures) {
  const chapters = all(document, "[data-chapter]");
  for (const chapter of chapters.length ? chapters : [document.body]) {
    startChapter(chapter, figures);
  }
  const areas = all(document, "[data-output]");
  areas.forEach(wakePictures);
  if (areas.length && !figures.length) startTooltips();
}

/**
 * @param {HTMLElement} chapter
 * @param {Figure[]} figures
 */
function startChapter(chapter, figures) {
  const { python, cells: forCells } = settings;
  const hasCells = forCells && chapter.querySelector("[data-output][data-runs]");
  const page = hasCells ? new PageCells(chapter, forCells) : undefined;
  const cells = page?.cells ?? [];
  const own = figures.filter((figure) => figure.chapter === chapter);
  const edits = python ? own.map((figure, at) => new FigureEdit(figure, at, python)) : [];
  const questions = all(chapter, "[data-question]").map((each, at) => new Question(each, at));

  const boxes = [...cells, ...edits].flatMap(({ box }) => box ?? []);
  const places = [...boxes, ...questions].map(({ place }) => place);
  const saved = new SavedEdits(chapter.dataset.chapter ?? "", places);
  for (const each of [...cells, ...edits, ...questions]) each.load(saved);
  if (page) edits.forEach((edit) => edit.follow(page));
  if (saved.orphans.length) chapter.querySelector(".prose")?.append(orphans(saved));
}

/** @param {SavedEdits} saved */
function orphans(saved) {
  const notice = element("div", { className: "cell-notice" }, element("p", {}, WORDS.orphans));
  for (const edit of saved.orphans) {
    const listing = element("pre", { tabIndex: 0 }, element("code", {}, edit.code));
    const button = element("button", { type: "button", className: "button" }, WORDS.discard);
    const entry = element("div", {}, element("div", { className: "code" }, listing), button);
    button.onclick = () => {
      saved.discard(edit);
      (notice.children.length > 2 ? entry : notice).remove();
    };
    notice.append(entry);
  }
  return notice;
}
