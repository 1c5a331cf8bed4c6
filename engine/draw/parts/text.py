"""Numbers and labels as readers should see them: true minus signs, subscripts, no raw markup."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, repeat, takewhile
from typing import Any

from engine.language import numeral, tr

_SCRIPT = re.compile(r"\\([_^\\$-])|([_^])(?:\{([^{}]*)\}|(−?\d+|[^\W\d_](?![^\W\d_])))")
_HYPHEN_AS_MINUS = re.compile(r"(?<![^\s(\[{=,^\u2066])-(?=\.?\d)")
# `$...$` follows Markdown's rules, so that a label means the same on a slider and on an axis.
MATHS = re.compile(r"(?<!\\)\$(?! )([^$]+)(?<![ \\])\$(?!\d)")
# SVG text cannot hold MathML, so labels support only the LaTeX that can be written as a line of
# text. A test checks that the results agree with those of the MathML converter.
_TOKEN = re.compile(r"\\(?:left|right) ?\.|\\[A-Za-z]+ ?|\\.|(?<=[_^])-?\d+|.", re.DOTALL)
_SIGNS = {
    **{"-": "−", "'": "′", "~": " ", r"\|": "‖", r"\!": "", r"\left.": "", r"\right.": ""},
    **{f"\\{sign}": sign for sign in "{}%&#"},
    **{f"\\{sign}": " " for sign in ",:; "},
    r"\_": r"\_",
}
_FONTS = ("mathrm", "mathit", "mathbf", "operatorname")  # A label has one font.
_ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "dot": "\u0307"}
_FUNCTIONS = ("sin", "cos", "tan", "tanh", "exp", "log", "ln", "min", "max")
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "varsigma sigma tau upsilon phi chi psi omega"
)
_SYMBOLS = {
    **{name: chr(ord("α") + place) for place, name in enumerate(_GREEK.split())},
    **{name.title(): chr(ord("α") + place).upper() for place, name in enumerate(_GREEK.split())},
    **{"epsilon": "ϵ", "phi": "ϕ"},
    **{"varphi": "φ", "varepsilon": "ε", "vartheta": "ϑ", "varrho": "ϱ", "varpi": "ϖ"},
    **{"varkappa": "ϰ", "ell": "ℓ", "hbar": "ℏ", "prime": "′", "circ": "∘", "degree": "°"},
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "approx": "≈"},
    **{"sim": "∼", "propto": "∝", "in": "∈", "to": "→", "rightarrow": "→", "leftarrow": "←"},
    **{"sum": "∑", "prod": "∏", "int": "∫", "div": "÷", "mp": "∓", "mid": "|", "top": "⊤"},
    **{"ldots": "…", "dots": "…", "cdots": "⋯", "langle": "⟨", "rangle": "⟩"},
    **dict.fromkeys(("left", "right"), ""),
    **{"partial": "∂", "nabla": "∇", "infty": "∞", "times": "×", "cdot": "·", "pm": "±"},
}
_UNICODE = {
    "_": dict(zip("0123456789+−(),ijk", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎,ᵢⱼₖ", strict=True)),
    "^": dict(zip("0123456789+−()in", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿ", strict=True)),
}
_DROP = {"": 0.0, "_": 0.22, "^": -0.38}  # below the baseline, in ems of the main text
_ESCAPES = {ord(sign): "\\" + sign for sign in "_^\\$-"}
_SCRIPT_SIZE = 0.8  # as in draw.css


def escape(text: str) -> str:
    # html.escape would load the whole table of named entities at start-up.
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    )


def number(value: float, digits: int = 2, *, sign: bool = False) -> str:
    """Format a number for a label, as the essay's language does.

    The text has a true minus sign, and is never a negative zero. From a million up, an integer has
    no decimals and any other number has an exponent.

    Args:
        value: The number.
        digits: The number of decimals.
        sign: Whether a positive number gets a plus sign.
    """
    if -1e6 < value < 1e6:
        return numeral(f"{value:{'+' if sign else ''}z.{digits}f}".replace("-", "−"))
    if value != value:
        return "NaN"
    if hasattr(value, "__index__"):
        size = str(abs(value))
    elif math.isinf(value):
        size = "∞"
    else:
        lead, power = f"{abs(value):.{max(digits, 2)}e}".split("e")
        size = f"{lead.rstrip('0').rstrip('.')}e{int(power)}"
    return ("−" if value < 0 else "+" if sign else "") + numeral(size)


def in_full(value: float, digits: int, group: str = "") -> str:
    """Like `number`, but with no exponent below 1e15, where a float still holds every digit."""
    if -1e15 < value < 1e15:
        return numeral(f"{value:z{group}.{digits}f}".replace("-", "−"))
    return number(value, digits)


def written(value: Any, digits: int | None, group: str = "") -> str | None:
    """Format a number, bool or date, or return None for anything else.

    If `digits` is None, a number gets as many as it needs. With "," as `group`, its thousands are
    set apart as the essay's language does it.
    """
    kind = getattr(getattr(value, "dtype", None), "kind", None)
    if getattr(value, "ndim", 0):
        return None
    if kind in ("M", "m") or hasattr(value, "isoformat") or hasattr(value, "total_seconds"):
        from .dates import written as written_date

        return written_date(value)
    digits_held = 7 if getattr(value, "itemsize", 8) <= 4 else 12
    value = value.item() if kind else value
    if isinstance(value, bool):
        return tr("True") if value else tr("False")
    if hasattr(value, "__index__"):
        return numeral(f"{int(value):{group}}".replace("-", "−"))
    if isinstance(value, complex):
        real, imaginary = (written(part, digits, group) for part in (value.real, abs(value.imag)))
        return f"{real} {'−' if value.imag < 0 else '+'} {imaginary}i"
    if not hasattr(value, "as_integer_ratio"):
        return None
    if digits is None and math.isfinite(value):
        return numeral(f"{float(value):z{group}.{digits_held}g}".replace("-", "−"))
    return in_full(float(value), digits or 0, group)


def checked(label: Any) -> str:
    """Convert a label to text. A label that cannot be drawn raises now, at the author's line."""
    if not isinstance(label, str):
        return "" if label is None else written(label, None) or str(label)
    if "$" in label:
        plain_label(label)
    return label


def of(thing: str, label: Any) -> str:
    """Return "{thing} of {label}" for a text alternative, or just `thing` if there is no label."""
    # Translators: as in "200 points of rainfall"
    return tr("{thing} of {name}", thing=thing, name=text) if (text := checked(label)) else thing


def literal(text: str) -> str:
    """Escape text, such as a column's name, so that a label shows its `_`, `^` and `$` as typed."""
    return text.translate(_ESCAPES)


def _formula(maths: re.Match[str]) -> str:
    """Convert the LaTeX in `$...$` to a label's own markup: Unicode, with `_{...}` and `^{...}`."""
    if re.search(r"[\0-\x1f]", maths[1]):
        raise ValueError(r'A backslash in this label was read as an escape; write r"$\beta$".')
    tokens = iter(_TOKEN.findall(maths[1]))
    return "".join(_term(token, tokens) for token in tokens)


def _term(token: str, rest: Iterator[str]) -> str:
    """Convert one LaTeX token to a label's markup, reading any argument from `rest`."""

    def argument() -> str:
        return _term(next((each for each in rest if each != " "), ""), rest)

    if token == "{":
        return "".join(_term(each, rest) for each in takewhile("}".__ne__, rest))
    if token in ("_", "^"):
        return f"{token}{{{_on_one_level(argument())}}}"
    if token in _SIGNS or not token.startswith("\\"):
        return _SIGNS.get(token, token.replace("-", "−"))
    name = token[1:].rstrip()
    if name in _FONTS:
        return argument()
    if name == "text":
        return argument().replace("−", "-").replace("′", "’")
    if name in _ACCENTS:
        return argument() + _ACCENTS[name]
    if name in _FUNCTIONS:
        return token[1:]
    if name not in _SYMBOLS:
        raise ValueError(f"A drawing's label has no \\{name}; type the symbol itself.")
    return _SYMBOLS[name]


def _runs(label: str) -> list[tuple[str, str]]:
    """Split a label into (script, text) runs, where script is "", "_" or "^"."""
    label = MATHS.sub(_formula, label)
    label = _HYPHEN_AS_MINUS.sub("−", label)
    runs, done = [], 0
    for found in _SCRIPT.finditer(label):
        escaped, script, braced, bare = found.groups()
        runs += [("", label[done : found.start()]), (script or "", escaped or braced or bare)]
        done = found.end()
    return [run for run in [*runs, ("", label[done:])] if run[1]]


def _is_western(text: str) -> bool:
    """Whether text is only Latin, Greek, Cyrillic and symbols, and so needs no
    writing_systems.py.
    """
    return text.isascii() or all(each < "\u0590" or "\u1d00" <= each < "\u2e80" for each in text)


def _directed(label: str) -> str:
    if _is_western(label):
        return label
    from .writing_systems import in_its_direction

    return in_its_direction(label)


@lru_cache(1024)
def svg_label(label: str) -> str:
    parts, drop = [], 0.0
    for script, text in _runs(_directed(label)):
        # Firefox has no baseline-shift, so each run moves the baseline from where the last left it.
        shift, drop = _DROP[script] - drop, _DROP[script]
        if script:
            dy = shift / _SCRIPT_SIZE
            parts.append(f'<tspan class="d-script" dy="{dy:.2f}em">{escape(text)}</tspan>')
        else:
            parts.append(
                f'<tspan dy="{shift:g}em">{escape(text)}</tspan>' if shift else escape(text)
            )
    return "".join(parts)


def html_label(label: str) -> str:
    tags = {"": "{}", "_": "<sub>{}</sub>", "^": "<sup>{}</sup>"}
    return "".join(tags[script].format(escape(text)) for script, text in _runs(_directed(label)))


@lru_cache(1024)
def plain_label(label: str) -> str:
    """Return a label as escaped plain text, with Unicode sub- and superscripts where they exist."""
    return escape(_on_one_level(label))


def _on_one_level(label: str) -> str:
    parts = []
    for script, text in _runs(label):
        if script and all(letter in _UNICODE[script] for letter in text):
            parts.append("".join(_UNICODE[script][letter] for letter in text))
        else:
            parts.append(script + text)
    return "".join(parts)


@lru_cache(1024)
def label_width(label: str, size: float = 12) -> float:
    """An estimate of the label's width in pixels, a little generous."""
    if "\n" in label:
        return max(label_width(line, size) for line in label.split("\n"))
    return size * sum(
        (_SCRIPT_SIZE if script else 1) * _letter_width(letter)
        for script, text in _runs(label)
        for letter in text
    )


def wrapped(label: str, room: float) -> str:
    """The label broken into lines between its words, but never inside a formula or a script."""
    lines: list[str] = []
    for word in re.findall(r"(?:\$[^$]+\$|\{[^{}]*\}|\S)+", label):
        for part, gap in zip(_breakable_parts(word), chain(" ", repeat("")), strict=False):
            if lines and label_width(lines[-1] + gap + part) <= room:
                lines[-1] += gap + part
            else:
                lines.append(part)
    return "\n".join(lines)


def _breakable_parts(word: str) -> list[str]:
    if _is_western(word):
        return [word]
    from .writing_systems import breakable_parts

    return breakable_parts(word)


def _letter_width(letter: str) -> float:
    if letter in " .,:;()ijlftr":
        return 0.33
    if _is_western(letter):
        return 1.0 if letter in "mwMW" else 0.85 if letter in "жмшщыюфЖМШЩЫЮФ" else 0.63
    from .writing_systems import letter_width

    return letter_width(letter)
