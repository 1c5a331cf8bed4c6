"""Telling lines of code from lines of prose, one by one, before any block is parsed.

The parser cannot be asked: a comment may hold half of a code block, or stand inside a list at
any indent, and so would change the very blocks that it reports.
"""

import re

ITEM_MARK = r"(?:[-+*:~]|\d{1,9}[.)]|\[\^[^\s\]]+\]:)[ \t]+"
# The indent and quote marks, and then the marks of any items that open on this line.
MARGIN = re.compile(rf"([ \t>]*+)((?:{ITEM_MARK}[ \t>]*+)*+)")
_ITEM = re.compile(ITEM_MARK)
_FENCE = re.compile(r"(`{3,}+(?=[^`]*$)|~{3,}+|:{3,}+)\s*+(?:\{\s*+([\w:=-]+)(?:\s*\}|\s+[.#]))?")
# The directives that are cells. All but the first are named after their language.
CELLS = (
    *("code-cell", "python", "r", "R", "julia", "ojs", "bash", "sh", "sql", "stata", "octave"),
    *("mermaid", "dot"),
)
_CODE_DIRECTIVES = ("code", "code-block", "check", "math", *CELLS)
_OPTION = re.compile(r":(?:caption|name|label):")


class CodeLines:
    def __init__(self) -> None:
        self.directive = ""  # the one that the last fence opened
        self.is_maths = False  # whether the code is a formula
        self._item_columns: list[int] = []
        self._open_directives: list[str] = []  # their fences, where those could open code too
        self._fence = ""
        self._fence_margin = ""
        self._in_options = False
        self._in_paragraph = False

    def holds(self, line: str, margin: re.Match[str]) -> bool:
        """Whether the next line is code. If it is not, and is kept, it must go to `add_prose`."""
        text, indent = line[margin.end(1) :].rstrip(), margin[1].expandtabs(4)
        if self._fence:
            self._in_options = self._in_options and text.startswith(":")
            if (
                _closes(text, self._fence)
                and len(indent) < len(self._fence_margin) + 4
                and indent.count(">") == self._fence_margin.count(">")
            ):
                self._fence, self.is_maths = "", False
                return True
            return not (self._in_options and _OPTION.match(text))
        if self._in_paragraph or len(indent) < 4 or not text:
            return False
        quoted = indent.rfind(">") + 2 if ">" in indent else 0
        item = next((c for c in reversed(self._item_columns) if c <= len(indent)), 0)
        return len(indent) >= max(quoted, item) + 4

    def add_prose(self, line: str, margin: re.Match[str]) -> None:
        if self._fence:
            return
        text, columns = line[margin.end() :].rstrip(), self._item_columns
        fence = _FENCE.match(text)
        if margin[2] or fence or (text and not self._in_paragraph):
            indent = len(margin[1].expandtabs(4))
            while columns and columns[-1] > indent:
                columns.pop()
            for item in _ITEM.finditer(line, margin.end(1), min(margin.end(), 200)):
                is_note = item[0][0] == "["
                columns.append(indent + 4 if is_note else len(line[: item.end()].expandtabs(4)))
        self._in_paragraph = bool(text) and text[0] != "#"
        if not fence:
            return
        self.directive = fence[2] or ""
        if self._open_directives and _closes(text, self._open_directives[-1]):
            self._open_directives.pop()
        elif fence[2] in _CODE_DIRECTIVES or (not fence[2] and text[0] != ":"):
            self._fence, self._fence_margin = fence[1], margin[0].expandtabs(4)
            self.is_maths = "math" in (fence[2], text[len(fence[1]) :].strip())
            self._in_options, self._in_paragraph = bool(fence[2]), False
        elif text[0] != ":":
            self._open_directives.append(fence[1])


def _closes(text: str, fence: str) -> bool:
    return text.startswith(fence) and not text.strip(fence[0])
