"""Brackets that are never closed, as in [0, 1[. Each one doubles the time that math-core takes."""

from site_builder.markdown.maths.marks import Marks
from site_builder.markdown.maths.tokens import Tokens

BEFORE_DELIMITER = (
    *(r"\left", r"\right", r"\middle"),
    *(rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", *"lrm")),
)
_HARMLESS = 8
_OPENERS = {
    **{sign: sign for sign in "([⟨"},
    **{r"\{": "{", r"\lbrace": "{", r"\lbrack": "[", r"\langle": "⟨", r"\lfloor": "⌊"},
    **{r"\lceil": "⌈", r"\lvert": "|", r"\lVert": "‖"},
}
_CLOSERS = {
    *(*")]⟩", r"\}", r"\rbrace", r"\rbrack", r"\rangle"),
    *(r"\rfloor", r"\rceil", r"\rvert", r"\rVert"),
}


def hide_unclosed(tokens: Tokens, marks: Marks) -> Tokens:
    """`tokens` itself if few brackets are left open; else a copy with marks for them."""
    if len(tokens) <= _HARMLESS or sum(token in _OPENERS for token in tokens) <= _HARMLESS:
        return tokens
    unclosed: list[tuple[int, int]] = []  # each one's place, and its depth in braces
    previous, depth = "", 0
    for index, token in enumerate(tokens):
        depth += (token == "{") - (token == "}")
        if previous not in BEFORE_DELIMITER:
            if token in _OPENERS:
                unclosed.append((index, depth))
            elif token in _CLOSERS and unclosed and unclosed[-1][1] >= depth:
                unclosed.pop()
        previous = previous if token.isspace() else token
    if len(unclosed) <= _HARMLESS:
        return tokens
    hidden = list(tokens)
    for index, _ in unclosed:
        sign = _OPENERS[tokens[index]]
        hidden[index] = marks.add(f'<mo stretchy="false" lspace="0" rspace="0">{sign}</mo>')
    return hidden
