"""A scene as the page gets it: all that is the same from every side."""

from typing import Literal, NotRequired, TypedDict


class Axis(TypedDict):
    half: float  # of the box's side along it
    name: str  # SVG, as the labels are
    ticks: list[tuple[int, str]]
    room: float  # the width of its widest label


class Setting(TypedDict):
    size: tuple[float, float]
    turn: float
    tilt: float
    axes: list[Axis]
    has_axes: bool


class Look(TypedDict):
    kind: Literal["surface", "curve", "points"]
    attributes: str  # of each of its paths
    slack: NotRequired[float]  # how far behind a surface a thing may be, and still lie on it
    ramp: NotRequired[list[str]]  # colours for the heights across `span`
    span: NotRequired[tuple[float, float]]
    symbol: NotRequired[str]  # a point's outline, from its centre


class Layer(Look):
    xs: list[int]
    ys: list[int]
    zs: list[int]
    shapes: list[list[int]]
