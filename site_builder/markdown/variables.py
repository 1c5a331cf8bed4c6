"""Quarto's `{{< var name >}}` and `{{< meta name >}}`, and MyST's `{{ name }}`, filled in."""

import re
from collections.abc import Sequence

from site_builder import limits
from site_builder.markdown.book_settings import Pairs
from site_builder.markdown.code_lines import MARGIN, CodeLines
from site_builder.markdown.hidden import Report, without_hidden
from site_builder.markdown.mistakes import Mistake, suggest

# Code spans and escapes are matched only to step over them.
_USE = re.compile(
    r"(`+)[^`]*\1|\\.|\{\{<\s*(var|meta)\s+([\w.-]+)\s*>\}\}|\{\{(\s*)([^\W\d][\w.]*)\s*\}\}"
)
_DEFINED_IN = {"var": "_variables.yml", "meta": "_quarto.yml"}
_LEAST_SIZE = 20  # what even an empty value counts for


class Variables:
    def __init__(self, values: Pairs, report: Report) -> None:
        self._values = dict(values)
        self._has_substitutions = any(" " not in name for name in self._values)
        self._report = report
        self._size = 0

    def fill(self, text: str, places: Sequence[int]) -> tuple[str, list[int]]:
        """`text` and `places` are as `without_hidden` gives them."""
        code, lines, new_places = CodeLines(), text.split("\n"), list[int]()
        for row, place in enumerate(places or range(1, len(lines) + 1)):
            margin = MARGIN.match(line := lines[row])
            assert margin
            if not code.holds(line, margin):
                code.add_prose(line, margin)
                try:
                    indent = margin[1] + " " * len(margin[2])
                    lines[row] = self._filled(line, ()).replace("\n", f"\n{indent}")
                except Mistake as mistake:
                    self._report(place, str(mistake))
                    lines[row] = ""
            new_places += [place] * (lines[row].count("\n") + 1)
        return "\n".join(lines), new_places

    def _filled(self, text: str, within: tuple[str, ...]) -> str:
        return _USE.sub(lambda use: self._value(use, within), text) if "{{" in text else text

    def _value(self, use: re.Match[str], within: tuple[str, ...]) -> str:
        name = f"{use[2]} {use[3]}" if use[2] else use[5]
        if name not in self._values:
            if not (use[2] or (use[4] and self._has_substitutions)):
                return use[0]
            place = _DEFINED_IN.get(use[2], "the substitutions of _config.yml or the front matter")
            hint = suggest(name, self._values, f"define it in {place}")
            raise Mistake(f"{use[0]} has no value{hint}")
        if name in within or len(within) > limits.MAX_NESTING:
            raise Mistake(f"the value of {use[0]} holds itself; remove it there")
        self._size += max(len(self._values[name]), _LEAST_SIZE)
        if self._size > limits.MAX_MARKDOWN_BYTES:
            megabytes = limits.MAX_MARKDOWN_BYTES // 10**6
            raise Mistake(f"this page's variables are over the limit of {megabytes} MB")

        def refuse(row: int, message: str) -> None:
            raise Mistake(f"in the value of {use[0]}, {message}")

        return self._filled(without_hidden(self._values[name], refuse)[0], (*within, name))
