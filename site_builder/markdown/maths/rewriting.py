"""The LaTeX that MathJax accepts, respelled as the LaTeX that math-core does.

A rule reads its command's arguments and returns tokens, which are read again. What it has
finished it returns as one longer token, which no rule matches.
"""

import re
from collections.abc import Callable

from site_builder.markdown.maths.brackets import BEFORE_DELIMITER, hide_unclosed
from site_builder.markdown.maths.colours import TONES, read_colour
from site_builder.markdown.maths.environments import ROW_BREAK, environment, name_of, stack_rows
from site_builder.markdown.maths.marks import MARK, Marks
from site_builder.markdown.maths.text import TEXT_COMMANDS, text
from site_builder.markdown.maths.tokens import Reader, Tokens, in_ems, joined, tokenize
from site_builder.markdown.mistakes import Mistake, one_of

_SIZES = {
    **{r"\tiny": 50, r"\Tiny": 60, r"\scriptsize": 70, r"\footnotesize": 80, r"\small": 90},
    **{r"\normalsize": 100, r"\large": 120, r"\Large": 144, r"\LARGE": 173, r"\huge": 207},
    r"\Huge": 249,
}
_SIGN_WITH_RULE = re.compile(rf"[\\&’(\[⟨]|{MARK.pattern}")
_ANGLES = {"<": r"\langle", r"\lt": r"\langle", ">": r"\rangle", r"\gt": r"\rangle"}
_SMASHED = {"t": 'height="0"', "b": 'depth="0"', "tb": 'height="0" depth="0"'}
_LAPS = {r"\mathrlap": "0", r"\mathclap": "-50%", r"\mathllap": "-100%"}
_TEXT_SIGNS = (r"\AA", r"\aa", r"\o", r"\O", r"\ss", r"\ae", r"\textdegree", r"\textbackslash")


class _Source(Reader):
    def __init__(self, tokens: Tokens, marks: Marks, display: bool) -> None:
        super().__init__(tokens)
        self.marks, self.display = marks, display


def rewritten(latex: str, marks: Marks, *, display: bool) -> str:
    """Keeps the lines of `latex`. A `Mistake`'s line counts from 0."""
    if not _SIGN_WITH_RULE.search(latex):
        return latex
    tokens = hide_unclosed(tokenize(latex), marks)
    has_rows = ROW_BREAK in tokens or "&" in tokens or r"\begin" in latex
    if not has_rows and _RULES.keys().isdisjoint(tokens) and not MARK.search("".join(tokens)):
        return latex
    source = _Source(stack_rows(tokens) if has_rows else tokens, marks, display)
    done: Tokens = []
    for token in source:
        try:
            if rule := _RULES.get(token):
                source.put_back(rule(source, token))
            elif token.endswith("}") and name_of(token):
                source.put_back(environment(source, token, marks))
            else:
                done.append(rf"\text{{{token}}}" if MARK.match(token) else token)
        except Mistake as mistake:
            raise Mistake(str(mistake), "".join(done).count("\n")) from None
    return joined(done)


def _braced(tokens: Tokens) -> Tokens:
    return ["{", *tokens, "}"]


def _text(source: _Source, command: str) -> Tokens:
    return text(source.argument(command), (command,))


def _text_sign(source: _Source, command: str) -> Tokens:
    return [rf"\text{{{command}}}"]


def _tone(source: _Source, command: str) -> Tokens:
    tone = one_of(source.word(command), TONES, "tone")
    return source.marks.around(source.argument(command), "mrow", f'class="tone-{tone}"')


def _colour(source: _Source, command: str) -> Tokens:
    return [command + read_colour(source, command)]


def _coloured(colour: str, body: Tokens) -> Tokens:
    r"""math-core's `\textcolor` takes only names."""
    return _braced([rf"\color{colour}", *body])


def _text_colour(source: _Source, command: str) -> Tokens:
    return _coloured(read_colour(source, command), source.argument(command))


def _colour_box(source: _Source, command: str) -> Tokens:
    colour = read_colour(source, command)
    words = source.marks.around(
        text(source.argument(command), (r"\text",)), "mrow", 'class="on-colour"'
    )
    return _coloured(colour, source.marks.around(words, "mrow", 'class="colour-box"'))


def _size(source: _Source, command: str) -> Tokens:
    return source.marks.around(
        source.rest_of_group(_SIZES), "mstyle", f'mathsize="{_SIZES[command]}%"'
    )


def _length(source: _Source, command: str) -> float:
    given = source.argument(command)
    if (length := in_ems(given)) is None:
        raise Mistake(f"{command} needs a length such as 1em or 6pt, not '{joined(given)}'")
    return length


def _space(source: _Source, command: str) -> Tokens:
    source.take("*")
    return [rf"\hspace{{{_length(source, command):g}em}}"]


def _rule(source: _Source, command: str) -> Tokens:
    lift = in_ems(source.optional() or "0em")
    if lift is None:
        raise Mistake(r"write a rule like \rule[-1pt]{2em}{1pt}")
    size = f'width="{_length(source, command):g}em" height="{_length(source, command):g}em"'
    bar = f'<mspace {size} style="background:currentcolor"/>'
    return [source.marks.add(f'<mpadded voffset="{lift:g}em">{bar}</mpadded>')]


def _smash(source: _Source, command: str) -> Tokens:
    sides = one_of(joined(source.optional() or "tb"), _SMASHED, rf"option of {command}")
    return source.marks.around(source.argument(command), "mpadded", _SMASHED[sides])


def _lap(source: _Source, command: str) -> Tokens:
    shifted = source.marks.around(
        source.argument(command), "mrow", f'style="translate:{_LAPS[command]}"'
    )
    return source.marks.around(shifted, "mpadded", 'width="0"')


def _continued_fraction(source: _Source, command: str) -> Tokens:
    side = one_of(joined(source.optional() or "c"), "lcr", f"option of {command}")
    above, below = source.argument(command), source.argument(command)
    if side != "c":  # the numerator takes the denominator's width, and keeps to one end of it
        lap = [r"\mathrlap" if side == "l" else r"\mathllap", *_braced(above)]
        room = [r"\smash", *_braced([r"\hphantom", *_braced(below)])]
        above = lap + room if side == "l" else room + lap
        if below.count(command) > 6:  # each level doubles the markup
            raise Mistake(rf"this fraction is too deep for {command}[{side}]; leave [{side}] out")
    return [f"{command} ", *_braced(above), *_braced(below)]


def _delimiter(source: _Source, command: str) -> Tokens:
    sign = source.word(command)
    return [f"{command} {_ANGLES.get(sign, sign)} "]


def _operator_name(source: _Source, command: str) -> Tokens:
    star = "*" * source.take("*")
    name = source.argument(command)
    if all((len(t) == 1 and t not in "_^{" and not MARK.match(t)) or t in _IN_NAMES for t in name):
        return [f"{command}{star}{{{joined(name)}}}"]
    upright = [r"\mathrm", *_braced(name)]
    return [r"\mathop" if star else r"\mathop ", *_braced(upright)]


def _operator(source: _Source, command: str) -> Tokens:
    r"""math-core's `\mathop` takes no limits."""
    body = source.argument(command)
    if source.take(r"\limits") or (not source.take(r"\nolimits") and source.display):
        while (sign := source.peek()) in _LIMITS and source.take(sign):
            limit = source.argument(sign)
            if len(limit[0] if limit else "") > 1 and len(limit) == 1 and source.peek() == "{":
                limit += _braced(source.argument(sign))  # as in _\mathbf{x}
            body = [_LIMITS[sign], *_braced(limit), *_braced(body)]
    return [r"\mathop ", *_braced(body)]


def _brace(source: _Source, command: str) -> Tokens:
    body = source.argument(command)
    source.take(r"\limits")
    return [f"{command} ", *_braced(body)]


def _not(source: _Source, command: str) -> Tokens:
    while source.take(r"\!"):
        pass
    return [f"{command} ", *source.argument(command)]


def _unseen(source: _Source, command: str) -> Tokens:
    source.argument(command)
    return []


def _character(source: _Source, command: str) -> Tokens:
    code = re.fullmatch(r"0?x([0-9A-Fa-f]{2,5})|(\d{2,6})", source.word(command))
    sign = chr(int(code[1], 16) if code[1] else int(code[2])) if code else ""
    if sign.isascii() or not sign.isprintable():
        raise Mistake(rf"{command} needs a symbol's code, like {command}{{x263A}}")
    return [rf"\text{{{sign}}}"]


def _stray_break(source: _Source, command: str) -> Tokens:
    raise Mistake(
        r"a row cannot end between \left and \right; end it with \right. and go on with \left."
    )


_IN_NAMES = (r"\,", r"\;", r"\:", r"\ ", r"\!", r"\_")
_LIMITS = {"_": r"\underset", "^": r"\overset"}
_RULES: dict[str, Callable[[_Source, str], Tokens]] = {
    **dict.fromkeys(TEXT_COMMANDS, _text),
    **dict.fromkeys(_TEXT_SIGNS, _text_sign),
    **dict.fromkeys(_SIZES, _size),
    **dict.fromkeys(_LAPS, _lap),
    **dict.fromkeys(BEFORE_DELIMITER, _delimiter),
    **dict.fromkeys((r"\hspace", r"\mspace"), _space),
    **dict.fromkeys((r"\underbrace", r"\overbrace"), _brace),
    r"\tone": _tone,
    r"\color": _colour,
    r"\textcolor": _text_colour,
    r"\colorbox": _colour_box,
    r"\rule": _rule,
    r"\smash": _smash,
    r"\cfrac": _continued_fraction,
    r"\operatorname": _operator_name,
    r"\mathop": _operator,
    r"\not": _not,
    r"\unicode": _character,
    r"\require": _unseen,  # MathJax's way to load an extension
    "’": lambda *_: ["'"],
    ROW_BREAK: _stray_break,
}
