"""Pictures, and ways to put several together. CSS does the placing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from os import PathLike

from . import rendering
from .marks import short
from .text import html_label, plain_label, written

NARROW = 328  # the text column of a 360 px phone
WIDE = 640


class Picture(ABC):
    """Anything that a figure can return, or place beside other pictures."""

    tile_width: float | None = None  # for a small image: its width, or 0 if it takes any

    @abstractmethod
    def markup(self, roomy: bool) -> str:
        """`roomy` is false where the picture will never be much wider than a phone."""

    def whole(self, prefix: str, is_draft: bool = False) -> str:
        """The picture by itself, with ids that start with `prefix`. A draft has no `Detail`."""
        content = rendering.in_scope(prefix, is_draft, lambda: self.markup(roomy=True))
        return f'<div class="d-picture">{content}</div>'

    def _repr_html_(self) -> str:
        return self.whole("")

    def _repr_mimebundle_(self, **_: object) -> dict[str, str] | None:
        from .outside import for_notebook

        return for_notebook(self.whole(""))

    def save(
        self, path: "str | PathLike[str]", *, dark: bool = False, width: float | None = None
    ) -> None:
        """Write the picture as an SVG or PNG file that needs nothing else."""
        from .outside import save

        check_size(least=100, width=width)
        save(self.whole(""), path, dark, width)


def as_picture(thing: object, expected: str = "Expected a picture") -> Picture:
    if isinstance(thing, Picture):
        return thing
    if (text := written(thing, None)) is not None:
        from .note import Note

        return Note(text)
    from .foreign import picture_of

    if (picture := picture_of(thing)) is None:
        raise TypeError(
            f"{expected}, not a {type(thing).__name__}. "
            "Put text in a Note, and unpack a list with *."
        )
    return picture


class Detail(Picture):
    """A costly part, which `draw` makes. It is redrawn less often while a simulation plays."""

    def __init__(self, draw: Callable[[], object]) -> None:
        self._draw = draw

    def markup(self, roomy: bool) -> str:
        prefix = rendering.now.inner_prefix()
        if rendering.now.is_draft:
            return "<div data-kept></div>"  # the page keeps the element that it has in this place
        content = rendering.in_scope(prefix, False, lambda: as_picture(self._draw()).markup(roomy))
        return f'<div class="d-detail">{content}</div>'


def svg(width: float, height: float, content: str, name: str, is_spoken: bool = False) -> str:
    """An SVG in the box that draw.css measures to keep its text at a readable size.

    Unless it `is_spoken` or has marks to focus, the figure's own description stands for it.
    """
    role = "group" if ' tabindex="' in content else "img" * is_spoken
    access = f'role="{role}" aria-label="{plain_label(name)}"' if role else 'aria-hidden="true"'
    return (
        f'<div class="d-fit" style="--width:{short(width)};--height:{short(height)}">'
        f'<svg viewBox="0 0 {short(width)} {short(height)}" {access}>{content}</svg></div>'
    )


def scrolling(markup: str, width: float, name: str) -> str:
    return (
        f'<div class="d-scroll" style="--width:{short(width)}" tabindex="0" role="group" '
        f'aria-label="{plain_label(name)}">{markup}</div>'
    )


def either(wide: str, narrow: str, width: float) -> str:
    return (
        f'<div class="d-either" style="--width:{short(width)}">'
        f'<div class="d-wide">{wide}</div><div class="d-narrow">{narrow}</div></div>'
    )


def titled(title: str, markup: str) -> str:
    heading = title and f'<div class="d-title">{html_label(title)}</div>'
    return f'<div class="d-drawing">{heading}{markup}</div>'


def check_size(least: float = 10, **sizes: float | None) -> None:
    for name, size in sizes.items():
        if size is not None and not least <= size <= 10_000:
            raise ValueError(f"A drawing's {name} is from {least} to 10,000 pixels, not {size}.")


def _present(things: Sequence[object]) -> list[Picture]:
    return [as_picture(thing) for thing in things if thing is not None]


class Stack(Picture):
    """Pictures one under another. `None` is skipped."""

    def __init__(self, *pictures: object) -> None:
        self._pictures = _present(pictures)

    def markup(self, roomy: bool) -> str:
        rows = "".join(picture.markup(roomy) for picture in self._pictures)
        return f'<div class="d-stack">{rows}</div>'


class Panels(Picture):
    """Pictures side by side, wrapping onto more rows where one would be under `min_width`.

    With `last_on_top`, those rows run upwards. Small images are set close together, as tiles.
    """

    def __init__(
        self,
        *pictures: object,
        shares: Sequence[float] = (),
        min_width: float | None = None,
        columns: int | None = None,
        last_on_top: bool = False,
    ) -> None:
        if columns is not None and (columns < 1 or shares or last_on_top):
            raise ValueError("columns is 1 or more, and goes with neither shares nor last_on_top.")
        self._columns, self._last_on_top = columns, last_on_top
        self._pictures, self._shares, self._min_width = _present(pictures), shares, min_width
        if shares and (len(shares) != len(self._pictures) or not all(s > 0 for s in shares)):
            raise ValueError(f"Give one positive share for each of {len(self._pictures)} panels.")

    def markup(self, roomy: bool) -> str:
        is_plain = not (self._shares or self._last_on_top)
        most = f";--columns:{self._columns:d}" if self._columns else ""
        widths = [each.tile_width for each in self._pictures if each.tile_width is not None]
        if is_plain and 0 < len(widths) == len(self._pictures):
            tiles = "".join(picture.markup(False) for picture in self._pictures)
            width = max(widths) or self._min_width
            style = (
                f"--tile:{short(width)}px" if width else f"--count:{self._columns or len(widths)}"
            )
            return f'<div class="d-tiles" style="{style}{most}">{tiles}</div>'
        shares = self._shares or [1] * len(self._pictures)
        cells = "".join(
            f'<div style="--share:{share / min(shares):.3g}">'
            f"{picture.markup(roomy and share > sum(shares) / 2)}</div>"
            for picture, share in zip(self._pictures, shares, strict=True)
        )
        kind = "d-panels" if is_plain else "d-panels d-shared"
        kind += " d-upwards" * self._last_on_top
        least = 260 if self._min_width is None else self._min_width
        return f'<div class="{kind}" style="--least:{short(least)}px{most}">{cells}</div>'


class Responsive(Picture):
    """`wide` where there is room for about `width` pixels, and `narrow` elsewhere."""

    def __init__(self, wide: object, narrow: object, *, width: float = WIDE) -> None:
        self._wide, self._narrow = _present([wide, narrow])
        self._width = width

    def markup(self, roomy: bool) -> str:
        return either(self._wide.markup(True), self._narrow.markup(False), self._width)
