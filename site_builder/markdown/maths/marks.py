"""Carrying our own markup through math-core, which has no hooks, as private-use characters."""

import re

from site_builder.markdown.maths.tokens import Tokens
from site_builder.markdown.mistakes import Mistake

_FIRST = 0xF0000
MARK = re.compile("[\U000f0000-\U000ffffd]")
_ALONE_IN_ROW = re.compile(f"<mtr><mtd[^>]*><mtext>({MARK.pattern})</mtext></mtd></mtr><mtr>")
_ALONE = re.compile(f"<mtext[^>]*>(?:<[^/][^>]*>)*({MARK.pattern})(?:</[^m][^>]*>)*</mtext>")


class Marks:
    """The markup for one formula. A mark is a token that the rewriter sets as text."""

    def __init__(self) -> None:
        self._markup: dict[str, str] = {}

    def add(self, markup: str) -> str:
        mark = chr(_FIRST + len(self._markup))
        self._markup[mark] = markup
        return mark

    def around(self, body: Tokens, tag: str, attributes: str) -> Tokens:
        opening, closing = self.add(f"<{tag} {attributes}>"), self.add(f"</{tag}>")
        return ["{", opening, "{", *body, "}", closing, "}"]

    def row(self, attributes: str) -> str:
        """A mark that, alone in a row, gives `attributes` to the next row."""
        return self.add(f"<mtr {attributes}>")

    def place(self, mathml: str) -> str:
        def row(match: re.Match[str]) -> str:
            markup = self._markup[match[1]]
            return markup if markup.startswith("<mtr") else match[0]

        if not self._markup:
            return mathml
        mathml = _ALONE.sub(lambda match: self._markup[match[1]], _ALONE_IN_ROW.sub(row, mathml))
        if MARK.search(mathml):
            raise Mistake(r"a live value, colour or size cannot stand in an operator's name")
        return mathml
