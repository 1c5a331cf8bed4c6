"""Dates as authors write them."""

import datetime
import re

from site_builder.markdown.mistakes import Mistake

# Not calendar.month_name, which follows the machine's locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
_YEAR = r"(?P<year>\d{4})"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_NAME = r"(?P<month>[a-z]{3,})"
_GAP = r"[-\s.,/]+"
_WEEKDAY = rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*{_GAP})?"
_TIME = r"(?:(?:t|,?\s+)\d{1,2}:\d\d[\d:.]*\s*(?:[ap]m)?\s*(?:z|utc|gmt|[-+][\d:]+)?)?"
_FORMS = (
    rf"{_YEAR}(?:[-/.](?P<month>\d{{1,2}})(?:[-/.]{_DAY}{_TIME})?)?",
    rf"{_WEEKDAY}(?:{_DAY}{_GAP}(?:of\s)?)?{_NAME}{_GAP}{_YEAR}{_TIME}",
    rf"{_WEEKDAY}{_NAME}{_GAP}{_DAY}{_GAP}{_YEAR}{_TIME}",
)


def parse_date(text: str) -> tuple[datetime.date, str]:
    """The date, and its wording at the precision that the author gave."""
    advice = "write it like 2026-03-01, 1 March 2026 or March 2026"
    if re.match(r"\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}\b", text):
        raise Mistake(f"the date '{text}' is ambiguous: day or month may come first; {advice}")
    match = next(filter(None, (re.fullmatch(form, text.lower()) for form in _FORMS)), None)
    if not match:
        raise Mistake(f"'{text}' is not a date; {advice}")
    year, month, day = match.group("year", "month", "day")
    try:
        date = datetime.date(int(year), _month_number(month or "1"), int(day or 1))
    except ValueError:
        raise Mistake(f"there is no such date as '{text}'; {advice}") from None
    words = (day and str(date.day), month and MONTHS[date.month - 1], year)
    return date, " ".join(filter(None, words))


def _month_number(month: str) -> int:
    if month.isdigit():
        return int(month)
    return [name.lower().startswith(month) for name in MONTHS].index(True) + 1
