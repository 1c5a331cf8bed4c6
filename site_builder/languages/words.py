"""How the build says things to readers. All of it follows the language that is being spoken."""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from engine import language as engine
from engine.date_words import MONTHS, date_text
from engine.language import numeral, tr, tr_later, tr_plural, with_decimal_points
from site_builder.languages.language import ENGLISH, QUOTED, Language, language_of
from site_builder.languages.wording import Wording

__all__ = [
    "MONTHS",
    "date_text",
    "isolated",
    "numbered",
    "numeral",
    "quoted",
    "speaking",
    "spoken_language",
    "tr",
    "tr_html",
    "tr_later",
    "tr_plural",
    "with_decimal_points",
]

_spoken = ContextVar("spoken", default=ENGLISH)
spoken_language = _spoken.get


@contextmanager
def speaking(wording: Wording) -> Iterator[Language]:
    """For this thread alone."""
    language = language_of(wording)
    ours, engines = _spoken.set(language), engine.current.set(language.spec)
    try:
        yield language
    finally:
        _spoken.reset(ours)
        engine.current.reset(engines)


def tr_html(message: str, /, **markup: object) -> str:
    """As `tr`, for HTML: the words are escaped, and the values are markup already."""
    return engine.filled(html.escape(tr(message)), markup)


def numbered(kind: str, number: str, space: str = " ") -> str:
    """HTML such as "Figure 3". `kind` is a message, and `number` is markup or empty."""
    if not number:
        return tr_html(kind)
    # Translators: a figure, table, theorem or exercise with its number
    form = tr_html("{kind} {number}").replace(" ", space)
    return form.format(kind=tr_html(kind), number=number)


def quoted(markup: str) -> str:
    return tr_html(QUOTED, text=markup)


def isolated(text: str) -> str:
    """Among right-to-left words, it keeps its own direction, and a number its minus on the left."""
    return f"\u2068{text}\u2069" if spoken_language().direction == "rtl" else text
