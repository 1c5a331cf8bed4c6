"""Carrying our own markup through math-core, which has no hooks, as private-use characters."""

import re

from site_builder.markdown.maths.tokens import Tokens
from site_builder.markdown.mistakes import Mistake

_FIRST = 0xF0000
MARK = re.compile("[\U000f0000-\U000ffffd]")
_ROW = f"<mtr><mtd[^>]*><mtext>({MARK.pattern})</mtext></mtd></mtr>"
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

    def place(self, mathml: str) -> str:
        """A mark that is alone in a row may be a last <mtd> for the row above, or the <mtr> tag
        of the row below.
        """

        def row(match: re.Match[str]) -> str:
            markup = self._markup[match[1]]
            return f"\x01{markup}\x01" if markup.startswith(("<mtd", "<mtr")) else match[0]

        if not self._markup:
            return mathml
        if "<mtr>" in mathml:
            mathml = re.sub("</mtr>\x01(<mtd.*?)\x01", r"\1</mtr>", re.sub(_ROW, row, mathml))
            mathml = re.sub("\x01(<mtr.*?)\x01<mtr>", r"\1", mathml)
        mathml = _ALONE.sub(lambda match: self._markup[match[1]], mathml)
        if MARK.search(mathml):
            raise Mistake(r"a live value, colour or size cannot stand in an operator's name")
        return mathml
