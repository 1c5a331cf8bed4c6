"""What a picture needs to know of the figure that it is drawn for."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager


class Scope:
    """A part of a picture that holds all that it refers to, so the page can keep it by itself."""

    def __init__(self, prefix: str, is_draft: bool) -> None:
        self.prefix, self.is_draft = prefix, is_draft
        self.filters: dict[str, str] = {}
        self._parts = 0

    def inner_prefix(self) -> str:
        self._parts += 1
        return f"{self.prefix}{self._parts}--"


now = Scope("", False)
_uses: Mapping[str, str] | None = None
_NEEDS = {"pointer": "a slider", "drag": "a point", "brush": "a slider with two grips"}


def in_scope(prefix: str, is_draft: bool, markup: Callable[[], str]) -> str:
    """The markup, and after it its filters, kept apart since those in a hidden SVG do not work."""
    global now
    outer = now
    now = scope = Scope(prefix, is_draft)
    try:
        content = markup()
    finally:
        now = outer
    filters = "".join(scope.filters.values())
    return content + (filters and f'<svg class="d-filters" aria-hidden="true">{filters}</svg>')


@contextmanager
def controls(uses: Mapping[str, str]) -> Iterator[None]:
    """Check the controls that pictures name. `uses` says what can move each, such as "pointer"."""
    global _uses
    outer, _uses = _uses, uses
    try:
        yield
    finally:
        _uses = outer


def check_control(name: str, use: str = "") -> None:
    if _uses is None:
        return
    if name not in _uses:
        known = f"Its controls are: {', '.join(_uses)}." if _uses else "It has none."
        raise ValueError(f"This figure has no control called {name!r}. {known}")
    if use and _uses[name] != use:
        raise ValueError(f"The control that {use} moves must be {_NEEDS[use]}; {name!r} is not.")
