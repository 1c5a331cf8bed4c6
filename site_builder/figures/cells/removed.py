"""Which statements of a page's removed cells readers need. No other is published."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence, Set

from site_builder.figures.cells.files import ScannedCell

# A cell's number, and a statement's place in it.
StatementKey = tuple[int, int]


def is_removed(each: ScannedCell) -> bool:
    return not (each.cell.shows_code or each.cell.is_inline)


class Dependencies:
    """Read from the names in the code, so the answer has to be tried by running it."""

    def __init__(self, cells: Sequence[ScannedCell]) -> None:
        self._cells = cells
        self._later_uses: dict[str, set[str]] = {}
        for statement in (s for each in cells for s in each.statements if s["defers"]):
            for name in statement["changes"]:
                self._later_uses.setdefault(name, set()).update(statement["mentions"])

    def _reached(self, names: Iterable[str]) -> set[str]:
        """A function needs what its body names at the time when it is called."""
        reached, waiting = set[str](), list(names)
        while waiting:
            if (name := waiting.pop()) not in reached:
                reached.add(name)
                waiting += self._later_uses.get(name, ())
        return reached

    def last_cell_for(self, figure: str, defined_in: int) -> int:
        """Its own, or a later one that first defines something that it uses."""
        first_bound: dict[str, int] = {}
        for each in self._cells:
            for name in (name for s in each.statements for name in s["changes"]):
                first_bound.setdefault(name, each.cell.number)
        return max(defined_in, *(first_bound.get(name, 0) for name in self._reached([figure])))

    def needed(self, wanted_after: Mapping[int, Iterable[str]]) -> set[StatementKey]:
        """For the cells that show, and for these further names after cells of these numbers."""
        kept, names = set[StatementKey](), set[str]()
        for each in reversed(self._cells):
            number = each.cell.number
            names |= self._reached(wanted_after.get(number, ()))
            names |= self._reached(name for s in each.others for name in s["mentions"])
            for at, statement in reversed([*enumerate(each.statements)]):
                changes = statement["changes"]
                if is_removed(each) and names and ("*" in changes or names.intersection(changes)):
                    kept.add((number, at))
                if (number, at) in kept or each.cell.shows_code:
                    names.difference_update(statement["replaces"])
                    names |= self._reached(statement["mentions"])
        return kept


def published(
    cells: Sequence[ScannedCell], kept: Set[StatementKey], inline: Set[int]
) -> list[ScannedCell]:
    """The cells that show, these values in sentences, and these statements of removed cells."""
    found = []
    for each in cells:
        number = each.cell.number
        statements = [s for at, s in enumerate(each.statements) if (number, at) in kept]
        if each.cell.shows_code or number in inline:
            found.append(each)
        elif statements:
            code = ""
            for statement in statements:  # on its own line, so that an error names the right one
                gap = statement["first_line"] - 1 - code.count("\n")
                code += ("\n" * gap or "; " * bool(code)) + statement["text"]
            found.append(dataclasses.replace(each, code=code, statements=statements))
    return found
