"""Finds the table in a CSV file, among the titles, gaps and notes that spreadsheets save."""

import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from engine import InputError

from .numerals import looks_numeric

MOST_ROWS = 5000
MOST_COLUMNS = 100
MOST_LINES = 3 * MOST_ROWS
ERROR_CELL = re.compile(r"#[A-Z][A-Z/0]+[!?]?|###+")  # such as #N/A
DELIMITERS = "\t;|,"  # On a tie the comma loses, as it may be a decimal mark.


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    names: list[str]
    rows: list[Row]
    delimiter: str


def read_table(data: bytes) -> Sheet:
    rows, delimiter = _split(_decoded(data))
    if not rows:
        raise InputError("the file is empty.")
    first = next((index for index, row in enumerate(rows) if _is_data(row)), None)
    if first is None:
        raise InputError(
            f"line {rows[-1].line}: no row has two numbers and an answer. "
            "The table needs three columns, such as x, y and class."
        )
    top = next((i for i in range(first) if _is_header(rows[i], rows[first])), None)
    if top is None and _is_numbering(rows):
        top = 0
    if top is None:
        # Titles are passed over, but not a first row of data that has a fault.
        header, body = [], [row for row in rows[:first] if _is_broken(row, rows[first])]
        body += rows[first:]
    else:
        header, body = rows[top].cells, rows[top + 1 :]
    body = [row for row in body if row.cells != header and not _is_comment(row)]
    if header and body and _holds_units(body):
        del body[0]
    while body and _filled(body[-1]) == 1 and not any(map(looks_numeric, body[-1].cells)):
        body.pop()  # a note under the table
    if len(body) > MOST_ROWS:
        raise InputError(f"line {body[MOST_ROWS].line}: the limit is {MOST_ROWS:,} rows.")
    table = Sheet(*_squared(header, body), delimiter)
    if len(table.names) < 3:
        raise InputError("the table needs three columns, such as x, y and class.")
    return table


def _decoded(data: bytes) -> str:
    try:
        # UTF-16 and workbooks hold zero bytes. No text does, so they are made to fail here too.
        return data.replace(b"\0", b"\xff").decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not UTF-8 text. Save it as “CSV UTF-8”.") from None


def _split(text: str) -> tuple[list[Row], str]:
    """By the delimiter that gives the most rows of data near the top."""
    # Excel saves the empty rows under a table too, as delimiters alone.
    lines = io.StringIO(text.rstrip(DELIMITERS + " \r\n"), newline=None).readlines()
    if len(lines) > MOST_LINES:
        raise InputError(f"the file has {len(lines):,} lines; the limit is {MOST_ROWS:,} rows.")
    delimiter = max(DELIMITERS, key=lambda each: sum(map(_is_data, _rows(lines[:60], each))))
    return _rows(lines, delimiter, strict=True), delimiter


def _rows(lines: list[str], delimiter: str, strict: bool = False) -> list[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cells[MOST_COLUMNS:]):
                raise InputError(f"line {line}: the limit is {MOST_COLUMNS} columns.")
            if any(cells):
                rows.append(Row(line, [" ".join(cell.split()) for cell in cells[:MOST_COLUMNS]]))
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            raise InputError(f"line {line} has a quotation mark out of place.") from None
    return [row for row in rows if any(row.cells)]


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _is_data(row: Row) -> bool:
    return _filled(row) >= 3 and sum(map(looks_numeric, row.cells)) >= 2


def _is_header(row: Row, data: Row) -> bool:
    """Unlike a title it spans the table, though a column of row numbers may have no name."""
    return _filled(row) >= max(3, _filled(data) - 1) and not any(map(looks_numeric, row.cells))


def _is_numbering(rows: list[Row]) -> bool:
    """pandas calls columns that have no names 0, 1, 2."""
    names = [cell for cell in rows[0].cells if cell]
    has_fractions = any("." in cell for row in rows[1:] for cell in row.cells)
    return names == [str(index) for index in range(len(names))] and has_fractions


def _is_broken(row: Row, data: Row) -> bool:
    has_number = any(map(looks_numeric, row.cells))
    return has_number and _filled(row) > 1 and len(row.cells) == len(data.cells)


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith("#") and not ERROR_CELL.fullmatch(row.cells[0])


def _holds_units(body: list[Row]) -> bool:
    """Whether the first row has no number, and no word that comes again as a class would."""
    words = set(filter(None, body[0].cells))
    return not any(map(looks_numeric, words)) and all(words.isdisjoint(r.cells) for r in body[1:])


def _squared(header: list[str], body: list[Row]) -> tuple[list[str], list[Row]]:
    """Gives every row the same columns, and drops those that are empty throughout."""
    used = Counter(index for row in body for index, cell in enumerate(row.cells) if cell)
    named = {index for index, name in enumerate(header) if name}
    kept = sorted(index for index in used if index in named or used[index] > len(body) / 2)
    for row in body:
        if stray := [cell for index, cell in enumerate(row.cells) if cell and index not in kept]:
            raise InputError(
                f"line {row.line} has a cell, “{stray[0][:30]}”, outside the table's columns. "
                "Put quotes around a value that holds a comma."
            )
    names = [header[index] if index in named else "" for index in kept]
    rows = [Row(line, [cells[i] if i < len(cells) else "" for i in kept]) for line, cells in body]
    return names, rows
