"""The parts of a Python file that readers never get."""

import codecs
from collections.abc import Iterable, Set

from engine.protocol import FoundStatement


def is_published(statement: FoundStatement, figures: Set[str]) -> bool:
    name = statement["figure"]
    return not statement["only_as_program"] and (name is None or name in figures)


def blanked(source: bytes, statements: Iterable[FoundStatement]) -> bytes:
    """Empty lines take their place, so that an error still has the author's line number."""
    lines = source.removeprefix(codecs.BOM_UTF8).splitlines()
    for each in statements:
        first, last = each["first_line"] - 1, each["last_line"]
        lines[first:last] = [b""] * (last - first)
        if each["has_else"]:
            lines[last - 1] = b"if False: pass"
    return b"\n".join([*lines, b""])
