"""What a figure gives to the page, and what it gets from the reader."""

from typing import Any, Literal, NamedTuple


class Frame:
    """A picture, and the named values that prose and maths can show with `{val}`."""

    def __init__(self, picture: object, /, **values: Any) -> None:
        self.picture = picture
        self.values = values

    def _repr_mimebundle_(self, **options: object) -> object:
        """A notebook shows its picture."""
        show = getattr(self.picture, "_repr_mimebundle_", None)
        return show(**options) if show else None


class Download(NamedTuple):
    """Return one from a button to hand the reader a file."""

    name: str
    data: str | bytes


class Upload(NamedTuple):
    """A file that the reader opened. It never leaves their browser."""

    name: str
    data: bytes


class Pointer(NamedTuple):
    """A click, tap, drag or key press. `x` and `y` are data coordinates, NaN outside an area."""

    kind: Literal["down", "drag", "up"]
    x: float
    y: float
    area: str | None = None
    mark: str | None = None


class InputError(ValueError):
    """Raise it to tell the reader why their input was refused. The figure stays live."""
