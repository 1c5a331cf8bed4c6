"""The base of every drawing: its size, its wide and narrow layouts, and its pointer area."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, Self, TypeVar

from . import paths
from .layout import NARROW, WIDE, Picture, check_size, either, scrolling, svg, titled
from .marks import FAR, Mark, MarkStyle, Point, box, short
from .pointing import Area
from .text import checked


class View:
    """A drawing laid out at one size. Subclasses map data to pixels; here coordinates are
    pixels.
    """

    clearance = 0.0  # the default gap between an arrow and its end points, in pixels

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.box = box(0, 0, width, height)

    def mapping(self) -> str:
        """Return the attributes by which the page converts a pointer's position to data
        coordinates.
        """
        right, bottom = short(self.width), short(self.height)
        return f' data-x="0 {right} 0 {right}" data-y="0 {bottom} 0 {bottom}"'

    def place(self, at: Point) -> Point:
        x, y = at
        if not (-FAR <= x <= FAR and -FAR <= y <= FAR):
            x, y = (max(-FAR, min(v, FAR)) if math.isfinite(v) else math.nan for v in at)
        return x, y

    def route(self, xs: Sequence[float], ys: Sequence[float]) -> list[list[Point]]:
        """Convert points to pixels, and split the line into runs at points that cannot be drawn."""
        return paths.unbroken(map(self.place, zip(xs, ys, strict=True)))


ViewT = TypeVar("ViewT", bound=View)


class Surface(Picture, Generic[ViewT]):
    """Marks are kept as functions of a view, so that one drawing can be laid out at two widths."""

    def __init__(
        self,
        width: float | None,
        height: float | None,
        title: str,
        description: str,
        kind: str,
        narrow: bool,
    ) -> None:
        check_size(width=width, height=height)
        self._width, self._height, self._narrow = width, height, narrow
        self._title = checked(title)
        self._description = checked(description) or self._title or kind
        self._is_described = bool(description)
        # descriptions of the marks, added to the drawing's name for screen readers
        self._facts: list[str] = []
        self._marks: list[Callable[[ViewT], str]] = []
        self._area = Area()

    @abstractmethod
    def _view(self, width: float) -> ViewT: ...

    def _content(self, view: ViewT) -> str:
        marks = "".join([mark(view) for mark in self._marks])
        return self._area.around(marks, view.box, view.mapping())

    def _painter(self) -> Callable[[ViewT], str]:
        return self._content

    def _variants(self, roomy: bool) -> str:
        width = self._width or (WIDE if roomy else NARROW)
        paint = self._painter()
        name = ". ".join([self._description.removesuffix("."), *self._facts])

        def variant(asked: float) -> str:
            view = self._view(asked)
            is_spoken = self._is_described or bool(self._facts)
            drawn = svg(view.width, view.height, paint(view), name, is_spoken)
            has_grown = view.width > asked + 1
            return scrolling(drawn, view.width, self._description) if has_grown else drawn

        if self._narrow and width > NARROW * 1.2:
            return either(variant(width), variant(NARROW), width)
        return variant(width)

    def markup(self, roomy: bool) -> str:
        return titled(self._title, self._variants(roomy))

    def _point(self, at: Any) -> Point:
        """Convert an author's point to numbers. Subclasses accept other kinds of coordinate."""
        x, y = at
        return x, y

    def _add(self, points: list[Point], draw: Callable[[ViewT, list[Point]], str]) -> Self:
        """Add a mark that `draw` makes from `points` in pixels. If any is NaN, nothing is drawn."""

        def mark(view: ViewT) -> str:
            placed = [view.place(point) for point in points]
            return "<g/>" if math.isnan(sum(map(sum, placed))) else draw(view, placed)

        points = [self._point(at) for at in points]
        self._marks.append(mark)
        return self

    def _handle(self, at: Point, drag: bool | str, mark: Mark, tone: str = "ink") -> MarkStyle:
        """Return the mark's style, which makes it a draggable handle if `drag` is set."""
        if not drag:
            return MarkStyle(mark, tone)
        return self._area.handle(self._point(at), drag, mark, tone, self._description)

    def pointer(
        self,
        name: str | None = None,
        *,
        x: str = "",
        y: str = "",
        label: str = "",
        draw: bool = False,
    ) -> Self:
        """Let the reader click, drag and use the arrow keys in this drawing.

        With `x` or `y`, pointing moves those sliders. With neither, it calls the figure's
        `@pointer` method with the position in the drawing's own coordinates. Several calls add up.

        Args:
            name: A name for this area, which the `@pointer` method gets as `area`.
            x: The name of a slider that follows the pointer sideways.
            y: The name of a slider that follows the pointer up and down.
            label: The area's name for a screen reader.
            draw: Whether this is a surface to draw on. A finger that moves up or down here then
                draws at once, and does not scroll the page.
        """
        self._area.point(name, x, y, label, draw, self._description)
        return self
