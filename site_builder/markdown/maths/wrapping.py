"""Cutting a long formula into pieces that can wrap, since browsers never break MathML.

The pieces nest. A browser breaks inside one only if it is too wide for a line of its own, so a
formula breaks at its weakest joints first.
"""

import re
from dataclasses import dataclass

_TAG = re.compile(r"<(/?)\w+[^>]*?(/?)>|\0\d+\0")
_OPERATOR = re.compile(r"<mo( [^>]*)?>([^<]*)</mo>")
_WIDE_SPACE = re.compile(r'<mspace width="([12])em"/>')
_GROUP = re.compile(r'<mrow(?: displaystyle="true" scriptlevel="0")?>(?!<mspace/>)(.*)</mrow>')
_LEAF_TEXT = re.compile(r">([^<]+)<")
_CLOSING_MARKS = re.compile(r"[.,:;!?)\]’”]+")
_FITS_A_PHONE = 20  # characters, roughly
_TOO_SHORT_FOR_A_LINE = 2
_VALUE_WIDTH = 4
_GROWING = {*"()[]{}⟨⟩|‖⌊⌋⌈⌉⟦⟧\u2063"}
_SUMS = {*"+−±∓"}
_PRODUCTS = {*"×⋅·⊗⊙∘∪∩∧∨,;"}
# The signs to cut at, weakest first, and whether inside brackets too.
_JOINTS = (
    ({*"⇒⇔⟹⟺"}, False),
    ({*"=≈≠≤≥⩽⩾≪≫≡≔∝∼≃≅←→↦⊂⊆", "&lt;", "&gt;"}, False),
    (_SUMS, False),
    (_PRODUCTS, False),
    (_SUMS | _PRODUCTS | {"∣"}, True),
)


@dataclass(frozen=True)
class _Pieces:
    pieces: list["_Pieces | str"]
    gap: int = 0  # ems between pieces that share a line


def wrappable(math: str, *, display: bool) -> str:
    """`math` itself if it is short or has no joints, and else several <math>s."""
    if _width(math) <= _FITS_A_PHONE:
        return math
    whole = _clauses(_children(math[math.index(">") + 1 : -len("</math>")]), display)
    if isinstance(whole, str):
        return math
    return _boxes(whole) if display else _in_line(whole)


def _boxes(part: _Pieces | str) -> str:
    if isinstance(part, str):
        return f'<span><math displaystyle="true">{part}</math></span>'
    gap = f' style="column-gap:{part.gap}em"' if part.gap else ""
    return f'<span class="equation-part"{gap}>{"".join(map(_boxes, part.pieces))}</span>'


def _in_line(part: _Pieces | str) -> str:
    if isinstance(part, str):
        return f"<math>{part}</math>"
    space = f'<math><mspace width="{part.gap}em"/></math>' if part.gap else ""
    return f"{space}<wbr>".join(map(_in_line, part.pieces))


def followed_by(math: str, text: str) -> str:
    """Inline maths and the text after it. Browsers would break the line before a comma."""
    marks = _CLOSING_MARKS.match(text)
    if not marks:
        return math + text
    earlier, cut, last = math.rpartition("<wbr>")
    return f'{earlier}{cut}<span class="unbroken">{last}{marks[0]}</span>{text[marks.end() :]}'


def _width(markup: str) -> int:
    text = re.sub(r"&\w+;", "&", "".join(_LEAF_TEXT.findall(markup)))
    spaces = sum(2 * int(ems) for ems in _WIDE_SPACE.findall(markup))
    return len(text) + spaces + _VALUE_WIDTH * markup.count("\0") // 2


def _children(markup: str) -> list[str]:
    children, start, depth = [], 0, 0
    for tag in _TAG.finditer(markup):
        if tag[0][0] == "<" and not tag[2]:
            depth += -1 if tag[1] else 1
        if depth == 0:
            children.append(markup[start : tag.end()])
            start = tag.end()
    return children


def _clauses(children: list[str], display: bool) -> _Pieces | str:
    r"""Cuts at `\quad`, which becomes a gap, so that it takes no room at the end of a line."""
    if len(children) == 1 and (display or children[0].startswith("<mrow>")):
        children = _ungrouped(children[0])
    spaces = {i: int(m[1]) for i, child in enumerate(children) if (m := _WIDE_SPACE.match(child))}
    depths = _depths(children) if spaces else []
    cuts = [
        i for i in spaces if 0 < i < len(children) - 1 and not depths[i] and i - 1 not in spaces
    ]
    if not cuts:
        return _terms(children, 0)
    gap = min(spaces[i] for i in cuts)
    pieces = []
    for start, end in zip([-1, *cuts], [*cuts, len(children)], strict=True):
        rest = ['<mspace width="1em"></mspace>'] if spaces.get(end, 0) > gap else []
        pieces.append(_clauses(children[start + 1 : end] + rest, display))
    return _Pieces(pieces, gap)


def _terms(children: list[str], level: int) -> _Pieces | str:
    markup = "".join(children)
    if level == len(_JOINTS) or (level > 1 and _width(markup) <= _FITS_A_PHONE):
        return markup
    signs, inside_brackets = _JOINTS[level]
    if not any(f">{sign}<" in markup for sign in signs):
        return _terms(children, level + 1)
    if inside_brackets:
        for _ in range(2):  # a function's name, and then its brackets
            children = [inner for child in children for inner in _ungrouped(child)]
    pieces: list[list[str]] = [[]]
    for child, depth in zip(children, _depths(children), strict=True):
        operator = _OPERATOR.fullmatch(child)
        if not (
            operator and operator[2] in signs and pieces[-1] and (inside_brackets or not depth)
        ):
            pieces[-1].append(child)
        elif operator[2] in ",;":
            pieces[-1] += [child, "<mi></mi>"]
            pieces.append([])
        # math-core takes the space from a sign that is not infix, as in a = -b.
        elif 'space="0"' in child:
            pieces[-1].append(child)
        else:
            pieces.append(["<mi></mi>", child.replace("<mo", '<mo form="infix"', 1)])
    parts = [_terms(piece, level + 1) for piece in pieces if piece]
    if len(parts) > 1 and isinstance(parts[0], str) and _width(parts[0]) <= _TOO_SHORT_FOR_A_LINE:
        parts[:2] = [_after(parts[0], parts[1])]
    return _Pieces(parts) if len(parts) > 1 else parts[0] if parts else ""


def _after(start: str, part: _Pieces | str) -> _Pieces | str:
    if isinstance(part, str):
        return start + part.removeprefix("<mi></mi>")
    return _Pieces([_after(start, part.pieces[0]), *part.pieces[1:]])


def _ungrouped(child: str) -> list[str]:
    """What is in a pair of braces, unless it has a bracket that grows with it."""
    group = _GROUP.fullmatch(child)
    inner = _children(group[1]) if group else []
    grows = (
        'stretchy="false"' not in sign[0] and ("stretchy" in sign[0] or sign[2] in _GROWING)
        for sign in map(_OPERATOR.fullmatch, inner)
        if sign
    )
    return inner if inner and not any(grows) else [child]


def _depths(children: list[str]) -> list[int]:
    """How many brackets are open after each child. A closing one may carry a power: (a + b)^2."""
    depths, depth = [], 0
    for child in children:
        for _, sign in _OPERATOR.findall(child) if "<mtable" not in child else ():
            depth += (sign in ("(", "[", "{", "⟨")) - (sign in (")", "]", "}", "⟩"))
        depths.append(depth := max(depth, 0))
    return depths
