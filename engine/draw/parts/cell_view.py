"""What grids and mosaics share: coordinates measured in cells, and shading in one or two tones."""

import math
from collections.abc import Sequence

from .marks import Point, box, tone_class
from .surface import View


class CellView(View):
    """A view in cell coordinates. (0, 0) is the centre of the top left cell, and `origin` is that
    cell's top left corner in pixels.
    """

    def __init__(
        self,
        width: float,
        height: float,
        cell: float,
        across: int,
        down: int,
        origin: Point = (0, 0),
    ) -> None:
        super().__init__(width, height)
        self.cell, self._origin, self._counts = cell, origin, (across, down)
        self.box = box(*origin, across * cell, down * cell)

    def mapping(self) -> str:
        return "".join(
            f' data-{axis}="{start:.2f} {start + count * self.cell:.2f} -0.5 {count - 0.5}"'
            for axis, start, count in zip("xy", self._origin, self._counts, strict=True)
        )

    def place(self, at: Point) -> Point:
        (left, top), (x, y) = self._origin, at
        return super().place((left + (x + 0.5) * self.cell, top + (y + 0.5) * self.cell))


def shading(tones: str | Sequence[str], high: float | None) -> tuple[str, ...]:
    """Check the `tones` and `high` arguments, and return the tones as a tuple."""
    names = (tones,) if isinstance(tones, str) else tuple(tones)
    if len(names) not in (1, 2):
        raise ValueError("Give one tone, or two: for negative numbers and for positive ones.")
    if high is not None and not 0 < high < math.inf:
        raise ValueError(f"high is the size that has the full tone, above 0, not {high}.")
    for name in names:
        tone_class(name)
    return names
