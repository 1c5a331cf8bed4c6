"""A row of buttons inside a picture."""

from typing import Self, Unpack

from .key import swatch
from .layout import Picture
from .marks import Mark, button
from .text import html_label


class Buttons(Picture):
    """A row of buttons and words, for choices that depend on what the figure shows."""

    def __init__(self) -> None:
        self._entries: list[str] = []

    def add(
        self, label: str, *, shape: str = "", chosen: bool | None = None, **mark: Unpack[Mark]
    ) -> Self:
        """A button that acts by `sets` or `mark`. With `dim` it does nothing."""
        icon = shape and swatch(mark.get("tone", "ink"), shape)
        mark.setdefault("tip", label)
        state = "" if chosen is None else f' aria-pressed="{str(chosen).lower()}"'
        content = f"{icon}<span>{html_label(label)}</span>"
        markup = button(mark, "span", state, content)
        self._entries.append(markup.replace('tabindex="-1"', 'tabindex="0"', 1))
        return self

    def text(self, words: str) -> Self:
        self._entries.append(f'<span class="d-title">{html_label(words)}</span>')
        return self

    def markup(self, roomy: bool) -> str:
        return f'<div class="d-buttons">{"".join(self._entries)}</div>'
