"""Takes out what an author has hidden, before anything else reads the text.

The forms are `<!-- -->`, `%%` pairs, lines that start with `%` or `[//]: #`, and notebook cells
tagged for removal. A line that is left empty goes too, so that it splits no block.
"""

import re
from collections.abc import Callable

from site_builder.markdown.code_lines import MARGIN, CodeLines
from site_builder.markdown.maths.delimiters import formula_at

_SIGNS = ("%", "<!--", "+++", "]: #", "]: <>", "\xa0", "\u202f")
# %s starts a sentence about formats.
_COMMENT_LINE = re.compile(r"%(?![sd]\b)|\[[^\]^]+\]: (?:#|<>) +[(\"'].*[)\"']\s*$")
_CELL_BREAK = re.compile(r"\+\+\+\s*+(?:\{.*\}\s*)?$")
_CELL_OPTIONS = re.compile(r":tags:.*\n|---\ntags:.*\n(?:[- \w].*\n){0,20}?---\n")
_REMOVED_CELL = re.compile(r"remove[-_](?:cell|input)|\bno-web\b")
_INLINE = re.compile(
    r"<!--|%%|\$+|\\.|(?P<role>\{[\w:-]+\})?(?P<ticks>`+)"
    r"|<(?P<element>script|style|pre|textarea|code)(?=[\s>])",
    re.IGNORECASE,
)
_PARAGRAPH_END = re.compile(r"\n[ \t>]*+(?:\n|[-+*#|] |\d+[.)] |##|```|~~~|:::|<!--|[^\n`]*\|)|\Z")
_TICKS = re.compile("`+")
_PROSE_AFTER_COMMENT = re.compile(r"[ \t]+(?:[^\W\d_]|[{\[(@\"]|\$[^$])")
_NO_BREAK_SPACE = re.compile(r"[\xa0\u202f]")
_MARKS = re.compile(r"(?:\s*+(?:>|(?:#{1,6}|[-+*]|\d{1,9}[.)])(?=\s)))++\s?")
_REMAINDER = re.compile(r"(?:(?<=\d)|(?<=\d ))%% ?\d")  # as R writes it
_BAR = re.compile(r"(?<!\\)\|")
_DELIMITER_ROW = re.compile(r"[ \t>|:]*+-[-| \t:]*+$", re.MULTILINE)
_LONGEST_CODE_TAG = 500
_IN_DOUBT = (
    r"this % may be a percent sign or start a comment; write \% for the sign, or <!-- --> around "
    "a comment"
)
_NESTED = (
    "this comment holds another <!--, and would end at that one's -->; remove the inner marks, "
    "or end this one first"
)

Report = Callable[[int, str], None]


def without_hidden(
    text: str, report: Report, *, has_code: bool = True, percent_hides: bool = True
) -> tuple[str, list[int]]:
    """The text to publish, and where each of its lines was; no places if none has moved."""
    if not any(sign in text for sign in _SIGNS):
        return text, []
    scanner = _Scanner(text, report, has_code, percent_hides)
    scanner.run()
    return "\n".join(scanner.lines), scanner.places


class _Scanner:
    def __init__(self, text: str, report: Report, has_code: bool, percent_hides: bool) -> None:
        self.lines: list[str] = []
        self.places: list[int] = []
        self._text = text
        self._report = report
        self._has_code = has_code
        self._percent_hides = percent_hides
        self._code = CodeLines()
        self._position = 0
        self._line = 1
        self._in_removed_cell = False
        self._verbatim_until = 0  # the end of the code span or raw <pre> that is open
        self._maths_until = 0
        self._role_end = -1
        self._paragraph_end = -1
        self._closers: dict[int, int] = {}  # each run of backticks in the paragraph -> its closer
        self._element_ends: dict[str, int] = {}
        self._raw_until = 0

    def run(self) -> None:
        while self._position <= len(self._text):
            start, end = self._position, self._line_end(self._position)
            line, number = self._text[start:end], self._line
            self._position, self._line = end + 1, number + 1
            margin = _margin(line)
            if start < self._raw_until:
                self._keep(*self._visible(start, end, number))
            elif self._has_code and self._code.holds(line, margin):
                if self._code.is_maths:  # where only <!-- --> is ours to take out
                    self._maths_until = end
                    line, number = self._visible(start, end, number)
                self._keep(line, number)
            elif _CELL_BREAK.match(line, margin.end(1)):
                self._in_removed_cell = False
                self._keep(margin[1], number)
                self._in_removed_cell = bool(_REMOVED_CELL.search(line + self._take_cell_options()))
            elif not self._is_comment(line, margin, start, number):
                self._prose(line, *self._visible(start, end, number))

    def _take_cell_options(self) -> str:
        """The `:tags:` line, or the block of YAML, that a cell may start with."""
        options = _CELL_OPTIONS.match(self._text, self._position)
        if not options:
            return ""
        self._position, self._line = options.end(), self._line + options[0].count("\n")
        return options[0]

    def _line_end(self, position: int) -> int:
        end = self._text.find("\n", position)
        return end if end >= 0 else len(self._text)

    def _keep(self, line: str, number: int) -> None:
        if not self._in_removed_cell:
            self.lines.append(line)
            self.places.append(number)

    def _prose(self, written: str, line: str, number: int) -> None:
        if not line.isascii():
            line = self._with_plain_spaces(line)
        margin = _margin(line + " ")
        is_emptied = line != written and margin.end() > len(line)
        goes_on = margin[2] and self._text.startswith((" ", "\t"), self._position)
        if goes_on or not is_emptied:
            self._code.add_prose(line, margin)
            self._keep(line, number)

    def _with_plain_spaces(self, line: str) -> str:
        """A Mac keyboard slips in a no-break space when Option is still down after # or *."""
        marks = _MARKS.match(line)
        is_below_an_item = marks and self.lines and _margin(self.lines[-1])[2]
        if not marks or (_NO_BREAK_SPACE.match(line) and not is_below_an_item):
            return line  # as an indent it is meant, unless it nests a list
        return _NO_BREAK_SPACE.sub(" ", marks[0]) + line[marks.end() :]

    def _is_comment(self, line: str, margin: re.Match[str], start: int, number: int) -> bool:
        if not _COMMENT_LINE.match(line, margin.end()):
            return False
        text = line[margin.end() :]
        if start < self._maths_until:
            return True
        if text[0] == "%" and not self._percent_hides:
            return False
        if text.startswith("%%"):
            return text.startswith("%%%") or not self._pair_end(start + margin.end())
        if text[0] == "%" and (margin[2] or self._may_be_a_sign(text)):
            self._problem(number, _IN_DOUBT)
        return True

    def _may_be_a_sign(self, text: str) -> bool:
        """Whether a line that starts with % reads as the rest of a sentence, or as a row."""
        above = self.lines[-1].strip(" \t>") if self.lines else ""
        if self._code.directive == "csv-table":
            return "," in text and text.count(",") == above.count(",")
        if _BAR.search(text):
            is_whole_row = text[1:].lstrip().startswith("|") and above.startswith("|")
            if _DELIMITER_ROW.match(self._text, self._position) or "|" in above:
                return not is_whole_row
        ends_in_a_number = above.rstrip("$*_")[-1:].isdigit()
        is_sentence = not above.startswith(("#", ":", "```", "$$")) and "|" not in above
        return ends_in_a_number and is_sentence and not re.match(r"%\w|%\s*[A-Z]{3}", text)

    def _problem(self, number: int, message: str) -> None:
        if not self._in_removed_cell:
            self._report(number, message)

    def _visible(self, start: int, end: int, number: int) -> tuple[str, int]:
        """What shows of a line, joined to the rest of any later line where a comment of it ends."""
        text, kept, position = self._text, "", start
        while found := _INLINE.search(text, max(position, self._verbatim_until), end):
            position = found.end()
            is_pair = found[0] == "%%" and self._percent_hides
            if found[0] != "<!--" and (not is_pair or found.start() < self._maths_until):
                position = self._step_over(found)
                continue
            kept += text[start : found.start()]
            start = position = self._comment_end(found)
            is_alone = _margin(kept[:200]).end() == len(kept)
            if position > end:
                self._line += text.count("\n", end, position)
                end = self._line_end(position)
                self._position = end + 1
                if is_alone:
                    number = self._line - 1
                elif _PROSE_AFTER_COMMENT.match(text, position) and kept.lstrip()[0] not in "#|:`":
                    # The sentence goes on, on a line of its own so that mistakes are placed there.
                    self._prose("", kept.rstrip(), number)
                    kept, number, is_alone = _margin(kept)[1], self._line - 1, True
            while (is_alone or kept.endswith(" ")) and text.startswith(" ", start):
                if text.startswith("  \n", start) and not is_alone:
                    break
                start += 1
            if start == end and not is_alone:
                kept = kept.rstrip(" ")
        return kept + text[start:end], number

    def _comment_end(self, opening: re.Match[str]) -> int:
        text, start, line = self._text, opening.start(), self._line - 1
        if opening[0] == "%%":
            if _REMAINDER.match(text, start):
                self._report(line, r"%% between numbers would start a comment; write \%\%")
                return len(text)
            end, mend = self._pair_end(start), r"%%, or write \%\% for the signs"
        else:
            closer = text.find("-->", start + 2)
            end, mend = closer + 3 if closer >= 0 else 0, "-->"
            if text.find("<!--", start + 4, end) >= 0:
                self._report(line, _NESTED)
        if 0 < end <= len(text):
            return end
        self._report(line, f"this comment is never closed; end it with {mend}")
        return len(text)

    def _pair_end(self, start: int) -> int:
        """Where the comment that opens with %% ends: 0 if in doubt, past the text if nowhere."""
        text = self._text
        closer = text.find("%%", start + 2)
        if closer >= 0 and text.find("\n", start, closer) < 0:
            return closer + 2
        is_alone = not text[start + 2 : self._line_end(start)].strip()
        while closer >= 0:
            end = self._line_end(closer)
            line = text[text.rfind("\n", 0, closer) + 1 : end].strip(" \t>")
            # Neither a pair of its own, nor a notebook's %%time, nor LaTeX's %% remark.
            if line.count("%%") % 2 and not re.match("%%.", line):
                return closer + 2
            if not is_alone:
                return 0
            closer = text.find("%%", end)
        return len(text) + 1 if is_alone else 0

    def _step_over(self, found: re.Match[str]) -> int:
        """Notes the code or maths that opens here, and gives the place to read on from."""
        start = found.start()
        if start < self._maths_until:
            return found.end()
        if found["ticks"]:
            closer = self._closer(found.start("ticks"))
            if found["role"]:  # its words are prose
                self._role_end = closer
                if found["role"] == "{math}":
                    self._maths_until = closer - len(found["ticks"])
            elif found.end() != self._role_end:
                self._verbatim_until = closer
        elif (name := (found["element"] or "").lower()) == "code":
            self._verbatim_until = self._text.find("</code>", start, start + _LONGEST_CODE_TAG)
        elif name:
            if self._element_ends.get(name, 0) <= start:
                closing = re.compile(f"</{name}\\b", re.IGNORECASE).search(self._text, start)
                self._element_ends[name] = closing.start() if closing else len(self._text)
            if self._element_ends[name] < len(self._text):
                self._raw_until = self._verbatim_until = self._element_ends[name]
        elif formula := formula_at(self._text, start):
            self._maths_until = formula.end
        return found.end()

    def _closer(self, start: int) -> int:
        """The end of the code span that these backticks open, or 0."""
        if start > self._paragraph_end:
            end = _PARAGRAPH_END.search(self._text, start)
            is_fence = self._text.startswith("```", start)
            self._paragraph_end = self._line_end(start) if is_fence or not end else end.start()
            self._closers.clear()
            last: dict[str, int] = {}
            for run in _TICKS.finditer(self._text, start, self._paragraph_end):
                self._closers[last.get(run[0], -1)] = run.end()
                last[run[0]] = run.start()
        return self._closers.get(start, 0)


def _margin(line: str) -> re.Match[str]:
    margin = MARGIN.match(line)
    assert margin  # every part of it may be empty
    return margin
