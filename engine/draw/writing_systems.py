"""Labels in scripts that are wider than ours, have no spaces, or run from right to left."""

import re
from unicodedata import category, east_asian_width

_RIGHT_TO_LEFT = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_LETTER = re.compile(f"[{_RIGHT_TO_LEFT}]")
# A formula, or a number with a sign or a range, which would be turned round among such letters.
_LEFT_TO_RIGHT_PART = re.compile(
    r"(?<!\\)\$[^$]+\$|(?:(?<![^\s(\[=:,])[-−+]|(?<!\w)[A-Za-zα-ω]\w* ?[=<>≤≥] ?[-−]?)"
    r"\d(?:[.,٫٬e]?\d)*"
)
_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_CLOSING = "、。，．：；？！）」』】〉》ーゃゅょっャュョッ々"
# No line starts with a closing mark, or ends with an opening one.
_BREAK = re.compile(rf"(?<=[{_UNSPACED}])(?<![（「『【〈《])(?=[{_UNSPACED}])(?![{_CLOSING}])")


def in_its_direction(label: str) -> str:
    """A drawing runs from left to right, so a label that does not has to say so itself."""
    if not _RIGHT_TO_LEFT_LETTER.search(label):
        return label
    return "\u2067" + _LEFT_TO_RIGHT_PART.sub("\u2066\\g<0>\u2069", label) + "\u2069"


def letter_width(letter: str) -> float:
    """In ems."""
    if category(letter) in ("Mn", "Me", "Cf") or "\u1160" <= letter <= "\u11ff":
        return 0.0
    return 1.0 if east_asian_width(letter) in ("W", "F") else 0.63


def breakable_parts(word: str) -> list[str]:
    return [word] if "$" in word or "{" in word else _BREAK.split(word)
