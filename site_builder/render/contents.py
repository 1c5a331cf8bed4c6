"""The part of a book's contents that one page's menu holds."""

from collections.abc import Sequence
from dataclasses import replace

from site_builder.model import ContentsEntry, Essay

# Past this many chapters, menus that held them all would outweigh the text.
_WHOLE_UP_TO = 150
_NEARBY = 12


def menu_for(essay: Essay, here: int) -> tuple[ContentsEntry, ...]:
    if len(essay.pages) <= _WHOLE_UP_TO:
        return essay.contents
    return _near(essay.contents, frozenset(range(here - _NEARBY, here + _NEARBY + 1)))


def _near(entries: Sequence[ContentsEntry], nearby: frozenset[int]) -> tuple[ContentsEntry, ...]:
    kept = (entry for entry in entries if not nearby.isdisjoint(entry.positions))
    return tuple(replace(entry, within=_near(entry.within, nearby)) for entry in kept)
