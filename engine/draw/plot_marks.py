"""The SVG of a plot's data: curves, areas, points, bars and maps."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from . import paths
from .axes import Axes
from .heat import Heat
from .marks import CLASS_SHAPES, CLASS_TONES, MarkStyle, Point, box, short, text, tip_attributes
from .pointing import grip
from .series import Numbers, listed
from .text import plain_label

_LONGEST_REMEMBERED = 300


def _outline(view: Axes, xs: list[float], *columns: list[float]) -> list[list[float]]:
    """A long series cut down to the rows that show: the extremes within each two pixels of x."""
    if len(xs) <= 2 * view.width or xs != sorted(xs) or math.isnan(sum(xs)):
        return [xs, *columns]
    pixels = range(int(view.left), int(view.right) + 3, 2)
    cuts = sorted({bisect_left(xs, view.x.invert(pixel)) for pixel in pixels})
    kept = {max(cuts[0] - 1, 0), *(min(cut, len(xs) - 1) for cut in (cuts[0], cuts[-1]))}
    kept.add(max(cuts[-1] - 1, 0))
    for values in columns:
        for start, end in pairwise(cuts):
            stretch = values[start:end]
            if math.isfinite(sum(stretch)):
                kept.add(start + stretch.index(min(stretch)))
                kept.add(start + stretch.index(max(stretch)))
            elif any(map(math.isfinite, stretch)):
                kept.update(range(start, end))
            else:
                kept.add(start)
    rows = sorted(kept)
    return [[values[row] for row in rows] for values in (xs, *columns)]


def _without_poles(view: Axes, ys: list[float]) -> list[float]:
    """Break a function where it leaves by one edge and at once returns by the other."""
    low, high = sorted(view.y.domain)
    if not (any(y > high for y in ys) and any(y < low for y in ys)):
        return ys
    broken = list(ys)
    for index in range(1, len(ys) - 2):
        before, a, b, after = ys[index - 1 : index + 3]
        if (a > high and b < low and a > before and after > b) or (
            a < low and b > high and a < before and after < b
        ):
            broken[index + (abs(b) > abs(a))] = math.nan
    return broken


def curve(view: Axes, xs: list[float], ys: list[float], sampled: bool) -> str:
    """Path data. `sampled` values come from a function, evenly spaced."""
    if len(xs) > _LONGEST_REMEMBERED:
        return _path(view, xs, ys, sampled)
    return _remembered_path(view, tuple(xs), tuple(ys), sampled)


@lru_cache(64)
def _remembered_path(
    view: Axes, xs: tuple[float, ...], ys: tuple[float, ...], sampled: bool
) -> str:
    """Often only a dot moves, along a curve that stays as it is."""
    return _path(view, list(xs), list(ys), sampled)


def _path(view: Axes, xs: list[float], ys: list[float], sampled: bool) -> str:
    if sampled:
        runs = paths.unbroken(view.places(xs, _without_poles(view, ys)))
        return "".join(paths.polyline(paths.simplified(run)) for run in runs)
    return "".join(map(paths.polyline, paths.unbroken(view.places(*_outline(view, xs, ys)))))


def area(view: Axes, xs: list[float], ys: list[float], bases: list[float], style: MarkStyle) -> str:
    xs, ys, bases = _outline(view, xs, ys, bases)
    edges = zip(view.x.each(xs), view.y.each(ys), _floored(view, bases), strict=True)
    path = ""
    for broken, group in groupby(edges, lambda edge: math.isnan(sum(edge))):
        if not broken:
            run = list(group)
            lower = [(x, base) for x, _, base in reversed(run)]
            if len({base for _, base in lower}) == 1:
                lower = [lower[0], lower[-1]]
            path += paths.polyline([(x, top) for x, top, _ in run] + lower) + "z"
    return view.clipped(style.tag("path", "d-area", f' d="{path}"'))


def _floored(view: Axes, values: list[float]) -> list[float]:
    """Heights in pixels, where zero on a log scale is the bottom of the frame."""
    floor = min(view.y.domain)
    return view.y.each([floor if view.y.log and value <= 0 else value for value in values])


def point_groups(
    count: int, shape: str, classes: Numbers | None, values: Numbers | None
) -> dict[tuple[str, str], list[int]]:
    """The indices of the points that share each CSS class and shape."""
    if classes is not None:
        keys = listed(classes)
        styles = [
            (f"d-points d-{tone}", symbol)
            for tone, symbol in zip(CLASS_TONES, CLASS_SHAPES, strict=True)
        ]
        if unknown := [key for key in set(keys) if key not in range(-1, len(styles))]:
            raise ValueError(f"A class is a whole number from 0 to 6, not {unknown[0]!r}.")
        keys = [int(key) if key > 0 else 0 for key in keys]
    elif values is not None:
        styles = [(f"d-points d-negative d-shade{n}", "circle") for n in (4, 3, 2, 1)]
        styles += [(f"d-points d-positive d-shade{n}", "triangle") for n in (1, 2, 3, 4)]
        keys = [int(min(4 * value + 4, 7)) if value > -1 else 0 for value in listed(values)]
    else:
        return {("d-points", shape): list(range(count))}
    if len(keys) != count:
        raise ValueError(f"There are {count} points but {len(keys)} classes or values.")
    members: list[list[int]] = [[] for _ in styles]
    for index, key in enumerate(keys):
        members[key].append(index)
    return {style: group for style, group in zip(styles, members, strict=True) if group}


def points(
    view: Axes, places: list[Point], kind: str, shape: str, radius: float, tips: Sequence[str]
) -> str:
    """One path for them all, unless each has a tooltip."""
    if not tips:
        return f'<path class="{kind}" d="{paths.symbols(view.inside(places), shape, radius)}"/>'
    return "".join(
        f'<path class="{kind}" d="{paths.symbols([at], shape, radius)}"'
        f"{tip_attributes(plain_label(tip))}/>"
        for at, tip in zip(places, tips, strict=True)
        if view.inside([at])
    )


def bar(view: Axes, x: float, value: float, width: float, style: MarkStyle, label: str) -> str:
    left, right = sorted(view.x.each([x - width / 2, x + width / 2]))
    base, end = (max(view.top, min(y, view.bottom)) for y in _floored(view, [0, value]))
    if not math.isfinite(value + left + right):
        return "<g/>"
    middle, half = (left + right) / 2, min((right - left) / 2, 36)
    place = box(middle - half, min(base, end), 2 * half, abs(end - base))
    y = end + 10 if base < end < view.bottom - 16 else min(base, end) - 9
    caption = text(middle, y, label, "d-small d-halo d-bold")
    return style.tag("g", "", content=f'<rect class="d-solid"{place} rx="2"/>{label and caption}')


def heat(view: Axes, shades: Heat, lines: list[list[Point]] | None, smooth: bool) -> str:
    """A smooth map has its outer samples on the frame; a blocky one has whole cells inside it."""
    width, height = view.right - view.left, view.bottom - view.top
    across = width / max(shades.columns - smooth, 1)
    up = height / max(shades.rows - smooth, 1)
    spare_x, spare_y = (across * shades.columns - width) / 2, (up * shades.rows - height) / 2
    place = box(view.left - spare_x, view.top - spare_y, width + 2 * spare_x, height + 2 * spare_y)
    content = f'<g class="{shades.kind}{"" if smooth else " d-blocky"}">{shades.images(place)}</g>'
    if lines is not None:
        x, y = view.left - spare_x + across / 2, view.bottom + spare_y - up / 2
        path = "".join(
            paths.polyline([(x + column * across, y - row * up) for column, row in line])
            for line in lines
        )
        content += f'<path class="d-boundary" d="{path}"/>'
    return view.clipped(content)


def dot(view: Axes, at: Point, radius: float, label: str, is_handle: bool) -> str:
    """A dot whose label keeps to the side with more room."""
    x, y = at
    centre = f'cx="{short(x)}" cy="{short(y)}"'
    content = grip(at, radius + 10) * is_handle
    content += f'<circle class="d-points" {centre} r="{short(radius)}"/>'
    if label:
        side = -1 if x > (view.left + view.right) / 2 else 1
        dy = radius + 9 if y < view.top + 16 else -radius - 8
        anchor = "end" if side < 0 else "start"
        content += text(x + side * (radius + 2), y + dy, label, "d-halo d-bold d-small", anchor)
    return content


def rule(
    view: Axes, x: float | None, y: float | None, label: str, dashed: bool, style: MarkStyle
) -> str:
    across = view.right if x is None else view.x(x)
    down = view.top if y is None else view.y(y)
    if not view.inside([(across, down)]):
        return "<g/>"
    kind = "d-small d-halo"
    if x is None:
        start, caption = (view.left, down), text(across, down - 9, label, kind, "end")
    else:
        side, anchor = (-5, "end") if across > view.width / 2 else (5, "start")
        start, caption = (across, view.bottom), text(across + side, down + 7, label, kind, anchor)
    return style.stroke(paths.polyline([start, (across, down)]), 1, dashed, label and caption)
