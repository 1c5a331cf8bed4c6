"""Plots: marks in data coordinates, with axes that fit them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, Unpack

from . import plot_marks, series
from .axes import Axes, Axis, Ticks, shared_axes
from .heat import Grid, Heat
from .key import Key
from .layout import NARROW, titled
from .marks import CLASS_SHAPES, SERIES_TONES, Mark, MarkStyle, Point, length, one_of
from .scales import extremes, fitted, usable
from .series import Data, Numbers
from .shapes import Drawing
from .text import number

Range = tuple[float | None, float | None]


class Plot(Drawing[Axes]):
    """Axes over the ranges `x` and `y`. An end left as `None` fits the data."""

    def __init__(
        self,
        x: Range = (None, None),
        y: Range = (None, None),
        *,
        x_label: str = "",
        y_label: str = "",
        x_log: bool = False,
        y_log: bool = False,
        x_ticks: Ticks = None,
        y_ticks: Ticks = None,
        equal: bool = False,
        axes: bool = True,
        grid: bool = True,
        title: str = "",
        description: str = "",
        width: float | None = None,
        height: float | None = None,
    ) -> None:
        description = description or title or f"Plot of {y_label or 'y'} against {x_label or 'x'}"
        super().__init__(width or (NARROW if equal else None), height, title, description, True)
        self._ranges = x, y
        self._axes = [Axis.of(x_label, x_log, x_ticks), Axis.of(y_label, y_log, y_ticks)]
        self._values: tuple[list[float], list[float]] = [], []
        self._equal, self._shown, self._grid = equal, axes, grid
        self._series_count = 0
        self._bar_ends: list[float] = []
        self.key = Key()
        self._domain(0), self._domain(1)  # a bad range fails at the author's line

    def _domain(self, axis: int) -> tuple[float, float]:
        (low, high), log = self._ranges[axis], self._axes[axis].log
        if low is None or high is None:
            values = self._values[axis]
            if low is not None:
                values = [low, *(value for value in values if value > low)]
            elif high is not None:
                values = [high, *(value for value in values if value < high)]
            fit = fitted(values, log)
            if axis == 0 and self._bar_ends and not log:
                least, most = extremes(self._bar_ends + values, log) or fit
                fit = least, most
            low, high = fit[0] if low is None else low, fit[1] if high is None else high
        return usable(low, high, log)

    def _given(self, axis: int) -> tuple[float, float]:
        if None in self._ranges[axis]:
            raise ValueError(f"To draw this, give the plot a range: Plot({'xy'[axis]}=(0, 1)).")
        return self._domain(axis)

    def _view(self, width: float) -> Axes:
        x, y = (axis._replace(domain=self._domain(i)) for i, axis in enumerate(self._axes))
        height = self._height or round(min(width * 0.72, 180 + width * 0.18))
        return shared_axes(x, y, width, None if self._equal else height, self._shown)

    def _content(self, view: Axes) -> str:
        return view.frame(self._grid) + super()._content(view)

    def _point(self, at: Any) -> Point:
        x, y = at
        self._values[0].append(x)
        self._values[1].append(y)
        return x, y

    def markup(self, roomy: bool) -> str:
        return titled(self._title, self._variants(roomy) + self.key.markup(roomy))

    def _data(self, data: Data, ys: Numbers | None) -> tuple[list[float], list[float]]:
        if callable(data):
            xs, values = series.sampled(data, self._given(0), self._axes[0].log)
        else:
            xs, values = series.columns(data, ys)
        for axis, column in enumerate((xs, values)):
            self._values[axis].extend(extremes(column, self._axes[axis].log))
        return xs, values

    def _series(self, mark: Mark, label: str, swatch: str, hollow: bool = False) -> MarkStyle:
        """Take the next tone unless one is named, and enter the series in the key."""
        if "tone" not in mark:
            mark["tone"] = SERIES_TONES[self._series_count % len(SERIES_TONES)]
            self._series_count += 1
        if label:
            self.key.add(label, mark["tone"], swatch, hollow=hollow)
        return MarkStyle(mark)

    def curve(
        self,
        data: Data,
        ys: Numbers | None = None,
        *,
        label: str = "",
        width: float = 2.2,
        dashed: bool = False,
        **mark: Unpack[Mark],
    ) -> Self:
        """A line through a function of x, xs and ys, (x, y) pairs, or ys alone."""
        xs, values = self._data(data, ys)
        style = self._series(mark, label, "dashed" if dashed else "line")

        def draw(view: Axes) -> str:
            path = plot_marks.curve(view, xs, values, sampled=callable(data))
            # The margin lets a curve along the edge of the frame keep its full width.
            return view.clipped(style.stroke(path, width, dashed), margin=3)

        self._marks.append(draw)
        return self

    def area(
        self,
        data: Data,
        ys: Numbers | None = None,
        *,
        base: float | Numbers | Callable[[float], float] = 0,
        label: str = "",
        **mark: Unpack[Mark],
    ) -> Self:
        """Shading between a curve and `base`: a number, a function, or a value for each x."""
        xs, values = self._data(data, ys)
        if callable(base):
            base = series.evaluated(base, [(x,) for x in xs])
        _, bases = series.columns(xs, base if isinstance(base, Iterable) else [base] * len(xs))
        self._values[1].extend(bases)
        mark.setdefault("tone", SERIES_TONES[self._series_count % len(SERIES_TONES)])
        style = self._series(mark, label, "area")
        self._marks.append(lambda view: plot_marks.area(view, xs, values, bases, style))
        return self

    def points(
        self,
        data: Data,
        ys: Numbers | None = None,
        *,
        classes: Numbers | None = None,
        values: Numbers | None = None,
        tips: Sequence[str] = (),
        shape: str = "circle",
        radius: float = 3.5,
        hollow: bool = False,
        label: str = "",
        **mark: Unpack[Mark],
    ) -> Self:
        """Points. `classes` (0, 1, 2…) pick tone and shape; so do `values` from −1 to 1."""
        xs, heights = self._data(data, ys)
        if len(tips) not in (0, len(xs)):
            raise ValueError(f"There are {len(xs)} points but {len(tips)} tips.")
        groups = plot_marks.point_groups(
            len(xs), one_of("shape", shape, CLASS_SHAPES), classes, values
        )
        if classes is not None or values is not None:
            mark.setdefault("tone", "muted")
        style = self._series(mark, label, shape, hollow)

        def draw(view: Axes) -> str:
            places = view.places(xs, heights)
            content = "".join(
                plot_marks.points(
                    view,
                    [places[index] for index in members],
                    kind,
                    symbol,
                    length(radius),
                    [tips[index] for index in members] if len(tips) else (),
                )
                for (kind, symbol), members in groups.items()
            )
            return style.tag("g", "d-hollow" * hollow, content=content)

        self._marks.append(draw)
        return self

    def bars(
        self,
        data: Data,
        ys: Numbers | None = None,
        *,
        names: Sequence[str] = (),
        tones: Sequence[str] = (),
        digits: int | None = None,
        width: float = 0.7,
        label: str = "",
        **mark: Unpack[Mark],
    ) -> Self:
        """Bars from zero, `width` wide in x. With `digits`, each shows its value."""
        xs, values = self._data(data, ys)
        for what, given in (("names", names), ("tones", tones)):
            if len(given) not in (0, len(xs)):
                raise ValueError(f"There are {len(xs)} bars but {len(given)} {what}.")
        self._values[1].append(0)
        if digits is not None:  # room for the labels
            self._values[1].extend(value * 1.1 for value in values)
        if self._ranges[0] == (None, None):
            self._bar_ends += [x + side * width for x in xs for side in (-0.8, 0.8)]
        if len(names):
            named = dict(zip(xs, names, strict=True))
            self._axes[0] = Axis.of(self._axes[0].label, self._axes[0].log, named)
        style = self._series(mark, label, "block")
        bars = [
            (x, value, MarkStyle({"tone": tones[index]} if tones else {}, tone=None))
            for index, (x, value) in enumerate(zip(xs, values, strict=True))
        ]

        def draw(view: Axes) -> str:
            content = "".join(
                plot_marks.bar(view, x, y, width, own, "" if digits is None else number(y, digits))
                for x, y, own in bars
            )
            return style.tag("g", "", content=content)

        self._marks.append(draw)
        return self

    def heat(
        self,
        data: Grid | Callable[[float, float], Any],
        *,
        low: float | None = None,
        high: float | None = None,
        tones: str | Sequence[str] | None = None,
        steps: int | None = None,
        boundary: bool = False,
        smooth: bool = True,
        samples: int | None = None,
        label: str = "",
    ) -> Self:
        """Shade the frame by a function of x and y, or by rows that run from the bottom up."""
        domains, probe = (self._given(0), self._given(1)), None
        if callable(data):
            logs = [axis.log for axis in self._axes]
            data, probe = series.surface(
                data, domains, logs, samples or (90 if steps else 40), smooth
            )
        shades = Heat(data, low=low, high=high, tones=tones, steps=steps)
        lines = shades.boundary(probe) if boundary else None
        if label:
            self.key.ramp(label, shades)
        self._grid = False
        self._marks.append(lambda view: plot_marks.heat(view, shades, lines, smooth))
        return self

    def rule(
        self,
        *,
        x: float | None = None,
        y: float | None = None,
        label: str = "",
        dashed: bool = True,
        **mark: Unpack[Mark],
    ) -> Self:
        """A thin line right across the frame, at `x` or at `y`."""
        if (x is None) == (y is None):
            raise ValueError("Give a rule either x or y.")
        style = MarkStyle(mark, "muted")
        self._values[x is None].extend(value for value in (x, y) if value is not None)
        self._marks.append(lambda view: plot_marks.rule(view, x, y, label, dashed, style))
        return self

    def dot(
        self,
        at: Point,
        *,
        label: str = "",
        radius: float = 5,
        drag: bool | str = False,
        **mark: Unpack[Mark],
    ) -> Self:
        """One point that stands out. With `drag`, the reader can move it."""
        style = self._handle(at, drag, mark, "accent")

        def draw(view: Axes, place: list[Point]) -> str:
            if not view.inside(place):
                return "<g/>"
            content = plot_marks.dot(view, place[0], length(radius), label, bool(drag))
            return style.tag("g", "", content=content)

        return self._add([at], draw)

    def brush(self, control: str, *, axis: str = "x") -> Self:
        """Let a drag along `axis` pick the stretch that a slider with two grips holds."""
        self._area.brush(control, one_of("axis", axis, ("x", "y")))
        return self
