"""Reads a notebook, and writes its cells as the Markdown that means the same."""

import bisect
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from site_builder import limits
from site_builder.content.files import read_text
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.syntax.notebook_cells import CELL_END

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n[\w-]+[ \t]*:.*?\n(---|\.\.\.)[ \t]*(\n|$)", re.DOTALL)
_PASTED = re.compile(r"data:(image/(?:png|jpeg|gif|webp|svg\+xml));base64,([\w+/=]{500,})")
_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})(.*)")
_VERBATIM_BLOCK = re.compile(r"(?i) {0,3}<(script|pre|style|textarea)(?=[\s>]|$)")
_REMOVED = re.compile(r"(?i)remove[-_](cell|input)")
_FOLDED = re.compile(r"(?i)hide[-_](cell|input)")
# nbdev's marks, which are not YAML as Quarto's are.
_NBDEV = re.compile(r"(?m)^#\s?\|\s*(hide\w*|export\w*|default_exp)\b(?!:).*$")
_NBDEV_OPTIONS = {"hide": "include", "hide_input": "echo", "hide_output": "output"}
_QUARTO_PARTS = {"include": "cell", "echo": "input", "output": "output"}
_QUARTO_OFF = re.compile(r"(?m)^#\s?\|\s*(include|echo|output):\s*[Ff]alse\b")


@dataclass(frozen=True)
class NotebookCell:
    """`start` is the line of the Markdown at which its own first line stands."""

    number: int  # from 1, counting cells of every kind
    start: int
    outputs: Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Notebook:
    markdown: str
    line_count: int
    cells: Sequence[NotebookCell]
    block_starts: Sequence[int]  # a cell's block may open with lines that we add
    attachments: Mapping[str, Mapping[str, str]]  # each one's forms, by its URL in the Markdown

    def outputs_at(self, line: int) -> Sequence[Mapping[str, Any]]:
        """The lines of an included file are numbered on from the last."""
        return self.cell_at(line).outputs if line <= self.line_count else ()

    def cell_at(self, line: int) -> NotebookCell:
        return self.cells[max(0, bisect.bisect_right(self.block_starts, line) - 1)]


def read_notebook(path: Path) -> Notebook:
    try:
        status = path.stat()
    except OSError as error:
        raise Mistake(f"the file cannot be read: {error.strerror}") from None
    return _read(path, status.st_mtime_ns, status.st_ctime_ns, status.st_size)


@lru_cache(maxsize=128)
def _read(path: Path, *_version: int) -> Notebook:
    import nbformat

    library: Any = nbformat  # It has few annotations.
    try:
        text = read_text(path, limits.MAX_NOTEBOOK_BYTES)
    except Mistake as mistake:  # Its line is the file's, and would be taken for a cell's.
        raise Mistake(str(mistake)) from None
    try:
        # Not validated: notebooks that Jupyter opens often stray from the schema.
        notebook = _as_markdown(library.convert(library.reader.reads(text), 4))
        notebook.markdown.encode()
    except (ValueError, TypeError, LookupError, AttributeError, NameError, RecursionError) as error:
        raise Mistake(f"this is not a notebook that Jupyter could open: {_cause(error)}") from None
    except library.ValidationError as error:
        raise Mistake(f"this is not a notebook that Jupyter could open: {error.message}") from None
    if len(notebook.markdown) > limits.MAX_MARKDOWN_BYTES:
        megabytes = limits.MAX_MARKDOWN_BYTES // 10**6
        raise Mistake(f"its text and code are over the limit of {megabytes} MB; split it")
    return notebook


def _cause(error: BaseException) -> str:
    cause = error.__cause__
    if not isinstance(cause, json.JSONDecodeError):
        return f"a part is missing or of the wrong kind ({error})"
    if cause.doc.startswith("version ") and "\noid " in cause.doc:
        return "it is a Git LFS pointer; fetch the file with `git lfs pull`"
    if "\n<<<<<<< " in cause.doc:
        return "it holds the marks of a merge conflict; resolve that first"
    return f"its JSON breaks at line {cause.lineno} of the file ({cause.msg})"


def _as_markdown(notebook: Any) -> Notebook:
    about = notebook.get("metadata", {})
    language = about.get("language_info", {}).get("name")
    language = language or about.get("kernelspec", {}).get("language") or "python"
    lines: list[str] = []
    cells, starts, attachments = [], [], dict[str, Mapping[str, str]]()

    def add(number: int, before: list[str], source: str, after: list[str], outputs: Any) -> None:
        starts.append(len(lines) + 1)
        cells.append(NotebookCell(number, len(lines) + len(before) + 1, outputs))
        lines.extend([*before, *source.split("\n"), *after, "", CELL_END, ""])

    given = notebook["cells"]
    sources = [re.sub(r"\r\n?", "\n", c.get("source", "")).replace("\0", "\ufffd") for c in given]
    # Colab puts its badge above the front matter, which may hold `draft: true` wherever it is.
    for at, cell in enumerate(given):
        may_hold_it = cell["cell_type"] == "raw" or (cell["cell_type"] == "markdown" and at < 2)
        if may_hold_it and (front := _FRONT_MATTER.match(sources[at])):
            add(at + 1, [], front[0], [], ())
            sources[at] = "\n" * front[0].count("\n") + sources[at][front.end() :]
            break
    else:
        lines += [CELL_END, ""]  # A rule that opens the text is then no front matter.
    for number, (cell, source) in enumerate(zip(given, sources, strict=True), 1):
        if cell["cell_type"] == "code":
            before, source, after = _code(cell, source, re.sub(r"[^\w+#-]", "", language))
        else:
            before, source, after = _prose(cell, _with_own_names(cell, source, attachments))
        if source.strip() or cell.get("outputs"):
            add(number, before, source, after, cell.get("outputs", ()))
    return Notebook("\n".join(lines), len(lines), cells, starts, attachments)


def _with_own_names(cell: Any, source: str, attachments: dict[str, Mapping[str, str]]) -> str:
    """Cells may give two images one name. Colab pastes an image in whole, past any text's limit."""

    def attach(forms: Mapping[str, str]) -> str:
        attachments[name := f"attachment:image-{len(attachments)}-of-notebook"] = dict(forms)
        return name

    for name, forms in (cell.get("attachments") or {}).items():
        spellings = "|".join(map(re.escape, (name, quote(name))))
        source = re.sub(rf"""attachment:(?:{spellings})(?=[)"'>\s]|$)""", attach(forms), source)
    return _PASTED.sub(lambda found: attach({found[1]: found[2]}), source)


def _tags(cell: Any) -> Iterator[str]:
    about = cell.get("metadata", {})
    tags = about.get("tags") or ()
    yield from (re.sub(r"[^\w-]+", "-", tag) for tag in ([tags] if isinstance(tags, str) else tags))
    if about.get("jupyter", {}).get("source_hidden") or about.get("hide_input"):
        yield "hide-input"
    if about.get("jupyter", {}).get("outputs_hidden"):
        yield "hide-output"


def removed_parts(cell: Any) -> set[str]:
    """Of "cell", "input", "output" and "stdout", by its tags and by Quarto's and nbdev's marks."""
    tags = (re.fullmatch(r"remove[-_](\w+)", tag.lower()) for tag in _tags(cell))
    source = _NBDEV.sub(_as_quarto, "".join(cell["source"])) * (cell["cell_type"] == "code")
    options = (_QUARTO_PARTS[name] for name in _QUARTO_OFF.findall(source))
    return {*(tag[1] for tag in tags if tag), *options}


def _as_quarto(mark: re.Match[str]) -> str:
    option = _NBDEV_OPTIONS.get(mark[1])
    return f"#| {option}: false" if option else "#|"


def _fence_for(text: str, sign: str = "`") -> str:
    return sign * max(3, 1 + max(map(len, re.findall(f"{sign}+", text)), default=0))


def _code(cell: Any, source: str, language: str) -> tuple[list[str], str, list[str]]:
    """The lines to put before its source, the source, and the lines to put after it."""
    fence = _fence_for(source)
    options = [f":tags: [{', '.join(_tags(cell))}]"]
    if given := cell.get("metadata", {}).get("mystnb"):
        options.append(f":mystnb: {json.dumps(given, ensure_ascii=False)}")
    return [f"{fence}{{code-cell}} {language}", *options], _NBDEV.sub(_as_quarto, source), [fence]


def _prose(cell: Any, source: str) -> tuple[list[str], str, list[str]]:
    tags, about = list(_tags(cell)), cell.get("metadata", {})
    form = str(about.get("raw_mimetype") or about.get("format") or "").rpartition("/")[2].lower()
    if any(map(_REMOVED.fullmatch, tags)):
        return [], "", []
    if cell["cell_type"] == "raw" and form != "markdown":
        if form not in ("", "plain", "html"):  # It is for another kind of output, such as LaTeX.
            return [], "", []
        fence = _fence_for(source)
        before, after = [fence + ("{=html}" if form == "html" else "text")], [fence]
    else:
        before, after = [], _closing_lines(source)
    if any(map(_FOLDED.fullmatch, tags)):
        fence = _fence_for(source, ":")
        before, after = [f"{fence}{{dropdown}}", "", *before], [*after, "", fence]
    return before, source, after


def _closing_lines(source: str) -> list[str]:
    """In Jupyter, a block that is left open ends with its cell."""
    closer = ""
    for line in source.split("\n"):
        fence = _FENCE.fullmatch(line)
        if not closer and fence:
            closer = fence[1]
            continue
        if not closer and (tag := _VERBATIM_BLOCK.match(line)):
            closer = f"</{tag[1].lower()}>"
        if closer.startswith("<"):
            closer = "" if closer in line.lower() else closer
        elif fence and fence[1].startswith(closer) and not fence[2].strip():
            closer = ""
    return [closer] if closer else []
