"""A notebook's document, and the cells that its lines stand for."""

import dataclasses
import html
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from site_builder.content.linking.index import EssayIndex
from site_builder.content.notebooks.images import IMAGE_SUFFIXES, image_of
from site_builder.content.notebooks.notebook import Notebook, read_notebook
from site_builder.errors import Problem
from site_builder.markdown.document import Document
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.paths import is_notebook

_ATTACHMENT = re.compile(r'(?<==")attachment:[^"]*')
_LINE = re.compile(r"(?<=\bon )line (\d+)|(?<=\bsince )line (\d+)")


def with_attachments(document: Document, notebook: Notebook) -> Document:
    """Only those that the page shows are published."""
    problems = set()

    def url(found: re.Match[str]) -> str:
        forms = notebook.attachments.get(found[0], {})
        for kind in IMAGE_SUFFIXES:
            if kind in forms and (image := image_of(kind, forms[kind])):
                return image.data_url
        written = html.unescape(found[0])
        place = max(map(notebook.markdown.find, (written, unquote(written))))
        name = unquote(written).removeprefix("attachment:")
        fault = "this image is damaged" if forms else f"this cell has no attached image '{name}'"
        line = notebook.markdown.count("\n", 0, place) + 1 if place >= 0 else 0
        problems.add((line, f"{fault}; attach it again"))
        return ""

    if "attachment:" not in document.html:
        return document
    markup = _ATTACHMENT.sub(url, document.html)
    labels = {
        name: dataclasses.replace(target, preview=_ATTACHMENT.sub(url, target.preview))
        for name, target in document.labels.items()
    }
    found = (*document.problems, *problems)
    return dataclasses.replace(document, html=markup, labels=labels, problems=found)


def in_cells(problems: Iterable[Problem]) -> Iterator[Problem]:
    """Problems in a notebook come with lines of its Markdown, which its author has never seen."""
    for problem in problems:
        try:
            is_placed = is_notebook(problem.path) and problem.line and not problem.cell
            yield _in_its_cell(problem, read_notebook(problem.path)) if is_placed else problem
        except (Mistake, IndexError):  # It has changed since.
            yield dataclasses.replace(problem, line=0)


def _in_its_cell(problem: Problem, notebook: Notebook) -> Problem:
    def place(line: int) -> tuple[int, int]:
        cell = notebook.cell_at(line)
        return cell.number, max(1, line - cell.start + 1)

    def words(found: re.Match[str]) -> str:
        return "cell {}, line {}".format(*place(int(found[1] or found[2])))

    cell, line = place(problem.line)
    return Problem(problem.path, line, _LINE.sub(words, problem.message), cell=cell)


def remote_media(essays: Iterable[EssayIndex]) -> Iterator[Problem]:
    """Not mistakes: Jupyter shows them, and a notebook cannot be expected to do without."""
    for essay in essays:
        for page in essay.pages:
            if page.document.remote_media:
                message = "pictures and frames from other sites are links; copy one in to show it"
                yield Problem(essay.site.files.content / page.source.path, 0, message)
