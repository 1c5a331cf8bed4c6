"""Cutting a long formula into pieces that can wrap, since browsers never break MathML."""

import re

_TAG = re.compile(r"<(/?)\w+[^>]*?(/?)>|\0\d+\0")
_OPERATOR = re.compile(r"<mo( [^>]*)?>([^<]*)</mo>")
_RELATIONS = {*"=≈≠≤≥≡≔∝∼≃≅←→⇒⇔⟹⟺", "&lt;", "&gt;"}
_WIDE_SPACE = re.compile(r'<mspace width="[12]em"')
_LEAF_TEXT = re.compile(r">([^<]+)<")
_CLOSING_MARKS = re.compile(r"[.,:;!?)\]’”]+")
_FITS_A_PHONE = 20  # characters, roughly
_VALUE_WIDTH = 4


def wrappable(math: str, *, display: bool) -> str:
    """`math` itself if short; else several <math>s, cut at relations and, if need be, at sums."""
    if _width(math) <= _FITS_A_PHONE:
        return math
    children = _children(math[math.index(">") + 1 : -len("</math>")])
    groups = [
        _cut(part, {"+", "−"}) if _width("".join(part)) > _FITS_A_PHONE else [part]
        for part in _cut(children, _RELATIONS)
    ]
    if sum(map(len, groups)) == 1:
        return math
    if not display:
        return "<wbr>".join(f"<math>{''.join(term)}</math>" for terms in groups for term in terms)
    return "".join(
        '<span class="equation-part">'
        + "".join(f'<span><math displaystyle="true">{"".join(t)}</math></span>' for t in terms)
        + "</span>"
        for terms in groups
    )


def followed_by(math: str, text: str) -> str:
    """Inline maths and the text after it. Browsers would break the line before a comma."""
    marks = _CLOSING_MARKS.match(text)
    if not marks:
        return math + text
    earlier, cut, last = math.rpartition("<wbr>")
    return f'{earlier}{cut}<span class="unbroken">{last}{marks[0]}</span>{text[marks.end() :]}'


def _width(markup: str) -> int:
    text = re.sub(r"&\w+;", "&", "".join(_LEAF_TEXT.findall(markup)))
    return len(text) + _VALUE_WIDTH * markup.count("\0") // 2


def _children(markup: str) -> list[str]:
    children, start, depth = [], 0, 0
    for tag in _TAG.finditer(markup):
        if tag[0][0] == "<" and not tag[2]:
            depth += -1 if tag[1] else 1
        if depth == 0:
            children.append(markup[start : tag.end()])
            start = tag.end()
    return children


def _cut(children: list[str], operators: set[str]) -> list[list[str]]:
    """Starts a new piece at each of `operators`, and after each \\quad, outside brackets."""
    pieces: list[list[str]] = [[]]
    depth = 0
    for child in children:
        operator = _OPERATOR.fullmatch(child)
        # A closing bracket may carry a power: (a + b)^2.
        for _, sign in _OPERATOR.findall(child):
            depth += (sign in ("(", "[", "{", "⟨")) - (sign in (")", "]", "}", "⟩"))
        if depth == 0 and pieces[-1]:
            # math-core spells out the spacing of a sign that is not infix, as in a = -b.
            if operator and operator[2] in operators and not operator[1]:
                pieces.append([])
                child = f'<mi></mi><mo form="infix">{operator[2]}</mo>'
            elif _WIDE_SPACE.match(pieces[-1][-1]):
                pieces.append([])
        pieces[-1].append(child)
    return pieces
