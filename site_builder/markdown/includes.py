"""`{include}` and `{{< include >}}`: another file's text, put in place before any is parsed.

The lines of each included file are numbered on from those of the page, so that a line number
alone says which file it is in. `model.Included` turns it back.
"""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from site_builder import limits
from site_builder.markdown.code_lines import MARGIN, CodeLines
from site_builder.markdown.front_matter import split_front_matter
from site_builder.markdown.hidden import Report, without_hidden
from site_builder.markdown.mistakes import Mistake, one_of
from site_builder.markdown.paths import content_path
from site_builder.markdown.selection import SELECTORS, selected_lines
from site_builder.model import Included

ReadFile = Callable[[str], str]  # by its path in the content folder; raises `Mistake`
Line = tuple[int, str]

_SHORTCODE = re.compile(r"""\{\{<\s*include\s+(?:"([^"]+)"|'([^']+)'|(\S+))\s*>\}\}\s*$""")
_DIRECTIVE = re.compile(r"(`{3,}|:{3,}|~{3,})\s*\{include\}(.*)")
_CELL = re.compile(r"(`{3,}|:{3,}|~{3,})\s*\{code-cell\}")
_IN_OPTIONS = re.compile(r"---|:?[\w-]+:(?:\s|$)|\s+\S")
_LOAD = re.compile(r""":?load:\s+["']?([^"']+)""")
_OPTION = re.compile(r":?([\w-]+):(.*)")
_AS_CODE = ("literal", "code", "lang", "language")
_OPTIONS = (*SELECTORS, "relative-images", "relative-docs", "heading-offset", "parser", "encoding")
_HEADING = re.compile(r"#{1,6}(?=\s)")
_LEAST_SIZE = 200  # what even an empty file counts for, so that there cannot be millions


def no_files(path: str) -> str:
    raise Mistake(f"there is no file '{path}'")


@dataclass
class Includes:
    """For one page. `places` and `text` are as `without_hidden` gives them."""

    path: str
    root: str
    read: ReadFile
    report: Report
    written: list[str]  # every line as typed, by its number: the page's, then the files'
    files: list[Included] = field(default_factory=list)
    _size: int = 0

    def expand(self, text: str, places: Sequence[int]) -> tuple[str, list[int]]:
        lines = text.split("\n")
        numbered = list(zip(places or range(1, len(lines) + 1), lines, strict=True))
        whole = list(self._expanded(numbered, (self.path,)))
        return "\n".join(line for _, line in whole), [place for place, _ in whole]

    def _expanded(self, lines: list[Line], chain: tuple[str, ...]) -> Iterator[Line]:
        code, rest = CodeLines(), iter(lines)
        for place, line in rest:
            margin = MARGIN.match(line)
            assert margin
            text, is_code = line[margin.end() :], code.holds(line, margin)
            # Quarto fills in its shortcodes within code too.
            is_read = not is_code or self.path.lower().endswith(".qmd")
            try:
                if is_read and (shortcode := _SHORTCODE.match(text)):
                    name = next(filter(None, shortcode.groups()))
                    found = self._file(name, {}, chain, is_code=is_code)
                elif not is_code and (directive := _DIRECTIVE.match(text)):
                    options = _options(rest, directive[1], self.written)
                    found = self._directive(place, directive[2].strip(), options, chain)
                elif not is_code and (cell := _CELL.match(text)):
                    yield place, line
                    yield from self._cell(rest, cell[1], margin[0], chain)
                    continue
                else:
                    if not is_code:
                        code.add_prose(line, margin)
                    yield place, line
                    continue
            except Mistake as mistake:
                self.report(place, str(mistake))
                continue
            indent = margin[1] + " " * len(margin[2])
            for row, (at, each) in enumerate(found):
                yield at, (indent if row else margin[0]) + each

    def _cell(
        self, lines: Iterator[Line], fence: str, indent: str, chain: tuple[str, ...]
    ) -> Iterator[Line]:
        """Takes a {code-cell}'s lines. With `:load: FILE`, that file is its code."""
        code: list[Line] = []
        in_options = True
        for place, line in lines:
            text = line.lstrip(" \t>").rstrip()
            if text.startswith(fence) and not text.strip(fence[0]):
                yield from ((at, indent + each) for at, each in code)
                yield place, line
                return
            in_options = in_options and bool(_IN_OPTIONS.match(line.removeprefix(indent)))
            if not (in_options and (load := _LOAD.match(text))):
                yield place, line
                continue
            yield place, indent + ":" * (text[0] == ":") + "tags: []"  # in its place
            try:
                code = self._file(load[1], {}, chain, is_code=True)
            except Mistake as mistake:
                self.report(place, str(mistake))

    def _directive(
        self, place: int, name: str, options: dict[str, str], chain: tuple[str, ...]
    ) -> list[Line]:
        if not name:
            raise Mistake("{include} needs a file, like ```{include} _notice.md")
        if options.keys() & _AS_CODE:
            return [(place, line) for line in self._as_listing(name, options)]
        for key in options:
            one_of(key, _OPTIONS, "{include} option")
        return [*self._file(name, options, chain, is_code=False), (place, "")]

    def _as_listing(self, name: str, options: dict[str, str]) -> list[str]:
        language = next(filter(None, map(options.get, _AS_CODE[1:])), "")
        kept = {key: value for key, value in options.items() if key not in _AS_CODE}
        kept |= {"language": language} if language else {}
        return [f":::{{literalinclude}} {name}", *(f":{k}: {v}" for k, v in kept.items()), ":::"]

    def _find(self, name: str, chain: tuple[str, ...]) -> tuple[str, str]:
        """Quarto and Sphinx look beside the page, and MyST beside the file that includes."""
        folders = [self.root] if name[0] == "/" else map(posixpath.dirname, (chain[0], chain[-1]))
        *others, last = dict.fromkeys(content_path(each, name.lstrip("/")) for each in folders)
        for path in others:
            try:
                return path, self.read(path)
            except Mistake:
                continue
        return last, self.read(last)

    def _file(
        self, name: str, options: dict[str, str], chain: tuple[str, ...], *, is_code: bool
    ) -> list[Line]:
        if self._size > limits.MAX_MARKDOWN_BYTES:
            return []
        path, text = self._find(name, chain)
        if path in chain:
            circle = " includes ".join((*chain[chain.index(path) :], path))
            raise Mistake(f"this would never end: {circle}; remove one of these")
        if len(chain) > limits.MAX_NESTING:
            raise Mistake(f"files include one another over the limit of {limits.MAX_NESTING} deep")
        if not is_code and path.lower().endswith((".ipynb", ".rst")):
            raise Mistake(f"only Markdown can be included, not '{name}'; make it a chapter")
        self._size += max(len(text), _LEAST_SIZE)
        if self._size > limits.MAX_MARKDOWN_BYTES:
            megabytes = limits.MAX_MARKDOWN_BYTES // 10**6
            raise Mistake(f"this page includes over the limit of {megabytes} MB; split it")
        text, before = text.removesuffix("\n"), len(self.written)
        written = text.split("\n")
        self.written += written
        own = "relative-images" in options, "relative-docs" in options
        self.files.append(Included(before, path, *own))
        if is_code:
            return list(enumerate(written, before + 1))
        wanted = set(selected_lines(written, options))
        lines = [(before + at, line) for at, line in self._shown(text, before) if at in wanted]
        return _lowered(list(self._expanded(lines, (*chain, path))), options)

    def _shown(self, text: str, before: int) -> Iterator[Line]:
        """All of the file is read for comments, as a part of it may start inside one."""

        def report(line: int, message: str) -> None:
            self.report(before + line, message)

        front, body = split_front_matter(text + "\n", report)
        if front.draft:
            raise Mistake("this file is a draft, and including it would publish it")
        start = len(body) - len(body.lstrip("\n"))
        body, places = without_hidden(body.removesuffix("\n"), report)
        lines = body.split("\n")
        numbered = zip(places or range(1, len(lines) + 1), lines, strict=True)
        return (each for each in numbered if each[0] > start)


def _options(lines: Iterator[Line], fence: str, written: list[str]) -> dict[str, str]:
    """Takes the lines up to the closing fence. A marker to start after is often a comment."""
    options: dict[str, str] = {}
    for place, line in lines:
        text = line.lstrip(" \t>").rstrip()
        if text.startswith(fence) and not text.strip(fence[0]):
            return options
        if option := _OPTION.match(text):
            option = _OPTION.match(written[place - 1].lstrip(" \t>")) or option
            options[option[1]] = re.sub(r"""^(["'])(.*)\1$""", r"\2", option[2].strip())
        elif text not in ("", "---"):
            break
    raise Mistake(f"{{include}} holds only options; end it with a line of {fence}")


def _lowered(lines: list[Line], options: dict[str, str]) -> list[Line]:
    if "heading-offset" not in options:
        return lines
    if not re.fullmatch("[0-5]", offset := options["heading-offset"]):
        raise Mistake(f":heading-offset: is a number from 0 to 5, not '{offset}'")
    code, lowered = CodeLines(), []
    for place, line in lines:
        margin = MARGIN.match(line)
        assert margin
        if not code.holds(line, margin):
            code.add_prose(line, margin)
            if marks := _HEADING.match(line):
                line = "#" * min(6, len(marks[0]) + int(offset)) + line[marks.end() :]
        lowered.append((place, line))
    return lowered
