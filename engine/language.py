"""The essay's language: Orrery's own words in it, and how it writes numbers.

The build looks these up and hands them over, so it and the browser cannot disagree.
theme/js/shared/language.js does the same in the page.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from os import PathLike

    from engine.protocol import LanguageSpec, NumberSymbols

# A Python that runs figures serves one essay. The build serves many, and so sets `current`.
_adopted: LanguageSpec = {}
current = ContextVar("language", default=_adopted)


def adopt(file: str | PathLike[str]) -> None:
    """An English essay has no such file."""
    with suppress(FileNotFoundError), open(file, "rb") as stream:  # noqa: PTH123 - slow to import
        _adopted.update(json.load(stream))


def tr(message: str, /, **values: object) -> str:
    """`message` in the reader's language. With no values, its {placeholders} stay."""
    words = current.get().get("words")
    return filled(words[message][0] if words and message in words else message, values)


class Translated(str):
    """An error's words, when they are fit for a reader. Our others are English, for programmers."""


def tr_fault(message: str, /, **values: object) -> Translated:
    """For an error that a reader's own numbers, choices or files can bring about."""
    return Translated(tr(message, **values))


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that suits `count`, which is also its {count}."""
    language = current.get()
    form = one if count == 1 else many
    if forms := language.get("words", {}).get(one):
        form = forms[int(language["plurals"][count if count < 100 else 100 + count % 100])]
    return filled(form, {"count": numeral(f"{count:,}"), **values})


def tr_later(message: str) -> str:
    """Enters a message in the catalogue, for a table whose user gives it to `tr`."""
    return message


def filled(text: str, values: dict[str, object]) -> str:
    if not values:
        return text
    return text.format_map({k: numeral(str(v)) if type(v) is int else v for k, v in values.items()})


def numeral(text: str) -> str:
    """Numbers as Python formats them, such as 1,234.5 or 12%, as the language writes them."""
    symbols = current.get().get("numbers")
    if symbols is None:
        return text
    number = r"(\d+(?:,\d{3})*)(\.\d*)?(%?)"
    return re.sub(number, lambda found: _respelled(symbols, *found.groups("")), text, flags=re.A)


def _respelled(symbols: NumberSymbols, whole: str, fraction: str, percent: str) -> str:
    if "," in whole:
        last, others = symbols["groups"]
        places = rf"\B(?=(\d{{{others}}})*\d{{{last}}}$)"
        whole = re.sub(places, symbols["group"], whole.replace(",", ""))
    text = whole + fraction.replace(".", symbols["decimal"])
    if (zero := ord(symbols["zero"])) != ord("0"):
        text = text.translate({ord("0") + digit: zero + digit for digit in range(10)})
    return symbols["percent"].replace("#", text) if percent else text


def separator() -> str:
    """What stands between the numbers of a list, where a comma may be their decimal mark."""
    symbols = current.get().get("numbers")
    return "; " if symbols and symbols["decimal"] != "." else ", "


def _ungrouped(typed: str) -> str:
    """A text with one number in it, less the language's own marks between thousands."""
    if (symbols := current.get().get("numbers")) is None:
        return typed
    gap = f"[{symbols['group']}' \xa0\u202f]"
    whole = rf"(?!0)\d{{1,3}}(?:{gap}\d{{2,3}})*{gap}\d{{3}}"
    found = re.fullmatch(rf"([^\d.,]*)({whole})((?:(?!{gap})[.,\u066b]\d+)?\D*)", typed)
    return found[1] + re.sub(gap, "", found[2]) + found[3] if found else typed


def with_decimal_points(typed: str) -> str:
    """What a reader typed, with 0,5 or 1.234,5 as Python reads them if the language writes so."""
    typed = _ungrouped(typed)
    if not (mark := current.get().get("typedDecimal")):
        return typed

    def plain(found: re.Match[str]) -> str:
        return "".join(str(int(c)) if c.isdecimal() else "." * (c == mark) for c in found[0])

    whole = r"\d{1,3}(?:[.\u066c\xa0\u202f]\d{3})+|\d+"
    return re.sub(rf"(?<![\d.{mark}])(?:{whole}){mark}\d+(?![.{mark}]?\d)", plain, typed)
