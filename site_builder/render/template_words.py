"""What templates and scripts are given, to speak the language of their page."""

from typing import Any

from markupsafe import Markup, escape

from site_builder.languages import words
from site_builder.languages.language import Language, language_of
from site_builder.model import Essay

_LIVE_PARTS = ("data-figure", "data-cell", "data-exercise", "data-question")


def _tr(message: str, /, **values: object) -> Markup:
    """A value is text, unless it is `Markup`."""
    markup = {name: each if type(each) is int else escape(each) for name, each in values.items()}
    return Markup(words.tr_html(message, **markup))


def _attributes(language: Language) -> Markup:
    """For an element that has its `lang`."""
    zero = language.spec["numbers"]["zero"] if "numbers" in language.spec else "0"
    direction = ' dir="rtl"' * (language.direction == "rtl")
    return Markup(direction + f' data-digits="{zero}"' * (zero != "0"))


def _other_language(essay: Essay) -> Markup:
    """The attributes of an essay's own words, on a page that may be in another language."""
    if essay.language == words.spoken_language().tag:
        return Markup()
    direction = language_of(essay.wording).direction
    return Markup(' lang="{}" dir="{}"').format(essay.language, direction)


def script_settings(body: str | None) -> dict[str, Any]:
    """The words that the scripts of a page with this body can say. None stands for any body."""
    language = words.spoken_language()
    if not language.spec:
        return {}
    is_live = body is None or any(part in body for part in _LIVE_PARTS)
    return {"language": language.for_live_page if is_live else language.for_prose_page}


TEMPLATE_WORDS: dict[str, Any] = {
    "tr": _tr,
    "tr_plural": words.tr_plural,
    "numbered": lambda kind, number: Markup(words.numbered(kind, escape(number))),
    "date_text": words.date_text,
    "language_attributes": lambda: _attributes(words.spoken_language()),
    "other_language": _other_language,
}
