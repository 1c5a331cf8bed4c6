"""What the network is told about a point."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple, TypeVar

from engine.nn import FixedRows

from .data import EDGE, Point

T = TypeVar("T")

MAP_SIDE = 100


class Feature(NamedTuple):
    label: str
    formula: str
    of: Callable[[float, float], float]


# Each is switched by the control of the same name.
FEATURES = {
    "x1": Feature("x₁", "x1", lambda x1, x2: x1),
    "x2": Feature("x₂", "x2", lambda x1, x2: x2),
    "x1_squared": Feature("x₁²", "x1**2", lambda x1, x2: x1**2),
    "x2_squared": Feature("x₂²", "x2**2", lambda x1, x2: x2**2),
    "x1_x2": Feature("x₁x₂", "x1*x2", lambda x1, x2: x1 * x2),
    "sin_x1": Feature("sin x₁", "sin(x1)", lambda x1, x2: math.sin(x1)),
    "sin_x2": Feature("sin x₂", "sin(x2)", lambda x1, x2: math.sin(x2)),
}


def inputs(features: Sequence[str], points: Sequence[Point]) -> FixedRows:
    """A row for each point and a column for each feature."""
    columns = [list(starmap(FEATURES[name].of, points)) for name in features]
    return FixedRows(zip(*columns, strict=True))


@lru_cache(6)
def grid(features: tuple[str, ...], side: int = MAP_SIDE) -> FixedRows:
    """The inputs for every pixel of a map, row by row from the bottom."""
    along = [EDGE * (2 * index / (side - 1) - 1) for index in range(side)]
    return inputs(features, [(x1, x2) for x2 in along for x1 in along])


def as_map(pixels: list[T], side: int = MAP_SIDE) -> list[list[T]]:
    """One value for each pixel of a `grid`, cut into its rows."""
    return [pixels[start : start + side] for start in range(0, len(pixels), side)]
