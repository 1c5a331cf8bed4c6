"""Numbers as spreadsheets show them: 1,234.5, 1.234,5, −3, (3), 12% and $4."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from engine import InputError

LARGEST = 1e100

_DECORATION = re.compile(r"[\s'’$€£¥₹%]")
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?=[.,]?\d)(\d*|[1-9]\d{{0,2}}(\{group}\d{{2,3}})*\{group}\d{{3}})"
        rf"(\{mark}\d*)?([eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}


def _read(cell: str, mark: str) -> float | None:
    """The cell's value if `mark` is the decimal mark."""
    if len(cell) > 60:
        return None
    plain = (
        _DECORATION.sub("", unicodedata.normalize("NFKC", cell)).replace("−", "-").replace("–", "-")
    )
    if negative := re.fullmatch(r"\((.+)\)|(.+)-", plain):
        plain = "-" + (negative[1] or negative[2])
    if not _NUMBER[mark].fullmatch(plain):
        return None
    value = float(plain.replace("," if mark == "." else ".", "").replace(",", "."))
    return value / 100 if "%" in cell else value


def looks_numeric(cell: str) -> bool:
    return any(_read(cell, mark) is not None for mark in _NUMBER)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that most of these cells can only be read with, if any can."""
    votes = sum((_read(cell, ".") is not None) - (_read(cell, ",") is not None) for cell in cells)
    return None if votes == 0 else "." if votes > 0 else ","


def numbers(column: Mapping[int, str], name: str, mark: str | None) -> list[float]:
    """`column` maps a line to its cell. With no `mark`, a cell must read the same with either."""
    values = []
    for line, cell in column.items():
        value, where = _read(cell, mark or "."), f"line {line}: “{cell[:30]}” in {name}"
        if value is None and looks_numeric(cell):
            raise InputError(f"{where} has another decimal mark than the rest.")
        if value is None:
            raise InputError(f"{where} is not a number.")
        if not mark and value != _read(cell, ","):
            raise InputError(
                f"{where} could hold a decimal mark or a thousands separator. "
                "Save it with no separators, or with another number of decimals."
            )
        if abs(value) > LARGEST:
            raise InputError(f"{where} is too large.")
        values.append(value)
    return values
