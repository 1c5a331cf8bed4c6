"""Makes a problem of the reader's table: two columns to place each point, and one to predict."""

import re
import unicodedata
from collections.abc import Sequence

from engine import InputError, Upload
from engine.draw import CLASS_TONES

from .data import EXTENT, Column, Problem
from .numerals import decimal_mark, looks_numeric, numbers
from .table import ERROR_CELL, Sheet, read_table

MOST_CLASSES = len(CLASS_TONES)
FEWEST_ROWS = 4
ANSWER_NAMES = {"class", "label", "target"}
MISSING = {"", "-", "?", "na", "n/a", "nan", "null"}


def read_problem(file: Upload, columns: str = "") -> Problem:
    """`columns` names or numbers three. The default is the first two of numbers, and the last."""
    try:
        table = read_table(file.data)
        return _problem(table, _named(table, columns) if columns.strip() else _usual(table))
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None


def _cells(table: Sheet, index: int) -> list[str]:
    return [row.cells[index] for row in table.rows]


def _name(table: Sheet, index: int) -> str:
    return table.names[index][:30] or f"column {index + 1}"


def _is_numeric(cells: list[str]) -> bool:
    return sum(map(looks_numeric, cells)) > sum(cell.lower() not in MISSING for cell in cells) / 2


def _counts_rows(cells: list[str]) -> bool:
    return any(cells == [str(row + first) for row in range(len(cells))] for first in (0, 1))


def _usual(table: Sheet) -> list[int]:
    columns = [_cells(table, index) for index in range(len(table.names))]
    numeric = [index for index, cells in enumerate(columns) if _is_numeric(cells[:100])]
    if len(columns) > 3 and 0 in numeric and _counts_rows(columns[0]):
        numeric.remove(0)
    if len(numeric) < 2:  # Reading them will name the line at fault.
        return [0, 1, len(columns) - 1]
    named = [index for index, name in enumerate(table.names) if name.lower() in ANSWER_NAMES]
    across, up = ([index for index in numeric if index not in named[-1:]] + numeric)[:2]
    others = [index for index in range(len(columns)) if index not in (across, up)]
    likely = [index for index in others if index in numeric or _holds_classes(columns[index])]
    return [across, up, (named or likely or others)[-1]]


def _holds_classes(cells: list[str]) -> bool:
    """Not so a column of remarks or names."""
    kinds = set(map(_class_key, cells))
    return 2 <= len(kinds - {""}) <= MOST_CLASSES and cells.count("") < len(cells) / 2


def _class_key(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().rstrip(".")


def _named(table: Sheet, columns: str) -> list[int]:
    known = {str(index + 1): index for index in range(len(table.names))}
    known |= {name.casefold(): index for index, name in enumerate(table.names) if name}
    wanted = [word.strip().casefold() for word in re.split("[,;]", columns)]
    if len(wanted) != 3 or any(word not in known for word in wanted):
        choices = ", ".join(_name(table, index) for index in range(len(table.names))[:12])
        raise InputError(f"give three columns by name or number, such as 1,2,3. It has {choices}.")
    return [known[word] for word in wanted]


def _problem(table: Sheet, chosen: list[int]) -> Problem:
    if len(table.rows) < FEWEST_ROWS:
        count = len(table.rows)
        raise InputError(f"it needs at least {FEWEST_ROWS} rows of data, and has {count}.")
    for line, cells in table.rows:
        for index in chosen:
            if cells[index].lower() in MISSING or ERROR_CELL.fullmatch(cells[index]):
                raise InputError(f"line {line} has no value for {_name(table, index)}.")

    every_cell = [cell for index in chosen for cell in _cells(table, index)]
    usual_mark = decimal_mark(every_cell) or ("." if table.delimiter == "," else None)

    def values(index: int) -> list[float]:
        column = {row.line: row.cells[index] for row in table.rows}
        return numbers(column, _name(table, index), decimal_mark(column.values()) or usual_mark)

    (across, xs), (up, ys) = (_scaled(_name(table, i), values(i), EXTENT) for i in chosen[:2])
    problem = Problem(list(zip(xs, ys, strict=True)), [], axes=(across, up))
    name, labels = _name(table, chosen[2]), _cells(table, chosen[2])
    if _is_numeric(labels):
        heights = values(chosen[2])
        if len(set(heights)) > MOST_CLASSES or not all(map(float.is_integer, heights)):
            answer, answers = _scaled(name, heights, 1)
            return problem._replace(answers=answers, answer=answer)
        labels = [f"{height:z.0f}" for height in heights]
    problem = problem._replace(answer=Column(name))
    return _with_classes(problem, labels, [row.line for row in table.rows])


def _scaled(name: str, values: list[float], reach: float) -> tuple[Column, list[float]]:
    low, high = min(values), max(values)
    if high - low <= 1e-12 * max(abs(low), abs(high), 1e-50):
        raise InputError(f"{name} is the same on every line, so there is nothing to learn from it.")
    column = Column(name, (low + high) / 2, (high - low) / 2 / reach)
    return column, list(map(column.inward, values))


def _with_classes(problem: Problem, labels: list[str], lines: Sequence[int]) -> Problem:
    name, keys = problem.answer.name, list(map(_class_key, labels))
    spellings: dict[str, str] = {}
    for line, key, label in zip(lines, keys, labels, strict=True):
        spellings.setdefault(key, label[:30])
        if len(spellings) > MOST_CLASSES:
            raise InputError(
                f"line {line}: “{label[:30]}” is one class too many in {name}. "
                f"The limit is {MOST_CLASSES}."
            )
    if len(spellings) < 2:
        raise InputError(f"{name} has only one class, “{labels[0][:30]}”. It needs two or more.")
    order = sorted(spellings, key=lambda key: (len(key) * key.isdigit(), key))
    classes = tuple(spellings[key] for key in order)
    return problem._replace(answers=[order.index(key) for key in keys], classes=classes)
