"""Finds the rows that sum up other rows, which are no points to learn from."""

import math
import re
from collections import Counter

from .numerals import is_number, value_of
from .rows import Row

FOOT = 6  # the last rows, where means and the like stand

_TOTAL = re.compile(r"(sub|sub-|grand )?totals?:?", re.IGNORECASE)
_SUMMARY = re.compile(
    r"(\w+ )?(sub-?)?totals?\b.*|(sum|mean|average|avg|median|min|max|count|overall|all|std)[.:]?"
    r"|summe|gesamt|insgesamt|mittelwert|totale|totaal|somme|moyenne|suma|итого|合計|合计",
    re.IGNORECASE,
)


def totals(rows: list[Row], inputs: tuple[int, int], mark: str) -> set[int]:
    """Their lines. A word that comes again is a class, unless the numbers beside it add up."""
    summaries = Counter(cell for row in rows for cell in _summaries(row))
    found: set[int] = set()
    whole, part = [0.0, 0.0], [0.0, 0.0]  # The sums of all rows, and of those since the last total.
    for index, row in enumerate(rows):
        values = [value_of(row.cell(column), mark) or 0.0 for column in inputs]
        words, is_at_foot = _summaries(row), index >= len(rows) - FOOT
        adds_up = index > 1 and any(values) and (_agree(values, whole) or _agree(values, part))
        is_named = any(
            summaries[word] == 1 and (is_at_foot or _TOTAL.fullmatch(word)) for word in words
        )
        if is_named or (adds_up and (words or (row is rows[-1] and _is_odd(row, rows[:-1])))):
            found.add(row.line)
            part = [0.0, 0.0]
        else:
            for axis, value in enumerate(values):
                whole[axis] += value
                part[axis] += value
    return found


def _summaries(row: Row) -> list[str]:
    return [cell for cell in row.cells[:2] + row.cells[2:][-1:] if _SUMMARY.fullmatch(cell)]


def _agree(values: list[float], sums: list[float]) -> bool:
    # A spreadsheet adds the exact numbers, and saves rounded ones.
    return all(math.isclose(*pair, rel_tol=0.005) for pair in zip(values, sums, strict=True))


def _is_odd(row: Row, others: list[Row]) -> bool:
    """Whether it has a word, or a gap, that no other row has in that column."""
    return any(
        not is_number(cell) and all(other.cell(column) != cell for other in others)
        for column, cell in enumerate(row.cells)
    )
