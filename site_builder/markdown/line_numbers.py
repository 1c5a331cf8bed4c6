"""Giving a document the line numbers of its file, after hidden lines have been taken out."""

import dataclasses
from collections.abc import Callable
from typing import Any, TypeVar

Part = TypeVar("Part")


def renumbered(part: Part, source_line: Callable[[int], int]) -> Part:
    """A copy in which every field named `line`, at any depth, has been through `source_line`."""
    changed: Any = part
    if isinstance(part, tuple | list):
        changed = type(part)(renumbered(each, source_line) for each in part)
    elif isinstance(part, dict):
        changed = {key: renumbered(each, source_line) for key, each in part.items()}
    elif dataclasses.is_dataclass(part) and not isinstance(part, type):
        fields = {
            name: source_line(value) if name == "line" else renumbered(value, source_line)
            for name, value in vars(part).items()
        }
        changed = dataclasses.replace(part, **fields)
    return changed  # type: ignore[no-any-return]
