"""What a picture needs to know of the figure that it is drawn for."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple


class Scope:
    """A part of a picture that holds all that it refers to, so the page can keep it by itself."""

    def __init__(self, prefix: str, is_draft: bool) -> None:
        self.prefix, self.is_draft = prefix, is_draft
        self.filters: dict[str, str] = {}
        self._parts = 0

    def inner_prefix(self) -> str:
        self._parts += 1
        return f"{self.prefix}{self._parts}--"


class Controls(NamedTuple):
    """The controls of the figure that is being drawn."""

    uses: Mapping[str, str]  # what can move each, such as "pointer"
    option_text: Callable[[str, object, str], str]  # from a name, a value and its usual text


now = Scope("", False)
is_scripted = False  # whether the page's scripts will finish the picture, as they can a scene
to_mathml: Callable[[str], str] | None = None  # only the build and the page have a converter
_known: Controls | None = None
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
def scripted(is_so: bool) -> Iterator[None]:
    global is_scripted
    outer, is_scripted = is_scripted, is_so
    try:
        yield
    finally:
        is_scripted = outer


@contextmanager
def controls(known: Controls) -> Iterator[None]:
    global _known
    outer, _known = _known, known
    try:
        yield
    finally:
        _known = outer


def check_control(name: str, use: str = "") -> None:
    if _known is None:
        return
    if name not in _known.uses:
        names = f"Its controls are: {', '.join(_known.uses)}." if _known.uses else "It has none."
        raise ValueError(f"This figure has no control called {name!r}. {names}")
    if use and _known.uses[name] != use:
        raise ValueError(f"The control that {use} moves must be {_NEEDS[use]}; {name!r} is not.")


def setting(name: str, value: object, text: str) -> str:
    """The text that gives a control this value: `text`, unless a choice spells it otherwise."""
    check_control(name)
    return _known.option_text(name, value, text) if _known else text
